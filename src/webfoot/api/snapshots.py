"""The two sides of a comparison: their pages by a common key, their records, and what their crawls did not reach."""

import json
import logging
import os
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from webfoot.api.inputs import Inputs, lone_project, resources
from webfoot.api.pairing import page_keys
from webfoot.api.spool import Spool, spooled
from webfoot.errors import UsageError, WebfootError
from webfoot.extraction.record_changes import PlacedRecord
from webfoot.extraction.rules import Rules
from webfoot.formats.sheets import read_sheet
from webfoot.page.links import base_url
from webfoot.project import scraping
from webfoot.project.folder import Folder
from webfoot.project.labelling.corrected import corrected_items
from webfoot.project.reach import unreached
from webfoot.project.rule_sets import matches, rule_sets
from webfoot.sources import Resource
from webfoot.sources.resource import readable_pages
from webfoot.web import urls

_PAGE_KEYS = frozenset({"html", "content"})
_PAGE_NAME = re.compile(r"^https?://|\.(?:x?html?|json|txt)$")

_log = logging.getLogger(__name__)


@dataclass
class Side:
    pages: Spool
    project: Folder | None
    rows: list[dict[str, Any]] | None
    """Those of a file of records."""
    numbers: dict[str, int] = field(default_factory=dict)
    """Each page's place in `pages`, by its key."""
    unreached: set[str] = field(default_factory=set)
    """The keys of the other side's pages of which this one knows nothing."""

    def page(self, key: str) -> Resource | None:
        return self.pages[self.numbers[key]] if key in self.numbers else None

    def name(self, key: str) -> str | None:
        return self.pages.names[self.numbers[key]] if key in self.numbers else key or None


@contextmanager
def open_sides(old: Inputs, new: Inputs) -> Iterator[tuple[Side, Side]]:
    with ExitStack() as stack:
        sides = []
        for given in old, new:
            rows, project = _rows_of(given), lone_project(given)
            sides.append(Side(stack.enter_context(spooled(resources(given) if rows is None else ())), project, rows))
        before, after = sides
        if (before.rows is None) != (after.rows is None):
            raise UsageError("One of the two holds records and the other pages. Compare like with like.")
        for side, keys in zip(sides, page_keys(before.pages.names, after.pages.names), strict=True):
            side.numbers = {key: number for number, key in enumerate(keys)}
        for side, other in (before, after), (after, before):
            side.unreached = _unreached(side, other)
        yield before, after


def _unreached(side: Side, other: Side) -> set[str]:
    missing = {other.pages.names[number]: key for key, number in other.numbers.items() if key not in side.numbers}

    def links_of(url: str) -> Iterator[str]:
        for _, page in readable_pages([other.pages[other.numbers[missing[url]]]]):
            base = base_url(page.document, url) if page.document else url
            yield from (urls.clean(link) for written in page.links if (link := urls.address(written, base)))
            if page.json is not None:  # An API's further pages are not written as links.
                yield from missing

    return {missing[url] for url in unreached(side.project, missing, links_of)} if side.project and missing else set()


def record_tables(
    before: Side, after: Side, rules: Rules | None
) -> Iterator[tuple[str, list[PlacedRecord], list[PlacedRecord]]]:
    """Each table's name, and its old and new records. A rule set that one project lacks is taken from the other."""
    if before.rows is not None and after.rows is not None:
        yield "records", *_placed(before.rows, after.rows)
        return
    if rules is None and all(side.project and scraping.load_plan(side.project) for side in (before, after)):
        yield "items", _items(before, after), _items(after, before)
    old, new = (
        {"rules": rules} if rules else rule_sets(side.project) if side.project else {} for side in (before, after)
    )
    for name in old | new:
        was, now = _extracted(before, old.get(name) or new[name]), _extracted(after, new.get(name) or old[name])
        shared = {record.page for record in was} & after.numbers.keys()
        silent = shared - {record.page for record in now}
        if 2 * len(silent) > len(shared):
            _log.warning(
                'The rules "%s" give nothing on %s pages that gave records before, so those are not compared. '
                "If the site has changed, mend them: webfoot relearn RULES OLD NEW -o RULES",
                name,
                f"{len(silent):,}",
            )
            was = [record for record in was if record.page not in silent]
        yield name, was, now


def _extracted(side: Side, rules: Rules) -> list[PlacedRecord]:
    bound = ((key, side.pages[number]) for key, number in side.numbers.items())
    return [
        PlacedRecord(key, record)
        for key, resource in bound
        if matches(rules.match, resource)
        for _, page in readable_pages([resource])
        for record in rules.extract(page)
    ]


def _items(side: Side, other: Side) -> list[PlacedRecord]:
    assert side.project
    assert other.project
    items = scraping.with_columns_of(other.project, side.project, corrected_items(side.project, labels=False))
    keys = {side.pages.names[number]: key for key, number in side.numbers.items()}
    return [
        PlacedRecord(
            keys.get(page, page),
            {name: value for name, value in row.items() if value is not None},
            frozenset(items.detail_columns if link in items.failed_items else ()),
            link,
        )
        for row, (page, link) in zip(items.rows, items.sources, strict=True)
    ]


def _rows_of(given: Inputs) -> list[dict[str, Any]] | None:
    """The rows of a sheet or of JSON Lines, unless they are pages."""
    if not isinstance(given, os.PathLike) or not (path := Path(given)).is_file():
        return None
    suffix = path.suffix.lower()
    if suffix in (".csv", ".tsv", ".xlsx"):
        sheet = read_sheet(path)
        return (
            None
            if _are_pages(set(sheet.columns))
            else [{name: str(value) for name, value in row.cells.items()} for row in sheet.rows]
        )
    if suffix not in (".jsonl", ".ndjson"):
        return None
    rows: list[dict[str, Any]] = []
    with path.open("rb") as file:
        for number, line in enumerate(file, 1):
            row = None
            with suppress(ValueError, RecursionError):
                row = json.loads(line)
            if not isinstance(row, dict) and line.strip():
                raise WebfootError(f"{path}, line {number}: it is not a JSON object. Mend or delete the line.")
            if row and not rows and _are_pages(set(row)):
                return None
            rows += [row] if row else []
    return rows


def _are_pages(keys: set[str]) -> bool:
    return bool(keys & _PAGE_KEYS) or ("text" in keys and keys <= {"text", "id", "url", "title", "date", "lang"})


def _placed(*sides: list[dict[str, Any]]) -> tuple[list[PlacedRecord], list[PlacedRecord]]:
    """The records of two files, by the keys of their pages."""
    old, new = map(_by_page, sides)
    keys = page_keys(list(old), list(new))
    was, now = (
        [
            PlacedRecord(key, {name: one for name, one in record.items() if one is not None})
            for key, own in zip(names, pages.values(), strict=True)
            for record in own
        ]
        for names, pages in zip(keys, (old, new), strict=True)
    )
    return was, now


def _by_page(rows: list[dict[str, Any]]) -> dict[str, list[dict[str, Any]]]:
    """Rows are `{id, records}`, or flat. In the sheets of `extract` and `discover`, the first column names the page."""
    column = next(iter(rows[0]), "") if rows else ""
    names_pages = column in ("id", "page") and all(_PAGE_NAME.search(str(row.get(column))) for row in rows)
    pages: dict[str, list[dict[str, Any]]] = defaultdict(list)
    for row in rows:
        if isinstance(records := row.get("records"), list):
            pages[str(row.get("id", ""))] += (record for record in records if isinstance(record, dict))
        else:
            pages[str(row.pop(column)) if names_pages else ""].append(row)
    return pages
