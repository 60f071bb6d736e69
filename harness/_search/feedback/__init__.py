"""The search that learns: a pool of inputs that did something new, and mutants of those.

    measures.py   what counts as new: answers, branches, comparisons, values, lengths of loops
    tracers.py    the traced builds that report those, of the program and of the reference
    learner.py    puts a case's measures to the pool
    pool.py       keeps the input that holds each record, and says whose turn it is
    mutants.py    makes new cases from those, with `_inputs/mutation` and `edges.py`
    reach.py      the lines of the program that no case has run
    memory.py     keeps the pool between runs

All of it only proposes cases. They are judged as any others are.
"""

from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from random import Random
from typing import Self

from harness._inputs.literals import Literals
from harness._inputs.mutation import Mutator
from harness._model.cases import Case, Kind, Request, Stream, estimate_work
from harness._model.deadline import Stopwatch
from harness._model.verdicts import Limits, Run
from harness._run.toolchains import Program
from harness._search.feedback.learner import Learner
from harness._search.feedback.memory import CachedPool, Tags
from harness._search.feedback.mutants import Mutants
from harness._search.feedback.pool import LONGEST, Pool, PoolEntry
from harness._search.feedback.reach import Reach
from harness._search.feedback.tracers import FolderTracer, ProgramTracer, TracedBuild, Tracer
from harness._search.job import Job
from harness._search.schedule import Schedule
from harness._search.sources import sources
from harness._search.sources.space import Space

#: The work of other streams before the first mutant, and before the first enlarged one.
_FIRST_MUTANT, _FIRST_ENLARGED = 250_000, 700_000
#: The CPU seconds after which a traced run that only steers is given up.
_STEERING_SECONDS = 1.0
#: A search with no `--seed` lets the other streams have so many turns while a build compiles.
_TURNS_WHILE_BUILDING = 400
#: The seconds at the end that counting lines may still take.
_FOR_LINES = 3.0
_WEIGHTS = ("time", "memory")


