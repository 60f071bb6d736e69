"""Rules such as `a_1 = 0` or `s_{h,w} = "."`, which chance would seldom keep in a large input."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from harness._inputs.notation.arithmetic import UNDEFINED, Values, constant, evaluator
from harness._inputs.notation.expressions import Call, Expression, Name
from harness._inputs.notation.plan import Pin
from harness._inputs.notation.resolving import Resolver


def add_pin(resolver: Resolver, item: Expression, value: Expression) -> None:
    """Note that an item is to be invented so. Any other equation is left to its check."""
    fixed = value if isinstance(value, str) else constant(value)
    match item:
        case Call("at", (Name() as name, *indices) | (Call("after", (name, _)), *indices)):
            variable, *_ = resolver.variables(name)
            if fixed is not None and not variable.places:
                variable.pins.append(Pin([*map(evaluator, indices)], fixed))


def pinned(items: Sequence[Any], pins: Sequence[Pin], values: Values, columns: int) -> list[Any]:
    """The items are a word's letters, a list's numbers, a table's cells or a grid's rows."""
    items = [*items]
    for pin in pins:
        with suppress(*UNDEFINED):
            match [int(index(values)) - 1 for index in pin.indices]:
                case [at]:
                    items[at] = type(items[at])(pin.value)
                case [y, x] if isinstance(row := items[y], str):
                    items[y] = f"{row[:x]}{pin.value}{row[x + 1 :]}"
                case [y, x]:
                    items[y * columns + x] = int(pin.value)
    return items
