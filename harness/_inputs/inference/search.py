"""Finding the layouts that fit some samples, the simplest first.

A layout grows one node at a time, against all samples at once. A loop's body is guessed from its
first round, and the other rounds then test the guess. Whatever a layout leaves to chance costs it
more than a count that explains it.
"""

import heapq
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, count

from harness._inputs.inference.layout import (
    INDEX,
    Column,
    Layout,
    Line,
    Loop,
    Node,
    Position,
    Scope,
    SplitText,
    Term,
    follow,
    integer,
    with_integers,
)

#: What it costs to count by each formula of one number, and of two.
_OF_ONE = {"{}": 0, "{} - 1": 1.1, "{} + 1": 1.6, "2 * {}": 1.2, "3 * {}": 2.2, "2 ** {}": 2.4}
_OF_ONE |= {"4 * {}": 2.9, "5 * {}": 2.9, "3 ** {}": 2.9, "{} - 2": 2.9}
_OF_TWO = {"{} * {}": 2.0, "{} + {}": 2.4}
_LOOP, _SENTINEL, _CONSTANT, _TO_THE_END, _RAGGED = 0.3, 1.2, 2.2, 2.6, 3.0
_REUSE = 1.5
#: So many layouts go on from any one place, and loops go no deeper than this.
_BEAM, _DEPTH = 10, 2
#: The search ends after so many steps. Reading this many rows counts as one more.
_STEPS, _ROWS_A_STEP = 1500, 1000
#: No layout is wanted that costs this much more than the first, or this much in all.
_MARGIN, _DEAREST = 3.0, 30.0
_ENDING = re.compile(
    r"(0(\.0+)?|-1|-?9999?|(the ?)?end\w*|eo\w|quit|stop|exit|\W|[a-z])( (\1|0|-1))*", re.I
)

ANY_TEXT: Layout = (Loop(0, (), (Line(1, 0, ragged=True),)),)

Priced = tuple[float, Line]
End = Term | tuple[str, ...]


@dataclass(frozen=True)
class _Beginning:
    """The start of a layout, or of the body of a loop that began at the places of `outer`."""

    places: tuple[Position, ...]
    nodes: Layout = ()
    cost: float = 0
    #: The number of the next node.
    number: int = 0
    outer: "tuple[_Beginning, End] | None" = None

    @property
    def depth(self) -> int:
        return self.outer[0].depth + 1 if self.outer else 0

    @property
    def is_whole(self) -> bool:
        return not self.outer and not any(place.words for place in self.places)

    @property
    def outlook(self) -> float:
        """About the least that a whole layout which starts so can cost."""
        if self.outer:
            return self.cost + max(0, 1.6 - 0.8 * len(self.nodes))
        return self.cost + (not self.is_whole)

    def reuse(self, count: object) -> float:
        """What it costs that a count of test cases should serve again inside one of them."""
        if not (self.outer and isinstance(count, Term)):
            return 0
        outer, end = self.outer
        is_again = isinstance(end, Term) and not set(end.columns).isdisjoint(count.columns)
        return _REUSE if is_again else outer.reuse(count)

    def then(self, node: Node, cost: float, number: int) -> "_Beginning | None":
        places = []
        for place in self.places:
            if (after := follow([node], place)) is None:
                return None
            places.append(after)
        return _Beginning(tuple(places), (*self.nodes, node), cost, number, self.outer)


def layouts(samples: Sequence[SplitText], effort: int = 1) -> Iterator[tuple[float, Layout]]:
    """Each layout that fits, after its cost. The last fits any text."""
    sentinels, ties = _sentinels(samples), count()
    start = _Beginning(tuple(Position(sample, 0, {}) for sample in samples))
    queue, arrivals = [(0.0, next(ties), start)], Counter[object]()
    steps, dearest = 0.0, _DEAREST
    while queue and steps < effort * _STEPS and queue[0][0] < dearest:
        *_, draft = heapq.heappop(queue)
        if draft.is_whole:
            dearest = min(dearest, draft.cost + effort * _MARGIN)
            yield draft.cost, draft.nodes
            continue
        key = draft.outer and draft.outer[1], *(place.row for place in draft.places)
        arrivals[key] += 1
        if arrivals[key] <= _BEAM:
            steps += 1
            for longer in filter(None, _continued(draft, sentinels)):
                steps += max(0, _rows_read(longer) - _rows_read(draft)) / _ROWS_A_STEP
                heapq.heappush(queue, (longer.outlook, next(ties), longer))
    yield _DEAREST, ANY_TEXT


