"""The walk from plain text to a `Page`."""

import re

from webfoot.files import unix_lines
from webfoot.page.model import Block, Page

_PARAGRAPH = re.compile(r"^[^\S\n]*+\S.*(?:\n[^\S\n]*+\S.*)*", re.MULTILINE)


def walk(text: str, url: str | None) -> Page:
    """Each run of lines between blank ones is a preformatted block."""
    text = unix_lines(text)
    blocks = [
        Block(match[0].rstrip(), match.start(), "paragraph", None, [], 0, True) for match in _PARAGRAPH.finditer(text)
    ]
    return Page(text, blocks, [], url, None)
