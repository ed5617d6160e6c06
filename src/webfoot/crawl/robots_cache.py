"""A cache of each origin's robots.txt, and the rules for one that is missing or unreachable."""

import time
from dataclasses import dataclass
from functools import lru_cache

from webfoot.crawl.frontier import Frontier
from webfoot.web import urls
from webfoot.web.http import FetchFault, Response
from webfoot.web.robots import MAX_BYTES, RobotsRules

PATH = "/robots.txt"
_LIFETIME = 86_400.0  # RFC 9309, 2.4.
_REDIRECTS = 5  # RFC 9309, 2.3.1.2.


@dataclass(frozen=True, slots=True)
class RobotsRequest:
    """A request for the robots.txt of `origin`, which redirects may have led to another `url`."""

    origin: str
    url: str
    hops: int = 0


def body_limit(head: Response) -> int:
    return MAX_BYTES if head.status < 300 else 0


def is_unanswered(response: Response) -> bool:
    """RFC 9309, 2.3.1.4: after a server error, or no answer, nothing may be fetched. A 429 asks us to come back."""
    cut_short = response.fault not in (None, FetchFault.UNWANTED, FetchFault.TOO_LARGE)
    return cut_short or response.status >= 500 or response.status == 429


class RobotsCache:
    """The files are kept in the frontier, and only those in recent use are held parsed."""

    def __init__(self, frontier: Frontier) -> None:
        self._db = frontier.db
        self._parse = lru_cache(1024)(self._read)
        self._dates: dict[str, float] = dict(self._db.execute("SELECT origin, time FROM robots"))
        self._redirected: dict[str, RobotsRequest] = {}

    def rules(self, origin: str) -> RobotsRules | None:
        """None if the server must be asked first."""
        date = self._dates.get(origin, 0.0)
        return self._parse(origin, date) if time.time() - date < _LIFETIME else None

    def next_request(self, origin: str) -> RobotsRequest:
        return self._redirected.pop(origin, None) or RobotsRequest(origin, origin + PATH)

    def learn(self, request: RobotsRequest, response: Response) -> RobotsRules | None:
        """Take in an answer. Return the rules, or None if it redirects and another request must follow."""
        target = urls.address(response.location, request.url) if response.location else None
        if target and request.hops < _REDIRECTS:
            self._redirected[request.origin] = RobotsRequest(request.origin, target, request.hops + 1)
            return None
        # RFC 9309, 2.3.1.3: with a 4xx answer, or too many redirects, there are no rules.
        content = response.body if response.status < 300 else b""
        date = self._dates[request.origin] = time.time()
        self._db.execute("REPLACE INTO robots VALUES (?, ?, ?)", (request.origin, date, content))
        return self._parse(request.origin, date)

    def _read(self, origin: str, _date: float) -> RobotsRules:
        return RobotsRules(self._db.execute("SELECT content FROM robots WHERE origin = ?", (origin,)).fetchone()[0])
