"""JSON as a `Page`: a source of records, not of text."""

import json
from collections.abc import Iterator
from typing import Any

import msgspec

from webfoot.errors import UnreadableError
from webfoot.page.data import parse_json
from webfoot.page.model import Block, Page
from webfoot.page.readers.plain import text_of

MAX_DEPTH = 100
_TOO_DEEP = f"it is nested deeper than the limit of {MAX_DEPTH} levels"


def read(content: bytes | str, url: str | None, charset: str | None) -> Page:
    """Each string, number and truth value is a block."""
    try:
        data = parse_json(text_of(content, charset))
    except RecursionError:
        raise UnreadableError(_TOO_DEEP) from None
    except ValueError as error:
        raise UnreadableError(f"it is not well-formed JSON ({error})") from None
    blocks, start = [], 0
    for text in filter(None, _texts(data, 0)):
        blocks.append(Block(text, start, "paragraph", None, [], 0, False))
        start += len(text) + 2
    return Page("\n\n".join([block.text for block in blocks]), blocks, [], url, None, json=data)


def is_json(content: bytes | str) -> bool:
    """Whether some content is one well-formed object or array.

    >>> is_json(' {"a": [1]}'), is_json('{"a": 1}\\n{"a": 2}'), is_json("[1] A footnote"), is_json("12")
    (True, False, False, False)
    """
    if content[:64].lstrip()[:1] not in ("{", "[", b"{", b"["):
        return False
    try:
        msgspec.json.decode(content, type=msgspec.Raw)
    except (ValueError, RecursionError):
        return False
    return True


def _texts(value: Any, depth: int) -> Iterator[str]:
    if depth > MAX_DEPTH:
        raise UnreadableError(_TOO_DEEP)
    if isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _texts(part, depth + 1)
    elif isinstance(value, str):
        yield " ".join(value.encode(errors="replace").decode().split())
    elif value is not None:
        yield json.dumps(value)
