"""A check starts from whatever the contestant has."""

import json
import shutil
import signal
import subprocess
import sys

import pytest

import harness as library
from harness._problem.naming import name_after
from harness._problem.samples import samples_near

PROGRAMS = ("--reference", "brute.py", "--gen", "gen.py")
FORMAT = """
    from harness import Definition

    def read(r):
        n = r.size(1, 9)
        r.newline()
        return r.array(n, 1, 20)

    problem = Definition(title="Sum", read=read{})
    """


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("test/sample-1.in", "test/sample-1.out"),
        ("in1.txt", "ans1.txt"),
        ("tests/01", "tests/01.a"),
    ],
)
def test_samples_as_tools_store_them(write, tmp_path, text, answer):
    write(text, "2\n1 1")
    write(answer, "2")
    write("input.txt", "a leftover")
    (file,) = samples_near(tmp_path)
    assert [(sample.text, sample.answer) for sample in file.read()] == [("2\n1 1\n", "2\n")]


def test_the_samples_that_cph_saved_for_this_program(sums, write, check):
    write(".cph/.wrong.py_0f.prob", json.dumps({"tests": [{"input": "2\n1 1", "output": "2"}]}))
    write(".cph/.other.py_0f.prob", json.dumps({"tests": [{"input": "1\n1", "output": "9"}]}))
    for name in ("brute.py", "gen.py"):
        write(name, "").unlink()
    result = check("wrong.py").result
    assert (result["verdict"], result["expected"], result["actual"]) == ("WA", "2\n", "1\n")


def test_the_files_beside_a_program_are_used_and_named(sums, harness):
    done = harness("check", "wrong.py", "--seed", 1, "--cases", 25)
    assert (done.status, "Warning: Using" in done.err) == (1, False)
    assert "Using brute.py as the reference, gen.py as a generator." in done.out


@pytest.mark.parametrize("arguments", [("--gen", "gen.py"), ("-p", "sum")])
def test_inputs_alone_show_a_crash(sums, write, check, arguments):
    write("reference/sum/problem.py", FORMAT.format(""))
    write("brute.py", "").unlink()
    write("a.py", "assert int(input()) < 3")
    result = check("a.py", *arguments).result
    assert (result["verdict"], result["input"], result["expected"]) == ("RE", "3\n1 1 1\n", None)


def test_a_checker_needs_no_reference(sums, write, check):
    checker = """
        import sys
        text, output = (open(name).read().split() for name in sys.argv[1:3])
        assert int(output[0]) == sum(map(int, text[1:]))
        """
    write("ck.py", checker)
    write("brute.py", "").unlink()
    wrong, right = check("wrong.py", "right.py", "--gen", "gen.py", "--checker", "ck.py").results
    assert (wrong["verdict"], wrong["expected"], right["verdict"]) == ("WA", None, "OK")


@pytest.mark.parametrize(
    ("argument", "flags"),
    [(", reference='../../brute.py'", ()), (", solve=len", ("--reference", "brute.py"))],
)
def test_a_format_takes_a_program_as_its_reference(sums, write, check, argument, flags):
    write("reference/sum/problem.py", FORMAT.format(argument))
    result = check("wrong.py", "-p", "sum", *flags).result
    assert (result["input"], result["expected"]) == ("2\n1 1\n", "2\n")


def test_a_validator_may_exit_with_42(sums, write, check):
    rules = "n, a = open(0)\nassert int(n) == len(a.split()) < 9 > max(map(len, a.split()))\n"
    write("valid.py", f"{rules}[*map(int, a.split())]\nraise SystemExit(42)")
    assert check("right.py", *PROGRAMS, "--validator", "valid.py").result["verdict"] == "OK"


@pytest.mark.parametrize(("command", "first"), [("sized.py {seed} 3", 1), ("sized.py 3", 2)])
def test_a_generator_takes_arguments_and_its_command_is_given(
    sums, write, check, command, first, tmp_path
):
    source = f"""
        import random, sys
        random.seed(int(sys.argv[{first}]))
        print(n := int(sys.argv[{3 - first}]))
        print(*[random.randint(1, 3) for _ in range(n)])
        """
    write("sized.py", source)
    result = check("wrong.py", "--reference", "brute.py", "--gen", command).result
    _, *words = result["hints"][-1].split("`")[1].split()
    n, *numbers = subprocess.check_output([sys.executable, *words], cwd=tmp_path).split()
    assert int(n) == 3 > len(set(numbers))


def test_options_stand_in_the_settings(sums, write, check, tmp_path):
    write(
        "pyproject.toml", '[tool.harness]\nreference = "right.py"\ngen = "gen.py"\ntime_limit = 1'
    )
    done = check("wrong.py")
    assert done.result["problem"].startswith("right-")
    assert "no setting 'time_limit'" in done.err
    assert not library.check(tmp_path / "wrong.py", workspace=tmp_path, cases=25, seed=1)


def test_indentation_tells_brute_forces_apart_and_its_width_does_not(write, tmp_path):
    loop = "for x in range(3):\n{0}y = x\n{1}print(y)\n"
    indents = [("  ", "  "), ("\t", "\t"), ("  ", "")]
    inside, tabs, outside = (
        name_after(write("brute.py", loop.format(*pair)), tmp_path) for pair in indents
    )
    assert inside == tabs != outside


def test_a_copy_of_a_built_in_problem_works_without_its_fast_reference(root, tmp_path, harness):
    shutil.copytree(root / "reference/fine_dust", tmp_path / "reference/dust")
    assert harness("gen", "-p", "dust", "--cases", 150, "--seed", 1, "--out", "cases").status == 0


def test_watching_checks_again_on_each_save(sums, write, tmp_path):
    command = [sys.executable, "-P", "-m", "harness", "check", "wrong.py", *PROGRAMS]
    command += ["--watch", "--no-save", "--cases", "25", "--seed", "1"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    with subprocess.Popen(command, cwd=tmp_path, **pipes) as process:

        def verdict():
            lines = iter(process.stdout.readline, "")
            found = next(line for line in lines if line[0] in "✓✗")
            next(line for line in lines if line.startswith("Watching"))
            return found

        try:
            assert "shrunk from" in verdict()
            write("wrong.py", "input()\nprint(sum(set(map(int, input().split()))))  # still")
            assert "Wrong answer on 3 tokens (1 case" in verdict()
            shutil.copy(tmp_path / "wrong.py", tmp_path / "brute.py")
            assert "OK" in verdict()
        finally:
            process.send_signal(signal.SIGINT)
    assert process.returncode == 130
