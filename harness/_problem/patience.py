"""How long a search waits for the reference to answer an input."""

import math

from harness._model.cases import Case
from harness._model.deadline import Stopwatch
from harness._model.sizes import Size

#: A reference that answers next to nothing gets ever more time, up to this many seconds.
_LONGEST = 4.0
#: A brief try has about this many seconds more than the reference's start-up.
_BRIEF = 0.02
#: Brief tries that give no answer may take this many seconds, and this share of the search.
_CREDIT, _LOST_SHARE = 0.5, 0.25


class Patience:
    """An input like one that was too slow still gets a brief try, since most such are quick."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        #: The least CPU seconds that a reference program has needed, if it has ever ended.
        self._least = math.inf
        self._answers = self._misses = 0
        #: The characters of the longest input that it has answered.
        self._longest = 0
        #: The inputs that took it too long, with their characters.
        self._too_slow: dict[Size, int] = {}
        #: The least seconds that an answer has taken, which is the reference's start-up.
        self._quickest = math.inf
        #: The seconds lost on brief tries that gave no answer, less what those that did have won.
        self._lost = 0.0
        self._has_just_missed = False
        self._stopwatch = Stopwatch()

    @property
    def seconds(self) -> float:
        """The CPU seconds that the reference gets. Some fill a large table whatever the input."""
        if self._seconds < 2 * self._least < _LONGEST:
            return float(2 ** math.ceil(math.log2(2 * self._least)))
        return self._seconds

    def note_run(self, seconds: float) -> None:
        self._least = min(self._least, seconds)

    def seconds_for(self, text: str) -> float | None:
        """How long the reference gets for this input. None if it is not to be asked."""
        if not self.is_likely_slow(text):
            return self.seconds
        if self._lost < _CREDIT + _LOST_SHARE * self._stopwatch.seconds:
            return self._brief
        self._miss()
        return None

    def is_likely_slow(self, text: str) -> bool:
        """Whether the reference has been too slow for an input no larger than this one."""
        if not self._too_slow:
            return False
        size = Size.of(text)
        return any(
            size.reaches(slow) or len(text) > 2 * max(characters, self._longest)
            for slow, characters in self._too_slow.items()
        )

    def note(self, case: Case, waited: float) -> None:
        """Learn from a case that the reference was asked about, and the wall time that it took."""
        was_brief, is_answered = self.is_likely_slow(case.text), case.answer is not None
        # After a stop, a runner may have to start again, and the next answer waits for that.
        if self._has_just_missed or (was_brief and not is_answered):
            self._lost += waited
        self._has_just_missed = was_brief and not is_answered
        if is_answered:
            self._answers += 1
            self._lost -= self._brief * was_brief
            self._longest = max(self._longest, len(case.text))
            self._quickest = min(self._quickest, waited)
            return
        if not was_brief:
            self._too_slow[Size.of(case.text)] = len(case.text)
        self._miss()

    @property
    def _brief(self) -> float:
        """A power of two, since a reference program has a runner for each time limit."""
        enough = min(self.seconds, _BRIEF + 2 * self._quickest)
        return min(self.seconds, 2.0 ** math.ceil(math.log2(enough)))

    def _miss(self) -> None:
        self._misses += 1
        if self._misses > 4 * self._answers + 2 and self.seconds < _LONGEST:
            self._seconds = 3 * self.seconds
            self._misses = 0
            self._too_slow.clear()
