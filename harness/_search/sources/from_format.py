"""Inputs of every size, from a format alone."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from math import isqrt
from random import Random
from typing import Literal, get_args

from hypothesis import strategies as st

from harness._inputs import Format, invent, outline
from harness._inputs.choices import LONGEST, Lengths, Pattern, RandomChoices, Values
from harness._model.cases import Attempt
from harness._model.errors import InvalidInput

#: Makes an input, or None if it had no luck.
Maker = Callable[[Random], str | None]

LENGTHS = (2, 3, 4, 6, 8, 12, 20, 30, 100, 300, 2000)
VALUES: tuple[Values, ...] = (*("few", "any", "any magnitude") * 2, *get_args(Values))
#: Inputs with no greater length than this are cheap to make and to throw away.
_CHEAP = 30


@dataclass(frozen=True)
class Style:
    """What kind of input to make."""

    lengths: Lengths
    values: Values
    patterns: tuple[Pattern, ...] = ()
    #: The style of the first length, where it differs.
    first: Lengths | None = None
    #: Whether the first length goes its own way only where it counts test cases, or only elsewhere.
    where: Literal["tests", "no tests"] | None = None
    longest: int | None = None

    def make(self, read: Format, random: Random, tries: int = 1) -> str | None:
        """None if every try broke a rule of the format."""
        for _ in range(tries):
            choices = RandomChoices(random, self.lengths, self.values, self.first, self.longest)
            try:
                parsed = invent(read, choices, self.patterns)
            except InvalidInput:
                continue
            if not parsed.doubts:
                return parsed.text
        return None


def _huge(values: Values, *patterns: Pattern) -> Style:
    return Style("greatest", values, patterns, first=0, where="tests")


#: The worst come first, after two that cost nothing.
LIMITS = {
    "least sizes, least values": Style(0, "least"),
    "least sizes, greatest values": Style(0, "greatest"),
    "greatest sizes, greatest values": _huge("greatest", "equal", "path"),
    "greatest sizes": _huge("any"),
    "greatest sizes, in rising order": _huge("any", "sorted", "path"),
    "greatest sizes, in falling order": _huge("any", "reversed", "star"),
    "greatest sizes, rising and then falling": _huge("any", "peak"),
    "greatest sizes, least values": _huge("least", "equal", "star"),
    "greatest first size, least other sizes": Style(0, "any", ("path",), first="greatest"),
    "greatest first size, half the rest": Style("half", "half", ("equal",), "greatest", "no tests"),
    "greatest later sizes, high values": Style("greatest", "high", first=0, where="no tests"),
    "greatest sizes, values at either bound": _huge("either bound"),
    "sizes at either bound": Style("either bound", "any magnitude"),
}


def bulk_from(read: Format) -> st.SearchStrategy[Maker]:
    styles = st.builds(Style, st.sampled_from(LENGTHS), st.sampled_from(VALUES))
    return styles.map(lambda style: partial(bulk, read, style))


def limits_from(read: Format, check_time: Callable[[], None]) -> dict[str, Maker]:
    return {
        name: partial(limit, read, style, check_time=check_time) for name, style in LIMITS.items()
    }


def bulk(read: Format, style: Style, random: Random) -> str | None:
    # A large input that breaks a `require` is dear, and would most likely break it again.
    is_cheap = isinstance(style.lengths, int) and style.lengths <= _CHEAP
    return style.make(read, random, 20 if is_cheap else 2)


def limit(
    read: Format,
    style: Style,
    random: Random,
    is_valid: Callable[[str], bool] = lambda text: True,
    check_time: Callable[[], None] = lambda: None,
) -> str | None:
    """The input nearest to `style` that the rules allow: it gives up values before sizes."""

    def make(style: Style, longest: int | None) -> str | None:
        check_time()  # one try at the greatest sizes may take seconds
        tries = 4 if longest and longest <= _CHEAP else 1
        texts = (replace(style, longest=longest).make(read, random) for _ in range(tries))
        return next((text for text in texts if text is not None and is_valid(text)), None)

    if style.where and (style.where == "tests") != _has_tests(read, random):
        style = replace(style, first=None)
    for cheap in (_CHEAP, 4):
        for milder in _milder(style):
            if text := make(milder, cheap):
                return _largest(partial(make, milder), cheap, style.longest) or text
    # Some rule may hold only of large inputs.
    return make(style, style.longest)


def smaller(read: Format, style: Style, attempt: Attempt) -> None:
    """Shrink a limit case by making its like with lower sizes, which is quicker than editing it."""
    for longest in (8, 64, 512, 4096, 30_000, 100_000, 300_000):
        text = limit(read, replace(style, longest=longest), Random(0))
        if text and attempt(text):
            return


def _milder(style: Style) -> Iterator[Style]:
    yield style
    if style.values == "greatest":
        yield replace(style, values="high", patterns=("path",))
    # Rising values and the ends of a path differ from each other, and make a range.
    for patterns in ((), ("sorted", "path")):
        yield replace(style, values="any", patterns=patterns)
    yield replace(style, values="few", patterns=())


def _largest(make: Callable[[int | None], str | None], low: int, high: int | None) -> str | None:
    """What `make` gives for about the greatest bound on lengths that it can meet."""
    if text := make(high):
        return text
    high = high or 2 * LONGEST
    while high - low > max(1, low // 5):
        # It rises by steps, since an input that is far too large is the dearest to try.
        middle = max(min(isqrt(low * high), 8 * low), low + 1)
        if larger := make(middle):
            text, low = larger, middle
        else:
            high = middle
    return text


def _has_tests(read: Format, random: Random) -> bool:
    """Whether the first length counts all that follows, and each of those has a size."""
    text = Style(1, "any", first=2).make(read, random, 20)
    found = outline(read, text) if text else None
    return bool(found and found.tests and any(t.counts and t.within for t in found.tokens))
