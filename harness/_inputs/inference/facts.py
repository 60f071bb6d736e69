"""What holds of each column in every sample."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import chain, combinations, islice, pairwise
from typing import Literal

from harness._inputs.graphs import is_simple, joins_all
from harness._inputs.inference.layout import INDEX, LISTED, Column, Scope, Term, integer

_DECIMAL = re.compile(r"-?(?:0|[1-9][0-9]{0,18})(?:\.([0-9]{1,20}))?")
#: A relation is tried on this many values of a column, and on its extremes.
_ENOUGH = 400

Rule = Literal["distinct", "all distinct", "ascending"]


@dataclass(frozen=True)
class Numbers:
    #: In units of the last decimal place. None leaves the bound to the terms.
    low: int
    high: int | None
    places: int = 0
    #: Terms that it is never less than, and never more than.
    floors: tuple[Term, ...] = ()
    ceilings: tuple[Term, ...] = ()
    #: The ceilings that it reaches where they are greatest.
    reached: tuple[Term, ...] = ()
    #: What holds within each list or loop.
    rules: frozenset[Rule] = frozenset()
    #: Those of the rules that may well hold by chance.
    doubtful: frozenset[Rule] = frozenset()
    #: The few that were seen again and again, if there are gaps between them.
    codes: tuple[int, ...] = ()
    #: Whether only the codes are allowed.
    closed: bool = False
    total: int | None = None


@dataclass(frozen=True)
class Words:
    #: Bounds of the length, unless a term gives it.
    low: int
    high: int
    length: Term | None
    #: The commonest letter first.
    alphabet: str
    seen: tuple[str, ...]
    #: Whether only those that were seen are allowed.
    closed: bool
    #: Where they are the rows of a grid: letters that each grid has once, and its border.
    once: str = ""
    border: str = ""
    rules: frozenset[Rule] = frozenset()


Domain = Numbers | Words


@dataclass(frozen=True)
class Edges:
    """The lines of a loop start with the two ends of an edge."""

    vertices: Column
    first: int
    connected: bool


@dataclass
class Stretch:
    """A column's words in one list, or in the rounds of one loop."""

    words: list[str]
    scopes: list[Scope]


def domain(column: Column, runs: Sequence[Stretch], sizes: frozenset[Column]) -> Domain:
    words = [word for run in runs for word in run.words]
    decimals = [_DECIMAL.fullmatch(word) for word in set(words)]
    if _are_commands(column, words, runs[0].scopes[0]):
        return replace(_words(runs, words, None), closed=True, once="", border="")
    length = _length(column, runs, sizes)
    if not all(decimals) or (column not in sizes and _are_digit_strings(words, length, sizes)):
        return _words(runs, words, length)
    if places := max(len(match[1] or "") for match in decimals if match):
        units = [int(Decimal(word).scaleb(places)) for word in set(words)]
        return Numbers(min(units), max(units), places)
    return _integers(column, runs, sizes)


