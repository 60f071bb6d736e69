"""`harness draft`."""

from pathlib import Path

import click

from harness._cli.selection import Selection, selecting
from harness._model.errors import HarnessError


@click.command()
@click.argument("program", type=click.Path(exists=True, path_type=Path), required=False)
@selecting
def draft(program: Path | None, selection: Selection) -> None:
    """Write input.format from the samples and the statement."""
    from harness._cli.template import write_all
    from harness._cli.template.draft import format_text, no_layout
    from harness._inputs.notation.description import has_guesses
    from harness._inputs.notation.printing import printed
    from harness._model.text import shown
    from harness._problem.resolve import problem_at_hand
    from harness._problem.spec import FORMAT_FILE
    from harness._report.console import say, say_verbatim, warn

    path = (program.parent if program else Path()) / FORMAT_FILE
    if path.exists():
        raise HarnessError(f"{shown(path)} already exists: edit it, or remove it to start again")
    with problem_at_hand(selection.workspace, program) as problem:
        if not (samples := [sample for _, sample in problem.samples]):
            raise HarnessError("a draft needs samples: save one as 1.in and 1.out, or give --tests")
        sketch, statement = problem.sketch(), problem.spec.statement
        if not sketch:
            raise no_layout(samples, f"Write {FORMAT_FILE} yourself, as docs/notation.md shows.")
        for warning in problem.warnings:
            warn(warning)
    write_all({path: format_text(sketch.description)})
    sources = f"{statement.name} and " if statement and sketch.is_from_statement else ""
    say(f"Wrote {shown(path)}, from {sources}the samples:\n")
    say_verbatim(printed(sketch.description))
    if has_guesses(sketch.description):
        say("Each ? is a guess. Correct it from the statement, and remove the ?.")
        say("Until none is left, a difference is a question.")
    else:
        say("Compare it with the statement. From now on, a difference is a finding.")
