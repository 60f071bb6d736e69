"""Interleaving a problem's streams into one sequence of distinct cases."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from harness._model.cases import HUGE, Case, Kind, Stream

#: The share of the work that each kind of stream gets.
Shares = Mapping[Kind, float]

_QUICK = {Kind.SMALL: 0.11, Kind.BULK: 0.74, Kind.LIMIT: 0.12, Kind.TARGET: 0.03}
_DEEP = {Kind.SMALL: 0.03, Kind.BULK: 0.47, Kind.LIMIT: 0.35, Kind.TARGET: 0.15}
#: Mutants come on top of the rest, since they start late, and some searches have none.
QUICK: Shares = _QUICK | {Kind.MUTANT: 0.9}
DEEP: Shares = _DEEP | {Kind.MUTANT: 1.2}
BULK_ONLY: Shares = {Kind.BULK: 1.0}

#: A search opens owing this many small cases, whose failures are the quickest to shrink.
_OPENING = 30
#: The work that other streams do before the first essential case.
_HEAD_START = 40_000
#: Counted in cases, small ones get at least this many times their share of the work.
_SMALL_CASES = 3
#: In that count, a small case that is not new counts for this much.
_REPEAT = 0.25
#: The work of other streams between one essential case and the next.
_BETWEEN_ESSENTIALS = 8_000
#: What an effort that gave no case is charged.
_WASTE = 5_000
#: A stream has run dry after this many efforts in a row that gave nothing new.
_DRY = 1_000
#: How many cases are remembered. An older one may come again, but memory stays bounded.
_MEMORY = 300_000


def mix(
    streams: Sequence[Stream],
    shares: Shares = QUICK,
    ended: Callable[[], bool] = lambda: False,
    limits_wait: Callable[[], bool] = lambda: False,
) -> Iterator[Case | None]:
    """Always draw from the stream that is furthest behind its share of the work.

    Once the search has `ended`, only the essential cases that are still owed come. Until then,
    limit cases give way to all others while `limits_wait`.
    """
    used = [stream for stream in streams if stream.kind in shares]
    peers = [sum(other.kind is stream.kind for other in used) for stream in used]
    weights = [shares[stream.kind] / count for stream, count in zip(used, peers, strict=True)]
    clocks = {i: float(s.delay or _HEAD_START * bool(s.essential)) for i, s in enumerate(used)}
    drawn, stale = [0] * len(used), [0] * len(used)
    seen: set[int] = set()
    small = next((index for index, s in enumerate(used) if s.kind is Kind.SMALL), -1)
    small_share, small_owed = _SMALL_CASES * shares.get(Kind.SMALL, 0), float(_OPENING)
    while clocks:
        if ended():
            if not (owing := [index for index in clocks if drawn[index] < used[index].essential]):
                return
            index = min(owing, key=clocks.__getitem__)
        else:
            is_small_due = small_owed >= 1 and small in clocks
            others = [i for i in clocks if used[i].kind is not Kind.LIMIT] if limits_wait() else ()
            index = small if is_small_due else min(others or clocks, key=clocks.__getitem__)
        stream = used[index]
        try:
            case = next(stream.cases)
        except StopIteration:
            del clocks[index]
            continue
        drawn[index] += 1
        if drawn[index] <= stream.essential:
            # A huge one takes seconds to make, and the other streams must still have their turns.
            is_huge = case and len(case.text) > HUGE
            clocks[index] += _BETWEEN_ESSENTIALS * (100 if is_huge else 1)
        else:
            clocks[index] += (case.work if case else _WASTE) / weights[index]
        if case is None or hash(case.text) in seen:
            stale[index] += 1
            small_owed -= _REPEAT * (index == small)
            if stale[index] == _DRY:
                del clocks[index]
            yield None
            continue
        if len(seen) == _MEMORY:
            seen.clear()
        seen.add(hash(case.text))
        stale[index] = 0
        small_owed += small_share - (index == small)
        yield case
