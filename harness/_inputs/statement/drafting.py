"""A format from the samples and, if there is one, the statement."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from harness._inputs import Format, reads
from harness._inputs.inference import examples_among, priced_shapes
from harness._inputs.inference.describing import Describer, described
from harness._inputs.inference.fitting import fit
from harness._inputs.inference.layout import LISTED, SplitText
from harness._inputs.inference.shape import Shape
from harness._inputs.inference.widening import DRAFT, widened
from harness._inputs.notation import format_of
from harness._inputs.notation.description import Description, Note
from harness._inputs.notation.expressions import BadNotation
from harness._inputs.statement import filling
from harness._inputs.statement.claims import Reading, read_sentence
from harness._inputs.statement.naming import ColumnNames, Vocabulary, with_unique_names
from harness._inputs.statement.placing import Placer
from harness._inputs.statement.sections import Statement
from harness._inputs.statement.sheet import Sheet

#: So many layouts are written out in full, if they are no less likely than the best by this much.
_FINALISTS, _MARGIN = 4, 3.0
#: What it costs a layout that a sentence finds no place in it.
_UNPLACED = 0.7
_MOST_NOTES = 12


@dataclass(frozen=True)
class Sketch:
    description: Description
    #: Whether the statement had any part in it.
    is_from_statement: bool


def draft(
    samples: Sequence[str],
    statement: Statement | None = None,
    is_read_rightly: Callable[[Format], bool] | None = None,
) -> Sketch | None:
    """None if the samples fit no layout. `is_read_rightly` can veto all but the last resort."""
    samples = [sample for sample in samples if sample.strip()]
    examples = examples_among(samples, str)
    shapes = [
        pair
        for pair in priced_shapes(examples, is_thorough=bool(statement))
        if not pair[1].is_vague
    ]
    readings = [*map(read_sentence, with_unique_names(statement.sentences if statement else ()))]
    for drafts in (_from_statement(shapes, examples, readings), _from_samples(shapes, samples)):
        sound = (one for one in drafts if _reads_all(one.description, samples))
        if not (rivals := list(islice(sound, _FINALISTS if is_read_rightly else 1))):
            continue
        if is_read_rightly is None or len(rivals) == 1:
            return rivals[0]
        return next((r for r in rivals if is_read_rightly(format_of(r.description))), rivals[0])
    return None


def _reads_all(description: Description, samples: Sequence[str]) -> bool:
    with suppress(BadNotation):
        read = format_of(description)
        return all(reads(read, sample) for sample in samples)
    return False


def _from_samples(
    shapes: Sequence[tuple[float, Shape]], samples: Sequence[str]
) -> Iterator[Sketch]:
    texts = list(map(SplitText, samples))
    for _, guess in shapes:
        if shape := fit(guess.layout, texts):
            yield Sketch(described(widened(shape, DRAFT)), is_from_statement=False)


def _from_statement(
    shapes: Sequence[tuple[float, Shape]], samples: Sequence[str], readings: Sequence[Reading]
) -> Iterator[Sketch]:
    if not any(reading.sentence.section == "input" for reading in readings):
        return
    vocabulary = Vocabulary.of(readings)
    named = [(cost, shape, vocabulary.naming(shape)) for cost, shape in shapes]
    named.sort(key=lambda entry: entry[0] - entry[2].merit)
    finalists = []
    for cost, shape, naming in named[:_FINALISTS]:
        if cost - naming.merit <= named[0][0] - named[0][2].merit + _MARGIN:
            with suppress(BadNotation):
                description, unplaced = _written(shape, naming, vocabulary, samples, readings)
                finalists.append((cost - naming.merit + _UNPLACED * unplaced, description))
    for _, description in sorted(finalists, key=lambda pair: pair[0]):
        yield Sketch(description, is_from_statement=True)


def _written(
    shape: Shape,
    naming: ColumnNames,
    vocabulary: Vocabulary,
    samples: Sequence[str],
    readings: Sequence[Reading],
) -> tuple[Description, int]:
    """With the number of sentences that found no place in it."""
    # A list of its own is a node, and a column is in the node after its loop's.
    firsts = {
        column.node - (column.position != LISTED): vocabulary.firsts[name]
        for column, name in naming.names.items()
        if vocabulary.firsts.get(name) in (0, 2)
    }
    sheet = Sheet(Describer(shape, naming.names, firsts), samples)
    filling.guess_kinds(sheet, naming, readings)
    placer = Placer(sheet, vocabulary, naming, readings)
    placer.place()
    filling.settle_lengths(sheet, vocabulary.counts)
    filling.guess_labels(sheet, readings)
    filling.fill_from_sentences(sheet, placer, naming, readings)
    left = (
        r.sentence.text for at, r in enumerate(readings) if r.says_more or at in placer.unplaced
    )
    kinds = (f"A line may also be: {form}" for form in vocabulary.kinds_missing_from(shape))
    notes = [Note(text) for text in dict.fromkeys([*kinds, *left])][:_MOST_NOTES]
    filling.guess_habits(sheet, has_notes=bool(notes))
    filling.guess_symmetry(sheet)
    filling.guess_bounds(sheet)
    filling.tidy(sheet)
    return (*sheet.description, *notes), len(placer.unplaced)
