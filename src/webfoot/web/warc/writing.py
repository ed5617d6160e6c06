"""WARC 1.1 records. Each is a gzip member of its own, so that it can be read from its offset."""

import hashlib
import time
import uuid
from collections.abc import Mapping
from itertools import product

from isal import isal_zlib

_GZIP = 31
FAST, SMALL = 0, 1
"""ISA-L's levels. On web pages the second takes two thirds longer, for a tenth fewer bytes."""
_DIGIT_PAIRS = ["".join(pair) for pair in product("ABCDEFGHIJKLMNOPQRSTUVWXYZ234567", repeat=2)]


def digest(data: bytes) -> str:
    """SHA-1 in base 32. `base64.b32encode` would take as long as hashing the page.

    >>> digest(b"")
    'sha1:3I42H3S6NNFQ2MSVX7XZKYAYSCX5QBYJ'
    """
    bits = int.from_bytes(hashlib.sha1(data, usedforsecurity=False).digest())
    return "sha1:" + "".join([_DIGIT_PAIRS[bits >> shift & 1023] for shift in range(150, -1, -10)])


def record(kind: str, content_type: str, block: bytes, fields: Mapping[str, str], level: int = FAST) -> bytes:
    """One compressed record. `fields` adds header fields or replaces the usual ones; no value may hold a line break."""
    header = {
        "WARC-Type": kind,
        "WARC-Record-ID": f"<urn:uuid:{uuid.uuid4()}>",
        "WARC-Date": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()),
        "WARC-Block-Digest": fields.get("WARC-Block-Digest") or digest(block),
        **fields,
        "Content-Type": content_type,
        "Content-Length": str(len(block)),
    }
    lines = "".join(f"{name}: {value}\r\n" for name, value in header.items())
    return isal_zlib.compress(b"WARC/1.1\r\n%b\r\n%b\r\n\r\n" % (lines.encode(), block), level, _GZIP)
