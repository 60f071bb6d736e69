"""A result, for a person at a terminal."""

import textwrap
from itertools import groupby

from harness._model.compare import Comparison
from harness._model.coverage import Coverage
from harness._model.results import Result
from harness._model.verdicts import Verdict
from harness._report.console import console, counted, say, say_verbatim
from harness._report.dialogue import show_dialogue
from harness._report.difference import show_difference
from harness._report.gaps import gaps
from harness._report.reach import reach

NAMES = {
    Verdict.OK: "OK",
    Verdict.WA: "Wrong answer",
    Verdict.RE: "Runtime error",
    Verdict.TLE: "Time limit exceeded",
    Verdict.MLE: "Memory limit exceeded",
    Verdict.OLE: "Output limit exceeded",
    Verdict.CE: "Compile error",
    Verdict.UB: "Undefined behaviour",
}

#: The rows of an `OK` that tell what it did not test.
DOUBTFUL_ROWS = ("Not met", "Not run", "Answers", "Lacks")

#: An input that is saved and longer than this is not printed whole.
_INPUT_LINES, _INPUT_WIDTH = 110, 400
_OUTPUT_LINES = 20


class Display:
    """Shows one program's result. A counterexample does not wait for its diagnosis."""

    def __init__(self, *, first: bool) -> None:
        self._first = first
        self._begun = False

    def begin(self, result: Result) -> None:
        self._begun = True
        if not self._first:
            say()
        say((f"{result.title} · {result.program}" if result.title else result.program, "bold"))
        if result.chosen:
            say((result.chosen, "dim"))
        say()
        _show_verdict(result)

    def end(self, result: Result) -> None:
        if not self._begun:
            self.begin(result)
        _show_explanation(result)


def headline(result: Result) -> tuple[str, str, str]:
    """The verdict, what follows it, and its colour."""
    if result.guesses:
        return (
            f"? {result.guesses[0].question}",
            f" If so: {NAMES[result.verdict].lower()}",
            "yellow",
        )
    if result.verdict is not Verdict.OK:
        return f"✗ {NAMES[result.verdict]}", sizes(result), "red"
    if (
        serious := [gap.headline for gap in gaps(result.coverage) if gap.headline]
        if result.coverage
        else []
    ):
        return "✓ OK", f", but {', and '.join(serious[:2])}", "yellow"
    return "✓ OK", ", no difference found", "green"


def _show_verdict(result: Result) -> None:
    verdict, rest, colour = headline(result)
    if result.verdict is Verdict.CE:
        say((verdict, "bold red"), "\n\n", result.message or "")
    elif result.input is not None:
        say((verdict, f"bold {colour}"), rest, (f" ({effort(result)})", "dim"))
        _show_case(result)
    elif result.coverage:
        say((verdict, f"bold {colour}"), rest, (f" ({effort(result)})", "dim"))
        say()
        for label, text in coverage_rows(result.coverage):
            _show_row(label, text, "yellow" * (label in DOUBTFUL_ROWS))
    else:
        say((verdict, "bold green"), ", the program is right on this input")


def show_finding(result: Result) -> None:
    _show_case(result)
    _show_explanation(result)


def _show_case(result: Result) -> None:
    assert result.input is not None
    say()
    if result.dialogue is not None:
        say(("hidden input", "bold"))
    marked = () if result.call else result.marked_lines
    _show_input(result.call or result.input, marked, whole=result.saved is None)
    say()
    if result.dialogue is not None:
        show_dialogue(result.dialogue)
    elif result.expected is None and result.verdict is Verdict.WA:
        say(("yours\n", "bold"), _shortened(result.actual or ""), "\n")
    elif result.expected is not None and result.verdict is not Verdict.UB:
        show_difference(result.expected, result.actual or "", result.comparison)
        say()
    if result.message:
        say(result.message.rstrip(), "\n")


