"""The rules in words. Each is a check, and most also have a way to invent values that keep it."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import combinations, pairwise
from typing import Any

from harness._inputs import structures
from harness._inputs.graphs import has_no_cycle, is_simple, joins_all
from harness._inputs.notation.arithmetic import Values, evaluator, flattened, plus
from harness._inputs.notation.bounding import Bounding
from harness._inputs.notation.declaring import Context
from harness._inputs.notation.description import NO_LEADING_ZERO, ORDERS, Property, Rule
from harness._inputs.notation.expressions import BadNotation, call, names_in
from harness._inputs.notation.plan import VAST, Check, Repeat, Variable
from harness._inputs.tokens import TokenInventor

Arranged = Mapping[Variable, Sequence[Any]]
Rows = Sequence[Sequence[Any]]

_INTEGER = re.compile("0|-?[1-9][0-9]{0,99}")
_BOARD_RULES = ("once", "border", "diagonal", "symmetric", "all distinct")
_SMALL_PRIMES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37)


def is_prime(number: int) -> bool:
    """By the Miller-Rabin test, which these bases make exact below 3·10^23."""
    if number < 2 or any(number % prime == 0 for prime in _SMALL_PRIMES):
        return number in _SMALL_PRIMES
    twos = ((number - 1) & (1 - number)).bit_length() - 1
    return all(
        pow(base, (number - 1) >> twos, number) == 1
        or any(
            pow(base, (number - 1) >> shift, number) == number - 1 for shift in range(1, twos + 1)
        )
        for base in _SMALL_PRIMES
    )


_OF_ONE_VALUE: dict[str, Callable[[Any], bool]] = {
    "odd": lambda number: number % 2 == 1,
    "even": lambda number: number % 2 == 0,
    "prime": is_prime,
    "balanced": structures.is_balanced,
}


def set_kind(bounding: Bounding, rule: Rule, site: Context) -> None:
    """Say which values are words or decimals, which the other rules need to know."""
    if not isinstance(says := rule.says, Property):
        return
    for variable in _subjects(bounding, says, site):
        if says.kind == "decimals":
            variable.places = int(says.words[0])
        elif says.kind == "in":
            is_number = all(map(_INTEGER.fullmatch, says.words))
            variable.options = tuple(map(int if is_number else str, says.words))
        elif says.kind in ("letters", "balanced"):
            variable.is_balanced |= says.kind == "balanced"
            variable.alphabet = "()" if variable.is_balanced else says.words[0]
            if not variable.length:
                name, position = f"|{variable.name}|", variable.position - 1
                length = Variable(name, variable.line, position, variable.scope, variable.keyword)
                variable.length, length.lows = bounding.declared.add(length), [1]


def apply(bounding: Bounding, says: Property, site: Context, source: Check) -> None:
    subjects = _subjects(bounding, says, site)
    if says.span:
        _graph(bounding, says, subjects[:2], site, source)
    elif says.kind == "distinct":
        _distinct(bounding, subjects, source)
    elif says.kind in ORDERS and not subjects[0].scope:
        for one, other in pairwise(subjects if says.kind in ORDERS[:2] else subjects[::-1]):
            bounding.compare(one.ref, "≤" if "non" in says.kind else "<", other.ref, source)
    else:
        for variable in subjects:
            _apply_to_one(bounding, says, variable, source)


def _apply_to_one(bounding: Bounding, says: Property, variable: Variable, source: Check) -> None:
    if says.kind == NO_LEADING_ZERO:
        variable.is_numeral = True
        variable.checks.append(_check(_is_numeral, variable, source))
    elif test := _OF_ONE_VALUE.get(says.kind):
        if (variable.length and says.kind != "balanced") or variable.places:
            raise BadNotation(
                f"only an integer can be {says.kind}; for a length, say |s| mod 2 = 0"
            )
        variable.checks.append(_check(test, variable, source))
    elif says.kind in ORDERS:
        repeat = _repeat_of(variable)
        repeat.checks.append(_check(partial(_is_ordered, says.kind), variable, source))
        repeat.arrangers.append(partial(_ordered, variable, says.kind))
    elif says.kind == "permutation":
        repeat = _repeat_of(variable)
        bounding.compare(1, "≤", variable.ref, source)
        bounding.compare(variable.ref, "≤", repeat.count, source)
        variable.is_permutation = True
        repeat.checks.append(_check(_are_distinct, variable, source))
        repeat.arrangers.append(
            lambda gen, count, _: {variable: structures.permutation(gen, count)}
        )
    elif says.kind in _BOARD_RULES:
        _board(says, variable, source)


def _subjects(bounding: Bounding, says: Property, site: Context) -> list[Variable]:
    """With no names, the line's list if it has one, and else all its values."""
    if says.subjects:
        return [bounding.resolver.subject(name, site) for name in says.subjects]
    if not site.own:
        raise BadNotation(f"say what this is a rule of, such as: a {says.kind}")
    return [variable for variable in site.own if variable.scope != site.scope] or [*site.own]


