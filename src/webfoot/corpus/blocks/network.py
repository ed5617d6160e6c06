"""A small graph network over a page's blocks.

In each round of message passing, a block receives the messages of its neighbours and the mean message of each of its
*pools*: its parent, the two levels above, the blocks with the same tags and classes, and the page. In that mean a
block weighs by its length and by how likely it seems to be main text. Arrays have a row for each block.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from webfoot.corpus.blocks.features import BlockFeatures
from webfoot.lang.matrices import product

ROUNDS = 2
POOLS = 5
NEIGHBOURS = np.array([-2, -1, 1, 2])

Array = Any
"""NumPy's at run time. Training passes PyTorch's through the same code, to have its gradient."""


@dataclass(frozen=True, slots=True)
class Graph:
    length: Array
    """A column of the blocks' lengths."""
    order: Array
    """Blocks, lined up so that each pool is a run of them: those after place `first`, up to place `last`."""
    first: Array
    last: Array
    pools: Array
    """For each block, the numbers of its pools. The page comes last."""
    neighbours: Array


def graph(features: BlockFeatures) -> Graph:
    """The pools are numbered in this order: the pages, the units of several blocks, the styles."""
    tree, size, pages = features.tree, features.tree.size, len(features.headlines)
    blocks, by_style = np.arange(size), features.styles.argsort(kind="stable")
    edges = np.concatenate([[size], np.bincount(features.styles)]).cumsum()
    pools = np.empty((size, POOLS), np.intp)
    above = tree.ancestors
    pools[:, :3] = np.where(above < size, tree.page, above + (pages - size)).T  # A page's only block is its root.
    pools[:, 3] = features.styles + (pages + len(tree.first) - size)
    pools[:, 4] = tree.page
    return Graph(
        features.length.astype(np.float32)[:, None],
        np.concatenate([[0], blocks, by_style]),
        np.concatenate([tree.edges[:-1], tree.first[size:], edges[:-1]]),
        np.concatenate([tree.edges[1:], tree.last[size:], edges[1:]]),
        pools,
        np.minimum(np.maximum(blocks + NEIGHBOURS[:, None], tree.edges[tree.page]), tree.edges[1:][tree.page] - 1).T,
    )


def logits(
    inputs: Array, links: Graph, weights: Mapping[str, Array], arrays: Any = np, multiply: Any = product
) -> list[Array]:
    """The log odds that each block is main text: a column before each round, and the final one."""

    def layer(name: str, values: Array) -> Array:
        return multiply(values, weights[name]) + weights[f"{name} bias"]

    state = arrays.maximum(layer("input", inputs), 0)
    guesses = []
    for number in range(ROUNDS):
        messages = layer(f"say {number}", state)
        guesses.append(messages[:, :1])
        received = _aggregate(arrays.tanh(messages), links, arrays)
        state = state + arrays.maximum(layer(f"hear {number}", arrays.concatenate([state, *received], 1)), 0)
    return [*guesses, layer("output", state)]


def _aggregate(messages: Array, links: Graph, arrays: Any) -> list[Array]:
    """The mean message of each pool, its share of the page's weight, and the neighbours' messages."""
    size = len(messages)
    weight = (messages[:, :1] + 1) * links.length / 2 + 0.02 * links.length**0.5
    weighted = arrays.take(arrays.concatenate([weight, weight * messages], 1), links.order, 0)
    sums = arrays.cumsum(weighted, 0, dtype=arrays.float64)
    totals = arrays.astype(arrays.take(sums, links.last, 0) - arrays.take(sums, links.first, 0), arrays.float32)
    pool_weights = arrays.take(totals[:, 0], links.pools, 0)
    return [
        arrays.take(totals[:, 1:] / totals[:, :1], links.pools, 0).reshape(size, -1),
        2 * pool_weights[:, :-1] / pool_weights[:, -1:],
        arrays.tanh(arrays.log(pool_weights[:, -1:]) / 3 - 2.5),
        arrays.take(messages, links.neighbours, 0).reshape(size, -1),
    ]
