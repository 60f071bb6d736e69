"""What an `OK` lacks, in words."""

from typing import NamedTuple

from harness._model.coverage import Coverage, Gap, Step

#: Fewer generated inputs than this are very few.
_FEW = 20
#: The headline says so if more than this share of the cases had no answer.
_MANY_UNANSWERED = 0.1
_ADD_A_SOURCE = (
    "add --infer to make inputs like the samples, or the --statement, a --validator or a --gen"
)


class Wording(NamedTuple):
    #: Says what is missing, and the one thing to add. `{}` stands for the detail.
    sentence: str
    #: For a serious gap: what follows "OK, but" in the headline.
    headline: str | None = None


_WORDINGS = {
    Gap.REFUSED: Wording("{}", "the judge would refuse this file"),
    Gap.NO_REFERENCE: Wording(
        "Answers were not checked on inputs that came without one: only crashes, time and memory "
        "were. Add a brute force with --reference.",
        "answers were not checked",
    ),
    Gap.HINTS: Wording(
        "The package's .ans files are hints for its output validator, and not outputs, so none can "
        "be made for a new input. On those, only crashes, time and memory were checked.",
        "answers to new inputs were not checked",
    ),
    Gap.SKIPPED_DATA: Wording(
        "{} of the package's cases cannot run here, as the warnings say.",
        "{} of the package's cases did not run",
    ),
    Gap.LENIENT_CHECKER: Wording(
        "Answers were hardly checked, since {} accepts even nonsense. It must reject a wrong "
        "output, with exit status 1 if it is a program.",
        "the checker accepts anything",
    ),
    Gap.OVERFLOW: Wording(
        "The program printed {}. No answer is known for that input, but no other answer had such "
        "a negative number. Look for a sum or product that needs 64 bits, or for a remainder "
        "that is negative after a subtraction.",
        "a number seems to overflow",
    ),
    Gap.CUT: Wording("Time ran out for {}. Allow more --time.", "time ran out for {}"),
    Gap.SPACING: Wording(
        "White space was not compared, and the output's differs from the answer's.",
        "the spacing differs",
    ),
    Gap.ONLY_STORED: Wording("Only stored cases ran. For new ones, {}.", "only stored cases ran"),
    Gap.FEW_INPUTS: Wording(
        "Very few distinct inputs were generated: {}.", "very few distinct inputs ran"
    ),
    Gap.SLOW_REFERENCE: Wording(
        "Answers were compared only {}: the reference is too slow for the other inputs, on which "
        "only crashes, time and memory were checked."
    ),
    Gap.GIVEN_UP: Wording(
        "The program was slow on some inputs that are far larger than the samples, and those were "
        "given up. Add a --validator or the statement, to have its time tested at the true bounds.",
        "slow runs on guessed inputs were given up",
    ),
    Gap.ONLY_CHECKER: Wording(
        "With no reference, the checker could not tell whether a better answer exists. "
        "If that matters, add one with --reference."
    ),
    Gap.UNVALIDATED: Wording(
        "The inputs rest on guesses, and may be far from the statement's bounds. "
        "To settle them, add a --validator. Or, for a program that reads standard input, put the "
        "statement beside it, run `harness draft`, and check the format that it writes."
    ),
    Gap.DRAFTED: Wording("{}"),
    Gap.ONLY_SMALL: Wording(
        "The largest input had {}, so time, memory and overflow on large ones were not tested. "
        "Add a --gen for the largest inputs: the reference need not answer them."
    ),
    Gap.COLD: Wording("The program ran cold, and so on far fewer cases, because {}."),
}

_STEPS = {
    Step.STORED: "the stored cases",
    Step.NEW_CASES: "new cases",
    Step.LIMITS: "the cases at the limits",
    Step.SANITIZERS: "the sanitizers' runs",
    Step.NEW_PROCESSES: "the runs in new processes",
    Step.SLOW_ANSWERS: "the reference's slow answers",
    Step.CHECKER: "the test of the checker",
    Step.HASH_SEEDS: "the runs with other hash seeds",
    Step.WORST_CASE: "the search for the slowest input",
}


def gaps(coverage: Coverage) -> list[Wording]:
    """The gravest first."""
    found = dict(coverage.gaps)
    generated = sum(count for kind, count in coverage.kinds.items() if kind != "stored")
    if not generated:
        found[Gap.ONLY_STORED] = (
            "allow more --time or --cases" if coverage.generates else _ADD_A_SOURCE
        )
    elif generated < _FEW:
        found[Gap.FEW_INPUTS] = str(generated)
    if cut := [_STEPS[step] for step in coverage.cut]:
        found[Gap.CUT] = " and ".join(filter(None, [", ".join(cut[:-1]), cut[-1]]))
    return [_worded(gap, found[gap], coverage) for gap in Gap if gap in found]


def _worded(gap: Gap, detail: str, coverage: Coverage) -> Wording:
    sentence, headline = (text and text.format(detail) for text in _WORDINGS[gap])
    tally = coverage.distinct
    if gap is Gap.SLOW_REFERENCE and tally.unanswered > _MANY_UNANSWERED * tally.ran:
        headline = f"{tally.unanswered:,} of {tally.ran:,} cases were not compared"
    if gap is Gap.CUT and len(coverage.cut) > 2:
        first, *others = coverage.cut
        headline = f"time ran out for {_STEPS[first]} and {len(others)} more steps"
    return Wording(sentence or "", headline)
