"""The cases that run before any are generated: the corpus and the samples."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from harness._corpus.curate import with_notes
from harness._corpus.folders import ProblemCorpus
from harness._corpus.store import FOUND, Entry
from harness._corpus.vetted import Vetted
from harness._model.cases import Case, estimate_work
from harness._model.deadline import OutOfTime, Stopwatch
from harness._model.errors import BrokenProblem, HarnessError, InvalidInput
from harness._model.text import shown
from harness._model.trust import Basis
from harness._model.verdicts import Run, Verdict
from harness._problem.last_line import readings
from harness._problem.problem import Problem
from harness._problem.samples import Sample

#: The CPU seconds that the reference gets for a stored input, which may well be too large for it.
_PATIENCE = 5.0
#: Runs the program under test on an input.
RunProgram = Callable[[str], Run]


@dataclass
class StoredCases:
    """Loads the stored cases for one program: its own findings, the samples, and then the rest."""

    problem: Problem
    #: The name of the program's file.
    program: str
    run: RunProgram
    cases: dict[str, Case] = field(default_factory=dict)
    #: How many were left out, since the deadline passed before the reference could check them.
    not_loaded: int = 0

    def load(self, corpus: ProblemCorpus | None) -> None:
        if not (corpus and (entries := {entry: entry.notes() for entry in corpus.entries()})):
            self._load_samples()
            if corpus:
                _offer_earlier_cases(self.problem, corpus)
            return
        own = {e: None for e, notes in entries.items() if notes.get("program") == self.program}
        with Vetted(self.problem) as vetted:
            for entry in sorted(own, key=lambda entry: -entry.modified):
                self._load_entry(corpus, entry, entries[entry], vetted)
            self._load_samples()
            for entry in (entry for entry in entries if entry not in own):
                self._load_entry(corpus, entry, entries[entry], vetted)

    def _load_samples(self) -> None:
        loaded = 0
        try:
            for case in sample_cases(self.problem, self.run):
                loaded += 1
                # A sample outranks whatever the corpus says of the same input.
                known = self.cases.get(case.text, case)
                self.cases[case.text] = replace(
                    case, hash_seed=known.hash_seed, shrunk_for=known.shrunk_for
                )
                if case.answer is None:
                    self.cases[case.text] = replace(self.cases[case.text], answer=known.answer)
        except OutOfTime:
            self.not_loaded += len(self.problem.samples) - loaded

    def _load_entry(
        self, corpus: ProblemCorpus, entry: Entry, notes: Mapping[str, Any], vetted: Vetted
    ) -> None:
        """A damaged entry is a warning."""
        try:
            sample = replace(entry.sample(), answer=corpus.answer_of(entry, notes))
            if notes.get("origin") != FOUND and sample.text.endswith("\n\n"):
                sample = Sample.of(sample.origin, sample.text, sample.answer)
            case = self._checked(sample, vetted, ask=not notes.get("unanswered"))
        except OutOfTime:
            self.not_loaded += 1
        except HarnessError as error:
            if entry.path.parent in corpus.inherited:
                self.problem.warn(f"Skipped a case from before a part was edited: {error.summary}")
            elif isinstance(error, BrokenProblem):
                raise
            else:
                self.problem.warn(f"Skipped a damaged corpus entry: {error}")
        else:
            case = with_notes(case, corpus, entry, notes)
            if (known := self.cases.setdefault(case.text, case)).answer is None:
                self.cases[case.text] = replace(known, answer=case.answer)

    def _checked(self, sample: Sample, vetted: Vetted, *, ask: bool) -> Case:
        problem, text, answer = self.problem, sample.text, sample.answer
        if answer is not None and not sample.ended_blank and vetted.holds(text, answer):
            return Case(text, answer, origin=sample.origin, work=estimate_work(text))
        case = _loaded(problem, sample, self.run, ask=ask)
        if dispute := _dispute(problem, case, sample):
            # The program's is the third opinion: with two against it, the reference is no judge.
            if problem.accepts(replace(case, answer=answer), self.run(case.text).output):
                raise BrokenProblem(f"{dispute}\nYour program agrees with the stored answer.")
            problem.warn(f"{dispute}\nSee `harness corpus verify`.")
        vetted.note(case)
        return case if case.answer is not None else replace(case, answer=answer)


def sample_cases(problem: Problem, run: RunProgram | None = None) -> Iterator[Case]:
    """A fault in a file that the user named is an error."""
    if problem.spec.output_only:
        yield problem.case("", origin="the empty input")
    if problem.spec.package:
        yield from _official_samples(problem)
    for file, sample in (pair for pair in problem.samples if not pair[0].official):
        try:
            case = _loaded_sample(problem, sample, run)
        except InvalidInput as error:
            if not file.bundled:
                raise InvalidInput(
                    f"{error}\nMend the file, or the rule that it breaks."
                ) from error
            problem.warn(f"Skipped {error}")
            continue
        except BrokenProblem as error:
            if file.bundled:  # the user did not write that program, and cannot be asked to mend it
                problem.warn(f"Skipped a case: {error.summary}")
                continue
            advice = "Mend that program, or remove the file if it is no input of this problem."
            raise BrokenProblem(f"{str(error).rstrip()}\n{advice}") from error
        if dispute := _dispute(problem, case, sample):
            many = "If there are many right answers, give a --checker or a --tolerance."
            raise BrokenProblem(f"{dispute}\nOne of them is wrong. {many}")
        case = case if case.answer is not None else replace(case, answer=sample.answer)
        yield case.with_basis(Basis.BY_HAND) if sample.answer is None and not file.bundled else case


def package_cases(problem: Problem) -> Iterator[Case]:
    """The rest of a package's data, read one case at a time."""
    return problem.official_cases(problem.spec.package.data if problem.spec.package else ())


