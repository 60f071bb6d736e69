"""Inputs like the samples: as far as the validators allow, or with none, as far as seems safe."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from itertools import chain, count, islice, repeat
from random import Random

from harness._inputs import Format, outline
from harness._inputs.inference.describing import compiled
from harness._inputs.inference.widening import ANY, ANY_LABELLED, NEAR, widened
from harness._inputs.outline import Outline
from harness._model.cases import Case, Kind, Request, Stream
from harness._model.deadline import Deadline
from harness._model.errors import BrokenProblem, InvalidInput
from harness._problem.problem import Problem
from harness._search.sources.from_format import LIMITS, limit, smaller
from harness._search.sources.inferred.assuming import Assumed
from harness._search.sources.inferred.inventing import ORIGIN, answered, invented
from harness._search.sources.inferred.knowledge import Knowledge
from harness._search.sources.space import Sources

#: So many inputs are tried near the samples before anything is learnt.
_UNLEARNT = 100
#: Before the limit cases come so many others, or as many as these seconds allow.
_OPENING, _OPENING_SECONDS = 500, 3.0
#: Beside a generator: the work before the first inferred input, and before the first limit case.
_GENERATOR_FIRST, _LIMITS_LATER = 300_000, 600_000
#: A brute force can still answer limit cases whose sizes go no higher than this.
_MIDDLING = 200


def inferred(problem: Problem, request: Request) -> Sources:
    if not problem.spec.validators:
        if not (known := Knowledge.of(problem)).samples:
            return Sources([], None)
        assumed = Assumed(problem, request, known)
        return Sources([Stream(Kind.BULK, assumed.cases())], assumed)
    source, essential = _Validated(problem, request), 4 * len(LIMITS)
    if problem.spec.generators and not problem.spec.infer:
        bulk = Stream(Kind.BULK, source.bulk(), delay=_GENERATOR_FIRST)
        return Sources(
            [bulk, Stream(Kind.LIMIT, source.limits(), essential, _LIMITS_LATER)], source
        )
    if not Knowledge.of(problem).samples:
        return Sources([], None)
    bulk = Stream(Kind.BULK, source.bulk())
    if request.longest:
        return Sources([bulk], source)
    limits = chain(_opening(bulk.cases), source.limits())
    return Sources([bulk, Stream(Kind.LIMIT, limits, _OPENING + essential)], source)


def _opening(cases: Iterator[Case | None]) -> Iterator[Case | None]:
    """Learning and large inputs can use up a whole search, so small inputs get their turn first."""
    yield from islice(cases, _UNLEARNT + 1)
    deadline = Deadline.after(_OPENING_SECONDS)
    for _ in range(_OPENING - _UNLEARNT - 1):
        yield None if deadline.has_passed else next(cases, None)


class _Validated:
    def __init__(self, problem: Problem, request: Request) -> None:
        self._problem, self._request = problem, request
        #: Those of the latest shapes that this search has had learnt.
        self._formats: list[Format] = []

    @cached_property
    def _known(self) -> Knowledge:
        return Knowledge.of(self._problem)

    def prepare(self) -> None:
        if self._known.shapes and not self._formats:
            self._formats = list(map(compiled, self._known.rules[1]))

    def outline(self, text: str) -> Outline:
        """The validator may allow more than has been learnt."""
        for read in (*self._formats, *self._loose_formats):
            with suppress(InvalidInput):
                return outline(read, text)
        raise InvalidInput("it is not laid out as the samples are")

    def case(self, text: str) -> Case | None:
        return self._answered(text) if self._known.is_valid(text) else None

    def bulk(self) -> Iterator[Case | None]:
        random, known = Random(f"{self._request.seed} bulk"), self._known
        if not known.shapes:
            return
        first = compiled(widened(known.shapes[0], NEAR[1]))
        # A shrink that asks for fresh cases has no time to learn.
        for _ in count() if self._request.longest and not known.has_rules else range(_UNLEARNT):
            yield self._if_valid(invented(first, random))
        self.prepare()
        yield from map(self._case, known.rules[0])
        while True:
            yield self._if_valid(invented(random.choice(self._formats), random))

    def limits(self) -> Iterator[Case | None]:
        """First with the sizes met so far, then with middling ones, and then with the greatest."""
        random = Random(f"{self._request.seed} limits")
        self.prepare()
        if not self._formats:
            return
        yield from self._round(self._formats[:1], random)
        self._formats = list(map(compiled, self._known.sizes))
        yield from self._round(self._formats[:1], random, _MIDDLING)
        yield from islice(chain(self._round(self._formats, random), repeat(None)), 2 * len(LIMITS))
        while True:
            yield from self._round(self._formats, random)

    @cached_property
    def _loose_formats(self) -> list[Format]:
        shapes = self._known.rules[1][:1] if self._known.shapes else []
        return [compiled(widened(s, level)) for s in shapes for level in (ANY_LABELLED, ANY)]

    def _round(
        self, formats: Sequence[Format], random: Random, longest: int | None = None
    ) -> Iterator[Case | None]:
        for name, style in LIMITS.items():
            # The formats differ only in their graphs.
            for read in formats if style.patterns else formats[:1]:
                text = limit(read, replace(style, longest=longest), random, self._known.is_valid)
                case = self._case(text)
                origin, redraw = f"{ORIGIN}: {name}", partial(smaller, read, style)
                yield case and replace(case, kind=Kind.LIMIT, origin=origin, redraw=redraw)

    def _answered(self, text: str | None) -> Case | None:
        case = answered(self._problem, self._request, text)
        return case and case.with_guesses(*self._known.guesses_about(case.text))

    def _if_valid(self, text: str | None) -> Case | None:
        is_wanted = text and self._request.affords(text) and self._known.is_valid(text)
        return self._case(text) if is_wanted else None

    def _case(self, text: str | None) -> Case | None:
        try:
            return self._answered(text)
        except BrokenProblem as error:
            sentence = "Some inputs that the validator accepts were left out."
            self._problem.warn(sentence, example=error)
            return None
