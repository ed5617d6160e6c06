"""The table of media types: how each is named, recognised and read into a `Page`."""

import io
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial

from webfoot.errors import UnreadableError
from webfoot.files import decode, is_binary
from webfoot.page.model import Page
from webfoot.page.readers import converted, html, json, plain

HTML = "text/html"
PLAIN = "text/plain"
JSON = "application/json"
MARKDOWN = "text/markdown"
PDF = "application/pdf"
DOCX = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
PPTX = "application/vnd.openxmlformats-officedocument.presentationml.presentation"
ODT = "application/vnd.oasis.opendocument.text"
EPUB = "application/epub+zip"
MAX_PAGE_BYTES = 32 << 20
MAX_DOCUMENT_BYTES = 256 << 20

_MARKUP = re.compile(r"<(?:!doctype\s+html|/[a-z][a-z0-9]*\s*>|(?:html|body|p|br|li|hr|pre|td|div)[\s/>])", re.I)
_UNSPECIFIC = re.compile(r"\w+/(?:octet-stream|(?:x-|force-)?download|zip|binary|unknown|msword)")
"""What servers call a file whose type they do not know."""


@dataclass(frozen=True, slots=True)
class MediaType:
    """A row of the table."""

    read: Callable[[bytes | str, str | None, str | None], Page]
    """Takes the content, the URL and the charset."""
    suffixes: tuple[str, ...]
    aliases: tuple[str, ...] = ()
    """Other names that servers give it."""
    binary: bool = False
    member: str | None = None
    """For a format that is a zip file, a file inside that tells it from the others."""


def _read_markdown(content: bytes | str, url: str | None, charset: str | None) -> Page:
    return converted.read("markdown", plain.text_of(content, charset), url)


_read_office = partial(converted.read, "office")

MEDIA_TYPES = {
    HTML: MediaType(html.read, (".html", ".htm", ".xhtml", ".shtml"), ("application/xhtml+xml",)),
    PLAIN: MediaType(plain.read, (".txt", ".text")),
    JSON: MediaType(json.read, (".json",), ("text/json", "application/x-json")),
    MARKDOWN: MediaType(_read_markdown, (".md", ".markdown"), ("text/x-markdown",)),
    PDF: MediaType(partial(converted.read, "pdf.markup"), (".pdf",), ("application/x-pdf",), binary=True),
    DOCX: MediaType(_read_office, (".docx", ".docm"), binary=True, member="word/document.xml"),
    PPTX: MediaType(_read_office, (".pptx", ".ppsx"), binary=True, member="ppt/presentation.xml"),
    ODT: MediaType(_read_office, (".odt",), binary=True),
    EPUB: MediaType(_read_office, (".epub",), binary=True, member="META-INF/container.xml"),
}
SUFFIXES = {suffix: name for name, row in MEDIA_TYPES.items() for suffix in row.suffixes}
"""The media type of each lower-case file suffix."""
_NAMES = {alias: name for name, row in MEDIA_TYPES.items() for alias in (name, *row.aliases)}


def is_document(media_type: str | None) -> bool:
    """Whether it is one of the table's types that hold a text and are not made for the web."""
    return media_type in MEDIA_TYPES and media_type not in (HTML, PLAIN, JSON)


DOCUMENT_SUFFIXES = tuple(suffix for suffix, name in SUFFIXES.items() if is_document(name))


def read_page(
    content: bytes | str,
    media_type: str | None = None,
    url: str | None = None,
    charset: str | None = None,
    *,
    with_menus: bool = True,
) -> Page:
    """Read any type of the table. `charset` is the one that the server named; without `media_type` it is guessed."""
    media_type = media_type_named(media_type or "") or guess_media_type(content)
    if len(content) > (limit := size_limit(media_type)):
        raise UnreadableError(f"it is larger than the limit of {limit >> 20} MB", url or "The page")
    if media_type == HTML:
        return html.read(content, url, charset, with_menus)
    if isinstance(content, str) and MEDIA_TYPES[media_type].binary:
        raise UnreadableError(f"it is a string, and {media_type} must be given as bytes")
    return MEDIA_TYPES[media_type].read(content, url, charset)


def size_limit(label: str | None) -> int:
    """The most bytes that a page of this type may have."""
    name = media_type_named(label or "")
    binary = MEDIA_TYPES[name].binary if name else _UNSPECIFIC.match(label or "")
    return MAX_DOCUMENT_BYTES if binary else MAX_PAGE_BYTES


@lru_cache(256)
def media_type_named(label: str) -> str | None:
    """The table's name for a `Content-Type` or a bare suffix, or None if no reader takes it.

    >>> [media_type_named(label) for label in ("Application/XHTML+XML; charset=utf-8", "pdf", "image/png")]
    ['text/html', 'application/pdf', None]
    """
    name = label.partition(";")[0].strip().lower()
    return _NAMES.get(name) or SUFFIXES.get(f".{name}") or (JSON if name.endswith("+json") else None)


def may_be_readable(label: str | None, url: str | None = None) -> bool:
    """Whether a body that a server labels so is worth fetching or unpacking. Without a `url`, any download may be."""
    if not label or media_type_named(label):
        return True
    return bool(_UNSPECIFIC.match(label)) and (url is None or is_document(_named_in(url)))


def media_type_of(content: bytes, label: str | None, charset: str | None = None, url: str | None = None) -> str | None:
    """The type to read `content` as, given its label if it has one. None if no reader takes it.

    A file's signature outranks its label: servers send PDF as HTML, and pages of error as PDF.

    >>> media_type_of(b"# Tides", "text/plain", url="http://example.org/README.md")
    'text/markdown'
    """
    if not may_be_readable(label):
        return None
    if signed := _by_signature(content):
        return signed
    named = media_type_named(label or "")
    if is_binary(content) and not (charset or "").lower().startswith("utf-16"):
        return named if named and MEDIA_TYPES[named].binary else None  # Its reader will name the damage.
    if label and named in (None, PLAIN):  # Most servers have no name for Markdown.
        return MARKDOWN if _named_in(url or "") == MARKDOWN else named
    if named and MEDIA_TYPES[named].binary:
        return HTML if guess_media_type(content[:1024]) == HTML else named
    return named or guess_media_type(content)


def guess_media_type(content: bytes | str) -> str:
    """Know a document by its signature, and tell HTML from text that merely holds angle brackets.

    >>> guess_media_type("<b>Sunny</b>"), guess_media_type("Write to <ann@example.org> if x < 3")
    ('text/html', 'text/plain')
    """
    if isinstance(content, bytes) and (signed := _by_signature(content)):
        return signed
    if json.is_json(content):
        return JSON
    return HTML if _MARKUP.search(content if isinstance(content, str) else decode(content[:65536])) else PLAIN


def _named_in(url: str) -> str | None:
    """The type of the file that a URL's path or query ends with."""
    ends = (SUFFIXES.get(f".{part.rpartition('.')[2]}") for part in url.lower().split("?", 1))
    return next(filter(None, ends), None)


def _by_signature(content: bytes) -> str | None:
    if content[:64].lstrip().startswith(b"%PDF-"):
        return PDF
    if not content.startswith(b"PK\x03\x04"):
        return None
    import zipfile

    if content.startswith(f"mimetype{ODT}".encode(), 30):
        return ODT
    try:
        members = set(zipfile.ZipFile(io.BytesIO(content)).namelist())
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return None
    return next((name for name, row in MEDIA_TYPES.items() if row.member in members), None)
