"""Reading statements. All of them were written for these tests."""

from random import Random

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from harness._inputs import reads
from harness._inputs.notation import format_of
from harness._inputs.notation.expressions import spelled
from harness._inputs.notation.parsing import parse_description
from harness._inputs.notation.printing import printed
from harness._inputs.statement.bounds import bounds_in
from harness._inputs.statement.drafting import draft
from harness._inputs.statement.markup import plain_text
from harness._inputs.statement.sections import read_statement
from harness._search.sources.from_format import Style


def drafted(text, *samples):
    sketch = draft([s.replace("/", "\n") + "\n" for s in samples], read_statement(text))
    return [" ".join(line.split()) for line in printed(sketch.description).splitlines()]


@pytest.mark.parametrize(
    "written",
    [
        r"$1 \le a_i \leq 2 \cdot 10^{5}$",
        r"\(1 \le a_i \le 200\,000\)",
        "<p>1 &le; a<sub>i</sub> &le; 2×10<sup>5</sup></p>",
        '<p><span class="MathJax">x</span><script type="math/tex">1 \\le a_i \\le 2e5</script></p>',
        "1 <= ai <= 200,000",
        "1≤\N{MATHEMATICAL ITALIC SMALL A}\N{MATHEMATICAL ITALIC SMALL I}≤2⋅105",
        "1 ≦ aᵢ ≦ 2 × 10⁵",
        "1≤a \ni\n\u200b\t\n ≤2×10 \n5\n ",
    ],
)
def test_a_bound_is_read_however_it_is_written(written):
    assert list(map(spelled, bounds_in(plain_text(written)))) == ["1 ≤ a_i ≤ 2·10^5"]


@pytest.mark.parametrize(
    ("sentence", "bounds"),
    [
        ("N is an integer between 2 and 50, inclusive", ["2 ≤ N", "N ≤ 50"]),
        ("two integers n and m, 1 ≤ n, m ≤ 9, where", ["1 ≤ n, m ≤ 9"]),
        ("the sum of n does not exceed 500", ["sum of n ≤ 500"]),
        ("N은 2보다 크거나 같고, 15보다 작거나 같다", ["2 ≤ N", "N ≤ 15"]),
        ("1,000 이하의 자연수 K가 주어진다", ["K ≤ 1000", "1 ≤ K"]),
        ("각 수의 절댓값은 10만을 넘지 않는다", ["|unnamed| ≤ 10^5"]),
    ],
)
def test_bounds_in_words(sentence, bounds):
    assert list(map(spelled, bounds_in(plain_text(sentence)))) == bounds


