"""The body of a post or an article. It is one value, whatever headings, lists and listings it has."""

import re

from webfoot.extraction.discovery.outline import Child, Outline
from webfoot.extraction.zones import Zone
from webfoot.page import Node

_BODY = re.compile(r"(?<![a-z])(?:entry|post|article|story|blog|e)[-_]*(?:content|body|text)(?![\w-])", re.I)
"""How hAtom, schema.org and most themes name it."""
_BYLINES = ("header", "footer")


def is_named_body(node: Node) -> bool:
    return _BODY.search(f"{node.attr('class')} {node.attr('itemprop')} {node.attr('id')}") is not None


def is_byline(child: Child) -> bool:
    """Whether it is the box with a post's date, author and tags."""
    return isinstance(child, Node) and child.tag in _BYLINES


def body_of(outline: Outline) -> tuple[Node, int, int] | None:
    """The element and the range of a page's longest body, without the headline and the bylines at its ends."""
    nodes = [node for node in outline.page.nodes if outline.zones[node.number] == Zone.MAIN and is_named_body(node)]
    node = max(nodes, key=lambda node: node.end - node.start, default=None)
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
