"""Records as pieces of a page's structure: an element, a run of siblings, or a row or a column of a table.

A value belongs to the container that it lies in, whatever its place in the text, so none crosses into another record.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from turbohtml import parse

from webfoot.extraction.records import Value
from webfoot.extraction.surroundings import classes, last_inside, lineage, share_definition
from webfoot.extraction.values.records.slots import holder_of
from webfoot.extraction.values.settings import SETTINGS
from webfoot.page import Node, Page

SHAPES = ("element", "siblings", "column")


class Box(NamedTuple):
    """One container on a page. Boxes sort in page order."""

    number: int
    """That of its element, of its first sibling, or of its table."""
    column: int = 0


class ContainerIndex:
    """Tells which containers a place on a page lies in."""

    def __init__(self, shape: str, nodes: Iterable[Node], page: Page) -> None:
        self.shape, self.nodes = shape, set(nodes)
        self._openers: dict[Node | None, list[Node]] = defaultdict(list)
        for node in sorted(self.nodes, key=lambda node: node.number) if shape == "siblings" else ():
            # A bold word inside a line opens no record.
            if node.start == node.end or not node.start or page.text.startswith("\n", node.start):
                self._openers[node.parent].append(node)
        self._rows: dict[tuple[Node, int], Box] = {}
        """Each `<tr>` among the containers, since a cell that spans rows belongs to them all."""
        for node in self.nodes if self.shape == "element" else ():
            first = page.nodes[node.number + 1] if node.tag == "tr" and node.number + 1 < len(page.nodes) else None
            if first and first.parent is node and first.cell:
                self._rows[first.cell.table, first.cell.row] = Box(node.number)

    def boxes(self, holder: Node | None, start: int, end: int) -> list[Box]:
        """Where a value starts, then the others that share it. None if it reaches out of its container."""
        if self.shape == "column":
            cell = holder and holder.cell
            return [Box(cell.table.number, cell.column + n) for n in range(cell.columns)] if cell else []
        child = None
        for node in lineage(holder):
            if self.shape == "element" and node in self.nodes:
                return [Box(node.number), *self._spanned(child)] if end <= node.end else []
            if openers := self._openers.get(node):
                if child:
                    after = bisect_right(openers, child.number, key=lambda one: one.number)
                else:
                    after = bisect_right(openers, start, key=lambda one: one.start)
                limit = openers[after].start if after < len(openers) else node.end
                if not after or end > limit:
                    return []
                return [Box(openers[after - 1].number), *self._sharing(child, openers, after - 1)]
            child = node
        return []

    def elements(self, box: Box, page: Page) -> list[Node]:
        """A container's element, with the siblings after it that belong to its record."""
        nodes = [page.nodes[box.number]]
        while self.shape == "siblings" and (after := last_inside(page, nodes[-1]) + 1) < len(page.nodes):
            if page.nodes[after].parent is not nodes[0].parent or page.nodes[after] in self.nodes:
                break
            nodes.append(page.nodes[after])
        return nodes

    def _sharing(self, child: Node | None, openers: list[Node], last: int) -> Iterator[Box]:
        """The earlier terms that a definition holds for too, as it does for both `-n` and `--dry-run`."""
        while child and child.tag == "dd" and last and share_definition(openers[last - 1], openers[last]):
            last -= 1
            yield Box(openers[last].number)

    def _spanned(self, child: Node | None) -> list[Box]:
        if not (child and child.tag in ("td", "th") and (cell := child.cell) and cell.rows > 1):
            return []
        rows = range(cell.row + 1, cell.row + min(cell.rows, len(self._rows)))
        return [box for row in rows if (box := self._rows.get((cell.table, row)))]


@dataclass(frozen=True, slots=True)
class Containers:
    """What the records of a template are."""

    shape: str
    """One of `SHAPES`."""
    css: str = ""
    """Selects each record's element, or the first of its siblings."""
    also: str = ""
    """Selects the like elements of any list. No labelled page had a list of such that were no records."""
    totals: bool = False
    """Whether a row of totals is a record."""

    def __post_init__(self) -> None:
        """Raises `ValueError` if the selector is not valid."""
        for css in filter(None, (self.css, self.also)):
            parse("").select(css)

    def partition(self, page: Page, candidates: Mapping[str, Sequence[Value]], lists: frozenset[str]) -> ContainerIndex:
        """The learned containers, unless the markup has changed and the surer values show other ones."""
        learned = self.selected(page)
        if self.shape == "column":
            return learned
        sure = [
            _Sure(slot, value, holder_of(value, page))
            for slot, values in candidates.items()
            for value in values
            if value.confidence >= SETTINGS.firm_score
        ]
        worth, placed, kept = _worth(learned, sure, lists)
        if not sure or (placed and kept * SETTINGS.better_partition > placed):
            return learned
        others = (ContainerIndex(self.shape, nodes, page) for nodes in _kinds_of_ancestors(sure))
        scored = [(_worth(other, sure, lists)[0], other) for other in others]
        best, other = max(scored, key=lambda one: round(one[0], 6), default=(0.0, learned))
        return other if best > SETTINGS.better_partition * worth else learned

    def selected(self, page: Page) -> ContainerIndex:
        return ContainerIndex(self.shape, page.select(self.css) if self.css else (), page)


class _Sure(NamedTuple):
    slot: str
    value: Value
    holder: Node | None


def _worth(partition: ContainerIndex, sure: Sequence[_Sure], lists: frozenset[str]) -> tuple[float, int, int]:
    """How well a partition explains the values; how many lie in a container; and how many of those it has room for.

    A container has room for one value of a slot, so large ones lose values. Each costs nearly as much as its best
    value brings, so small ones, which part a record's values, gain little.
    """
    boxes: dict[Box, dict[tuple[str, int], float]] = defaultdict(dict)
    placed = set()
    for slot, value, holder in sure:
        for box in partition.boxes(holder, value.start, value.end)[:1]:
            key = slot, value.start if slot in lists else 0
            boxes[box][key] = max(boxes[box].get(key, 0.0), value.confidence)
            placed.add((box, key, value.text))
    worth = sum(sum(scores.values()) - SETTINGS.lone_value_discount * max(scores.values()) for scores in boxes.values())
    return worth, len(placed), sum(map(len, boxes.values()))


def _kinds_of_ancestors(sure: Sequence[_Sure]) -> list[set[Node]]:
    """The values' ancestors, sorted into kinds by tag and depth, and again by their first class. Outer ones first."""
    kinds: dict[tuple[int, str, str], set[Node]] = defaultdict(set)
    for node in {node for one in sure for node in lineage(one.holder)}:
        for name in ("", *classes(node)[:1]):
            kinds[node.depth, node.tag, name].add(node)
    return [kinds[key] for key in sorted(kinds)]
