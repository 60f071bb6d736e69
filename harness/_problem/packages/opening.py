"""Telling which kind of package a path holds, and reading it."""

from pathlib import Path

from harness._model.errors import HarnessError
from harness._model.text import shown
from harness._problem.naming import label
from harness._problem.packages import archive, kattis, polygon
from harness._problem.spec import ProblemSpec


def open_package(path: Path, workspace: Path) -> ProblemSpec | None:
    """The Kattis or Polygon package in a folder or an archive. None if the path is neither."""
    is_archive = archive.is_archive(path)
    folder = (archive.unpacked(path) if is_archive else path).resolve()
    # An archive shares its corpus with the folder that it would be unpacked to.
    name = label(path.resolve().with_suffix("") if is_archive else folder, workspace, otherwise=2)
    if kattis.is_package(folder):
        return kattis.read_package(folder, name)
    if polygon.is_package(folder):
        return polygon.read_package(folder, name)
    if is_archive:
        raise HarnessError(f"{shown(path)} is no package: it has no problem.yaml or problem.xml")
    return None
