"""`harness bench`."""

import sys
from collections.abc import Sequence
from pathlib import Path

import click

from harness._cli import options
from harness._cli.selection import Selection, selecting
from harness._cli.status import status_of
from harness._model.errors import CompileError, MissingToolchain


@click.command()
@options.programs
@selecting
@options.seed
@options.as_json
def bench(programs: Sequence[Path], selection: Selection, seed: int | None, as_json: bool) -> None:
    """Time candidates beside the reference on the largest inputs.

    With no PROGRAM, time every candidate of the workspace outside wrong/.
    """
    from dataclasses import asdict

    from harness._model.text import shown
    from harness._problem.problem import Problem
    from harness._report.as_json import show_json
    from harness._report.console import warn
    from harness._report.tables import show_timings
    from harness._run.toolchains import Program
    from harness._search.bench import heaviest, time_program, time_reference
    from harness._search.prepare import built

    groups: dict[str, tuple[Problem, list[Program]]] = {}
    for path, named in selection.programs(programs):
        try:
            program, problem = built(path, named, selection.workspace)
        except CompileError as error:
            raise CompileError(f"{shown(path)} does not compile:\n{error}") from error
        except MissingToolchain as error:
            if programs:
                raise
            warn(f"Skipped {path.name}: {error}")
            continue
        groups.setdefault(problem.name, (problem, []))[1].append(program)

    everything = []
    for problem, members in groups.values():
        with problem:
            cases = heaviest(problem, seed or 0)
            timings = [time_reference(problem, cases)]
            timings += [time_program(p, shown(p.path), problem, cases) for p in members]
        if not as_json:
            show_timings(problem.title, [case.origin for case in cases], seed or 0, timings)
        everything += timings
    if as_json:
        show_json({**asdict(timing), "seed": seed or 0} for timing in everything)
    sys.exit(status_of(timing.verdict for timing in everything))
