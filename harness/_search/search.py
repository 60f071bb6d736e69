"""The one search, behind `check`, `fuzz`, `audit`, pytest and the library."""

import math
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, takewhile

from harness._corpus.replay import package_cases
from harness._model.cases import Case, Kind, Request, fingerprint
from harness._model.coverage import Gap, Step
from harness._model.deadline import Deadline, Stopwatch
from harness._model.events import Diagnosed, Event, Finished, Found, Progress, Shrunk, Stage
from harness._model.notices import Notice
from harness._model.results import Result
from harness._model.text import shown
from harness._model.verdicts import Verdict
from harness._problem.breaches import settled_notes
from harness._run.toolchains import Program
from harness._search.breaches import breach_in
from harness._search.candidate import Candidate, Outcome
from harness._search.confirm import confirm
from harness._search.coverage import forgiven_differences
from harness._search.feedback import Feedback
from harness._search.job import Job
from harness._search.last_checks import LastChecks
from harness._search.pipeline import Pipeline
from harness._search.ration import Ration
from harness._search.record import Failure, Record
from harness._search.schedule import Schedule
from harness._search.sources.mix import DEEP, QUICK, mix
from harness._search.study import study
from harness._search.verdict import verdict

#: After this many failures that no new process repeats, the warm runner is not to be trusted.
_FALSE_ALARMS = 3
#: The seconds between reports of progress.
_REPORT = 0.1


def search(job: Job) -> Iterator[Event]:
    """Run cases until one fails or the budget ends. Raises `HarnessError` if none can be."""
    job.problem.build()
    with Candidate(job.program, job.problem, cold=job.options.cold) as candidate:
        candidate.observe = job.observe
        schedule = Schedule(job)
        with Feedback(job, schedule) as feedback:
            yield from _Search(job, candidate, schedule, feedback).events()


def result_of(events: Iterable[Event]) -> Result:
    (last,) = deque(events, maxlen=1)
    assert isinstance(last, Finished)
    return last.result


