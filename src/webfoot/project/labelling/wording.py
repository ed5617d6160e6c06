"""Where a slot's values stand, in the words of someone who sees the page and not its markup."""

import re
from collections.abc import Sequence

from webfoot.extraction.field_labels import header_name
from webfoot.extraction.labels.occurrences import TEXT, is_declared
from webfoot.extraction.surroundings import lineage, node_at, text_range
from webfoot.page import Page
from webfoot.project.labelling.files import Mark
from webfoot.project.labelling.values import PICTURE_SOURCES

_ORIGINS = dict.fromkeys(PICTURE_SOURCES, "The address of a picture") | {
    "href": "The address of a link",
    "title": "The tip that appears under the mouse",
    "alt": "The description of a picture",
    "class": "The name of the style that draws it",
}
_LOOKS = dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6"), "a heading") | {
    "title": "the page's title",
    "a": "a link",
    "b": "bold text",
    "strong": "bold text",
    "i": "italic text",
    "em": "italic text",
    "td": "a cell of a table",
    "th": "a cell of a table",
    "li": "an entry of a list",
    "p": "a paragraph",
}
_WORDS_BEFORE = re.compile(r"([^\W\d_]+(?: [^\W\d_]+)?:?)\s*\Z")
_MOST_LOOKED_AT = 60


def in_users_words(found: Sequence[tuple[Page, Mark]]) -> str:
    """One sentence on what all the values of a slot have in common."""
    if not found:
        return "Not found yet."
    traits = [_traits(page, mark) for page, mark in found[:_MOST_LOOKED_AT]]
    what, look, column, before = (own.pop() if len(own := set(part)) == 1 else "" for part in zip(*traits, strict=True))
    parts = [" ".join(filter(None, [what or "Text", look]))]
    if column:
        parts.append(f"in the column “{column}”")
    elif before and len(traits) > 1:
        parts.append(f"after “{before}”")
    else:
        parts.append("at the same place as your labels")
    return ", ".join(parts) + "."


def _traits(page: Page, mark: Mark) -> tuple[str, str, str, str]:
    if mark.origin != TEXT:
        hidden = "Data that the page holds out of sight" if is_declared(mark.origin) else ""
        return hidden or _ORIGINS.get(mark.origin, f"The hidden value “{mark.origin}”"), "", "", ""
    node = node_at(page, mark.start)
    is_whole = any(text_range(page, one.start, one.end) == (mark.start, mark.end) for one in lineage(node))
    look = next((_LOOKS[one.tag] for one in list(lineage(node))[:3] if one.tag in _LOOKS), "")
    before = _WORDS_BEFORE.search(page.text, max(mark.start - 40, 0), mark.start)
    column = header_name(page, node)
    return "The text" if is_whole else "Some words", look and f"of {look}", column, before[1] if before else ""
