"""The cases of a corpus, and what is wrong with them."""

import os
from collections.abc import Sequence

from harness._corpus.curate import Fault
from harness._corpus.store import Corpus, Entry
from harness._model.text import shown
from harness._report.as_json import show_json
from harness._report.console import counted, say, say_verbatim, show_table


def show_entries(corpora: Sequence[Corpus], *, as_json: bool) -> None:
    entries = [(corpus, entry) for corpus in corpora for entry in corpus.entries()]
    if as_json:
        show_json(_fields(corpus, entry) for corpus, entry in entries)
    elif entries:
        rows = [[c.folder.name, e.name, _size(e), _notes(c, e)] for c, e in entries]
        show_table(["problem", "name", "bytes", "notes"], rows)
    else:
        say("The corpus is empty. Add a case with: harness corpus add FILE")


def show_entry(corpus: Corpus, entry: Entry, *, as_json: bool) -> None:
    text, answer = entry.text(), entry.answer()
    if as_json:
        show_json([{**_fields(corpus, entry), "input": text, "expected": answer}])
        return
    say((shown(entry.path), "bold"))
    if notes := _notes(corpus, entry):
        say((notes, "dim"))
    say_verbatim("\n", text.removesuffix("\n"))
    if answer is not None:
        say(("\nexpected\n", "bold"), answer.removesuffix("\n"))


def show_faults(faults: Sequence[Fault], verified: int, *, as_json: bool) -> None:
    if as_json:
        show_json(({"path": shown(f.path), "message": f.reason} for f in faults), cases=verified)
        return
    for fault in faults:
        say(("✗ ", "bold red"), f"{shown(fault.path)}: {fault.reason}")
    if faults:
        say(f"{counted(len(faults), 'fault')} in {counted(verified, 'case')}")
    else:
        say(("✓ OK", "bold green"), f", {counted(verified, 'case')} verified")


def _fields(corpus: Corpus, entry: Entry) -> dict[str, object]:
    return {
        "problem": corpus.folder.name,
        "name": entry.name,
        "path": shown(entry.file),
        "builtin": corpus.is_built_in(entry),
        "notes": entry.notes(),
    }


def _notes(corpus: Corpus, entry: Entry) -> str:
    notes = entry.notes()
    parts = [
        corpus.is_built_in(entry) and "built in",
        notes.get("origin"),
        "program" in notes and f"{notes.get('verdict')} in {notes['program']}",
        notes.get("comment"),
    ]
    return " ".join(" · ".join([str(part) for part in parts if part]).split())


def _size(entry: Entry) -> str:
    try:
        return f"{os.stat(entry.file).st_size:,}"  # noqa: PTH116 (see Entry)
    except OSError:
        return "?"
