"""The edits worth trying. Each undoes a slip that people make, or makes it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, combinations, takewhile

from harness._explain.edits import Change, Edit, together
from harness._explain.proposals.additions import AddedStatements
from harness._explain.proposals.capacity import capacity_edits
from harness._explain.proposals.code import Code
from harness._explain.proposals.conditions import Conditions
from harness._explain.proposals.containers import container_edits
from harness._explain.proposals.expressions import Expressions
from harness._explain.proposals.forgotten import Forgotten
from harness._explain.proposals.statements import statement_edits
from harness._explain.proposals.tokens import Tokens
from harness._model.deadline import Deadline
from harness._model.results import Result

__all__ = ["Code", "misreadings", "propose"]

#: An edit is tried at every matching place if it is this likely, and the places are this few.
_REPEATABLE, _PLACES = 0.3, 8
#: For an operator, the right operands that nobody would write.
_IDLE = {"+": "0", "-": "0", "*": "0 1", "/": "0 1", "//": "0 1", "%": "0 1", "**": "0 1"}


def propose(code: Code, finding: Result, deadline: Deadline) -> list[Edit]:
    """The edits of a user's program, the likeliest first."""
    forgotten = Forgotten(code.source, code.variables)
    edits = chain(
        _slips(code, finding.expected or ""),
        capacity_edits(code, finding),
        Conditions(code, forgotten).edits(),
        AddedStatements(code, forgotten).edits(),
    )
    single = _distinct(code, takewhile(lambda _: not deadline.has_passed, edits))
    return _distinct(code, [*single, *_everywhere(single)])


def misreadings(code: Code) -> list[Edit]:
    """The edits of right code, the likeliest first. Nothing is missing from it, so none adds."""
    # These run in our own process, where nothing can interrupt the making of a huge power.
    slips = (
        edit
        for edit in _slips(code, "")
        if all(text.count("**") <= node.text.count("**") for node, text, _ in edit.changes)
    )
    return _distinct(code, slips)


def _slips(code: Code, answer: str) -> Iterator[Edit]:
    yield from Tokens(code, answer).edits()
    yield from Expressions(code).edits()
    yield from statement_edits(code)
    yield from container_edits(code)


def _distinct(code: Code, edits: Iterable[Edit]) -> list[Edit]:
    distinct: dict[object, Edit] = {}
    for edit in sorted(edits, key=lambda edit: -edit.likelihood):
        nodes = [change.node for change in edit.changes]
        is_sound = any(map(code.is_reached, nodes)) and not any(node.has_error for node in nodes)
        if is_sound and not all(map(_is_pointless, edit.changes)):
            distinct.setdefault(frozenset(edit.changes), edit)
    return list(distinct.values())


def _is_pointless(change: Change) -> bool:
    """Whether it changes nothing, or gives what no person would write: `r - r`, `n += 0`."""
    node, text, place = change
    if place != "instead" or text == node.text:
        return place == "instead"
    whole = node.parent
    if not (whole and whole.kind in ("binary", "assignment") and len(whole.children) == 3):
        return False
    left, operator, right = (text if part is node else part.text for part in whole.children)
    if left == right:
        return operator not in ("+", "*", "+=", "*=")
    if left.isdecimal() and (right.isdecimal() or left == "0"):
        is_comparison = operator in ("<", "<=", ">", ">=", "==", "!=")
        return is_comparison if right.isdecimal() else not is_comparison and operator != "-"
    return right in _IDLE.get(operator.removesuffix("="), "").split()


def _everywhere(edits: Iterable[Edit]) -> Iterator[Edit]:
    """A slip may be copied: to every line with the same phrase, or with the same word."""
    alike: defaultdict[object, list[Edit]] = defaultdict(list)
    for edit in edits:
        parent = edit.changes[0].node.parent
        if edit.likelihood >= _REPEATABLE and parent:
            words = tuple((node.text, text, place) for node, text, place in edit.changes)
            for setting in (parent.text, parent.kind):
                alike[words, setting].append(edit)
    for group in alike.values():
        nodes = (change.node for edit in group for change in edit.changes)
        overlaps = (a.holds(b) or b.holds(a) for a, b in combinations(nodes, 2))
        if 1 < len(group) <= _PLACES and not any(overlaps):
            parts = sorted(group, key=lambda edit: edit.line)
            yield together(parts, 0.5 * min(edit.likelihood for edit in group))
