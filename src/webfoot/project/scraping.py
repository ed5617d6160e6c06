"""Scraping: the spider follows a listing and its items' links, and the rows are read from the stored pages."""

import os
from collections.abc import Iterator, Sequence
from contextlib import nullcontext, suppress
from dataclasses import replace
from typing import Any

import msgspec

from webfoot.crawl.fetched import Fetched
from webfoot.crawl.frontier import QueuedUrl, Role
from webfoot.crawl.seeds import read_seeds
from webfoot.errors import UsageError, WebfootError
from webfoot.files import replacing
from webfoot.project import crawling
from webfoot.project.folder import Folder
from webfoot.project.item_rows import read_items, walk
from webfoot.project.items import Items
from webfoot.project.listings import FORMAT, ITEM, LISTING, ListingReader, ScrapePlan, ScrapeRequest
from webfoot.web import urls
from webfoot.web.http import Response


def scrape(
    project: Folder, seeds: Sequence[str], request: ScrapeRequest, since: str | os.PathLike[str] | None, **options: Any
) -> Items:
    """Crawl and read as `webfoot.scrape` describes. `options` are those of `crawling.crawl`."""
    earlier = load_plan(project) or (load_plan(Folder(since)) if since else None)
    if not seeds and not earlier:
        raise UsageError("Give the address of a listing, or a project that has been scraped into.")
    addresses = [seed.url for seed in read_seeds(seeds, False)]
    if earlier and (request == earlier.request or (not seeds and request == ScrapeRequest())):
        plan = msgspec.structs.replace(earlier, seeds=addresses or earlier.seeds)
    else:
        plan = ScrapePlan(FORMAT, addresses or (earlier.seeds if earlier else []), request)
    reader = ListingReader(plan)
    if crawling.has_crawl(project):
        with project.crawling():
            _queue_known(project, reader)
    guide = _Guide(project, reader)
    summary = crawling.crawl(project, seeds or plan.seeds, since=since, guide=guide, as_before=not seeds, **options)
    with project.lock():
        return _items(project, reader, str(summary) if summary.idle or summary.problems or summary.notes else "")


def items(project: Folder) -> Items:
    """The rows of the project's scrape, from its pages as they are now."""
    project.require()
    if not (plan := load_plan(project)) or not crawling.has_crawl(project):
        raise WebfootError(f"{project.path} has not been scraped into. Run: webfoot scrape URL -p {project.path}")
    with suppress(OSError, msgspec.DecodeError):
        state, found = msgspec.json.decode(project.items.read_bytes(), type=tuple[str, Items])
        if state == _state(project):
            return found
    with nullcontext() if project.is_read_only() else project.lock():
        return _items(project, ListingReader(plan), "")


def with_columns_of(later: Folder, project: Folder, found: Items) -> Items:
    """A project's rows with the columns that a `later` snapshot has gained, as its own pages fill them.

    A value may have been on its pages all along, and too rare for a column.
    """
    own, plan = load_plan(project), load_plan(later)
    if not (own and plan and own.request == plan.request and own.links == plan.links):
        return found
    had = items(project).columns
    if not (gained := [name for name in items(later).columns if name not in had and name not in found.columns]):
        return found
    reader = ListingReader(msgspec.structs.replace(plan, seeds=own.seeds))
    with crawling.stored_pages(project) as pages:
        again = read_items(reader, pages.lookup, project.workers.count, project.progress)
    if again.sources != found.sources:  # Corrections have added or dropped rows.
        return found
    return replace(
        found,
        rows=[row | {name: more.get(name) for name in gained} for row, more in zip(found, again, strict=True)],
        columns=[*found.columns, *gained],
        detail_columns=[*found.detail_columns, *(name for name in again.detail_columns if name in gained)],
    )


def load_plan(project: Folder) -> ScrapePlan | None:
    if not project.scrape_plan.is_file():
        return None
    try:
        plan = msgspec.json.decode(project.scrape_plan.read_bytes(), type=ScrapePlan)
    except msgspec.DecodeError as error:
        raise WebfootError(f"{project.scrape_plan} is damaged ({error}). Delete it, and scrape again.") from None
    if plan.format > FORMAT:
        raise WebfootError(f"{project.scrape_plan} was written by a later webfoot. Upgrade webfoot.")
    return plan


def _save_plan(project: Folder, plan: ScrapePlan) -> None:
    with replacing(project.scrape_plan) as partial:
        partial.write_bytes(msgspec.json.encode(plan))


def _items(project: Folder, reader: ListingReader, note: str) -> Items:
    with crawling.stored_pages(project) as pages:
        found = read_items(reader, pages.lookup, project.workers.count, project.progress)
    found = replace(found, fetched=crawling.snapshot_time(project))
    if not project.is_read_only():
        _save_plan(project, reader.plan)
        with replacing(project.items) as partial:
            partial.write_bytes(msgspec.json.encode((_state(project), found)))
    return replace(found, note="\n".join(filter(None, (note, found.note))))


def _state(project: Folder) -> str:
    """What the saved rows were made from."""
    with crawling.stored_pages(project) as pages:
        return f"{pages.frontier.note('committed')} {project.scrape_plan.stat().st_size}"


def _queue_known(project: Folder, reader: ListingReader) -> None:
    """Queue what the stored pages of the listing lead to: an earlier run may have been told to follow less."""
    with crawling.stored_pages(project) as pages:
        for url, page in walk(reader, pages.lookup):
            wanted = [(url, LISTING)] * (url not in reader.plan.seeds) if isinstance(page, str) else reader.wanted(page)
            for target, depth in wanted:
                entry = QueuedUrl(urls.without_tracking(target), depth, Role.LINK)
                pages.frontier.add(pages.frontier.host_number(urls.site(target)), entry)
        pages.frontier.commit()


class _Guide:
    """Tells the spider where a page of the listing leads."""

    def __init__(self, project: Folder, reader: ListingReader) -> None:
        self._project, self._reader = project, reader
        self._seen: set[int] = set()

    def __call__(self, url: str, depth: int, response: Response) -> Iterator[tuple[str, int]]:
        if depth >= ITEM:
            return
        had_layout = self._reader.plan.links
        page = self._reader.read(Fetched.of(url, response))
        if self._reader.plan.links is not had_layout or not self._seen:
            _save_plan(self._project, self._reader.plan)
        if page.fingerprint not in self._seen:  # Some sites answer every page past the last with the last.
            self._seen.add(page.fingerprint)
            yield from self._reader.wanted(page)
