"""What a text in the notation says, as plain data."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeAlias

from harness._inputs.notation.expressions import Expression, Name, names_in

ORDERS = ("increasing", "non-decreasing", "decreasing", "non-increasing")
NO_LEADING_ZERO = "no leading zero"


@dataclass(frozen=True)
class Property:
    """A rule in words, such as `distinct` or `letters a-z`."""

    kind: str
    #: With none, it speaks of the line that it stands on.
    subjects: tuple[str, ...] = ()
    #: The letters, the values, the adjectives of a graph, or the number of decimals.
    words: tuple[str, ...] = ()
    #: The first and last vertex of a graph.
    span: tuple[Expression, Expression] | None = None


@dataclass(frozen=True)
class Rule:
    says: Expression | Property
    guessed: bool = False


@dataclass(frozen=True)
class Value:
    """One number or word."""

    name: str


@dataclass(frozen=True)
class Series:
    """`a_1 … a_n`. If `last` is a name that is never read, the line's end decides it."""

    name: str
    last: Expression
    first: int = 1


#: A `str` is a word that stands in the input as it is.
Part: TypeAlias = Value | Series | str


@dataclass(frozen=True)
class Line:
    """A line of the input, or with no parts, rules that stand by themselves."""

    parts: tuple[Part, ...]
    rules: tuple[Rule, ...] = ()
    #: Where it stands in its file.
    number: int = field(default=0, compare=False)


@dataclass(frozen=True)
class Loop:
    last: Expression
    body: "Description"
    first: int = 1
    index: str = "i"
    #: The line that ends it, or no words for the input's end. `last` then names its length.
    until: tuple[str, ...] | None = None
    rules: tuple[Rule, ...] = ()
    number: int = field(default=0, compare=False)


@dataclass(frozen=True)
class Choice:
    """One of several lines, each of which starts with a word of its own."""

    body: tuple[Line, ...]
    number: int = field(default=0, compare=False)


@dataclass(frozen=True)
class EmptyLine:
    #: Whether the first round of its loop goes without it.
    between: bool = False


@dataclass(frozen=True)
class Note:
    """A sentence that nothing checks."""

    text: str
    guessed: bool = True


Item: TypeAlias = Line | Loop | Choice | EmptyLine | Note
Description: TypeAlias = tuple[Item, ...]


def items_of(description: Sequence[Item]) -> Iterator[Item]:
    for item in description:
        yield item
        if isinstance(item, Loop | Choice):
            yield from items_of(item.body)


def rules_of(description: Description) -> list[Rule]:
    ruled = (item for item in items_of(description) if isinstance(item, Line | Loop))
    return [rule for item in ruled for rule in item.rules]


def speaks_of(description: Description, name: Name) -> bool:
    """Whether a count or a comparison has this name in it."""
    items = [*items_of(description)]
    parts = (part for item in items if isinstance(item, Line) for part in item.parts)
    counts = (one.last for one in (*items, *parts) if isinstance(one, Loop | Series))
    rules = (r.says for r in rules_of(description) if not isinstance(r.says, Property))
    return any(name in names_in(expression) for expression in (*counts, *rules))


def has_guesses(description: Description) -> bool:
    notes = (item for item in items_of(description) if isinstance(item, Note))
    return any(n.guessed for n in notes) or any(rule.guessed for rule in rules_of(description))


def with_rules(
    description: Description, rules: Callable[[Line | Loop], Sequence[Rule]]
) -> Description:
    """With the rules of each line and loop replaced."""

    def changed(item: Item) -> Item:
        if isinstance(item, Choice):
            return replace(item, body=tuple(replace(x, rules=(*rules(x),)) for x in item.body))
        if isinstance(item, Loop):
            return replace(item, rules=(*rules(item),), body=with_rules(item.body, rules))
        return replace(item, rules=(*rules(item),)) if isinstance(item, Line) else item

    return tuple(map(changed, description))