def _repeat_of(variable: Variable) -> Repeat:
    if not variable.scope:
        raise BadNotation(f"this is a rule for a list or a loop, but {variable.name} is one value")
    return variable.scope[-1]


def _check(test: Callable[[Any], bool], variable: Variable, source: Check) -> Check:
    key = variable.key
    return Check(lambda values: test(values[key]), source.text, source.line)


def _is_numeral(value: object) -> bool:
    return not re.match("0.", value) if isinstance(value, str) else True


def _are_distinct(things: Sequence[Any]) -> bool:
    return len(set(things)) == len(things)


def _is_ordered(kind: str, things: Sequence[Any]) -> bool:
    is_sorted = [*things] == sorted(things, reverse=kind in ORDERS[2:])
    return is_sorted and ("non" in kind or _are_distinct(things))


def _array(
    variable: Variable, gen: TokenInventor, count: int, values: Values, *rules: bool
) -> list[int]:
    """Nothing, unless it is a number whose bounds are known before its list starts."""
    low, high = variable.bounds(values)
    if variable.length or variable.options or not -VAST < low <= high != VAST:
        return []
    return structures.array(gen, count, low, high, *rules)


def _ordered(
    variable: Variable, kind: str, gen: TokenInventor, count: int, values: Values
) -> Arranged:
    rising = _array(variable, gen, count, values, "non" not in kind, True)
    return {variable: rising[::-1] if kind in ORDERS[2:] else rising}


def _distinct(bounding: Bounding, subjects: Sequence[Variable], source: Check) -> None:
    last = max(subjects, key=lambda variable: variable.position)
    if not last.scope and len(subjects) > 1:
        for one, other in combinations(subjects, 2):
            bounding.compare(one.ref, "≠", other.ref, source)
        return
    repeat, keys = _repeat_of(last), [variable.key for variable in subjects]

    def holds(values: Values) -> bool:
        return _are_distinct([*zip(*(flattened(values[key]) for key in keys), strict=False)])

    repeat.checks.append(Check(holds, source.text, source.line))
    if len(subjects) == 1:
        # It goes first, so that an order has the last word.
        repeat.arrangers.insert(0, lambda *given: {last: _array(last, *given, True, False)})
    if fields := bounding.declared.fields.get(last):
        seen = bounding.declared.hidden("seen", 0, ())
        record = bounding.resolver.aligned(call(",", *(variable.ref for variable in subjects)))
        repeat.fresh.append((seen, set))
        fields.unique.append((seen, evaluator(record)))


def _graph(
    bounding: Bounding, says: Property, ends: Sequence[Variable], site: Context, source: Check
) -> None:
    assert says.span
    if len(ends) < 2 or not ends[0].scope or ends[0].scope != ends[1].scope:
        raise BadNotation(f"a {says.kind} needs a line for each edge, such as `m lines: u v`")
    repeat, (u, v) = ends[0].scope[-1], ends
    first, last = (bounding.resolver.resolved(end, site) for end in says.span)
    assert isinstance(first, int)
    size, adjectives = plus(last, 1 - first), {*says.words}
    adjectives |= {"simple", "connected"} if says.kind == "tree" else set()
    for variable in bounding.resolver.variables(size):
        variable.is_size = True
        if size == variable.ref:
            u.names = v.names = variable, first
    for end in ends:
        bounding.compare(first, "≤", end.ref, source)
        bounding.compare(end.ref, "≤", last, source)
    if says.kind == "tree":
        bounding.compare(repeat.count, "=", plus(size, -1), source)
    elif "connected" in adjectives:
        bounding.compare(plus(size, -1), "≤", repeat.count, source)
    if "simple" in adjectives and says.kind != "tree":
        bounding.compare(repeat.count, "≤", call("/", call("*", size, plus(size, -1)), 2), source)
    vertices = evaluator(size)

    def holds(values: Values) -> bool:
        edges, count = list(zip(values[u.key], values[v.key], strict=True)), vertices(values)
        return (
            ("simple" not in adjectives or is_simple(edges))
            and ("connected" not in adjectives or count < 2 or joins_all(count, edges))
            and ("acyclic" not in adjectives or has_no_cycle(edges))
        )

    def arranged(gen: TokenInventor, count: int, values: Values) -> Arranged:
        total = vertices(values)
        gen.afford(total)
        # Past a spanning tree, a graph that need not be simple is left to chance.
        count = count if adjectives != {"connected"} else min(count, total - 1)
        edges = structures.graph(gen, total, count, "connected" in adjectives)
        if any(u.ref in names_in(low) for low in v.lows):
            edges = [(min(edge), max(edge)) for edge in edges]
        elif any(u.ref in names_in(high) for high in v.highs):
            edges = [(max(edge), min(edge)) for edge in edges]
        elif "acyclic" in adjectives:
            ranks = structures.permutation(gen, total)
            edges = [(a, b) if ranks[a] < ranks[b] else (b, a) for a, b in edges]
        return {end: [edge[at] + first for edge in edges] for at, end in enumerate(ends)}

    repeat.checks.append(Check(holds, source.text, source.line))
    repeat.arrangers += [arranged] * bool(adjectives)


