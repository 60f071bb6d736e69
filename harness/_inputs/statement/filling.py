"""The bounds that are still missing: from sentences that name nothing, or else from the samples."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from harness._inputs.inference.describing import Describer, scaled
from harness._inputs.inference.facts import Numbers, Words
from harness._inputs.inference.layout import INDEX, LISTED, Column, Term, in_order
from harness._inputs.inference.widening import ANY_LABELLED, DRAFT, UNTIED, widened
from harness._inputs.notation.arithmetic import constant, plus
from harness._inputs.notation.description import Property, Rule
from harness._inputs.notation.expressions import (
    Call,
    Chain,
    Expression,
    Name,
    call,
    chain,
    names_in,
    parts_of,
    rewritten,
    spelled,
)
from harness._inputs.statement.claims import Claim, Reading
from harness._inputs.statement.naming import ColumnNames
from harness._inputs.statement.placing import Placer
from harness._inputs.statement.sheet import Sheet, line_of

_OF_THE_ANSWER = re.compile(r"answer|output|result|답|결과|출력", re.I)
_OF_LABELS = re.compile(
    r"번호|정점|노드|간선|도로|vert(?:ex|ices)|\bnodes?\b|\bedges?\b|\broads?\b"
)
#: A symmetric sample of this side is unlikely to be chance.
_TELLING_SIDE = 4
_OF_A_COUNT = re.compile("개수 *$")
_OF_A_SIZE = re.compile(r"number of|size|length|개수|의 수$|크기|길이|[가세]로", re.I)


@dataclass(frozen=True)
class _Range:
    """What one sentence says of one thing that it does not name."""

    sentence: int
    topic: str
    claims: tuple[Claim, ...]

    def has(self, function: str) -> bool:
        parts = (part for claim in self.claims for part in parts_of(claim.says))  # type: ignore[arg-type]
        return any(getattr(part, "function", "") == function for part in parts)

    @property
    def high(self) -> float:
        """One that another number sets counts as the tightest."""
        ends = (c.says.groups[-1][0] for c in self.claims if isinstance(c.says, Chain))
        limits = [constant(end) or 0 for end in ends if not _is_subject(end)]
        return float(min(min(limits), 10**300)) if limits else math.inf


def _is_subject(part: Expression) -> bool:
    return "unnamed" in str(part)


def fill_from_sentences(
    sheet: Sheet, placer: Placer, naming: ColumnNames, readings: Sequence[Reading]
) -> None:
    """Each column takes the nearest range that its samples keep, and of several the tightest."""
    ranges = [
        _Range(at, topic, tuple(claim for _, claim in some))
        for (at, topic), some in groupby(
            sorted(placer.unnamed, key=lambda pair: (pair[0], pair[1].at)),
            lambda pair: (pair[0], pair[1].topic.strip()[:8]),
        )
    ]
    usable = [one for one in ranges if not _OF_THE_ANSWER.search(one.claims[0].topic)]
    used: dict[_Range, tuple[int, str]] = {}
    columns = [column for column in sheet.shape.columns if column in sheet.rules]
    lacking = [column for column in columns if any(sheet.lacks(column))]
    lengths = sheet.shape.lengths()
    spans = {column: _span(column, naming) for column in lacking}
    for column in sorted(lacking, key=lambda c: c in lengths and not sheet.is_word(c)):
        is_size = column in lengths and not sheet.is_word(column)
        # It is no guess if nothing else that is near could be meant.
        near = [one for one in usable if one.sentence in spans[column] and one.high < math.inf]
        rivals = [other for other in lacking if any(one.sentence in spans[other] for one in near)]

        def rank(one: _Range, column: Column = column) -> tuple[object, ...]:
            is_taken = used.get(one, line_of(column)) != line_of(column)
            is_linked = _is_linked(one, column, naming, readings)
            is_data = sheet.is_plural(column) and not sheet.is_word(column)
            order = one.high if is_data else (one in used, one.sentence)
            return (
                one.high == math.inf,
                not is_linked,
                one.sentence not in spans[column],
                is_taken,
                order,
            )

        for one in sorted(usable, key=rank):
            is_of_size = _OF_A_SIZE.search(one.claims[0].topic.strip())
            if column.position == INDEX and one.has("length"):
                continue
            if one.has("sum") or (sheet.is_word(column) and not one.has("length")):
                continue
            if (is_size and one in used and not is_of_size) or not any(sheet.lacks(column)):
                continue
            if _OF_A_COUNT.search(one.claims[0].topic) and sheet.is_plural(column) and not is_size:
                continue
            if (
                one.has("length")
                and not sheet.is_word(column)
                and sheet.shape.words()
                and not is_size
            ):
                continue
            is_certain = (near, rivals) == ([one], [column]) or _is_linked(
                one, column, naming, readings
            )
            is_certain |= sheet.is_word(column) and len(sheet.shape.words()) == 1
            if _add_range(sheet, placer, column, one, not is_certain):
                used.setdefault(one, line_of(column))
    for one in ranges:
        if one.has("sum") and one in usable:
            wanted = [c for c in columns if sheet.is_word(c)] if one.has("length") else []
            wanted = wanted or [c for c in columns if c in sheet.shape.sizes and c.node]
            if any(
                _add_range(sheet, placer, c, one, len(wanted) > 1, at_the_end=True) for c in wanted
            ):
                continue
        elif one.has("length") and one not in used:
            words = (column for column in columns if sheet.is_word(column))
            if any(_is_kept(sheet, placer, column, one) for column in words):
                continue
        if one not in used and one.high and not all(claim.is_weak for claim in one.claims):
            placer.unplaced.add(one.sentence)


def guess_labels(sheet: Sheet, readings: Sequence[Reading]) -> None:
    """Where things are numbered, the first two numbers of a record most likely name them."""
    shape, numbers = sheet.shape, sheet.shape.numbers()
    about_input = (r.sentence.text for r in readings if r.sentence.section == "input")
    if not any(map(_OF_LABELS.search, about_input)):
        return
    for column in filter(sheet.is_plural, sheet.rules):
        pair = [numbers.get(column._replace(position=at)) for at in (0, 1)]
        if column.position not in (0, 1) or not (pair[0] and pair[1] and sheet.lacks(column)[1]):
            continue
        if shape.graph_of(column):
            for says in Describer(shape, sheet.describer.names).habits(column._replace(position=1)):
                sheet.add(column._replace(position=1), says, guessed=True)
            continue
        first, count = min(1, pair[0].low, pair[1].low), shape.count_of(column)
        sizes = (c for c in numbers if c.node < column.node and not sheet.is_plural(c))
        sizes = (size for size in sizes if not shape.counts_tests(size))
        size = min(sizes, key=lambda size: count == Term("{}", (size,)), default=None)
        if size and first >= 0:
            last = plus(sheet.describer.ref(size), first - 1)
            sheet.add(column, chain(first, "≤", sheet.measure(column), "≤", last), guessed=True)


def _span(column: Column, naming: ColumnNames) -> range:
    """The sentences between the names before a column and those of the lines after it."""
    before = [m.at[0] for c, m in naming.mentions.items() if in_order(c) <= in_order(column)]
    after = [m.at[0] for c, m in naming.mentions.items() if c.node > column.node]
    return range(max(before, default=0), min(after, default=10**6))


def _is_linked(
    one: _Range, column: Column, naming: ColumnNames, readings: Sequence[Reading]
) -> bool:
    """Whether the range's noun is the one that the column's name follows, as in "가중치 w"."""
    mention, nouns = naming.mentions.get(column), one.claims[0].topic.split()[-2:]
    if not (mention and nouns):
        return False
    before = readings[mention.at[0]].sentence.text[: mention.at[1]].split()[-len(nouns) :]
    return before == nouns or (before[-1:] == nouns[-1:] and len(nouns[-1]) > 2)


def _of(sheet: Sheet, placer: Placer, column: Column, claim: Claim) -> Expression:
    """The claim, as one about this column."""

    def change(part: Expression) -> Expression | None:
        is_subject = isinstance(part, Name) or getattr(part, "function", "") == "length"
        if is_subject and _is_subject(part):
            return sheet.measure(column)
        return placer.in_the_drafts_names(part)

    assert isinstance(claim.says, Chain)
    says = rewritten(claim.says, change)
    is_text = (
        column.position == LISTED and sheet.is_word(column) and not sheet.shape.count_of(column)
    )
    if is_text and isinstance(says, Chain) and says.groups[0] == (sheet.measure(column),):
        # It is the whole line that is so long, with the spaces between its words.
        line = call("sum", plus(sheet.measure(column), 1))
        return chain(line, says.signs[0], plus(says.groups[1][0], 1))
    return says


def _is_kept(sheet: Sheet, placer: Placer, column: Column, one: _Range) -> bool:
    return all(sheet.add(column, _of(sheet, placer, column, claim)) for claim in one.claims)


def _add_range(
    sheet: Sheet,
    placer: Placer,
    column: Column,
    one: _Range,
    guessed: bool,
    at_the_end: bool = False,
) -> bool:
    """All of it or none. An end that the column has already is left as it is."""
    before, lacks = [*sheet.rules[column]], sheet.lacks(column)
    for claim in one.claims:
        assert isinstance(claim.says, Chain)
        if claim.is_weak and not sheet.lacks(column)[0]:
            continue
        says = _of(sheet, placer, column, claim)
        is_wanted = lacks[_is_subject(claim.says.groups[0][0])] or at_the_end or one.has("abs")
        is_wanted |= sheet.is_word(column)
        is_circular = names_in(says).count(sheet.describer.ref(column)) > 1
        if is_circular or (
            is_wanted and not sheet.add(None if at_the_end else column, says, guessed)
        ):
            sheet.restore(column, before)
            return False
    return at_the_end or sheet.rules[column] != before


def guess_kinds(sheet: Sheet, naming: ColumnNames, readings: Sequence[Reading]) -> None:
    # A word whose length the statement bounds is not merely one of those that were seen.
    rules = [c.says for r in readings for c in r.claims if not isinstance(c.says, Property)]
    calls = [part for rule in rules for part in parts_of(rule) if isinstance(part, Call)]
    has_lengths = any(part.function == "length" for part in calls)
    in_bars = {name.base for part in calls if part.function == "abs" for name in names_in(part)}
    near, wide = (
        Describer(widened(sheet.shape, x), sheet.describer.names) for x in (UNTIED, DRAFT)
    )
    for column in sheet.rules:
        domain, mention = sheet.shape.domains[column], naming.mentions.get(column)
        is_number = mention and mention.high is not None and not mention.is_word
        if not (is_number and isinstance(domain, Words) and _is_numeral(domain)):
            is_open = has_lengths or sheet.describer.names[column] in in_bars
            kinds = (near if isinstance(domain, Words) and not is_open else wide).kind(column)
            sheet.rules[column] = [Rule(says, guessed=True) for says in kinds]


def _is_numeral(words: Words) -> bool:
    return all(re.fullmatch("0|-?[1-9][0-9]*", word) for word in words.seen)


def settle_lengths(sheet: Sheet, counts: Sequence[str]) -> None:
    """That a number gives a word's length is part of the layout, which the samples settle."""
    for column, words in sheet.shape.words().items():
        if words.length and sheet.is_word(column):
            length = sheet.variable(column).length
            if length and not any(low in length.highs for low in length.lows):
                size = sheet.describer.term(words.length)
                is_guess = words.low == words.high and spelled(size) not in counts
                sheet.add(column, chain(sheet.measure(column), "=", size), is_guess)


