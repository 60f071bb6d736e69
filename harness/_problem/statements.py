"""A problem's statement in a file, and the samples and limits in it."""

import hashlib
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from harness._model.cache import cache_folder
from harness._model.errors import HarnessError
from harness._model.text import read_text, shown

if TYPE_CHECKING:
    from harness._inputs.statement.sections import Statement

#: A saved web page, with its scripts, has fewer characters and tags than this.
_LONGEST, _MOST_TAGS = 1_000_000, 20_000
_SUFFIXES = ("", ".txt", ".md", ".markdown", ".html", ".htm", ".tex")


def statement_in(path: Path) -> "Statement":
    text = read_text(path)
    if text.startswith(("%PDF", "PK\x03")) or "\0" in text:
        raise HarnessError(f"{shown(path)} is not text: copy the statement into a text file")
    if len(text) > _LONGEST or text.count("<") > _MOST_TAGS:
        raise HarnessError(f"{shown(path)} is too long: copy the one statement into a text file")
    return _read(text)


@lru_cache(maxsize=8)
def _read(text: str) -> "Statement":
    # Imported late, since its patterns take a while to compile.
    from harness._inputs.statement.sections import read_statement

    return read_statement(text)


def statement_near(folder: Path) -> Path | None:
    """A `statement.*` with samples, or that or a `README.md` if it describes an input."""
    files = sorted(path for path in folder.glob("*") if path.suffix.lower() in _SUFFIXES)
    named = [path for path in files if path.name.lower().partition(".")[0] == "statement"]
    for path in (*named, *(path for path in files if path.name.lower() == "readme.md")):
        from harness._inputs.statement.claims import describes_input

        try:
            statement = statement_in(path) if path.is_file() else None
            if statement and (describes_input(statement) or (path in named and statement.samples)):
                return path
        except HarnessError:
            continue  # nobody asked for it to be read
    return None


def statement_from_stdin() -> Path:
    """Every part of a problem is a file, so that it can be read again and sent to a worker."""
    text = read_text("-")
    path = cache_folder() / "statements" / hashlib.sha256(text.encode()).hexdigest()[:16]
    path.mkdir(parents=True, exist_ok=True)
    (path / "statement.txt").write_text(text, "utf-8", newline="")
    return path / "statement.txt"