def _board(says: Property, variable: Variable, source: Check) -> None:
    """A rule for all the rows of a grid or table, or where there are none, for a list or word."""
    board = next((r for r in variable.scope[::-1][:2] if r.cell is variable), None)
    if not variable.length and not all(map(_INTEGER.fullmatch, says.words)):
        raise BadNotation(f"{variable.name} is a number; if it is a word, give its letters")
    pieces: list[Any] = [*"".join(says.words)] if variable.length else [*map(int, says.words)]
    variable.special += tuple(pieces)
    repeat = board or (None if variable.length else _repeat_of(variable))

    def holds(values: Values) -> bool:
        rows = values[variable.key] if board else [values[variable.key]]
        return _keeps(says.kind, pieces, rows)

    (repeat or variable).checks.append(Check(holds, source.text, source.line))
    if repeat:
        if not (arranger := next((a for a in repeat.arrangers if isinstance(a, Board)), None)):
            repeat.arrangers.append(arranger := Board(repeat, variable))
        arranger.rules[says.kind] = pieces
    else:
        variable.has_distinct_letters |= says.kind == "all distinct"


def _keeps(kind: str, pieces: Sequence[Any], rows: Rows) -> bool:
    cells = [cell for row in rows for cell in row]
    match kind:
        case "once":
            return all(cells.count(piece) == 1 for piece in pieces)
        case "border":
            sides = (cell for row in rows for cell in (*row[:1], *row[-1:]))
            return not rows or {*rows[0], *rows[-1], *sides} <= {*pieces}
        case "diagonal":
            return all(cell in pieces for at, row in enumerate(rows) for cell in row[at : at + 1])
        case "symmetric":
            return [*map(tuple, rows)] == [*zip(*rows, strict=False)]
    return _are_distinct(cells)


class Board:
    """Invents all the cells of a grid or table together."""

    def __init__(self, repeat: Repeat, variable: Variable) -> None:
        self._repeat, self._variable = repeat, variable
        self.rules: dict[str, Sequence[Any]] = {}

    def __call__(self, gen: TokenInventor, count: int, values: Values) -> Arranged:
        variable = self._variable
        rows, cols = (count, self._repeat.columns(values)) if self._repeat.cell else (1, count)
        if not cols or not rows:
            return {}
        gen.afford(rows * cols // (4 if variable.length else 1))
        if len(cells := self._cells(gen, rows, cols, values)) < rows * cols:
            return {}
        board = [cells[row * cols : (row + 1) * cols] for row in range(rows)]
        self._impose(gen, board, cols)
        return {variable: [*map("".join, board)] if variable.length else [*flattened(board)]}

    def _cells(self, gen: TokenInventor, rows: int, cols: int, values: Values) -> list[Any]:
        variable, once = self._variable, self.rules.get("once", ())
        if variable.length:
            plain = "".join(letter for letter in variable.alphabet if letter not in once)
            return [*"".join(structures.grid(gen, rows, cols, plain, ""))] if plain else []
        if options := variable.options:
            cells = [options[gen.choices.value(0, len(options) - 1)] for _ in range(rows * cols)]
        else:
            cells = _array(variable, gen, rows * cols, values, "all distinct" in self.rules, False)
        usual = next((cell for cell in cells if cell not in once), variable.bounds(values)[0])
        return [usual if cell in once else cell for cell in cells] if once else cells

    def _impose(self, gen: TokenInventor, board: list[list[Any]], cols: int) -> None:
        rows, ring = len(board), self.rules.get("border")
        for y, row in enumerate(board):
            if "symmetric" in self.rules and rows == cols:
                row[:y] = [board[x][y] for x in range(y)]
            if "diagonal" in self.rules and y < cols:
                row[y] = self.rules["diagonal"][0]
            for x in (range(cols) if y in (0, rows - 1) else (0, -1)) if ring else ():
                row[x] = self.rules["border"][0]
        margin, once = bool(ring), self.rules.get("once", ())
        height, width = max(0, rows - 2 * margin), max(0, cols - 2 * margin)
        for piece, at in zip(once, structures.sample(gen, len(once), height * width), strict=False):
            board[at // width + margin][at % width + margin] = piece
