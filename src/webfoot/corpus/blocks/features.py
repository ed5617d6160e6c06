"""The classifier's features for the blocks of some pages. Each array has a column for each block.

A call to NumPy costs as much as its work on the blocks of one page, so several pages are measured at once. No
measure of a page depends on the others.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, count

import numpy as np

from webfoot.corpus.blocks import text_features
from webfoot.corpus.blocks.cue_features import declared_text, page_kinds, sections
from webfoot.corpus.blocks.name_features import FAMILIES, NameFeatures, read_names
from webfoot.corpus.blocks.text_features import TextFeatures, measure_text
from webfoot.corpus.blocks.tree import BlockTree, Integers, Reals, block_tree
from webfoot.page import Node, Page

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
_OPENINGS = np.array([text_features.LOWER, text_features.DIGIT, text_features.SYMBOL])[:, None]
_CLOSINGS = np.array(
    [text_features.STOP, text_features.COLON, text_features.QUOTE, text_features.ELLIPSIS, text_features.DIGIT]
)[:, None]
_FAMILY_BITS = 1 << np.arange(len(FAMILIES))
_KINDS_OF_PAGE = [list(FAMILIES).index(name) for name in "comment article main forum post product card code".split()]  # noqa: SIM905
_MENU_ITEM = 30
_SUBJECT_BITS = 14
_SUBJECT = (1 << _SUBJECT_BITS) - 1
_LEAD = 800


@dataclass(frozen=True, slots=True)
class BlockFeatures:
    tree: BlockTree
    names: NameFeatures
    units: Integers
    """For each named element, its unit."""
    text: TextFeatures
    length: Reals
    """The length of each block, in which an ideograph counts as three letters."""
    prose: Reals
    """How much each block looks like running text, from 0 to 1."""
    styles: Reals
    """A number that blocks share if they lie in the same kinds of elements, from the root down."""
    headlines: Integers
    """For each page, the block that is most like its title."""
    measures: Reals
    families: Reals
    declared: Reals
    """What the address, the tags and JSON-LD say. Old and saved pages lack these."""


def measure_blocks(pages: Sequence[Page]) -> BlockFeatures:
    """Measure HTML pages that each have at least one block."""
    blocks = [block for page in pages for block in page.blocks]
    edges = np.cumsum([0, *(len(page.blocks) for page in pages)])
    offsets = np.cumsum([0, *(len(page.text) + 2 for page in pages)])
    starts = _integers([block.start for block in blocks]) + offsets[:-1].repeat(np.diff(edges))
    ends = np.append(starts[1:], offsets[-1]) - 2
    headings = [heading[:500] for page in pages for heading in _headings(page)]
    text = measure_text("\n\n".join([page.text for page in pages]), starts, ends, edges, headings)
    length = ends - starts + 2.0 * text.counts[text_features.IDEOGRAPH]
    linked = _integers([block.link_length for block in blocks]) / (ends - starts - text.counts[text_features.BREAK])
    tags = _integers([_TAGS.get(block.node.tag, _OTHER) for block in blocks if block.node])

    nodes = list(chain.from_iterable(page.nodes for page in pages))
    of_node = np.arange(len(pages)).repeat([len(page.nodes) for page in pages])
    opened = _integers([node.start for node in nodes]) + offsets[of_node]
    first = starts.searchsorted(opened)
    last = ends.searchsorted(_integers([node.end for node in nodes]) + offsets[of_node], "right")
    tree, named, units = _structure(first, last, edges, (linked < 0.9) | (length > _MENU_ITEM))
    names = read_names((page.document for page in pages if page.document), [nodes[number] for number in named.tolist()])

    likeness = (text.overlaps[0] * text.overlaps[1] + 0.01) * _HEADLINE_ODDS[tags] * (1 - 0.3 * linked)
    headlines = edges[:-1] + [likeness[page].argmax() for page in tree.pages()]
    punctuated = text.counts[text_features.STOP] + text.counts[text_features.COMMA] > 0
    prose = (1 - linked) ** 2 * ((length - 25) / 100).clip(0, 1) * (0.3 + 0.7 * punctuated) * (tags != _TITLE)
    # Both are whole numbers, whose sums are exact in floating point whatever pages came before.
    mass = (prose * length).round()
    styles = tree.inherited(np.bincount(units, names.styles[names.of_node], len(tree.parent)))
    measures = np.concatenate(
        [
            [length, linked, prose, length / (text.counts[text_features.SPACE] + 1), text.counts[text_features.STOP]],
            np.sqrt(
                text.counts[
                    [text_features.UPPER, text_features.DIGIT, *range(text_features.SYMBOL, text_features.SORTS)]
                ]
                / length
            ),
            text.opening == _OPENINGS,
            text.closing == _CLOSINGS,
            text.overlaps,
            tags == np.arange(_PARAGRAPH, _H1 + 1)[:, None],
            _markup(nodes, opened, ends, edges[1:][of_node]),
            [_integers([len(block.runs) for block in blocks])],
            _copies(pages, tree),
            _same_style(tree, styles, length, linked),
            _surroundings(tree, length, (linked * length).round()),
            _cohesion(tree, text, prose, mass, headlines),
            sections(blocks, tree, mass),
            _places(tree, headlines[tree.page], mass),
        ],
        dtype=np.float32,
    )
    families = _families(tree, names, units, mass)
    declared = np.concatenate([page_kinds(pages).take(tree.page, 1), declared_text(pages)], dtype=np.float32)
    return BlockFeatures(tree, names, units, text, length, prose, styles, headlines, measures, families, declared)


def _integers(values: list[int]) -> Integers:
    return np.fromiter(values, np.intp, len(values))


def _headings(page: Page) -> tuple[str, str]:
    """The page's title and summary."""
    meta = page.meta
    return meta.get("og:title") or page.title or "", meta.get("og:description") or meta.get("description") or ""


