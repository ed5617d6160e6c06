"""Politeness: which host is asked next, and the delay and back-off of each."""

import heapq
import math
import time
from dataclasses import dataclass, field

from webfoot.crawl.frontier import Frontier, QueuedUrl
from webfoot.crawl.settings import CrawlSettings, Scope
from webfoot.web.http import FetchFault, Response

PARALLEL = 6
"""The requests that one host may have at once when there is no delay: as many as a browser makes."""
LONGEST_IDLE = 600.0
"""A crawl with nothing else to do ends rather than wait longer than this. The host's URLs stay queued."""
_REST = 900.0
_FIRST_PAUSE = 1.0
_LONGEST_PAUSE = 60.0
_LONGEST_WAIT = 7 * 86_400.0
_FAILURES_IF_DOWN = 4
_FAILURES_IF_BUSY = 8


@dataclass(slots=True, eq=False)
class Host:
    site: str
    number: int
    pages: int
    not_before: float
    """The earliest time that the server allows for the next request. It outlasts the run."""
    trouble: str | None
    """Why the last request to it failed, if the host and not the page was at fault."""
    delay: float
    resting_until: float = 0.0
    failures: int = 0
    """Failures in a row."""
    busy: set[int] = field(default_factory=set)
    """The turns of its requests that are under way."""
    throttled: bool = False
    """Whether it has ever been down or busy. From then on it gets one request at a time."""
    paused: bool = False
    """Whether a request is under way that the others must wait for, such as that for its robots.txt."""
    parked: dict[int, bool] = field(default_factory=dict)
    """The turns of its visits that `walls` has not let through yet, and whether each is a page."""
    canary: str | None = None
    """A page to ask for again before any other: see `walls`."""
    decoy: str | None = None
    """A URL that cannot exist, to ask for likewise: see `thin_pages`."""
    walls_in_a_row: int = 0
    stopped: bool = False
    """Whether it is asked nothing more in this run."""
    sets_cookies: bool = False
    scheduled: bool = False
    """Whether it is in the heap of hosts that wait for their turn."""

    @property
    def ready_at(self) -> float:
        return max(self.not_before, self.resting_until)

    @property
    def has_room(self) -> bool:
        return not self.paused and len(self.busy) < (1 if self.throttled or self.delay else PARALLEL)


class Hosts:
    """The hosts in scope. The one that has been ready for longest goes next, so one that waits holds up no other."""

    def __init__(self, frontier: Frontier, scope: Scope, settings: CrawlSettings) -> None:
        self._frontier = frontier
        self._scope = scope
        self._delay = settings.delay
        self._max_pages = settings.max_host_pages or math.inf
        self._by_site: dict[str, Host] = {}
        self._changed: set[Host] = set()
        self._heap: list[tuple[float, int, Host]] = []
        for site, seeded in frontier.hosts():
            if scope.has_site(site, seeded):
                self.wake(self._load(site))

    def get(self, site: str) -> Host | None:
        """None if the site is out of scope."""
        if site in self._by_site:
            return self._by_site[site]
        return self._load(site) if self._scope.has_site(site, seeded=False) else None

    def adopt(self, site: str) -> None:
        """Note that a seed leads to this site, which brings it into the default scope."""
        self._frontier.db.execute("UPDATE hosts SET seeded = 1 WHERE id = ?", (self._frontier.host_number(site),))
        if site not in self._by_site and self._scope.has_site(site, seeded=True):
            self.wake(self._load(site))

    def wake(self, host: Host) -> None:
        """Schedule a host that may have work. One that is not ready yet is scheduled only if it has a URL queued."""
        if host.scheduled or not host.has_room:
            return
        now = time.time()
        if host.ready_at <= now or host.canary or host.decoy or self.next_entry(host):
            host.scheduled = True
            heapq.heappush(self._heap, (max(host.ready_at, now), host.number, host))

    def next_entry(self, host: Host) -> QueuedUrl | None:
        if host.stopped or host.pages + len(host.busy) + sum(host.parked.values()) >= self._max_pages:
            return None
        return self._frontier.peek(host.number, host.busy | host.parked.keys(), self._scope.max_depth)

    def next_ready(self) -> Host | None:
        """Unschedule and return the next host, if its delay has passed."""
        while self._heap and self._heap[0][0] <= (now := time.time()):
            host = heapq.heappop(self._heap)[2]
            host.scheduled = False
            if host.ready_at <= now and host.has_room:
                return host
            self.wake(host)
        return None

    def wait(self) -> float:
        """The seconds until the next host is ready."""
        return max(0.0, self._heap[0][0] - time.time()) if self._heap else math.inf

    def answered(self, host: Host, response: Response, down: bool) -> None:
        """Set the time of the host's next request, counted from the end of this one.

        `down` tells that the host cannot be used at all for now. A host that keeps failing or refusing is left to rest,
        and is tried again if the crawl is still going on by then.
        """
        now = time.time()
        self._changed.add(host)
        host.sets_cookies |= "set-cookie" in response.headers
        pause = host.delay
        if down or response.status in (429, 503):
            # Requests that were sent together and refused together count once.
            if not host.failures or now >= host.not_before:
                host.failures += 1
            host.trouble, host.throttled = response.problem, True
            asked = response.retry_after
            back_off = min(_FIRST_PAUSE * 2 ** min(host.failures - 1, 16), _LONGEST_PAUSE)
            pause = max(pause, back_off if asked is None else max(asked, _FIRST_PAUSE))
            limit = _FAILURES_IF_DOWN if down and asked is None else _FAILURES_IF_BUSY
            if host.failures >= limit or response.fault is FetchFault.UNSAFE:
                host.resting_until = now + _REST + self._delay
        elif now >= host.not_before:
            host.failures, host.trouble = 0, None
        host.not_before = max(host.not_before, now + min(pause, _LONGEST_WAIT))

    def count_page(self, host: Host) -> None:
        host.pages += 1
        self._changed.add(host)

    def retry_later(self, host: Host, entry: QueuedUrl) -> None:
        """Send a URL that failed to the back of the queue, with a pause of its own that holds up no page before it."""
        entry.due = time.time() + _FIRST_PAUSE * 2**entry.attempts
        entry.attempts += 1
        self._frontier.postpone(host.number, entry)

    def save(self) -> None:
        """Write to the frontier what has been learnt of the hosts that answered."""
        while self._changed:
            host = self._changed.pop()
            self._frontier.db.execute(
                "UPDATE hosts SET pages = ?, not_before = ?, trouble = ? WHERE id = ?",
                (host.pages, host.not_before, host.trouble, host.number),
            )

    def _load(self, site: str) -> Host:
        number = self._frontier.host_number(site)
        query = "SELECT pages, not_before, trouble FROM hosts WHERE id = ?"
        pages, not_before, trouble = self._frontier.db.execute(query, (number,)).fetchone()
        host = self._by_site[site] = Host(site, number, pages, not_before, trouble, self._delay)
        return host
