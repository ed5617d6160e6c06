"""MHTML (RFC 2557): a page that a browser saved as one file, with its images and styles."""

import email
import re

from webfoot.errors import UnreadableError
from webfoot.page.readers import HTML, media_type_named
from webfoot.sources.resource import Resource

_BOUNDARY = re.compile(rb"""boundary=["']?([^\r\n"';]*[^\s"';])""", re.I)
_WANTED = re.compile(rb"^content-type:\s*(?:text/html|application/xhtml|multipart/)", re.I | re.M)
_PADDING = re.compile(rb"(?<![ \t])[ \t]++(?=\r?\n)")
_HEAD = 16 << 10


def read_mhtml(data: bytes, name: str) -> Resource:
    """The root page, which is the first HTML part unless the header names another."""
    try:
        message = email.message_from_bytes(_without_assets(data.removeprefix(b"\xef\xbb\xbf").lstrip()))
        parts = [part for part in message.walk() if media_type_named(part.get_content_type()) == HTML]
    except RecursionError:
        parts = []
    if not parts:
        raise UnreadableError("it holds no HTML page")
    start = message.get_param("start")
    root = next((part for part in parts if start and part["Content-ID"] == start), parts[0])
    location = "".join(str(root["Content-Location"] or message["Snapshot-Content-Location"] or "").split())
    url = location if location.startswith(("http://", "https://")) else None
    content = root.get_payload(decode=True)
    assert isinstance(content, bytes)
    return Resource(name, content, HTML, url, root.get_content_charset(), place=name)


def _without_assets(data: bytes) -> bytes:
    """The file without its images and styles, which the parser would need ten times their size to pass over.

    RFC 2045, 6.7: white space at the end of a line was added on the way, and must be deleted.
    """
    data = data if b"\n" in data[:_HEAD] else data.replace(b"\r", b"\n")
    if boundary := _BOUNDARY.search(data, 0, _HEAD):
        head, *parts = data.split(mark := b"\n--" + boundary[1])
        data = mark.join([head, *(part for part in parts if _WANTED.search(part, 0, _HEAD) or part.startswith(b"--"))])
    return _PADDING.sub(b"", data)
