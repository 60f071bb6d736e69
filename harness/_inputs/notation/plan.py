"""A description made ready to run: its names are variables, and its rules are their checks."""

import math
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeAlias

from harness._inputs.notation.arithmetic import UNDEFINED, Evaluator, Values, constant, evaluator
from harness._inputs.notation.description import EmptyLine
from harness._inputs.notation.expressions import Expression, Name, names_in
from harness._inputs.tokens import TokenInventor

#: A value that is 0 in inventing and vast in parsing. It turns off bounds that only plan ahead.
SLACK = Name("#slack")
VAST = 10**40

#: Invents the values of some variables for all the rounds of a repeat, given how many they are.
Arranger = Callable[[TokenInventor, int, Values], Mapping["Variable", Sequence[Any]]]


@dataclass(frozen=True)
class Check:
    holds: Evaluator
    #: The rule as it is written, and its line.
    text: str
    line: int


@dataclass(frozen=True)
class Pin:
    """The value of one item or letter. Its indices start at 1."""

    indices: Sequence[Evaluator]
    value: Any


@dataclass(eq=False)
class Variable:
    """A value of the input, or a number that goes with one: a length, an index or a sum."""

    name: str
    line: int
    #: Variables are read in this order.
    position: int
    #: The repeats around it, outermost first.
    scope: tuple["Repeat", ...]
    #: The keyword of its line, where that is one of several.
    keyword: str = ""
    #: Whether the input decides it, as it does not an index or a sum.
    is_read: bool = True

    lows: list[Expression] = field(default_factory=list)
    highs: list[Expression] = field(default_factory=list)
    checks: list[Check] = field(default_factory=list)
    pins: list[Pin] = field(default_factory=list)
    places: int = 0
    #: If there are any, it is one of these.
    options: tuple[Any, ...] = ()
    #: Numbers or letters that stand in special places, whatever the bounds or the alphabet say.
    special: tuple[Any, ...] = ()

    #: These make it a word.
    alphabet: str = ""
    length: "Variable | None" = None
    is_balanced: bool = False
    #: Whether it starts with a 0 only if that is all of it.
    is_numeral: bool = False
    has_distinct_letters: bool = False

    #: Whether it says how much there is of something.
    is_size: bool = False
    #: The size whose things it names, and the number of the first.
    names: "tuple[Variable, int] | None" = None
    is_permutation: bool = False

    @cached_property
    def key(self) -> str:
        return f"{self.name}#{self.position}"

    @property
    def ref(self) -> Name:
        return Name(self.key)

    def follows(self, other: "Variable") -> bool:
        """Whether its bounds depend on the other."""
        return other.key in self._in_bounds

    @cached_property
    def _in_bounds(self) -> set[str]:
        return {name.text for bound in (*self.lows, *self.highs) for name in names_in(bound)}

    @cached_property
    def bounds(self) -> Callable[[Values], tuple[int, int]]:
        """In units of its last place. A bound that cannot be computed yet is left out."""
        low = _tightest(self.lows, max, math.ceil, 10**self.places, -VAST)
        high = _tightest(self.highs, min, math.floor, 10**self.places, VAST)
        return lambda values: (low(values), high(values))


def _tightest(
    bounds: Sequence[Expression],
    pick: Callable[..., int],
    rounded: Callable[[Any], int],
    unit: int,
    otherwise: int,
) -> Callable[[Values], int]:
    constants = [rounded(c * unit) for c in map(constant, bounds) if c is not None]
    fixed = pick(constants, default=otherwise)
    others = [evaluator(bound) for bound in bounds if constant(bound) is None]

    def tightest(values: Values) -> int:
        best = fixed
        for other in others:
            try:  # noqa: SIM105 (this runs for each token, and `suppress` is slow)
                best = pick(best, rounded(other(values) * unit))
            except UNDEFINED:
                pass
        return best

    return tightest if others else lambda values: fixed


@dataclass(eq=False)
class Fields:
    """Some single values and fixed words, side by side on a line."""

    parts: list[Variable | str]
    line: int
    #: Sums that grow by a term once these are read.
    terms: list[tuple[Variable, Evaluator]] = field(default_factory=list)
    #: For inventing: values that must not come twice, each with the set that remembers them.
    unique: list[tuple[Variable, Evaluator]] = field(default_factory=list)


@dataclass(eq=False)
class Repeat:
    """A loop, or a list within a line."""

    line: int
    is_list: bool
    first: int
    count: Expression = 0
    #: What ends it, if its count is not in the input.
    end: Any = None
    body: list["Step"] = field(default_factory=list)
    #: Those that are read within it.
    variables: list[Variable] = field(default_factory=list)
    #: Those that it starts afresh, and what makes their first values.
    fresh: list[tuple[Variable, Callable[[], Any]]] = field(default_factory=list)
    arrangers: list[Arranger] = field(default_factory=list)
    #: These come after its last round.
    checks: list[Check] = field(default_factory=list)

    index: Variable = field(init=False)
    #: How many rounds are still to come after this one.
    left: Variable = field(init=False)
    #: Stands for the moment at which it has ended.
    ended: Variable = field(init=False)

    @cached_property
    def length(self) -> Evaluator:
        return evaluator(self.count)

    @cached_property
    def item(self) -> Variable | None:
        """The one value that each round reads, if it reads nothing else."""
        match [step for step in self.body if step is not LINE_END]:
            case [Fields(parts=[Variable() as variable])]:
                return variable
        return None

    @cached_property
    def plain(self) -> list[Variable]:
        """What each round reads, if that is integers with only bounds that no round changes."""
        match [step for step in self.body if step is not LINE_END]:
            case [Fields(parts=parts, terms=[]) as fields] if not self.end:
                row = [part for part in parts if isinstance(part, Variable)]
                has_rules = any(v.length or v.options or v.places or v.checks for v in row)
                varies = any(v.follows(other) for v in row for other in (self.index, *row))
                has_rules |= len(row) > 1 and bool(fields.unique)
                return [] if has_rules or varies or len(row) < len(parts) else row
        return []

    @cached_property
    def cell(self) -> Variable | None:
        """What each round reads a row of: a word, or the item of a list."""
        match self.body:
            case [Repeat(is_list=True) as row, _] if not row.end:
                return row.item
        return self.item if self.item and self.item.length and not self.is_list else None

    def columns(self, values: Values) -> int | None:
        """The length of every row, if they are sure to be equally long."""
        with suppress(*UNDEFINED):
            if self.cell and isinstance(row := self.body[0], Repeat):
                return int(row.length(values))
            if self.cell and self.cell.length:
                low, high = self.cell.length.bounds(values)
                return low if low == high else None
        return None


@dataclass(eq=False)
class Branches:
    line: int
    steps: dict[str, list["Step"]]


LINE_END = None
Step: TypeAlias = Fields | Repeat | Branches | EmptyLine | None
