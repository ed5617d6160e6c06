"""What lies around a place on a page: its text node, its elements, the label beside it and its column's name."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from operator import attrgetter

from turbohtml import Element

from webfoot.page import Block, Node, Page, Run
from webfoot.page.tables import grids, header_rows

_LONGEST_LABEL = 40
_LABEL = re.compile(r"([^\W\d_][^\n:：|,;·•]{0,39})[:：]\W*$")
_WORD = re.compile(r"\w+")
_ICONS = ("i", "span", "svg")
_START = attrgetter("start")


def runs_upto(page: Page, offset: int) -> Iterator[Run]:
    """The text node at an offset, or else the one before it; then the earlier ones, backwards."""
    for number in range(bisect_right(page.blocks, offset, key=_START) - 1, -1, -1):
        runs = page.blocks[number].runs
        if not runs:
            return
        yield from map(runs.__getitem__, range(bisect_right(runs, offset, key=_START) - 1, -1, -1))


def node_at(page: Page, offset: int) -> Node | None:
    """The element that holds a character."""
    run = next(runs_upto(page, offset), None)
    return run.node if run else None


def lineage(node: Node | None) -> Iterator[Node]:
    """An element and its ancestors, the nearest first."""
    while node:
        yield node
        node = node.parent


def outermost(node: Node, others: Iterable[Node]) -> Node | None:
    """The largest element that is or holds `node`, and holds none of the others."""
    foreign = {one for other in others for one in lineage(other)}
    own = [one for one in lineage(node) if one not in foreign]
    return own[-1] if own else None


def last_inside(page: Page, node: Node) -> int:
    """The number of an element's last descendant, or its own."""
    number = node.number
    while number + 1 < len(page.nodes) and page.nodes[number + 1].depth > node.depth:
        number += 1
    return number


def text_range(page: Page, start: int, end: int) -> tuple[int, int]:
    """A range without the white space at its edges. That of an element has the space before its text."""
    while start < end and page.text[start].isspace():
        start += 1
    while start < end and page.text[end - 1].isspace():
        end -= 1
    return start, end


def classes(node: Node) -> list[str]:
    return node.attr("class").split()


def icon_names(page: Page, node: Node) -> str:
    """The classes of the empty elements that open an element's text, as in `<li><i class="fa fa-phone"></i> 555`."""
    names: list[str] = []
    for inner in page.nodes[node.number + 1 : node.number + 3] if node.start < node.end else ():
        if inner.depth <= node.depth or inner.end > node.start:
            break
        names += classes(inner) if inner.tag in _ICONS else ()
    return " ".join(names)


def as_label(text: str) -> str:
    """A label's words, so that its spellings compare equal.

    >>> as_label("Directors:"), as_label("DIRECTOR(S)"), as_label("Weight (kg)")
    ('director', 'director', 'weight kg')
    """
    words = _WORD.findall(text.lower().replace("(s)", "")) if len(text) <= _LONGEST_LABEL else []
    return " ".join(word[:-1] if len(word) > 3 and word[-1] == "s" != word[-2] else word for word in words)


def is_subheading(block: Block) -> bool:
    """Whether a block is a heading, or a short line that serves as one: it is all bold, or ends with a colon."""
    if block.kind == "heading" or len(block.text) > _LONGEST_LABEL:
        return block.kind == "heading"
    tags = ({node.tag for node in islice(lineage(run.node), 2)} for run in block.runs)
    return block.text.endswith((":", "：")) or all(own & {"b", "strong"} for own in tags)


def block_at(page: Page, offset: int) -> Block:
    return page.blocks[max(bisect_right(page.blocks, offset, key=_START) - 1, 0)]


def label_before(page: Page, offset: int) -> tuple[str, Run] | None:
    """The words just before an offset, as they are written, and their text node. Marks and struck text are skipped."""
    for run in islice(runs_upto(page, offset), 6):
        before = page.text[max(run.start, min(run.end, offset) - 2 * _LONGEST_LABEL) : min(run.end, offset)]
        if _WORD.search(before) and not run.node.struck:
            match = _LABEL.search(before.rpartition(". ")[2])
            return (match[0] if match else before if run.end <= offset else ""), run
    return None


def labels_beside(page: Page, start: int, node: Node | None, listed: bool = False) -> set[str]:
    """What a value may be labelled with: the words before it, and those before its cell or its `<dd>`.

    A `listed` value may stand after others, so for it the label that opens its line counts too.
    """
    box = next((one for one in islice(lineage(node), 4) if one.tag in ("td", "dd")), None)
    opening = text_range(page, box.start, box.end)[0] if box else start
    is_near = listed or (start - opening <= _LONGEST_LABEL and "\n" not in page.text[opening:start])
    found = [label_before(page, offset) for offset in ({start, opening} if is_near else {start})]
    line = page.text.rfind("\n", 0, start) + 1
    head, colon, _ = page.text[line : min(start, line + _LONGEST_LABEL)].partition(":") if listed else ("", "", "")
    return {as_label(head if colon else ""), *(as_label(one[0]) for one in found if one)} - {""}


def column_name(page: Page, node: Node | None) -> str:
    """The headers above an element's cell, as a label. A table without `<th>` has them in its first row."""
    return next(iter(column_names(page, node)), "")


def column_names(page: Page, node: Node | None) -> list[str]:
    """Those of each column that the cell spans. One that spans them all is a title, and stands in none."""
    if not (cell := node.cell if node else None):
        return []
    names, first_row = _headers(page).get(cell.table, ([], 0))
    is_under = cell.row >= first_row and not 1 < len(names) <= cell.columns
    return names[cell.column : cell.column + cell.columns] if is_under else []


@lru_cache(maxsize=1)
def _headers(page: Page) -> dict[Node, tuple[list[str], int]]:
    """For each table the name of each column, and the first row below the names."""
    headers = {}
    for table, rows in grids(page).items():
        # A row of one wide cell is a title, and names no column.
        named = [number for number, row in enumerate(rows) if len(set(row) - {None}) > 1 and not _is_foot(row)]
        count = header_rows([rows[number] for number in named])
        if top := named[: count if 0 < count < len(named) else 1]:
            columns = (dict.fromkeys(filter(None, cells)) for cells in zip(*(rows[n] for n in top), strict=True))
            texts = ([page.text[cell.start : cell.end][: _LONGEST_LABEL + 1] for cell in cells] for cells in columns)
            headers[table] = [" ".join(filter(None, map(as_label, parts))) for parts in texts], top[-1] + 1
    return headers


def _is_foot(row: list[Node | None]) -> bool:
    """A `<tfoot>` may be written before the body, and names no column even so."""
    return any(node.tag == "tfoot" for node in islice(lineage(row[0]), 3))


def like_siblings(node: Node) -> int:
    """How many of an element's siblings, itself included, have its tag and classes."""
    siblings = node.parent.element.children if node.parent else [node.element]
    own = node.tag, classes(node)
    return sum((one.tag, (one.attr("class") or "").split()) == own for one in siblings if isinstance(one, Element))
