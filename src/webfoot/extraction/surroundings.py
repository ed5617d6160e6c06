"""What lies around a place on a page: its text node, its block and its elements."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from operator import attrgetter

from turbohtml import Element

from webfoot.page import Block, Node, Page, Run

_ICONS = ("i", "span", "svg")
_START = attrgetter("start")


def runs_upto(page: Page, offset: int) -> Iterator[Run]:
    """The text node at an offset, or else the one before it; then the earlier ones, backwards."""
    for number in range(bisect_right(page.blocks, offset, key=_START) - 1, -1, -1):
        runs = page.blocks[number].runs
        if not runs:
            return
        yield from map(runs.__getitem__, range(bisect_right(runs, offset, key=_START) - 1, -1, -1))


def node_at(page: Page, offset: int) -> Node | None:
    """The element that holds a character."""
    run = next(runs_upto(page, offset), None)
    return run.node if run else None


def lineage(node: Node | None) -> Iterator[Node]:
    """An element and its ancestors, the nearest first."""
    while node:
        yield node
        node = node.parent


def outermost(node: Node, others: Iterable[Node]) -> Node | None:
    """The largest element that is or holds `node`, and holds none of the others."""
    foreign = {one for other in others for one in lineage(other)}
    own = [one for one in lineage(node) if one not in foreign]
    return own[-1] if own else None


def last_inside(page: Page, node: Node) -> int:
    """The number of an element's last descendant, or its own."""
    number = node.number
    while number + 1 < len(page.nodes) and page.nodes[number + 1].depth > node.depth:
        number += 1
    return number


def text_range(page: Page, start: int, end: int) -> tuple[int, int]:
    """A range without the white space at its edges. That of an element has the space before its text."""
    while start < end and page.text[start].isspace():
        start += 1
    while start < end and page.text[end - 1].isspace():
        end -= 1
    return start, end


def classes(node: Node) -> list[str]:
    return node.attr("class").split()


def icon_names(page: Page, node: Node) -> str:
    """The classes of the empty elements that open an element's text, as in `<li><i class="fa fa-phone"></i> 555`."""
    names: list[str] = []
    for inner in page.nodes[node.number + 1 : node.number + 3] if node.start < node.end else ():
        if inner.depth <= node.depth or inner.end > node.start:
            break
        names += classes(inner) if inner.tag in _ICONS else ()
    return " ".join(names)


def block_at(page: Page, offset: int) -> Block:
    return page.blocks[max(bisect_right(page.blocks, offset, key=_START) - 1, 0)]


def like_siblings(node: Node) -> int:
    """How many of an element's siblings, itself included, have its tag and classes."""
    siblings = node.parent.element.children if node.parent else [node.element]
    own = node.tag, classes(node)
    return sum((one.tag, (one.attr("class") or "").split()) == own for one in siblings if isinstance(one, Element))


def enclosing_link(node: Node | None) -> Node | None:
    while node and node.linked and node.tag != "a":
        node = node.parent
    return node if node and node.linked else None
