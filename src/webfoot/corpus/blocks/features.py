"""The classifier's features for the blocks of some pages. Each array has a column for each block.

A call to NumPy costs as much as its work on the blocks of one page, so several pages are measured at once. No
measure of a page depends on the others.
"""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, count

import numpy as np

from webfoot.corpus.blocks import text_features
from webfoot.corpus.blocks.cue_features import LONGEST_HEADING, declared_text, page_kinds, sections
from webfoot.corpus.blocks.name_features import FAMILIES, NameFeatures, read_names
from webfoot.corpus.blocks.text_features import TextFeatures, measure_text
from webfoot.corpus.blocks.tree import BlockTree, Integers, Reals, block_tree, steps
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
_SIGNS = np.array([text_features.UPPER, text_features.DIGIT, *range(text_features.SYMBOL, text_features.SORTS)])
_NAMED_TAGS = np.arange(_PARAGRAPH, _H1 + 1)[:, None]
_FAMILY_BITS = 1 << np.arange(len(FAMILIES))
_KINDS_OF_PAGE = [list(FAMILIES).index(name) for name in "comment article main forum post product card code".split()]  # noqa: SIM905
_LABEL = 30
"""The length up to which a block is no more than a label. A link may be twice as long."""
_SUBJECT_BITS = 14
_SUBJECT = (1 << _SUBJECT_BITS) - 1
_BLOCK_BITS = 24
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
    styles: Integers
    """A number, from 0, that blocks of a page share if they lie in the same kinds of elements, from the root down."""
    headlines: Integers
    """For each page, the block that is most like its title."""
    measures: Reals
    """What the text and the tree say. Counts and distances are on a logarithmic scale."""
    families: Reals
    """What the names of the elements say, by `name_features.FAMILIES`."""
    declared: Reals
    """What the address, the tags and JSON-LD say. Old and saved pages lack these."""


def measure_blocks(pages: Sequence[Page]) -> BlockFeatures:
    """Measure HTML pages that each have at least one block."""
    blocks = list(chain.from_iterable([page.blocks for page in pages]))
    edges = np.array([0, *accumulate([len(page.blocks) for page in pages])])
    offsets = np.array([0, *accumulate([len(page.text) + 2 for page in pages])])
    starts = _integers([block.start for block in blocks]) + offsets[:-1].repeat(steps(edges))
    ends = np.concatenate([starts[1:], offsets[-1:]]) - 2
    headings = [heading[:500] for page in pages for heading in _title_and_summary(page)]
    text = measure_text("\n\n".join([page.text for page in pages]), starts, ends, edges, headings)
    length = ends - starts + 2.0 * text.counts[text_features.IDEOGRAPH]
    linked = _integers([block.link_length for block in blocks]) / (ends - starts - text.counts[text_features.BREAK])
    tags = _integers([_TAGS.get(block.node.tag, _OTHER) for block in blocks if block.node])

    nodes = list(chain.from_iterable([page.nodes for page in pages]))
    of_node = np.arange(len(pages)).repeat([len(page.nodes) for page in pages])
    opened = _integers([node.start for node in nodes]) + offsets[of_node]
    first = starts.searchsorted(opened)
    last = ends.searchsorted(_integers([node.end for node in nodes]) + offsets[of_node], "right")
    tree, named, units = _structure(first, last, edges, length > _LABEL * (1 + linked))
    names = read_names([nodes[number] for number in named.tolist()])

    likeness = (text.overlaps[0] * text.overlaps[1] + 0.01) * _HEADLINE_ODDS[tags] * (1 - 0.3 * linked)
    headlines = edges[:-1] + [likeness[page].argmax() for page in tree.pages()]
    punctuated = text.counts[text_features.STOP] + text.counts[text_features.COMMA] > 0
    prose = (1 - linked) ** 2 * ((length - 25) / 100).clip(0, 1) * (0.3 + 0.7 * punctuated) * (tags != _TITLE)
    # Characters of prose. Sums of whole numbers are exact in floating point, whatever pages came before.
    mass = (prose * length).round()
    whole = tree.in_page(mass) + 1
    before = tree.so_far(mass) / whole
    styles, headline = _styles(tree, names, units), headlines[tree.page]
    alike, totals, above = np.bincount(styles), tree.totals(length), tree.ancestors[:2]
    amounts = np.array(
        [
            length,
            length / (text.counts[text_features.SPACE] + 1),
            text.counts[text_features.STOP],
            _integers([len(block.runs) for block in blocks]),
            *_markup(nodes, opened, ends, edges[1:][of_node]),
            alike[styles],
            (np.bincount(styles, length) / alike)[styles],
            *(totals / (tree.last - tree.first))[above],
            *_distances(tree, headline, mass),
        ],
        np.float32,
    )
    measures = np.concatenate(
        [
            logarithmic(amounts),
            [linked, prose, (np.bincount(styles, linked) / alike)[styles], before, before - before[headline]],
            (tree.totals((linked * length).round()) / totals)[above],
            np.sqrt(text.counts[_SIGNS] / length),
            text.opening == _OPENINGS,
            text.closing == _CLOSINGS,
            text.overlaps,
            tags == _NAMED_TAGS,
            _places(tree, headline),
            _copies(pages, tree),
            _cohesion(tree, text, prose, mass, whole, headlines),
            sections(blocks, (ends - starts <= LONGEST_HEADING) & (linked == 0), tree, before),
        ],
        dtype=np.float32,
    )
    families = _families(tree, names, units, mass, whole)
    body_quoted, body_length = declared_text(pages)
    declared = np.array([*page_kinds(pages).take(tree.page, 1), body_quoted, np.log1p(body_length)], np.float32)
    return BlockFeatures(tree, names, units, text, length, prose, styles, headlines, measures, families, declared)


