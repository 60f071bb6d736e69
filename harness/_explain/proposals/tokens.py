"""Edits of one word: an operator, a constant or a name."""

import re
from collections import Counter
from collections.abc import Iterator

from harness._explain.edits import Change, Edit, replacing
from harness._explain.proposals.code import Code
from harness._run.syntax import Node, is_member_name, is_target

#: What each operator or library function may have been meant as. The first is the likeliest.
_OPERATORS = {
    "<": "<= > >= != ==",
    "<=": "< >= == >",
    ">": ">= < <= != ==",
    ">=": "> <= == <",
    "==": "!= >= <= > <",
    "!=": "== > <",
    "&&": "||",
    "||": "&&",
    "and": "or",
    "or": "and",
    "+": "- *",
    "-": "+",
    "*": "+ /",
    "/": "% *",
    "//": "% / *",
    "%": "/",
    "**": "*",
    "&": "| ^",
    "|": "& ^",
    "^": "| &",
    "++": "--",
    "--": "++",
    "=": "+= -=",
    "+=": "= -=",
    "-=": "+= =",
    "*=": "+= =",
    "/=": "%=",
    "//=": "%=",
    "%=": "/=",
    "|=": "= &=",
    "^=": "|=",
}
_IN_PYTHON = {"^": "** | &", "/": "// *", "%": "//", "*": "+ // **"}
_OPPOSITES = {"in": "not in", "not in": "in", "is": "==", "is not": "!="}
_CONFUSED = [
    group.split()
    for group in (
        "min max",
        "min_element max_element",
        "MIN_VALUE MAX_VALUE",
        "INT_MIN INT_MAX",
        "first second",
        "front back",
        "pop_front pop_back",
        "push_front push_back",
        "lower_bound upper_bound",
        "floor ceil round",
        "any all",
        "sum max",
        "pop popleft",
        "append appendleft",
        "bisect_left bisect_right",
        "bisect bisect_left",
        "find rfind",
        "keys values",
        "lower upper",
        "sort reverse",
        "combinations permutations combinations_with_replacement",
        "pollFirst pollLast",
        "peekFirst peekLast",
        "addFirst addLast",
        "offerFirst offerLast",
        "getFirst getLast",
        "removeFirst removeLast",
    )
]
_MODULI = ("998244353", "1000000007")
_SEPARATORS = ("", " ", "\\n")
_RIVALS = 10
_NOT_CODE = (
    *("import_statement", "import_from_statement", "import_declaration", "package_declaration"),
    *("global_statement", "nonlocal_statement", "template_argument_list", "annotation"),
    *("parameters", "lambda_parameters", "parameter_list", "formal_parameters"),
)


