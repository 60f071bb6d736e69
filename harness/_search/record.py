"""The evidence of one search: what became of each case, and the confirmed failures."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass

from harness._model.cases import Case, Kind, fingerprint
from harness._model.compare import Difference
from harness._model.coverage import FEW_ANSWERS, Gap, Step
from harness._model.deadline import Stopwatch
from harness._model.tally import Tally
from harness._model.verdicts import Run, Verdict
from harness._search.candidate import Outcome
from harness._search.job import Job

#: So many of the first inputs with fewer characters than `SMALL` are kept, to be run again.
_KEPT, SMALL = 200, 2000
#: Java, Go and Rust let an integer wrap round in silence, and half the time it comes out so.
_WRAPPED = re.compile(r"-\d{6,}(?!\S)")
#: Any negative number but a mark such as -1.
_NEGATIVE = re.compile(r"-\d\d")


@dataclass(eq=False)
class Failure:
    """A failure that a new process has repeated."""

    found: Outcome
    smallest: Outcome


class Record:
    def __init__(self, job: Job) -> None:
        self.job, self._problem = job, job.problem
        self.stopwatch = Stopwatch()
        self.failures: list[Failure] = []
        self.kinds: Counter[Kind] = Counter()
        self._compared = self._unanswered = self._not_run = 0
        #: The steps that the deadline ended early, or left out.
        self.cut: set[Step] = set()
        #: Gaps that only the step which met them can know of.
        self.gaps: dict[Gap, str] = {}
        #: The problem's situations that have not occurred yet.
        self.unseen = set(job.problem.situations)
        #: How often each answer came, until there are too many different ones to tell.
        self.answers: Counter[str] | None = Counter()
        self.lines_not_run: tuple[int, ...] | None = None
        self._unreported: defaultdict[Kind, list[int]] = defaultdict(list)

        # The rest are examples of the cases that passed, for the last checks and the coverage.
        self.small: list[Case] = []
        self.longest = Case("")
        #: The cases that took most time, memory and work, each with that amount.
        self.heaviest: dict[str, tuple[float, Case]] = {}
        #: The first outcome of each limit.
        self.limits: dict[str, Outcome] = {}
        #: Runs in new processes, which give true times and memory.
        self.measured: list[Outcome] = []
        #: Each limit, and a case of each size, that had no answer; and whether it was counted.
        self.unanswered: dict[object, tuple[Case, bool]] = {}
        #: The longest case of each size whose output was judged.
        self.compared: dict[int, Case] = {}
        #: An outcome for each way in which an output has differed from its answer, and passed.
        self.forgiven: dict[Difference, Outcome] = {}
        #: Whether any answer had words in it, and whether any had a negative number.
        self.has_words = self.has_negatives = False
        #: A large negative number in an output that had no answer, and the case.
        self.wrapped: tuple[str, Case] | None = None

    @property
    def tally(self) -> Tally:
        return Tally(self._compared, self._unanswered, self._not_run)

    @property
    def cases(self) -> int:
        """How many have run, and been counted."""
        return self._compared + self._unanswered

    @property
    def surest_failure(self) -> Failure | None:
        """A finding before a question, and then a wrong answer before the others."""

        def doubt(failure: Failure) -> tuple[bool, bool]:
            return bool(failure.smallest.all_guesses), failure.smallest.verdict is not Verdict.WA

        return min(self.failures, key=doubt, default=None)

    def enter(self, outcome: Outcome, *, counted: bool) -> None:
        """A case has run. Those that an `OK` needs beyond `--cases` are not `counted`."""
        case, is_compared = outcome.case, self._problem.can_judge(outcome.case)
        if counted:
            self.kinds[case.kind] += 1
            self._compared += is_compared
            self._unanswered += not is_compared
            self._unreported[case.kind].append(fingerprint(case.text))
            self._count_answer(case)
        self.unseen -= case.situations
        if outcome.failed:
            return
        self.weigh(case, outcome.run)
        if case.kind is Kind.LIMIT:
            self.limits.setdefault(case.origin, outcome)
        if len(self.small) < _KEPT and len(case.text) < SMALL:
            self.small.append(case)
        if case.trust.guesses and case.kind is not Kind.STORED:
            self._note_guessed()
        if is_compared:
            self._keep_compared(outcome)
        else:
            self._keep_unanswered(outcome, counted)

    def enter_late_answer(self, key: object, outcome: Outcome) -> None:
        """One of the `unanswered` has been answered after all, and has run again."""
        _, counted = self.unanswered.pop(key)
        self._unanswered -= counted
        self._compared += counted
        self.enter(outcome, counted=False)

    def enter_not_run(self, count: int) -> None:
        self._not_run += count

    def weigh(self, case: Case, run: Run) -> None:
        # A warm runner's first case is slow for its own reasons, so limits compete separately.
        amounts = {
            "time at a limit" if case.kind is Kind.LIMIT else "time": run.seconds,
            "memory": run.megabytes or 0.0,
            "work": case.work,
        }
        for measure, amount in amounts.items():
            if measure not in self.heaviest or amount > self.heaviest[measure][0]:
                self.heaviest[measure] = amount, case
        if len(case.text) > len(self.longest.text):
            self.longest = case

    def unreported(self) -> dict[Kind, list[int]]:
        """The fingerprints of the cases counted since the last call."""
        ran, self._unreported = dict(self._unreported), defaultdict(list)
        return ran

    def _note_guessed(self) -> None:
        if (draft := self._problem.draft) and not self._problem.spec.signature:
            self.gaps[Gap.DRAFTED] = f"{draft.guess.sentence} {draft.guess.remedy}"
        else:
            self.gaps[Gap.UNVALIDATED] = ""

    def _count_answer(self, case: Case) -> None:
        if self.answers is not None and case.answer is not None:
            self.answers[answer := case.answer.strip()] += 1
            if len(self.answers) > FEW_ANSWERS or len(answer) > SMALL:
                self.answers = None

    def _keep_compared(self, outcome: Outcome) -> None:
        case, size = outcome.case, len(outcome.case.text).bit_length()
        if size not in self.compared or len(case.text) > len(self.compared[size].text):
            self.compared[size] = case
        answer = case.answer or ""
        self.has_words = self.has_words or bool(answer.strip())
        self.has_negatives = self.has_negatives or bool(_NEGATIVE.search(answer))
        if case.answer not in (None, outcome.run.output) and self._problem.compares:
            comparison = self._problem.spec.comparison_for(case)
            if difference := comparison.forgiven(answer, outcome.run.output):
                self.forgiven.setdefault(difference, outcome)

    def _keep_unanswered(self, outcome: Outcome, counted: bool) -> None:
        case = outcome.case
        key = case.origin if case.kind is Kind.LIMIT else len(case.text).bit_length()
        self.unanswered.setdefault(key, (case, counted))
        is_shorter = not self.wrapped or len(case.text) < len(self.wrapped[1].text)
        if is_shorter and (number := _WRAPPED.search(outcome.run.output)):
            self.wrapped = number[0][:40], case
