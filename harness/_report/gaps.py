"""What an `OK` lacks, in words."""

from typing import NamedTuple

from harness._model.coverage import Coverage, Gap

#: Fewer generated inputs than this are very few.
_FEW = 20
_ADD_A_SOURCE = (
    "add --infer to make inputs like the samples, or a --validator, or a generator with --gen"
)


class Wording(NamedTuple):
    #: Says what is missing, and the one thing to add. `{}` stands for the detail.
    sentence: str
    #: For a serious gap: what follows "OK, but" in the headline.
    headline: str | None = None


_WORDINGS = {
    Gap.NO_REFERENCE: Wording(
        "Answers were not checked on inputs that came without one: only crashes, time and memory "
        "were. Add a brute force with --reference.",
        "answers were not checked",
    ),
    Gap.LENIENT_CHECKER: Wording(
        "Answers were hardly checked, since {} accepts even nonsense. It must reject a wrong "
        "output, with exit status 1 if it is a program.",
        "the checker accepts anything",
    ),
    Gap.OVERFLOW: Wording(
        "On an input too large for the reference, the program printed {}, though no answer had "
        "such a negative number. Look for a sum or product that needs 64 bits.",
        "a number seems to overflow",
    ),
    Gap.SPACING: Wording(
        "White space was not compared, and the output's differs from the answer's.",
        "the spacing differs",
    ),
    Gap.ONLY_STORED: Wording("Only stored cases ran. For new ones, {}.", "only stored cases ran"),
    Gap.FEW_INPUTS: Wording(
        "Very few distinct inputs were generated: {}.", "very few distinct inputs ran"
    ),
    Gap.SLOW_REFERENCE: Wording(
        "Answers were compared only {}: the reference is too slow for larger inputs, on which only "
        "crashes, time and memory were checked."
    ),
    Gap.ONLY_CHECKER: Wording(
        "With no reference, the checker could not tell whether a better answer exists. "
        "If that matters, add one with --reference."
    ),
    Gap.UNVALIDATED: Wording(
        "The inputs were guessed from the samples, and may be far from the statement's bounds. "
        "Add a --validator, or write the bounds into a format: harness new NAME --tests DIR."
    ),
    Gap.ONLY_SMALL: Wording(
        "The largest input had {}, so time, memory and overflow on large ones were not tested. "
        "Add a --gen for the largest inputs: the reference need not answer them."
    ),
    Gap.COLD: Wording("The program ran cold, and so on far fewer cases, because {}."),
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
    return [
        _WORDINGS[gap]._replace(sentence=_WORDINGS[gap].sentence.format(found[gap]))
        for gap in Gap
        if gap in found
    ]
