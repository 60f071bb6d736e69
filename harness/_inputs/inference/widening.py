"""Samples show little of what is allowed. A level says how far beyond them to guess."""

from dataclasses import dataclass, replace
from string import ascii_lowercase, ascii_uppercase, digits
from typing import Literal

from harness._inputs.inference.facts import Numbers, Words
from harness._inputs.inference.layout import INDEX, Column, Term
from harness._inputs.inference.shape import Shape

_VAST = 10**19
#: A number that is never greater is taken for a flag or a choice, and does not grow.
_FEW = 2


@dataclass(frozen=True, kw_only=True)
class Level:
    #: How far a size and a value may fall.
    least_size: int
    least_value: int
    #: A size may be so many times the greatest that was seen. So may all else, with no size.
    growth: int = 3
    #: A size and a value may also be as great as this.
    size: int = 0
    value: int = 0
    #: Which rules stay, such as that values are distinct. With none, any value may be anything.
    rules: Literal["all", "sure", "none"] = "sure"
    #: Which bounds by other numbers stay. A label names one of the things that a size counts.
    ties: Literal["all", "likely", "likely labels", "labels", "none"] = "all"


#: Very likely allowed. Each goes further than the one before.
NEAR = (
    Level(least_size=5, least_value=_VAST, growth=1, rules="all"),
    Level(least_size=3, least_value=2, growth=2, rules="all"),
    Level(least_size=2, least_value=1),
)
#: The statement may well not allow these.
FAR = tuple(
    replace(NEAR[-1], size=size, value=value)
    for size, value in ((30, 100), (100, 1000), (100, 10**5), (1000, 10**5), (100, 10**9))
)
SMALLEST = replace(NEAR[-1], least_size=1, growth=1)
#: With sizes that owe nothing to each other, as equal ones in a sample may seem to.
UNTIED = replace(NEAR[-1], ties="likely")
#: Round bounds, for a person to correct.
DRAFT = Level(least_size=1, least_value=1, size=100, value=100, rules="none", ties="likely labels")
#: For editing an input whose validator has the last word.
ANY = Level(least_size=0, least_value=1, size=_VAST, value=_VAST, rules="none", ties="none")
ANY_LABELLED = replace(ANY, ties="labels")


def widened(shape: Shape, level: Level) -> Shape:
    domains = {
        column: _words(shape, column, domain, level)
        if isinstance(domain, Words)
        else _tied(shape, column, _numbers(shape, column, domain, level), level)
        for column, domain in shape.domains.items()
    }
    graphs = {
        "none": {},
        "labels": {at: replace(graph, connected=False) for at, graph in shape.graphs.items()},
        # A few pairs make a simple graph by chance.
        "likely labels": {at: graph for at, graph in shape.graphs.items() if graph.connected},
    }
    return replace(shape, domains=domains, graphs=graphs.get(level.ties, shape.graphs))


