"""The spider: one event loop that sends the next request of each ready host, and handles each answer."""

import math
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from webfoot.crawl import content, robots_cache
from webfoot.crawl.credentials import Credentials
from webfoot.crawl.frontier import Frontier, Hold, Outcome, QueuedUrl, Role
from webfoot.crawl.hosts import LONGEST_IDLE, Host, Hosts
from webfoot.crawl.links import MAX_URL, LinkFollower
from webfoot.crawl.robots_cache import RobotsCache, RobotsRequest
from webfoot.crawl.session_ids import SessionIds
from webfoot.crawl.settings import CrawlSettings, Scope
from webfoot.crawl.sign_out import is_sign_out
from webfoot.crawl.snapshot import Snapshot
from webfoot.crawl.traps import Traps
from webfoot.crawl.visits import Guide, ResponseReader, Visit
from webfoot.crawl.walls import WallDetector
from webfoot.web import urls
from webfoot.web.client import MOST_REQUESTS
from webfoot.web.fetcher import Fetcher
from webfoot.web.http import FetchFault, HttpRequest, Response

ATTEMPTS = 3
_ATTEMPTS_IF_UNAVAILABLE = 5
_ROUND = 0.2
"""The longest that the spider keeps its caller waiting, in seconds."""
_PASSING = frozenset({408, 500, 502, 503, 504, 520, 521, 522, 523, 524})


@dataclass(slots=True)
class _Job:
    host: Host
    handle: Callable[[Response], None]


