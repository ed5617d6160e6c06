"""MHTML (RFC 2557): a page that a browser saved as one file, with its images and styles."""

import email

from webfoot.errors import UnreadableError
from webfoot.page.readers import HTML, media_type_named
from webfoot.sources.resource import Resource


def read_mhtml(data: bytes, name: str) -> Resource:
    """The root page, which is the first HTML part unless the header names another."""
    try:
        message = email.message_from_bytes(data.removeprefix(b"\xef\xbb\xbf").lstrip())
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
