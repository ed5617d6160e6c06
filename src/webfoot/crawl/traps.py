"""Spider traps: endless calendars, counters and looping paths.

URLs alone cannot tell a calendar from an archive, or a counter from a pagination. So when a page links to a URL of
its own pattern (`/day/7` to `/day/8`), that URL joins a *family*, which is judged by its pages' text. A family that
has long brought no new words, on its own pages or on those that they link to, is a trap.
A link from a page of another pattern takes a URL out of its family.
"""

import re
import time
from collections import Counter
from typing import NamedTuple

from turbohtml import Document

from webfoot.crawl.frontier import Frontier, QueuedUrl
from webfoot.web import urls

_NESTED = "nested"
_DATED = "dated "

_MOST_REPEATS = 5
_MOST_SLASHES = 40
_FIRST_PROBE = 8
_UNREAD = 25
"""So many pages of a family are counted without being read, which spares honest sites the cost."""
_REMEMBERED = 500_000

_VARIABLE = re.compile(r"[0-9?]")
_NUMBER = re.compile(r"-?\d+")
_VALUE = re.compile(r"=[^&]*")
_DATE = re.compile(
    r"(?<!\d)(?:1[89]|2\d)\d\d(?:[-/_.]\d\d?(?!\d)|[01]\d[0-3]\d(?!\d))|(?<!\d)\d\d?[-/.](?:19|2\d)\d\d(?!\d)"
    r"|[?&](?:y|ym|year|month|week|day|date|annee|mois|jour)=|calend|kalend",
    re.I,
)
_MONTH_NAME = re.compile(r"(?<=(?:19|20)\d\d[-/])[a-z]{3,9}(?![\w-])|(?<=[/=])[a-z]{3,9}(?=[-/](?:19|20)\d\d(?!\d))")
_YEAR = re.compile(r"(?<![\d.])(2\d\d\d)(?=[-/_]\d\d?(?!\d))|year=(\d{4})", re.I)
_IDS = re.compile(r"\?(?:\w+&)?\w*id(?:&\w+)?$", re.I)
_NOT_WORDS = re.compile(r"(?<![!-~])[!-.:-~]*+[0-9/][!-~]*")
"""Runs of ASCII that hold a digit or a slash. Scripts without spaces keep the words around them."""


class UrlPattern(NamedTuple):
    """What is left of a URL without its numbers and the values of its parameters."""

    shape: str
    dated: bool


def url_pattern(url: str) -> UrlPattern:
    """Reduce a URL to what its family has in common.

    >>> url_pattern("http://example.org/2031/05/?view=day&n=2"), url_pattern("http://example.org/item-7.html").shape
    (UrlPattern(shape='/0/0/?n&view', dated=True), '/item0.html')
    """
    rest = urls.split(url)[2]
    if not _VARIABLE.search(rest):
        return UrlPattern(rest, False)
    undated = _MONTH_NAME.sub("0", rest)
    path, mark, query = undated.partition("?")
    names = "&".join(sorted(set(_VALUE.sub("", query).split("&"))))
    return UrlPattern(_NUMBER.sub("0", path + mark + names), undated != rest or _DATE.search(rest) is not None)


def family(link: str, page: str, page_pattern: UrlPattern, relative: bool) -> str:
    """The family in which a link on `page` puts its target, or "" if it raises no suspicion.

    >>> page = "http://example.org/list?page=2"
    >>> [family(f"http://example.org/{link}", page, url_pattern(page), False) for link in ("list?page=3", "item?id=9")]
    ['?page', '']
    """
    path = link.partition("?")[0]
    folder = page[: page.partition("?")[0].rindex("/") + 1]
    if path.count("/") > max(4, folder.count("/")) and path.startswith(folder) and (relative or _repeats(path) > 1):
        return _NESTED
    if not page_pattern.dated and "0" not in page_pattern.shape and "?" not in page_pattern.shape:
        return ""
    link_pattern = url_pattern(link)
    if link_pattern.dated and page_pattern.dated:
        return _DATED + link_pattern.shape
    # Parameters that pass from page to page, as a session id does, make one family whatever the path.
    _, mark, names = link_pattern.shape.partition("?")
    if mark and page_pattern.shape.endswith(mark + names):
        return mark + names
    return link_pattern.shape if link_pattern.shape == page_pattern.shape else ""


