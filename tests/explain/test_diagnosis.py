"""Programs written apart from the mistake classes are named rightly, or not at all."""

import pickle

import pytest

from benchmarks.diagnosis import MISTAKES
from harness._explain.diagnose.variants import CountedRules
from harness._explain.explaining import explained, explained_search
from harness._run.toolchains import build
from harness._search.candidate import Candidate
from harness._search.confirm import confirm
from harness._search.job import Budget, Job, Options
from harness._search.prepare import prepare
from harness._search.record import Failure, Record
from harness._search.search import result_of
from harness._search.shrinking import Shrinking
from harness._search.study import study

PAIRS = "3 3\n..R\nI.R\n..R\n5\n"
SOLUTION = """
    from collections import Counter

    rows, cols = map(int, input().split())
    grid = [input() for _ in range(rows)]
    moves = input()
    cells = [(r, c) for r in range(rows) for c in range(cols)]
    robots = [(r, c) for r, c in cells if grid[r][c] == "R"]
    y, x = next((r, c) for r, c in cells if grid[r][c] == "I")
    for turn, key in enumerate(moves, 1):
        y, x = y + 1 - (int(key) - 1) // 3, x + (int(key) - 1) % 3 - 1
        met = Counter((r + (y > r) - (y < r), c + (x > c) - (x < c)) for r, c in robots)
        if (y, x) in met:
            print("kraj", turn)
            break
        robots = {cell for cell, n in met.items() if n == 1}
    else:
        for r in range(rows):
            print("".join("I" if (r, c) == (y, x) else ".R"[(r, c) in robots] for c in range(cols)))
"""
SHARKS = """\
import sys

size, count, k = map(int, input().split())
grid = [list(map(int, input().split())) for _ in range(size)]
facing = [0, *map(int, input().split())]
orders = [[list(map(int, input().split())) for _ in range(4)] for _ in range(count)]
sharks = {(r, c): n for r, row in enumerate(grid) for c, n in enumerate(row) if n}
scent = {cell: (n, k) for cell, n in sharks.items()}
def log(now):
    for r in range(size):
        print([max(0, scent.get((r, c), (0, 0))[1] - now) for c in range(size)], file=sys.stderr)
log(0)
for now in range(1, 1001):
    moved = {}
    for (r, c), n in sorted(sharks.items(), key=lambda item: -item[1]):
        ways = [(d, (r + (d == 2) - (d == 1), c + (d == 4) - (d == 3)))
                for d in orders[n - 1][facing[n] - 1]]
        ways = [(d, to) for d, to in ways if 0 <= min(to) and max(to) < size]
        free = [way for way in ways if scent.get(way[1], (0, 0))[1] < now]
        facing[n], to = (free or [way for way in ways if scent[way[1]][0] == n])[0]
        moved[to] = n
    sharks = moved
    scent |= {cell: (n, now + k) for cell, n in sharks.items()}
    log(now)
    if len(sharks) == 1:
        print(now)
        break
else:
    print(-1)
"""
DISCS = """
    n, m, t = map(int, input().split())
    discs = [list(map(int, input().split())) for _ in range(n)]
    for _ in range(t):
        x, d, k = map(int, input().split())
        cut = k if d else -k
        discs = [row if i % x else row[cut:] + row[:cut] for i, row in enumerate(discs, 1)]
        left = {(i, j): v for i, row in enumerate(discs) for j, v in enumerate(row) if v}
        pairs = [((i, j), to) for i, j in left for to in ((i + 1, j), (i, (j + 1) % m))]
        erased = {cell for a, b in pairs if left[a] == left.get(b) for cell in (a, b)}
        mean = sum(left.values()) / len(left)
        for (i, j), v in left.items():
            discs[i][j] = v * ((i, j) not in erased) if erased else v + (v < mean) - (v > mean)
    print(sum(map(sum, discs)))
"""
IN_PAIRS = "n == 1", "n % 2"


