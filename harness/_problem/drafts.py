"""A problem's input in the notation: from its `input.format`, or drafted from its statement."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from harness._inputs import Format, Parsed, invent, outline, parse
from harness._inputs.choices import RandomChoices
from harness._inputs.notation import format_of
from harness._inputs.notation.bearing import lines_that_bear
from harness._inputs.notation.description import has_guesses
from harness._inputs.notation.parsing import BadLine, parse_description
from harness._inputs.notation.running import Misfit
from harness._inputs.outline import Outline
from harness._model.deadline import Deadline
from harness._model.errors import HarnessError, InvalidInput
from harness._model.guesses import Guess
from harness._model.text import read_input, read_text, shown
from harness._problem.functions.format import guess_format
from harness._problem.functions.readme import Readme, read_readme
from harness._problem.functions.values import arguments_in
from harness._problem.samples import Sample
from harness._problem.spec import ProblemSpec
from harness._problem.statements import statement_in

if TYPE_CHECKING:
    from harness._inputs.statement.drafting import Sketch

#: What a program prints for an input, or None if it fails on it.
Answering = Callable[[str], str | None]

_QUESTION = "Is this input allowed?"
#: So many small inputs show whether a program reads a layout to its end and no further.
_TRIALS = 8
#: A program that is slow to start gets fewer, in about so many seconds.
_TRIAL_SECONDS = 1.0


@dataclass(frozen=True)
class Draft:
    """A format that nobody has vouched for. It makes inputs, but never rejects another's."""

    read: Format
    #: What each of its inputs rests on.
    guess: Guess
    #: Whether it is known to lack something, and is not only unconfirmed.
    is_doubtful: bool


class FormatFile:
    """Raises `HarnessError` if the file is not in the notation."""

    def __init__(self, path: Path) -> None:
        self._name, text = shown(path), read_input(path)
        self._lines = text.split("\n")
        try:
            self._description = parse_description(text)
            self.read = format_of(self._description)
        except BadLine as error:
            raise HarnessError(f"{self._name}: {error}\n{self._quoted(error.number)}") from None
        self.has_guesses = has_guesses(self._description)

    def parse(self, text: str) -> Parsed:
        return parse(self.read, text)

    def outline(self, text: str) -> Outline:
        return outline(self.read, text)

    def require_fit(self, samples: Iterable[Sample]) -> None:
        for sample in samples:
            try:
                parse(self.read, sample.text)
            except Misfit as error:
                raise HarnessError("\n".join(self._refusal(sample, error))) from None

    def _refusal(self, sample: Sample, error: Misfit) -> Iterator[str]:
        yield f"{self._name} rejects the sample {sample.origin}: {error}"
        if error.line:
            yield self._quoted(error.line)
        for line in sample.text.split("\n")[error.input_line - 1 : error.input_line]:
            yield f"  {sample.origin}, line {error.input_line}: {line[:200]}"

    def draft(self, samples: Sequence[str]) -> Draft:
        guess = Guess(
            _QUESTION,
            f"{self._name} still has guesses.",
            f"Correct what has a ? in {self._name} from the statement, and remove each ?.",
            details_of=partial(lines_that_bear, self._description, samples),
        )
        return Draft(self.read, guess, is_doubtful=True)

    def _quoted(self, number: int) -> str:
        return f"  {self._name}, line {number}: {self._lines[number - 1].strip()[:200]}"


def sketched(
    samples: Sequence[Sample],
    statement: Path | None,
    answer: Answering | None,
    warn: Callable[[str], None],
) -> "Sketch | None":
    from harness._inputs.statement.drafting import draft

    texts = [sample.text for sample in samples if sample.text.strip()]
    if not texts:
        return None
    sketch = draft(
        texts,
        statement_in(statement) if statement else None,
        partial(is_read_rightly, answer, min(texts, key=len)) if answer else None,
    )
    if statement and not sketch:
        warn(f"The samples fit no layout that we know, so {statement.name} was not used.")
    elif statement and sketch and not sketch.is_from_statement:
        warn(
            f"{statement.name} has no section on the input in English or Korean, "
            "so the format was drafted from the samples alone."
        )
    return sketch


def draft_of(sketch: "Sketch", statement: Path, samples: Sequence[str]) -> Draft:
    source = statement.name if sketch.is_from_statement else "the samples"
    guess = Guess(
        _QUESTION,
        f"The input's format was drafted from {source}, and you have not confirmed it.",
        "To see the format and keep it, run `harness draft`.",
        details_of=partial(lines_that_bear, sketch.description, samples, is_all_guessed=True),
    )
    return Draft(format_of(sketch.description), guess, has_guesses(sketch.description))


def is_read_rightly(answer: Answering, sample: str, read: Format) -> bool:
    """Whether a right program takes a format's inputs as it takes a sample.

    On most of them it must not fail, nor read past the end, nor stop short of it.
    """

    def habits(text: str) -> tuple[bool, bool] | None:
        """Whether more lines change nothing, and whether the last line matters."""
        if (whole := answer(text)) is None:
            return None
        shorter = text[: text.rstrip("\n").rfind("\n") + 1]
        return answer(text + "1 1 1 1\n" * 4) == whole, answer(shorter) != whole

    random, found, enough = Random(0), [], Deadline.after(_TRIAL_SECONDS)
    for _ in range(5 * _TRIALS):
        try:
            found.append(habits(invent(read, RandomChoices(random, 4, "few", first=3)).text))
        except InvalidInput:
            continue
        if len(found) == _TRIALS or enough.has_passed:
            break
    if not (found and (usual := habits(sample))):
        return True
    alike = sum(bool(one and one[0] >= usual[0] and one[1] >= usual[1]) for one in found)
    return 2 * alike > len(found)


def draft_of_function(spec: ProblemSpec, samples: Sequence[str]) -> Draft | None:
    """None if the examples show no form, or if the user has a generator and wants no more."""
    assert spec.signature
    if spec.generators and not (spec.infer or spec.validators):
        return None
    readme = read_readme(read_text(spec.statement)) if spec.statement else Readme()
    calls = [arguments_in(sample) for sample in samples]
    calls = [call for call in calls if len(call) == len(spec.signature.parameters)]
    if not (found := guess_format(spec.signature, readme, calls)):
        return None
    sources = [spec.statement.name] if spec.statement else []
    sources += ["the samples" if calls else "the signature"] * (not readme.examples)
    guess = Guess(
        _QUESTION,
        f"The input was inferred from {' and '.join(sources)}.",
        "If the statement allows it, save the arguments in a file, one JSON value a line, "
        "and keep that with `harness corpus add`.",
        found[1],
    )
    return Draft(found[0], guess, is_doubtful=False)
