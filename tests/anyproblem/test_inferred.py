"""Inputs inferred from samples, through the real command."""

import pytest

from harness._inputs.shrink import OutOfTime, Shrinker, draws

EACH_TEST = """
    for _ in range(int(input())):
        n = int(input())
        a = list(map(int, input().split()))
        {}
"""
VALIDATOR = """
    t = int(input())
    assert 1 <= t <= 20
    for _ in range(t):
        n = int(input())
        assert 1 <= n <= 300
        a = list(map(int, input().split()))
        assert len(a) == n and all(1 <= x <= 5000 and x != 7 for x in a)
"""


@pytest.fixture
def check(harness, write):
    write("tests/1.in", "2\n3\n1 5 2\n4\n9 3 8 1\n")
    write("tests/1.out", "8\n21\n")
    write("brute.py", EACH_TEST.format("print(sum(a))"))
    write("valid.py", VALIDATOR)

    def run(body, *flags):
        write("sol.py", EACH_TEST.format(body))
        usual = "--reference", "brute.py", "--seed", 1, "--json"
        return harness("check", "sol.py", *usual, *flags)

    return run


@pytest.mark.slow
def test_a_validators_bounds_are_reached_and_its_rules_kept(check):
    body = "print(sum(a) + (7 in a) + (n == 300 and min(a) == 5000))"
    result = check(body, "--tests", "tests", "--validator", "valid.py", "--cases", 50).result
    assert result["input"].split() == ["1", "300", *["5000"] * 300]
    assert result["validated"]


def test_with_no_validator_a_difference_is_a_question(check, tmp_path):
    result = check("print(sum(set(a)))", "--tests", "tests", "--infer", "--cases", 2000).result
    assert (result["input"], result["validated"]) == ("1\n2\n1 1\n", False)
    # Its values are within those of the sample, so their bounds have no bearing on it.
    assert result["hints"] == ["Assumed: t   1 ≤ t ≤ 6 ?", "Assumed: n   2 ≤ n ≤ 12 ?"]
    assert not (tmp_path / "corpus").exists()


def test_a_failed_sample_is_not_traded_for_an_input_that_may_not_be_allowed(check):
    result = check("print(max(a))", "--tests", "tests", "--infer").result
    assert (result["input"], result["validated"]) == ("1\n3\n1 5 2\n", True)


def test_an_input_that_the_reference_crashes_on_is_not_asked_about(check, write):
    write("brute.py", EACH_TEST.format("assert 4 not in a; print(sum(a))"))
    done = check("print(sum(a) + (4 in a))", "--tests", "tests", "--infer", "--cases", 100)
    assert (done.status, done.result["verdict"]) == (0, "OK")


@pytest.mark.parametrize(("least", "status"), [(5, 1), (-5, 0)])
def test_an_answer_of_a_kind_that_no_sample_has_is_not_asked_about(check, write, least, status):
    write("brute.py", EACH_TEST.format(f"print({least} if 4 in a else sum(a))"))
    done = check("print(sum(a))", "--tests", "tests", "--infer", "--cases", 100)
    assert done.status == status


def test_a_rule_that_the_samples_keep_is_assumed_and_survives_shrinking(harness, write):
    points = "p = [tuple(map(int, input().split())) for _ in range(int(input()))]\n"
    write("tests/1.in", "4\n7 2\n3 9\n8 8\n3 1\n")
    write("brute.py", points + "print(len(p))")
    write("right.py", points + "print(len(set(p)))")
    write("wrong.py", points + "print(len(p) + (min(p)[0] > 4))")
    flags = "--reference", "brute.py", "--tests", "tests", "--infer", "--seed", 1, "--json"
    assert harness("check", "right.py", *flags, "--cases", 600).status == 0
    result = harness("check", "wrong.py", *flags, "--cases", 600).result
    assert len(set(result["input"].splitlines())) == 5


def test_a_list_of_one_item_is_tried_in_the_end(check):
    flags = "--tests", "tests", "--infer", "--cases", 20_000
    assert check("print(sum(a) * (n > 1))", *flags).result["input"] == "1\n1\n1\n"