def _rows_read(draft: _Beginning) -> int:
    return sum(place.row for place in draft.places)


def _continued(
    draft: _Beginning, sentinels: Sequence[tuple[str, ...]]
) -> Iterator[_Beginning | None]:
    number, places = draft.number, draft.places
    if draft.outer:
        outer, end = draft.outer
        if len(draft.nodes) > 1:
            yield outer.then(Loop(outer.number, end, draft.nodes), draft.cost, number)
        if not draft.nodes:
            # A loop of one line is guessed from many rounds, since it is known where they start.
            rounds = [p for place in outer.places for p in _rounds(outer.number, end, place) or ()]
            for cost, line in _lines(number, rounds, in_loop=True):
                price = draft.cost + cost + outer.reuse(line.count)
                yield outer.then(Loop(outer.number, end, (line,)), price, number + 1)
            is_odd = isinstance(end, Term) and end.formula != "{}"
            if is_odd or draft.depth > _DEPTH or not places:
                return
    for cost, line in _lines(number, places):
        yield draft.then(line, draft.cost + cost + draft.reuse(line.count), number + 1)
    for cost, end in _ends(draft, sentinels) if draft.nodes or not draft.outer else ():
        firsts = [_rounds(number, end, place, most=1) for place in places]
        if None not in firsts:
            inside = tuple(some[0] for some in firsts if some)
            price = draft.cost + cost + _LOOP + draft.reuse(end)
            yield _Beginning(inside, (), price, number + 1, (draft, end))


def _ends(draft: _Beginning, sentinels: Sequence[tuple[str, ...]]) -> Iterator[tuple[float, End]]:
    """What may end a loop that starts here."""
    first = draft.places[0]
    yield from _counts(first.scope)
    if all(place.words not in sentinels for place in draft.places) or draft.outer:
        yield from ((_SENTINEL + draft.depth, sentinel) for sentinel in sentinels)
    if not draft.outer:
        yield _TO_THE_END, ()
    widths = first.sample.widths[first.row : first.row + 101]
    alike = next((at for at, width in enumerate(widths) if width != widths[0]), len(widths))
    for length in dict.fromkeys([alike, alike - 1, len(first.words), *map(len, first.words[:1])]):
        if 3 <= length <= min(alike, 100):
            # A square board is likelier than any other number of lines.
            is_square = length in (len(first.words), len(first.words[0]))
            yield _CONSTANT + 0.6 * (not is_square), Term(str(length))


def _counts(scope: Scope) -> Sequence[tuple[float, Term]]:
    return _formulas_of(tuple(scope)[-12:])


@lru_cache(maxsize=256)
def _formulas_of(columns: tuple[Column, ...]) -> Sequence[tuple[float, Term]]:
    found = []
    for at, column in enumerate(columns):
        if column.position == INDEX:
            found.append((1.0, Term("{} + 1", (column,))))
            for size in columns[:at][-3:]:
                found += ((1.0, Term(f, (size, column))) for f in ("{} - {}", "{} - 1 - {}"))
        else:
            found += ((cost + at / 100, Term(f, (column,))) for f, cost in _OF_ONE.items())
    for pair in combinations([c for c in columns if c.position != INDEX][-4:], 2):
        found += ((cost, Term(formula, pair)) for formula, cost in _OF_TWO.items())
    return found


def _rounds(number: int, end: End, place: Position, most: int = 15) -> list[Position] | None:
    """Where some rounds of a loop start if each is one line. None if there is no room for it."""
    sample, row, scope = place
    left = len(sample.rows) - row
    if isinstance(end, Term):
        length = end.value(scope)
    else:
        length = sample.rows.index(end, row) - row if end in sample.rows[row:] else None
        length = length if end else left
    if length is None or not 0 <= length <= left:
        return None
    indices = [*range(min(length, 12)), *range(max(12, length - 3), length)][:most]
    return [Position(sample, row + at, {**scope, Column(number, INDEX): at}) for at in indices]


