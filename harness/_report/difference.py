"""Where two outputs differ, and the two side by side in the terminal."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise, zip_longest
from typing import NamedTuple

from rich.cells import cell_len

from harness._model.compare import TOKEN, Comparison, trimmed
from harness._report.console import inert, say, say_verbatim

_LINES, _WIDTH = 14, 36
#: Only so many tokens are marked, and characters of one. Browsers take minutes over thousands.
_MARKS = 100


class _Token(NamedTuple):
    line: int
    column: int
    text: str


class Output:
    """One of the two, with what stands out against the other."""

    def __init__(self, text: str) -> None:
        self.lines = text.split("\n") if (text := trimmed(text)) else []
        #: The line and column of the first difference, from 0.
        self.first = 0, 0
        self._marked: dict[int, set[int]] = defaultdict(set)

    def runs(self, line: int, start: int, stop: int) -> list[tuple[str, bool]]:
        """A stretch of a line, in pieces that are marked or not."""
        text, marked = self.lines[line], self._marked[line]
        edges = marked ^ {column + 1 for column in marked}
        cuts = sorted({start, stop} | {edge for edge in edges if start < edge < stop})
        return [(text[a:b], a in marked) for a, b in pairwise(cuts) if a < len(text)]

    def tokens(self) -> Iterator[_Token]:
        for number, line in enumerate(self.lines):
            yield from (_Token(number, word.start(), word[0]) for word in TOKEN.finditer(line))

    def mark(self, token: _Token | None, twin: _Token | None) -> tuple[int, int]:
        """Returns where the mark begins. A row of a board is marked by character."""
        if token is None:
            return (len(self.lines) - 1, len(self.lines[-1])) if self.lines else (0, 0)
        columns: Iterator[int] = iter(range(len(token.text)))
        if twin and len(twin.text) == len(token.text):
            columns = (at for at in columns if token.text[at] != twin.text[at])
        elif twin and len(token.text) > _WIDTH:
            alike = len(_common_start(token.text, twin.text))
            columns = islice(columns, min(alike, len(token.text) - 1), None)
        marked = [token.column + at for at in islice(columns, _MARKS)]
        self._marked[token.line].update(marked)
        return token.line, marked[0]


class PairedOutputs:
    """Tokens are paired as the comparison pairs them, whatever lines they stand in."""

    def __init__(self, expected: str, actual: str, comparison: Comparison) -> None:
        self.expected, self.actual = left, right = Output(expected), Output(actual)
        pairs = enumerate(zip_longest(left.tokens(), right.tokens()), 1)
        differing = (
            (number, a, b)
            for number, (a, b) in pairs
            if not (a and b and comparison.same(a.text, b.text))
        )
        if not (first := next(differing, None)):
            alike = _common_start(trimmed(expected), trimmed(actual)).split("\n")
            left.first = right.first = len(alike) - 1, len(alike[-1])
            is_same = comparison.same(expected, actual)
            self.sentence = "The outputs agree." if is_same else _place(left.first)
            return
        number, a, b = first
        left.first, right.first = left.mark(a, b), right.mark(b, a)
        # Once a token is missing, all that follow differ, and marking them would say nothing.
        if not (a and b) or len(expected.split()) == len(actual.split()):
            for _, later, twin in islice(differing, _MARKS):
                left.mark(later, twin)
                right.mark(twin, later)
        self.sentence = (
            _place(left.first)
            if a and b and a.line == b.line
            else f"The first difference is in token {number:,}: "
            f"expected {_quoted(a)}, yours {_quoted(b)}."
        )


def _common_start(one: str, other: str) -> str:
    differing = (at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return one[: next(differing, len(other))]


def _place(first: tuple[int, int]) -> str:
    return f"The first difference is in line {first[0] + 1:,}, column {first[1] + 1:,}."


def _quoted(token: _Token | None) -> str:
    return token.text[:_WIDTH] + "…" * (len(token.text) > _WIDTH) if token else "nothing"


def show_difference(expected: str, actual: str, comparison: Comparison) -> None:
    difference = PairedOutputs(expected, actual, comparison)
    sides = left, right = difference.expected, difference.actual
    if any(len(side.lines) > _LINES or any(len(s) > _WIDTH for s in side.lines) for side in sides):
        say((difference.sentence, "dim"))
    a, b = _column(left, "bold green"), _column(right, "bold red")
    width = max([len("expected"), *map(_width, a)]) + 3
    say_verbatim(
        ("expected".ljust(width) + ("yours" if right.lines else "yours (no output)"), "bold")
    )
    for one, other in zip_longest(a, b, fillvalue=()):
        say_verbatim(*one, " " * (width - _width(one)) if other else "", *other)


def _column(output: Output, style: str) -> list[list[tuple[str, str]]]:
    """The lines around the first difference, each in styled pieces."""
    (line, column), count = output.first, len(output.lines)
    top = max(0, line - 3) if line >= _LINES else 0
    shown = range(top, min(count, top + _LINES))
    start = column - _WIDTH // 2 if column >= _WIDTH - 4 else 0
    rows = [[("⋮", "dim")]] if top else []
    for number in shown:
        length = len(output.lines[number])
        runs = output.runs(number, start, start + _WIDTH)
        rows.append(
            [
                ("…" * bool(start and length), ""),
                *((inert(text).expandtabs(1), style * marked) for text, marked in runs),
                ("…" * (length > start + _WIDTH), ""),
            ]
        )
    return rows + [[(f"⋮ ({count:,} lines)", "dim")]] * (shown.stop < count)


def _width(row: Sequence[tuple[str, str]]) -> int:
    return sum(cell_len(text) for text, _ in row)
