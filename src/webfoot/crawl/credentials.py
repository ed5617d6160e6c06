"""Which headers and cookies go to which site."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from webfoot.crawl.seeds import Seed
from webfoot.crawl.settings import CrawlSettings, is_secret
from webfoot.errors import WebfootError
from webfoot.web import urls
from webfoot.web.cookies import Cookie, read_cookies


class Credentials:
    """What the seeds entitle a request to. Secrets go only to a seed's own site, and never from HTTPS down to HTTP."""

    def __init__(self, seeds: Sequence[Seed], settings: CrawlSettings) -> None:
        usual = [f"User-Agent: {settings.user_agent}", "Accept: text/html,application/xhtml+xml,*/*;q=0.8"]
        replaced = tuple(header.lower().partition(":")[0] + ":" for header in settings.headers)
        self.public_headers = [header for header in usual if not header.lower().startswith(replaced)]
        self.public_headers += [header for header in settings.headers if not is_secret(header)]
        secret = [header for header in settings.headers if is_secret(header)]
        self._by_origin: dict[tuple[str, str], list[str]] = {}
        for seed in sorted(seeds, key=lambda seed: seed.login is not None):
            if own := [*secret, seed.login] if seed.login else secret:
                scheme, site, _ = urls.split(seed.url)
                self._by_origin[scheme, site] = self._by_origin["https", site] = self.public_headers + own
        origins = {urls.split(seed.url)[:2] for seed in seeds}
        self.hosts = {urls.host_name(site) for _, site in origins}
        """The host names of the seeds. They may have private addresses."""
        self._ports = {site.removeprefix(urls.host_name(site)) for _, site in origins}
        self.cookies = _cookies_of(origins, Path(settings.cookies)) if settings.cookies else []
        self.signed_in = lru_cache(1 << 12)(self._signed_in)
        self.sites = {site for _, site in origins if self.signed_in(site)}
        """The seeds' sites that get credentials."""

    def headers(self, url: str) -> list[str]:
        return self._by_origin.get(urls.split(url)[:2], self.public_headers)

    def uses_jar(self, site: str) -> bool:
        """Cookies know no ports, so the jar is shut to a site that shares only its host name with a seed."""
        return not self.cookies or self.signed_in(site) or not self._has_cookies(urls.host_name(site))

    def _signed_in(self, site: str) -> bool:
        """Whether requests to a site carry any of the user's credentials."""
        host = urls.host_name(site)
        return ("https", site) in self._by_origin or (
            site.removeprefix(host) in self._ports and self._has_cookies(host)
        )

    def _has_cookies(self, host: str) -> bool:
        return any(cookie.is_for(host) for cookie in self.cookies)


def _cookies_of(origins: set[tuple[str, str]], path: Path) -> list[Cookie]:
    """A browser's file holds the cookies of every site that its user has visited, and the others must stay unused."""
    hosts = {(scheme, urls.host_name(site)) for scheme, site in origins}
    own = [
        replace(cookie, secure=cookie.secure or schemes == {"https"})
        for cookie in read_cookies(path)
        if (schemes := {scheme for scheme, host in hosts if cookie.is_for(host)})
    ]
    names = ", ".join(sorted({host for _, host in hosts})[:3])
    if not own:
        raise WebfootError(f"{path} has no cookie for {names}. Sign in there, then export the cookies again.")
    if all(cookie.expired for cookie in own):
        raise WebfootError(f"The cookies for {names} in {path} have expired. Sign in and export them again.")
    return [cookie for cookie in own if not cookie.expired]
