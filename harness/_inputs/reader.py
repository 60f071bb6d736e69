"""The vocabulary of format functions."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from decimal import Decimal
from string import ascii_lowercase
from typing import TypeVar

from harness._inputs import structures
from harness._inputs.fields import Integer, Letter, OneOf, Real, Word
from harness._inputs.graphs import is_simple, joins_all
from harness._inputs.outline import Axis, Label, Outline
from harness._inputs.recorder import TokenRecorder
from harness._inputs.tokens import End, Rows, TokenInventor, TokenSource, fail

Cell = tuple[int, int]
Piece = TypeVar("Piece", int, str)


class _Size(int):
    """An integer that remembers what it counts."""

    axis: Axis

    @classmethod
    def of(cls, axis: Axis) -> "_Size":
        size = cls(axis.length)
        size.axis = axis
        return size

    def __reduce__(self) -> tuple[type[int], tuple[int]]:
        return int, (int(self),)


class Reader:
    """What a format function reads its input from. All bounds are inclusive.

    Methods for one value stay on the line. Those for a whole array, grid or graph end
    their own lines.
    """

    def __init__(self, source: TokenSource, outline: Outline | None = None) -> None:
        self._source = source
        self._recorder = TokenRecorder(source, outline)
        self._doubts: list[str] = []
        self._totals: Counter[tuple[int, int | None]] = Counter()

    # Values

    def integer(self, low: int, high: int, *, usually: Sequence[int] = ()) -> int:
        """If given, only `usually` is generated."""
        if usually:
            self._source.prepare(lambda choices: [usually[choices.index(len(usually))]])
        return int(self._recorder.take(Integer(low, high)))

    def size(self, low: int, high: int, *, total: int | None = None) -> int:
        """An integer that counts something. Pass it on unchanged to whatever it counts.

        With `total`, its values in all test cases add up to no more than that.
        """
        axis, most, key = self._recorder.axis(free=True), high, (high, total)
        if total is not None:
            most = min(high, total - self._totals[key] - low * self._recorder.rounds_left)
        self._source.prepare(lambda choices: [structures.size(choices, low, most)])
        axis.length = int(self._recorder.take(Integer(low, high), counts=axis))
        if total is not None:
            self._totals[key] += axis.length
            self.require(self._totals[key] <= total, f"the sizes add up to more than {total}")
        return _Size.of(axis)

    def square(self, low: int, high: int) -> tuple[int, int]:
        """One integer, the side of a square board, as its rows and its columns."""
        rows = self.size(low, high)
        cols = self._axis(rows).twin = self._recorder.axis(rows)
        self._recorder.note_board(rows, rows)
        return rows, _Size.of(cols)

    def index(self, size: int, *, first: int = 1) -> int:
        """The number of one of `size` things: a vertex, a row, a position."""
        self.require(size > 0, "there is nothing to name")
        self._source.prepare(lambda choices: [first + structures.index(choices, size)])
        return self._label(size, first)

    def cell(self, rows: int, cols: int, *, first: int = 1, unlike: Collection[Cell] = ()) -> Cell:
        """A row and a column, returned counted from 0. It must not be one of `unlike`."""
        self.require(rows > 0 and cols > 0, "there is no cell to name")
        self._recorder.note_board(rows, cols)
        self._source.prepare(
            lambda choices: (first + n for n in structures.cell(choices, rows, cols, unlike))
        )
        cell = self._label(rows, first) - first, self._label(cols, first) - first
        self.require(cell not in unlike, f"the cell {cell[0] + first} {cell[1] + first} is taken")
        return cell

    def decimal(self, low: float, high: float, *, places: int) -> float:
        return float(self._recorder.take(Real(Decimal(str(low)), Decimal(str(high)), places)))

    def choice(self, options: Iterable[str]) -> str:
        """One of some words, listed simplest first."""
        return self._recorder.take(OneOf(tuple(options)))

    def char(self, options: Iterable[str], *, usually: Sequence[str] = ()) -> str:
        """One character, with no space before it. If given, only `usually` is generated."""
        if usually:
            self._source.prepare(lambda choices: [usually[choices.index(len(usually))]])
        return self._recorder.take(Letter(tuple(options)))

    def word(self, low: int, high: int | None = None, *, alphabet: str = ascii_lowercase) -> str:
        """A word of `low` to `high` letters, or of exactly `low`, which may be a `size`."""
        self.require(low > 0, "a word cannot be empty")
        self._source.afford(low)
        letters = self._axis(low) if high is None else self._recorder.axis(free=True, most=high)
        word = self._recorder.take_word(Word(low, high or low, alphabet), letters, alphabet)
        letters.length = len(word)
        return word

    def newline(self) -> None:
        self._recorder.newline()

    # Rules

    def require(self, condition: bool, rule: str) -> None:
        """Reject the input unless `condition` holds."""
        if not condition:
            fail(self._source, rule)

    def prefer(self, condition: bool, doubt: str) -> None:
        """Unless `condition` holds, accept the input with a warning, and never generate it."""
        if not condition and not any(known.endswith(doubt) for known in self._doubts):
            self._doubts.append(self._source.locate(doubt))

    # Repetition

    def each(self, size: int) -> Iterator[int]:
        """Like `range(size)`, but lets the shrinker delete what one round reads."""
        self._source.afford(size)
        return self._recorder.along(self._axis(size), range(size))

    def cells(self, rows: int, cols: int) -> Iterator[Cell]:
        """Each cell of a board, counted from 0, with a line to each row."""
        self._recorder.note_board(rows, cols)
        for row in self.each(rows):
            for col in self.each(cols):
                yield row, col
            self.newline()

    def rest_of_line(self, low: int, high: int) -> Iterator[int]:
        """Repeat until the line ends, `low` to `high` times."""
        yield from self._repeat(low, high, "line")
        self.newline()

    def until_end(self, low: int, high: int) -> Iterator[int]:
        """Repeat until the input ends. Each round starts a new line."""
        return self._records(low, high, "file")

    def until(self, sentinel: str, low: int, high: int) -> Iterator[int]:
        """Repeat until a line that reads `sentinel`. Each round starts a new line."""
        words = tuple(sentinel.split())
        for index in self._records(low, high, words):
            start = self._recorder.line_number
            yield index
            self._recorder.end_line()
            self.require(
                self._recorder.words_on(start) != words, f"only the last line is {sentinel}"
            )
        for word in words:
            self.choice([word])
        self.newline()

    # Structures

    def array(
        self,
        size: int,
        low: int,
        high: int,
        *,
        distinct: bool = False,
        ascending: bool = False,
        vertical: bool = False,
    ) -> list[int]:
        """`size` integers, to the end of the line, or if `vertical` one to a line."""
        self.require(not size or low <= high, f"no integer is from {low} to {high}")
        self._source.prepare(
            lambda choices: structures.array(choices, size, low, high, distinct, ascending), size
        )
        values = self._recorder.take_list(Integer(low, high), self._axis(size), vertical)
        self.require(not distinct or len(set(values)) == size, "the numbers must all differ")
        self.require(not ascending or values == sorted(values), "the numbers must not decrease")
        return values

    def permutation(self, size: int, *, vertical: bool = False) -> list[int]:
        """Each of 1 to `size` once, laid out as in `array`."""
        self._source.prepare(lambda choices: structures.permutation(choices, size), size)
        field, label = Integer(1, size), Label(self._recorder.axis(size), vital=True)
        values = self._recorder.take_list(field, self._axis(size), vertical, label)
        self.require(len(set(values)) == size, f"expected each of 1 to {size} once")
        return values

    def grid(
        self, rows: int, cols: int, alphabet: str, *, once: str = "", border: str = ""
    ) -> list[str]:
        """Rows of characters from `alphabet`, background first, and one of each in `once`.

        If given, the character `border` fills the outer ring.
        """
        self._recorder.note_board(rows, cols)
        self._source.prepare(
            lambda choices: structures.grid(choices, rows, cols, alphabet, once, border),
            rows * cols // 4,
        )
        field = Word(cols, cols, "".join(dict.fromkeys(alphabet + once + border)))
        columns, missing = self._axis(cols), set(once)
        lines: list[str] = []
        for row in self.each(rows):
            lines.append(line := self._recorder.take_word(field, columns, alphabet) if cols else "")
            if border:
                ring = line if row in (0, rows - 1) else line[:1] + line[-1:]
                self.require(not ring.strip(border), f"the border must be all {border}")
            self._tick_off(line, once, missing)
            self.newline()
        self._require_found(missing)
        return lines

    def table(
        self, rows: int, cols: int, low: int, high: int, *, once: Sequence[int] = ()
    ) -> list[list[int]]:
        """Rows of integers from `low` to `high`, and one of each in `once`."""
        self._recorder.note_board(rows, cols)
        if not once:
            return [self.array(cols, low, high) for _ in self.each(rows)]
        self._source.prepare(
            lambda choices: structures.table(choices, rows * cols, low, high, once), rows * cols
        )
        field, missing = Integer(low, high, tuple(once)), set(once)
        lines: list[list[int]] = []
        for _ in self.each(rows):
            lines.append([int(self._recorder.take(field)) for _ in self.each(cols)])
            self._tick_off(lines[-1], once, missing)
            self.newline()
        self._require_found(missing)
        return lines

    def placement(self, rows: int, cols: int, size: int) -> list[Cell]:
        """Rows of zeros with each of 1 to `size` once. Returns their cells, counted from 0."""
        self._recorder.note_board(rows, cols)
        self._source.prepare(
            lambda choices: structures.placement(choices, rows * cols, size), rows * cols
        )
        field, label = Integer(0, size), Label(self._axis(size), vital=True, blank="0")
        cells: dict[int, Cell] = {}
        for cell in self.cells(rows, cols):
            if number := int(self._recorder.take(field)):
                self.require(number not in cells, f"expected one {number}, found a second")
                self._recorder.relabel(label)
                cells[number] = cell
        self._require_found(set(range(1, size + 1)) - set(cells))
        return [cells[number] for number in range(1, size + 1)]

    def tree(
        self,
        vertices: int,
        *,
        weights: tuple[int, int] | None = None,
        first: int = 1,
        ordered: bool = False,
    ) -> Rows:
        """The edges of a tree, as in `graph`."""
        return self.graph(
            vertices, vertices - 1, connected=True, weights=weights, first=first, ordered=ordered
        )

    def graph(
        self,
        vertices: int,
        edges: int,
        *,
        connected: bool = False,
        weights: tuple[int, int] | None = None,
        first: int = 1,
        ordered: bool = False,
    ) -> Rows:
        """The edges of a simple undirected graph, one `u v` or `u v weight` a line.

        Vertices are counted from `first`. If `ordered`, `u` is less than `v`.
        """
        self.require(2 * edges <= vertices * (vertices - 1), "too many edges for a simple graph")

        def invent(choices: TokenInventor) -> Iterator[int]:
            for u, v in structures.graph(choices, vertices, edges, connected):
                yield from (v + first, u + first) if ordered and u > v else (u + first, v + first)
                if weights:
                    yield choices.value(*weights)

        def is_valid(rows: Rows) -> bool:
            return is_simple(rows) and not (ordered and any(row[0] > row[1] for row in rows))

        self._source.prepare(invent, max(vertices, 2 * edges))
        fields = [Integer(first, first + vertices - 1)] * 2
        fields += [Integer(*weights)] if weights else []
        result = self._recorder.take_rows(edges, fields, is_valid)
        if result is None:
            result = list(self._edges(edges, fields, Label(self._axis(vertices), first), ordered))
        joined = not connected or vertices < 2 or joins_all(vertices, result)
        self.require(joined, "the edges must join all vertices")
        return result

    def _edges(
        self, count: int, fields: Sequence[Integer], end: Label, ordered: bool
    ) -> Iterator[tuple[int, ...]]:
        seen: set[tuple[int, int]] = set()
        for _ in self.each(count):
            u, v = (int(self._recorder.take(field, label=end)) for field in fields[:2])
            self.require(u != v, "an edge must join two different vertices")
            self.require(u < v or not ordered, "an edge must start with its lesser vertex")
            self.require((u, v) not in seen, "an edge is given twice")
            seen |= {(u, v), (v, u)}
            yield u, v, *(int(self._recorder.take(field)) for field in fields[2:])
            self.newline()

    def _tick_off(self, line: Sequence[Piece], once: Sequence[Piece], missing: set[Piece]) -> None:
        for piece in once:
            allowed = piece in missing
            self.require(line.count(piece) <= allowed, f"expected one {piece}, found a second")
        missing.difference_update(line)

    def _require_found(self, missing: set[Piece]) -> None:
        if missing:
            fail(self._source, f"expected one {min(missing)} on the board, found none")

    def _axis(self, size: int) -> Axis:
        return size.axis if isinstance(size, _Size) else self._recorder.axis(size)

    def _label(self, size: int, first: int) -> int:
        label = Label(self._axis(size), first)
        return int(self._recorder.take(Integer(first, first + size - 1), label=label))

    def _repeat(self, low: int, high: int, end: End) -> Iterator[int]:
        return self._recorder.along(
            self._recorder.axis(free=True, most=high), self._source.repeat(low, high, end)
        )

    def _records(self, low: int, high: int, end: End) -> Iterator[int]:
        self._recorder.end_line()
        for index in self._repeat(low, high, end):
            yield index
            self._recorder.end_line()

    def _finish(self) -> tuple[str, tuple[str, ...]]:
        return self._recorder.finish(), tuple(self._doubts)
