"""Choosing the problem, for every command, the library and the pytest plugin.

What the user gave outranks what we work out. The order is:

1. The problem that `-p`, the settings or the program's folder under `candidates/` names.
2. The problem that the named parts and the files beside the program describe, if one of them
   says what is right, if the user named a program, or if the program is a function.
3. A known problem that no sample contradicts (`known.py`).
4. Whatever else lies beside the program.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from harness._model.cases import Case
from harness._model.errors import BrokenProblem, HarnessError, InvalidInput
from harness._model.guesses import input_guess
from harness._problem.catalogue import as_choices
from harness._problem.judges import JUDGES
from harness._problem.naming import label
from harness._problem.problem import Problem
from harness._problem.resolve.beside import (
    Surroundings,
    described_by,
    is_named_like_part,
    listed,
    stated_in,
)
from harness._problem.resolve.clues import BAEKJOON, Clues, Strength
from harness._problem.resolve.examination import Examinee
from harness._problem.resolve.functions import function_problem
from harness._problem.resolve.known import Recognition
from harness._problem.samples import Sample
from harness._problem.spec import ProblemSpec
from harness._problem.statements import statement_near
from harness._problem.workspace import Workspace

__all__ = ["Examinee", "is_candidate", "problem_at_hand", "resolve"]

#: With no program named, so many of a folder's are looked at to see whether they are functions.
_FUNCTIONS_TRIED = 4


def resolve(
    workspace: Workspace,
    program: Path | None = None,
    *,
    text: str | None = None,
    examinee: Examinee | None = None,
) -> Problem:
    """The problem of a program, or with none, of the current folder. The caller closes it.

    `text` is an input of the problem. With an `examinee`, the program may be run to find out.
    """
    spec = _named(workspace, program) or _Choice(workspace, program, text, examinee).spec()
    return workspace.open(spec)


def problem_at_hand(workspace: Workspace, program: Path | None) -> Problem:
    """What the flags and the files beside a program describe, though a known problem may fit."""
    return workspace.open(_Choice(workspace, program, None, None).for_drafting())


def is_candidate(workspace: Workspace, path: Path) -> bool:
    """Whether a program under `candidates/` is to be tested, and is not a part of its problem."""
    return not is_named_like_part(path) or _filed_under(workspace, path) is not None


def _named(workspace: Workspace, program: Path | None) -> ProblemSpec | None:
    is_flagged = "problem" in workspace.flags or workspace.flagged.programs
    filed = None if is_flagged or not program else _filed_under(workspace, program)
    wanted = workspace.spec_named(workspace.wanted) if workspace.wanted else None
    if filed and wanted and filed != wanted:  # the parts in the settings are another problem's
        return workspace.with_options(filed)
    spec = filed or wanted
    return spec and spec.overlaid(workspace.given)


def _filed_under(workspace: Workspace, program: Path) -> ProblemSpec | None:
    """The problem whose name its folder has, if the program is a candidate of the workspace."""
    folder = program.resolve().parent
    folder = folder.parent if folder.name == "wrong" else folder
    if folder.parent not in (layer / "candidates" for layer in workspace.layers):
        return None
    try:
        return workspace.spec_named(folder.name)
    except BrokenProblem:
        raise
    except HarnessError:
        return None


class _Choice:
    """Steps 2 to 4."""

    def __init__(
        self,
        workspace: Workspace,
        program: Path | None,
        text: str | None,
        examinee: Examinee | None,
    ) -> None:
        self._workspace, self._program, self._text, self._examinee = (
            workspace,
            program,
            text,
            examinee,
        )
        self._around = Surroundings.of(program)
        given = workspace.given
        self._given = replace(given, samples=self._around.own_among(given.samples) or given.samples)
        self._found = self._around.parts(besides=self._given)
        self._at_hand = self._found.overlaid(self._given)
        self._remarks: Sequence[str] = ()
        self._ruled_out: list[str] = []
        self._is_drafting = False

    def for_drafting(self) -> ProblemSpec:
        self._is_drafting = True
        return self._own()

    def spec(self) -> ProblemSpec:
        at_hand = self._at_hand
        saved = self._around.saved
        if saved and saved.is_interactive and not at_hand.interactor:
            raise HarnessError(
                f"{saved.title or 'the problem'} is interactive, as {saved.file.name} says. "
                "Give an --interactor, a program that plays the judge's side."
            )
        if function := self._function():
            return function
        if self._given.programs or at_hand.references or at_hand.checker or at_hand.interactor:
            return self._with_known_inputs() or self._own()
        return self._known() or self._own()

    @cached_property
    def _clues(self) -> Clues:
        around = self._around
        return Clues(around.folder, around.program, around.saved.url if around.saved else "")

    def _function(self) -> ProblemSpec | None:
        """The problem of a program that is a function. No known problem is one."""
        at_hand, around = self._at_hand, self._around
        programs = [around.program] if around.program else around.solutions[:_FUNCTIONS_TRIED]
        found = (function_problem(p, at_hand.function_name, at_hand.statement) for p in programs)
        if not (own := next(filter(None, found), None)):
            return None
        assert own.signature
        spec = own.overlaid(at_hand)
        spec = replace(spec, samples=[*own.samples, *at_hand.samples])
        parts = listed(replace(self._found, statement=None if at_hand.statement else own.statement))
        chosen = f"Calling {own.signature.name}(). " + f"Using {parts}." * bool(parts)
        # Types alone give mostly invalid calls, which only a reference or a statement can sift.
        is_typed = all(parameter.type for parameter in own.signature.parameters)
        if not (
            spec.samples or spec.generators or (is_typed and (spec.programs or spec.statement))
        ):
            raise HarnessError(
                f"{programs[0].name} is a function, and nothing shows what to call it with. "
                "Put the problem's README.md beside it, with its table of examples. "
                "Or save one call as 1.in, with one JSON value a line, and its answer as 1.out."
            )
        is_nameless = not (spec.name or spec.programs or spec.samples)
        name = label(programs[0].resolve(), self._workspace.root, otherwise=2) * is_nameless
        return replace(spec, name=spec.name or name, chosen=chosen.strip())

    def _own(self) -> ProblemSpec:
        """The problem that the parts at hand describe."""
        found, at_hand, stated = self._found, self._at_hand, ProblemSpec()
        # A generator shows what its author wants tried, and nothing could vouch for other inputs.
        is_wanted = self._is_drafting or at_hand.validators or not at_hand.generators
        if statement := at_hand.statement or (is_wanted and statement_near(self._around.folder)):
            stated = stated_in(statement)
            if not at_hand.statement and (at_hand.samples or stated.samples):
                found = replace(found, statement=statement)
            if not at_hand.samples:
                found, at_hand = (replace(s, samples=stated.samples) for s in (found, at_hand))
        if not at_hand.samples and (at_hand.infer or at_hand.statement or not at_hand.programs):
            found = found.overlaid(self._around.last_resort(has_reference=bool(at_hand.references)))
        spec = found.overlaid(self._given)
        if spec.statement and not (spec.samples or spec.input_format or spec.generators):
            raise HarnessError(
                f"{spec.statement.name} has no samples, and the input's layout is taken from them. "
                "Save one as 1.in and 1.out beside the program, or give them with --tests."
            )
        if not (spec.programs or spec.samples or spec.input_format):
            if self._is_drafting:
                raise HarnessError(
                    "there is nothing to draft from: no samples were found, in a statement or in "
                    "files such as 1.in and 1.out. Give --statement or --tests."
                )
            return self._nothing_at_hand()
        sentences = [f"Using {listed(found)}."] if listed(found) else []
        sentences += self._ruled_out[:1]
        described = described_by(self._around.saved) if self._around.saved else ProblemSpec()
        judges = [JUDGES.get(name.lower()) for name in self._clues.judges]
        if not (spec.judge or described.judge) and len(judges) == 1 and (judge := judges[0]):
            spec = replace(spec, judge=judge)
            sentences.append(f"The judge is {judge.title}, which the program's files name.")
        described = replace(stated, samples=()).overlaid(described)
        return replace(described.overlaid(spec), chosen=" ".join(sentences))

    def _known(self) -> ProblemSpec | None:
        at_hand = self._at_hand
        spec = self._recognised([sample for file in at_hand.samples[:20] for sample in file.read()])
        if spec and not (spec.guesses and at_hand.programs):
            chosen = f"{spec.chosen} Using {listed(ProblemSpec(samples=self._found.samples))} too."
            spec = replace(spec, chosen=chosen) if self._found.samples else spec
            own = None if spec.folder else self._found.input_format
            beside = ProblemSpec(samples=self._found.samples, input_format=own)
            return spec.overlaid(beside).overlaid(self._given)
        if self._found.samples and self._around.holds_many_problems:
            spec = self._recognised([])
            if spec and not spec.guesses:
                chosen = f"{spec.chosen} The samples beside it are another problem's."
                return replace(spec, chosen=chosen).overlaid(self._given)
        return None

    def _with_known_inputs(self) -> ProblemSpec | None:
        """A brute force with nothing to run it on borrows the inputs of the problem it is like."""
        at_hand = self._at_hand
        is_alone = at_hand.programs == [*self._found.references] and not at_hand.samples
        is_alone &= not (at_hand.input_format or at_hand.statement)
        is_alone = is_alone and not statement_near(self._around.folder)
        if not (is_alone and self._examinee and (known := self._recognised([]))) or known.guesses:
            return None
        with self._workspace.open(known) as problem:
            title = problem.title
        own = self._workspace.named_after_parts(self._own())
        guess = input_guess(f"The input is one of {title}, which the program seems to solve.")
        chosen = f"{own.chosen} The inputs are those of {title}."
        return replace(known.overlaid(own), samples=(), chosen=chosen, guesses=[guess])

    def _recognised(self, samples: Sequence[Sample]) -> ProblemSpec | None:
        inputs = [] if self._text is None else [Sample.of("the input", self._text)]
        recognition = Recognition(self._workspace, self._clues, [*inputs, *samples])
        if self._examinee:
            spec, self._remarks = recognition.by_answers(self._examinee), recognition.remarks
            self._ruled_out += recognition.ruled_out
            return spec
        return recognition.by_name() or recognition.by_format()

    def _nothing_at_hand(self) -> ProblemSpec:
        workspace = self._workspace
        if self._program:
            if self._examinee and not self._program.is_file():
                self._examinee.build()  # it says what is wrong with the path
            raise HarnessError(self._unknown(self._program))
        # If the input is not valid for the problem of this folder, the command will say why.
        if spec := Recognition(workspace, self._clues, []).by_name():
            return spec.overlaid(self._given)
        if self._text is not None:
            raise _misfit(workspace, self._text)
        if len(stored := list(workspace.root.glob("corpus/[!.]*/"))) == 1:
            with suppress(HarnessError):
                spec = workspace.spec_named(stored[0].name).overlaid(self._given)
                return replace(spec, chosen="The problem is the only one in your corpus.")
        raise HarnessError(f"say which problem:\n{workspace.catalogue.choices()}")

    def _unknown(self, program: Path) -> str:
        """Which problem it seems to be, and what to do."""
        workspace, judge = self._workspace, self._clues.other_judge
        clue = next((c for c in self._clues.numbers if c.strength > Strength.WEAK), None)
        bring = "put its samples (1.in and 1.out), a brute.py and a gen.py beside the program"
        if clue and not Recognition(workspace, self._clues, []).knows(clue.number):
            lines = [
                f"{program.name} seems to solve {BAEKJOON} {clue.number} (see {clue.place.name}).",
                workspace.collection_advice,
                f"{'To check it,' if workspace.collections else 'Or'} {bring}.",
            ]
        else:
            seems = f" It seems to be for {judge}." if judge else ""
            lines = [
                f"{program.name} does not behave like a solution to any known problem.{seems}",
                *self._remarks,
                f"If it is meant for problem {clue.number}, pass -p {clue.number}."
                if clue
                else "If it is meant for one that `harness problems` lists, say which with -p.",
                f"For any other, {bring}, or name them with --tests, --reference and --gen.",
            ]
            if not (workspace.collections or judge):
                lines.append(f"To get thousands of {BAEKJOON}'s problems: harness collection add")
        return "\n".join([*lines, *map(str, workspace.catalogue.broken.values())])


def _misfit(workspace: Workspace, text: str) -> HarnessError:
    """Why an input alone does not say which problem it is for."""
    fitting, reasons = {}, {}
    for name, listing in workspace.catalogue.listings.items():
        try:
            with workspace.problem(name) as problem:
                problem.validated(Case(Sample.of("", text).text))
            fitting[name] = listing.full_title
        except HarnessError as error:
            reasons[name] = str(error)
    if fitting:
        return HarnessError(f"the input fits several problems; say which:\n{as_choices(fitting)}")
    if not text.strip():
        return InvalidInput("the input is empty: name a file that holds one, or pipe it in")
    return InvalidInput(f"the input fits no known problem:\n{as_choices(reasons)}")
