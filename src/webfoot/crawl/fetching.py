"""Given URLs, fetched politely, with no project and no following of links."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from typing import Unpack

from webfoot.crawl.advice import explain
from webfoot.crawl.browser.fetcher import open_fetcher
from webfoot.crawl.credentials import Credentials
from webfoot.crawl.fetched import Fetched
from webfoot.crawl.frontier import Frontier, Outcome, QueuedUrl, Role
from webfoot.crawl.links import MAX_REDIRECTS
from webfoot.crawl.options import FetchOptions
from webfoot.crawl.seeds import Seed, read_seeds
from webfoot.crawl.settings import CrawlSettings, Scope
from webfoot.crawl.spider import Spider
from webfoot.crawl.subresources import SubresourceLoader
from webfoot.crawl.visits import Visit
from webfoot.web import urls as addresses
from webfoot.web.http import Response
from webfoot.web.transfer import CookieJar

_ASSET = re.compile(r"text/css$|image/|font/|application/(?:x-)?font")
_BATCH = 200
"""Pages come out in the order asked for, so this many may have to wait in memory for a slow one."""


def fetch(urls: Iterable[str], **options: Unpack[FetchOptions]) -> Iterator[Fetched]:
    """Yield one result for each URL, in order. Robots.txt, the delay and every limit of a crawl apply."""
    settings = CrawlSettings.of(options)
    seeds = read_seeds(urls, settings.has_secrets)
    credentials = Credentials(seeds, settings)
    with closing(Frontier()) as frontier, closing(open_fetcher(credentials, settings)) as fetcher:
        spider = Spider(fetcher, frontier, credentials, Scope(), settings, follow=False)
        for start in range(0, len(seeds), _BATCH):
            frontier.forget()
            yield from _fetch_batch(spider, [seed.url for seed in seeds[start : start + _BATCH]])


def fetch_assets(page: str, urls: Sequence[str], seeds: Iterable[str], settings: CrawlSettings) -> list[Fetched]:
    """The styles, images and fonts at `urls`, in order, for the page at the address `page`.

    They are loaded as a rendered page's scripts are. Only the hosts of `seeds` may have private addresses.
    """
    credentials = Credentials([Seed(url) for url in seeds], settings)
    found = [Fetched(url) for url in urls]

    def loaded(rank: int, url: str, hops: int, response: Response) -> None:
        if response.location and hops < MAX_REDIRECTS and (target := addresses.address(response.location, url)):
            loader.load(page, target, partial(loaded, rank, target, hops + 1))
        elif response.fault or response.status != 200:
            found[rank] = Fetched(url, error=response.problem)
        elif not _ASSET.match(response.media_type or ""):
            found[rank] = Fetched(url, error=f"it is no style sheet, image or font ({response.media_type})")
        else:
            found[rank] = Fetched.of(url, response)

    with closing(SubresourceLoader(credentials, settings, CookieJar(credentials.cookies))) as loader:
        for rank, url in enumerate(urls):
            loader.load(page, url, partial(loaded, rank, url, 0))
        while loader:
            loader.poll(1.0)
    return found


def _fetch_batch(spider: Spider, urls: list[str]) -> Iterator[Fetched]:
    for url in urls:
        spider.follower.add(QueuedUrl(url, 0, Role.SEED))
    visits: dict[str, Visit] = {}
    done = 0
    for latest in spider.run():
        visits.update((_key(visit.entry.url), visit) for visit in latest)
        while done < len(urls) and (visit := _follow(urls[done], visits)[1]):
            if visit.outcome is Outcome.REDIRECT:  # Back at its first URL, perhaps now with a cookie.
                break
            yield _result(visit)
            done += 1
    for url in urls[done:]:
        last, visit = _follow(url, visits)
        host = spider.hosts.get(addresses.site(last))
        yield _result(visit) if visit else Fetched(url, error=(host and host.trouble) or "it could not be reached")


def _follow(url: str, visits: dict[str, Visit]) -> tuple[str, Visit | None]:
    """Where the redirects from `url` have led so far, and the visit that ended them, if one has."""
    for _ in range(MAX_REDIRECTS + 1):
        visit = visits.get(_key(url))
        if visit is None or visit.outcome is not Outcome.REDIRECT:
            break
        url = visit.detail or url
    return url, visit


def _key(url: str) -> str:
    return addresses.canonical(addresses.without_tracking(url))


def _result(visit: Visit) -> Fetched:
    if page := visit.page:
        return Fetched.of(visit.url, page)
    return Fetched(visit.url, error=explain(visit.outcome, visit.detail))