def guess_habits(sheet: Sheet, *, has_notes: bool) -> None:
    """What the samples do, where they are trees or the statement is silent about a column."""
    shape = sheet.shape
    likely, sure = (Describer(widened(shape, x), sheet.describer.names) for x in (UNTIED, DRAFT))
    for column in sheet.rules:
        graph = shape.graph_of(column)
        is_tree = (
            graph and graph.connected and getattr(shape.count_of(column), "formula", "") != "{}"
        )
        kind = sheet.kind(column)
        is_silent = sheet.lacks(column)[1]
        is_silent |= sheet.is_word(column) and bool(has_notes or (kind and kind.guessed))
        permutation = sheet.describer.property(column, "permutation")
        variable = sheet.variable(column)
        is_full = variable.scope and variable.scope[-1].count in variable.highs
        is_full = is_full and not sheet.has(column, "permutation", "distinct")
        if is_full and permutation in sure.habits(column):
            sheet.add(column, permutation, guessed=True)
        if (is_silent or is_tree) and not sheet.has(column, "tree", "graph"):
            for says in likely.habits(column):
                if sheet.is_word(column) and getattr(says, "kind", "") == "distinct":
                    continue
                if isinstance(says, Property) and not sheet.has(column, says.kind, "permutation"):
                    sheet.add(column, says, guessed=True)


