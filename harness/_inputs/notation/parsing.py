"""From a text in the notation to a description."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from itertools import groupby

from harness._inputs.notation.description import (
    NO_LEADING_ZERO,
    ORDERS,
    Choice,
    Description,
    EmptyLine,
    Item,
    Line,
    Loop,
    Note,
    Part,
    Property,
    Rule,
    Series,
    Value,
)
from harness._inputs.notation.expressions import (
    NAME,
    QUOTED,
    BadNotation,
    Expression,
    Name,
    joined,
    parse_expression,
    unquoted,
)

MOST_LINES, _LONGEST_LINE, _DEEPEST = 300, 4000, 8

_ELLIPSIS = r"…|\.\.\.?"
_PART = re.compile(rf"\s*({QUOTED}|-?[0-9]+(?![\w.])|{NAME}|{_ELLIPSIS})")
_NAMES = rf"{NAME}(?:\s*,\s*{NAME})*"
_SUBJECTS = (
    rf"(?:(?:\(\s*(?P<tuple>{_NAMES})\s*\)|(?P<name>{NAME}))\s+(?:(?:is|are)\s+(?:an? )?)?)??"
)
_FLAGS = ("all distinct", "distinct", "permutation", "odd", "even", "prime", "balanced", *ORDERS)
_PROPERTIES = [
    re.compile(_SUBJECTS + pattern)
    for pattern in (
        rf"(?P<kind>{'|'.join(_FLAGS)}|symmetric|{NO_LEADING_ZERO})",
        r"(?P<kind>letters|once|border|diagonal)\s+(?P<words>\S.*)",
        r"(?P<kind>in)\s*\{(?P<words>.+)\}",
        r"(?P<words>[0-9]{1,2}) (?P<kind>decimals)",
        r"(?P<words>(?:(?:simple|connected|acyclic) )*)(?P<kind>tree|graph)"
        rf" on (?P<first>[01])\s*(?:{_ELLIPSIS})(?P<last>.+)",
    )
]
_COUNTED = re.compile(r"(?P<last>[^:\"]+?)\s+(?:times?|lines?)")
_FOR = re.compile(rf"for (?P<index>{NAME}) in (?P<first>[0-9]{{1,9}})\s*\.\.(?P<last>[^:]+)")
_UNTIL = re.compile(rf"(?:(?P<last>{NAME}) (?:times|lines),? )?until (?P<end>the end|{QUOTED})")
_HEADER = re.compile(rf'((?:{QUOTED}|[^":])*+):(.*)')
_HEADERS = '`n times:`, `n lines:`, `for i in 2..n:`, `until "0":`, `until the end:` or `one of:`'


class BadLine(BadNotation):
    """A line of a description is wrong."""

    def __init__(self, number: int, message: str) -> None:
        super().__init__(message)
        self.number = number


@contextmanager
def blaming(number: int) -> Iterator[None]:
    try:
        yield
    except BadLine:
        raise
    except BadNotation as error:
        raise BadLine(number, str(error)) from None


@dataclass
class _Row:
    number: int
    indent: int
    text: str
    below: list["_Row"] = field(default_factory=list)


def parse_description(text: str) -> Description:
    """Raises `BadLine`."""
    stack = [root := _Row(0, -1, "")]
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        if number > MOST_LINES or len(line) > _LONGEST_LINE or len(stack) > _DEEPEST:
            raise BadLine(number, "the format is too long, or nested too deeply")
        line = line.expandtabs(4)
        row = _Row(number, len(line) - len(line.lstrip()), line.strip())
        while stack[-1].indent >= row.indent:
            stack.pop()
        stack[-1].below.append(row)
        stack.append(row)
    return _block(root.below)


def _block(rows: Sequence[_Row], depth: int = 0) -> Description:
    items = []
    for row in rows:
        with blaming(row.number):
            items.append(_item(row, depth))
    return tuple(items)


def _item(row: _Row, depth: int) -> Item:
    header = _HEADER.fullmatch(row.text)
    if header and re.search(r"(times?|lines?|one of)\s*$|^for |\buntil ", header[1]):
        if depth > _DEEPEST:
            raise BadNotation("the format is nested too deeply")
        return _compound(row, " ".join(header[1].split()), header[2].strip(), depth + 1)
    if row.below:
        raise BadNotation(f"the next line is indented, so this one must be one of {_HEADERS}")
    if row.text in ("empty line", "empty line between"):
        return EmptyLine(row.text.endswith("between"))
    sentence = row.text.strip("? ")
    if re.fullmatch(QUOTED, sentence) and (" " in sentence or sentence != row.text):
        return Note(unquoted(sentence), guessed=sentence != row.text)
    return _line(row.text, row.number)


def _compound(row: _Row, header: str, rest: str, depth: int) -> Loop | Choice:
    """What follows the colon is the body, or if the body is indented below, the loop's rules."""
    is_inline = bool(rest) and (not row.below or rest.endswith(":"))
    body = _block([replace(row, text=rest)] if is_inline else row.below, depth)
    if all(isinstance(x, Note | EmptyLine) or (isinstance(x, Line) and not x.parts) for x in body):
        raise BadNotation("say what is repeated, after the colon or indented below this line")
    if header == "one of":
        lines = tuple(item for item in body if isinstance(item, Line))
        keywords = {line.parts[0] for line in lines if line.parts}
        if len(keywords) < len(body) or not all(isinstance(word, str) for word in keywords):
            raise BadNotation('each line below must start with its own word, such as 1 or "push"')
        return Choice(lines, row.number)
    loop = Loop(0, body, rules=() if is_inline else parse_rules(rest), number=row.number)
    if found := _UNTIL.fullmatch(header):
        until = () if found["end"] == "the end" else tuple(unquoted(found["end"]).split())
        return replace(loop, last=Name(found["last"] or ""), until=until)
    if found := _FOR.fullmatch(header):
        last = parse_expression(found["last"])
        return replace(loop, last=last, first=int(found["first"]), index=found["index"])
    if found := _COUNTED.fullmatch(header):
        return replace(loop, last=parse_expression(found["last"]))
    raise BadNotation(f"expected one of {_HEADERS}")


