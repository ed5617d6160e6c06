"""Single URLs as sources."""

import logging
from collections.abc import Iterator, Sequence
from typing import Unpack

from webfoot.crawl.options import FetchOptions
from webfoot.sources import Resource, Skips, from_row
from webfoot.sources.resource import in_encoding

_log = logging.getLogger(__name__)


def fetched(
    urls: Sequence[str], skips: Skips, encoding: str | None = None, **options: Unpack[FetchOptions]
) -> Iterator[Resource]:
    """Fetch just these pages, politely. One that fails is named, counted and skipped."""
    from webfoot.crawl.advice import with_advice
    from webfoot.crawl.fetching import fetch

    for got in fetch(urls, **options):
        if got.warning:
            _log.warning("%s: %s.", got.url, got.warning)
        if got.error:
            skips.fault(got.url, with_advice(got.error), "not fetched")
        else:
            row = {"url": got.url, "content": got.content, "media_type": got.media_type}
            yield in_encoding(from_row(row, got.url, got.url, got.charset), encoding)
