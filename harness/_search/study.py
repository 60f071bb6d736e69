"""What is done with a failure: it is shrunk, saved and explained."""

from collections.abc import Iterator
from dataclasses import replace

from harness._model.compare import Difference
from harness._model.events import Diagnosed, Event, Found, Progress, Shrunk
from harness._model.results import Result
from harness._model.trust import Basis
from harness._model.verdicts import Verdict, is_objection
from harness._run.runners import system
from harness._search.candidate import Candidate, Outcome
from harness._search.checkers import checker_advice, rejected_test
from harness._search.job import Job
from harness._search.record import Failure, Record
from harness._search.shrinking import Shrinking
from harness._search.verdict import verdict

#: A hack with more characters than this is better made by its generator than pasted.
_TYPABLE = 1000
_NEAR_MISSES = {
    Difference.SPACES: "The outputs differ only in spacing, which counts for this problem.",
    Difference.CASE: "The outputs differ only in letter case. If the judge does not mind, "
    "pass --ignore-case.",
    Difference.NOTATION: "The numbers agree, but for how they are written or rounded. "
    "If the judge allows an error, pass it, as in --tolerance 1e-6.",
    Difference.EXTRA_LINES: "The right answer is there among extra lines. "
    "Are debug prints left in?",
}


def study(candidate: Candidate, record: Record, failure: Failure) -> Iterator[Event]:
    """Ctrl-C is held back until what has been shrunk so far is saved and told."""
    job, found, as_found = record.job, failure.found, verdict(record, failure)
    yield Found(replace(as_found, hints=("It was not shrunk; `harness shrink` can do that.",)))
    is_early = candidate.program.is_building
    shrinking = Shrinking(job, candidate, found)
    shrunk, causes, notes, marked, interruption = found, [], [], tuple[int, ...](), None
    try:
        yield Progress("shrinking", as_found.program, as_found.cases)
        shrunk = shrinking.run()
        causes, notes = list(_causes(candidate, shrunk)), list(_notes(job, found, shrunk))
        if rejected := rejected_test(job, shrunk):
            marked = rejected.lines
            causes.append(rejected.sentence)
        notes += () if causes else checker_advice(job.problem, shrunk)
    except KeyboardInterrupt as error:
        interruption, shrunk = error, shrinking.salvage()
    failure.smallest = shrunk
    result = replace(
        verdict(record, failure),
        shrunk_for=shrunk.symptom if shrinking.finished else None,
        marked_lines=marked,
        hints=(*causes, *shrinking.remarks(), *notes),
    )
    if job.corpus:
        result = job.corpus.save_finding(result, found.case.origin)
    yield Shrunk(result)
    if interruption:
        raise interruption
    # A plain cause, such as that the output varies, explains more than a diagnosis could.
    if job.explain and set(causes) <= {_NEAR_MISSES[Difference.EXTRA_LINES]}:
        yield Progress("diagnosing", result.program, result.cases)
        result = job.explain(candidate, found, shrunk, result)
    # A rule that explains the answers leaves nothing for the sanitizers to explain.
    if is_early and shrunk.verdict is Verdict.WA and not (result.diagnosis or result.message):
        result = _sanitized(candidate, shrunk, result)
    yield Diagnosed(result)


def _causes(candidate: Candidate, finding: Outcome) -> Iterator[str]:
    case, output, problem = finding.case, finding.run.output, candidate.problem
    if case.hash_seed and not candidate.run(replace(case, hash_seed=0), cold=True).failed:
        yield (
            "It depends on the order of a set, which changes from run to run. "
            f"To see it, run the program with PYTHONHASHSEED={case.hash_seed}."
        )
    if finding.verdict is not Verdict.WA or finding.run.verdict is Verdict.WA:
        return  # the second is an interactor's verdict, which has its own words
    if objection := problem.objection(case, output):
        yield f"The checker says: {objection}"
    comparison = problem.spec.comparison_for(case)
    if not comparison.same(output, candidate.run(case, cold=True).run.output):
        yield "The output varies from run to run on this input."
    if case.answer is not None and (miss := comparison.near_miss(case.answer, output)):
        yield _NEAR_MISSES[miss]


def _notes(job: Job, found: Outcome, shrunk: Outcome) -> Iterator[str]:
    language = getattr(job.program, "language", None)
    if found.verdict is Verdict.TLE and language and language.key == "python":
        yield "If you submit it as PyPy, make `#!pypy3` its first line to have it run so here."
    if found.case.trust.basis is Basis.BY_HAND and not job.problem.validates:
        job.problem.warn(
            f"Nothing has validated {found.case.origin}. Make sure that it is an input that the "
            "statement allows, with no answer pasted below it, or give a --validator."
        )
    if found.case.trust.is_official:
        yield f"It was found on the package's own case {found.case.origin}."
    if job.problem.spec.draws_secret:
        yield "The interactor reads no input and draws its own secret, so the input is only a seed."
    elif found.case.command:
        which = "This input" if shrunk.case.text == found.case.text else "The unshrunk input"
        if words := found.case.command():
            yield f"{which} is printed by `{system.quote(words)}`."
        elif len(shrunk.case.text) > _TYPABLE:
            yield (
                f"{which} came from {found.case.origin}. For the generator to print it again, "
                "have it seed its random numbers with its argument."
            )


def _sanitized(candidate: Candidate, shrunk: Outcome, result: Result) -> Result:
    if candidate.program.sanitized and is_objection(
        run := candidate.run_sanitized(shrunk.case, cold=True)
    ):
        hint = f"The sanitizers object to it: {run.message}"
        return replace(result, message=run.message, hints=(hint, *result.hints))
    return result
