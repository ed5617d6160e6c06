"""Reading WARC files. After damage, reading resumes at the next intact record."""

import mmap
import re
import zlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import IO, Any

from fastwarc.warc import ArchiveIterator, WarcRecordType

from webfoot.web.http import Response, charset_in
from webfoot.web.warc.bodies import decoded

MAX_HEADER_BYTES = 16 << 20

_CONTENT = WarcRecordType.response | WarcRecordType.resource | WarcRecordType.conversion
_PARTIAL = WarcRecordType.revisit | WarcRecordType.continuation
_END_OF_HEAD = re.compile(rb"\n\r?\n")
_GZIP_MAGIC = b"\x1f\x8b\x08"
_RECORD_START = re.compile(rb"\x1f\x8b\x08|WARC/[01]\.\d+\r?\n")


@dataclass(frozen=True, slots=True)
class Capture:
    """A response, resource or conversion record; or a revisit or continuation, which has no body of its own."""

    offset: int
    fields: Mapping[str, str]
    """The WARC header."""
    url: str
    status: int | None
    """None unless the record holds an HTTP response."""
    media_type: str
    charset: str | None
    body: bytes | None
    """Decoded, and cut one byte past the limit; None if its type was not wanted."""


@dataclass(frozen=True, slots=True)
class Damage:
    """A place in the file that could not be read."""

    offset: int
    cause: str
    url: str | None = None
    """Given if only the body of this response is damaged, and the file is sound."""


def captures(file: IO[bytes], limit_of: Callable[[str], int]) -> Iterator[Capture | Damage]:
    """Read from the file's position on. `limit_of` gives a media type's size limit, or 0 if its bodies are not wanted.

    A record is held back until the next one begins, because a gzip member's checksum comes after its content.
    """
    start: int | None = file.tell() if file.seekable() else 0
    while start is not None:
        held: Capture | Damage | None = None
        try:
            for record in ArchiveIterator(file, parse_http=False, max_header_len=MAX_HEADER_BYTES):
                if held:
                    yield held
                held, start = None, max(start, record.stream_pos)
                if record.record_type & (_CONTENT | _PARTIAL):
                    held = _capture(record, limit_of)
        except (OSError, ValueError) as error:
            if held and (isinstance(held, Damage) or _is_whole(file, held)):
                yield held
            if not isinstance(held, Damage) or held.url:
                yield Damage(start, str(error))
            start = _next_record(file, start)
        else:
            if held:
                yield held
            return


def _capture(record: Any, limit_of: Callable[[str], int]) -> Capture | Damage:
    offset, fields = record.stream_pos, {name.lower(): value for name, value in record.headers.items()}
    url, size = fields.get("warc-target-uri", "").strip("<>"), record.content_length
    if record.record_type & _PARTIAL:
        return Capture(offset, fields, url, None, "", None, None)
    position = 0

    def read(most: int) -> bytes:
        nonlocal position
        wanted = min(most, size - position)
        data: bytes = record.reader.read(wanted) if wanted else b""
        if len(data) < wanted:
            raise OSError("the record is cut short")
        position += wanted
        return data

    content_type = fields.get("content-type", "")
    try:
        if content_type.lower().startswith("application/http"):
            return from_http(read, offset, fields, limit_of)
        media_type = content_type.partition(";")[0].strip().lower()
        body = read(limit + 1) if (limit := limit_of(media_type)) else None
    except (OSError, ValueError) as error:
        return Damage(offset, str(error))
    return Capture(offset, fields, url, None, media_type, charset_in(content_type), body)


def from_http(
    read: Callable[[int], bytes], offset: int, fields: Mapping[str, str], limit_of: Callable[[str], int]
) -> Capture | Damage:
    """Read a record's block as an HTTP response. Its body is decoded only if it is wanted."""
    url, start = fields.get("warc-target-uri", "").strip("<>"), read(1 << 14)
    if not _END_OF_HEAD.search(start):
        start += read(MAX_HEADER_BYTES)
    cut = end.end() if (end := _END_OF_HEAD.search(start)) else len(start)
    response = Response.from_head(start[:cut])
    media_type, body = response.media_type or "", None
    if response.status == 200 and (limit := limit_of(media_type)):
        body = start[cut:] + read(limit + 1)
        try:
            body = decoded(body, response.headers, limit) if len(body) <= limit else body
        except ValueError as error:
            return Damage(offset, str(error), url)
    return Capture(offset, fields, url, response.status, media_type, response.charset, body)


def _is_whole(file: IO[bytes], capture: Capture) -> bool:
    """Whether a record's gzip member passes its checksum or, uncompressed, it has not run into the next record."""
    if not file.seekable():
        return False
    file.seek(capture.offset)
    data = file.read(1 << 14)
    if not data.startswith(_GZIP_MAGIC):
        return not _RECORD_START.search(capture.body or b"")
    member = zlib.decompressobj(wbits=31)
    try:
        while data and not member.eof:
            member.decompress(data)
            data = file.read(1 << 14)
    except zlib.error:
        return False
    return member.eof


def _next_record(file: IO[bytes], after: int) -> int | None:
    """Move to the next place that begins a record, and return it."""
    if not file.seekable() or file.seek(0, 2) <= after:
        return None
    with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        while match := _RECORD_START.search(data, after + 1):
            after, compressed = match.start(), match[0] == _GZIP_MAGIC
            del match  # It holds the map open.
            if not compressed or _inflates_to_a_record(data[after : after + 4096]):
                return file.seek(after)
    return None


def _inflates_to_a_record(head: bytes) -> bool:
    try:
        return zlib.decompressobj(wbits=31).decompress(head, 5) == b"WARC/"
    except zlib.error:
        return False