def _line(text: str, number: int) -> Line:
    if found := re.match(r"(\?\s*)?require\b", text):
        return Line((), parse_rules((found[1] or "") + text[found.end() :]), number)
    words: list[str] = []
    ends = [0]
    while (found := _PART.match(text, ends[-1])) and not text.startswith("  ", ends[-1]):
        words.append(found[1])
        ends.append(found.end())
    rest = text[ends[-1] :]
    is_property = not rest and len(words) > 1 and _property(text)
    if (rest.startswith("  ") or not rest) and not is_property:
        return Line(_parts(words), parse_rules(rest), number)
    # With no gap, it is rules alone, unless they make sense only after some names.
    try:
        return Line((), parse_rules(text), number)
    except BadNotation:
        for count in range(min(len(words), 20), 0, -1):
            with suppress(BadNotation):
                return Line(_parts(words[:count]), parse_rules(text[ends[count] :]), number)
        raise


def _parts(words: Sequence[str]) -> tuple[Part, ...]:
    parts: list[Part] = []
    pending = [*words[::-1]]
    while pending:
        word = pending.pop()
        if re.fullmatch(_ELLIPSIS, word):
            parts.append(_series(parts, pending))
        elif re.fullmatch(NAME, word):
            parts.append(Value(word))
        elif len(literal := unquoted(word).split()) == 1:
            parts += literal
        else:
            raise BadNotation('put each fixed word in quotes of its own, such as "go" "to"')
    return tuple(parts)