def guess_symmetry(sheet: Sheet) -> None:
    """A square of distances or friendships seldom looks like one by chance."""
    for column in sheet.rules:
        variable, domain = sheet.variable(column), sheet.shape.domains[column]
        rows = next((repeat for repeat in variable.scope if repeat.cell is variable), None)
        size = next((c for c in sheet.rules if rows and sheet.variable(c).ref == rows.count), None)
        if not size or (sheet.shape.domains[size].high or 0) < _TELLING_SIDE:
            continue
        cells = (
            domain.alphabet if isinstance(domain, Words) else range(domain.low, domain.high or 0)
        )
        symmetric = sheet.describer.property(column, "symmetric")
        if len(cells[:2]) > sheet.is_word(column) and sheet.add(column, symmetric, guessed=True):
            rules = (sheet.describer.property(column, "diagonal", cell) for cell in cells[:2])
            any(sheet.add(column, rule, guessed=True) for rule in rules)


def guess_bounds(sheet: Sheet) -> None:
    """Close to the samples, since a statement that is silent may still be strict."""
    shape = sheet.shape
    near, labelled = widened(shape, UNTIED), widened(shape, ANY_LABELLED)
    for column in (column for column in shape.columns if column in sheet.rules):
        for says in _guesses(sheet, column, near.domains[column], labelled.domains[column]):
            sheet.add(column, says, guessed=True)