def test_a_sample_that_fits_no_shape_is_named(check, write):
    rows = "9 9/5 6 7 8 9 9/8 8 8/7 7 7 7 7 7 7/9 9/6 6 6 6/8/9 9 9/1 1/3/4 4 4 4/5/6 6"
    write("odd/ragged.in", f"1/2/{rows}/".replace("/", "\n"))
    done = check("print(sum(a))", "--tests", "odd", "--infer")
    assert done.status == 2
    assert "ragged.in" in done.out
    assert "--gen" in done.out


def test_a_sample_that_the_reference_fails_on_is_named_with_the_next_step(check, write):
    write("tests/stray.in", "hello\n")
    done = check("print(sum(a))", "--tests", "tests")
    assert done.status == 2
    assert "stray.in" in done.out
    assert "or remove the file" in done.out


GENERATOR = """
    #include <stdio.h>
    #include <stdlib.h>
    int main(int count, char **words) {
        srand(atoi(words[1]));
        puts("60");
        for (int t = 0; t < 60; t++) {
            int n = 2 + rand() % 6;
            printf("%d\\n", n);
            while (n--) printf("%d%c", 10 + rand() % 80, n ? ' ' : '\\n');
        }
    }
"""


def test_one_failing_test_is_isolated_with_no_validator(open_problem, run_check, write, needs):
    needs("gcc")
    write("gen.c", GENERATOR)
    write("brute.py", EACH_TEST.format("print(sum(a))"))
    write("sol.py", EACH_TEST.format("print(sum(set(a)))"))
    result = run_check("sol.py", open_problem(gen="gen.c"))
    tests, _, *values = result.input.split()
    assert tests == "1"
    assert len(set(values)) < len(values)
    assert min(map(int, values)) >= 10
    assert "or write the generator in Python" in result.warnings[0]


def test_one_failing_test_is_isolated_before_draws_use_up_the_time(check, write, monkeypatch):
    def stop(*_):
        monkeypatch.setattr(Shrinker, "check_time", out_of_time)

    def out_of_time(_):
        raise OutOfTime

    monkeypatch.setattr(draws, "reduce", stop)
    case = "3, ' '.join(random.choices(['111', '222', '333'], k=3))"
    write("gen.py", f"import random\nprint(60)\nfor _ in range(60): print({case}, sep='\\n')")
    assert check("print(sum(set(a)))", "--gen", "gen.py").result["input"].startswith("1\n3\n")


def test_records_that_depend_on_each_other_are_not_taken_for_tests(harness, write):
    write("gen.py", "print(6, *range(6), sep='\\n')")
    total = "n, *a = map(int, open(0))\nprint(sum(a){})"
    write("brute.py", total.format(""))
    write("sol.py", total.format(" + (3 in a)"))
    done = harness("check", "sol.py", "--reference", "brute.py", "--gen", "gen.py", "--json")
    assert done.result["input"].split() == list("6012345")


@pytest.mark.parametrize(
    "flags", [[], ["--reference", "brute.py", "--tests", ".", "--validator", "validator.ctd"]]
)
def test_a_checktestdata_script_is_a_validator(harness, write, flags):
    write("1.in", "3\n")
    write("1.out", "3\n")
    write("validator.ctd", "INT(1, 40) NEWLINE")
    write("brute.py", "print(input())")
    write("sol.py", "print(min(int(input()), 39))")
    found = harness("check", "sol.py", *flags, "--seed", 1, "--cases", 2000, "--json").result
    assert (found["verdict"], found["input"]) == ("WA", "40\n")


def test_a_root_in_floating_point_is_caught_where_the_answer_changes(harness, write):
    write("tests/1.in", "17\n")
    write("valid.py", "assert 1 <= int(input()) <= 3 * 10**17")
    write("brute.py", "import math\nprint(math.isqrt(int(input())))")
    write("sol.py", "print(int(int(input()) ** 0.5))")
    flags = "--reference", "brute.py", "--tests", "tests", "--validator", "valid.py"
    result = harness("check", "sol.py", *flags, "--seed", 1, "--cases", 1000, "--json").result
    assert int(result["actual"]) == int(result["expected"]) + 1
