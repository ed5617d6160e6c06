"""Given URLs, fetched politely, with no project and no following of links."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass

from webfoot.crawl.frontier import Frontier, Outcome, QueuedUrl, Role
from webfoot.crawl.links import MAX_REDIRECTS
from webfoot.crawl.seeds import read_seed
from webfoot.crawl.settings import TIMEOUT, Scope, Settings, open_fetcher
from webfoot.crawl.spider import Spider
from webfoot.crawl.visits import Visit
from webfoot.web import urls as addresses

_BATCH = 200
"""Pages come out in the order asked for, so this many may have to wait in memory for a slow one."""


@dataclass(frozen=True, slots=True)
class Fetched:
    url: str
    """Where the page was found, after any redirects. It holds no password."""
    content: bytes = b""
    media_type: str | None = None
    charset: str | None = None
    error: str | None = None
    """Why there is no page."""


def fetch(urls: Iterable[str], *, delay: float = 1.0, timeout: float = TIMEOUT) -> Iterator[Fetched]:
    """Yield one result for each URL, in order. Robots.txt, the delay and every limit of a crawl apply."""
    seeds = [read_seed(url) for url in urls]
    settings = Settings(delay=delay, timeout=timeout)
    with closing(Frontier()) as frontier, closing(open_fetcher(settings)) as fetcher:
        spider = Spider(fetcher, frontier, seeds, Scope(), settings, follow=False)
        for start in range(0, len(seeds), _BATCH):
            frontier.forget()
            yield from _fetch_batch(spider, [seed.url for seed in seeds[start : start + _BATCH]])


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
    return addresses.canonical(addresses.clean(url))


def _result(visit: Visit) -> Fetched:
    url = addresses.clean(visit.entry.url)
    if page := visit.page:
        return Fetched(url, page.body, page.media_type, page.charset)
    if visit.outcome is Outcome.NOT_TEXT:
        return Fetched(url, error=f"it is neither HTML nor text ({visit.detail})")
    return Fetched(url, error="redirect loop" if visit.outcome is Outcome.REDIRECT else visit.detail)
