"""Error pages that answer 200 at a single URL, in words that are not known.

Such a page is *thin*: beside the site's menus it says little, where its neighbours say much. That proves nothing, so
it is asked for once more, later, in case the trouble passes. The site is also asked for a *decoy*, a URL that cannot
exist (Bar-Yossef et al., 2004). A thin page that says the same as the decoy stands for a missing one.
"""

import re
from bisect import bisect_right
from collections import deque
from hashlib import blake2b
from typing import NamedTuple
from urllib.parse import unquote

from webfoot.crawl.fingerprints import NOISE, raw_title
from webfoot.crawl.frontier import UNRENDERED
from webfoot.crawl.runs import LARGEST_WALL, plainly_differ
from webfoot.crawl.traps import url_pattern
from webfoot.crawl.visits import Visit
from webfoot.crawl.wall_pages import NOT_FOUND
from webfoot.page import links
from webfoot.page.readers import HTML, media_type_named
from webfoot.page.readers.html import parse
from webfoot.web import urls
from webfoot.web.http import Response

_THIN = 300
_SUBSTANTIAL = 150
"""The most characters of its own that a thin page has, and the fewest that its neighbour has."""
_RECENT = 48
_FREE_DOUBTS, _PAGES_PER_DOUBT = 8, 50
"""On a site of stubs, only so many are asked for twice."""
_MOST_DECOYS = 5
_NEAR = 1024
"""Bytes by which two copies of the page for missing URLs may differ in length."""
_HOME = re.compile(r"/(?:(?:index|default)\.\w+)?", re.I)
_HEADLINE = re.compile(rb"<h1[\s>]", re.I)
_NAME = re.compile(r"[^/?&=]+")
_VARIABLE = re.compile(r"(?<==)[^&]+|\d+|(?<=/)[^/.?]+(?=(?:\.\w+|/)?$)")
"""The parts of a URL that say which page it is: values, numbers, and the last name if there is no query."""


class _Content(NamedTuple):
    passages: frozenset[str]
    targets: frozenset[str]
    headings: str


