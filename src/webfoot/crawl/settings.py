"""What a crawl may fetch, and how it behaves."""

import math
import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from webfoot import __version__
from webfoot.errors import UsageError
from webfoot.page.readers import MAX_PAGE_BYTES
from webfoot.web import urls
from webfoot.web.client import CurlFetcher
from webfoot.web.fetcher import Fetcher
from webfoot.web.robots import AGENT

TIMEOUT = 30.0
MAX_SIZE = 16 << 20
CONNECTIONS = 256

_HEADER = re.compile(r"[\w!#$%&'*+.^`|~-]+:[^\x00-\x08\x0a-\x1f\x7f\ud800-\udfff]*", re.A)
_PROXY = re.compile(r"(?:(?:https?|socks4a?|socks5h?)://)?(?:[^\s/@]+@)?(?:[\w.-]+|\[[0-9a-f:]+\])(?::\d+)?/?", re.I)


@dataclass(frozen=True)
class Scope:
    """Which URLs belong to a crawl. With neither `pattern` nor `sites`, those on the seeds' sites do."""

    pattern: str | None = None
    sites: tuple[str, ...] = ()
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    max_depth: int | None = None

    def __post_init__(self) -> None:
        _at_least(0, "greatest depth", self.max_depth)
        for pattern in (self.pattern or "", *self.include, *self.exclude):
            try:
                re.compile(pattern)
            except (re.error, OverflowError, RecursionError) as error:
                raise UsageError(
                    f"'{pattern}' is not a regular expression ({error}). Write .* for any text and \\. for a dot."
                ) from None

    def completed(self, earlier: "Scope") -> "Scope":
        """With what this one leaves unsaid taken from an `earlier` one."""
        hosts = self if self.pattern is not None or self.sites else earlier
        depth = earlier.max_depth if self.max_depth is None else self.max_depth
        return Scope(hosts.pattern, hosts.sites, self.include or earlier.include, self.exclude, depth)

    def has_site(self, site: str, seeded: bool) -> bool:
        r"""Whether a site is in scope. A listed site stands for itself with and without "www."

        >>> Scope(r"\.tn$").has_site("gov.tn:81", seeded=False), Scope(r"\.tn$").has_site("gov.fr", seeded=True)
        (True, False)
        """
        if self.pattern is None and not self.sites:
            return seeded
        if site.removeprefix("www.") in self._listed:
            return True
        return self.pattern is not None and any(re.search(self.pattern, n, re.I) for n in (urls.host_name(site), site))

    def excludes(self, url: str) -> bool:
        return any(re.search(pattern, url) for pattern in self.exclude)

    def includes(self, url: str) -> bool:
        return not self.include or any(re.search(pattern, url) for pattern in self.include)

    @cached_property
    def _listed(self) -> frozenset[str]:
        return frozenset(site.removeprefix("www.") for site in self.sites)


@dataclass(frozen=True, slots=True)
class Settings:
    """The request options and the limits of one run. `webfoot.Project.crawl` describes them."""

    delay: float = 1.0
    timeout: float = TIMEOUT
    max_pages: int | None = None
    max_host_pages: int | None = None
    max_time: float | None = None
    max_size: int = MAX_SIZE
    connections: int = CONNECTIONS
    contact: str | None = None
    headers: tuple[str, ...] = ()
    proxy: str | None = None
    avoid_traps: bool = True

    def __post_init__(self) -> None:
        _at_least(0, "delay", self.delay)
        _at_least(0.001, "timeout", self.timeout, most=86_400)
        _at_least(1, "limit on pages", self.max_pages)
        _at_least(1, "limit on pages per host", self.max_host_pages)
        _at_least(0, "limit on time", self.max_time)
        _at_least(1, "limit on a page's bytes", self.max_size, most=MAX_PAGE_BYTES)
        _at_least(1, "number of connections", self.connections)
        # These values may be secret, so the messages do not repeat them.
        if not all(map(_HEADER.fullmatch, self.headers)):
            raise UsageError("Write each header on one line, as in 'Accept-Language: fr'.")
        if self.contact and not self.contact.isprintable():
            raise UsageError("The contact must be an e-mail address or a URL, on one line.")
        if self.proxy and not _PROXY.fullmatch(self.proxy):
            raise UsageError("Write the proxy as http://HOST:PORT or socks5h://HOST:PORT, with USER:PASSWORD@ if any.")

    @property
    def user_agent(self) -> str:
        return f"{AGENT}/{__version__}" + (f" (+{self.contact})" if self.contact else "")


def open_fetcher(settings: Settings) -> Fetcher[Any]:
    return CurlFetcher(settings.timeout, settings.connections, settings.proxy)


def _at_least(least: float, name: str, value: float | None, most: float = math.inf) -> None:
    if value is not None and not (least <= value <= most and math.isfinite(value)):
        bounds = f"at least {least}" if most == math.inf else f"between {least} and {most:,}"
        raise UsageError(f"The {name} must be {bounds}, not {value}.")