def _series(before: list[Part], after: list[str]) -> Series:
    """Takes the names that it is written with from the ends of both lists."""
    starts: list[Name] = []
    while before and isinstance(part := before[-1], Value):
        name = Name(part.name)
        if not re.fullmatch("[0-9]{1,9}", name.subscript) or (
            starts and name.base != starts[0].base
        ):
            break
        starts.append(name)
        before.pop()
    if not (starts and after and (end := Name(after.pop())).base == starts[0].base):
        raise BadNotation("write a list with its first and last item, such as a_1 … a_n")
    return Series(end.base, parse_expression(end.subscript), int(starts[-1].subscript))


def parse_rules(text: str) -> tuple[Rule, ...]:
    """Commas separate rules and list names. A semicolon only separates."""
    return tuple(rule for group in _split(text, ";") for rule in _rules(_split(group, ",")))


def _rules(pieces: Sequence[str]) -> Iterator[Rule]:
    names: list[str] = []
    for is_property, run in groupby(pieces, lambda piece: bool(_property(_unmarked(piece)))):
        if is_property:
            for piece in run:
                found = _property(_unmarked(piece))
                assert found
                for one in [*(replace(found, subjects=(name,)) for name in names), found]:
                    yield Rule(one, guessed=_unmarked(piece) != piece)
                names = []
            continue
        texts = list(run)
        conditions = [parse_expression(_unmarked(text)) for text in texts]
        for start, end, condition in _spans(conditions):
            if isinstance(condition, Name):
                names.append(condition.text)
                continue
            yield Rule(condition, any(_unmarked(text) != text for text in texts[start:end]))
    if names:
        raise BadNotation(f"{names[0]} is no rule: expected one such as 1 ≤ n ≤ 100, or distinct")


def _spans(pieces: Sequence[Expression]) -> Iterator[tuple[int, int, Expression]]:
    """The conditions, each with the range of the pieces that it was joined from."""
    start = 0
    for condition in joined(pieces):
        end = start + 1 + sum(len(group) - 1 for group in getattr(condition, "groups", ()))
        yield start, end, condition
        start = end


def _unmarked(piece: str) -> str:
    return piece.removeprefix("?").removesuffix("?").strip()


def _property(text: str) -> Property | None:
    found = next(filter(None, (pattern.fullmatch(text) for pattern in _PROPERTIES)), None)
    if not found:
        return None
    groups = found.groupdict()
    kind, subjects = groups["kind"], re.findall(NAME, groups["tuple"] or groups["name"] or "")
    words = re.findall(rf"{QUOTED}|[^\s,]+", groups.get("words") or "")
    if kind == "letters":
        words = ["".join(dict.fromkeys("".join(map(_letters, words))))]
    else:
        words = list(dict.fromkeys(map(unquoted, words)))
    if any(len(word.split()) != 1 or word.strip() != word for word in words):
        raise BadNotation("a word has no spaces: write a line of words as a list, w_1 … w_k")
    span = (int(groups["first"]), parse_expression(groups["last"])) if "last" in groups else None
    return Property(kind, tuple(subjects), tuple(words), span)


def _letters(word: str) -> str:
    """Outside quotes, `a-z` is a range."""

    def expanded(found: re.Match[str]) -> str:
        return "".join(map(chr, range(ord(found[0][0]), ord(found[0][2]) + 1))) or found[0]

    if re.fullmatch(QUOTED, word):
        return unquoted(word)
    return re.sub("[a-z]-[a-z]|[A-Z]-[A-Z]|[0-9]-[0-9]|!-~", expanded, word)


def _split(text: str, separator: str) -> list[str]:
    """Not within quotes or brackets, nor within a number such as 200,000."""
    pieces, depth = [""], 0
    for token in re.findall(rf"{QUOTED}|(?<![\w^])[0-9]{{1,3}}(?:,[0-9]{{3}}\b)+|.", text):
        depth = max(0, depth + (token in ("(", "[", "{")) - (token in (")", "]", "}")))
        if token == separator and not depth:
            pieces.append("")
        else:
            pieces[-1] += token
    return [piece.strip() for piece in pieces if piece.strip()]
