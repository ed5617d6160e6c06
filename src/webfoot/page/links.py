"""The links of a parsed page. They are read from the tree, so the spider need not build a `Page`."""

from collections.abc import Collection

from turbohtml import Document

_ADDRESS = {"a": "href", "area": "href", "frame": "src", "iframe": "src"}
_ENOUGH_TEXT = 25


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


def needs_scripts(document: Document) -> bool:
    """Whether the page has scripts and next to no text of its own. This strips `document` of what is not shown."""
    if document.select_one("script") is None:
        return False
    shown = document.remove("head, script, style, noscript, template").text
    return len("".join(shown.split())) < _ENOUGH_TEXT
