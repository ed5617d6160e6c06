"""Read the values of one record of a list, by the tree of places that all its records share."""

from webfoot.extraction.badges import without_badges
from webfoot.extraction.discovery.findings import (
    COMPUTED,
    SECTION,
    Finding,
    RecordRegion,
    Row,
    attribute_findings,
    text_finding,
)
from webfoot.extraction.discovery.naming import picture_name, tick_of
from webfoot.extraction.discovery.outline import Outline
from webfoot.extraction.discovery.places import Part, Place, cells_of, items_of, steps_of
from webfoot.extraction.discovery.stars import count_stars
from webfoot.extraction.discovery.wording import has_words, is_read_more
from webfoot.page import Node

_TEXT_ENDS = (".", "…", "!", "?", "]", "。")


def read(root: Place, outline: Outline, region: RecordRegion) -> Row:
    row: Row = {}
    parts = cells_of(outline, region) if region.headers else steps_of(root, outline, region.children)
    _read(root, parts, "", "", True, row)
    if region.section:
        row[SECTION] = text_finding(outline, *outline.span(region.section.start, region.section.end))
    return row


def _read(place: Place, parts: list[Part], path: str, label: str, with_text: bool, row: Row) -> None:
    for part in parts:
        key, outline, own = f"{path}/{part.step}", part.outline, part.label or label
        inner = place.children.get(part.step) or Place(gives="whole")
        if with_text and part.node and part.end > part.start and inner.gives == "items":
            for item in items_of(inner, part):
                found = text_finding(outline, item.start, item.end, own, item.node)
                found.column = part.column
                _append(row, key, found)
        elif with_text and part.end > part.start and inner.gives != "parts":
            found = text_finding(outline, *_value_range(part, inner), own, part.node)
            found.column = part.column
            if part.step in place.lists:
                _append(row, key, found)
            else:
                row[key] = found
        elif part.node and part.column is not None and (shown := _pictured(part.node, part.step)):
            row[key] = Finding(shown, part.start, part.end, part.node, COMPUTED, own, part.column)
        if part.node and part.step not in place.lists:
            for name, found in attribute_findings(outline, part.node, own):
                row[f"{key}@{name}"] = found
            if stars := count_stars(outline.page, part.node):
                row[f"{key}@stars"] = Finding(stars, part.start, part.end, part.node, COMPUTED, "rating")
            if inner.children:
                below = steps_of(inner, outline, outline.children[part.node.number])
                if inner.gives == "parts" and (opening := next((one for one in below if one.end > one.start), None)):
                    opening.column = part.column  # It stands for a cell that is read in parts.
                _read(inner, below, key, own, with_text and inner.gives in ("parts", "both"), row)
        elif part.node and key not in row:
            for name, found in attribute_findings(outline, part.node, own):
                row.setdefault(f"{key}@{name}", found)


def _value_range(part: Part, place: Place) -> tuple[int, int]:
    """Without a "Read more" after a text, and without a title's badge if that is a value of its own."""
    outline, start, end = part.outline, part.start, part.end
    if len(runs := outline.between(start, end)) < 2:
        return start, end
    last = outline.runs[runs[-1]]
    before = outline.text[start : last.start].rstrip(" \n[(")
    is_link = (last.node.linked or last.node.tag == "button") and not outline.runs[runs[-2]].node.linked
    if is_link and before.endswith(_TEXT_ENDS) and is_read_more(outline.texts[runs[-1]]):
        return start, start + len(before)
    is_title = part.node and (part.node.kind == "heading" or part.node.linked)
    return without_badges(outline.page, start, end) if is_title and place.gives == "both" else (start, end)


def _pictured(cell: Node, header: str) -> str:
    """What a cell without text shows: the name in a logo, or a tick."""
    return picture_name(cell) if header == "name" and cell.start == cell.end else tick_of(cell)


def _append(row: Row, key: str, found: Finding) -> None:
    if has_words(found.text) and isinstance(values := row.setdefault(key, []), list):
        values.append(found)
