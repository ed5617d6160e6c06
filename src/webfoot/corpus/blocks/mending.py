"""Mends the network's choice where a reader would see a hole or a scrap, though a count of words hardly does."""

from collections.abc import Sequence

import numpy as np

from webfoot.corpus.blocks.layout import Layout
from webfoot.corpus.blocks.markup import FAMILIES
from webfoot.corpus.blocks.outline import Reals
from webfoot.page import Page

THRESHOLD = 0.5
"""The score from which a block is main text."""
ASSUMED = 0.8
"""The score of a block that a rule keeps."""

_HOPELESS = 0.05
_LONG = 200
_BYLINE_BLOCKS = 12
_NAVIGATION = 1 << list(FAMILIES).index("navigation")


def mend(pages: Sequence[Page], layout: Layout, scores: Reals) -> None:
    """Change the scores of the pages' blocks in place."""
    _drop_scraps_of_navigation(layout, scores)
    long_prose = (layout.length > _LONG) & (layout.prose > 0.7)
    for page, span, headline in zip(pages, layout.tree.pages(), layout.headlines.tolist(), strict=True):
        _fill_holes(page, long_prose[span], scores[span])
        _keep_headline(page, headline - span.start, scores[span])


def _drop_scraps_of_navigation(layout: Layout, scores: Reals) -> None:
    """On a short page, the titles of the previous and next ones can pass for text. A restaurant's menu is longer."""
    tree, names = layout.tree, layout.names
    named = np.zeros(len(tree.parent))
    named[layout.units[names.families[names.of_node] & _NAVIGATION > 0]] = 1
    kept = scores >= THRESHOLD
    # An element that holds much of the text is a table of contents, or merely has navigation, as in "with-menu".
    whole = tree.in_page(layout.length)[tree.first]
    large = (tree.totals(layout.length * kept) >= _LONG) | (tree.totals(layout.length) > 0.7 * whole)
    scraps = kept & (tree.inherited(named * ~large) > 0)
    scores[scraps & (tree.in_page(layout.length * scraps) < 2 * _LONG)] = 0  # A bar above the text, and one below.


def _fill_holes(page: Page, long_prose: Reals, scores: Reals) -> None:
    """Long prose amid the text, such as a boxed note, belongs to it, and a heading goes with the text under it."""
    kept = (scores >= THRESHOLD).nonzero()[0]
    if not len(kept):
        return
    doubtful = ((scores > _HOPELESS) & (scores < THRESHOLD)).nonzero()[0]
    for index in reversed(doubtful[(kept[0] < doubtful) & (doubtful < kept[-1])].tolist()):
        if long_prose[index] or (page.blocks[index].kind == "heading" and scores[index + 1] >= THRESHOLD):
            scores[index] = ASSUMED


def _keep_headline(page: Page, headline: int, scores: Reals) -> None:
    """The training sets disagree on it. The network decides only on a self-declared article, whose title stands in."""
    leads = scores[headline : headline + _BYLINE_BLOCKS].max() >= THRESHOLD
    if leads and page.blocks[headline].kind == "heading" and page.meta.get("og:type") != "article":
        scores[headline] = max(scores[headline], ASSUMED)
