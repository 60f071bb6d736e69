"""The one mutator. It changes an input along its outline, and so serves every kind of problem.

A mutant is likely to be valid, and the caller must make sure: an outline knows each token's bounds,
but not a rule such as that a graph is connected.
"""

from collections.abc import Sequence
from random import Random

from harness._inputs.choices import TOKEN_BUDGET
from harness._inputs.literals import Literals
from harness._inputs.mutation import lists, values
from harness._inputs.mutation.editable import Changes, Editable
from harness._inputs.mutation.values import ColumnValues, step

__all__ = ["Editable", "Mutator", "nudged"]

#: How many changes to values are made at once.
_CHANGES = (1, 1, 1, 1, 2, 2, 3)
#: The shares of mutants in which a list changes, and in which a word is spelt anew.
_OF_LISTS, _OF_WORDS = 0.3, 0.25
#: In this share of the latter, one word or so many become words that the programs mention.
_OF_KEYWORDS, _KEYWORDS = 0.3, 4


class Mutator:
    def __init__(self, random: Random, literals: Literals = Literals()) -> None:  # noqa: B008
        self._random, self._words = random, literals.words
        self._constants = sorted(literals.numbers | {-number for number in literals.numbers})

    def mutant(self, found: Editable, *, tokens: int = 2000) -> str:
        """A relative of the input, which grows to no more than about so many tokens."""
        random = self._random
        if found.words and random.random() < _OF_WORDS:
            word = random.choice(found.words)
            field = found.tokens[word[0]].field
            usable = [w for w in self._words if all(field.accept(letter) for letter in set(w))]
            if usable and random.random() < _OF_KEYWORDS:
                some = random.choice([[word], found.words[:_KEYWORDS]])
                return lists.rewritten(found, [(one, random.choice(usable)) for one in some])
            if usable or len(found.words) > 1:
                return lists.respelt(found, word, usable, random)
        if found.axes and (random.random() < _OF_LISTS or not found.columns):
            axis = random.choice(found.axes)
            room = lists.longest(found, axis, tokens) - axis.length
            way = random.choice(["grow"] * 2 * (room > 0) + ["cut", "cut", "shuffle"])
            if way == "shuffle":
                return lists.shuffled(found, axis, random)
            reach = room if random.random() < 0.15 else min(room, axis.length)
            more = step(random, reach) if way == "grow" else -step(random, axis.length)
            return lists.resized(found, axis, axis.length + more, random)
        return self.revalued(found)

    def revalued(self, found: Editable, *, broadly: bool = False) -> str:
        """A relative of the same size. Only a `broadly` changed one may take another time."""
        changes: Changes = {}
        weights = [len(column) ** 0.4 for column in found.columns]
        for _ in range((1 if broadly else self._random.choice(_CHANGES)) if weights else 0):
            (indices,) = self._random.choices(found.columns, weights)
            changes |= self._change(
                ColumnValues(found, indices, self._random, self._constants, broadly)
            )
        return found.replaced(changes)

    def enlarged(self, found: Editable, *, tokens: int = TOKEN_BUDGET) -> str | None:
        """The input with a list as long as it may be, and its pattern carried on."""
        axes = [axis for axis in found.axes if axis is not found.outline.tests] or found.axes
        if not axes:
            return None
        (axis,) = self._random.choices(axes, [axis.length for axis in axes])
        most = lists.longest(found, axis, tokens)
        return lists.resized(found, axis, most, self._random) if most > axis.length else None

    def carried(self, found: Editable, value: int, goal: int, *, tokens: int = 2000) -> str | None:
        """A program computed `value` and compared it with `goal`. Move the input to make a tie."""
        random = self._random
        difference = goal - value + random.choice([0, 0, 0, 0, 1, -1])
        if letters := _letters(found, value, goal):
            return found.replaced({random.choice(letters): chr(goal)})
        # The value may be a number of the input, counted from 0 perhaps.
        alike = [i for i, number in found.numbers.items() if abs(number - value) <= 1]
        alike = [i for i in alike if found.numbers[i] == value] or alike
        if not (alike and random.random() < 0.8):
            return self._spread(found, difference * random.choice([1, 1, -1]))
        index = random.choice(alike)
        if (axis := found.tokens[index].counts) and axis in found.axes:
            length = axis.length + difference
            fits = 0 <= length <= lists.longest(found, axis, tokens)
            return lists.resized(found, axis, length, random) if fits else None
        return found.replaced({index: found.clamped(index, found.numbers[index] + difference)})

    def _spread(self, found: Editable, difference: int) -> str | None:
        """If the value is a sum, numbers of one column can make up the difference together."""
        columns = [column for column in found.columns if column[0] in found.numbers]
        if not columns:
            return None
        column, changes = self._random.choice(columns), {}
        for index in self._random.sample(column, len(column)):
            changes[index] = found.clamped(index, found.numbers[index] + difference)
            if not (difference := difference - int(changes[index]) + found.numbers[index]):
                break
        return found.replaced(changes)

    def _change(self, column: ColumnValues) -> Changes:
        is_alone = len(column.indices) == 1
        if column.is_numeric:
            ways = values.FOR_ONE_NUMBER if is_alone else values.FOR_MANY_NUMBERS
        else:
            ways = values.FOR_ONE_VALUE if is_alone else values.FOR_MANY_VALUES
        return self._random.choice(ways)(column)


def nudged(found: Editable, column: Sequence[int], step: int) -> str | None:
    """A list of one number has been tuned to some program. Another's worst may lie next to it."""
    if len(column) < 4 or column[0] not in found.numbers:
        return None
    if len({found.texts[index] for index in column}) > 1:
        return None
    return found.replaced({i: found.clamped(i, found.numbers[i] + step) for i in column})


def _letters(found: Editable, value: int, goal: int) -> Sequence[int]:
    """C and Java compare letters as numbers."""
    if not (32 < value < 127 and 32 < goal < 127):
        return ()
    places = (index for word in found.words for index in word if found.texts[index] == chr(value))
    return [index for index in places if found.tokens[index].field.accept(chr(goal))]
