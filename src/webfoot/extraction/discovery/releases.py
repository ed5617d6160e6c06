"""A changelog: under each heading with a version or a date, what changed. Its subheadings and lists may be any."""

import re
from collections import defaultdict
from itertools import pairwise

from msgspec import Struct

from webfoot.extraction.discovery.findings import Finding, Row, text_finding
from webfoot.extraction.discovery.outline import Outline
from webfoot.extraction.field_labels import is_subheading
from webfoot.extraction.surroundings import lineage
from webfoot.extraction.text_types import type_of
from webfoot.extraction.zones import HEADINGS, Zone
from webfoot.page import Block

COLUMNS = ("title", "version", "date", "changes")
_DOTTED_DATE = r"\d\d?\.\d\d?\.(?:19|20)\d\d(?![\d.])"
_VERSION = re.compile(
    rf"(?<![\d.])(?!{_DOTTED_DATE})" r"\d{1,4}(?:\.\d+){1,3}(?:-?(?:a|b|rc|alpha|beta)\.?\d+)?(?![\d/]|\.\s?\w)"
)
"""One that ends in a full stop before more words numbers a chapter."""
_DATE = re.compile(
    rf"(?<![\d.]){_DOTTED_DATE}|"
    r"\d{4}-\d\d-\d\d|(?:\d\d?\w{0,2}\.? [^\W\d]{3,10}\.?|[^\W\d]{3,10}\.? \d\d?\w{0,2}),? (?:19|20)\d\d"
)
_FEWEST = 3
_MOST = 0.7
_LONGEST_HEADING = 100


class Releases(Struct, tag="releases"):
    """Reads one record for each release."""

    def rows(self, outline: Outline) -> list[Row]:
        return [_row(outline, heading, blocks) for heading, *blocks in _releases(outline)]


def is_changelog(outline: Outline, needs_versions: bool = False) -> bool:
    """Whether most of a page's text stands under such headings, and much of it in lists.

    Dates alone may as well head the events of each day.
    """
    releases = _releases(outline)
    if not releases or (needs_versions and not _are_falling([heading.text for heading, *_ in releases])):
        return False
    blocks = [block for release in releases for block in release]
    listed = sum(any(node.tag in ("li", "dl") for node in lineage(block.node)) for block in blocks)
    size = sum(len(block.text) for block in blocks)
    if 2 * sum(block.link_length for block in blocks) > size:  # An index of pages, by version or by date.
        return False
    return size > 0.6 * sum(len(block.text) for block in _content(outline)) and 3 * listed > len(blocks)


def _content(outline: Outline) -> list[Block]:
    return [
        block
        for block in outline.page.blocks
        if block.node and outline.zones[block.node.number] == Zone.MAIN and outline.between(block.start, block.end)
    ]


def _releases(outline: Outline) -> list[list[Block]]:
    """Each heading of the highest level that has releases, with the blocks up to the next that is as high."""
    blocks = _content(outline)
    levels = defaultdict(list)
    for number, block in enumerate(blocks):
        if block.kind == "heading":
            levels[next((node.tag for node in lineage(block.node) if node.tag in HEADINGS), "h6")].append(number)
    limits = [len(blocks)]
    for _, numbers in sorted(levels.items()):
        limits = sorted(limits + numbers)
        starts = [number for number in numbers if _names_release(blocks[number].text)]
        texts = [blocks[number].text for number in starts]
        are_dated = sum(bool(_DATE.search(text)) for text in texts) > _MOST * len(texts)
        if len(starts) >= max(_FEWEST, 0.6 * len(numbers)) and (are_dated or _are_falling(texts)):
            ends = dict(pairwise(limits))
            return [blocks[start : ends[start]] for start in starts]
    return []


def _names_release(heading: str) -> bool:
    return len(heading) < _LONGEST_HEADING and bool(_VERSION.search(heading) or _DATE.search(heading))


def _are_falling(headings: list[str]) -> bool:
    """Whether their versions go from the newest to the oldest. Chapters are numbered upward."""
    versions = [[*map(int, re.findall(r"\d+", found[0]))] for one in headings if (found := _version(one, 0, len(one)))]
    falling = sum(earlier >= later for earlier, later in pairwise(versions))
    return falling + 1 > _MOST * len(headings) and versions[:1] > versions[-1:]


def _version(text: str, start: int, end: int) -> re.Match[str] | None:
    """The last in a heading, since a chapter's number comes first. One in a remark, "(for Python 3.11)", yields."""
    found = list(_VERSION.finditer(text, start, end))
    plain = [one for one in found if text.count("(", start, one.start()) == text.count(")", start, one.start())]
    return (plain or found)[-1] if found else None


def _row(outline: Outline, heading: Block, blocks: list[Block]) -> Row:
    def whole(block: Block, label: str) -> Finding:
        return text_finding(outline, *outline.span(block.start, block.end), label)

    row: Row = {"title": whole(heading, "title")}
    span = outline.text, heading.start, heading.end
    for label, match in ("version", _version(*span)), ("date", [None, *_DATE.finditer(*span)][-1]):
        if match:
            row[label] = Finding(match[0], *match.span(), heading.node, label=label)
    if blocks and "date" not in row and type_of(blocks[0].text) == "date":
        row["date"], blocks = whole(blocks[0], "date"), blocks[1:]
    return row | {"changes": [whole(block, "changes") for block in blocks if not is_subheading(block)]}
