"""WARC 1.1 records. Each is a gzip member of its own, so that it can be read from its offset."""

import hashlib
import time
import uuid
from base64 import b32encode
from collections.abc import Mapping

from isal import isal_zlib

_GZIP = 31


def digest(data: bytes) -> str:
    return "sha1:" + b32encode(hashlib.sha1(data, usedforsecurity=False).digest()).decode()


def record(kind: str, content_type: str, block: bytes, fields: Mapping[str, str]) -> bytes:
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
    return isal_zlib.compress(b"WARC/1.1\r\n%b\r\n%b\r\n\r\n" % (lines.encode(), block), 1, _GZIP)
