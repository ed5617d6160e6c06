"""The common tree of a list's records, and the steps that lead through it to each part of a record.

At each level the children are told apart by their label, else their tag and class, else the type of their content, and
only last by their position. So a record that lacks a value does not shift the others.
"""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import Literal

from msgspec import Struct

from webfoot.extraction.discovery.findings import (
    RecordRegion,
)
from webfoot.extraction.discovery.naming import closed_form, icon_word
from webfoot.extraction.discovery.outline import EMPHASIS, Child, Outline
from webfoot.extraction.discovery.wording import SEPARATORS, has_words, is_read_more
from webfoot.extraction.field_labels import LABEL_TAGS, is_label, label_prefix, may_be_label, unit_of
from webfoot.extraction.prices import is_price_range
from webfoot.extraction.surroundings import icon_names
from webfoot.extraction.text_types import type_of
from webfoot.page import Node

TEXT = "#text"
INLINE = EMPHASIS | {"a", "span", "small", "cite", "q", "kbd", "var", "samp", "dfn", "bdi", "time", "big", "ins"}
_LONGEST_FIGURE = 25
_SUBHEADINGS = ("h3", "h4", "h5", "h6")
_OPEN_REMARK = re.compile(r"\([^()\n]*\Z")
_CLOSED_REMARK = re.compile(r"[^\n]{0,200}\)")


class Place(Struct, omit_defaults=True):
    """An element of the records' common tree, and how its children are told apart."""

    gives: Literal["parts", "whole", "both", "items"] = "parts"
    """Whether its text is one value, its children's texts are, or both; or whether those are a list of values."""
    groups: dict[str, str] = {}
    """The group of each style of child. Styles that stand in for each other share one."""
    fuses: bool = False
    """Whether inline children of other styles are part of the text around them."""
    has_body: bool = False
    """Whether all that follows the first child, a heading or a byline, is one text of several paragraphs."""
    labels: list[str] = []
    labelled: list[str] = []
    """The groups whose members begin with their own label."""
    typed: list[str] = []
    """The groups whose members are told apart by their content."""
    iconed: list[str] = []
    """The groups whose members are told apart by the icon that each opens with."""
    measured: list[str] = []
    """The groups whose members are told apart by their unit: "3 beds", "2 baths"."""
    lists: list[str] = []
    """The steps whose several members are one list of values."""
    children: "dict[str, Place]" = {}


class Part(Struct, eq=False, gc=False):
    """A child element, or a line of text between the child elements."""

    outline: Outline
    node: Node | None
    start: int
    end: int
    label: str = ""
    step: str = TEXT
    column: int | None = None

    @property
    def text(self) -> str:
        return self.outline.text[self.start : self.end]


def items_of(place: Place, cell: Part) -> list[Part]:
    """The lines or the elements of a cell, or those of the one element that it holds."""
    node = cell.node
    items = parts_of(place, cell.outline, cell.outline.children[node.number] if node else [])
    items = [item for item in items if item.end > item.start]
    if len(items) == 1 and items[0].node and items[0].node.tag not in INLINE and items[0].step in place.children:
        return items_of(place.children[items[0].step], items[0])
    return items if sum(map(_letters, items)) == _letters(cell) else [cell]


def _letters(part: Part) -> int:
    return sum(map(str.isalnum, part.text))


def cells_of(outline: Outline, region: RecordRegion) -> list[Part]:
    return [
        Part(outline, cell, *outline.span(cell.start, cell.end), header, header.casefold().replace("/", " "), column)
        for column, (header, cell) in enumerate(zip(region.headers, region.children, strict=True))
        if isinstance(cell, Node)
    ]


def steps_of(place: Place, outline: Outline, children: Sequence[Child]) -> list[Part]:
    """The children, each with the step that leads to it from its parent."""
    parts = with_labels(place, parts_of(place, outline, children))
    counts: dict[str, int] = {}
    for part in parts:
        if part.step in place.iconed:
            part.label = part.label or icon_word(icon_of(part))
            part.step += f"~{icon_of(part)}"
        if part.step in place.measured:
            part.step += f"~{unit_in(part)}"
        if part.step in place.typed:
            part.step += f"={content_of(part)}"
        if part.step not in place.lists:
            count = counts[part.step] = counts.get(part.step, 0) + 1
            part.step += f"[{count}]" if count > 1 else ""
    return parts


def parts_of(place: Place, outline: Outline, children: Sequence[Child]) -> list[Part]:
    parts: list[Part] = []
    if place.has_body and len(shown := [child for child in children if child.end > child.start]) > 1:
        text = [shown[1], *takewhile(lambda child: not _leads_on(outline, child), shown[2:])]
        body = Part(outline, None, *outline.span(text[0].start, text[-1].end), step="#body")
        return [*parts_of(place, outline, shown[:1]), body]
    for child in children:
        start, end = child.start, child.end
        if isinstance(child, Node):
            start, end = outline.span(start, end)
            may_fuse = place.fuses and start < end and child.tag in INLINE
            group = (
                None if may_fuse and parts and _is_in_remark(parts[-1], start, end) else _group(place, outline, child)
            )
            if group:
                parts.append(Part(outline, child, start, end, step=group))
            if group or not may_fuse:
                continue
        last = parts[-1] if parts else None
        if last and not last.node and outline.text[last.end : start] in ("", " "):
            last.end = end
        else:
            parts.append(Part(outline, None, start, end))
    return _with_ranges([part for part in parts if part.node or has_words(part.text)])


def _leads_on(outline: Outline, child: Child) -> bool:
    return isinstance(child, Node) and child.tag == "a" and is_read_more(outline.text_of(child))


