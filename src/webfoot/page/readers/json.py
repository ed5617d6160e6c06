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
MAX_VALUES = 4_000_000
"""Each takes some 300 bytes as a block, though a digit and a comma may be all that it takes in the file."""
_TOO_DEEP = f"it is nested deeper than the limit of {MAX_DEPTH} levels"


def read(content: bytes | str, url: str | None, charset: str | None) -> Page:
    """Each string, number and truth value is a block."""
    try:
        data = parse_json(text_of(content, charset))
    except RecursionError:
        raise UnreadableError(_TOO_DEEP) from None
    except ValueError as error:
        raise UnreadableError(f"it is not well-formed JSON ({error})") from None
    if (count := count_values(data, MAX_DEPTH)) is None:
        raise UnreadableError(_TOO_DEEP)
    if count > MAX_VALUES:
        raise UnreadableError(f"it has more than the limit of {MAX_VALUES:,} values")
    blocks, start = [], 0
    for text in filter(None, _texts(data)):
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


def count_values(data: Any, deepest: int) -> int | None:
    """How many values it holds, or None if it nests deeper: recursive steps would then overflow the stack."""
    level, count = [data], 0
    for _ in range(deepest + 1):
        nested = (value for value in level if isinstance(value, dict | list))
        if not (level := [part for value in nested for part in (value.values() if isinstance(value, dict) else value)]):
            return count
        count += len(level)
    return None


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _texts(part)
    elif isinstance(value, str):
        yield " ".join(value.encode(errors="replace").decode().split())
    elif value is not None:
        yield json.dumps(value) if type(value) is not int else str(value)
