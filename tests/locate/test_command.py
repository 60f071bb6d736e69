import re
import shlex
import subprocess

import pytest

PYTHON = """\
n, k = map(int, input().split())
numbers = list(map(int, input().split()))
count = total = i = 0
while i < n:
    if numbers[i] >= k:
        count += 1
        total += numbers[i]
    i += 1
print(count, total)
"""

UNFINISHED = """\
n, k = map(int, input().split())
if max(map(int, input().split())) < k:
    print(0, 0)
else:
    unfinished = True
"""

JAVA = """\
package 연습.셈;
// 한글 주석
import java.util.*;

public class 세기 {
    static final int[] STEP = {0, 2};

    static int read(Scanner in) {
        while (true) {
            if (in.hasNextInt()) return in.nextInt();
        }
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = read(in), k = read(in), count = 0, 합 = 0;
        for (int i = 0; i < n; i++) {
            int x;
            x = read(in);
            if (x < k) continue;
            count += STEP[1];
            합 += x;
        }
        System.out.println(count + " " + 합);
    }
}
"""

CPP = """\
#include <cstdio>
#define rep(i, n) for (int i = 0; i < (n); i++)
constexpr int STEP[] = {0, 2};
const int MOST = 100;
int numbers[MOST];
int main() {
    int n, k, count = 0, total = 0;
    scanf("%d %d", &n, &k);
    rep(i, n) scanf("%d", &numbers[i]);
    rep(i, n) if (numbers[i] >= k) count += STEP[1], total += numbers[i];
    printf("%d %d", count, total);
}
"""

C = """\
#include <stdio.h>
int numbers[100];
int main(void) {
    int n, k, count = 0;
    int total = 0;
    scanf("%d %d", &n, &k);
    for (int i = 0; i < n; i++) scanf("%d", &numbers[i]);
    for (int i = 0; i < n; i++)
        if (numbers[i] >= k) count++, total += numbers[i];
    printf("%d %d", count, total);
}
"""


def test_a_fix_is_shown_as_a_diff_and_the_file_is_left_alone(locate, write):
    wrong = PYTHON.replace(">=", ">")
    path = write("a.py", wrong)
    done = locate("a.py")
    assert done.status == 1
    assert "This edit of line 5 is a fix" in done.out
    assert "\n-    if numbers[i] > k:\n+    if numbers[i] >= k:\n" in done.out
    assert path.read_text() == wrong