def _structure(first: Integers, last: Integers, edges: Integers, wordy: Reals) -> tuple[BlockTree, Integers, Integers]:
    """The tree of elements that hold these runs of blocks; the elements whose names count; and their units."""
    holders = (last > first).nonzero()[0]
    tree, units = block_tree(first[holders], last[holders], edges)
    # The names of the elements deep in a list of links add nothing to that of the list.
    named = (tree.totals(wordy) > 0)[tree.parent[units]] | (tree.depth[units] == 0)
    return tree, holders[named], units[named]


def _markup(nodes: list[Node], opened: Integers, ends: Integers, limits: Integers) -> Reals:
    """For each block: the images, controls, bold and slight elements that lead up to it, or end its page."""
    size = len(ends)
    counted = [number for number, node in enumerate(nodes) if node.tag in _COUNTED]
    sorts, numbers = _integers([_COUNTED[nodes[number].tag] for number in counted]), _integers(counted)
    places = np.minimum(ends.searchsorted(opened[numbers], "right"), limits[numbers] - 1)
    return np.bincount(sorts * size + places, minlength=4 * size).reshape(4, size)


def _copies(pages: Sequence[Page], tree: BlockTree) -> Reals:
    """Whether the page holds each block's text twice, or more often, and whether it came before."""
    found: list[int] = []
    for page in pages:
        firsts: dict[str, int] = {}
        found += map(firsts.setdefault, [block.text for block in page.blocks], count(len(found)))
    first = _integers(found)
    copies = np.bincount(first)[first]
    return np.array([copies == 2, copies > 2, first < np.arange(tree.size)])


def _same_style(tree: BlockTree, styles: Reals, length: Reals, linked: Reals) -> Reals:
    """How many blocks of the page have each block's style, their mean length, and their share of links."""
    _, group, sizes = np.unique(styles + tree.page * 2.0**36, return_inverse=True, return_counts=True)
    return np.array([sizes, np.bincount(group, length) / sizes, np.bincount(group, linked) / sizes]).take(group, 1)


def _surroundings(tree: BlockTree, length: Reals, link_length: Reals) -> Reals:
    """The share of links and the mean length of blocks in each block's parent and grandparent."""
    totals, above = tree.totals(length), tree.ancestors()[:2]
    return np.concatenate([(tree.totals(link_length) / totals)[above], (totals / (tree.last - tree.first))[above]])


def _cohesion(tree: BlockTree, text: TextFeatures, prose: Reals, mass: Reals, headlines: Integers) -> Reals:
    """How many of each block's long words recur in the page's other prose, and in that which follows the headline.

    The paragraphs of a text share its subject. Teasers and notices do not.
    """
    long = text.long.nonzero()[0]
    pairs = np.sort(text.owners[long] << _SUBJECT_BITS | text.words[long] & _SUBJECT)
    pairs = pairs[np.diff(pairs, prepend=-1) > 0]
    owners = pairs >> _SUBJECT_BITS
    words = tree.page[owners] << _SUBJECT_BITS | pairs & _SUBJECT
    since = mass.cumsum() - mass
    since -= since[headlines[tree.page]]
    lead = prose * (since >= 0) / (1 + (since / _LEAD) ** 2)
    lead[headlines] = 1
    counts = np.bincount(owners, minlength=tree.size) + 2
    rows = []
    for weights in (prose[owners], lead[owners]):
        elsewhere = np.bincount(words, weights)[words] - weights
        rows.append(np.bincount(owners, np.minimum(elsewhere, 1), tree.size) / counts)
    shares = np.array(rows)
    return np.concatenate([shares, shares - tree.in_page(shares * mass) / (tree.in_page(mass) + 1)])


def _places(tree: BlockTree, headline: Integers, mass: Reals) -> Reals:
    """Where each block lies in its page, in its parent, beside its page's headline and in its page's prose."""
    blocks, size = np.arange(tree.size), tree.size
    parent = tree.parent[:size]
    shared = tree.inherited((tree.first <= headline[tree.first]) & (headline[tree.first] < tree.last))
    before = tree.so_far(mass) / (tree.in_page(mass) + 1)
    rest = np.cumsum(mass == 0)
    return np.array(
        [
            (blocks - tree.edges[tree.page]) / np.diff(tree.edges)[tree.page],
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


def _families(tree: BlockTree, names: NameFeatures, units: Integers, mass: Reals) -> Reals:
    """For each family of names, whether the block lies in elements so named; then how much of the page's prose does.

    An element counts for less the more of the prose it holds: a sidebar holds little, and "with-sidebar" much.
    """
    by_unit = np.zeros(len(tree.parent), np.intp)
    np.bitwise_or.at(by_unit, units, names.families[names.of_node])
    named = by_unit.nonzero()[0]
    index, family = np.divmod(np.flatnonzero(by_unit[named, None] & _FAMILY_BITS > 0), len(FAMILIES))
    unit, whole = named[index], tree.in_page(mass) + 1
    smallness = (32 * (1.02 - tree.totals(mass)[unit] / whole[tree.first[unit]])).round() ** 2 / 64
    rows = family * (tree.size + 1)
    places = np.concatenate([rows + tree.first[unit], rows + tree.last[unit]])
    steps = np.bincount(places, np.concatenate([smallness, -smallness]), len(FAMILIES) * (tree.size + 1))
    inside = steps.cumsum().reshape(len(FAMILIES), -1)[:, :-1]
    return np.concatenate([inside, tree.in_page((inside[_KINDS_OF_PAGE] > 0.3) * mass) / whole], dtype=np.float32)