def logarithmic(values: Reals) -> Reals:
    """Values of either sign on a logarithmic scale, on which 0 stays 0."""
    scaled: Reals = np.copysign(np.log(np.abs(values) + 1), values)
    return scaled


def _integers(values: list[int]) -> Integers:
    """The quickest way from a list to an array. No value may be negative."""
    return np.frombuffer(array("Q", values), np.int64)


def _title_and_summary(page: Page) -> tuple[str, str]:
    meta = page.meta
    return meta.get("og:title") or page.title or "", meta.get("og:description") or meta.get("description") or ""


def _structure(first: Integers, last: Integers, edges: Integers, wordy: Reals) -> tuple[BlockTree, Integers, Integers]:
    """The tree of elements that hold these runs of blocks; the elements whose names count; and their units."""
    holders = (last > first).nonzero()[0]
    tree, units = block_tree(first[holders], last[holders], edges)
    # The names of the elements deep in a list of labels or links add nothing to that of the list.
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


def _styles(tree: BlockTree, names: NameFeatures, units: Integers) -> Integers:
    hashes = tree.inherited(np.bincount(units, names.styles[names.of_node], len(tree.parent))) + tree.page * 2.0**36
    numbers: Integers = _distinct(hashes).searchsorted(hashes)
    return numbers


def _distinct(values: Reals) -> Reals:
    """As `np.unique`, which takes several times as long on a page's few numbers."""
    ordered = np.sort(values)
    return np.concatenate([ordered[:1], ordered[1:][steps(ordered) > 0]])


def _ranks(ordered: Integers) -> Integers:
    """For each of some sorted values, how many different ones are smaller."""
    ranks = np.zeros(len(ordered), np.intp)
    (steps(ordered) > 0).cumsum(out=ranks[1:])
    return ranks


def _cohesion(
    tree: BlockTree, text: TextFeatures, prose: Reals, mass: Reals, whole: Reals, headlines: Integers
) -> Reals:
    """How many of each block's long words recur in the page's other prose, and in that which follows the headline.

    The paragraphs of a text share its subject. Teasers and notices do not.
    """
    long = text.long.nonzero()[0]
    owners = text.owners[long]
    pairs = _distinct((tree.page[owners] << _SUBJECT_BITS | text.words[long] & _SUBJECT) << _BLOCK_BITS | owners)
    owners, words = pairs & (1 << _BLOCK_BITS) - 1, _ranks(pairs >> _BLOCK_BITS)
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
    return np.concatenate([shares, shares - tree.in_page(shares * mass) / whole])


def _places(tree: BlockTree, headline: Integers) -> list[Reals]:
    """How far down its page each block lies, and whether it is the headline."""
    blocks = np.arange(tree.size)
    return [(blocks - tree.edges[tree.page]) / steps(tree.edges)[tree.page], blocks == headline]


def _distances(tree: BlockTree, headline: Integers, mass: Reals) -> list[Reals]:
    """From the ends of each block's parent; and from the headline, in blocks, in levels, and in blocks not of prose."""
    blocks, parent = np.arange(tree.size), tree.ancestors[0]
    own = headline[tree.first]
    shared = tree.inherited((tree.first <= own) & (own < tree.last))
    rest = (mass == 0).cumsum()
    return [
        blocks - tree.first[parent],
        tree.last[parent] - blocks,
        blocks - headline,
        shared[headline] - shared,
        tree.depth[: tree.size] + 1 - shared,
        rest - rest[headline],
    ]


def _families(tree: BlockTree, names: NameFeatures, units: Integers, mass: Reals, whole: Reals) -> Reals:
    """For each family of names, whether the block lies in elements so named; then how much of the page's prose does.

    An element counts for less the more of the prose it holds: a sidebar holds little, and "with-sidebar" much.
    """
    by_unit = np.zeros(len(tree.parent), np.intp)
    np.bitwise_or.at(by_unit, units, names.families[names.of_node])
    named = by_unit.nonzero()[0]
    index, family = (by_unit[named, None] & _FAMILY_BITS).nonzero()
    unit = named[index]
    smallness = (32 * (1.02 - tree.totals(mass)[unit] / whole[tree.first[unit]])).round() ** 2 / 64
    rows = family * (tree.size + 1)
    places = np.concatenate([rows + tree.first[unit], rows + tree.last[unit]])
    changes = np.bincount(places, np.concatenate([smallness, -smallness]), len(FAMILIES) * (tree.size + 1))
    inside = np.sqrt(changes.cumsum().reshape(len(FAMILIES), -1)[:, :-1], dtype=np.float32)
    return np.concatenate([inside, tree.in_page((inside[_KINDS_OF_PAGE] > 0.55) * mass) / whole], dtype=np.float32)
