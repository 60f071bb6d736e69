"""Changes to a list of items: records, rows, test cases, or the letters of a word."""

from collections.abc import Iterable, Sequence
from itertools import cycle, islice
from random import Random

from harness._inputs.choices import RandomChoices
from harness._inputs.mutation.editable import Changes, Copying, Editable
from harness._inputs.mutation.values import step
from harness._inputs.outline import Axis


def shuffled(found: Editable, axis: Axis, random: Random) -> str:
    """A run of items is moved or reversed, or is written over another."""
    order, run = list(range(axis.length)), _run(axis, random)
    match random.randrange(3):
        case 0:
            del order[run.start : run.stop]
            place = random.randint(0, len(order))
            order[place:place] = run
        case 1:
            order[run.start : run.stop + 1] = order[run.start : run.stop + 1][::-1]
        case _:
            place = random.randint(0, len(order) - len(run))
            order[place : place + len(run)] = run
    return found.rearranged(axis, order)


def resized(found: Editable, axis: Axis, length: int, random: Random) -> str:
    """A list grows by carrying on some pattern that it has, so that what is special in it grows."""
    more = length - axis.length
    if more < 0:
        start = random.choice([length, random.randint(0, length)])
        return found.without(axis, range(start, start - more))
    order = list(range(axis.length))
    way = random.choice(["continue", "continue", "repeat", "repeat", "spread", "invent"])
    if way == "spread":
        return found.rearranged(axis, [place * axis.length // length for place in range(length)])
    if way == "continue":
        period = min(axis.length, random.choice([1, 1, 1, 2, 3]))
        order += islice(cycle(order[-period:]), more)
        return found.rearranged(axis, order, _continued(found, axis, period, more))
    run = random.choice([_run(axis, random), range(axis.length)])
    order[run.stop : run.stop] = islice(cycle(run), more)
    return found.rearranged(axis, order, _invented(found, random) if way == "invent" else None)


def longest(found: Editable, axis: Axis, tokens: int) -> int:
    """The greatest length that a list may have, if the input is to have only so many tokens."""
    following = found.following(axis)
    depths = [sum(one in following for one, _ in t.within) for t in found.tokens]
    inside = sum(map(bool, depths))
    room = axis.length * max(1, (tokens - len(depths) + inside) / inside) ** (1 / max(depths))
    stated = (found.bounds(i)[1] - found.numbers[i] + axis.length for i in found.counters(axis))
    return min([int(room), *stated, axis.most or tokens])


def respelt(found: Editable, word: Sequence[int], literals: Sequence[str], random: Random) -> str:
    """A word gains a part of itself, of another word, or of what the programs look for."""
    old = "".join(found.texts[index] for index in word)
    other = "".join(found.texts[index] for index in random.choice(found.words))
    part = random.choice(literals) if literals and random.random() < 0.7 else other
    if random.random() < 0.25:
        cut = random.randrange(len(part))
        part = random.choice([part[cut:], part[: cut + 1], part[::-1]])
    start, end = sorted(random.choices(range(len(old) + 1), k=2))
    axis = found.tokens[word[0]].within[-1][0]
    ways = [(old[:start] + part + old[start + len(part) :])[: len(old)]]
    if axis.free:
        joined = "".join(random.choices(literals or [part], k=step(random, 6)))
        ways += (joined, old + part, part + old, old[:start] + part + old[end:])
    return rewritten(found, [(word, random.choice(ways))])


def rewritten(found: Editable, words: Iterable[tuple[Sequence[int], str]]) -> str:
    """With a new text for each of some words, whose stated lengths follow."""
    changes: Changes = {}
    for word, new in words:
        counters = found.counters(found.tokens[word[0]].within[-1][0])
        changes |= {index: str(found.numbers[index] + len(new) - len(word)) for index in counters}
        changes |= dict.fromkeys(word, "") | {word[0]: new}
    return found.replaced(changes)


def _run(axis: Axis, random: Random) -> range:
    length = step(random, axis.length)
    start = random.randint(0, axis.length - length)
    return range(start, start + length)


def _continued(found: Editable, axis: Axis, period: int, more: int) -> Copying:
    """Each number goes on as it went over the last period: 1 2 3 becomes 1 2 3 4 5."""
    earlier = {
        index: before
        for column in found.columns
        for before, index in zip(column, column[period:], strict=False)
        if index in found.numbers
    }

    def copy(index: int, number: int) -> str:
        if index not in earlier:
            return found.texts[index]
        value, (low, high) = found.numbers[index], found.bounds(index)
        # A bound that is about the list's length most likely is its length.
        high += more * (abs(high - axis.length) <= 1)
        return str(min(max(value + number * (value - found.numbers[earlier[index]]), low), high))

    return copy


def _invented(found: Editable, random: Random) -> Copying:
    choices = RandomChoices(random, 1, random.choice(["any", "any", "few"]))
    return lambda index, number: found.tokens[index].field.invent(choices)
