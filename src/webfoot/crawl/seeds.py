"""Seeds as users type them, and the credentials that belong to them."""

import re
from base64 import b64encode
from collections.abc import Iterable
from dataclasses import dataclass, field
from urllib.parse import unquote_to_bytes, urlsplit

from webfoot.crawl.settings import Settings
from webfoot.errors import UsageError
from webfoot.web import urls
from webfoot.web.addresses import is_local_name

_NO_ADDRESS = re.compile(r"[.~]|/(?!/)")
"""Paths, which the URL standard would read as host names."""
_FILE_NAME = re.compile(r"[^/@:?]*\.(?:txt|csv|tsv|xlsx|html?|xml|jsonl)", re.I)
_SITE = re.compile(r"[\w.:\[\]-]+")
_HARMLESS = ("accept:", "accept-language:", "from:", "user-agent:")


@dataclass(frozen=True, slots=True)
class Seed:
    url: str
    login: str | None = field(default=None, repr=False)
    """The Authorization header for the user name and password that were typed into the URL."""


def read_seed(typed: str, secret: bool = False) -> Seed:
    """A seed without a scheme is tried over HTTP, unless it has a password or `secret` headers will be sent to it.

    >>> read_seed(" Example.org/a#b "), read_seed("ann:secret@example.org")
    (Seed(url='http://example.org/a'), Seed(url='https://example.org/'))
    """
    typed = typed.strip()
    if _FILE_NAME.fullmatch(typed):
        raise UsageError(f"'{typed}' is a file name, not a web address. Give a list of addresses with --seeds.")
    whole = urls.with_scheme(typed)
    if (secret or "@" in typed.partition("/")[0]) and not is_local_name(urls.host_name(urls.site(whole))):
        whole = urls.with_scheme(typed, "https")
    url = urls.address(whole)
    if url is None or _NO_ADDRESS.match(typed) or not _SITE.fullmatch(urls.split(url)[1]):
        shown = typed.rpartition("@")[2]
        raise UsageError(f"'{shown}' is not a web address. Write one such as https://example.org/ or example.org.")
    parts = urlsplit(urls.resolve(whole, None) or url)
    if parts.username is None:
        return Seed(urls.clean(url))
    pair = unquote_to_bytes(f"{parts.username}:{parts.password or ''}")
    return Seed(urls.clean(url), f"Authorization: Basic {b64encode(pair).decode()}")


def is_secret(header: str) -> bool:
    """Any header may be a credential, save a few that are known not to be."""
    return not header.lower().startswith(_HARMLESS)


class RequestHeaders:
    """The headers of each request. Secret ones go only to a seed's own site, and never from HTTPS down to HTTP."""

    def __init__(self, seeds: Iterable[Seed], settings: Settings) -> None:
        usual = [f"User-Agent: {settings.user_agent}", "Accept: text/html,application/xhtml+xml,*/*;q=0.8"]
        replaced = tuple(header.lower().partition(":")[0] + ":" for header in settings.headers)
        self._public = [header for header in usual if not header.lower().startswith(replaced)]
        self._public += [header for header in settings.headers if not is_secret(header)]
        secret = [header for header in settings.headers if is_secret(header)]
        self._by_origin: dict[tuple[str, str], list[str]] = {}
        for seed in sorted(seeds, key=lambda seed: seed.login is not None):
            if own := [*secret, seed.login] if seed.login else secret:
                scheme, site, _ = urls.split(seed.url)
                self._by_origin[scheme, site] = self._by_origin["https", site] = self._public + own

    def __call__(self, url: str) -> list[str]:
        return self._by_origin.get(urls.split(url)[:2], self._public)
