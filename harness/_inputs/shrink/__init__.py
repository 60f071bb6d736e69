"""The state of a shrink. A pass is a function that proposes inputs to it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from harness._inputs.outline import Outline
from harness._model.cases import Case
from harness._model.deadline import Deadline, OutOfTime
from harness._model.errors import InvalidInput

#: Gives the outline of the best input as it is now.
View = Callable[[], Outline]

#: Passes that try pairs of things are for inputs with no more tokens than this.
FEW_TOKENS = 200
_BACKGROUND = str.maketrans("", "", ".0 \n")


def order(text: str) -> tuple[int, int, int, str]:
    """Which input is smaller: fewer tokens, then fewer characters, then more background."""
    return len(text.split()), len(text), len(text.translate(_BACKGROUND)), text


def runs(length: int, *, narrowest: int = 1) -> Iterator[tuple[int, int]]:
    """The start and width of runs to delete: wide ones first, each width from the end back.

    Going backwards, a deletion does not move the runs of that width that are still to come.
    """
    width = length
    while width >= narrowest:
        # Some things only go in pairs, such as brackets, and a pair may start anywhere.
        step = 1 if width == 2 and length <= 40 else width
        yield from ((start, width) for start in [*range(length - width, 0, -step), 0])
        width = 2 if width == 3 else width // 2


def until_stuck(rounds: Sequence[Callable[[], object]], best: Callable[[], object]) -> None:
    """Run the rounds until none changes the best, going back to the first after each that does."""
    level = 0
    while level < len(rounds):
        before = best()
        rounds[level]()
        level = level + 1 if best() is before else 0


class Shrinker:
    def __init__(
        self,
        case: Case,
        solve: Callable[[str], Case],
        fails: Callable[[Case], bool],
        check_outer_time: Callable[[], None] = lambda: None,
    ) -> None:
        """A shrink within other work checks that work's time, as invalid inputs never get to it."""
        #: Always valid, never doubtful unless the first was, and failing.
        self.best = case
        #: Every best so far, oldest first.
        self.history = [case]
        #: How many times the program has run.
        self.runs = 0
        self._solve = solve
        self._fails = fails
        self._best_order = order(case.text)
        self._known = {hash(case.text): True}
        self._deadline = Deadline()
        self._check_outer_time = check_outer_time

    def attempt(self, text: str) -> bool:
        """Try an input, and say whether it became the best."""
        self.check_time()
        if order(text) >= self._best_order:
            return False
        before = self.best
        self.still_fails(text)
        return self.best is not before

    def still_fails(self, text: str) -> bool:
        """Try an input of any size, for passes that have their own idea of simpler."""
        self.check_time()
        key = hash(text)
        if key not in self._known:
            try:
                self._known[key] = self.consider(self._solve(text))
            except InvalidInput:
                self._known[key] = False
        return self._known[key]

    def consider(self, case: Case) -> bool:
        """Try a case that is already solved, and say whether it fails."""
        self.check_time()
        key = hash(case.text)
        if key not in self._known:
            self.runs += 1
            self._known[key] = not case.trust.guesses and self._fails(case)
            if self._known[key] and (rank := order(case.text)) < self._best_order:
                self.best, self._best_order = case, rank
                self.history.append(case)
        return self._known[key]

    def check_time(self) -> None:
        self._deadline.check()
        self._check_outer_time()

    @contextmanager
    def within(self, seconds: float) -> Iterator[None]:
        """Leave the block once it has taken this long. An enclosing limit still applies."""
        outer = self._deadline
        self._deadline = outer.within(seconds)
        try:
            yield
        except OutOfTime:
            pass
        finally:
            self._deadline = outer
