"""One layout under the statement's names, with each claim that the samples bear out."""

from collections.abc import Sequence

from harness._inputs import reads
from harness._inputs.inference.describing import Describer
from harness._inputs.inference.layout import LISTED, Column
from harness._inputs.notation import format_of
from harness._inputs.notation.description import Description, Line, Property, Rule
from harness._inputs.notation.expressions import BadNotation, Chain, Expression, Name, call
from harness._inputs.notation.plan import Variable
from harness._inputs.notation.planning import Plan


class Sheet:
    """The rules so far. None is ever added that would reject a sample."""

    def __init__(self, describer: Describer, samples: Sequence[str]) -> None:
        self.describer, self.shape, self._samples = describer, describer.shape, samples
        self.rules: dict[Column, list[Rule]] = {column: [] for column in describer.names}
        #: Sums over all test cases, which stand at the end.
        self._totals: list[Rule] = []
        self._plan: Plan | None = None

    @property
    def description(self) -> Description:
        totals = (Line((), (rule,)) for rule in self._totals)
        return (*self.describer.laid_out(self.rules), *totals)

    def is_sound(self) -> bool:
        try:
            read = format_of(self.description, bounded=False)
        except BadNotation:
            return False
        return all(reads(read, sample) for sample in self._samples)

    def add(
        self, column: Column | None, says: Expression | Property, guessed: bool = False
    ) -> bool:
        """With no column, it goes at the end."""
        if isinstance(says, Chain) and len(set(says.groups)) == 1 and says.signs[0] in "≤=":
            return True  # such as `n = n`, from "the length of the list is n"
        rules = self.rules[column] if column else self._totals
        if same := next((rule for rule in rules if rule.says == says), None):
            rules[rules.index(same)] = Rule(says, guessed and same.guessed)
            return True
        before, rule = [*rules], Rule(says, guessed)
        if kind_of(rule):
            rules[:] = [other for other in rules if not kind_of(other)]
        rules.append(rule)
        if not (is_sound := self.is_sound()):
            rules[:] = before
        self._plan = None
        return is_sound

    def restore(self, column: Column, rules: Sequence[Rule]) -> None:
        self.rules[column], self._plan = [*rules], None

    def variable(self, column: Column) -> Variable:
        self._plan = self._plan or Plan(self.description, bounded=False)
        wanted = self.describer.names[column], column.keyword
        return next(v for v in self._plan.declared.named if (v.name, v.keyword) == wanted)

    def lacks(self, column: Column) -> tuple[bool, bool]:
        """Whether it still needs a lower bound, and an upper one."""
        variable = self.variable(column)
        number = variable.length or variable
        return not (variable.options or number.lows), not (variable.options or number.highs)

    def kind(self, column: Column) -> Rule | None:
        return next(filter(kind_of, self.rules[column]), None)

    def is_word(self, column: Column) -> bool:
        return bool(self.variable(column).length)

    def has(self, column: Column, *kinds: str) -> bool:
        """Whether a rule of one of these kinds stands on its line."""
        rules = (rule for other in self.beside(column) for rule in self.rules[other])
        return any(getattr(rule.says, "kind", "") in kinds for rule in rules)

    def beside(self, column: Column) -> list[Column]:
        return [c for c in self.rules if line_of(c) == line_of(column)]

    def is_plural(self, column: Column) -> bool:
        """Whether an input, or one of its test cases, has many values of it."""
        return column.position == LISTED or self.shape.depth(column.node) > 0

    def named(self, name: str) -> list[Column]:
        """Several kinds of query may share a name."""
        names = self.describer.names
        exact = [column for column in self.shape.columns if names.get(column) == name]
        return exact or [c for c in self.shape.columns if names.get(c) == Name(name).base]

    def measure(self, column: Column) -> Expression:
        """What its bounds are bounds of."""
        name = self.describer.ref(column)
        return call("abs", name) if self.is_word(column) else name


def kind_of(rule: Rule) -> str:
    kind = getattr(rule.says, "kind", "")
    return kind if kind in ("letters", "in", "decimals") else ""


def line_of(column: Column) -> tuple[int, str]:
    return column.node, column.keyword
