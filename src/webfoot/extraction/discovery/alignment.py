"""Line up the values of a list's records, by fitting one tree of places to all of them from the top down.

At each level the children are told apart by their label, else their tag and class, else the type of their content, and
only last by their position. So a record that lacks a value does not shift the others.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import Literal

from msgspec import Struct

from webfoot.extraction.discovery.findings import Finding, Region, Row, attribute_findings, text_finding
from webfoot.extraction.discovery.naming import FORMER
from webfoot.extraction.discovery.outline import EMPHASIS, HEADINGS, Child, Outline
from webfoot.extraction.discovery.wording import (
    LONGEST_LABEL,
    PRICE,
    SEPARATORS,
    has_words,
    is_label,
    label_prefix,
    may_be_label,
    type_of,
)
from webfoot.page import Node

_TEXT = "#text"
_INLINE = EMPHASIS | {"a", "span", "small", "cite", "q", "kbd", "var", "samp", "dfn", "bdi", "time", "big", "ins"}
_PROSE = frozenset({"p", "pre", "blockquote", "ul", "ol"})
_DEEPEST = 30
_MOST_POSITIONS = 40


class Place(Struct, omit_defaults=True):
    """An element of the records' common tree, and how its children are told apart."""

    gives: Literal["parts", "whole", "both"] = "parts"
    """Whether its text is one value, its children's texts are, or both."""
    groups: dict[str, str] = {}
    """The group of each style of child. Styles that stand in for each other share one."""
    fuses: bool = False
    """Whether inline children of other styles are part of the text around them."""
    labels: list[str] = []
    labelled: list[str] = []
    """The groups whose members begin with their own label."""
    typed: list[str] = []
    """The groups whose members are told apart by their content."""
    lists: list[str] = []
    """The steps whose several members are one list of values."""
    children: "dict[str, Place]" = {}


class _Part(Struct, eq=False, gc=False):
    """A child element, or a line of text between the child elements."""

    outline: Outline
    node: Node | None
    start: int
    end: int
    label: str = ""
    step: str = _TEXT

    @property
    def text(self) -> str:
        return self.outline.text[self.start : self.end]


Siblings = tuple[Outline, Sequence[Child]]


def fit(regions: Sequence[tuple[Outline, Region]]) -> Place:
    if not any(region.headers for _, region in regions):
        return _fit([(outline, region.children) for outline, region in regions], 0)
    cells = defaultdict(list)
    for outline, region in regions:
        for part in _cells(outline, region):
            cells[part.step].append(part)
    return Place(children={step: _fit_element(parts, 1, is_cell=True) for step, parts in cells.items()})


def read(root: Place, outline: Outline, region: Region) -> Row:
    row: Row = {}
    parts = _cells(outline, region) if region.headers else _steps(root, outline, region.children)
    _read(root, parts, "", "", True, row)
    if region.section:
        row["section"] = text_finding(outline, *outline.span(region.section.start, region.section.end))
    return row


def _read(place: Place, parts: list[_Part], path: str, label: str, with_text: bool, row: Row) -> None:
    for part in parts:
        key, outline, own = f"{path}/{part.step}", part.outline, part.label or label
        inner = place.children.get(part.step) or Place(gives="whole")
        if with_text and part.end > part.start and inner.gives != "parts":
            found = text_finding(outline, part.start, part.end, own, part.node)
            if part.step in place.lists:
                _append(row, key, found)
            else:
                row[key] = found
        if part.node and part.step not in place.lists:
            for name, found in attribute_findings(outline, part.node, own):
                row[f"{key}@{name}"] = found
            if inner.children:
                below = _steps(inner, outline, outline.children[part.node.number])
                _read(inner, below, key, own, with_text and inner.gives != "whole", row)
        elif part.node and key not in row:
            for name, found in attribute_findings(outline, part.node, own):
                row.setdefault(f"{key}@{name}", found)


def _append(row: Row, key: str, found: Finding) -> None:
    if has_words(found.text) and isinstance(values := row.setdefault(key, []), list):
        values.append(found)


def _cells(outline: Outline, region: Region) -> list[_Part]:
    return [
        _Part(outline, cell, *outline.span(cell.start, cell.end), header, header.casefold().replace("/", " "))
        for header, cell in zip(region.headers, region.children, strict=True)
        if isinstance(cell, Node)
    ]


def _steps(place: Place, outline: Outline, children: Sequence[Child]) -> list[_Part]:
    """The children, each with the step that leads to it from its parent."""
    parts = _labelled(place, _parts(place, outline, children))
    counts: dict[str, int] = {}
    for part in parts:
        if part.step in place.typed:
            part.step += f"={_content(part)}"
        if part.step not in place.lists:
            count = counts[part.step] = counts.get(part.step, 0) + 1
            part.step += f"[{count}]" if count > 1 else ""
    return parts


