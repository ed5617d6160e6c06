"""WARC files as pages, and pages as WARC `resource` records."""

import json
from collections.abc import Iterator
from typing import IO
from urllib.parse import quote, urlsplit

from webfoot.errors import WebfootError
from webfoot.page.readers import MAX_PAGE_BYTES, guess_media_type, may_be_readable, media_type_named
from webfoot.sources.resource import NOT_A_PAGE, Resource, Skips
from webfoot.web.warc import reading, writing

_ROW = "Webfoot-Row"
"""The header field that holds a page's id, address, title and metadata, as a line of JSON."""


def read_archive(file: IO[bytes], name: str, skips: Skips) -> Iterator[tuple[reading.Capture, Resource]]:
    """The pages of a WARC or WET file, each with the record that holds it."""
    for capture in reading.captures(file, may_be_readable, MAX_PAGE_BYTES):
        place = f"{name}, the record at byte {capture.offset:,}"
        if isinstance(capture, reading.Damage):
            skips.fault(f"Part of {name}", f"it is damaged after byte {capture.offset:,} ({capture.cause})", "damaged")
        elif (kind := capture.fields.get("warc-type", "").lower()) in ("revisit", "continuation"):
            skips.count(f"{kind} record")
        elif capture.status not in (None, 200):
            skips.count("redirect or HTTP error")
        elif capture.body is None or not _is_page(capture):
            skips.count(NOT_A_PAGE)
        elif "warc-segment-number" in capture.fields:
            skips.fault(f"{capture.url} in {name}", "its record is split into segments", "segmented")
        elif skips.fits(capture.body, f"{capture.url} in {name}"):
            try:
                name_in_row, url, title, metadata = json.loads(capture.fields[_ROW.lower()])
            except (KeyError, ValueError, TypeError):
                name_in_row, url, title, metadata = capture.url, capture.url, None, {}
            media_type = media_type_named(capture.media_type) or guess_media_type(capture.body)
            charset = "utf-8" if capture.fields.get("warc-type") == "conversion" else capture.charset
            yield capture, Resource(name_in_row, capture.body, media_type, url, charset, title, metadata, place)


def _is_page(capture: reading.Capture) -> bool:
    """Crawlers also store their logs, DNS answers and the robots.txt files that they obeyed."""
    if _ROW.lower() in capture.fields:
        return True
    try:
        address = urlsplit(capture.url)
    except ValueError:
        return True
    return address.scheme not in ("metadata", "dns", "urn") and address.path != "/robots.txt"


def stored(resource: Resource) -> tuple[str, bytes, dict[str, str]]:
    """The content type, block and header fields of the record from which `read_archive` gives `resource` back."""
    content, charset = resource.content, resource.charset
    if isinstance(content, str):
        content, charset = content.encode(), "utf-8"
    row = json.dumps([resource.id, resource.url, resource.title, dict(resource.metadata)], default=str)
    if len(row) > reading.MAX_HEADER_BYTES // 2 or len(content) > MAX_PAGE_BYTES:
        raise WebfootError(
            f"it is past the limit of {MAX_PAGE_BYTES >> 20} MB for a page, "
            f"or of {reading.MAX_HEADER_BYTES >> 21} MB for its other keys"
        )
    uri = quote(resource.url, safe="%/:?#[]@!$&'()*+,;=") if resource.url else f"urn:webfoot:{quote(resource.id)}"
    digest = writing.digest(content)
    fields = {"WARC-Target-URI": uri, "WARC-Block-Digest": digest, "WARC-Payload-Digest": digest, _ROW: row}
    return resource.media_type + (f"; charset={charset}" if charset else ""), content, fields
