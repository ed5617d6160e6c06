"""Examples from records as people give them: in Python or JSON, or as the rows of a sheet."""

import datetime
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import msgspec

from webfoot.errors import WebfootError
from webfoot.extraction.labels.cells import CELL_TYPES, choose_spellings, spellings
from webfoot.extraction.labels.occurrences import TEXT, Occurrences, Spot, fold
from webfoot.extraction.readings import Notation, infer_type, read
from webfoot.extraction.records import Example, Label, Position
from webfoot.extraction.rules import TYPED_PARTS
from webfoot.formats.sheets import CellValue, Sheet, SheetRow
from webfoot.page import Page
from webfoot.sources.resource import well_formed

_SHAPE = 'Write records as [{"slot": "value"}, ...], and a slot of several values as a list'
_NOTATIONS = (Notation(".", "month-first"), Notation(",", "day-first"))


def make_example(name: str, page: Page, records: Any, place: str, any_of: Any = (), ranges: Any = None) -> Example:
    """Check a page's records. Empty values are left out, and a number or a date is spelled as on the page.

    `ranges` says where values were marked: `{"0 price": [[start, end]]}` is for the price of the first record. A third
    item is the origin of a value that is not in the text.
    """
    records = [records] if isinstance(records, Mapping) else records
    if not isinstance(records, list | tuple) or not all(isinstance(record, Mapping) for record in records):
        raise WebfootError(f"{place}: its records are not a list of objects. {_SHAPE}.")
    any_of = [any_of] if isinstance(any_of, str) else any_of or ()
    if not isinstance(any_of, list | tuple | set) or not all(isinstance(slot, str) for slot in any_of):
        raise WebfootError(f'{place}: "any_of" must be a list of slot names.')
    positions = _positions(ranges or {}, place)
    labels = [_label(record, page, f"{place}, record {n + 1}", positions[str(n)]) for n, record in enumerate(records)]
    return Example(name, page, [label for label in labels if label.slots], frozenset(any_of))


def _positions(ranges: Any, place: str) -> dict[str, dict[str, list[Position]]]:
    """By the record's number, then by slot."""
    positions: dict[str, dict[str, list[Position]]] = defaultdict(dict)
    try:
        for key, found in msgspec.convert(ranges, dict[str, list[Position]]).items():
            number, _, slot = key.partition(" ")
            positions[number][slot] = found
    except msgspec.ValidationError as error:
        raise WebfootError(f'{place}: "ranges" is not like {{"0 price": [[12, 18]]}}: {error}.') from None
    return positions


def _label(record: Mapping[Any, Any], page: Page, place: str, marked: Mapping[str, list[Position]]) -> Label:
    slots, lists, positions = {}, set(), {}
    for key, given in record.items():
        slot, is_list = well_formed(str(key)).strip(), isinstance(given, list | tuple)
        values = [value for value in (given if is_list else [given]) if value is not None and value == value]  # No NaN.
        if not slot or not all(isinstance(value, CELL_TYPES) for value in values):
            raise WebfootError(f'{place}: "{slot}" must be a name for text or a list of texts. {_SHAPE}.')
        texts = [value if isinstance(value, str) else spellings(value, "", page)[0] for value in values]
        for text, position in zip(texts, marked.get(key, ()), strict=False):
            if position.start < position.end or position.origin != TEXT:
                positions[slot, text.strip()] = position
        if texts := [text.strip() for text in texts if fold(text)]:
            slots[slot] = texts
            lists |= {slot} if is_list else set()
    return Label(slots, place, frozenset(lists), positions)


