"""The body of an archived HTTP response. Some crawlers store it as it came; others decode it and keep the headers."""

import re
import zlib
from collections.abc import Mapping
from contextlib import suppress

from webfoot.files import is_binary
from webfoot.web.encodings import decode_body

_CHUNK = re.compile(rb"(?:\r?\n)?([0-9a-fA-F]{1,8})[ \t]*(?:;[^\r\n]*)?\r?\n")
_GZIP_OR_ZLIB = 47
_DECODED_DOCUMENT = (b"%PDF-", b"PK\x03\x04")


def decoded(body: bytes, headers: Mapping[str, str], limit: int) -> bytes:
    """Undo the codings that are really there. Raises `ValueError` for a compressed body that is damaged."""
    transfer = headers.get("transfer-encoding", "").lower()
    if "chunked" in transfer:
        body = _dechunked(body)
    codings = f"{headers.get('content-encoding', '')} {transfer.replace('chunked', '')}".strip()
    try:
        found = decode_body(body, codings, limit) if codings else body
    except ValueError:
        with suppress(zlib.error):  # A body that its crawler cut short is read as far as it goes.
            if start := zlib.decompressobj(_GZIP_OR_ZLIB).decompress(body, limit + 1):
                return start
        if is_binary(body) and not body.startswith(_DECODED_DOCUMENT):
            raise
        return body
    # Brotli and raw deflate have no signature, so a text may pass for the start of a stream.
    if found is not body and len(found) < len(body) and (not found or is_binary(found)) and not is_binary(body):
        return body
    return decode_body(found, "gzip", limit)  # Compressed twice, or without a header to say so.


def _dechunked(body: bytes) -> bytes:
    r"""Join the chunks as far as they go. A body that has none comes back as it is.

    >>> _dechunked(b"3\r\nabc\r\n1\r\nd\r\n0\r\n\r\n"), _dechunked(b"2024\nA year in review")
    (b'abcd', b'2024\nA year in review')
    """
    chunks: list[bytes] = []
    at = 0
    while header := _CHUNK.match(body, at):
        at = header.end() + int(header[1], 16)
        if at == header.end():
            return b"".join(chunks)
        chunks.append(body[header.end() : at])
    cut_short = chunks and at + 2 >= len(body) and (len(chunks) > 1 or b"\r\n" in body[:12])
    return b"".join(chunks) if cut_short else body
