"""Read the values of one record of a list, by the tree of places that all its records share."""

from itertools import takewhile

from webfoot.extraction.badges import without_badges
from webfoot.extraction.discovery.findings import (
    COMPUTED,
    CROSS,
    SECTION,
    UNNAMED,
    Finding,
    RecordRegion,
    Row,
    attribute_findings,
    each,
    text_finding,
)
from webfoot.extraction.discovery.naming import box_state, is_command, opening_tick, picture_name, tick_of
from webfoot.extraction.discovery.outline import Outline
from webfoot.extraction.discovery.places import INLINE, Part, Place, cells_of, items_of, steps_of
from webfoot.extraction.discovery.purposes import is_control
from webfoot.extraction.discovery.stars import count_stars
from webfoot.extraction.discovery.wording import has_words, is_read_more
from webfoot.extraction.surroundings import lineage
from webfoot.page import Node

_TEXT_ENDS = (".", "…", "!", "?", "]", "。")


def read(root: Place, outline: Outline, region: RecordRegion) -> Row:
    row: Row = {}
    parts = cells_of(outline, region) if region.headers else steps_of(root, outline, region.children)
    _read(root, parts, "", "", True, row)
    if not region.headers:
        _mark_crossed(outline, row)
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
        elif part.node:
            for name, found in attribute_findings(outline, part.node, own):
                if key not in row or name == "href":
                    row.setdefault(f"{key}@{name}", found)


def _mark_crossed(outline: Outline, row: Row) -> None:
    """Among lines that open with a tick, one that opens with a cross says the opposite of its words."""
    texts = [found for value in row.values() for found in each(value) if found.origin == "text"]
    ticks = [opening_tick(outline, found.start) for found in texts]
    for found, tick in zip(texts, ticks, strict=True) if "yes" in ticks else ():
        if tick == "no":
            found.text = CROSS + found.text


def _value_range(part: Part, place: Place) -> tuple[int, int]:
    """Without a "Read more" after a text, and without a title's badge if that is a value of its own."""
    outline, start, end = part.outline, part.start, part.end
    if len(runs := outline.between(start, end)) < 2:
        return start, end
    if part.column is not None and (actions := _row_actions(outline, runs)):
        return outline.span(start, outline.starts[actions[0]])
    last = outline.runs[runs[-1]]
    before = outline.text[start : last.start].rstrip(" \n[(")
    is_link = (last.node.linked or last.node.tag == "button") and not outline.runs[runs[-2]].node.linked
    if is_link and before.endswith(_TEXT_ENDS) and is_read_more(outline.texts[runs[-1]]):
        return start, start + len(before)
    is_title = part.node and (part.node.kind == "heading" or part.node.linked)
    return without_badges(outline.page, start, end) if is_title and place.gives == "both" else (start, end)


def _row_actions(outline: Outline, runs: range) -> list[int]:
    """The runs of a box of links under a cell's text, if they are commands: "Edit | Duplicate | Trash"."""
    around = lineage(outline.runs[runs[-1]].node)
    boxes = list(takewhile(lambda node: outline.between(node.start, node.end)[0] > runs[0], around))
    box = boxes[-1] if boxes and boxes[-1].tag not in INLINE else None
    words = [n for n in outline.between(box.start, box.end) if has_words(outline.texts[n])] if box else []
    are_links = all((node := outline.runs[n].node).linked or is_control(node) for n in words)
    is_bare_command = (is_command(text := outline.texts[n]) and " " not in text for n in words)
    return words if len(words) > 1 and are_links and any(is_bare_command) else []


def _pictured(cell: Node, header: str) -> str:
    """What a cell without text shows: a tick, or under a header the names of its pictures, such as a flag's."""
    if header.startswith(UNNAMED) or cell.start < cell.end:
        return tick_of(cell)
    if state := box_state(cell, "input[type=checkbox]"):
        return state
    return picture_name(cell) if header == "name" else tick_of(cell) or ", ".join(_picture_names(cell))


def _picture_names(cell: Node) -> list[str]:
    """Their tooltips, else the texts that stand in for them. Icons that can be clicked are commands."""
    if cell.element.select_one("button, a i, a svg") is not None:
        return []
    for name in "title", "aria-label", "alt":
        if names := [" ".join((one.attr(name) or "").split()) for one in cell.element.select(f"[{name}]")]:
            return list(dict.fromkeys(filter(None, names)))
    return []


def _append(row: Row, key: str, found: Finding) -> None:
    if has_words(found.text) and isinstance(values := row.setdefault(key, []), list):
        values.append(found)
