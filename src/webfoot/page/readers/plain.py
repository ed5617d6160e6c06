"""Plain text as a `Page`."""

import codecs
import re
from contextlib import suppress

from webfoot.files import decode, unix_lines
from webfoot.page.model import Block, Page

_PARAGRAPH = re.compile(r"^[^\S\n]*+\S.*(?:\n[^\S\n]*+\S.*)*", re.MULTILINE)


def read(content: bytes | str, url: str | None, charset: str | None) -> Page:
    """Each run of lines between blank ones is a preformatted block."""
    text = unix_lines(text_of(content, charset))
    blocks = [
        Block(match[0].rstrip(), match.start(), "paragraph", None, [], 0, True) for match in _PARAGRAPH.finditer(text)
    ]
    return Page(text, blocks, [], url, None)


def text_of(content: bytes | str, charset: str | None) -> str:
    """Decode by the Encoding Standard: a byte order mark outranks the label, and an unknown label is no label."""
    if isinstance(content, str):
        return content.removeprefix("\ufeff")
    if charset and not content.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        with suppress(LookupError, ValueError):
            return content.decode(f"whatwg-{charset}")
    return decode(content)
