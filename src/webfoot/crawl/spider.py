"""The spider: one event loop that sends the next request of each ready host, and handles each answer."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from webfoot.crawl import content, robots_cache
from webfoot.crawl.frontier import Frontier, Hold, Outcome, QueuedUrl, Role
from webfoot.crawl.hosts import LONGEST_IDLE, Host, Hosts
from webfoot.crawl.links import LinkFollower
from webfoot.crawl.robots_cache import RobotsCache, RobotsRequest
from webfoot.crawl.seeds import RequestHeaders, Seed
from webfoot.crawl.settings import Scope, Settings
from webfoot.crawl.snapshot import Snapshot
from webfoot.crawl.traps import Traps
from webfoot.crawl.visits import ResponseReader, Visit
from webfoot.web import robots, sitemaps, urls
from webfoot.web.client import MOST_REQUESTS
from webfoot.web.fetcher import Fetcher
from webfoot.web.http import FetchFault, HttpRequest, Response

ATTEMPTS = 3
_ATTEMPTS_IF_UNAVAILABLE = 5
_PLAIN_ATTEMPT = 2
"""Some servers name a compression that does not exist, so after this many failures none is asked for."""
_ROUND = 0.2
"""The longest that the spider keeps its caller waiting, in seconds."""
_PASSING = frozenset({408, 500, 502, 503, 504, 520, 521, 522, 523, 524})


@dataclass(slots=True)
class _Job:
    host: Host
    entry: QueuedUrl
    robots_request: RobotsRequest | None = None
    """Set if this asks for the robots.txt that `entry` is waiting for."""


class Spider:
    """Takes URLs from a frontier, has the fetcher get them, and queues the links that it finds, if `follow` is set.

    The caller owns the fetcher and the frontier: the spider closes neither, and never commits.
    """

    def __init__(
        self,
        fetcher: Fetcher[Any],
        frontier: Frontier,
        seeds: Sequence[Seed],
        scope: Scope,
        settings: Settings,
        *,
        follow: bool = True,
        previous: Snapshot | None = None,
    ) -> None:
        self._frontier, self._scope, self._settings = frontier, scope, settings
        self._follow, self._previous = follow, previous
        self._headers = RequestHeaders(seeds, settings)
        self._trusted = {urls.host_name(urls.split(url)[1]) for url in (*frontier.seeds(), *(s.url for s in seeds))}
        self._fetcher: Fetcher[_Job] = fetcher
        self._robots = RobotsCache(frontier)
        self._traps = Traps(frontier)
        self._dead: dict[str, str] = {}
        self._visits: list[Visit] = []
        self.hosts = Hosts(frontier, scope, settings)
        self.follower = LinkFollower(frontier, self.hosts, by_depth=scope.max_depth is not None)
        self.pages = frontier.pages()
        self._reader = ResponseReader(self.follower, self._traps, settings.max_size, follow, previous)

    def run(self) -> Iterator[list[Visit]]:
        """Yield the visits of each round, if any, until nothing is left to do or a limit is reached.

        Between two rounds the frontier agrees with the visits yielded so far, so that is when to commit it,
        after `hosts.save()`.
        """
        settings = self._settings
        deadline = time.monotonic() + (math.inf if settings.max_time is None else settings.max_time)
        while time.monotonic() < deadline and self.pages < (settings.max_pages or math.inf):
            self._start_requests()
            wait = self.hosts.wait() if self._has_room() else math.inf
            idle = not self._fetcher and wait > min(LONGEST_IDLE + settings.delay, deadline - time.monotonic())
            for job, response in () if idle else self._fetcher.receive(min(wait, _ROUND)):
                self._settle(job, response)
            visits, self._visits = self._visits, []
            yield visits
            if idle:
                return

    def _has_room(self) -> bool:
        pages_left = (self._settings.max_pages or math.inf) - self.pages
        return len(self._fetcher) < min(self._settings.connections, MOST_REQUESTS, pages_left)

    def _start_requests(self) -> None:
        until = time.monotonic() + _ROUND
        while self._has_room() and time.monotonic() < until and (host := self.hosts.next_ready()):
            if entry := self.hosts.next_entry(host):
                self._start(host, entry)
                self.hosts.wake(host)

    def _start(self, host: Host, entry: QueuedUrl) -> None:
        """Ask for a URL, or for the robots.txt that governs it, or settle it without a request."""
        url, origin = entry.url, urls.origin(entry.url)
        if self._is_excluded(entry):
            self._frontier.hold(host.number, entry, Hold.EXCLUDED)
        elif entry.family and self._settings.avoid_traps and self._traps.is_trap(host.number, entry.family, url):
            self._frontier.hold(host.number, entry, Hold.TRAP)
        elif entry.role == Role.LINK and (content.is_media_file(url) or url == origin + robots_cache.PATH):
            self._finish(Visit(host, entry, Outcome.NOT_TEXT))
        elif entry.due > time.time():
            host.resting_until = entry.due
        elif origin in self._dead:
            self._finish(Visit(host, entry, Outcome.FAILED, self._dead[origin]))
        elif (rules := self._robots.rules(origin)) is None:
            robots_request = self._robots.next_request(origin)
            host.awaits_robots = True
            request = self._request(robots_request.url, robots.MAX_BYTES, lambda response: response.status < 300)
            request.compressed = host.failures != _PLAIN_ATTEMPT
            self._fetcher.send(request, _Job(host, entry, robots_request))
        elif not rules.allows(url):
            self._finish(Visit(host, entry, Outcome.ROBOTS, "robots.txt disallows it"))
        else:
            host.delay = max(host.delay, rules.delay)
            host.busy.add(entry.turn)
            self._fetcher.send(self._page_request(entry), _Job(host, entry))

    def _is_excluded(self, entry: QueuedUrl) -> bool:
        """Seeds and sitemaps lead to included pages, and need not be among them. A typed seed is always taken."""
        if entry.role == Role.LINK and not self._scope.includes(entry.url):
            return True
        return self._scope.excludes(entry.url) and (entry.role != Role.SEED or bool(entry.via))

    def _request(self, url: str, limit: int, wanted: Callable[[Response], bool]) -> HttpRequest:
        trusted = urls.host_name(urls.split(url)[1]) in self._trusted
        return HttpRequest(url, self._headers(url), limit, wanted, trusted)

    def _page_request(self, entry: QueuedUrl) -> HttpRequest:
        announced = self._follow and (entry.role == Role.SITEMAP or content.is_named_as_sitemap(entry.url))
        limit = sitemaps.MAX_BYTES if announced else self._settings.max_size
        either = announced or (self._follow and entry.role == Role.SEED)
        request = self._request(entry.url, limit, content.may_be_page_or_sitemap if either else content.may_be_page)
        request.compressed = entry.attempts != _PLAIN_ATTEMPT
        if self._previous and not entry.attempts:
            request.headers = [*request.headers, *self._previous.conditions(entry.url)]
        return request

    def _settle(self, job: _Job, response: Response) -> None:
        host, entry = job.host, job.entry
        if job.robots_request:
            host.awaits_robots = False
            self._settle_robots(host, entry, job.robots_request, response)
        else:
            host.busy.remove(entry.turn)
            down = response.fault in (FetchFault.UNREACHABLE, FetchFault.UNSAFE)
            self.hosts.answered(host, response, down)
            if down or response.status == 429:  # The page is not to blame, so this is not counted against it.
                self._frontier.postpone(host.number, entry)
            elif _deserves_retry(entry, response):
                self.hosts.retry_later(host, entry)
            else:
                self._finish(self._reader.read(host, entry, response))
        self.hosts.wake(host)

    def _settle_robots(self, host: Host, entry: QueuedUrl, robots_request: RobotsRequest, response: Response) -> None:
        down = robots_cache.is_unanswered(response)
        if down:
            response.reason = response.reason or f"robots.txt answers HTTP {response.status}, which forbids crawling"
            self._frontier.postpone(host.number, entry)
        elif rules := self._robots.learn(robots_request, response):
            host.delay = max(host.delay, rules.delay)
            # A sitemap says nothing of how deep its pages lie.
            if self._follow and self._scope.max_depth is None:
                self.follower.add_listed(rules.sitemaps, robots_request.url, entry.depth, Role.SITEMAP)
        self.hosts.answered(host, response, down)
        # Links to a site's unused scheme must not keep the one that works waiting.
        twin = f"{'http' if robots_request.origin.startswith('https') else 'https'}://{host.site}"
        if down and host.resting_until > time.time() and self._robots.rules(twin):
            self._dead[robots_request.origin], host.resting_until, host.failures = response.problem, 0.0, 0

    def _finish(self, visit: Visit) -> None:
        self._frontier.remove(visit.host.number, visit.entry)
        self._visits.append(visit)
        if visit.page:
            visit.host.pages += 1
            self.pages += 1


def _deserves_retry(entry: QueuedUrl, response: Response) -> bool:
    attempts = _ATTEMPTS_IF_UNAVAILABLE if response.status == 503 else ATTEMPTS
    passing = response.status in _PASSING or (response.fault is FetchFault.BROKEN and response.status < 300)
    return passing and entry.attempts + 1 < attempts
