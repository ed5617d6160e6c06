"""Writing HTTP responses as WARC records, and reading them back."""

import re
import zlib
from typing import BinaryIO

from webfoot.web.http import Response
from webfoot.web.warc.writing import digest, record

_PRIVATE = frozenset({"set-cookie", "set-cookie2", "cookie", "authorization", "authentication-info"})
_TRANSPORT = frozenset({"content-encoding", "transfer-encoding", "content-length"})
_ESSENTIAL = frozenset({"content-type", "etag", "last-modified"})
_CONTROLS = re.compile(r"[\x00-\x09\x0b\x0c\x0e-\x1f\x7f]")
_MAX_FIELD = 4 << 10
_MAX_HEAD = 16 << 10


def response_record(url: str, response: Response) -> bytes:
    """The `response` record of a page, which any reader accepts, however sloppy the server was.

    The body is stored decoded, so the fields that described it on the wire are renamed. Cookies are left out, and so
    are fields that would take the head past what readers allow.
    """
    lines, size = ["HTTP/1.1 200 OK"], 0
    for name, value in response.fields:
        key = name.lower()
        if key in _PRIVATE or len(name) + len(value) > _MAX_FIELD or (size > _MAX_HEAD and key not in _ESSENTIAL):
            continue
        if key in _ESSENTIAL and value != response.headers[key]:
            continue
        lines.append(f"X-Crawler-{name}: {value}" if key in _TRANSPORT else f"{name}: {value}")
        size += len(lines[-1])
    lines.append(f"Content-Length: {len(response.body)}\r\n\r\n")
    head = _CONTROLS.sub(" ", "\r\n".join(lines)).encode("latin-1")
    fields = {"WARC-Target-URI": url, "WARC-Payload-Digest": digest(response.body)}
    if response.ip:
        fields["WARC-IP-Address"] = response.ip
    return record("response", "application/http;msgtype=response", head + response.body, fields)


def read_response(file: BinaryIO, offset: int, length: int) -> Response | None:
    """The response that `response_record` wrote at this place, or None if the record is damaged."""
    file.seek(offset)
    try:
        _, head, body = zlib.decompress(file.read(length), 31).split(b"\r\n\r\n", 2)
    except (zlib.error, ValueError):
        return None
    response = Response.from_head(head)
    response.fields = [(name, value) for name, value in response.fields if name != "Content-Length"]
    response.body = body[:-4]
    return response
