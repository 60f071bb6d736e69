"""The limit cases of a format: each worst shape comes on every seed."""

from collections import Counter
from random import Random

import pytest

from harness._inputs import parse
from harness._model.deadline import Deadline, OutOfTime
from harness._search.sources.from_format import LIMITS, limits_from, smaller

N = 300


def size(r, low, high, **options):
    n = r.size(low, high, **options)
    r.newline()
    return n


def limits(read, seed):
    texts = [make(Random(seed)) for make in limits_from(read, lambda: None).values()]
    assert None not in texts
    return [parse(read, text).value for text in texts]


def alone(read):
    return lambda r: [read(r, size(r, 2, N))]


def with_a_total(read):
    return lambda r: [read(r, size(r, 2, N, total=N)) for _ in r.each(size(r, 1, N // 2))]


def with_a_required_total(read):
    def tests(r):
        cases, total = [], 0
        for _ in r.each(size(r, 1, N // 2)):
            total += (n := size(r, 2, N))
            r.require(total <= N, "too much in all")
            cases.append(read(r, n))
        return cases

    return tests


FRAMES = pytest.mark.parametrize("frame", [alone, with_a_total, with_a_required_total])
SEEDS = pytest.mark.parametrize("seed", range(3))


def largest(frame, read, seed, length=N):
    return [case for cases in limits(frame(read), seed) for case in cases if len(case) == length]


@FRAMES
@SEEDS
@pytest.mark.parametrize(
    "read",
    [
        lambda r, n: r.array(n, -5, 10**9),
        lambda r, n: [(r.integer(-5, 10**9), r.newline())[0] for _ in r.each(n)],
    ],
)
def test_numbers_come_equal_sorted_and_reversed(frame, read, seed):
    arrays = largest(frame, read, seed)
    assert [10**9] * N in arrays
    assert [-5] * N in arrays
    assert sorted(set(a := next(a for a in arrays if a[0] < a[-1] and a == sorted(a)))) == a
    assert any(a == sorted(set(a), reverse=True) for a in arrays)


@FRAMES
@SEEDS
@pytest.mark.parametrize(
    "read",
    [
        lambda r, n: r.tree(n),
        lambda r, n: ([(r.index(v + 1), v + 2) for v in r.each(n - 1)], r.newline())[0],
    ],
)
def test_trees_come_as_a_path_from_the_first_vertex_and_as_a_star(frame, read, seed):
    trees = largest(frame, read, seed, N - 1)
    degrees = [Counter(end for edge in edges for end in edge) for edges in trees]
    assert {(1, 2), (N - 1, N - 1)} <= {(found[1], max(found.values())) for found in degrees}


@FRAMES
@pytest.mark.parametrize("read", [lambda r, n: r.array(n, 1, 10**9), lambda r, n: r.permutation(n)])
def test_numbers_come_rising_and_then_falling(frame, read):
    def is_peak(a):
        return all(half == sorted(set(half)) for half in (a[: N // 2], a[: N // 2 : -1]))

    assert any(map(is_peak, largest(frame, read, 0)))


@FRAMES
def test_words_come_of_one_letter(frame):
    words = largest(frame, lambda r, n: (r.word(n), r.newline())[0], 0)
    assert {"a" * N, "z" * N} < set(words)


def test_a_later_size_comes_at_half_the_first():
    def text_and_pattern(r):
        return (r.word(1, N), r.newline())[0], r.word(1, N)

    assert ("m" * N, "m" * (N // 2)) in limits(text_and_pattern, 0)


def test_a_limit_case_shrinks_to_its_like_with_lower_sizes():
    def is_long(text):
        tried.append(int(text.split()[0]))
        return tried[-1] > 100

    tried, style = [], LIMITS["greatest sizes, in rising order"]
    smaller(lambda r: r.array(size(r, 1, 10**6), 1, 9), style, is_long)
    assert tried == [8, 64, 512]


def test_very_many_tiny_tests_come():
    for frame in (with_a_total, with_a_required_total):
        assert N // 2 in map(len, limits(frame(lambda r, n: r.array(n, 1, 9)), 0))


@SEEDS
def test_a_rule_for_each_line_costs_no_size(seed):
    def ranges(r, n):
        for _ in r.each(n):
            left, right = r.integer(1, 10**9), r.integer(1, 10**9)
            r.require(left < right, "a range is not empty")
            r.newline()
            yield left, right

    assert len(largest(alone, lambda r, n: list(ranges(r, n)), seed)) >= 6


def test_a_bounded_product_is_nearly_reached():
    def board(r):
        rows, cols = r.size(1, 5000), size(r, 1, 5000)
        r.require(rows * cols <= 5000, "too many cells")
        r.grid(rows, cols, ".#")
        return rows, cols

    boards = limits(board, 0)
    assert {(1, 5000), (5000, 1)} < set(boards)
    assert any(rows == cols > 60 for rows, cols in boards)


def test_a_limit_case_is_given_up_when_the_time_has_run_out():
    make = limits_from(alone(lambda r, n: r.array(n, 0, 9)), Deadline.after(0).check)
    with pytest.raises(OutOfTime):
        make["greatest sizes"](Random(0))
