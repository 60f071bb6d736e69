"""What one sentence demands of the input, and whether it says more than was understood."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from string import ascii_lowercase, ascii_uppercase, digits

from harness._inputs.notation.arithmetic import constant
from harness._inputs.notation.description import NO_LEADING_ZERO, Property
from harness._inputs.notation.expressions import (
    Call,
    Chain,
    Expression,
    Name,
    call,
    chain,
    names_in,
)
from harness._inputs.statement.bounds import (
    DEFINED,
    NAME,
    NOT_COUNTING,
    UNNAMED,
    amount,
    blanked,
    find_bounds,
    names_in_text,
)
from harness._inputs.statement.sections import Sentence, Statement

#: `a_1, a_2, …, a_n` with anything between its items, and with or without its underscores.
SERIES = re.compile(
    r"(?<![A-Za-z])(?P<base>[A-Za-z]{1,8}?)_?(?P<first>\d|\{[^{}]{1,12}\})(?P<gap>[ ,<≤>≥+]*)"
    r"(?:(?P=base)_?(?:\d|\{[^{}]{1,12}\})[ ,<≤>≥+]*){0,4}…[ ,<≤>≥+]*(?:and )?"
    r"(?:(?P=base)_\{[^{}]{1,12}\}[ ,<≤>≥]+(?=(?P=base)_))?"
    r"(?P=base)_?(?P<last>\{(?:[^{}]|\{[^{}]*\}){1,30}\}|[A-Za-z0-9]{1,3}(?: ?- ?1\b)?)"
)
#: The same, where the value of its first or last item may be given.
_FIXED_SERIES = re.compile(
    rf"(?:(?<![\w^])(?P<start>-?\d+) ?= ?)?{SERIES.pattern}(?: ?= ?(?P<end>\d+)(?![\w^]| ?·))?"
)
_SIGMA = re.compile(
    r"\bsum(?= ?[_^]| [A-Za-z|]\w?[_|]| [A-Z]\b| [a-z] ?[≤<])"
    r"(?: ?_(?:\{[^{}]*\}|\w))?(?:\^(?:\{[^{}]*\}|\w))? ?([^≤<=]{1,20}?)(?=[≤<=]| is |$)"
)
_VALUE = r'(?:-?\d+|"[^"\s]{1,20}")'
_AT_LEAST_ONE = r"(?:an?|some|at least one|one or more)"
_THERE_IS = r"There (?:is|exists?|are) {} \(?[ij](?:, ?j)?\)? (?:\([^()]*\) )?(?:such that|with) "
_CONTAINS = rf"({NAME}) (?:contains|has) "
_OF_A_LETTER = r" (?:occurrences? of )?(\"\S\")(?:'?s)?$"
#: Ways of saying a rule, and how to say it so that the rest of the reader understands it.
_REWORDINGS = [
    (re.compile(pattern), plainer)
    for pattern, plainer in (
        (rf"({NAME}) ?= ?({_VALUE}) or (?:\1 ?= ?)?({_VALUE})", r"\1 is \2 or \3"),
        (rf"({NAME}) ?≠ ?({NAME}) or ({NAME}) ?≠ ?({NAME})", r"(\1, \3) ≠ (\2, \4)"),
        (rf"The i-th character of ([A-Za-z])_i is ({_VALUE})$", r"\1_{i,i} = \2"),
        (_THERE_IS.format(_AT_LEAST_ONE) + rf"({NAME}) ?([≥>]) ?(-?\d+)$", r"max(\1) \2 \3"),
        (_THERE_IS.format(_AT_LEAST_ONE) + rf"({NAME}) ?([≤<]) ?(-?\d+)$", r"min(\1) \2 \3"),
        (_THERE_IS.format(_AT_LEAST_ONE) + rf"({NAME}) ?= ?({_VALUE})$", r"count(\1, \2) ≥ 1"),
        (_CONTAINS + _AT_LEAST_ONE + _OF_A_LETTER, r"count(\1, \2) ≥ 1"),
        (_CONTAINS + r"at least (\w)" + _OF_A_LETTER, r"count(\1, \3) ≥ \2"),
        (_CONTAINS + "exactly two" + _OF_A_LETTER, r"count(\1, \2) = 2"),
    )
]
_ONCE = re.compile(
    rf"{_THERE_IS.format('exactly one')}{NAME} ?= ?\"\S\"|exactly one (?:\w+ )?\"\S\"(?!,? and)"
    r'|(?:"\S",? (?:and )?)*"\S" (?:each )?(?:occurs?|appears?|exists?) exactly once'
)
#: A sentence with one of these bounds only some of the tests.
_OF_SOME_TESTS = re.compile(
    r"pretests?\b|subtasks?\b|points will be|test (?:set|group)|서브태스크|부분 ?(?:점수|문제)",
    re.I,
)
#: A comparison that follows this picks out a case, and is no rule.
_CONDITION = re.compile(r"\b(?:[Ii]f|[Ww]hen) $")
_PARITY = re.compile(
    rf"(?:(sum\(.{{1,20}}?\)|\|{NAME}\||{NAME}(?: ?[-+·] ?{NAME}){{1,5}})|length of ({NAME}))"
    r" is (?:an )?(odd|even)"
)
_MULTIPLE = re.compile(rf"({NAME})(?:[은는] (\d+)의 배수| is (?:a multiple of|divisible by) (\d+))")
_ORDERS = {"<": "increasing", "≤": "non-decreasing", ">": "decreasing", "≥": "non-increasing"}
_ALPHABETS = {
    (
        r"lower[- ]?case|small (?:english |latin )?letters|소문자"
        r"|\"?\ba\"? ?(?:-|to|~|부터) ?\"?z\b"
    ): ascii_lowercase,
    r"upper[- ]?case|capital|대소?문자|대, ?소문자|\bupper(?= (?:and|or) lower)": ascii_uppercase,
    (
        r"(?:(?<!number )(?<!sum )of|and|or|only|\b\w) (?:decimal |single )?digits"
        r"|숫자(?:로만|와|,) |숫자로 (?:이루|구성)|[와,] 숫자|\"0\" ?(?:-|to|through) ?\"9\""
    ): digits,
    (
        r"binary (?:string|sequence)|0과 1|이진 ?(?:문자열|코드|수)|zeroe?s and ones"
        r"|\b0 (?:and|or) 1\b"
    ): "01",
}
_ALPHABETS["alphanumeric"] = ascii_lowercase + ascii_uppercase + digits
_QUOTED = re.compile(r'"([^"\s]{1,20})"')
_BARE_LETTERS = re.compile(
    r"(?<![\w\"])[A-Z0-9](?:(?:,? or |,? and |, ?|[와과] | 또는 )[A-Z0-9](?![A-Za-z0-9_])){1,25}"
)
_NAMED_LETTERS = re.compile(rf"(?: (?:English |Latin )?letters)? ({_BARE_LETTERS.pattern})(?!, ?…)")
_OPTIONS = re.compile(
    r"(?:\bis(?: either| one of)?|\bare(?: either)?|=|∈ ?\{|[은는]) ?"
    r"(-?\d+(?:(?:, ?|,? or | 또는 |, 또는 )-?\d+)++)(?! ?[·^≤<\d]|, ?…)"
    r"|(\d+(?:, \d+)+)(?=으?로만? 이루| ?중)"
)
_DECIMALS = re.compile(
    r"(?:(?:at most|up to|exactly|no more than) )?(\d\d?|one|two|three|four|five|six)"
    r" (?:decimal\w*|digits? after)|소수점 ?(?:아래|이하)? ?(?:최대 )?(\d\d?|첫|둘|셋|넷)",
    re.I,
)
_NUMERALS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_NUMERALS |= {"첫": 1, "둘": 2, "셋": 3, "넷": 4}
GRAPH_WORDS = ("no repeated edge", "no loop", "simple", "tree", "connected")
#: Rules in words. Those of graphs come first, since they use words that others look for.
_WORDED = [
    (kind, re.compile(pattern, re.I))
    for kind, pattern in (
        (
            "no repeated edge",
            r"(?:at most|no more than) (?:one|1) (?:\w+ ){0,2}?(?:edge|road|street|path"
            r"|connection|way)"
            r"(?: \w+){0,3}? (?:(?:between|connect\w*) (?:any|each|every|a|them)|from)(?: \w+){0,4}"
            r"|\b(?:no|neither|not?r? \w+|without)\b[\w\s,-]{0,30}?(?:multi(?:ple |-)|parallel "
            r"|duplicate |double )(?:edges|roads)"
            r"|(?:간선|도로|길|관계)[^.]{0,15}(?:중복|여러 ?번|두 ?번|한 ?번만"
            r"|최대 (?:1|한) ?개)[^.]{0,14}?(?:않|없|주어진)",
        ),
        ("no loop", r"(?:\b(?:no|not? \w+|without) )?(?:any )?self[- ]loops?|\bno loops"),
        ("simple", r"\bsimple\b(?=[\w ,]{0,30}graph)|graph is simple|\band simple|단순 그래프"),
        ("tree", r"\btree\b|트리"),
        (
            "connected",
            r"(?<!dis)connected\b(?=[\w ,]{0,30}graph|$| and)|연결 ?그래프"
            r"|(?:(?:always )?possible to|can) (?:\w+ ){1,3}(?:between|from|reach) (?:any"
            r"|every|each)(?: \w+){1,7}",
        ),
        ("permutation", r"permutation|순열"),
        (
            "increasing",
            r"(?:strictly )?(?<!non-)(?<!non)(?:increasing|ascending)(?: order)?|오름차순"
            r"|증가하는 순서?(?:으?로|대로)"
            r"|작은 (?:\S+ ?)?부터 큰 (?:\S+ ){0,2}?순서?(?:으?로|대로)",
        ),
        ("non-decreasing", r"non-?decreasing(?: order)?|비내림차순"),
        ("non-increasing", r"non-?increasing(?: order)?|비오름차순"),
        (
            "decreasing",
            r"(?:strictly )?(?:decreasing|descending)(?: order)?|내림차순|감소하는 순서?으?로",
        ),
        (
            "distinct",
            r"distinct|(?<!\ba )\bunique\b|(?:are|all|pairwise) different"
            r"|\bno two\b[^.]{0,50}(?:same|equal|coincide)"
            r"|\bno \w+ (?:\w+ ){1,3}(?:twice|more than once)"
            r"|(?:서로|모두) (?:다르|다른|달라)|중복[^.]{0,12}?(?:않|없)"
            r"|같[은지][^.]{0,25}?(?:없|않)",
        ),
        (
            NO_LEADING_ZERO,
            r"(?:no|without|n[o']t (?:contain|have))(?: \w+)? leading zeroe?s?"
            r"|0으로 시작하(?:지 ?않|는 (?:\S+ )?없)",
        ),
        ("prime", r"(?:is|are)(?: an?| all)? primes?|[은는] 소수(?!점)"),
        ("odd", r"(?:is|are|an)(?: always| an)? odd|[은는] (?:항상 )?홀수"),
        ("even", r"(?:is|are|an)(?: always| an)? even|[은는] (?:항상 )?짝수"),
    )
]
#: What allows, or only explains.
_HARMLESS = re.compile(
    r"\d\d-bit|%lld|%I64d|independently|(?<!\w)i[fs] \w+ (?:equals|is equal)"
    r"|\w equals \d, if|not necessarily|not guaranteed|\b(?:may|might|could) (?!assume|not)"
    r"|\bcan (?:be|have|contain|coincide|exceed)|(?:numbered|labell?ed)(?: \w+){0,3} from"
    r"|[도수] (?:있다|있음|있으며)|^(?:all|the) .{0,25}(?:are|is an) integers?$|following format"
    r"|(?:is|are)(?: all| both| an)? integers?$|정수(?:이?다)?$",
    re.I,
)
_IDIOMS = re.compile(
    r"only (?:\w+ )?(?:line|string|integer|number)"
    r"|exactly \w (?:symbols|characters|integers|numbers|lines)"
    r"|(?:only|exactly) (?:of |one |two |three )(?:input |integers?)?"
    r"|without (?:\w+ )?(?:spaces|quotes)"
    r"|(?:공백|빈 ?칸|띄어쓰기)[이은]? ?없[이다]|non-?empty|starts? with (?:an?|the integer"
    r"|two|three|one)\b|순서대로|하나씩"
    r"|(?:빈 ?칸|공백)이 하나 이상|no spaces|\(?inclusive\)?|respectively|\bif provided"
    r"|always holds?|(?:항상|always) {3}|\bvalid(?= +$)",
    re.I,
)
_DEMANDS = re.compile(
    r"[≤<≥>≠]|\b(?:always|never|no|not(?!-)|none|neither|exactly|precisely|at least|at most"
    r"|distinct|different|unique|exists?|possible|must|only|sorted|(?:wise|cal|ing) order|valid"
    r"|correct|primes?|divisible"
    r"|multiple of|without|except|unless|convex|once|twice|(?:is|are) equal to the|fits?|ends? with"
    r"|starts? with|cannot)\b|n't\b"
    r"|항상|없|않|적어도|최소|최대 ?\d|정확히|중복|존재|반드시|정렬[되된]|보다 ?[작크큰]"
    r"|순으로|이하|이상|[만뿐] ?(?:입력|주어|있|이다)"
    r"|유일|배수|제외|올바른|가능한|[한두] 개(?:이|만|씩)|하나[만이]",
    re.I,
)
_PROMISES = re.compile(r"guarantee|\b(?:may|can) assume|보장|가정(?:한|해)", re.I)


@dataclass(frozen=True)
class Claim:
    says: Expression | Property
    #: Where it stands in its sentence.
    at: int = 0
    #: The words that say what it is about, if it names nothing.
    topic: str = ""
    #: Whether it only fills a gap, as "positive" does beside `2 ≤ n`.
    is_weak: bool = False


@dataclass(frozen=True)
class Reading:
    sentence: Sentence
    claims: tuple[Claim, ...]
    #: Whether it seems to demand more than its claims do.
    says_more: bool


def read_sentence(sentence: Sentence) -> Reading:
    if _OF_SOME_TESTS.search(sentence.text):
        return Reading(sentence, (), says_more=False)
    reader = _Reader(sentence.text)
    claims = tuple(reader.claims())
    rest = _IDIOMS.sub("", reader.rest)
    if sentence.section == "story":
        # Most statements promise that an answer can be written modulo a prime.
        says_more = bool(re.search("guarantee|보장", rest)) and not re.search("fraction|기약", rest)
        says_more &= not claims or bool(_DEMANDS.search(rest))
    elif _HARMLESS.search(sentence.text) and not claims:
        says_more = False
    else:
        is_rule = sentence.section == "constraints" or _PROMISES.search(rest)
        says_more = bool(_DEMANDS.search(rest) or (is_rule and not claims))
    return Reading(sentence, claims, says_more)


def describes_input(statement: Statement) -> bool:
    """Whether it has a section on the input, and demands anything of it."""
    claims = (read_sentence(sentence).claims for sentence in statement.sentences)
    return statement.has_input_section and any(claims)


class _Reader:
    def __init__(self, text: str) -> None:
        self._orders: list[Claim] = []
        for pattern, plainer in _REWORDINGS:
            text = pattern.sub(plainer, text)
        self._text = _FIXED_SERIES.sub(self._item, _SIGMA.sub(r"sum(\1)", text))
        #: What has not been understood so far. All of it stays in its place.
        self.rest = self._text

    def _item(self, series: re.Match[str]) -> str:
        """A series stands for each of its items, or for their sum."""
        item, sign = f"{series['base']}_i", series["gap"].strip(" ,")
        item, link = f"sum({item})" if sign == "+" else item, "="
        if sign in _ORDERS:
            self._orders.append(Claim(Property(_ORDERS[sign], (item,))))
            link = "≤" if sign in "<≤" else "≥"
            for index, value in ("first", "start"), ("last", "end"):
                if series[value] and (one := amount(f"{series['base']}_{series[index]}")):
                    self._orders.append(Claim(chain(one, "=", int(series[value]))))
        return f" {link} ".join(filter(None, [series["start"], item, series["end"]]))

    def _take(self, start: int, end: int) -> None:
        self.rest = blanked(self.rest, start, end)

    def claims(self) -> Iterator[Claim]:
        yield from self._orders
        if re.search(r"\d\d-bit|%lld", self._text):
            return
        if found := _DECIMALS.search(self.rest):
            self._take(*found.span())
            places = (found[1] or found[2]).lower()
            yield Claim(Property("decimals", (), (str(_NUMERALS.get(places, places)),)))
        for found in _MULTIPLE.finditer(self.rest):
            self._take(*found.span())
            yield Claim(chain(call("%", Name(found[1]), int(found[2] or found[3])), "=", 0))
        for found in _PARITY.finditer(self.rest):
            if subject := amount(found[1] or f"|{found[2]}|"):
                self._take(*found.span(3))
                yield Claim(chain(call("%", subject, 2), "=", int(found[3] == "odd")))
        for found in _ONCE.finditer(self.rest):
            self._take(*found.span())
            yield Claim(Property("once", (), tuple(_QUOTED.findall(found[0]))), found.start())
        yield from self._options()
        for bound in find_bounds(self.rest):
            self._take(bound.start, bound.end)
            if _CONDITION.search(self._text[: bound.start]):
                continue
            for says in _as_rules(bound.chain):
                is_kind = not re.search(
                    r"[\d≤<≥>=≠]|[A-Z]|\b[a-z]\b", self._text[bound.start : bound.end]
                )
                yield Claim(says, bound.start, bound.topic, is_kind)
        yield from self._lengths()
        yield from self._letters()
        for kind, pattern in (
            _WORDED if not _HARMLESS.search(self._text) else _WORDED[: len(GRAPH_WORDS)]
        ):
            # One phrase may deny both loops and repeated edges.
            for found in pattern.finditer(self._text if kind == "no loop" else self.rest):
                self._take(*found.span())
                yield Claim(
                    Property(kind, self._subjects(*found.span())), found.start(), self._text
                )

    def _subjects(self, start: int, end: int) -> tuple[str, ...]:
        """The names just after a word such as "distinct", or else the last ones before it."""
        names = rf"\(?{NAME}(?:(?:, ?|,? and |[와과] ?){NAME})*\)?"
        after = re.match(
            rf"\w* (?:of )?(?:(?:integers?|numbers?|정수|자연수) )?({names})(?!개)",
            self._text[end:],
        )
        if not after and (defined := DEFINED.match(self._text)):
            return tuple(name.text for name in names_in_text(defined[1]))
        found = re.finditer(rf"({names}){NOT_COUNTING}", _without_bounds(self._text))
        before = [one[1] for one in found if one.end() <= start]
        if not after and re.match(r" (?:\w+ )?(?:integers|numbers)", self._text[end:]):
            return ()
        is_of = after and self._text[end:].startswith(" of") and before
        text = after[1] if after and not is_of else before[-1] if before else ""
        return ("(",) * (text[:1] + text[-1:] == "()") + tuple(n.text for n in names_in_text(text))

    def _options(self) -> Iterator[Claim]:
        for found in _OPTIONS.finditer(self.rest):
            self._take(*found.span())
            subjects = self._subjects(found.start(), len(self._text))
            yield Claim(
                Property("in", subjects, (*re.findall(r"-?\d+", found[1] or found[2]),)),
                found.start(),
            )

    def _lengths(self) -> Iterator[Claim]:
        size = rf"(?P<size>\d*{NAME}(?: ?[-+] ?\d+(?![\w^]))?|\d+)"
        for pattern in (
            rf"strings? (?:{NAME} )?of length {size}"
            rf"|length-{size.replace('size', 'other')} strings?",
            rf"length of (?:the string |each )?{NAME} is {size}(?! ?[-+^·])",
            rf"길이가 {size}인 (?:\S+ )?문자열",
        ):
            found = re.search(pattern, self.rest)
            if found and (length := amount(found["size"] or found["other"])):
                named = names_in_text(
                    found[0].partition("length")[0]
                    if "string" in found[0].partition("length")[0]
                    else ""
                )
                named = named or names_in_text(
                    found[0][: found.start("size") - found.start()] if found["size"] else ""
                )
                subjects = named or [*map(Name, self._subjects(*found.span()))] or [UNNAMED]
                for subject in subjects:
                    yield Claim(chain(call("length", subject), "=", length), found.start())

    def _letters(self) -> Iterator[Claim]:
        text, letters, starts = _ONCE.sub(lambda once: " " * len(once[0]), self._text), "", []
        singles = {word for word in _QUOTED.findall(text) if len(word) == 1}
        for pattern, alphabet in _ALPHABETS.items():
            # In `the uppercase letters "A" or "B"`, only those two are meant.
            is_narrowed = len(singles & {*alphabet}) > 1 and alphabet[-1] not in singles
            if not is_narrowed and (found := re.search(pattern, text, re.I)):
                listed = _NAMED_LETTERS.match(text, found.end())
                some = re.findall("[A-Z0-9]", listed[1]) if listed else ()
                letters += "".join(some) if some and {*some} < {*alphabet} else alphabet
                starts.append(found.start())
        quoted = list(_QUOTED.finditer(text))
        if len(quoted) > 1 and any(len(found[1]) > 1 for found in quoted):
            words = tuple(dict.fromkeys(found[1] for found in quoted))
            yield Claim(
                Property("in", self._subjects(quoted[0].start(), len(text)), words),
                quoted[0].start(),
            )
            return
        is_of_letters = re.search("either|one of|letters|characters|표시|이루어|문자|중", text)
        bare = None if letters or quoted or not is_of_letters else _BARE_LETTERS.search(self.rest)
        letters += "".join(found[1] for found in quoted if len(found[1]) == 1)
        letters += "".join(re.findall("[A-Z0-9]", bare[0])) if bare else ""
        if len(set(letters)) > 1:
            start = min(
                [*starts, *(found.start() for found in quoted), *([bare.start()] if bare else [])]
            )
            subjects = self._subjects(start, len(text))
            says = Property("letters", subjects, ("".join(dict.fromkeys(letters)),))
            self.rest = re.sub(r"\bonly\b|만(?= )", lambda only: " " * len(only[0]), self.rest)
            yield Claim(says, start, text, is_weak=bool(bare))


def _without_bounds(text: str) -> str:
    """Without the comparisons in brackets, whose names are not what the sentence speaks of."""
    return re.sub(r"\([^()]*[≤<≥>][^()]*\)", lambda found: " " * len(found[0]), text)


def _as_rules(links: Chain) -> Iterator[Expression | Property]:
    """A comparison of two items of a list is a rule for all of it. One of indices is no rule."""
    inner = [one for group in links.groups[1:-1] or links.groups for one in group]
    if {Name("i"), Name("j")} & {*inner} and not any(
        getattr(one, "subscript", "") for one in inner
    ):
        return
    if numerals := [*_as_numerals(links)]:
        yield from numerals
        return
    pairs = [*links.pairs()]
    found = [_of_two_items(*pair) for pair in pairs]
    if not any(found):
        yield links
    for pair, rule in zip(pairs, found, strict=True) if any(found) else ():
        yield rule or chain(*pair)


def _as_numerals(links: Chain) -> Iterator[Expression | Property]:
    """A number that may have thousands of digits is a word of them."""
    match links:
        case Chain((*lows, names, (Call("^", (10, int(power))) as high,)), (*_, "≤" | "<")):
            allows_zero = lows == [(0,)] and links.signs[0] == "≤"
            for name in names if constant(high) is None else ():
                if isinstance(name, Name):
                    yield Property("letters", (name.text,), (digits,))
                    yield chain(1, "≤", call("abs", name), "≤", power)
                    yield Property(NO_LEADING_ZERO, (name.text,))
                    yield from [] if allows_zero else [chain(name, "≠", "0")]


def _of_two_items(left: Expression, sign: str, right: Expression) -> Property | None:
    ones, others = names_in(left), names_in(right)
    subjects = tuple(f"{name.base}_i" for name in ones)
    if ones and ones[0].subscript == "i,i" and sign == "=" and isinstance(right, int | str):
        return Property("diagonal", subjects, (str(right),))
    if not ones or [name.base for name in ones] != [name.base for name in others]:
        return None
    match sign, ones[0].subscript.replace(" ", ""), others[0].subscript.replace(" ", ""):
        case "=", "i,j", "j,i":
            return Property("symmetric", subjects)
        case "≠", "i" | "i,j", other if other.replace(",", "").isalpha():
            return Property("distinct", ("(", *subjects))
        case ("≤" | "<", "i", "i+1" | "j") | ("≤" | "<", "i-1", "i"):
            return Property(_ORDERS[sign], subjects)
        case ("≤" | "<", "i+1" | "j", "i") | ("≤" | "<", "i", "i-1"):
            return Property(_ORDERS[">" if sign == "<" else "≥"], subjects)
    return None
