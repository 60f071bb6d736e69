"""From a finding to a small one: by its own draws, by structure, and by searching afresh."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice

from harness._inputs.shrink import Shrinker
from harness._model.cases import Case, Request
from harness._model.verdicts import Verdict
from harness._problem.spec import FORMAT_FILE
from harness._search.candidate import Candidate, Outcome
from harness._search.confirm import confirm
from harness._search.job import Job
from harness._search.leftovers import reads_it_all
from harness._search.passes import LARGE, Passes
from harness._search.sources import streams
from harness._search.sources.mix import BULK_ONLY, mix

#: A fresh search ends after this many efforts, seconds or failures shrunk.
_FRESH_EFFORTS, _FRESH_SECONDS, _RESTARTS = 600, 0.25, 4
#: A program that printed too much for this many seconds is shrunk as one that hangs.
_STALL = 0.35


class Shrinking:
    """The result has the same verdict, an input no larger, and is confirmed by a new process."""

    def __init__(self, job: Job, candidate: Candidate, finding: Outcome) -> None:
        #: Whether nothing more could be done, as opposed to time having run out.
        self.finished = False
        self._job, self._problem = job, job.problem
        self._candidate, self._finding = candidate, finding
        # An input too large for the reference shrinks without it.
        self._guess = partial(job.problem.guess, answer=finding.case.answer is not None)
        self._shrinker = Shrinker(finding.case, self._guess, self._fails)
        self._is_whole = reads_it_all(job.problem.is_valid, finding.case.text)
        self._test: Callable[[Case], bool] | None = None
        self._passes = Passes(job, finding.case)
        #: Whether the input was traded for an unrelated one.
        self._traded = False

    def run(self) -> Outcome:
        if self._finding.case.shrunk_for == self._finding.symptom:
            self.finished = self._passes.have_edited = True
            return self._finding
        deadline = self._candidate.deadline.within(self._job.options.shrink_seconds)
        with self._shrinker.within(deadline.left), self._problem.keeping_to(deadline):
            self._shrink()
            self.finished = not deadline.has_passed
        return self._confirmed()

    def salvage(self) -> Outcome:
        """The best that can be had at once, after Ctrl-C."""
        self.finished = False
        return self._finding if self._finding.verdict is Verdict.TLE else self._confirmed()

    def remarks(self) -> Iterator[str]:
        if not self.finished:
            yield (
                "Shrinking stopped early, so a smaller input may fail too. "
                "It goes on from a saved case in the next run, or with `harness shrink`."
            )
        if self._traded and self._job.keep_to_input:
            yield (
                "This is another failing input, not derived from yours, and may show another bug. "
                "To have yours shrunk, add a --validator."
            )
        elif self.finished and not (self._passes.have_edited or self._problem.spec.draws_secret):
            self._problem.warn(self._advice())

    def _advice(self) -> str:
        """What was tried on an input that could not be edited, and what would let it be."""
        spec, case = self._problem.spec, self._finding.case
        tried = ["other seeds"] * bool(spec.generators) + [
            "whole test cases"
        ] * self._passes.saw_tests
        done = f"Only {' and '.join(tried)} were" if tried else "Nothing was"
        remedy = "add a --validator"
        if self._problem.draft and not spec.signature:
            remedy = f"confirm the {FORMAT_FILE} that `harness draft` writes"
        elif case.redraw:
            remedy += ", or have the generator take all its choices from `random`"
        elif case.command:
            remedy += ", or write the generator in Python, with `random`"
        return f"{done} tried for a smaller failure. To have the input itself shrunk, {remedy}."

    def _shrink(self) -> None:
        shrinker = self._shrinker
        # Another inferred input may rest on other assumptions, but all of a draft's rest on one.
        is_inferred = self._finding.case.trust.guesses and not self._problem.draft
        may_trade = not (self._job.keep_to_input or is_inferred)
        if may_trade and len(shrinker.best.text) > LARGE:
            with shrinker.within(_FRESH_SECONDS):
                next(self._fresh_failures(1, LARGE), None)
        self._passes.reduce(shrinker)
        reduced = shrinker.best
        if not self._passes.have_edited and (may_trade or reduced is self._finding.case):
            try:
                self._try_other_seeds()
            finally:
                self._traded = shrinker.best is not reduced
        elif may_trade:
            # No local edit helps now, but an unrelated failure may shrink further.
            with shrinker.within(_FRESH_SECONDS):
                for case in islice(self._fresh_failures(2, 3 * len(reduced.text) + 30), _RESTARTS):
                    self._reduce_other(case)
            if shrinker.best is not reduced:
                self._passes.reduce(shrinker)

    def _try_other_seeds(self) -> None:
        """Until one gives a failure that can be edited, or several have given a test case each."""
        longest = len((self._finding.case if self._passes.saw_tests else self._shrinker.best).text)
        failures = self._fresh_failures(2, longest)
        for case in islice(failures, 4 * _RESTARTS if self._passes.saw_tests else None):
            if case.redraw or self._passes.saw_tests:
                self._reduce_other(case)
            if case.redraw:
                return

    def _reduce_other(self, failure: Case) -> None:
        """Whatever it shrinks to may become the best."""
        main = self._shrinker
        self._passes.reduce(Shrinker(failure, self._guess, main.consider, main.check_time))

    def _fresh_failures(self, offset: int, longest: int) -> Iterator[Case]:
        seed, path = self._job.options.seed + offset, self._job.program.path
        sources = streams(self._problem, Request(seed, longest=longest, program=path))
        for case in islice(mix(sources, BULK_ONLY), _FRESH_EFFORTS):
            self._shrinker.check_time()
            # A finding is never traded for an input that may not be allowed.
            allowed = self._finding.case.trust.guesses if self._problem.draft else ()
            if not case or len(case.text) > longest or case.trust.guesses not in ((), allowed):
                continue
            if self._shrinker.consider(case):
                yield case

    def _fails(self, case: Case) -> bool:
        problem = self._problem
        if problem.spec.validators and not (problem.format or self._is_whole(case.text)):
            return False
        self._test = self._test or _test_for(self._candidate, self._finding)
        return self._test(replace(case, hash_seed=self._finding.case.hash_seed))

    def _confirmed(self) -> Outcome:
        """The warm runner may have been misled on the way, so fall back to earlier steps."""
        first, steps = self._finding.case, self._shrinker.history[1:]
        self._candidate.withdraw()
        for case in steps[-1:] + steps[len(steps) // 2 : -1][:1]:
            case = replace(case, origin=first.origin, hash_seed=first.hash_seed)
            if not case.trust.guesses:  # an edit of a guessed input is a guess too
                case = case.with_guesses(*first.trust.guesses)
            outcome = confirm(self._candidate, case, self._finding.verdict)
            # A finding is never shrunk into a question.
            is_as_sure = self._finding.all_guesses or not outcome.all_guesses
            if outcome.verdict is self._finding.verdict and is_as_sure:
                return outcome
        return self._finding


def _test_for(candidate: Candidate, finding: Outcome) -> Callable[[Case], bool]:
    verdict = finding.verdict
    if verdict is Verdict.UB:
        return partial(_is_undefined, candidate)
    if verdict is Verdict.TLE or (verdict is Verdict.OLE and finding.run.seconds > _STALL):
        return candidate.hangs
    if candidate.run(finding.case).verdict is not verdict:
        return lambda case: candidate.run(case, cold=True).verdict is verdict

    def fails(case: Case) -> bool:
        # A relative that hangs is another bug, and must not use up the time.
        outcome = candidate.run_within(case, 1 + 3 * finding.run.seconds)
        return outcome is not None and outcome.verdict is verdict

    return fails


def _is_undefined(candidate: Candidate, case: Case) -> bool:
    second = candidate.run_sanitized(case)
    if second.verdict is Verdict.OK and candidate.problem.accepts(case, second.output):
        return False
    return candidate.with_sanitizers(candidate.run(case), second).verdict is Verdict.UB
