"""Tables that are built of other elements than `<table>`: with ARIA's roles, with a first row that names the
columns, or with no rows at all, as a grid of CSS has."""

import re
from itertools import chain, islice, takewhile

from webfoot.extraction.discovery.findings import UNNAMED, RecordRegion
from webfoot.extraction.discovery.naming import distinct
from webfoot.extraction.discovery.outline import Child, Outline
from webfoot.extraction.surroundings import lineage
from webfoot.extraction.text_types import type_of
from webfoot.page import Node

_CELLS = ("gridcell", "cell", "rowheader")
_HEADER = re.compile(r"head(?:er|ing)?\b|\bth\b", re.I)
_WIDEST = 8
_JUDGED = 12
_GRIDS = ("grid", "table", "treegrid")


def grid_header(outline: Outline, node: Node | None) -> str:
    """The header of the column in which an element lies, or "" if it lies in no grid."""
    cell = next((above for above in islice(lineage(node), 4) if above.attr("role") in _CELLS), None)
    grid = next((above for above in lineage(cell) if above.attr("role") in _GRIDS), None)
    if not (cell and cell.parent and grid):
        return ""
    # One that holds others heads a group of columns.
    headers = [
        one for one in _with_role(outline, grid, "columnheader") if len(_with_role(outline, one, "columnheader")) == 1
    ]
    if index := cell.attr("aria-colindex"):
        own = [one for one in headers if one.attr("aria-colindex") == index]
    else:
        cells = _with_role(outline, cell.parent, *_CELLS)
        own = [headers[cells.index(cell)]] if len(headers) == len(cells) else []
    return outline.text_of(own[-1]) if own else ""


def _with_role(outline: Outline, top: Node, *roles: str) -> list[Node]:
    """The element itself, and those inside it, that have one of these roles."""
    nodes = outline.page.nodes
    inside = takewhile(lambda node: node.depth > top.depth, map(nodes.__getitem__, range(top.number + 1, len(nodes))))
    return [node for node in chain([top], inside) if node.attr("role") in roles]


def grid_rows(outline: Outline, anchors: list[Node]) -> list[RecordRegion]:
    """The rows, if these elements are those of a table with a header, or the cells of one without rows."""
    return (_under_header(outline, anchors) or _in_turns(outline, anchors)) if anchors else []


def _under_header(outline: Outline, anchors: list[Node]) -> list[RecordRegion]:
    """The header is the first of the elements, or the one before."""
    for node in islice(lineage(anchors[0]), 2):
        siblings = _cells(outline, node.parent)
        place = siblings.index(node) if node in siblings else -1
        for header in siblings[max(place - 1, 0) : place + 1]:
            if not isinstance(header, Node) or len(own := _cells(outline, header)) < 2:
                continue
            rows = [row for row in anchors if row is not header]
            grid = [_cells(outline, row) for row in rows]
            if not rows or any(
                len(row) != len(own) or not all(isinstance(one, Node) for one in row) for row in (own, *grid)
            ):
                continue
            is_marked = _is_called_header(header, own[0]) and not _is_called_header(rows[0], grid[0][0])
            if is_marked or _names_figures(outline, own, grid):
                names = distinct(outline.text_of(cell) or UNNAMED for cell in own)
                return [RecordRegion(list(row), names) for row in grid]
    return []


def _in_turns(outline: Outline, cells: list[Node]) -> list[RecordRegion]:
    """Siblings of one text each, whose types take turns: a name, a date, a price, a name."""
    if cells[0].parent is not cells[-1].parent or any(len(outline.between(one.start, one.end)) > 1 for one in cells):
        return []
    for width in range(2, min(_WIDEST, len(cells) // 3) + 1):
        rows = [list[Child](cells[n : n + width]) for n in range(0, len(cells), width)]
        types = {_types(outline, row) for row in rows[1:_JUDGED]}
        if len(rows[-1]) < width or len(types) > 1 or len(set(min(types))) < 2:
            continue
        if _names_figures(outline, rows[0], rows[1:]):
            names = distinct(outline.text_of(cell) for cell in rows[0])
            return [RecordRegion(row, names) for row in rows[1:]]
        return [RecordRegion(row) for row in rows] if _types(outline, rows[0]) in types else []
    return []


def _cells(outline: Outline, row: Node | None) -> list[Child]:
    return outline.children[row.number] if row else []


def _types(outline: Outline, row: list[Child]) -> tuple[str, ...]:
    return tuple(type_of(outline.text_of(cell)) for cell in row)


def _is_called_header(row: Node, cell: Child) -> bool:
    inner = f"{cell.attr('class')} {cell.attr('role')}" if isinstance(cell, Node) else ""
    return _HEADER.search(f"{row.attr('class')} {inner}") is not None


def _names_figures(outline: Outline, top: list[Child], rows: list[list[Child]]) -> bool:
    """Whether a row is of short words without links, above a column of nothing but prices, dates or numbers."""
    texts = [outline.text_of(cell) for cell in top]
    if len(rows) < 3 or not all(0 < len(text) < 25 and not any(map(str.isdigit, text)) for text in texts):
        return False
    if any(outline.runs[number].node.linked for number in outline.between(top[0].start, top[-1].end)):
        return False
    are_set_apart = (
        isinstance(top[0], Node) and isinstance(below := rows[0][0], Node) and _setting(top[0]) != _setting(below)
    )
    columns = zip(*(_types(outline, row) for row in rows[:_JUDGED]), strict=True)
    return sum("text" not in column for column in columns) + are_set_apart > 1


def _setting(cell: Node) -> list[tuple[str, str]]:
    return [(node.tag, node.attr("class")) for node in islice(lineage(cell), 2)]