def _official_samples(problem: Problem) -> list[Case]:
    """They hold the package's validators to account, and not the other way round."""
    cases = list(problem.official_cases(problem.spec.samples))
    if cases and not any(problem.is_valid(case.text) for case in cases):
        try:
            problem.validated(cases[0])
        except InvalidInput as error:
            problem.warn(f"No new inputs can be made: of {cases[0].origin}, {error}")
    return cases


def _loaded_sample(problem: Problem, sample: Sample, run: RunProgram | None) -> Case:
    """A sample that has its answer runs even if no time is left to ask the reference."""
    try:
        return _loaded(problem, sample, run)
    except OutOfTime:
        if sample.answer is None:
            raise
        return Case(sample.text, origin=sample.origin, work=estimate_work(sample.text))


def _loaded(problem: Problem, sample: Sample, run: RunProgram | None, *, ask: bool = True) -> Case:
    """Validated, and with the reference's answer if it gives one."""
    text, *others = readings(problem, sample)
    # Nothing tells whether the empty last line is meant, so the program may take it either way.
    if run and others and run(text).verdict is Verdict.RE and run(others[0]).verdict is Verdict.OK:
        text = others[0]
    try:
        case, value = problem.validated(Case(text, origin=sample.origin))
    except InvalidInput as error:
        raise InvalidInput(f"{sample.origin}: {error}") from error
    for guess in case.trust.guesses:
        problem.warn(f"{case.origin}: {guess.sentence}")
    if ask and problem.has_reference and not problem.patience.is_likely_slow(case.text):
        stopwatch = Stopwatch()
        case = problem.answered(case, value, within=_PATIENCE)
        problem.patience.note(case, stopwatch.seconds)
    return case


def _dispute(problem: Problem, case: Case, sample: Sample) -> str | None:
    if case.answer is None or sample.answer in (None, case.answer):
        return None
    if problem.accepts(case, sample.answer or ""):
        return None
    given, stored = (repr((answer or "").strip()[:200]) for answer in (case.answer, sample.answer))
    return (
        f"The reference disagrees with the answer stored beside {case.origin}: "
        f"it gives {given}, and the file has {stored}."
    )


def _offer_earlier_cases(problem: Problem, corpus: ProblemCorpus) -> None:
    if problem.spec.programs and corpus.passed_over:
        folder = shown(corpus.passed_over[0])
        problem.warn(
            f"The cases in {folder} seem to be another problem's, and were not run. "
            f"If this is still the same problem, keep them with `harness corpus add {folder}`."
        )
