"""Planted failures, shrunk along a format and again with that format as a mere validator."""

from collections import Counter
from dataclasses import dataclass
from functools import partial
from itertools import combinations, pairwise
from random import Random

import pytest

from harness import InvalidInput
from harness import _inputs as formats
from harness._inputs.choices import RandomChoices
from harness._inputs.shrink import Shrinker, inferred, order, runs, structure
from harness._model.cases import Case
from harness._model.deadline import Deadline, OutOfTime


def array(r):
    return r.array(header(r, 1, 10**5), 1, 10**9)


def header(r, low, high):
    size = r.size(low, high)
    r.newline()
    return size


def two_arrays(r):
    n = header(r, 1, 1000)
    return list(zip(r.array(n, 0, 99), r.array(n, 0, 99), strict=True))


def permutation(r):
    return r.permutation(header(r, 1, 1000))


def tree(r):
    return r.tree(header(r, 1, 10**5))


def coloured_tree(r):
    n = header(r, 1, 1000)
    return r.array(n, 0, 9), r.tree(n)


def parents(r):
    n = header(r, 2, 1000)
    found = [r.index(n) for _ in r.each(n - 1)]
    r.require(all(parent <= child for child, parent in enumerate(found, 1)), "parents come first")
    return found


def connected_graph(r):
    n = r.size(1, 1000)
    m = header(r, n - 1, min(2000, n * (n - 1) // 2))
    return r.graph(n, m, connected=True, weights=(1, 99))


def queries(r):
    n, q = r.size(1, 1000), header(r, 1, 1000)
    values, asked = r.array(n, 1, 99), []
    for _ in r.each(q):
        asked.append((r.index(n), r.index(n)))
        r.newline()
    return values, asked


def grids(r):
    return [r.grid(r.size(1, 50), header(r, 1, 50), ".#") for _ in r.each(header(r, 1, 30))]


def trees(r):
    return [tree(r) for _ in r.each(header(r, 1, 30))]


def arrays_to_a_sentinel(r):
    return [array(r) for _ in r.until("0", 1, 30)]


def pairs_to_the_end(r):
    return [(r.integer(0, 99), r.integer(0, 99)) for _ in r.until_end(1, 1000)]


def matrix(r):
    rows, cols = r.square(1, 50)
    r.newline()
    return r.table(rows, cols, 0, 9)


def word(r):
    return r.word(1, 10**5, alphabet="abc")


def counted_word(r):
    return r.word(header(r, 1, 10**5), alphabet="abc")


def hub(edges):
    return any(count >= 3 for count in Counter(v for edge in edges for v in edge[:2]).values())


def has_tower(grid):
    return any("##" in "".join(column) for column in zip(*grid, strict=True))


@dataclass(frozen=True)
class Planted:
    read: object
    fails: object
    #: The tokens and the characters of the smallest failing input.
    tokens: int
    characters: int = 10**9
    #: How much larger than the least its sizes are at first.
    size: int = 40


PLANTED = {
    "array": Planted(array, lambda a: any(x > y + 1000 for x, y in pairwise(a)), 3, size=300),
    "overflow": Planted(array, lambda a: sum(a) >= 2**32, 6),
    "two arrays": Planted(two_arrays, lambda pairs: any(a > 80 > 20 > b for a, b in pairs), 3),
    "permutation": Planted(
        permutation, lambda p: any(a > b > c for a, b, c in zip(p, p[1:], p[2:], strict=False)), 4
    ),
    "tree": Planted(tree, hub, 7, size=200),
    "coloured tree": Planted(
        coloured_tree, lambda g: any(g[0][u - 1] + g[0][v - 1] > 14 for u, v in g[1]), 5
    ),
    "parents": Planted(parents, lambda p: max(Counter(p).values()) > 2, 4, size=5),
    "graph": Planted(connected_graph, lambda edges: hub([e for e in edges if e[2] > 50]), 11),
    "queries": Planted(queries, lambda g: any(g[0][i - 1] > g[0][j - 1] + 50 for i, j in g[1]), 6),
    "grids": Planted(grids, lambda cases: any(map(has_tower, cases)), 5, 10, size=12),
    "state left over": Planted(
        grids, lambda cases: any(len(a) > len(b) for a, b in pairwise(cases)), 8, size=8
    ),
    "trees": Planted(trees, lambda cases: any(map(hub, cases[1:])), 9, size=12),
    "sentinel": Planted(arrays_to_a_sentinel, lambda c: any(len(a) > 2 for a in c), 5, size=15),
    "end of file": Planted(pairs_to_the_end, lambda p: any(a > b + 60 for a, b in p), 2),
    "matrix": Planted(matrix, lambda m: any(9 in row[i + 1 :] for i, row in enumerate(m)), 5),
    "long word": Planted(word, lambda w: "abca" in w, 1, 5, size=3000),
    "counted word": Planted(counted_word, lambda w: "cab" in w, 2, 6, size=3000),
}


def solve(read, text):
    return Case(formats.parse(read, text).text, "")


def is_valid(read, text):
    try:
        return formats.parse(read, text).text == text
    except InvalidInput:
        return False


def failing_input(planted, seed):
    random = Random(seed)
    while True:
        try:
            parsed = formats.invent(planted.read, RandomChoices(random, planted.size, "any"))
        except InvalidInput:
            continue
        if planted.fails(parsed.value) and len(parsed.text) > planted.size // 2:
            return parsed.text


def along_the_format(read, fails, text):
    shrinker = Shrinker(Case(text, ""), partial(solve, read), fails)
    structure.reduce(shrinker, partial(formats.outline, read))
    return shrinker


def by_inference(read, fails, text):
    def strictly(text):
        if not is_valid(read, text):
            raise InvalidInput(text)
        return Case(text, "")

    shrinker = Shrinker(Case(text, ""), strictly, fails)
    inferred.reduce(shrinker)
    return shrinker


@pytest.mark.parametrize("name", PLANTED)
@pytest.mark.parametrize("shrink", [along_the_format, by_inference])
def test_a_failure_ends_valid_failing_and_within_twice_the_least(name, shrink):
    planted = PLANTED[name]

    def fails(case):
        return planted.fails(formats.parse(planted.read, case.text).value)

    for seed in range(2):
        shrinker = shrink(planted.read, fails, failing_input(planted, seed))
        best = shrinker.best
        assert is_valid(planted.read, best.text)
        assert fails(best)
        assert all(order(b.text) < order(a.text) for a, b in pairwise(shrinker.history))
        assert len(best.text.split()) <= 2 * planted.tokens, best.text
        assert len(best.text) <= 2 * planted.characters, best.text
        assert shrinker.runs < 1500


@pytest.mark.parametrize("shrink", [along_the_format, by_inference])
def test_a_large_input_needs_few_runs(shrink):
    values = list(range(1, 10_001))
    Random(0).shuffle(values)
    text = f"{len(values)}\n{' '.join(map(str, values))}\n"
    shrinker = shrink(array, lambda case: "7777" in case.text.split("\n")[1].split(), text)
    assert shrinker.best.text == "1\n7777\n"
    assert shrinker.runs < 120


@pytest.mark.parametrize("shrink", [along_the_format, by_inference])
@pytest.mark.parametrize("values", ["greatest", "any"])
def test_an_overflow_on_a_long_array_needs_few_large_runs(shrink, values):
    def fails(case):
        tried.append(len(case.text))
        return sum(formats.parse(array, case.text).value) >= 2**31

    tried, choices = [], RandomChoices(Random(0), "greatest", values, longest=20_000)
    shrinker = shrink(array, fails, formats.invent(array, choices).text)
    assert len(shrinker.best.text.split()) == 4
    assert sum(length > 2000 for length in tried) <= 2


def test_a_maze_whose_floor_is_blank_shrinks_by_inference():
    def solve(text):
        size, *rows = text.splitlines() or [""]
        if not rows or any(size != f"{len(rows)} {len(row)}" for row in rows):
            raise InvalidInput(text)
        return Case(text, "")

    first = Case("3 6\n#  # #\n  #x  \n## # #\n", "")
    shrinker = Shrinker(first, solve, lambda case: "x " in case.text)
    inferred.reduce(shrinker)
    assert shrinker.best.text == "1 2\nx \n"


def test_a_board_that_must_stay_large_is_cleared_early():
    def board(r):
        return r.grid(r.size(1, 40), header(r, 1, 40), ".#")

    def fails(case):
        grid = formats.parse(board, case.text).value
        tried.append(case)
        return len(grid) == len(grid[0]) == 40 and grid[17][23] == "#"

    tried, random = [], Random(0)
    rows = ["".join(random.choices(".#", k=23)) + "#" * 17 for _ in range(40)]
    shrinker = along_the_format(board, fails, "\n".join(["40 40", *rows, ""]))
    assert shrinker.best.text.count("#") == 1
    readable = next(case for case in shrinker.history if case.text.count("#") <= 3)
    assert tried.index(readable) < 100


def test_brackets_go_in_pairs():
    def brackets(r):
        rest = r.word(header(r, 2, 1000), alphabet="()")
        while "()" in rest:
            rest = rest.replace("()", "")
        r.require(not rest, "the brackets must balance")

    text = "26\n(()())((()(())))()(()(()))\n"
    assert by_inference(brackets, lambda case: "(((" in case.text, text).best.text == "6\n((()))\n"


def test_a_string_of_digits_loses_digits():
    def fails(case):
        return case.text.startswith("35") and case.text.endswith("62\n")

    shrinker = by_inference(lambda r: r.word(1, 9, alphabet="12345678"), fails, "3587862\n")
    assert shrinker.best.text == "3562\n"


@pytest.mark.parametrize("shrink", [along_the_format, by_inference])
def test_a_huge_count_of_things_that_are_not_listed(shrink):
    def stops(r):
        n, k = r.size(1, 10**7), header(r, 1, 9)
        return [r.index(n) for _ in r.each(k)]

    def fails(case):
        return any(a > b for a, b in pairwise(formats.parse(stops, case.text).value))

    assert shrink(stops, fails, "9876543 3\n17 7654321 1234567\n").best.text == "2 2\n2 1\n"


def test_a_vast_board_keeps_what_the_failure_needs():
    def marks(r):
        rows, cols = r.square(1, 10**9)
        return rows, [r.cell(rows, cols) for _ in r.each(header(r, 1, 9))]

    def fails(case):
        side, cells = formats.parse(marks, case.text).value
        return side * side >= 2**31 and any(row > col for row, col in cells)

    text = "1000000000 2\n5 900000000 800000000 70000\n"
    side, *rest = along_the_format(marks, fails, text).best.text.split()
    assert (len(side), rest) == (5, ["1", "2", "1"])


def test_words_that_must_match_shrink_together():
    def names(r):
        return [(r.word(1, 20), r.word(1, 20)) for _ in r.until_end(1, 9)]

    def fails(case):
        return any(a == b for a, b in combinations(case.text.split(), 2))

    assert len(by_inference(names, fails, "robert robert\n").best.text) == 4


def test_an_empty_line_survives_inference():
    def lists(text):
        lines = text.split("\n")
        return len(lines) == 5 and all(str(len(lines[i + 1].split())) == lines[i] for i in (0, 2))

    def strictly(text):
        if not lists(text):
            raise InvalidInput(text)
        return Case(text, "")

    first = Case("3\n5 6 7\n4\n8 70 9 3\n", "")
    shrinker = Shrinker(first, strictly, lambda case: "70" in case.text.split())
    inferred.reduce(shrinker)
    assert shrinker.best.text == "0\n\n1\n70\n"


def test_timestamps_fall_together():
    def times(r):
        return r.array(header(r, 1, 9), 1, 10**4, ascending=True)

    def fails(case):
        found = formats.parse(times, case.text).value
        return [b - a for a, b in pairwise(found)] == [7, 300]

    assert along_the_format(times, fails, "3\n5000 5007 5307\n").best.text == "3\n1 8 308\n"


@pytest.mark.parametrize("length", [0, 1, 2, 3, 7, 41, 100])
def test_runs_stay_inside_and_end_with_every_single_item(length):
    found = list(runs(length))
    assert all(0 <= start <= length - width for start, width in found)
    assert [start for start, width in found if width == 1] == list(reversed(range(length)))


def test_a_long_chain_of_records_that_name_each_other_goes_at_once():
    """Each item names the next, so one sweep for each item would take hours."""

    def successors(r):
        n = header(r, 1, 10**5)
        return [r.index(n) for _ in r.each(n)]

    count = 50_000
    text = f"{count}\n1 {' '.join(map(str, [*range(3, count + 1), count]))}\n"
    outline = formats.outline(successors, text)
    assert outline.without([(outline.axes[0], count - 1)]).split() == ["1", "1"]


def test_a_shrink_within_other_work_keeps_to_its_time_though_no_attempt_is_valid():
    def reject(text):
        raise InvalidInput("none is")

    shrinker = Shrinker(Case("3\n5 6 7\n"), reject, bool, Deadline.after(0).check)
    with pytest.raises(OutOfTime):
        structure.reduce(shrinker, partial(formats.outline, array))
