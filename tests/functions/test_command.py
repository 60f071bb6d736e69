"""`harness check` on a function in its own folder."""

import pytest

README = """
    # [level 1] 가장 큰 칸 - 99999

    [문제 링크](https://school.programmers.co.kr/learn/courses/30/lessons/99999)

    <h5>제한사항</h5>
    <ul>
    <li>1 ≤ <code>board</code>의 길이 ≤ 6</li>
    <li>1 ≤ <code>board[i]</code>의 길이 ≤ 6</li>
    <li>-9 ≤ <code>board[i][j]</code> ≤ 9</li>
    </ul>
    <h5>입출력 예</h5>
    <table>
    <tr><th>board</th><th>result</th></tr>
    <tr><td>[[1, 5], [3, 2], [0, 4]]</td><td>5</td></tr>
    </table>
"""
RIGHT = "def solution(board):\n    print('thinking')\n    return max(map(max, board))\n"
WRONG = """
    def solution(board):
        best = 0
        for row in board:
            best = max(best, *row)
        return best
"""
QUICKLY = "--seed", 1, "--cases", 60, "--json"


@pytest.fixture(autouse=True)
def folder(write):
    write("README.md", README)
    write("right.py", RIGHT)
    write("wrong.py", WRONG)


def test_a_failed_example_is_a_finding(harness, write):
    write("least.py", "solution = lambda rows: min(map(min, rows))")
    result = harness("check", "least.py", *QUICKLY).result
    assert (result["verdict"], result["question"]) == ("WA", None)
    assert result["problem"] == "programmers-99999"
    assert (result["expected"], result["actual"]) == ("5\n", "0\n")


def test_an_inferred_input_is_a_question_until_it_is_kept(harness, write):
    result = harness("check", "wrong.py", "--reference", "right.py", *QUICKLY).result
    assert (result["input"], result["call"]) == ("[[-1]]\n", "solution([[-1]])")
    assert "README.md" in result["question"]
    assert "Assumed: -9 ≤ board[i][j] ≤ 9" in result["hints"]

    write("kept.txt", result["input"])
    assert harness("corpus", "add", "kept.txt", "--reference", "right.py").status == 0
    result = harness("check", "wrong.py", *QUICKLY).result
    assert (result["verdict"], result["question"], result["expected"]) == ("WA", None, "-1\n")


def test_functions_are_fuzzed_too(harness, write):
    write("other.py", RIGHT)
    done = harness("fuzz", "other.py", "wrong.py", "--reference", "right.py", "-n", 1, *QUICKLY)
    assert [result["verdict"] for result in done.results] == ["OK", "WA"]
    assert "Lost a worker" not in done.err


def test_a_right_function_passes_beside_a_reference_in_another_language(harness, write):
    write("brute.js", "function solution(board) { return Math.max(...board.flat()); }")
    result = harness("check", "right.py", *QUICKLY).result
    assert result["verdict"] == "OK"
    assert result["coverage"]["compared"] > 30
    assert result["coverage"]["lines_not_run"] == []


def test_bench_times_a_function(harness, write):
    write("sol.py", RIGHT)
    assert [timing["verdict"] for timing in harness("bench", "sol.py", "--json").results] == [
        "OK",
        "OK",
    ]


def test_a_function_of_another_name_is_called_when_named(harness, write):
    write("other.py", RIGHT.replace("solution", "largest"))
    assert harness("check", "other.py", "--function", "largest", *QUICKLY).status == 0
    done = harness("check", "other.py", "--function", "smallest")
    assert (done.status, "has no function called smallest" in done.err) == (2, True)


def test_a_program_that_reads_its_input_is_no_function(harness, write, tmp_path):
    (tmp_path / "README.md").unlink()
    write("1.in", "4\n")
    write("1.out", "8\n")
    write("twice.py", "def solution(n):\n    return 2 * n\nprint(solution(int(input())))\n")
    done = harness("check", "twice.py")
    assert (done.status, "Calling" in done.out) == (0, False)


def test_types_alone_are_no_ground_for_a_question(harness, write, tmp_path):
    (tmp_path / "README.md").unlink()
    write("typed.py", "def solution(numbers: list[int]) -> int:\n    return numbers[1]\n")
    done = harness("check", "typed.py")
    assert (done.status, "nothing shows what to call it with" in done.err) == (2, True)


def test_a_function_with_no_examples_says_what_it_needs(harness, tmp_path):
    (tmp_path / "README.md").unlink()
    done = harness("check", "wrong.py", "--reference", "right.py")
    assert (done.status, "table of examples" in done.err) == (2, True)
