"""A run of `harness fuzz` as it goes, on standard error."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from rich.live import Live
from rich.table import Column, Table
from rich.text import Text

from harness._model.events import Diagnosed
from harness._model.results import Result
from harness._parallel.campaign import Campaign, News, Trouble
from harness._parallel.state import ProgramState
from harness._report.console import console, counted, inert, say, say_verbatim, warn
from harness._report.terminal import headline

#: Seconds between plain lines: the first gap, which then doubles, and the longest.
_FIRST_GAP, _LONGEST_GAP = 2.0, 600.0
_FRAME = 0.25
#: Each trouble is told once, and only so many, so that a night of them does not fill the screen.
_MOST_TROUBLES = 100


@contextmanager
def watching(campaign: Campaign) -> Iterator[Callable[[News], None]]:
    """A table that updates in place on a terminal, and plain lines anywhere else.

    A closed terminal or a full log must not end the night, so no write may fail.
    """
    terminal = console(stderr=True)
    live = Live(console=terminal, transient=True, auto_refresh=False, redirect_stdout=False)
    due, told = 0.0 if terminal.is_interactive else _FIRST_GAP, set[str]()

    def show(news: News) -> None:
        nonlocal due
        with suppress(OSError):
            if isinstance(news, Diagnosed):
                _announce(news.result)
            elif isinstance(news, Trouble):
                if news.warning not in told and len(told) < _MOST_TROUBLES:
                    told.add(news.warning)
                    warn(news.warning)
            elif terminal.is_interactive and time.monotonic() > due:
                due = time.monotonic() + _FRAME
                live.start()
                live.update(_table(campaign), refresh=True)
            elif campaign.seconds > due and campaign.left > 0:
                due = campaign.seconds + min(campaign.seconds, _LONGEST_GAP)
                _log(campaign)

    try:
        yield show
    finally:
        with suppress(OSError):
            live.stop()


def _announce(finding: Result) -> None:
    verdict, rest, colour = headline(finding)
    saved = f", saved to {finding.saved}" if finding.saved else ""
    saved += ", known from the corpus" * finding.known
    named = verdict.replace(" ", f" {finding.program}: ", 1)
    say((named, f"bold {colour}"), rest + saved, stderr=True)
    for warning in finding.warnings:
        warn(warning)
    if not finding.saved and (finding.warnings or not finding.validated):
        # There is no other copy, should the run not live to print its summary.
        say_verbatim("\n", finding.input or "", stderr=True)


def _log(campaign: Campaign) -> None:
    for p in campaign.programs:
        counts = counted(p.cases, "case"), _rate(p.cases, campaign)
        findings = counted(len(p.findings), "finding")
        news = f", last new input {since_find(p, campaign)}" * (p.last_find is not None)
        say(f"[{_clock(campaign)}] {p.name}: {', '.join(counts)}, {findings}{news}", stderr=True)


def _table(campaign: Campaign) -> Table:
    names = "cases", "rate", "findings", "last new"
    numbers = (Column(name, justify="right", no_wrap=True) for name in names)
    table = Table(Column("program", no_wrap=True), *numbers, box=None, pad_edge=False)
    terminal, programs = console(stderr=True), campaign.programs
    # Findings first if the screen cannot hold every program.
    if len(programs) > (room := max(1, terminal.height - 4)):
        programs = sorted(programs, key=lambda program: not program.findings)[:room]
    width = max(12, terminal.width - 50)
    for program in programs:
        name = inert(program.name).replace("\n", " ")
        table.add_row(
            Text(name if len(name) <= width else f"…{name[1 - width :]}"),
            f"{program.cases:,}",
            _rate(program.cases, campaign),
            Text(str(len(program.findings)), "bold red" if program.findings else "green"),
            since_find(program, campaign),
        )
    hidden = len(campaign.programs) - len(programs)
    state = f"{_clock(campaign)} · {counted(campaign.workers, 'worker')}"
    state = state if campaign.seconds else "starting the workers"
    view = Table.grid()
    view.add_row(table)
    view.add_row(Text(f"{state}{f' · {hidden} more' * bool(hidden)} · Ctrl-C stops", "dim"))
    return view


def since_find(program: ProgramState, campaign: Campaign) -> str:
    found = program.last_find
    return "" if found is None else f"{duration(campaign.seconds - found)} ago"


def _rate(cases: int, campaign: Campaign) -> str:
    rate = cases / max(campaign.seconds, 0.1)
    return f"{rate:,.0f}/s" if rate >= 10 else f"{rate:.1f}/s"


def _clock(campaign: Campaign) -> str:
    left = "" if campaign.left == math.inf else f", {duration(max(0, campaign.left))} left"
    return duration(campaign.seconds) + left


def duration(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    if minutes >= 60:
        return f"{minutes // 60}h{minutes % 60:02}m"
    return f"{minutes}m{rest:02}s" if minutes else f"{rest}s"
