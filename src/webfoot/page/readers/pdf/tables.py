"""Finding a PDF's tables, whose cells may have several lines.

Programs draw a table cell by cell. So a row is a chain of pieces of text that go down one cell, and then jump up and
to the right into the next. Columns of prose make such a jump too, but only once on a page.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from webfoot.page.readers.pdf.lines import BULLET, ENUMERATOR, TextLine

# Distances are in ems.
_LEADING = 1.45
_NEXT_PARAGRAPH = 2.8
_ALIGNED = 0.3
_MOST_LINES = 30
"""Of one cell."""
_NEARBY_ROWS = 3

CellLines = list[TextLine]


@dataclass(slots=True)
class TableRow:
    cells: list[CellLines]
    """By column, with no lines for an empty cell."""
    start: int
    end: int
    """The lines of the page that it takes."""


def with_rows(lines: Sequence[TextLine], leading: float) -> Iterator[Sequence[TextLine] | TableRow]:
    """The rows of tables and the runs of other lines, in their order. `leading` is that of the document's prose."""
    leading = max(_LEADING, 1.1 * leading)
    others: list[TextLine] = []
    for _, of_page in groupby(lines, lambda line: line.page):
        page, done = list(of_page), 0
        for row in _rows(page, leading):
            if before := others + page[done : row.start]:
                yield before
            yield row
            others, done = [], row.end
        others += page[done:]
    if others:
        yield others


def _rows(page: list[TextLine], leading: float) -> list[TableRow]:
    """A chain is a row if another one near it has the same columns."""
    pieces = [(number, piece) for number, line in enumerate(page) for piece in line.cells()]
    chains = [row for row in _chains(pieces, leading) if _may_be_row(row.cells)]
    tables: list[list[TableRow]] = []
    for row in chains:
        if tables and any(_share_columns(row, other) for other in tables[-1][-_NEARBY_ROWS:]):
            tables[-1].append(row)
        else:
            tables.append([row])
    return [row for table in tables if len(table) > 1 for row in _in_columns(table, leading)]


def _chains(pieces: list[tuple[int, TextLine]], leading: float) -> Iterator[TableRow]:
    """`pieces` are the cells of each line, with its number."""
    lines, free, at = [piece for _, piece in pieces], 0, 1
    while at < len(lines):
        if not _is_beside(lines[at], [lines[at - 1]]):
            at += 1
            continue
        cells, end = _following_cells(lines, at, leading)
        start = _start_of_first_cell(lines, free, at, cells[0], leading)
        is_whole = (not start or pieces[start - 1][0] < pieces[start][0]) and (
            end == len(lines) or pieces[end - 1][0] < pieces[end][0]
        )
        if is_whole and _is_beside(lines[at], lines[start:at]):
            yield TableRow([lines[start:at], *cells], pieces[start][0], pieces[end - 1][0] + 1)
            free, at = end, end
        at += 1


def _is_beside(line: TextLine, cell: CellLines) -> bool:
    """Whether `line` may open the next cell."""
    last = cell[-1]
    rise = (last.baseline - line.baseline) / line.size
    lowest = -0.6 - _LEADING * (len(cell) == 1)  # Cells may be aligned on their middles or their last lines.
    is_clear = all(one.right < line.left + _ALIGNED * one.size for one in cell)
    return is_clear and lowest < rise < _LEADING * _MOST_LINES


def _is_below(line: TextLine, above: TextLine, ems: float) -> bool:
    return 0.4 < (line.baseline - above.baseline) / max(line.size, above.size) < ems


def _following_cells(lines: list[TextLine], at: int, leading: float) -> tuple[list[CellLines], int]:
    """The cells from the one that opens at `at` to the end of its row, and the index after them."""
    cells, wall, at = [[lines[at]]], lines[at - 1].right, at + 1
    kept = 1
    """The lines of the last cell up to its first blank one. What follows is in it only if another cell comes."""
    while at < len(lines) and len(cells[-1]) <= _MOST_LINES:
        line, cell = lines[at], cells[-1]
        if _is_beside(line, cell) and line.baseline < max(one[-1].baseline for one in cells) + line.size:
            if kept < len(cell) and line.baseline > cell[kept].baseline - line.size:
                break  # That was the next row, whose first cells are empty.
            cells.append([line])
            wall, kept = max(one.right for one in cell), 1
        elif (
            _is_below(line, cell[-1], _NEXT_PARAGRAPH)
            and line.left > wall - line.size
            and line.left < max(one.right for one in cell)
        ):
            kept += kept == len(cell) and _is_below(line, cell[-1], leading)
            cell.append(line)
        else:
            break
        at += 1
    at -= len(cells[-1]) - kept
    del cells[-1][kept:]
    return cells, at


