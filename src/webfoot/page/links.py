"""The links of a parsed page. The spider reads them without paying for blocks."""

from turbohtml import Document

_ADDRESS = {"a": "href", "area": "href", "frame": "src", "iframe": "src"}


def hyperlinks(document: Document) -> list[str]:
    """The addresses of anchors, image maps and frames, as written."""
    return [url for element in document.iter_elements(_ADDRESS) if (url := element.attr(_ADDRESS[element.tag]))]
