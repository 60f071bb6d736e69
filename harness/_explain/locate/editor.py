"""Trying the edits of one program on the examples of one finding, the likeliest first."""

import math
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain

from harness._explain.edits import Edit
from harness._explain.evidence import Evidence, Example
from harness._explain.locate.bench import Bench, EditedCase
from harness._explain.locate.builds import Builder, Switchable
from harness._explain.locate.debug_prints import prints_in
from harness._explain.locate.switching import UNLIMITED, is_out_of_steps
from harness._explain.proposals import Code, propose
from harness._explain.trials import (
    FLAWLESS,
    LIKELY,
    POSSIBLE,
    REMOTE,
    Effect,
    Examples,
    Trial,
    ranked,
    survey,
)
from harness._model.cases import Case
from harness._model.deadline import Deadline
from harness._model.results import Result
from harness._model.verdicts import Verdict
from harness._run.toolchains.background import in_background

#: So many failures, and as many passes, rank the edits. More passes screen the best of them.
_RANKING, _SCREENING = 20, 100
_ENDLESS = (Verdict.TLE, Verdict.OLE, Verdict.MLE)
#: An edit that is less likely than this is not worth a build of its own.
_WORTH_A_BUILD = 0.3


class Editor:
    def __init__(self, builder: Builder, bench: Bench, finding: Result) -> None:
        self.builder, self._bench, self._finding = builder, bench, finding
        self.trials: list[Trial[Edit]] = []
        self.examples = Examples([], [])
        self._builds: dict[Edit, Switchable] = {}
        #: The edits that wait for a build that they share, and for builds of their own.
        self._shared: deque[Edit] = deque()
        self._single: deque[Edit] = deque()
        #: The trials that ran out of steps on their first example, and those that now get more.
        self._cut_short: list[Trial[Edit]] = []
        self._patient: set[Trial[Edit]] = set()
        self._least_steps = 1_500 if builder.source.is_python else 20_000

    @property
    def tried(self) -> int:
        return sum(bool(trial.failures) for trial in self.trials)

    @property
    def untried(self) -> int:
        return len(self._shared) + len(self._single) + len(self.trials) - self.tried

    @property
    def crash_line(self) -> int | None:
        name = re.escape(self.builder.program.path.name)
        crash = re.match(rf"{name}:(\d+)", self._finding.message or "")
        return int(crash[1]) if crash else None

    def gather(self, known: Sequence[Case]) -> bool:
        """Trace the program on small cases. False if its failure does not show when confined."""
        finding, bench = self._finding, self._bench
        guesses = (guess for guess in finding.guesses if guess.about == "input")
        case = Case(finding.input or "", finding.expected, hash_seed=finding.hash_seed)
        case = next((c for c in known if c.text == case.text), case.with_guesses(*guesses))
        most, hangs = 100 * self._least_steps, finding.verdict in _ENDLESS
        # In an interactive problem, a case's arguments go to the interactor.
        builds = [] if bench.problem.interactor else [partial(self.builder.together, ())]
        for make in (*builds, partial(self.builder.alone, None)):
            build = make(bench.deadline)
            first = build and bench.example(build, case, most if hangs else UNLIMITED)
            if build and first and first.failed and self._is_like_finding(first):
                break
        else:
            return False
        self._tracer, steps = build, most + 4 * first.steps

        def run(case: Case) -> Example | None:
            example = bench.example(build, case, steps)
            return example if example and (hangs or example.verdict is not Verdict.TLE) else None

        self._evidence = evidence = Evidence(bench.problem, self.builder.program.path, run, first)
        seconds = min(2.0, bench.deadline.left / 10)
        evidence.gather(known, bench.deadline.within(seconds))
        evidence.gather(evidence.fresh(250_000), bench.deadline.within(seconds), most=_SCREENING)
        if sum(example.failed for example in evidence.examples) < _RANKING:
            evidence.gather(evidence.relatives(60_000), bench.deadline.within(seconds), most=60)
        self._choose()
        return True

    def refute(self, trial: Trial[Edit], case: Case) -> Verdict:
        """Add a case that an edit has failed, and give the verdict without the edit."""
        self._bench.bound(math.inf)
        example = self._bench.example(self._tracer, case) or Example(case, "", Verdict.TLE)
        trial.record(example, Effect.NEITHER)
        self._evidence.admit(example)
        self._choose(example)
        return example.verdict

    def stages(self) -> Iterator[tuple[Sequence[Trial[Edit]], float, Deadline]]:
        """The surveys to make: of which trials, how far, and until when."""
        deadline = self._bench.deadline
        self._propose()
        yield self._next_build(), FLAWLESS, deadline.within(deadline.left / 2)
        yield self._begun(), LIKELY, deadline.within(deadline.left / 4)
        until = deadline.within(deadline.left / 3) if self.trials else deadline
        while self._single and not until.has_passed:
            yield (trials := self._own_builds(until)), LIKELY, deadline
            for trial in trials:
                self._bench.close(self._builds[trial.change])
        until = deadline.within(deadline.left / 2)
        yield self.trials, FLAWLESS, until
        while self._shared and not until.has_passed:
            yield self._next_build(), FLAWLESS, until
        yield self._begun(), POSSIBLE, deadline.within(deadline.left / 2)
        yield self._begun(), REMOTE, deadline.within(deadline.left / 2)
        # A mistake may end the program early, so an edit may well need more steps than it.
        self._patient.update(self._cut_short)
        for trial in self._patient:
            trial.forget()
        while self._shared and not deadline.has_passed:
            yield self._next_build(), FLAWLESS, deadline
        yield self.trials, FLAWLESS, deadline
        yield self._begun(), LIKELY, deadline

    def survey(
        self, trials: Iterable[Trial[Edit]], least: float, until: Deadline, *, screens: bool = False
    ) -> Iterator[list[Trial[Edit]]]:
        failures, passes = self.examples
        examples = Examples(failures, passes if screens else passes[:_RANKING])
        return survey(trials, examples, self._run_wave, least, lambda: not until.has_passed)

    def by_line(self) -> list[Trial[Edit]]:
        """The best edit of each line that has one that helps, the most suspect line first."""
        lines: dict[int, list[Trial[Edit]]] = {}
        for trial in ranked(self.trials):
            lines.setdefault(trial.change.line, []).append(trial)

        def weight(line: int) -> float:
            """A line is more suspect if several edits of it help."""
            best, *others = (trial.score for trial in lines[line])
            return best + 0.05 * sum(others[:2])

        return [lines[line][0] for line in sorted(lines, key=weight, reverse=True)]

    def by_reach(self) -> list[tuple[int, frozenset[int]]]:
        """Lines that go with failing more than a line that always runs, each with its blocks."""
        blocks, usual = self.builder.blocks, self._suspicion(frozenset())
        lines = {node.line: blocks.of(node) for node in blocks.probes}
        suspicions = {line: self._suspicion(of) for line, of in lines.items()}
        likeliest = sorted(lines, key=suspicions.__getitem__, reverse=True)
        return [(line, lines[line]) for line in likeliest if suspicions[line] > usual]

    def print_line(self) -> int | None:
        """That of the one print statement that a wrong answer ran, if it ran no other."""
        finding, blocks = self._evidence.examples[0], self.builder.blocks
        ran = [node for node in prints_in(self.builder.source) if finding.reaches(blocks.of(node))]
        is_printed = finding.verdict is Verdict.WA and finding.output.strip()
        return ran[0].line if is_printed and len(ran) == 1 else None

    def _is_like_finding(self, example: Example) -> bool:
        """A wrong answer that has become a crash tells of the build or of the confinement."""
        finding = self._finding
        return (
            finding.verdict is not Verdict.WA
            or bool(finding.message or example.output.strip())
            or not (finding.actual or "").strip()
            or finding.dialogue is not None
        )

    def _choose(self, *needed: Example) -> None:
        usual = max(self._least_steps, 4 * self._evidence.examples[0].steps)
        failures, passes = (
            self._evidence.chosen(failed=failed, cost=lambda example: example.steps // usual)
            for failed in (True, False)
        )
        # Those that refute an edit come first, and are never dropped.
        failures = [
            *(e for e in needed if e.failed),
            *(self.examples.failures or failures[:_RANKING]),
        ]
        passes = [
            *(e for e in needed if not e.failed),
            *(self.examples.passes or passes[:_SCREENING]),
        ]
        self.examples = Examples(failures, passes)
        seconds = [e.seconds for e in chain(failures, passes) if e.verdict not in _ENDLESS]
        # A JVM's compiler counts towards the time of the case that it happens to work in.
        least = 1.0 if self.builder.source.is_java else 0.1
        self._bench.bound(least + 5 * max(seconds, default=0))

    def _propose(self) -> None:
        builder, failures = self.builder, self.examples.failures
        traces = [example.blocks for example in failures if example.blocks is not None]
        reached = frozenset().union(*traces) if len(traces) == len(failures) else None
        code = Code(
            builder.source,
            builder.variables,
            lambda node: reached is None or builder.blocks.of(node) <= reached,
        )
        for edit in propose(code, self._finding, self._bench.deadline):
            if self._tracer.is_switched and builder.sites(edit):
                self._shared.append(edit)
            elif edit.likelihood >= _WORTH_A_BUILD or not self._tracer.is_switched:
                self._single.append(edit)

    def _next_build(self) -> list[Trial[Edit]]:
        edits = self.builder.take(self._shared)
        build = self.builder.together(edits, self._bench.deadline) if edits else None
        if build:
            return [self._add(edit, build) for edit in build.switches]
        self._single.extend(edits)
        return []

    def _own_builds(self, until: Deadline) -> list[Trial[Edit]]:
        edits = [self._single.popleft() for _ in range(self._bench.workers) if self._single]
        builds = [in_background(partial(self.builder.alone, edit, until)) for edit in edits]
        built = zip(edits, (build.result() for build in builds), strict=True)
        return [self._add(edit, build) for edit, build in built if build]

    def _add(self, edit: Edit, build: Switchable) -> Trial[Edit]:
        each = [self.builder.blocks.of(change.node) for change in edit.changes]
        blocks = frozenset().union(*each) if all(each) else frozenset()
        self._builds[edit] = build
        self.trials.append(Trial(edit, edit.likelihood * self._suspicion(blocks), blocks))
        return self.trials[-1]

    def _suspicion(self, blocks: frozenset[int]) -> float:
        """Ochiai's measure of how closely reaching the blocks goes with failing."""
        failing, passing = (
            sum(example.reaches(blocks) for example in some[:_RANKING])
            / max(1, len(some[:_RANKING]))
            for some in self.examples
        )
        return failing and failing**2 / (failing + passing)

    def _begun(self) -> list[Trial[Edit]]:
        return [t for t in self.trials if t.failures and self._builds[t.change].is_switched]

    def _run_wave(self, wave: Sequence[tuple[Trial[Edit], Example]]) -> list[Effect]:
        def edited_case(trial: Trial[Edit], example: Example) -> EditedCase:
            is_patient = trial.is_harmless or (trial in self._patient and not trial.failures)
            steps = 3 * max(example.steps, self._least_steps) * (15 if is_patient else 1)
            steps = UNLIMITED if example.blocks is None else min(steps, UNLIMITED)
            return EditedCase(self._builds[trial.change], trial.change, example.case, steps)

        effects = []
        runs = list(self._bench.run(edited_case(*pair) for pair in wave))
        for (trial, example), run in zip(wave, runs, strict=False):
            if is_out_of_steps(run) and not trial.failures:
                self._cut_short.append(trial)
            effects.append(self._bench.effect(example, run))
        return effects
