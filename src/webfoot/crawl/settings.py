"""What a crawl may fetch, and how it behaves."""

import math
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from webfoot import __version__
from webfoot.errors import UsageError
from webfoot.page.readers import MAX_DOCUMENT_BYTES, MAX_PAGE_BYTES
from webfoot.web import urls
from webfoot.web.robots import AGENT

_HARMLESS = ("accept:", "accept-language:", "from:", "user-agent:")
_REMEMBERED = (
    *("delay", "timeout", "connections", "contact", "headers", "render", "max_scrolls", "detect_walls", "documents"),
    *("max_size", "max_document_size", "max_pages", "max_host_pages", "max_time", "avoid_traps"),
)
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
class CrawlSettings:
    """The options of one run, with their defaults. `FetchOptions` and `Project.crawl` describe them."""

    delay: float = 1.0
    timeout: float = 30.0
    connections: int = 256
    max_size: int = 16 << 20
    max_document_size: int = 64 << 20
    contact: str | None = None
    headers: tuple[str, ...] = field(default=(), repr=False)
    cookies: str | os.PathLike[str] | None = None
    proxy: str | None = field(default=None, repr=False)
    detect_walls: bool = True
    render: str = "auto"
    browser: str | os.PathLike[str] | None = None
    browser_sandbox: bool = True
    allow_post: bool = False
    max_scrolls: int = 100
    max_pages: int | None = None
    max_host_pages: int | None = None
    max_time: float | None = None
    avoid_traps: bool = True
    documents: bool = True

    @classmethod
    def of(cls, options: Mapping[str, Any], remembered: Mapping[str, Any] | None = None) -> "CrawlSettings":
        """Settings from a user's keywords. One that is None takes its `remembered` value, or else its default."""
        kept = {name: value for name, value in (remembered or {}).items() if name in _REMEMBERED}
        given = {name: value for name, value in options.items() if value is not None}
        lines = [*kept.get("headers", ()), *(f"{name}: {value}" for name, value in given.get("headers", {}).items())]
        headers = {line.lower().partition(":")[0]: line for line in lines}
        given["headers"] = tuple(headers.values())
        return cls(**kept | given)

    @property
    def remembered(self) -> dict[str, Any]:
        """What a project keeps for the next run: no secret, and nothing that lowers a guard."""
        public = [header for header in self.headers if not is_secret(header)]
        return {name: getattr(self, name) for name in _REMEMBERED} | {"headers": public}

    @property
    def has_secrets(self) -> bool:
        return bool(self.cookies) or any(map(is_secret, self.headers))

    def __post_init__(self) -> None:
        _at_least(0, "delay", self.delay)
        _at_least(0.001, "timeout", self.timeout, most=86_400)
        _at_least(1, "limit on pages", self.max_pages)
        _at_least(1, "limit on pages per host", self.max_host_pages)
        _at_least(0, "limit on time", self.max_time)
        for what, size, most in (
            ("page", self.max_size, MAX_PAGE_BYTES),
            ("document", self.max_document_size, MAX_DOCUMENT_BYTES),
        ):
            if not 0 < size <= most:
                raise UsageError(
                    f"The limit on a {what} must be above 0 and at most {most >> 20} MB, not {size / (1 << 20):g} MB."
                )
        _at_least(0, "limit on scrolls", self.max_scrolls)
        if self.render not in ("auto", "always", "never"):
            raise UsageError(f"Rendering is auto, always or never, not {self.render!r}.")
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


def is_secret(header: str) -> bool:
    """Any header may be a credential, save a few that are known not to be."""
    return not header.lower().startswith(_HARMLESS)


def _at_least(least: float, name: str, value: float | None, most: float = math.inf) -> None:
    if value is not None and not (least <= value <= most and math.isfinite(value)):
        bounds = f"at least {least}" if most == math.inf else f"between {least} and {most:,}"
        raise UsageError(f"The {name} must be {bounds}, not {value}.")
