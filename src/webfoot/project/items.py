"""The rows of a scrape, read from the pages that the spider stored."""

import datetime
import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, overload

from webfoot.crawl.fetched import Fetched
from webfoot.errors import WebfootError
from webfoot.extraction import joining
from webfoot.extraction.discovery.choices import explain_nothing
from webfoot.extraction.discovery.details import Subject
from webfoot.extraction.discovery.layouts import MAX_COLUMNS, Layout, fit_layout, plain, spread
from webfoot.extraction.joining import PlainRecord
from webfoot.extraction.rules import Rules
from webfoot.formats.sqlite import SqliteTable, write_tables
from webfoot.lang.batching import batches
from webfoot.parallel import map_in_order
from webfoot.project.folder import Progress
from webfoot.project.listings import ListingPage, ListingReader, outline_of
from webfoot.web import urls

Lookup = Callable[[str], Fetched]
NOT_FETCHED = "it was not fetched"
_FITTED_LISTINGS = 12
_FITTED_DETAILS = 24
_LEAST_DETAIL_COLUMNS = 10
_NAMED = 3


@dataclass(frozen=True)
class Items(Sequence[dict[str, Any]]):
    """What `scrape` found: a sequence of flat rows, one for each item. `str()` gives a summary in words."""

    rows: list[dict[str, Any]] = field(repr=False)
    """Each has every column, with None for a value that the item lacks."""
    columns: list[str]
    pages: int
    """How many pages of the listing gave records."""
    repeats: int
    """How many records were left out because an earlier one was the same item."""
    failed_pages: dict[str, str]
    """Why each page of the listing that is missing gave nothing."""
    failed_items: dict[str, str]
    """Why each item's page that is missing gave nothing. The item keeps its row."""
    sources: list[tuple[str, str | None]] = field(repr=False)
    """For each row, the URL of the listing's page and that of the item's."""
    detail_columns: list[str] = field(repr=False)
    """The columns that only the items' pages fill."""
    fetched: datetime.datetime | None = None
    """When the first page was fetched."""
    note: str = field(default="", compare=False, repr=False)

    @overload
    def __getitem__(self, index: int) -> dict[str, Any]: ...
    @overload
    def __getitem__(self, index: slice) -> list[dict[str, Any]]: ...
    def __getitem__(self, index: int | slice) -> Any:
        return self.rows[index]

    def __len__(self) -> int:
        return len(self.rows)

    def __str__(self) -> str:
        lines = [f"Found {_some(len(self), 'item')} on {_some(self.pages, 'page')}."]
        if self.repeats:
            lines[0] += f" Left out as shown before: {self.repeats:,}."
        for missing, what, effect in (
            (self.failed_pages, "of the listing", "Their items are missing"),
            (self.failed_items, "of items", "Their rows have only the listing's columns"),
        ):
            failed = [f"{url} ({why})" for url, why in missing.items() if why != NOT_FETCHED]
            if failed:
                more = f" and {len(failed) - _NAMED:,} more" if len(failed) > _NAMED else ""
                lines.append(
                    f"{_some(len(failed), 'page')} {what} failed: {', '.join(failed[:_NAMED])}{more}. {effect}."
                )
            if left := len(missing) - len(failed):
                lines.append(
                    f"Pages {what} that were not fetched, being past a limit or on another site: {left:,}. {effect}."
                )
        return "\n".join(filter(None, [self.note, *lines]))

    def to_sqlite(self, path: str | os.PathLike[str], *, append: bool = False) -> None:
        """Write an SQLite file with the table `items`. With `append`, add the rows to it as a dated snapshot."""
        table = SqliteTable("items", dict.fromkeys(self.columns, "TEXT"), (list(row.values()) for row in self.rows))
        write_tables(path, [table], self.fetched if append else None)


