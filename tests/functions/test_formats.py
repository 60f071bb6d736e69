"""The inputs of a function, from the examples and the limits of its statement."""

# ruff: noqa: E501

import json
from random import Random

import pytest

from harness._inputs import outline, parse, reads
from harness._inputs.shrink import Shrinker, structure
from harness._model.cases import Case
from harness._model.compare_values import ValueComparison
from harness._problem.functions.format import guess_format
from harness._problem.functions.readme import read_readme
from harness._problem.functions.values import arguments_in, written
from harness._run.toolchains.calling.signature import Parameter, Signature
from harness._search.sources.from_format import LIMITS, VALUES, Style, limit


def statement(names, calls, *limits):
    """As BaekjoonHub saves one."""
    head = "".join(f"<th>{name}</th>" for name in (*names.split(), "result"))
    cells = ("".join(f"<td>{json.dumps(value)}</td>" for value in (*call, 0)) for call in calls)
    items = "".join(f"<li>{line.replace('<', '&lt;')}</li>\n" for line in limits)
    return (
        f"# [level 2] 시험 - 1\n\n<h5>제한사항</h5>\n\n<ul>\n{items}</ul>\n\n<h5>입출력 예</h5>\n"
        f"<table>\n<tr>{head}</tr>\n{''.join(f'<tr>{row}</tr>' for row in cells)}</table>\n"
    )


def format_in(text, *types):
    readme = read_readme(text)
    parameters = map(Parameter, readme.names, types or [""] * len(readme.names))
    signature = Signature("solution", tuple(parameters))
    return guess_format(signature, readme, [each.arguments for each in readme.calls_of(signature)])


def is_tree(n, edges):
    reached = {1}
    for _ in edges:
        reached |= {end for edge in edges if reached & {*edge} for end in edge}
    return len(edges) == n - 1 and reached == {*range(1, n + 1)}


#: A statement, and what is true of each input that it allows.
STATEMENTS = {
    "bounds that name each other": (
        statement("k sizes", [[2, [4, 1, 9]]], "1 ≤ k ≤ sizes의 길이 ≤ 50", "1 ≤ sizes의 원소 ≤ 1,000"),
        lambda k, sizes: 1 <= k <= len(sizes) <= 50 and all(1 <= x <= 1000 for x in sizes),
    ),
    "limits that name nothing": (
        statement("a goal", [[[3, 4], 5]], "공의 개수는 2개 이상 9개 이하입니다.", "각 공의 무게는 3kg 이상 8kg 이하입니다.", "목표는 5 이상 60 이하입니다."),
        lambda a, goal: 2 <= len(a) <= 9 and all(3 <= x <= 8 for x in a) and 5 <= goal <= 60,
    ),
    "a board with pieces": (
        statement("board", [[["S..#", ".#.E", "...."]]], "2 ≤ board의 길이 ≤ 9", "2 ≤ board의 원소의 길이 ≤ 7"),
        lambda board: len({*map(len, board)}) == 1 and sorted("".join(board))[-2:] == ["E", "S"],
    ),
    "a tree": (
        statement("n wires", [[5, [[1, 2], [2, 3], [5, 2], [4, 1]]]], "n은 2 이상 30 이하인 자연수입니다."),
        lambda n, wires: 2 <= n <= 30 and is_tree(n, wires),
    ),
    "named columns": (
        statement("n spans", [[9, [[0, 4], [2, 2]]]], "1 ≤ n ≤ 99", "1 ≤ spans의 길이 ≤ 20", "spans의 원소는 [s, e] 형태입니다.", "0 ≤ s ≤ e < n"),
        lambda n, spans: all(0 <= s <= e < n for s, e in spans),
    ),
    "distinct and sorted": (
        statement("a", [[[2, 5, 6]]], "1 ≤ a의 길이 ≤ 30", "0 ≤ a[i] ≤ 40", "a의 원소는 중복되지 않으며 오름차순입니다."),
        lambda a: a == sorted(set(a)),
    ),
    "names from another list": (
        statement("ids logs", [[["ann", "bo", "cy"], ["ann bo", "cy bo", "ann cy", "ann bo"]]], "1 ≤ logs의 길이 ≤ 20"),
        lambda ids, logs: all(name in ids for log in logs for name in log.split(" ")),
    ),
    "commands and times": (
        statement("at steps", [["09:05", ["U 3", "Z", "D 12", "U 1"]], ["21:40", ["Z", "D 2"]]], "1 ≤ steps의 길이 ≤ 20"),
        lambda at, steps: len(at) == 5 and at[3] < "6" and all(s == "Z" or s[2:].isdigit() for s in steps),
    ),
    "a triangle": (
        statement("rows", [[[[7], [3, 8], [8, 1, 0]]]], "1 ≤ rows의 길이 ≤ 6"),
        lambda rows: [*map(len, rows)] == [*range(1, len(rows) + 1)],
    ),
    "words of one length that are no board": (
        statement("steps", [[["next", "prev", "next", "next"]]], "1 ≤ steps의 길이 ≤ 9", 'steps의 원소는 "prev" 혹은 "next"입니다.'),
        lambda steps: {*steps} <= {"next", "prev"},
    ),
    "leetcode": (
        "<pre><strong>Input:</strong> grid = [[1,0],[0,0]], k = 1\n<strong>Output:</strong> 2</pre>"
        "<p><strong>Constraints:</strong></p><ul><li><code>m == grid.length</code></li>"
        "<li><code>n == grid[i].length</code></li><li><code>1 &lt;= m, n &lt;= 10<sup>1</sup></code></li>"
        "<li><code>grid[i][j]</code> is <code>0</code> or <code>1</code>.</li><li>0 &lt;= k &lt; m * n</li></ul>",
        lambda grid, k: {x for row in grid for x in row} <= {0, 1} and 0 <= k < len(grid) * len(grid[0]) <= 100,
    ),
}  # fmt: skip


