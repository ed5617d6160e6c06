"""Badges that are set into a title, as in `<h3><span class="new">NEW</span> Oak lamp</h3>`."""

import re
from itertools import islice

from webfoot.extraction.surroundings import lineage, node_at, text_range
from webfoot.page import Node, Page

_CLASS = re.compile(
    r"(?<![a-z])(?:badge|ribbon|sticker|pill|chip|lozenge)(?![a-z])|(?<!\S)(?:tag(?!\S)|label label-)", re.I
)
_WORDS = re.compile(
    r"(?:new|sale|hot|featured|sponsored|promoted|sold out|best ?seller|urgent|updated|pinned|sticky|exclusive"
    r"|neu|nouveau|nouveauté|nuevo|novità|nieuw|nowość|новинка|新着)!?",
    re.I,
)
_HIGHLIGHT = re.compile("highlight|match|hilite|search|keyword|term|hit", re.I)
_LETTER = re.compile(r"[^\W\d_]")
_LONGEST = 25
_MOST = 3


def without_badges(page: Page, start: int, end: int) -> tuple[int, int]:
    """A range of text without the badges at its ends. One that has nothing but badges stays whole."""
    first, last = start, end
    for _ in range(_MOST):
        if badge := _badge_at(page, first, first, last):
            first, last = text_range(page, badge.end, last)
        elif badge := _badge_at(page, last - 1, first, last):
            first, last = text_range(page, first, badge.start)
        else:
            break
    if (first, last) == (start, end) or not _LETTER.search(page.text, first, last):
        return start, end
    return (start, end) if any(map(_is_called_badge, _near(page, first))) else (first, last)


def _badge_at(page: Page, offset: int, start: int, end: int) -> Node | None:
    """The badge that holds a character, if it is not all of the range."""
    for node in _near(page, offset) if start < end else ():
        if node.end - node.start > _LONGEST or (node.start <= start and end <= node.end):
            break
        is_set_apart = node.tag in ("sup", "small") or (
            node.attr("class") and not _HIGHLIGHT.search(node.attr("class"))
        )
        if _is_called_badge(node) or (is_set_apart and _WORDS.fullmatch(page.text[node.start : node.end].strip())):
            return node
    return None


def _near(page: Page, offset: int) -> list[Node]:
    return list(islice(lineage(node_at(page, offset)), 2))


def _is_called_badge(node: Node) -> bool:
    return node.end - node.start <= _LONGEST and _CLASS.search(node.attr("class")) is not None
