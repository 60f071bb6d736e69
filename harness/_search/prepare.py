"""From a program's file to a job: build it, work out its problem, and load the stored cases."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial
from importlib import import_module
from itertools import islice
from pathlib import Path

from harness._corpus.folders import ProblemCorpus, corpus_of
from harness._corpus.replay import StoredCases
from harness._model.cases import HUGE, Case, Request
from harness._model.deadline import Deadline, Stopwatch
from harness._model.errors import CompileError
from harness._model.events import Progress
from harness._model.results import Result
from harness._model.text import shown
from harness._model.trust import Basis
from harness._model.verdicts import Run, Verdict
from harness._problem.last_line import readings
from harness._problem.packages.building import build_submission
from harness._problem.problem import Problem
from harness._problem.resolve import Examinee, resolve
from harness._problem.samples import Sample
from harness._problem.workspace import Workspace
from harness._run.toolchains import Program
from harness._run.toolchains.background import awaited, in_background
from harness._run.toolchains.languages import CPP, JAVA, C
from harness._search.candidate import Candidate
from harness._search.job import Job, Options
from harness._search.packages import calibrated
from harness._search.sources import streams
from harness._search.sources.mix import BULK_ONLY, mix

#: Checking the stored cases against the reference may take the budget and so many seconds more.
_LOADING_GRACE = 2.0
#: A problem makes so many cases to recognise a program by, and more for up to so many seconds.
_LEAST_PROBES, _PROBING = 5, 3.0
_COMPILED = (*C.extensions, *CPP.extensions, *JAVA.extensions)


def prepare(
    path: Path,
    problem: Problem | None,
    workspace: Workspace,
    options: Options,
    notify: Callable[[Progress], None] = lambda progress: None,
    *,
    only: str | None = None,
) -> Job:
    """A whole search, or one of `only` that input. The caller closes the job's problem.

    Raises `CompileError`, which `uncompiled` makes a result of.
    """
    program, problem = built(path, problem, workspace, notify, sanitize=options.sanitize)
    problem = without(path, calibrated(problem, path), workspace)
    problem.build()
    corpus = corpus_of(problem, workspace, path)
    job = Job(
        program=program, problem=problem, options=options, corpus=corpus if options.save else None
    )
    if only is not None:
        text = readings(problem, Sample.of("your input", only))[0]
        case = problem.case(text, origin="your input", within=10).with_basis(Basis.BY_HAND)
        for guess in case.trust.guesses:
            problem.warn(guess.sentence)
        return replace(job, stored=[case], generate=False, thorough=False, keep_to_input=True)
    return _with_stored_cases(job, corpus if options.corpus else None)


def built(
    path: Path,
    problem: Problem | None,
    workspace: Workspace,
    notify: Callable[[Progress], None] = lambda progress: None,
    *,
    sanitize: bool = False,
) -> tuple[Program, Problem]:
    """The program, and the problem that it solves. Raises `CompileError`."""

    @cache
    def program() -> Program:
        notify(Progress("compiling", shown(path)))
        spec = problem.spec if problem else None
        build = partial(build_submission, path, spec, workspace.toolchains, sanitize=sanitize)
        if path.suffix.lower() not in _COMPILED:
            return build()
        building = in_background(build)
        # It takes 200 ms to load, which costs nothing while a compiler is at work.
        import_module("hypothesis.strategies")
        return awaited(building)

    def program_to_try() -> Program:
        program()
        notify(Progress("identifying", shown(path)))
        return program()

    problem = problem or problem_of(path, workspace, program_to_try)
    return program(), problem


def _with_stored_cases(job: Job, corpus: ProblemCorpus | None) -> Job:
    def run(text: str) -> Run:
        with Candidate(job.program, job.problem, cold=True) as candidate:
            return candidate.run(Case(text)).run

    seconds = None if job.options.overnight else job.options.budget.seconds
    stopwatch, stored = Stopwatch(), StoredCases(job.problem, job.program.path.name, run)
    allowed = seconds + _LOADING_GRACE if seconds else math.inf
    with job.problem.keeping_to(Deadline.after(allowed)):
        stored.load(corpus)
    return replace(
        job,
        stored=list(stored.cases.values()),
        # A part that hangs on one input must not take all the time from the program.
        loading_seconds=min(stopwatch.seconds, allowed),
        not_loaded=stored.not_loaded,
    )


def problem_of(path: Path, workspace: Workspace, program: Callable[[], Program]) -> Problem:
    """`resolve`, for a caller that lets the program be built and tried."""
    return resolve(workspace, path, examinee=Examinee(program, _small_cases))


def _small_cases(problem: Problem) -> Iterator[Case]:
    # A format can make short inputs, but a generator program may print only long ones.
    longest = 1000 if problem.format else HUGE
    problem.build()
    cases = islice(mix(streams(problem, Request(0, longest=longest)), BULK_ONLY), 400)
    seconds, stopwatch = 0.0, Stopwatch()
    for count, case in enumerate(cases):
        seconds += stopwatch.seconds
        if case and (case.work < 3000 or not problem.format):
            yield case
        if seconds > _PROBING and count >= _LEAST_PROBES:
            return
        stopwatch = Stopwatch()


def without(program: Path, problem: Problem, workspace: Workspace) -> Problem:
    """A program that was its own reference would be right whatever it printed."""
    others = [path for path in problem.spec.references if not path.samefile(program)]
    if len(others) == len(problem.spec.references):
        return problem
    lesser = Problem(replace(problem.spec, references=others), workspace.toolchains)
    for warning in problem.warnings:
        lesser.warn(warning)
    if not others:
        lesser.warn(f"{program.name} cannot be its own reference, so it is tested without one.")
    return lesser


def uncompiled(path: Path, problem: Problem | None, seed: int, error: CompileError) -> Result:
    return Result(
        problem=problem.name if problem else None,
        title=problem.title if problem else None,
        program=shown(path),
        verdict=Verdict.CE,
        seed=seed,
        message=str(error),
    )
