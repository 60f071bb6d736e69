"""The commands, and how one ends. They import the engine late, to keep `--help` instant."""

import gc
import os
import sys
from contextlib import suppress
from importlib import import_module
from typing import Any, NoReturn

import click

from harness._cli.status import Status
from harness._model.errors import HarnessError
from harness._model.interrupts import interruptible

#: Each command and its module, in the order of the help.
_COMMANDS = {
    "check": "check",
    "fuzz": "fuzz",
    "shrink": "check",
    "locate": "locate",
    "trace": "trace",
    "corpus": "corpus",
    "collection": "collection",
    "problems": "cases",
    "solve": "cases",
    "gen": "cases",
    "draft": "draft",
    "new": "new",
    "listen": "listen",
    "audit": "audit",
    "bench": "bench",
    "doctor": "doctor",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        if name not in _COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"{__package__}.{_COMMANDS[name]}"), name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        from harness._run.runners import system

        # Games are made of small tuples, and the default of 700 has the collector run constantly.
        gc.set_threshold(50_000)
        # Looking for Hypothesis's plugins, and loading them, can take 100 ms.
        os.environ.setdefault("HYPOTHESIS_NO_PLUGINS", "1")
        system.take_terminal()
        try:
            try:
                with interruptible():
                    return super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except KeyboardInterrupt:
            _leave(Status.INTERRUPTED, "interrupted")
        except HarnessError as error:
            _leave(Status.UNTESTED, error)
        except (click.ClickException, click.exceptions.Exit):
            raise
        except BrokenPipeError:
            # Python would try to flush the pipe again as it exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(Status.UNREAD)
        except OSError as error:
            _leave(Status.UNTESTED, error)
        except Exception as error:
            if os.environ.get("HARNESS_DEBUG"):
                raise
            _leave(
                Status.UNTESTED,
                f"harness itself failed: {type(error).__name__}: {error}\n"
                "Set HARNESS_DEBUG=1 to get a traceback for a bug report.",
            )


def _leave(status: Status, reason: object) -> NoReturn:
    from harness._report.as_json import has_shown_json, show_json
    from harness._report.console import complain

    with suppress(BrokenPipeError):  # click would exit with 1, which means a finding
        complain(reason)
        # An interrupt may come before the options have been read, or after the report.
        if "--json" in sys.argv and not has_shown_json():
            show_json([], errors={"": reason}, interrupted=status is Status.INTERRUPTED)
    sys.exit(status)


@click.group("harness", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="cp-harness")
def commands() -> None:
    """Find a small input on which your program is wrong.

    Start with: harness check Main.java
    """
