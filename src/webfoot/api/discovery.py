"""Records from pages, with no labels."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, overload

from webfoot.api.inputs import Inputs, resources
from webfoot.api.pool import map_batches
from webfoot.api.spool import spooled
from webfoot.arguments import check_counts
from webfoot.errors import WebfootError
from webfoot.extraction.discovery import templates
from webfoot.extraction.discovery.choices import Choices, ColumnNames, explain_nothing
from webfoot.extraction.discovery.layouts import Finder, Layout, plain, spread
from webfoot.extraction.discovery.outline import Outline
from webfoot.extraction.discovery.teaching import rules_for
from webfoot.extraction.discovery.templates import PageGroup
from webfoot.extraction.rows import flat_rows
from webfoot.extraction.rules import Rules
from webfoot.sources import Resource
from webfoot.sources.resource import readable_pages

SAMPLE = 40
"""How many pages the tables are looked for in. The others are only read."""


@dataclass(frozen=True, slots=True)
class FoundTable:
    """One of the tables that `discover` found, as its first pages show it."""

    number: int
    """What to give as `table` to get it."""
    kind: str
    columns: list[str]
    pages: int
    """How many of the pages that were searched have its template."""
    records: list[dict[str, Any]]
    """Those of its first page that has any."""


@dataclass(frozen=True)
class Discovery(Sequence[dict[str, Any]]):
    """What `discover` found. It is a sequence of rows `{id, records}`, one for each page, as `extract_all` gives."""

    kind: str | None
    """"list" or "detail"; None if nothing was found."""
    columns: list[str]
    spare_columns: list[str]
    """Further columns, which `columns` or `max_columns` can ask for."""
    table: int
    table_count: int
    other_pages: int
    """How many pages have another template than this table's, and so give no records."""
    reason: str | None
    """Why there are no records."""
    _pages: list[dict[str, Any]] = field(repr=False)
    _tables: list[tuple[PageGroup, Finder]] = field(repr=False, compare=False)
    _layout: Layout | None = field(repr=False, compare=False)
    _names: dict[Outline, str] = field(repr=False, compare=False)

    @overload
    def __getitem__(self, index: int) -> dict[str, Any]: ...
    @overload
    def __getitem__(self, index: slice) -> list[dict[str, Any]]: ...
    def __getitem__(self, index: int | slice) -> Any:
        return self._pages[index]

    def __len__(self) -> int:
        return len(self._pages)

    @property
    def rows(self) -> list[dict[str, Any]]:
        """A flat row for each record, with its page's `id` and every column: `pandas.DataFrame(found.rows)`."""
        return list(flat_rows(self._pages, self.columns))

    def tables(self) -> list[FoundTable]:
        """All the tables that were found, this one included."""
        return [_preview(number, *table) for number, table in enumerate(self._tables, 1)]

    def rules(self) -> Rules:
        """Ordinary rules for these columns, learned from a few of the pages. One that they cannot hold is named."""
        if not self._layout or not any(page["records"] for page in self._pages):
            raise WebfootError("No records were found, so there are no rules to save.")
        group, finder = self._tables[self.table - 1]
        pages = zip(group.survey.outlines, group.survey.table(finder)[1], strict=True)
        return rules_for(
            [(self._names[outline], outline.page, self._layout.records(rows)) for outline, rows in pages], self.columns
        )


def discover(
    inputs: Inputs,
    *,
    kind: str | None = None,
    table: int = 1,
    columns: ColumnNames | None = None,
    max_columns: int | None = None,
    workers: int = 1,
) -> Discovery:
    """Find the main records of a list page, or of several pages of one template, with no labels.

    Args:
        kind: "list" if each page has several records, or "detail" if it is about one thing. Default: decide.
        table: Which of the tables that were found to give, from 1.
        columns: The columns to keep, in order. To rename them, `{found name: new name}`.
        max_columns: How many of the best columns to give; 0 for all. Default: the useful ones, at most 25.

    >>> discover("<table><tr><th>City<th>Low<tr><td>Oslo<td>-4<tr><td>Rome<td>11</table>")[0]["records"]
    [{'city': 'Oslo', 'low': '-4'}, {'city': 'Rome', 'low': '11'}]
    """
    check_counts(max_columns=max_columns)
    choices = Choices.of(kind, table, columns, max_columns)
    with spooled(resources(inputs)) as spool:
        sampled = {number: spool[number] for number in spread(range(len(spool)), SAMPLE)}
        sample = {number: Outline(page) for number, one in sampled.items() for _, page in readable_pages([one])}
        names = {outline: sampled[number].id for number, outline in sample.items()}
        groups = templates.group_by_template(list(names))
        tables = templates.all_tables(groups, choices.kind)
        group, finder = tables[choices.table_index(len(tables))] if tables else (None, None)
        if not (group and finder and group.survey.table(finder)[0].shown):
            pages: list[dict[str, Any]] = [{"id": one.id, "records": []} for one in spool]
            reason = explain_nothing(list(names), choices.kind)
            return Discovery(None, [], [], table, len(tables), 0, reason, pages, tables, None, names)
        found, rows = group.survey.table(finder)
        layout = choices.applied_to(found)
        known: dict[Outline | None, list[dict[str, Any]]] = {
            outline: list(map(plain, layout.records(own)))
            for outline, own in zip(group.survey.outlines, rows, strict=True)
        }
        marks = [group.marks, *(other.marks for other in groups if other is not group)]
        rest = (spool[number] for number in range(len(spool)) if number not in sampled)
        read = map_batches(partial(_read_batch, layout, marks), rest, workers)
        results = [(sampled[n].id, known.get(sample.get(n))) if n in sampled else next(read) for n in range(len(spool))]
    pages = [{"id": name, "records": records or []} for name, records in results]
    shown = [column.name for column in layout.shown]
    taken = {*shown, *(choices.columns or ())}
    spare = [column.name for column in found.columns if column.name not in taken]
    others = sum(records is None for _, records in results)
    return Discovery(layout.kind, shown, spare, table, len(tables), others, None, pages, tables, layout, names)


def _read_batch(
    layout: Layout, marks: list[list[frozenset[str]]], batch: list[Resource]
) -> Iterator[tuple[str, list[dict[str, Any]] | None]]:
    """The records of each page, or None if it is of another template than the first."""
    for one in batch:
        outlines = [Outline(page) for _, page in readable_pages([one])]
        yield (
            one.id,
            layout.read(outlines[0]) if outlines and templates.is_of_first(outlines[0], marks, layout.finder) else None,
        )


def _preview(number: int, group: PageGroup, finder: Finder) -> FoundTable:
    layout, rows = group.survey.table(finder)
    records = next(filter(None, map(layout.records, rows)), [])
    return FoundTable(
        number, layout.kind, [column.name for column in layout.shown], len(rows), list(map(plain, records))
    )
