"""Features from what a page says outright: what kind of page it is, and headings such as "Comments".

The headings are known in every language of `lang/data`, so what the network learns of them in one holds in all.
"""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import cache

import numpy as np

from webfoot.corpus.blocks.tree import BlockTree, Reals
from webfoot.corpus.metadata.linked_data import items, type_of
from webfoot.lang.facts import in_every_language
from webfoot.page import Block, Page

# What `og:type` or JSON-LD calls each kind of page, and the words that its address tends to hold.
_KINDS = [
    (re.compile(declared), re.compile(addressed))
    for declared, addressed in (
        ("article|blogposting", r"/(?:19|20)\d\d[/-]|blog|news|artic"),
        ("product", r"produ[ck]t|/p/|/dp/|/item"),
        ("itemlist|collectionpage", r"collection|[ck]atego|/shop|/c/|/tag"),
        ("discussion|qapage", r"forum|thread|topic|questions|discuss|community|/t/"),
        ("service|business|faqpage", r"service|solution|about|pricing"),
        ("techarticle", r"\bdocs?\b|documentation|wiki|manual|reference|guide"),
    )
]
_WORDS = re.compile(r"[^\W\d]+")
_LONGEST_LABEL, LONGEST_HEADING = 40, 120
_QUOTED, _LONGEST_BODY = 25, 10_000
_SECTIONS = ("comments", "teasers")
_HEADINGS_SEEN = 20
"""On each side of a heading."""


def page_kinds(pages: Sequence[Page]) -> Reals:
    """Two rows for each kind of page, and a column for each page: whether it says so, and whether its address does."""
    columns = []
    for page in pages:
        declared = f"{page.meta.get('og:type')} {' '.join(map(type_of, items(page)))}".lower()
        address = (page.url or page.meta.get("og:url", ""))[:300].lower()
        columns.append([bool(one) for said, named in _KINDS for one in (said.search(declared), named.search(address))])
    return np.array(columns).T


def sections(blocks: Sequence[Block], short: Reals, tree: BlockTree, before: Reals) -> Reals:
    """Two rows for comments, and two for teasers.

    The first says whether each block lies in a section with such a heading. The second gives the share of the page's
    prose that came `before` the last such heading above the block. Only a `short` block can be such a heading.
    A section ends with its element, or at the next `<h1>` or `<h2>`.
    """
    rows = np.zeros((2 * len(_SECTIONS), tree.size))
    labels = [(index, blocks[index]) for index in short.nonzero()[0].tolist()]
    cues = {
        index: found
        for index, block in labels
        if (len(block.text) <= _LONGEST_LABEL or block.kind == "heading") and (found := section_under(block.text))
    }
    headings = [index for index, block in labels if block.kind == "heading" and index not in cues]
    for index, found in cues.items():
        first, last = tree.edges[tree.page[index] :][:2].tolist()
        place = bisect_left(headings, index)
        above = [one for one in headings[max(place - _HEADINGS_SEEN, 0) : place] if one >= first]
        below = [one for one in headings[place : place + _HEADINGS_SEEN] if one < last]
        if all(any(_same_style(blocks[index], blocks[one]) for one in side) for side in (above, below)):
            continue  # One section of the text among others, as "Comments" is in the manual of a language.
        unit = tree.parent[index]
        while tree.last[unit] < index + 3 and tree.depth[unit]:
            unit = tree.parent[unit]
        end = min(tree.last[unit], next((one for one in below if _is_major(blocks[one])), last))
        rows[2 * found - 2, index:end] = 1 if index - tree.first[unit] < 2 else 0.4
        rows[2 * found - 1, index:last] = before[index]
    return rows


def _same_style(block: Block, other: Block) -> bool:
    return block.node is not None and other.node is not None and block.node.style == other.node.style


def _is_major(block: Block) -> bool:
    return block.node is not None and block.node.tag in ("h1", "h2")


def section_under(heading: str) -> int:
    """1 if a heading announces comments, 2 if links to other articles, else 0.

    >>> [section_under(text) for text in ("12 reacties", "Czytaj także:", "Read the chart", "Comment faire ?")]
    [1, 2, 0, 0]
    """
    openings, label = _openings(), heading[:_LONGEST_LABEL].lower()
    if not (first := _WORDS.search(label)) or (first[0],) not in openings:
        return 0
    words = (*_WORDS.findall(label), "$")
    return openings.get(words[:3]) or openings.get(words[:2]) or openings[words[:1]]


def declared_text(pages: Sequence[Page]) -> Reals:
    """Whether each block opens with words of the page's JSON-LD body or description, and how long those are."""
    quoted: list[bool] = []
    lengths = []
    for page in pages:
        values = [item.get(key) for item in items(page) for key in ("articleBody", "description", "text")]
        body = " ".join(" ".join(value[:_LONGEST_BODY] for value in values[:30] if isinstance(value, str)).split())
        quoted += [bool(body) and len(block.text) > _QUOTED and block.text[:_QUOTED] in body for block in page.blocks]
        lengths.append(len(body))
    return np.array([quoted, np.repeat(lengths, [len(page.blocks) for page in pages])])


@cache
def _openings() -> dict[tuple[str, ...], int]:
    """The number of the section, from 1, that some words open; 0 for a word that only starts such a phrase."""
    phrases = {
        tuple(phrase.split()): number
        for table in in_every_language("headings").values()
        for number, name in enumerate(_SECTIONS, 1)
        for phrase in table[name].split(", ")
    }
    return {words[:1]: 0 for words in phrases} | phrases
