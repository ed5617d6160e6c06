"""Which text an element gives as a value, and which elements give a labelled value."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from webfoot.extraction.element_text import text_of
from webfoot.extraction.labels.occurrences import Spot, fold
from webfoot.extraction.surroundings import classes, last_inside, lineage, node_at, runs_upto, text_range
from webfoot.extraction.values.settings import SETTINGS
from webfoot.page import Node, Page

MAX_SKIPPED = 2

_FLOW = {"p", "ul", "ol", "pre", "blockquote"}
_LETTER = re.compile(r"[^\W\d_]")
_UNIT = 3  # The characters of a unit or a currency, which belongs to its number.
_LONGEST_LABEL = 25
_MOST_STRUCK = 200


@dataclass(frozen=True, slots=True)
class Extent:
    """By default, all of the element."""

    skip_first: tuple[str, ...] = ()
    skip_last: tuple[str, ...] = ()
    """The children at its edges that are no part of the value, such as its label: `b`, `a.headerlink`."""
    paragraphs: bool = False
    """Whether the like paragraphs and the lists next to it are."""

    def range(self, page: Page, node: Node) -> tuple[int, int]:
        run = paragraph_run(page, node) if self.paragraphs else [node]
        start, end = run[0].start, run[-1].end
        inner = _children(page, node) if self.skip_first or self.skip_last else []
        for child in inner[: len(self.skip_first)]:
            if child.start == start and _short_name(child) in self.skip_first:
                start = child.end
        for child in inner[::-1][: len(self.skip_last)]:
            if child.end == end and _short_name(child) in self.skip_last:
                end = child.start
        return text_range(page, start, max(start, end))


ALL = Extent()


class Filled(NamedTuple):
    """The elements whose text is a value, from the innermost; or one element that has it with some `extent`."""

    nodes: list[Node]
    extent: Extent = ALL


def filled(page: Page, spot: Spot) -> Filled:
    """The elements that give a labelled value."""
    last = set(lineage(node_at(page, spot.end - 1)))
    around = [node for node in lineage(spot.node) if node in last and node.tag not in ("html", "body")]
    nodes: list[Node] = []
    for node in around:
        # Only the innermost may have struck text beside the value.
        beyond = [(start, end) for start, end in ((node.start, spot.start), (spot.end, node.end)) if start < end]
        is_wider = bool(nodes) and node.end - node.start > nodes[0].end - nodes[0].start
        if any(end - start > _MOST_STRUCK or text_of(page, start, end, struck=is_wider) for start, end in beyond):
            break
        nodes.append(node)
    is_short = (
        next(runs_upto(page, spot.start)).end >= spot.end
        and len(page.text[spot.start : spot.end].split()) <= SETTINGS.short_value
    )
    if nodes or is_short:
        return Filled(nodes)
    for node in lineage(spot.node):
        if is_paragraph(node) and Extent(paragraphs=True).range(page, node) == (spot.start, spot.end):
            return Filled(paragraph_run(page, node), Extent(paragraphs=True))
    return _trimmed(page, spot, around[0]) if around else Filled([])


def _trimmed(page: Page, spot: Spot, node: Node) -> Filled:
    inner = _children(page, node)
    before, after = [one for one in inner if one.end <= spot.start], [one for one in inner if one.start >= spot.end]
    if max(len(before), len(after)) > MAX_SKIPPED:
        return Filled([])
    ranges = [
        *((one.start, one.end) for one in before),
        (spot.start, spot.end),
        *((one.start, one.end) for one in after),
    ]
    parts = (page.text[start:end] for start, end in ranges)
    is_all = fold("".join(parts)) == fold(page.text[node.start : node.end])
    return (
        Filled([node], Extent(tuple(map(_short_name, before)), tuple(map(_short_name, after))))
        if is_all
        else Filled([])
    )


def is_paragraph(node: Node) -> bool:
    """Some sites write a paragraph as a `<div>` of some class."""
    return node.tag in _FLOW or (node.tag == "div" and bool(classes(node)))


def paragraph_run(page: Page, node: Node) -> list[Node]:
    """A paragraph with those around it, up to a heading, loose text, or an element of another class."""
    if not is_paragraph(node):
        return [node]
    own = classes(node)
    alike = {"div"} if node.tag == "div" else _FLOW

    def joined(step: int) -> Iterator[Node]:
        last = node
        for number in range(node.number + step, len(page.nodes) if step > 0 else -1, step):
            other = page.nodes[number]
            if other.depth < node.depth:
                return
            if other.depth == node.depth and other.start < other.end:
                touches = last.end == other.start or other.end == last.start
                if not touches or other.tag not in alike or classes(other) not in (own, [] if alike is _FLOW else own):
                    return
                yield (last := other)

    return [*reversed(list(joined(-1))), node, *joined(1)]


def starts_with_label(page: Page, node: Node, start: int, text: str) -> bool:
    """Whether an element's short text is a label, or starts with one in a child: "Location:", "<b>Price:</b> $4"."""
    colon = text.find(":", 0, _LONGEST_LABEL)
    if colon < 1 or len(text) > 3 * _LONGEST_LABEL:
        return False
    run = next(runs_upto(page, start))
    return colon == len(text) - 1 or (run.end == start + colon + 1 and run.node.end < node.end)


def before_remark(page: Page, start: int, end: int) -> int:
    """Where a number ends that has a remark after it, in an element of its own: `$349 <a>Why this price?</a>`."""
    if word := _LETTER.search(page.text, start, end):
        run = next(runs_upto(page, word.start()))
        if run.end - run.start > _UNIT and any(map(str.isdigit, page.text[start : run.start])):
            return text_range(page, start, run.start)[1]
    return end


def whole_title(page: Page, node: Node, text: str) -> Node | None:
    """The element, at or near one whose text is cut short, that has all of it as its `title`."""
    start = fold(text.rstrip(".… "))
    near = (node, *page.nodes[node.number + 1 : last_inside(page, node) + 1][:3], node.parent)
    return next((one for one in near if one and start and fold(one.attr("title")).startswith(start)), None)


def _children(page: Page, node: Node) -> list[Node]:
    """Those that have text."""
    inside = page.nodes[node.number + 1 : last_inside(page, node) + 1]
    return [one for one in inside if one.parent is node and one.start < one.end]


def _short_name(node: Node) -> str:
    """Its tag and its first class: "a.headerlink"."""
    return ".".join([node.tag, *classes(node)[:1]])
