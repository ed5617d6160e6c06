"""Which pages did a crawl merely fail to reach? Their absence says nothing of the site."""

from collections.abc import Callable, Iterable

from webfoot.crawl.frontier import Outcome
from webfoot.crawl.recording import last_scope
from webfoot.crawl.summary import QUEUED, fetches
from webfoot.project import crawling
from webfoot.project.folder import Folder
from webfoot.web import urls

_ANSWERED = frozenset({Outcome.PAGE, Outcome.UNCHANGED, Outcome.REDIRECT, Outcome.MERGED, Outcome.SITEMAP})
_GONE = (404, 410)


def unreached(project: Folder, missing: Iterable[str], links_of: Callable[[str], Iterable[str]]) -> set[str]:
    """Those of the `missing` URLs that the project's crawl may have lacked only through its own failures and limits.

    These are the URLs that failed or were left, and those that they led to in the other snapshot, as `links_of` says.
    """
    if not crawling.has_crawl(project):
        return set()
    with crawling.stored_pages(project) as pages:
        met = {
            urls.canonical(url): (outcome, status, detail)
            for url, _, outcome, detail, status, *_ in fetches(pages.frontier, last_scope(pages.frontier))
        }
    failed = {url for url, (outcome, status, _) in met.items() if outcome not in _ANSWERED and status not in _GONE}
    failed |= {
        url
        for url, (outcome, _, target) in met.items()
        if outcome == Outcome.REDIRECT and urls.canonical(target or "") in failed
    }
    names = {urls.canonical(url): url for url in missing if "://" in url}
    never_met = names.keys() - met.keys()
    stopped = any(outcome == QUEUED for outcome, _, _ in met.values())
    if stopped or any("sitemap" in url and ".xml" in url for url in failed):
        return {names[url] for url in names if url in failed or url in never_met}
    found = [url for url in names if url in failed]
    for url in found:
        linked = never_met.intersection(map(urls.canonical, links_of(names[url])))
        never_met -= linked
        found += linked
    return {names[url] for url in found}
