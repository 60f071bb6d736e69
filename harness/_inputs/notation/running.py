"""Following a plan through an input: to parse it, or to invent it."""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import partial
from itertools import chain, islice
from typing import Any, NoReturn

from harness._inputs import structures
from harness._inputs.fields import Integer, OneOf, Real, Word
from harness._inputs.notation.arithmetic import UNDEFINED
from harness._inputs.notation.description import EmptyLine
from harness._inputs.notation.expressions import Expression
from harness._inputs.notation.pins import pinned
from harness._inputs.notation.plan import (
    SLACK,
    VAST,
    Branches,
    Check,
    Fields,
    Repeat,
    Step,
    Variable,
)
from harness._inputs.notation.planning import Plan
from harness._inputs.notation.properties import Board
from harness._inputs.outline import Axis, Label
from harness._inputs.recorder import TokenRecorder
from harness._inputs.tokens import TokenInventor, fail
from harness._model.errors import InvalidInput

#: Values that break a rule are drawn again so often, and so many of their neighbours are tried.
_REDRAWS, _NEIGHBOURS = 40, 100
#: A count can ask for any number of empty lists, and no input has more lines than this.
_MOST_LINES = 3_000_000
#: Words of no more letters than this, one below another, are invented as a grid.
_GRID_LETTERS = 10


class Misfit(InvalidInput):
    """An input does not fit one line of its description."""

    def __init__(self, message: str, line: int = 0) -> None:
        super().__init__(message)
        self.line = line

    @property
    def input_line(self) -> int:
        return int(str(self).partition(":")[0].removeprefix("line "))


class _Walk:
    """What parsing and inventing share: the order of the steps, and the values so far."""

    def __init__(self, plan: Plan, recorder: TokenRecorder, slack: int) -> None:
        self._plan, self._recorder = plan, recorder
        self.values: dict[str, Any] = {SLACK.text: slack}
        #: The description's line that is being followed.
        self._line = 0
        self._round = 0

    def run(self) -> None:
        try:
            self._steps(self._plan.steps)
            self._line = 0
            self._recorder.source.finish()
        except InvalidInput as error:
            raise Misfit(str(error), self._line) from None

    def _fields(self, fields: Fields) -> None:
        raise NotImplementedError

    def _word(self, options: Sequence[str]) -> str:
        raise NotImplementedError

    def _rounds(self, repeat: Repeat) -> Iterator[int]:
        """It may read all the rounds itself, and yield none."""
        raise NotImplementedError

    def _steps(self, steps: Sequence[Step]) -> None:
        for step in steps:
            if step is None:
                self._recorder.newline()
            elif isinstance(step, Fields):
                self._line = step.line
                self._fields(step)
                for total, term in step.terms:
                    self.values[total.key] += self._computed(term)
            elif isinstance(step, Repeat):
                self._repeat(step)
            elif isinstance(step, Branches):
                self._line = step.line
                self._steps(step.steps[self._word([*step.steps])])
            elif isinstance(step, EmptyLine) and (self._round or not step.between):
                self._recorder.newline()

    def _repeat(self, repeat: Repeat) -> None:
        self._line, values = repeat.line, self.values
        values.update((variable.key, make()) for variable, make in repeat.fresh)
        lists: dict[str, list[Any]] = {variable.key: [] for variable in repeat.variables}
        index, is_ended_by_line = repeat.index.key, isinstance(repeat.end, tuple)
        for number in self._rounds(repeat):
            self._round, start = number, self._recorder.line_number
            values[index] = number + repeat.first
            if start > _MOST_LINES:
                self._fail("the input has too many lines")
            self._steps(repeat.body)
            if is_ended_by_line and self._recorder.words_on(start) == repeat.end:
                self._fail(f"only the last line is {' '.join(repeat.end)}")
            for key, some in lists.items():
                if key in values:
                    some.append(values.pop(key))
        values.pop(index, None)
        for key, some in lists.items():
            values.setdefault(key, some)
        if is_ended_by_line:
            for word in repeat.end:
                self._word([word])
            self._recorder.newline()
        self._require(repeat.checks)

    def _count(self, repeat: Repeat) -> int:
        count = self._computed(repeat.length)
        if count < 0 or count != int(count):
            self._fail(f"nothing can be repeated {count} times")
        return int(count)

    def _hidden_count(self, repeat: Repeat) -> Variable:
        return self._plan.resolver.variables(repeat.count)[0]

    def _computed(self, compute: Any) -> Any:
        try:
            return compute(self.values) - 0
        except UNDEFINED:
            self._fail("a count or a sum cannot be computed")

    def _broken(self, checks: Sequence[Check]) -> Check | None:
        for check in checks:
            try:
                if not check.holds(self.values):
                    return check
            except (ArithmeticError, TypeError):
                return check
            except (LookupError, ValueError):
                pass  # it speaks of an item that this input does not have
        return None

    def _require(self, checks: Sequence[Check]) -> None:
        if checks and (check := self._broken(checks)):
            self._line = check.line
            self._fail(f"this breaks the rule {check.text}")

    def _fail(self, message: str) -> NoReturn:
        fail(self._recorder.source, message)


