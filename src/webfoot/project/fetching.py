"""Single URLs as sources."""

from collections.abc import Iterator, Sequence

from webfoot.sources import Resource, Skips, from_row
from webfoot.sources.resource import in_encoding


def fetched(urls: Sequence[str], skips: Skips, encoding: str | None = None) -> Iterator[Resource]:
    """Fetch just these pages, politely. One that fails is named, counted and skipped."""
    from webfoot.crawl import fetch

    for got in fetch(urls):
        if got.error:
            skips.fault(got.url, got.error, "not fetched")
        else:
            row = {"url": got.url, "content": got.content, "media_type": got.media_type}
            yield in_encoding(from_row(row, got.url, got.url, got.charset), encoding)
