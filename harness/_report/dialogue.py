"""The dialogue of an interactive finding."""

from harness._model.dialogue import Dialogue, Speaker
from harness._report.console import say, say_verbatim

#: A longer dialogue shows only so many of its first and last lines.
_FIRST, _LAST, _WIDTH = 10, 20, 200
#: The name and the colour of each side.
SPEAKERS = {Speaker.INTERACTOR: ("interactor", "cyan"), Speaker.PROGRAM: ("program", "yellow")}


def show_dialogue(dialogue: Dialogue) -> None:
    say(("dialogue", "bold"))
    if len(dialogue) > _FIRST + _LAST + 1:
        dialogue = (*dialogue[:_FIRST], None, *dialogue[-_LAST:])
    for line in dialogue:
        if line:
            name, colour = SPEAKERS[line.speaker]
            say_verbatim(
                (f"{name:>10} │ ", colour), line.text[:_WIDTH] + "…" * (len(line.text) > _WIDTH)
            )
        else:
            say((f"{'':10} ⋮", "dim"))
    if not dialogue:
        say(("Neither side said anything.", "dim"))
    say()
