"""The terminal, and keeping other people's text from acting on it."""

import codecs
import re
import sys
from collections.abc import Iterator, Sequence
from functools import cache

from rich.cells import cell_len
from rich.console import Console
from rich.segment import Segment, Segments
from rich.text import Text

# Control characters, direction overrides, and the surrogates of undecodable file names.
_ACTIVE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
# A command is one word, so that it can be copied whole.
_WORD = re.compile(r"`[^`]*`\S*|(?<=: )harness .*|\S+")
_IN_ASCII = {"≤": "<=", "≥": ">=", "≠": "!=", "…": "...", "·": "*"}


def _spelt_in_ascii(error: UnicodeError) -> tuple[str, int]:
    """The usual `?` for a sign that the terminal lacks would read as a guess in the notation."""
    assert isinstance(error, UnicodeEncodeError)
    return _IN_ASCII.get(error.object[error.start], "?"), error.start + 1


codecs.register_error("harness.ascii", _spelt_in_ascii)


def inert(text: str) -> str:
    """`text` with anything that a terminal would obey spelled out."""
    return _ACTIVE.sub(lambda match: ascii(match[0])[1:-1], text.replace("\r\n", "\n"))


class _Console(Console):
    def on_broken_pipe(self) -> None:
        """Rich would exit with 1, which means a finding."""
        raise BrokenPipeError


@cache
def console(*, stderr: bool = False) -> Console:
    stream = sys.stderr if stderr else sys.stdout
    if hasattr(stream, "reconfigure"):
        stream.reconfigure(errors="harness.ascii")
    return _Console(stderr=stderr, markup=False, emoji=False, highlight=False, soft_wrap=True)


def say(*parts: str | tuple[str, str], stderr: bool = False) -> None:
    """Print a sentence, which a terminal gets wrapped between words.

    Any lines after it are quoted matter, and stay as they are, as does an indented line.
    """
    text, screen = _assembled(parts), console(stderr=stderr)
    if screen.is_terminal:
        *lines, last = text.divide(_breaks(text.plain, screen.width))
        for line in lines:
            line.rstrip()
        text = Text("\n").join([*lines, last])
    screen.print(text)


def say_verbatim(*parts: str | tuple[str, str], stderr: bool = False) -> None:
    """Print an input, a board or code, whose lines must stay whole."""
    console(stderr=stderr).print(_assembled(parts))


def _assembled(parts: Sequence[str | tuple[str, str]]) -> Text:
    """From strings and (string, style) pairs. No string is taken as markup."""
    return Text.assemble(*(inert(p) if isinstance(p, str) else (inert(p[0]), p[1]) for p in parts))


def _breaks(text: str, width: int) -> Iterator[int]:
    """Where the words start that begin a new line."""
    if sentence := re.match(r"\n*(\S.*)", text):
        start = sentence.start(1)
        for word in _WORD.finditer(text, start, sentence.end()):
            if word.start() > start and cell_len(text[start : word.end()]) > width:
                yield (start := word.start())


def show_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """Aligned columns that are never wrapped or cut, so that any cell can be copied."""
    columns = [_padded(column) for column in zip(header, *rows, strict=True)]
    heading, *body = ("  ".join(cells).rstrip() for cells in zip(*columns, strict=True))
    say_verbatim((heading, "bold"))
    # Rich would take far longer to lay out thousands of rows than it took to find them.
    console().print(Segments([Segment("".join(f"{line}\n" for line in body))]), crop=False)


def _padded(column: Sequence[str]) -> list[str]:
    safe = {cell: inert(cell) for cell in set(column)}
    widths = {cell: cell_len(text) for cell, text in safe.items()}
    widest = max(widths.values())
    return [safe[cell] + " " * (widest - widths[cell]) for cell in column]


def warn(warning: str) -> None:
    say(("Warning: ", "yellow"), warning, stderr=True)


def complain(error: object) -> None:
    say(("Error: ", "bold red"), str(error), stderr=True)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
