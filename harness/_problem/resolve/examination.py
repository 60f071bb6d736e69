"""Running a program on the inputs of known problems, to see which it answers rightly."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property

from harness._model.cases import Case
from harness._model.compare import has_extra_lines
from harness._model.deadline import Deadline
from harness._model.errors import BrokenProblem, MissingToolchain
from harness._model.verdicts import Limits, Verdict
from harness._problem.problem import Problem
from harness._run.runners import Runners, Way
from harness._run.toolchains import Program

#: A problem gets so many quick cases at first, and so many if the program reads them all.
_PROBES, _MORE_PROBES = 10, 80
#: So many right answers end the examination; the fewer win only by a clear lead.
_CERTAIN, _LIKELY = 5, 3
#: The greatest chance that a program for another problem would get as many right.
_COINCIDENCE = 0.002
#: A foreign input may make a program loop, or ask for any amount of memory.
_WAY = Way(Limits(seconds=5, megabytes=1024))
#: The seconds allowed for a probe, for a second chance after a stall, and for a runner to start.
_PATIENCE, _MORE_PATIENCE, _START_UP = 0.1, 0.6, 0.3
#: The seconds allowed on a problem that the program's files name, and of all stalls together.
_ALL_PATIENCE = 5.0


@dataclass(frozen=True)
class Examinee:
    """A program that may be run. The search provides it, since only that can make cases."""

    #: It is called only if the program must be run.
    build: Callable[[], Program]
    #: Small cases of a problem, with their answers.
    cases: Callable[[Problem], Iterator[Case]]


@dataclass
class Performance:
    """How the program has done on one problem."""

    problem: Problem
    is_named: bool
    probes: Iterator[Case]
    #: The answers that it got right. A program that prints a constant has one at most.
    right: set[str] = field(default_factory=set)
    wrong: int = 0
    crashes: int = 0
    stalls: int = 0
    #: The probes that it finished, of a problem that has no reference to answer them.
    unjudged: int = 0
    exhausted: bool = False
    #: For each probe that it finished, the words of the answer and of the output.
    pairs: list[tuple[str, str]] = field(default_factory=list)

    @property
    def score(self) -> int:
        return len(self.right) + self.is_named

    @property
    def failures(self) -> int:
        return self.wrong + self.crashes + self.stalls

    @property
    def has_answers_form(self) -> bool:
        """Whether the program has finished each probe, and printed as many words as it should."""
        alike = sum(len(answer.split()) == len(output.split()) for answer, output in self.pairs)
        return alike + self.unjudged > 0 and not (self.crashes or self.stalls)

    @property
    def promise(self) -> int:
        return 2 * self.score - self.wrong - 2 * self.crashes - 3 * self.stalls

    @property
    def is_open(self) -> bool:
        right, failures = len(self.right), self.wrong + 2 * self.crashes
        has_probes = not self.exhausted and len(self.pairs) + self.unjudged < _PROBES
        return has_probes and self.stalls < 2 + right and failures < 6 + 2 * right

    @property
    def reads_it(self) -> bool:
        """Whether the program takes these inputs, and prints something of an answer's form."""
        alike = sum(len(answer.split()) == len(output.split()) for answer, output in self.pairs)
        varies = len({output for _, output in self.pairs}) > 2
        return varies and alike > 0.7 * (len(self.pairs) + self.crashes + 3 * self.stalls)

    @property
    def coincidence(self) -> float:
        """How likely so many right answers are, were its outputs unrelated to the inputs."""
        answers = Counter(answer for answer, _ in self.pairs)
        expected = sum(answers[output] for _, output in self.pairs) / len(self.pairs)
        fewer = sum(expected**count / math.factorial(count) for count in range(len(self.right)))
        return 1 - fewer * math.exp(-expected)


