"""Packages as archives."""

import shutil
import stat
import zipfile

import pytest

from harness._model.errors import HarnessError
from harness._problem.packages import archive
from harness._problem.packages.opening import open_package


@pytest.fixture
def zipped(package, tmp_path):
    """The package `maximum` as an archive, with more members. A tuple is a link's target."""

    def make(members=(), inner="maximum"):
        folder, path = package(), tmp_path / "maximum.kpp"
        with zipfile.ZipFile(path, "w") as file:
            for member in filter(lambda p: p.is_file(), folder.rglob("*")):
                file.write(member, f"{inner}/{member.relative_to(folder).as_posix()}".lstrip("/"))
            for name, content in dict(members).items():
                info, is_link = zipfile.ZipInfo(name), isinstance(content, tuple)
                info.external_attr = (stat.S_IFLNK if is_link else stat.S_IFREG) << 16
                file.writestr(info, content[0] if is_link else content)
        shutil.rmtree(folder)
        return path

    return make


@pytest.mark.parametrize("inner", ["maximum", ""])
def test_an_archive_is_read_like_its_folder(zipped, tmp_path, inner):
    spec = open_package(zipped(inner=inner), tmp_path)
    assert (spec.name, spec.title, len(spec.data)) == ("maximum", "Maximum", 2)


def test_links_become_copies(zipped, tmp_path):
    links = {"maximum/data/secret/group": ("../sample",), "maximum/.timelimit": ("problem.yaml",)}
    folder = archive.unpacked(zipped(links))
    assert (folder / "data/secret/group/1.ans").read_text() == "9\n"
    assert not any(path.is_symlink() for path in folder.rglob("*"))


@pytest.mark.parametrize(
    ("members", "words"),
    [
        ({"../outside": ""}, "leads outside"),
        ({"/outside": ""}, "leads outside"),
        ({"maximum/link": ("../../outside",)}, "leads outside"),
        ({"maximum/link": ("link",)}, "in a circle"),
        ({"maximum/big": "0" * 2**20}, "more than 1 MB"),
    ],
)
def test_an_unsafe_archive_is_refused(zipped, tmp_path, monkeypatch, members, words):
    monkeypatch.setattr(archive, "_MOST_MEGABYTES", 1)
    with pytest.raises(HarnessError, match=words):
        open_package(zipped(members), tmp_path)


def test_a_file_that_is_no_archive(write, tmp_path):
    with pytest.raises(HarnessError, match=r"cannot unpack .*a\.zip"):
        open_package(write("a.zip", "text"), tmp_path)
