"""Learning a shape from what a validator accepts.

The shape is always the narrowest that reads every valid input met so far. So to learn is to try
inputs that lie just outside it: each that is accepted widens it. Only the bounds of sizes are
kept apart, since inputs that reach them are too large to keep.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, product
from random import Random
from typing import Any

from harness._inputs import outline, reads
from harness._inputs.choices import LONGEST
from harness._inputs.inference import infer
from harness._inputs.inference.describing import compiled
from harness._inputs.inference.editing import Spot, edited, spots
from harness._inputs.inference.fitting import fit
from harness._inputs.inference.layout import Column, SplitText
from harness._inputs.inference.loosening import loosened, opened, pinned
from harness._inputs.inference.shape import Shape
from harness._inputs.inference.widening import ANY, ANY_LABELLED, NEAR, UNTIED, widened
from harness._inputs.literals import Literals, numbers_in
from harness._inputs.mutation import Editable
from harness._model.errors import InvalidInput
from harness._search.sources.from_format import Style
from harness._search.sources.inferred import probing

#: What the validator has against an input, or None if it is valid.
Objection = Callable[[str], str | None]

_RIVALS, _PASSES = 8, 3
_SMALL_NUMBERS = "0123456"
_SMALL = [Style(n, values) for n in (2, 6, 30) for values in ("any", "either bound", "few")]
#: Ways to fill an input of a given size, of which the rules will allow some.
_FILLINGS = (
    Style(0, "any"),
    Style(0, "any", ("sorted", "path")),
    Style(3, "any"),
    Style(0, "least", ("equal", "star")),
    Style(0, "greatest", ("equal", "path")),
)
#: No input of any problem has so many things, so its validator will say what the bound is.
_TOO_MANY = 987_654_321
#: A number that keeps up with a size as far as this is taken to do so all the way.
_FAR = 1000
#: Few statements allow a greater size, so a validator that does has most likely left out the bound.
_USUAL_BOUND = 10**6


class ShapeLearner:
    def __init__(
        self,
        rivals: Sequence[Shape],
        samples: Sequence[str],
        objection: Objection,
        literals: Literals,
        random: Random,
    ) -> None:
        self._objection, self._literals, self._random = objection, literals, random
        self._bounds = probing.likely_bounds(literals)
        self._verdicts: dict[int, bool] = {}
        self.examples = list(map(SplitText, samples))
        self._rivals = rivals[:_RIVALS]
        self._fitted = self._first = self._rivals[0]
        #: What is known of some columns beyond what the examples show.
        self._known: dict[Column, dict[str, Any]] = {}
        #: Whether the validator seems to set no bound on some size.
        self.is_unbounded = False

    @property
    def shape(self) -> Shape:
        shape = opened(self._fitted)
        for column in self._known.keys() & shape.domains.keys():
            # Strings of digits may have turned out to be numbers.
            if all(hasattr(shape.domains[column], name) for name in self._known[column]):
                shape = shape.changed(column, **self._known[column])
        return shape

    @property
    def variants(self) -> list[Shape]:
        """The shape, and again with the samples' graphs, which are worth making in any case."""
        shape = self.shape
        with_graphs = replace(shape, graphs={**self._first.graphs, **shape.graphs})
        return [shape] if with_graphs.graphs.keys() == shape.graphs.keys() else [shape, with_graphs]

    def is_valid(self, text: str) -> bool:
        if hash(text) not in self._verdicts:
            self._verdicts[hash(text)] = self._objection(text) is None
        return self._verdicts[hash(text)]

    def learn_rules(self) -> Iterator[str | None]:
        """Yields the valid inputs that it finds on the way, and None after each step."""
        yield from self._choose_layout()
        yield from self._probe_words()
        yield from self._probe_numbers()
        for _ in range(_PASSES):
            before = len(self.examples)
            yield from self._loosen()
            if len(self.examples) == before:
                break
            yield from self._probe_numbers()

    def learn_sizes(self) -> Iterator[str | None]:
        shape = self.shape
        for column in shape.lengths():
            yield self._reach(column, LONGEST)
        for column, numbers in shape.numbers().items():
            if numbers.high is None and shape.is_single(column):
                yield self._reach(column, _FAR)
                if self._known[column]["high"] == _FAR:
                    self._known[column]["high"] = None
        for column in sorted(shape.sizes):
            self._find_total(column)
            yield None

    def _keep(self, texts: Iterable[str]) -> Iterator[str | None]:
        """Widen the shape to read these valid inputs, as far as its layout can."""
        known = {example.text for example in self.examples}
        new = [SplitText(text) for text in dict.fromkeys(texts) if text not in known]
        for group in [new, *([one] for one in new)] if new else ():
            if shape := fit(self._fitted.layout, [*self.examples, *group]):
                self._fitted = shape
                self.examples += group
                if group is new:
                    break
        yield from (sample.text for sample in new)
        yield None

    def _choose_layout(self) -> Iterator[str | None]:
        """A count that fits by chance no longer does once a right guess has changed the sizes."""
        found = []
        for rival in self._rivals:
            formats = [compiled(widened(rival, level)) for level in (NEAR[1], UNTIED)]
            texts = [s.make(read, self._random, 3) for read in formats for s in _SMALL[1:6]]
            texts += (
                _resized(rival, e.text, self._random, grows=grows)
                for e in self.examples[:2]
                for grows in (False, False, True)
            )
            for column, words in rival.words().items():
                if rival.is_keyword(column) and words.seen[-1].isdecimal():
                    # Small numbers that start a line may be keywords, or only numbers.
                    where = spots(rival.layout, self.examples)[column]
                    texts += (edited({spot: str(int(words.seen[-1]) + 2)}) for spot in where[:3])
            valid = [text for text in texts if text and self.is_valid(text)][-6:]
            found += valid
            yield from (*valid, None)
        known = [*dict.fromkeys([*(example.text for example in self.examples), *found])]
        layouts = [shape.layout for shape in (*infer(known)[:1], *self._rivals)]
        self._first = next(filter(None, (fit(layout, self.examples) for layout in layouts)))
        self._fitted = self._first
        yield from self._keep(found)

    def _spots(self, column: Column) -> list[Spot]:
        return spots(self._fitted.layout, self.examples).get(column, [])

    def _probe_numbers(self) -> Iterator[str | None]:
        columns = [c for c in self._fitted.numbers() if c not in self._fitted.lengths()]
        # The end of a range makes room for its start to rise, and the start for its end to fall.
        for sign, column in [*((1, c) for c in reversed(columns)), *((-1, c) for c in columns)]:
            if numbers := self._fitted.numbers().get(column):
                where = self._spots(column)
                found = probing.extremes(numbers, where, sign, self._bounds, self.is_valid)
                yield from self._keep(filter(self._is_new, found))

    def _probe_words(self) -> Iterator[str | None]:
        random, is_valid = self._random, self.is_valid
        for column, words in self._fitted.words().items():
            where, keyed = self._spots(column), self._fitted.is_keyword(column)
            guesses = [*self._literals.words]
            if keyed:
                guesses = [*_SMALL_NUMBERS] if words.seen[0].isdigit() else guesses
            else:
                letters = probing.alphabet(words, where, self._literals, is_valid, random)
                is_grid = words.length or words.once or words.border
                is_open = is_grid or probing.is_any_word(letters, where, is_valid, random)
                self._known[column] = {"alphabet": letters, "closed": not is_open}
                if is_open:
                    yield None
                    continue
                guesses += (
                    probing.with_letter(random.choice(words.seen), letter, random)
                    for letter in random.choices(letters, k=40)
                )
            unseen = [word for word in dict.fromkeys(guesses) if word not in words.seen]
            yield from self._keep(probing.other_words(where, unseen, is_valid, keyed=keyed))

    def _is_new(self, text: str) -> bool:
        return not reads(compiled(self._fitted), text)

    def _loosen(self) -> Iterator[str | None]:
        for wider in map(compiled, loosened(self.shape)):
            texts = (style.make(wider, self._random, 2) for style in 2 * _SMALL)
            new = islice((text for text in texts if text and self._is_new(text)), 6)
            yield from self._keep(islice(filter(self.is_valid, new), 2))

    def _reach(self, column: Column, most: int) -> str | None:
        """Find the bound of a size, or of a number that follows one. Returns an input at it."""
        start = self._fitted.domains[column].high or 0
        # Sizes that were always odd may have to be.
        seen = [spot.word for spot in self._spots(column)]
        is_odd = len(set(seen)) > 2 and all(word[-1] in "13579" for word in seen)
        ways, made = [*product(_FILLINGS, range(len(self.variants)))], dict[int, str]()

        def holds(value: int) -> bool:
            formats = [compiled(pinned(shape, {column: value})) for shape in self.variants]
            # A large input is dear, so it is made only in the ways that have done best so far.
            for style, variant in ways[: None if value <= _FAR else len(formats)]:
                text = style.make(formats[variant], self._random, 1 + 2 * (value < _FAR))
                if text and self.is_valid(text):
                    ways.remove((style, variant))
                    ways.insert(0, (style, variant))
                    made[value] = text
                    return True
            return False

        steps = [b for b in self._bounds if b <= most and (b < 30 or b % 2 == is_odd)]
        high = probing.furthest(start, [b for b in steps if b <= _FAR // 10], holds, fine=7)
        if high >= _FAR // 10 - 1:
            told = self._told(column) if most > _FAR else most
            is_told = told >= _FAR and holds(told)
            high = told if is_told else probing.furthest(high, steps, holds)
            self.is_unbounded |= high > _USUAL_BOUND and not is_told
        self._known.setdefault(column, {})["high"] = high
        return made.get(high)

    def _told(self, column: Column) -> int:
        """The bound that the validator names when a size is far too great, or 0."""
        if column not in self._fitted.sizes:
            return 0
        message = self._objection(edited({self._spots(column)[0]: str(_TOO_MANY)}))
        return max(numbers_in(message or "") - {_TOO_MANY}, default=0)

    def _find_total(self, column: Column) -> None:
        """If two test cases cannot both have the greatest size, that is taken for their total."""
        high, tests = self.shape.domains[column].high, self.shape.count_of(column)
        if high and high >= _FAR and tests and tests.formula == "{}":
            read = compiled(pinned(self.variants[-1], {column: high, tests.columns[0]: 2}))
            texts = (style.make(read, self._random) for style in _FILLINGS[:2])
            if not any(text and self.is_valid(text) for text in texts):
                self._known[column]["total"] = high


def _resized(shape: Shape, text: str, random: Random, *, grows: bool) -> str | None:
    """With one item twice, or else without it."""
    try:
        found = Editable(
            outline(compiled(widened(shape, random.choice([ANY, ANY_LABELLED]))), text)
        )
    except InvalidInput:
        return None
    if not (axes := [axis for axis in found.axes if axis.length > (not grows)]):
        return None
    at = random.randrange((axis := random.choice(axes)).length)
    if grows:
        return found.rearranged(axis, sorted([*range(axis.length), at]))
    return found.without(axis, range(at, at + 1))
