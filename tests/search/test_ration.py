"""Slow cases leave time for quick ones."""

import pytest

from harness._model.cases import Case, Kind, Stream
from harness._model.deadline import Stopwatch
from harness._model.verdicts import Run, Verdict
from harness._problem.patience import Patience
from harness._problem.problem import Problem
from harness._problem.spec import ProblemSpec
from harness._run.toolchains import Toolchains
from harness._search.candidate import Outcome
from harness._search.job import Budget, Job, Options
from harness._search.ration import Ration
from harness._search.sources.mix import mix


def after(*runs, budget=5.0):
    problem = Problem(ProblemSpec(), Toolchains())
    ration = Ration(Job(program=None, problem=problem, options=Options(budget=Budget(budget))))
    for text, seconds in runs:
        run = Run(Verdict.OK, "", seconds=seconds)
        ration.note(Outcome(Case(text, kind=Kind.BULK), run, Verdict.OK))
    return ration


def test_after_a_slow_case_only_smaller_ones_are_made():
    ration = after(("1\n", 0.001), ("100000\n", 1000))
    assert ration.is_overdrawn()
    assert [ration.affords(text) for text in ("99\n", "999999\n")] == [True, False]


def test_a_program_that_is_always_slow_is_refused_nothing():
    ration = after(("1\n", 1000), ("100000\n", 1100))
    assert (ration.is_overdrawn(), ration.affords("999999\n")) == (False, True)


def test_a_search_with_no_time_budget_is_refused_nothing():
    ration = after(("1\n", 0.001), ("100000\n", 1000), budget=None)
    assert (ration.is_overdrawn(), ration.affords("999999\n")) == (False, True)


@pytest.mark.parametrize("kind", [Kind.LIMIT, Kind.MUTANT])
def test_limit_cases_that_turn_out_invalid_use_it_up_too(monkeypatch, kind):
    monkeypatch.setattr(Stopwatch, "seconds", 1.0)
    ration = after()
    (stream,) = ration.timed([Stream(kind, iter([None] * 3))])
    assert [*stream.cases] == [None] * 3
    assert ration.is_used_up() == (kind is Kind.LIMIT)


def test_limit_cases_that_wait_still_come():
    def stream(kind, count):
        return Stream(kind, (Case(f"{kind} {n}", kind=kind, work=9000) for n in range(count)))

    cases = mix([stream(Kind.LIMIT, 3), stream(Kind.BULK, 50)], limits_wait=lambda: True)
    assert [case.kind for case in cases] == [Kind.BULK] * 50 + [Kind.LIMIT] * 3


@pytest.mark.parametrize(("quickest", "seconds"), [(0.01, 0.5), (0.6, 2), (30, 0.5)])
def test_a_reference_gets_more_time_than_it_needs_to_start(quickest, seconds):
    patience = Patience(0.5)
    patience.note_run(quickest)
    assert patience.seconds == seconds
