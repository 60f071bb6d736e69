"""Edits that add to an expression, take from it or reorder it."""

import re
from collections.abc import Iterator
from itertools import combinations, pairwise

from harness._explain.edits import Change, Edit, replacing, swapping
from harness._explain.proposals.code import Code
from harness._run.syntax import (
    Node,
    bracketed,
    is_atom,
    is_comparison,
    is_logic,
    is_target,
)

_SEQUENCES = (
    *("argument_list", "initializer", "list", "tuple"),
    *("expression_list", "pattern_list", "structured_binding_declarator"),
)
#: Where a number is used whole, and so may be one too many or too few.
_HOLDERS = (
    *("argument_list", "argument", "subscript_argument_list", "slice", "dimensions_expr"),
    "interpolation",
    *("return_statement", "initializer", "list", "tuple", "expression_list", "comma_expression"),
)
#: So many other pairs of coordinates are tried in place of a pair.
_PLACES = 6
_MODULUS = re.compile(r"mod\w*|998244353|1000000007", re.I)


class Expressions:
    def __init__(self, code: Code) -> None:
        self._code, self._source, self._variables = code, code.source, code.variables
        words = (node.text for node in code.source.root.walk("identifier", "number"))
        self._modulus = next(filter(_MODULUS.fullmatch, words), None)

    def edits(self) -> Iterator[Edit]:
        for node in self._code.walk():
            if not node.is_named or node.has_error:
                continue
            yield from self._reordered(node)
            forms = [*self._shortened(node), *_regrouped(node)]
            if self._is_whole_number(node):
                forms += self._adjusted(node)
            elif self._is_factor(node):
                forms += [(0.2, f"({node.text} {sign} 1)") for sign in "+-"]
            yield from (replacing(node, text, likelihood) for likelihood, text in forms)

    def _reordered(self, node: Node) -> Iterator[Edit]:
        parts = node.parts
        if node.kind in _SEQUENCES and len(parts) <= 10:
            # In a table, such as that of the directions, any two may have changed places.
            is_table = len(parts) == 4 and node.kind != "argument_list"
            for one, other in combinations(parts, 2) if is_table else pairwise(parts):
                if self._variables.type_of(one) == self._variables.type_of(other):
                    yield swapping(one, other, 0.45)
        elif node.kind == "subscript" and parts[0].kind == "subscript":
            yield swapping(parts[0].parts[-1], parts[-1], 0.6)
        elif node.kind == "binary" and node.operator in ("-", "/", "//", "%"):
            yield replacing(
                node, f"{bracketed(parts[1])} {node.operator} {bracketed(parts[0])}", 0.3
            )
        elif node.kind == "binary" and node.operator == ">>" and parts[0].kind == "binary":
            yield swapping(parts[0].parts[-1], parts[-1], 0.4)
        elif node.kind == "ternary":
            yield swapping(parts[0 if self._source.is_python else -2], parts[-1], 0.5)
        elif node.kind == "assignment" and parts[0].kind == parts[-1].kind == "subscript":
            yield swapping(parts[0], parts[-1], 0.3)
        elif node.kind == "update_expression" and not node.is_in("expression_statement"):
            first, second = node.children
            yield swapping(first, second, 0.2 if node.role == "update" else 0.7)
        is_test = is_comparison(node) or is_logic(node)
        if node.kind in ("subscript", "argument_list"):
            yield from self._moved_on(node)
        if is_test and len(twins := self._variables.mirrored(node)) > 1:
            yield Edit(tuple(Change(*twin) for twin in twins), 0.15)

    def _moved_on(self, node: Node) -> Iterator[Edit]:
        """Both coordinates of another place: `a[nx][ny]` for `a[x][y]`."""
        twins = self._variables.mirrored(node)
        if len(twins) == 2 and twins[0][1] == twins[1][0].text:
            (one, _), (other, _) = twins
            for likelihood, name in self._variables.rivals(one)[:_PLACES]:
                if name != other.text and (twin := self._variables.twin(name, node)):
                    yield Edit((Change(one, name), Change(other, twin)), 0.7 * likelihood)

    def _shortened(self, node: Node) -> Iterator[tuple[float, str]]:
        parts = node.parts
        if node.kind == "unary":
            yield 0.6, parts[-1].text
        elif is_logic(node):
            yield from ((0.5, part.text) for part in parts)
        elif node.kind == "binary" and node.operator in ("+", "-", "*", "/", "//", "%"):
            yield 0.7 if parts[1].kind == "number" else 0.35, parts[0].text
            yield 0.2, parts[1].text
        elif node.kind == "call" and self._source.is_python:
            yield from _skipped(node)
        elif node.kind == "if_clause":
            yield 0.5, "if True"
        elif node.kind == "parentheses" and node.is_in("binary") and parts:
            yield 0.15, parts[0].text
        if node.kind == "argument_list" and len(parts) > 1 and self._source.is_python:
            is_extreme = len(parts) > 2 and node.parent and node.parent.text[:3] in ("min", "max")
            for unwanted in (p for p in parts if is_extreme or p.kind == "keyword_argument"):
                yield 0.3, f"({', '.join(part.text for part in parts if part is not unwanted)})"

    def _is_whole_number(self, node: Node) -> bool:
        parent = node.parent
        if parent is None or is_target(node) or not self._variables.is_number(node):
            return False
        if parent.kind == "binary":
            return is_comparison(parent) or (parent.operator == "<<" and node.role == "right")
        if parent.kind in ("assignment", "declarator"):
            return node.role in ("right", "value")
        return parent.kind in _HOLDERS or node.role in ("index", "subscript")

    def _is_factor(self, node: Node) -> bool:
        is_operand = node.is_in("binary") and node.kind in ("identifier", "subscript")
        operator = node.parent.operator if node.parent and is_operand else None
        return operator in ("*", "/", "//", "%") and self._variables.is_number(node)

    def _adjusted(self, node: Node) -> Iterator[tuple[float, str]]:
        source, text = self._source, node.text
        is_stored = node.is_in("assignment", "declarator", "return_statement")
        is_printed = node.is_in("argument_list") and "print" in source.before_on_line(node)
        if node.kind == "number":
            is_stored |= (
                node.is_in("list") and node.parent is not None and node.parent.role == "left"
            )
            if is_stored and source.is_python:
                yield from ((0.3, bound) for bound in ("10**18", "-10**18"))
            elif is_stored:
                yield from ((0.2, bound) for bound in ("1000000000", "-1000000000"))
            return
        has_offset = node.operator in ("+", "-") and node.parts[-1].kind == "number"
        if not (node.kind == "binary" and has_offset):  # or else that number is edited
            term = bracketed(node) if node.kind == "ternary" else text
            yield from ((0.45, f"{term} {sign} 1") for sign in "+-")
        if is_stored and node.kind in ("identifier", "subscript"):
            yield 0.12, "0"
        math = "Math." * source.is_java
        # C++ wants both arguments of `max` of one type, and a size is unsigned.
        has_max = source.grammar != "c" and not (source.is_native and "size()" in text)
        if node.kind == "binary" and node.operator == "-":
            yield 0.3, f"{math}abs({text})"
        if is_stored or is_printed or node.kind == "binary":
            if has_max:
                yield 0.15, f"{math}max(0, {text})"
            if self._modulus:
                yield 0.5, f"{bracketed(node)} % {self._modulus}"
        if (
            has_max
            and node.is_in("assignment")
            and node.parent
            and node.parent.operator == "="
            and self._variables.is_number(target := node.parent.parts[0])
        ):
            for bound in ("max", "min"):
                yield 0.2, f"{math}{bound}({target.text}, {text})"
        if node.kind == "binary" and node.operator == "%" and not source.is_python:
            yield 0.4, f"({text} + {node.parts[1].text}) % {node.parts[1].text}"
        if node.kind == "binary" and node.operator in ("/", "//"):
            above, below = (part.text for part in node.parts)
            yield 0.25, f"({above} + {below} - 1) {node.operator} {below}"
            yield from [(0.2, f"round({above} / {below})")] * source.is_python
        if source.is_python and (is_stored or is_printed):
            yield 0.12, f"int({text})"


def _skipped(call: Node) -> Iterator[tuple[float, str]]:
    """What a Python call is given, in place of its result: `x` for `abs(x)` or `x.copy()`."""
    function, arguments = call.parts[0], call.parts[-1].parts
    if not call.is_in("expression_statement") and call.parts[-1].kind == "argument_list":
        if function.kind == "identifier" or function.text.startswith("self."):
            yield from ((0.3 / len(arguments), part.text) for part in arguments if is_atom(part))
        elif function.text.endswith((".copy", "._replace")):
            yield 0.3, function.parts[0].text


def _regrouped(node: Node) -> Iterator[tuple[float, str]]:
    """With brackets that were left out: `a + b % n`, `a || b && c`."""
    if node.kind != "binary" or len(node.parts) != 2 or is_comparison(node):
        return
    left, right = node.parts
    if right.kind == "binary" and not is_comparison(right):
        inner = right.parts[0].end - node.start
        yield 0.4, f"({node.text[:inner]}){node.text[inner:]}"
    if left.kind == "binary" and not is_comparison(left) and left.operator != node.operator:
        inner = left.parts[-1].start - node.start
        yield 0.3, f"{node.text[:inner]}({node.text[inner:]})"
