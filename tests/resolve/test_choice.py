"""What the user gave outranks what we work out, and every command chooses alike."""

import json
import os
import subprocess
import sys
from contextlib import chdir
from pathlib import Path

import click
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import harness as library
from harness._cli.selection import Selection
from harness._problem.resolve import resolve
from harness._problem.workspace import BUILTIN, Workspace
from harness._run.toolchains import build
from harness._search.prepare import problem_of

ADD = "a, b = map(int, input().split())\nprint(a + b)\n"
ARDUINO = (BUILTIN / "candidates/crazy_arduino/bitboard.py").read_text(encoding="utf-8")
BOARD, ANSWER = "3 4\n..R.\nI...\n...R\n58\n", "kraj 2\n"


def chosen(program, **flags):
    path = Path(program)
    with problem_of(path, Workspace.find(**flags), lambda: build(path)) as problem:
        return problem


def parts(program, **flags):
    spec = chosen(program, **flags).spec
    return sorted(path.name for path in (*spec.programs, *(file.input for file in spec.samples)))


@pytest.mark.parametrize(
    "name",
    ["gen.py", "gen_big.py", "Gen2.py", "generator-max.py", "brute_force.py", "checker_sol.py"],
)
def test_a_part_by_its_whole_name_or_a_clear_prefix(write, name):
    write("sol.py", ADD)
    write(name, "")
    assert resolve(Workspace.find(), Path("sol.py")).spec.programs == [Path(name)]


@pytest.mark.parametrize(
    "name",
    [
        *("generate_readme.py", "genetic.py", "checkerboard.cpp", "CheckerBoard.java"),
        *("brutes.py", "brute_B.py", "bruteforce_2309.py"),
    ],
)
def test_a_file_that_only_begins_like_a_part_is_none(write, name):
    for file, text in {"A_1000.py": ADD, "B.py": "", "1.in": "1 2", "1.out": "3", name: ""}.items():
        write(file, text)
    assert resolve(Workspace.find(), Path("A_1000.py")).spec.programs == []


def test_naming_one_part_does_not_hide_the_others(write):
    for name in ("sol.py", "friend.py", "brute.py", "gen.py", "checker.py", "1.in", "1.out"):
        write(name, "1")
    named = parts("sol.py", reference="friend.py", validator="checker.py")
    assert named == ["1.in", "checker.py", "friend.py", "gen.py"]


def test_a_brute_force_outranks_a_built_in_problem(write):
    write("8972.py", ARDUINO)
    write("brute.py", ARDUINO)
    write("gen.py", f"print({BOARD!r}, end='')")
    assert chosen("8972.py").name.startswith("brute-")


def test_a_statement_beside_a_brute_force_outranks_borrowed_inputs(write):
    write("8972.py", ARDUINO)
    write("brute.py", ADD)
    write("statement.md", "## Input\nTwo integers a and b (1 ≤ a, b ≤ 9).\n## Sample Input\n1 2\n")
    problem = chosen("8972.py")
    assert (problem.format, problem.spec.statement) == (None, Path("statement.md"))


def test_a_lone_brute_force_borrows_inputs_and_gives_the_answers(write, check):
    write("8972.py", ARDUINO)
    write("brute.py", "print('another rule')")
    result = check("8972.py")
    assert (result.expected, bool(result.question)) == ("another rule\n", True)


@pytest.mark.parametrize(("answer", "problem"), [(ANSWER, "crazy_arduino"), ("kraj 1", "1-")])
def test_a_sample_that_contradicts_a_known_problem_rules_it_out(write, answer, problem):
    write("8972.py", ARDUINO)
    write("1.in", BOARD)
    write("1.out", answer)
    found = chosen("8972.py")
    assert (found.name.startswith(problem), len(found.samples)) == (True, 1)
    assert ("It is not Crazy Arduino" in found.spec.chosen) == (answer != ANSWER)


def test_among_many_numbered_solutions_loose_samples_may_be_anothers(write):
    for name, text in {"8972.py": ARDUINO, "1000.py": ADD, "1.in": "1 2", "1.out": "3"}.items():
        write(name, text)
    assert (chosen("8972.py").name, parts("8972.py")) == ("crazy_arduino", [])
    assert parts("1000.py") == ["1.in"]


