"""The requests that a page makes for itself: scripts, data, styles and images. The spider's guards hold for them."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial

from webfoot.crawl import robots_cache
from webfoot.crawl.credentials import Credentials
from webfoot.crawl.frontier import Frontier
from webfoot.crawl.hosts import PARALLEL
from webfoot.crawl.robots_cache import RobotsCache, RobotsRequest
from webfoot.crawl.settings import CrawlSettings
from webfoot.crawl.sign_out import is_sign_out
from webfoot.web import urls
from webfoot.web.addresses import is_local_name
from webfoot.web.client import CurlFetcher
from webfoot.web.http import FetchFault, HttpRequest, Response
from webfoot.web.transfer import CookieJar

Then = Callable[[Response], None]

_OURS = ("user-agent", "accept-encoding", "host", "connection", "content-length", "expect", "if-", "sec-ch-", "proxy-")
"""The header fields that a page does not get to set."""


class SubresourceLoader:
    """Loads from any public host that robots.txt allows, with no delay, and calls back from `poll`."""

    def __init__(self, credentials: Credentials, settings: CrawlSettings, jar: CookieJar) -> None:
        self._credentials, self._settings = credentials, settings
        self._connect: Callable[[], CurlFetcher[Then]] = partial(
            CurlFetcher, settings.timeout, settings.connections, settings.proxy, jar
        )
        self._fetcher: CurlFetcher[Then] = self._connect()
        self._store = Frontier()
        self._robots = RobotsCache(self._store)
        self._waiting: list[tuple[HttpRequest, Then]] = []
        self._busy: Counter[str] = Counter()
        self._down: dict[str, str] = {}

    def __len__(self) -> int:
        return len(self._waiting) + len(self._fetcher)

    def load(
        self, page: str, url: str, then: Then, method: str = "GET", headers: Mapping[str, str] = {}, body: bytes = b""
    ) -> None:
        """Make a request for the page at the address `page`. `then` gets the answer, which may be a redirect."""
        if (address := urls.address(url)) is None:
            return then(_refusal("it is not a web address"))
        credentials, site = self._credentials, urls.split(address)[1]
        signed_in = credentials.signed_in(urls.split(page)[1])
        asked = {name.lower(): value for name, value in headers.items()}
        is_preflight = method == "OPTIONS" and asked.get("access-control-request-method") == "GET"
        if signed_in and method != "GET" and not is_preflight and not self._settings.allow_post:
            return then(_refusal(f"a signed-in page may send {method} only with --allow-post"))
        if credentials.signed_in(site) and is_sign_out(address):
            return then(_refusal("it would end the session"))
        # A stranger's page must not act in the user's name on the site that the user is signed in to.
        anonymous = is_preflight or (credentials.signed_in(site) and not signed_in)
        ours = credentials.public_headers if anonymous else credentials.headers(address)
        fields = {name: f"{name}: {value}" for name, value in asked.items() if not name.startswith(_OURS)}
        if anonymous or not credentials.uses_jar(site):
            fields.pop("cookie", None)
        for line in ours:
            name = line.partition(":")[0].lower()
            if name != "accept" or name not in fields:
                fields["our cookie" if name == "cookie" else name] = line
        limit = self._settings.max_size
        request = HttpRequest(
            address, list(fields.values()), lambda _: limit, self._trusts(page, address), method, body
        )
        request.cookies = not anonymous and credentials.uses_jar(site)
        self._waiting.append((request, then))
        return self._start_requests()

    def poll(self, timeout: float) -> None:
        for then, response in self._fetcher.receive(timeout):
            then(response)
            self._start_requests()

    def cancel(self) -> None:
        """Abandon what is under way, as a browser does when it leaves a page."""
        if self._fetcher:
            self._fetcher.close()
            self._fetcher = self._connect()
        self._waiting, self._busy, self._down = [], Counter(), {}

    def close(self) -> None:
        self._fetcher.close()
        self._store.close()

    def _trusts(self, page: str, url: str) -> bool:
        """Whether `url` may have a private address: a seed must name its host, and no public page may ask for it."""
        own, other = (urls.host_name(urls.split(one)[1]) for one in (page, url))
        hosts = self._credentials.hosts
        return other in hosts and (other == own or (own in hosts and is_local_name(own)))

    def _start_requests(self) -> None:
        waiting, self._waiting = self._waiting, []
        for request, then in waiting:
            origin = urls.origin(request.url)
            rules = self._robots.rules(origin)
            if origin in self._down:
                then(Response(fault=FetchFault.UNREACHABLE, reason=self._down[origin]))
            elif self._busy[origin] >= (PARALLEL if rules else 1):
                self._waiting.append((request, then))
            elif rules is None:
                self._waiting.append((request, then))
                self._ask_for_robots(request, self._robots.next_request(origin))
            elif rules.allows(request.url):
                self._send(origin, request, then)
            else:
                then(_refusal("robots.txt disallows it"))

    def _ask_for_robots(self, cause: HttpRequest, asked: RobotsRequest) -> None:
        def learn(response: Response) -> None:
            if robots_cache.is_unanswered(response):
                self._down[asked.origin] = response.reason or f"its robots.txt answers HTTP {response.status}"
            else:
                self._robots.learn(asked, response)

        trusted = cause.trusted and self._trusts(cause.url, asked.url)
        headers = self._credentials.headers(asked.url) if cause.cookies else self._credentials.public_headers
        if asked.hops:  # A stranger's redirect must not bring credentials anywhere.
            headers = self._credentials.public_headers
        request = HttpRequest(asked.url, headers, robots_cache.body_limit, trusted)
        request.cookies = cause.cookies and not asked.hops
        self._send(asked.origin, request, learn)

    def _send(self, origin: str, request: HttpRequest, then: Then) -> None:
        def done(response: Response) -> None:
            self._busy[origin] -= 1
            then(response)

        self._busy[origin] += 1
        self._fetcher.send(request, done)


def _refusal(reason: str) -> Response:
    return Response(fault=FetchFault.REFUSED, reason=reason)
