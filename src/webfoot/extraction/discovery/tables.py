"""Tables with a header or with spans. A record is a row or a column of the grid, and headers name its values."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from weakref import WeakKeyDictionary

from msgspec import Struct

from webfoot.extraction.discovery.findings import UNNAMED, RecordRegion
from webfoot.extraction.discovery.naming import distinct, tick_of
from webfoot.extraction.discovery.orientation import MOST_ROWS, runs_down
from webfoot.extraction.discovery.outline import Outline
from webfoot.extraction.discovery.table_rows import (
    Cells,
    are_notes,
    column_headers,
    is_all_headers,
    is_banner,
    looks_like_header,
    own_cells,
    shown_cells,
    with_headings_widened,
)
from webfoot.extraction.discovery.wording import folded
from webfoot.extraction.field_labels import may_be_label
from webfoot.extraction.text_types import are_alike, type_of
from webfoot.extraction.totals import total_rows
from webfoot.extraction.zones import is_called_advert
from webfoot.page import Node
from webfoot.page.tables import grids, header_rows

_WIDEST = 200
_MOST_HEADER_ROWS = 4
_JUDGED = 40
_Table = tuple[list[str], list[RecordRegion]]
_READ: WeakKeyDictionary[Outline, list[_Table]] = WeakKeyDictionary()


class Headed(Struct, tag="table"):
    """Finds the tables of a page that have about these column headers."""

    headers: list[str]

    def regions(self, outline: Outline) -> list[RecordRegion]:
        own = set(map(folded, self.headers))
        shares = [
            (len(own & (names := set(map(folded, headers)))) / len(own | names), regions)
            for headers, regions in _tables(outline)
        ]
        best = max((share for share, _ in shares), default=0)
        return [region for share, regions in shares if share >= max(0.4, best - 0.15) for region in regions]


def headed_tables(outline: Outline) -> Iterator[Headed]:
    for headers in dict.fromkeys(tuple(headers) for headers, _ in _tables(outline)):
        yield Headed(list(headers))


def table_nodes(outline: Outline) -> set[Node]:
    """The tables that this finder reads, and whose rows and cells are therefore no lists."""
    cells = (regions[0].children[0] for _, regions in _tables(outline))
    return {cell.cell.table for cell in cells if isinstance(cell, Node) and cell.cell}


def _tables(outline: Outline) -> list[_Table]:
    if outline not in _READ:
        _READ[outline] = _read_all(outline)
    return _READ[outline]


def _read_all(outline: Outline) -> list[_Table]:
    found = (
        [{column: cell for column, cell in enumerate(row[:_WIDEST]) if cell} for row in grid]
        for grid in grids(outline.page).values()
    )
    totals = total_rows(outline.page)
    return [table for grid in found if (table := _read(outline, grid, totals))]


def _read(outline: Outline, grid: list[Cells], totals: set[Node]) -> _Table | None:
    grid = with_headings_widened([row for row in grid if _shows_text(outline, row) and _group(row) != "tfoot"])
    grid = [
        row
        for row in grid
        if not (is_banner(row) and is_called_advert(outline.page, shown_cells(row)[0].parent or shown_cells(row)[0]))
    ]
    wide = [row for row in grid if not is_banner(row)]
    if len(wide) < 2:
        return None
    if titled := _titled_pairs(outline, grid):
        return titled
    top = wide[: header_rows([list(row.values()) for row in wide[: min(_MOST_HEADER_ROWS, len(wide) - 1)]])]
    if not top and looks_like_header(outline, wide):
        top = wide[:1]
    body = wide[len(top) :]
    if columns := _by_columns(outline, top, body):
        return columns
    if not top and not _has_values_that_span(body):
        return None
    rows = [row for row in body if row[max(row)].parent not in totals]
    if stacked := _stacked(outline, top, rows):
        return stacked
    headers = column_headers(outline, top, max(max(row) for row in wide) + 1)
    repeated = {_texts(outline, row) for row in top}
    regions: list[RecordRegion] = []
    if 2 * sum(map(is_all_headers, body)) < len(body):  # A header may come again with another first word.
        repeated |= {_texts(outline, row) for row in body if is_all_headers(row)}
    section, notes, alike = None, are_notes(outline, grid, body), _like_previous(outline, top, body)
    for row in grid:
        if is_banner(row):
            cell = shown_cells(row)[0]
            if notes and regions:
                regions[-1].children.append(cell)
                regions[-1].headers.append("notes")
            else:
                section = cell
        elif not (row[max(row)].parent in totals or row in top or _texts(outline, row) in repeated):
            cells = {column: cell for column, cell in row.items() if cell is not row.get(column - 1) or column in alike}
            regions.append(RecordRegion(list(cells.values()), [headers[column] for column in cells], section))
    return _side_by_side(list(dict.fromkeys(headers)), regions) if regions else None


def _like_previous(outline: Outline, top: list[Cells], body: list[Cells]) -> set[int]:
    """The columns that hold what the one before them does, so that a cell which spans both is a value of each.

    So it is with a price for two seasons, but not with "Lunch" across the room and the speaker.
    """
    spanned = {column for row in body for column, cell in row.items() if cell is row.get(column - 1)}
    alike = set()
    for column in spanned:
        rows = (row for row in body if column in row and row.get(column - 1) not in (None, row[column]))
        pairs = [(outline.text_of(row[column - 1]), outline.text_of(row[column])) for row in islice(rows, _JUDGED)]
        has_one_header = any(row.get(column) is row.get(column - 1) for row in top)
        if has_one_header or are_alike((left for left, _ in pairs), (right for _, right in pairs)):
            alike.add(column)
    return alike


def _titled_pairs(outline: Outline, grid: list[Cells]) -> _Table | None:
    """Records that are each a banner with their name, and under it rows of a label and a value. The labels recur."""
    regions: list[RecordRegion] = []
    for row in grid:
        cells = list(own_cells(row).values())
        if is_banner(row):
            regions.append(RecordRegion([shown_cells(row)[0]], ["Name"]))
        elif regions and len(cells) == 2 and may_be_label(label := outline.text_of(cells[0]).rstrip(" :")):
            regions[-1].children.append(cells[1])
            regions[-1].headers.append(label)
        else:
            return None
    regions = [region for region in regions if len(region.children) > 1]
    counts = Counter(label for region in regions for label in set(region.headers[1:]))
    usual = sum(count for count in counts.values() if count > len(regions) / 2)
    if len(regions) < 3 or usual < 0.7 * sum(len(region.headers) - 1 for region in regions):
        return None
    regions = [replace(region, headers=distinct(region.headers)) for region in regions]
    return list(dict.fromkeys(name for region in regions for name in region.headers)), regions


def _side_by_side(headers: list[str], regions: list[RecordRegion]) -> _Table:
    """A table whose whole header comes twice or more is a long one, cut up to save room."""
    width = next((n for n, name in enumerate(headers) if name == f"{headers[0]} 2"), 0)
    again = [f"{name} {n}" for n in range(2, len(headers) // (width or 1) + 1) for name in headers[:width]]
    if width < 2 or headers[0] == UNNAMED or headers[width:] != again or any(one.headers != headers for one in regions):
        return headers, regions
    parts = (
        replace(one, children=one.children[n : n + width], headers=headers[:width])
        for one in regions
        for n in range(0, len(headers), width)
    )
    return headers[:width], list(parts)


def _shows_text(outline: Outline, row: Cells) -> bool:
    return any(outline.between(cell.start, cell.end) for cell in row.values())


def _stacked(outline: Outline, top: list[Cells], body: list[Cells]) -> _Table | None:
    """Records of as many rows as the header has, if the rows take turns in their cells or their types of value."""
    height = len(top)
    if height < 2 or len(body) < 2 * height or len(body) % height:
        return None
    if any(own_cells(row).keys() != own_cells(top[number % height]).keys() for number, row in enumerate(body)):
        return None
    turns = [
        {
            tuple((column, type_of(outline.text_of(cell))) for column, cell in own_cells(row).items())
            for row in body[n::height]
        }
        for n in range(height)
    ]
    if not turns[0].isdisjoint(turns[1]):
        return None
    headers = distinct(outline.text_of(cell) or UNNAMED for row in top for cell in own_cells(row).values())
    return headers, [
        RecordRegion([cell for row in body[n : n + height] for cell in own_cells(row).values()], headers)
        for n in range(0, len(body), height)
    ]


def _by_columns(outline: Outline, top: list[Cells], body: list[Cells]) -> _Table | None:
    """A record for each column but the first, which names the values; None if the records are the rows."""
    width = len(body[0]) if body else 0
    if width < 3 or len(top) > 1 or any(list(row) != list(range(width)) for row in (*top, *body)):
        return None
    corner = outline.text_of((top or body)[0][0])
    if not (top or corner):
        top, body = body[:1], body[1:]
    are_marked = (bool(top) and not corner) or all(row[0].tag == "th" for row in body)
    offers = [_offer(outline, row[n]) for row in top for n in range(1, width)]
    are_offers = bool(offers) and all(offers)
    texts = ([outline.text_of(cell) or tick_of(cell) for cell in row.values()] for row in body)
    if not (are_offers or ((top or are_marked) and len(body) <= MOST_ROWS and runs_down(list(texts), are_marked))):
        return None
    heads = offers if are_offers else [[row[n] for row in top] for n in range(1, width)]
    headers = distinct([*("Name", "Price")[: len(heads[0])], *(outline.text_of(row[0]) or UNNAMED for row in body)])
    return headers, [RecordRegion([*head, *(row[n] for row in body)], headers) for n, head in enumerate(heads, 1)]


def _offer(outline: Outline, header: Node) -> list[Node]:
    """The elements of a header's name and of its price, if it has both."""
    numbers = outline.between(header.start, header.end)
    prices = [number for number in numbers if type_of(outline.texts[number]) == "price"]
    return (
        [outline.runs[number].node for number in (numbers[0], prices[0])] if prices and prices[0] > numbers[0] else []
    )


def _group(row: Cells) -> str:
    parent = row[max(row)].parent
    return parent.parent.tag if parent and parent.parent else ""


def _has_values_that_span(rows: list[Cells]) -> bool:
    """Whether several short cells reach into the next row. One long cell that does is a sidebar."""
    spanning = {cell for row in rows for cell in row.values() if cell.cell and cell.cell.rows > 1}
    regular = Counter(map(len, rows)).most_common(1)[0][1] >= 0.9 * len(rows)
    are_narrow = all(len(set(row.values())) == len(row) for row in rows)
    return regular and are_narrow and len(spanning) > 1 and all(0 < cell.end - cell.start < 80 for cell in spanning)


def _texts(outline: Outline, row: Cells) -> tuple[str, ...]:
    return tuple(outline.text[cell.start : cell.end].strip() for cell in row.values())
