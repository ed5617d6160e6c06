"""Rules applied after the network, for mistakes that a reader notices and that its training did not teach it."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from operator import attrgetter

import numpy as np

from webfoot.corpus.blocks.features import BlockFeatures
from webfoot.corpus.blocks.name_features import FAMILIES
from webfoot.corpus.blocks.tree import Reals
from webfoot.lang.dates import find_dates
from webfoot.page import Block, Page

THRESHOLD = 0.5
"""The score from which a block is main text."""
ASSUMED = 0.8
"""The score of a block that a rule keeps."""

_HOPELESS = 0.05
_LONG = 200
_WIDEST_GAP = 5
_FIGURE = re.compile(r"[^\W\d][^:\d]{1,30}: \W{0,2}\d[^:]{0,40}")
"""A label and a quantity."""
_SURE_CAPTION = 0.7
_FEWEST_CELLS = 6
_ABOVE_TABLE = 3
"""A table belongs to the text if one of so many blocks above it does."""
_BOOK = 50_000
"""Characters of main text. Hardly any page in training has more."""
_OF_THE_BOOK = 0.1
"""The share of a style that the network must keep."""


def correct(pages: Sequence[Page], features: BlockFeatures, scores: Reals) -> None:
    """Change the scores of the pages' blocks in place."""
    _drop_navigation(features, scores)
    _doubt_captions(features, scores)
    long_prose = (features.length > _LONG) & (features.prose > 0.7)
    for page, span in zip(pages, features.tree.pages(), strict=True):
        if features.length[span] @ (scores[span] >= THRESHOLD) > _BOOK:
            _keep_book(page, scores[span])
        _keep_tables(page, scores[span])
        _keep_figures(page, scores[span])
        _fill_gaps(page, long_prose[span], scores[span])


def _drop_navigation(features: BlockFeatures, scores: Reals) -> None:
    """Drop a little text that is named as navigation, such as the titles of the previous and next pages.

    On a short page these can pass for text. More text than that is kept: it may be a restaurant's "menu".
    """
    tree, named = features.tree, _named(features, "navigation")
    kept = scores >= THRESHOLD
    # An element that holds much of the text is a table of contents, or merely has navigation, as in "with-menu".
    whole = tree.in_page(features.length)[tree.first]
    large = (tree.totals(features.length * kept) >= _LONG) | (tree.totals(features.length) > 0.7 * whole)
    links = kept & (tree.inherited(named * ~large) > 0)
    scores[links & (tree.in_page(features.length * links) < 2 * _LONG)] = 0  # A bar above the text, and one below.


def _doubt_captions(features: BlockFeatures, scores: Reals) -> None:
    """Captions read like the text. In a gallery that is not most of that text, a block needs a higher score."""
    tree, kept = features.tree, scores >= THRESHOLD
    if (unsure := kept & (scores < _SURE_CAPTION)).any():
        length = features.length * kept
        small = 2 * tree.totals(length) < tree.in_page(length)[tree.first]
        scores[unsure & (tree.inherited(_named(features, "caption") * small) > 0)] = THRESHOLD / 2


def _named(features: BlockFeatures, family: str) -> Reals:
    """For each unit, 1 if one of its elements has a name of this family."""
    names, named = features.names, np.zeros(len(features.tree.parent))
    named[features.units[names.families[names.of_node] & (1 << list(FAMILIES).index(family)) > 0]] = 1
    return named


def _keep_book(page: Page, scores: Reals) -> None:
    """Keep all that is marked up like the text, but for links. Far down a page, the network grows doubtful."""
    by_style = defaultdict(list)
    for index, block in enumerate(page.blocks):
        if block.node and len(block.text) > max(2 * block.link_length, 1):
            by_style[block.node.style].append(index)
    for indexes in by_style.values():
        lengths, own = np.array([len(page.blocks[index].text) for index in indexes]), scores[indexes]
        if lengths @ (own >= THRESHOLD) > _OF_THE_BOOK * lengths.sum():
            scores[indexes] = np.where(own < THRESHOLD, ASSUMED, own)


def _keep_tables(page: Page, scores: Reals) -> None:
    """Keep a doubtful table of data whole if it follows text. Its short cells look like a menu or a form."""
    nodes = (page.blocks[index].node for index in _doubtful(scores))
    for table in dict.fromkeys(node.cell.table for node in nodes if node and node.cell):
        first, last = (bisect_left(page.blocks, place, key=attrgetter("start")) for place in (table.start, table.end))
        if last - first < _FEWEST_CELLS or not (scores[max(first - _ABOVE_TABLE, 0) : first] >= THRESHOLD).any():
            continue
        blocks, own = page.blocks[first:last], scores[first:last]
        lengths = np.array([len(block.text) for block in blocks])
        cells = {
            block.node.cell for block in blocks if block.node and block.node.cell and block.node.cell.table is table
        }
        is_data = len(cells) > 0.7 * len(blocks) and sum(block.link_length for block in blocks) < 0.3 * lengths.sum()
        if is_data and lengths @ own > _HOPELESS * lengths.sum():
            own[own < THRESHOLD] = ASSUMED


def _doubtful(scores: Reals) -> list[int]:
    indexes: list[int] = ((scores > _HOPELESS) & (scores < THRESHOLD)).nonzero()[0].tolist()
    return indexes


def _keep_figures(page: Page, scores: Reals) -> None:
    """Keep a line such as "Weight: 2 kg", which looks like a byline, if it is marked up like the text below it."""
    for index in reversed(_doubtful(scores[:-1])):
        block = page.blocks[index]
        plain = scores[index + 1] >= THRESHOLD and block.node and block.node.tag == "p" and not block.link_length
        is_figure = plain and _FIGURE.fullmatch(block.text) and not any(find_dates(block.text))
        if is_figure and block.is_like(page.blocks[index + 1]):
            scores[index] = ASSUMED


def _fill_gaps(page: Page, long_prose: Reals, scores: Reals) -> None:
    """Keep what is doubtful amid the text, if it is long prose, a heading above text, or a line of that text."""
    kept = (scores >= THRESHOLD).nonzero()[0].tolist()
    for index in reversed(_doubtful(scores)):
        if not 0 < (place := bisect_left(kept, index)) < len(kept):
            continue
        block, above, below = page.blocks[index], kept[place - 1], kept[place]
        if (
            long_prose[index]
            or (block.kind == "heading" and scores[index + 1] >= THRESHOLD)
            or (below - above <= _WIDEST_GAP and _continues(block, page.blocks[above], page.blocks[below]))
        ):
            scores[index] = ASSUMED


def _continues(block: Block, above: Block, below: Block) -> bool:
    """Whether a line is marked up like the text around it, or is announced by a colon. A link must be a list's item."""
    if block.link_length:
        return block.kind == "item" and (block.is_like(above) or block.is_like(below))
    return block.is_like(above) or block.is_like(below) or above.text.endswith(":")
