"""Classifies each answer as a page, a redirect, a sitemap or a failure, and queues the URLs in it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from turbohtml import Document

from webfoot.crawl import content
from webfoot.crawl.credentials import Credentials
from webfoot.crawl.frontier import REPEATED_ANSWER, Outcome, QueuedUrl, Role
from webfoot.crawl.hosts import Host
from webfoot.crawl.links import LinkFollower
from webfoot.crawl.session_ids import page_url
from webfoot.crawl.settings import CrawlSettings
from webfoot.crawl.traps import Traps
from webfoot.crawl.wall_pages import Wall, wall_in_head, wall_in_page
from webfoot.page import links
from webfoot.page.readers import HTML, JSON, is_document, media_type_named, media_type_of
from webfoot.page.readers.html import parse
from webfoot.web import robots, sitemaps, urls
from webfoot.web.http import FetchFault, Response
from webfoot.web.pagination import next_page

Guide = Callable[[str, int, Response], Iterable[tuple[str, int]]]
"""Chooses the links in the spider's place. Given a page's URL, depth and answer, it returns URLs with their depths."""

_STORED = frozenset({Outcome.PAGE, Outcome.UNCHANGED})
_ROBOTS_TAGS = ("robots", robots.AGENT)


@dataclass(slots=True)
class Visit:
    """What came of one URL."""

    host: Host
    entry: QueuedUrl
    outcome: Outcome
    detail: str | None = None
    """The cause of a failure, the target of a redirect, or what a page may lack."""
    response: Response | None = None
    wall: Wall | None = None

    @property
    def url(self) -> str:
        return page_url(self.entry)

    @property
    def page(self) -> Response | None:
        return self.response if self.outcome in _STORED else None


@dataclass(frozen=True, slots=True)
class ResponseReader:
    follower: LinkFollower
    traps: Traps
    credentials: Credentials
    settings: CrawlSettings
    follow: bool
    """Whether to queue the links of pages and the URLs of sitemaps."""
    guide: Guide | None
    _previous_pages: dict[str, int] = field(default_factory=dict)
    """For the next page of each series, a hash of the page before it."""

    def read(self, host: Host, entry: QueuedUrl, response: Response, may_render: bool) -> Visit | None:
        """Judge the answer to a URL, and queue what it leads to. None means that it must be rendered first."""
        visit = Visit(host, entry, Outcome.PAGE, response.reason or None, response)
        if self.settings.detect_walls:
            visit.wall = wall_in_head(entry.url, response, self.credentials.signed_in(host.site))
        if visit.wall:
            return _walled(visit)
        if other := self._other_than_page(host, entry, response):
            visit.outcome, visit.detail = other
            return visit
        document = None
        if media_type_named(response.media_type or "") == HTML:
            document = parse(response.body, response.charset)
            if self.settings.detect_walls:
                visit.wall = wall_in_page(entry.via.partition(" ")[0] or entry.url, document)
            wanted = self.settings.render == "always" or "#" in entry.url
            # An application's shell may hold a login form or an error notice that its scripts never show.
            if may_render and visit.wall is not Wall.BOT and (wanted or links.needs_scripts(document)):
                return None
            if visit.wall:
                return _walled(visit)
        if self.guide:
            for url, depth in self.guide(visit.url, entry.depth, response):
                if address := urls.routed_address(url):
                    self.follower.add(QueuedUrl(urls.without_tracking(address), depth, Role.LINK))
        elif self.follow and "noindex" in self._follow_links(host, entry, response, document):
            visit.outcome = Outcome.NOINDEX
        return visit

    def _other_than_page(self, host: Host, entry: QueuedUrl, response: Response) -> tuple[Outcome, str | None] | None:
        if response.location is not None:
            if not (target := urls.address(response.location, entry.url)):
                return Outcome.FAILED, "redirect to no web address"
            # RFC 9110, 10.2.2: a target without a fragment inherits that of the request.
            target += urls.route(urls.resolve(response.location, entry.url) or "") or urls.route(entry.url)
            problem = self.follower.add_redirect(host, entry, target)
            return (Outcome.FAILED, problem) if problem else (Outcome.REDIRECT, urls.without_tracking(target))
        if response.fault is FetchFault.TOO_LARGE:
            return Outcome.TOO_LARGE, response.reason
        if response.fault not in (None, FetchFault.UNWANTED) or not content.is_success(response):
            return Outcome.FAILED, response.problem
        if self.follow and not self.guide and (sitemap := sitemaps.read_sitemap(response.body, entry.url)):
            role = Role.SITEMAP if sitemap.index else Role.LINK
            self.follower.add_listed(sitemap.urls, entry.url, entry.depth + (not sitemap.index), role)
            return Outcome.SITEMAP, "feed" if sitemap.feed else None
        label = response.media_type
        if (previous := self._previous_pages.pop(entry.url, None)) and previous == hash(response.body):
            return Outcome.FAILED, REPEATED_ANSWER
        media_type = None if response.fault else media_type_of(response.body, label, response.charset, entry.url)
        if not media_type or (is_document(media_type) and not self.settings.documents and entry.role != Role.SEED):
            return Outcome.NOT_TEXT, label
        if entry.role == Role.SITEMAP and not entry.via:
            return Outcome.FAILED, "not a sitemap"
        limit = self.settings.max_document_size if is_document(media_type) else self.settings.max_size
        if len(response.body) > limit:  # Its head did not tell what it is.
            return Outcome.TOO_LARGE, f"more than {limit:,} bytes"
        if media_type != media_type_named(label or ""):
            response.set_media_type(media_type)
        return None

    def _follow_links(self, host: Host, entry: QueuedUrl, response: Response, document: Document | None) -> set[str]:
        """Queue what a page leads to, and return what it tells robots."""
        told = [value for name, value in response.fields if name.lower() == "x-robots-tag"]
        directives = robots.directives(told + (links.robots_tags(document, _ROBOTS_TAGS) if document else []))
        media_type = media_type_named(response.media_type or "")
        if document and self.credentials.signed_in(host.site):
            self.follower.bar_sign_out(entry, document)
        if "nofollow" not in directives:
            if "refresh" in response.headers and (target := response.refresh):
                self.follower.add_refresh(entry, urls.address(target, entry.url))
            if (media_type == JSON or "link" in response.headers) and (url := next_page(entry.url, response)):
                self.follower.add(QueuedUrl(url := urls.without_tracking(url), entry.depth + 1, Role.NEXT))
                self._previous_pages[url] = hash(response.body)
            if document:
                self.follower.add_links(host, entry, document, routes=response.original is not None)
        if document or is_document(media_type):
            self.traps.observe(host.number, entry, document)
        return directives


def _walled(visit: Visit) -> Visit:
    visit.outcome, visit.detail = Outcome.FAILED, f"it answers with {visit.wall}"
    return visit
