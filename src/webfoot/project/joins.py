"""A project's rule set for a listing, joined to the one for its items' pages."""

from contextlib import ExitStack
from typing import Any

from webfoot.errors import UsageError
from webfoot.extraction import joining
from webfoot.extraction.discovery.layouts import spread
from webfoot.project import crawling
from webfoot.project.folder import Folder
from webfoot.project.items import Items
from webfoot.project.rule_sets import load, rule_file
from webfoot.project.stages import records
from webfoot.selection import Selection
from webfoot.web import urls


def join_records(project: Folder, listing: str, detail: str, on: str | None) -> Items:
    """Join as `Project.join_records` describes."""
    listed, pages = _records(project, listing)
    detailed, item_pages = _records(project, detail)
    rows = [row for own in pages.values() for row in own]
    if on is not None and on not in listed:
        raise UsageError(f'The rules "{listing}" have no slot "{on}". They have: {", ".join(listed)}.')
    if not (slot := on or joining.link_slot(rows, listed)) and rows:
        raise UsageError(
            f'No slot of the rules "{listing}" holds the link to an item\'s page. Label one, and learn again.'
        )
    details = {_key(page): own[0] for page, own in item_pages.items()}
    seen, repeats, failed = joining.SeenItems(), 0, {}
    found: list[tuple[dict[str, Any], dict[str, Any], tuple[str, str | None]]] = []
    with ExitStack() as stack:
        stored = stack.enter_context(crawling.stored_pages(project)) if crawling.has_crawl(project) else None
        # Rules for a listing may also fit the related items on an item's page.
        linked = {_key(link) for page, own in pages.items() for link in _links(own, slot, page) if link}
        listings = {page: own for page, own in pages.items() if not (_key(page) in details and _key(page) in linked)}
        for page, own in listings.items():
            links = _links(own, slot, page)
            for row, link, is_new in zip(own, links, seen.add_page(own, links), strict=True):
                if not is_new:
                    repeats += 1
                    continue
                values = details.get(_key(link or ""))
                if link and values is None:
                    fetched = stored.lookup(link) if stored else None
                    values = details.get(_key(fetched.url)) if fetched else None
                    if values is None:
                        failed[link] = (fetched and fetched.error) or f'the rules "{detail}" give nothing for it'
                found.append((row, values or {}, (page, link)))
    plan = joining.plan_join(spread([(row, values) for row, values, _ in found if values], 200), listed, detailed)
    columns = list(dict.fromkeys([*listed, *plan.values()]))
    flat = [dict.fromkeys(columns) | joining.join(row, values, plan) for row, values, _ in found]
    sources = [source for _, _, source in found]
    return Items(
        flat,
        columns,
        len(listings),
        repeats,
        {},
        failed,
        sources,
        columns[len(listed) :],
        crawling.snapshot_time(project),
    )


def _records(project: Folder, name: str) -> tuple[list[str], dict[str, list[dict[str, Any]]]]:
    """A rule set's slots, and its records by their page."""
    slots = load(rule_file(project, name)).slots
    pages: dict[str, dict[int, dict[str, Any]]] = {}
    for value in records.records(project, name, True, Selection()):
        record = pages.setdefault(value["page"], {}).setdefault(value["record"], {})
        if value["item"] is None:
            record[value["slot"]] = value["text"]
        else:
            record.setdefault(value["slot"], []).append(value["text"])
    return slots, {page: list(own.values()) for page, own in pages.items()}


def _links(rows: list[dict[str, Any]], slot: str | None, page: str) -> list[str | None]:
    return joining.without_sessions([joining.item_address(row, slot, page) for row in rows])


def _key(page: str) -> str:
    return urls.canonical(page) if "://" in page else page
