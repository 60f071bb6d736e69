"""What an `OK` rests on, and what it lacks."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto

from harness._model.tally import Tally
from harness._model.verdicts import Limits

#: Answers are counted while there are no more different ones than this.
FEW_ANSWERS = 200


class Gap(StrEnum):
    """The gravest first."""

    REFUSED = auto()
    NO_REFERENCE = auto()
    HINTS = auto()
    SKIPPED_DATA = auto()
    LENIENT_CHECKER = auto()
    CUT = auto()
    OVERFLOW = auto()
    SPACING = auto()
    ONLY_STORED = auto()
    FEW_INPUTS = auto()
    SLOW_REFERENCE = auto()
    GIVEN_UP = auto()
    ONLY_CHECKER = auto()
    UNVALIDATED = auto()
    DRAFTED = auto()
    ONLY_SMALL = auto()
    COLD = auto()


class Step(StrEnum):
    """What an `OK` needs, and the deadline may cut short."""

    STORED = auto()
    NEW_CASES = auto()
    LIMITS = auto()
    SANITIZERS = auto()
    NEW_PROCESSES = auto()
    SLOW_ANSWERS = auto()
    CHECKER = auto()
    HASH_SEEDS = auto()
    WORST_CASE = auto()


@dataclass(frozen=True, kw_only=True)
class Coverage:
    #: Distinct cases by kind: stored, small, bulk, limit, target, mutant.
    kinds: dict[str, int]
    tally: Tally = field(default_factory=Tally)
    cut: tuple[Step, ...] = ()
    seen: tuple[str, ...]
    unseen: tuple[str, ...]
    worst_seconds: float
    worst_megabytes: float | None
    #: The judge's limits for the program's language.
    allowed: Limits
    sanitized: bool
    #: Whether the problem can make new inputs.
    generates: bool = False
    #: How often each answer came, the commonest first. None if there were many different ones.
    answers: Mapping[str, int] | None = None
    #: The lines of the program's statements that no case ran. None if that is not known.
    lines_not_run: tuple[int, ...] | None = None
    #: Each with a detail, such as a size. Those that follow from the fields above are left out.
    gaps: Mapping[Gap, str] = field(default_factory=dict)

    @property
    def distinct(self) -> Tally:
        """The tally of the distinct cases, which `kinds` counts."""
        return self.tally.scaled_to(sum(self.kinds.values()))

    def __add__(self, other: "Coverage") -> "Coverage":
        """What two searches of one program cover together."""
        memory = filter(None, (self.worst_megabytes, other.worst_megabytes))
        answers = Counter(self.answers) + Counter(other.answers)
        are_few = self.answers and other.answers and len(answers) <= FEW_ANSWERS
        mine, theirs = self.lines_not_run, other.lines_not_run
        lines: tuple[int, ...] | None = () if () in (mine, theirs) else None
        if mine and theirs:
            lines = tuple(line for line in mine if line in theirs)
        return replace(
            self,
            answers=dict(answers.most_common()) if are_few else None,
            lines_not_run=lines,
            kinds=dict(Counter(self.kinds) + Counter(other.kinds)),
            tally=self.tally + other.tally,
            cut=tuple(step for step in Step if step in self.cut + other.cut),
            seen=tuple(dict.fromkeys(self.seen + other.seen)),
            unseen=tuple(name for name in self.unseen if name in other.unseen),
            worst_seconds=max(self.worst_seconds, other.worst_seconds),
            worst_megabytes=max(memory, default=None),
            gaps={**self.gaps, **other.gaps},
        )
