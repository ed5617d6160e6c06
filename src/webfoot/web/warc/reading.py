"""Reading WARC files. After damage, reading resumes at the next intact record."""

import mmap
import re
import zlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import IO, Any

from fastwarc.warc import ArchiveIterator, WarcRecordType

from webfoot.web.http import charset_in

MAX_HEADER_BYTES = 16 << 20

_CONTENT = WarcRecordType.response | WarcRecordType.resource | WarcRecordType.conversion
_PARTIAL = WarcRecordType.revisit | WarcRecordType.continuation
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


def captures(file: IO[bytes], wanted: Callable[[str], bool], limit: int) -> Iterator[Capture | Damage]:
    """Read from the file's position on. Only the bodies of `wanted` media types are decoded.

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
                    held = _capture(record, wanted, limit)
        except (OSError, ValueError) as error:
            if held and (isinstance(held, Damage) or _is_whole(file, held)):
                yield held
            if not isinstance(held, Damage):
                yield Damage(start, str(error))
            start = _next_record(file, start)
        else:
            if held:
                yield held
            return


def _capture(record: Any, wanted: Callable[[str], bool], limit: int) -> Capture | Damage:
    status, headers, offset = None, record.headers, record.stream_pos
    fields = {name.lower(): value for name, value in headers.items()}
    url = fields.get("warc-target-uri", "").strip("<>")
    if record.record_type & _PARTIAL:
        return Capture(offset, fields, url, None, "", None, None)
    try:
        if record.is_http:
            record.parse_http(auto_decode="all", max_header_len=MAX_HEADER_BYTES, quirks_mode=True)
            status, headers = record.http_headers.status_code or 0, record.http_headers
        content_type = headers.get("Content-Type") or ""
        media_type = content_type.partition(";")[0].strip().lower()
        body = record.reader.read(limit + 1) if wanted(media_type) else None
    except (OSError, ValueError) as error:
        return Damage(offset, str(error))
    encoded = status is not None and ("Content-Encoding" in headers or "Transfer-Encoding" in headers)
    if body is not None and not encoded and len(body) < min(record.content_length, limit):
        return Damage(offset, "the record is cut short")
    return Capture(offset, fields, url, status, media_type, charset_in(content_type), body)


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
