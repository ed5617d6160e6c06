"""How likely each block of a page is to be main text."""

from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files

import numpy as np

from webfoot.corpus.blocks.layout import Layout, read_layout
from webfoot.corpus.blocks.mending import ASSUMED, mend
from webfoot.corpus.blocks.network import graph, logits
from webfoot.corpus.blocks.outline import Reals
from webfoot.page import Page

Model = Mapping[str, Reals]
"""The network's weights; the log odds of hashed "names" and "words"; the "mean" and "scale" of each input."""

MODEL_FILE = "model.npz"
MOST_BLOCKS = 30_000
MOST_CHARACTERS = 4_000_000
"""A larger page is a book or a dump of data, unlike any in training. All of it is kept."""
_LOWEST_BAR = 0.1
_MOST_CERTAIN = 0.999


def block_scores(pages: Sequence[Page], model: Model | None = None) -> list[list[float]]:
    """For each block of each HTML page, a score below 1. Those of main text reach `mending.THRESHOLD`."""
    judged = [page for page in pages if 0 < len(page.blocks) <= MOST_BLOCKS and len(page.text) <= MOST_CHARACTERS]
    found = dict(zip(judged, _judge(judged, model or shipped_model()), strict=True)) if judged else {}
    return [found.get(page) or [ASSUMED] * len(page.blocks) for page in pages]


def _judge(pages: Sequence[Page], model: Model) -> list[list[float]]:
    layout = read_layout(pages)
    inputs = standardised(features(layout, model["names"], model["words"]), model)
    odds = np.exp(logits(inputs, graph(layout), model)[-1][:, 0].clip(-20, 20), dtype=float)
    bars = _bars(odds / (1 + odds), layout)[layout.tree.page]
    odds *= (1 - bars) / bars
    scores = np.minimum(odds / (1 + odds), _MOST_CERTAIN)
    mend(pages, layout, scores)
    return [scores[page].tolist() for page in layout.tree.pages()]


@cache
def shipped_model() -> Model:
    with files(__package__).joinpath(MODEL_FILE).open("rb") as file, np.load(file) as stored:
        return {name: stored[name].astype(np.float32) for name in stored.files}


def features(layout: Layout, names: Reals, words: Reals) -> Reals:
    """A row for each input of the network and a column for each block, on a logarithmic scale."""
    rows = np.concatenate(
        [layout.measures, layout.families, _named(layout, names), _worded(layout, words)], dtype=np.float32
    )
    scaled: Reals = np.abs(rows)
    scaled += 1
    np.copysign(np.log(scaled, out=scaled), rows, out=scaled)
    return scaled


def standardised(rows: Reals, model: Model) -> Reals:
    """The network's inputs, a row for each block. Clipping keeps pages unlike any in training within its reach."""
    inputs: Reals = rows.T - model["mean"]
    inputs *= model["scale"]
    return inputs.clip(-5, 5, out=inputs)


def _named(layout: Layout, weights: Reals) -> Reals:
    """What the names of the elements around each block say for and against it."""
    tree, names = layout.tree, layout.names
    by_name = np.bincount(names.owners, weights[names.words]) / np.sqrt(np.bincount(names.owners) + 1)
    by_unit = np.bincount(layout.units, by_name[names.of_node], len(tree.parent))
    against, favour = np.minimum(by_unit, 0) ** 2, np.maximum(by_unit, 0) ** 2
    return np.array(
        [by_unit[: tree.size], *by_unit[tree.ancestors()], *map(tree.inherited, (by_unit, against, favour))]
    )


def _worded(layout: Layout, weights: Reals) -> Reals:
    """What the words of each block say, and those that open its parent and grandparent, such as "Related"."""
    tree, text = layout.tree, layout.wording
    said = weights[text.words]
    words = np.bincount(text.owners, minlength=tree.size) + 1
    sums = np.bincount(text.owners, said, tree.size)
    mean, of_page = sums / words, tree.in_page(sums) / tree.in_page(words)
    against = np.bincount(text.owners, np.minimum(said, 0) ** 2, tree.size) / words
    return np.array([mean, against, mean - of_page, *mean[tree.first[tree.ancestors()[:2]]]])


def _bars(chances: Reals, layout: Layout) -> Reals:
    """For each page, the chance from which a block is kept. The less sure the network is of it, the lower it lies.

    Expected F1 peaks at a bar of half that F1. Ours is midway between this and one half, to spare short articles
    their teasers, but low enough to keep the likeliest blocks.
    """
    tree, openings = layout.tree, layout.tree.edges[:-1]
    order = np.lexsort((-chances, tree.page))
    right = (chances * layout.length)[order]
    half_f1 = tree.so_far(right) / (tree.so_far(layout.length[order]) + tree.in_page(right))
    midway = (np.maximum.reduceat(half_f1, openings) + 0.5) / 2
    bars: Reals = np.minimum(midway, 0.7 * chances[order[openings]]).clip(_LOWEST_BAR)
    return bars