class Feedback:
    def __init__(self, job: Job, schedule: Schedule) -> None:
        self._job, self._problem, self._schedule = job, job.problem, schedule
        #: A stand-in for a program has no code to trace.
        program = job.program if isinstance(job.program, Program) else None
        self.tags = tags = Tags(job)
        self._memory = job.memory or CachedPool(job)
        self._resources = ExitStack()
        self._sources = [program.source] if program else []
        #: None until the first new case is asked for, and then the inputs that may be changed.
        self.space: Space | None = None
        self.pool = Pool()
        tracers, counter = self._tracers(program if job.options.feedback else None)
        self._reach = Reach(counter)
        self._learner = Learner(self.pool, tags.problem, tracers, self._reach)
        #: Whether the traced builds are ready, and the mutants have begun.
        self._is_awake = False

    def streams(self, request: Request) -> list[Stream]:
        """The problem's own, and those of mutants."""
        if not self._job.options.feedback:
            return sources(self._problem, request).streams
        found, self.space = sources(self._problem, replace(request, appraise=self._appraise))
        if not self.space:
            return found
        self.pool.merge(self._memory.load())
        self.pool.finds = 0
        random = Random(f"{request.seed} mutants")
        files = (path for path in self._problem.spec.programs if path.is_file())
        literals = Literals.of([*self._sources, *(f.read_text("utf-8", "replace") for f in files)])
        mutants = Mutants(
            self._problem, self.space, self._learner, Mutator(random, literals), random
        )
        stored, delay = self.pool.due(len(self.pool.entries)), _FIRST_MUTANT
        if self._job.options.overnight:  # a batch does not run again what another batch has run
            stored = [e for e in stored if not all(map(self.tags.is_current, e.records))]
            # It goes on where the last batch left off, which has met the shallow bugs.
            delay = 0 if self.pool.entries else delay
        for case in self._job.stored[: mutants.seeds.maxlen]:
            self._offer(case, mutants)
        return [
            *(replace(stream, cases=self._watched(stream, mutants)) for stream in found),
            Stream(Kind.MUTANT, self._once_awake(mutants.cases(stored)), delay=delay),
            Stream(Kind.LIMIT, self._once_awake(mutants.enlarged()), delay=_FIRST_ENLARGED),
        ]

    def note(self, case: Case) -> None:
        """The program has run a case."""
        self._reach.note(case.text)

    def weigh(self, text: str, run: Run) -> None:
        """Offer the pool an input for the time and the memory that the program took."""
        amounts = 1e6 * run.seconds, 1024 * (run.megabytes or 0)
        measures = {
            f"{self.tags.program} {n}": int(a) for n, a in zip(_WEIGHTS, amounts, strict=True)
        }
        self.pool.offer(text, estimate_work(text) + int(amounts[0]), measures)

    def heaviest(self) -> list[PoolEntry]:
        """Those that were kept for their time or memory, also before the program was edited."""
        entries = self.pool.entries.values()
        return [e for e in entries if any(name.endswith(_WEIGHTS) for name in e.records)][-2:]

    def lines_not_run(self) -> tuple[int, ...] | None:
        self._learner.collect()
        stopwatch = Stopwatch()
        self._reach.wait()
        self._schedule.postpone(stopwatch.seconds)
        return self._reach.lines_not_run(self._schedule.for_study().within(_FOR_LINES))

    def _tracers(self, program: Program | None) -> tuple[list[Tracer], ProgramTracer | None]:
        """Those that steer, and the one that counts the program's lines."""
        problem, tags, toolchains = self._problem, self.tags, self._problem.toolchains
        if not program or problem.spec.interactor:
            return [], None
        allowed = problem.spec.allowed(program.language)
        brief = Limits(_STEERING_SECONDS, 2 * allowed.megabytes)
        build = TracedBuild(program, toolchains)
        tracers: list[Tracer] = [ProgramTracer(tags.program, build, brief)]
        if problem.function and problem.folder:
            tracers.append(FolderTracer(tags.problem, problem.folder))
        elif reference := problem.programs.reference:
            tracers.append(
                ProgramTracer(tags.problem, TracedBuild(reference.program, toolchains), brief)
            )
        if build.is_python:
            build = TracedBuild(program, toolchains, lines_only=True)
        generous = Limits(4 * allowed.seconds, 2 * allowed.megabytes)
        counter = ProgramTracer(tags.program, build, generous)
        for tracer in (*tracers, counter):
            self._resources.callback(tracer.close)
        return tracers, counter

    def _watched(self, stream: Stream, mutants: Mutants) -> Iterator[Case | None]:
        for case in stream.cases:
            if case:
                self._offer(case, mutants)
            yield case

    def _offer(self, case: Case, mutants: Mutants) -> None:
        is_answered = case.answer is not None or not self._problem.has_reference
        if is_answered and len(case.text) <= LONGEST:
            if case.kind is not Kind.SMALL:  # which has been appraised
                self._learner.glance(case)
            is_common = case.kind in (Kind.SMALL, Kind.BULK)
            (mutants.recent if is_common else mutants.seeds).append(case)

    def _appraise(self, case: Case, is_traced: bool) -> float:
        if is_traced and self._is_awake and case.answer is not None and len(case.text) <= LONGEST:
            return self._learner.study(case).rarity
        # At first every answer is a record, and says nothing of where to go.
        return self._learner.glance(case) * self._is_awake

    def _once_awake(self, cases: Iterator[Case | None]) -> Iterator[Case | None]:
        if not self._is_awake:
            tracers = self._learner.tracers
            building = [tracer for tracer in tracers if not tracer.is_ready]
            for _ in range(_TURNS_WHILE_BUILDING * self._job.options.resumes):
                if not all(tracer.is_ready for tracer in building):
                    yield None
            stopwatch = Stopwatch()
            for tracer in tracers:
                tracer.wait()
            self._schedule.postpone(waited := stopwatch.seconds)
            assert self.space
            self.space.prepare()
            self._schedule.extend_budget(stopwatch.seconds - waited)
            self._is_awake = True
        yield from cases

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        with self._resources:
            if self._is_awake or self.heaviest():
                self._memory.save(self.pool.kept())