def _lines(number: int, places: Sequence[Position], in_loop: bool = False) -> Iterator[Priced]:
    """What a line may be that is read at all these places."""
    if not places:
        # The loop has no round here, but may have one in a later test case.
        yield from ((2.0, Line(number, width)) for width in (1, 2, 3, 4))
        return
    rows = [place.words for place in places]
    widths = set(map(len, rows))
    for width in range(min(*widths, 3) + 1):
        scope = with_integers(places[0].scope, number, rows[0][:width])
        for cost, term in _counts(scope):
            is_own = term.columns[-1].node == number
            if not (is_own or term.formula == "{}" or not width):
                continue
            if term.value(scope) == len(rows[0]) - width and all(
                term.value(with_integers(p.scope, number, row[:width])) == len(row) - width
                for p, row in zip(places, rows, strict=True)
            ):
                # That a word or a pair is a list is no more than a guess.
                cost += 0.4 * (
                    max(widths) - width <= 1 + (in_loop and len(widths) == 1)
                ) + width * (0.3 if is_own else 1.0)
                # One of several numbers may well count the rest of its line once, by chance.
                cost += (0.4 * (len(widths) == 1) + 0.9 * (len(rows) <= 3)) * (is_own and width > 1)
                yield 1 + cost, Line(number, width, term)
    if 0 in widths:
        return
    kinds = {tuple(map(_is_number, row)) for row in rows}
    if len(widths) == 1:
        (width,) = widths
        mixed = 0.7 * (len(kinds) > 1)
        if width <= 5 or (width <= 12 and any(len(set(kind)) > 1 for kind in kinds)):
            yield 0.9 + 0.12 * width + 0.2 * (width > 3) + mixed, Line(number, width)
        elif not in_loop and width <= 8 and len({tuple(sorted(row)) for row in rows}) > 1:
            # Each of a few numbers keeps its own range, unless they only change places.
            yield 2.2 + mixed, Line(number, width)
            yield 2.6 + mixed, Line(number, 0, Term(str(width)))
        elif not in_loop or len(kinds) > 1 or width > 8:
            yield 2.2 + mixed, Line(number, 0, Term(str(width)))
        else:
            yield 2.0, Line(number, width)
    if in_loop and (price := _keyword_cost(rows)):
        yield price, Line(number, 1, keyed=True)
    is_named = all(len(kind) > 1 and not kind[0] and all(kind[1:]) for kind in kinds)
    is_prose = not any(map(any, kinds)) and max(widths) > 2
    cost = 1.2 if is_prose else _RAGGED + in_loop * 1.0
    if len(widths) > 1 or not in_loop:
        yield cost, Line(number, int(is_named), ragged=True)


def _keyword_cost(rows: Sequence[tuple[str, ...]]) -> float | None:
    forms = {(row[0], len(row)) for row in rows}
    keywords, widths = {form[0] for form in forms}, {form[1] for form in forms}
    if not 1 < len(keywords) == len(forms) <= 10 or max(widths) == 1 or max(widths) > 7:
        return None
    numbers = {integer(keyword) for keyword in keywords}
    if numbers != {None} and not numbers <= set(range(len(keywords) + 2)):
        return None
    if len(widths) > 1:
        # Where hardly a first word comes twice, they may be anything.
        return 1.7 if len(rows) >= 2 * len(forms) else 2.0 if None in numbers else 2.4
    return None if len(keywords) > 3 or len(rows) == len(forms) else 1.7


def _is_number(word: str) -> bool:
    return word.lstrip("-").replace(".", "", 1).isdigit()


def _sentinels(samples: Sequence[SplitText]) -> list[tuple[str, ...]]:
    """The lines that may end a loop: those that look the part, at the end of every sample."""
    endings = [set(sample.rows[1:][-2:]) for sample in samples]
    lasts = {sample.rows[-1] for sample in samples if sample.rows}
    return [
        row
        for row in sorted(set.intersection(*endings))
        if _ENDING.fullmatch(" ".join(row)) and (row in lasts or samples[0].rows.count(row) > 1)
    ]