class Parsing(_Walk):
    def __init__(self, plan: Plan, recorder: TokenRecorder) -> None:
        super().__init__(plan, recorder, VAST)
        self._axes: dict[Expression, Axis] = {}

    def _word(self, options: Sequence[str]) -> str:
        return self._recorder.take(OneOf(options))

    def _fields(self, fields: Fields) -> None:
        for part in fields.parts:
            if isinstance(part, str):
                self._word([part])
            else:
                self.values[part.key] = self._value(part)
                self._require(part.checks)

    def _value(self, variable: Variable) -> Any:
        recorder = self._recorder
        if options := variable.options + variable.special * bool(variable.options):
            word = self._word([*map(str, options)])
            return word if isinstance(options[0], str) else int(word)
        if variable.length:
            return self._letters(variable, variable.length)
        low, high = variable.bounds(self.values)
        if variable.places:
            least, most = (Decimal(f"{end}e-{variable.places}") for end in (low, high))
            return Fraction(recorder.take(Real(least, most, variable.places)))
        field = Integer(low, high, variable.special)
        if not variable.is_size:
            return int(recorder.take(field, label=self._label(variable)))
        axis = self._axes[variable.ref] = recorder.axis(free=True)
        axis.length = int(recorder.take(field, counts=axis))
        return axis.length

    def _letters(self, variable: Variable, length: Variable) -> str:
        low, high = length.bounds(self.values)
        exact = next((one for one in length.lows if one in length.highs), None)
        axis = (
            self._recorder.axis(free=True, most=high) if exact is None else self._axis(exact, low)
        )
        field = Word(low, high, "".join(dict.fromkeys([*variable.alphabet, *variable.special])))
        word = self._recorder.take_word(field, axis, variable.alphabet)
        axis.length = self.values[length.key] = len(word)
        self._require(length.checks)
        return word

    def _axis(self, count: Expression, length: int) -> Axis:
        """That of the size which `count` names. All the rows of a board share their columns."""
        axis = self._axes.get(count)
        if not axis or axis.length != length:
            axis = self._axes[count] = self._recorder.axis(length)
        return axis

    def _label(self, variable: Variable) -> Label | None:
        if variable.names and (axis := self._axes.get(variable.names[0].ref)):
            return Label(axis, variable.names[1])
        axis = self._axes.get(variable.ref) if variable.is_permutation else None
        return Label(axis, vital=True) if axis else None

    def _rounds(self, repeat: Repeat) -> Iterator[int]:
        recorder, values = self._recorder, self.values
        values[repeat.left.key] = 0
        if repeat.end:
            hidden = self._hidden_count(repeat)
            low, high = (end + 1 - repeat.first for end in hidden.bounds(values))
            axis = recorder.axis(free=True, most=high)
            yield from recorder.along(axis, recorder.source.repeat(low, high, repeat.end))
            values[hidden.key] = axis.length - 1 + repeat.first
            self._require(hidden.checks)
            return
        count = self._count(repeat)
        if columns := repeat.columns(values):
            recorder.note_board(count, columns)
        item = repeat.item if repeat.is_list and repeat.plain and count else None
        if item and (plain := recorder.take_plain(count, *item.bounds(values))) is not None:
            values[item.key] = plain
            return
        for variable in repeat.variables:
            if variable.is_permutation and variable.scope[-1] is repeat:
                self._axes[variable.ref] = recorder.axis(count)
        is_shared = repeat.is_list or repeat.count in self._axes
        axis = self._axis(repeat.count, count) if is_shared else recorder.axis(count)
        yield from recorder.along(axis, range(count))


