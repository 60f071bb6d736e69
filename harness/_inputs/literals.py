"""The numbers and words that programs mention: likely bounds, and keywords that no sample shows."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

_NUMBER = re.compile(r"(?<![\w.])(?:(\d) ?\* ?)?(\d[\d_']{0,25})(?:(e|\^| ?\*\* ?)(\d\d?))?")
_QUOTED = re.compile(r"""(["'])((?:(?!\1)[^\\\n]){1,200})\1""")
_MOST_WORDS = 80
#: A text of more words than this is a message, and no part of an input.
_PHRASE = 3


@dataclass(frozen=True)
class Literals:
    numbers: frozenset[int] = frozenset()
    words: tuple[str, ...] = ()

    @classmethod
    def of(cls, sources: Iterable[str]) -> "Literals":
        text = "\n".join(sources)
        quoted = (found[2] for found in _QUOTED.finditer(text))
        pieces = (piece.split() for one in quoted for piece in re.split(r"[|()]", one))
        words = (word for piece in pieces if len(piece) <= _PHRASE for word in piece)
        return cls(numbers_in(text), tuple(dict.fromkeys(words))[:_MOST_WORDS])


def numbers_in(text: str) -> frozenset[int]:
    """Also those written as `2e5`, `2*10^5` or `2 * 10**5`."""
    found = set()
    for factor, digits, operator, exponent in _NUMBER.findall(text):
        number = int(re.sub("[_']", "", digits))
        if operator:
            number = number * 10 ** int(exponent) if operator == "e" else number ** int(exponent)
        found.add(number * int(factor or 1))
    return frozenset(number for number in found if number < 2**64)