class ThinPages:
    """What one run has learnt of a site's thin pages."""

    def __init__(self) -> None:
        self._sizes: deque[int] = deque(maxlen=_RECENT)
        self._sound: dict[str, str] = {}
        """A URL of each pattern that gave a sound page."""
        self._pages = self._doubts = 0
        self._doubted: dict[str, int] = {}
        """A hash of what each doubted URL said at first."""
        self._decoys: set[str] = set()
        self._missing: set[frozenset[str] | str] = set()
        """What the decoys gave: the passages of a page, or the target of a redirect."""
        self._missing_pages: list[Response] = []

    def doubts(self, run: list[Visit], neighbours: list[Visit]) -> bool:
        """Whether to ask again for these like pages. The `neighbours` came just before and after them."""
        visit = run[-1]
        if not visit.page or not all(map(_may_stand_in, run)) or any(one.url in self._doubted for one in run):
            return False
        self._pages += 1
        size = len(visit.page.body)
        sizes = sorted([*self._sizes, *(len(one.page.body) for one in neighbours if one.page)])
        # Parsing every page again would halve the spider's speed. An error page is among a site's smallest.
        is_small = bisect_right(sizes, size) <= (2 if 2 < len(sizes) < _RECENT else 1)
        is_large = len(sizes) > 2 and size > sizes[len(sizes) // 2]
        if not is_large and NOT_FOUND.search((raw_title(visit.page) or b"").decode(errors="replace")):
            doubtful = True
        else:
            may_stand_out = is_small or len(run) > 1
            doubtful = self.is_missing(visit) or (may_stand_out and _stands_out(visit, neighbours, len(run) > 1))
        if not doubtful:
            self._sizes.append(size)
            if len(self._sound) < _RECENT and (self._pages < _RECENT or not self._pages % 8):  # A sample will do.
                self._sound.setdefault(_pattern(visit.url), visit.url)
            return False
        if not self.is_missing(visit):
            if self._doubts >= _FREE_DOUBTS + self._pages // _PAGES_PER_DOUBT:
                return False
            self._doubts += 1
        self._doubted.update((one.url, hash(_message(one.url, one.page))) for one in run if one.page)
        return True

    def persists(self, visit: Visit) -> bool:
        """Whether a page was doubted, and now says the same."""
        first = self._doubted.get(visit.url)
        return first is not None and visit.page is not None and first == hash(_message(visit.url, visit.page))

    def decoy(self, visit: Visit, neighbours: list[Visit]) -> str | None:
        """A URL that cannot exist, unless one like it was asked for.

        It is made from a sound page's URL. Made from the thin page's own, it would give that very page on a site that
        ignores the part that was changed.
        """
        url = (visit.entry.via.partition(" ")[0] or visit.url).partition("#")[0]
        sound = {_pattern(one.url): one.url for one in neighbours if one.page} | self._sound
        origin, model = urls.origin(url), sound.get(_pattern(url), "").partition("#")[0]
        digits = str(int.from_bytes(blake2b(origin.encode(), digest_size=8).digest()))
        rest = _VARIABLE.sub(f"9{digits[:8]}", model[len(origin) :])
        decoy = origin + (rest if model.startswith(origin) and origin + rest != model else f"/{digits}")
        if decoy in self._decoys or len(self._decoys) >= _MOST_DECOYS:
            return None
        self._decoys.add(decoy)
        return decoy

    def decoy_answered(self, url: str, response: Response) -> None:
        if response.location:
            self._missing.add((urls.address(response.location, url) or "").partition("?")[0])
        elif (
            response.status in (200, 404, 410)
            and len(response.body) <= LARGEST_WALL
            and (passages := _message(url, response))
        ):
            self._missing.add(passages)
            self._missing_pages.append(response)

    def is_missing(self, visit: Visit) -> bool:
        """Whether a page is what the site shows for a URL that it does not have."""
        if not (page := visit.page) or not self._missing:
            return False
        is_target = visit.entry.via and visit.url.partition("?")[0] in self._missing
        is_near = any(abs(len(page.body) - len(other.body)) < _NEAR for other in self._missing_pages)
        return bool(is_target or (is_near and _message(visit.url, page) in self._missing)) and _may_stand_in(visit)


def says_not_found(visit: Visit) -> bool:
    """Whether a page says so in its title or headline, and says little else."""
    if not visit.page:
        return False
    content = _content(visit.page)
    found = NOT_FOUND.search(re.sub(r"\d|no results", "", content.headings, flags=re.I))  # "Room 404" is a page.
    sizes = list(map(len, content.passages))
    return bool(found) and max(sizes, default=0) < _SUBSTANTIAL and sum(sizes) < 2 * _THIN


def _may_stand_in(visit: Visit) -> bool:
    """Some sites show their home page for every unknown URL, and an application's shells all look alike."""
    if visit.page is None or media_type_named(visit.page.media_type or "") != HTML:
        return False
    is_shell = (visit.detail or "").startswith(UNRENDERED) and not _HEADLINE.search(visit.page.body)
    return not is_shell and not _HOME.fullmatch(urls.split(visit.url)[2])


def _stands_out(visit: Visit, neighbours: list[Visit], repeated: bool) -> bool:
    """Whether a page has far less of its own than its smaller neighbour. A `repeated` one may be of any length."""
    assert visit.page
    neighbours = [one for one in neighbours if not _says_the_same(one, visit)]
    peers = [one for one in neighbours if _pattern(one.url) == _pattern(visit.url) and _may_stand_in(one)]
    if not (pages := [one.page for one in peers or neighbours if one.page]):
        return False
    content, other = _content(visit.page), _content(min(pages, key=lambda page: len(page.body)))
    own, theirs = sum(map(len, content.passages - other.passages)), sum(map(len, other.passages - content.passages))
    leads_on = len(content.targets - other.targets) > 1
    is_thin = own < min(_THIN, theirs / (10 if leads_on else 3))  # A list of links is often short.
    return theirs >= _SUBSTANTIAL and (is_thin or repeated or bool(NOT_FOUND.search(content.headings)))


def _says_the_same(one: Visit, other: Visit) -> bool:
    if not one.page or not other.page or plainly_differ(one.page, other.page):
        return False
    return _message(one.url, one.page) == _message(other.url, other.page)


def _content(page: Response) -> _Content:
    document = parse(page.body, page.charset)
    targets = frozenset(links.hyperlinks(document))
    headings = " ".join(element.text for element in document.select("title, h1"))
    return _Content(frozenset(document.remove("script, style, nav").stripped_strings), targets, headings)


def _message(url: str, page: Response) -> frozenset[str]:
    """A page's passages, less the time and the words of its own URL, which an error page may quote."""
    quoted = set(_NAME.findall(unquote(urls.split(url)[2])))
    texts = (NOISE.sub("", text).split() for text in _content(page).passages)
    passages = (" ".join(word for word in words if word.strip("\"'“”«»„#.,:") not in quoted) for words in texts)
    return frozenset(filter(None, passages))


def _pattern(url: str) -> str:
    """What the URLs that one program of a site answers have in common: their folder, or their path and parameters."""
    shape = url_pattern(url).shape
    return shape if "?" in shape else shape.rstrip("/").rpartition("/")[0]
