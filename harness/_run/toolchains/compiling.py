"""Running a compiler."""

import re
import subprocess
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from harness._model.errors import CompileError, HarnessError, MissingToolchain
from harness._run.runners import system
from harness._run.runners.launch import server_path
from harness._run.runners.machine import hindrance_in
from harness._run.runners.scratch import Scratch

_NOT_THE_PROGRAM = re.compile(
    "No space left on device|Disk quota exceeded|Killed signal terminated"
    "|Unable to locate a Java Runtime|rustup could not choose a version|build cache"
)
#: The statuses with which a script says that it could not start the real compiler.
_NOT_STARTED = (126, 127)


def identify(tool: str | None) -> object:
    """What changes when a tool is upgraded, found without starting it."""
    if tool is None:
        return None
    try:
        stat = Path(tool).stat()
    except OSError as error:
        raise MissingToolchain(f"cannot use {tool}: {error.strerror}") from error
    return Path(tool).name, str(Path(tool).resolve()), stat.st_size, stat.st_mtime_ns


@cache
def server_text(name: str) -> str:
    return server_path(name).read_text(encoding="utf-8")


def run_tool(
    command: Sequence[str],
    folder: Path,
    settings: Mapping[str, str] | None = None,
    *,
    seconds: int = 300,
) -> str:
    """Run a compiler in a folder and return its words, or raise them as a `CompileError`."""
    scratch = Scratch()
    environment = {**scratch.environment(), **(settings or {})}
    try:
        with (scratch.path / "log").open("w+b") as log:
            process = system.spawn(
                command, folder=folder, environment=environment, stdout=log, stderr=log
            )
            try:
                process.wait(seconds)
            finally:
                process.end()
            log.seek(0)
            words = system.as_on_judge(log.read(2**18).decode(errors="backslashreplace")).strip()
    except subprocess.TimeoutExpired:
        raise CompileError(f"{command[0]} did not finish in {seconds} s") from None
    except OSError as error:
        raise MissingToolchain(f"cannot run {command[0]}: {error.strerror}") from error
    finally:
        scratch.remove()
    if process.returncode == 0:
        return words
    if limit := hindrance_in(words):
        raise HarnessError(f"{command[0]} cannot work within {limit}:\n{words[:1000]}")
    if (
        process.returncode < 0
        or process.returncode in _NOT_STARTED
        or _NOT_THE_PROGRAM.search(words)
    ):
        raise HarnessError(f"{command[0]} could not do its work: {words or 'it was killed'}")
    raise CompileError(words or f"{command[0]} failed with status {process.returncode}")
