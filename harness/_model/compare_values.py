"""Comparing answers that are JSON values."""

import json
import math
from dataclasses import dataclass
from typing import Any

from harness._model.compare import Comparison, Difference, Tolerance

#: What LeetCode allows. Programmers does not say, and allows some error too.
_USUAL_TOLERANCE = 1e-5


@dataclass(frozen=True)
class ValueComparison(Comparison):
    """Compares what two functions return. Every character of a string counts."""

    any_order: bool = False

    def same(self, expected: str, actual: str) -> bool:
        if expected == actual:
            return True
        try:
            right, given = json.loads(expected), json.loads(actual)
        except (ValueError, RecursionError):
            return expected.split() == actual.split()
        if self.any_order and isinstance(right, list) and isinstance(given, list):
            # Permutations differ only in their own order, which then must count.
            is_deep = len({repr(_sorted(item)) for item in right}) == len(set(map(repr, right)))
            right, given = (
                _sorted([*map(_sorted, items)] if is_deep else items) for items in (right, given)
            )
        # Programmers' tables often leave out the quotes around an answer that is all digits.
        return self._equal(right, given) or (type(right) is int and given == str(right))

    def forgiven(self, expected: str, actual: str) -> Difference | None:
        return None

    def near_miss(self, expected: str, actual: str) -> Difference | None:
        return None

    def _equal(self, right: Any, given: Any) -> bool:
        if isinstance(right, list) and isinstance(given, list):
            return len(right) == len(given) and all(map(self._equal, right, given))
        if isinstance(right, str) and isinstance(given, str) and self.ignore_case:
            return right.casefold() == given.casefold()
        if not (isinstance(right, int | float) and isinstance(given, int | float)):
            return bool(right == given)
        if right == given or max(abs(right), abs(given)) > 1e300 or math.isnan(right + given):
            return right == given
        # Whole numbers are exact, even where a program has kept one in floating point.
        if self.tolerance is None and right % 1 == given % 1 == 0:
            return False
        error = self.tolerance or _USUAL_TOLERANCE
        error = error if isinstance(error, Tolerance) else Tolerance(error, error)
        return math.isclose(right, given, rel_tol=error.relative, abs_tol=error.absolute)


def _sorted(value: Any) -> Any:
    return sorted(value, key=repr) if isinstance(value, list) else value
