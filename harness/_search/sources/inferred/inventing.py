"""Making and shrinking the inputs of a format that is only a guess."""

import math
from collections.abc import Sequence
from functools import partial
from random import Random

from harness._inputs import Format, outline, parse
from harness._inputs.choices import Pattern
from harness._inputs.shrink import Shrinker, structure
from harness._model.cases import Attempt, Case, Kind, Request
from harness._problem.problem import Problem
from harness._search.sources.from_format import LENGTHS, VALUES, Style

ORIGIN = "an input inferred from the samples"
_PATTERNS: Sequence[tuple[Pattern, ...]] = [*[()] * 9, ("sorted",), ("reversed",), ("path",)]


def invented(read: Format, random: Random, longest: int | None = None) -> str | None:
    lengths, values = random.choice(LENGTHS), random.choice(VALUES)
    first = random.choice([None, None, 0, 1, 30])
    return Style(lengths, values, random.choice(_PATTERNS), first, longest=longest).make(
        read, random, 3
    )


def answered(problem: Problem, request: Request, text: str | None) -> Case | None:
    if not text or len(text) > (request.longest or math.inf):
        return None
    return problem.answered_if_quick(Case(text, kind=Kind.BULK, origin=ORIGIN), None)


def shrink_within(problem: Problem, read: Format, text: str, fails: Attempt) -> None:
    """Only to inputs that keep all that the format assumes."""

    def solve(text: str) -> Case:
        return Case(parse(read, text).text)

    shrinker = Shrinker(Case(text), solve, lambda case: fails(case.text), problem.check_time)
    structure.reduce(shrinker, partial(outline, read))
