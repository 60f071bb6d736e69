import json
import os
import shutil
import signal
import subprocess
import sys
import textwrap
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from harness._problem.workspace import Workspace

ROOT = Path(__file__).parents[1]

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# A shell starts its background jobs with Ctrl-C ignored, as nohup does with a hang-up, and every
# child would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
if hasattr(signal, "SIGHUP"):
    signal.signal(signal.SIGHUP, signal.SIG_DFL)


@pytest.fixture(scope="session", autouse=True)
def build_cache(tmp_path_factory):
    """One cache for the whole run, shared by its workers, and never the user's own."""
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HARNESS_CACHE", str(shared / "cache"))
        patch.setenv("HARNESS_COLLECTIONS", str(shared / "no-collections"))
        # Otherwise each of the hundreds of commands compiles the whole package anew.
        patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
        yield


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def builtin():
    return Workspace.find(ROOT)


@dataclass
class Finished:
    status: int
    out: str
    err: str

    @property
    def results(self):
        return json.loads(self.out)["results"]

    @property
    def result(self):
        (result,) = self.results
        return result


@pytest.fixture
def harness(tmp_path):
    """Run the real command in an empty folder, which is `tmp_path`."""

    def run(*arguments, stdin=b"", cwd=tmp_path, env=()):
        done = subprocess.run(
            [sys.executable, "-P", "-m", "harness", *map(str, arguments)],
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            capture_output=True,
            cwd=cwd,
            env={**os.environ, "HARNESS_DEBUG": "1", **dict(env)},
            timeout=300,
        )
        out, err = done.stdout.decode(), done.stderr.decode()
        for outermost in ("_cli/__init__.py", "_parallel/worker.py"):
            assert f'harness/{outermost}", line' not in err, err
        return Finished(done.returncode, out, err)

    return run


@pytest.fixture
def write(tmp_path):
    """Write a file under `tmp_path` from indented text, or from bytes."""

    def write_file(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        is_text = isinstance(content, str)
        path.write_bytes(textwrap.dedent(content).lstrip("\n").encode() if is_text else content)
        return path

    return write_file


@pytest.fixture(scope="session")
def needs():
    """Skip a test whose outside tool is missing. CI installs them all, so there it fails."""

    def check(tool):
        tool = {".java": "javac", ".cpp": "g++", ".c": "gcc", ".py": sys.executable}.get(tool, tool)
        if shutil.which(tool) is None:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{tool} is not installed")

    return check


#: Sharks 1 and 2 meet in second 2, and the game ends in second 6.
SHARKS = "3 3 4\n0 1 0\n0 0 3\n0 2 0\n1 1 1\n" + "1 2 3 4\n" * 4 + "2 3 4 1\n" + "1 2 3 4\n" * 7
#: Two sharks wait out their scent until second 1000.
LONG = (
    "3 2 166\n0 0 2\n0 1 0\n0 0 0\n2 2\n"
    "4 1 3 2\n2 1 4 3\n1 2 3 4\n1 2 3 4\n4 2 3 1\n4 3 1 2\n1 2 3 4\n1 2 3 4\n"
)


@pytest.fixture(scope="session")
def sharks():
    return SHARKS


@pytest.fixture(scope="session")
def long_game():
    return LONG
