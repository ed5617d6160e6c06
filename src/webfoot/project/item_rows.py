"""The rows of a scrape, read from the pages that the spider stored."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, islice

from webfoot.crawl.fetched import Fetched
from webfoot.errors import WebfootError
from webfoot.extraction import joining
from webfoot.extraction.discovery.choices import Choices, explain_nothing
from webfoot.extraction.discovery.details import Subject
from webfoot.extraction.discovery.findings import Row
from webfoot.extraction.discovery.growth import grown
from webfoot.extraction.discovery.layouts import MAX_COLUMNS, Finder, Layout, fit_layout, plain, spread
from webfoot.extraction.discovery.outline import Outline
from webfoot.extraction.joining import PlainRecord
from webfoot.extraction.rules import Rules
from webfoot.lang.batching import batches
from webfoot.parallel import map_in_order
from webfoot.project.folder import Progress
from webfoot.project.items import NOT_FETCHED, Items
from webfoot.project.listings import ListingPage, ListingReader, ScrapePlan, outline_of
from webfoot.web import urls

Lookup = Callable[[str], Fetched]
_FITTED_LISTINGS = 12
_REFITTED_WITH = 3
_MOST_REFITS = 20
_FITTED_DETAILS = 24
_LEAST_DETAIL_COLUMNS = 10


@dataclass
class _Listed:
    """What the listing's pages gave."""

    layout: Layout | None = None
    columns: list[str] = field(default_factory=list)
    rows: list[PlainRecord] = field(default_factory=list)
    sources: list[tuple[str, str | None]] = field(default_factory=list)
    pages: int = 0
    repeats: int = 0
    failed: dict[str, str] = field(default_factory=dict)
    note: str = ""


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
    """Once enough pages are there, the reader's plan keeps the columns."""
    plan, choices, listed = reader.plan, reader.plan.request.choices, _read_listing(reader, lookup)
    links = list(dict.fromkeys(link for _, link in listed.sources if link)) if reader.follows_items else []
    layout = None if reader.detail_rules else _detail_layout(plan.detail, links, lookup)
    source = reader.detail_rules or (layout and _shown(layout, choices))
    failed: dict[str, str] = {}
    details = dict(_details(source, _item_pages(links, lookup, failed, progress), failed, workers))
    pairs = [(row, details.get(link or "", {})) for row, (_, link) in zip(listed.rows, listed.sources, strict=True)]
    join, filled = plan.join, [pair for pair in pairs if pair[1]]
    if join is None:
        join = _plan_join(source if links else None, listed.columns, filled, choices)
    elif plan.detail and isinstance(source, Layout):
        had = {column.name for column in _shown(plan.detail, choices).shown}
        gained = [column.name for column in source.shown if column.name not in had]
        join = join | joining.plan_join(spread(filled, 200), [*listed.columns, *join.values()], gained)
    added = [name for name in dict.fromkeys(join.values()) if name not in listed.columns]
    columns = _in_earlier_order([*listed.columns, *added], plan)
    if NOT_FETCHED not in listed.failed.values() and 2 * len(details) >= min(len(links), 2 * _FITTED_DETAILS):
        plan.listing, plan.detail, plan.join, plan.columns = listed.layout, layout, join, columns
    choices.check_columns(columns)
    names = choices.columns or {name: name for name in columns}
    joined = (joining.join(row, detail, join) for row, detail in pairs)
    return Items(
        rows=[{new: row.get(old) for old, new in names.items()} for row in joined],
        columns=list(names.values()),
        pages=listed.pages,
        repeats=listed.repeats,
        failed_pages=listed.failed,
        failed_items=failed,
        sources=listed.sources,
        detail_columns=[names[name] for name in added if name in names],
        note=listed.note,
    )


def _in_earlier_order(columns: list[str], plan: ScrapePlan) -> list[str]:
    earlier = plan.columns
    if not earlier and plan.listing:  # A plan need not have noted the order.
        listed = _shown(plan.listing, plan.request.choices).shown
        earlier = [*(column.name for column in listed), *(plan.join or {}).values()]
    return list(dict.fromkeys([*(name for name in earlier if name in columns), *columns]))


class _Fitting:
    """Fits a layout to the opening pages of a listing, and lets it grow at each later page that shows something new."""

    def __init__(self, plan: ScrapePlan, finder: Finder, opening: list[Outline]) -> None:
        self._taken, self._sample = list((plan.join or {}).values()), spread(opening, _REFITTED_WITH)
        self.first = grown(plan.listing, opening, self._taken) if plan.listing else fit_layout(finder, opening)[0]
        self.layout, self._opening = self.first, opening
        self._seen, self._refits = set[str](), 0

    def see(self, outline: Outline, rows: list[Row]) -> None:
        signs = {*outline.run_styles, *chain.from_iterable(rows)}
        if not signs <= self._seen and outline not in self._opening and self._refits < _MOST_REFITS:
            self.layout = grown(self.layout, [*self._sample, outline], self._taken)
            self._refits += 1
        self._seen |= signs


