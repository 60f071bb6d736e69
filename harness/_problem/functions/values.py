"""Arguments and answers as JSON: an input has one value a line, and an answer is one value."""

import ast
import json
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from harness._model.errors import InvalidInput

_CONSTANTS = {"true": True, "false": False, "null": None}


def written(values: Sequence[Any]) -> str:
    return "".join(json.dumps(value, ensure_ascii=False) + "\n" for value in values)


def arguments_in(text: str) -> list[Any]:
    values = []
    for number, line in enumerate(text.split("\n"), 1):
        try:
            values += [json.loads(line)] if line.strip() else []
        except (ValueError, RecursionError):
            message = f"line {number}: expected one JSON value, found {line[:40]}"
            raise InvalidInput(message) from None
    return values


def value_in(text: str) -> Any:
    """A value as a statement writes it. What is neither JSON nor Python is a string."""
    text = re.sub(r"\s*\n\s*", " ", text.strip()).replace("\xa0", " ")
    text = text.translate(str.maketrans("“”\u2018\u2019", "\"\"''"))
    with suppress(ValueError, RecursionError):
        return json.loads(text)
    if re.fullmatch(r"-?\d{1,3}(,\d{3})+", text):
        return int(text.replace(",", ""))
    with suppress(ValueError, SyntaxError, RecursionError, MemoryError):
        return _literal(ast.parse(text, mode="eval").body)
    if text.startswith("[") and text.endswith("]") and "[" not in text[1:]:
        return [value_in(item) for item in text[1:-1].split(",")]
    return text


def as_typed(value: Any, kind: str) -> Any:
    """With quotes where a signature's type calls for them and a statement has left them out."""
    if isinstance(value, list):
        return [as_typed(item, kind) for item in value]
    return str(value) if type(value) is int and re.search("[Ss]tr|[Cc]har", kind) else value


def _literal(node: ast.expr) -> Any:
    match node:
        case ast.List(items):
            return [_literal(item) for item in items]
        case ast.Name(word):
            return _CONSTANTS.get(word, word)
    if isinstance(value := ast.literal_eval(node), int | float | str | None):
        return value
    raise ValueError("JSON has no such value")
