"""A layout reads one table from any page of a template: where its records are, and which values are columns."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from webfoot.extraction.copies import copies_among
from webfoot.extraction.discovery import alignment, contents, releases
from webfoot.extraction.discovery.adverts import without_adverts
from webfoot.extraction.discovery.columns import Candidate, Column, Found, candidates
from webfoot.extraction.discovery.contents import Contents
from webfoot.extraction.discovery.detail_columns import detail_columns
from webfoot.extraction.discovery.details import Subject
from webfoot.extraction.discovery.findings import RecordRegion, Row
from webfoot.extraction.discovery.list_columns import list_columns
from webfoot.extraction.discovery.lists import Repeat
from webfoot.extraction.discovery.naming import column_name, distinct, field_word
from webfoot.extraction.discovery.objects import ObjectFinder
from webfoot.extraction.discovery.outline import Outline
from webfoot.extraction.discovery.places import Place
from webfoot.extraction.discovery.ranking import Locator
from webfoot.extraction.discovery.record_values import read
from webfoot.extraction.discovery.releases import Releases
from webfoot.extraction.discovery.sections import mark_sections
from webfoot.extraction.discovery.strays import widened
from webfoot.extraction.discovery.tables import Headed
from webfoot.page import Node

Finder = Repeat | Headed | Contents | Releases | ObjectFinder | Subject
PageKind = Literal["list", "detail"]
T = TypeVar("T")
MAX_COLUMNS = 25
_FITTED_RECORDS = 60
_JUDGED_RECORDS = 2000
_LEAST_MERIT = {"list": 0.16, "detail": 0.3}


class Layout(Struct):
    """Plain data, so that a project can keep it and a later run gives the same columns."""

    finder: Finder
    places: Place | None = None
    columns: list[Column] = []
    refits: list[Place] = []
    """The places of later pages that had values of a new kind."""

    @property
    def kind(self) -> PageKind:
        return "detail" if isinstance(self.finder, Subject) else "list"

    @property
    def shown(self) -> list[Column]:
        return [column for column in self.columns if not column.spare]

    def rows(self, outline: Outline) -> list[Row]:
        if isinstance(self.finder, Subject):
            return [self.finder.row(outline)]
        if isinstance(self.finder, Contents | Releases):
            return self.finder.rows(outline)
        if isinstance(self.finder, ObjectFinder):
            return self.finder.rows(outline.page)
        return [self._row(outline, region) for region in _regions(self.finder, outline)]

    def _row(self, outline: Outline, region: RecordRegion) -> Row:
        row = read(self.places or Place(), outline, region)
        for number, places in enumerate(self.refits):
            row |= {refitted_key(number, key): found for key, found in read(places, outline, region).items()}
        return row

    def read(self, outline: Outline) -> list[dict[str, Any]]:
        """A page's records, each `{column: text or [texts]}`."""
        return [plain(record) for record in self.records(self.rows(outline))]

    def showing(self, names: Mapping[str, str] | None = None, most: int | None = None) -> "Layout":
        """With just the columns in `names`, in that order and under their new names; or with the best `most`."""
        if names is not None:
            known = {column.name: column for column in self.columns}
            return replace(self, columns=[replace(known[old], name=new, spare=False) for old, new in names.items()])
        if most is None:
            return self
        return replace(self, columns=[replace(column, spare=0 < most <= column.rank) for column in self.columns])

    def record(self, row: Row) -> dict[str, Found]:
        return {column.name: found for column in self.columns if not column.spare and (found := column.value(row))}

    def records(self, rows: Sequence[Row]) -> list[dict[str, Found]]:
        return list(filter(None, map(self.record, rows)))


def refitted_key(refit: int, key: str) -> str:
    return f"{refit} {key}"


def plain(record: Mapping[str, Found]) -> dict[str, Any]:
    return {
        name: [one.text for one in found] if isinstance(found, list) else found.text for name, found in record.items()
    }


def fit_layout(finder: Finder, outlines: Sequence[Outline]) -> tuple[Layout, list[list[Row]]]:
    layout = Layout(finder)
    if isinstance(finder, Repeat | Headed):
        layout.places = alignment.fit(
            _varied([(outline, one) for outline in outlines for one in _regions(finder, outline)])
        )
    pages = [layout.rows(outline) for outline in outlines]
    sample = spread(
        [(outline, row) for outline, own in zip(outlines, pages, strict=True) for row in own], _JUDGED_RECORDS
    )
    owners, rows = [outline for outline, _ in sample], [row for _, row in sample]
    if isinstance(finder, ObjectFinder | Contents | Releases) or outlines[0].page.json is not None:
        found = _named_columns(rows)
    else:
        found = detail_columns(rows, owners) if isinstance(finder, Subject) else list_columns(rows, owners)
    best = sorted(found, key=lambda one: -one.merit)
    for rank, one in enumerate(best):
        one.column.rank, one.column.spare = rank, one.merit < _LEAST_MERIT[layout.kind] or rank >= MAX_COLUMNS
    # Of the columns that have one name, the well-filled ones are numbered from left to right.
    named = sorted(found, key=lambda one: (one.column.spare, one.extra, 2 * len(one.values) < len(rows)))
    for one, name in zip(named, distinct(one.column.name or "text" for one in named), strict=True):
        one.column.name = name
    if isinstance(finder, Contents | Releases):
        order = contents.COLUMNS if isinstance(finder, Contents) else releases.COLUMNS
        found.sort(key=lambda one: order.index(one.column.name))
    layout.columns = [one.column for one in found]
    return layout, pages


def spread(items: Sequence[T], most: int) -> Sequence[T]:
    """At most so many, evenly spaced."""
    return items if len(items) <= most else [items[number * len(items) // most] for number in range(most)]


def _varied(regions: list[tuple[Outline, RecordRegion]]) -> list[tuple[Outline, RecordRegion]]:
    """A sample of the records, with the first few that have each style of text, however rare."""
    sample, seen = set(spread(range(len(regions)), _FITTED_RECORDS)), Counter[str]()
    for number, (outline, region) in enumerate(regions):
        runs = outline.between(min(one.start for one in region.children), region.children[-1].end)[:200]
        styles = {outline.run_styles[run] for run in runs} | set(region.headers)
        if len(sample) < 5 * _FITTED_RECORDS and any(seen[style] < 3 for style in styles):
            sample.add(number)
            seen.update(styles)
    return [regions[number] for number in sorted(sample)]


def _regions(finder: Locator, outline: Outline) -> list[RecordRegion]:
    regions = widened(outline, finder.regions(outline))
    copies = copies_among(
        outline.page, [[one for one in region.children if isinstance(one, Node)] for region in regions]
    )
    regions = [region for number, region in enumerate(regions) if number not in copies]
    mark_sections(outline, regions)
    return without_adverts(outline, regions)


def _named_columns(rows: Sequence[Row]) -> list[Candidate]:
    """For values that come with names, as in JSON. If there are too many, the nested and the constant ones go."""
    found = [one for one in candidates(rows) if not one.column.keys[0].rpartition(".")[2].startswith("__")]
    for one in found:
        name = one.column.name = column_name(one.sample.label)
        known = bool(field_word(name)) or name in ("url", "link")
        worth = 0.3 if one.is_constant else 1.5 if known else 0.6 if one.type == "website" else 1
        one.merit = _LEAST_MERIT["detail"] + worth * len(one.values) / len(rows) * 0.7 ** one.sample.label.count(" ")
    return found
