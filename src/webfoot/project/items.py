"""The result of a scrape or a join: a row for each item, and what could not be had."""

import datetime
import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, overload

from webfoot.formats.sqlite import SqliteTable, write_tables

NOT_FETCHED = "it was not fetched"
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


def _some(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
