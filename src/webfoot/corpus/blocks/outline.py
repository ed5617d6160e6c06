"""A page's tree as arrays, so that sums over it cost no Python loop and do not depend on its depth.

A *unit* is a run of blocks, `first <= block < last`, that some element holds whole. Units 0 to n - 1 are the n
blocks themselves. The rest hold several blocks each and come in document order, the root first. Elements that hold
the same blocks make one unit.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.intp]
Reals = NDArray[Any]


@dataclass(frozen=True, slots=True)
class Outline:
    first: Integers
    last: Integers
    parent: Integers
    """For each unit, the smallest larger one that holds it. The root is its own parent."""
    depth: Integers
    size: int
    """The number of blocks."""

    def totals(self, values: Reals) -> Reals:
        """For each unit, the sum over its blocks."""
        sums = np.zeros(self.size + 1)
        values.cumsum(out=sums[1:])
        return sums[self.last] - sums[self.first]

    def inherited(self, values: Reals) -> Reals:
        """For each block, the sum over the units that hold it, itself included."""
        steps = np.bincount(self.first, values, self.size + 1) - np.bincount(self.last, values, self.size + 1)
        return steps.cumsum()[:-1]

    def ancestors(self) -> Integers:
        """A row for the blocks' parents, one for their grandparents, and one for the level above."""
        parents = self.parent[: self.size]
        grandparents = self.parent[parents]
        return np.array([parents, grandparents, self.parent[grandparents]])


def outline(first: Integers, last: Integers, size: int) -> tuple[Outline, Integers]:
    """The outline of elements that each hold the blocks from `first` to `last`, and the unit of each element.

    The elements come in document order, and the first holds all `size` blocks.

    >>> tree, units = outline(np.array([0, 0, 1, 1, 2]), np.array([3, 1, 3, 3, 3]), 3)
    >>> units.tolist(), tree.parent.tolist()
    ([3, 0, 4, 4, 2], [3, 4, 4, 3, 3])
    """
    several = last - first > 1
    opens_unit = several.copy()
    opens_unit[1:] &= (first[1:] != first[:-1]) | (last[1:] != last[:-1])
    units = np.where(several, opens_unit.cumsum() + (size - 1), first)

    blocks, opened, closed = np.arange(size), first[opens_unit], last[opens_unit]
    first, last = np.concatenate([blocks, opened]), np.concatenate([blocks + 1, closed])
    opened_before = np.concatenate([opened.searchsorted(blocks, "right"), np.arange(len(opened))])
    depth = opened_before - np.sort(closed).searchsorted(first, "right")
    # A unit's parent is the last one a level higher that opens no later than it does.
    places = depth * size + first
    order = places.argsort()
    parent = order[np.maximum(places[order].searchsorted(places - size, "right") - 1, 0)]
    return Outline(first, last, parent, depth, size), units
