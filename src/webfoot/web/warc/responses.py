"""Writing HTTP responses as WARC records, and reading them back."""

import re
import uuid
import zlib
from typing import BinaryIO

from webfoot.web.http import Response
from webfoot.web.warc.writing import digest, record

RENDERED = "Webfoot-Rendered"
"""The field that marks a response whose page is the `conversion` record after it."""

_PRIVATE = frozenset({"set-cookie", "set-cookie2", "cookie", "authorization", "authentication-info"})
_TRANSPORT = frozenset({"content-encoding", "transfer-encoding", "content-length"})
_ESSENTIAL = frozenset({"content-type", "etag", "last-modified"})
_CONTROLS = re.compile(r"[\x00-\x09\x0b\x0c\x0e-\x1f\x7f]")
_MAX_FIELD = 4 << 10
_MAX_HEAD = 16 << 10


def page_records(url: str, response: Response) -> bytes:
    """The record of a page. For a rendered page there are two: the server's answer, and the browser's conversion."""
    if response.original is None:
        return _response_record(url, response, {})
    name = f"<urn:uuid:{uuid.uuid4()}>"
    fields = {"WARC-Target-URI": url, "WARC-Refers-To": name, "WARC-Payload-Digest": digest(response.body)}
    answer = _response_record(url, response.original, {"WARC-Record-ID": name, RENDERED: "yes"})
    return answer + record("conversion", "text/html; charset=utf-8", response.body, fields)


def rendered_response(original: Response, html: bytes) -> Response:
    """A page as the browser left it, with the header fields of the server's answer."""
    response = Response(original.status, original.fields, dict(original.headers), html, original=original)
    response.headers["content-type"] = "text/html; charset=utf-8"
    return response


def _response_record(url: str, response: Response, more: dict[str, str]) -> bytes:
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
    fields = {"WARC-Target-URI": url, "WARC-Payload-Digest": digest(response.body)} | more
    if response.ip:
        fields["WARC-IP-Address"] = response.ip
    return record("response", "application/http;msgtype=response", head + response.body, fields)


def read_response(file: BinaryIO, offset: int, length: int) -> Response | None:
    """The response that `page_records` wrote at this place, or None if the record is damaged."""
    file.seek(offset)
    try:
        member = zlib.decompressobj(31)
        _, head, body = member.decompress(file.read(length)).split(b"\r\n\r\n", 2)
        html = member.unused_data and zlib.decompress(member.unused_data, 31).partition(b"\r\n\r\n")[2][:-4]
    except (zlib.error, ValueError):
        return None
    response = Response.from_head(head)
    response.fields = [(name, value) for name, value in response.fields if name != "Content-Length"]
    response.body = body[:-4]
    return None if not member.eof else rendered_response(response, html) if html else response
