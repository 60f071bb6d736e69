"""How sentences and data reach a terminal."""

import re

TERMINAL = {"FORCE_COLOR": "1", "TERM": "xterm", "NO_COLOR": "", "COLUMNS": "40"}
STATEMENT = """
    Input
    The first line contains an integer n (30 ≤ n ≤ 2000).
    The second line contains n integers a_1, a_2, ..., a_n (10 ≤ a_i ≤ 99).
"""
NUMBERS = " ".join(["12"] * 30)


def test_sentences_wrap_between_words_but_inputs_and_commands_stay_whole(harness, write):
    write("a_program_with_a_long_name.py", "print(0)\n")
    write("brute.py", "print(1)\n")
    write("gen.py", f"print('{NUMBERS}')\n")
    command = "check", "a_program_with_a_long_name.py", "--seed", "1", "--no-save"
    piped = harness(*command).out
    lines = re.sub(r"\x1b\[[\d;?]*\w", "", harness(*command, env=TERMINAL).out).splitlines()
    sentence = "Using brute.py as the reference, gen.py as a generator."
    assert sentence in piped
    assert sentence in " ".join(lines)
    assert [line for line in lines if len(line) > 40] == [
        NUMBERS,
        "harness locate a_program_with_a_long_name.py --seed 1 --no-save",
    ]


def test_the_notation_is_spelt_in_ascii_where_its_signs_cannot_be_shown(harness, write):
    write("statement.txt", STATEMENT)
    write("1.in", f"30\n{NUMBERS}\n")
    out = harness("draft", "--tests", "1.in", env={"PYTHONIOENCODING": "ascii"}).out
    assert "a_1 ... a_n   10 <= a_i <= 99" in out
    assert "?" not in out
