"""What is measured on the blocks of a page. A table of measures has a column for each block."""

from dataclasses import dataclass

import numpy as np

from webfoot.corpus.blocks import wording
from webfoot.corpus.blocks.markup import FAMILIES, Names, read_names
from webfoot.corpus.blocks.outline import Integers, Outline, Reals, outline
from webfoot.corpus.blocks.wording import Wording, read_wording
from webfoot.page import Page

_OTHER, _PARAGRAPH, _ITEM, _CELL, _CODE, _TITLE, _SUBHEADING, _H2, _H1 = range(9)
_TAGS = {
    "p": _PARAGRAPH,
    **dict.fromkeys(("li", "dt", "dd"), _ITEM),
    **dict.fromkeys(("td", "th"), _CELL),
    "pre": _CODE,
    "title": _TITLE,
    **dict.fromkeys(("h3", "h4", "h5", "h6"), _SUBHEADING),
    "h2": _H2,
    "h1": _H1,
}
_HEADLINE_ODDS = np.array([1, 1, 1, 1, 1, 0, 2, 2, 4])
_COUNTED = {"img": 0, "input": 1, "button": 1, "select": 1, "textarea": 1, "b": 2, "strong": 2, "em": 3, "small": 3}
_OPENINGS = np.array([wording.LOWER, wording.DIGIT, wording.SYMBOL])[:, None]
_CLOSINGS = np.array([wording.STOP, wording.COLON, wording.QUOTE, wording.ELLIPSIS, wording.DIGIT])[:, None]
_FAMILY_BITS = 1 << np.arange(len(FAMILIES))
_KINDS_OF_PAGE = [list(FAMILIES).index(name) for name in "comment article main forum post product card code".split()]  # noqa: SIM905
_MENU_ITEM = 30
_SUBJECTS = 1 << 14
_LEAD = 800


@dataclass(frozen=True, slots=True)
class Layout:
    tree: Outline
    names: Names
    units: Integers
    """For each named element, its unit."""
    wording: Wording
    length: Reals
    """The length of each block, in which an ideograph counts as three letters."""
    prose: Reals
    """How much each block looks like running text, from 0 to 1."""
    styles: Reals
    """A number that blocks share if they lie in the same kinds of elements, from the root down."""
    headline: int
    """The block that is most like the page's title."""
    measures: Reals
    families: Reals


def read_layout(page: Page) -> Layout:
    """Measure an HTML page that has at least one block."""
    blocks, meta = page.blocks, page.meta
    starts = np.array([block.start for block in blocks])
    ends = np.append(starts[1:] - 2, len(page.text))
    title, summary = meta.get("og:title") or page.title, meta.get("og:description") or meta.get("description")
    text = read_wording(page.text, starts, ends, (title or "")[:500], (summary or "")[:500])
    length = ends - starts + 2.0 * text.counts[wording.IDEOGRAPH]
    linked = np.array([block.link_length for block in blocks]) / (ends - starts - text.counts[wording.BREAK])
    tags = np.array([_TAGS.get(block.node.tag, _OTHER) for block in blocks if block.node])
    tree, names, units = _structure(page, starts, ends, (linked < 0.9) | (length > _MENU_ITEM))

    headline = int(((text.echoes[0] * text.echoes[1] + 0.01) * _HEADLINE_ODDS[tags] * (1 - 0.3 * linked)).argmax())
    punctuated = text.counts[wording.STOP] + text.counts[wording.COMMA] > 0
    prose = (1 - linked) ** 2 * ((length - 25) / 100).clip(0, 1) * (0.3 + 0.7 * punctuated) * (tags != _TITLE)
    # Sums of small integers are exact in floating point, so equal paths give equal sums.
    styles = tree.inherited(np.bincount(units, (names.styles[names.of_node] + 7) ** 3 % 1_000_003, len(tree.parent)))
    measures = np.concatenate(
        [
            [length, linked, prose, length / (text.counts[wording.SPACE] + 1), text.counts[wording.STOP]],
            np.sqrt(text.counts[[wording.UPPER, wording.DIGIT, *range(wording.SYMBOL, wording.SORTS)]] / length),
            text.opening == _OPENINGS,
            text.closing == _CLOSINGS,
            text.echoes,
            tags == np.arange(_PARAGRAPH, _H1 + 1)[:, None],
            _markup(page, ends),
            _copies(page),
            _company(tree, length, linked * length),
            _cohesion(text, prose, prose * length, headline),
            _places(tree, headline, prose * length),
        ],
        dtype=np.float32,
    )
    families = _families(tree, names, units, prose * length)
    return Layout(tree, names, units, text, length, prose, styles, headline, measures, families)


