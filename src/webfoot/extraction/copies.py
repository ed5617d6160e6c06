"""Items that a page has twice: once more for phones, or at the other end of a carousel.

A class only says that a wide screen may not show an element. It is a copy if the same item is there besides.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from webfoot.extraction.surroundings import last_inside
from webfoot.page import Node, Page

_WIDE = "(?:sm|md|lg|xl)"
_HIDDEN_IF_WIDE = re.compile(
    rf"d-{_WIDE}-none|{_WIDE}:hidden|visible-(?:xs|phone).*|show-for-small-only|(?:.*-)?(?:mobile-only|only-mobile)"
    r"|(?:.*-)?(?:hide|hidden)-(?:on-|for-)?(?:desktop|large|lg)|(?:.*-)?desktop-(?:hide|hidden)|show-(?:on-)?mobile"
    r"|(?:.*-)?cloned|.*slide-+(?:clone|duplicate)"
)
_SHOWN_IF_WIDER = re.compile(r"(?:d-(?:lg|xl)-|(?:lg|xl):)(?:block|flex|grid|inline|table).*")
_WORD = re.compile(r"\w+")
_MOST_COMPARED = 20


class _RecordContent(NamedTuple):
    links: set[str]
    words: set[str]

    def repeats(self, other: "_RecordContent") -> bool:
        """Whether it says nothing that the other does not. With the same links, a few of its words may differ."""
        return self.links <= other.links and len(self.words - other.words) <= bool(self.links) * len(self.words) // 4


@lru_cache(maxsize=2)
def standbys(page: Page) -> frozenset[Node]:
    """The elements that a wide screen does not show or that a carousel has cloned, and all that lies in them."""
    found: set[Node] = set()
    for node in page.nodes:
        if node.parent in found or _is_standby(node.element.attr("class")):
            found.add(node)
    return frozenset(found)


def copies_among(page: Page, records: Sequence[Sequence[Node]]) -> set[int]:
    """The numbers of the records that are standbys for another of them. Each is given as its outer elements."""
    hidden = standbys(page)
    doubtful = [number for number, nodes in enumerate(records) if nodes and hidden.issuperset(nodes)]
    if not doubtful:
        return set()
    having: dict[str, list[_RecordContent]] = defaultdict(list)
    copies = set()
    for number in (*sorted(set(range(len(records))).difference(doubtful)), *doubtful):
        item = _content(page, records[number])
        rarest = min((having[key] for key in sorted(item.links or item.words)), key=len, default=[])
        if hidden.issuperset(records[number]) and any(map(item.repeats, rarest[-_MOST_COMPARED:])):
            copies.add(number)
        else:
            for key in item.links | item.words:
                having[key].append(item)
    return copies


def links_in(page: Page, node: Node) -> set[str]:
    """The addresses that an element and those in it lead to, as they are written."""
    inside = page.nodes[node.number : last_inside(page, node) + 1]
    return {one.attr("href") for one in inside if one.tag == "a"} - {"", "#"}


def _content(page: Page, nodes: Sequence[Node]) -> _RecordContent:
    words = _WORD.findall(page.text, nodes[0].start, nodes[-1].end) if nodes else ()
    return _RecordContent({link for node in nodes for link in links_in(page, node)}, set(words))


@lru_cache(maxsize=8192)
def _is_standby(classes: str | None) -> bool:
    """
    >>> _is_standby("card d-md-none"), _is_standby("hidden md:flex"), _is_standby("sm:hidden lg:block")
    (True, False, False)
    """
    names = (classes or "").replace("_", "-").split()
    return any(map(_HIDDEN_IF_WIDE.fullmatch, names)) and not any(map(_SHOWN_IF_WIDER.fullmatch, names))