def _shortened(text: str) -> str:
    lines = [line[:200] + "…" * (len(line) > 200) for line in text.rstrip().splitlines()]
    if len(lines) > _OUTPUT_LINES:
        lines[_OUTPUT_LINES // 2 : -_OUTPUT_LINES // 2] = ["⋮"]
    return "\n".join(lines)


def explanation(result: Result) -> list[tuple[str, str]]:
    """What is said about a finding, each line with its style."""
    lines = []
    if result.diagnosis:
        lines.append((f"Your program behaves as if {result.diagnosis}.", "bold"))
    if result.correction:
        lines.append((result.correction, ""))
    lines += [(hint, "dim" if result.diagnosis else "") for hint in result.hints]
    for guess in result.guesses:
        said = [guess.sentence + " It assumes that:" * bool(guess.details)]
        lines += [(line, "") for line in (*said, *(f"  {d}" for d in guess.details), guess.remedy)]
    if result.guesses:
        lines.append(("The case is not saved, since it rests on a guess.", "dim"))
    return lines


def _show_explanation(result: Result) -> None:
    # A sanitizer's objection, a crash's message or the first wrong board is the gist of it.
    if result.stderr and result.stderr.strip() and not (result.message or result.boards):
        say(("standard error\n", "bold"), _shortened(result.stderr), "\n")
    for line in explanation(result):
        say(line)
    if result.boards:
        say()
        show_difference(*result.boards, Comparison())
        say()
    if result.saved:
        say(("Saved to ", "dim"), result.saved)


def effort(result: Result) -> str:
    counts = [counted(result.cases, "case")]
    if result.coverage and (tally := result.coverage.distinct):
        counts += [f"{tally.compared:,} compared"] * bool(tally.unanswered)
        counts += [f"{tally.not_run:,} more not run"] * bool(tally.not_run)
    return ", ".join([*counts, f"{result.seconds:.1f} s", f"seed {result.seed}"])


def sizes(result: Result) -> str:
    if result.sizes is None:
        return ""
    found, shrunk = result.sizes
    return f" on {shrunk}" if found == shrunk else f", shrunk from {found} to {shrunk}"


def _show_input(text: str, marked: tuple[int, ...], *, whole: bool) -> None:
    lines = text.splitlines()
    fits = len(lines) <= _INPUT_LINES and all(len(line) <= _INPUT_WIDTH for line in lines)
    if fits or (whole and len(text) < 50_000):
        pieces = marked_pieces(text.removesuffix("\n"), marked)
        say_verbatim(*((piece, "bold red" * is_marked) for piece, is_marked in pieces))
    else:
        say_verbatim("\n".join(line[:100] + "…" * (len(line) > 100) for line in lines[:12]))
        where = "--json has" if whole else "the saved file has"
        say((f"⋮ ({where} all {counted(len(lines), 'line')})", "dim"))


def marked_pieces(text: str, marked: tuple[int, ...]) -> list[tuple[str, bool]]:
    """A text in pieces, each with whether it is of the marked lines."""
    lines = enumerate(text.splitlines(keepends=True))
    runs = groupby(lines, key=lambda line: line[0] in marked)
    return [("".join(line for _, line in run), is_marked) for is_marked, run in runs]


def coverage_rows(coverage: Coverage) -> list[tuple[str, str]]:
    kinds = ", ".join(f"{count:,} {kind}" for kind, count in coverage.kinds.items())
    worst = f"{coverage.worst_seconds:.2f} s of {coverage.allowed.seconds:g} s"
    if coverage.worst_megabytes is not None:
        worst += f", {coverage.worst_megabytes:.0f} MB of {coverage.allowed.megabytes:g} MB"
    rows = {
        "Cases": kinds + ("; sanitizers on" if coverage.sanitized else ""),
        "Met": "; ".join(coverage.seen),
        "Not met": "; ".join(coverage.unseen),
        **dict(reach(coverage)),
        "Worst": worst,
    }
    lacks = [("Lacks", gap.sentence) for gap in gaps(coverage)]
    return [*((label, text) for label, text in rows.items() if text), *lacks]


def _show_row(label: str, text: str, style: str = "") -> None:
    for index, line in enumerate(textwrap.wrap(text, max(30, min(100, console().width) - 11))):
        say((f"  {'' if index else label:9}", "dim"), (line, style))
