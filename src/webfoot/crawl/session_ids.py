"""Session ids in URLs. `?session=...` may as well name a talk at a conference, so the pages themselves decide.

The URL is fetched with the parameter and without. If both give the same page, it is merged with the shorter URL.
"""

import re
from collections import Counter

from webfoot.crawl.fingerprints import fingerprint, outline
from webfoot.crawl.frontier import Frontier, QueuedUrl, Role
from webfoot.web import urls
from webfoot.web.http import Response

_CANDIDATE = re.compile(
    r"""(?: sid | sess(?:ion)?(?:[_-]?(?:id|key|token))? ) = (?: (?=\d*[a-f])[0-9a-f]{8,} | [0-9a-f-]{36}
          | (?=\D*\d)(?=\d*[a-z])[0-9a-z]{16,} )
      | sess(?:ion)?_?id = (?!\d{1,4}$).+
      | s = [0-9a-f]{32}""",
    re.I | re.X,
)
_ENOUGH = 5
"""After so many comparisons that all came out one way, a site's other URLs are taken to be alike."""
_REMEMBERED = 100_000


def without_session(url: str) -> str:
    """The URL less the parameters that look like session ids.

    >>> without_session("http://example.org/a?sid=0f3a9c1b22d04e77&session=2024")
    'http://example.org/a?session=2024'
    """
    return urls.clean(url) if "#" in url else urls.without_parameters(urls.clean(url), _CANDIDATE)


def page_url(entry: QueuedUrl) -> str:
    """The URL to store a page under. If its site redirected to it only to add a session id, that is the shorter one."""
    url = urls.without_tracking(entry.url)
    return bare if entry.via and (bare := without_session(url)) in entry.via.split() else url


class SessionIds:
    """What the comparisons of this run have shown. A *bare* URL is one without its supposed session id."""

    def __init__(self, frontier: Frontier, guided: bool) -> None:
        """In the URLs that a guide or the user has chosen, only a reserved name is taken for a session id."""
        self._frontier, self._guided = frontier, guided
        self._same: Counter[str] = Counter()
        self._different: Counter[str] = Counter()
        self._pages: dict[str, tuple[str | None, int] | None] = {}
        """The fingerprint and the outline of each bare URL that was fetched, or None if it gave no page."""
        self._redirects: dict[str, str] = {}
        self._merged: set[str] = set()
        self._verdicts: dict[str, bool] = {}
        """Whether a bare URL gave the same page, once two ids have been seen with it or one has differed."""

    def bare_url(self, entry: QueuedUrl) -> str | None:
        """The bare URL that `entry` may be a copy of, or None if it is to be fetched as it is."""
        chosen = self._guided or (entry.role == Role.SEED and not entry.via)
        if (bare := urls.clean(entry.url) if chosen else without_session(entry.url)) == entry.url:
            return None
        site = urls.split(bare)[1]
        if bare == page_url(entry) or self._verdicts.get(bare) is False:
            return None
        return None if self._different[site] >= _ENOUGH and not self._same[site] else bare

    def merges_unseen(self, url: str, bare: str) -> bool:
        """Whether to merge without comparing. A second id on one bare URL is compared if it may name a page."""
        site = urls.split(bare)[1]
        may_name_page = bare in self._merged and not _is_reserved(url, bare)
        usual = self._same[site] >= _ENOUGH * (1 + self._different[site]) and not may_name_page
        if usual:
            self._remember(bare)
        return usual or self._verdicts.get(bare, False)

    def url_to_probe(self, bare: str) -> str | None:
        """What must be fetched before a page can be compared with `bare`, if anything."""
        return None if bare in self._pages else self._redirects.get(bare, bare)

    def probed(self, bare: str, response: Response) -> None:
        target = urls.address(response.location, bare) if response.location else None
        if target and bare not in self._redirects and without_session(urls.clean(target)) == bare:
            self._redirects[bare] = target  # The site gives every visitor an id.
        else:
            self._pages[bare] = _look(self._redirects.pop(bare, bare), response)

    def is_copy(self, url: str, bare: str, response: Response) -> bool:
        """Compare the answer to `url` with that to `bare`. If they differ, take back what was merged with `bare`."""
        if bare not in self._pages:
            return False
        if response.status != 200:  # A session that has ended is no reason to lose the page.
            return response.status >= 400 and _is_reserved(url, bare) and self._pages[bare] is not None
        known, seen, same = self._pages[bare], _look(url, response), False
        if known and seen:
            same = known[1] == seen[1] if _is_reserved(url, bare) else known[0] is not None and known[0] == seen[0]
        (self._same if same else self._different)[urls.split(bare)[1]] += 1
        if bare in self._merged or not same:
            self._verdicts[bare] = same
        if not same and bare in self._merged:
            self._frontier.unmerge(bare)
        self._remember(bare)
        return same

    def _remember(self, bare: str) -> None:
        if len(self._merged) > _REMEMBERED:
            self._merged, self._pages, self._verdicts = set(), {}, {}
        self._merged.add(bare)


def _is_reserved(url: str, bare: str) -> bool:
    """Whether a framework reserves the id's name. Then a counter or an advertisement does not make another page."""
    return urls.clean(url) == bare


def _look(url: str, response: Response) -> tuple[str | None, int] | None:
    if response.status != 200 or response.fault:
        return None
    ids = [pair.partition("=")[2] for pair in url.partition("?")[2].split("&") if _CANDIDATE.fullmatch(pair)]
    noise = re.compile("|".join([*map(re.escape, ids), r"\b\d\d?:\d\d:\d\d\b"]))
    return fingerprint(response, noise), outline(response)
