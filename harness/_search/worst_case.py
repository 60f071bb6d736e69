"""Time and memory as measures: changing a program's heaviest cases to make them heavier.

Timing is noisy, so this runs after the cases whose order the seed fixes.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import product
from random import Random

from harness._inputs.mutation import Editable, Mutator, nudged
from harness._model.cases import HUGE, Case, Kind
from harness._model.deadline import Deadline
from harness._model.errors import InvalidInput
from harness._search.candidate import Candidate, Outcome
from harness._search.feedback import Feedback

_ORIGIN = "a variation of the heaviest input"
#: A step up must be this many times heavier, since timing is noisy. A leap earns more time.
_STEP, _LEAP = 1.15, 1.6
_STARTS, _ATTEMPTS = 3, 10_000


@dataclass(eq=False)
class _Start:
    input: Editable
    #: The shares of the allowed time and memory that it takes, added up.
    weight: float


class Climb:
    def __init__(self, candidate: Candidate, feedback: Feedback, random: Random) -> None:
        self._candidate, self._feedback, self._random = candidate, feedback, random
        self._starts: list[_Start] = []
        self._tried: set[int] = set()

    def outcomes(self, heaviest: Sequence[Outcome], seconds: float) -> Iterator[Outcome | None]:
        """That of each variation. None has an answer, which would cost the most."""
        for first in self._unlike(heaviest):
            self._start_from(first)
        for entry in self._feedback.heaviest():
            if outcome := self._run(entry.text):
                yield outcome
                self._start_from(outcome)
        deadline = Deadline.after(seconds)
        for start, text in self._variations():
            yield (outcome := self._run(text))
            if outcome and not outcome.failed:
                reached = weight(self._candidate, outcome)
                if reached > _LEAP * max(other.weight for other in self._starts):
                    deadline = Deadline.after(seconds)
                if reached > _STEP * start.weight:
                    self._start_from(outcome, instead_of=start)
            if deadline.has_passed:
                return

    def _unlike(self, heaviest: Sequence[Outcome]) -> list[Outcome]:
        """The first few whose weights differ. Those that weigh the same mostly do the same."""
        chosen = [heaviest[0]]
        for outcome in heaviest:
            if _STEP * weight(self._candidate, outcome) < weight(self._candidate, chosen[-1]):
                chosen.append(outcome)
        return chosen[:_STARTS]

    def _variations(self) -> Iterator[tuple[_Start, str]]:
        mutator = Mutator(self._random)
        for start in self._starts:
            for column, step in product(start.input.columns, (-1, 1)):
                if text := nudged(start.input, column, step):
                    yield start, text
        for _ in range(_ATTEMPTS if self._starts else 0):
            (start,) = self._random.choices(
                self._starts, [s.weight**2 + 1e-9 for s in self._starts]
            )
            yield start, mutator.revalued(start.input, broadly=True)

    def _start_from(self, outcome: Outcome, instead_of: _Start | None = None) -> None:
        text, space = outcome.case.text, self._feedback.space
        self._tried.add(hash(text))
        if not space or outcome.failed:
            return
        if len(text) <= HUGE:
            self._feedback.weigh(text, outcome.run)
        with suppress(InvalidInput):
            found, reached = Editable(space.outline(text)), weight(self._candidate, outcome)
            if instead_of:
                instead_of.input, instead_of.weight = found, reached
            else:
                self._starts.append(_Start(found, reached))

    def _run(self, text: str) -> Outcome | None:
        if hash(text) in self._tried:
            return None
        self._tried.add(hash(text))
        try:
            case = self._candidate.problem.guess(text, answer=False)
        except InvalidInput:
            return None
        if case.trust.guesses:
            return None
        return self._candidate.run(Case(case.text, kind=Kind.LIMIT, origin=_ORIGIN))


def weight(candidate: Candidate, outcome: Outcome) -> float:
    """Memory counts only once it is a fair part of the limit: a runtime alone takes some."""
    allowed = candidate.limits
    memory = (outcome.run.megabytes or 0) / allowed.megabytes
    return outcome.run.seconds / allowed.seconds + max(0, memory - 0.2)
