"""A program, and the part of it that is worth editing."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from harness._explain.variables import Variables
from harness._run.syntax import Node, Source


class Code(NamedTuple):
    source: Source
    variables: Variables
    is_reached: Callable[[Node], bool] = lambda node: True

    def walk(self, *kinds: str) -> Iterator[Node]:
        """The nodes that a failure reaches, or only those of some kinds."""
        return filter(self.is_reached, self.source.root.walk(*kinds))
