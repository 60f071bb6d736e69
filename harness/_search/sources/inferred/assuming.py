"""Inputs like the samples, where no validator vouches for them."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import chain, count, cycle, filterfalse
from random import Random

from harness._inputs import Format, outline, parse, reads
from harness._inputs.inference.describing import compiled, described
from harness._inputs.inference.unstated import Unstated
from harness._inputs.inference.widening import FAR, NEAR, SMALLEST, Level, widened
from harness._inputs.mutation import Editable, Mutator
from harness._inputs.notation.bearing import lines_that_bear
from harness._inputs.outline import Outline
from harness._model.cases import Attempt, Case, Request
from harness._model.errors import InvalidInput
from harness._model.guesses import Guess
from harness._model.trust import Basis, Trust
from harness._problem.problem import Problem
from harness._search.sources.inferred.inventing import invented, shrink_within
from harness._search.sources.inferred.knowledge import Knowledge
from harness._search.sources.inferred.plausible import Plausible

_NONE_ANSWERED = (
    "The first inputs inferred were all samples, or ones that the reference could not answer. "
    "The statement may have a rule that the samples do not show: add a --validator or a --gen."
)
#: So many inputs are tried before each wider step, and at first so many edits of one sample.
_PER_STEP, _SINGLE_EDITS = 400, 150
#: So many failed tries count as one effort, or a barren step would end the search.
_TRIES = 10
#: With a reference that is slow on every sample, lists start short, and grow every so many inputs.
_FIRST_LENGTH, _PER_LENGTH = 8, 30
_MEMORY = 100_000


@dataclass(frozen=True)
class _Step:
    read: Format
    trust: Trust


class Assumed:
    """Ever further from the samples, each case with what it takes for granted."""

    def __init__(self, problem: Problem, request: Request, known: Knowledge) -> None:
        self._problem, self._shape = problem, known.shapes[0]
        self._random = Random(f"{request.seed} assumed")
        self._samples = sorted(known.samples.values(), key=len, reverse=True)
        self._mutator = Mutator(self._random)
        self._seen: set[int] = set()
        self._plausible = Plausible(problem, request, self._samples)
        self._unstated = Unstated(self._shape, self._samples)

    def cases(self) -> Iterator[Case | None]:
        nearby, distant = self._steps[: len(NEAR)], self._steps[len(NEAR) :]
        has_news = False
        for step in chain(nearby, cycle([*distant, *nearby[1:]])):
            if step is nearby[-1] and not has_news:
                self._problem.warn(_NONE_ANSWERED)
            for text in self._texts(step, edits=_SINGLE_EDITS * (step is nearby[0])):
                case = self._case(step, text) if text else None
                has_news |= case is not None and text not in self._samples
                yield case

    def prepare(self) -> None:
        """There is no validator to learn from."""

    def outline(self, text: str) -> Outline:
        """With the narrowest bounds that hold it, so that most of its mutants assume no more."""
        for step in self._steps:
            with suppress(InvalidInput):
                return outline(step.read, text)
        raise InvalidInput("it is not like the samples")

    def case(self, text: str) -> Case | None:
        for step in self._steps:
            if reads(step.read, text) and self._unstated.are_kept_by(text):
                return self._case(step, text)
        return None

    @cached_property
    def _steps(self) -> list[_Step]:
        """Those that assume the least come first."""
        return [self._step(level) for level in (*NEAR, *FAR, SMALLEST)]

    @cached_property
    def _editable_samples(self) -> list[Editable]:
        """Not those that the reference is too slow for, since it would be for their edits too."""
        found = []
        for sample in filterfalse(self._problem.patience.is_likely_slow, self._samples):
            with suppress(InvalidInput):
                found.append(Editable(self.outline(sample)))
        return found

    def _case(self, step: _Step, text: str) -> Case | None:
        case = self._plausible.case(text)
        return case and replace(case, trust=step.trust, redraw=partial(self._shrink, step, text))

    def _texts(self, step: _Step, edits: int) -> Iterator[str | None]:
        """New ones that keep the rules, beginning with so many edits of a sample."""
        if len(self._seen) > _MEMORY:
            self._seen.clear()
        work = 0
        for tries in count(1):
            text = self._next_text(step.read, is_early=work < edits)
            is_new = hash(text) not in self._seen
            if text and is_new and self._unstated.are_kept_by(text):
                self._seen.add(hash(text))
                yield text
            elif tries % _TRIES == 0:
                yield None
            # A step with few inputs to offer is soon done with.
            work += 1 if text and is_new else 4
            if work >= _PER_STEP:
                return

    def _step(self, level: Level) -> _Step:
        shape = widened(self._shape, level)
        guess = Guess(
            "Is this input allowed?",
            "The input was inferred from the samples.",
            "If the statement allows it, keep it with `harness corpus add`. "
            "To give the real bounds, add the --statement, or run `harness draft`.",
            details_of=partial(lines_that_bear, described(shape), self._samples),
        )
        basis = Basis.PROVISIONAL if level in NEAR else Basis.FAR_FETCHED
        return _Step(compiled(shape), Trust(basis, (guess,)))

    def _next_text(self, read: Format, *, is_early: bool) -> str | None:
        """An edit keeps to a rule that nobody has guessed more often than a new input does."""
        random = self._random
        if not self._editable_samples:
            return invented(read, random, _FIRST_LENGTH + len(self._seen) // _PER_LENGTH)
        if not is_early and random.random() < 0.5:
            return invented(read, random)
        with suppress(InvalidInput):
            return parse(read, self._mutator.mutant(random.choice(self._editable_samples))).text
        return None

    def _shrink(self, step: _Step, text: str, attempt: Attempt) -> None:
        """Within all that was assumed in making the input."""

        def fails(text: str) -> bool:
            return bool(
                self._unstated.are_kept_by(text) and self._plausible.case(text)
            ) and attempt(text)

        shrink_within(self._problem, step.read, text, fails)