#: A statement, its samples, and its draft.
STATEMENTS = {
    "test cases": (
        """Input
        The first line contains one integer t (1 ≤ t ≤ 104) — the number of test cases.
        The first line of each test case contains two integers n and k (1 ≤ k ≤ n ≤ 2·105).
        The second line contains n distinct integers a1, a2, ..., an (0 ≤ ai ≤ 109).
        It is guaranteed that the sum of n over all test cases does not exceed 2·105.
        It is guaranteed that an answer exists.
        Output""",
        ["2/3 2/5 0 9/2 1/7 4"],
        [
            "t 1 ≤ t ≤ 10^4",
            "t times:",
            "n k 1 ≤ k ≤ n ≤ 2·10^5",
            "a_1 … a_n 0 ≤ a_i ≤ 10^9, distinct",
            "sum of n ≤ 2·10^5",
            '? "It is guaranteed that an answer exists"',
        ],
    ),
    "a picture with queries": (
        r"""## Constraints
        - $2 \leq N, Q \leq 300$
        - $1 \leq P_i < i$
        - For queries of the first type, $1 \leq x \leq N$.
        - For queries of the second type, $|x| \leq 50$.
        - All input values are integers.
        ## Input
        > $N$ $Q$
        > $P_2$ $\ldots$ $P_N$
        > $\mathrm{query}_1$
        > $\vdots$
        > $\mathrm{query}_Q$
        Each query is in one of the following formats:
        > $1$ $x$
        > $2$ $x$ $c$
        Here, $c$ is `R` or `B`.
        ## Output""",
        ["4 3/1 1 3/1 2/2 -7 R/1 4", "2 4/1/2 9 B/1 1/2 0 R/1 2"],
        [
            "N Q 2 ≤ N, Q ≤ 300",
            "P_2 … P_N 1 ≤ P_i < i",
            "Q lines: one of:",
            "1 x 1 ≤ x ≤ N",
            "2 x c |x| ≤ 50, |c| = 1, c letters RB",
        ],
    ),
    "a graph in LaTeX": (
        r"""\section*{Input}
        The first line holds two integers $n$~($2 \le n \le 1\,000$) and $m$ ($1 \le m
        \le 5\,000$). Each of the next $m$ lines contains three integers $u$, $v$ and $w$
        ($1 \le u, v \le n$, $u \ne v$, $0 < w \le 10^6$). % (w \le 10)
        There is at most one road between any pair of towns. It is possible to travel between
        any two towns.
        \section*{Output}""",
        ["3 3/1 2 5/3 2 8/1 3 1", "2 1/2 1 70"],
        [
            "n m 2 ≤ n ≤ 1000, 1 ≤ m ≤ 5000",
            "m lines: u v w 1 ≤ u, v ≤ n, u ≠ v, simple connected graph on 1..n, 0 < w ≤ 10^6",
        ],
    ),
    "Korean, with no names": (
        """<h3>입력</h3><p>첫째 줄에 사과의 수 N이 주어진다. N은 50보다 작거나 같은 자연수이다.
        둘째 줄에 사과의 무게가 주어진다. 무게는 10<sup>6</sup> 이하의 자연수이다.</p>
        <h3>출력</h3>""",
        ["3/40 7 40"],
        ["N 1 ≤ N ≤ 50", "a_1 … a_N 1 ≤ a_i ≤ 10^6"],
    ),
    "Korean, a grid": (
        """입력
        첫째 줄에 R과 C가 주어진다. (1 ≤ R, C ≤ 20) 둘째 줄부터 R개의 줄에 C개의 문자가 주어진다.
        '.'은 길, '#'은 벽이다. 길은 항상 이어져 있다.
        출력""",
        ["2 3/.#./..#"],
        ["R C 1 ≤ R, C ≤ 20", "R lines: s |s| = C, letters .#", '? "길은 항상 이어져 있다"'],
    ),
    "distinct pairs of a few digits": (
        "Input\nThe first line contains n (1 ≤ n ≤ 231). Each of the next n lines contains a "
        "number x_i (1 ≤ x_i ≤ 9) and a string s_i (1 ≤ |s_i| ≤ 9) of digits 0 and 1. "
        "The pairs (x_i, s_i) are distinct. The strings come without leading zeros.",
        ["3/5 10110/5 1/4 110"],
        [
            "n 1 ≤ n ≤ 2^31",
            "n lines: x s 1 ≤ x ≤ 9, 1 ≤ |s| ≤ 9, s letters 01, distinct, s no leading zero",
        ],
    ),
    "a number whose digits the story speaks of": (
        "Count the numbers up to N with an odd number of digits.\nInput\n$N$\n"
        "Constraints\n$1 \\le N \\le 500$",
        ["11"],
        ["N 1 ≤ N ≤ 500"],
    ),
    "a bound that a sample breaks": (
        "Input\nThe only line contains an integer n (1 ≤ n ≤ 5).\nOutput",
        ["7"],
        ["a 1 ≤ a ≤ 21 ?", '? "The only line contains an integer n (1 ≤ n ≤ 5)"'],
    ),
    "a parity, and a length with a name": (
        "Input\n$S$\nConstraints\n$1 \\le N \\le 99$\n$|S| = N$\n$S$ consists of digits.\n"
        "The length of $S$ is odd.",
        ["120"],
        ["S 1 ≤ |S| ≤ 99, |S| mod 2 = 1, letters 0-9"],
    ),
}


