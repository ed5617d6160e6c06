"""Columns in which a value is found without describing every item."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate
from typing import TypeVar

from webfoot.extraction.values.features.layers import Described, Layers
from webfoot.extraction.values.features.texts import key
from webfoot.page import Node

T = TypeVar("T")


class Searchable(Described):
    """A column that finds a value without describing every item."""

    def find(self, value: str) -> list[int]:
        raise NotImplementedError

    @cached_property
    def vocabulary(self) -> set[str] | None:
        """All its values, if it can list them without describing every item. A digest is looked up among them."""
        return None


class Keys(Searchable):
    """The `key` of each run."""

    def __init__(self, layout: Layers) -> None:
        text, self._layout = layout.page.text, layout
        super().__init__(layout.text_nodes, lambda run: key(text[run.start : run.end]))

    @cached_property
    def vocabulary(self) -> set[str]:
        return set(map(key, set(self._layout.texts("runs"))))

    def find(self, value: str) -> list[int]:
        """The runs that have this key. Only those that hold its longest word are described."""
        word, layout = max(value.replace("0", " ").split(), key=len, default=""), self._layout
        suspects: Iterable[int] = range(len(self))
        if len(word) > 1 and word.isascii() and len(layout.lower) == len(layout.page.text):
            starts = layout.run_starts
            ends = accumulate(len(piece) + len(word) for piece in layout.lower.split(word)[:-1])
            suspects = dict.fromkeys(bisect_left(starts, end) - 1 for end in ends)
        return [number for number in suspects if number >= 0 and self[number] == value]


class Attributes(Described):
    """An attribute of each element."""

    def __init__(self, nodes: Sequence[Node], name: str) -> None:
        super().__init__(nodes, lambda node: node.element.attr(name) or "")
        self._name = name

    def __iter__(self) -> Iterator[str]:
        name = self._name
        return iter([node.element.attr(name) or "" for node in self.items])


def places(column: list[T], item: T) -> list[int]:
    """Everywhere that an item stands.

    >>> places(["a", "b", "a"], "a")
    [0, 2]
    """
    if column and column[0] == item == column[-1] and column.count(item) == len(column):
        return list(range(len(column)))
    found, place = [], -1
    try:
        while True:
            found.append(place := column.index(item, place + 1))
    except ValueError:
        return found
