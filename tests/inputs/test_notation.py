"""The notation: one text validates, generates and shrinks."""

from functools import partial
from random import Random

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from harness._inputs import outline, parse, reads
from harness._inputs.notation import format_of
from harness._inputs.notation.parsing import BadLine, parse_description
from harness._inputs.notation.printing import printed
from harness._inputs.shrink import Shrinker, structure
from harness._model.cases import Case
from harness._model.errors import InvalidInput
from harness._search.sources.from_format import LIMITS, VALUES, Style, limit

SKETCH = """\
t                    1 ≤ t ≤ 10^4
t times:
  n k                1 ≤ k ≤ n ≤ 2·10^3
  a_1 … a_n          1 ≤ a_i ≤ 10^9, distinct
  n-1 lines: u v     tree on 1..n
  s                  |s| = n, letters a-z
sum of n ≤ 2·10^3
? "It is guaranteed that an answer exists."
"""
N = "n  1 ≤ n ≤ 9\n"
NM = "n m  1 ≤ n, m ≤ 9\n"

#: A format, an input that it accepts, and some that it rejects. `/` ends a line.
FORMATS = {
    "sketch": (
        SKETCH,
        "1/2 1/5 6/2 1/ab",
        "1/2 3/5 6/2 1/ab",
        "1/2 1/5 5/2 1/ab",
        "1/2 1/5 6/1 1/ab",
    ),
    "ascii": ("n m 1 <= n, m <= 2*10^3, n != m\na_1 ... a_n  |a_i| <= 1e9", "1 2/-7", "1 1/7"),
    "later bound": ("k n  1 ≤ k < n ≤ 50", "49 50", "50 50", "0 4"),
    "product": (
        "n m  1 ≤ n, m ≤ 1,000, nm ≤ 1000\nn lines: a_1 … a_m  0 ≤ a ≤ 1",
        "1 2/0 1",
        "2 1/0 1",
    ),
    "sum of two": ("a b  0 ≤ a; 0 ≤ b; a + b ≤ 100", "40 60", "41 60"),
    "pairs bound": ("n m  1 ≤ n ≤ 9, 1 ≤ m ≤ n(n-1)/2", "3 3", "3 4", "1 1"),
    "ranges": (NM + "m lines: l r  1 ≤ l < r ≤ n", "3 1/2 3", "3 1/2 2", "3 1/2 4"),
    "parents": (N + "p_2 … p_n  1 ≤ p_i < i", "3/1 2", "3/2 2", "3/1 2 2"),
    "parents below": (N + "for v in 2..n: p  1 ≤ p < v", "3/1/2", "3/1/3"),
    "triangle": (N + "n lines: a_1 … a_i  0 ≤ a ≤ 9", "2/1/2 3", "2/1 2/3"),
    "two lists": (N + "a_1 … a_n  1 ≤ a_i ≤ 9\nb_1 … b_n  a_i ≤ b_i ≤ 9", "2/1 5/1 6", "2/1 5/5 4"),
    "list below later": (N + "a_1 … a_n\nx  1 ≤ a_i ≤ x ≤ 9", "2/1 5/5", "2/1 5/4"),
    "own counts": (
        N + "n lines: k a_1 … a_k  0 ≤ k ≤ 5, 1 ≤ a ≤ 9\nsum of k ≤ 5",
        "2/0/2 1 1",
        "2/3 1 1 1/3 1 1 1",
    ),
    "exact sum": (NM + "a_1 … a_n  1 ≤ a_i ≤ m, sum of a = m", "2 5/1 4", "2 5/1 3"),
    "sum of lengths": (
        N + "n lines: s  |s| ≤ 9, letters ab\nsum of |s| ≤ 9",
        "2/aaaa/bbbbb",
        "2/aaaaa/bbbbb",
    ),
    "sum of areas": (
        "t  1 ≤ t ≤ 5\nt times: n m  1 ≤ n, m ≤ 20\nsum of n·m ≤ 20",
        "2/2 5/10 1",
        "2/2 5/11 1",
    ),
    "rising": (N + "x_1 … x_n  1 ≤ x_i ≤ 9, increasing", "3/1 2 9", "2/2 2"),
    "falling column": (
        N + "n lines: t x  1 ≤ t, x ≤ 9, t non-increasing",
        "2/3 1/3 5",
        "2/1 1/2 1",
    ),
    "permutation": (N + "p_1 … p_n  permutation", "3/2 3 1", "2/2 2", "2/1 3"),
    "points": (
        N + "n lines: x y  1 ≤ x, y ≤ 3, distinct, (x, y) ≠ (2, 2)",
        "2/1 2/2 1",
        "2/1 2/1 2",
        "1/2 2",
    ),
    "primes": ("p q  2 ≤ p, q ≤ 10^18, prime, p ≠ q", "2 1000000007", "4 5", "5 5"),
    "odd": ("n  1 ≤ n ≤ 99, odd\ns  |s| = n, letters 01", "3/010", "2/01"),
    "graph": (
        NM + "m lines: u v w  simple connected graph on 1..n, 1 ≤ w ≤ 5",
        "3 2/1 2 5/3 2 1",
        "4 3/1 2 1/2 3 1/1 3 1",
    ),
    "ordered tree": (N + "n-1 lines: u v  tree on 0..n-1, u < v", "3/0 2/1 2", "3/2 0/1 2"),
    "dag": (NM + "m lines: u v  acyclic graph on 1..n", "2 2/2 1/2 1", "2 2/2 1/1 2"),
    "maze": (
        NM + "n lines: s  |s| = m, letters .#, once S G, border #",
        "3 4/####/#SG#/####",
        "3 4/####/#SS#/####",
        "3 4/#.##/#SG#/####",
    ),
    "distances": (
        N + "n lines: d_1 … d_n  1 ≤ d ≤ 9, symmetric, diagonal 0",
        "2/0 3/3 0",
        "2/0 3/4 0",
        "2/1 3/3 0",
    ),
    "numbered board": (
        N + "n lines: a_1 … a_n  1 ≤ a ≤ n·n, all distinct",
        "2/1 2/4 3",
        "2/1 2/1 2",
    ),
    "corner": (
        NM + 'n lines: s  |s| = m, letters .#\nrequire s_{1,1} = ".", count(s, "#") ≥ 1',
        "1 2/.#",
        "1 2/#.",
        "1 2/..",
    ),
    "queries": (
        NM + 'm lines: one of:\n  1 x y  1 ≤ x ≤ y ≤ n\n  2 x  0 ≤ x ≤ 1\n  "pop"',
        "3 3/1 2 3/2 0/pop",
        "3 1/2 2",
        "3 1/3",
    ),
    "options": ("s k  s in {sweet, salty}, k in {1, 10}", "salty 10", "sour 1", "sweet 2"),
    "sentinel": ('until "0 0": a b  0 ≤ a, b ≤ 3', "1 0/0 0", "1 0", "0 0/1 1/0 0"),
    "to the end": (
        "k lines, until the end:  1 ≤ k ≤ 2\n  x  0 ≤ x < 1, 2 decimals",
        "0.25/0",
        "0/0/0",
        "1.00",
        "0.125",
    ),
    "rest of line": ("w_1 … w_k  1 ≤ k ≤ 3, |w| ≤ 2, letters a-z", "ab c", "a b c d", "abc"),
    "nine digits": ("s  |s| = 9, letters 0-9, all distinct", "023456789", "023456788"),
    "brackets": ("s  2 ≤ |s| ≤ 20, balanced", "(())()", "())("),
    "either": ("a b  0 ≤ a, b ≤ 5\nrequire a = 0 or b mod a = 0", "2 4", "2 5"),
}