@pytest.mark.parametrize(
    ("saved", "slip"),
    [
        (
            lambda text: text.replace("    ", "\t").rstrip().encode(),
            ("count, total)", "total, count)"),
        ),
        (lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"), ("n, k =", "k, n =")),
        (lambda text: text.replace("k:", "k:  # 크면").encode("cp949"), (">=", ">")),
    ],
    ids=["tabs and no last line end", "CRLF and a BOM", "CP949"],
)
def test_git_applies_a_fix_to_a_file_as_people_save_it(locate, write, needs, tmp_path, saved, slip):
    needs("git")
    path = write("my try/a.py", saved(PYTHON.replace(*slip)))
    *_, command = locate("my try/a.py").out.splitlines()
    subprocess.run(shlex.split(command.partition(": ")[2]), cwd=tmp_path, check=True)
    assert path.read_bytes() == saved(PYTHON)


def test_two_bugs_are_mended_one_after_the_other(locate, write, tmp_path, needs):
    needs("git")
    wrong = PYTHON.replace(">=", ">").replace("total += numbers[i]", "total += min(8, numbers[i])")
    write("a.py", wrong)
    done = locate("a.py")
    assert "These edits of lines 5 and 7 are a fix" in done.out
    subprocess.run(["git", "apply"], input=done.out.encode(), cwd=tmp_path, check=True)
    assert locate("a.py").status == 0


def test_a_slip_that_was_copied_is_mended_everywhere(locate, write):
    write(
        "a.py",
        """\
        n, k = map(int, input().split())
        numbers = list(map(int, input().split()))
        count = len([x for x in numbers if x > k])
        total = sum([x for x in numbers if x > k])
        print(count, total)
        """,
    )
    suspects = locate("a.py", "--json").result["suspects"]
    assert [(s["line"], s["after"], s["fixes"]) for s in suspects] == [
        (3, "x >= k", True),
        (4, "x >= k", True),
    ]


def test_debug_prints_are_named_and_the_bug_under_them_is_mended(locate, write):
    noisy = PYTHON.replace("    i += 1\n", "    print(i)\n    i += 1\nprint(n)\n")
    write(
        "a.py",
        noisy.replace("count = t", "for x in numbers:\n    print(x)\ncount = t").replace(">=", ">"),
    )
    out = locate("a.py").out
    assert "Without the prints of lines 3, 10 and 12, the output has the right form." in out
    assert "This edit of line 7 is a fix" in out


def test_an_answer_before_a_forgotten_exit_is_no_debug_print(locate, write):
    early = "if k > max(numbers):\n    print(0, 0)\n    count = 7\nprint("
    write("a.py", PYTHON.replace("print(", early))
    assert "Without the prints" not in locate("a.py").out


def test_code_that_no_failure_reaches_is_not_edited(locate, write):
    unused = "".join(f"def f{i}(x, y):\n    return x * {i} + y - 1\n" for i in range(300))
    write("a.py", f"{unused}print('I give up')\n")
    tried = re.search(r"None of the ([\d,]+) small edits", locate("a.py").out)
    assert int(tried[1].replace(",", "")) < 20


def test_when_no_edit_was_tried_it_says_only_that_the_time_ran_out(harness, counting, write):
    write("a.py", PYTHON.replace(">=", ">"))
    out = harness(
        "locate", "a.py", write("case.in", "1 7\n7\n"), "-p", "counting", "--time", "0.001s"
    ).out
    assert out.splitlines()[-1].startswith("The time ran out before any edit was tried.")


def test_it_says_so_if_the_program_cannot_run_confined(locate, write, tmp_path):
    write("a.py", f"open({str(tmp_path / 'log')!r}, 'w')\n" + PYTHON.replace(">=", ">"))
    assert "No edit was tried" in locate("a.py").out


def test_a_given_input_is_the_failure(locate, write):
    write("a.py", PYTHON.replace(">=", ">"))
    result = locate("a.py", write("case.in", "1 7\n7\n"), "--json").result
    assert result["cases"] == 1
    fix = {"line": 5, "before": "numbers[i] > k", "after": "numbers[i] >= k", "fixes": True}
    assert result["suspects"][0] == fix


def test_a_statement_is_moved_out_of_a_loop_that_never_ends(locate, write):
    write("a.py", PYTHON.replace("    i += 1", "        i += 1"))
    result = locate("a.py", write("case.in", "1 1\n0\n"), "--json").result
    assert result["verdict"] == "TLE"
    assert result["suspects"][0] == {
        "line": 8,
        "before": "i += 1",
        "after": "i += 1",
        "fixes": True,
    }


@pytest.mark.slow
def test_an_edit_that_mends_only_small_cases_is_no_fix_by_itself(locate, write):
    second_fault = "print(count, total + sum(1 for _ in numbers[60:70:3] * 5))"
    write("a.py", PYTHON.replace(">=", ">").replace("print(count, total)", second_fault))
    suspects = locate("a.py", write("case.in", "1 7\n7\n"), "--json").result["suspects"]
    assert suspects[0]["after"] == "numbers[i] >= k"
    assert [suspect["line"] for suspect in suspects[:2]] == [5, 9]


def test_the_line_of_a_crash_is_blamed_though_no_edit_helps(locate, write):
    write("a.py", PYTHON.replace("count, total)", "joined(summary()))"))
    assert "a.py:9: the program crashes here" in locate("a.py").out


def test_the_only_print_is_blamed_though_no_edit_helps(locate, write):
    write("a.py", PYTHON.replace("count, total)", "[count, total])"))
    assert "a.py:9: the wrong answer is printed here" in locate("a.py").out


def test_a_line_that_runs_only_when_it_fails_is_blamed_though_no_edit_helps(locate, write):
    write("a.py", UNFINISHED)
    assert re.search(r"a.py:5: it runs on (\d+) of \1 failures, and on 0 of", locate("a.py").out)


def test_a_debug_print_in_a_list_comprehension_is_named(locate, write):
    write("a.py", PYTHON.replace("count = t", "[print(x) for x in numbers]\ncount = t"))
    assert "Without the prints of line 3, the output has the right form." in locate("a.py").out


def test_it_says_when_nothing_helps(locate, write):
    write("a.py", "print('give')\nprint('up')\n")
    done = locate("a.py")
    assert done.status == 1
    assert "no line is suspected" in done.out


def test_a_right_program_has_no_suspects(locate, write):
    done = locate(write("a.py", PYTHON), "--json")
    assert (done.status, done.result["suspects"]) == (0, [])


@pytest.mark.slow
def test_a_table_is_edited_in_java_as_people_save_it(locate, write, needs):
    needs(".java")
    write("풀이.java", JAVA.replace("\n", "\r\n").encode("cp949"))
    best = locate("풀이.java", "--json").result["suspects"][0]
    assert best["fixes"]
    assert (best["line"], best["after"]) in [(6, "STEP = {0, 1}"), (21, "STEP[1] - 1")]


def test_cpp_may_have_macros_and_constants(locate, write, needs):
    needs(".cpp")
    write("a.cpp", CPP.encode("utf-8-sig"))
    suspects = locate("a.cpp", "--json", "--no-sanitize").result["suspects"]
    fix, rival = suspects
    assert (fix["fixes"], rival["fixes"], rival["after"]) == (True, False, None)
    assert {fix["line"], rival["line"]} == {3, 10}
    assert (fix["line"], fix["after"]) in [(3, "STEP[] = {0, 1}"), (10, "STEP[1] - 1")]


@pytest.mark.parametrize(
    ("right", "wrong", "line", "after"),
    [
        ("numbers[100]", "numbers[98]", 2, "int numbers[103];"),
        ("int total", "char total", 5, "int total = 0;"),
    ],
)
def test_an_array_or_a_type_gets_a_build_of_its_own(
    locate, write, needs, right, wrong, line, after
):
    needs(".c")
    write("a.c", C.replace(right, wrong))
    best = locate("a.c", "--json").result["suspects"][0]
    assert (best["line"], best["after"], best["fixes"]) == (line, after, True)


def test_another_language_is_refused(locate, write, needs):
    needs("node")
    done = locate(write("a.js", "console.log(0)"))
    assert done.status == 2
    assert "Python, C, C++ and Java" in done.err


def test_check_ends_with_a_command_that_finds_the_same_problem(harness, write):
    write("my try.py", "print(int(input()) + 2)\n")
    write("slow one.py", "print(int(input()) + 1)\n")
    write("make.py", "import sys\nprint(int(sys.argv[-1]) % 1000)\n")
    checked = harness("check", "my try.py", "--reference", "slow one.py", "--gen", "make.py 5")
    _, *words = shlex.split(checked.out.splitlines()[-1].partition(": ")[2])
    best = harness(*words, "--cases", 30, "--time", "4m", "--json").result["suspects"][0]
    assert (best["after"], best["fixes"]) == ("int(input()) + 1", True)


def test_an_interactive_program_is_edited_too(harness, write):
    write("a.py", "print(int(input()) + 2, flush=True)\n")
    write("make.py", "import sys\nprint(int(sys.argv[-1]) % 1000)\n")
    write(
        "judge.py",
        """
        import sys
        number = int(open(sys.argv[1]).read())
        print(number, flush=True)
        sys.exit(input().strip() != str(number + 1))
        """,
    )
    flags = "--interactor judge.py --gen make.py --cases 5 --time 4m --no-save --json"
    best = harness("locate", "a.py", *flags.split()).result["suspects"][0]
    assert (best["after"], best["fixes"]) == ("int(input()) + 1", True)


def test_a_function_is_edited_too(harness, write):
    write("README.md", "## 입출력 예\n\n| n | result |\n|---|---|\n| 3 | 4 |\n| 7 | 8 |\n")
    write("a.py", "def solution(n):\n    print(n)\n    return n + 2\n")
    best = harness("locate", "a.py", "--cases", 5, "--time", "4m", "--json").result["suspects"][0]
    assert (best["after"], best["fixes"]) == ("n + 1", True)
