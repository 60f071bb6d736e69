"""What a record with no failure covers, and what it lacks."""

from collections.abc import Iterator

from harness._model.cases import Case, Kind
from harness._model.compare import Difference
from harness._model.coverage import Coverage, Gap, Step
from harness._model.notices import Notice
from harness._problem.breaches import refusal
from harness._run.toolchains import Program
from harness._search.candidate import Outcome
from harness._search.record import SMALL, Record

#: An input no longer than this can be quoted in a sentence.
_QUOTABLE = 60
_FORGIVEN = {
    Difference.LINE_BREAKS: "The output breaks its lines in other places than the answer does. "
    "Most judges do not mind.",
    Difference.SPACES: "The output differs from the answer in spacing alone. "
    "Some judges count spaces at the start of a line, doubled spaces and blank lines.",
    Difference.INTEGERS: "Integers in the output differ from the answer's, though within the "
    "tolerance. A judge may want them exact.",
}


def coverage(record: Record) -> Coverage:
    program, problem = record.job.program, record.job.problem
    runs = [outcome.run for outcome in record.measured]
    # Warm runs stand in only if the deadline left no time for new processes.
    warm = [amount for measure, (amount, _) in record.heaviest.items() if "time" in measure]
    return Coverage(
        kinds={kind.value: count for kind, count in record.kinds.items()},
        tally=record.tally,
        cut=tuple(step for step in Step if step in record.cut),
        seen=tuple(name for name in problem.situations if name not in record.unseen),
        unseen=tuple(name for name in problem.situations if name in record.unseen),
        worst_seconds=max([run.seconds for run in runs] or warm, default=0.0),
        worst_megabytes=max(filter(None, (run.megabytes for run in runs)), default=None),
        allowed=problem.spec.allowed(program.language),
        sanitized=program.sanitized,
        answers=dict(record.answers.most_common()) if record.answers else None,
        lines_not_run=record.lines_not_run,
        generates=problem.generates,
        gaps=record.gaps | dict(_evident_gaps(record)),
    )


def forgiven_differences(record: Record) -> Iterator[Notice]:
    """What a stricter judge might mind, each with an example."""
    for difference, outcome in record.forgiven.items():
        yield Notice(_FORGIVEN[difference], _first_difference(outcome))


def _evident_gaps(record: Record) -> Iterator[tuple[Gap, str]]:
    problem, program = record.job.problem, record.job.program
    if isinstance(program, Program) and (reason := refusal(problem.spec, program)):
        yield Gap.REFUSED, reason
    if (package := problem.spec.package) and package.skipped_cases:
        yield Gap.SKIPPED_DATA, f"{package.skipped_cases:,}"
    if problem.answers_are_hints and record.tally.unanswered:
        yield Gap.HINTS, ""
    elif record.unanswered or record.tally.unanswered:
        is_slow = problem.has_reference
        yield (Gap.SLOW_REFERENCE, _reach(record)) if is_slow else (Gap.NO_REFERENCE, "")
    if any(guess.about == "input" for guess in problem.spec.guesses):
        yield Gap.UNVALIDATED, ""
    if problem.checker and not problem.has_reference:
        yield Gap.ONLY_CHECKER, ""
    if record.wrapped and record.has_words and not record.has_negatives:
        number, case = record.wrapped
        yield Gap.OVERFLOW, f"{number} on {_named(case)}"
    if Difference.SPACES in record.forgiven:
        yield Gap.SPACING, ""
    # A format or a validator knows the bounds. A generator's author may have kept well within.
    is_small = len(record.longest.text) < SMALL and record.cases > record.kinds[Kind.STORED]
    is_guessed = record.gaps.keys() & {Gap.UNVALIDATED, Gap.DRAFTED}
    knows_bounds = problem.format or record.kinds[Kind.LIMIT] or is_guessed
    if record.job.thorough and is_small and not (knows_bounds or Step.LIMITS in record.cut):
        yield Gap.ONLY_SMALL, problem.size(record.longest.text)


def _reach(record: Record) -> str:
    """The size below which the examples were all compared."""
    least = min((len(case.text.split()) for case, _ in record.unanswered.values()), default=0)
    smaller = [case.text for case in record.compared.values() if len(case.text.split()) < least]
    return f"up to {record.job.problem.scale(max(smaller, key=len))}" if smaller else "in part"


def _named(case: Case) -> str:
    text = " / ".join(case.text.splitlines())
    return f"the input `{text}`" if len(text) <= _QUOTABLE else f"a long input ({case.origin})"


def _first_difference(outcome: Outcome) -> str:
    expected, actual = (
        text.split("\n") for text in (outcome.case.answer or "", outcome.run.output)
    )
    pairs = ((a.rstrip(), b.rstrip()) for a, b in zip(expected, actual, strict=False))
    wanted, found = next((pair for pair in pairs if pair[0] != pair[1]), ("", ""))
    return f"{found[:60]!r} for {wanted[:60]!r}."