@pytest.mark.parametrize("name", STATEMENTS)
def test_a_statement_and_its_samples_give_a_draft(name):
    text, samples, lines = STATEMENTS[name]
    assert drafted(text, *samples) == lines


@pytest.mark.parametrize(
    ("text", "samples", "limits"),
    [
        (
            "time limit per test1.5 seconds\nmemory limit per test256 megabytes\nInput\nn\nOutput\n"
            "Examples\nInputCopy\n1 2\nOutputCopy\n3\nInputCopy\n4 4\nOutputCopy\n8\nNote\nAdd.",
            [("1 2\n", "3\n"), ("4 4\n", "8\n")],
            (1.5, 256),
        ),
        (
            "시간 제한\t메모리 제한\t제출\n2 초\t128 MB\t77\n입력\nN\n"
            "예제 입력 1 복사\n5\n예제 출력 1 복사\n25\n출처\n누군가",
            [("5\n", "25\n")],
            (2, 128),
        ),
        (
            "Time Limit: 2 sec / Memory Limit: 1 GiB\nSample Input 1\n5\nSample Output 1\nYes\n"
            "Five is a sum of two squares.",
            [("5\n", None)],
            (2, 1024),
        ),
        (
            "<h3>Sample Input 1</h3><pre>1\n2\n</pre><h3>Sample Output 1</h3><pre>3</pre>So.",
            [("1\n2\n", "3\n")],
            (None, None),
        ),
    ],
)
def test_samples_and_limits_are_taken_from_the_text(text, samples, limits):
    found = read_statement(text)
    assert (list(found.samples), (found.seconds, found.megabytes)) == (samples, limits)


def test_another_language_is_not_read():
    statement = read_statement("Input\n第一行包含一个整数 n (1 ≤ n ≤ 9)")
    assert not draft(["5\n"], statement).is_from_statement


WORDS = sorted({word for text, *_ in STATEMENTS.values() for word in text.split()})


@seed(0)
@settings(max_examples=60, deadline=None)
@given(
    st.sampled_from([name for name in STATEMENTS if len(STATEMENTS[name][1][0]) < 12]), st.data()
)
def test_any_text_gives_a_draft_that_reads_the_samples_and_its_own_inputs(name, data):
    text, samples, _ = STATEMENTS[name]
    words, samples = text.split(" "), [sample.replace("/", "\n") + "\n" for sample in samples]
    for _ in range(4):
        at = data.draw(st.integers(0, len(words) - 1))
        words[at : at + 1] = data.draw(
            st.lists(st.sampled_from(WORDS) | st.text(max_size=2), max_size=2)
        )
    sketch = draft(samples, read_statement(" ".join(words or [""])))
    read = format_of(parse_description(printed(sketch.description)))
    made = Style(3, "few").make(read, Random(0), 3)
    assert all(reads(read, one) for one in (*samples, made or samples[0]))


@pytest.mark.parametrize(
    ("rules", "samples", "line"),
    [
        ("1 ≤ N ≤ 99. In the pretests 1 ≤ N ≤ 2.", ["1/5", "2/6 7"], "N 1 ≤ N ≤ 99"),
        (r"1 ≤ N ≤ \frac{9·10}2.", ["1/5", "2/6 7"], "N 1 ≤ N ≤ 9·10/2"),
        ("1 ≤ N ≤ 9. a_i = 0 or a_i = 1.", ["3/1 0 0", "2/0 1"], "a_1 … a_N in {0, 1}"),
        ("1 ≤ N ≤ 9. 1 ≤ a_i ≤ 7.", ["1/5 1 2 3 4", "2/6 7 1 1 2 3 4 5 6 7"], "a_1 … a_{5·N} "),
    ],
)
def test_what_statements_say_now_and_then(rules, samples, line):
    text = f"Input\nN\na_1 a_2 … a_N\nConstraints\n{rules}"
    assert any(found.startswith(line) for found in drafted(text, *samples))


