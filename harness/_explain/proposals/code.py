"""A program, and the part of it that is worth editing."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from harness._explain.variables import Variables
from harness._run.syntax import Node, Source

_CLASSES = ("class_declaration", "class_definition", "class_specifier", "struct_specifier")
_FOR_STREAMS = re.compile(r"scanner|reader|writer|printer|fast_?(?:io|in|out)", re.I)


def is_pasted(node: Node) -> bool:
    """Whether it is in a class for fast input or output. Any edit there alters every answer."""
    names = (outer.child("name") for outer in node.ancestors() if outer.kind in _CLASSES)
    return any(name and _FOR_STREAMS.search(name.text) for name in names)


class Code(NamedTuple):
    source: Source
    variables: Variables
    is_suspect: Callable[[Node], bool] = lambda node: True

    def walk(self, *kinds: str) -> Iterator[Node]:
        """The nodes that may be at fault, or only those of some kinds."""
        return filter(self.is_suspect, self.source.root.walk(*kinds))