def lines(text):
    return text.replace("/", "\n") + "\n"


def in_ascii(text):
    return text.translate(str.maketrans({"≤": "<=", "≥": ">=", "≠": "!=", "·": "*", "…": "..."}))


def compiled(text):
    return format_of(parse_description(text))


@pytest.mark.parametrize("name", FORMATS)
def test_a_format_tells_its_inputs_from_others(name):
    source, valid, *invalid = FORMATS[name]
    read = compiled(source)
    assert parse(read, lines(valid)).text == lines(valid)
    assert [text for text in invalid if reads(read, lines(text))] == []


@pytest.mark.parametrize("name", FORMATS)
def test_what_a_format_invents_it_accepts(name):
    read, random = compiled(FORMATS[name][0]), Random(0)
    made = [Style(size, values).make(read, random, 10) for size in (2, 8) for values in VALUES]
    made += (limit(read, style, random) for style in list(LIMITS.values())[:5])
    assert len(set(made) - {None}) > 3
    assert [text for text in made if text and outline(read, text).replaced({}) != text] == []


@pytest.mark.parametrize("name", FORMATS)
def test_a_printed_format_means_the_same(name):
    description = parse_description(FORMATS[name][0])
    text = printed(description)
    assert printed(parse_description(text)) == printed(parse_description(in_ascii(text))) == text
    assert in_ascii(text).isascii()
    assert reads(compiled(text), lines(FORMATS[name][1]))


