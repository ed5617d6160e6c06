"""The links of a parsed page. The spider reads them without paying for blocks."""

from collections.abc import Collection

from turbohtml import Document

_ADDRESS = {"a": "href", "area": "href", "frame": "src", "iframe": "src"}
_ENOUGH_TEXT = 25


def hyperlinks(document: Document) -> list[str]:
    """The addresses of anchors, image maps and frames, as written."""
    return [url for element in document.iter_elements(_ADDRESS) if (url := element.attr(_ADDRESS[element.tag]))]


def robots_tags(document: Document, names: Collection[str]) -> list[str]:
    """The content of each `<meta>` tag that has one of these lower-case names."""
    tags = document.iter_elements("meta")
    return [tag.attr("content") or "" for tag in tags if (tag.attr("name") or "").strip().lower() in names]


def needs_scripts(document: Document) -> bool:
    """Whether the page has scripts and next to no text of its own. This strips `document` of what is not shown."""
    if document.select_one("script") is None:
        return False
    shown = document.remove("head, script, style, noscript, template").text
    return len("".join(shown.split())) < _ENOUGH_TEXT