def _numbers(shape: Shape, column: Column, seen: Numbers, level: Level) -> Numbers:
    unit, high, lengths = 10**seen.places, seen.high or 0, shape.lengths()
    is_length = column in lengths
    if level.rules == "none":
        high = _round(max(-seen.low, high, (level.size if is_length else level.value) * unit))
        least = level.least_size if is_length or seen.places else level.least_value
        return Numbers(
            -high if seen.low < 0 else min(seen.low // unit, least) * unit, high, seen.places
        )
    # Values that surely rise, and never repeat in a sample, are taken to rise strictly.
    if level.rules == "sure" and "ascending" not in seen.rules - seen.doubtful:
        seen = replace(seen, rules=seen.rules - seen.doubtful)
    if shape.counts_tests(column):
        return replace(seen, low=min(seen.low, 1), high=high * level.growth)
    if is_length:
        low = min(seen.low, level.least_size)
        return replace(seen, low=low, high=max(high * level.growth, level.size))
    high *= 1 if lengths else level.growth
    grows = level.value and high > _FEW and (shape.is_single(column) or not seen.codes)
    low, high = min(seen.low, level.least_value * unit), max(high, level.value * unit * grows)
    return replace(seen, low=low, high=high, closed=bool(seen.codes and not grows))


def _words(shape: Shape, column: Column, seen: Words, level: Level) -> Words:
    is_even = seen.low == seen.high and len(seen.seen) > 1
    if level.rules == "none":
        if not (is_even and level.ties != "none"):
            seen = replace(seen, low=1, high=_round(max(seen.high, level.size)))
        if level.size == _VAST:
            return replace(seen, rules=frozenset(), once="", border="")
        return replace(
            seen, rules=frozenset(), alphabet=seen.alphabet if seen.once else _completed(seen)
        )
    # A word that stands alone may be one of a few, though no sample repeats it.
    is_alone = level is NEAR[0] and shape.is_single(column) and not seen.length
    # Far from the samples, letters of both cases are just letters.
    is_patterned = _is_patterned(seen) and not (level.size and seen.alphabet.isalpha())
    seen = replace(seen, closed=seen.closed or is_alone or is_patterned)
    if is_even or seen.length:
        return seen
    high = max(seen.high * level.growth, level.size)
    return replace(seen, low=min(seen.low, level.least_size), high=high)


def _tied(shape: Shape, column: Column, wide: Numbers, level: Level) -> Numbers:
    if level.ties.endswith("labels"):
        return _as_labels(shape, column, level.ties != "labels") or wide
    # Nothing within a test case depends on how many there are, or on which one it is.
    of_tests = {Column(0, 0), Column(shape.layout[-1].number, INDEX)}
    of_tests = of_tests if shape.counts_tests(Column(0, 0)) else set()
    floors, ceilings = (
        tuple(term for term in terms if of_tests.isdisjoint(term.columns))
        for terms in (wide.floors, wide.ceilings)
    )
    wide = replace(wide, floors=floors, ceilings=ceilings)
    return _without_coincidences(shape, column, wide) if level.ties == "likely" else wide


def _without_coincidences(shape: Shape, column: Column, numbers: Numbers) -> Numbers:
    """Mostly a size or a neighbour bounds a number, and its place bounds a parent in a tree."""
    if column in shape.sizes:
        return replace(numbers, floors=(), ceilings=())
    count = shape.count_of(column)

    def is_likely(term: Term, unlikely: str) -> bool:
        if (other := term.columns[0]).position == INDEX:
            is_numbering = term in numbers.floors and column.position == 0
            return is_numbering or bool(count and count.formula == "{} - 1")
        is_tied = other.node == column.node or (other in shape.sizes and unlikely == "{} + 1")
        return is_tied and term.formula != unlikely

    ceilings = tuple(term for term in numbers.ceilings if is_likely(term, "{} + 1"))
    floors = (term for term in numbers.floors if is_likely(term, "{} - 1"))
    kept = tuple(t for t in floors if t not in ceilings or t.columns[0].position == INDEX)
    return replace(numbers, floors=kept, ceilings=ceilings)


def _as_labels(shape: Shape, column: Column, only_if_likely: bool) -> Numbers | None:
    """As numbers that name the things of some size, if they may be that."""
    seen, count = shape.numbers()[column], shape.count_of(column)
    if column in shape.sizes or seen.low < 0:
        return None
    areas = [term for term in seen.reached if term.formula == "{} * {}"]
    if only_if_likely and areas and "all distinct" in seen.rules:
        return Numbers(1 if seen.low else 0, None, ceilings=(areas[0],), rules=seen.rules)
    formula = "{}" if seen.low else "{} - 1"
    below = (t.columns for t in seen.ceilings if t.formula in (formula, "{} - 1"))
    terms = [Term(formula, columns) for columns in below if columns[0] in shape.sizes]
    if not terms:
        return None
    term = min(terms, key=lambda term: (term not in seen.reached, term == count))
    is_alone = column.position < 0 or Column(column.node, 1) not in shape.domains
    is_permutation = "distinct" in seen.rules and seen.low == 1 and (seen.high or 0) > 2
    if term == count and is_alone and is_permutation:
        return Numbers(1, None, ceilings=(term,), rules=frozenset(["distinct"]))
    if only_if_likely and (term == count or term not in seen.reached or not count):
        return None
    return Numbers(min(seen.low, 1), None, ceilings=(term,))


def _is_patterned(words: Words) -> bool:
    """Whether they look like times, fractions or codes, which have a form of their own."""
    kinds = {(letter.isdigit(), letter.isupper(), letter.islower()) for letter in words.alphabet}
    is_picture = words.low == words.high > 4 and not any(map(str.isdigit, words.alphabet))
    return len(kinds) > 1 and not (is_picture or (words.length and words.high > 2))


def _completed(words: Words) -> str:
    """With the whole of each kind of letter that it has many of."""
    alphabet = words.alphabet
    for kind in (digits, ascii_uppercase, ascii_lowercase):
        is_text = kind == ascii_lowercase and set(alphabet) <= set(kind)
        if is_text or len(set(kind) & set(alphabet)) > (2 if kind == digits else 4):
            alphabet = "".join(letter for letter in alphabet if letter not in kind) + kind
    return alphabet


def _round(number: int) -> int:
    return int(10 ** len(str(number - 1)))
