"""How long a user waits: for a counterexample, an endless loop, `--watch` and `--help`."""

import subprocess
import sys
import time
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import IO

import psutil

from benchmarks.setting import HARNESS, PROBLEMS, ROOT, candidate, report, wall_seconds
from harness._problem.workspace import Workspace
from harness._run.toolchains.languages import BY_EXTENSION

CHECK = (*HARNESS, "check", "--no-corpus", "--no-save")
ENDLESS = {
    "endless.py": "while True: pass",
    "endless.cpp": "int main() { for (volatile int i = 0;;) i = 1; }",
    "Main.java": "class Main { public static void main(String[] a) { while (true); } }",
}


def await_counterexample(output: IO[str] | None) -> None:
    assert output
    next(line for line in output if line.startswith("expected"))


def timeline(*arguments: object) -> tuple[float, float]:
    """The seconds until `check` has printed a counterexample, and until it has ended."""
    start = time.perf_counter()
    with subprocess.Popen([*CHECK, *map(str, arguments)], stdout=subprocess.PIPE, text=True) as run:
        await_counterexample(run.stdout)
        shown = time.perf_counter() - start
        run.communicate()
    return shown, time.perf_counter() - start


def edit(path: Path, copy: Path) -> Path:
    """Save a program with a comment that no build in the cache has."""
    comment = "#" if path.suffix == ".py" else "//"
    copy.write_text(f"{path.read_text()}\n{comment} {time.time_ns()}\n")
    return copy


def counterexamples(problem: str, folder: Path, jvm: float) -> None:
    """Over the programs in wrong/ that make a rule mistake: those that get a diagnosis."""
    times: defaultdict[str, list[tuple[float, float]]] = defaultdict(list)
    for path in sorted((ROOT / "candidates" / problem / "wrong").glob("*.*")):
        if report("check", path, "-p", problem, "--no-corpus", "--seed", 0)[0]["diagnosis"]:
            copy = edit(path, folder / path.name)
            times[path.suffix].append(timeline(copy, "-p", problem, "--seed", 1))
    print(f"{problem}, {sum(map(len, times.values()))} rule mistakes, compiling included:")
    for index, (label, target) in enumerate([("the counterexample", 12), ("the command", 20)]):
        starts = {kind: median(pair[index] for pair in some) / jvm for kind, some in times.items()}
        each = ", ".join(f"{kind} {ratio:.0f}" for kind, ratio in starts.items())
        print(f"  {label}: {median(starts.values()):.0f} JVM starts (target: {target}; {each})")


def bare_jvm(folder: Path) -> float:
    (folder / "A.java").write_text("class A { public static void main(String[] a) {} }")
    subprocess.run(["javac", "A.java"], cwd=folder, check=True)
    return median(wall_seconds("java", "-cp", folder, "A") for _ in range(15))


def endless_loops(folder: Path) -> None:
    spec = Workspace.find(ROOT).problem(PROBLEMS[0]).spec
    for name, text in ENDLESS.items():
        (path := folder / name).write_text(text)
        start = time.perf_counter()
        assert report("check", path, "-p", PROBLEMS[0])[0]["verdict"] == "TLE"
        ratio = (time.perf_counter() - start) / spec.allowed(BY_EXTENSION[path.suffix]).seconds
        print(
            f"an endless loop in {path.suffix}, with compiling: {ratio:.1f} time limits (target: 2)"
        )


def watching(folder: Path, jvm: float) -> None:
    wrong = ROOT / "candidates" / PROBLEMS[0] / "wrong" / "robots_merge.py"
    copy, times = edit(wrong, folder / wrong.name), []
    command = [*HARNESS, "check", str(copy), "-p", PROBLEMS[0], "--watch"]
    with subprocess.Popen(
        command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as run:
        assert run.stdout
        for _ in range(7):
            next(line for line in run.stdout if line.startswith("Watching"))
            start = time.perf_counter()
            edit(wrong, copy)
            await_counterexample(run.stdout)
            times.append(time.perf_counter() - start)
        run.terminate()
    wait = median(times)
    print(f"--watch, a saved failure: {wait:.2f} s (target: 0.2 s), {wait / jvm:.1f} JVM starts")


def peak_megabytes(problem: str) -> float:
    command = [*HARNESS, "check", str(candidate(problem, "cpp")), "-p", problem, "--no-save"]
    peak = 0
    with psutil.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, process.memory_info().rss)
            time.sleep(0.005)
    return peak / 2**20


def main() -> None:
    bare = median(wall_seconds(sys.executable, "-c", "pass") for _ in range(15))
    ours = median(wall_seconds(*HARNESS, "--help") for _ in range(15))
    print(f"--help: {ours:.3f} s, which is {ours - bare:.3f} s more than a bare interpreter")
    with TemporaryDirectory() as name:
        folder = Path(name)
        jvm = bare_jvm(folder)
        print(f"a bare JVM starts in {jvm:.3f} s")
        watching(folder, jvm)
        endless_loops(folder)
        for problem in PROBLEMS:
            print(f"{problem}: the harness's own peak memory is {peak_megabytes(problem):.0f} MB")
            counterexamples(problem, folder, jvm)


if __name__ == "__main__":
    main()
