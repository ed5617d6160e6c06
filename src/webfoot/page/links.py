"""The links of a parsed page. They are read from the tree, so the spider need not build a `Page`."""

import re
from collections.abc import Collection, Iterator

from turbohtml import Document, Element, Node, Text

_ADDRESS = {"a": "href", "area": "href", "frame": "src", "iframe": "src"}
_ENOUGH_TEXT = 300
_CONTENT_PLACES = "main, #app, #root, #__next, #__nuxt, app-root"
"""Where the common frameworks put what they build."""
_LOADING_NOTICE = 40
_MENUS = "nav, header, footer, aside"
_NOT_SHOWN = ("script", "style", "template", "svg")
_FIRST_PARAGRAPHS = 12
_SCRIPT_TYPE = re.compile(r"|module|.*(?:javascript|ecmascript|babel).*", re.I)


def hyperlinks(document: Document) -> list[str]:
    """The addresses of anchors, then of image maps and frames, as written."""
    return [url for tag, name in _ADDRESS.items() for element in document.find_all(tag) if (url := element.attr(name))]


def count_hyperlinks(document: Document) -> int:
    """How many `hyperlinks` there are, without the cost of reading them."""
    return sum([len(document.select(f'{tag}[{name}]:not([{name}=""])')) for tag, name in _ADDRESS.items()])


def base_url(document: Document, url: str) -> str:
    """The URL that the links of the page at `url` are relative to."""
    try:
        return document.base_url(url) if document.find_all("base") else url
    except ValueError:  # A browser ignores a malformed base too.
        return url


def refresh_target(document: Document, base: str) -> str | None:
    """Where `<meta http-equiv=refresh>` leads."""
    # Looking tags up by name takes a tenth of the time of the walk that `meta_refresh` makes.
    if not any((tag.attr("http-equiv") or "").lower() == "refresh" for tag in document.find_all("meta")):
        return None
    try:
        refresh = document.meta_refresh(base)
    except ValueError:
        return None
    return refresh[1] if refresh else None


def robots_tags(document: Document, names: Collection[str]) -> list[str]:
    """The content of each `<meta>` tag that has one of these lower-case names."""
    tags = document.find_all("meta")
    return [tag.attr("content") or "" for tag in tags if (tag.attr("name") or "").strip().lower() in names]


def next_links(document: Document) -> list[str]:
    """The targets of the `<a>` and `<link>` elements with `rel=next`, as written."""
    linked = (element for tag in ("a", "link") for element in document.find_all(tag, rel=True))
    return [element.attr("href") or "" for element in linked if "next" in (element.attr("rel") or "").lower().split()]


def short_text(document: Document, limit: int) -> str | None:
    """The text of the body, menus and `<noscript>` included, if it has under `limit` characters that are not blank.

    >>> import turbohtml
    >>> page = turbohtml.parse("One<div>two<script>hidden()</script><b>three</b></div><style>p {}</style>")
    >>> short_text(page, 12), short_text(page, 11)
    ('One two three', None)
    """
    paragraphs = 0
    for element in document.find_all("p", limit=_FIRST_PARAGRAPHS):  # On most pages these settle it.
        paragraphs += 0 if element.find("script") or element.find("style") else len("".join(element.text.split()))
        if paragraphs >= limit:
            return None
    words: list[str] = []
    for text in _shown_texts(document):
        words += (found := text.split())
        if (limit := limit - len("".join(found))) <= 0:
            return None
    return " ".join(words)


def _shown_texts(document: Document) -> Iterator[str]:
    """The body's texts, lazily. Only the elements that hold a script or the like are walked in Python."""
    holders: set[Node] = set()
    for element in (element for tag in _NOT_SHOWN for element in document.find_all(tag)):
        while (parent := element.parent) and isinstance(parent, Element) and parent not in holders:
            holders.add(element := parent)
    waiting: list[Node | None] = [document.find("body")]
    while waiting:
        if (node := waiting.pop()) in holders and node:
            waiting += reversed(node.children)
        elif isinstance(node, Text):
            yield node.text
        elif isinstance(node, Element) and node.tag not in _NOT_SHOWN:
            yield from node.stripped_strings


def needs_scripts(document: Document) -> bool:
    """Whether the page has a script that runs, and next to no text without it.

    Menus count as text, unless the page keeps an empty place for its content.
    """
    scripts = document.find_all("script")
    runs = (one for one in scripts if _SCRIPT_TYPE.fullmatch(one.attr("type") or ""))
    if not any(one.attr("src") or one.text.strip() for one in runs):
        return False
    menus = document.select(_MENUS) if _has_empty_place(document) else []
    outermost = (one for one in menus if not (isinstance(one.parent, Element) and one.parent.closest(_MENUS)))
    return short_text(document, _ENOUGH_TEXT + sum(len("".join(one.text.split())) for one in outermost)) is not None


def _has_empty_place(document: Document) -> bool:
    place = document.select_one(_CONTENT_PLACES)
    return place is not None and place.find("a") is None and len(" ".join(place.text.split())) < _LOADING_NOTICE
