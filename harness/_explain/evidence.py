"""The cases that edits are judged on, and what the user's program does on each."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, islice, repeat, zip_longest
from pathlib import Path
from random import Random
from typing import Self, TypeVar

from harness._inputs.mutation import Editable, Mutator
from harness._model.cases import Case, Kind, Request, Stream
from harness._model.deadline import Deadline, OutOfTime
from harness._model.errors import InvalidInput
from harness._model.verdicts import Verdict
from harness._problem.problem import Problem
from harness._search.candidate import Outcome
from harness._search.sources import sources, streams
from harness._search.sources.mix import BULK_ONLY, mix
from harness._search.sources.space import Sources, Space

T = TypeVar("T")

#: An everyday input has at most this many characters, and this much work.
_EVERYDAY, _EVERYDAY_WORK = 700, 5_000
_EVERYDAY_SHARES = {Kind.SMALL: 0.2, Kind.BULK: 0.8}
#: Bulk cases come in runs of one shape, of which one is taken for about this much work.
_SPACING = 2_000
#: What an effort that gave no case is charged.
_WASTE = 300
_RELATIVE = "an edit of a failure"


@dataclass(frozen=True, eq=False)
class Example:
    case: Case
    output: str
    verdict: Verdict
    seconds: float = 0.0
    #: If the program was traced: the blocks that it reached, and how often it entered any.
    blocks: frozenset[int] | None = None
    steps: int = 0

    @classmethod
    def of(cls, outcome: Outcome) -> Self:
        return cls(outcome.case, outcome.run.output, outcome.verdict, outcome.run.seconds)

    @property
    def failed(self) -> bool:
        return self.verdict is not Verdict.OK

    @property
    def related(self) -> bool:
        """Whether it is a small edit of another failure, and so shares its accidents."""
        return self.case.origin == _RELATIVE

    @property
    def is_small(self) -> bool:
        return len(self.case.text) <= _EVERYDAY

    @property
    def is_too_long(self) -> bool:
        """Whether it is a wrong answer with more words than the right one."""
        is_wrong = self.verdict is Verdict.WA and self.case.answer is not None
        return is_wrong and len(self.output.split()) > len((self.case.answer or "").split())

    @property
    def start(self) -> str:
        """The first word of the right answer."""
        return "".join((self.case.answer or "").split(maxsplit=1)[:1])

    def reaches(self, blocks: frozenset[int]) -> bool:
        """Code that lies in no block may run on any case."""
        return self.blocks is None or not blocks or not self.blocks.isdisjoint(blocks)


class Evidence:
    """Each source of cases ends after so much work, which is the same on every machine."""

    def __init__(
        self, problem: Problem, program: Path, run: Callable[[Case], Example | None], first: Example
    ) -> None:
        """`run` gives None for a case that tells nothing. The first example is the finding."""
        self.examples = [first]
        self._problem, self._run = problem, run
        self._request = Request(seed=0, program=program)
        self._random = Random(0)
        self._seen = {first.case.text}
        #: Guessed inputs will do if the finding is one, or if the problem has no others.
        self._allows_guesses = bool(first.case.trust.guesses) or not problem.validates

    def admit(self, example: Example) -> None:
        if example.case.text not in self._seen:
            self._seen.add(example.case.text)
            self.examples.append(example)

    def gather(self, cases: Iterable[Case], deadline: Deadline, *, most: int | None = None) -> None:
        with suppress(OutOfTime), self._problem.keeping_to(deadline):
            deadline.check()
            for case in islice((case for case in cases if case.text not in self._seen), most):
                if self._problem.can_judge(case) and (example := self._run(case)):
                    self.admit(example)
                deadline.check()

    def chosen(self, *, failed: bool, cost: Callable[[Example], int]) -> list[Example]:
        """The failures or the passes: the cheap ones first, and varied within each cost."""
        groups: defaultdict[object, list[Example]] = defaultdict(list)
        for example in self.examples:
            if example.failed is failed:
                groups[example.related, example.case.answer].append(example)
        varied, first = interleaved(*groups.values()), self.examples[0]
        # A pass whose answer begins like a failure's is a near miss, which tells the most.
        starts = {example.start for example in self.examples if example.failed}
        near, far = ([e for e in varied if (e.start in starts) is on] for on in (True, False))
        return sorted(interleaved(near, far), key=lambda e: (e is not first, cost(e)))

    def fresh(self, work: int) -> Iterator[Case]:
        """A hundred cases tell more if they come from many shapes, and none is a long game."""
        spacing, heaviest = 0, max(_EVERYDAY_WORK, 2 * self.examples[0].case.work)
        for case in self._within(self._everyday, work):
            spacing += case.work if case.kind is Kind.BULK and self._problem.format else _SPACING
            if spacing >= _SPACING and case.work <= heaviest:
                spacing = 0
                yield case

    def relatives(self, work: int) -> Iterator[Case]:
        """Failures with a small change: near misses, and near repeats."""
        if space := self._small.space:
            space.prepare()
            # A mistake that shows only in long games needs as many of them as any other does.
            first = self.examples[0]
            work *= min(8, 1 + first.case.work // _EVERYDAY_WORK) if first.is_small else 1
            # Even a mutant that turns out invalid has been read.
            attempts = repeat(space, work // (_WASTE + 2 * len(first.case.text)))
            yield from self._within(map(self._relative, attempts), work)

    def limits(self, work: int) -> Iterator[Case]:
        chosen = [stream for stream in self._streams if stream.kind is Kind.LIMIT]
        return self._within(chain(*(islice(s.cases, s.essential) for s in chosen)), work)

    def assorted(self, work: int) -> Iterator[Case]:
        """Every source that a rare mistake may show in, the likeliest first."""
        found = [
            self._within(mix(self._small.streams, BULK_ONLY), work // 2),
            self.relatives(work // 6),
            self._within(mix(self._streams, {Kind.LIMIT: 1.0}), work // 6),
            self._within(mix(self._streams, {Kind.TARGET: 1.0}), work),
        ]
        # If no new everyday case has failed, the mistake may show only at a bound.
        is_common = any(e.failed and not e.related for e in self.examples[1:])
        return chain(*(found if is_common else reversed(found)))

    @cached_property
    def _streams(self) -> list[Stream]:
        return streams(self._problem, self._request)

    @cached_property
    def _small(self) -> Sources:
        return sources(self._problem, replace(self._request, longest=_EVERYDAY))

    @cached_property
    def _everyday(self) -> Iterator[Case | None]:
        return mix(self._small.streams, _EVERYDAY_SHARES)

    def _relative(self, space: Space) -> Case | None:
        random, first = self._random, self.examples[0]
        small = (e for e in self.examples if e.failed and e.case.work <= 2 * first.case.work)
        with suppress(InvalidInput):
            found = Editable(space.outline(random.choice([first, *small]).case.text))
            text = Mutator(random).mutant(found, tokens=2 * len(found.tokens))
            if text not in self._seen and (case := space.case(text)):
                return replace(case, origin=_RELATIVE)
        return None

    def _within(self, cases: Iterator[Case | None], work: int) -> Iterator[Case]:
        for case in cases:
            is_trusted = case and (self._allows_guesses or not case.trust.guesses)
            if case and is_trusted and self._problem.can_judge(case):
                yield case
            if (work := work - (case.work if case else _WASTE)) <= 0:
                return


def interleaved(*groups: Iterable[T]) -> list[T]:
    return [item for item in chain.from_iterable(zip_longest(*groups)) if item is not None]
