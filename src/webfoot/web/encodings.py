"""HTTP content codings: gzip, deflate, Brotli and Zstandard."""

import io

from isal import isal_zlib

ACCEPTED = "gzip, deflate, br, zstd"

_GZIP_MAGIC = b"\x1f\x8b"
_GZIP, _ZLIB, _RAW = 31, 15, -15
_PIECE = 64 << 10
_MOST_CODINGS = 5


def decode_body(body: bytes, content_encoding: str, limit: int) -> bytes:
    r"""Undo a `Content-Encoding`. The result is cut one byte past `limit`, so a compression bomb costs nothing.

    As in a browser, bytes after the end of the stream are ignored, and so is a coding that does not exist.
    Raises `ValueError` if the stream is damaged or cut short.

    >>> decode_body(isal_zlib.compress(b"text", 1, 31) + b"\n<!-- cached -->", "gzip", 100)
    b'text'
    """
    for coding in reversed(content_encoding.lower().replace(",", " ").split()[-_MOST_CODINGS:]):
        try:
            body = _decode(body, coding, limit + 1) if body else body
        except (isal_zlib.error, OSError, EOFError) as error:  # type: ignore[misc]
            raise ValueError(f"its {coding} body is damaged") from error
    return body[: limit + 1]


def _decode(body: bytes, coding: str, most: int) -> bytes:
    if coding in ("gzip", "x-gzip") and body.startswith(_GZIP_MAGIC):  # Proxies unpack a body and keep its label.
        return _inflate(body, _GZIP, most)
    if coding == "deflate":  # RFC 9110, 8.4.1.2: some servers leave the zlib wrapper out.
        return _inflate(body, _ZLIB if body[0] & 15 == 8 and int.from_bytes(body[:2]) % 31 == 0 else _RAW, most)
    if coding in ("br", "zstd"):
        from fastwarc.stream_io import BrotliReader, ZstdReader  # Slow to import, and seldom needed.

        reader = (BrotliReader if coding == "br" else ZstdReader)(io.BytesIO(body))
        found = bytearray()
        while len(found) < most and (piece := reader.read(_PIECE)):
            found += piece
        return bytes(found)
    return body


def _inflate(body: bytes, container: int, most: int) -> bytes:
    """Read one stream or, for gzip, each member in turn."""
    pieces, at = [], 0
    stream = isal_zlib.decompressobj(container)
    while most > 0:
        given = body[at : at + _PIECE]
        pieces.append(stream.decompress(given, most))
        most -= len(pieces[-1])
        at += len(given) - len(stream.unused_data)
        if stream.eof:
            if container != _GZIP or not body.startswith(_GZIP_MAGIC, at):
                break
            stream = isal_zlib.decompressobj(container)
        elif not given and most > 0:
            raise EOFError
    return b"".join(pieces)
