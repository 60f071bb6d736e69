"""Which of a statement's names goes with which column of a layout."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from fractions import Fraction

from harness._inputs.inference.describing import Describer
from harness._inputs.inference.facts import Numbers, Words
from harness._inputs.inference.layout import INDEX, LISTED, Column
from harness._inputs.inference.shape import Shape
from harness._inputs.notation.arithmetic import constant, plus
from harness._inputs.notation.description import Property
from harness._inputs.notation.expressions import Call, Chain, Expression, Name, names_in, spelled
from harness._inputs.statement.bounds import AMOUNT, NAME, amount, names_in_text
from harness._inputs.statement.claims import SERIES, Reading
from harness._inputs.statement.sections import Sentence

#: A sentence's number, and a place in it.
Position = tuple[int, int]

#: So many names are matched, and so many names or columns may be passed over at once.
_MOST_NAMES, _MOST_SKIPPED = 30, 6
_PLACEHOLDERS = ("case", "test", "query", "testcase", "event", "operation", "op")
_PICTURED_NAME = (
    r"(?:[A-Za-z]{1,8}+'?_(?:\w++|\{(?:[^{}]|\{[^{}]*\})*+\})"
    r"|(?:MOD|[A-Za-z]{1,2})\d?'?(?![A-Za-z]))"
)
_PICTURED = re.compile(rf"(?:(?:{_PICTURED_NAME}|…|:|\d) *+)++")
_NEW_LINE = re.compile(r"\blines?\b|\brows?\b|줄|행에")
_COUNT = re.compile(
    rf"({AMOUNT})\)?(?: ?(?:개|줄|행)| (?:[a-z-]+ ){{0,2}}?"
    r"(?:lines|rows|integers|numbers|strings|characters|test cases|queries)\b)"
)
_NUMERALS = ("three", "four", "five", "six", "seven", "eight", "nine", "ten")
_FIXED = re.compile(rf"\b({'|'.join(_NUMERALS)}) rows", re.I)
_DECLARED = re.compile(rf"\b(?:integers?|numbers?):? ({NAME}(?:(?:,? and |, ?){NAME})*)")
_MANY_LINES = re.compile(
    r"\b(?:\w|these|next|following) lines\b|[Ee]ach line|such line|개의? ?줄|[A-Za-z]줄"
)
#: From one line up to another, as in "M+2번째 줄부터 M+K+1번째 줄까지", where the count is `K`.
_UP_TO_LINE = re.compile(
    rf"(?:부터는?|에서|~) ?(?:{NAME} ?\+ ?)*({NAME}) ?\+ ?\d ?번?째 ?줄(?:까지|에)"
)
_SIZE_OF = re.compile(rf" ?의 (?:크기|길이) {NAME}")
_INDICES_GIVEN = re.compile(r"(?<![\w_{])i(?:, ?|와 | )j(?![A-Za-z_}])[^.]{0,40}주어")
#: A kind of query, such as `1 x y` or `"push x"`.
_FORM = re.compile(
    r'(?:^|")(\d|[a-z]{3,9}(?:_[a-z]{2,9})?|[+?!-]|[A-Z](?=[ a-z]+[":]))"?'
    r'((?: [A-Za-z](?:_\w)?){1,6}) ?(?:"|:|$|-)'
)


def with_unique_names(sentences: Sequence[Sentence]) -> Iterator[Sentence]:
    """A name that a later line uses again is another value. `i` and `j` are kept for indices."""
    declared, renamed = {"i", "j"}, dict[str, str]()

    def new(found: re.Match[str]) -> str:
        name = Name(found[0])
        return renamed.get(name.base, name.base) + name.text[len(name.base) :]

    for sentence in sentences:
        text = re.sub(r" ?\([^()]*[≤<][^()]*\)", "", SERIES.sub("", sentence.text))
        if sentence.section == "input" and re.search(r"\blines?\b.*\bcontain", text):
            names = (name for found in _DECLARED.findall(text) for name in names_in_text(found))
            for base in dict.fromkeys(n.base for n in names if not n.subscript.isdigit()):
                if base in declared:
                    renamed[base] = renamed.get(base, base) + "'"
                declared.add(base)
        elif sentence.section == "input" and _INDICES_GIVEN.search(text) and "_" not in text:
            renamed |= {"i": "i'", "j": "j'"}
        is_changed = renamed and sentence.section == "input"
        yield replace(sentence, text=re.sub(NAME, new, sentence.text)) if is_changed else sentence


@dataclass
class Mention:
    """A name of the input, where the statement first speaks of it."""

    name: str
    at: Position
    #: Names with the same number seem to share a line.
    line: int
    #: Whether it stands in a picture of the input, as AtCoder's do.
    is_pictured: bool
    is_plural: bool = False
    #: Whether its sentence says that there are many lines like its own.
    is_repeated: bool = False
    is_word: bool = False
    is_bounded: bool = False
    low: int | Fraction | None = None
    high: int | Fraction | None = None


@dataclass(frozen=True)
class ColumnNames:
    mentions: Mapping[Column, Mention]
    #: How well the names suit the layout, in the units of a layout's cost.
    merit: float = 0

    @property
    def names(self) -> dict[Column, str]:
        return {column: mention.name for column, mention in self.mentions.items()}


@dataclass
class Vocabulary:
    """The names that the input's section uses, and what it says of their places."""

    mentions: dict[str, Mention] = field(default_factory=dict)
    #: What counts each list or loop, in order.
    counts: list[str] = field(default_factory=list)
    #: The names on each kind of query line, by its keyword.
    forms: dict[str, list[str]] = field(default_factory=dict)
    #: The names of lists, whose subscripts only say which item is meant.
    plurals: set[str] = field(default_factory=set)
    #: The subscript of each list's first item.
    firsts: dict[str, int] = field(default_factory=dict)
    #: Names of the lengths of words, as `n` is of `s_1s_2…s_n`. The input may not have them.
    lengths: dict[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, readings: Sequence[Reading]) -> "Vocabulary":
        texts = [r.sentence.text for r in readings if r.sentence.section == "input"]
        found = cls(plurals=_plurals(texts))
        line = 0
        for number, text in enumerate(texts):
            line = found._read(text, number, line)
        for reading in readings:
            for keyword, names in _FORM.findall(reading.sentence.text):
                found.forms.setdefault(keyword, [found.plain(Name(n)) for n in names.split()])
            for claim in reading.claims:
                # The story's comparisons pick out cases, more often than they bound the input.
                named = [] if isinstance(claim.says, Property) else names_in(claim.says)
                is_known = any(mention.is_bounded for mention in found._all(named))
                if not (is_known and reading.sentence.section == "story"):
                    found._note(claim.says)
        # Letters that a board is drawn with are no names.
        for claim in (claim for reading in readings for claim in reading.claims):
            if isinstance(claim.says, Property) and claim.says.kind == "letters":
                letters = claim.says.words[0]
                is_bare = claim.is_weak or ", ".join(letters) in claim.topic
                for mention in found._all([*map(Name, letters * is_bare)]):
                    if not mention.is_bounded and mention.name not in found.counts:
                        del found.mentions[mention.name]
        return found

    def kinds_missing_from(self, shape: Shape) -> list[str]:
        """The kinds of query that the statement has, and no sample shows."""
        shown = {column.keyword for column in shape.columns} - {""}
        missing = self.forms.keys() - shown if shown & self.forms.keys() else set()
        return [" ".join([keyword, *self.forms[keyword]]) for keyword in sorted(missing)]

    def plain(self, name: Name) -> str:
        """What a value is called in the draft."""
        is_item = name.base in self.plurals or name.subscript[:1] in ("i", "j")
        flat = name.text.replace("_", "")
        return (
            name.base
            if is_item
            else next((n for n in self.mentions if n.replace("_", "") == flat), name.text)
        )

    def _read(self, text: str, number: int, line: int) -> int:
        is_pictured = bool(_PICTURED.fullmatch(SERIES.sub(r"\g<base>_i ", text)))
        if is_pictured and _FORM.match(text):
            return line
        counts = [(found.start(), amount(found[1])) for found in _COUNT.finditer(text)]
        counts += ((x.start(), _NUMERALS.index(x[1].lower()) + 3) for x in _FIXED.finditer(text))
        counts += ((found.start(), Name(found[1])) for found in _UP_TO_LINE.finditer(text))
        for series in SERIES.finditer(text):
            first, last = (series[end].strip("{}").split(",")[-1] for end in ("first", "last"))
            if first.isdigit() and (end := amount(last)):
                counts.append((series.start(), plus(end, 1 - int(first))))
                self.firsts.setdefault(series["base"], int(first))
                row = series["last"].strip("{}").rpartition(",")[0]
                if is_pictured and row.isalpha() and row not in ("i", "j"):
                    self.counts.insert(max(0, len(self.counts) - 1), row)  # the last of a table
                if not series["gap"]:
                    self.lengths[last] = series["base"]
        text = SERIES.sub(lambda series: f"{series['base']}_i".ljust(len(series[0])), text)
        for found in re.finditer(_PICTURED_NAME if is_pictured else NAME, text):
            name = Name(re.sub(r"\[(\w+)\].*", r"_\1", found[0]))
            if is_pictured and name.subscript and name.subscript[0] not in "0123456789ij":
                last = amount(name.subscript.split(",")[0])
                counts.insert(0, (-1, last and plus(last, 1 - self.firsts.get(name.base, 1))))
            if is_pictured and name.base in self.plurals and name.subscript.isdigit():
                self.firsts.setdefault(name.base, int(name.subscript))
            if name.base.lower() in _PLACEHOLDERS or (name.text in ("i", "j") and not is_pictured):
                continue
            if not re.fullmatch(r"[A-Za-z0-9']{1,9}(?:_[A-Za-z0-9]{1,9})?", self.plain(name)):
                continue
            if name.subscript in ("i", "j") and name.base not in self.plurals:
                continue
            if _SIZE_OF.match(text, found.end()):
                continue  # it is given later, after its size
            here = line + 1 if is_pictured else line + len(_NEW_LINE.findall(text[: found.start()]))
            if len(self.mentions) < _MOST_NAMES:
                mention = Mention(self.plain(name), (number, found.start()), here, is_pictured)
                mention.is_repeated = bool(_MANY_LINES.search(text[: found.start()]))
                earlier = self.mentions.get(mention.name)
                if is_pictured and earlier and not earlier.is_pictured:
                    del self.mentions[mention.name]  # the picture has the true order
                mention = self.mentions.setdefault(mention.name, mention)
                mention.is_plural |= name.base in self.plurals
                mention.is_word |= bool(
                    re.search(r"(?:strings?|word|문자열) $", text[: found.start()])
                )
        for _, count in sorted(counts, key=lambda pair: pair[0]):
            count = Name(self.plain(count)) if isinstance(count, Name) else count
            if count is not None and spelled(count) not in self.counts[-1:]:
                self.counts.append(spelled(count))
        return line + (1 if is_pictured else len(_NEW_LINE.findall(text)))

    def _note(self, says: Expression | Property) -> None:
        if isinstance(says, Property):
            for mention in self._all(map(Name, says.subjects)):
                mention.is_word |= says.kind == "letters" and mention.is_pictured
        if not isinstance(says, Chain):
            return
        for mention in self._all(names_in(says)):
            mention.is_bounded = True
        match says:
            case Chain(((Call("abs" | "length", (Name() as word,)),), (Name(length),)), ("=",)):
                self.lengths[length] = self.plain(word)
        is_rising = {*says.signs} <= {"≤", "<"}
        ends = [constant(says.groups[at][0]) if is_rising else None for at in (0, -1)]
        for member in (member for group in says.groups for member in group):
            for mention in self._all([member] if isinstance(member, Name) else []):
                mention.low = ends[0] if mention.low is None else mention.low
                mention.high = ends[1] if mention.high is None else mention.high
            if isinstance(member, Call) and member.function == "abs" and ends[0]:
                for mention in self._all(names_in(member)):
                    mention.is_word = True

    def _all(self, names: Iterator[Name] | Sequence[Name]) -> list[Mention]:
        """`t_i` is each of `t_0`, `t_1` and `t_2`, if there is no list of that name."""
        plain = [(self.plain(name), name.subscript in ("i", "j")) for name in names]
        return [
            mention
            for name, is_any in plain
            for mention in self.mentions.values()
            if mention.name == name or (is_any and re.fullmatch(rf"{name}_?\d", mention.name))
        ]

    def naming(self, shape: Shape) -> ColumnNames:
        """The best match of the names with the columns that keeps both in order."""
        found = dict(self._of_queries(shape))
        columns = [
            c
            for c in shape.columns
            if c.position != INDEX and c not in found and not shape.is_keyword(c)
        ][:_MOST_NAMES]
        taken = {mention.name for mention in found.values()}
        mentions = [m for m in self.mentions.values() if m.name not in taken or m.line < 2]
        best: dict[tuple[int, int], tuple[float, dict[Column, Mention]]] = {(-1, -1): (0, {})}
        for m, mention in enumerate(mentions):
            for c, column in enumerate(columns):
                merit = self._merit(shape, mention, column)
                ways = [
                    (
                        so_far + merit + _together(pairs, mention, column) - 0.05 * (c - d + m - k),
                        pairs,
                    )
                    for k in range(max(-1, m - _MOST_SKIPPED), m)
                    for d in range(max(-1, c - _MOST_SKIPPED), c)
                    if (k, d) in best
                    for so_far, pairs in [best[k, d]]
                ]
                if ways and merit > -2:
                    total, pairs = max(ways, key=lambda way: way[0])
                    best[m, c] = total, {**pairs, column: mention}
        merit, pairs = max(best.values(), key=lambda way: way[0])
        naming = ColumnNames({**pairs, **found})
        # A picture of the input names every column.
        is_pictured = any(mention.is_pictured for mention in mentions)
        merit -= (1.0 if is_pictured else 0.2) * (len(columns) - len(pairs))
        return ColumnNames(
            naming.mentions, merit + 1.5 * len(found) + self._agreement(shape, naming)
        )

    def _of_queries(self, shape: Shape) -> Iterator[tuple[Column, Mention]]:
        for column in shape.columns:
            names = self.forms.get(column.keyword, [])
            fellows = [
                c for c in shape.columns if (c.node, c.keyword) == (column.node, column.keyword)
            ]
            if column.keyword and len(set(names)) == len(fellows):
                name = names[column.position - 1]
                yield column, self.mentions.get(name) or Mention(name, (0, 0), 0, False)

    def _merit(self, shape: Shape, mention: Mention, column: Column) -> float:
        domain = shape.domains[column]
        merit = 1.5 if mention.is_bounded or mention.is_pictured else 0.4
        if mention.name in self.lengths.values() and isinstance(domain, Words):
            merit += 1.5 - 3 * (column.position == LISTED and domain.high > 1)
        elif mention.is_plural:
            is_single = shape.is_single(column) and shape.depth(column.node) <= 0
            merit += -2.5 if is_single and not getattr(domain, "length", None) else 1
        elif column.position == LISTED:
            merit -= 2.5 if mention.is_pictured else 1.2
        if not mention.is_pictured and column.position >= 0:
            is_in_loop = not shape.is_single(column) or shape.depth(column.node) > 0
            merit += 0.5 if mention.is_repeated == is_in_loop else 0
        if any(re.search(rf"\b{re.escape(mention.name)}\b", count) for count in self.counts):
            merit += 1 if column in shape.sizes else -0.7
        is_number = isinstance(domain, Numbers) or domain.alphabet.isdigit()
        if mention.is_word and mention.high is None:
            return merit + (1 if isinstance(domain, Words) else -1)
        if mention.low is None and mention.high is None:
            return merit
        if not isinstance(domain, Numbers):
            return merit - (0 if is_number else 4)
        low, high = (Fraction(end or 0, 10**domain.places) for end in (domain.low, domain.high))
        is_low = mention.low is not None and low < mention.low
        if is_low or (mention.high is not None and high > mention.high):
            return merit - (1.5 if mention.is_pictured else 4)
        return merit + 0.5

    def _agreement(self, shape: Shape, naming: ColumnNames) -> float:
        """How far the layout's lists and loops are counted as the statement says."""
        describer = Describer(shape, naming.names)
        counts = [spelled(describer.term(term)) for term in shape.counts]
        counts += (spelled(describer.term(w.length)) for w in shape.words().values() if w.length)
        blocks = SequenceMatcher(None, counts, self.counts, autojunk=False).get_matching_blocks()
        known = sum(count in self.counts for count in counts)
        # That a bounded name counts something is no surprise, even if no sentence says so.
        sizes = {mention.name for mention in self.mentions.values() if mention.is_bounded}
        unsaid = {*counts} & sizes - {*self.counts}
        unknown = (len(counts) - known - len(unsaid) / 2) * bool(self.counts)
        return (
            0.5 * sum(block.size for block in blocks)
            + len({*counts} & {*self.counts})
            + 0.3 * (counts[:1] == self.counts[:1] != [])
            - 1.2 * unknown
        )


