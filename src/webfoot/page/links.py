"""The links of a parsed page. They are read from the tree, so the spider need not build a `Page`."""

import re
from collections.abc import Collection

from turbohtml import Document, Element, Text

_ADDRESS = {"a": "href", "area": "href", "frame": "src", "iframe": "src"}
_ENOUGH_TEXT = 300
_NOT_SHOWN = frozenset({"script", "style", "template", "svg"})
_SCRIPT_TYPE = re.compile(r"|module|.*(?:javascript|ecmascript|babel).*", re.I)


def hyperlinks(document: Document) -> list[str]:
    """The addresses of anchors, then of image maps and frames, as written."""
    return [url for tag, name in _ADDRESS.items() for element in document.find_all(tag) if (url := element.attr(name))]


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
    return [url for element in document.select("a[rel~=next i], link[rel~=next i]") if (url := element.attr("href"))]


def short_text(document: Document, limit: int) -> str | None:
    """The text of the body, menus and `<noscript>` included, if it has under `limit` characters that are not blank."""
    pieces, waiting = [], [document.find("body")]
    while waiting and limit > 0:
        node = waiting.pop()
        if isinstance(node, Text):
            pieces += (words := node.text.split())
            limit -= sum(map(len, words))
        elif isinstance(node, Element) and node.tag not in _NOT_SHOWN:
            waiting += reversed(node.children)
    return " ".join(pieces) if limit > 0 else None


def needs_scripts(document: Document) -> bool:
    """Whether the page has a script that runs, and next to no text without it."""
    scripts = document.find_all("script")
    runs = (one for one in scripts if _SCRIPT_TYPE.fullmatch(one.attr("type") or ""))
    return any(one.attr("src") or one.text.strip() for one in runs) and short_text(document, _ENOUGH_TEXT) is not None
