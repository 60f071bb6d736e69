"""Slips that people make, each with the text that some edit must restore."""

import pytest

from harness._explain.edits import edited
from harness._explain.proposals import Code, propose
from harness._explain.variables import Variables
from harness._model.deadline import Deadline
from harness._model.results import Result
from harness._model.verdicts import Verdict
from harness._run.syntax import Source

FRAMES = {
    "python": "x, y, nx, ny, n, m = 0, 0, 0, 0, 3, 4\na = [[0]]\nwhile a[x][y]:\n    {}\n",
    "cpp": "int a[9][9];\nint f(int x, int y) {{\n  while (x) {{\n    {}\n  }}\n  return y;\n}}\n",
    "java": "class A {{ void f(int x, int y, int[] a, int[] b) {{\n    {}\n}} }}\n",
}


def edited_texts(language, line):
    source = Source(FRAMES[language].format(line), language)
    finding = Result(problem=None, program="", verdict=Verdict.WA, seed=0, input="100000")
    return {
        edited(source, edit)
        for edit in propose(Code(source, Variables(source)), finding, Deadline())
    }


@pytest.mark.parametrize(
    ("language", "wrong", "right"),
    [
        ("python", "ny = x + 1", "ny = y + 1"),
        ("python", "a[y][x] = 1", "a[x][y] = 1"),
        ("python", "x = x + 1 % n", "x = (x + 1) % n"),
        ("python", "a = [[0] * m] * n", "a = [[0] * m for _ in range(n)]"),
        ("python", "b = a[:]", "b = [row[:] for row in a]"),
        ("python", "b = [r[:] for r in a]", "b = __import__('copy').deepcopy(a)"),
        ("python", "x %= n * 2", "x %= (n - 1) * 2"),
        ("python", "a = [0] * n", "a = [-10**18] * n"),
        ("python", "min(a, key=lambda p: (p[1], x))", "min(a, key=lambda p: (-p[1], x))"),
        ("python", "if x < 0: break", "if y < 0 or x < 0: break"),
        ("python", "print(x, end='')", "print(x, end=' ')"),
        ("python", "nx += x", "nx += x\n    ny += y"),
        ("python", "x += 1  # on\n    n = x", "n = x\n    x += 1"),
        ("python", "a[x][y] = 1", "a[nx][ny] = 1"),
        ("python", "n += a[nx][ny]", "n += a[nx][ny]\n    a[nx][ny] = 0"),
        ("python", "print(f'#{n} {x}')", "print(f'#{n + 1} {x}')"),
        ("python", "b = [n, 0]", "b = [n, m]"),
        (
            "python",
            "b = False\n    if x:\n        x -= 1",
            "b = False\n    if x:\n        x -= 1\n        b = True",
        ),
        ("cpp", "a[x][y] = 1;\n    f(y, x);", "a[x][y] = 1;\n    f(y, x);\n    a[x][y] = 0;"),
        ("java", "if (x < y) a[x]--;", "if (x < y && a[x] != 0) a[x]--;"),
        (
            "python",
            "b = a\n    b[x][y] = True\n    if a[nx][ny] == 0: x = nx",
            "b = a\n    b[x][y] = True\n    if a[nx][ny] == 0 and not b[nx][ny]: x = nx",
        ),
        ("cpp", "if (x = y) break;", "if (x == y) break;"),
        ("cpp", "if (y) return -1;", "if (y) continue;"),
        ("cpp", "if (y) x++; y--;", "if (y) { x++; y--; } "),
        ("cpp", "if (y) x++;\n    if (x) y--;", "if (y) x++;\n    else if (x) y--;"),
        ("cpp", "y = x * x;", "y = (long long) x * x;"),
        ("cpp", "if (y > 9) y -= x;", "while (y > 9) y -= x;"),
        ("python", "n = a[nx][y]\n    m = a[nx][y]", "n = a[y][nx]\n    m = a[y][nx]"),
        ("python", "n = x < m\n    m = y < n", "n = x <= m\n    m = y <= n"),
        ("java", "a = b;", "a = b.clone();"),
        ("java", "y = Math.min(x, y);", "y = Math.max(x, y);"),
        (
            "java",
            "int s = x;\n    g(s);\n    while (s < y) s++;",
            "int s = x;\n    g(s);\n    s = x;\n    while (s < y) s++;",
        ),
        ("java", "int sum = 0;", "long sum = 0;"),
    ],
)
def test_a_slip_is_undone(language, wrong, right):
    assert FRAMES[language].format(right) in edited_texts(language, wrong)


@pytest.mark.parametrize(
    ("language", "line", "error"),
    [
        ("cpp", "std::cin >> x >> y;", ">> 0"),
        ("cpp", "q.pop();", "popleft"),
        ("cpp", "y = q.size() - 1;", "max(0, q"),
        ("java", "final int k = 1;\n    while (x < k) x++;", "k *= -1"),
        ("java", "if (a.length > x) y++;", "a.length = "),
    ],
)
def test_no_build_is_spent_on_an_edit_that_cannot_compile(language, line, error):
    assert not [text for text in edited_texts(language, line) if error in text]


@pytest.mark.parametrize("silly", ["n - n\n", "+= 0", "* 1\n", "m = m\n", "x < x", "0 < 3"])
def test_no_edit_is_one_that_no_person_would_make(silly):
    texts = edited_texts("python", "x = n - m\n    y += 1\n    m = n * 2\n    m = n\n    n = x < 3")
    assert not [text for text in texts if silly in text]
