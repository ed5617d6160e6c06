"""The table of media types: how each is named, recognised and read into a `Page`."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from webfoot.errors import WebfootError
from webfoot.files import decode, is_binary
from webfoot.page.model import Page
from webfoot.page.readers import html, plain

HTML = "text/html"
PLAIN = "text/plain"
MAX_PAGE_BYTES = 32 << 20

_MARKUP = re.compile(r"<(?:!doctype\s+html|/[a-z][a-z0-9]*\s*>|(?:html|body|p|br|li|hr|pre|td|div)[\s/>])", re.I)


@dataclass(frozen=True, slots=True)
class MediaType:
    """A row of the table."""

    read: Callable[[bytes | str, str | None, str | None], Page]
    """Takes the content, the URL and the charset."""
    suffixes: tuple[str, ...]
    aliases: tuple[str, ...] = ()
    """Other names that servers give it."""


MEDIA_TYPES = {
    HTML: MediaType(html.read, (".html", ".htm", ".xhtml", ".shtml"), ("application/xhtml+xml",)),
    PLAIN: MediaType(plain.read, (".txt", ".text")),
}
SUFFIXES = {suffix: name for name, row in MEDIA_TYPES.items() for suffix in row.suffixes}
"""The media type of each lower-case file suffix."""
_NAMES = {alias: name for name, row in MEDIA_TYPES.items() for alias in (name, *row.aliases)}


def read_page(
    content: bytes | str,
    media_type: str | None = None,
    url: str | None = None,
    charset: str | None = None,
    *,
    with_menus: bool = True,
) -> Page:
    """Read any type of the table. `charset` is the one that the server named; without `media_type` it is guessed."""
    if len(content) > MAX_PAGE_BYTES:
        raise WebfootError(f"{url or 'The page'} is larger than the limit of {MAX_PAGE_BYTES >> 20} MB.")
    media_type = media_type_named(media_type or "") or guess_media_type(content)
    if media_type == HTML:
        return html.read(content, url, charset, with_menus)
    return MEDIA_TYPES[media_type].read(content, url, charset)


def media_type_named(label: str) -> str | None:
    """The table's name for a `Content-Type` or a bare suffix, or None if no reader takes it.

    >>> [media_type_named(label) for label in ("Application/XHTML+XML; charset=utf-8", "html", "image/png")]
    ['text/html', 'text/html', None]
    """
    name = label.partition(";")[0].strip().lower()
    return _NAMES.get(name) or SUFFIXES.get(f".{name}")


def may_be_readable(label: str | None) -> bool:
    """Whether a body that a server labels so is worth fetching or unpacking."""
    return not label or media_type_named(label) is not None


def media_type_of(content: bytes, label: str | None, charset: str | None = None) -> str | None:
    """The type to read `content` as, given its label if it has one. None if no reader takes it."""
    wide = (charset or "").lower().startswith("utf-16")
    if not may_be_readable(label) or (not wide and is_binary(content)):
        return None
    return media_type_named(label or "") or guess_media_type(content)


def guess_media_type(content: bytes | str) -> str:
    """Tell HTML from text that merely holds angle brackets.

    >>> guess_media_type("<b>Sunny</b>"), guess_media_type("Write to <ann@example.org> if x < 3")
    ('text/html', 'text/plain')
    """
    return HTML if _MARKUP.search(content if isinstance(content, str) else decode(content[:65536])) else PLAIN