class _Search:
    def __init__(
        self, job: Job, candidate: Candidate, schedule: Schedule, feedback: Feedback
    ) -> None:
        self._job, self._candidate = job, candidate
        self._record, self._schedule = Record(job), schedule
        self._feedback = feedback
        self._pipeline, self._ration = Pipeline(candidate, self._record), Ration(job)
        candidate.on_wait = self._schedule.postpone
        self._stage: Stage = "searching"
        self._next_report = Deadline.after(_REPORT)
        self._false_alarms = 0
        self._breach: Failure | None = None
        #: The result of each failure that has been shrunk and explained.
        self._studied: dict[Failure, Result] = {}

    def events(self) -> Iterator[Event]:
        job, candidate, record = self._job, self._candidate, self._record
        steps = self._stored(), self._generated(), self._unsanitized(), self._last_checks()
        for outcome in chain(*steps):
            if outcome and not outcome.failed:
                self._feedback.note(outcome.case)
            if outcome:
                self._ration.note(outcome)
            if self._next_report.has_passed:
                yield self._progress()
            if not (outcome and outcome.failed and self._is_wanted(outcome)):
                continue
            waiting, for_study = candidate.withdraw(), self._schedule.for_study().left
            if (failure := self._confirm(outcome)) and not self._can_wait(failure.found):
                # The time that confirming took is not taken from the study.
                yield from self._study(failure, Deadline.after(for_study))
                if job.until_finding:
                    break
            for case in waiting:
                candidate.submit(case)
        if (surest := record.surest_failure) and surest not in self._studied:
            yield from self._study(surest, self._schedule.for_study())
        elif not surest and job.thorough and (breach := breach_in(record)):
            self._breach = breach
            record.failures.append(breach)
            self._studied[breach] = result = verdict(record, breach)
            yield from (Found(result), Shrunk(result), Diagnosed(result))
        if job.generate and not record.failures:
            record.lines_not_run = self._feedback.lines_not_run()
        yield self._progress()
        yield Finished(self._result())

    # Each step yields None whenever it has been busy for a while without an outcome.

    def _stored(self) -> Iterator[Outcome | None]:
        job, record = self._job, self._record
        cases, count = iter(job.stored), len(job.stored) + job.not_loaded
        package = job.problem.spec.package
        if package and job.package_data and any(case.trust.is_official for case in job.stored):
            cases, count = chain(cases, package_cases(job.problem)), count + len(package.data)
        is_whole = yield from self._pipeline.run(cases, self._schedule.for_cases)
        if count > record.cases and (job.not_loaded or not is_whole):
            record.enter_not_run(count - record.cases - record.tally.not_run)
            record.cut.add(Step.STORED)

    def _generated(self) -> Iterator[Outcome | None]:
        job, record, schedule = self._job, self._record, self._schedule
        if not job.generate:
            return
        schedule.start_budget()
        stored = record.cases
        # A package's data is not counted against `--cases`, which it would often use up.
        most = (job.options.budget.cases or math.inf) + max(0, stored - len(job.stored))

        def ended() -> bool:
            # One generated case runs, however slow the start has been.
            count = record.cases + self._candidate.pending
            is_over = schedule.budget().has_passed and not self._ration.is_overdrawn()
            return count >= most or (count > stored and is_over)

        request = Request(
            job.options.seed, record.unseen, program=job.program.path, affords=self._ration.affords
        )
        known = {case.text for case in job.stored}

        def new_cases() -> Iterator[Case | None]:
            streams = self._ration.timed(self._feedback.streams(request))
            shares = DEEP if job.options.overnight else QUICK
            cases = mix(streams, shares, ended, self._ration.is_used_up)
            for case in cases if job.thorough else takewhile(lambda _: not ended(), cases):
                is_new = case and case.text not in known and fingerprint(case.text) not in job.skip
                yield case if is_new else None

        is_whole = yield from self._pipeline.run(new_cases(), schedule.for_cases, counted=most)
        if not is_whole and job.problem.generates:
            record.cut.add(Step.LIMITS if job.problem.validates else Step.NEW_CASES)

    def _unsanitized(self) -> Iterator[Outcome]:
        """The cases that ran while the sanitized build was still compiling."""
        while self._candidate.unsanitized:
            if self._schedule.for_last_checks().has_passed:
                self._record.cut.add(Step.SANITIZERS)
                return
            yield self._candidate.catch_up()

    def _last_checks(self) -> Iterator[Outcome | None]:
        if self._job.thorough and self._record.cases:
            self._stage = "measuring"
            checks = LastChecks(
                self._candidate, self._record, self._feedback, self._schedule.for_last_checks
            )
            yield from checks.outcomes()

    def _is_wanted(self, failure: Outcome) -> bool:
        """One question of each kind is enough to keep while the search goes on."""
        asked = (known.found.doubt for known in self._record.failures)
        return self._job.wanted(failure) and not (
            self._can_wait(failure) and failure.doubt in asked
        )

    def _can_wait(self, failure: Outcome) -> bool:
        """A question waits until the end, since the search may yet find surer evidence.

        A wrong answer on a guessed input does not: its source can give nothing better. Nor does
        a crash on an input of a draft that is not known to lack anything.
        """
        is_sound = (draft := self._job.problem.draft) and not draft.is_doubtful
        best = (Verdict.WA, Verdict.RE, Verdict.UB) if is_sound else (Verdict.WA,)
        is_best_of_source = failure.verdict in best and failure.case.kind is not Kind.STORED
        return bool(failure.guesses or (failure.case.trust.guesses and not is_best_of_source))

    def _confirm(self, suspicion: Outcome) -> Failure | None:
        """Enter a failure in the record, if a new process repeats it."""
        candidate, stopwatch = self._candidate, Stopwatch()
        outcome = suspicion
        if not suspicion.confirmed:
            outcome = confirm(candidate, suspicion.case, suspicion.verdict)
        if not outcome.failed:
            self._note_false_alarm(suspicion)
        if not (outcome.failed and self._is_wanted(outcome)):
            return None
        self._schedule.extend_budget(stopwatch.seconds * self._can_wait(outcome))
        self._record.failures.append(failure := Failure(outcome, outcome))
        return failure

    def _note_false_alarm(self, suspicion: Outcome) -> None:
        self._false_alarms += 1
        if self._false_alarms == 1:
            self._candidate.warn(
                f"One case gave {suspicion.verdict} once, but passed in new processes. "
                "The program may read uninitialised memory, or depend on chance or timing."
            )
        self._candidate.cold |= self._false_alarms == _FALSE_ALARMS

    def _study(self, failure: Failure, deadline: Deadline) -> Iterator[Event]:
        yield self._progress()
        self._candidate.deadline = deadline
        for event in study(self._candidate, self._record, failure):
            yield event
            if isinstance(event, Diagnosed):
                self._studied[failure] = event.result
        self._candidate.deadline = Deadline()

    def _progress(self) -> Progress:
        self._next_report = Deadline.after(_REPORT)
        record, name = self._record, shown(self._job.program.path)
        return Progress(
            self._stage, name, record.cases, record.unreported(), self._feedback.pool.finds
        )

    def _result(self) -> Result:
        job, candidate, record = self._job, self._candidate, self._record
        if (reason := job.program.cold_reason) and not (candidate.cold or candidate.is_warm):
            record.gaps[Gap.COLD] = reason
        surest = record.surest_failure
        result = self._studied[surest] if surest in self._studied else verdict(record)
        forgiven = forgiven_differences(record) if result.coverage else ()
        of_program = map(Notice, candidate.warnings)
        notices = (*of_program, *forgiven, *job.problem.notices, *result.notices)
        # Beside another failure, the warning is all that names a misused file.
        if isinstance(job.program, Program) and surest is self._breach:
            settled = settled_notes(job.problem.spec, job.program)
            notices = tuple(notice for notice in notices if notice.sentence not in settled)
        return replace(
            result, notices=tuple(dict.fromkeys(notices)), seconds=record.stopwatch.seconds
        )