def _integers(column: Column, runs: Sequence[Stretch], sizes: frozenset[Column]) -> Numbers:
    lists = [list(map(int, run.words)) for run in runs]
    seen = set(chain(*lists))
    low, high = min(seen), max(seen)
    is_ordered = all(a <= b for values in lists for a, b in pairwise(values))
    is_permutation = all(max(some) - min(some) + 1 == len(some) > 2 for some in lists)
    is_code = len(seen) <= min(4, high - low, sum(map(len, lists)) // 2) and high - low < 10
    numbers = Numbers(
        low,
        high,
        rules=_rules(runs, ascending=is_ordered and low < high),
        doubtful=frozenset(_doubtful(lists, 0 if is_permutation else high - low + 1)),
        codes=tuple(sorted(seen)) if is_code and column not in sizes else (),
    )
    return _related(numbers, column, _tried(column, runs, lists), sizes)


def all_distinct(numbers: Numbers, sizes: Sequence[int]) -> Numbers:
    """As the cells of tables of these sizes, none of which has a value twice."""
    span = (numbers.high or 0) - numbers.low + 1
    is_chance = sum(size * (size - 1) / 2 for size in sizes) < 2 * span and span > max(sizes)
    rule: frozenset[Rule] = frozenset(["all distinct"])
    doubtful = numbers.doubtful | rule if is_chance else numbers.doubtful - {"distinct"}
    return replace(numbers, rules=numbers.rules | rule, doubtful=doubtful)


def _related(
    numbers: Numbers, column: Column, tried: Sequence[tuple[int, Scope]], sizes: frozenset[Column]
) -> Numbers:
    """With the terms that bound it: those that it meets, and the numbers that it stays clear of."""
    floors, ceilings, reached = [], [], []
    for term in _terms(column, tried[0][1], sizes):
        bounds = [bound for _, scope in tried if (bound := term.value(scope)) is not None]
        if len(bounds) < len(tried):
            continue
        gaps = [bound - value for bound, (value, _) in zip(bounds, tried, strict=True)]
        is_index = term.columns[0].position == INDEX
        if min(gaps) == 0 or (min(gaps) > 0 and term.formula == "{} - 1"):
            ceilings.append(term)
            reached += [term] * (numbers.high == max(bounds))
        is_floor = max(gaps) == 0 or (max(gaps) < 0 and term.formula == "{} + 1")
        if is_floor and len(term.columns) == 1 and not (is_index and any(gaps)):
            floors.append(term)
    return replace(numbers, floors=(*floors,), ceilings=(*ceilings,), reached=(*reached,))


def edges(graphs: Sequence[tuple[Scope, list[tuple[int, int]]]], count: Term) -> Edges | None:
    """If each of some lists of pairs is a simple graph, on as many vertices as a column says."""
    lists = [pairs for _, pairs in graphs]
    first = min(1, *(min(map(min, pairs), default=1) for pairs in lists))
    if first < 0 or not all(map(is_simple, lists)):
        return None
    lasts = [max(map(max, pairs), default=first) - first + 1 for pairs in lists]
    fitting = []
    for column in graphs[0][0]:
        counts = [scope.get(column, 0) for scope, _ in graphs]
        spare = [count - last for count, last in zip(counts, lasts, strict=True)]
        is_near = min(spare) == 0 or (min(spare) > 0 and max(counts) <= 2 * max(lasts))
        is_tree = count == Term("{} - 1", (column,))
        is_counted = count.formula == "{}" and column not in count.columns
        if column.position != INDEX and is_near and (is_tree or is_counted):
            fitting.append((not all(map(joins_all, counts, lists)), sum(spare), column))
    if not fitting:
        return None
    apart, _, column = min(fitting)
    return Edges(column, first, connected=not apart)


def _rules(runs: Sequence[Stretch], *, ascending: bool = False) -> frozenset[Rule]:
    if all(len(run.words) < 2 for run in runs):
        return frozenset()
    holds: dict[Rule, bool] = {
        "distinct": all(len(set(run.words)) == len(run.words) for run in runs),
        "ascending": ascending,
    }
    return frozenset(rule for rule in holds if holds[rule])


def _doubtful(lists: Sequence[Sequence[int]], span: int) -> Iterator[Rule]:
    """The rules that random lists as long as these would often keep."""
    if sum(len(values) * (len(values) - 1) / 2 for values in lists) < 2 * span:
        yield "distinct"
    if sum(math.lgamma(len(values) + 1) for values in lists) < math.log(20):
        yield "ascending"


def _tried(
    column: Column, runs: Sequence[Stretch], lists: list[list[int]]
) -> list[tuple[int, Scope]]:
    """Values with their scopes, which include their index if they are listed."""
    found: list[tuple[int, Scope]] = []
    for run, values in islice(zip(runs, lists, strict=True), 10 * _ENOUGH):
        first = range(min(len(values), max(3, _ENOUGH // len(runs), 30 * (len(runs) < 200))))
        for at in {*first, values.index(min(values)), values.index(max(values))}:
            index = {Column(column.node, INDEX): at} if column.position < 0 else {}
            found.append((values[at], {**run.scopes[at], **index}))
    return found


def _earlier(column: Column, scope: Scope) -> list[Column]:
    return [
        other
        for other in scope
        if other.node != column.node or not 0 <= column.position <= other.position
        if other.position or not other.keyword
    ]


def _terms(column: Column, scope: Scope, sizes: frozenset[Column]) -> Iterator[Term]:
    """What may bound a column: sizes, the numbers of the first line, and its neighbours."""
    earlier = _earlier(column, scope)
    numbers = [c for c in earlier if c.position != INDEX]
    for other in numbers:
        if other in sizes or other in numbers[:4] or other in numbers[-4:]:
            yield from (Term(formula, (other,)) for formula in ("{}", "{} - 1", "{} + 1"))
    for index in [c for c in earlier if c.position == INDEX and column not in sizes][-2:]:
        yield from (Term(formula, (index,)) for formula in ("{}", "{} + 1"))
    yield from (Term("{} * {}", pair) for pair in combinations(numbers[:3], 2))
    if column.position == LISTED:
        yield from (Term("{} * {}", (side, side)) for side in numbers[-2:] if side in sizes)
    yield from (Term("{0} * ({0} - 1) // 2", (other,)) for other in numbers[:1])


def _length(column: Column, runs: Sequence[Stretch], sizes: frozenset[Column]) -> Term | None:
    """The term that gives each word's length, if there is one."""
    if all(len(word) == 1 for run in runs for word in run.words):
        return None
    columns = [c for c in reversed(_earlier(column, runs[0].scopes[0])) if c.position != INDEX]
    # Where all the grids are square, the number that does not count their rows gives their width.
    columns.sort(key=sizes.__contains__)
    for formula in ("{}", "2 * {}")[: 1 + (len(runs) + len(runs[0].words) > 2)]:
        for term in (Term(formula, (other,)) for other in columns):
            pairs = (pair for run in runs for pair in zip(run.words, run.scopes, strict=True))
            if all(len(word) == term.value(scope) for word, scope in pairs):
                return term
    return None


def _are_commands(column: Column, words: Sequence[str], scope: Scope) -> bool:
    """A few words that recur beside numbers are no grid, even if they are equally long."""
    has_numbers = any(other.node == column.node and other.position >= 0 for other in scope)
    is_repetitive = len(set(words)) <= min(8, len(words) // 2) and min(map(len, words)) > 2
    return has_numbers and column.position >= 0 and is_repetitive and "".join(words).isalpha()


def _are_digit_strings(words: Sequence[str], length: Term | None, sizes: frozenset[Column]) -> bool:
    if not all(map(str.isdigit, words)):
        return False
    longest, digits = max(map(len, words)), set("".join(words))
    if length and length.formula == "{}" and longest > 1:
        evidence = min(len(words), 4) + longest + (length.columns[0] not in sizes)
        return evidence > 5 - (digits <= {"0", "1"})
    is_binary = digits <= {"0", "1"} and any(word.count("1") > 1 for word in words)
    return (is_binary and longest > 3) or any(integer(word) is None for word in words)


def _words(runs: Sequence[Stretch], words: Sequence[str], length: Term | None) -> Words:
    seen = tuple(word for word, _ in Counter(words).most_common())
    letters = Counter("".join(words))
    alphabet = "".join(sorted(letters, key=lambda c: (c not in ".0", c.isalnum(), c)))
    shortest, longest = min(map(len, seen)), max(map(len, seen))
    is_even = length or (shortest == longest > 2 and len(seen) > 1)
    is_grid = is_even and any(len(run.words) > 1 for run in runs)
    is_repetitive = len(seen) <= 8 and 2 * len(seen) <= len(words) and shortest > 1
    is_known = len(seen) == 1 or "".join(seen).isalpha()
    closed = is_repetitive and is_known and not is_grid and not length
    once = border = ""
    if is_grid:
        grids = ["".join(run.words) for run in runs]
        once = "".join(c for c in alphabet if all(grid.count(c) == 1 for grid in grids))
        once = once if len(once) <= min(4, len(alphabet) - 1) and len(alphabet) <= 8 else ""
        rings = {
            letter
            for run in runs
            for letter in run.words[0] + run.words[-1] + "".join(w[0] + w[-1] for w in run.words)
        }
        border = rings.pop() if len(rings) == 1 < len(alphabet) else ""
    rules = frozenset() if is_grid else _rules(runs)
    return Words(shortest, longest, length, alphabet, seen, closed, once, border, rules)
