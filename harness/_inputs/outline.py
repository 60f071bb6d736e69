"""The structure of an input, and the edits that keep it whole."""

from bisect import bisect_left
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Mapping, Set
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby

from harness._inputs.fields import Field


@dataclass(eq=False)
class Axis:
    """Something that an input has several of: rows, vertices, test cases, letters."""

    length: int = 0
    #: Whether its length can change alone: a token states it, or a terminator ends it.
    free: bool = False
    #: The columns of a square whose rows these are. The two must stay equally long.
    twin: "Axis | None" = None
    #: The slots that hold the whole axis, such as its test case.
    within: "tuple[Slot, ...]" = ()
    #: Its greatest length, if that is bounded and no token states it.
    most: int | None = None


#: One row, vertex or test case.
Slot = tuple[Axis, int]


@dataclass(frozen=True, slots=True)
class Label:
    """A token's value names an item of `axis`, counting from `first`."""

    axis: Axis
    first: int = 1
    #: Whether the item cannot exist without this token, as a shark needs its cell.
    vital: bool = False
    #: What the token becomes when the item goes. If None, its own record goes too.
    blank: str | None = None


@dataclass(slots=True)
class Token:
    text: str
    field: Field
    line: int
    #: Whether it follows the previous token with no space.
    glued: bool = False
    #: The slots that hold it, outermost first.
    within: tuple[Slot, ...] = ()
    counts: Axis | None = None
    label: Label | None = None

    @property
    def named(self) -> Slot | None:
        return (self.label.axis, int(self.text) - self.label.first) if self.label else None


@dataclass
class Outline:
    """Edits return text, which may be invalid: the caller parses it again."""

    tokens: list[Token] = field(default_factory=list)
    axes: list[Axis] = field(default_factory=list)
    #: For each line, the slots that hold its end. An empty line is there as long as they are.
    lines: list[tuple[Slot, ...]] = field(default_factory=list)
    #: The rows and columns of the first grid, if there is one.
    board: tuple[int, int] | None = None
    #: Turns lines of tokens into the text of an input.
    spell: Callable[[str], str] = str

    @cached_property
    def derived(self) -> list[Axis]:
        """The first few axes that hold tokens, and whose length the format worked out."""
        held = dict.fromkeys(axis for token in self.tokens for axis, _ in token.within)
        twins = {axis.twin for axis in self.axes}
        return [axis for axis in held if not axis.free and axis not in twins][:100]

    @property
    def tests(self) -> Axis | None:
        """The first axis, if it holds all but its count or the last line: test cases, perhaps."""
        axis = self.axes[0] if self.axes and self.axes[0].free else None
        outside = [t for t in self.tokens if not (t.within and t.within[0][0] is axis)]
        if any(token.counts is axis for token in outside):
            return axis if len(outside) == 1 else None
        return axis if all(token.line == self.tokens[-1].line for token in outside) else None

    def replaced(self, changes: Mapping[int, str]) -> str:
        """The text with new values for the tokens at some indices."""
        return self.spell(self._with(changes))

    def with_texts(self, changes: Mapping[int, str]) -> "Outline":
        tokens = self.tokens.copy()
        for index, text in changes.items():
            tokens[index] = replace(tokens[index], text=text)
        return replace(self, tokens=tokens)

    def squeezed(self, axis: Axis, length: int) -> str:
        """The text with a shorter axis, each label pushed down no further than it must be."""
        changes = {at: str(length) for at, token in enumerate(self.tokens) if token.counts is axis}
        for side in (axis, axis.twin):
            named = {at: t for at, t in enumerate(self.tokens) if t.label and t.label.axis is side}
            values = sorted({int(token.text) for token in named.values()}, reverse=True)
            above = {value: rank for rank, value in enumerate(values)}
            for at, token in named.items():
                assert token.label
                value, last = int(token.text), token.label.first + length - 1
                changes[at] = str(min(value, last - above[value]))
        return self.replaced(changes)

    def without(self, slots: Iterable[Slot], heirs: Mapping[Slot, int] | None = None) -> str:
        """The text with `slots` deleted, counts mended and labels renumbered.

        A record that names a deleted item is deleted in turn, unless `heirs` gives it
        another index to name.
        """
        heirs = heirs or {}
        doomed = self._consequences(set(slots), heirs)
        gone: defaultdict[Axis, list[int]] = defaultdict(list)
        for axis, index in doomed:
            gone[axis].append(index)
        for indices in gone.values():
            indices.sort()

        def mend(token: Token) -> str:
            if token.counts and token.counts in gone:
                return str(int(token.text) - len(gone[token.counts]))
            if token.label and (slot := token.named) and slot[0] in gone:
                if slot in doomed and token.label.blank is not None:
                    return token.label.blank
                axis, index = slot[0], heirs.get(slot, slot[1])
                index -= bisect_left(gone[axis], index)
                return str(min(index, axis.length - len(gone[axis]) - 1) + token.label.first)
            return token.text

        words = []
        spaced = False
        for token in self.tokens:
            # A word that loses its first letter still needs the space before it.
            spaced |= not token.glued
            if doomed.isdisjoint(token.within):
                words.append((token.line, " " * spaced + mend(token)))
                spaced = False
        return self.spell(self._text(words, doomed))

    def _with(self, changes: Mapping[int, str]) -> str:
        return self._text(
            (token.line, " " * (not token.glued) + changes.get(index, token.text))
            for index, token in enumerate(self.tokens)
        )

    def _consequences(self, doomed: set[Slot], heirs: Mapping[Slot, int]) -> set[Slot]:
        labels = self._labels
        waiting = deque(slot for slot in labels if slot in doomed)
        while waiting:
            slot = waiting.popleft()
            for within, label, named in labels[slot]:
                if not doomed.isdisjoint(within):
                    lost = [named] * label.vital
                elif named not in heirs and label.blank is None:
                    # Only a record of its own goes: not a whole test case around both.
                    lost = [own for own in within[-1:] if own not in label.axis.within]
                else:
                    continue
                waiting.extend(one for one in lost if one in labels and one not in doomed)
                doomed.update(lost)
        return doomed

    @cached_property
    def _labels(self) -> Mapping[Slot, list[tuple[tuple[Slot, ...], Label, Slot]]]:
        """For each slot, the labels that its deletion bears on: where each is and what it names."""
        found = defaultdict(list)
        for token in self.tokens:
            if token.label and (named := token.named):
                for slot in (named, *token.within) if token.label.vital else (named,):
                    found[slot].append((token.within, token.label, named))
        return found

    def _text(self, words: Iterable[tuple[int, str]], doomed: Set[Slot] = frozenset()) -> str:
        lines = {at: "" for at, within in enumerate(self.lines) if doomed.isdisjoint(within)}
        for at, line in groupby(words, key=lambda word: word[0]):
            lines[at] = "".join(text for _, text in line).lstrip(" ")
        return "".join(lines[at] + "\n" for at in sorted(lines))