class Tokens:
    def __init__(self, code: Code, answer: str) -> None:
        self._code, self._source, self._variables = code, code.source, code.variables
        self._answer = answer.split()[:3]
        kinds = "number", "string", "character"
        self._literals = {k: Counter(node.text for node in code.source.root.walk(k)) for k in kinds}

    def edits(self) -> Iterator[Edit]:
        for node in self._code.walk():
            if (node.children and node.is_named) or node.enclosing(*_NOT_CODE):
                continue
            for likelihood, text in self._replacements(node):
                yield replacing(node, text, likelihood)
            if node.kind == "identifier" and not is_member_name(node):
                yield from self._renamed_throughout(node)

    def _replacements(self, node: Node) -> Iterator[tuple[float, str]]:
        match node.kind:
            case "token" if node.is_in("binary", "assignment", "update_expression"):
                yield from self._operators(node)
            case "number":
                yield from self._numbers(node)
            case "true" | "false":
                yield 0.8, self._source.spell("false" if node.kind == "true" else "true")
            case "string" | "character" if not node.is_in(
                "expression_statement", "preproc_include"
            ):
                yield from self._strings(node)
            case "identifier" | "field_identifier" if node.role != "declarator":
                if node.role != "name" or node.is_in("call"):
                    yield from self._names(node)

    def _operators(self, node: Node) -> Iterator[tuple[float, str]]:
        assert node.parent
        outer = node.parent.parent or node
        left, *_, right = node.parent.parts * 2
        table = _OPERATORS | (_IN_PYTHON if self._source.is_python else {})
        if node.is_in("assignment") and node.text == "=":
            if self._source.is_native and not node.parent.is_in("expression_statement"):
                yield 0.8, "=="
            if not self._variables.is_number(left) or "assignment" in (right.kind, outer.kind):
                return
        if node.text == "==" and node.parent.is_in("expression_statement"):
            yield 1.0, "="
        elif node.is_in("binary") and node.text in _OPPOSITES:
            yield 0.6, _OPPOSITES[node.text]
            return
        others = table.get(node.text, "").split()
        is_ordered = self._variables.is_number(left) or self._variables.type_of(left) == "char"
        if self._source.is_java and node.text in ("==", "!=", "+") and not is_ordered:
            others = others[: node.text != "+"]
        for rank, other in enumerate(others):
            yield (0.5 if node.text == "=" else 1.0) / (1 + rank), other

    def _numbers(self, node: Node) -> Iterator[tuple[float, str]]:
        if node.role == "size":  # each would take a build, and capacity.py makes the few that count
            return
        if not (found := re.fullmatch(r"(-?\d{1,30})([lL]*)", node.text)):
            return
        value, suffix = int(found[1]), found[2]
        row = node.enclosing("initializer", "list")
        in_table = row is not None and not row.names()  # as the directions are
        near = {value + 1: 0.8, value - 1: 0.8}
        far = {0: 0.4, 1: 0.4, -value: 0.5 if in_table else 0.25, value + 2: 0.25, value - 2: 0.25}
        if value > 9:
            far |= {value * 10: 0.5, value // 10: 0.3, value * 2: 0.3, value // 2: 0.2}
        if not in_table:
            usual = (text for text, _ in self._literals["number"].most_common(12))
            far = {int(text): 0.15 for text in usual if text.isdecimal()} | far
        odds = far | near
        if node.parent and node.role != "left" and node.parent.operator in ("+", "-"):
            del odds[0]  # dropping the term says it better
        for number, likelihood in odds.items():
            is_signed = node.is_in("unary") or self._source.before_on_line(node).endswith("-")
            if (abs(number) < 2**31 or suffix or self._source.is_python) and (
                number >= 0 or not is_signed
            ):
                yield likelihood * (0.5 if number < 0 <= value else 1), f"{number}{suffix}"
        if value > 10**7:
            yield from ((0.6, modulus) for modulus in _MODULI)
        if not in_table:
            visible = self._variables.visible(node).values()
            numbers = [v for v in visible if v.type == "int" and v.name != "_"]
            for variable in sorted(numbers, key=lambda v: abs(v.node.line - node.line))[:_RIVALS]:
                yield 0.1, variable.name

    def _strings(self, node: Node) -> Iterator[tuple[float, str]]:
        quote, inside = node.text[0], node.text[1:-1]
        if quote not in "'\"" or "\n" in inside:
            return
        for other, _ in self._literals[node.kind].most_common(8):
            if "\n" not in other:
                yield 0.4, other
        if "\\" not in inside and "%" not in inside:
            words = [w for w in self._answer if w.isalpha() and node.kind == "string"]
            for text in (inside.upper(), inside.lower(), inside.capitalize(), *words):
                yield 0.5, quote + text + quote
        if inside in _SEPARATORS and node.kind == "string":
            yield from ((0.5, quote + other + quote) for other in _SEPARATORS)
        if "%d" in inside:
            yield 0.3, node.text.replace("%d", "%lld")
        if inside.isdecimal() and self._source.is_python:
            yield 0.5, inside

    def _names(self, node: Node) -> Iterator[tuple[float, str]]:
        is_variable = not is_member_name(node) and node.text in self._variables.visible(node)
        for group in _CONFUSED:
            if node.text in group and not is_variable:
                if node.text.endswith("_back") and not re.search("deque|list", self._source.text):
                    continue
                if "popleft" in group and not self._source.is_python:
                    continue
                # In C, a function that does not exist is an error only for the linker.
                in_c = self._source.grammar == "c"
                others = (name for name in group if not in_c or self._variables.uses.get(name))
                yield from ((0.7, other) for other in others)
        if is_member_name(node):
            yield from ((0.5, name) for name in self._variables.fields_beside(node))
        elif not (
            is_target(node) and (node.enclosing("for_each", "block") or node).kind != "block"
        ):
            rivals = self._variables.rivals(node)[:_RIVALS]
            yield from ((0.8 * likelihood**2, name) for likelihood, name in rivals)
            is_operand = node.is_in("binary") and "cin" not in self._source.before_on_line(node)
            if is_operand and self._variables.is_number(node):
                yield from ((0.08, number) for number in "01")

    def _renamed_throughout(self, node: Node) -> Iterator[Edit]:
        """A line that was copied may have the wrong name in several places."""
        uses = [use for use in self._variables.uses[node.text] if use.line == node.line]
        if len(uses) > 1 and node is uses[0] and node.role not in ("name", "declarator"):
            for likelihood, name in self._variables.rivals(max(uses, key=is_target))[:2]:
                yield Edit(tuple(Change(use, name) for use in uses), 0.4 * likelihood)