@pytest.mark.parametrize(
    ("rules", "rule"),
    [
        ("0 ≤ a_i ≤ 9. There is an i such that a_i ≥ 1.", "max(a_i) ≥ 1"),
        ("0 ≤ a_i ≤ 9. There exists an i such that a_i = 1.", "count(a_i, 1) ≥ 1"),
        ("1 = a_1 < a_2 < … < a_N ≤ 99.", "a_1 = 1, 1 ≤ a_i ≤ 99, increasing"),
        ("0 ≤ a_1 < a_2 < .. < a_N = 9.", "a_N = 9, 0 ≤ a_i ≤ 9, increasing"),
        ("|a_i| ≤ 50 (i = 1, 2, …, N).", "|a_i| ≤ 50"),
        (r"1 ≤ a_i ≤ {\rm max}(N, \color{red}{9}).", "1 ≤ a_i ≤ max(N, 9)"),
        ("1 ≤ a_i ≤ 99.\n-   - a_i ≠ N.", "1 ≤ a_i ≤ 99, a_i ≠ N"),
    ],
)
def test_a_rule_of_a_list_leaves_no_guess(rules, rule):
    text = f"Input\nN\na_1 a_2 … a_N\nConstraints\n2 ≤ N ≤ 9. {rules}"
    _, line = drafted(text, "3/1 4 9", "2/1 9", "4/1 2 7 9")
    assert rule in line
    assert "?" not in line


