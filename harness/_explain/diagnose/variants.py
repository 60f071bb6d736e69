"""The reference's rules, compiled anew so that their work is counted and each can be varied."""

import __future__

import ast
import inspect
import re
import sys
import warnings
from collections.abc import Callable, Iterator
from copy import deepcopy
from dataclasses import dataclass, replace
from importlib.util import decode_source
from pathlib import Path
from typing import Any

from harness._explain.diagnose.harmless import harmlessly
from harness._explain.edits import Edit, before_and_after, edited
from harness._explain.proposals import Code, misreadings
from harness._explain.variables import Variables
from harness._problem.python.mistakes import Mistake
from harness._problem.python.time_limit import TooSlow
from harness._run.syntax import Node, Source

#: More ticks than any right game takes.
PLENTY = 10**9

_TICK = "_harness_tick"
_TICK_STATEMENT = ast.parse(f"{_TICK}()").body[0]
_LAZY_ANNOTATIONS = __future__.annotations.compiler_flag
_COUNTED = (ast.FunctionDef, ast.For, ast.While)


@dataclass(frozen=True)
class Variant(Mistake):
    """A mistake that nobody listed. Its correction is the docstring of the rule that it changes."""

    likelihood: float = 1.0


class InSomeSteps:
    """Marks the rules of a mistake that is not made in every step."""


class CountedRules:
    """Counts calls and rounds of loops, which bounds an endless game alike on every machine."""

    def __init__(self, rules: type) -> None:
        #: Once this falls below zero, the rules raise `TooSlow`.
        self.ticks_left = PLENTY
        self._original = rules
        self._file = inspect.getfile(rules)
        self._name = Path(self._file).name
        # A variant may change a table that it should have copied, so it gets its own.
        self._globals = {
            name: deepcopy(value)
            if isinstance(value, list | dict | set) and name[:2] != "__"
            else value
            for name, value in vars(sys.modules[rules.__module__]).items()
        } | {_TICK: self._tick}
        self._text = decode_source(Path(self._file).read_bytes())
        self._methods = _methods(rules, ast.parse(self._text))
        self.base = self._subclass(rules, self._methods)

    def variants(self) -> Iterator[Variant]:
        """Each edit of each method, the likeliest first."""
        source = Source(self._text, "python")
        lines = {method.lineno for method in self._methods}
        methods = [node for node in source.root.walk("function") if node.line in lines]
        owners = {node: method for method in methods for node in method.parts[-1].walk()}

        def is_rule(node: Node) -> bool:
            is_aside = node.role == "type" or node.enclosing("type", "assert_statement")
            return node in owners and not is_aside

        for number, edit in enumerate(misreadings(Code(source, Variables(source), is_rule))):
            method, text = owners[edit.changes[0].node], edited(source, edit)
            end = method.end + len(text) - len(source.text)
            try:
                with warnings.catch_warnings(action="ignore"), harmlessly():
                    tree = ast.parse(f"if 1:\n{source.indent(method)}{text[method.start : end]}")
                    found = next(n for n in ast.walk(tree) if isinstance(n, ast.FunctionDef))
                    rules = self._subclass(self.base, [found])()
            except Exception:  # a `break` has lost its loop, say, or `__init__` fails
                continue
            behaviour = f"the reference had {_told(source, edit)} ({self._name}, line {edit.line})"
            yield Variant(
                f"edit {number}", behaviour, self._rule(method, edit), rules, edit.likelihood
            )

    def _tick(self) -> None:
        self.ticks_left -= 1
        if self.ticks_left < 0:
            raise TooSlow

    def _subclass(self, base: type, methods: list[ast.FunctionDef]) -> type:
        namespace: dict[str, object] = {}
        bodies = [n.body for method in methods for n in ast.walk(method) if isinstance(n, _COUNTED)]
        for body in bodies:
            body.insert(0, _TICK_STATEMENT)
        try:
            code = compile(ast.Module([*methods], []), self._file, "exec", _LAZY_ANNOTATIONS)
        finally:
            for body in bodies:
                del body[0]
        exec(code, self._globals, namespace)
        return type(base.__name__, (base,), namespace)

    def _rule(self, method: Node, edit: Edit) -> str:
        """The docstring of the rule that an edit skips or thwarts, or else of the edited one."""
        node, text, _ = edit.changes[0]
        lost, fed = [], []
        for call in method.walk("call"):
            owner, _, name = call.parts[0].text.partition(".")
            if owner != "self":
                continue
            decides = call.role == "condition" and call.parent and call.parent.holds(node)
            if decides or (node.holds(call) and f".{name}(" not in text and len(edit.changes) == 1):
                lost.append(name)
            # What goes on inside an argument is no part of the rule that receives it.
            elif node in (call, *call.parts[-1].parts):
                fed.append(name)
        names = [*lost, method.parts[0].text, *fed]
        docs = (inspect.getdoc(getattr(self._original, name, None)) for name in names)
        return " ".join(next(filter(None, docs), "").split())


def _told(source: Source, edit: Edit) -> str:
    first, *others = edit.changes
    statement = first.node.text.partition("\n")[0]
    if first.text in ("", "pass"):
        return (
            f"`{statement}` {others[0].place} line {others[0].node.line}"
            if others
            else f"no `{statement}`"
        )
    before, after = (" ".join(text.split()) for text in before_and_after(source, edit))
    return f"`{after}` in place of `{before}`"


def _methods(rules: type, module: ast.Module) -> list[ast.FunctionDef]:
    """Those that work outside their class too."""

    def is_portable(method: ast.FunctionDef) -> bool:
        defaults = filter(None, [*method.args.defaults, *method.args.kw_defaults])
        if method.decorator_list or not all(isinstance(d, ast.Constant) for d in defaults):
            return False
        return not re.search(r"\bsuper\b|\b__", ast.unparse(method))

    classes = (n for n in module.body if isinstance(n, ast.ClassDef) and n.name == rules.__name__)
    members = (member for node in classes for member in node.body)
    return [m for m in members if isinstance(m, ast.FunctionDef) and is_portable(m)]


def limited(mistake: Mistake, right: type) -> Iterator[Mistake]:
    """The mistake as made in the first step only, and in all but the first."""
    wrong = type(mistake.rules)
    changed = [n for n, v in vars(wrong).items() if inspect.isfunction(v) and hasattr(right, n)]

    def during(is_wrong: Callable[[int], bool], words: str) -> Mistake:
        class Limited(wrong, InSomeSteps):  # type: ignore[valid-type,misc]
            def states(self, game: Any) -> Iterator[Any]:
                self.step = 0
                for state in super().states(game):
                    self.step += 1
                    yield state

        def either(name: str) -> Callable[..., Any]:
            return lambda self, *args, **kwargs: getattr(
                wrong if is_wrong(self.step) else right, name
            )(self, *args, **kwargs)

        for name in changed:
            setattr(Limited, name, either(name))
        behaviour = f"{mistake.behaviour}, {words}"
        return replace(
            mistake, name=f"{mistake.name} {words}", behaviour=behaviour, rules=Limited()
        )

    if changed and {"states", "answer"}.isdisjoint(changed):
        yield during(lambda step: step <= 1, "in the first step only")
        yield during(lambda step: step > 1, "from the second step on")


def stale_answer(right: type) -> Variant:
    class Stale(right):  # type: ignore[misc]
        def states(self, game: Any) -> Iterator[Any]:
            states = list(super().states(game))
            return iter(states[:-1] or states)

    return Variant("stale", "the answer were taken before the last step", "", Stale())
