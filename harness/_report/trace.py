"""A game in the terminal, board by board."""

import sys
import textwrap
from collections.abc import Collection, Iterator, Sequence
from itertools import chain, islice, zip_longest
from typing import TypeVar

from rich.cells import cell_len

from harness._model.boards import plain
from harness._model.errors import BrokenProblem, HarnessError
from harness._model.frames import Cell, Frame
from harness._model.results import Result
from harness._problem.problem import Problem
from harness._report import board
from harness._report.console import console, counted, inert, say, say_verbatim, warn
from harness._report.games import Games, differing
from harness._run.runners import system

Step = tuple[int, Frame]
T = TypeVar("T")

#: A game of up to this many steps is never folded.
_UNFOLDED = 20
#: A folded game shows its last board, and others for about this many lines.
_FOLDED_LINES = 500
#: A game follows a finding if its boards take no more lines than this.
_SHORT_LINES = 60
#: Unless a range was asked for, a step lists as many events as its board has lines, or this many.
_EVENTS = 8
#: Events stand beside a board if they have this many columns there.
_NARROWEST = 36


def chosen(frames: Iterator[T], steps: range | None) -> Iterator[tuple[int, T]]:
    """The numbered frames of a range, which must begin within the game."""
    last = -1
    for last, frame in enumerate(islice(frames, steps.stop if steps else None)):
        if steps is None or last in steps:
            yield last, frame
    if steps and last < steps.start:
        raise HarnessError(f"there is no step {steps.start}: the game ends at step {last}")


def show_plain(games: Games, steps: range | None) -> None:
    for step, frame in chosen(games.right(), steps):
        print(inert("\n".join([f"step {step}", *plain(frame, step)])))


def show_trace(games: Games, steps: range | None) -> None:
    numbered = chosen(games.right(), steps)
    opening = list(islice(numbered, _UNFOLDED + 2))
    say((games.problem.title, "bold"))
    _show_legend(opening)
    if steps or len(opening) <= _UNFOLDED + 1:
        for step, frame in chain(opening, numbered):
            _show_step(step, frame, whole=bool(steps))
    else:
        _show_folded(chain(opening, numbered))
    lines = games.answer().splitlines()
    say()
    say_verbatim(("Answer:", "bold"), "\n" if len(lines) > 1 else " ", "\n".join(lines))


def show_game(result: Result, problem: Problem | None, flags: Sequence[str] = ()) -> None:
    """After a finding: its game if that is short, or else the command that shows it.

    `flags` are those that name the problem, if its name alone will not do.
    """
    try:
        if games := Games.of(result, problem):
            _show_game(games, result.saved, result.step, flags or ["-p", games.problem.name])
    except BrokenProblem as error:
        warn(f"The game cannot be shown: {error}")


def _show_game(games: Games, saved: str | None, wrong: int | None, flags: Sequence[str]) -> None:
    frames = games.right()
    first = next(frames, None)
    if first is None:
        return
    most = _SHORT_LINES // (first.rows + 3)
    opening = list(enumerate([first, *islice(frames, most)]))
    divergence = games.divergence()
    say()
    if len(opening) > most or first.cols > _SHORT_LINES // 2:
        command = ["harness", "trace", *flags, saved or "case.in"]
        if divergence:
            say(f"The right game and the mistaken one diverge at step {divergence[0]}.")
        if (middle := divergence[0] if divergence else wrong) is not None:
            command += ["--steps", f"{max(0, middle - 2)}-{middle + 2}"]
        lead = "To watch the game: " if saved else "To watch the game, save the input as case.in: "
        say((lead, "dim"), system.quote(command))
        return
    say(("The game, played by the rules", "bold"))
    _show_legend(opening)
    for step, frame in opening:
        if divergence and divergence[0] == step:
            _show_divergence(step, frame, divergence[1])
        else:
            _show_step(step, frame)
    if divergence and divergence[0] == len(opening):
        say()
        say(("With the mistake, the game goes on.", "bold red"))


def _show_divergence(step: int, right: Frame, mistaken: Frame | None) -> None:
    if mistaken is None:
        _show_step(step, right)
        say()
        say((f"With the mistake, the game is over before step {step}.", "bold red"))
        return
    cells = differing(right, mistaken)
    _show_step(step, right, stressed=cells)
    _show_step(step, mistaken, stressed=cells, mistaken=True)


def _show_folded(steps: Iterator[Step]) -> None:
    """Show the eventful steps, each after the board that it started from, while there is room."""
    shown, room, all_quiet = -1, _FOLDED_LINES, True

    def show(step: int, frame: Frame) -> None:
        nonlocal shown, room, all_quiet
        if step > shown + 1:
            span = f"{shown + 1}-{step - 1}" if step > shown + 2 else str(shown + 1)
            what = counted(step - shown - 1, "quiet step" if all_quiet else "more step")
            say()
            say((f"⋮ {what} (--steps {span})", "dim"))
        _show_step(step, frame)
        shown, room, all_quiet = step, room - max(frame.rows, _EVENTS) - 3, True

    before = next(steps)
    show(*before)
    for step, frame in steps:
        if room > 0 and not frame.quiet:
            if before[0] > shown:
                show(*before)
            show(step, frame)
        elif before[0] > shown and not before[1].quiet:
            all_quiet = False
        before = step, frame
    if before[0] > shown:
        show(*before)


def _show_legend(steps: Sequence[Step]) -> None:
    legend = "Cells are (row,column), counted from 1, and + joins what shares one."
    if any(mark.lifetime for _, frame in steps for mark in frame.marks):
        legend += " 1:3 is a mark of 1 with 3 steps to last."
    say((legend, "dim"))
    for line in board.key(steps):
        say_verbatim(*line)


def _show_step(
    step: int,
    frame: Frame,
    *,
    whole: bool = False,
    stressed: Collection[Cell] = (),
    mistaken: bool = False,
) -> None:
    terminal = console()
    heading = (
        (f"Step {step} with the mistake", "bold red") if mistaken else (f"Step {step}", "bold")
    )
    say()
    say(heading, (f" · {frame.status}" if frame.status else "", "dim"))

    lines = board.drawn(
        frame, step, terminal.width if terminal.is_terminal else sys.maxsize, stressed
    )
    events, most = list(frame.events), max(_EVENTS, len(lines))
    if len(events) > most and not whole:
        events[most - 1 :] = [f"and {len(events) - most + 1:,} more (--steps {step})"]
    widths = [sum(cell_len(text) for text, _ in line) for line in lines]
    # A round figure keeps the events of successive steps in line as the cells change width.
    indent = (max(widths) + 10) // 8 * 8
    if terminal.width - indent < _NARROWEST:
        for line in lines:
            say_verbatim(*line)
        for event in events:
            say("  ", event)
        return
    room = terminal.width - indent
    words = [
        part for event in events for part in textwrap.wrap(event, room, subsequent_indent="  ")
    ]
    for line, width, text in zip_longest(lines, widths, ["", *words]):
        say_verbatim(*(line or ()), " " * (indent - (width or 0)) + text if text else "")
