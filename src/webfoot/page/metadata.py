"""A page's `<meta>` tags, `hreflang` links and JSON-LD."""

import json
import re
from contextlib import suppress
from typing import Any
from urllib.parse import urljoin

from turbohtml import Document

_JSON_START = re.compile(r"\{|(?<!CDATA)\[\s*\{")
_DECODER = json.JSONDecoder(strict=False)


def meta_tags(document: Document) -> dict[str, str]:
    """Map each `<meta>` name to its content. The first of a name wins."""
    found: dict[str, str] = {}
    for tag in document.find_all("meta"):
        name = tag.attr("property") or tag.attr("name") or tag.attr("itemprop") or tag.attr("http-equiv")
        if name and (content := " ".join((tag.attr("content") or "").split())):
            found.setdefault(name.strip().lower(), content)
    return found


def json_ld(document: Document) -> list[Any]:
    """The value of each JSON-LD script that can be read.

    Sites wrap the JSON in CDATA or comments, end it with a semicolon, and leave line feeds in its strings.
    """
    found = []
    for script in document.find_all("script"):
        if "ld+json" in (script.attr("type") or "").lower() and (start := _JSON_START.search(text := script.text)):
            with suppress(ValueError, RecursionError):
                found.append(_DECODER.raw_decode(text, start.start())[0])
    return found


def alternates(document: Document, address: str) -> list[str]:
    """The addresses of the page's editions in other languages, from its `hreflang` links."""
    found = []
    for link in document.find_all("link"):
        if (lang := link.attr("hreflang")) and lang.lower() != "x-default" and (href := link.attr("href")):
            with suppress(ValueError):
                found.append(urljoin(address, href.strip()))
    return found
