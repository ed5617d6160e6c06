"""The topical site-name extractor: the sites that one branch of a directory lists."""

import re
from collections.abc import Iterator, Sequence
from contextlib import closing
from urllib.parse import parse_qsl

from webfoot.crawl.advice import with_advice
from webfoot.crawl.browser.fetcher import open_fetcher
from webfoot.crawl.credentials import Credentials
from webfoot.crawl.frontier import Frontier, Outcome, QueuedUrl, Role
from webfoot.crawl.seeds import Seed
from webfoot.crawl.settings import CrawlSettings, Scope
from webfoot.crawl.spider import Spider
from webfoot.crawl.visits import Visit
from webfoot.errors import WebfootError
from webfoot.page.links import base_url, hyperlinks
from webfoot.page.readers import HTML, media_type_named
from webfoot.page.readers.html import parse
from webfoot.web import urls
from webfoot.web.addresses import is_local_name
from webfoot.web.http import Response

_NOT_LISTINGS = (
    "nav, iframe, [role=navigation], [role=banner], [role=contentinfo], #header, #footer, "
    ":is(header, footer):not(:is(main, article, section, li) *)"
)


def listed_sites(branches: Sequence[Seed], include: Sequence[str], settings: CrawlSettings) -> list[str]:
    """Crawl the pages below `branches`, or those that `include` matches, and return an address for each other site.

    The address is the shortest one listed. Links in a page's header, footer and menus are not listings.
    """
    scope = Scope(include=tuple(include) or tuple(branch_pattern(seed.url) for seed in branches))
    found: dict[str, str] = {}
    credentials = Credentials(branches, settings)
    with closing(Frontier()) as frontier, closing(open_fetcher(credentials, settings)) as fetcher:
        spider = Spider(fetcher, frontier, credentials, scope, settings)
        for seed in branches:
            spider.follower.add(QueuedUrl(seed.url, 0, Role.SEED))
        problem = "it could not be reached"
        for visit in (visit for visits in spider.run() for visit in visits):
            problem = visit.detail or visit.outcome
            for url in _listings(visit):
                site = urls.site(url).removeprefix("www.")
                found[site] = min(found.get(site, url), url, key=lambda url: (len(url), url))
        if not spider.pages:
            troubles = (host.trouble for site, _ in frontier.hosts() if (host := spider.hosts.get(site)))
            raise WebfootError(f"{branches[0].url} gave no page: {with_advice(next(filter(None, troubles), problem))}.")
        own = {site.removeprefix("www.") for site, seeded in frontier.hosts() if seeded}
    return [found[site] for site in sorted(found.keys() - own)]


def branch_pattern(url: str) -> str:
    """What the URLs of a branch have in common: its path, less any file name.

    >>> branch_pattern("http://example.org/News/index.html") == branch_pattern("http://example.org/News")
    True
    """
    path = re.sub(r"/[^/]*\.\w{2,5}$", "", urls.split(url)[2].partition("?")[0]).rstrip("/")
    return rf"^https?://[^/]+{re.escape(path)}(?:[/?.]|$)"


def _listings(visit: Visit) -> list[str]:
    page, found = visit.entry.url, []
    if visit.outcome is Outcome.REDIRECT and visit.detail:
        found = [visit.detail]
    elif visit.page and media_type_named(visit.page.media_type or "") == HTML:
        found = list(_links(page, visit.page))
    # The result will serve as seeds, and seeds are trusted: a public page must not add a private host to them.
    return [urls.clean(url) for url in found if _is_local(page) or not _is_local(url)]


def _links(page: str, response: Response) -> Iterator[str]:
    document = parse(response.body, response.charset)
    base, here = base_url(document, page), urls.site(page)
    for link in hyperlinks(document.remove(_NOT_LISTINGS)):
        url = urls.address(link, base)
        if url and urls.site(url) == here:  # A link that counts clicks holds its true target in a parameter.
            values = (value for _, value in parse_qsl(url.partition("?")[2]))
            url = next((urls.address(v, base) for v in values if v.startswith(("http://", "https://"))), None)
        if url:
            yield url


def _is_local(url: str) -> bool:
    return is_local_name(urls.host_name(urls.site(url)))
