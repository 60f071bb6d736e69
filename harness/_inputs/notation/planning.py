"""From a description to a plan: the steps that read an input, with all their rules."""

from collections.abc import Iterator
from itertools import permutations, product

from harness._inputs.notation import properties
from harness._inputs.notation.arithmetic import constant, evaluator
from harness._inputs.notation.bounding import Bounding
from harness._inputs.notation.declaring import Context, Declarations
from harness._inputs.notation.description import Description, Property, Rule
from harness._inputs.notation.expressions import (
    BadNotation,
    Call,
    Chain,
    Expression,
    names_in,
    parts_of,
    spelled,
)
from harness._inputs.notation.parsing import BadLine, blaming
from harness._inputs.notation.pins import add_pin
from harness._inputs.notation.plan import Check, Repeat, Variable
from harness._inputs.notation.printing import rules_text


class Plan:
    """Raises `BadLine`. Unless it is `bounded`, values may lack bounds, and it can only parse."""

    def __init__(self, description: Description, *, bounded: bool = True) -> None:
        self.declared = declared = Declarations(description)
        self._bounding = Bounding(declared)
        self.steps, self.resolver = declared.steps, self._bounding.resolver
        if not declared.steps:
            raise BadLine(1, "it describes no input: start with a line such as `n   1 ≤ n ≤ 100`")
        for rule, site in declared.rules:
            with blaming(site.line):
                properties.set_kind(self._bounding, rule, site)
        for repeat, count, site in declared.lasts:
            with blaming(site.line):
                self._count(repeat, count, site)
        for rule, site in declared.rules:
            with blaming(site.line):
                self._rule(rule, site)
        self._bounding.finish()
        for variable in declared.named if bounded else ():
            _require_bounds(variable)

    def _count(self, repeat: Repeat, count: Expression, site: Context) -> None:
        repeat.count = self.resolver.resolved(count, site)
        for variable in self.resolver.variables(repeat.count):
            is_known = variable.position <= site.position and set(variable.scope) <= {*site.scope}
            if not is_known or variable.length or variable.places:
                raise BadNotation(
                    f"a count is one integer that is read earlier, unlike {variable.name}"
                )
            variable.is_size = True

    def _rule(self, rule: Rule, site: Context) -> None:
        source = Check(bool, rules_text([Rule(rule.says)]), site.line)
        if isinstance(rule.says, Property):
            properties.apply(self._bounding, rule.says, site, source)
            return
        for part in parts_of(rule.says):
            is_power = isinstance(part, Call) and part.function == "^" and not names_in(part)
            if is_power and constant(part) is None:
                raise BadNotation(f"{spelled(part)} is too great: use |s| and letters 0-9")
        resolved = self.resolver.resolved(rule.says, site)
        if isinstance(resolved, Chain):
            for left, sign, right in [*resolved.pairs(), *_from_end_to_end(resolved)]:
                self._bounding.compare(left, sign, right, source)
            if set(resolved.signs) == {"="}:
                for item, value in permutations([one for g in resolved.groups for one in g], 2):
                    add_pin(self.resolver, item, value)
        elif not (isinstance(resolved, Call) and resolved.function in ("and", "or")):
            raise BadNotation(f"{source.text} is no rule: expected a comparison such as 1 ≤ n ≤ 9")
        elif last := self.resolver.last(resolved):
            holds = evaluator(self.resolver.aligned(resolved))
            self._bounding.check(last, Check(holds, source.text, site.line))


def _from_end_to_end(links: Chain) -> Iterator[tuple[Expression, str, Expression]]:
    """Each member of a rising or falling chain against its constant ends."""
    is_rising = set(links.signs) <= {"≤", "<", "="}
    if is_rising or set(links.signs) <= {"≥", ">", "="}:
        groups = links.groups if is_rising else links.groups[::-1]
        pairs = [product(groups[0], group) for group in groups[2:]]
        pairs += [product(group, groups[-1]) for group in groups[1:-2]]
        yield from ((lesser, "≤", greater) for some in pairs for lesser, greater in some)


def _require_bounds(variable: Variable) -> None:
    number = variable.length or variable
    if variable.options or (number.lows and number.highs):
        return
    name = f"|{variable.name}|" if variable.length else variable.name
    missing = "an upper bound" if number.lows else "a lower bound" if number.highs else "bounds"
    other = "" if variable.length or missing != "bounds" else ", or for a word: letters a-z"
    raise BadLine(variable.line, f"{name} needs {missing}, such as 1 ≤ {name} ≤ 100{other}")
