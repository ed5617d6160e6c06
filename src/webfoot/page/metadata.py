"""A page's `<meta>` tags and JSON-LD."""

from typing import Any

from turbohtml import Document


def meta_tags(document: Document) -> dict[str, str]:
    """Map each `<meta>` name to its content. The first of a name wins."""
    found: dict[str, str] = {}
    for tag in document.find_all("meta"):
        name = tag.attr("property") or tag.attr("name") or tag.attr("itemprop") or tag.attr("http-equiv")
        if name and (content := " ".join((tag.attr("content") or "").split())):
            found.setdefault(name.strip().lower(), content)
    return found


def json_ld(document: Document) -> list[Any]:
    try:
        return document.json_ld()
    except RecursionError:
        return []
