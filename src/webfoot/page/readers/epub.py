"""The text of an EPUB book. Its chapters are web pages, so they keep their notes, formulas and listings."""

import posixpath
import re
import zipfile
from collections.abc import Iterator
from urllib.parse import unquote
from xml.etree import ElementTree

from webfoot.errors import UnreadableError
from webfoot.files import decode
from webfoot.page.readers.html import parse

_CONTAINER = "META-INF/container.xml"
_ENCRYPTION = "META-INF/encryption.xml"
_EMPTY_ELEMENT = re.compile(r"<(?!br\b)([\w:]+)(\s[^<>]*)?/>")
"""XHTML may write `<title/>` or `<a id="p7"/>`, which HTML would leave open."""


def root(archive: zipfile.ZipFile) -> str | None:
    """What the paths of the book begin with: nothing, unless it was zipped with its folder. None if it is no book."""
    found = [name.removesuffix(_CONTAINER) for name in archive.namelist() if name.endswith(_CONTAINER)]
    return min(found, key=len, default=None)


def body(archive: zipfile.ZipFile, top: str) -> str:
    """The chapters as HTML, in reading order. Editors leave deleted ones in the list, and those are passed over."""
    present = set(archive.namelist())
    locked = _paths(archive, top, _ENCRYPTION, "CipherReference", "URI") if top + _ENCRYPTION in present else []
    bodies = []
    for name in filter(present.__contains__, _chapters(archive, top)):
        if name in locked:
            raise UnreadableError("it is locked by DRM")
        chapter = parse(_EMPTY_ELEMENT.sub(r"<\1\2></\1>", decode(archive.read(name)))).find("body")
        bodies.append(f"<div>{chapter.inner_html}</div>" if chapter else "")
    return "".join(bodies)


def _chapters(archive: zipfile.ZipFile, top: str) -> Iterator[str]:
    for name in _paths(archive, top, _CONTAINER, "rootfile", "full-path")[:1]:
        package = ElementTree.fromstring(archive.read(name))
        items = {item.get("id"): item for item in package.iterfind(".//{*}item")}
        for key in dict.fromkeys(reference.get("idref") for reference in package.iterfind(".//{*}itemref")):
            if key in items and not _is_no_text(items[key]):
                yield posixpath.normpath(posixpath.join(posixpath.dirname(name), unquote(items[key].get("href", ""))))


def _is_no_text(item: ElementTree.Element) -> bool:
    """Whether it is a picture, or the table of contents."""
    return item.get("media-type", "").startswith("image/") or "nav" in item.get("properties", "").split()


def _paths(archive: zipfile.ZipFile, top: str, name: str, tag: str, attribute: str) -> list[str]:
    elements = ElementTree.fromstring(archive.read(top + name)).iterfind(f".//{{*}}{tag}")
    return [top + unquote(element.get(attribute, "")) for element in elements]
