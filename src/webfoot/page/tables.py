"""Where a table's cells lie in its grid."""

import re

from webfoot.page.model import Cell, Node, Page

# HTML, 4.9.11: browsers clamp the spans to these.
_MAX_COLUMNS = 1000
_MAX_ROWS = 65534
_DIGITS = re.compile(r"\s*\+?([0-9]{1,9})")
# Each row steps over the cells that span down into it, so without a bound time would grow as rows times columns.
_MOST_SPANNING = 100
_MOST_PLACES_A_CELL = 100  # A table that is emptier than this gets no grid, which could fill the memory.


class Grid:
    """Places the cells of one table, as they come in document order."""

    def __init__(self, table: Node) -> None:
        self.table = table
        self.row = -1
        self.column = 0
        self.spanning: dict[int, Cell] = {}
        """The cells that reach down into later rows, by their first column."""

    def start_group(self) -> None:
        """No cell spans out of its `<thead>`, `<tbody>` or `<tfoot>`."""
        self.spanning.clear()

    def start_row(self) -> None:
        self.row += 1
        self.column = 0

    def place(self, node: Node) -> Cell:
        while (above := self.spanning.get(self.column)) and above.row + above.rows > self.row:
            self.column += above.columns
        rows = min(_span(value) or _MAX_ROWS, _MAX_ROWS) if (value := node.element.attr("rowspan")) else 1
        columns = min(_span(value) or 1, _MAX_COLUMNS) if (value := node.element.attr("colspan")) else 1
        cell = Cell(self.table, self.row, self.column, rows, columns, node.tag == "th")
        if rows > 1 and (len(self.spanning) < _MOST_SPANNING or self.column in self.spanning):
            self.spanning[self.column] = cell
        self.column += columns
        return cell


def _span(value: str) -> int:
    """Browsers read the digits that a value starts with."""
    return int(digits[1]) if (digits := _DIGITS.match(value)) else 1


def grids(page: Page) -> dict[Node, list[list[Node | None]]]:
    """Each table's rows of cells. A spanning cell stands in every place that it covers, and a gap is None."""
    cells: dict[Node, list[tuple[Node, Cell]]] = {}
    for node in page.nodes:
        if node.tag in ("td", "th") and node.cell and node.cell.row >= 0:
            cells.setdefault(node.cell.table, []).append((node, node.cell))
    found = {}
    for table, placed in cells.items():
        # Spans add no row or column of their own, so `colspan=1000` takes no room.
        height, width = placed[-1][1].row + 1, max(cell.column for _, cell in placed) + 1
        if height * width <= _MOST_PLACES_A_CELL * len(placed):
            found[table] = rows = [list[Node | None]([None] * width) for _ in range(height)]
            for node, cell in placed:
                for row in rows[cell.row : cell.row + cell.rows]:
                    row[cell.column : cell.column + cell.columns] = [node] * min(cell.columns, width - cell.column)
    return found


def header_rows(rows: list[list[Node | None]]) -> int:
    """How many rows at the top of a grid hold only headers: `<th>`, empty cells, or any in `<thead>`."""

    def is_header(node: Node) -> bool:
        group = node.parent and node.parent.parent
        return node.tag == "th" or node.start == node.end or bool(group and group.tag == "thead")

    return next((number for number, row in enumerate(rows) if not all(map(is_header, filter(None, row)))), len(rows))
