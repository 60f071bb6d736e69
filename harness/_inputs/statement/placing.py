"""Putting the claims that name their subjects on a sheet, and those about graphs and lists."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from harness._inputs.inference.facts import Words
from harness._inputs.inference.layout import INDEX, LISTED, Column, Line, Term, in_order
from harness._inputs.notation.arithmetic import plus
from harness._inputs.notation.description import NO_LEADING_ZERO, ORDERS, Property
from harness._inputs.notation.expressions import (
    Call,
    Chain,
    Expression,
    Name,
    call,
    chain,
    names_in,
    parts_of,
    rewritten,
)
from harness._inputs.statement.bounds import UNNAMED
from harness._inputs.statement.claims import GRAPH_WORDS, Claim, Reading
from harness._inputs.statement.naming import ColumnNames, Vocabulary
from harness._inputs.statement.sheet import Sheet, line_of

_KINDS = ("in", "letters", "decimals")
#: Of the story's rules, only those of what the program is given are about the input.
_IS_GIVEN = re.compile(r"given|guarantee|permutation|주어|보장|순열", re.I)
_OF_LETTERS = re.compile(r"(?:characters|letters|digits) (?:in|of) ")
_OF_PAIRS = re.compile(r"위치|좌표|쌍|\b(?:points?|positions?|locations?|pairs?|cells?)\b", re.I)
_ORDINALS = ("first", "second", "third", "fourth")
_KIND_OF_QUERY = re.compile(
    rf"({'|'.join(_ORDINALS)}|\d)(?:-?(?:st|nd|rd|th))? (?:type|kind)|type[- ](\d)|(\d)번 쿼리"
)
_DIRECTED = re.compile(
    r"\bdirected|one-way|at most one \w+ from|(?<![무양])방향 ?그래프|단방향|일방", re.I
)


class Placer:
    def __init__(
        self, sheet: Sheet, vocabulary: Vocabulary, naming: ColumnNames, readings: Sequence[Reading]
    ) -> None:
        self._sheet, self._shape = sheet, sheet.shape
        self._vocabulary, self._naming, self._readings = vocabulary, naming, readings
        #: The numbers of the sentences with a claim that found no place.
        self.unplaced: set[int] = set()
        #: Comparisons that name nothing, each after its sentence's number.
        self.unnamed: list[tuple[int, Claim]] = []

    def place(self) -> None:
        claims = [(at, claim) for at, r in enumerate(self._readings) for claim in r.claims]
        for kind in _KINDS:
            for at, claim in claims:
                if isinstance(claim.says, Property) and claim.says.kind == kind:
                    is_prose = self._readings[at].sentence.section == "input"
                    is_placed = self._kind(claim.says, claim.is_weak, self._is_story(at))
                    self._note(at, is_placed or claim.is_weak or is_prose)
        for at, claim in claims:
            if isinstance(claim.says, Property) and claim.says.kind == "diagonal":
                self._property(at, claim.says)
        chains = [(at, claim) for at, claim in claims if isinstance(claim.says, Chain)]
        for at, claim in sorted(chains, key=lambda pair: pair[1].is_weak):
            self._comparison(at, claim)
        for at, claim in claims:
            if (
                isinstance(claim.says, Property)
                and claim.says.kind == "in"
                and not self._is_story(at)
            ):
                for column in filter(self._is_listed, self._sheet.rules):
                    if all(self._sheet.lacks(column)) and claim.says.words[0].isdigit():
                        rule = self._sheet.describer.property(column, "in", *claim.says.words)
                        self._sheet.add(column, rule, guessed=True)
        self._graph([(at, c.says.kind) for at, c in claims if isinstance(c.says, Property)])
        for at, claim in claims:
            if isinstance(says := claim.says, Property) and says.kind not in _KINDS + GRAPH_WORDS:
                self._note(at, self._property(at, says))

    def _is_story(self, at: int) -> bool:
        return self._readings[at].sentence.section == "story"

    def _note(self, at: int, is_placed: bool) -> None:
        if not (is_placed or self._is_story(at)):
            self.unplaced.add(at)

    def _columns(self, name: Name) -> list[Column]:
        """`t_i` is each of `t_0`, `t_1` and `t_2`, if there is no list of that name."""
        plain, names = self._vocabulary.plain(name), self._naming.names
        family = rf"{re.escape(plain)}_?\d" if name.subscript[:1] in ("i", "j") else ""
        columns = sorted(names, key=in_order)
        exact = [column for column in columns if names[column] == plain]
        return exact or [column for column in columns if re.fullmatch(family, names[column])]

    def _subjects(self, says: Property) -> list[Column]:
        return [column for name in says.subjects for column in self._columns(Name(name))]

    def _kind(self, says: Property, is_weak: bool, is_story: bool) -> bool:
        sheet, domains = self._sheet, self._shape.domains
        named = [column for column in self._subjects(says) if column not in self._shape.sizes]
        guessed = [c for c in sheet.rules if (rule := sheet.kind(c)) and rule.guessed]
        if says.kind == "letters" and not guessed and not self._naming.mentions:
            guessed = [*sheet.rules][:1] * (len(sheet.rules) == 1)  # digits that are a word
        is_placed = False
        for columns in (named, [] if is_story else guessed):
            for column in columns:
                domain, known = domains[column], sheet.kind(column)
                mention = self._naming.mentions.get(column)
                if known and not known.guessed:
                    is_placed |= column in named
                    continue
                kind, words = says.kind, says.words
                if kind == "letters":
                    is_word = mention.high is None if mention else not is_weak
                    is_word = is_word and not (mention and mention.low is not None)
                    is_number = mention and mention.low is not None and words[0].isdigit()
                    if is_number or not (isinstance(domain, Words) or is_word):
                        continue
                    if domain.closed and column not in named and len(guessed) > 1:
                        continue
                elif isinstance(domain, Words) == (kind == "decimals") and column not in named:
                    continue
                is_guess = is_weak and len(getattr(domain, "alphabet", "")) < len(says.words[0])
                own = sheet.describer.property(column, kind, *words)
                is_placed |= sheet.add(column, own, is_guess or (is_story and kind == "in"))
            if is_placed:
                return True
        return False

    def _comparison(self, at: int, claim: Claim) -> None:
        links, is_filler = claim.says, claim.is_weak or self._is_story(at)
        assert not isinstance(links, Property)
        links = rewritten(links, self._spelt_out)
        assert isinstance(links, Chain)
        if len({str(one).replace("length", "abs") for g in links.groups for one in g}) == 1:
            return  # it only gave a length its name
        subjects = [n for g in links.groups for one in g for n in names_in(one)]
        if UNNAMED in subjects or (claim.topic and not any(map(self._columns, subjects))):
            if not self._is_story(at):
                self.unnamed.append((at, claim))
            return
        is_plain = all(isinstance(group[0], Name | int) for group in links.groups)
        if links.signs == ("=",) and is_plain and not self._pins_an_item(at, subjects):
            # It explains what one value means, as in "if t = 1".
            self._note(at, self._readings[at].sentence.section == "input")
            return
        for version in self._versions(links):
            if is_filler and not self._fills_a_gap(version):
                continue
            if not self._add(version, at):
                parts = [self._add(chain(*pair), at) for pair in version.pairs() if not is_filler]
                self._note(at, is_filler or all(parts))

    def _pins_an_item(self, at: int, names: Sequence[Name]) -> bool:
        is_rule = self._readings[at].sentence.section == "constraints"
        return is_rule and any(self.in_the_drafts_names(name) is name for name in names)

    def _spelt_out(self, part: Expression) -> Expression | None:
        """A name that is not in the input may be that of a length, or a product such as `HW`."""
        if not isinstance(part, Name) or self._columns(part):
            return None
        if word := self._vocabulary.lengths.get(part.text):
            return call("length", Name(word))
        factors = [*map(Name, part.text)]
        return (
            call("*", *factors) if len(factors) == 2 and all(map(self._columns, factors)) else None
        )

    def _versions(self, links: Chain) -> Iterator[Chain]:
        """One for each member of a family, and for each line that its list of names is on."""
        names = self._naming.names
        members = {
            n: [*dict.fromkeys(map(names.__getitem__, self._columns(n)))] for n in names_in(links)
        }
        families = {name: some for name, some in members.items() if len(some) > 1}
        for place in range(min(map(len, families.values()), default=1)):
            change: dict[Expression, Expression] = {n: Name(f[place]) for n, f in families.items()}
            version = rewritten(links, change.get)
            assert isinstance(version, Chain)
            listed = [one for group in version.groups if len(group) > 1 for one in group]
            for line in dict.fromkeys(map(self._line, listed)) or [None]:
                groups = (
                    tuple(one for one in group if self._line(one) == line) or group
                    for group in version.groups
                )
                yield Chain(tuple(groups), version.signs)

    def _line(self, expression: Expression) -> tuple[int, str] | None:
        columns = [column for name in names_in(expression) for column in self._columns(name)]
        return line_of(max(columns, key=in_order)) if columns else None

    def _fills_a_gap(self, links: Chain) -> bool:
        def lacks(side: Expression, end: int) -> bool:
            is_plain = isinstance(side, Name) or getattr(side, "function", "") in ("abs", "length")
            columns = (c for name in names_in(side) for c in self._columns(name) if is_plain)
            return any(self._sheet.lacks(column)[end] for column in columns)

        pairs = [(left, right) for left, sign, right in links.pairs() if sign in "≤<"]
        return any(lacks(right, 0) or lacks(left, 1) for left, right in pairs)

    def _add(self, links: Chain, at: int) -> bool:
        found = [columns for name in names_in(links) if (columns := self._columns(name))]
        if not found or any(re.search("[ij][-+]", name.subscript) for name in names_in(links)):
            return not names_in(links)
        says = rewritten(self._with_our_indices(links), self.in_the_drafts_names)
        lasts = max(found, key=lambda columns: in_order(columns[-1]))
        if kind := _KIND_OF_QUERY.search(self._readings[at].sentence.text):
            word = next(filter(None, kind.groups()))
            keyword = str(_ORDINALS.index(word) + 1) if word in _ORDINALS else word
            lasts = [column for column in lasts if column.keyword in ("", keyword)]
        is_sum = any(getattr(part, "function", "") == "sum" for part in parts_of(says))
        is_of_tests = re.search("test|case|케이스", self._readings[at].sentence.text, re.I)
        is_sum &= getattr(getattr(says, "groups", [[0]])[0][0], "function", "") == "sum"
        if is_sum and (is_of_tests or lasts[0].position != LISTED) and self._sheet.add(None, says):
            return True
        return any([self._sheet.add(column, says) for column in lasts])  # noqa: C419

    def _with_our_indices(self, links: Chain) -> Expression:
        """The `v` of `p_v < v` gets the letter that the draft has for that list's index."""
        change: dict[Expression, Expression] = {}
        for name in names_in(links):
            index = Name(name.subscript)
            if len(index.text) == 1 and index.text.isalpha() and not self._columns(index):
                for column in self._columns(name):
                    change[index] = Name(self._sheet.describer.ref(column).subscript or "i")
        return rewritten(links, change.get)

    def in_the_drafts_names(self, part: Expression) -> Expression | None:
        match part:
            case Call("length", (Name() as name,)):
                column = next(iter(self._columns(name)), None)
                is_number = column and not self._sheet.is_word(column)
                if column and is_number and column.position == LISTED:
                    count = self._shape.count_of(column)
                    return self._sheet.describer.term(count) if count else call("count", name)
                return self._sheet.measure(column) if column else call("abs", name)
            case Name() if columns := self._columns(part):
                # `a_1` and `a_n` are single items, and `a_i` or `a_k` is any.
                is_any = re.fullmatch(r"[ijk]|[a-z], ?[a-z]|", part.subscript)
                is_free = part.subscript.isalpha() and not self._columns(Name(part.subscript))
                if part.base in self._vocabulary.plurals and not (is_any or is_free):
                    return part
                return self._sheet.describer.ref(columns[0])
        return None

    def _graph(self, kinds: Sequence[tuple[int, str]]) -> None:
        said = {kind for at, kind in kinds if kind in GRAPH_WORDS and not self._is_story(at)}
        hinted = {kind for _, kind in kinds if kind in GRAPH_WORDS}
        is_directed = any(_DIRECTED.search(r.sentence.text) for r in self._readings)
        done: set[str] = set()
        for u, v, span in self._edges() if hinted else ():
            sheet, names = (
                self._sheet,
                (self._sheet.describer.names[u], self._sheet.describer.names[v]),
            )
            ends = sheet.describer.ref(u), sheet.describer.ref(v)
            if "tree" in hinted and sheet.add(v, Property("tree", names, (), span)):
                done = hinted
                break
            if is_directed:
                if {"simple", "no repeated edge"} & hinted and sheet.add(
                    v, Property("distinct", names)
                ):
                    done |= {"simple", "no repeated edge"}
            else:
                wanted = ["simple"] * bool({"simple", "no repeated edge"} & hinted)
                for words in dict.fromkeys([(*wanted, *{"connected"} & hinted), (*wanted,)]):
                    is_guess = "connected" in words and "connected" not in said
                    if words and sheet.add(v, Property("graph", names, words, span), is_guess):
                        done |= {*words, *(["no loop", "no repeated edge"] if wanted else [])}
                        break
            if {"simple", "no loop"} & hinted and "no loop" not in done:
                done |= {"no loop"} if sheet.add(v, chain(ends[0], "≠", ends[1])) else set()
            if done:
                break
        rules = (rule for some in self._sheet.rules.values() for rule in some)
        if any(isinstance(r.says, Chain) and Name("i") in names_in(r.says) for r in rules):
            done.add("tree")  # it is given by each vertex's parent
        for at, kind in kinds:
            self._note(at, kind in done or kind not in GRAPH_WORDS)

    def _edges(self) -> Iterator[tuple[Column, Column, tuple[Expression, Expression]]]:
        """The lines that may be a graph's edges, with its first and last vertex."""
        shape, sheet = self._shape, self._sheet
        for loop in shape.loops():
            line, *others = loop.body
            if others or not isinstance(line, Line) or line.width < 2:
                continue
            u, v = Column(line.number, 0), Column(line.number, 1)
            highs = sheet.variable(v).highs
            for size in (c for c in sheet.rules if c.node < loop.number and c.position >= 0):
                name, ref = sheet.describer.ref(size), sheet.variable(size).ref
                graph = shape.graphs.get(loop.number)
                is_vertices = not highs and (
                    graph.vertices == size if graph else loop.end == Term("{} - 1", (size,))
                )
                if ref in highs or (is_vertices and (not graph or graph.first)):
                    yield u, v, (1, name)
                elif plus(ref, -1) in highs or is_vertices:
                    yield u, v, (0, plus(name, -1))

    def _property(self, at: int, says: Property) -> bool:
        sheet, columns = self._sheet, self._subjects(says)
        names, text = sheet.describer.names, self._readings[at].sentence.text
        is_story = is_guess = self._is_story(at)
        if says.kind in ("once", NO_LEADING_ZERO):
            return is_story or self._of_words(says, columns)
        if is_story and not (_IS_GIVEN.search(text) and all(c.position == LISTED for c in columns)):
            return False
        if says.kind in ("distinct", "permutation", *ORDERS):
            is_pair = len(columns) > 1 and len({*map(line_of, columns)}) == 1
            is_each = re.search(r"\ball\b|pairwise|모두|모든", text, re.I)
            if says.kind == "distinct" and is_pair and "(" not in says.subjects:
                if not (is_each and sheet.is_plural(columns[0])):
                    refs = [sheet.describer.ref(column) for column in columns]
                    pairs = [(a, b) for k, b in enumerate(refs) for a in refs[:k]]
                    return all(sheet.add(columns[-1], chain(a, "≠", b), is_guess) for a, b in pairs)
            elif says.kind == "distinct" and is_pair:
                subjects = tuple(names[column] for column in columns)
                return sheet.add(columns[-1], Property("distinct", subjects), is_guess)
            words = [c for c in columns if sheet.is_word(c) and not sheet.is_plural(c)]
            if says.kind == "distinct" and words and _OF_LETTERS.search(text):
                return self._of_words(Property("all distinct"), words)
            if not (columns := [c for c in columns if self._is_listed(c)]):
                return not is_story and self._of_unnamed(at, says)
        if says.kind == "distinct" and len(columns) > 1:
            self._note(at, False)  # they may all have to differ from each other too
        return bool(columns) and all([self._add_to(c, says, text, is_guess) for c in columns])  # noqa: C419

    def _of_words(self, says: Property, named: Sequence[Column]) -> bool:
        """A rule about letters. It says nothing new of an input that has only integers."""
        sheet = self._sheet
        words = [*filter(sheet.is_word, named or sheet.rules)]
        if not words:
            return says.kind == NO_LEADING_ZERO
        rules = {c: sheet.describer.property(c, says.kind, *says.words) for c in words}
        return any([sheet.add(c, rule, not named and len(words) > 1) for c, rule in rules.items()])  # noqa: C419

    def _is_listed(self, column: Column) -> bool:
        return self._sheet.is_plural(column) and column.position != INDEX

    def _add_to(self, column: Column, says: Property, text: str, is_guess: bool) -> bool:
        sheet, kinds = self._sheet, [says.kind]
        if says.kind in ("distinct", "permutation") and sheet.has(column, "permutation"):
            return True
        if says.kind == "permutation" and is_guess and sheet.has(column, "distinct"):
            return True
        if says.kind in ("increasing", "decreasing") and "strictly" not in text:
            kinds.append(ORDERS[ORDERS.index(says.kind) + 1])
        if says.kind == "distinct" and column.position == LISTED and self._shape.depth(column.node):
            kinds[:0] = [] if re.search(r"\{i, ?k\}|each|각", text) else ["all distinct"]
        rules = (
            replace(says, kind=kind, subjects=(sheet.describer.names[column],)) for kind in kinds
        )
        return any(sheet.add(column, rule, is_guess) for rule in rules)

    def _of_unnamed(self, at: int, says: Property) -> bool:
        """A rule of the list or loop that the statement has last spoken of. Of several, a guess."""
        sheet, mentions = self._sheet, self._naming.mentions
        later = [column for column, m in mentions.items() if m.at[0] > at]
        listed = [
            column
            for column in self._shape.columns
            if column in sheet.rules and self._is_listed(column)
        ]
        lines = dict.fromkeys(map(line_of, listed))
        earlier = [line for line in lines if all(line < line_of(column) for column in later)]
        for line in reversed(earlier or [*lines]):
            columns = [column for column in listed if line_of(column) == line]
            is_guess, text = len(listed) > 1, self._readings[at].sentence.text
            if says.kind == "distinct" and len(columns) > 1:
                names = tuple(sheet.describer.names[column] for column in columns[:2])
                is_guess = not (len(listed) == 2 and _OF_PAIRS.search(text))
                is_placed = sheet.add(columns[1], Property("distinct", names), is_guess)
            else:
                is_placed = any(self._add_to(column, says, text, is_guess) for column in columns)
            if is_placed:
                return not is_guess
        return False
