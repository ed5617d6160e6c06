"""From a page's bytes or characters to its model."""

import codecs
import re
from contextlib import suppress

import turbohtml

from webfoot.errors import WebfootError
from webfoot.files import decode
from webfoot.page import html, plain
from webfoot.page.model import Page

HTML = "text/html"
PLAIN = "text/plain"
MAX_PAGE_BYTES = 32 << 20

_MARKUP = re.compile(r"<(?:!doctype\s+html|/[a-z][a-z0-9]*\s*>|(?:html|body|p|br|li|hr|pre|td|div)[\s/>])", re.I)


def read_page(
    content: bytes | str,
    media_type: str | None = None,
    url: str | None = None,
    charset: str | None = None,
    *,
    with_menus: bool = True,
) -> Page:
    """Read HTML or plain text. `charset` is the one that the server named; without `media_type` the content decides."""
    if len(content) > MAX_PAGE_BYTES:
        raise WebfootError(f"{url or 'The page'} is larger than the limit of {MAX_PAGE_BYTES >> 20} MB.")
    if (media_type or guess_media_type(content)) != PLAIN:
        return html.walk(parse(content, charset), url, with_menus)
    return plain.walk(content.removeprefix("\ufeff") if isinstance(content, str) else _decode(content, charset), url)


def parse(content: bytes | str, charset: str | None = None) -> turbohtml.Document:
    """Parse HTML, decoding bytes as a browser would."""
    if isinstance(content, str):
        return turbohtml.parse(content.removeprefix("\ufeff"), positions=False, allow_declarative_shadow_roots=False)
    try:
        return turbohtml.parse(
            content, encoding=charset, detect_encoding=True, positions=False, allow_declarative_shadow_roots=False
        )
    except LookupError:  # The Encoding Standard treats an unknown label as no label.
        return parse(content)


def guess_media_type(content: bytes | str) -> str:
    """Tell HTML from text that merely holds angle brackets.

    >>> guess_media_type("<b>Sunny</b>"), guess_media_type("Write to <ann@example.org> if x < 3")
    ('text/html', 'text/plain')
    """
    return HTML if _MARKUP.search(content if isinstance(content, str) else decode(content[:65536])) else PLAIN


def _decode(content: bytes, charset: str | None) -> str:
    # The Encoding Standard: a byte order mark outranks the label, and an unknown label is no label.
    if charset and not content.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        with suppress(LookupError, ValueError):
            return content.decode(f"whatwg-{charset}")
    return decode(content)
