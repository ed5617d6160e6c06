"""Where a table's cells lie in its grid."""

import re

from webfoot.page.model import Cell, Node

# HTML, 4.9.11: browsers clamp the spans to these.
_MAX_COLUMNS = 1000
_MAX_ROWS = 65534
_DIGITS = re.compile(r"\s*\+?([0-9]{1,9})")
# Each row steps over the cells that span down into it, so without a bound time would grow as rows times columns.
_MOST_SPANNING = 100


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
