"""Inputs of a draft: a format that was read from a statement, or that still has guesses."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import count, cycle
from random import Random

from harness._inputs import outline, parse
from harness._inputs.outline import Outline
from harness._model.cases import Attempt, Case, Kind, Request, Stream
from harness._model.errors import BrokenProblem, InvalidInput
from harness._problem.drafts import Draft
from harness._problem.problem import Problem
from harness._search.sources.from_format import LIMITS, VALUES, Style, limit, smaller
from harness._search.sources.inferred.inventing import answered, invented, shrink_within
from harness._search.sources.inferred.plausible import Plausible

_ORIGIN = "an input of the drafted format"
#: After so many inputs in a row that the reference fails on, the user is told.
_MANY = 100


class Drafted:
    """A validator vouches for them, if there is one. Otherwise each rests on the draft's guess."""

    def __init__(self, problem: Problem, request: Request, draft: Draft) -> None:
        self._problem, self._request, self._draft = problem, request, draft
        self._guesses = () if problem.spec.validators else (draft.guess,)
        samples = [sample.text for _, sample in problem.samples]
        is_wary = draft.is_doubtful and self._guesses
        self._plausible = Plausible(problem, request, samples) if is_wary else None
        self._failures = 0

    def streams(self) -> list[Stream]:
        small, bulk, limits = (Random(f"{self._request.seed} draft {at}") for at in range(3))
        read = self._draft.read
        styles = (Style(small.randint(1, 5), small.choice(VALUES)) for _ in count())
        return [
            Stream(Kind.SMALL, (self._case(x.make(read, small, 20), Kind.SMALL) for x in styles)),
            Stream(Kind.BULK, (self._case(invented(read, bulk), Kind.BULK) for _ in count())),
            Stream(Kind.LIMIT, self._limits(limits), essential=len(LIMITS)),
        ]

    def prepare(self) -> None:
        """A draft has nothing to learn."""

    def outline(self, text: str) -> Outline:
        return outline(self._draft.read, text)

    def case(self, text: str) -> Case | None:
        with suppress(InvalidInput):
            return self._case(parse(self._draft.read, text).text, Kind.BULK)
        return None

    def _limits(self, random: Random) -> Iterator[Case | None]:
        for name, style in cycle(LIMITS.items()):
            problem = self._problem
            text = limit(self._draft.read, style, random, problem.is_valid, problem.check_time)
            if case := self._case(text, Kind.LIMIT):
                case = replace(case, origin=name, redraw=partial(self._shrink, case.text, style))
            yield case

    def _case(self, text: str | None, kind: Kind) -> Case | None:
        is_affordable = text and (kind is Kind.LIMIT or self._request.affords(text))
        if not (text and is_affordable and self._problem.is_valid(text)):
            return None
        try:
            case = answered(self._problem, self._request, text)
        except BrokenProblem as error:
            self._failures += 1
            if self._failures == _MANY:
                self._problem.warn(f"Many inputs of the drafted format were left out: {error}")
            return None
        self._failures = 0
        if not case or (self._plausible and not self._plausible.is_usual(case.answer)):
            return None
        redraw = partial(self._shrink, text, None)
        return replace(case, kind=kind, origin=_ORIGIN, redraw=redraw).with_guesses(*self._guesses)

    def _shrink(self, text: str, style: Style | None, attempt: Attempt) -> None:
        failing = [text]

        def fails(text: str) -> bool:
            is_allowed = not self._plausible or self._case(text, Kind.BULK)
            failing.extend([text] * bool(is_allowed and attempt(text)))
            return failing[-1] is text

        if style:
            smaller(self._draft.read, style, fails)
        shrink_within(self._problem, self._draft.read, failing[-1], fails)
