"""Shrinking with no format, along the shapes that are inferred from the input."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from functools import partial

from harness._inputs import outline
from harness._inputs.inference import examples_among, infer
from harness._inputs.inference.describing import compiled
from harness._inputs.inference.fitting import fit
from harness._inputs.inference.layout import SplitText
from harness._inputs.inference.search import ANY_TEXT
from harness._inputs.inference.shape import Shape
from harness._inputs.inference.widening import ANY, ANY_LABELLED, widened
from harness._inputs.outline import Axis, Outline
from harness._inputs.shrink import Shrinker, runs, structure, until_stuck
from harness._model.cases import Case
from harness._model.errors import InvalidInput

#: The reference's answer to an input, or `InvalidInput`.
Answer = Callable[[str], str]

#: So many rival shapes are tried.
_RIVALS = 4
#: Up to so many test cases are tried one by one.
_FEW_TESTS = 16
_WORD = re.compile(r"[0-9]+|[^\s0-9]+")
#: Stands for a space that is part of a word, as in a maze whose floor is blank.
_SPACE = "\N{OPEN BOX}"


def reduce(shrinker: Shrinker, examples: Sequence[str] = ()) -> None:
    """The shrinker must reject invalid inputs. `examples` are valid ones."""
    if re.search(r"^ | {2}\S", shrinker.best.text, re.MULTILINE):
        hidden = re.sub(
            r".*[^\d\s-].*", lambda line: line[0].replace(" ", _SPACE), shrinker.best.text
        )
        _reduce(
            Shrinker(
                Case(hidden, ""),
                lambda text: Case(text, ""),
                lambda case: shrinker.still_fails(case.text.replace(_SPACE, " ")),
                shrinker.check_time,
            ),
            (),
        )
    _reduce(shrinker, examples)


def isolate(shrinker: Shrinker, examples: Sequence[str], answer: Answer | None) -> bool:
    """Delete whole test cases, which needs no validator. False if there seem to be none."""
    text = shrinker.best.text
    for shape in _shapes(shrinker, examples):
        found = outline(compiled(widened(shape, ANY)), text)
        if not (tests := found.tests):
            continue

        def only(kept: Collection[int], found: Outline = found, tests: Axis = tests) -> str:
            return found.without((tests, at) for at in range(tests.length) if at not in kept)

        sizes = Counter(token.within[0][1] for token in found.tokens if token.within)
        if answer:
            halves = range(tests.length // 2), range(tests.length // 2, tests.length)
            are_tests = tests.length > 1 and _are_independent(text, halves, only, answer)
        else:
            are_tests = any(map(shape.counts_tests, shape.domains))
        if are_tests:
            _keep_fewest(shrinker, sorted(sizes, key=sizes.__getitem__), only)
            return True
    return False


def _are_independent(
    text: str, halves: Sequence[range], only: Callable[[Collection[int]], str], answer: Answer
) -> bool:
    """Whether the answers to two halves make up the whole answer, but for the cases' numbers."""
    try:
        whole, one, other = (_WORD.findall(answer(t)) for t in (text, *map(only, halves)))
    except InvalidInput:
        return False
    return bool(one and other and len(whole) == len(one) + len(other)) and all(
        word == part or (part.isdecimal() and word == str(int(part[:9]) + len(halves[0])))
        for word, part in zip(whole, one + other, strict=True)
    )


def _keep_fewest(
    shrinker: Shrinker, kept: list[int], only: Callable[[Collection[int]], str]
) -> None:
    """`kept` has the shortest test case first."""
    while len(kept) > _FEW_TESTS:
        halves = kept[: len(kept) // 2], kept[len(kept) // 2 :]
        if not (half := next((h for h in halves if shrinker.still_fails(only(set(h)))), None)):
            break
        kept = half
    if any(shrinker.still_fails(only({test})) for test in kept[:_FEW_TESTS]):
        return
    # No case fails alone, so something is left over from one to the next.
    for start, width in runs(len(kept)):
        fewer = kept[:start] + kept[start + width :]
        if fewer and shrinker.attempt(only(set(fewer))):
            kept = fewer


def _reduce(shrinker: Shrinker, examples: Sequence[str]) -> None:
    def along_new_shapes() -> None:
        shapes = [*_shapes(shrinker, examples), fit(ANY_TEXT, [SplitText(shrinker.best.text)])]
        wide = (widened(s, level) for s in shapes if s for level in (ANY_LABELLED, ANY))
        formats = dict.fromkeys(map(compiled, wide))
        structure.reduce(shrinker, *(partial(outline, read) for read in formats))

    until_stuck([along_new_shapes], lambda: shrinker.best)


def _shapes(shrinker: Shrinker, examples: Sequence[str]) -> list[Shape]:
    known = [*examples, *(case.text for case in shrinker.history)]
    return infer([shrinker.best.text, *examples_among(known, str)])[:_RIVALS]
