"""A spec, opened: it validates inputs, answers them and judges outputs, with the parts it has."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cached_property, partial
from types import ModuleType
from typing import TYPE_CHECKING, Any, Self

from harness._inputs.outline import Outline
from harness._model.cases import HUGE, Case, estimate_work
from harness._model.deadline import Deadline, Stopwatch
from harness._model.errors import (
    BrokenProblem,
    HarnessError,
    InvalidInput,
    MissingPackage,
    MissingToolchain,
)
from harness._model.guesses import Guess, input_guess
from harness._model.notices import Notice
from harness._model.text import decode, tidy
from harness._model.trust import Basis, Trust
from harness._model.verdicts import Run, Verdict
from harness._problem.breaches import settled_notes
from harness._problem.judges import BAEKJOON
from harness._problem.package import PackageCase
from harness._problem.patience import Patience
from harness._problem.programs import Programs, recipes
from harness._problem.programs.checker import Checker
from harness._problem.programs.generator import as_input
from harness._problem.programs.interactor import Interactor, with_own_secret
from harness._problem.programs.part import Part
from harness._problem.programs.reference import answered
from harness._problem.python.definition import format_file
from harness._problem.python.folder import Folder
from harness._problem.python.game import Game
from harness._problem.python.parts import (
    PythonChecker,
    PythonFormat,
    PythonReference,
    definition_in,
)
from harness._problem.samples import Sample, SampleFile
from harness._problem.spec import Command, ProblemSpec
from harness._run.toolchains import Toolchains

if TYPE_CHECKING:
    from harness._inputs.statement.drafting import Sketch
    from harness._problem.drafts import Draft, FormatFile

#: The CPU seconds that a search gives a reference: a function, a program with its start-up, and
#: one whose author has written generators for it, and so knows what it can take.
_FOR_FUNCTION, _FOR_PROGRAM, _FOR_STRATEGIES = 0.1, 0.5, 10.0
#: So many answers are remembered, each of fewer characters than this with its input.
_REMEMBERED, _SHORT = 10_000, 1000


class Problem:
    def __init__(self, spec: ProblemSpec, toolchains: Toolchains) -> None:
        self.folder = Folder(spec.folder) if spec.folder else None
        #: It validates every input. One that still has guesses is only the `draft`.
        self.format: PythonFormat | FormatFile | None = None
        self._file = format_file(spec.input_format) if spec.input_format else None
        if self._file and not self._file.has_guesses:
            self.format = self._file
        self.game: Game | None = None
        #: The reference, if it is written in Python.
        self.function: PythonReference | None = None
        self._accepts: PythonChecker | None = None
        self._guesses_of_folder: tuple[Guess, ...] = ()
        spec = self._with_folder(spec, self.folder) if self.folder else spec
        self.spec = spec = with_own_secret(spec)
        self.name, self.title = spec.name, spec.title
        self.limits, self.comparison = spec.limits, spec.comparison
        self.toolchains = toolchains
        #: A reference program's, since small inputs come again, in one search and in the next.
        self._answers: dict[str, str] = {}
        self._deadline = Deadline()
        self._notices = dict.fromkeys(map(Notice, spec.package.warnings if spec.package else ()))

    # What it has.

    @cached_property
    def programs(self) -> Programs:
        """Built at their first use."""
        return Programs(self.spec, self.toolchains, self.warn)

    def build(self) -> None:
        """Build every part now, so that no search spends its budget on a compiler."""
        _ = self.programs, self.draft

    @cached_property
    def draft(self) -> "Draft | None":
        """A format that nobody has vouched for, if there is no other."""
        if self.spec.signature and not (self.format or self._file):
            from harness._problem.drafts import draft_of_function

            return draft_of_function(self.spec, [sample.text for _, sample in self.samples])
        if self.format or not (self._file or self.spec.statement):
            return None
        from harness._problem.drafts import draft_of

        samples = [sample.text for _, sample in self.samples]
        if self._file:
            return self._file.draft(samples)
        assert self.spec.statement
        sketch = self.sketch()
        return draft_of(sketch, self.spec.statement, samples) if sketch else None

    def sketch(self) -> "Sketch | None":
        """What the samples and the statement suggest. None if the samples fit no layout."""
        from harness._problem.drafts import sketched

        def answer(text: str) -> str | None:
            with suppress(InvalidInput):
                return self.guess(text).answer
            return None

        can_answer = self.spec.references and not (self.spec.interactor or self.validates)
        samples = [sample for _, sample in self.samples]
        return sketched(samples, self.spec.statement, answer if can_answer else None, self.warn)

    @contextmanager
    def keeping_to(self, deadline: Deadline) -> Iterator[None]:
        """After the deadline, work on a new input raises `OutOfTime` instead of starting."""
        outer = self._deadline
        self._set_deadline(min(outer, deadline))
        try:
            yield
        finally:
            self._set_deadline(outer)

    def check_time(self) -> None:
        self._deadline.check()

    @cached_property
    def strategies(self) -> ModuleType | None:
        return self.folder.module("strategies") if self.folder else None

    @property
    def has_reference(self) -> bool:
        return bool(self.function or self.spec.references)

    @property
    def validates(self) -> bool:
        """Whether it can tell a valid input from any other."""
        return bool(self.format or self.spec.validators)

    @property
    def unvalidated(self) -> tuple[Guess, ...]:
        """What every new input rests on, because some validator cannot vouch for it."""
        skipped = self.spec.package.skipped_validators if self.spec.package else ()
        guesses = [input_guess(f"The validator {name} cannot run here.") for name in skipped]
        return (*guesses, *self._guesses_of_folder)

    @property
    def generates(self) -> bool:
        """Whether it has a way to make new inputs."""
        return bool(self.validates or self.spec.generators or self.spec.infer or self.draft)

    @property
    def checker(self) -> Checker | PythonChecker | None:
        return self.programs.checker if self.spec.checker else self._accepts

    @property
    def interactor(self) -> Interactor | None:
        return self.programs.interactor if self.spec.interactor else None

    @property
    def compares(self) -> bool:
        """Whether an output is judged by comparing it with the answer."""
        return not (self.spec.checker or self._accepts or self.spec.interactor)

    @property
    def answers_are_hints(self) -> bool:
        """Whether its checker needs an answer file that only the package's own cases have."""
        checker = self.spec.package and self.spec.checker and self.programs.checker
        return bool(checker and not checker.can_judge_new_inputs)

    @property
    def situations(self) -> Collection[str]:
        if self.game and self.game.situations.lacks_table:
            self.warn('situations.py is not used: it needs SITUATIONS = {"a name": function, ...}.')
        return self.game.situations.names if self.game else ()

    @cached_property
    def samples(self) -> list[tuple[SampleFile, Sample]]:
        """As they are written. Nothing has validated them yet."""
        found = [(file, sample) for file in self.spec.samples for sample in self._read(file)]
        if interactor := self.interactor:
            dialogues = [s for file, s in found if not file.official and interactor.is_dialogue(s)]
            found = [(file, sample) for file, sample in found if sample not in dialogues]
            for sample in dialogues:
                self.warn(f"Skipped {sample.origin}: it is a dialogue, and not a hidden input.")
        if self._file:
            self._file.require_fit(sample for file, sample in found if not file.bundled)
        return found

    @cached_property
    def patience(self) -> Patience:
        usual = _FOR_FUNCTION if self.function else _FOR_PROGRAM
        # They are not imported yet: a stored case may fail before Hypothesis is needed.
        return Patience(_FOR_STRATEGIES if self.folder and self.folder.has("strategies") else usual)

    # Inputs and answers.

    def case(self, text: str, *, origin: str = "", within: float | None = None) -> Case:
        """Validate and answer an input, or raise `InvalidInput` or `BrokenProblem`."""
        case, value = self.validated(Case(text, origin=origin))
        return self.answered(case, value, within=within)

    def official_cases(self, files: Iterable[SampleFile]) -> Iterator[Case]:
        """A package's own, one at a time. What it does not hold is made, or else named."""
        for file in (file for file in files if isinstance(file, PackageCase)):
            try:
                text = recipes.input_of(file, lambda path: self.programs.generator_at(path))
            except (BrokenProblem, MissingToolchain, MissingPackage) as error:
                self.warn(f"Skipped the cases that cannot be made: {error.summary}")
                continue
            trust = Trust(Basis.OFFICIAL)
            case = Case(text, recipes.answer_of(file), origin=file.origin, trust=trust)
            needs_answer = case.answer is None and (self.spec.checker or not self.spec.interactor)
            if needs_answer and (reference := self.programs.reference):
                make = partial(self._answer_of_data, reference, case)
                case = replace(case, answer=recipes.cached(make, reference.program.digest, text))
            yield case

    def _answer_of_data(self, reference: Part, case: Case) -> str:
        return self.answered_by(reference.run(case.text), case, within=None).answer or ""

    def validated(self, case: Case) -> tuple[Case, Any]:
        """The case as a judge would lay it out, and what the format, if any, makes of it."""
        case, value = self._parsed(case)
        text = case.text
        for validator in self.programs.validators if self.spec.validators else ():
            where = case.origin or "this input"
            if objection := validator.objection(validator.submit(text), where, text):
                # Editors add spaces to a line, and drop an empty last line such as an array's.
                mended = next(filter(validator.accepts, (tidy(text), tidy(text) + "\n")), None)
                if mended is None:
                    raise InvalidInput(objection)
                text = mended
        return replace(case, text=text, work=case.work or estimate_work(text)), value

    def answered(self, case: Case, value: Any, *, within: float | None = None, **how: Any) -> Case:
        """A valid case with its answer. It has none if that takes more than `within` seconds."""
        self.check_time()
        if self.function:
            return self.function.answer(case, value, within=within, **how)
        if reference := self.programs.reference:
            return self.answered_by(reference.run(case.text, within=within), case, within=within)
        return case

    def answered_by(self, run: Run, case: Case, *, within: float | None) -> Case:
        reference = self.programs.reference
        assert reference
        self.require_sound_interactor(case, run)
        if run.verdict is Verdict.OK:
            self.patience.note_run(run.seconds)
        return answered(reference, case, run, forgiving=bool(within), valid=self.validates)

    def is_worth_answering(self, text: str) -> bool:
        return self.has_reference and not self.patience.is_likely_slow(text)

    def answered_if_quick(self, case: Case, value: Any, **how: Any) -> Case:
        """For a search, which would rather run an input with no answer than wait."""
        case = case.with_guesses(*self.unvalidated)
        if (known := self._answers.get(case.text)) is not None:
            return replace(case, answer=known, work=estimate_work(case.text))
        if not (seconds := self.has_reference and self.patience.seconds_for(case.text)):
            return replace(case, work=estimate_work(case.text))
        stopwatch = Stopwatch()
        case = self.answered(case, value, within=seconds, **how)
        self.patience.note(case, stopwatch.seconds)
        if self.spec.package and self.programs.checker:
            # Some rules of the input are known only to the output validator.
            self.programs.checker.prove(case)
        is_short = case.answer is not None and len(case.text) + len(case.answer) < _SHORT
        if is_short and not self.function and len(self._answers) < _REMEMBERED:
            self._answers[case.text] = case.answer or ""
        return case

    def guess(self, text: str, *, answer: bool = True) -> Case:
        """An input of our own making, which any trouble rules out with `InvalidInput`."""
        case = Case(text, work=estimate_work(text), trust=Trust(Basis.PROVISIONAL))
        case, value = self._parsed(case)
        if not self.is_valid(case.text):
            raise InvalidInput("a validator rejects it")
        if not (answer and self.has_reference):
            return case
        if self.function:
            case = self.function.answer(case, value, within=2 + self.patience.seconds, fast=True)
        elif reference := self.programs.reference:
            run = reference.run(case.text, within=reference.haste)
            ended_well = run.verdict is Verdict.OK and not run.message
            case = replace(case, answer=run.output if ended_well else None)
        if case.answer is None:
            raise InvalidInput("the reference does not take it")
        return case

    def is_valid(self, text: str) -> bool:
        """Whether the validator programs accept an input of our own making."""
        return not self.spec.validators or all(v.accepts(text) for v in self.programs.validators)

    # Outputs.

    def can_judge(self, case: Case) -> bool:
        """A checker judges alone only where it was never meant to have an answer."""
        if self.answers_are_hints and not case.trust.is_official:
            return False
        if self.checker:
            return case.answer is not None or not self.has_reference
        return case.answer is not None or bool(self.spec.interactor)

    def require_sound_interactor(self, case: Case, run: Run) -> None:
        if run.interactor_failed and self.interactor:
            raise self.interactor.part.failure(run, case.origin or "an input", case.text)

    def accepts(self, case: Case, output: str) -> bool:
        return self.objection(case, output) is None

    def objection(self, case: Case, output: str) -> str | None:
        """None unless the output is known to be wrong. Only a checker has words for why."""
        if not self.can_judge(case):
            return None
        interactor = self.interactor
        judge = interactor if interactor and interactor.has_scored(output) else self.checker
        try:
            if judge:
                return judge.objection(case, output)
        except BrokenProblem:
            if case.trust.is_provisional:  # a guess that breaks the checker must not cost a finding
                return None
            raise
        is_right = not self.compares or self.spec.comparison_for(case).same(
            case.answer or "", output
        )
        return None if is_right else ""

    def size(self, text: str) -> str:
        if (outline := self._outline(text)) and (board := outline.board):
            return f"{board[0]}×{board[1]}"
        count = len(text.split())
        return f"{count:,} token{'s' * (count != 1)}"

    def scale(self, text: str) -> str:
        """Its size as the statement would put it, if the format can tell."""
        outline = self._outline(text)
        if outline and outline.axes and not outline.board:
            return f"n = {max(axis.length for axis in outline.axes):,}"
        return self.size(text)

    @property
    def notices(self) -> list[Notice]:
        """They grow as the problem is used."""
        reference = self.programs.reference if "programs" in vars(self) else None
        if not reference:
            return [*self._notices]
        program, settled = reference.program, settled_notes(self.spec, reference.program)
        notes = (note for note in program.notes if note not in settled)
        return [*self._notices, *map(Notice, (*program.warnings, *notes))]

    @property
    def warnings(self) -> list[str]:
        return list(map(str, self.notices))

    def warn(self, sentence: str, *, example: object = "") -> None:
        self._notices.setdefault(Notice(sentence, str(example)))

    def close(self) -> None:
        """End any processes that it has started. They start again if it is used again."""
        if "programs" in vars(self):
            self.programs.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _parsed(self, case: Case) -> tuple[Case, Any]:
        """The case as the format lays it out, with its doubts as guesses, and its value."""
        if not self.format:
            return case, None
        parsed = self.format.parse(case.text)
        case = replace(case, text=parsed.text).with_guesses(*map(input_guess, parsed.doubts))
        return case, parsed.value

    def _set_deadline(self, deadline: Deadline) -> None:
        self._deadline = deadline
        for validator in self.programs.validators:
            validator.deadline = deadline

    def _outline(self, text: str) -> Outline | None:
        return self.format.outline(text) if self.format and len(text) < HUGE else None

    def _with_folder(self, spec: ProblemSpec, folder: Folder) -> ProblemSpec:
        """Take the parts of a `problem.py`, except those that the spec has as programs."""
        definition = definition_in(folder)
        if self._file:
            raise HarnessError(f"{definition.title} has a format, and takes no --input-format")
        if isinstance(definition.read, str):
            self.format = self._file = format_file(folder.path / definition.read)
            self._guesses_of_folder = (self._file.draft(()).guess,) * self._file.has_guesses
        else:
            self.format = PythonFormat(folder, definition.read)
        if (definition.solve or definition.rules) and not spec.references:
            self.game = Game(folder, definition)
            self.function = PythonReference(folder, definition, self.game)
        if definition.accepts and spec.tolerance:
            raise HarnessError(
                f"{definition.title} judges outputs itself, and takes no --tolerance"
            )
        if definition.accepts:
            self._accepts = PythonChecker(folder, self.format.read, definition.accepts)
        defined = ProblemSpec(
            name=folder.path.name,
            title=definition.title + (f" ({definition.number})" if definition.number else ""),
            references=[folder.path / definition.reference] if definition.reference else [],
            tolerance=definition.tolerance,
            seconds=definition.seconds,
            megabytes=definition.megabytes,
            judge=BAEKJOON if definition.number else None,
        )
        return defined.overlaid(spec)

    def _read(self, file: SampleFile) -> list[Sample]:
        if isinstance(file, PackageCase):
            return [Sample(c.origin, c.text, c.answer) for c in self.official_cases([file])]
        if not file.bundled:
            return file.read()
        if file.printed:
            part = Part("generator", Command(file.input), self.spec, self.toolchains)
            if (run := part.run_by_hand("")).verdict is not Verdict.OK:
                raise part.failure(run, "its one input")
        text = as_input(run.output if file.printed else decode(file.input.read_bytes()))
        return [replace(sample, text=text) for sample in file.read()]
