"""URLs as sources: single pages, and the access that archives are downloaded with."""

import logging
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, Unpack

from webfoot.crawl.options import FetchOptions
from webfoot.sources import Resource, Skips, from_row
from webfoot.sources.resource import NOT_FETCHED, in_encoding

if TYPE_CHECKING:
    from webfoot.web.download import Access

_log = logging.getLogger(__name__)


def access_with(options: FetchOptions) -> "Callable[[str], Access]":
    """For `find_files`: the headers, cookies and proxy of a download are those that a seed on its site would get."""

    @cache
    def of_site(root: str) -> "Access":
        from webfoot.crawl.credentials import Credentials
        from webfoot.crawl.seeds import read_seed
        from webfoot.crawl.settings import CrawlSettings
        from webfoot.web.download import Access

        settings, seed = CrawlSettings.of(options), read_seed(root)
        credentials = Credentials([seed], settings)
        public = credentials.public_headers
        return Access(
            seed.url, public, credentials.headers(seed.url)[len(public) :], credentials.cookies, settings.proxy
        )

    return lambda url: of_site("/".join(url.split("/")[:3]))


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
            skips.fault(got.url, with_advice(got.error), NOT_FETCHED)
        else:
            row = {"url": got.url, "content": got.content, "media_type": got.media_type}
            yield in_encoding(from_row(row, got.url, got.url, got.charset), encoding)
