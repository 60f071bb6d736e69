"""`harness new`, and the examples of the manual."""

import errno
import io
import re
from pathlib import Path
from random import Random

import pytest

from harness._cli.template import example, write_all
from harness._inputs import invent, parse
from harness._inputs.choices import RandomChoices
from harness._model.errors import HarnessError
from harness._problem.workspace import Workspace


def blocks(root, page):
    """Each fenced block's language, file name and text."""
    text = (root / "docs" / page).read_text(encoding="utf-8")
    return re.findall(r'^```(\w+)(?: title="(.*?)")?\n(.*?)^```', text, re.M | re.S)


def test_the_manuals_formats_make_inputs_of_every_size(root):
    *_, (_, _, source) = blocks(root, "formats.md")
    formats = {}
    exec(source, {}, formats)
    assert len(formats) == 4
    for read in formats.values():
        for lengths in (0, 5, "greatest"):
            made = invent(read, RandomChoices(Random(1), lengths, "any"))
            assert parse(read, made.text) == made


@pytest.mark.parametrize("name", ["../up", "two words", "", "crazy_arduino", "mine"])
def test_a_bad_or_taken_name_changes_nothing(harness, write, tmp_path, name):
    mine = write("candidates/mine/solution.py", "print(1)")
    assert harness("new", name).status == 2
    assert [file for file in tmp_path.rglob("*") if file.is_file()] == [mine]
    assert mine.read_text() == "print(1)"


def test_an_error_in_the_problem_shows_the_users_line(harness, tmp_path):
    harness("new", "mine")
    problem = tmp_path / "reference/mine/problem.py"
    problem.write_text(problem.read_text().replace("r.newline()", "r.new_line()"))
    done = harness("check", "-p", "mine")
    assert done.status == 2
    assert "problem.py, line 9: r.new_line()" in done.err


def test_a_draft_from_samples_finds_a_bug_once_its_bounds_are_corrected(harness, write, tmp_path):
    write("samples/1.in", "2\r\n3\r\n1 5 2\r\n2\r\n9 3\r\n")
    write("samples/1.out", "8\n12\n")
    loop = "for _ in range(int(input())):\n    input()\n    print({})\n"
    write("brute.py", loop.format("sum(map(int, input().split()))"))
    write("sol.py", loop.format("sum(min(int(x), 500) for x in input().split())"))
    assert harness("new", "sums", "--tests", "samples", "--reference", "brute.py").status == 0
    assert harness("solve", "-p", "sums", *tmp_path.glob("corpus/sums/*.in")).out == "8\n12\n"

    draft = tmp_path / "reference/sums/input.format"
    text = draft.read_text("utf-8").replace("1 ≤ a_i ≤ 100 ?", "1 ≤ a_i ≤ 1000")
    draft.write_text(text, "utf-8")
    assert harness("check", "sol.py", "-p", "sums", "--seed", 1, "--json").result["question"]
    draft.write_text(text.replace(" ?", ""), "utf-8")
    done = harness("check", "sol.py", "-p", "sums", "--seed", 1)
    assert done.status == 1
    assert "Wrong answer" in done.out
    assert re.search(r"\n\n1\n1\n[5-9]\d\d\n\n", done.out)


def test_samples_of_two_problems_are_named(harness, write, tmp_path):
    write("t/1.in", "3\n1 5 2\n")
    write("t/2.in", "2\n7 7\n")
    write("t/3.in", "9 9 9 9 9 9 9\n8\n1 2 3\n77 1\n5 5 5 5 5\n")
    done = harness("new", "mixed", "--tests", "t")
    assert done.status == 2
    assert "3.in is not laid out like" in done.err
    assert not (tmp_path / "reference").exists()


def test_a_full_disk_leaves_nothing_to_block_the_retry(harness, tmp_path, monkeypatch):
    class Full(io.FileIO):
        def write(self, data):
            raise OSError(errno.ENOSPC, "No space left on device")

    def opened(path, mode="r", *more, real=Path.open, **options):
        is_full = path.name == "solution.py" and mode == "x"
        return Full(path, mode) if is_full else real(path, mode, *more, **options)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", opened)
        with pytest.raises(HarnessError, match="No space left"):
            write_all(example(Workspace.find(tmp_path), "mine"))
    assert not list(tmp_path.iterdir())
    assert harness("new", "mine").status == 0


def test_a_function_solves_a_format_in_the_notation(harness, write):
    write("reference/sums/input.format", "t  1 <= t <= 5\nt lines: a b  1 <= a, b <= 9")
    problem = """
        from harness import Definition
        solve = lambda values: sum(values.a) + sum(values.b)
        problem = Definition(title="Sums", read="input.format", solve=solve)
    """
    write("reference/sums/problem.py", problem)
    assert harness("solve", "-p", "sums", write("1.in", "2\n1 2\n3 4\n")).out == "10\n"