def walk(reader: ListingReader, lookup: Lookup) -> Iterator[tuple[str, ListingPage | str]]:
    """The pages of the listing in their order, each with its URL; in place of one that is missing, the reason."""
    stack, seen = list(reversed(reader.plan.seeds)), set[object]()
    while stack:
        url = stack.pop()
        fetched = lookup(url) if urls.canonical(url) not in seen else None
        if not fetched or urls.canonical(fetched.url) in seen:
            continue
        seen |= {urls.canonical(url), urls.canonical(fetched.url)}
        if fetched.error:
            yield url, fetched.error
        elif not (page := reader.read(fetched)).records or page.fingerprint not in seen:
            seen.add(page.fingerprint)
            stack += reversed(page.following)
            yield url, page


def read_items(reader: ListingReader, lookup: Lookup, workers: int, progress: Progress) -> Items:
    plan, choices = reader.plan, reader.plan.request.choices
    failed_pages: dict[str, str] = {}
    pages = _listing_pages(reader, lookup, failed_pages)
    opening = [page for _, page in zip(range(_FITTED_LISTINGS), pages, strict=False)]
    if not opening:
        raise _nothing_found(reader, lookup)
    listing = _listing_layout(reader, opening)
    rules = reader.listing_rules or reader.detail_rules
    listed = [column.name for column in _shown(listing, reader).shown] if listing else rules.slots if rules else []
    rows, sources, count, repeats = _listed_rows(listing and _shown(listing, reader), reader, opening, pages)
    if plan.links and plan.links.kind == "detail" and "link" not in listed:
        listed, rows = [*listed, "link"], [row | {"link": url} for row, (url, _) in zip(rows, sources, strict=True)]
    links = list(dict.fromkeys(link for _, link in sources if link)) if reader.follows_items else []
    failed_items: dict[str, str] = {}
    source = reader.detail_rules or plan.detail or _detail_layout(links, lookup)
    shown = _shown(source, reader) if isinstance(source, Layout) else source
    details = dict(_details(shown, links, lookup, failed_items, workers, progress))
    detailed = (
        []
        if not (shown and links)
        else shown.slots
        if isinstance(shown, Rules)
        else [column.name for column in shown.shown]
    )
    pairs = [(row, details[link]) for row, (_, link) in zip(rows, sources, strict=True) if link in details]
    join = plan.join if plan.join is not None else joining.plan_join(spread(pairs, 200), listed, detailed)
    added = [name for name in dict.fromkeys(join.values()) if name not in listed]
    if choices.columns is None and choices.max_columns != 0 and not reader.detail_rules:
        added = added[
            : max(choices.max_columns - len(listed), 0)
            if choices.max_columns
            else max(MAX_COLUMNS - len(listed), _LEAST_DETAIL_COLUMNS)
        ]
    if (
        NOT_FETCHED not in failed_pages.values()
        and (details or not links)
        and 2 * len(details) >= min(len(links), 2 * _FITTED_DETAILS)
    ):
        plan.listing, plan.detail, plan.join = listing, source if isinstance(source, Layout) else None, join
    choices.check_columns([*listed, *added])
    names = choices.columns or {name: name for name in (*listed, *added)}
    joined = (
        joining.join(row, details.get(link or "", {}), join) for row, (_, link) in zip(rows, sources, strict=True)
    )
    flat = [{new: row.get(old) for old, new in names.items()} for row in joined]
    return Items(
        flat,
        list(names.values()),
        count,
        repeats,
        failed_pages,
        failed_items,
        sources,
        [names[name] for name in added if name in names],
    )


def _listing_pages(reader: ListingReader, lookup: Lookup, failed: dict[str, str]) -> Iterator[ListingPage]:
    for url, page in walk(reader, lookup):
        if isinstance(page, str):
            failed[url] = page
        elif page.records:
            yield page
        elif url in reader.plan.seeds:
            failed[url] = "it has no such records"


