"""Whenever an interrupt comes, the run ends with status 130 and one JSON document."""

import json
import subprocess
import sys

import pytest

#: Runs `check` on a right program, with the given lines run at some moment of it.
COMMAND = """
import gc, signal, sys
def interrupt(*_): signal.raise_signal(signal.{signal})
def before(owner, name, action):
    usual = getattr(owner, name)
    def changed(*arguments, **more):
        action()
        return usual(*arguments, **more)
    setattr(owner, name, changed)
{moment}
from harness._cli import main
main()
"""
SEARCH = "from harness._search.search import _Search\n"
MOMENTS = {
    "while the command is imported": (
        "sys.addaudithook(lambda e, a: e == 'import' and a[0] == 'click' and interrupt())"
    ),
    "in a finalizer": SEARCH
    + "before(_Search, '_stored', type('Doomed', (), {'__del__': interrupt}))",
    "in code that is made from a string, as for a dataclass": SEARCH
    + "before(_Search, '_stored', lambda: exec('interrupt()'))",
    "again during the report": SEARCH
    + "import json\nbefore(_Search, '_stored', interrupt)\nbefore(json, 'dumps', interrupt)",
}


@pytest.mark.parametrize("signal", ["SIGINT", "SIGTERM"])
@pytest.mark.parametrize("moment", MOMENTS)
def test_an_interrupt_is_never_lost(write, tmp_path, moment, signal):
    write("gen.py", "import random\nprint(random.random())")
    write("brute.py", "print(input())")
    write("a.py", "print(input().strip())")
    write("command.py", COMMAND.format(signal=signal, moment=MOMENTS[moment]))
    command = [sys.executable, "-m", "command", "check", "a.py", "--time", "1h", "--json"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert (done.returncode, json.loads(done.stdout)["interrupted"]) == (130, True)
    assert "Traceback" not in done.stderr
