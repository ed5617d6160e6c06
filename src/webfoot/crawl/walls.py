"""Notices when a site starts to give one answer to every URL, so that the answer is not stored and the URLs not lost.

Some walls are known by their look (`wall_pages`). Any other shows as a *run*: several URLs in a row with the same
answer. So each host's latest visits are *parked*, still in the queue, until a different answer follows. A run may be
innocent, as the empty days of a calendar are. To tell, the spider asks again for the *canary*, the last page before the
run: if that too now gives the same answer, the site has changed.
"""

import re
from dataclasses import dataclass, field, replace

from webfoot.crawl.fingerprints import fingerprint
from webfoot.crawl.frontier import Frontier, Hold, Outcome
from webfoot.crawl.hosts import PARALLEL, Host
from webfoot.crawl.visits import Visit
from webfoot.crawl.wall_pages import ERROR_NOTICE, Wall
from webfoot.page import links
from webfoot.page.readers import HTML, PLAIN, media_type_named
from webfoot.page.readers.html import parse
from webfoot.web import urls
from webfoot.web.http import Response

_RUN = 6
"""So many like answers in a row are put to the test, and so many walls in a row end the requests to a site."""
_SHORT_RUN = 3
"""So many are tested if the site's queue ends with them. If other pages follow, they are asked for once more."""
_DOUBTFUL_RUN = 24
"""The same limit for a run whose canary was sound, which may be no more than a broken part of the site."""
_UNEXPLAINED_RUN = 200
"""And for one whose page does not even look like an error: it may stand for dead links."""
_LARGEST_WALL = 512 << 10
_NEAR = 256
_WATCHED_HOSTS = 300
_SHORT = 1000
_TITLE = re.compile(rb"<title[^<>]*>([^<]*)", re.I)
_NOISE = re.compile(r"(?<!\S)(?:(?=\S{0,20}\d\d:\d\d)|(?=\S{0,20}\d[a-f])(?=\S{12})|/|https?:)[!-~]{1,200}(?!\S)")
"""What differs from one copy of a wall to the next: the time, the id of the request, and the URL asked for."""
_TIME = re.compile(r"\d\d:\d\d(?::\d\d)?")
_NOT_FOUND = re.compile(
    r"not found|\b404\b|no such page|does not exist|no results|introuvable|non trouvée|nicht gefunden|no encontrada",
    re.I,
)


@dataclass(slots=True)
class _Watch:
    """The latest answers of one host."""

    parked: list[Visit] = field(default_factory=list)
    run: list[Visit] = field(default_factory=list)
    """The latest visits, as long as they all gave `answer`."""
    answer: str | None = None
    canary: Visit | None = None
    needed: int = _RUN
    """How long the run must be for its canary to count."""
    tested: bool = False
    limit: int = _DOUBTFUL_RUN
    verdict: Wall | Outcome | None = None
    """What a tested run is: a wall, failures, or None for real pages."""