def test_the_limit_cases_reach_the_true_bounds():
    text = limit(compiled(SKETCH), LIMITS["greatest sizes, greatest values"], Random(0))
    values = parse(compiled(SKETCH), text).value
    assert (values.t, values.n, values.k, max(values.a[0])) == (1, [2000], [2000], 10**9)


@pytest.mark.parametrize(
    "rest",
    [
        "a_1 … a_n  0 ≤ a_i ≤ 10^9, a_1 = a_n = 5",
        "a_1 … a_n  0 ≤ a_i ≤ 10^9, increasing, a_n = 10^9",
        "n lines: a_1 … a_n  0 ≤ a_i ≤ 10^9\nrequire a_{n,2} = 7",
        's  |s| = n, letters a-z, s_n = "q", s_1 = "r"',
        'n lines: s  |s| = n, letters a-z\nrequire s_{1,1} = s_{n,n} = "q"',
        "s  |s| = n, letters 01, no leading zero",
    ],
)
def test_the_value_of_one_item_is_built_into_every_input(rest):
    read = format_of(parse_description(f"n  2 ≤ n ≤ 30\n{rest}"))
    made = [Style("greatest", values).make(read, Random(0)) for values in ("any", "few", "high")]
    assert all(text and text.startswith("30\n") and reads(read, text) for text in made)


def test_a_failure_shrinks_along_the_format():
    read = compiled(SKETCH)
    start = Style(9, "any", first=3).make(read, Random(3))

    def has_a_fork(case):
        values = parse(read, case.text).value
        return any(
            max(map((u + v).count, u + v), default=0) > 2
            for u, v in zip(values.u, values.v, strict=True)
        )

    shrinker = Shrinker(Case(start), lambda text: Case(parse(read, text).text), has_a_fork)
    structure.reduce(shrinker, partial(outline, read))
    assert shrinker.best.text.split("\n")[:2] == ["1", "4 1"]
    assert shrinker.best.text.endswith("aaaa\n")


@pytest.mark.parametrize(
    ("source", "line", "advice"),
    [
        ("n", 1, "n needs bounds, such as 1 ≤ n ≤ 100"),
        (N + "a_1 … a_n  1 ≤ a_i", 2, "a needs an upper bound"),
        (N + "s  letters a-z", 2, "|s| needs an upper bound"),
        (N + "x  1 ≤ x ≤ m", 2, "nothing is called m; the names are n, x"),
        (N + "a … b  1 ≤ a ≤ 2", 2, "such as a_1 … a_n"),
        (N + "n rounds:\n  x  1 ≤ x ≤ 2", 2, "`n times:`"),
        (N + "n times:", 2, "say what is repeated"),
        ("n  1 ≤ n ≤ 9, sorted", 1, "sorted is no rule"),
        ("n  1 ≤ n ≤", 1, "expected a number or a name"),
        ("n  1 ≤ n ≤ 10^100000", 1, "too great"),
        ("n  __import__('os')", 1, "expected"),
        ("m lines: x  1 ≤ x ≤ 2\nm  1 ≤ m ≤ 2", 1, "read earlier"),
        ("# nothing", 1, "describes no input"),
    ],
)
def test_an_error_gives_the_line_and_what_would_be_right(source, line, advice):
    with pytest.raises(BadLine) as caught:
        compiled(source)
    assert advice in str(caught.value)
    assert caught.value.number == line


PIECES = sorted({word for source, *_ in FORMATS.values() for word in source.split()})


@st.composite
def damaged_formats(draw):
    words = FORMATS[draw(st.sampled_from(sorted(FORMATS)))][0].split(" ")
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(words) - 1))
        new = draw(st.sampled_from(PIECES) | st.text('an1 _,:?(|"^-\n', max_size=3))
        words[at : at + draw(st.integers(0, 1))] = [new]
    return " ".join(words)


@seed(0)
@settings(max_examples=300, deadline=None)
@given(damaged_formats())
def test_any_text_is_refused_or_accepts_what_it_invents(source):
    try:
        read = compiled(source)
    except BadLine:
        return
    if text := Style(3, "few").make(read, Random(0), 2):
        try:
            parse(read, text)
        except InvalidInput as error:
            pytest.fail(f"{source}\n{text}{error}")
