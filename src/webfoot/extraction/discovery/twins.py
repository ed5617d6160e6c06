"""Text that a page has twice: once more for phones, for screen readers, or at the other end of a carousel."""

import re
from bisect import bisect_left
from collections import defaultdict
from functools import lru_cache
from itertools import islice

from webfoot.extraction.surroundings import SHOWN_IF_WIDE, classes, lineage
from webfoot.page import Node, Page, Run

_WIDE = "(?:sm|md|lg|xl)"
_HIDDEN_IF_WIDE = re.compile(
    rf"d-{_WIDE}-none|{_WIDE}:hidden|visible-(?:xs|phone).*|show-for-small-only|(?:.*-)?(?:mobile-only|only-mobile)"
    r"|(?:.*-)?(?:hide|hidden)-(?:on-|for-)?(?:desktop|large|lg)|(?:.*-)?desktop-(?:hide|hidden)|show-(?:on-)?mobile"
    r"|(?:.*-)?cloned|.*slide-+(?:clone|duplicate)"
)
_SHOWN_IF_WIDER = re.compile(r"(?:d-(?:lg|xl)-|(?:lg|xl):)(?:block|flex|grid|inline|table).*")
_ONLY_IF_WIDE = re.compile(f"{SHOWN_IF_WIDE.pattern}|hidden-xs|desktop|hide-for-small")
_WORD = re.compile(r"\w+")
_SHORT = 300


def repeated_nodes(page: Page) -> list[bool]:
    """For each node, whether it is or lies in a copy of its sibling that a wide screen does not show."""
    siblings: dict[Node | None, list[Node]] = defaultdict(list)
    marked = [node for node in page.nodes if _hides(node.element.attr("class"))]
    parents = {node.parent for node in marked}
    for node in page.nodes if marked else ():
        if node.parent in parents and node.end > node.start and not _hides(node.element.attr("class")):
            siblings[node.parent].append(node)
    copies = {node for node in marked if _is_copy(page, node, siblings[node.parent])}
    repeated: list[bool] = []
    for node in page.nodes:
        repeated.append(node in copies or (node.parent is not None and repeated[node.parent.number]))
    return repeated


def _is_copy(page: Page, node: Node, shown: list[Node]) -> bool:
    """Whether the siblings that are shown make up for it. A long part stays unless it is built like one of them."""
    place = bisect_left(shown, node.number, key=lambda one: one.number)
    near = shown[max(place - 1, 0) : place + 1]
    if node.end - node.start > _SHORT or not node.parent:
        return any(_opening(page, one) == _opening(page, node) for one in near)
    start, end = max(node.parent.start, node.start - _SHORT), min(node.parent.end, node.end + _SHORT)
    around = f"{page.text[start : node.start]} {page.text[node.end : end]}"
    words = _WORD.findall(page.text, node.start, node.end)
    is_said = 2 * sum(word in around for word in words) > len(words)
    return is_said or any(
        _ONLY_IF_WIDE.search(one.attr("class")) or _opening(page, one) == _opening(page, node) for one in near
    )


def _opening(page: Page, node: Node) -> list[tuple[str, list[str]]]:
    inside = (one for one in page.nodes[node.number + 1 : node.number + 3] if one.depth > node.depth)
    return [(one.tag, classes(one)[:1]) for one in (node, *inside)]


@lru_cache(maxsize=8192)
def _hides(classes: str | None) -> bool:
    """
    >>> _hides("card d-md-none"), _hides("hidden md:flex"), _hides("sm:hidden lg:block")
    (True, False, False)
    """
    names = (classes or "").replace("_", "-").split()
    return any(map(_HIDDEN_IF_WIDE.fullmatch, names)) and not any(map(_SHOWN_IF_WIDER.fullmatch, names))


def is_echo(page: Page, before: Run, run: Run) -> bool:
    """Whether a run only says again what the one before it does, and one of them is kept from screen readers."""
    return page.text[run.start : run.end] == page.text[before.start : before.end] and any(
        node.attr("aria-hidden") == "true" for one in (before, run) for node in islice(lineage(one.node), 2)
    )