def _structure(page: Page, starts: Integers, ends: Integers, wordy: Reals) -> tuple[Outline, Names, Integers]:
    """The outline, and the names and units of the elements that hold whole blocks."""
    assert page.document is not None
    nodes = page.nodes
    first = starts.searchsorted(np.fromiter([node.start for node in nodes], np.intp, len(nodes)))
    last = ends.searchsorted(np.fromiter([node.end for node in nodes], np.intp, len(nodes)), "right")
    holders = (last > first).nonzero()[0]
    tree, units = outline(first[holders], last[holders], len(starts))
    # Half of a page's elements lie deep in menus, and their names add nothing to that of the menu.
    named = (tree.totals(wordy) > 0)[tree.parent[units]] | (tree.depth[units] == 0)
    return tree, read_names(page.document, [nodes[number] for number in holders[named].tolist()]), units[named]


def _markup(page: Page, ends: Integers) -> Reals:
    """For each block: the images, controls, bold and slight elements that lead up to it, and its text nodes."""
    size = len(ends)
    counted = [node for node in page.nodes if node.tag in _COUNTED]
    places = np.minimum(ends.searchsorted([node.start for node in counted], "right"), size - 1)
    sorts = np.array([_COUNTED[node.tag] for node in counted], np.intp)
    counts = np.bincount(sorts * size + places, minlength=4 * size).reshape(4, size)
    return np.concatenate([counts, [[len(block.runs) for block in page.blocks]]])


def _copies(page: Page) -> Reals:
    """Whether the page holds each block's text twice, or more often, and whether it came before."""
    firsts: dict[str, int] = {}
    first = np.array([firsts.setdefault(block.text, index) for index, block in enumerate(page.blocks)])
    copies = np.bincount(first)[first]
    return np.array([copies == 2, copies > 2, first < np.arange(len(first))])


def _company(tree: Outline, length: Reals, link_length: Reals) -> Reals:
    """The share of links and the mean length of blocks in each block's parent and grandparent."""
    totals, above = tree.totals(length), tree.ancestors()[:2]
    return np.concatenate([(tree.totals(link_length) / totals)[above], (totals / (tree.last - tree.first))[above]])


def _cohesion(text: Wording, prose: Reals, mass: Reals, headline: int) -> Reals:
    """How many of each block's long words recur in the page's other prose, and in that which follows the headline.

    The paragraphs of a text share its subject. Teasers and notices do not.
    """
    size = len(prose)
    pairs = np.sort((text.owners * _SUBJECTS + text.words % _SUBJECTS)[text.long])
    owners, words = np.divmod(pairs[np.diff(pairs, prepend=-1) > 0], _SUBJECTS)
    since = mass.cumsum() - mass
    since -= since[headline]
    lead = prose * (since >= 0) / (1 + (since / _LEAD) ** 2)
    lead[headline] = 1
    counts = np.bincount(owners, minlength=size) + 2
    rows = []
    for weights in (prose[owners], lead[owners]):
        elsewhere = np.bincount(words, weights)[words] - weights
        rows.append(np.bincount(owners, np.minimum(elsewhere, 1), size) / counts)
    shares = np.array(rows)
    return np.concatenate([shares, shares - (shares @ mass)[:, None] / (mass.sum() + 1)])


def _places(tree: Outline, headline: int, mass: Reals) -> Reals:
    """Where each block lies in the page, in its parent, beside the headline and in the page's prose."""
    blocks, size = np.arange(tree.size), tree.size
    parent = tree.parent[:size]
    shared = tree.inherited((tree.first <= headline) & (headline < tree.last))
    before = mass.cumsum() / (mass.sum() + 1)
    rest = np.cumsum(mass == 0)
    return np.array(
        [
            blocks / size,
            blocks - headline,
            blocks - tree.first[parent],
            tree.last[parent] - blocks,
            shared[headline] - shared,
            tree.depth[:size] + 1 - shared,
            before,
            before - before[headline],
            rest - rest[headline],
            blocks == headline,
        ]
    )


def _families(tree: Outline, names: Names, units: Integers, mass: Reals) -> Reals:
    """For each family of names, whether the block lies in elements so named; then how much of the page's prose does.

    An element counts for less the more of the prose it holds: a sidebar holds little, and "with-sidebar" much.
    """
    by_unit = np.zeros(len(tree.parent), np.intp)
    np.bitwise_or.at(by_unit, units, names.families[names.of_node])
    named = by_unit.nonzero()[0]
    index, family = (by_unit[named, None] & _FAMILY_BITS).nonzero()
    unit, share = named[index], mass / (mass.sum() + 1)
    smallness = (32 * (1.02 - tree.totals(share)[unit])).round() ** 2 / 64
    rows, cells = family * (tree.size + 1), len(FAMILIES) * (tree.size + 1)
    steps = np.bincount(rows + tree.first[unit], smallness, cells) - np.bincount(
        rows + tree.last[unit], smallness, cells
    )
    inside = steps.cumsum().reshape(len(FAMILIES), -1)[:, :-1]
    of_page = (inside[_KINDS_OF_PAGE] > 0.3) @ share
    return np.concatenate([inside, of_page.repeat(tree.size).reshape(-1, tree.size)], dtype=np.float32)
