"""How likely each block of a page is to be main text."""

from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files

import numpy as np

from webfoot.corpus.blocks.corrections import ASSUMED, correct
from webfoot.corpus.blocks.features import BlockFeatures, logarithmic, measure_blocks
from webfoot.corpus.blocks.network import graph, logits
from webfoot.corpus.blocks.tree import Reals, steps
from webfoot.page import Page

BlockModel = Mapping[str, Reals]
"""The network's weights; the log odds of hashed "names" and "words"; the "mean" and "scale" of each input."""

MODEL_FILE = "model.npz"
MOST_BLOCKS = 30_000
MOST_CHARACTERS = 4_000_000
"""A larger page is a book or a dump of data, unlike any in training. All of it is kept."""
_LOWEST_THRESHOLD = 0.1
_MOST_CERTAIN = 0.999


def block_scores(pages: Sequence[Page], model: BlockModel | None = None) -> list[list[float]]:
    """For each block of each HTML page, a score below 1. Those of main text reach `corrections.THRESHOLD`."""
    judged = [page for page in pages if 0 < len(page.blocks) <= MOST_BLOCKS and len(page.text) <= MOST_CHARACTERS]
    found = dict(zip(judged, _judge(judged, model or shipped_model()), strict=True)) if judged else {}
    return [found.get(page) or [ASSUMED] * len(page.blocks) for page in pages]


def _judge(pages: Sequence[Page], model: BlockModel) -> list[list[float]]:
    features = measure_blocks(pages)
    inputs = standardised(feature_matrix(features, model["names"], model["words"]), model)
    odds = np.exp(logits(inputs, graph(features), model)[-1][:, 0].clip(-20, 20), dtype=float)
    thresholds = _thresholds(odds / (1 + odds), features)[features.tree.page]
    odds *= (1 - thresholds) / thresholds
    scores = np.minimum(odds / (1 + odds), _MOST_CERTAIN)
    correct(pages, features, scores)
    return [scores[page].tolist() for page in features.tree.pages()]


@cache
def shipped_model() -> BlockModel:
    with files(__package__).joinpath(MODEL_FILE).open("rb") as file, np.load(file) as stored:
        return {name: stored[name].astype(np.float32) for name in stored.files}


def feature_matrix(features: BlockFeatures, names: Reals, words: Reals) -> Reals:
    """A row for each input of the network and a column for each block."""
    odds = logarithmic(np.array([*_name_odds(features, names), *_word_odds(features, words)], np.float32))
    return np.concatenate([features.measures, features.families, features.declared, odds])


def standardised(rows: Reals, model: BlockModel) -> Reals:
    """The network's inputs, a row for each block. Clipping keeps pages unlike any in training within its reach."""
    inputs: Reals = np.subtract(rows.T, model["mean"], order="C")
    inputs *= model["scale"]
    return inputs.clip(-5, 5, out=inputs)


def _name_odds(features: BlockFeatures, weights: Reals) -> list[Reals]:
    """The learned log odds of the names of the elements around each block."""
    tree, names = features.tree, features.names
    by_name = np.bincount(names.owners, weights[names.words]) / np.sqrt(np.bincount(names.owners) + 1)
    by_unit = np.bincount(features.units, by_name[names.of_node], len(tree.parent))
    against, favour = np.minimum(by_unit, 0) ** 2, np.maximum(by_unit, 0) ** 2
    return [by_unit[: tree.size], *by_unit[tree.ancestors], *map(tree.inherited, (by_unit, against, favour))]


def _word_odds(features: BlockFeatures, weights: Reals) -> list[Reals]:
    """The learned log odds of each block's words, and of the block that opens its parent, such as "Related"."""
    tree, text = features.tree, features.text
    said = weights.take(text.words)
    words = steps(text.bounds) + 1
    sums = text.by_block(said)
    mean, of_page = sums / words, tree.in_page(sums) / tree.in_page(words)
    against = text.by_block(np.minimum(said, 0) ** 2) / words
    return [mean, against, mean - of_page, *mean[tree.first[tree.ancestors[:2]]]]


def _thresholds(probabilities: Reals, features: BlockFeatures) -> Reals:
    """For each page, the probability from which a block is kept. It is lower on pages that the network is unsure of.

    Expected F1 peaks at a threshold of half that F1. It is always low enough to keep the likeliest blocks.
    """
    tree, openings = features.tree, features.tree.edges[:-1]
    order = np.lexsort((-probabilities, tree.page))
    right = (probabilities * features.length)[order]
    half_f1 = tree.so_far(right) / (tree.so_far(features.length[order]) + tree.in_page(right))
    best = np.maximum.reduceat(half_f1, openings)
    thresholds: Reals = np.minimum(best, 0.7 * probabilities[order[openings]]).clip(_LOWEST_THRESHOLD)
    return thresholds