def _nothing_found(reader: ListingReader, lookup: Lookup) -> WebfootError:
    fetched = lookup(reader.plan.seeds[0])
    if fetched.error:
        return WebfootError(f"{fetched.url} gave no page: {fetched.error}.")
    if reader.listing_rules:
        return WebfootError(
            f"The rules give no records on {fetched.url}. If the site has changed, mend them with webfoot relearn."
        )
    return WebfootError(f"No listing was found on {fetched.url}. {explain_nothing([outline_of(fetched)], 'list')}")


def _listing_layout(reader: ListingReader, pages: list[ListingPage]) -> Layout | None:
    plan = reader.plan
    if not plan.links or (plan.links.kind == "detail" and reader.detail_rules):
        return None
    return plan.request.layout or plan.listing or fit_layout(plan.links.finder, [page.outline for page in pages])[0]


def _shown(layout: Layout, reader: ListingReader) -> Layout:
    """With the spare columns that were asked for by name."""
    request = reader.plan.request
    if layout is request.layout or not request.choices.columns:
        return layout if layout is request.layout else layout.showing(most=request.choices.max_columns)
    return layout.showing(
        {one.name: one.name for one in layout.columns if not one.spare or one.name in request.choices.columns}
    )


def _listed_rows(
    layout: Layout | None, reader: ListingReader, *parts: Iterator[ListingPage] | list[ListingPage]
) -> tuple[list[PlainRecord], list[tuple[str, str | None]], int, int]:
    """The items' rows with their sources, the number of pages, and that of the records that repeat an item."""
    rows, sources, count, repeats = [], [], 0, 0
    seen = joining.SeenItems()
    for page in (page for part in parts for page in part):
        count += 1
        own_links, records = joining.are_own_links(page.links), page.records
        if layout:
            records = [plain(layout.record(row)) for row in layout.rows(page.outline)]
        elif reader.detail_rules and not reader.listing_rules:
            records = (reader.detail_rules.extract(page.outline.page) or [{}])[:1]
        for record, identity, link in zip(records, page.records, page.links, strict=True):
            if not seen.is_new(identity, link, page.url, own_links):
                repeats += 1
            elif record:
                rows.append(record)
                sources.append((page.url, link))
    return rows, sources, count, repeats


def _detail_layout(links: list[str], lookup: Lookup) -> Layout | None:
    candidates = (lookup(link) for link in (*spread(links, _FITTED_DETAILS), *links))
    pages: dict[str, Fetched] = {}
    for page in candidates:
        if len(pages) == _FITTED_DETAILS:
            break
        if not page.error:
            pages[page.url] = page
    outlines = list(map(outline_of, pages.values()))
    is_json = 2 * sum(outline.page.json is not None for outline in outlines) > len(outlines)
    outlines = [outline for outline in outlines if (outline.page.json is not None) == is_json]
    return fit_layout(Subject(), outlines)[0] if outlines else None


def _details(
    source: Layout | Rules | None,
    links: list[str],
    lookup: Lookup,
    failed: dict[str, str],
    workers: int,
    progress: Progress,
) -> Iterator[tuple[str, PlainRecord]]:
    def pages() -> Iterator[tuple[str, Fetched]]:
        for done, link in enumerate(links, 1):
            progress("items", done, len(links))
            if (page := lookup(link)).error:
                failed[link] = page.error
            else:
                yield link, page

    for link, record in map_in_order(
        partial(_read_details, source), batches(pages(), lambda one: len(one[1].content) + 200, 1 << 20), workers
    ):
        if record:
            yield link, record
        else:
            failed[link] = "it has none of the columns"


def _read_details(source: Layout | Rules | None, batch: list[tuple[str, Fetched]]) -> Iterator[tuple[str, PlainRecord]]:
    """Only the first record of an item's page is the item's: related items add no rows."""
    for link, page in batch:
        outline = outline_of(page)
        records = source.extract(outline.page) if isinstance(source, Rules) else source.read(outline) if source else []
        yield link, records[0] if records else {}


def _some(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
