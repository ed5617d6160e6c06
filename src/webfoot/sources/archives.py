"""WARC and ARC files as pages, and pages as WARC `resource` records."""

import datetime
import json
from collections.abc import Iterator
from typing import IO
from urllib.parse import quote, urlsplit

from webfoot.errors import WebfootError
from webfoot.page.readers import may_be_readable, media_type_named, media_type_of, size_limit
from webfoot.sources.resource import NOT_A_PAGE, Resource, Skips
from webfoot.web.warc import reading, writing
from webfoot.web.warc.arc import arc_captures
from webfoot.web.warc.responses import RENDERED

_ROW = "Webfoot-Row"
"""The header field that holds a page's id, address, title, metadata and any tags, as a line of JSON."""
_FETCHED = "Webfoot-Fetched"
"""The `WARC-Date` of the capture that a stored page was taken from."""


def read_archive(
    file: IO[bytes], name: str, skips: Skips, *, arc: bool = False
) -> Iterator[tuple[reading.Capture, Resource]]:
    """The pages of a WARC, WET or ARC file, each with the record that holds it."""
    for capture in (arc_captures if arc else reading.captures)(file, _limit_of):
        if isinstance(capture, reading.Damage):
            if capture.url:
                skips.fault(f"{capture.url} in {name}", capture.cause, "damaged")
            else:
                cause = f"it is damaged after byte {capture.offset:,} ({capture.cause})"
                skips.fault(f"Part of {name}", cause, "damaged")
        elif RENDERED.lower() in capture.fields:
            continue  # The next record holds the page as a browser showed it.
        elif (kind := capture.fields.get("warc-type", "").lower()) in ("revisit", "continuation"):
            skips.count(f"{kind} record")
        elif capture.status not in (None, 200):
            skips.count("redirect or HTTP error")
        elif capture.body is None or not _is_page(capture):
            skips.count(NOT_A_PAGE)
        elif "warc-segment-number" in capture.fields:
            skips.fault(f"{capture.url} in {name}", "its record is split into segments", "segmented")
        elif skips.fits(capture.body, f"{capture.url} in {name}", _limit_of(capture.media_type)):
            if resource := _resource(capture, capture.body, f"{name}, the record at byte {capture.offset:,}"):
                yield capture, resource
            else:
                skips.count(NOT_A_PAGE)


def _limit_of(media_type: str) -> int:
    return size_limit(media_type) if may_be_readable(media_type) else 0


def _resource(capture: reading.Capture, body: bytes, place: str) -> Resource | None:
    fields, url = capture.fields, capture.url
    charset = "utf-8" if fields.get("warc-type") == "conversion" else capture.charset
    try:
        name, url, title, metadata, *tags = json.loads(fields[_ROW.lower()])
    except (KeyError, ValueError, TypeError):
        name, title, metadata, tags = url, None, {}, []
        media_type, date = media_type_of(body, capture.media_type, charset, url), fields.get("warc-date")
    else:
        media_type, date = media_type_named(capture.media_type), fields.get(_FETCHED.lower())
    if media_type is None:
        return None
    return Resource(name, body, media_type, url, charset, title, metadata, place, _time(date), *tags[:1])


def _time(text: str | None) -> datetime.datetime | None:
    try:
        time = datetime.datetime.fromisoformat(text or "")
        return time.astimezone(datetime.UTC) if time.tzinfo else time.replace(tzinfo=datetime.UTC)
    except (ValueError, OverflowError):
        return None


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
    tags = [resource.tags] if resource.tags else []
    row = json.dumps([resource.id, resource.url, resource.title, dict(resource.metadata), *tags], default=str)
    limit = size_limit(resource.media_type)
    if len(row) > reading.MAX_HEADER_BYTES // 2 or len(content) > limit:
        raise WebfootError(
            f"it is past the limit of {limit >> 20} MB for a page, "
            f"or of {reading.MAX_HEADER_BYTES >> 21} MB for its other keys"
        )
    uri = quote(resource.url, safe="%/:?#[]@!$&'()*+,;=") if resource.url else f"urn:webfoot:{quote(resource.id)}"
    digest = writing.digest(content)
    fields = {"WARC-Target-URI": uri, "WARC-Block-Digest": digest, "WARC-Payload-Digest": digest, _ROW: row}
    if resource.fetched:
        fields[_FETCHED] = resource.fetched.isoformat()
    return resource.media_type + (f"; charset={charset}" if charset else ""), content, fields
