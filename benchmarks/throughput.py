"""Distinct cases a second, beside a shell loop."""

import shutil
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.setting import PROBLEMS, ROOT, candidate, report

ROUNDS = 60
# The optimized Python candidate is the loop's reference: no reference could serve it faster.
LOOP = """
python=$1 generator=$2 reference=$3 rounds=$4; shift 4
for seed in $(seq "$rounds"); do
  "$python" -S "$generator" "$seed" > in
  "$python" -S "$reference" < in > expected
  "$@" < in > actual
  cmp -s expected actual || exit 1
done
"""


def by_hand(path: Path, folder: str) -> list[str]:
    """Compile a program as its author would, and return the command that runs it."""
    if path.suffix == ".cpp":
        subprocess.run(["g++", "-O2", "-std=gnu++17", path, "-o", f"{folder}/a.out"], check=True)
        return ["./a.out"]
    if path.suffix == ".java":
        shutil.copy(path, f"{folder}/Main.java")
        subprocess.run(["javac", "Main.java"], cwd=folder, check=True)
        return ["java", "Main"]
    return [sys.executable, "-S", str(path)]


def loop_rate(problem: str, path: Path) -> float:
    generator = ROOT / "benchmarks" / "loop" / f"{problem}_gen.py"
    tools = [sys.executable, str(generator), str(candidate(problem, "py")), str(ROUNDS)]
    with TemporaryDirectory() as folder:
        command = by_hand(path, folder)
        start = time.perf_counter()
        subprocess.run(["bash", "-c", LOOP, "loop", *tools, *command], cwd=folder, check=True)
        return ROUNDS / (time.perf_counter() - start)


def harness_rate(problem: str, path: Path) -> float:
    # A copy, because the harness will not let the problem's own screen vouch for itself.
    with TemporaryDirectory() as folder:
        copy = shutil.copy(path, folder)
        command = "check", copy, "-p", problem, "--no-sanitize", "--seed", 0
        report(*command, "--time", "3s")  # compiles it, which the loop's time leaves out too
        (result,) = report(*command)
    assert result["verdict"] == "OK", result
    return float(result["cases"] / result["seconds"])


def main() -> None:
    print(f"{'':20} {'loop':>6} {'harness':>8} {'ratio':>7}")
    for problem in PROBLEMS:
        for extension in ("java", "cpp", "py"):
            path = candidate(problem, extension)
            loop = loop_rate(problem, path)
            ours = harness_rate(problem, path)
            print(f"{problem:14} {extension:5} {loop:6.1f} {ours:8.0f} {ours / loop:6.1f}×")


if __name__ == "__main__":
    main()
