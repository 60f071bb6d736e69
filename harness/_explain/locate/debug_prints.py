"""Finding the print statements without which a program's output has the right form."""

import re
from collections.abc import Collection, Sequence
from itertools import combinations

from harness._explain.edits import Change, Edit, together
from harness._explain.evidence import Example
from harness._explain.locate.bench import Bench, EditedCase
from harness._explain.locate.builds import Builder
from harness._model.verdicts import Verdict
from harness._run.syntax import LOOPS, Node, Source, bodies

#: A bracket before it begins a list comprehension that is there only to print.
_PRINT = re.compile(r"\[?(?:\w+(?:\.|::))*(?:(?:p?print(?:f|ln)?|puts|putchar|write)\s*\(|cout\b)")
#: So many outputs are looked at, and so many prints are candidates for giving the answer.
_EXAMPLES, _CANDIDATES = 12, 10
#: The share of the outputs that must be too long, and then have the right length.
_MOST = 0.7


def prints_in(source: Source) -> list[Node]:
    return [node for node in source.root.walk("expression_statement") if _PRINT.match(node.text)]


def without_debug_prints(
    builder: Builder, bench: Bench, examples: Sequence[Example]
) -> Edit | None:
    """The edit that takes them out, with one part for each. None if there are none."""
    source, wrong = builder.source, sum(example.verdict is Verdict.WA for example in examples)
    long = [example for example in examples if example.is_too_long]
    prints = prints_in(source)
    if len(prints) < 2 or len(long) <= _MOST * wrong or bench.problem.interactor:
        return None
    # A case that passes shows which prints are needed.
    examples = [*long[:_EXAMPLES], *[e for e in examples if not e.failed][: _EXAMPLES // 2]]
    alone = {one: Edit(tuple(Change(n, "") for n in prints if n is not one), 1) for one in prints}
    build = builder.together(filter(builder.sites, alone.values()), bench.deadline)
    if not build or len(build.switches) < len(prints):
        return None
    outputs = {
        one: [run.output for run in bench.run(EditedCase(build, edit, e.case) for e in examples)]
        for one, edit in alone.items()
    }
    bench.close(build)
    if bench.deadline.has_passed:
        return None
    unwanted = _unwanted(outputs, [example.case.answer or "" for example in examples])
    return together(_removals(source, unwanted), 1) if unwanted else None


def _unwanted(outputs: dict[Node, list[str]], answers: Sequence[str]) -> list[Node]:
    """Given what each print writes by itself, those that have no part in the answers."""
    cases = range(len(answers))
    words = {one: [len(text.split()) for text in texts] for one, texts in outputs.items()}
    wanted = [len(answer.split()) for answer in answers]

    def is_right(some: Collection[Node], case: int) -> bool:
        return "".join(outputs[one][case] for one in some).split() == answers[case].split()

    def fit(some: Collection[Node]) -> tuple[int, ...]:
        """Right in length, then right, then right in its lines. An answer is printed late."""
        lines = (sum(outputs[one][case].count("\n") for one in some) for case in cases)
        return (
            sum(sum(words[one][case] for one in some) == wanted[case] for case in cases),
            sum(is_right(some, case) for case in cases),
            sum(0 <= answer.count("\n") - n <= 1 for n, answer in zip(lines, answers, strict=True)),
            -len(some),
            min((one.line for one in some), default=0),
        )

    def is_answer(one: Node, kept: Collection[Node]) -> bool:
        """It is right where the others are not, as before an `exit` that was forgotten."""
        spoken = [case for case in cases if words[one][case]]
        better = sum(is_right([one], case) and not is_right(kept, case) for case in spoken)
        return better > len(spoken) / 2

    active = [one for one, texts in outputs.items() if any(texts)]
    brief = [one for one in active if sum(words[one]) <= sum(wanted)][-_CANDIDATES:]
    choices = (some for size in range(len(brief) + 1) for some in combinations(brief, size))
    kept = max(choices, key=fit)
    if fit(kept)[0] < _MOST * len(answers):
        return []
    return [one for one in active if one not in kept and not is_answer(one, kept)]


def _removals(source: Source, prints: Sequence[Node]) -> list[Edit]:
    """A loop that does nothing but print goes too."""
    gone = set(prints)
    for loop in reversed(list(source.root.walk(*LOOPS))):
        inside = [n for b in bodies(loop) for n in (b.parts if b.kind == "block" else [b])]
        if loop.kind != "while_statement" and inside and gone.issuperset(inside):
            gone = (gone - set(inside)) | {loop}

    def removal(node: Node) -> Edit:
        peers = node.parent.parts if node.parent and node.is_in("block") else None
        if source.is_python:
            is_last = peers and gone.issuperset(peers) and node is peers[0]
            return Edit((Change(node, "pass" if is_last else ""),), 1)
        return Edit((Change(node, "" if peers else "{}"),), 1)

    return [removal(node) for node in sorted(gone, key=lambda node: node.start)]