class Spider:
    """Takes URLs from a frontier, has the fetcher get them, and queues the links that it finds, if `follow` is set.

    A `guide` chooses the links in its place. Pages that have not changed are taken from the `previous` crawl.
    The caller owns the fetcher and the frontier: the spider closes neither, and never commits.
    """

    def __init__(
        self,
        fetcher: Fetcher[Any],
        frontier: Frontier,
        credentials: Credentials,
        scope: Scope,
        settings: CrawlSettings,
        *,
        follow: bool = True,
        guide: Guide | None = None,
        previous: Snapshot | None = None,
    ) -> None:
        self._fetcher: Fetcher[_Job] = fetcher
        self._frontier, self._credentials, self._scope, self._settings = frontier, credentials, scope, settings
        self._follow, self._guided, self._previous = follow, guide is not None, previous
        self._trusted = credentials.hosts | {urls.host_name(urls.split(url)[1]) for url in frontier.seeds()}
        self._robots = RobotsCache(frontier)
        self._traps = Traps(frontier)
        self._sessions = SessionIds(frontier, self._guided) if follow and settings.avoid_traps else None
        self._walls = WallDetector(frontier)
        self._dead: dict[str, str] = {}
        self._visits: list[Visit] = []
        self.hosts = Hosts(frontier, scope, settings)
        self.follower = LinkFollower(frontier, self.hosts, self._traps, by_depth=scope.max_depth is not None)
        self.pages = frontier.pages()
        self._reader = ResponseReader(self.follower, self._traps, credentials, settings, follow, guide)

    def run(self, stop: threading.Event | None = None) -> Iterator[list[Visit]]:
        """Yield the visits of each round, if any, until nothing is left to do, a limit is reached or `stop` is set.

        Between two rounds the frontier agrees with the visits yielded so far, so that is when to commit it,
        after `hosts.save()`.
        """
        settings = self._settings
        deadline = time.monotonic() + (math.inf if settings.max_time is None else settings.max_time)
        while time.monotonic() < deadline and self._pages_left() > 0 and not (stop and stop.is_set()):
            self._start_requests()
            wait = self.hosts.wait() if self._has_room() else math.inf
            if not self._fetcher and wait > min(LONGEST_IDLE + settings.delay, deadline - time.monotonic()):
                break
            for job, response in self._fetcher.receive(min(wait, _ROUND)):
                job.handle(response)
                if job.host.parked and not (job.host.busy or job.host.canary or self.hosts.next_entry(job.host)):
                    self._finish(self._walls.run_out(job.host))
                self.hosts.wake(job.host)
            visits, self._visits = self._visits, []
            yield visits
        self._finish(self._walls.release())
        visits, self._visits = self._visits, []
        yield visits

    def _pages_left(self) -> float:
        return (self._settings.max_pages or math.inf) - self.pages - self._walls.parked_pages

    def _has_room(self) -> bool:
        return len(self._fetcher) < min(self._settings.connections, MOST_REQUESTS, self._pages_left())

    def _start_requests(self) -> None:
        until = time.monotonic() + _ROUND
        while self._has_room() and time.monotonic() < until and (host := self.hosts.next_ready()):
            if host.canary:
                self._probe(host, host.canary, partial(self._canary_answered, host))
            elif host.decoy:
                self._ask_for_decoy(host, host.decoy)
            elif entry := self.hosts.next_entry(host):
                self._start(host, entry)
                self.hosts.wake(host)

    def _ask_for_decoy(self, host: Host, url: str) -> None:
        rules = self._robots.rules(urls.origin(url))
        if rules and rules.allows(url) and not self._scope.excludes(url):
            self._probe(host, url, partial(self._walls.decoy_answered, host))
        else:
            self._walls.decoy_answered(host, None)
            self.hosts.wake(host)

    def _start(self, host: Host, entry: QueuedUrl) -> None:
        """Ask for a URL, or for the robots.txt that governs it, or settle it without a request."""
        url, origin = entry.url, urls.origin(entry.url)
        if reason := self._reason_to_hold(host, entry):
            self._frontier.hold(host.number, entry, reason)
        elif entry.role == Role.LINK and (content.is_media_file(urls.clean(url)) or url == origin + robots_cache.PATH):
            self._finish([Visit(host, entry, Outcome.NOT_TEXT)])
        elif entry.due > time.time():
            host.resting_until = entry.due
        elif origin in self._dead:
            self._finish([Visit(host, entry, Outcome.FAILED, self._dead[origin])])
        elif (rules := self._robots.rules(origin)) is None:
            host.paused = True
            asked = self._robots.next_request(origin)
            handle = partial(self._robots_answered, host, entry, asked)
            self._fetcher.send(self._request(asked.url, robots_cache.body_limit), _Job(host, handle))
        elif not rules.allows(url):
            self._finish([Visit(host, entry, Outcome.ROBOTS, "robots.txt disallows it")])
        else:
            host.delay = max(host.delay, rules.delay)
            bare = self._sessions and self._sessions.bare_url(entry)
            self._ask(host, entry, bare if bare and rules.allows(bare) else None)

    def _reason_to_hold(self, host: Host, entry: QueuedUrl) -> Hold | None:
        """Seeds and sitemaps lead to included pages, and need not be among them. A typed seed is always taken."""
        url, scope, settings = urls.clean(entry.url), self._scope, self._settings
        if entry.role == Role.SEED and not entry.via:
            return None
        if scope.excludes(url) or scope.excludes(entry.url) or (entry.role >= Role.LINK and not scope.includes(url)):
            return Hold.EXCLUDED
        if not settings.documents and entry.role != Role.SEED and content.is_named_as_document(url):
            return Hold.EXCLUDED
        if len(url) > MAX_URL:
            return Hold.TOO_LONG
        if self._credentials.signed_in(host.site) and is_sign_out(url):
            return Hold.SIGN_OUT
        trap = entry.family and settings.avoid_traps and self._traps.is_trap(host.number, entry.family, url)
        return Hold.TRAP if trap else None

    def _ask(self, host: Host, entry: QueuedUrl, bare: str | None) -> None:
        """Ask for a page. `bare` is its URL without what may be a session id."""
        if self._sessions and bare:
            if self._sessions.merges_unseen(entry.url, bare):
                return self._merge(host, entry, bare)
            if url := self._sessions.url_to_probe(bare):
                return self._probe(host, url, partial(self._sessions.probed, bare))
        request = self._request(
            entry.url, partial(content.body_limit, self._settings, entry, self._follow, self._guided)
        )
        if self._previous and not entry.attempts:
            request.headers = [*request.headers, *self._previous.conditions(entry.url)]
        host.busy.add(entry.turn)
        return self._fetcher.send(request, _Job(host, partial(self._page_answered, host, entry, request, bare)))

    def _probe(self, host: Host, url: str, then: Callable[[Response], None]) -> None:
        """Ask for a page only to compare it with another. If the host is down or busy, it is asked again later."""

        def handle(response: Response) -> None:
            host.paused = False
            if self._host_is_up(host, response):
                then(response)

        host.paused = True
        limit = self._settings.max_size
        self._fetcher.send(self._request(url, lambda _: limit), _Job(host, handle))

    def _request(self, url: str, limit: Callable[[Response], int]) -> HttpRequest:
        site, credentials = urls.split(url)[1], self._credentials
        trusted = urls.host_name(site) in self._trusted
        return HttpRequest(url, credentials.headers(url), limit, trusted, cookies=credentials.uses_jar(site))

    def _host_is_up(self, host: Host, response: Response) -> bool:
        down = response.fault in (FetchFault.UNREACHABLE, FetchFault.UNSAFE)
        self.hosts.answered(host, response, down)
        return not down and response.status != 429

    def _page_answered(
        self, host: Host, entry: QueuedUrl, request: HttpRequest, bare: str | None, response: Response
    ) -> None:
        host.busy.remove(entry.turn)
        old = self._previous.response(entry.url) if self._previous and response.status == 304 else None
        if not self._host_is_up(host, response):  # The page is not to blame, so this is not counted against it.
            self._frontier.postpone(host.number, entry)
        elif _deserves_retry(entry, response):
            self.hosts.retry_later(host, entry)
        elif self._sessions and bare and self._sessions.is_copy(entry.url, bare, response):
            self._merge(host, entry, bare)
        elif visit := self._reader.read(host, entry, old or response, may_render=request.render is None):
            if old and visit.outcome is Outcome.PAGE:
                visit.outcome = Outcome.UNCHANGED
            screened = self._follow and self._settings.detect_walls
            self._finish(self._walls.screen(visit, self._credentials.signed_in(host.site)) if screened else [visit])
        else:
            request = replace(request, render=old or response)
            host.busy.add(entry.turn)
            self._fetcher.send(request, _Job(host, partial(self._page_answered, host, entry, request, None)))

    def _canary_answered(self, host: Host, response: Response) -> None:
        self._finish(self._walls.canary_answered(host, response))

    def _robots_answered(self, host: Host, entry: QueuedUrl, asked: RobotsRequest, response: Response) -> None:
        host.paused = False
        down = robots_cache.is_unanswered(response)
        if down:
            response.reason = response.reason or f"robots.txt answers HTTP {response.status}, which forbids crawling"
            self._frontier.postpone(host.number, entry)
        elif rules := self._robots.learn(asked, response):
            host.delay = max(host.delay, rules.delay)
            # A sitemap says nothing of how deep its pages lie.
            if self._follow and not self._guided and self._scope.max_depth is None:
                self.follower.add_listed(rules.sitemaps, asked.url, entry.depth, Role.SITEMAP)
        self.hosts.answered(host, response, down)
        # Links to a site's unused scheme must not keep the one that works waiting.
        twin = f"{'http' if asked.origin.startswith('https') else 'https'}://{host.site}"
        if down and host.resting_until > time.time() and self._robots.rules(twin):
            self._dead[asked.origin], host.resting_until, host.failures = response.problem, 0.0, 0

    def _merge(self, host: Host, entry: QueuedUrl, bare: str) -> None:
        self._finish([Visit(host, entry, Outcome.MERGED, bare)])
        self.follower.add(QueuedUrl(bare, entry.depth, entry.role, entry.family))

    def _finish(self, visits: Iterable[Visit]) -> None:
        for visit in visits:
            self._frontier.remove(visit.host.number, visit.entry)
            self._visits.append(visit)
            if visit.page:
                self.hosts.count_page(visit.host)
                self.pages += 1


def _deserves_retry(entry: QueuedUrl, response: Response) -> bool:
    attempts = _ATTEMPTS_IF_UNAVAILABLE if response.status == 503 else ATTEMPTS
    passing = response.status in _PASSING or (response.fault is FetchFault.BROKEN and response.status < 300)
    return passing and entry.attempts + 1 < attempts
