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
from webfoot.extraction.discovery.api_paging import next_request
from webfoot.extraction.discovery.choices import Choices
from webfoot.extraction.discovery.findings import Row, address, first
from webfoot.extraction.discovery.layouts import Layout, plain
from webfoot.extraction.discovery.outline import Outline
from webfoot.extraction.discovery.survey import Survey
from webfoot.extraction.rules import Rules, parse_once
from webfoot.page import read_page
from webfoot.web.pagination import next_address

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


@dataclass(slots=True)
class ListingPage:
    url: str
    outline: Outline
    records: list[dict[str, Any]]
    links: list[str | None]
    """The address of each record's own page."""
    following: list[str]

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
        yield from ((link, ITEM) for link in page.links if link and self.follows_items)
        yield from ((url, LISTING) for url in page.following)

    def read(self, fetched: Fetched) -> ListingPage:
        outline = outline_of(fetched)
        records, links, spans = (
            self._by_rules(outline, self.listing_rules) if self.listing_rules else self._discovered(outline)
        )
        following = []
        if records and self.plan.request.next_pages and not (self.plan.links and self.plan.links.kind == "detail"):
            data = outline.page.json
            linked = next_address(fetched.url, fetched.headers.get("link", ""), data)
            if data is None:
                following = paging.further_pages(outline, spans) or ([linked] if linked else [])
            elif url := linked or (
                None
                if "link" in fetched.headers and "rel" in fetched.headers["link"]
                else next_request(fetched.url, data, len(records))
            ):
                following = [url]
        return ListingPage(fetched.url, outline, records, links, following)

    def _discovered(self, outline: Outline) -> tuple[list[dict[str, Any]], list[str | None], list[tuple[int, int]]]:
        plan = self.plan
        rows = plan.links.rows(outline) if plan.links else []
        if not rows and not self._proven and (found := self._discover(outline)):
            if plan.links:
                _log.warning("The listing no longer looks as it did, so its columns are looked for anew.")
            plan.links, rows = found
            plan.listing = plan.detail = plan.join = None
            records = [plain(plan.links.record(row)) for row in rows]
            plan.link = (
                joining.link_slot(records, [column.name for column in plan.links.columns])
                if plan.links.kind == "list"
                else None
            )
        self._proven = self._proven or bool(rows)
        records = [plain(plan.links.record(row)) for row in rows] if plan.links else []
        return (
            records,
            [joining.item_address(record, plan.link, outline.page.url or "") for record in records],
            list(map(_span, rows)),
        )

    def _discover(self, outline: Outline) -> tuple[Layout, list[Row]] | None:
        survey, request = Survey([outline]), self.plan.request
        if request.layout:
            finder = request.layout.finder
        else:
            finders = survey.finders(request.choices.kind or ("list" if survey.may_be_list else "detail"))
            if not finders:
                return None
            finder = finders[request.choices.table_index(len(finders))]
        layout, (rows,) = survey.table(finder)
        return (layout.showing(most=0), rows) if rows and layout.shown else None

    def _by_rules(
        self, outline: Outline, rules: Rules
    ) -> tuple[list[dict[str, Any]], list[str | None], list[tuple[int, int]]]:
        found = rules.extract(outline.page, details=True)
        values = [
            [one for value in record.values() for one in (value if isinstance(value, list) else [value])]
            for record in found
        ]
        spans = [
            (min(one["start"] for one in own), max(one["end"] for one in own)) if own else (0, 0) for own in values
        ]
        records = [
            {
                slot: [one["text"] for one in value] if isinstance(value, list) else value["text"]
                for slot, value in record.items()
            }
            for record in found
        ]
        self.plan.link = self.plan.link or joining.link_slot(records, rules.slots)
        if self.plan.link:
            return (
                records,
                [joining.item_address(record, self.plan.link, outline.page.url or "") for record in records],
                spans,
            )
        # No slot holds the link, so it is the one around the record's first linked value.
        anchors = [node for node in outline.page.nodes if node.tag == "a"] if self.follows_items else []
        around = [
            next(
                (
                    address(outline, node.attr("href"))
                    for one in own
                    for node in anchors
                    if node.start <= one["start"] < node.end
                ),
                None,
            )
            for own in values
        ]
        return records, [joining.item_address({"link": link}, "link", outline.page.url or "") for link in around], spans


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