class WallDetector:
    """Takes each visit, and returns those that are final. It keeps the others queued, and stops a host if need be."""

    def __init__(self, frontier: Frontier) -> None:
        self._frontier = frontier
        self._watches: dict[Host, _Watch] = {}
        self._known: dict[str, list[str]] = frontier.note("wall answers") or {}
        """For each site, the answer that proved a wall in an earlier run, and its kind."""
        self._walled = set(self._known)
        self._targets: dict[str | None, Wall] = {}
        """The redirects that have led to a wall in this run."""
        self._walls: dict[str, str] = {}
        self.parked_pages = 0

    def screen(self, visit: Visit, signed_in: bool) -> list[Visit]:
        host = visit.host
        known = self._known.get(host.site)
        if known and _answer(visit) == known[0]:
            visit.wall = Wall(known[1])
        elif visit.outcome is Outcome.REDIRECT and (wall := self._targets.get(answer := _answer(visit))):
            visit.wall, visit.outcome, visit.detail = wall, Outcome.FAILED, f"it answers with {wall}"
            self._remember(host, answer, wall)
        elif known and visit.page:
            self._remember(host, None, None)
            self._walled.discard(host.site)
        if visit.wall and visit.entry.via and "#refresh" not in visit.entry.via:
            self._blame_source(visit, visit.wall)
        # To a visitor who never signed in, a login page is usual for a part of a site.
        if visit.wall and (visit.wall is not Wall.LOGIN or signed_in or host.site in self._walled):
            self._hold(visit, visit.wall, _RUN)
            return []
        if not _may_be_wall(visit) or (host not in self._watches and len(self._watches) >= _WATCHED_HOSTS):
            host.walls_in_a_row *= not visit.page
            return [visit]
        watch = self._watches.setdefault(host, _Watch())
        if not _joins(watch, visit):
            if _is_suspect(watch) and not any(one.entry.attempts for one in watch.run):
                for one in self._unpark(watch, watch.run):  # A short outage may be over by their next turn.
                    self._frontier.postpone(host.number, replace(one.entry, attempts=1))
            elif watch.run and watch.run[-1].page and not watch.verdict:
                watch.canary = watch.run[-1]
            watch = self._watches[host] = _Watch(watch.parked, canary=watch.canary)
            host.walls_in_a_row *= not visit.page
        self._park(watch, visit)
        watch.run.append(visit)
        if watch.tested:
            return self._apply(host, watch)
        if len(watch.run) == _RUN:
            host.canary = self._canary_url(host, watch)
            if host.canary is None:
                return self.canary_answered(host, None)
        # Answers to parallel requests overtake each other, so a real page may follow the first wall.
        early = watch.parked[: -max(len(watch.run), 1 if host.delay else PARALLEL)]
        return self._unpark(watch, early)

    def canary_answered(self, host: Host, response: Response | None) -> list[Visit]:
        """Judge the host's run. `response` is None if there is no canary."""
        url, host.canary = host.canary, None
        if (watch := self._watches.get(host)) is None or len(watch.run) < watch.needed:
            return []
        if response and url and _answer_of(url, response) == watch.answer:
            wall = next((one.wall for one in watch.run if one.wall), None) or _kind(watch.run[-1])
            watch.verdict, host.walls_in_a_row = wall, _DOUBTFUL_RUN
            self._remember(host, watch.answer, wall)
            watch.run = [one for one in watch.parked if one.wall or _answer(one) == watch.answer]
        else:
            watch.verdict = _judge_by_look(watch.run)
            if not watch.verdict and len(watch.run) >= _RUN and _is_suspect(watch):
                watch.verdict, watch.limit = Wall.ERROR, _UNEXPLAINED_RUN
        watch.tested = True
        return self._apply(host, watch)

    def run_out(self, host: Host) -> list[Visit]:
        """The host has nothing left to ask. If its last pages were all alike, its canary is asked first."""
        if (watch := self._watches.get(host)) and watch.canary and _is_suspect(watch):
            host.canary, watch.needed = watch.canary.url, _SHORT_RUN
            return []
        return self.release(host)

    def release(self, host: Host | None = None) -> list[Visit]:
        """Give up the parked visits of a host that has nothing left to ask, or of all hosts."""
        final = []
        for one in [host] if host else list(self._watches):
            if watch := self._watches.get(one):
                final += self.canary_answered(one, None) if one.canary else []
                final += self._unpark(watch, list(watch.parked))
                del self._watches[one]
        return final

    def _remember(self, host: Host, answer: str | None, wall: Wall | None) -> None:
        self._known.pop(host.site, None)
        if answer and wall:
            self._known[host.site] = [answer, wall]
        self._frontier.set_note("wall answers", self._known)

    def _blame_source(self, visit: Visit, wall: Wall) -> None:
        """What must be asked for again is not the wall, but the URL that redirected to it."""
        chain = visit.entry.via.split()
        self._targets["to " + visit.entry.url.partition("?")[0]] = wall
        visit.entry = replace(visit.entry, url=chain[0], via="")
        if watch := self._watches.get(visit.host):
            for hop in self._unpark(watch, [one for one in watch.parked if one.entry.url in chain and not one.page]):
                self._frontier.remove(hop.host.number, hop.entry)
                watch.run, watch.answer = [one for one in watch.run if one is not hop], None

    def _canary_url(self, host: Host, watch: _Watch) -> str | None:
        if watch.canary:
            return watch.canary.url if _answer(watch.canary) != watch.answer else None
        # Any stored page will do, unless it might have been like the run from the start.
        return None if all(one.page for one in watch.run) else self._frontier.last_page(host.number)

    def _apply(self, host: Host, watch: _Watch) -> list[Visit]:
        """Deal with the parked visits of a run that has its verdict."""
        run = {id(one) for one in watch.run}
        watch.run = watch.run[-1:]
        final = []
        for visit in self._unpark(watch, list(watch.parked)):
            if id(visit) in run and isinstance(watch.verdict, Wall) and not _is_target(visit, watch.answer):
                self._hold(visit, watch.verdict, watch.limit)
                continue
            if id(visit) in run and watch.verdict:
                is_wall = isinstance(watch.verdict, Wall)
                visit.outcome = Outcome.FAILED
                visit.detail = f"it is {watch.verdict}" if is_wall else "it answers 200 with a page that says not found"
            final.append(visit)
        return final

    def _hold(self, visit: Visit, wall: Wall, limit: int) -> None:
        """Keep a URL for the next run, behind the others so that it cannot block them."""
        host = visit.host
        self._frontier.postpone(host.number, visit.entry, Hold.WALL)
        host.walls_in_a_row += 1
        host.stopped |= host.walls_in_a_row >= limit
        if self._walls.get(host.site) != wall:
            self._walls[host.site] = wall
            self._frontier.set_note("walls", self._walls)

    def _park(self, watch: _Watch, visit: Visit) -> None:
        watch.parked.append(visit)
        visit.host.parked[visit.entry.turn] = visit.page is not None
        self.parked_pages += visit.page is not None

    def _unpark(self, watch: _Watch, visits: list[Visit]) -> list[Visit]:
        for visit in visits:
            self.parked_pages -= visit.host.parked.pop(visit.entry.turn)
        watch.parked = [one for one in watch.parked if one.entry.turn in one.host.parked]
        return visits