def _guesses(
    sheet: Sheet, column: Column, near: Numbers | Words, labelled: Numbers | Words
) -> Iterator[Expression]:
    describer, measure = sheet.describer, sheet.measure(column)
    if isinstance(near, Words) != sheet.is_word(column):
        # The statement has made a word of what looked like a number, or the other way round.
        is_digit = isinstance(near, Numbers) and (sheet.shape.domains[column].high or 0) <= 9
        yield from [chain(measure, "=", 1)] * (is_digit and sheet.lacks(column)[1])
        yield from [chain(0, "≤", measure)] * sheet.lacks(column)[0]
        yield from [chain(measure, "≤", 20 if sheet.is_word(column) else 10**40)] * sheet.lacks(
            column
        )[1]
        return
    if isinstance(near, Words):
        kind = sheet.kind(column)
        is_letter = sheet.shape.domains[column].high == 1
        if sheet.lacks(column)[1] and is_letter and kind and not kind.guessed:
            sheet.add(column, chain(measure, "=", 1))
        if sheet.lacks(column)[1]:
            yield chain(measure, "=" if near.low == near.high else "≤", near.high)
        return
    is_size = column in sheet.shape.sizes or column.position == INDEX
    if is_size and sheet.lacks(column) == (True, False) and near.low:
        sheet.add(column, chain(1, "≤", measure))
    if sheet.lacks(column)[0]:
        yield chain(
            scaled(near.low, near.places) if not is_size else min(near.low, 1), "≤", measure
        )
    if sheet.lacks(column)[1]:
        is_label = labelled.high is None and isinstance(labelled, Numbers) and (near.high or 0) > 2
        high = (
            describer.term(labelled.ceilings[0])
            if is_label and isinstance(labelled, Numbers)
            else None
        )
        yield chain(measure, "≤", high or scaled(near.high or 0, near.places))
    is_vague = all(rule.guessed for rule in sheet.rules[column]) and not sheet.shape.graph_of(
        column
    )
    if is_vague and sheet.is_plural(column) and column.position == 1:
        # It may be the end of a range.
        yield from (chain(measure, "≥", describer.term(term)) for term in near.floors[:1])


def tidy(sheet: Sheet) -> None:
    """Join a lower and an upper bound into one chain, and put what a value is after its bounds."""
    for column, rules in sheet.rules.items():
        measure = sheet.measure(column)
        halves = [
            r for r in rules if isinstance(r.says, Chain) and r.says.signs in (("≤",), ("<",))
        ]
        low, high = (
            next(
                (
                    r
                    for r in halves
                    if isinstance(r.says, Chain) and r.says.groups[end] == (measure,)
                ),
                None,
            )
            for end in (1, 0)
        )
        if low and high and low is not high and low.guessed == high.guessed:
            assert isinstance(low.says, Chain)
            assert isinstance(high.says, Chain)
            links = Chain((*low.says.groups, high.says.groups[1]), low.says.signs + high.says.signs)
            rules[rules.index(low)] = replace(low, says=links)
            rules.remove(high)
        rules.sort(key=lambda rule: isinstance(rule.says, Property))