class Examination:
    def __init__(self, examinee: Examinee) -> None:
        self._examinee = examinee
        self._performances: dict[str, Performance] = {}
        self._start_up, self._waited = 3 * _START_UP, 0.0
        #: The message of each finished run.
        self.messages: list[str | None] = []

    @cached_property
    def program(self) -> Program:
        return self._examinee.build()

    @cached_property
    def _runners(self) -> Runners:
        return Runners(self.program.runner)

    def on_named(self, problem: Problem, *, enough: int, chances: int) -> Performance:
        """Try a problem that the program's files name, until `enough` answers are right.

        It is given up after so many failures, and two more for each right answer.
        """
        performance = self._performance(problem, is_named=True)
        while len(performance.right) < enough and performance.is_open and not performance.stalls:
            if performance.failures >= chances + 2 * len(performance.right):
                break
            self._probe(performance)
        return performance

    def clear_match(self, problems: Sequence[Problem]) -> Problem | None:
        """The problem on which it gives several right answers, and more than on any other."""
        performances = [self._performance(problem) for problem in problems]
        while self._waited < _ALL_PATIENCE and (left := [s for s in performances if s.is_open]):
            self._probe(performance := max(left, key=lambda performance: performance.promise))
            if performance.score >= _CERTAIN:
                break
        ranked = sorted(performances, key=lambda performance: -performance.score)
        rivals = max((len(other.right) for other in ranked[1:]), default=0)
        if not ranked or (best := ranked[0]).score < max(_LIKELY, rivals + 2):
            return None
        # Among thirty problems, a program that prints small numbers gets a few right by chance.
        return best.problem if best.score >= min(_CERTAIN, best.failures + 1) else None

    def likely_match(self, problems: Sequence[Problem]) -> Problem | None:
        """A program whose bug shows on most inputs is still right more often than chance."""
        readers = [
            performance for performance in map(self._performance, problems) if performance.reads_it
        ]
        for performance in sorted(readers, key=lambda performance: -performance.score)[:3]:
            while (
                len(performance.pairs) < _MORE_PROBES
                and performance.reads_it
                and not performance.exhausted
            ):
                self._probe(performance)
                if len(performance.right) >= _LIKELY and performance.coincidence < _COINCIDENCE:
                    return performance.problem
        return None

    def close(self) -> None:
        if "_runners" in vars(self):
            self._runners.close()
        for performance in self._performances.values():
            performance.problem.close()

    def _performance(self, problem: Problem, *, is_named: bool = False) -> Performance:
        new = Performance(problem, is_named, self._probes(problem))
        return self._performances.setdefault(problem.name, new)

    def _probes(self, problem: Problem) -> Iterator[Case]:
        """Its samples, and then quick cases whose answers differ."""
        answers: set[str] = set()
        # A broken problem is reported when it is searched, and must not hinder the others.
        with suppress(BrokenProblem, MissingToolchain):
            files = [file for file in problem.spec.samples if file.answer and not file.printed]
            for sample in (sample for file in files[:_CERTAIN] for sample in file.read()):
                answers.add(sample.answer or "")
                yield Case(sample.text, sample.answer, origin=sample.origin)
            for case in self._examinee.cases(problem):
                if not problem.has_reference:
                    yield case
                elif case.answer and case.answer not in answers:
                    answers.add(case.answer)
                    # Only the catalogue is tried unasked, where a board's echo could pass by luck.
                    if not (problem.folder and _is_echo(case.text, case.answer)):
                        yield case

    def _probe(self, performance: Performance) -> None:
        if (case := next(performance.probes, None)) is None:
            performance.exhausted = True
            return
        patience = self._start_up + (_MORE_PATIENCE if performance.stalls else _PATIENCE)
        if performance.is_named and not performance.stalls:
            patience = _ALL_PATIENCE
        runner = self._runners[_WAY]
        if (run := runner.run_until(Deadline.after(patience), case.text)) is None:
            performance.stalls += 1
            self._start_up, self._waited = _START_UP, self._waited + min(patience, 1)
            return
        self._start_up = 0.0
        self.messages.append(run.message)
        answer, output = (" ".join(text.split()) for text in (case.answer or "", run.output))
        if case.answer is None and run.verdict is Verdict.OK and output:
            performance.unjudged += 1
        elif case.answer is not None and (
            answer == output or _is_right(performance.problem, case, run.output)
        ):
            performance.right.add(answer)
            performance.pairs.append((answer, answer))
        elif run.verdict is Verdict.OK:
            performance.wrong += 1
            performance.pairs.append((answer, output))
        else:
            performance.crashes += 1


def _is_right(problem: Problem, case: Case, output: str) -> bool:
    """Debug prints before the right answer do not matter here."""
    answer = case.answer or ""
    if output.split()[-1:] == answer.split()[-1:] and has_extra_lines(answer, output):
        return True
    with suppress(BrokenProblem, MissingToolchain):
        return not problem.spec.interactor and problem.accepts(case, output)
    return False


def _is_echo(text: str, answer: str) -> bool:
    """Whether the answer is made of the input's lines, or of the numbers on its first."""
    lines = text.splitlines()
    given = {"".join(line.split()) for line in lines}.union(*map(str.split, lines[:1]))
    return given.issuperset("".join(line.split()) for line in answer.splitlines())
