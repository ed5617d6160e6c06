"""What the finders hand on: a record's place on its page, and the values found in it."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field

from msgspec import Struct

from webfoot.extraction import element_text
from webfoot.extraction.attributes import LAZY_SOURCES
from webfoot.extraction.discovery.outline import Child, Outline
from webfoot.extraction.prices import is_price
from webfoot.page import Node
from webfoot.page.links import base_url
from webfoot.web import urls

_IMAGE_SOURCES = (*LAZY_SOURCES, "src", "data-srcset", "srcset")
_PLAIN_ATTRIBUTES = frozenset({"title", "alt", "datetime", "content", "aria-label"})
_RATING = re.compile(r"(?<![a-z])(?:stars?|rating|rated)(?![a-z])", re.I)
# A class such as "mr-1" says how the stars are set, and not how many they are.
_GRADE = re.compile(
    r"(?:^|(?:stars?|rat(?:ing|ed?)|score)\w*[-_]+)(?:[a-z]?\d[\d_.-]*|zero|one|two|three|four|five)(?:-?stars?)?$",
    re.I,
)
_WHOLE_PRICE = re.compile(r"\D*\d[\d., ]*(?<![.,])\d\d\D*")
"""One without a decimal mark, whose cents may stand in an element of their own."""
_LONG = 200
SECTION = "section"
"""The key of the heading that a record stands under."""
COMPUTED = "computed"
"""The origin of a value that the page does not spell out for its record, so that no rule can read it."""
CROSS = "✗ "
"""Begins a text that the page shows after the icon of a cross."""
UNNAMED = "\0"
"""Begins the label of a table's column that has no header."""
ADDRESSES = frozenset({"href", *_IMAGE_SOURCES})
"""The origins whose values are addresses."""


class Finding(Struct, eq=False, gc=False):
    """A value, and what its page says about it."""

    text: str
    start: int = 0
    end: int = 0
    """Its range in `Page.text`; for an attribute, that of the element."""
    node: Node | None = None
    origin: str = "text"
    """"text", an attribute's name, "meta NAME", "json-ld PATH", "microdata PATH" or "json PATH"."""
    label: str = ""
    """The label, column header or key that names it."""
    column: int | None = None
    """If it is a whole cell of a table, the number of its column."""


Row = dict[str, Finding | list[Finding]]
"""All that a finder proposes for one record. A key means the same in every record."""


@dataclass(slots=True)
class RecordRegion:
    """The stretch of a page that is one record."""

    children: list[Child]
    headers: list[str] = field(default_factory=list)
    """In a table, the column of each child."""
    section: Child | None = None
    """The heading that it stands under."""


def each(found: Finding | list[Finding]) -> list[Finding]:
    return found if isinstance(found, list) else [found]


def first(found: Finding | list[Finding]) -> Finding:
    return found[0] if isinstance(found, list) else found


def joined(found: Finding | list[Finding]) -> str:
    return " ".join([one.text for one in found]) if isinstance(found, list) else found.text


def text_finding(outline: Outline, start: int, end: int, label: str = "", node: Node | None = None) -> Finding:
    """The text of a range, as rules read it. `node` is the element that it fills, if it has several runs."""
    runs = outline.between(start, end)
    text = outline.text[start:end]
    if len(runs) > 1:
        text = element_text.text_of(outline.page, start, end) or element_text.text_of(
            outline.page, start, end, struck=True
        )
        if len(runs) < 6 and _WHOLE_PRICE.fullmatch(text) and is_price(text):
            text = element_text.text_of(outline.page, start, end, cents="," if "." in text else ".") or text
    if outline.runs and (len(runs) < 2 or not node):
        node = outline.runs[bisect_right(outline.starts, start) - 1].node
    return Finding(text, start, end, node, label=label)


def attribute_findings(outline: Outline, node: Node, label: str = "") -> Iterator[tuple[str, Finding]]:
    """An element's attributes, each with a key: its link, image, tooltip, data, or a rating as a class."""
    attributes = node.element.attrs
    if not attributes:
        return

    def finding(text: str, origin: str) -> Finding:
        return Finding(text, node.start, node.end, node, origin, label)

    if node.tag == "a" and (link := address(outline, node.attr("href"))):
        yield "href", finding(link, "href")
    elif node.tag == "img":
        for name in _IMAGE_SOURCES:
            written = (
                node.attr(name).split()[0].rstrip(",")
                if "srcset" in name and node.attr(name).strip()
                else node.attr(name)
            )
            if image := address(outline, written):
                yield "src", finding(image, name)
                break
    for name in attributes:
        if name in _PLAIN_ATTRIBUTES or (name.startswith("data-") and name not in ADDRESSES):
            text = " ".join(node.attr(name).split())
            if text and (name in _PLAIN_ATTRIBUTES or (len(text) < _LONG and text[0] not in "{[<")):
                yield name, finding(text, name)
    if _RATING.search(classes := node.attr("class")) and (grade := next(filter(_GRADE.search, classes.split()), None)):
        yield "class", finding(grade, "class")
    if "itemscope" in attributes:
        for tag in node.element.select("meta[itemprop][content]")[:20]:
            name = tag.attr("itemprop") or ""
            if content := " ".join((tag.attr("content") or "").split()):
                yield name, Finding(content, node.start, node.end, node, "microdata", name)


def address(outline: Outline, written: str) -> str | None:
    """Where a link leads; as written if the page has no address of its own. None for scripts and places on the page."""
    written, page = written.strip(), outline.page
    if (
        not urls.without_anchor(written)
        or "{{" in written
        or written.lower().startswith(("javascript:", "data:", "about:"))
    ):
        return None
    if page.url and page.document and not written.lower().startswith(("mailto:", "tel:")):
        return urls.routed_address(written, base_url(page.document, page.url)) or written
    return written