def _is_in_remark(before: Part, start: int, end: int) -> bool:
    """Whether a range lies in brackets that the bare text before it has opened with a word: "(default: $HOME)"."""
    if before.node or not (opening := _OPEN_REMARK.search(before.outline.text, before.start, start)):
        return False
    return has_words(opening[0]) and _CLOSED_REMARK.match(before.outline.text, end) is not None


def _with_ranges(parts: list[Part]) -> list[Part]:
    """Two prices with a dash between them are one value."""
    joined = parts[:1]
    for part in parts[1:]:
        last = joined[-1]
        if 0 < part.start - last.end <= 3 and part.step == last.step and is_price_range(_text_from(last, part)):
            last.end = part.end
        else:
            joined.append(part)
    return joined


def _text_from(first: Part, last: Part) -> str:
    return first.outline.text[first.start : last.end]


def icon_of(part: Part) -> str:
    return ".".join(icon_names(part.outline.page, part.node).replace("/", "").split()) if part.node else ""


def unit_in(part: Part) -> str:
    return unit_of(part.text) if part.end - part.start < _LONGEST_FIGURE else ""


def style_of(outline: Outline, node: Node) -> str:
    return " ".join((node.tag, *outline.classes[node.number]))


def _group(place: Place, outline: Outline, node: Node) -> str | None:
    style = style_of(outline, node)
    if style in place.groups:
        return place.groups[style]
    names = set(style.split())
    known = [other for other in place.groups if other.split()[0] == node.tag]
    best = max(known, key=lambda other: len(names & set(other.split())) / len(names | set(other.split())), default=None)
    return place.groups[best] if best and (len(names & set(best.split())) > 1 or best == node.tag) else None


def label_of(part: Part) -> str:
    """The label that a part is, to judge by its looks alone."""
    text = part.text
    return (
        text.strip(SEPARATORS)
        if is_label(text) or (part.node and _is_label_element(part.node) and may_be_label(text))
        else ""
    )


def inner_label(part: Part) -> str:
    """The label that a part begins with, if the rest of it can be that label's value."""
    outline = part.outline
    runs = outline.between(part.start, part.end)
    if _is_subsection(part):
        return outline.texts[runs[0]].strip(SEPARATORS)
    if len(runs) > 1 and may_be_label(opening := outline.texts[runs[0]]):
        node = outline.runs[runs[0]].node
        if is_label(opening) or _is_label_element(node) or not node.linked:
            alone = part.text.count("\n\n") < 2 or (part.node and part.node.tag in ("tr", "li", "dl"))
            return opening.strip(SEPARATORS) if alone and not any(is_label(outline.texts[n]) for n in runs[1:]) else ""
    return prefix[0] if "\n" not in part.text and (prefix := label_prefix(part.text)) else ""


def _is_subsection(part: Part) -> bool:
    """Whether it is a box that opens with a short heading, such as "Returns", and has no picture."""
    children = part.outline.children[part.node.number] if part.node else []
    shown = [child for child in children[:4] if child.end > child.start]
    if len(shown) < 2 or not isinstance(heading := shown[0], Node) or heading.tag not in _SUBHEADINGS:
        return False
    runs = part.outline.between(heading.start, heading.end)
    if (
        len(runs) != 1
        or part.outline.runs[runs[0]].node.linked
        or (part.node and part.outline.shapes[part.node.number] & 1)
    ):
        return False
    return may_be_label(text := part.outline.texts[runs[0]]) and not label_prefix(text)


def _is_label_element(node: Node) -> bool:
    """A link of the class `label` is a badge."""
    return node.tag in LABEL_TAGS or ("label" in node.attr("class") and not node.linked)


def with_labels(place: Place, parts: list[Part]) -> list[Part]:
    """Drop the labels, and make each part of the steps to the values after it: those on its line, or of one style."""
    if not (place.labels or place.labelled):
        return parts
    values: list[Part] = []
    label, owned = "", list[Part]()
    for part in parts:
        if place.labels and (own := label_of(part)) and (own in place.labels or is_label(part.text)):
            label, owned = own, []
            continue
        values.append(part)
        if part.step in place.labelled and not (label and not owned) and (own := inner_label(part)):
            label = ""
            if not part.node and (prefix := label_prefix(part.text)):
                part.label, part.start = own, part.start + prefix[1]
            elif _is_subsection(part):
                below = part.outline.between(part.start, part.end)[1]
                part.label, part.start, part.node = own, part.outline.starts[below], None
            part.step = f"{own.replace('/', ' ')}:"
        elif label and part.end > part.start:
            same_line = not owned or "\n" not in part.outline.text[owned[-1].end : part.start]
            tag = part.node.tag if part.node else TEXT
            is_value = tag in ("dd", "td", "ul") or part.text.count("\n\n") < 2
            if is_value and (same_line or (tag == "dd" and bool(owned[-1].node))):
                owned.append(part)
                part.label, part.step = label, f"{label.replace('/', ' ')}:{part.step}"
            else:
                label = ""
    return values


def content_of(part: Part) -> str:
    """What a part holds: the type of its text, and the style in which that starts."""
    runs = part.outline.between(part.start, part.end)
    if not runs:
        return ""
    node = part.outline.runs[runs[0]].node
    is_own_style = part.node and node is not part.node and (node.tag not in EMPHASIS or len(runs) == 1)
    inner = part.outline.styles[node.number] if is_own_style else ""
    kind = type_of(part.text) if "\n\n" not in part.text else "text"
    kind = (closed_form(part.text) or kind) if kind == "text" else kind
    if kind == "text" and part.text[0].isdigit() and len(part.text) < _LONGEST_FIGURE:
        kind = "age" if part.text.endswith(" ago") else "count"
    return f"{kind} {inner}".strip()
