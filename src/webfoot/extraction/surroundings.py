"""What lies around a place on a page: its text node, its block and its elements."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from operator import attrgetter
from pathlib import PurePosixPath
from zlib import crc32

from turbohtml import Element

from webfoot.page import Block, Node, Page, Run

_ICONS = ("i", "span", "svg")
_ICON_FILE = re.compile(r"^(?!data:).*(?:icon|\.svg$)", re.I)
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
    """The names of the icons that open an element's text, as in `<li><i class="fa fa-phone"></i> 555`."""
    if node.start == node.end:
        return ""
    names: list[str] = []
    holders = [node]
    for inner in page.nodes[node.number + 1 : node.number + 3]:
        if inner.depth <= node.depth or inner.end > node.start:
            break
        names += classes(inner) if inner.tag in _ICONS else ()
        holders.append(inner)
    return " ".join([*names, *filter(None, map(_picture_name, holders))])


def _picture_name(holder: Node) -> str:
    """Of an icon that opens an element: the name of its file or symbol, or else a checksum of its drawing."""
    icon = next((one for one in holder.element.children if isinstance(one, Element) or one.text.strip()), None)
    if not isinstance(icon, Element) or icon.tag not in ("img", "svg"):
        return ""
    if icon.tag == "img":
        source = (icon.attr("src") or "").partition("?")[0]
        return PurePosixPath(source).stem if _ICON_FILE.search(source) else ""
    drawing = icon.select_one("use, path[d]") or icon
    symbol = (drawing.attr("href") or drawing.attr("xlink:href") or "").rpartition("#")[2]
    name = symbol or icon.attr("data-icon") or icon.attr("aria-label") or ""
    return "-".join(name.split()) or f"{crc32((drawing.attr('d') or '').encode()):x}"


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


def share_definition(term: Node, following: Node) -> bool:
    """Whether two `<dt>` stand in a row, so that the `<dd>` after them holds for both. Links to items do not."""
    in_a_row = term.tag == following.tag == "dt" and term.parent is following.parent and following.start <= term.end + 2
    return in_a_row and term.element.select_one("a[href]:not([href^='#'])") is None