@pytest.mark.parametrize(
    ("text", "samples", "lines"),
    [
        (
            "Input\nH W\nConstraints\nHW ≤ 500. H and W are integers greater than or equal to 2.",
            ["2 3", "7 4"],
            ["H W 2 ≤ H; H·W ≤ 500, 2 ≤ W"],
        ),
        (
            "Input\nS\nConstraints\nS is a string of length 4 consisting of lowercase letters.\n"
            "All characters in S are distinct.",
            ["abcd", "zyxa"],
            ["S |S| = 4, letters a-z, all distinct"],
        ),
        (
            "Input\nS\nConstraints\n1 ≤ |S| ≤ 500",
            ["abca", "(a)", "((b))", "(())"],
            ['S 1 ≤ |S| ≤ 500, letters "()abc" ?'],
        ),
        (
            "Input\nHere, x_i (1 ≤ i ≤ Q) is the i-th query.\nN Q\nA_1 … A_N\nx_1\n…\nx_Q\n"
            "Constraints\n1 ≤ N, Q ≤ 9\n0 ≤ A_i ≤ 9\n1 ≤ x_i ≤ N",
            ["3 2/7 0 7/1/3", "2 3/5 6/2/2/1"],
            ["N Q 1 ≤ N, Q ≤ 9", "A_1 … A_N 0 ≤ A_i ≤ 9", "Q lines: x 1 ≤ x ≤ N"],
        ),
        (
            "Input\nN\nS_1\n…\nS_N\nConstraints\n2 ≤ N ≤ 9\nS_i is a string of length N "
            'consisting of "Y" and "N".\nThe i-th character of S_i is "N".',
            ["2/NY/NN", "3/NYY/YNN/NYN"],
            ["N 2 ≤ N ≤ 9", "N lines: S |S| = N, letters YN, diagonal N"],
        ),
        (
            "Input\nN K\nS\nConstraints\n- $1 ≤ N ≤ 9$\n- $- 2 ≤ K ≤ N$\n- S is a string of length "
            'N+1 consisting of "o" and "x".\n- S has at least K "o"s.',
            ["2 1/oxx", "4 -1/xxoox"],
            ["N K 1 ≤ N ≤ 9, -2 ≤ K ≤ N", 'S |S| = N+1, count(S, "o") ≥ K; letters ox'],
        ),
        (
            "Input\nX\nConstraints\n1 ≤ X < 10^{5000}",
            ["12", "7"],
            ['X 1 ≤ |X| ≤ 5000, X ≠ "0", letters 0-9, no leading zero'],
        ),
        (
            "Input\nH W\nC_{1,1}…C_{1,W}\n…\nC_{H,1}…C_{H,W}\nConstraints\n2 ≤ H, W ≤ 9\n"
            'C_{i,j} is "S", "G" or ".". Each of "S" and "G" appears exactly once.',
            ["2 2/S./.G", "3 3/G../.../.S."],
            ["H W 2 ≤ H, W ≤ 9", "H lines: C |C| = W, letters SG., once S G"],
        ),
        (
            "입력\n첫째 줄에 가로 N, 세로 M(1 ≤ N, M ≤ 9)이 주어진다. 둘째 줄부터 M+1번째 줄에 "
            "판이 주어진다. 판은 대문자 B, W로만 이루어져 있다.",
            ["3 3/BWW/WBB/BBW"],
            ["N M 1 ≤ N, M ≤ 9", "M lines: s |s| = N ?, letters BW"],
        ),
        (
            "입력\n첫째 줄에 N(2 ≤ N ≤ 50)이 주어진다. 다음 N개의 줄에 i와 j(0 ≤ i, j ≤ 70)가 "
            "주어진다. 두 점의 위치가 같은 경우는 없다.",
            ["3/40 7/0 66/40 9"],
            ["N 2 ≤ N ≤ 50", "N lines: i' j' 0 ≤ i', j' ≤ 70, distinct"],
        ),
        (
            "입력\n첫째 줄에 수열 A의 크기 N이 주어진다. 둘째 줄에 A_1 A_2 … A_N이 주어진다. "
            "(1 ≤ N ≤ 50, -9 ≤ A_i ≤ 9)",
            ["3/1 2 2", "4/3 1 4 1"],
            ["N 1 ≤ N ≤ 50", "A_1 … A_N -9 ≤ A_i ≤ 9"],
        ),
        (
            "Input\nThe first line contains two integers n (1 ≤ n ≤ 9) and x (1 ≤ x ≤ 99). Each of "
            "the next n lines contains two integers x and y (-5 ≤ x, y ≤ 5).",
            ["3 40/-2 4/5 0/1 -3"],
            ["n x 1 ≤ n ≤ 9, 1 ≤ x ≤ 99", "n lines: x' y -5 ≤ x', y ≤ 5"],
        ),
        (
            "n ≤ 1일 때도 정의된다.\n입력\nn이 주어진다. n은 절댓값이 900을 넘지 않는 정수이다.",
            ["-2", "10"],
            ["n |n| ≤ 900"],
        ),
    ],
)
def test_a_short_statement_gives_its_draft(text, samples, lines):
    assert drafted(text, *samples) == lines


def test_the_name_of_a_button_is_data_within_a_sample():
    found = read_statement("Sample Input 1\nCopy\n2\ncopy\nCopy\nSample Output 1\n1")
    assert found.samples == (("2\ncopy\nCopy\n", "1\n"),)


def test_a_kind_of_query_that_no_sample_shows_is_not_lost():
    text = "1 x : add\n2 x y : join\n3 x : drop\nInput\nQ\nConstraints\n1 ≤ Q, x, y ≤ 9"
    assert '? "A line may also be: 3 x"' in drafted(text, "4/1 5/2 1 3/1 7/2 2 2", "2/1 1/2 4 4")


def test_a_rule_that_says_nothing_is_left_out():
    text = "Input\nN MOD\nS_1 … S_N\nConstraints\n1 ≤ N, MOD, S_i ≤ 9\nThe length of S is N\nN ≤ N"
    assert drafted(text, "2 7/4 5", "3 1/1 2 9") == [
        "N MOD 1 ≤ N, MOD ≤ 9",
        "S_1 … S_N 1 ≤ S_i ≤ 9",
    ]
