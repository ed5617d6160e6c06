"""Ratings that are drawn as a row of icons."""

import re

from webfoot.page import Node, Page

_STAR = re.compile(r"(?<![a-z])star(?![a-z])")
_HALF = re.compile(r"(?<![a-z])half(?![a-z])")
_EMPTY = re.compile(
    r"star-o(?!\S)|(?<![a-z])(?:far|regular|empty|outlined?|off|inactive|border|blank|muted|gr[ae]y)(?![a-z])"
)
_FULL = re.compile(r"(?<![a-z])(?:fill(?:ed)?|full|on|active|checked|selected)(?![a-z])")
_PLAIN_IS_EMPTY = re.compile(r"(?<!\S)bi-star(?!\S)")
_MOST = 10


def count_stars(page: Page, node: Node) -> str:
    """The number of full stars among an element's children: "4", "3.5". Empty unless their classes tell it."""
    first = page.nodes[node.number + 1] if node.number + 1 < len(page.nodes) else None
    if not (first and first.parent is node and first.start == first.end and _STAR.search(first.attr("class"))):
        return ""
    icons = (one for one in page.nodes[first.number : first.number + _MOST] if one.parent is node)
    stars = [name for one in icons if one.start == one.end and _STAR.search(name := one.attr("class"))]
    whole = [name for name in stars if not _HALF.search(name)]
    empty = [name for name in whole if _EMPTY.search(name) or _PLAIN_IS_EMPTY.search(name)]
    marked = [name for name in whole if _FULL.search(name) and name not in empty]
    full = marked or [name for name in whole if name not in empty]
    # Five plain stars may be five full ones, or none, or a mere picture of the scale.
    is_known = marked or empty or len(whole) < len(stars) or any("fa-star" in name for name in full)
    return f"{len(full) + (len(stars) - len(whole)) / 2:g}" if is_known and len(stars) > 1 else ""
