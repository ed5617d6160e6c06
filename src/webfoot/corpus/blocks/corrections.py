"""Rules applied after the network, for mistakes that cost few words but that a reader notices."""

import re
from collections.abc import Sequence

import numpy as np

from webfoot.corpus.blocks.features import BlockFeatures
from webfoot.corpus.blocks.name_features import FAMILIES
from webfoot.corpus.blocks.tree import Reals
from webfoot.lang.dates import find_dates
from webfoot.page import Page

THRESHOLD = 0.5
"""The score from which a block is main text."""
ASSUMED = 0.8
"""The score of a block that a rule keeps."""

_HOPELESS = 0.05
_LONG = 200
_FIGURE = re.compile(r"[^\W\d][^:\d]{1,30}: \W{0,2}\d[^:]{0,40}")
"""A label and a quantity."""
_NAVIGATION = 1 << list(FAMILIES).index("navigation")


def correct(pages: Sequence[Page], features: BlockFeatures, scores: Reals) -> None:
    """Change the scores of the pages' blocks in place."""
    _drop_navigation(features, scores)
    long_prose = (features.length > _LONG) & (features.prose > 0.7)
    for page, span in zip(pages, features.tree.pages(), strict=True):
        _keep_figures(page, scores[span])
        _fill_gaps(page, long_prose[span], scores[span])


def _drop_navigation(features: BlockFeatures, scores: Reals) -> None:
    """On a short page, the titles of the previous and next ones can pass for text. A restaurant's menu is longer."""
    tree, names = features.tree, features.names
    named = np.zeros(len(tree.parent))
    named[features.units[names.families[names.of_node] & _NAVIGATION > 0]] = 1
    kept = scores >= THRESHOLD
    # An element that holds much of the text is a table of contents, or merely has navigation, as in "with-menu".
    whole = tree.in_page(features.length)[tree.first]
    large = (tree.totals(features.length * kept) >= _LONG) | (tree.totals(features.length) > 0.7 * whole)
    links = kept & (tree.inherited(named * ~large) > 0)
    scores[links & (tree.in_page(features.length * links) < 2 * _LONG)] = 0  # A bar above the text, and one below.


def _keep_figures(page: Page, scores: Reals) -> None:
    """A line such as "Weight: 2 kg" looks like a byline. It stays if it is a plain paragraph like the text below it."""
    for index in reversed(((scores[:-1] > _HOPELESS) & (scores[:-1] < THRESHOLD)).nonzero()[0].tolist()):
        block, below = page.blocks[index], page.blocks[index + 1].node
        if scores[index + 1] < THRESHOLD or not (block.node and below and block.node.parent is below.parent):
            continue
        plain = block.node.tag == below.tag == "p" and block.node.attr("class") == below.attr("class")
        if plain and not block.link_length and _FIGURE.fullmatch(block.text) and not any(find_dates(block.text)):
            scores[index] = ASSUMED


def _fill_gaps(page: Page, long_prose: Reals, scores: Reals) -> None:
    """Long prose amid the text, such as a boxed note, belongs to it, and a heading goes with the text under it."""
    kept = (scores >= THRESHOLD).nonzero()[0]
    if not len(kept):
        return
    doubtful = ((scores > _HOPELESS) & (scores < THRESHOLD)).nonzero()[0]
    for index in reversed(doubtful[(kept[0] < doubtful) & (doubtful < kept[-1])].tolist()):
        if long_prose[index] or (page.blocks[index].kind == "heading" and scores[index + 1] >= THRESHOLD):
            scores[index] = ASSUMED
