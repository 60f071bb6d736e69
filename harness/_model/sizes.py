"""How large an input is, in the ways that can make a program slow."""

from typing import NamedTuple

_GLIMPSE = 10_000


class Size(NamedTuple):
    """A program may be slow for many records, for long ones, or for great numbers."""

    lines: int
    longest_line: int
    longest_word: int

    @classmethod
    def of(cls, text: str) -> "Size":
        lines = text.split("\n")
        longest = max(lines, key=len)
        # A few words tell the magnitude, and an input may have millions.
        words = (*text[:_GLIMPSE].split(), *text[-_GLIMPSE:].split(), *longest.split(" ", 50)[:50])
        return cls(len(lines), longest.count(" ") + 1, max(map(len, words), default=0))

    def reaches(self, other: "Size") -> bool:
        return all(mine >= 0.9 * theirs for mine, theirs in zip(self, other, strict=True))