def _together(pairs: Mapping[Column, Mention], mention: Mention, column: Column) -> float:
    """Names that follow each other share a line in the layout if they do in the statement."""
    if not pairs:
        return 0
    before, earlier = [*pairs.items()][-1]
    agree = (before.node == column.node) == (earlier.line == mention.line)
    return (1 if agree else -1) * (1.0 if mention.is_pictured and earlier.is_pictured else 0.3)


def _plurals(texts: Sequence[str]) -> set[str]:
    """`a_1 … a_n` and `a_i` are lists, but `t_0, t_1, t_2` are three values."""
    text = "\n".join(texts)
    found = {series["base"] for series in SERIES.finditer(text)}
    subscripts: dict[str, set[str]] = {}
    for name in names_in_text(re.sub(r"\[(\w+)\]", r"_\1", text)):
        subscripts.setdefault(name.base, set()).add(name.subscript.split(",")[0].strip())
    for base, some in subscripts.items():
        numbers, indices = {one for one in some if one.isdigit()}, some & {"i", "j"}
        lasts = (re.sub(r"[\W\d]", "", last) for last in some - numbers - indices)
        is_counted = numbers and any("" in subscripts.get(last[:1], ()) for last in lasts)
        found |= {base} if is_counted or (indices and len(numbers) < 2) else set()
    return found