def _parts(place: Place, outline: Outline, children: Sequence[Child]) -> list[_Part]:
    parts: list[_Part] = []
    for child in children:
        start, end = child.start, child.end
        if isinstance(child, Node):
            start, end = outline.span(start, end)
            group = _group(place, outline, child)
            if group:
                parts.append(_Part(outline, child, start, end, step=group))
            if group or not place.fuses or start == end or child.tag not in _INLINE:
                continue
        last = parts[-1] if parts else None
        if last and not last.node and outline.text[last.end : start] in ("", " "):
            last.end = end
        else:
            parts.append(_Part(outline, None, start, end))
    return [part for part in parts if part.node or has_words(part.text)]


def _style(outline: Outline, node: Node) -> str:
    return " ".join((node.tag, *outline.classes[node.number]))


def _group(place: Place, outline: Outline, node: Node) -> str | None:
    style = _style(outline, node)
    if style in place.groups:
        return place.groups[style]
    names = set(style.split())
    known = [other for other in place.groups if other.split()[0] == node.tag]
    best = max(known, key=lambda other: len(names & set(other.split())) / len(names | set(other.split())), default=None)
    return place.groups[best] if best and (len(names & set(best.split())) > 1 or best == node.tag) else None


def _as_label(part: _Part) -> str:
    """The label that a part is, to judge by its looks alone."""
    text = part.text
    return (
        text.strip(SEPARATORS)
        if is_label(text) or (part.node and _is_label_element(part.node) and may_be_label(text))
        else ""
    )


def _inner_label(part: _Part) -> str:
    """The label that a part begins with, if the rest of it can be that label's value."""
    outline = part.outline
    runs = outline.between(part.start, part.end)
    if len(runs) > 1 and may_be_label(opening := outline.texts[runs[0]]):
        node = outline.runs[runs[0]].node
        if is_label(opening) or _is_label_element(node) or not node.linked:
            alone = part.text.count("\n\n") < 2 or (part.node and part.node.tag in ("tr", "li", "dl"))
            return opening.strip(SEPARATORS) if alone and not any(is_label(outline.texts[n]) for n in runs[1:]) else ""
    return prefix[0] if "\n" not in part.text and (prefix := label_prefix(part.text)) else ""


def _is_label_element(node: Node) -> bool:
    return node.tag in ("dt", "th", "label") or "label" in node.attr("class")


def _labelled(place: Place, parts: list[_Part]) -> list[_Part]:
    """Drop the labels, and make each part of the steps to the values after it: those on its line, or of one style."""
    if not (place.labels or place.labelled):
        return parts
    values: list[_Part] = []
    label, owned = "", list[_Part]()
    for part in parts:
        if place.labels and (own := _as_label(part)) and (own in place.labels or is_label(part.text)):
            label, owned = own, []
            continue
        values.append(part)
        if part.step in place.labelled and not (label and not owned) and (own := _inner_label(part)):
            label = ""
            if not part.node and (prefix := label_prefix(part.text)):
                part.label, part.start = own, part.start + prefix[1]
            part.step = f"{own.replace('/', ' ')}:"
        elif label and part.end > part.start:
            same_line = not owned or "\n" not in part.outline.text[owned[-1].end : part.start]
            if same_line or (part.node and owned[-1].node and part.node.tag == owned[-1].node.tag == "dd"):
                owned.append(part)
                part.label, part.step = label, f"{label.replace('/', ' ')}:{part.step}"
            else:
                label = ""
    return values


def _content(part: _Part) -> str:
    """What a part holds: the type of its text, and the style in which that starts."""
    runs = part.outline.between(part.start, part.end)
    if not runs:
        return ""
    node = part.outline.runs[runs[0]].node
    inner = part.outline.styles[node.number] if part.node and node is not part.node and node.tag not in EMPHASIS else ""
    kind = type_of(part.text)
    return f"{'count' if kind == 'text' and part.text[0].isdigit() and len(part.text) < 25 else kind} {inner}".strip()


def _fit(records: Sequence[Siblings], depth: int) -> Place:
    place = Place()
    _fit_groups(place, records)
    parts = [_parts(place, *siblings) for siblings in records]
    _fit_labels(place, parts)
    _fit_repeats(place, [_labelled(place, siblings) for siblings in parts])
    members = defaultdict(list)
    for siblings in records:
        for part in _steps(place, *siblings)[:_MOST_POSITIONS]:
            members[part.step].append(part)
    for step, found in members.items():
        is_leaf = step in place.lists or depth > _DEEPEST or not any(part.node for part in found)
        place.children[step] = Place(gives="whole") if is_leaf else _fit_element(found, depth + 1)
    return place