class Inventing(_Walk):
    def __init__(self, plan: Plan, recorder: TokenRecorder, generator: TokenInventor) -> None:
        super().__init__(plan, recorder, 0)
        self._generator = generator
        #: Values that were invented together, for the rounds to come.
        self._arranged: dict[Variable, Iterator[Any]] = {}

    def _write(self, text: str, tokens: int = 1) -> None:
        self._generator.spend(tokens + len(text) // 20)
        self._recorder.write(text)

    def _word(self, options: Sequence[str]) -> str:
        self._write(word := options[self._generator.index(len(options))])
        return word

    def _rounds(self, repeat: Repeat) -> Iterator[int]:
        generator, values = self._generator, self.values
        if repeat.end:
            hidden = self._hidden_count(repeat)
            values[hidden.key] = generator.length(*hidden.bounds(values))
            self._require(hidden.checks)
        count = self._count(repeat)
        generator.afford(count)
        arrangers, cell = repeat.arrangers, repeat.cell
        if cell and 0 < len(cell.alphabet) <= _GRID_LETTERS and not (arrangers or cell.is_balanced):
            arrangers = [Board(repeat, cell)]
        found: dict[Variable, Sequence[Any]] = {}
        for arranger in arrangers:
            found |= {v: some for v, some in arranger(generator, count, values).items() if some}
        for variable in repeat.variables:
            if variable.pins and len(variable.pins[0].indices) == 1 + (variable is cell):
                some = found.get(variable) or self._together(repeat, variable, count)
                found[variable] = pinned(some, variable.pins, values, repeat.columns(values) or 0)
        self._arranged |= {variable: iter(some) for variable, some in found.items() if some}
        if count and repeat.plain:
            self._write_plain(repeat, count)
            return
        for index in range(count):
            values[repeat.left.key] = count - index - 1
            yield index
        values.pop(repeat.left.key, None)

    def _together(self, repeat: Repeat, variable: Variable, count: int) -> Sequence[Any]:
        """All the values of a list, a table or a grid. Nothing if it is none of those."""
        if variable is not (repeat.cell or repeat.item) or (variable.length and not repeat.cell):
            return ()
        return Board(repeat, variable)(self._generator, count, self.values).get(variable, ())

    def _write_plain(self, repeat: Repeat, count: int) -> None:
        """Invent whole columns, which is several times quicker."""
        items = repeat.plain
        columns = [self._column(item, count, is_alone=len(items) == 1) for item in items]
        rows = list(islice(zip(*columns, strict=False), count))
        for item, column in zip(items, zip(*rows, strict=True), strict=True):
            self.values[item.key] = list(column)
        lines = map(" ".join(["%d"] * len(items)).__mod__, rows)
        if repeat.is_list:
            self._write(" ".join(lines), count * len(items))
        else:
            self._generator.spend(count * len(items))
            self._recorder.write_lines(lines)

    def _column(self, item: Variable, count: int, *, is_alone: bool) -> Iterable[int]:
        low, high = item.bounds(self.values)
        some = [*islice(self._arranged.get(item, ()), count)]
        if low > high or any(not low <= x <= high and x not in item.special for x in some):
            self._fail(f"no integer is from {low} to {high}")
        if item.names and not is_alone:  # the two ends of an edge or a range take turns
            return chain(some, iter(partial(self._draw, item, low, high, 0), None))
        return some + structures.array(self._generator, count - len(some), low, high, False, False)

    def _fields(self, fields: Fields) -> None:
        for attempt in range(_REDRAWS):
            words = [self._part(part, attempt) for part in fields.parts]
            if None not in words and (not fields.unique or self._is_new(fields)):
                self._write(" ".join(filter(None, words)), len(words))
                return
            self._generator.spend(0 if attempt < 2 else 1)
        self._fail("no values were found that keep the rules")

    def _is_new(self, fields: Fields) -> bool:
        records = [(self.values[seen.key], record(self.values)) for seen, record in fields.unique]
        if any(record in seen for seen, record in records):
            return False
        for seen, record in records:
            seen.add(record)
        return True

    def _part(self, part: Variable | str, attempt: int) -> str | None:
        """After the first attempt, a value is drawn evenly, whatever the input's style."""
        if isinstance(part, str):
            return part
        arranged = (
            next(self._arranged[part], None) if part in self._arranged and not attempt else None
        )
        if part.options or part.length:
            value = self._text(part, attempt) if arranged is None else arranged
            if part.length and not part.options:
                self.values[part.length.key] = len(value)
            self.values[part.key] = value
            checks = [*part.checks, *(part.length.checks if part.length else ())]
            return None if value == "" or self._broken(checks) else str(value)
        low, high = part.bounds(self.values)
        if low > high:
            return None
        value = self._draw(part, low, high, attempt) if arranged is None else arranged
        if value not in part.special:
            value = min(max(value, low), high)
        if (value := self._nearest(part, value, low, high, part.checks)) is None:
            return None
        return f"{Decimal(f'{value}e-{part.places}'):f}" if part.places else str(value)

    def _nearest(
        self, variable: Variable, value: int, low: int, high: int, checks: Sequence[Check]
    ) -> int | None:
        """The nearest number that passes the checks, which is then the variable's value."""
        for step in range(min(_NEIGHBOURS, 2 * (high - low)) + 1):
            near = value + (step // 2 if step % 2 == 0 else -(step + 1) // 2)
            if low <= near <= high or not step:
                places = variable.places
                self.values[variable.key] = Fraction(near, 10**places) if places else near
                if not checks or not self._broken(checks):
                    return near
        return None

    def _draw(self, variable: Variable, low: int, high: int, attempt: int) -> int:
        generator = self._generator
        if variable.is_size:
            size = structures.size(generator, low, high)
            return size if attempt < 2 else low + generator.index(size - low + 1)
        if attempt:
            return low + generator.index(high - low + 1)
        is_place = variable.names or (variable.scope and variable.follows(variable.scope[-1].index))
        if is_place and low in (0, 1) and {"path", "star"} & {*generator.patterns}:
            return low + structures.index(generator, high - low + 1)
        return generator.value(low, high)

    def _text(self, variable: Variable, attempt: int) -> Any:
        generator, options = self._generator, variable.options or variable.alphabet

        def one() -> Any:
            count = len(options)
            return options[generator.index(count) if attempt else generator.value(0, count - 1)]

        if variable.options or not (length := variable.length):
            return one()
        low, high = length.bounds(self.values)
        if low > high:
            return ""
        size = low if low == high else generator.length(low, high)
        size = (
            self._nearest(length, size + (attempt > 9 and size < high), low, high, length.checks)
            or 0
        )
        generator.afford(size // 4)
        if variable.is_balanced:
            pairs = (size + (size < high)) // 2
            return structures.brackets(generator, pairs) if low <= 2 * pairs <= high else ""
        if not variable.has_distinct_letters:
            letters = [one() for _ in range(size)]
        elif low <= len(options):
            letters = [options[at] for at in structures.sample(generator, size, len(options))]
        else:
            return ""
        if variable.is_numeral and letters[1:] and letters[0] == "0":
            letters[0] = min({*options} - {"0"}, default="0")
        if variable.special and not any(r.cell is variable for r in variable.scope):
            usual = next((letter for letter in options if letter not in variable.special), "")
            letters = [usual if letter in variable.special else letter for letter in letters]
            places = structures.sample(generator, len(variable.special), size)
            for piece, at in zip(variable.special, places, strict=False):
                letters[at] = piece
        pins = [pin for pin in variable.pins if len(pin.indices) == 1]
        return "".join(pinned(letters, pins, self.values, 0))
