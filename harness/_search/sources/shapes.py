"""The streams of a Python problem, from its `strategies.py` or else from its format."""

import math
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import partial
from itertools import cycle
from random import Random
from types import ModuleType
from typing import Any

from hypothesis import strategies as st

from harness._inputs import Format
from harness._model.cases import HUGE, Case, Kind, Request, Stream, estimate_work
from harness._model.errors import BrokenProblem, InvalidInput
from harness._problem.problem import Problem
from harness._problem.python.definition import Target
from harness._search.sources.drawing import GameMaker, SeededGames, SmallGames
from harness._search.sources.from_format import (
    LIMITS,
    VALUES,
    Style,
    bulk,
    bulk_from,
    limits_from,
    smaller,
)
from harness._search.sources.space import may_use_fast_reference
from harness._search.sources.steering import Steering

#: Each bulk shape gets this much work: dozens of small boards, or one large one.
_WORK_PER_SHAPE = 15_000
#: A climb that has not reached its goal after this many games settles for the closest.
_LONGEST_CLIMB = 400
#: The work before the format's limit cases, where an author has written others.
_OWN_LIMITS_FIRST = 300_000


@dataclass(frozen=True)
class Strategies:
    small: st.SearchStrategy[GameMaker]
    bulk: st.SearchStrategy[GameMaker]
    limits: Mapping[str, GameMaker]
    targets: Sequence[Target[Any]]

    @classmethod
    def of(cls, problem: Problem) -> "Strategies":
        assert problem.format
        module, read = problem.strategies, problem.format.read
        return cls(
            _small_shapes(module, read),
            getattr(module, "BULK", bulk_from(read)),
            getattr(module, "LIMITS", limits_from(read, problem.check_time)),
            getattr(module, "TARGETS", ()),
        )


def _small_shapes(module: ModuleType | None, read: Format) -> st.SearchStrategy[GameMaker]:
    if module and hasattr(module, "SMALL"):
        return st.builds(lambda game: lambda random: game, module.SMALL)
    styles = st.builds(Style, st.integers(1, 5), st.sampled_from(VALUES))
    from_format = styles.map(lambda style: partial(bulk, read, style))
    if not (module and hasattr(module, "BULK")):
        return from_format
    # The format has a share, since it knows of inputs that an author's shapes may never make.
    return st.sampled_from([module.BULK] * 11 + [from_format]).flatmap(lambda shapes: shapes)


class Shapes:
    def __init__(self, problem: Problem, request: Request) -> None:
        self._problem = problem
        self._request = request
        self._strategies = Strategies.of(problem)
        self._fast = may_use_fast_reference(problem, request)

    def streams(self) -> list[Stream]:
        strategies, seed = self._strategies, self._request.seed
        makers: list[tuple[Kind, Callable[[Random], Iterator[Case | None]], int]] = [
            (Kind.SMALL, self._small, 0),
            (Kind.BULK, self._bulk, 0),
            (Kind.LIMIT, partial(self._limits, strategies.limits), len(strategies.limits)),
            (Kind.TARGET, self._targets, sum(len(target.values) for target in strategies.targets)),
        ]
        found = [
            Stream(kind, self._blamed(make(Random(f"{seed} {kind}"))), essential)
            for kind, make, essential in makers
        ]
        if hasattr(self._problem.strategies, "LIMITS") and self._problem.format:
            # The format knows of corners that an author's limits may leave out.
            limits = limits_from(self._problem.format.read, self._problem.check_time)
            cases = self._blamed(self._limits(limits, Random(f"{seed} format")))
            found.append(Stream(Kind.LIMIT, cases, essential=len(limits), delay=_OWN_LIMITS_FIRST))
        return found

    def _blamed(self, cases: Iterator[Case | None]) -> Iterator[Case | None]:
        folder, doing = self._problem.folder, f"generating cases (seed {self._request.seed})"
        with folder.blamed(doing) if folder else nullcontext():
            yield from cases

    def _small(self, random: Random) -> Iterator[Case | None]:
        def case(game: Any, watch: Collection[str]) -> Case | None:
            return self._case(game, Kind.SMALL, "a small case", watch)

        games = SmallGames(self._strategies.small)
        situations, appraise = self._problem.situations, self._request.appraise
        return Steering(games, case, situations, appraise).cases(random)

    def _bulk(self, random: Random) -> Iterator[Case | None]:
        games = SeededGames(self._strategies.bulk)
        while True:
            work, seen = 0, set()
            for game, choices, seed in games.of_one_shape(random):
                if not (case := self._case(game, Kind.BULK, "a random case")):
                    break
                yield replace(case, redraw=partial(games.shrink, choices, seed))
                # A shape with few boards to offer is soon done with.
                work += case.work + _WORK_PER_SHAPE // 4 * (case.text in seen)
                seen.add(case.text)
                if work >= _WORK_PER_SHAPE:
                    break
            if not seen:
                yield None

    def _limits(self, limits: Mapping[str, GameMaker], random: Random) -> Iterator[Case | None]:
        assert self._problem.format
        is_own = limits is getattr(self._problem.strategies, "LIMITS", None)
        for name, shape in cycle(limits.items()):
            if (case := self._case(shape(random), Kind.LIMIT, name)) and not is_own:
                redraw = partial(smaller, self._problem.format.read, LIMITS[name])
                case = replace(case, redraw=redraw)
            yield case

    def _targets(self, random: Random) -> Iterator[Case | None]:
        for target in cycle(self._strategies.targets):
            game = target.start(random)
            for goal in target.values:
                game, tries = _climb(target, game, goal, random)
                case = self._case(game, Kind.TARGET, f"{target.name} {goal}")
                yield case and replace(case, work=case.work + tries * case.work // 2)

    def _case(
        self, game: Any, kind: Kind, origin: str, watch: Collection[str] | None = None
    ) -> Case | None:
        if game is None or len(text := str(game)) > (self._request.longest or math.inf):
            return None
        if kind in (Kind.SMALL, Kind.BULK) and not self._request.affords(text):
            return None
        case = Case(text, kind=kind, origin=origin)
        is_huge = len(text) > HUGE and not self._problem.spec.validators
        if is_huge and not self._problem.is_worth_answering(text):
            return replace(case, work=estimate_work(text))  # it is parsed if a program fails on it
        if isinstance(game, str):
            try:
                case, game = self._problem.validated(case)
            except InvalidInput as error:
                if self._problem.spec.validators:  # they may know more rules than the format
                    return None
                raise BrokenProblem(
                    f"the strategies made an invalid input (seed {self._request.seed}): {error}"
                ) from error
        long_games = kind in (Kind.LIMIT, Kind.TARGET)
        return self._problem.answered_if_quick(
            case,
            game,
            watch=self._request.watch if watch is None else watch,
            fast=self._fast,
            long_games=long_games,
        )


def _climb(target: Target[Any], game: Any, goal: int, random: Random) -> tuple[Any, int]:
    """Nudge while that brings the measure closer, and start afresh when it does not."""
    closest, least_gap, last_gap = game, math.inf, math.inf
    tries = 0
    while least_gap and tries < _LONGEST_CLIMB:
        tries += 1
        value = target.measure(game)
        gap = math.inf if value is None else abs(goal - value)
        if gap < least_gap:
            closest, least_gap = game, gap
        if value is not None and gap < last_gap:
            game, last_gap = target.nudge(game, value, goal, random), gap
        else:
            game, last_gap = target.start(random), math.inf
    return closest, tries