def from_sheet(
    sheet: Sheet, page_column: str, open_pages: Callable[[dict[str, str]], dict[str, Page]]
) -> list[Example]:
    """A row is a record. One that names no page is on the page of the row above; one with only a page has no record.

    A column whose name starts with # holds notes, and is no slot; nor is one of typed readings. `open_pages` is given
    each page's name with the place of its first row.
    """
    places: dict[str, str] = {}
    rows: list[tuple[str, SheetRow]] = []
    for row in sheet.rows:
        if page_column not in row.cells and not rows:
            raise WebfootError(f'{row.place}: the column "{page_column}" is empty. Name the page of this record.')
        name = str(row.cells[page_column]) if page_column in row.cells else rows[-1][0]
        places.setdefault(name, row.place)
        rows.append((name, row))
    pages = open_pages(places)
    occurrences = {name: Occurrences(page) for name, page in pages.items()}
    columns = {
        slot: _column(
            [(row.cells.get(slot), row.number_formats.get(slot, ""), occurrences[name]) for name, row in rows]
        )
        for slot in sheet.columns
        if slot != page_column and not slot.startswith("#") and not _holds_readings(sheet, slot)
    }
    lists = {slot for slot, column in columns.items() if any(len(values) > 1 for values in column)}
    labels = defaultdict(list)
    for number, (name, row) in enumerate(rows):
        if slots := {slot: column[number] for slot, column in columns.items() if column[number]}:
            labels[name].append(Label(slots, row.place, frozenset(lists & slots.keys())))
    return [Example(name, pages[name], labels[name]) for name in places]


def _holds_readings(sheet: Sheet, column: str) -> bool:
    """Whether a column such as `price_number` says what `price` means, as `extract --typed` writes it.

    Its name does not tell: `order_date` may be a slot beside `order`. Half of its rows must agree, and not all, since a
    person who corrects a value leaves its reading as it was.
    """
    slot, _, part = column.rpartition("_")
    pairs = [(row.cells[slot], row.cells[column]) for row in sheet.rows if row.cells.keys() >= {slot, column}][:200]
    texts = [(_first_value(value), _first_value(reading)) for value, reading in pairs]
    if part not in TYPED_PARTS[infer_type([value for value, _ in texts])]:
        return False
    agreeing = sum(
        bool(_meanings(value, part) & ({reading} if part == "currency" else _meanings(reading, part)))
        for value, reading in texts
    )
    return 2 * agreeing >= len(texts)


def _first_value(cell: CellValue) -> str:
    return str(cell.date() if isinstance(cell, datetime.datetime) else cell).partition("|")[0].strip()


def _meanings(text: str, part: str) -> set[object]:
    types = [one for one, parts in TYPED_PARTS.items() if part in parts]
    return {getattr(read(text, one, notation), part, None) for one in types for notation in _NOTATIONS} - {None}


def _column(cells: Sequence[tuple[CellValue | None, str, Occurrences]]) -> list[list[str]]:
    """The values of each cell, spelled as on its page."""
    options = [[spellings(value, shown, on.page) for value in _values(cell, on)] for cell, shown, on in cells]
    chosen = iter(choose_spellings([one for cell in options for one in cell]))
    return [[next(chosen) for _ in cell] for cell in options]


def _values(cell: CellValue | None, occurrences: Occurrences) -> Sequence[CellValue]:
    """Bars, line breaks or semicolons separate several values, unless the page has the cell's text as it is.

    The items of a list stand on their page as they do in the cell, and are separated all the same.
    """
    if not isinstance(cell, str):
        return [] if cell is None else [cell]

    def is_there(text: str) -> bool:
        return bool(occurrences.in_text(text) or occurrences.out_of_sight(text))

    def spans_items(spot: Spot) -> bool:
        return bool(spot.node and spot.node.kind == "item" and "\n\n" in occurrences.page.text[spot.start : spot.end])

    for separator in "|\n;":
        parts = [part.strip() for part in cell.split(separator) if fold(part)]
        if len(parts) > 1 and (separator == "|" or all(map(is_there, parts))):
            is_list = separator == "\n" and any(map(spans_items, occurrences.in_text(cell)))
            if is_list or not is_there(cell):
                return parts
    return [cell] if fold(cell) else []
