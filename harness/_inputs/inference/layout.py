"""How an input falls into lines and loops, whatever its values are."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from operator import mul
from typing import NamedTuple

#: The positions of what a line lists after its first words, and of a loop's or a list's index.
LISTED, INDEX = -1, -2


def _power(base: int, exponent: int) -> int:
    return int(base ** min(exponent, 64)) if exponent >= 0 else -1


_FORMULAS: dict[str, Callable[..., int]] = {
    "{}": lambda n: n,
    "{} - 1": lambda n: n - 1,
    "{} - 2": lambda n: n - 2,
    "{} + 1": lambda n: n + 1,
    **{f"{factor} * {{}}": partial(mul, factor) for factor in (2, 3, 4, 5)},
    **{f"{base} ** {{}}": partial(_power, base) for base in (2, 3)},
    "{} * {}": lambda n, m: n * m,
    "{} + {}": lambda n, m: n + m,
    "{} - {}": lambda n, i: n - i,
    "{} - 1 - {}": lambda n, i: n - 1 - i,
    "{0} * ({0} - 1) // 2": lambda n: n * (n - 1) // 2,
}
#: Lines with more words than this hold data, and no number that another depends on.
_HEADER = 8


class Column(NamedTuple):
    """The words that play one part, such as the second of each line of a loop."""

    node: int
    position: int
    #: The first word of the line, where that decides what follows.
    keyword: str = ""


def in_order(column: Column) -> tuple[int, str, bool, int]:
    """The order in which columns are read. The length of an uncounted list comes before it."""
    return column.node, column.keyword, column.position < 0, column.position


#: The integers that have been read and are still in force.
Scope = Mapping[Column, int]


@dataclass(frozen=True)
class Term:
    """A formula of earlier integers, or with no columns a constant."""

    formula: str
    columns: tuple[Column, ...] = ()

    def value(self, scope: Scope) -> int | None:
        if not self.columns:
            return int(self.formula)
        try:
            return _FORMULAS[self.formula](*[scope[column] for column in self.columns])
        except KeyError:
            return None


@dataclass(frozen=True)
class Line:
    """`width` words, and then perhaps a list: of `count` words, or if `ragged` of any number."""

    number: int
    width: int
    count: Term | None = None
    ragged: bool = False
    #: Whether its first word says how many follow, and what they mean.
    keyed: bool = False


@dataclass(frozen=True)
class Loop:
    number: int
    #: A count, or the words of the line that ends it. With no words, the input's end does.
    end: Term | tuple[str, ...]
    body: tuple["Node", ...]


Node = Line | Loop
Layout = tuple[Node, ...]


class SplitText:
    """An input as lines of words, without its blank lines."""

    def __init__(self, text: str) -> None:
        self.text = text
        lines = [tuple(line.split()) for line in text.split("\n")]
        #: Where each row stands among all the lines.
        self.numbers = [number for number, line in enumerate(lines) if line]
        self.rows = [lines[number] for number in self.numbers]
        self.widths = list(map(len, self.rows))

    def follows_blank(self, row: int) -> bool:
        return self.numbers[row] > (self.numbers[row - 1] + 1 if row else 0)


class Position(NamedTuple):
    """A row of a sample that is about to be read."""

    sample: SplitText
    row: int
    scope: Scope

    @property
    def words(self) -> tuple[str, ...]:
        return self.sample.rows[self.row] if self.row < len(self.sample.rows) else ()


#: By a node's number: where a line was read, with its own integers in scope, or a loop ended.
Visits = defaultdict[int, list[Position]]


def nodes_of(layout: Sequence[Node]) -> Iterator[Node]:
    for node in layout:
        yield node
        if isinstance(node, Loop):
            yield from nodes_of(node.body)


def visits(layout: Layout, samples: Sequence[SplitText]) -> Visits | None:
    """None unless the layout fits every sample."""
    found: Visits = defaultdict(list)
    ends = (follow(layout, Position(sample, 0, {}), found) for sample in samples)
    return found if all(end and not end.words for end in ends) else None


def follow(nodes: Sequence[Node], place: Position, found: Visits | None = None) -> Position | None:
    """Where `nodes` end if they start at `place`, or None if they do not fit."""
    for node in nodes:
        after = _line(node, place, found) if isinstance(node, Line) else _loop(node, place, found)
        if after is None:
            return None
        place = after
    return place


def integer(word: str) -> int | None:
    """Its value, if it is spelled as integers usually are."""
    if len(word) > 20 or not (word.isascii() and word.removeprefix("-").isdigit()):
        return None
    return value if str(value := int(word)) == word else None


def with_integers(scope: Scope, number: int, words: Sequence[str], keyword: str = "") -> Scope:
    if not 0 < len(words) <= _HEADER:
        return scope
    values = enumerate(map(integer, words))
    return {**scope, **{Column(number, at, keyword): v for at, v in values if v is not None}}


def _line(line: Line, place: Position, found: Visits | None) -> Position | None:
    words = place.words
    if line.keyed and words:
        scope = with_integers(place.scope, line.number, words, words[0])
    else:
        scope = with_integers(place.scope, line.number, words[: line.width])
    listed = line.count.value(scope) if line.count else 0
    if listed == line.width == 0 and not line.ragged:
        return place
    if listed is None or listed < 0 or not words:
        return None
    if not (line.keyed or len(words) == line.width + listed or line.ragged):
        return None
    if found is not None:
        found[line.number].append(Position(place.sample, place.row, scope))
    return Position(place.sample, place.row + 1, place.scope if line.keyed else scope)


def _loop(loop: Loop, place: Position, found: Visits | None) -> Position | None:
    sample, row, scope = place
    count = loop.end.value(scope) if isinstance(loop.end, Term) else len(sample.rows)
    if count is None or not 0 <= count <= len(sample.rows):
        return None
    match loop:
        case Loop(end=Term(), body=(Line(count=None, ragged=False, keyed=False) as line,)):
            if sample.widths[row : row + count] != [line.width] * count:
                return None
            if found is None:
                return Position(sample, row + count, scope)
    index = Column(loop.number, INDEX)
    start = Position(sample, row, {**scope, index: 0})
    while start.scope[index] < count and start.words != loop.end:
        if (after := follow(loop.body, start, found)) is None:
            return None
        start = Position(sample, after.row, {**scope, index: start.scope[index] + 1})
    if found is not None:
        found[loop.number].append(start)
    if isinstance(loop.end, Term):
        return Position(sample, start.row, scope)
    return Position(sample, start.row + bool(loop.end), scope) if start.words == loop.end else None