@pytest.fixture
def conclude(builtin, monkeypatch):
    """The result for a program on an input that it fails, with no search and no shrinking."""

    def run(problem, path, text, found=None):
        problem = builtin.problem(problem)
        with Candidate(build(path, builtin.toolchains, sanitize=False), problem) as candidate:
            shrunk = confirm(candidate, problem.case(text))
            first = confirm(candidate, problem.case(found)) if found else shrunk
            assert shrunk.failed
            assert first.failed
            monkeypatch.setattr(Shrinking, "run", lambda shrinking: shrunk)
            monkeypatch.setattr(Shrinking, "remarks", lambda shrinking: ())
            job = Job(
                program=candidate.program,
                problem=problem,
                options=Options(seed=1),
                explain=explained,
            )
            record, failure = Record(job), Failure(first, first)
            record.failures.append(failure)
            *_, diagnosed = study(candidate, record, failure)
            return diagnosed.result

    return run


@pytest.fixture
def variant(write):
    def write_variant(*edits):
        source = SOLUTION
        for old, new in edits:
            assert old in source
            source = source.replace(old, new)
        return write("mine.py", source)

    return write_variant


# A sample of each language and kind. The benchmark holds every wrong program to the same table.
@pytest.mark.slow
@pytest.mark.parametrize(
    "name",
    [
        "crazy_arduino/wrong/MovesInPlace.java",
        "crazy_arduino/wrong/late_loss_check.py",
        "crazy_arduino/wrong/stay_not_counted.cpp",
        "crazy_arduino/wrong/joined_keys.py",
        "adult_shark/wrong/runs_to_1001.cpp",
        "adult_shark/wrong/scent_fades_early.py",
        "adult_shark/wrong/ByteCountdown.java",
        "adult_shark/wrong/false_cycle.py",
    ],
)
def test_wrong_programs(builtin, root, needs, name):
    path = root / "candidates" / name
    needs(path.suffix)
    options = Options(
        budget=Budget(None, 2000), seed=1, save=False, sanitize=False, shrink_seconds=0.2
    )
    result = result_of(
        explained_search(prepare(path, builtin.problem(path.parents[1].name), builtin, options))
    )
    assert result.verdict == "WA"
    assert result.mistakes == ((MISTAKES[path.name],) if path.name in MISTAKES else ())
    assert not any("as if" in hint for hint in result.hints)


def test_the_command_reports_the_behaviour_and_the_rule(harness, variant):
    done = harness("shrink", variant(IN_PAIRS), "-", "-p", "8972", "--json", stdin=PAIRS)
    assert done.result["diagnosis"] == "robots explode in pairs, so one of three survives"
    assert done.result["correction"].startswith("All the robots that share a cell vanish")


def test_two_mistakes_are_both_named(conclude, variant):
    result = conclude("8972", variant(IN_PAIRS, ("moves, 1)", "moves)")), PAIRS)
    assert set(result.mistakes) == {"Pairs", "CountFromZero"}
    assert "one of three survives" in result.diagnosis
    assert "the fatal move is not counted" in result.diagnosis
    assert pickle.loads(pickle.dumps(result)) == result


def test_a_bug_that_mimics_a_mistake_on_the_finding_gets_no_name(conclude, variant):
    result = conclude("8972", variant(("n == 1", "n == 1 or (n == 3 and turn == 1)")), PAIRS)
    assert result.actual == "...\nIR.\n...\n"
    assert result.diagnosis is None


def test_a_mistake_that_fails_to_explain_the_limits_is_not_the_diagnosis(conclude, variant):
    result = conclude(
        "8972",
        variant(
            IN_PAIRS, ("for c in range(cols)))", "for c in range(cols - (rows * cols > 9000))))")
        ),
        PAIRS,
    )
    assert result.diagnosis is None
    assert "On small cases it answers as if robots explode in pairs" in result.hints[0]


