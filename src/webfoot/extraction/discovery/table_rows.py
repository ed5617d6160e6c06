"""The rows of a table that are no records: its header, and *banners*, which are one cell across it."""

from collections import Counter

from webfoot.extraction.discovery.findings import UNNAMED
from webfoot.extraction.discovery.naming import picture_name
from webfoot.extraction.discovery.outline import Outline
from webfoot.extraction.discovery.sections import is_title
from webfoot.extraction.text_types import type_of
from webfoot.page import Node

_LONGEST_HEADING = 30

Cells = dict[int, Node]
"""The cell that covers each column of one row."""


def own_cells(row: Cells) -> Cells:
    """The cells that start in a row, each at its first column."""
    number = max(cell.cell.row for cell in row.values() if cell.cell)
    return {
        column: cell
        for column, cell in row.items()
        if cell.cell and cell.cell.row == number and cell is not row.get(column - 1)
    }


def shown_cells(row: Cells) -> list[Node]:
    return [cell for cell in own_cells(row).values() if cell.end > cell.start]


def is_banner(row: Cells) -> bool:
    """Whether one cell is all that the row has to show, and it spans columns or stands alone."""
    shown = shown_cells(row)
    return len(shown) == 1 and (len(row) == 1 or 2 * sum(cell is shown[0] for cell in row.values()) > len(row))


def with_headings_widened(grid: list[Cells]) -> list[Cells]:
    """A lone `<th>` beside empty cells is a banner too, if the records have none in its column: an index's letter."""
    alone = [shown[0] if len(shown := shown_cells(row)) == 1 and shown[0].tag == "th" else None for row in grid]
    if sum(map(bool, alone)) < 2:  # One may be the upper row of a header.
        return grid
    others = [row for row, cell in zip(grid, alone, strict=True) if not cell]
    headed = Counter(column for row in others for column, cell in row.items() if cell.tag == "th")
    return [
        dict.fromkeys(row, cell) if cell and cell.cell and 2 * headed[cell.cell.column] < len(others) else row
        for row, cell in zip(grid, alone, strict=True)
    ]


def is_all_headers(row: Cells) -> bool:
    return all(cell.tag == "th" for cell in row.values())


def looks_like_header(outline: Outline, rows: list[Cells]) -> bool:
    """A first row of `<td>`s is a header if it holds short words, in a style of its own or above numbers."""
    top, body = rows[0], rows[1:12]
    texts = {column: text for column, cell in top.items() if (text := outline.text_of(cell))}
    if len(body) < 2 or len(texts) < 2 or any(len(text) > 40 or text.endswith(":") for text in texts.values()):
        return False
    if 2 * sum(type_of(text) != "text" for text in texts.values()) > len(texts) - 2 or 2 * sum(
        len(row) == len(top) for row in body
    ) < len(body):
        return False

    def setting(cell: Node) -> tuple[str, ...]:
        runs = outline.between(cell.start, cell.end)
        inner = outline.runs[runs[0]].node if runs else cell
        return (
            inner.tag,
            cell.attr("class"),
            cell.attr("bgcolor"),
            *(cell.parent.attr(name) for name in ("bgcolor", "class") if cell.parent),
        )

    restyled = typed = 0
    for column, text in texts.items():
        below = [row[column] for row in body if column in row and row[column].end > row[column].start]
        if below:
            settings = Counter(map(setting, below))
            restyled += setting(top[column]) not in settings and len(settings) <= 3
            typed += (
                type_of(text) == "text"
                and not any(map(str.isdigit, text))
                and all(type_of(outline.text_of(cell)) != "text" for cell in below)
            )
    plain = not any(
        outline.runs[number].node.linked for cell in top.values() for number in outline.between(cell.start, cell.end)
    )
    return restyled == len(texts) or (
        plain and typed > 0 and len(body) > 2 and (len(texts) > 2 or typed + restyled > 1 or len(body) > 4)
    )


def column_headers(outline: Outline, rows: list[Cells], width: int) -> list[str]:
    """Each column's header cells from the top down. Columns of one name are numbered."""
    headers, seen = [], Counter[str]()
    for column in range(width):
        cells = dict.fromkeys(row[column] for row in rows if column in row)
        named = (
            cell for n, cell in enumerate(cells) if not n or cell.element.select_one("select") is None
        )  # A filter.
        name = " ".join(filter(None, (outline.text_of(cell) or picture_name(cell) for cell in named))) or UNNAMED
        seen[name] += 1
        headers.append(name if seen[name] == 1 else f"{name} {seen[name]}")
    return headers


def are_notes(outline: Outline, grid: list[Cells], body: list[Cells]) -> bool:
    """Whether the rows that span the table go on with the record above them, and do not head those below.

    Headings are short, and one of them stands before the first record.
    """
    first = grid.index(body[0]) if body else 0
    cells = [shown_cells(row)[0] for row in grid[first:] if is_banner(row)]
    if is_banner(grid[-1]) and len(cells) > max(1, 0.7 * len(body)):
        return True
    if not cells or (first and is_banner(grid[first - 1])) or (len(cells) == 1 and is_banner(grid[-1])):
        return False
    return not any(cell.tag == "th" or is_title(outline, cell) for cell in cells) and (
        sum(cell.end - cell.start for cell in cells) > _LONGEST_HEADING * len(cells) or is_banner(grid[-1])
    )
