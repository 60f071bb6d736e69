"""Statements and `input.format`, through the real command."""

import re

import pytest

from harness._inputs.notation import format_of
from harness._inputs.notation.parsing import parse_description

READ = "n = int(input())\na = sorted(map(int, input().split()))\n"
FORMAT = "n  2 <= n <= 50\na_1 ... a_n  -100 <= a_i <= 100\n"


def blocks(root, page):
    text = (root / "docs" / page).read_text("utf-8")
    return re.findall(r"^```\w+[^\n]*\n(.*?)^```", text, re.M | re.S)


@pytest.fixture
def statement(root, write):
    """That of the manual, with a brute force, and a solution that is wrong below zero."""
    write("brute.py", READ + "print(a[-1] + a[-2])")
    write("sol.py", READ + "print(max(0, a[-1] + a[-2]))")
    return write("statement.txt", blocks(root, "statement.md")[0])


@pytest.fixture
def check(harness):
    return lambda *flags: harness("check", "sol.py", "--seed", 1, "--json", *flags)


def test_a_difference_is_a_question_until_the_draft_is_kept(statement, harness, check):
    asked = check().result
    assert "statement.txt" in asked["question"]
    assert asked["input"] in ("2\n0 -1\n", "2\n-1 0\n")
    assert "Assumed: a_1 … a_n   -10^9 ≤ a_i ≤ 10^9" in asked["hints"]
    assert not asked["saved"]

    assert harness("draft").status == 0
    found = check().result
    assert (found["verdict"], found["question"], bool(found["saved"])) == ("WA", None, True)


def test_a_statement_leads_to_the_true_bounds(statement, write, check):
    write("sol.py", READ + "print(a[-1] + a[-2] + (n == 2000 and a[0] == 10**9))")
    assert check("--cases", 50).result["input"].split() == ["2000", *["1000000000"] * 2000]


def test_a_sentence_that_was_not_understood_is_quoted(statement, harness, check):
    promise = "It is guaranteed that the answer is a square"
    statement.write_bytes(statement.read_bytes().replace(b"109).", f"109). {promise}.".encode()))
    harness("draft")
    statement.with_name("sol.py").write_text(READ + "print(a[-1] + a[-2] + (n == 2))")
    assert check().result["hints"][-1] == f'Assumed: ? "{promise}"'


def test_an_ok_says_that_the_draft_is_not_confirmed(statement, write, check):
    write("sol.py", READ + "print(sum(a[-2:]))")
    gaps = " ".join(check("--cases", 50).result["coverage"]["gaps"])
    assert "drafted from statement.txt, and you have not confirmed it" in gaps
    assert "put the statement beside it" not in gaps


def test_the_samples_of_a_statement_without_bounds_are_run(statement, write, check):
    write("statement.txt", "Input\nSome numbers.\nSample Input\n2\n-1 -2\nSample Output\n-3")
    assert check().result["verdict"] == "WA"


def test_a_statement_can_come_from_standard_input(statement, harness, tmp_path):
    text = statement.read_text("utf-8")
    statement.unlink()
    assert harness("draft", "sol.py", "--statement", "-", stdin=text).status == 0
    assert "2 ≤ n ≤ 2000" in (tmp_path / "input.format").read_text("utf-8")


def test_a_draft_is_never_overwritten(statement, write, harness):
    mine = write("input.format", FORMAT)
    done = harness("draft")
    assert (done.status, mine.read_text()) == (2, FORMAT)
    assert "already exists" in done.err


def test_a_text_that_is_no_statement_gives_a_draft_from_the_samples(write, harness):
    write("1.in", "3\n1 5 2\n")
    write("1.out", "7\n")
    write("task.txt", "入力\n1 行目に N が与えられる。\n")
    done = harness("draft", "--statement", "task.txt")
    assert "from the samples alone" in done.err
    assert "1 ≤ a_i ≤ 100 ?" in done.out


def test_a_readme_that_describes_no_input_is_left_alone(statement, write, check):
    statement.unlink()
    write("1.in", "2\n1 5\n")
    write("1.out", "6\n")
    write("README.md", "# My solutions\n\n## Input\nIt comes from the judge.\n")
    assert (check().result["verdict"], check().result["cases"]) == ("OK", 1)


def test_a_format_that_rejects_a_sample_is_refused_with_both_lines(statement, write, check):
    write("mine.txt", FORMAT.replace("<= 100", "<= 6"))
    done = check("--input-format", "mine.txt")
    assert done.status == 2
    assert "mine.txt, line 2: a_1 ... a_n  -100 <= a_i <= 6" in done.err
    assert "statement.txt, sample 1, line 2: 1 5 2 7" in done.err


def test_a_format_with_a_guess_rejects_none_of_a_generators_inputs(statement, write, check):
    write("input.format", "n  2 <= n <= 4 ?\na_1 ... a_n  1 <= a_i <= 9\n")
    write("gen.py", "print(5)\nprint(-1, -1, -1, -1, -1)")
    result = check().result
    assert (result["verdict"], result["question"]) == ("WA", None)


def test_the_references_reads_veto_a_layout(write, harness):
    """The sample fits m pairs as well as n, and only the program knows which."""
    write("1.in", "2 2\n40 7\n90 9\n")
    write("1.out", "146\n")
    read = "n, m = map(int, input().split())\n"
    write("brute.py", read + "print(sum(sum(map(int, input().split())) for _ in range(m)))")
    assert re.search(r"^a n .*\nn lines: b c ", harness("draft").out, re.M)


def test_the_manuals_formats_are_in_the_notation(root):
    formats = [format_of(parse_description(text)) for text in blocks(root, "notation.md")]
    assert len(formats) == 3
