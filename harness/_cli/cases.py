"""`harness problems`, `harness solve` and `harness gen`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from harness._cli import options
from harness._cli.selection import Selection, selecting, workspace
from harness._model.errors import BrokenProblem, HarnessError, InvalidInput

if TYPE_CHECKING:
    from harness._model.cases import Case
    from harness._problem.problem import Problem


@click.command()
@workspace
@options.as_json
def problems(workspace: Path | None, as_json: bool) -> None:
    """List the known problems."""
    from harness._corpus.folders import all_corpora
    from harness._problem.workspace import Workspace
    from harness._report.console import show_table, warn

    home = Workspace.find(workspace)
    listings, corpora = home.catalogue.listings, all_corpora(home)
    rows = [
        {
            "problem": name,
            "number": listing.number,
            "title": listing.title,
            "aliases": list(listing.aliases),
            "seconds": listing.limits.seconds,
            "megabytes": listing.limits.megabytes,
            "corpus": len(corpora[name].entries()) if name in corpora else 0,
        }
        for name, listing in listings.items()
    ]
    for error in home.catalogue.broken.values():
        warn(str(error))
    if as_json:
        from harness._report.as_json import show_json

        show_json(rows)
        return
    show_table(
        ["name", "number", "title", "limits", "corpus"],
        [
            [
                name,
                str(listing.number or ""),
                " · ".join([listing.title, *listing.aliases[:1]]),
                f"{listing.limits.seconds:g} s, {listing.limits.megabytes:g} MB",
                str(row["corpus"]),
            ]
            for row, (name, listing) in zip(rows, listings.items(), strict=True)
        ],
    )


@click.command()
@click.argument("file", metavar="[INPUT]", default="-")
@selecting
def solve(file: str, selection: Selection) -> None:
    """Validate an input and print the reference's answer.

    With no INPUT, read standard input.
    """
    from harness._model.text import read_text
    from harness._problem.last_line import readings
    from harness._problem.samples import Sample
    from harness._report.console import warn

    text = read_text(file)
    problem = selection.resolve(text=text)
    case = problem.case(readings(problem, Sample.of(file, text))[0])
    if case.answer is None:
        raise HarnessError(f"{problem.title} has no reference to answer with; give a --reference")
    for guess in case.trust.guesses:
        warn(guess.sentence)
    click.echo(case.answer, nl=False)


@click.command()
@selecting
@options.cases("How many to write.  [default: 100]", default=100)
@options.seed
@click.option("--out", type=Path, metavar="DIR", required=True, help="The folder to write to.")
def gen(selection: Selection, cases: int, seed: int | None, out: Path) -> None:
    """Write cases as .in/.ans pairs, in the mix that check uses."""
    from itertools import islice

    from harness._corpus.store import name_of, write_atomically
    from harness._model.cases import Request
    from harness._report.console import counted, say, warn
    from harness._search.job import fresh_seed
    from harness._search.sources import streams
    from harness._search.sources.mix import mix

    seed = fresh_seed() if seed is None else seed
    written = 0
    with selection.resolve() as problem:
        out.mkdir(parents=True, exist_ok=True)
        for case in islice(filter(None, mix(streams(problem, Request(seed)))), cases):
            written += 1
            _require_valid(problem, case)
            # The hash keeps a second run from overwriting the first, or anything else.
            stem = f"{written:0{len(str(cases))}}-{name_of(case.text)[:8]}"
            if case.answer is not None:
                write_atomically(out / f"{stem}.ans", case.answer, durable=False)
            write_atomically(out / f"{stem}.in", case.text, durable=False)
    if not written:
        raise HarnessError("there is nothing to make inputs with: add a generator with --gen")
    for warning in problem.warnings:
        warn(warning)
    say(f"{problem.title}: Wrote {counted(written, 'case')} to {out} (seed {seed}).")


def _require_valid(problem: "Problem", case: "Case") -> None:
    """A search validates a strategy's input only if a program fails on it."""
    from harness._problem.programs.part import excerpt

    try:
        if problem.format:
            problem.format.parse(case.text)
    except InvalidInput as error:
        raise BrokenProblem(
            f"{problem.title} made an input that its own format rejects: {error}\n"
            f"{excerpt('The input', case.text)}"
        ) from error