class Traps:
    """For each family of each host, a count that pages without new words raise and new words lower."""

    def __init__(self, frontier: Frontier) -> None:
        self._frontier = frontier
        self._stale: Counter[tuple[int, str]] = Counter()
        self._refused: Counter[tuple[int, str]] = Counter()
        self._lines: set[int] = set()
        self._referrers: dict[str, tuple[int, str]] = {}
        """For URLs that a family with few words of its own links to, that family."""

    def is_trap(self, host: int, family: str, url: str) -> bool:
        """Whether to leave a URL. Ever fewer URLs of a trap are let through, in case it has real pages further on."""
        if family == _NESTED and (_repeats(url) > _MOST_REPEATS or url.count("/") > _MOST_SLASHES):
            return True
        if self._stale[host, family] < _limit(family):
            return False
        self._refused[host, family] += 1
        refused = self._refused[host, family]
        return refused < _FIRST_PROBE or refused.bit_count() > 1

    def refer(self, host: int, page: QueuedUrl, link: QueuedUrl) -> None:
        """Note a link from a page of a family, so that a listing gets the credit for the words of its items."""
        if link.family != page.family and self._stale[host, page.family] >= _UNREAD and not _is_far_ahead(page.url):
            self._referrers[link.url] = host, page.family

    def observe(self, host: int, page: QueuedUrl, document: Document | None) -> None:
        """Count a page for its family and for the one that linked to it. `document` is None for a PDF or the like."""
        referrer = self._referrers.pop(page.via.partition(" ")[0] or page.url, None)
        if not page.family and not referrer:
            return
        if len(self._stale) + len(self._lines) + len(self._referrers) > _REMEMBERED:
            self._lines, self._referrers = set(), {}
            self._stale = Counter({key: count for key, count in self._stale.items() if count >= _UNREAD})
        unread = not referrer and self._stale[host, page.family] < _UNREAD
        if unread or (page.family.startswith(_DATED) and _is_far_ahead(page.url)):
            fresh = 0
        else:
            fresh = _UNREAD if document is None else self._new_words(host, document)
        if page.family:
            self._count(host, page.family, -fresh or 1)
        if referrer:
            self._count(*referrer, -fresh)

    def _count(self, host: int, family: str, change: int) -> None:
        """If this clears a family that was taken for a trap, release its URLs."""
        self._stale[host, family] = count = max(0, self._stale[host, family] + change)
        if count < _limit(family) and self._refused.pop((host, family), 0):
            self._frontier.release_family(host, family)

    def _new_words(self, host: int, document: Document) -> int:
        """Count the words in lines not seen before. Numbers and paths change by themselves, so they are left out."""
        count = 0
        for text in document.remove("script, style").stripped_strings:
            words = _NOT_WORDS.sub("", text).split()
            if (line := hash((host, *words))) not in self._lines:
                self._lines.add(line)
                count += len(words)
        return count


def _limit(family: str) -> int:
    """How many pages without new words end a family. A run of ids is more likely a plain catalogue than a trap."""
    if family == _NESTED or family.startswith(_DATED):
        return 150
    return 5000 if _IDS.search(family) else 400


def _repeats(url: str) -> int:
    """How often the commonest name occurs in the path."""
    names = Counter(name for name in url.partition("?")[0].split("/")[3:] if name and not name.isdigit())
    return max(names.values(), default=0)


def _is_far_ahead(url: str) -> bool:
    year = _YEAR.search(url)
    return year is not None and int(year[1] or year[2]) > time.gmtime().tm_year + 3
