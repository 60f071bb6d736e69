"""What a problem is made of, as plain data. Every part is optional."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, is_dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, Self

from harness._model.cases import Case
from harness._model.compare import Comparison, Spacing, Tolerance
from harness._model.compare_values import ValueComparison
from harness._model.guesses import Guess
from harness._model.verdicts import Limits
from harness._problem.judges import UNKNOWN, Judge
from harness._problem.package import Package, PackageCase, Submission
from harness._problem.samples import SampleFile
from harness._run.toolchains import files_of
from harness._run.toolchains.calling.signature import Signature
from harness._run.toolchains.languages import Language

#: Where nobody has stated limits. A common judge's time, and more than its memory.
USUAL_LIMITS = Limits(seconds=2, megabytes=512)
#: What a format in our notation is called, beside a program.
FORMAT_FILE = "input.format"
#: Whose rules a validator, checker or interactor is run by.
Convention = Literal["testlib", "testcase.ac", "kattis"]


@dataclass(frozen=True)
class Command:
    path: Path
    arguments: tuple[str, ...] = ()
    convention: Convention = "testlib"
    #: Of a package's generator: the arguments of each of its commands, in place of `arguments`.
    variants: tuple[tuple[str, ...], ...] = ()


@dataclass(frozen=True, kw_only=True)
class ProblemSpec:
    """It comes from a folder, settings or flags, or from several laid over each other."""

    #: The name of its folder in a corpus.
    name: str = ""
    title: str = ""
    #: A folder with a `problem.py`. The programs below replace the parts that it has in Python.
    folder: Path | None = None
    #: What was chosen and why, as a sentence, unless the user named every part.
    chosen: str = ""
    #: What is unsure about that choice. Any failure is then a question.
    guesses: Sequence[Guess] = ()

    samples: Sequence[SampleFile] = ()
    generators: Sequence[Command] = ()
    #: Whether to make inputs like the samples, though no validator vouches for them.
    infer: bool = False
    #: The input, in our notation.
    input_format: Path | None = None
    #: The problem's text, from which a format is drafted if there is none.
    statement: Path | None = None
    #: The function that the user wants called, and that which is, if the programs are functions.
    function_name: str = ""
    signature: Signature | None = None
    #: Whether the only input is the empty one.
    output_only: bool = False
    #: An input must satisfy them all.
    validators: Sequence[Command] = ()
    #: The first that can be built here is used.
    references: Sequence[Path] = ()

    checker: Command | None = None
    #: The input is then hidden from the program, which talks to this instead.
    interactor: Command | None = None
    #: Whether the interactor reads no input, so that a case is only a seed for it.
    draws_secret: bool = False
    #: Whether comparing with the reference's answer is not enough.
    many_answers: bool = False
    tolerance: float | Tolerance | None = None
    ignore_case: bool = False
    #: Whether a function may return the items of its list in any order.
    any_order: bool = False
    #: Where it is None, the problem states no comparison of its own, and the judge's is used.
    spacing: Spacing | None = None
    seconds: float | None = None
    megabytes: float | None = None
    output_megabytes: float | None = None
    judge: Judge | None = None
    #: The files that the problem has in place of standard input and output.
    input_file: str | None = None
    output_file: str | None = None

    #: Language tags by file name, where the extension does not say enough.
    languages: Mapping[str, str] = field(default_factory=dict)
    #: Folders of headers: where `testlib.h` is.
    include: Sequence[Path] = ()
    #: The folder or collection that it came from, in which nothing may be written.
    home: Path | None = None
    #: The solutions that come with it, each with the verdicts that it must get.
    submissions: Sequence[Submission] = ()
    package: Package | None = None

    @property
    def rules(self) -> Judge:
        """The judge, or the lenient stand-in for one that is unknown."""
        return self.judge or UNKNOWN

    @property
    def comparison(self) -> Comparison:
        if self.signature:
            return ValueComparison(self.tolerance, self.ignore_case, any_order=self.any_order)
        usual = self.rules.comparison
        return replace(
            usual,
            tolerance=self.tolerance,
            ignore_case=self.ignore_case or (usual.ignore_case and not self.spacing),
            spacing=self.spacing or usual.spacing,
        )

    def comparison_for(self, case: Case) -> Comparison:
        """A group of a package's data may have its own, unless an option overrules the package."""
        own = (file := self.package_case(case)) and file.comparison
        is_packaged = self.package and self.package.comparison == self.comparison
        return own if own and is_packaged else self.comparison

    def arguments_for(self, judge: Command, file: PackageCase | None) -> tuple[str, ...]:
        """A group of a package's data may have its own for the package's checker or interactor."""
        is_packaged = self.package and judge.path.is_relative_to(self.package.folder)
        is_polygon_interactor = judge == self.interactor and judge.convention != "kattis"
        own = file.checker_arguments if file and is_packaged and not is_polygon_interactor else None
        return judge.arguments if own is None else own

    def package_case(self, case: Case) -> PackageCase | None:
        return self._by_origin.get(case.origin) if case.trust.is_official else None

    @cached_property
    def _by_origin(self) -> dict[str, PackageCase]:
        return {file.origin: file for file in self.data if isinstance(file, PackageCase)}

    @property
    def limits(self) -> Limits:
        """As the problem states them, before any allowance."""
        return Limits(
            self.seconds or USUAL_LIMITS.seconds,
            self.megabytes or USUAL_LIMITS.megabytes,
            self.output_megabytes or self.rules.output_megabytes,
            self.rules.counts_errors,
        )

    def allowed(self, language: Language) -> Limits:
        """The limits of a program's runner. A limit that nobody stated is taken leniently."""
        known, lenient = (j.allowance(language.key).of(self.limits) for j in (self.rules, UNKNOWN))
        is_estimated = self.package and self.package.time_is_estimated
        return replace(
            known,
            seconds=(known if self.seconds and not is_estimated else lenient).seconds,
            megabytes=(known if self.megabytes else lenient).megabytes,
        )

    @property
    def programs(self) -> list[Path]:
        """The one that says most about the problem first."""
        commands = (self.interactor, self.checker, *self.validators, *self.generators)
        return [*self.references, *(command.path for command in commands if command)]

    @property
    def data(self) -> list[SampleFile]:
        return [*self.samples, *(self.package.data if self.package else ())]

    def overlaid(self, other: "ProblemSpec") -> Self:
        """With each part that `other` has in place of its own. Samples add up."""
        parts = {f.name: value for f in fields(other) if (value := getattr(other, f.name))}
        if other.tolerance or other.checker:
            parts |= {"tolerance": other.tolerance, "checker": other.checker}
        parts["samples"] = [*other.samples, *self.samples]
        return replace(self, **parts)

    def files(self) -> Iterator[Path]:
        samples = (path for sample in self.data for path in (sample.input, sample.answer))
        recipes = (file.recipe for file in self.data if isinstance(file, PackageCase))
        generators = (recipe.generator for recipe in recipes if recipe)
        included = (file.path for file in (self.package.included if self.package else ()))
        texts = (self.input_format, self.statement)
        for path in dict.fromkeys([*self.programs, *generators, *included, *samples, *texts]):
            if path and (path in self.programs or path.is_file()):
                yield from files_of(path, self.include)
        for file in sorted(self.folder.rglob("*")) if self.folder else ():
            parts = file.relative_to(self.folder or "").parts
            if file.is_file() and not any(p[0] == "." or p == "__pycache__" for p in parts):
                yield file

    def moved(self, move: Callable[[Path], Path]) -> Self:
        """The same problem, with each of its paths put through `move`."""

        def visit(value: Any) -> Any:
            if isinstance(value, list | tuple):
                return tuple(map(visit, value))
            if is_dataclass(value) and not isinstance(value, type):
                return replace(
                    value, **{f.name: visit(getattr(value, f.name)) for f in fields(value)}
                )
            return move(value) if isinstance(value, Path) else value

        spec: Self = visit(self)
        return spec
