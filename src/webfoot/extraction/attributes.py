"""Values that stand in attributes: addresses, titles, dates, `data-*`, class names and microdata."""

import re
from urllib.parse import urljoin

from webfoot.page import Node, Page

_ADDRESSES = {"a": ("href",), "area": ("href",), "link": ("href",), "img": ("src", "data-src")}
_ADDRESSES |= dict.fromkeys(("source", "video", "audio", "embed"), ("src",))
LAZY_SOURCES = ("data-src", "data-original", "data-lazy-src", "data-lazy")
"""Where an image that is loaded late has its address."""
_MICRODATA = "itemprop "
_MEDIA = re.compile(r"href|src|poster|action|cite|style|url|link|image|img|original|lazy|zoom")
_PATH = re.compile(r"[^\s]*(?:/|\.[a-z]{2,4}\b)[^\s]*", re.I)


def attributes(page: Page) -> list[tuple[Node, str, str]]:
    """Every attribute as its element, name and value.

    A `<meta itemprop=price content=4>` counts as the attribute "itemprop price" of the element around it.
    """
    own = [(node, name, node.attr(name)) for node in page.nodes for name in node.element.attrs if name != "text"]
    return [one for one in own + _microdata(page) if one[2]]


def attribute(page: Page, name: str) -> list[tuple[Node, str, str]]:
    """Those of one name, in page order."""
    if name.startswith(_MICRODATA):
        return sorted((one for one in _microdata(page) if one[1] == name), key=lambda one: one[0].number)
    return [(node, name, value) for node in page.nodes if (value := node.element.attr(name))]


def addresses(page: Page) -> list[tuple[Node, str, str]]:
    """Those that hold the address of a link, an image or another medium."""
    return [
        (node, name, value)
        for node in page.nodes
        for name in _ADDRESSES.get(node.tag, ())
        if (value := node.element.attr(name))
    ]


def is_address(node: Node, name: str) -> bool:
    """Whether `addresses` has this attribute."""
    return name in _ADDRESSES.get(node.tag, ())


def resolved(text: str, name: str, base: str) -> str:
    """An attribute's value, or a part of it. An address is given as a browser would follow it from `base`.

    >>> [resolved(*pair, "http://x.test/a/") for pair in [(" b.png", "data-src"), ("4/5", "title")]]
    ['http://x.test/a/b.png', '4/5']
    """
    text = " ".join(text.split())
    if name not in ("href", "src") and not (_MEDIA.search(name) and _PATH.fullmatch(text)):
        return text
    try:
        return urljoin(base, text)
    except ValueError:
        return text


def base_of(page: Page) -> str:
    """The address that the page's relative ones start from."""
    base = next((node.attr("href") for node in page.nodes[:200] if node.tag == "base"), "")
    return resolved(base, "href", page.url or "")


def _microdata(page: Page) -> list[tuple[Node, str, str]]:
    tags = page.document.select("body meta[itemprop][content]") if page.document else []
    nodes = {node.element: node for node in page.nodes} if tags else {}
    found = ((nodes.get(tag.parent), tag.attr("itemprop"), tag.attr("content")) for tag in tags)  # type: ignore[arg-type]
    return [(node, f"{_MICRODATA}{name}", content) for node, name, content in found if node and content]
