"""Where a table's cells lie in its grid."""

from webfoot.page.model import Cell, Node

# HTML, 4.9.11: browsers clamp the spans to these.
_MAX_COLUMNS = 1000
_MAX_ROWS = 65534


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
        rows = min(_span(node.attr("rowspan")) or _MAX_ROWS, _MAX_ROWS)
        columns = min(_span(node.attr("colspan")) or 1, _MAX_COLUMNS)
        cell = Cell(self.table, self.row, self.column, rows, columns, node.tag == "th")
        if rows > 1:
            self.spanning[self.column] = cell
        self.column += columns
        return cell


def _span(value: str) -> int:
    value = value.strip()[:6]
    return int(value) if value.isdecimal() else 1
