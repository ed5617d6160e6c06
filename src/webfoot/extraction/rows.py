"""Records as flat rows, for formats that cannot nest."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import fields
from typing import Any

from webfoot.extraction.readings import TypedValue
from webfoot.extraction.records import DETAILS

FlatRow = dict[str, Any]

VALUE_COLUMNS = ("slot", "item", *DETAILS, *(field.name for field in fields(TypedValue)))


def tabulate(pages: Iterable[FlatRow], columns: Sequence[str], details: bool) -> tuple[list[str], Iterator[FlatRow]]:
    """The header and the rows for pages `{id, records}`: a row for each record or, with `details`, for each value.

    The page's column is `id`, or `page` beside a slot of that name, so that the rows can be read again as labels.
    """
    key = "page" if "id" in columns else "id"
    while key in columns:
        key += "_"
    numbered = ((page["id"], number, record) for page in pages for number, record in enumerate(page["records"], 1))
    if not details:
        return [key, *columns], ({key: name} | record for name, _, record in numbered)
    rows = ({"id": name, "record": number} | row for name, number, record in numbered for row in value_rows(record))
    return ["id", "record", *VALUE_COLUMNS], rows


def flat_rows(pages: Iterable[FlatRow], columns: Sequence[str], details: bool = False) -> Iterator[FlatRow]:
    """The rows of `tabulate`, each with every column, so that a data frame has them all and in order."""
    header, rows = tabulate(pages, columns, details)
    empty = dict.fromkeys(header)
    return (empty | row for row in rows)


def value_rows(record: Mapping[str, Any]) -> list[FlatRow]:
    """A row for each value of a detailed record. `item` numbers the values of a list, from 1."""
    return [
        {"slot": slot, "item": item} | value
        for slot, found in record.items()
        for item, value in (enumerate(found, 1) if isinstance(found, list) else [(None, found)])
    ]
