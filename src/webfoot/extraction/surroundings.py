"""What lies around a place on a page: its text node, its block and its elements."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from operator import attrgetter
from pathlib import PurePosixPath
from zlib import crc32

from turbohtml import Element

from webfoot.page import Block, Node, Page, Run

_ICONS = ("i", "span", "svg")
_ICON_FILE = re.compile(r"^(?!data:).*(?:icon|\.svg$)", re.I)
_LIGATURE = re.compile(r"material-(?:icons|symbols)")
_EMOJI = re.compile("\\s*([\u2600-\u27bf\U0001f300-\U0001faff])\ufe0f? ?\\w")
HIDING_STYLE = re.compile(r"display\s*:\s*none", re.I)
SHOWN_IF_WIDE = re.compile(r"(?:d-(?:sm|md|lg|xl)-|(?:sm|md|lg|xl):)(?:block|flex|grid|inline|table)")
_HIDING = frozenset({"hidden", "hide", "d-none", "is-hidden"})
_LONGEST_STATE = 28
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
    if emoji := _EMOJI.match(page.text, node.start, node.end):
        return f"{ord(emoji[1]):x}"
    names: list[str] = []
    holders = [node]
    for inner in page.nodes[node.number + 1 : node.number + 3]:
        if inner.depth > node.depth and inner.start <= node.start + 2 and is_ligature(inner):
            return page.text[inner.start : inner.end].strip()
        if inner.depth <= node.depth or inner.end > node.start:
            break
        names += classes(inner) if inner.tag in _ICONS else ()
        holders.append(inner)
    return " ".join([*names, *filter(None, map(_picture_name, holders))])


def is_ligature(node: Node) -> bool:
    """Whether a font draws its word as an icon."""
    return node.tag in _ICONS and _LIGATURE.search(node.attr("class")) is not None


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


def is_switched_off(page: Page, node: Node) -> bool:
    """Whether it is a few hidden words that a script may show, such as a "Sold out" that every card has ready."""
    for one in islice(lineage(node), 2):
        if one.end - one.start > _LONGEST_STATE:
            break
        names, style = one.element.attr("class"), one.element.attr("style")
        if "hidden" in one.element.attrs or (style and HIDING_STYLE.search(style)) or (names and _hide(names)):
            return not any(map(str.isdigit, page.text[one.start : one.end]))
    return False


@lru_cache(maxsize=8192)
def _hide(classes: str) -> bool:
    return not _HIDING.isdisjoint(classes.split()) and not SHOWN_IF_WIDE.search(classes)
