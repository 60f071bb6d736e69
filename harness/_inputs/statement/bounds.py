"""The comparisons in a sentence, in symbols or in English or Korean words."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from harness._inputs.notation.expressions import (
    FUNCTIONS,
    BadNotation,
    Chain,
    Expression,
    Name,
    call,
    chain,
    joined,
    parse_expression,
)

#: Stands for what a sentence bounds without naming it, as in "each weight is at most 100".
UNNAMED = Name("unnamed")

_SUBSCRIPT = r"(?:'*_(?:[A-Za-z0-9]+|\{(?:[^{}]|\{[^{}]*\}){1,30}\})|(?:\[\w{1,3}\])+)?'?"
#: A letter or two capitals, or a word with a digit or a subscript. The article "a" is none.
NAME = (
    r"(?-i:(?<![A-Za-zÀ-ž0-9_\"%^\\])(?<![A-Za-z]['-])"
    r"(?![aAI] ++(?!and\b|or\b|is\b|are\b|of\b|\w+(?:ing|tes|nts|ans)\b(?: the)|lines\b|[a-z]\b)"
    r"[a-z\"\d])"
    rf"(?:[A-Za-z]{{1,8}}(?=[_\[])|[A-Za-z]{{1,4}}\d(?!\d)|MOD|[A-Z]{{2}}|[A-Za-z]){_SUBSCRIPT}"
    r"(?![A-Za-zÀ-ž\"]|['-]?th\b|-[a-z]{2}|\.[eg]\b))"
)
_NAMES = rf"{NAME}(?:(?:, ?|,? and |[와과] ?){NAME})*"
#: A name before this is a count, and not what its sentence speaks of.
NOT_COUNTING = (
    r"(?! ?개| +(?!are |is )(?:\S+ +)?"
    r"(?:lines|integers|numbers|strings|characters|rows|space|distinct|different))"
)
#: The start of a sentence such as "S is a string of length N, and has at most 9 letters".
DEFINED = re.compile(rf"(?:Each (?:of )?)?({_NAMES}) (?:is|are) (?:an? )?(?:[\w-]+ )?strings?\b")
_SIGNS = "≤<≥>=≠"
_TOKEN = re.compile(rf"\d+(?:\.\d+)?(?:e\d+)?|[A-Za-z][A-Za-z0-9]*{_SUBSCRIPT}|\"[^\"]*\"|\S")
_ATOM = (
    rf"(?:\d+(?:\.\d+)?(?:e\d+)?(?:(?=[ck]m|kg)|[A-Za-z]?(?![A-Za-z\d]))"
    rf"|{NAME})(?:\^(?:\w(?:\d+)?|\{{[^{{}}]+\}}))?"
)
AMOUNT = rf"(?<![\w^.])(?:-|\+)?{_ATOM}(?: ?[-+·*/] ?{_ATOM}){{0,4}}"
_X, _Y = f"(?P<x>{AMOUNT})", f"(?P<y>{AMOUNT})"
_UNIT = r" ?(?:[가-힣]{1,4}?|[ck]?m)??"

#: Each phrase, and how its subject compares with `x`. A `y` is an upper bound too.
_PHRASES = [
    (re.compile(pattern, re.I), sign)
    for pattern, sign in (
        (rf"between {_X}(?: \(inclusive\))? (?:and|to) {_Y}", "≥"),
        (
            rf"(?:length|range|ranging|ranges|integers?|numbers?|values?|is"
            rf"|are) (?:from )?{_X} (?:to|through) {_Y}",
            "≥",
        ),
        (rf"(?:range|interval|∈) ?\[{_X}, ?{_Y}\]", "≥"),
        (
            rf"{_X}{_UNIT}(?:부터|에서|[과와]| ?~) ?{_Y}{_UNIT} ?(?:사이"
            rf"|까지)",
            "≥",
        ),
        (
            r"(?:at most|up to|(?:not|n't|never) exceed(?:s|ing)?|(?:less|smaller) than or equal to"
            rf"|(?:not?|n't)(?: be| have)? (?:more|greater|larger|longer|bigger) than) {_X}",
            "≤",
        ),
        (rf"(?:at least|not? (?:less|smaller|fewer) than|greater than or equal to) {_X}", "≥"),
        (rf"(?:strictly )?(?:less|smaller|fewer) than {_X}", "<"),
        (rf"(?:strictly )?(?:greater|larger) than {_X}", ">"),
        (
            rf"{_X}{_UNIT} ?(?:이하|이내|보다 ?(?:작거나 ?같|같거나 ?작|크지 않)"
            rf"|[을를]? ?(?:넘|초과하)지 ?않)",
            "≤",
        ),
        (rf"최대 ?{_X}", "≤"),
        (rf"{_X}{_UNIT} ?(?:이상|보다 ?(?:크거나 ?같|같거나 ?크|작지 않))", "≥"),
        (rf"{_X}{_UNIT} ?(?:미만|보다 ?작)", "<"),
        (rf"{_X}{_UNIT} ?(?:초과|보다 ?[크큰])", ">"),
    )
]
_KINDS = [
    (
        re.compile(
            r"non-?negative|음이 아닌|음수가 아닌|(?:자연수|양의 정수) ?(?:또는|이거나) 0"
            r"|0 ?(?:또는|이거나) (?:자연수|양의 정수)"
        ),
        0,
    ),
    (re.compile(r"\bpositive|natural numbers?|자연수|양의 ?정수|양수"), 1),
]
_TOPIC = re.compile(
    r"(?<![ 있없하되않주지넘내가오])[은는](?<!같은)(?<!작은)(?<!않은)(?=[ ,])|(?<=[수값])도 "
)
_NOUN = r"(?:[은인의이고며, ]|자연수|정수|실수|\b(?:integers?|numbers?|real|space-separated)\b)*"
_ABSOLUTE = re.compile(r"absolute value|절[댓대] ?값", re.I)
_LENGTH = re.compile(r"length|\blong\b|characters|letters|symbols|digits|길이|글자|자리", re.I)
_SUM = re.compile(r"\bsum\b|\btotal\b|합(?:[은이]|$)", re.I)


@dataclass(frozen=True)
class Bound:
    chain: Chain
    #: Where it stands in its sentence.
    start: int
    end: int
    #: If it is in words: those that say what it bounds.
    topic: str = ""


def bounds_in(sentence: str) -> list[Chain]:
    """The sentence is plain text, as `markup` gives it."""
    return [bound.chain for bound in find_bounds(sentence)]


def find_bounds(sentence: str) -> list[Bound]:
    found, rest = list(_in_symbols(sentence)), sentence
    for bound in found:
        rest = blanked(rest, bound.start, bound.end)
    return sorted([*found, *_in_words(sentence, rest)], key=lambda bound: bound.start)


def blanked(text: str, start: int, end: int) -> str:
    """With the rest where it was."""
    return text[:start] + " " * (end - start) + text[end:]


def names_in_text(text: str) -> list[Name]:
    return [Name(found) for found in re.findall(NAME, text)]


def amount(text: str) -> Expression | None:
    with suppress(BadNotation):
        return parse_expression(re.sub(r"\[(\w+)\](?:\[\w+\])?", r"_\1", text).removeprefix("+"))
    return None


def _in_symbols(sentence: str) -> Iterator[Bound]:
    for run in _formulas(sentence):
        pieces: list[list[re.Match[str]]] = [[]]
        depth = 0
        for token in run:
            depth += (token[0] in "([{") - (token[0] in ")]}")
            if token[0] == "," and not depth:
                pieces.append([])
            else:
                pieces[-1].append(token)
        spans = [(piece[0].start(), piece[-1].end()) for piece in pieces if piece]
        parsed = [amount(sentence[start:end]) for start, end in spans]
        at = 0
        for one in joined(["" if piece is None else piece for piece in parsed]):
            first, at = at, at + 1 + sum(len(group) - 1 for group in getattr(one, "groups", ()))
            if isinstance(one, Chain) and not any("" in group for group in one.groups):
                yield Bound(one, spans[first][0], spans[at - 1][1])


def _formulas(sentence: str) -> Iterator[list[re.Match[str]]]:
    """Runs of mathematical tokens. Brackets around a comparison end a run, as words do."""
    tokens = list(_TOKEN.finditer(sentence))
    breaks, opened = set(), []
    for at, token in enumerate(tokens):
        if token[0] in "([{":
            opened.append(at)
        elif token[0] in ")]}":
            start = opened.pop() if opened else at
            inside = range(start, at + 1)
            if start == at or any(tokens[k][0] in _SIGNS or k in breaks for k in inside):
                breaks |= {start, at}
        elif not _is_mathematical(tokens, at):
            breaks.add(at)
    run: list[re.Match[str]] = []
    for at, token in enumerate(tokens):
        is_break = at in breaks or at in opened
        is_apart = run and run[-1].end() < token.start() and run[-1][0] not in FUNCTIONS
        if is_break or (is_apart and _ends_value(run) and re.match(r"[\w(\"]", token[0])):
            yield run
            run = []
        run += [] if is_break else [token]
    yield run


def _ends_value(run: list[re.Match[str]]) -> bool:
    if run[-1][0] == "|":
        return sum(token[0] == "|" for token in run) % 2 == 0
    return bool(re.search(r"[\w)}\]'\"]$", run[-1][0]))


def _is_mathematical(tokens: list[re.Match[str]], at: int) -> bool:
    word = tokens[at][0]
    if not word[0].isalpha():
        return word[0].isdigit() or word[0] == '"' or word in f"{_SIGNS}+-·*/^|,"
    if not word.isascii() or word in ("and", "or", "if", "for", "is", "of"):
        return False
    beside = [token[0] for token in tokens[max(0, at - 1) : at + 2]]
    is_short = len(word) <= 2 and word not in ("to", "in", "as", "be", "by", "it", "so", "If")
    is_name = is_short or word == "MOD"
    return is_name or word in FUNCTIONS or not word.isalpha() or any(t in _SIGNS for t in beside)


def _in_words(sentence: str, rest: str) -> Iterator[Bound]:
    """`rest` is the sentence without what is in symbols."""
    found: list[tuple[re.Match[str], str, Expression]] = []
    for pattern, sign in _PHRASES:
        for match in list(pattern.finditer(rest)):
            ends = [amount(text) for text in match.groupdict().values()]
            if None not in ends:
                found += ((match, *pair) for pair in zip((sign, "≤"), ends, strict=False))  # type: ignore[misc]
                rest = blanked(rest, *match.span())
    for pattern, least in _KINDS:
        for match in list(pattern.finditer(rest)):
            found.append((match, "≥", least))
            rest = blanked(rest, *match.span())
    for match, sign, limit in found:
        text = rest if match.groupdict() else rest[: match.end()] + sentence[match.end() :]
        subjects, topic = _subjects(text, *match.span(), is_kind=not match.groupdict())
        words = topic + sentence[max(0, match.start() - 12) : match.end() + 12]
        for subject in subjects:
            is_upper = sign in "≤<"
            if match.groupdict() and (_LENGTH.search(words) or _ABSOLUTE.search(words)):
                subject = call("length" if _LENGTH.search(words) else "abs", subject)
            if is_upper and _SUM.search(topic):
                subject = call("sum", subject)
            turned = {"≥": "≤", ">": "<"}.get(sign)
            links = chain(limit, turned, subject) if turned else chain(subject, sign, limit)
            yield Bound(links, *match.span(), topic)


def _subjects(text: str, start: int, end: int, is_kind: bool) -> tuple[list[Expression], str]:
    """What a phrase bounds, and the words that say so."""
    before, after = text[:start], text[end:]
    is_korean = bool(re.search("[가-힣]", text))
    following = re.match(rf"{_NOUN}({_NAMES})(?![은는개의_])", after)
    if following and (not re.match(r"\s*이?[고며]", after) if is_korean else is_kind):
        return [*names_in_text(following[1])], ""
    if is_kind and re.match(r" *(?:integers|numbers)", after):
        return [UNNAMED], _english_subjects(before)[1]
    return _korean_subjects(before) if is_korean else _english_subjects(before)


def _korean_subjects(before: str) -> tuple[list[Expression], str]:
    """The topic is what the last 은 or 는 marks."""
    marks = [*_TOPIC.finditer(before)]
    topic = before[: marks[-1].start()] if marks else before
    topic = re.split(r"[고며], |[고며] |에는? |[은는] (?=\S+의 |각|모든)", topic)[-1]
    aspect = "(?:의 (?:길이|크기|값|합|총합|범위|절[댓대]값|원소))?"
    named = re.search(rf"({_NAMES})[ ()]*{aspect}$", topic)
    return [*names_in_text(named[1])] if named else [UNNAMED], topic


def _english_subjects(before: str) -> tuple[list[Expression], str]:
    """The last names of the clause, if they are near and count nothing."""
    clause = re.split(r"[;:]|, (?:and|where|but) |\bthat\b", before)[-1]
    summed = re.search(rf"\b(?:sum|total)(?: all| the| values?| of)* ({AMOUNT}|\|{NAME}\|)", clause)
    if summed and not re.match(r" (?:given|lines|strings)", clause[summed.end() :]):
        return [amount(summed[1]) or UNNAMED], clause
    if defined := DEFINED.match(clause):
        return [*names_in_text(defined[1])], clause
    named = [*re.finditer(rf"{_NAMES}{NOT_COUNTING}(?![\w,]*, ?\w\b)", clause)]
    between = clause[named[-1].end() :] if named else "each"
    if len(between.split()) > 7 or re.search(r"\b(?:lines?|each|contains?)\b", between):
        return [UNNAMED], clause
    return [*names_in_text(named[-1][0])], clause
