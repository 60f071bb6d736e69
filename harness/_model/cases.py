"""Inputs with their answers, and the streams that they come in."""

import hashlib
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import Path

from harness._model.guesses import Guess
from harness._model.trust import Basis, Trust

#: Tries an input, and says whether it is valid and shows the failure being shrunk.
Attempt = Callable[[str], bool]
#: A format takes seconds over an input with more characters than this.
HUGE = 400_000
_CHECKED = Trust()


class Kind(StrEnum):
    STORED = "stored"
    #: Drawn by Hypothesis, choice by choice.
    SMALL = "small"
    BULK = "bulk"
    LIMIT = "limit"
    TARGET = "target"
    #: Made by changing an input of the pool.
    MUTANT = "mutant"


@dataclass(frozen=True, slots=True)
class Case:
    text: str
    #: None if there is no reference, or it is too slow. Crashes, time and memory still show.
    answer: str | None = None
    kind: Kind = Kind.STORED
    #: Where it came from, in words: a file, a generator and seed, a limit's name.
    origin: str = ""
    #: Roughly the microseconds that it takes to test. It is estimated and never timed, so
    #: that a seed fixes the order of cases on any machine.
    work: int = 0
    #: Those of the situations being watched for that occur in it.
    situations: frozenset[str] = frozenset()
    trust: Trust = _CHECKED
    #: The `PYTHONHASHSEED` to run it with.
    hash_seed: int = 0
    #: The symptom of the failure for which it is already as small as it gets.
    shrunk_for: str | None = None
    #: Shrinks it through the choices that generated it.
    redraw: Callable[[Attempt], None] | None = field(default=None, compare=False)
    #: Gives the words of a command that prints it, if there is one.
    command: Callable[[], list[str] | None] | None = field(default=None, compare=False)

    def with_basis(self, basis: Basis) -> "Case":
        if basis is self.trust.basis:
            return self
        return replace(self, trust=Trust(basis, self.trust.guesses))

    def with_guesses(self, *guesses: Guess) -> "Case":
        """The case with these guesses as well as those that it has."""
        if not guesses:
            return self
        together = tuple(dict.fromkeys((*self.trust.guesses, *guesses)))
        return replace(self, trust=Trust(self.trust.basis, together))

    def checked(self) -> "Case":
        """The case, once nothing about it awaits confirming."""
        return self.with_basis(max(self.trust.basis, Basis.CHECKED))


@dataclass(frozen=True)
class Stream:
    kind: Kind
    #: None stands for an effort that gave no case, and lets the search look at its clock.
    cases: Iterator[Case | None]
    #: How many of the first cases every program must meet before it is called right.
    essential: int = 0
    #: About how much work the other streams do before its first case, so that the bugs which
    #: they find quickly are found no later for its sake.
    delay: int = 0


@dataclass(frozen=True)
class Request:
    """What a search asks of a problem's streams."""

    seed: int
    #: The situations to look for. The search removes those that it has seen as it goes.
    watch: Collection[str] = ()
    #: Inputs with more characters than this are not wanted.
    longest: int | None = None
    #: Whether there is time for an input of our own making. Limit cases are made in any case.
    affords: Callable[[str], bool] = lambda text: True
    #: The program under test, which must not be its own fast reference.
    program: Path | None = None
    #: Says how rare the records are that a case reaches, so that Hypothesis can aim at them. It
    #: looks at the answer, and if its second argument is true also at the programs' traces.
    appraise: Callable[[Case, bool], float] = lambda case, is_traced: 0


def estimate_work(text: str, steps: int = 1) -> int:
    return 300 + len(text) + steps * (10 + len(text) // 100)


def fingerprint(text: str) -> int:
    """Like `hash`, but the same in every process."""
    return int.from_bytes(hashlib.blake2b(text.encode(errors="replace"), digest_size=7).digest())
