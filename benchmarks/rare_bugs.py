"""How many rare bugs the search finds, and after how many cases, with feedback or without.

A set is a workspace with a problem in each `reference/NAME/`, and programs in `wrong/NAME/`.
"""

import argparse
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from benchmarks.setting import ROOT
from harness._model.events import Finished, Found
from harness._model.kept import Kept
from harness._model.results import Result
from harness._problem.problem import Problem
from harness._problem.spec import ProblemSpec
from harness._run.toolchains import Toolchains, build, is_program
from harness._search.job import Budget, Job, Options
from harness._search.search import search


class OwnPool:
    """Carries the pool from one run to the next, and leaves the cache alone."""

    def __init__(self) -> None:
        self.kept: Sequence[Kept] = ()

    def load(self) -> Sequence[Kept]:
        return self.kept

    def save(self, kept: Sequence[Kept]) -> None:
        self.kept = kept


def first_result(job: Job) -> Result:
    """A failure is not shrunk, which is no part of finding it."""
    return next(event.result for event in search(job) if isinstance(event, Found | Finished))


def hunt(path: Path, arguments: argparse.Namespace) -> tuple[Result, int]:
    """The last run's result, and the cases of all the runs."""
    folder, toolchains = path.parents[2] / "reference" / path.parent.name, Toolchains()
    program, pool, cases = build(path, toolchains, sanitize=True), OwnPool(), 0
    with Problem(ProblemSpec(folder=folder), toolchains) as problem:
        for run in range(arguments.runs):
            options = Options(
                budget=Budget(None if arguments.cases else arguments.seconds, arguments.cases),
                seed=arguments.seed + 1000 * run,
                overnight=arguments.fuzz,
                feedback=not arguments.no_feedback,
            )
            job = Job(program=program, problem=problem, options=options, memory=pool)
            # Few of the searches of `fuzz` end with the last checks, which take seconds.
            result = first_result(replace(job, thorough=not arguments.fuzz))
            cases += result.cases
            if result.input is not None:
                break
    return result, cases


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", nargs="*", type=Path, help="the default is benchmarks/rare")
    parser.add_argument("--no-feedback", action="store_true", help="no pool, and no mutants")
    parser.add_argument("--fuzz", action="store_true", help="share the work as `fuzz` does")
    parser.add_argument("--seconds", type=float, default=5)
    parser.add_argument("--cases", type=int, help="in place of seconds, for a busy machine")
    parser.add_argument("--runs", type=int, default=1, help="each starts from the last one's pool")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    ours = sorted(filter(is_program, (ROOT / "benchmarks/rare/wrong").glob("*/*")))
    paths, found = arguments.programs or ours, 0
    for path in paths:
        result, cases = hunt(path.absolute(), arguments)
        found += result.input is not None
        shown = repr(result.input[:60]) if result.input is not None else ""
        name = f"{path.parent.name}/{path.name}"
        print(f"{name:36} {result.verdict:3} {cases:9,} cases  {shown}", flush=True)
    print(f"Found {found} of {len(paths)}.")


if __name__ == "__main__":
    main()