@pytest.mark.parametrize("name", STATEMENTS)
def test_every_input_keeps_to_the_statement(name):
    text, is_allowed = STATEMENTS[name]
    read, random = format_in(text)[0], Random(0)
    made = [Style(size, values).make(read, random, 10) for size in (2, 8) for values in VALUES]
    made += (limit(read, style, random) for style in list(LIMITS.values())[:5])
    made = set(made) - {None}
    assert len(made) > 10
    assert [each for each in made if not is_allowed(*arguments_in(each))] == []
    assert [each for each in made if outline(read, each).replaced({}) != each] == []


def test_the_largest_input_reaches_the_stated_bounds():
    read = format_in(STATEMENTS["bounds that name each other"][0])[0]
    text = limit(read, LIMITS["greatest sizes, greatest values"], Random(0))
    assert arguments_in(text) == [50, [1000] * 50]


def test_a_limit_that_an_example_breaks_is_not_believed():
    read, rules = format_in(statement("n", [[70]], "1 ≤ n ≤ 50"))
    assert reads(read, "70\n")
    assert rules == ("1 ≤ n ≤ 70",)


def test_a_promise_in_words_is_shown_as_not_checked():
    rules = format_in(statement("n", [[7]], "1 ≤ n ≤ 50", "답이 없는 경우는 주어지지 않습니다."))[1]
    assert rules[-1] == "Not checked: 답이 없는 경우는 주어지지 않습니다."


def test_a_board_shrinks_by_rows_and_columns():
    read = format_in(STATEMENTS["a board with pieces"][0])[0]
    start = written([["..#..", ".S#..", "#.#.E", "....."]])
    shrinker = Shrinker(Case(start), lambda t: Case(parse(read, t).text), lambda c: "#" in c.text)
    structure.reduce(shrinker, lambda text: outline(read, text))
    (board,) = arguments_in(shrinker.best.text)
    assert sorted("".join(board)) == ["#", ".", "E", "S"]


def test_a_signature_with_types_is_enough():
    signature = Signature("f", (Parameter("rows", "vector<vector<int>>"), Parameter("s", "string")))
    read, _ = guess_format(signature, read_readme(""), [])
    rows, word = arguments_in(Style(3, "any").make(read, Random(0), 10))
    assert (type(rows[0][0]), type(word)) == (int, str)
    assert guess_format(Signature("f", (Parameter("rows"),)), read_readme(""), []) is None


@pytest.mark.parametrize("cell", ["1e999", '{"a": 1}', '[1, "a"]', "[" * 50 + "1" + "]" * 50])
def test_examples_of_no_usable_form_give_no_format(cell):
    assert format_in(f"| a | result |\n|---|---|\n| {cell} | 1 |\n") is None


def test_examples_are_read_from_a_table_in_markdown():
    readme = read_readme(
        "| no | s | n | result |\n|-|-|-|-|\n| 1 | \"a b\" | 1,000 | [true, 'x'] |\n"
    )
    (example,) = readme.examples
    assert (example.arguments, example.answer) == (["a b", 1000], [True, "x"])


@pytest.mark.parametrize(
    ("expected", "actual", "is_same"),
    [
        ("[1,2]", "[1, 2.0]", True),
        ("[0.3333333]", "[0.33333334]", True),
        ('"a b"', '"a  b"', False),
        ("1000000000", "1000000001", False),
        ("[1, 2]", "[2, 1]", False),
        ("[]", "null", False),
        ("0", "", False),
    ],
)
def test_answers_are_compared_as_values(expected, actual, is_same):
    assert ValueComparison().same(expected, actual) is is_same


def test_any_order_does_not_make_permutations_equal():
    same = ValueComparison(any_order=True).same
    assert same("[[1, 2], [3]]", "[[3], [2, 1]]")
    assert not same("[[1, 2], [2, 1]]", "[[1, 2], [1, 2]]")
