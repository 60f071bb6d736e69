"""The mutator, on formats of each kind."""

from random import Random

import pytest

from harness._inputs import outline, parse, reads
from harness._inputs.literals import Literals
from harness._inputs.mutation import Editable, Mutator


def array(r):
    n = r.size(1, 5000)
    r.newline()
    return r.array(n, 1, n)


def many_words(r):
    words = []
    for _ in r.each(size(r, 1, 9)):
        words.append(r.word(size(r, 1, 30)))
        r.newline()
    return words


def board(r):
    rows, cols = r.size(1, 9), r.size(1, 9)
    r.newline()
    return r.grid(rows, cols, ".#", once="S")


def tree(r):
    return r.tree(size(r, 2, 500))


def distances(r):
    n = size(r, 2, 9)
    table = r.table(n, n, 0, 99)
    r.require(table == [list(row) for row in zip(*table, strict=True)], "it is symmetric")
    r.require(not any(table[i][i] for i in range(n)), "no place is away from itself")


def until_end(r):
    return [(r.decimal(0, 9, places=1), r.choice(["in", "out"])) for _ in r.until("end", 1, 20)]


def prices(r):
    return r.array(size(r, 1, 20), 0, 10**6)


def size(r, low, high):
    n = r.size(low, high)
    r.newline()
    return n


INPUTS = [
    (array, "5\n1 2 3 4 5\n"),
    (many_words, "2\n3\nabc\n1\nz\n"),
    (board, "3 4\n.#..\n.S#.\n#...\n"),
    (tree, "4\n1 2\n2 3\n3 4\n"),
    (distances, "3\n0 4 7\n4 0 2\n7 2 0\n"),
    (until_end, "1.5 in\n2.0 out\nend\n"),
]


def valid(read, texts):
    return {text for text in texts if text and reads(read, text)}


@pytest.mark.parametrize(("read", "text"), INPUTS)
def test_keeping_every_item_in_place_changes_nothing(read, text):
    found = Editable(outline(read, text))
    assert {found.rearranged(axis, range(axis.length)) for axis in found.axes} == {text}


@pytest.mark.parametrize(("read", "text"), INPUTS)
def test_mutants_are_often_valid_and_are_shorter_and_longer(read, text):
    found, mutator = Editable(outline(read, text)), Mutator(Random(1))
    made = valid(read, (mutator.mutant(found) for _ in range(300)))
    assert len(made) > 25
    assert min(map(len, made)) < len(text) < max(map(len, made))
    assert all(parse(read, mutant).text == mutant for mutant in made)


def test_a_seed_fixes_the_mutants():
    def made(seed):
        mutator = Mutator(Random(seed), Literals(frozenset({3, 70}), ("ab", "cab")))
        return [mutator.mutant(Editable(outline(*pair))) for pair in INPUTS * 20]

    assert made(1) == made(1) != made(2)


def test_enlarging_carries_a_pattern_on_to_the_limit():
    def enlarged(read, text):
        found = Editable(outline(read, text))
        return valid(read, (Mutator(Random(seed)).enlarged(found) for seed in range(20)))

    assert f"5000\n{' '.join(map(str, range(1, 5001)))}\n" in enlarged(*INPUTS[0])
    assert "500\n" + "".join(f"{v} {v + 1}\n" for v in range(1, 500)) in enlarged(*INPUTS[3])


def test_a_difference_is_carried_into_a_number_a_sum_a_length_or_a_letter():
    def carried(read, text, value, goal):
        found, mutator = Editable(outline(read, text)), Mutator(Random(1))
        return [
            parse(read, t).value
            for t in valid(read, (mutator.carried(found, value, goal) for _ in range(40)))
        ]

    text = "3\n10 20 30\n"
    assert [10, 777, 30] in carried(prices, text, 20, 777)
    assert 2_500_001 in map(sum, carried(prices, text, 60, 2_500_001))
    assert 17 in map(len, carried(prices, text, 3, 17))
    assert ["aqc", "z"] in carried(*INPUTS[1], ord("b"), ord("q"))


def test_a_program_s_words_are_joined():
    def word(r):
        return r.word(1, 40)

    found, mutator = (
        Editable(outline(word, "xyz\n")),
        Mutator(Random(1), Literals(words=("ab", "cde"))),
    )
    assert {"abcde\n", "xyzab\n"} <= {mutator.mutant(found) for _ in range(2000)}


def test_a_word_is_enlarged_to_its_bound_and_no_further():
    found = Editable(outline(lambda r: r.word(1, 50), "abc\n"))
    assert {len(Mutator(Random(seed)).enlarged(found).strip()) for seed in range(20)} == {50}


def test_words_become_those_of_a_phrase_that_a_program_looks_for():
    literals = Literals.of(['print("yes" if input() == "open sesame" else "it is not so")'])
    assert literals.words == ("yes", "open", "sesame")
    found = Editable(outline(lambda r: (r.word(1, 9), r.word(1, 9)), "a b\n"))
    mutator = Mutator(Random(0), literals)
    assert "open sesame\n" in {mutator.mutant(found) for _ in range(2000)}
