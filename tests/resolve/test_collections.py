"""Adding a collection, and finding a program's problem in it."""

import subprocess
import unicodedata
from pathlib import Path

import pytest

from harness import HarnessError
from harness._problem.workspace import Workspace
from harness._run.toolchains import build
from harness._search.prepare import problem_of

SOLUTION = "a, b = map(int, input().split())\nprint(a {} b)\n"
PROBLEMS = {1000: ("두 수 더하기", "+"), 1012: ("Difference", "-"), 2023: ("Product", "*")}


def add_problem(write, top, number, title, sign):
    folder = f"{top}/testcase/boj/{number}"
    write(f"{top}/testcase/boj/type_metadata.yaml", "label: BOJ")
    write(f"{folder}/metadata.yaml", f'title: "{title}"')
    write(f"{folder}/correct.py", SOLUTION.format(sign))
    write(f"{folder}/generator.py", "import random\nprint(random.randint(3, 99), 7)")
    write(f"{folder}/sample_1.in", "2 2")
    write(f"{folder}/sample_1.out", str(eval(f"2 {sign} 2")))


@pytest.fixture
def collection(write):
    for number, (title, sign) in PROBLEMS.items():
        add_problem(write, ".collections/mine", number, title, sign)


def spec_of(path):
    with problem_of(path, Workspace.find(), lambda: build(path)) as problem:
        return problem.spec


@pytest.mark.parametrize(
    ("name", "comment", "readme"),
    [
        ("1000.py", "", ""),
        ("(01000) x.py", "", ""),
        ("boj/1000-1999/1000/main.py", "", ""),
        ("2023/1012/BOJ_1000.py", "", ""),
        ("a.py", "# https://www.acmicpc.net/problem/1000", ""),
        ("x/a.py", "", "# [Bronze V] A+B - 1000\n[link](https://www.acmicpc.net/problem/1000)"),
        (unicodedata.normalize("NFD", "두_수_더하기.py"), "", ""),
        ("boj_1012.py", "# boj 1000", ""),
    ],
)
def test_by_number_or_title_in_path_comments_or_readme(collection, write, name, comment, readme):
    path = write(name, f"{comment}\n{SOLUTION.format('+')}")
    write(path.parent / "README.md", readme)
    spec = spec_of(path)
    assert (spec.name, list(spec.guesses)) == ("boj-1000", [])


@pytest.mark.parametrize("name", ["2023/a.py", "1012.py", "swea/1012.py", "boj/1000-1999/1500.py"])
def test_dates_ranges_and_other_judges_numbers_do_not_mislead(collection, write, name):
    """The program even gives the answer of 2023's sample."""
    with pytest.raises(HarnessError, match="samples"):
        spec_of(write(name, SOLUTION.format("**")))


@pytest.mark.parametrize(("name", "is_guess"), [("1000.py", True), ("1000 두 수 더하기.py", False)])
def test_a_program_with_no_right_answer_is_matched_by_name_alone(collection, write, name, is_guess):
    spec = spec_of(write(name, "print(-1)"))
    assert (spec.name, bool(spec.guesses)) == ("boj-1000", is_guess)


def test_a_folder_with_no_solution_is_matched_as_a_guess(collection, write):
    for file in ("correct.py", "sample_1.out"):
        Path(".collections/mine/testcase/boj/1000", file).unlink()
    spec = spec_of(write("1000.py", SOLUTION.format("+")))
    assert (spec.name, bool(spec.guesses)) == ("boj-1000", True)


def test_a_fixed_case_that_breaks_the_folder_s_own_program_is_skipped(collection, write, harness):
    write(".collections/mine/testcase/boj/1000/testcase_1.txt", "no numbers here")
    result = harness("check", write("1000.py", SOLUTION.format("+")), "--cases", 5, "--json").result
    assert result["verdict"] == "OK"
    assert "testcase_1.txt" in result["warnings"][0]


def test_a_namesake_does_not_stand_in_for_a_problem_that_is_missing(collection, write):
    with pytest.raises(HarnessError, match=r"(?s)Baekjoon 31000.*no collection of yours"):
        spec_of(write("boj/31000 Difference.py", SOLUTION.format("-")))


def test_with_no_collection_the_message_is_short(write):
    with pytest.raises(HarnessError) as raised:
        spec_of(write("15686. chicken/main.py", "print(0)"))
    first, second, _ = str(raised.value).splitlines()
    assert "15686" in first
    assert second.endswith("harness collection add")


def test_a_collection_is_added_used_updated_and_removed(write, harness, needs, tmp_path):
    needs("git")

    def commit():
        git = ["git", "-C", "far", "-c", "user.name=n", "-c", "user.email=n@example.org"]
        for words in (["init", "-q"], ["add", "."], ["commit", "-qm", "Add"]):
            subprocess.run([*git, *words], check=True)

    write("far/README.md", "nothing yet")
    commit()
    url = (tmp_path / "far").as_uri()
    for refused in (url, f"{url}-absent"):
        assert harness("collection", "add", refused).status == 2
        assert not list(Path(".collections").iterdir())

    add_problem(write, "far", 1000, *PROBLEMS[1000])
    commit()
    added = harness("collection", "add", url)
    assert (added.status, "with your rights" in added.out) == (0, True)
    assert "already" in harness("collection", "add", "far").out
    write("work/1000.py", SOLUTION.format("*"))
    found = harness("check", "1000.py", "--json", "--seed", 1, cwd=tmp_path / "work").result
    assert (found["problem"], found["verdict"], found["question"]) == ("boj-1000", "WA", None)

    add_problem(write, "far", 1012, *PROBLEMS[1012])
    commit()
    assert "was updated" in harness("collection", "update").out
    (row,) = harness("collection", "list", "--json").results
    assert (row["name"], row["problems"], row["url"]) == ("far", 2, url)
    assert harness("collection", "remove", "..").status == 2
    assert harness("collection", "remove", "far").status == 0
    assert not list(Path(".collections").iterdir())


def test_a_missing_program_is_called_that():
    with pytest.raises(HarnessError, match=r"boj_31000\.py") as raised:
        spec_of(Path("boj_31000.py"))
    assert "seems to solve" not in str(raised.value)


def test_a_folder_with_no_samples_whose_answer_repeats_its_input(write):
    sort = "print(*sorted(open(0).read().split()), sep='\\n')"
    write(".collections/mine/boj/2750/correct.py", sort)
    generator = "import random\nprint(*random.sample(range(99), 5), sep='\\n')"
    write(".collections/mine/boj/2750/generator.py", generator)
    spec = spec_of(write("002750.py", sort))
    assert ("right answers" in spec.chosen, list(spec.guesses)) == (True, [])
