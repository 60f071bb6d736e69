"""Keeping a few slow cases from using up a budget that thousands of quick ones need.

The mix shares out estimated work, and cannot know that a program takes seconds on some input.
"""

from collections.abc import Iterator

from harness._model.cases import Case, Kind
from harness._model.deadline import Stopwatch
from harness._model.sizes import Size
from harness._search.candidate import Outcome
from harness._search.job import Job

#: A case is slow if making it, or running it, takes so many seconds and so many times the least.
_SLOW, _SLOWER = 0.2, 3
#: Slow cases may take so many seconds, and this share of the search.
_CREDIT, _SHARE = 0.5, 1 / 3


class Ration:
    """Once it is used up, limit cases are put off, and others that seem slow are not made."""

    def __init__(self, job: Job) -> None:
        self._budget = job.options.budget.seconds
        self._stopwatch = Stopwatch()
        self._spent = 0.0
        #: The CPU seconds of the program's quickest run.
        self._least = 0.0
        self._slow_sizes: set[Size] = set()

    def is_used_up(self) -> bool:
        return bool(self._budget) and self._spent > _CREDIT + _SHARE * self._stopwatch.seconds

    def is_overdrawn(self) -> bool:
        """Whether slow cases have left the others less than half of the budget."""
        quick = self._stopwatch.seconds - self._spent
        return self._budget is not None and self._spent > _CREDIT and quick < self._budget / 2

    def affords(self, text: str) -> bool:
        return not (self.is_used_up() and any(map(Size.of(text).reaches, self._slow_sizes)))

    def timed(self, cases: Iterator[Case | None]) -> Iterator[Case | None]:
        self._stopwatch = making = Stopwatch()
        for case in cases:
            if case and case.kind is Kind.LIMIT and making.seconds > _SLOW:
                self._charge(case, making.seconds)
            yield case
            making = Stopwatch()

    def note(self, outcome: Outcome) -> None:
        seconds = outcome.run.seconds
        self._least = min(self._least or seconds, seconds)
        if outcome.case.kind is not Kind.STORED and seconds > max(_SLOW, _SLOWER * self._least):
            self._charge(outcome.case, seconds)

    def _charge(self, case: Case, seconds: float) -> None:
        self._spent += seconds
        if self._budget:
            self._slow_sizes.add(Size.of(case.text))
