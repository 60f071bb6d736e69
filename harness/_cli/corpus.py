"""`harness corpus`."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from harness._cli import options
from harness._cli.selection import Selection, selecting
from harness._cli.status import Status
from harness._model.errors import HarnessError

if TYPE_CHECKING:
    from harness._corpus.store import Corpus
    from harness._problem.problem import Problem


@click.group()
def corpus() -> None:
    """Keep the regression cases that every search runs first."""


@corpus.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@selecting
@click.option("--note", metavar="TEXT", help="A comment to keep with each case.")
@click.option("--answer", metavar="FILE", help="The expected output of a single input.")
def add(files: Sequence[str], selection: Selection, note: str | None, answer: str | None) -> None:
    """Validate inputs and store them with the reference's answers.

    A folder gives all its .in files, and - is standard input. An answer that lies beside an
    input, as NAME.ans or NAME.out, must agree with the reference.
    """
    from harness._corpus.curate import Additions
    from harness._corpus.folders import corpus_of
    from harness._corpus.store import Entry
    from harness._model.text import read_input, read_text, shown
    from harness._problem.samples import Sample
    from harness._report.console import complain, say, warn

    inputs = _inputs(files)
    if answer and (len(inputs) > 1 or inputs == [answer]):
        raise click.UsageError("--answer goes with a single input, in a file of its own")
    named = selection.problem()
    additions: dict[str, Additions] = {}
    status = Status.CLEAN
    for file in inputs:
        piped = file == "-"
        source = "standard input" if piped else file
        text = None
        try:
            text = read_text(file)
            supplied = (
                read_input(answer) if answer else None if piped else Entry(Path(file)).answer()
            )
            problem = named or selection.resolve(text=text)
            if problem.name not in additions:
                adding = Additions(problem, corpus_of(problem, selection.workspace))
                additions[problem.name] = click.get_current_context().with_resource(adding)
            sample = Sample.of(Path(source).name, text, supplied)
            case, entry, new = additions[problem.name].add(sample, note)
        except HarnessError as error:
            # An error in reading the input names its file already.
            complain(error if text is None else f"{source}: {error}")
            status = Status.UNTESTED
            continue
        if not problem.validates and supplied is None:
            warn(
                f"{source} was not validated, since there is no --validator. Make sure that the "
                "statement allows it, and that no answer is pasted below it."
            )
        for guess in case.trust.guesses:
            warn(f"{source}: {guess.sentence}")
        say(f"{source}: {'added as' if new else 'already stored as'} {shown(entry.path)}")
    sys.exit(status)


def _inputs(files: Sequence[str]) -> list[str]:
    """Folders opened, and without the answers and notes that `tests/*` sweeps up."""
    from harness._problem.samples import samples_under

    found = [sample for file in files if file != "-" for sample in samples_under(Path(file))]
    inputs = [sample for sample in found if sample.input.suffix.lower() not in (".ans", ".out")]
    beside = {path for s in inputs for path in (s.answer, s.input.with_suffix(".json"))}
    paths = dict.fromkeys(sample.input for sample in found if sample.input not in beside)
    return [*map(str, paths), *(["-"] if "-" in files else [])]


@corpus.command("list")
@selecting
@options.as_json
def list_cases(selection: Selection, as_json: bool) -> None:
    """List the cases, with where each came from."""
    from harness._report import corpus as report

    report.show_entries(_corpora(selection), as_json=as_json)


@corpus.command()
@click.argument("name")
@selecting
@options.as_json
def show(name: str, selection: Selection, as_json: bool) -> None:
    """Print a case with its answer and notes.

    NAME is the case's name, a unique beginning of it, or its path.
    """
    from harness._corpus.curate import find
    from harness._report import corpus as report

    report.show_entry(*find([name], _corpora(selection))[0], as_json=as_json)


@corpus.command()
@click.argument("names", metavar="NAME...", nargs=-1, required=True)
@selecting
def remove(names: Sequence[str], selection: Selection) -> None:
    """Delete cases, with their answers and notes."""
    from harness._corpus.curate import find
    from harness._model.text import shown
    from harness._report.console import say

    doomed = find(names, _corpora(selection))
    for home, entry in doomed:
        if home.is_built_in(entry):
            raise HarnessError(f"{entry.name} is built in, and cannot be removed")
    for _, entry in doomed:
        entry.remove()
        say(f"Removed {shown(entry.path)}")


@corpus.command()
@selecting
@options.as_json
def verify(selection: Selection, as_json: bool) -> None:
    """Name the cases that are damaged or outdated. Exits with 1 if there are any."""
    from harness._corpus.curate import Fault, faults
    from harness._corpus.folders import all_corpora, corpus_of
    from harness._report import corpus as report
    from harness._report.console import warn

    workspace, named = selection.workspace, selection.problem()
    corpora = {named.name: corpus_of(named, workspace)} if named else all_corpora(workspace)
    found: list[Fault] = []
    verified = 0
    for name, cases in corpora.items():
        try:
            with named or _problem_called(name, selection) as problem:
                found += faults(problem, cases)
        except HarnessError as error:
            if named or name in workspace.catalogue.broken:
                raise
            warn(f"corpus/{name} was not verified: {error.summary}. Give its -p or --reference.")
        else:
            verified += len(cases.entries())
    report.show_faults(found, verified, as_json=as_json)
    sys.exit(Status.FINDING if found else Status.CLEAN)


@corpus.command()
@selecting
@click.option(
    "--out", type=Path, metavar="DIR", default=".", help="Where test/ or data/ goes.  [default: .]"
)
@click.option(
    "--format",
    "layout",
    type=click.Choice(["oj", "kattis"]),
    default="oj",
    help="With kattis, write data/secret/NAME.in and NAME.ans.",
)
def export(selection: Selection, out: Path, layout: str) -> None:
    """Write test/NAME.in and test/NAME.out, as online-judge-tools reads them."""
    from harness._corpus import curate as _curate
    from harness._corpus.folders import corpus_of
    from harness._model.text import shown
    from harness._report.console import counted, say, warn

    problem = selection.resolve()
    is_kattis = layout == "kattis"
    folder, suffix = (out / "data" / "secret", ".ans") if is_kattis else (out / "test", ".out")
    written = set()
    cases = corpus_of(problem, selection.workspace)
    for entry in cases.entries():
        try:
            case = _curate.load(problem, cases, entry)
            case = _curate.with_answer_file(problem, case) if is_kattis else case
        except HarnessError as error:
            warn(f"Skipped {shown(entry.path)}: {error}")
            continue
        if case.text not in written:
            _curate.export(case, entry.name, folder, suffix)
            written.add(case.text)
    say(f"{problem.title}: Wrote {counted(len(written), 'case')} to {folder}.")


def _problem_called(name: str, selection: Selection) -> "Problem":
    """A problem with no name of its own can be verified only in the folder of its parts."""
    from harness._problem.naming import is_stamp
    from harness._problem.resolve import resolve

    with suppress(HarnessError):
        if is_stamp(name) and (problem := resolve(selection.workspace)).name == name:
            return problem
    return selection.workspace.problem(name)


def _corpora(selection: Selection) -> "list[Corpus]":
    from harness._corpus.folders import all_corpora, corpus_of

    if problem := selection.problem():
        return [corpus_of(problem, selection.workspace)]
    return list(all_corpora(selection.workspace).values())
