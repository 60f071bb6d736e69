"""Edits that add a statement that was forgotten, at the places where it may be missed."""

from collections.abc import Iterable, Iterator, Sequence

from harness._explain.edits import Change, Edit, changed, replacing
from harness._explain.proposals.code import Code
from harness._explain.proposals.forgotten import Forgotten, Wording, indexed
from harness._explain.proposals.statements import jumps
from harness._run.syntax import (
    JUMPS,
    LOOPS,
    Node,
    bodies,
    condition,
    is_target,
    statements,
)

#: Where a function or a loop names what its body works on.
_HEADS = ("parameters", "declarator", "left")


class AddedStatements:
    def __init__(self, code: Code, forgotten: Forgotten) -> None:
        self._code, self._source, self._variables = code, code.source, code.variables
        self._forgotten, source = forgotten, code.source
        simple = code.walk("expression_statement")
        self._simple = [node for node in simple if "\n" not in node.text and node.is_in("block")]
        self._functions = {
            name.text: node
            for node in source.root.walk("function")
            if (head := node.child("name", "declarator"))
            and (name := next(head.walk("identifier"), None))
        }

    def edits(self) -> Iterator[Edit]:
        for node in self._code.walk("if_statement", "function", *LOOPS):
            if node.kind == "if_statement" and not node.is_in("block", *LOOPS):
                continue  # `bodies` follows a chain of `else if` from its head
            for body in bodies(node):
                if (
                    (inside := _inside(body))
                    and not body.has_error
                    and self._code.is_reached(inside[0])
                ):
                    yield from self._in_body(node, body, inside)
        for node in self._simple:
            twin = changed(node, self._variables.mirrored(node))
            if node.parent and twin not in node.parent.text and self._may_copy(node, node):
                yield from self._beside(node, [(twin, 0.4)])

    def _in_body(self, owner: Node, body: Node, inside: list[Node]) -> Iterator[Edit]:
        first, last = inside[0], inside[-1]
        jumps_out, is_branch = last.kind in JUMPS, owner.kind == "if_statement"
        test = body.parent and (condition(body.parent) or condition(owner))
        tests = [test] if test and is_branch else []
        marks = [(m, 0.35) for c in self._forgotten.cells(tests) for m in self._forgotten.marks(c)]
        if jumps_out and len(inside) == 1:
            yield from self._beside(owner, marks)
        else:
            yield from self._beside(first, marks, before=True)
        if not is_branch:
            yield from self._beside(first, self._resets(body, first, 0.2), before=True)

        # Work is set up before a loop or a call, and tidied up after one.
        stretch = [*tests, *(part for part in owner.parts if part.role in _HEADS)]
        calls = [node for node in inside if node in self._simple and self._called(node)]
        for node in inside:
            if node.kind in LOOPS or (node.kind != "if_statement" and self._called(node)):
                guesses = *self._resets(node, node, 0.15), *self._marks([*stretch, node], node)
                yield from self._beside(node, guesses, before=True)
                yield from self._beside(node, self._steps_back(stretch, node))
                yield from self._beside(node, ((c.text, 0.15) for c in calls if c is not node))
                stretch = []
            stretch.append(node)

        endings = [*self._marks([*tests, *stretch], last), *self._endings(owner, body, tests, last)]
        yield from self._beside(last, endings, before=jumps_out)

    def _endings(self, owner: Node, body: Node, tests: list[Node], last: Node) -> Iterator[Wording]:
        is_branch = owner.kind == "if_statement"
        if last.kind not in JUMPS and owner.kind != "function":
            yield from ((jump, 0.45 if is_branch else 0.2) for jump in jumps(self._source, last))
        tested = {name for test in tests for name in test.names()}
        near = tested | body.names()
        for variable in self._variables.visible(last).values():
            if self._variables.assignable(variable, last):
                if variable.name in tested:
                    yield from ((reset, 0.35) for reset in self._forgotten.resets(variable))
                for text, odds in self._forgotten.settings(variable):
                    yield text, odds * (1 if is_branch else 0.6)
        for node in self._simple:
            if node.text not in body.text and self._may_copy(node, last):
                yield node.text, 0.12 if node.names() & near else 0.05

    def _resets(self, user: Node, at: Node, likelihood: float) -> Iterator[Wording]:
        """Of what some code names, itself or through the functions that it calls."""
        names = user.names().union(*(function.names() for function in self._called(user)))
        for variable in self._variables.visible(at).values():
            if variable.name in names and self._variables.assignable(variable, at):
                yield from ((reset, likelihood) for reset in self._forgotten.resets(variable))

    def _marks(self, nodes: Sequence[Node], at: Node) -> Iterator[Wording]:
        """Of the cells that some code names, and of those at the same places in other arrays."""
        nodes = [node for node in nodes if node.kind not in LOOPS]
        visible = self._variables.visible(at)
        places: dict[tuple[str, ...], None] = {}
        for cell in self._forgotten.cells(nodes):
            if self._variables.can_name(cell, at):
                yield from ((mark, 0.2) for mark in self._forgotten.marks(cell))
                places[tuple(index.text for index in indexed(cell)[1])] = None
        for node in nodes:
            for name, twin in self._variables.mirrored(node, at):
                if visible[name.text].type == "int" and (twin, name.text) not in places:
                    places[name.text, twin] = None
        for place in filter(None, places):
            for cell, text in self._forgotten.cells_at(place, at):
                yield from ((mark, 0.1) for mark in self._forgotten.marks(cell, text))

    def _steps_back(self, stretch: Sequence[Node], work: Node) -> Iterator[Wording]:
        """Undoing the marks that were set for some work, as a search does after it has recursed."""
        odds = 0.4 if work.enclosing("function") in self._called(work) else 0.2
        for cell in filter(
            is_target, self._forgotten.cells(n for n in stretch if n in self._simple)
        ):
            yield from ((mark, odds) for mark in self._forgotten.marks(cell))

    def _called(self, node: Node) -> list[Node]:
        """The program's own functions that it calls."""
        callees = (call.child("name", "function") for call in node.walk("call"))
        return [self._functions[c.text] for c in callees if c and c.text in self._functions]

    def _may_copy(self, node: Node, to: Node) -> bool:
        is_at_home = node.enclosing("function") is to.enclosing("function")
        return is_at_home and "input" not in node.text and self._variables.can_name(node, to)

    def _beside(
        self, node: Node, guesses: Iterable[Wording], *, before: bool = False
    ) -> Iterator[Edit]:
        for text, odds in guesses:
            likelihood = 0.7 * odds  # in real fixes, far fewer statements are added than changed
            if node.is_in("block"):
                if self._source.starts_line(node) or not node.child("condition", "body"):
                    yield Edit((Change(node, text, "before" if before else "after"),), likelihood)
            elif node.kind == "expression_statement":
                both = (text, node.text) if before else (node.text, text)
                yield replacing(node, f"{{ {' '.join(both)} }}", likelihood)


def _inside(body: Node) -> list[Node]:
    return statements(body) if body.kind == "block" else [body]
