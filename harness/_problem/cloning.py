"""Keeping the user's collections with git. Nothing else in the harness fetches anything."""

import hashlib
import os
import re
import shutil
import stat
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

from harness._model.errors import HarnessError
from harness._problem.collections import added_collections, collections_folder

DEFAULT_URL = "https://github.com/testcase-ac/testcase-ac"
#: Inputs must arrive with the line ends that they have, on Windows too.
_SETTINGS = ("--config=core.autocrlf=false", "--config=core.longpaths=true")


def address(url: str) -> str:
    """A local repository's path becomes a URL, which stays right from any folder."""
    return Path(url).resolve().as_uri() if url and os.path.isdir(url) else url  # noqa: PTH112


def without_password(url: str) -> str:
    return re.sub(r"(?<=://)[^/]*@", "", url)


def url_of(collection: Path) -> str:
    config = collection / ".git" / "config"
    return _git("config", "--file", str(config), "--default=", "--get", "remote.origin.url")


def added_from(url: str) -> Path | None:
    def bare(url: str) -> str:
        return without_password(url).rstrip("/").removesuffix(".git")

    return next((c for c in added_collections() if bare(url_of(c)) == bare(url)), None)


def called(name: str | None) -> Path:
    """The collection with this name or URL, or with no name, the only one."""
    collections = added_collections()
    if not collections:
        raise HarnessError("you have no collection; add one with `harness collection add`")
    if name is None and len(collections) == 1:
        return collections[0]
    by_name = {collection.name: collection for collection in collections}
    if name and (found := by_name.get(name) or added_from(address(name))):
        return found
    unknown = f"no collection is called {name}" if name else "say which collection"
    raise HarnessError(f"{unknown}; you have {', '.join(by_name)}")


def clone(url: str) -> Path:
    """Git shows its own progress. A clone that fails or is interrupted leaves nothing behind."""
    home = collections_folder()
    last = re.split(r"[/\\:]", url.rstrip("/").removesuffix(".git").rstrip("/"))[-1]
    target = home / (re.sub(r"[^\w-]+", "-", last).strip("-")[:50] or "collection")
    if target.exists():
        target = home / f"{target.name}-{hashlib.sha256(os.fsencode(url)).hexdigest()[:6]}"
    home.mkdir(parents=True, exist_ok=True)
    draft = Path(tempfile.mkdtemp(prefix=".", dir=home))
    try:
        failure = f"git could not clone {without_password(url)}: check the address and your network"
        _git("clone", "--depth=1", "--progress", *_SETTINGS, "--", url, str(draft), failure=failure)
        if not count_problems(draft):
            raise HarnessError(
                f"{without_password(url)} has no problem folders, so it was not added. "
                "Each needs a metadata.yaml or a correct* program, as in testcase/boj/1000/."
            )
        return draft.rename(target)
    finally:
        with suppress(OSError):
            remove(draft)


def update(collection: Path) -> bool:
    """Whether anything has changed. Your own edits in it are never overwritten."""
    inside = (f"--git-dir={collection / '.git'}", f"--work-tree={collection}")
    failure = f"git could not update {collection.name}. If that lasts, remove it and add it again"
    before = _git(*inside, "rev-parse", "HEAD")
    _git(*inside, "pull", "--ff-only", "--no-stat", "--progress", failure=failure)
    return _git(*inside, "rev-parse", "HEAD") != before


def remove(collection: Path) -> None:
    if collection.is_symlink():
        collection.unlink()
        return
    # Git makes its objects read-only, which on Windows keeps them from being deleted.
    for file in (collection / ".git" / "objects").rglob("*"):
        if file.is_file() and not file.is_symlink():
            file.chmod(stat.S_IREAD | stat.S_IWRITE)
    shutil.rmtree(collection)


def count_problems(collection: Path) -> int:
    count = 0
    for _, folders, files in os.walk(collection):
        is_problem = any(name == "metadata.yaml" or name.startswith("correct") for name in files)
        count += is_problem
        folders[:] = [] if is_problem else [name for name in folders if name[0] != "."]
    return count


def _git(*arguments: str, failure: str = "") -> str:
    """What it prints. With a `failure` to raise, its messages go straight to the user."""
    if not (git := shutil.which("git")):
        raise HarnessError("collections need git, which is not installed")
    done = subprocess.run(
        [git, *arguments],
        stdout=subprocess.PIPE,
        stderr=None if failure else subprocess.DEVNULL,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
    if done.returncode and failure:
        raise HarnessError(failure)
    return done.stdout.strip()
