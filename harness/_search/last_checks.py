"""What an `OK` still needs once the budget has ended."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from random import Random

from harness._model.cases import HUGE, Case, Kind
from harness._model.coverage import Gap, Step
from harness._model.deadline import Deadline, OutOfTime, Stopwatch
from harness._model.errors import BrokenProblem
from harness._search.candidate import Candidate, Outcome
from harness._search.confirm import silent_reference
from harness._search.feedback import Feedback
from harness._search.record import Record
from harness._search.worst_case import Climb, weight

#: The seconds that a slow reference gets for a large input, and for all of them.
_SLOW_ANSWER, _SLOW_ANSWERS = 2.5, 3.0
#: The seconds that even the smallest input may take it.
_OVERHEAD = 0.02
#: Small cases run again under so many other hash seeds, for up to so long under each.
_HASH_SEEDS, _CASES_EACH, _SECONDS_EACH = 8, 25, 0.05
#: So many small cases run again in a new process, where a warm runner hides nothing.
_IN_NEW_PROCESSES = 2
#: The seconds of a climb in a check and in a night.
_BRIEF_CLIMB, _LONG_CLIMB = 2.0, 12.0
#: A program that takes less than this share of its limits is not worth a brief climb.
_LIGHT = 0.02
_NONSENSE = ("", "-987654321\n", "? ? ?\n")


class LastChecks:
    def __init__(
        self,
        candidate: Candidate,
        record: Record,
        feedback: Feedback,
        deadline: Callable[[], Deadline],
    ) -> None:
        self._problem, self._candidate, self._record = candidate.problem, candidate, record
        self._feedback, self._deadline = feedback, deadline
        self._overnight = record.job.options.overnight
        self._random = Random(f"{record.job.options.seed} last checks")
        #: The inputs that have run in a new process.
        self._measured: set[str] = set()

    def outcomes(self) -> Iterator[Outcome | None]:
        """The riskiest first. Each check raises `OutOfTime` rather than start work too late."""
        checks = [
            (Step.NEW_PROCESSES, self._try_new_processes(small=_IN_NEW_PROCESSES)),
            (Step.SLOW_ANSWERS, self._answer_slowly()),
            (Step.CHECKER, self._doubt_judging()),
            (Step.HASH_SEEDS, self._try_hash_seeds()),
            (Step.WORST_CASE, self._seek_worst_case()),
            (Step.WORST_CASE, self._try_new_processes()),
        ]
        for step, outcomes in checks:
            try:
                yield from outcomes
            except OutOfTime:
                self._record.cut.add(step)

    def _try_new_processes(self, *, small: int = 0) -> Iterator[Outcome]:
        """These also give the true times and memory of the heaviest cases."""
        record = self._record
        others = self._random.sample(record.small, min(len(record.small), small))
        for case in (*(case for _, case in record.heaviest.values()), *others):
            if case.text not in self._measured:
                self._measured.add(case.text)
                outcome = self._run(replace(case, hash_seed=self._hash_seed()), cold=True)
                record.measured.append(outcome)
                yield outcome

    def _answer_slowly(self) -> Iterator[Outcome]:
        """Give the reference more time for a few of the inputs that it was too slow for."""
        problem, record = self._problem, self._record
        if not (problem.has_reference and record.unanswered) or problem.answers_are_hints:
            return
        left, per_character = _SLOW_ANSWERS, 0.0

        def answered(case: Case, within: float | None) -> Case:
            nonlocal left, per_character
            case, value = problem.validated(case)
            stopwatch = Stopwatch()
            case = problem.answered(case, value, within=within)
            left -= (spent := stopwatch.seconds)
            per_character = max(0, spent - _OVERHEAD) / max(len(case.text), 1)
            return case

        def size(key: object) -> int:
            return len(record.unanswered[key][0].text.split()).bit_length()

        if record.compared:  # to learn its pace
            self._deadline().check()
            answered(record.compared[max(record.compared)], problem.patience.seconds)
        for key in sorted(record.unanswered, key=size):
            case, _ = record.unanswered[key]
            # A reference is seldom quicker than linear.
            if left <= 0 or per_character * len(case.text) >= 2 * _SLOW_ANSWER:
                continue
            if record.compared:
                self._deadline().check()
            # With nothing answered at all, it is a reference that hangs, and is named so.
            if (
                case := answered(case, _SLOW_ANSWER if record.compared else None)
            ).answer is not None:
                record.enter_late_answer(key, outcome := self._candidate.run(case))
                yield outcome

    def _doubt_judging(self) -> Iterator[None]:
        """A silent reference, or a checker that accepts anything, would make any program right."""
        problem, record = self._problem, self._record
        if checker := problem.checker:
            cases = [case for case in record.small if problem.can_judge(case)][-5:]
            if cases and all(self._accepts(c, output) for c in cases for output in _NONSENSE):
                record.gaps[Gap.LENIENT_CHECKER] = str(checker)
        elif interactor := problem.interactor:
            trials = [(case, output) for case in record.small[-2:] for output in _NONSENSE]
            if trials:
                self._deadline().check()
                if all(interactor.accepts_monologue(*trial) for trial in trials):
                    record.gaps[Gap.LENIENT_CHECKER] = str(interactor)
        elif record.compared and not record.has_words and set(record.kinds) - {Kind.STORED}:
            raise silent_reference(problem)
        yield None

    def _accepts(self, case: Case, output: str) -> bool:
        self._deadline().check()
        try:
            return self._problem.accepts(case, output)
        except BrokenProblem:
            return False

    def _try_hash_seeds(self) -> Iterator[Outcome]:
        """The order of a set of strings is fixed in a warm runner, and not on the judge."""
        small = self._record.small
        for _ in range(_HASH_SEEDS if self._candidate.program.has_hash_seed else 0):
            hash_seed, enough = self._hash_seed(), None
            for case in self._random.sample(small, min(len(small), _CASES_EACH)):
                yield self._run(replace(case, hash_seed=hash_seed))
                # The first case has also waited for its runner to start.
                if (enough := enough or Deadline.after(_SECONDS_EACH + _OVERHEAD)).has_passed:
                    break

    def _seek_worst_case(self) -> Iterator[Outcome | None]:
        weigh = partial(weight, self._candidate)
        longest = HUGE * (10 if self._overnight else 1)
        limits = [o for o in self._record.limits.values() if len(o.case.text) < longest]
        limits = sorted(limits, key=weigh, reverse=True)
        if not (limits and self._feedback.space and self._problem.validates):
            return
        if weigh(limits[0]) < _LIGHT / (10 if self._overnight else 1):
            return
        seconds = _LONG_CLIMB if self._overnight else _BRIEF_CLIMB
        for outcome in Climb(self._candidate, self._feedback, self._random).outcomes(
            limits, seconds
        ):
            if outcome and not outcome.failed:
                self._record.weigh(outcome.case, outcome.run)
            yield outcome
            self._deadline().check()

    def _run(self, case: Case, *, cold: bool = False) -> Outcome:
        self._deadline().check()
        return self._candidate.run(case, cold=cold)

    def _hash_seed(self) -> int:
        return self._random.randrange(1, 10**6) * self._candidate.program.has_hash_seed
