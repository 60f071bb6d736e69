"""Keeping a few slow cases from using up a budget that thousands of quick ones need.

The mix shares out estimated work, and cannot know that a program takes seconds on some input.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from harness._model.cases import Case, Kind, Stream
from harness._model.deadline import Stopwatch
from harness._model.sizes import Size
from harness._search.candidate import Outcome
from harness._search.job import Job

#: A run is slow if it takes so many seconds, and so many times as long as the program's quickest.
_SLOW, _SLOWER = 0.03, 3
#: A limit case is slow only from so many seconds on, so that the seed mostly fixes their order.
_SLOW_LIMIT = 0.2
#: Slow cases may take so many seconds, and this share of the search.
_CREDIT, _SHARE = 0.5, 1 / 3


class Ration:
    """Once it is used up, limit cases are put off, and others that seem slow are not made."""

    def __init__(self, job: Job) -> None:
        self._budget = job.options.budget.seconds
        self._stopwatch = Stopwatch()
        self._spent = 0.0
        self._reference = job.problem.programs.reference
        #: The CPU seconds of the quickest run of the program, and of the reference.
        self._least: dict[str, float] = {}
        self._slow_sizes: set[Size] = set()

    def is_used_up(self) -> bool:
        return self._spent > _CREDIT + _SHARE * self._stopwatch.seconds

    def is_overdrawn(self) -> bool:
        """Whether slow cases have left the others less than half of the budget."""
        quick = self._stopwatch.seconds - self._spent
        return self._budget is not None and self._spent > _CREDIT and quick < self._budget / 2

    def affords(self, text: str) -> bool:
        return not (self.is_used_up() and any(map(Size.of(text).reaches, self._slow_sizes)))

    def timed(self, streams: Iterable[Stream]) -> list[Stream]:
        self._stopwatch = Stopwatch()
        return [replace(stream, cases=self._timed(stream)) for stream in streams]

    def note(self, outcome: Outcome) -> None:
        self._note_run("program", outcome.case, outcome.run.seconds)

    def _timed(self, stream: Stream) -> Iterator[Case | None]:
        making = Stopwatch()
        for case in stream.cases:
            if case and case.kind is Kind.LIMIT:
                self._charge(case, making.seconds)
            elif case and self._reference and making.seconds > self._reference.latest:
                self._note_run("reference", case, self._reference.latest)
            elif not case and stream.kind is Kind.LIMIT:
                # A limit case that turns out invalid has taken as long as any other.
                self._spend(Kind.LIMIT, making.seconds)
            yield case
            making = Stopwatch()

    def _note_run(self, whose: str, case: Case, seconds: float) -> None:
        least = self._least[whose] = min(self._least.get(whose, seconds), seconds)
        if case.kind is not Kind.STORED and seconds > _SLOWER * least:
            self._charge(case, seconds)

    def _charge(self, case: Case, seconds: float) -> None:
        if self._spend(case.kind, seconds):
            size = Size.of(case.text)
            if not any(map(size.reaches, self._slow_sizes)):
                self._slow_sizes.add(size)

    def _spend(self, kind: Kind, seconds: float) -> bool:
        """Count the seconds if they are slow for that kind of case, and say whether they are."""
        if not self._budget or seconds <= (_SLOW_LIMIT if kind is Kind.LIMIT else _SLOW):
            return False
        self._spent += seconds
        return True
