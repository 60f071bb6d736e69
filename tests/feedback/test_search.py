"""The search with feedback, through the command."""

import hashlib
import json
import os
import sys
import textwrap
from itertools import islice
from random import Random

import pytest

from harness._model.cases import Request
from harness._model.events import Finished, Found
from harness._problem.problem import Problem
from harness._problem.spec import ProblemSpec
from harness._problem.workspace import Workspace
from harness._run.toolchains import Toolchains, build
from harness._search.job import Budget, Job, Options
from harness._search.search import search
from harness._search.sources import streams

ORDER = """
    from harness import Definition

    def read(r):
        count, threshold = r.size(1, 20), r.integer(10**6, 10**9)
        r.newline()
        return threshold, r.array(count, 1000, 10**8)

    def solve(order):
        return "FREE" if sum(order[1]) >= order[0] else "PAY"

    problem = Definition(title="Order", read=read, solve=solve)
    """
RIGHT = """
    _, threshold, *prices = map(int, open(0).read().split())
    if threshold < 0:
        print("never")
        exit()
    print("FREE" if sum(prices) >= threshold else "PAY")
    """
NUMBER = """
    from harness import Definition

    problem = Definition(title="R", read=lambda r: r.integer(1, 10**18), reference="../../ref.py")
    """
VALIDATOR = """
    count, values = open(0).read().splitlines()
    values = [*map(int, values.split(" "))]
    assert 1 <= int(count) == len(values) <= 3000 and all(abs(v) <= 1000 for v in values)
    """


@pytest.fixture
def order(write, harness, tmp_path):
    """Runs a command on the problem, with a cache of the test's own."""
    write("pyproject.toml", "[tool.harness]\n")
    write("reference/order/problem.py", ORDER)
    write("right.py", RIGHT)
    write("strict.py", RIGHT.replace(">=", ">"))
    cache = {"HARNESS_CACHE": str(tmp_path / "cache")}
    return lambda *words: harness(*words, "-p", "order", "--no-save", env=cache)


def pooled(tmp_path):
    return {
        row[0] for file in tmp_path.glob("cache/pools/*/*") for row in json.loads(file.read_bytes())
    }


def test_an_exact_tie_of_large_numbers_is_found_and_the_seed_fixes_where(order):
    first, second = (
        order("check", "strict.py", "--seed", 1, "--cases", 3000, "--json").result for _ in "12"
    )
    _, threshold, *prices = map(int, first["input"].split())
    assert (sum(prices), first["input"]) == (threshold, second["input"])


def test_a_root_in_floating_point_is_found(write, harness):
    write("pyproject.toml", "[tool.harness]\n")
    write("reference/root/problem.py", NUMBER)
    write("ref.py", "import math\nn = int(input())\nprint(n - math.isqrt(8 * n + 9))\n")
    write("sol.py", "n = int(input())\nroot = int((8 * n + 9) ** 0.5)\nprint(n - root)\n")
    assert harness("check", "sol.py", "-p", "root", "--seed", 1, "--cases", 3000).status == 1


def test_an_ok_shows_the_lines_not_run_and_lopsided_answers(order, write):
    write("reference/order/problem.py", ORDER.replace("10**8", "10**5"))
    words = "check", "right.py", "--seed", 1, "--cases", 80
    coverage = order(*words, "--json").result["coverage"]
    assert coverage["lines_not_run"] == [3, 4]
    assert coverage["answers"]["PAY"] > 60
    assert sum(coverage["answers"].values()) == coverage["compared"]
    shown = order(*words).out
    assert "lines 3–4" in shown
    assert "% were `PAY`" in shown


def test_a_line_that_only_a_limit_case_runs_counts_as_run(write, harness):
    write("1.in", "2\n1 2\n")
    write("validator.py", VALIDATOR)
    write("gen.py", "import random\nprint(2)\nprint(*random.sample(range(999), 2))\n")
    write("brute.py", "input()\nprint(sum(map(int, input().split())))\n")
    write("sol.py", "if int(input()) == 3000:\n    pass\nprint(sum(map(int, input().split())))\n")
    coverage = harness("check", "sol.py", "--seed", 1, "--cases", 30, "--json").result["coverage"]
    assert coverage["lines_not_run"] == []


def test_a_generator_leaves_the_validator_s_limits_on_even_with_no_sample(write, harness):
    write("validator.py", VALIDATOR)
    write(
        "gen.py",
        "from random import *\nn = randint(2, 6)\nprint(n)\nprint(*sample(range(-9, 9), n))\n",
    )
    write("brute.py", "input()\nprint(sum(map(int, input().split())))\n")
    write("sol.py", "input()\nprint(sum(map(int, input().split()[:40])))\n")
    result = harness("check", "sol.py", "--seed", 1, "--cases", 30, "--json").result
    assert (result["verdict"], result["validated"]) == ("WA", True)


