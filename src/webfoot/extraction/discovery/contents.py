"""A table of contents or a site map: lists of links, nested. Each entry is a record, at whatever level it stands."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from msgspec import Struct

from webfoot.extraction.discovery.findings import COMPUTED, SECTION, Finding, Row, address, text_finding
from webfoot.extraction.discovery.outline import Outline
from webfoot.extraction.discovery.wording import SEPARATORS, has_words
from webfoot.extraction.surroundings import enclosing_link, lineage
from webfoot.extraction.zones import Zone
from webfoot.page import Block, Node

COLUMNS = ("title", "description", SECTION, "level", "link")
_FEWEST = 8
_DEEPEST = 60


class Contents(Struct, tag="contents"):
    """Reads the entries of all a page's lists of links."""

    def rows(self, outline: Outline) -> list[Row]:
        rows: list[Row] = []
        above: list[tuple[int, str]] = []
        for entry in _entries(outline):
            above = [one for one in above if one[0] < entry.depth]
            row = _values(outline, entry)
            title = text_finding(outline, *outline.span(entry.start, entry.end), "title")
            if above:
                row[SECTION] = Finding(above[-1][1], title.start, title.end, origin=COMPUTED, label=SECTION)
            row["level"] = Finding(str(len(above) + 1), title.start, title.end, origin=COMPUTED, label="level")
            rows.append({"title": title} | row)
            above.append((entry.depth, title.text))
        return rows


class _Entry(NamedTuple):
    start: int
    end: int
    """The range of its title."""
    line: Block
    link: Node | None
    depth: int
    """How many lists it lies in."""
    top: Node
    """The outermost of them."""


def is_contents(outline: Outline) -> bool:
    """Whether a page is mostly such lists. Cards with their tags are not: those links come again and again."""
    entries = list(_entries(outline))
    links = [entry.link.attr("href") for entry in entries if entry.link]
    if len(links) < max(_FEWEST, 0.7 * len(entries)) or len({entry.depth for entry in entries if entry.link}) < 2:
        return False
    if 4 * sum(_has_words_before_link(outline, entry) for entry in entries) > len(entries):
        return False
    titles = {outline.text[entry.start : entry.end] for entry in entries}
    shown = sum(len(block.text) for block in outline.page.blocks if _is_content(outline, block))
    is_most = sum(len(entry.line.text) for entry in entries) > 0.6 * shown
    return is_most and len(set(links)) > 0.9 * len(links) and len(titles) > 0.6 * len(entries)


def _has_words_before_link(outline: Outline, entry: _Entry) -> bool:
    """Whether its link is a part of a sentence. A number, as in "Appendix A.", may stand before a title."""
    before = outline.text[entry.start : entry.link.start].strip() if entry.link else ""
    return before[-1:].isalpha() and len(before) > 1


def _is_content(outline: Outline, block: Block) -> bool:
    """A table of contents may be called a sidebar. A menu is none."""
    return block.node is not None and outline.zones[block.node.number] <= Zone.ASIDE


def _entries(outline: Outline) -> Iterator[_Entry]:
    """Those of the nested lists, and of the flat ones in the same style. Other links are those to the next page."""
    items = list(_items(outline))
    styles = {outline.styles[entry.top.number] for entry in items if entry.depth > 1}
    return (entry for entry in items if outline.styles[entry.top.number] in styles)


def _items(outline: Outline) -> Iterator[_Entry]:
    """The first line of each item. One without a link at its start counts only if it has a list under it."""
    seen: set[Node] = set()
    waiting = None
    for block in outline.page.blocks:
        item = next((node for node in islice(lineage(block.node), 3) if node.tag in ("li", "dt")), None)
        if not item or item in seen or not block.runs or not _is_content(outline, block):
            continue
        seen.add(item)
        lists = [node for node in islice(lineage(item), _DEEPEST) if node.tag in ("ul", "ol", "dl")] or [item]
        depth, top = len(lists), lists[-1]
        if waiting and waiting.depth < depth:
            yield waiting
        link = next(filter(None, (enclosing_link(run.node) for run in block.runs[:2])), None)
        waiting = None if link else _Entry(block.start, block.end, block, None, depth, top)
        if link:
            yield _Entry(block.start, min(link.end, block.end), block, link, depth, top)


def _values(outline: Outline, entry: _Entry) -> Row:
    row: Row = {}
    if has_words(rest := outline.text[entry.end : entry.line.end].lstrip(SEPARATORS)):
        row["description"] = text_finding(outline, entry.line.end - len(rest), entry.line.end, "description")
    if entry.link and (url := address(outline, entry.link.attr("href"))):
        row["link"] = Finding(url, entry.link.start, entry.link.end, entry.link, "href", "link")
    return row
