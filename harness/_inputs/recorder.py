"""The primitives under a `Reader`: take a token, end a line, enter a slot."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from harness._inputs.fields import Field, Integer, Letter, Word
from harness._inputs.outline import Axis, Label, Outline, Slot, Token
from harness._inputs.tokens import Rows, TokenSource


class TokenRecorder:
    """Takes tokens from a source, and keeps their text and, if asked, their outline."""

    def __init__(self, source: TokenSource, outline: Outline | None) -> None:
        self.source = source
        self._outline = outline
        self._lines: list[str] = []
        self._line: list[str] = []
        self._after_letter = False
        self._within: tuple[Slot, ...] = ()

    def take(self, field: Field, *, counts: Axis | None = None, label: Label | None = None) -> str:
        glued = field.glued and self._after_letter
        text = self._write(field, glued)
        if self._outline:
            token = Token(text, field, self.line_number, glued, self._within, counts, label)
            self._outline.tokens.append(token)
        return text

    def take_list(
        self, field: Integer, axis: Axis, vertical: bool, label: Label | None = None
    ) -> list[int]:
        """An integer for each item of an axis, to the end of the line or one to a line."""
        if vertical and (rows := self.take_rows(axis.length, [field], lambda rows: True)):
            return [value for (value,) in rows]
        if not vertical and (values := self.take_plain(axis.length, field.low, field.high)):
            self.newline()
            return values
        values = []
        for _ in self.along(axis, range(axis.length)):
            values.append(int(self.take(field, label=label)))
            if vertical:
                self.newline()
        if not vertical:
            self.newline()
        return values

    def take_plain(self, count: int, low: int, high: int) -> list[int] | None:
        """The rest of a line at once, or None if it must be taken token by token."""
        if self._outline or count <= 0 or not (values := self.source.take_plain(count, low, high)):
            return None
        self.write(" ".join(map(str, values)))
        return values

    def write(self, words: str) -> None:
        """Add words to the line that the source has no part in."""
        self._line.append(" " + words)

    def write_lines(self, lines: Iterable[str]) -> None:
        self._lines += lines

    def take_rows(
        self, count: int, fields: Sequence[Integer], is_valid: Callable[[Rows], bool]
    ) -> Rows | None:
        """Whole lines at once, or None if they must be taken token by token."""
        if self._outline or self._line or count <= 0:
            return None
        rows = self.source.take_rows(count, fields, is_valid)
        self._lines += map(" ".join(["%d"] * len(fields)).__mod__, rows or ())
        return rows

    def take_word(self, field: Word, letters: Axis, alphabet: str) -> str:
        """A word whose letters lie along an axis, and may be simplified within `alphabet`."""
        text = self._write(field, glued=False)
        if self._outline:
            letter, line = Letter(alphabet), self.line_number
            self._outline.tokens += (
                Token(char, letter, line, index > 0, (*self._within, (letters, index)))
                for index, char in enumerate(text)
            )
        return text

    def relabel(self, label: Label) -> None:
        """Note that the token just taken names an item."""
        if self._outline:
            self._outline.tokens[-1].label = label

    def note_board(self, rows: int, cols: int) -> None:
        if self._outline and not self._outline.board:
            self._outline.board = (rows, cols)

    def axis(self, length: int = 0, *, free: bool = False, most: int | None = None) -> Axis:
        axis = Axis(length, free, within=self._within, most=most)
        if self._outline:
            self._outline.axes.append(axis)
        return axis

    def along(self, axis: Axis, indices: Iterable[int]) -> Iterator[int]:
        """Yield each index, while the tokens taken belong to that slot of `axis`."""
        outer = self._within
        try:
            for index in indices:
                self._within = (*outer, (axis, index))
                axis.length = max(axis.length, index + 1)
                yield index
        finally:
            self._within = outer

    @property
    def rounds_left(self) -> int:
        """How many rounds of the outermost loop are known to follow this one."""
        return sum(axis.length - index - 1 for axis, index in self._within[:1])

    @property
    def line_number(self) -> int:
        return len(self._lines)

    def words_on(self, line_number: int) -> tuple[str, ...]:
        return tuple(self._lines[line_number].split())

    def newline(self) -> None:
        self.source.newline()
        if self._outline:
            self._outline.lines.append(self._within)
        self._lines.append("".join(self._line).lstrip(" "))
        self._line.clear()
        self._after_letter = False

    def end_line(self) -> None:
        """Start a new line, unless this one is still empty."""
        if self._line:
            self.newline()

    def finish(self) -> str:
        self.end_line()
        self.source.finish()
        return "".join(line + "\n" for line in self._lines)

    def _write(self, field: Field, glued: bool) -> str:
        text = self.source.take(field)
        self._line.append(text if glued else " " + text)
        self._after_letter = field.glued
        return text
