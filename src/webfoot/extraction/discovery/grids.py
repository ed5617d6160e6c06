"""Tables that scripts build of other elements than `<table>`, and mark with ARIA's roles."""

from itertools import chain, islice, takewhile

from webfoot.extraction.discovery.outline import Outline
from webfoot.extraction.surroundings import lineage
from webfoot.page import Node

_CELLS = ("gridcell", "cell", "rowheader")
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