def test_the_unshrunk_failure_must_be_explained_too(conclude, variant):
    program = variant(IN_PAIRS, ("moves = input()", "moves = input().replace('6464646464', '6')"))
    found = "1 41\nI" + "." * 40 + "\n6464646464\n"
    assert conclude("8972", program, PAIRS, found).diagnosis is None


def said(result):
    assert result.diagnosis is None
    return " ".join(result.hints)


def test_a_loss_missed_on_the_first_move_only_gets_its_rule(conclude, variant):
    program = variant(("if (y, x) in met:", "if (y, x) in met and turn > 1:"))
    hints = said(conclude("8972", program, "1 2\nIR\n5\n"))
    assert "The player loses" in hints
    assert "in the first step only" in hints


@pytest.mark.parametrize(
    ("noticed", "hint"),
    [
        ("turn > 1 or (y, x) in robots", "this rule: The player loses if any robot"),
        ("turn > 1", "failures involve a loss on the first move"),
    ],
)
def test_a_loss_missed_on_the_first_move_may_erase_the_player(conclude, variant, noticed, hint):
    erased = "(r, c) == (y, x) else", "(r, c) == (y, x) not in robots else"
    program = variant(("if (y, x) in met:", f"if (y, x) in met and ({noticed}):"), erased)
    assert hint in said(conclude("8972", program, "1 2\nIR\n5\n"))


def test_a_known_mistake_with_another_output_is_the_closest(conclude, variant):
    overlooked = 'print("kraj", turn) if turn < len(moves) else print(*grid, sep="\\n")'
    hints = said(conclude("8972", variant(('print("kraj", turn)', overlooked)), "1 2\nIR\n5\n"))
    assert "The closest known mistake: a loss is only noticed when the next turn starts" in hints
    assert "something else" not in hints


def test_a_known_mistake_is_found_beside_an_unknown_one(conclude, variant):
    program = variant(("n == 1", "n"), ("moves = input()", "moves = input().replace('19', '55')"))
    result = conclude("8972", program, "2 3\nI.R\n..R\n5\n")
    assert "robots that meet merge into one" in (result.diagnosis or said(result))


def test_an_unlisted_mistake_gets_its_rule_whatever_the_finding(conclude, variant):
    program = variant(('"kraj", turn', '"kraj", turn + 1'))
    for text in ("1 2\nIR\n5\n", "1 4\nI..R\n555\n"):
        assert "depart from this rule: A loss prints" in said(conclude("8972", program, text))


def test_later_scent_that_lasts_too_long_gets_its_rule_and_first_wrong_board(harness, write):
    program = write("mine.py", SHARKS.replace("now + k)", "now + k + 1)"))
    # The board that a search shrinks to depends on the clock, and the rule on the board.
    board = write("board.in", "3 2 1\n0 0 2\n0 0 0\n1 0 0\n1 1\n" + "1 2 3 4\n" * 8)
    out = harness("shrink", program, board, "-p", 19237, "--seed", 1).out
    assert "behaves as if" not in out
    assert "Each shark that stays scents its cell afresh" in out
    assert "the first to differ from the right game is that of step 1: " in out
    assert "\nstandard error\n" not in out


def test_an_expired_record_that_wipes_a_renewed_one(harness, write):
    wiping = "    visits[now] = list(moved)\n    for cell in visits.get(now - k, ()):\n"
    wiping += "        scent.pop(cell, None)\n    sharks = moved\n"
    source = SHARKS.replace("    sharks = moved\n", wiping).replace("    log(now)\n", "")
    program = write("mine.py", source.replace("log(0)", "visits = {0: list(sharks)}"))
    flags = "-p", 19237, "--seed", 1, "--cases", 500, "--no-corpus", "--json"
    assert "an old record" in harness("check", program, *flags).result["diagnosis"]


