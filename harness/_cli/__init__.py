"""Arguments and exit statuses."""

import gc
import sys

from harness._cli.status import Status
from harness._model import interrupts


def main() -> None:
    # This comes before any import that takes time, so that an early Ctrl-C is handled too.
    interrupts.listen()
    from harness._cli.commands import commands

    try:
        commands(prog_name="harness")
    except SystemExit:
        if interrupts.was_interrupted():
            sys.exit(Status.INTERRUPTED)
        raise
    finally:
        interrupts.exit_when_asked(Status.INTERRUPTED)
        gc.freeze()  # or Python would spend 100 ms on freeing objects one by one