def _read_listing(reader: ListingReader, lookup: Lookup, layout: Layout | None = None) -> _Listed:
    """Without a `layout`, one is fitted on the way."""
    plan, listed = reader.plan, _Listed()
    pages = _pages_with_records(reader, lookup, listed)
    if not (opening := list(islice(pages, _FITTED_LISTINGS))):
        raise _nothing_found(reader, lookup)
    seeds_are_items = plan.links is not None and plan.links.kind == "detail"
    rules = reader.listing_rules or (reader.detail_rules if seeds_are_items else None)
    shown = fitting = None
    if rules:
        listed.columns = rules.slots
    elif plan.links:
        if not (layout := layout or plan.request.layout):
            fitting = _Fitting(plan, plan.links.finder, [page.outline for page in opening])
            layout = fitting.first
        listed.layout = layout
        shown = plan.request.layout or _shown(layout, plan.request.choices)
        listed.columns = [column.name for column in shown.shown]
    seen = joining.SeenItems()
    for page in chain(opening, pages):
        listed.pages += 1
        records = page.records
        if shown:
            rows = shown.rows(page.outline)
            records = [plain(shown.record(row)) for row in rows]
            if fitting and not seeds_are_items:
                fitting.see(page.outline, rows)
        elif rules and seeds_are_items:
            records = (rules.extract(page.outline.page) or [{}])[:1]
        known = [first | record for first, record in zip(page.records, records, strict=True)]
        for record, link, is_new in zip(records, page.links, seen.add_page(known, page.links), strict=True):
            listed.repeats += not is_new
            if is_new and record:
                listed.rows.append({"link": page.url} | record if seeds_are_items else record)
                listed.sources.append((page.url, link))
    if fitting and fitting.layout is not fitting.first:
        return _read_listing(reader, lookup, fitting.layout)
    if seeds_are_items:
        listed.columns = list(dict.fromkeys([*listed.columns, "link"]))
        listed.note = "Each address was taken for the page of one item; --kind list overrules that."
    return listed


def _pages_with_records(reader: ListingReader, lookup: Lookup, listed: _Listed) -> Iterator[ListingPage]:
    for url, page in walk(reader, lookup):
        if isinstance(page, str):
            listed.failed[url] = page
        elif page.records:
            if page.button and url in reader.plan.seeds:  # On a later page, it is the last page's dead link.
                listed.note = (
                    f'Items are missing: "{page.button}" on {url} has no address, and is not clicked. '
                    "Scrape the API behind it, which a browser's network panel shows."
                )
            yield page
        elif url in reader.plan.seeds:
            listed.failed[url] = "it has no such records"
        elif page.outline.page.json is None:
            listed.note = f"The listing ends at {url}, which has no records."


def _nothing_found(reader: ListingReader, lookup: Lookup) -> WebfootError:
    fetched = lookup(reader.plan.seeds[0])
    if fetched.error:
        return WebfootError(f"{fetched.url} gave no page: {fetched.error}.")
    if reader.listing_rules:
        return WebfootError(
            f"The rules give no records on {fetched.url}. If the site has changed, mend them with webfoot relearn."
        )
    if fetched.warning:
        return WebfootError(f"No listing was found on {fetched.url} ({fetched.warning}).")
    reason = explain_nothing([outline_of(fetched)], "list")
    return WebfootError(f"No listing was found on {fetched.url}. {reason}")


def _shown(layout: Layout, choices: Choices) -> Layout:
    """With the spare columns that were asked for by name."""
    if not choices.columns:
        return layout.showing(most=choices.max_columns)
    return layout.showing(
        {one.name: one.name for one in layout.columns if not one.spare or one.name in choices.columns}
    )


def _detail_layout(earlier: Layout | None, links: list[str], lookup: Lookup) -> Layout | None:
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
    if not outlines:
        return earlier
    return grown(earlier, outlines) if earlier else fit_layout(Subject(), outlines)[0]


def _item_pages(
    links: list[str], lookup: Lookup, failed: dict[str, str], progress: Progress
) -> Iterator[tuple[str, Fetched]]:
    for done, link in enumerate(links, 1):
        progress("items", done, len(links))
        if (page := lookup(link)).error:
            failed[link] = page.error
        else:
            yield link, page


def _details(
    source: Layout | Rules | None, pages: Iterable[tuple[str, Fetched]], failed: dict[str, str], workers: int
) -> Iterator[tuple[str, PlainRecord]]:
    groups = batches(pages, lambda one: len(one[1].content) + 200, 1 << 20)
    for link, record in map_in_order(partial(_read_details, source), groups, workers):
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


def _plan_join(
    source: Layout | Rules | None, listed: list[str], pairs: list[tuple[PlainRecord, PlainRecord]], choices: Choices
) -> dict[str, str]:
    """The column that each slot of the item pages goes to. Of discovered ones, only the best get a new column."""
    if not isinstance(source, Layout):
        return joining.plan_join(spread(pairs, 200), listed, source.slots if source else [])
    join = joining.plan_join(spread(pairs, 200), listed, [column.name for column in source.shown])
    if choices.columns or choices.max_columns == 0:
        return join
    room = max((choices.max_columns or MAX_COLUMNS) - len(listed), 0 if choices.max_columns else _LEAST_DETAIL_COLUMNS)
    new = [column.name for column in sorted(source.shown, key=lambda one: one.rank) if join[column.name] not in listed]
    return {slot: name for slot, name in join.items() if slot not in new[room:]}
