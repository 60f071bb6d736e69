"""The lines that `harness locate` blames, each with the edit that speaks against it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from harness._model.verdicts import Verdict

Deed = Literal["crashes", "prints"]


@dataclass(frozen=True)
class DiffLine:
    sign: Literal[" ", "-", "+"]
    #: In the user's file. A new line has none.
    number: int | None
    text: str


@dataclass(frozen=True, kw_only=True)
class Suspect:
    line: int
    #: A piece of the source, and what the edit puts in its place. If the edit only points at the
    #: line, and is none that a person would make, they are the line and None.
    before: str = ""
    after: str | None = None
    diff: tuple[DiffLine, ...] = ()
    #: Whether it is a fix, or one of several edits that are a fix together.
    fixes: bool = False
    is_debug_print: bool = False
    #: The lines whose edits had been made before it was tried.
    follows: tuple[int, ...] = ()
    #: Of the failing cases that it was tried on, how many it makes right, or wrong in another way.
    mended: int = 0
    altered: int = 0
    failures: int
    #: Of the passing cases that it was tried on, how many it makes wrong.
    broken: int = 0
    passes: int
    #: If no edit of the line helps: how many of the failing and of the passing cases run it.
    reach: tuple[int, int] | None = None
    #: If no edit of the line helps: how the failure shows on it.
    deed: Deed | None = None

    @property
    def by_edit(self) -> bool:
        """Whether an edit points at the line, rather than only the runs."""
        return not (self.is_debug_print or self.reach or self.deed)


@dataclass(frozen=True)
class Patch:
    #: A unified diff.
    text: str
    #: The words of the command that applies a saved copy of it. Empty if there is no such copy.
    command: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Editing:
    """How far the search for an edit went."""

    #: The program's text, in whose lines the suspects are counted.
    source: str
    tried: int = 0
    #: How many edits on the failure's path were left.
    untried: int = 0
    ran_out: bool = False
    #: Whether the failure shows while the program is kept from the user's files.
    runs_confined: bool = True
    #: The fix, if there is one, and how many cases it has passed.
    patch: Patch | None = None
    searched: int = 0
    #: If edits were kept that are no fix: how the program fails with them.
    remaining: Verdict | None = None


def numbered(lines: Iterable[int]) -> str:
    """Such as `lines 3, 5 and 8`."""
    *others, last = map(str, sorted(set(lines)))
    return f"lines {', '.join(others)} and {last}" if others else f"line {last}"