def test_strategies_leave_the_format_s_limits_on(order, write):
    write("reference/order/strategies.py", 'LIMITS = {"one": lambda random: "1 1000000\\n1000\\n"}')
    write("full.py", RIGHT.replace("threshold < 0", "sum(prices) == 20 * 10**8"))
    assert order("check", "full.py", "--seed", 1, "--cases", 5).status == 1


def test_the_next_check_starts_from_the_pool_though_the_program_is_edited(
    order, write, tmp_path, monkeypatch
):
    def check(cases):
        monkeypatch.setenv("HARNESS_CACHE", str(tmp_path / "cache"))
        options = Options(budget=Budget(None, cases), seed=cases, resumes=True)
        with Problem(ProblemSpec(folder=tmp_path / "reference/order"), Toolchains()) as problem:
            job = Job(program=build(tmp_path / "right.py"), problem=problem, options=options)
            return next(e.result for e in search(job) if isinstance(e, Found | Finished))

    assert check(1200).verdict == "OK"
    kept = max(pooled(tmp_path), key=lambda text: len(set(text.split())))
    # Only that very input shows this bug, and its code gives no clue to it.
    digest = hashlib.md5(kept.encode()).hexdigest()
    trap = "import hashlib\ntext = open(0).read()\n"
    trap += f"assert hashlib.md5(text.encode()).hexdigest() != {digest!r}\n"
    write("right.py", trap + textwrap.dedent(RIGHT).replace("open(0).read()", "text"))
    assert check(3000).input == kept


def test_a_damaged_pool_is_an_empty_one(order, tmp_path):
    order("check", "right.py", "--cases", 1000)
    (file,) = tmp_path.glob("cache/pools/*/*")
    file.write_text('[["1 2", 1, 0, {"x": null}]')
    assert order("check", "right.py", "--cases", 1000).status == 0
    assert pooled(tmp_path)


def test_fuzz_keeps_its_workers_pool_and_says_when_it_last_grew(order, tmp_path):
    done = order("fuzz", "right.py", "--cases", 1000, "-n", 1)
    assert done.status == 0
    assert "s ago" in done.out
    assert len(pooled(tmp_path)) > 5


def test_fuzz_marks_what_the_corpus_had_as_known(write, harness, order):
    write("lazy.py", "print('PAY')\n")
    words = "fuzz", "lazy.py", "-p", "order", "--cases", 50, "-n", 1, "--json"
    nights = [harness(*words).result["findings"] for _ in range(2)]
    assert [[finding["known"] for finding in night] for night in nights] == [[False], [True]]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_name_that_is_not_utf_8_does_not_stop_fuzz(order, write):
    write(odd := os.fsdecode(b"bad\xff.py"), "print('PAY')\n")
    done = order("fuzz", "right.py", odd, "--cases", 30, "-n", 1, "--json")
    assert [result["verdict"] for result in done.results] == ["OK", "WA"]
    assert "Traceback" not in done.err


def test_inferred_inputs_start_small_if_the_reference_is_slow_on_the_sample(write, tmp_path):
    random = Random(1)
    sample = write("1.in", f"900\n{' '.join(str(random.randint(1, 99)) for _ in range(900))}\n")
    brute = write("brute.py", "n = int(input())\nwhile n > 40:\n    pass\nprint(n)\n")
    workspace = Workspace.find(tmp_path, reference=str(brute), tests=[str(sample)], infer=True)
    with workspace.open(workspace.given) as problem:
        (stream,) = streams(problem, Request(1))
        assert all(case and case.answer for case in islice(stream.cases, 30))


def test_a_comparison_that_only_the_reference_makes_steers_the_search(order, write):
    special = 'return "LUCKY" if sum(order[1]) - order[0] == 7 * 11 * 1301 else "FREE" if'
    write("reference/order/problem.py", ORDER.replace('return "FREE" if', special))
    result = order("check", "right.py", "--seed", 1, "--cases", 3000, "--json").result
    assert result["expected"] == "LUCKY\n"


def test_a_large_input_is_only_a_question_if_the_validator_sets_no_bound(write, harness):
    write("validator.py", "assert input().isalpha()\n")
    write("1.in", "abc\n")
    write("1.out", "3\n")
    write("2.in", "zq\n")
    write("2.out", "2\n")
    write("brute.py", "print(len(input()))\n")
    write("sol.py", "print(len(input()[:5000]))\n")
    result = harness("check", "sol.py", "--seed", 1, "--cases", 1, "--json").result
    assert result["verdict"] == "WA"
    assert "may lack a bound" in result["question"]
    write("validator.py", "word = input()\nassert word.isalpha() and len(word) <= 6000\n")
    result = harness("check", "sol.py", "--seed", 1, "--cases", 1, "--json").result
    assert (result["verdict"], result["question"]) == ("WA", None)