def test_a_loss_that_is_overlooked_and_then_miscounted(conclude, variant):
    late = ("if (y, x) in met:", "if (y, x) in met and turn < len(moves):")
    result = conclude("8972", variant(late, ('"kraj", turn', '"kraj", turn + 1')), "1 2\nIR\n5\n")
    assert "A loss prints `kraj X`, with the fatal move counted from 1" in said(result)


def test_a_crash_is_explained_by_a_mistake_that_crashes_alike(conclude, write):
    hints = said(conclude("17822", write("mine.py", DISCS), "2 2 2\n1 1\n1 1\n2 0 1\n2 0 1\n"))
    assert "the mean is taken even when no number is left" in hints
    assert "something else" not in hints


def test_a_crash_on_every_case_is_put_down_to_no_mistake(conclude, write):
    program = write("mine.py", "input()\nprint({}[0])\n")
    assert said(conclude("17822", program, "2 2 2\n1 1\n1 1\n2 0 1\n2 0 1\n")) == ""


def test_a_mistake_that_shows_only_at_a_bound_is_named(conclude, write, long_game):
    source = SHARKS.replace("1001", "1000").replace("    log(now)\n", "")
    assert conclude("19237", write("mine.py", source), long_game).mistakes == ("StopsEarly",)


def test_debug_prints_are_named_with_the_mistake_under_them(conclude, variant):
    noisy = "        met = ", "        print(y, x)\n        met = "
    hints = said(conclude("8972", variant(IN_PAIRS, noisy), PAIRS))
    assert "Without the prints of line 11, the output has the right form." in hints
    assert "It then behaves as if robots explode in pairs" in hints


def test_an_edit_within_an_argument_is_not_put_down_to_the_called_rule(builtin):
    game = builtin.problem("20055").game
    variants = CountedRules(type(game.rules)).variants()
    carrying = [v.correction for v in variants if "`place` in place of `place + 1`" in v.behaviour]
    assert carrying
    assert not any("gets off" in rule for rule in carrying)


def test_the_first_step_is_found_by_cutting_the_game_short(conclude, variant):
    program = variant(("in enumerate(moves, 1):", "in enumerate(moves[:2] + moves[3:], 1):"))
    result = conclude("8972", program, "1 9\nI........\n66666\n")
    assert result.step == 3
    assert "cut short after step 2, and fails after step 3" in " ".join(result.hints)


def test_what_the_failures_share_is_said_when_nothing_fits(conclude, variant):
    program = variant(("for r in range(rows):", "for r in range(rows * (cols > 1)):"))
    result = conclude("8972", program, "2 1\nI\n.\n2\n")
    assert result.diagnosis is None
    assert "failures involve a board of one column" in result.hints[0]


def test_size_is_blamed_when_only_large_inputs_fail(conclude, variant):
    program = variant(("moves = input()", "moves = input(); assert rows * cols < 9000"))
    result = conclude("8972", program, "100 100\nI" + "." * 99 + ("\n" + "." * 100) * 99 + "\n5\n")
    assert "only large inputs fail" in result.hints[0]


def test_a_problem_without_mistakes_gets_its_checkers_words_and_a_page(harness, write, tmp_path):
    write("brute.py", "print(input())\n")
    write("gen.py", "print(6)\n")
    write("mine.py", "print(5)\n")
    write(
        "checker.py",
        """
        import sys

        if 6 % int(open(sys.argv[2]).read()):
            print("not a divisor", file=sys.stderr)
            sys.exit(1)
        """,
    )
    flags = ["--reference", "brute.py", "--gen", "gen.py", "--checker", "checker.py"]
    done = harness("check", "mine.py", *flags, "--cases", 1, "--json", "--html", "page.html")
    assert done.result["diagnosis"] is None
    assert done.result["hints"][0] == "The checker says: not a divisor"
    assert "not a divisor" in (tmp_path / "page.html").read_text(encoding="utf-8")