def _start_of_first_cell(lines: list[TextLine], free: int, at: int, second: CellLines, leading: float) -> int:
    """The first cell ends before `at`. It starts level with the `second`, or above it if both are centred."""
    start = at - 1
    top = min(second[0].baseline, second[0].baseline + second[-1].baseline - lines[start].baseline)
    while start > free:
        above = lines[start - 1]
        is_level = above.baseline > second[0].baseline - above.size / 2
        near = _is_below(lines[start], above, _NEXT_PARAGRAPH if is_level else leading)
        if not near or above.baseline < top - above.size / 2 or above.right > second[0].left + above.size / 2:
            break
        start -= 1
    if any(abs(line.baseline - second[0].baseline) < 0.1 * line.size for line in lines[start:at]):
        centred = abs(lines[start].baseline - top) < 0.1 * lines[start].size and lines[start].left == lines[at - 1].left
        while not centred and lines[start].baseline < second[0].baseline - lines[start].size / 2:
            start += 1
    return start


def _may_be_row(cells: list[CellLines]) -> bool:
    """Not a list item, a numbered heading, a listing with comments or line numbers, or columns of prose."""
    label = cells[0][0].text
    if len(cells) == 2 and (BULLET.fullmatch(f"{label} ") or ENUMERATOR.fullmatch(f"{label} ") or len(label) < 2):
        return False
    is_line_number = label.isdigit() and cells[0][0].size < 0.9 * cells[1][0].size
    if is_line_number or all(line.monospaced for cell in cells[label.isdigit() :] for line in cell):
        return False
    widths = [right - left for left, right in map(_extent, cells)]
    return not (min(map(len, cells)) > 3 and min(widths) > 0.85 * max(widths) and min(widths) > 12 * cells[0][0].size)


def _extent(cell: CellLines) -> tuple[float, float]:
    return min(line.left for line in cell), max(line.right for line in cell)


def _share_columns(row: TableRow, other: TableRow) -> bool:
    """Whether two cells of a row are aligned with two of the other: to the left, to the right or on their middles."""
    near = _ALIGNED * row.cells[0][0].size
    theirs = [(left, right, (left + right) / 2) for left, right in map(_extent, other.cells)]
    own = [(left, right, (left + right) / 2) for left, right in map(_extent, row.cells)]
    aligned = (
        any(
            abs(a - b) < near * (1 + 2 * (rank > 0))
            for its in theirs
            for rank, (a, b) in enumerate(zip(one, its, strict=True))
        )
        for one in own
    )
    return sum(aligned) > 1


def _in_columns(table: list[TableRow], leading: float) -> list[TableRow]:
    """Give each cell the column that it overlaps most. The fullest rows show where the columns are."""
    width = max(len(row.cells) for row in table)
    full = [list(map(_extent, row.cells)) for row in table if len(row.cells) == width]
    columns = [
        (min(lefts), max(rights)) for lefts, rights in (zip(*one, strict=True) for one in zip(*full, strict=True))
    ]
    rows: list[TableRow] = []
    for row in table:
        if len(row.cells) < width:
            places = [_column_of(cell, columns) for cell in row.cells]
            if places == sorted(set(places)):
                by_column = dict(zip(places, row.cells, strict=True))
                row.cells = [by_column.get(column, []) for column in range(width)]
        if rows and _goes_on(rows[-1], row, leading):
            rows[-1].cells = [upper + lower for upper, lower in zip(rows[-1].cells, row.cells, strict=True)]
            rows[-1].end = row.end
        else:
            rows.append(row)
    return rows


def _column_of(cell: CellLines, columns: list[tuple[float, float]]) -> int:
    """A cell that spans several has the first."""
    left, right = _extent(cell)
    overlaps = [min(right, end) - max(left, start) for start, end in columns]
    return next((rank for rank, overlap in enumerate(overlaps) if overlap > 0), overlaps.index(max(overlaps)))


def _goes_on(above: TableRow, row: TableRow, leading: float) -> bool:
    """Whether a row only holds the next lines of the cells above it, as in a table that is drawn line by line."""
    if above.end != row.start or len(above.cells) != len(row.cells) or all(row.cells):
        return False
    pairs = [(upper, lower[0]) for upper, lower in zip(above.cells, row.cells, strict=True) if lower]
    return all(upper and _is_below(line, upper[-1], leading) and line.text[0].islower() for upper, line in pairs)
