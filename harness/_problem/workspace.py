"""The user's folder, laid over the built-in one: its settings, problems and candidates."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from harness._model.errors import BrokenProblem, HarnessError
from harness._model.text import decode, shown
from harness._problem.catalogue import Catalogue, plain
from harness._problem.collections import added_collections
from harness._problem.naming import name_after
from harness._problem.options import OPTIONS, PARTS, spec_from
from harness._problem.packages import testcase_ac
from harness._problem.problem import Problem
from harness._problem.spec import ProblemSpec
from harness._run.toolchains import Toolchains, is_program

_PACKAGE = Path(__file__).resolve().parents[1]
#: Inside the package when installed from a wheel; the repository itself otherwise.
BUILTIN = _PACKAGE / "builtin" if (_PACKAGE / "builtin").is_dir() else _PACKAGE.parent
_SETTINGS = (*OPTIONS, "collection", "testlib", "languages")


@dataclass(frozen=True)
class Workspace:
    root: Path
    #: The `[tool.harness]` table.
    settings: Mapping[str, Any]
    #: The command line's options that describe a problem, by their names in the settings.
    flags: Mapping[str, Any] = field(default_factory=dict)

    @classmethod
    def find(cls, folder: Path | None = None, **flags: Any) -> Self:
        """The given folder, or the nearest upward with `[tool.harness]`, or the current one."""
        flags = {name.replace("_", "-"): value for name, value in flags.items() if value}
        if folder is not None:
            if not folder.is_dir():
                raise HarnessError(f"the workspace {folder} is not a folder")
            return cls(folder.resolve(), settings_in(folder) or {}, flags)
        here = Path.cwd()
        for candidate in (here, *here.parents):
            if (settings := settings_in(candidate)) is not None:
                return cls(candidate, settings, flags)
        return cls(here, {}, flags)

    @property
    def layers(self) -> list[Path]:
        """The user's folder first."""
        return list(dict.fromkeys([self.root, BUILTIN]))

    @cached_property
    def catalogue(self) -> Catalogue:
        return Catalogue(self.root, BUILTIN)

    @cached_property
    def collections(self) -> list[Path]:
        """Those of the settings, and then those that the user has added."""
        return [*self._paths("collection"), *added_collections()]

    @cached_property
    def toolchains(self) -> Toolchains:
        return Toolchains.from_table(self.settings)

    @property
    def warnings(self) -> list[str]:
        return [
            f"[tool.harness] has no setting {key!r}. The settings: {', '.join(_SETTINGS)}."
            for key in self.settings
            if key not in _SETTINGS
        ]

    # What the settings and flags say of the problem.

    @cached_property
    def given(self) -> ProblemSpec:
        """What the settings say of the problem, and over that, what the flags say."""
        overruled = (*self.flags, *(PARTS if "problem" in self.flags else ()))
        return self._spec_of_settings(without=overruled).overlaid(self.flagged)

    @cached_property
    def flagged(self) -> ProblemSpec:
        return spec_from(self.flags, Path(), "--")

    @property
    def wanted(self) -> str:
        """The name that `-p` or the settings give the problem, if any."""
        return str(self.flags.get("problem") or self.settings.get("problem") or "")

    @property
    def describes_problem(self) -> bool:
        return bool(self.wanted or self.given.programs)

    def with_options(self, spec: ProblemSpec) -> ProblemSpec:
        """With the flags, and with those settings that hold for every problem."""
        usual = self._spec_of_settings(without=(*PARTS, *self.flags))
        return spec.overlaid(usual).overlaid(self.flagged)

    # Problems by name. To choose one, see `resolve`.

    def problem(self, wanted: str) -> Problem:
        """The caller closes it."""
        return self.open(self.with_options(self.spec_named(wanted)))

    def spec_named(self, wanted: str) -> ProblemSpec:
        """The problem with this folder name, number or title, or in the folder at this path."""
        path = Path(wanted).expanduser() if wanted.startswith("~/") else Path(wanted)
        if folder := self.catalogue.folders.get(wanted):
            return ProblemSpec(folder=folder)
        if (path / "problem.py").is_file():
            return ProblemSpec(folder=path)
        if path.exists():
            # Imported late, since the readers of packages take 50 ms to load.
            from harness._problem.packages.opening import open_package

            if package := open_package(path, self.root):
                return package
        if testcase_ac.is_problem_folder(path):
            return testcase_ac.read_folder(path, self.root)
        listings = self.catalogue.listings.values()
        if matches := [listing.folder for listing in listings if plain(wanted) in listing.names]:
            return ProblemSpec(folder=min(matches, key=lambda f: f.parents[1] != self.root))
        if folder := testcase_ac.find(wanted, self.collections):
            return testcase_ac.read_folder(folder, self.root)
        raise HarnessError(self._unknown(wanted, path))

    def open(self, spec: ProblemSpec) -> Problem:
        """The caller closes it."""
        if spec.many_answers and not (spec.checker or spec.tolerance):
            raise BrokenProblem(
                f"{spec.title} has many right answers, and no checker. "
                "Give a --checker, or a --tolerance for decimals."
            )
        if not (spec.name or spec.folder):
            spec = self.named_after_parts(spec)
        if spec.programs:
            chosen = [path if path.is_dir() else path.parent for path in self._paths("testlib")]
            near = [*(path.resolve().parent for path in spec.programs), self.root]
            include = chosen or _testlib_near([*near, *self.collections])
            spec = replace(spec, include=[*spec.include, *include])
        return Problem(spec, self.toolchains)

    def named_after_parts(self, spec: ProblemSpec) -> ProblemSpec:
        if spec.programs:
            part, judges = spec.programs[0], spec.references or spec.checker or spec.interactor
            title = f"{'Against' if judges else 'With'} {part.name}"
        elif spec.input_format and not spec.samples:
            part, title = spec.input_format, f"With {spec.input_format.name}"
        else:
            part, title = spec.samples[0].input, "The samples"
        return replace(spec, name=name_after(part, self.root), title=spec.title or title)

    # Candidates.

    def candidates(self, problem: Problem, *, wrong: bool = False) -> list[Path]:
        """The user's programs for a problem if there are any, else the built-in ones."""
        for layer in self.layers:
            if found := programs_in(layer / "candidates" / problem.name / ("wrong" * wrong)):
                return found
        return []

    def all_candidates(self) -> list[Path]:
        """The user's if there are any, else the built-in ones."""
        for layer in self.layers:
            folders = sorted((layer / "candidates").glob("*/"))
            if found := [path for folder in folders for path in programs_in(folder)]:
                return found
        return []

    def _spec_of_settings(self, *, without: tuple[str, ...]) -> ProblemSpec:
        settings = {name: value for name, value in self.settings.items() if name not in without}
        return spec_from(settings, self.root, "[tool.harness] ")

    def _unknown(self, wanted: str, path: Path) -> str:
        if path.is_dir():
            return (
                f"{wanted} is not a problem's folder: "
                "it has no problem.py, problem.yaml or problem.xml, and no correct* program"
            )
        lines = [f"no problem is called {wanted}."]
        if wanted.isdigit():
            lines.append(self.collection_advice)
        else:
            lines += ["The choices:", self.catalogue.choices()]
            lines += [f"or a problem's folder in {shown(folder)}" for folder in self.collections]
        return "\n".join([*lines, *map(str, self.catalogue.broken.values())])

    @property
    def collection_advice(self) -> str:
        """What to do about a problem number that is not known."""
        if self.collections:
            return "It is not built in, and no collection of yours has it."
        return "It is not built in. To get thousands of Baekjoon's: harness collection add"

    def _paths(self, setting: str) -> list[Path]:
        """A setting that holds one path or several, from the workspace's folder."""
        value = self.settings.get(setting, [])
        names = value if isinstance(value, list) else [value]
        if not all(isinstance(name, str) for name in names):
            raise HarnessError(f"[tool.harness] {setting} must be a path in quotes, or a list")
        paths = [(self.root / Path(name).expanduser()).resolve() for name in names]
        for path in paths:
            if not path.exists():
                raise HarnessError(f"[tool.harness] {setting} names {path}, which does not exist")
        return paths


def settings_in(folder: Path) -> Mapping[str, Any] | None:
    file = folder / "pyproject.toml"
    try:
        text = decode(file.read_bytes())
    except OSError:
        return None
    try:
        settings = tomllib.loads(text).get("tool", {}).get("harness")
    except tomllib.TOMLDecodeError as error:
        if "tool.harness" not in text:
            return None
        raise HarnessError(f"cannot read {file}: {error}") from error
    if not isinstance(settings, dict | None):
        raise HarnessError(f"{file}: tool.harness must be a table")
    return settings


def programs_in(folder: Path) -> list[Path]:
    files = sorted(folder.glob("*"))
    return [f for f in files if is_program(f) and f.name[0] not in "._" and f.is_file()]


def _testlib_near(folders: Sequence[Path]) -> list[Path]:
    """The nearest folder with `testlib.h`, at or above these, as a list of one or none."""
    for folder in folders:
        for above in (folder, *folder.parents):
            for place in (above, above / "testlib", above / "third_party" / "testlib"):
                if (place / "testlib.h").is_file():
                    return [place]
    return []