def _may_be_wall(visit: Visit) -> bool:
    response = visit.response
    if response is None or len(response.body) > _LARGEST_WALL or visit.outcome is Outcome.UNCHANGED:
        return False
    return bool(visit.page or visit.wall) or visit.outcome is Outcome.REDIRECT or response.status in (401, 403)


def _joins(watch: _Watch, visit: Visit) -> bool:
    """Whether a visit continues the run. Most pages differ in length or title, which spares parsing them again."""
    if not watch.run:
        return False
    last = watch.run[-1]
    if last.page and visit.page and not last.entry.via and _plainly_differ(last.page, visit.page):
        return False
    if last.wall and visit.wall:
        watch.answer = _answer(visit)
    watch.answer = watch.answer or _answer(last)
    return watch.answer is not None and (_is_target(visit, watch.answer) or _answer(visit) == watch.answer)


def _is_suspect(watch: _Watch) -> bool:
    """Whether an untested run is one HTML page at several paths, after a page that was different."""
    run = watch.run
    if len(run) < _SHORT_RUN or watch.tested or not watch.canary:
        return False
    pages = [one.page for one in run if one.page and media_type_named(one.page.media_type or "") == HTML]
    if len(pages) < len(run) or len({one.url.partition("?")[0] for one in run}) < len(run):
        return False
    # With so little to go by, pages that name their own paths count as different.
    return len({fingerprint(page, _TIME) for page in pages}) == 1 and _answer(watch.canary) != watch.answer


def _plainly_differ(one: Response, other: Response) -> bool:
    return abs(len(one.body) - len(other.body)) > _NEAR or _title(one) != _title(other)


def _title(response: Response) -> bytes | None:
    found = _TITLE.search(response.body, 0, 8192)
    return found and found[1]


def _answer(visit: Visit) -> str | None:
    return _answer_of(visit.entry.url, visit.response) if visit.response else None


def _answer_of(url: str, response: Response) -> str | None:
    """What all the answers of a run have in common."""
    if response.location:
        return "to " + (urls.address(response.location, url) or "").partition("?")[0]
    if response.status != 200:
        return f"HTTP {response.status}"
    return fingerprint(response, _NOISE)


def _is_target(visit: Visit, answer: str | None) -> bool:
    """Whether this is the page that a run of redirects leads to."""
    return bool(visit.entry.via) and answer == "to " + visit.entry.url.partition("?")[0]


def _kind(visit: Visit) -> Wall:
    return Wall.LOGIN if visit.response and visit.response.status == 401 else Wall.ERROR


def _judge_by_look(run: list[Visit]) -> Wall | Outcome | None:
    """Judge a run while other pages still come. One short page at many paths is an error, at many queries not."""
    page = run[-1].page
    if page is None or not all(one.page for one in run) or len({one.url.partition("?")[0] for one in run}) < _RUN:
        return None
    if media_type_named(page.media_type or "") not in (HTML, PLAIN):  # An API has many like answers, such as `[]`.
        return Wall.ERROR if len(page.body) < _SHORT and ERROR_NOTICE.search(page.body.decode("latin-1")) else None
    document = parse(page.body, page.charset)
    short = links.short_text(document, _SHORT)
    headings = " ".join(element.text for element in document.select("title, h1"))
    if _NOT_FOUND.search(short or headings):
        return Outcome.FAILED
    return Wall.ERROR if (short and not links.hyperlinks(document)) or ERROR_NOTICE.search(short or headings) else None
