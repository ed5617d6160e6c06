"""Classifies each answer as a page, a redirect, a sitemap or a failure, and queues the URLs in it."""

from dataclasses import dataclass

from webfoot.crawl import content
from webfoot.crawl.frontier import Outcome, QueuedUrl, Role
from webfoot.crawl.hosts import Host
from webfoot.crawl.links import LinkFollower
from webfoot.crawl.snapshot import Snapshot
from webfoot.crawl.traps import Traps
from webfoot.page import links
from webfoot.page.readers import HTML, media_type_named, media_type_of
from webfoot.page.readers.html import parse
from webfoot.web import robots, sitemaps, urls
from webfoot.web.http import FetchFault, Response

_ROBOTS_TAGS = ("robots", robots.AGENT)


@dataclass(slots=True)
class Visit:
    """What came of one URL."""

    host: Host
    entry: QueuedUrl
    outcome: Outcome
    detail: str | None = None
    """The cause of a failure, or the target of a redirect."""
    response: Response | None = None

    @property
    def page(self) -> Response | None:
        return self.response if self.outcome in (Outcome.PAGE, Outcome.UNCHANGED) else None


@dataclass(frozen=True, slots=True)
class ResponseReader:
    follower: LinkFollower
    traps: Traps
    max_size: int
    follow: bool
    """Whether to look inside pages and sitemaps."""
    previous: Snapshot | None

    def read(self, host: Host, entry: QueuedUrl, response: Response) -> Visit:
        """Judge the last answer to a URL, and queue what it leads to."""
        unchanged = self.previous.response(entry.url) if self.previous and response.status == 304 else None
        response = unchanged or response
        outcome, detail = self._judge(host, entry, response)
        if unchanged and outcome is Outcome.PAGE:
            outcome = Outcome.UNCHANGED
        return Visit(host, entry, outcome, detail, response)

    def _judge(self, host: Host, entry: QueuedUrl, response: Response) -> tuple[Outcome, str | None]:
        if response.location is not None:
            target = urls.address(response.location, entry.url)
            problem = self.follower.add_redirect(host, entry, target) if target else "redirect to no web address"
            return (Outcome.FAILED, problem) if problem else (Outcome.REDIRECT, target and urls.clean(target))
        if response.fault is FetchFault.TOO_LARGE:
            return Outcome.TOO_LARGE, response.reason
        if response.fault is FetchFault.BROKEN or not content.is_success(response):
            return Outcome.FAILED, response.problem
        if self.follow and (sitemap := sitemaps.read_sitemap(response.body)):
            role = Role.SITEMAP if sitemap.index else Role.LINK
            self.follower.add_listed(sitemap.urls, entry.url, entry.depth + (not sitemap.index), role)
            return Outcome.SITEMAP, None
        if response.fault or not (media_type := media_type_of(response.body, response.media_type, response.charset)):
            return Outcome.NOT_TEXT, response.media_type
        if entry.role == Role.SITEMAP and not entry.via:
            return Outcome.FAILED, "not a sitemap"
        if len(response.body) > self.max_size:  # It was allowed the size of a sitemap.
            return Outcome.TOO_LARGE, f"more than {self.max_size:,} bytes"
        if response.media_type is None:
            response.set_media_type(media_type)
        noindex = self.follow and "noindex" in self._read_page(host, entry, response)
        return Outcome.NOINDEX if noindex else Outcome.PAGE, None

    def _read_page(self, host: Host, entry: QueuedUrl, response: Response) -> set[str]:
        """Queue the page's links, and return what it tells robots."""
        told = [value for name, value in response.fields if name.lower() == "x-robots-tag"]
        if media_type_named(response.media_type or "") != HTML:
            host.has_text = True
            return robots.directives(told)
        document = parse(response.body, response.charset)
        directives = robots.directives(told + links.robots_tags(document, _ROBOTS_TAGS))
        if "nofollow" not in directives:
            self.follower.add_links(entry, document)
        host.has_text = host.has_text or not links.needs_scripts(document)
        if entry.family:
            self.traps.observe(host.number, entry.family, entry.url, document)
        return directives
