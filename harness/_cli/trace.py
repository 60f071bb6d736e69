"""`harness trace`."""

import re
import sys
from pathlib import Path

import click

from harness._cli.page import html
from harness._cli.selection import Selection, selecting
from harness._model.errors import HarnessError, InvalidInput

_RANGE = re.compile(r"([0-9]{0,9})(?:(-|\.\.|:)([0-9]{0,9}))?")


def _steps(context: click.Context, parameter: click.Parameter, text: str | None) -> range | None:
    if text is None:
        return None
    if text and (match := _RANGE.fullmatch(text)):
        first, dash, last = match.groups()
        if steps := range(int(first or 0), int((last if dash else first) or sys.maxsize - 1) + 1):
            return steps
    raise click.BadParameter(f"{text!r} is not a step or a range such as 7, 10-20 or 990-")


@click.command()
@click.argument("file", metavar="INPUT")
@selecting
@click.option("--steps", metavar="A-B", callback=_steps, help="Show these steps, and fold none.")
@click.option("--plain", is_flag=True, help="Only the boards, in a stable form for diff.")
@html
def trace(
    file: str, selection: Selection, steps: range | None, plain: bool, html: Path | None
) -> None:
    """Show the reference's run step by step.

    An INPUT of - is standard input. Step 0 is the opening position.
    """
    from harness._model.cases import Case
    from harness._model.text import read_input
    from harness._report.console import say, warn
    from harness._report.games import Games
    from harness._report.page import write_trace_page
    from harness._report.trace import show_plain, show_trace

    text = read_input(file)
    with selection.resolve(text=text) as problem:
        if not (problem.game and problem.game.has_frames):
            raise HarnessError(
                f"{problem.title} has no frames.py, so its games cannot be shown; "
                "`harness solve` prints the answer"
            )
        try:
            parsed, _ = problem.validated(Case(text))
        except InvalidInput as error:
            source = "standard input" if file == "-" else file
            raise InvalidInput(f"{source}: {error}") from error
        for guess in parsed.trust.guesses:
            warn(guess.sentence)
        games = Games(problem, problem.game, parsed.text)
        if plain:
            show_plain(games, steps)
        elif not html:
            show_trace(games, steps)
        if html:
            write_trace_page(html, games, steps, file)
            say(("Wrote ", "dim"), str(html), stderr=True)