def _fit_labels(place: Place, records: list[list[_Part]]) -> None:
    """What looks like a label is one if it recurs. Without a colon, it must also tell several siblings apart."""
    least = max(2, 0.1 * len(records))
    labels = Counter(label for parts in records for label in dict.fromkeys(map(_as_label, parts[:-1])) if label)
    recurring = [label for label, count in labels.items() if count >= least]
    place.labels = recurring if 2 * sum(labels[label] for label in recurring) > labels.total() else []
    groups = defaultdict(list)
    for number, parts in enumerate(records):
        for part in parts:
            if part.end > part.start and not (place.labels and _as_label(part)):
                groups[part.step].append((number, part))
    for step, members in groups.items():
        inner = Counter(_inner_label(part) for _, part in members)
        known = sum(count for label, count in inner.items() if label and count >= least)
        several = len(members) > 1.3 * len({number for number, _ in members})
        colons = sum(":" in part.text[: LONGEST_LABEL + 2] for _, part in members) >= known
        if (known >= 0.8 * len(members) and colons and len(inner) < 4) or (
            several and known >= (0.3 if colons else 0.7) * len(members) and len(inner) > 1
        ):
            place.labelled.append(step)


def _fit_element(parts: list[_Part], depth: int, is_cell: bool = False) -> Place:
    records = [(part.outline, part.outline.children[part.node.number]) for part in parts if part.node]
    shown = [part for part in parts if part.end > part.start]
    if depth > 1 and _is_prose(shown):
        return Place(gives="whole")
    place = _fit(records, depth)
    patterns = Counter(
        tuple(part.outline.run_styles[n] for n in part.outline.between(part.start, part.end)) for part in shown
    )
    lines = sum("\n" not in part.text for part in shown)
    regular = max(patterns.values(), default=0) >= 0.7 * len(shown)
    if (all(len(pattern) == 1 for pattern in patterns) and not (place.labels or place.labelled)) or all(
        PRICE.fullmatch(part.text) for part in shown
    ):
        place.gives = "whole"
    elif is_cell or any(not part.node for part in parts):
        place.gives = "whole" if lines > 0.7 * len(shown) and not (regular and min(map(len, patterns)) > 1) else "both"
    elif lines == len(shown) and not (place.labels or place.labelled) and not regular and _reads_as_one(shown):
        place.gives = "both"
    return place


def _is_prose(parts: list[_Part]) -> bool:
    """Whether the elements hold plain paragraphs, some more and some fewer, and no heading or picture of their own."""
    counts = []
    for part in parts:
        blocks = (
            [
                child
                for child in part.outline.children[part.node.number]
                if isinstance(child, Node) and child.end > child.start
            ]
            if part.node
            else []
        )
        if (
            not blocks
            or blocks[0].tag != "p"
            or part.outline.classes[blocks[0].number]
            or any(block.tag in HEADINGS for block in blocks)
        ):
            counts.append(0)
        elif blocks[0].end - blocks[0].start > 40:
            counts.append(len(blocks))
    return len(set(counts) - {0}) > 1 and sum(map(bool, counts)) >= 0.7 * len(parts)


def _reads_as_one(parts: list[_Part]) -> bool:
    """Whether the children are set into one phrase, as those of a heading are, and do not merely stand in a row."""
    nodes = [(part.outline, part.node) for part in parts if part.node]
    with_text = sum(
        any(not isinstance(child, Node) for child in outline.children[node.number]) for outline, node in nodes
    )
    return nodes[0][1].tag in (*HEADINGS, "dt", "a") or 2 * with_text > len(nodes)