@pytest.mark.parametrize(
    ("name", "comment", "doubt"),
    [
        ("a.py", "# Codetree's variant of Baekjoon 8972", "Codetree"),
        ("코드트리/a.py", "", "Codetree"),
        ("8973.py", "", "8973"),
        ("a.py", "# template from https://codeforces.com/blog/entry/1", None),
        ("baekjoon-programmers/a.py", "", None),
    ],
)
def test_a_twin_of_a_known_problem_gets_only_questions(write, name, comment, doubt):
    code = ARDUINO.split('"""', 2)[2]
    spec = chosen(write(name, f"{comment}\n{code}".encode())).spec
    assert spec.name == "crazy_arduino"
    assert [doubt in guess.sentence for guess in spec.guesses] == [True] * bool(doubt)


FILES = {
    "brute.py": ADD,
    "gen.py": "print(1, 2)",
    "validator.py": "",
    "checker.py": "",
    "1.in": "1 2",
    "other/brute.py": ADD + "pass",
}


@settings(max_examples=25, phases=[Phase.generate])
@given(
    files=st.sets(st.sampled_from(list(FILES)), min_size=1),
    setting=st.sampled_from(["", "problem = 8972", "reference = 'other/brute.py'"]),
    flags=st.sampled_from([{}, {}, {"problem": "19237"}, {"gen": ("gen.py",)}]),
)
def test_all_commands_choose_the_same_problem(tmp_path_factory, files, setting, flags):
    folder = tmp_path_factory.mktemp("mix")
    (folder / "other").mkdir()
    for name in {*files, "other/brute.py", *flags.get("gen", ())}:
        (folder / name).write_text(FILES[name])
    if "1.in" in files or files == {"other/brute.py"}:
        (folder / "1.in").write_text("1 2")
        (folder / "1.out").write_text("3")
    (folder / "sol.py").write_text(ADD)
    (folder / "pyproject.toml").write_text(f"[tool.harness]\n{setting}")
    with chdir(folder), click.Context(click.Command("any")):
        selection = Selection(None, flags)
        ((_, settled),) = selection.programs([Path("sol.py")])
        names = {
            "check": (settled or resolve(selection.workspace, Path("sol.py"))).name,
            "gen, corpus export": selection.resolve().name,
            "solve, trace, corpus add": selection.resolve(text="1 2\n").name,
        }
        if named := selection.problem():
            names["corpus list, audit"] = named.name
    assert len(set(names.values())) == 1, names


def test_the_commands_the_library_and_pytest_use_one_corpus(write, harness):
    write("pyproject.toml", "[tool.harness]")
    write("candidates/sum/brute.py", ADD)
    write("candidates/sum/sol.py", ADD.replace("+", "*"))
    here = Path("candidates/sum").resolve()
    assert harness("corpus", "add", "-", stdin="2 3", cwd=here).status == 0
    (stored,) = Path().glob("corpus/*/*.in")
    assert harness("check", "--json").result["problem"] == stored.parent.name
    assert library.check(here / "sol.py").problem == stored.parent.name
    command = [sys.executable, "-m", "pytest", "--harness", "candidates"]
    env = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
    tested = subprocess.run(command, env=env, capture_output=True, text=True)
    assert f"FAILED candidates/sum/sol.py::{stored.stem}" in tested.stdout
    assert harness("corpus", "export", cwd=here).status == 0
    assert json.loads(harness("corpus", "verify", "--json", cwd=here).out)["cases"] > 0
    assert (here / f"test/{stored.stem}.out").read_text() == "5\n"


def test_gen_refuses_to_write_what_the_format_rejects(write, harness):
    write(
        "reference/one/problem.py",
        """
        from harness import Definition

        problem = Definition(title="One", read=lambda r: r.integer(0, 9), solve=int)
        """,
    )
    write(
        "reference/one/strategies.py",
        """
        from hypothesis import strategies as st

        BULK = st.just(lambda random: 10)
        """,
    )
    done = harness("gen", "-p", "one", "--cases", 20, "--seed", 1, "--out", "cases")
    assert (done.status, "from 0 to 9" in done.err) == (2, True)
    assert "10\n" not in {file.read_text() for file in Path().glob("cases/*.in")}
