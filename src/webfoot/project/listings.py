"""How one scrape reads its listing: where the records are, where each leads, and which page comes next."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from msgspec import Struct, field

from webfoot.crawl.fetched import Fetched
from webfoot.errors import UnreadableError, UsageError
from webfoot.extraction import joining
from webfoot.extraction.discovery import paging
from webfoot.extraction.discovery.choices import Choices
from webfoot.extraction.discovery.findings import Row, address, first
from webfoot.extraction.discovery.layouts import Layout, plain
from webfoot.extraction.discovery.outline import Outline
from webfoot.extraction.discovery.survey import Survey
from webfoot.extraction.discovery.teaching import found_records
from webfoot.extraction.rules import Rules, parse_once
from webfoot.extraction.surroundings import enclosing_link, node_at
from webfoot.page import read_page
from webfoot.web.api_paging import next_request
from webfoot.web.pagination import next_address, pages_by_header

FORMAT = 1
LISTING, ITEM = 0, 1
"""The depths at which the spider queues the two kinds of pages."""

_log = logging.getLogger(__name__)


class ScrapeRequest(Struct):
    """What the user asked for."""

    choices: Choices = field(default_factory=Choices)
    details: bool = True
    next_pages: bool = True
    rules: list[str] = []
    """The text of each rules file."""
    layout: Layout | None = None
    """The listing's table, if it was chosen with `discover`."""


class ScrapePlan(Struct):
    """What a project keeps of its scrape. With it a later run, or a later snapshot, gives the same columns."""

    format: int
    seeds: list[str]
    request: ScrapeRequest
    links: Layout | None = None
    """Fitted to the first page, to find the items' links while the spider runs."""
    link: str | None = None
    listing: Layout | None = None
    """Fitted to many pages, once all have been fetched."""
    detail: Layout | None = None
    join: dict[str, str] | None = None
    columns: list[str] = []
    """Their order so far. A new one goes to the end."""


@dataclass(slots=True)
class ListingPage:
    url: str
    outline: Outline
    records: list[dict[str, Any]]
    targets: list[str | None]
    """Where each record links to, with any session id."""
    following: list[str]
    button: str | None = None
    """The name of a button that leads to more records, but only by a script."""

    @property
    def links(self) -> list[str | None]:
        """The address of each record's own page."""
        return joining.without_sessions(self.targets)

    @property
    def fingerprint(self) -> int:
        return hash(repr(self.records))


class ListingReader:
    def __init__(self, plan: ScrapePlan) -> None:
        self.plan = plan
        self.listing_rules, self.detail_rules = _roles([parse_once(text) for text in plan.request.rules])
        self._proven = False

    @property
    def follows_items(self) -> bool:
        """Rules for the listing alone say nothing of the items' pages."""
        return self.plan.request.details and bool(self.detail_rules or not self.listing_rules)

    def wanted(self, page: ListingPage) -> Iterator[tuple[str, int]]:
        yield from ((link, ITEM) for link in page.targets if link and self.follows_items)
        yield from ((url, LISTING) for url in page.following)

    def read(self, fetched: Fetched) -> ListingPage:
        outline = outline_of(fetched)
        rows = found_records(self.listing_rules, outline.page) if self.listing_rules else self._rows(outline)
        layout = None if self.listing_rules else self.plan.links
        records = [plain(layout.record(row) if layout else row) for row in rows]
        is_list = not (layout and layout.kind == "detail")
        if is_list and not self.plan.link:
            self.plan.link = joining.link_slot(records, dict.fromkeys(slot for record in records for slot in record))
        linking = records if self.plan.link or layout else [{"": _link_around(outline, row)} for row in rows]
        links = [joining.item_address(record, self.plan.link, fetched.url) for record in linking]
        follows = rows and is_list and self.plan.request.next_pages
        following = _following(fetched, outline, rows) if follows else []
        button = paging.scripted_button(outline, list(map(_span, rows))) if follows and not following else None
        return ListingPage(fetched.url, outline, records, links, following, button)

    def _rows(self, outline: Outline) -> list[Row]:
        """By the plan's layout, which is discovered if there is none yet or the site has changed."""
        plan = self.plan
        rows = plan.links.rows(outline) if plan.links else []
        if not rows and not self._proven and (found := self._discover(outline)):
            if plan.links:
                _log.warning("The listing no longer looks as it did, so its columns are looked for anew.")
            plan.links, rows = found
            plan.link = plan.listing = plan.detail = plan.join = None
        self._proven = self._proven or bool(rows)
        return rows

    def _discover(self, outline: Outline) -> tuple[Layout, list[Row]] | None:
        survey, request = Survey([outline]), self.plan.request
        if self.plan.links and survey.kind != "list":  # The listing is empty today.
            return None
        kind = request.choices.kind or ("list" if survey.may_be_list else "detail")
        if not (finders := [request.layout.finder] if request.layout else survey.finders(kind)):
            return None
        layout, (rows,) = survey.table(finders[0 if request.layout else request.choices.table_index(len(finders))])
        return (layout, rows) if rows and layout.shown else None


def _following(fetched: Fetched, outline: Outline, rows: list[Row]) -> list[str]:
    data, header = outline.page.json, fetched.headers.get("link", "")
    announced = next_address(fetched.url, header, data)
    if data is None:
        return paging.further_pages(outline, list(map(_span, rows))) or list(filter(None, [announced]))
    guessed = None if pages_by_header(header) else next_request(fetched.url, data, len(rows))
    return list(filter(None, [announced or guessed]))


def _link_around(outline: Outline, row: Row) -> str | None:
    """The link of a record's first linked value, for rules that have no slot for it."""
    nodes = (node_at(outline.page, first(found).start) for found in row.values() if first(found).origin == "text")
    link = next(filter(None, map(enclosing_link, nodes)), None)
    return address(outline, link.attr("href")) if link else None


def outline_of(fetched: Fetched) -> Outline:
    try:
        return Outline(read_page(fetched.content, fetched.media_type, fetched.url, fetched.charset))
    except UnreadableError:
        return Outline(read_page("", "text/html", fetched.url))


def _span(row: Row) -> tuple[int, int]:
    values = [first(found) for key, found in row.items() if found and key != "section"]
    return min((one.start for one in values), default=0), max((one.end for one in values), default=0)


def _roles(sets: list[Rules]) -> tuple[Rules | None, Rules | None]:
    """Rules are for the listing if they were learned from pages with several records, and else for the items' pages."""
    if len(sets) > 2:
        raise UsageError("Give at most two files of rules: one for the listing, and one for the items' pages.")
    ranked = sorted(sets, key=lambda rules: -rules.training.records / (rules.training.pages_with_records or 1))
    if len(ranked) == 2:
        return ranked[0], ranked[1]
    is_detail = ranked and 0 < ranked[0].training.records <= ranked[0].training.pages_with_records
    return (None, ranked[0]) if is_detail else (next(iter(ranked), None), None)
