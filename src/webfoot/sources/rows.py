"""Reading JSON Lines, in which each row holds one page."""

import codecs
import io
import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import msgspec

from webfoot.errors import WebfootError
from webfoot.files import decode, unix_lines
from webfoot.page.readers import (
    HTML,
    MAX_PAGE_BYTES,
    MEDIA_TYPES,
    PLAIN,
    guess_media_type,
    media_type_named,
    media_type_of,
)
from webfoot.page.readers.json import count_values
from webfoot.sources.resource import TOO_LARGE, Resource, Skips, well_formed

_MAX_LINE_BYTES = 3 * MAX_PAGE_BYTES  # Escapes make a row longer than its page.
_CHUNK = 1 << 18
_MAX_DEPTH = 50
_TOO_DEEP = f"it is nested deeper than the limit of {_MAX_DEPTH} levels"
PAGE_KEYS = ("html", "content", "text")
_DOCUMENT = re.compile(r'\s*(\[\s*\{|\{ *[\r\n])\s*"')
"""The start of an array of objects, or of an object that spreads over lines."""
_ROW_START = re.compile(r'\{(?:"(?:[^"\\]|\\.)*+"|[^{\["]|\[[^\]]*+\]|\{[^}]*+\})*?"(?:html|content|text)"\s*:\s*"')
"""An object up to a page's key at its top level."""


def is_rows(head: bytes) -> bool:
    r"""Whether JSON that starts so is JSON Lines, and not one value such as the answer of an API.

    >>> is_rows(b'{"a": 1}\n{"a": 2}'), is_rows(b'{"text": "Sunny"}'), is_rows(b'{"items": [{"text": "Sunny"}]}')
    (True, True, False)
    """
    first, _, rest = unix_lines(decode(head)).lstrip().partition("\n")
    try:
        row = json.loads(first, strict=False)
    except (ValueError, RecursionError):  # The line may go on past the head.
        return bool(_ROW_START.match(first))
    return isinstance(row, dict) and (bool(rest.strip()) or any(isinstance(row.get(key), str) for key in PAGE_KEYS))


def read_rows(stream: io.BufferedReader, name: str, skips: Skips, encoding: str | None) -> Iterator[Resource]:
    if _DOCUMENT.match(decode(stream.peek(4096)[:4096])):
        return skips.fault(name, "it is JSON, but not JSON Lines. Write one object a line, as `jq -c '.[]'` does")
    for number, line in enumerate(_byte_lines(stream), 1):
        place = f"{name}, line {number}"
        if line is None:
            skips.fault(place, f"it is longer than the limit of {_MAX_LINE_BYTES >> 20} MB for a row", TOO_LARGE)
        elif not line.isspace():
            try:
                resource = _from_line(line, encoding, f"{name}:{number}", place)
            except json.JSONDecodeError as error:
                skips.fault(place, f"it is not a line of JSON ({error.msg}, at column {error.pos + 1})")
            except RecursionError:
                skips.fault(place, _TOO_DEEP)
            except (WebfootError, ValueError) as error:
                skips.fault(place, str(error))
            else:
                if resource and skips.fits(resource.content, place):
                    yield resource


def _from_line(line: bytes, encoding: str | None, default_id: str, place: str) -> Resource | None:
    """msgspec reads the bytes of standard JSON in UTF-8. People also save other encodings, NaN and raw tabs."""
    with suppress(msgspec.DecodeError, UnicodeDecodeError):
        if not encoding:
            return _from_row(msgspec.json.decode(line), default_id, place, None)  # It admits no lone surrogate.
    text = decode(line, encoding)
    return from_row(json.loads(text, strict=False), default_id, place) if text.strip() else None


def from_row(row: Any, default_id: str, place: str, charset: str | None = None) -> Resource:
    """Read a row's page from `html`, else `content` with `media_type`, else `text`.

    >>> from_row({"id": 7, "text": "Sunny.", "station": "KNYC"}, "1", "row 1").metadata
    {'station': 'KNYC'}
    """
    page = _from_row(row, default_id, place, charset)
    return replace(page, content=well_formed(page.content)) if isinstance(page.content, str) else page


def _from_row(row: Any, default_id: str, place: str, charset: str | None) -> Resource:
    if not isinstance(row, Mapping):
        raise WebfootError("a row must be a JSON object")
    key = next((key for key in PAGE_KEYS if row.get(key) is not None), None)
    if key is None:
        raise WebfootError('the row has no "html", "content" or "text"')
    content = row[key]
    if not isinstance(content, str | bytes):
        raise WebfootError(f'its "{key}" is not a string')
    if count_values(dict(row), _MAX_DEPTH) is None:
        raise WebfootError(_TOO_DEEP)
    url, title, name = (_optional(row, field) for field in ("url", "title", "id"))
    declared = _optional(row, "media_type") if key == "content" else HTML if key == "html" else PLAIN
    media_type = media_type_named(declared) if declared else guess_media_type(content)
    if media_type is None:
        raise WebfootError(f"its media type, {declared}, is not one that is read")
    if isinstance(content, str) and MEDIA_TYPES[media_type].binary:
        raise WebfootError(f"its media type is {media_type}, which a string cannot hold. Give the file itself")
    if isinstance(content, bytes) and not media_type_of(content, media_type, charset):
        raise WebfootError("its content is binary data, and not a page or a document that is read")
    return Resource(
        id=name or url or default_id,
        content=content,
        media_type=media_type,
        url=url,
        charset=charset,
        title=title,
        metadata={k: value for k, value in row.items() if k not in ("id", "url", "title", "media_type", key)},
        place=place,
    )


def _optional(row: Mapping[str, Any], key: str) -> str | None:
    value = row.get(key)
    return None if value is None or value == "" else well_formed(str(value))


def lines_of(stream: io.BufferedReader, encoding: str | None) -> Iterator[str | None]:
    """Split at LF, CRLF or CR. A line past the limit comes as None."""
    return (None if line is None else decode(line, encoding) for line in _byte_lines(stream))


def _byte_lines(stream: io.BufferedReader) -> Iterator[bytes | None]:
    pieces: list[bytes] = []
    size = 0
    for chunk in _chunks(stream):
        for piece in io.BytesIO(chunk):  # It finds the ends of long lines ten times faster than a file does.
            size += len(piece)
            if size <= _MAX_LINE_BYTES:
                pieces.append(piece)
            if piece.endswith(b"\n"):
                yield b"".join(pieces) if size <= _MAX_LINE_BYTES else None
                pieces, size = [], 0
    if size:
        yield b"".join(pieces) if size <= _MAX_LINE_BYTES else None


def _chunks(stream: io.BufferedReader) -> Iterator[bytes]:
    """The stream with LF as its only line end, and in UTF-8 if it was in UTF-16."""
    chunks: Iterator[bytes] = iter(partial(stream.read1, _CHUNK), b"")
    if stream.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        chunks = map(str.encode, codecs.iterdecode(chunks, "utf-16", "replace"))
    after_return = False
    for chunk in chunks:
        rest, after_return = chunk.removeprefix(b"\n") if after_return else chunk, chunk.endswith(b"\r")
        yield rest.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in rest else rest
