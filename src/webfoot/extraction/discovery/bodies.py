"""The body of a post or an article. It is one value, whatever headings, lists and listings it has."""

import re
from collections import defaultdict

from webfoot.extraction.discovery.outline import Child, Outline
from webfoot.extraction.discovery.wording import ends_sentence
from webfoot.extraction.surroundings import lineage
from webfoot.extraction.zones import Zone
from webfoot.page import Node

_BODY = re.compile(r"(?<![a-z])(?:entry|post|article|story|blog|e)[-_]*(?:content|body|text)(?![\w-])", re.I)
"""How hAtom, schema.org and most themes name it."""
_LEAST_PARAGRAPHS = 4
_BYLINES = ("header", "footer")


def is_named_body(node: Node) -> bool:
    return _BODY.search(f"{node.attr('class')} {node.attr('itemprop')} {node.attr('id')}") is not None


def is_byline(child: Child) -> bool:
    """Whether it is the box with a post's date, author and tags."""
    return isinstance(child, Node) and child.tag in _BYLINES


def body_of(outline: Outline) -> tuple[Node, int, int] | None:
    """The element and the range of a page's longest body, without the headline and the bylines at its ends."""
    nodes = [node for node in outline.page.nodes if outline.zones[node.number] == Zone.MAIN and is_named_body(node)]
    node = max(nodes, key=lambda node: node.end - node.start, default=None) or _article_text(outline)
    if (
        not node or sum(other.attr("class") == node.attr("class") for other in nodes) > 2
    ):  # They are teasers or replies.
        return None
    headline = outline.headline.start if outline.headline else -1
    parts = [
        child
        for child in outline.children[node.number]
        if outline.between(child.start, child.end) and not is_byline(child) and child.start > headline
    ]
    return (node, *outline.span(parts[0].start, parts[-1].end)) if parts else None


def _article_text(outline: Outline) -> Node | None:
    """The element of an `<article>` whose own paragraphs are several, and most of that article."""
    lengths: dict[Node, list[int]] = defaultdict(list)
    for block in outline.page.blocks:
        if (node := block.node) and node.tag == "p" and node.parent and ends_sentence(block.text):
            lengths[node.parent] += [len(block.text)] * (outline.zones[node.number] == Zone.MAIN)
    box = max(lengths, key=lambda node: sum(lengths[node]), default=None)
    article = next((node for node in lineage(box) if node.tag == "article"), None)
    if not box or not article or len(lengths[box]) < _LEAST_PARAGRAPHS:
        return None
    return box if 2 * sum(lengths[box]) > article.end - article.start else None
