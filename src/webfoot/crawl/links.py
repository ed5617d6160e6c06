"""Adds to the frontier the URLs found in seeds, links, redirects and sitemaps."""

import re
from collections.abc import Iterable
from urllib.parse import quote, unquote

from turbohtml import Document

from webfoot.crawl import traps
from webfoot.crawl.frontier import Frontier, Hold, QueuedUrl, Role
from webfoot.crawl.hosts import Host, Hosts
from webfoot.crawl.session_ids import without_session
from webfoot.crawl.sign_out import sign_out_links
from webfoot.page.links import base_url, hyperlinks, next_links, refresh_target
from webfoot.web import urls

MAX_REDIRECTS = 10
MAX_URL = 2048
_LONGEST_LINK = 32 << 10
"""Longer ones are data, not addresses. Those between the two limits are queued, to be shown as too long."""
_ROUTES = "routes"
_MAY_BE_JSON = re.compile(r"json|\bapi\b")
_REMEMBERED = 100_000
_FROM_ROOT = ("/", "http://", "https://")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")


class LinkFollower:
    """Queues every address found, in scope or not, so that a wider scope can go on from where this one ended."""

    def __init__(self, frontier: Frontier, hosts: Hosts, detector: traps.Traps, by_depth: bool) -> None:
        self._frontier = frontier
        self._hosts = hosts
        self._traps = detector
        self._by_depth = by_depth
        self._known: dict[str, str] = {}

    def add(self, entry: QueuedUrl, first: bool = False) -> None:
        site = urls.split(entry.url)[1]
        if entry.role == Role.SEED:
            self._hosts.adopt(site)
        self._frontier.add(self._frontier.host_number(site), entry, first)
        if host := self._hosts.get(site):
            self._hosts.wake(host)

    def add_listed(self, references: Iterable[str], base: str, depth: int, role: Role) -> None:
        for reference in references:
            if url := urls.address(reference, base):
                self.add(QueuedUrl(urls.without_tracking(url), depth, role))

    def add_links(self, host: Host, page: QueuedUrl, document: Document, routes: bool) -> None:
        """Queue the links of a page. `routes` tells that its scripts have run, so that `#/...` may name other pages."""
        url = page.url.partition("#")[0]
        if (base := base_url(document, url)) != url:
            base = urls.address(base) or url
        if refresh := refresh_target(document, base):
            self.add_refresh(page, urls.address(refresh, base))
        links = hyperlinks(document)
        if routes:
            self._add_routes(page, document, links, base)
        page_pattern, origin = traps.url_pattern(urls.clean(url)), urls.origin(url)
        following: list[str] | None = None
        for key, link in self._unknown(links, base, page.depth, page_pattern.shape).items():
            family = ""
            if target := urls.address(link if link.isascii() else _encode_query(link, document.encoding), base):
                target = urls.without_tracking(target)
                if target.startswith(origin):
                    family = traps.family(
                        urls.clean(target), url, page_pattern, relative=not link.startswith(_FROM_ROOT)
                    )
                # Links are seldom to JSON, so the page is searched for `rel=next` only if one might be.
                if following is None and _MAY_BE_JSON.search(link):
                    following = next_links(document)
                is_next = following and link in following
                self.add(entry := QueuedUrl(target, page.depth + 1, Role.NEXT if is_next else Role.LINK, family))
                if page.family:
                    self._traps.refer(host.number, page, entry)
            self._known[key] = page_pattern.shape if family else ""

    def bar_sign_out(self, page: QueuedUrl, document: Document) -> None:
        """Keep the spider from the links that the page labels as ending the session."""
        for link in sign_out_links(document):
            url = urls.address(link, base_url(document, page.url))
            if url and not link.startswith("#") and url != page.url:
                entry = QueuedUrl(urls.without_tracking(url), page.depth + 1, Role.LINK)
                self._frontier.bar(self._frontier.host_number(urls.split(url)[1]), entry, Hold.SIGN_OUT)

    def _add_routes(self, page: QueuedUrl, document: Document, links: list[str], base: str) -> None:
        ids = {element.attr("id") for element in document.select("[id]")}
        for link in dict.fromkeys(filter(urls.route, links)):
            if url := urls.address(link, base):
                route = urls.route(urls.resolve(link, base) or "")
                path, _, query = route.partition("?")
                if unquote(query.partition("=")[2]) in ids:  # It only scrolls to a heading.
                    route = urls.route(path)
                family = _ROUTES if route else ""
                self.add(QueuedUrl(urls.without_tracking(url) + route, page.depth + 1, Role.LINK, family))

    def add_redirect(self, host: Host, source: QueuedUrl, target: str) -> str | None:
        """Queue the target of a redirect ahead of other URLs. If it cannot be followed, say why.

        A redirect may lead back to a URL that counts as seen: to respell it, to add a session id, or after setting
        a cookie. That URL is then asked for again, as the server wrote it.
        """
        chain = [*source.via.split(), source.url]
        if len(chain) > MAX_REDIRECTS or len(target) > _LONGEST_LINK:
            return "too many redirects" if len(chain) > MAX_REDIRECTS else "redirect to an overlong URL"
        if chain.count(target) > host.sets_cookies:
            return "redirect loop"
        via = f"{source.via}{source.url} "
        entry = QueuedUrl(urls.without_tracking(target), source.depth, source.role, source.family, via)
        asked = {urls.canonical(urls.without_tracking(url)) for url in chain}
        if asked.isdisjoint(map(urls.canonical, (entry.url, without_session(entry.url)))):
            self.add(entry, first=True)
        elif owner := self._hosts.get(urls.split(target)[1]):
            entry.url = target
            self._frontier.add_again(owner.number, entry, first=True)
            self._hosts.wake(owner)
        return None

    def add_refresh(self, page: QueuedUrl, target: str | None) -> None:
        """A seed that refreshes to another site brings that site, as it would with a redirect."""
        if target and page.via.count(" ") < MAX_REDIRECTS:
            role = Role.SEED if page.role == Role.SEED else Role.LINK
            # The fragment makes this count as a hop, yet keeps a later redirect from fetching the page again.
            via = f"{page.via}{page.url}#refresh "
            self.add(QueuedUrl(urls.without_tracking(target), page.depth, role, page.family, via))

    def _unknown(self, links: list[str], base: str, depth: int, shape: str) -> dict[str, str]:
        """The links not met before. Each has a cache key: the link, and the part of `base` that its target depends on.

        Most links of a site recur on page after page, and resolving them again would cost more than parsing the page.
        A link into a possible trap is cached only for pages of the same URL shape: from any other it is no trap.
        """
        if len(self._known) > _REMEMBERED:
            self._known.clear()
        whole = f"{depth if self._by_depth else ''}{base} "
        path = whole.partition("?")[0]
        root, folder = path[: path.index("/", path.index("//") + 2)] + " ", path[: path.rindex("/") + 1] + " "
        known, settled, unknown = self._known.get, ("", shape), {}
        for link in dict.fromkeys([link.partition("#")[0] for link in links if link[0] != "#"]):
            link = link.strip()
            key = (root if link.startswith(_FROM_ROOT) else whole if link[:1] in "?" else folder) + link
            if known(key) not in settled and len(link) <= _LONGEST_LINK:
                unknown[key] = link
        return unknown


def _encode_query(link: str, encoding: str | None) -> str:
    """A browser sends the query of a link in the encoding of its page."""
    path, mark, query = link.partition("?")
    if not query or not encoding or encoding.lower().startswith("utf"):
        return link
    try:
        return path + mark + _NOT_ASCII.sub(lambda text: quote(text[0], encoding=encoding), query)
    except (LookupError, UnicodeError):
        return link
