"""The trees of some pages as arrays, so that sums over them cost no Python loop and do not depend on their depth.

The blocks are numbered through all the pages. A *unit* is a run of blocks, `first <= block < last`, that some element
holds whole. Units 0 to n - 1 are the n blocks themselves. The rest hold several blocks each and come in document
order. Elements that hold the same blocks make one unit.
"""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.intp]
Reals = NDArray[Any]


@dataclass(frozen=True, slots=True)
class BlockTree:
    first: Integers
    last: Integers
    parent: Integers
    """For each unit, the smallest larger one that holds it. A root is its own parent."""
    depth: Integers
    size: int
    """The number of blocks."""
    edges: Integers
    """The first block of each page, and then `size`."""
    page: Integers
    """For each block, its page."""
    ancestors: Integers
    """A row for the blocks' parents, one for their grandparents, and one for the level above."""

    def pages(self) -> list[slice]:
        return [slice(*edges) for edges in pairwise(self.edges.tolist())]

    def in_page(self, values: Reals) -> Reals:
        """For each block, the sum over its page. `values` may have several rows."""
        return np.add.reduceat(values, self.edges[:-1], -1).take(self.page, -1)

    def so_far(self, values: Reals) -> Reals:
        """For each block, the sum over its page up to it, itself included."""
        sums = values.cumsum()
        sums -= (sums - values)[self.edges[self.page]]
        return sums

    def totals(self, values: Reals) -> Reals:
        """For each unit, the sum over its blocks."""
        sums = np.zeros(self.size + 1)
        values.cumsum(out=sums[1:])
        return sums[self.last] - sums[self.first]

    def inherited(self, values: Reals) -> Reals:
        """For each block, the sum over the units that hold it, itself included."""
        changes = np.bincount(self.first, values, self.size + 1) - np.bincount(self.last, values, self.size + 1)
        return changes.cumsum()[:-1]


def steps(values: Reals) -> Reals:
    """From each value to the next. On a page's few numbers, `np.diff` takes five times as long."""
    differences: Reals = values[1:] - values[:-1]
    return differences


def block_tree(first: Integers, last: Integers, edges: Integers) -> tuple[BlockTree, Integers]:
    """The tree of elements that each hold the blocks from `first` to `last`, and the unit of each element.

    The elements come in document order, and the first of each page holds all of its blocks.

    >>> tree, units = block_tree(np.array([0, 0, 1, 1, 2]), np.array([3, 1, 3, 3, 3]), np.array([0, 3]))
    >>> units.tolist(), tree.parent.tolist()
    ([3, 0, 4, 4, 2], [3, 4, 4, 3, 3])
    """
    size = int(edges[-1])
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
    parent = np.where(depth > 0, order[places[order].searchsorted(places - size, "right") - 1], np.arange(len(depth)))
    page, grandparent = np.arange(len(edges) - 1).repeat(steps(edges)), parent[parent[:size]]
    ancestors = np.array([parent[:size], grandparent, parent[grandparent]])
    return BlockTree(first, last, parent, depth, size, edges, page, ancestors), units
