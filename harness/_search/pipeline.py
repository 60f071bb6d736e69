"""Running many cases, with the program at work while the next ones are made."""

import math
from collections.abc import Callable, Generator, Iterator

from harness._model.cases import Case
from harness._model.coverage import Gap
from harness._model.deadline import Deadline, OutOfTime, Stopwatch
from harness._search.candidate import Candidate, Outcome
from harness._search.hangs import HangWatch
from harness._search.record import Record

#: How far making cases may run ahead of the program, in cases and in seconds.
_WINDOW, _WINDOW_SECONDS = 256, 0.1
#: Inputs longer than this are not queued up, for memory's sake.
_BULKY = 200_000
#: Until so many cases have run, little is known of how slow the program can be.
_WARY = 50


class Pipeline:
    def __init__(self, candidate: Candidate, record: Record) -> None:
        self._candidate, self._record = candidate, record
        self._watch = HangWatch(candidate, record)
        #: A running mean of the seconds that a case takes to run and to judge.
        self._pace = _WINDOW_SECONDS / 8
        self._collected = 0

    def run(
        self,
        cases: Iterator[Case | None],
        deadline: Callable[[], Deadline],
        *,
        counted: float = math.inf,
    ) -> Generator[Outcome | None, None, bool]:
        """Enter each outcome in the record, and yield it. Returns False if time ran out.

        The case that is running at the deadline runs to its end, since it may be a time-out.
        """
        candidate, is_whole = self._candidate, True
        try:
            while True:
                deadline().check()
                with candidate.problem.keeping_to(deadline()):
                    case = next(cases)
                if case:
                    candidate.submit(case)
                while candidate.ready() or candidate.pending >= self._window(case):
                    yield self._collect(counted)
                    if deadline().has_passed:
                        self._record.enter_not_run(len(candidate.withdraw()))
                is_behind = candidate.unsanitized and not candidate.program.is_building
                yield candidate.catch_up() if is_behind else None
        except StopIteration:
            pass
        except OutOfTime:
            is_whole = False
        while candidate.pending:
            yield self._collect(counted)
            if deadline().has_passed and (withdrawn := candidate.withdraw()):
                self._record.enter_not_run(len(withdrawn))
                is_whole = False
        return is_whole

    def _window(self, latest: Case | None) -> float:
        """How many cases may be pending. It opens slowly, since the pace is unknown at first."""
        if latest and len(latest.text) > _BULKY:
            return 2
        if self._collected < _WARY and latest and latest.answer is None:
            return 1  # it was too slow for the reference, and may be so for the program
        return 2 + min(_WINDOW, self._collected, _WINDOW_SECONDS / (self._pace + 1e-6))

    def _collect(self, counted: float) -> Outcome | None:
        record, stopwatch = self._record, Stopwatch()
        if not (outcome := self._watch.collect(self._pace)):
            record.enter_not_run(1)
            record.gaps[Gap.GIVEN_UP] = ""
            return None
        # A program that sleeps, or a slow checker, takes no CPU time that the run would show.
        self._pace += (max(outcome.run.seconds, stopwatch.seconds) - self._pace) / 16
        self._collected += 1
        record.enter(outcome, counted=record.cases < counted)
        return outcome
