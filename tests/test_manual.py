"""The manual's commands, outputs, options and links are those of the product."""

import re
import shlex
import subprocess
from pathlib import Path

import click
import pytest

from harness._cli.commands import commands

ROOT = Path(__file__).parents[1]
PAGES = {path.name: path for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))}
TEXTS = {name: path.read_text("utf-8") for name, path in PAGES.items()}
#: The page whose files another page's commands use.
FILES_OF = {"README.md": "statement.md"}
#: What differs from run to run.
VARYING = re.compile(r"\(\d[\d,]* cases?, [\d.]+ s, seed \d+\)")


def blocks(page):
    """Each fenced block's language, file name and text."""
    return re.findall(r'^```(\w+)(?: title="(.*?)")?\n(.*?)^```', TEXTS[page], re.M | re.S)


def pattern(shown):
    """A line that is only `…` stands for any lines, and another `…` for any words."""
    lines = (
        r"(?:.*\n)*?" if line == "…" else ".*".join(map(re.escape, line.split("…"))) + "\n"
        for line in VARYING.sub("(…)", shown).splitlines()
    )
    return re.compile("^" + "".join(lines), re.M)


def command_of(words):
    """The command that some words begin with, and the words after it."""
    command = commands
    while isinstance(command, click.Group) and words:
        command, words = command.get_command(click.Context(command), words[0]), words[1:]
    return command, words


def options_of(command):
    yield from (name for parameter in command.params for name in parameter.opts)
    for name in command.list_commands(None) if isinstance(command, click.Group) else ():
        yield from options_of(command.get_command(None, name))


@pytest.mark.parametrize("page", [page for page in PAGES if "```console" in TEXTS[page]])
def test_a_session_prints_what_is_shown(page, harness, write, tmp_path):
    borrowed = [block for block in blocks(FILES_OF[page]) if block[1]] if page in FILES_OF else []
    for language, name, text in (*borrowed, *blocks(page)):
        if name:
            write(name, text)
        for step in re.split(r"(?m)^\$ ", text)[1:] if language == "console" else ():
            line, _, shown = step.partition("\n")
            program, *words = shlex.split(line)
            done = harness(*words, *["--seed", 1] * (words[0] in ("check", "locate")))
            assert (program, done.status < 2) == ("harness", True), done.err
            assert pattern(shown).search(done.out + done.err), done.out + done.err
            if fix := re.search("^To apply it: (.*)", done.out, re.M):
                subprocess.run(shlex.split(fix[1]), cwd=tmp_path, check=True)


@pytest.mark.parametrize("page", PAGES)
def test_commands_and_their_options_exist(page):
    scripts = "".join(text for language, _, text in blocks(page) if language == "sh")
    lines = re.findall(r"(?m)^harness ([^#\n]*)", scripts)
    for line in (*lines, *re.findall("`harness ([a-z][^`]*)`", TEXTS[page])):
        command, words = command_of(shlex.split(line))
        assert command, line
        assert {word for word in words if re.match("--?[a-z]", word)} <= {*options_of(command)}, (
            line
        )


def test_every_option_is_in_the_manual():
    manual = " ".join(TEXTS.values())
    missing = {name for name in options_of(commands) if name[0] == "-" and name not in manual}
    assert missing <= {"--version"}


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", TEXTS[page])
    for file, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", prose):
        target = PAGES[page].parent / file if file else PAGES[page]
        assert target.is_file(), file
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8").lower())
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings], file
