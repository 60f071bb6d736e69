"""What `harness locate` has found: a fix as one diff, or else the lines to blame."""

from collections.abc import Sequence

from rich.segment import Segment, Segments
from rich.style import Style

from harness._model.results import Result
from harness._model.suspects import Patch, Suspect, numbered
from harness._model.verdicts import Verdict
from harness._report.console import console, counted, inert, say, say_verbatim
from harness._run.runners import system

_STYLES = {" ": "dim", "-": "red", "+": "green"}
_DEEDS = {"crashes": "the program crashes here", "prints": "the wrong answer is printed here"}


def summary(result: Result) -> str:
    """What the suspects amount to, or why there are none."""
    editing, suspects = result.editing, result.suspects or ()
    assert editing
    lines = [suspect.line for suspect in suspects if not suspect.is_debug_print]
    prints = [suspect.line for suspect in suspects if suspect.is_debug_print]
    tried = counted(editing.tried, "small edit")
    said = []
    if prints:
        said.append(f"Without the prints of {numbered(prints)}, the output has the right form.")
    if editing.patch:
        passes = f"the program passes a fresh search of {counted(editing.searched, 'case')}"
        lines = [s.line for s in suspects if s.fixes and not s.is_debug_print]
        if not lines:
            return f"{said[0]} Then {passes}."
        edits = (
            "This edit of {} is a fix" if len(set(lines)) == 1 else "These edits of {} are a fix"
        )
        said.append(f"{edits.format(numbered(lines))}: {passes}.")
        if rivals := [suspect.line for suspect in suspects if not suspect.fixes]:
            said.append(f"Look at {numbered(rivals)} too: an edit there mends the same failures.")
        return " ".join(said)
    if prints and editing.remaining:
        said.append("It still fails then.")
    if not editing.runs_confined:
        said.append(
            "No edit was tried: the failure does not show in the same way when the program is kept "
            "from writing outside its folder and from starting programs."
        )
    elif any(suspect.by_edit for suspect in suspects):
        said.append(f"No fix was found, but some of the {tried} tried point at a line.")
    elif lines:
        said.append(f"None of the {tried} tried helps, but the failing runs point at a line.")
    elif editing.tried:
        said.append(f"None of the {tried} tried helps, so no line is suspected.")
    elif not (editing.ran_out or prints):
        said.append("There is no small edit to try in the code that the failure reaches.")
    if editing.remaining in (Verdict.TLE, Verdict.MLE):
        said.append(f"With the edits that help, a search ends in {editing.remaining}.")
    if not editing.tried and editing.ran_out:
        said.append("The time ran out before any edit was tried. Give it more with --time.")
    elif editing.untried:
        said.append(
            f"The time ran out with {editing.untried:,} more to try. Give it more with --time."
        )
    elif editing.ran_out:
        said.append("The time ran out. Give it more with --time.")
    return " ".join(said)


def verdict(suspect: Suspect) -> str:
    if suspect.is_debug_print:
        return "a debug print"
    if suspect.fixes:
        return "part of the fix" if suspect.follows else "the fix"
    if suspect.deed:
        return _DEEDS[suspect.deed]
    if suspect.reach:
        failures, passes = (
            counted(suspect.failures, "failure"),
            counted(suspect.passes, "passing case"),
        )
        return f"it runs on {suspect.reach[0]} of {failures}, and on {suspect.reach[1]} of {passes}"
    subject = "an edit here" if suspect.after is None else "this edit"
    if suspect.follows:
        subject = f"after the edit of {numbered(suspect.follows)}, {subject}"
    deed = (
        f"mends {suspect.mended}" if suspect.mended else f"changes the output of {suspect.altered}"
    )
    broken = f"{suspect.broken or 'none'} of {counted(suspect.passes, 'passing case')}"
    harm = f", and breaks {broken}" * bool(suspect.passes)
    return f"{subject} {deed} of {counted(suspect.failures, 'failure')}{harm}"


def suggest_locating(result: Result, flags: Sequence[str]) -> None:
    say()
    command = system.quote(["harness", "locate", result.program, *flags])
    say(("To look for the faulty line: ", "dim"), command)


def show_suspects(result: Result) -> None:
    assert result.editing
    say()
    say((summary(result), "bold"))
    if result.editing.patch:
        _show_patch(result.editing.patch)
        return
    for suspect in (s for s in result.suspects or () if not s.is_debug_print):
        say()
        say((f"{result.program}:{suspect.line}", "bold yellow"), f": {verdict(suspect)}")
        texts = [line.text.expandtabs(4).rstrip() for line in suspect.diff]
        margin = min((len(text) - len(text.lstrip()) for text in texts if text), default=0)
        last = None
        for line, text in zip(suspect.diff, texts, strict=True):
            if last and line.number and line.number > last + 1:
                say((f"{'⋮':>5}", "dim"))
            last = line.number or last
            style = "" if suspect.after is None else _STYLES[line.sign]
            say_verbatim(
                (f"{line.number or '':>5} ", "dim"), (f"{line.sign} {text[margin:]}", style)
            )


def _show_patch(patch: Patch) -> None:
    """Tabs and line ends stay as they are, which `say` would not let them, so that it applies."""
    say()
    for number, line in enumerate(patch.text.removesuffix("\n").split("\n")):
        style = Style.parse("bold" if number < 2 else _STYLES.get(line[0], "cyan"))
        end = "\r\n" if line.endswith("\r") else "\n"
        console().print(Segments([Segment(inert(line.removesuffix("\r")), style), Segment(end)]))
    if patch.command:
        say()
        say_verbatim(("To apply it: ", "dim"), system.quote(patch.command))
