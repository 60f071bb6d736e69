"""From a suspicion to a finding. The problem's parts are doubted before the program is."""

from dataclasses import replace
from itertools import islice

from harness._model.cases import Case, Kind, Request
from harness._model.deadline import Deadline
from harness._model.errors import BrokenProblem, HarnessError, InvalidInput
from harness._model.verdicts import Verdict
from harness._problem.problem import Problem
from harness._problem.programs.part import excerpt
from harness._search.candidate import Candidate, Outcome
from harness._search.packages import doubt_from_package
from harness._search.sources import streams
from harness._search.sources.mix import mix

#: How often a new process is asked to repeat a failure that it did not show at first.
_RETRIES = 2
#: A time-out on an input longer than this may be a near thing, and must recur twice.
LARGE = 600
#: The reference answers a failing case again up to this many times, within so many seconds.
_REPEATS, _REPEAT_SECONDS = 4, 0.3
#: So many inputs are tried before a reference is taken to print nothing at all.
_SILENCES = 200


def confirm(candidate: Candidate, case: Case, suspected: Verdict | None = None) -> Outcome:
    """The verdict of the validators, the clear reference and a new process."""
    case = _verified(candidate.problem, case)
    # A program that was only slow has no failure to repeat, and each run of it takes long.
    retries = 0 if suspected is Verdict.TLE else _RETRIES
    outcome = _in_new_process(candidate, case, retries) if retries else None
    if outcome is None or outcome.verdict is Verdict.TLE:
        with candidate.timing.alone():
            outcome = _in_new_process(candidate, case, retries)
            if outcome.verdict is Verdict.TLE and len(case.text) > LARGE:
                outcome = _in_new_process(candidate, case, retries)
    if outcome.failed and (guess := doubt_from_package(candidate, outcome)):
        return replace(outcome, guesses=(*outcome.guesses, guess))
    if outcome.verdict is Verdict.WA:
        _doubt_reference(candidate.problem, case)
    return outcome


def silent_reference(problem: Problem) -> BrokenProblem:
    return BrokenProblem(
        f"{problem.function or problem.programs.reference} printed nothing for any input: "
        "it must write its answer to standard output"
    )


def _in_new_process(candidate: Candidate, case: Case, retries: int) -> Outcome:
    outcome = candidate.run(case, cold=True)
    if outcome.run.hindrance:
        raise HarnessError(
            f"{candidate.program.path.name} cannot be judged here: {outcome.run.message}. "
            f"Run the harness where that limit is higher.\n{excerpt('The input', case.text)}"
        )
    # A wrong answer is shown without waiting for the compiler, and `study` asks again later.
    asks = (Verdict.OK, Verdict.RE, *[Verdict.WA] * (not candidate.program.is_building))
    if outcome.verdict in asks and candidate.has_sanitizers:
        # The sanitizers' opinion comes with a line of the source.
        outcome = candidate.with_sanitizers(outcome, candidate.run_sanitized(case, cold=True))
    for _ in range(retries):
        # Once it has shown that it can finish, a time-out is put down to the machine.
        if outcome.failed or (again := candidate.run(case, cold=True)).verdict is Verdict.TLE:
            break
        outcome = again
    return outcome


def _verified(problem: Problem, case: Case) -> Case:
    if case.kind is Kind.STORED and not case.trust.is_provisional:
        return case
    try:
        checked, value = problem.validated(case)
    except InvalidInput as error:
        message = f"{case.origin} is not a valid input: {error}\n{case.text[:1000]}"
        raise BrokenProblem(message.rstrip()) from error
    if case.answer is None:
        return problem.answered_if_quick(checked, value).checked()
    if case.trust.is_provisional:
        checked = problem.answered(checked, value)
        if problem.function and not problem.accepts(checked, case.answer):
            problem.warn("the problem's fast reference disagrees with its reference")
    return checked.checked()


def _doubt_reference(problem: Problem, case: Case) -> None:
    """Raise `BrokenProblem` if it never prints, or does not keep to its answer."""
    if case.answer is None or case.trust.is_official or not problem.has_reference:
        return
    if problem.compares and not case.answer.strip():
        others = islice(mix(streams(problem, Request(0, longest=10_000))), _SILENCES)
        answers = (other.answer for other in others if other and other.answer is not None)
        if (first := next(answers, None)) is not None and not any(
            map(str.strip, (first, *answers))
        ):
            raise silent_reference(problem)
    if case.kind is Kind.STORED and problem.patience.is_likely_slow(case.text):
        return
    enough = Deadline.after(_REPEAT_SECONDS)
    for repeat in range(_REPEATS):
        if repeat > 1 and enough.has_passed:
            return
        if (part := problem.programs.reference) and repeat == 1:
            again = problem.answered_by(part.run_by_hand(case.text), case, within=None)
        else:
            again = problem.case(case.text, origin=case.origin)
        other = case.answer if again.answer is None else again.answer
        if other != case.answer and not problem.accepts(case, other):
            raise BrokenProblem(
                f"{problem.function or part} gives two answers to one input: "
                f"{case.answer.strip()[:200]!r} and {other.strip()[:200]!r}. "
                f"If both are right, give a --checker.\n{excerpt('The input', case.text)}"
            )