def _fit_groups(place: Place, records: Sequence[Siblings]) -> None:
    """Give styles one group if they share a class and never stand side by side, as `price` and `price reduced` do."""
    found: dict[str, list[tuple[int, Outline, Node]]] = defaultdict(list)
    worded = set()
    for number, (outline, children) in enumerate(records):
        for child in children:
            if not isinstance(child, Node):
                worded |= {number} if has_words(outline.text[child.start : child.end]) else set()
            elif child.tag not in ("br", "hr", "wbr"):
                found[_style(outline, child)].append((number, outline, child))
    place.fuses = bool(worded)
    usage = Counter(name for style, members in found.items() for name in style.split()[1:] for _ in members)
    groups: dict[str, tuple[set[str], set[int], bool]] = {}
    for style, members in sorted(found.items(), key=lambda item: -len(item[1])):
        if worded and _is_emphasis(members, worded, records):
            continue
        tag, *classes = style.split()
        names = {
            name
            for rank, name in enumerate(classes)
            if not rank or usage[name] >= 0.2 * len(records) or FORMER.search(name)
        }
        owners = {number for number, _, _ in members}
        former = members[0][2].struck or bool(FORMER.search(" ".join(classes)))
        name, best = ".".join([tag, *(one for one in classes if one in names)][:4]).replace("/", ""), 0.0
        for other, (other_names, other_owners, other_former) in groups.items():
            if other.split(".")[0].rstrip("'") != tag or former != other_former:
                continue
            apart = len(owners & other_owners) <= 0.05 * len(owners)
            # Where each record has just this one child, its class can only be a variant.
            sole = all(len(records[number][1]) == 1 for number in owners)
            share = (
                2.0
                if names == other_names
                else apart * max(len(names & other_names) / len(names | other_names), 0.1 * sole)
            )
            if share > best:
                name, best = other, share
        while not best and name in groups:
            name += "'"
        groups.setdefault(name, (names, set(), former))[1].update(owners)
        place.groups[style] = name


def _is_emphasis(members: list[tuple[int, Outline, Node]], worded: set[int], records: Sequence[Siblings]) -> bool:
    """Whether inline elements have no regular place in the text around them, as a highlighted word has none."""
    _, outline, node = members[0]
    counts = Counter(number for number, _, _ in members)
    if (
        node.tag not in _INLINE
        or node.end == node.start
        or 2 * len(worded & counts.keys()) < len(counts)
        or node.struck
    ):
        return False
    texts = [outline.text[node.start : node.end].strip() for _, outline, node in members]
    labelled = sum(outline.text[node.start - 1 : node.start] == ":" for _, outline, node in members)
    if 2 * (labelled + sum(map(is_label, texts))) >= len(texts):
        return False
    inside = sum(
        node is not records[number][1][0] and node is not records[number][1][-1] for number, _, node in members
    )
    steady = Counter(counts.values()).most_common(1)[0][1] >= 0.8 * len(worded)
    if node.tag in EMPHASIS and not outline.classes[node.number]:
        highlighted = len(set(map(str.casefold, texts))) * 3 <= len(texts) and any(
            node is not records[number][1][0] for number, _, node in members
        )
        return highlighted or not steady
    around = fmean(
        sum(child.end - child.start for child in records[number][1] if not isinstance(child, Node)) for number in counts
    )
    marked = bool(re.search("highlight|match|hilite", node.attr("class")))
    return marked or (not steady and 2 * inside > len(members) and around > 15 * len(members) / len(counts))


def _fit_repeats(place: Place, records: list[list[_Part]]) -> None:
    """Decide for each group that a record has several of: are they told apart by position or content, or a list?"""
    groups: dict[str, dict[int, list[_Part]]] = defaultdict(lambda: defaultdict(list))
    for number, parts in enumerate(records):
        for part in parts:
            groups[part.step][number].append(part)
    for step, members in groups.items():
        rows = list(members.values())
        if max(map(len, rows)) == 1 or (rows[0][0].node and rows[0][0].node.tag in ("td", "th")):
            continue
        if len(set(map(len, rows))) == 1 and len(rows) > 1:
            place.lists += [step] * _is_list(rows)
            continue
        contents: dict[str, dict[int, list[_Part]]] = defaultdict(lambda: defaultdict(list))
        for number, parts in members.items():
            for part in parts:
                contents[_content(part)][number].append(part)
        common = [content for content, owners in contents.items() if 2 * len(owners) > len(rows)]
        if len(common) > 1 or (common and max(map(len, contents[common[0]].values())) == 1):
            place.typed.append(step)
            place.lists += [
                f"{step}={content}" for content, owners in contents.items() if _is_list(list(owners.values()))
            ]
        elif _is_list(rows):
            place.lists.append(step)


def _is_list(rows: list[list[_Part]]) -> bool:
    """Whether the members are of a kind: their number varies freely, or one text turns up at several positions."""
    if max(map(len, rows)) == 1:
        return False
    tag = rows[0][0].node.tag if rows[0][0].node else _TEXT
    positions = defaultdict(set)
    for parts in rows:
        for position, part in enumerate(parts):
            if type_of(part.text) == "text" and part.end > part.start:
                positions[part.text].add(position)
    if 4 * sum(len(places) > 1 for places in positions.values()) > len(positions) > 0 and tag in ("a", "li", "span"):
        return True
    counts = Counter(map(len, rows))
    steady = max(counts.values()) >= 0.8 * len(rows)
    alike = len({_content(part) for parts in rows for part in parts}) == 1
    return (not steady and (tag in ("a", "li", "span", "p", "dd", "img") or max(counts) > 4)) or (tag == "li" and alike)
