"""The ways to make a failing input smaller. Each says which inputs it applies to."""

from collections.abc import Callable
from dataclasses import dataclass

from harness._inputs.shrink import Shrinker, structure
from harness._model.cases import HUGE, Case
from harness._model.deadline import OutOfTime
from harness._search.job import Job

#: Longer inputs than this are slow to shrink, so it pays to look for a small failure first.
LARGE = 600
#: An input with more tokens than this for each second is too long for even one edit.
_TOKENS_A_SECOND = 50_000


@dataclass(frozen=True)
class Pass:
    applies: Callable[[Case], object]
    #: Returns whether it was able to try edits of the input.
    run: Callable[[Shrinker], bool]


class Passes:
    def __init__(self, job: Job, finding: Case) -> None:
        self._job, self._problem, self._finding = job, job.problem, finding
        #: Whether any pass has tried edits, and whether the input consists of test cases.
        self.have_edited = self.saw_tests = False
        self._has_redrawn = False
        #: The input that the passes started on. What they find has no draws of its own.
        self._start = finding
        problem = job.problem
        is_unchecked = not (problem.validates or finding.trust.guesses)
        self._passes = (
            # Draws may use up the time, and cannot lower a number of tests that was not drawn.
            Pass(
                lambda c: is_unchecked and c.redraw and LARGE < len(c.text) < HUGE // 10,
                self._delete_tests,
            ),
            # Where there is a format, draws are worth their time only once.
            Pass(lambda c: c.redraw and not (problem.format and self._has_redrawn), self._redraw),
            Pass(lambda c: problem.format, self._along_format),
            Pass(lambda c: problem.validates and not problem.format, self._along_inferred_shapes),
            Pass(lambda c: is_unchecked, self._delete_tests),
        )

    def reduce(self, shrinker: Shrinker) -> None:
        """Try smaller inputs made from the shrinker's best, until none helps."""
        self._start = shrinker.best
        for one in self._passes:
            if one.applies(self._start):
                self.have_edited |= one.run(shrinker)
        self._has_redrawn = True

    def _redraw(self, shrinker: Shrinker) -> bool:
        problem, start, before = self._problem, self._start, shrinker.runs
        assert start.redraw
        is_editable = problem.validates and len(start.text) < HUGE // 10
        share = 0.7 if not is_editable else 0.02 if problem.format else 0.5
        with shrinker.within(share * self._job.options.shrink_seconds):
            start.redraw(shrinker.still_fails)
        return shrinker.runs > before or bool(start.trust.guesses)

    def _along_format(self, shrinker: Shrinker) -> bool:
        assert self._problem.format
        self._afford(shrinker)
        structure.reduce(shrinker, self._problem.format.outline)
        return True

    def _along_inferred_shapes(self, shrinker: Shrinker) -> bool:
        # Inference is imported late: it takes 40 ms, and a problem with a format never needs it.
        from harness._inputs.shrink import inferred

        self._afford(shrinker)
        inferred.reduce(shrinker, self._examples)
        return True

    def _delete_tests(self, shrinker: Shrinker) -> bool:
        from harness._inputs.shrink import inferred

        def answer(text: str) -> str:
            return self._problem.guess(text).answer or ""

        self._afford(shrinker)
        has_reference = self._problem.has_reference
        self.saw_tests |= inferred.isolate(
            shrinker, self._examples, answer if has_reference else None
        )
        return False

    def _afford(self, shrinker: Shrinker) -> None:
        if len(shrinker.best.text.split()) > _TOKENS_A_SECOND * self._job.options.shrink_seconds:
            raise OutOfTime

    @property
    def _examples(self) -> list[str]:
        return [self._finding.text, *(case.text for case in self._job.stored)]
