"""Text as people save or paste it."""

import os
import re
import sys
from pathlib import Path
from typing import BinaryIO

from harness._model.errors import HarnessError, InvalidInput

LARGEST_INPUT = 64 * 2**20

#: They are tried in this order, unless a byte order mark says otherwise. Any bytes are Latin-1.
_ENCODINGS = ["utf-8", "cp949", "cp1252", "latin-1"]
_ODD_SPACE = re.compile("[\u00a0\u1680\u2000-\u200a\u202f\u205f\u3000]")
_INVISIBLE = re.compile("[\u200b\u2060\ufeff]|\x1a\\s*\\Z")
_LINE_END = re.compile("\r*\n|[\r\x85\u2028\u2029]")


def decode(data: bytes) -> str:
    """Decode a file of unknown encoding. It never fails."""
    if data.isascii():  # the library would say the same, but it takes 50 ms to import
        return data.decode()
    from bs4.dammit import UnicodeDammit

    return UnicodeDammit(data, user_encodings=_ENCODINGS).unicode_markup or ""


def encoding_of(data: bytes) -> str:
    """The codec with which `decode` reads these bytes."""
    from bs4.dammit import UnicodeDammit

    return UnicodeDammit(data, user_encodings=_ENCODINGS).original_encoding or "utf-8"


def tidy(text: str) -> str:
    """Undo what editors and web pages do to an input, keeping its line numbers."""
    return "\n".join(_lines(text)).rstrip("\n") + "\n"


def ends_blank(text: str) -> bool:
    """Whether `tidy` takes an empty last line away. That line may be a list of no items."""
    lines = _lines(text)
    return lines[-2:] == ["", ""] and any(lines)


def _lines(text: str) -> list[str]:
    text = _INVISIBLE.sub("", _ODD_SPACE.sub(" ", text))
    return [line.rstrip() for line in _LINE_END.split(text)]


def read_text(path: Path | str) -> str:
    """An input or answer file as it is written; `-` is standard input."""
    if path == "-":
        return _read(sys.stdin.buffer, "standard input")
    try:
        with open(path, "rb") as file:  # noqa: PTH123 (a Path for each of many cases is slow)
            return _read(file, str(path))
    except OSError as error:
        raise HarnessError(f"cannot read {path}: {error.strerror}") from error


def read_input(path: Path | str) -> str:
    """The tidied text of a file."""
    return tidy(read_text(path))


def _read(file: BinaryIO, name: str) -> str:
    data = file.read(2**16)  # a read sets aside all the memory that it may need
    if len(data) == 2**16:
        data += file.read(LARGEST_INPUT)
    if len(data) > LARGEST_INPUT:
        most = LARGEST_INPUT // 2**20
        raise InvalidInput(f"{name} is larger than {most} MB, the most that an input may be")
    return decode(data)


def shown(path: Path | str) -> str:
    """A path as the user would type it from here."""
    # Path.relative_to would take most of the time of listing a large corpus.
    text, here = str(path), os.getcwd()  # noqa: PTH109
    return "." if text == here else text.removeprefix(here.rstrip(os.sep) + os.sep)
