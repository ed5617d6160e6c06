"""Line up the values of a list's records, by fitting one tree of places to all of them from the top down."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean

from webfoot.extraction.discovery.findings import RecordRegion
from webfoot.extraction.discovery.naming import opening_tick
from webfoot.extraction.discovery.outline import EMPHASIS, Child, Outline
from webfoot.extraction.discovery.places import (
    INLINE,
    TEXT,
    Part,
    Place,
    cells_of,
    inner_label,
    label_of,
    parts_of,
    steps_of,
    style_of,
    with_labels,
)
from webfoot.extraction.discovery.prose import are_prose, have_bodies
from webfoot.extraction.discovery.siblings import fit_repeats, hold_lists
from webfoot.extraction.discovery.wording import has_words, is_signature
from webfoot.extraction.field_labels import LONGEST_LABEL, is_label
from webfoot.extraction.prices import PRICE, is_former, is_price_range
from webfoot.extraction.text_types import type_of
from webfoot.extraction.zones import HEADINGS
from webfoot.page import Node

_ONE_VALUE = frozenset({"dt", "dd", *HEADINGS})
"""Elements whose tag says what they hold, so that a class is only a variant."""
_IN_SENTENCE = re.compile(r"[^\W\d] \0 [a-zA-Z]")
_NAME_APART = re.compile(r"\S+(?:\(.*\))? [-–—] ")
_SEAM = re.compile(r"\w\w")
_LONGEST_LINE = 60
_DEEPEST = 30
_PHRASES = INLINE - {"span", "small", "time"}
_MOST_POSITIONS = 40
Siblings = tuple[Outline, Sequence[Child]]


def fit(regions: Sequence[tuple[Outline, RecordRegion]]) -> Place:
    plain = [(outline, region.children) for outline, region in regions if not region.headers]
    # An element that is a whole record is never one text, but one of a run of siblings may be.
    root = _fit(plain, int(any(len(children) > 1 for _, children in plain))) if plain else Place()
    cells = defaultdict(list)
    for outline, region in regions:
        for part in cells_of(outline, region) if region.headers else ():
            cells[part.step].append(part)
    root.children |= {step: _fit_element(parts, 1, is_cell=True) for step, parts in cells.items()}
    return root


def _fit(records: Sequence[Siblings], depth: int) -> Place:
    place = Place()
    _fit_groups(place, records)
    place.has_body = have_bodies(records)
    parts = [parts_of(place, *siblings) for siblings in records]
    _fit_labels(place, parts)
    fit_repeats(place, [with_labels(place, siblings) for siblings in parts])
    members = defaultdict(list)
    for siblings in records:
        for part in steps_of(place, *siblings)[:_MOST_POSITIONS]:
            members[part.step].append(part)
    for step, found in members.items():
        is_leaf = step in place.lists or depth > _DEEPEST or not any(part.node for part in found)
        place.children[step] = Place(gives="whole") if is_leaf else _fit_element(found, depth + 1)
    return place


def _fit_labels(place: Place, records: list[list[Part]]) -> None:
    """What looks like a label is one if it recurs. Without a colon, it must also tell several siblings apart."""
    least = max(2, 0.1 * len(records))
    labels = Counter(label for parts in records for label in dict.fromkeys(map(label_of, parts[:-1])) if label)
    recurring = [label for label, count in labels.items() if count >= least and not _is_remark(label, records)]
    place.labels = recurring if 2 * sum(labels[label] for label in recurring) > labels.total() else []
    groups = defaultdict(list)
    for number, parts in enumerate(records):
        for part in parts:
            if part.end > part.start and not (place.labels and label_of(part)):
                groups[part.step].append((number, part))
    for step, members in groups.items():
        inner = Counter(inner_label(part) for _, part in members)
        known = sum(count for label, count in inner.items() if label and count >= least)
        several = len(members) > 1.3 * len({number for number, _ in members})
        colons = sum(":" in part.text[: LONGEST_LABEL + 2] for _, part in members) >= known
        # Words without a colon that few records have are values that recur, such as the names of teams.
        is_usual = colons or any(label and 2 * count >= len(records) for label, count in inner.items())
        if (known >= 0.8 * len(members) and colons and len(inner) < 4) or (
            several and is_usual and known >= (0.3 if colons else 0.7) * len(members) and len(inner) > 1
        ):
            place.labelled.append(step)


def _is_remark(label: str, records: list[list[Part]]) -> bool:
    """Whether it stands, in a few records, before what most others have without any label: "Deprecated:"."""
    marked = [(parts, n) for parts in records for n, part in enumerate(parts[:-1]) if label_of(part) == label]
    plain = [{part.step for part in parts} for parts in records if not any(map(label_of, parts))]
    steps = [parts[n + 1].step for parts, n in marked if [one.step for one in parts].count(parts[n + 1].step) == 1]
    return len(steps) == len(marked) and 3 * sum(steps[0] in own for own in plain) > 2 * len(records)


def _fit_element(parts: list[Part], depth: int, is_cell: bool = False) -> Place:
    records = [(part.outline, part.outline.children[part.node.number]) for part in parts if part.node]
    shown = [part for part in parts if part.end > part.start]
    if depth > 1 and (are_prose(shown) or all(part.node and part.node.tag == "pre" for part in parts)):
        return Place(gives="whole")
    place = _fit(records, depth)
    patterns = Counter(
        tuple(part.outline.run_styles[n] for n in part.outline.between(part.start, part.end)) for part in shown
    )
    lines = sum("\n" not in part.text for part in shown)
    regular = max(patterns.values(), default=0) >= 0.7 * len(shown)
    if (all(len(pattern) == 1 for pattern in patterns) and not (place.labels or place.labelled)) or all(
        PRICE.fullmatch(part.text) or is_price_range(part.text) for part in shown
    ):
        place.gives = "whole"
    elif _are_signatures(shown) or (
        all(part.node and part.node.tag in ("dt", *HEADINGS) for part in parts) and _is_cut_up(place, shown)
    ):
        place.gives = "whole"  # A title is no list, however many anchors it has.
    elif is_cell and not (place.labels or place.labelled) and hold_lists(place, shown):
        place.gives = "items"
    elif is_cell and all(part.node for part in parts) and (any(map(_is_glued, shown)) or _are_stacked(shown)):
        place.gives = "parts"
    elif is_cell or any(not part.node for part in parts):
        place.gives = "whole" if lines > 0.7 * len(shown) and not (regular and min(map(len, patterns)) > 1) else "both"
    elif lines == len(shown) and not (place.labels or place.labelled) and not regular and _reads_as_one(shown):
        place.gives = "both"
    return place


def _are_signatures(parts: list[Part]) -> bool:
    """Whether they are functions' signatures, each in an element of its own in a heading."""
    inline = (part for part in parts if part.node and part.node.tag in INLINE and part.node.kind == "heading")
    return sum(is_signature(part.text) for part in inline) > 0.7 * len(parts)


def _is_cut_up(place: Place, titles: list[Part]) -> bool:
    """Whether links cut the titles into pieces that are no fields. A name before a dash is one."""
    if sum(_NAME_APART.match(part.text) is not None for part in titles) > 0.8 * len(titles):
        return False
    is_list = bool(place.lists) and not any("\n" in part.text for part in titles)
    return is_list or _lists_text(place)


def _lists_text(place: Place) -> bool:
    """Whether bare text is cut into ever more pieces here or further down, as links cut a function's signature."""
    return any(step.startswith(TEXT) for step in place.lists) or any(map(_lists_text, place.children.values()))


def _are_stacked(cells: list[Part]) -> bool:
    """Whether many cells hold a few short lines, each in a style or of a type of its own: a name above a firm."""
    stacked = 0
    for cell in cells:
        outline, lines = cell.outline, cell.text.replace("\n\n", "\n").split("\n")
        runs = outline.between(cell.start, cell.end)
        openings = [n for n in runs if n == runs[0] or outline.text[outline.starts[n] - 1] == "\n"]
        kinds = {(outline.runs[n].node.tag, outline.run_styles[n], type_of(outline.texts[n])) for n in openings}
        # The first line stands for the cell. A later one may have two texts, if it is a block of its own.
        is_whole = len(openings) > 1 and openings[1] == runs[1] and len(runs) <= len(lines) + ("\n\n" in cell.text)
        stacked += is_whole and len(lines) == len(openings) == len(kinds) and max(map(len, lines)) < _LONGEST_LINE
    return 2 * stacked > len(cells)


def _is_glued(part: Part) -> bool:
    """Whether only a style sheet keeps two of its words apart, as it does a name and its badge: "Ada HolmCaptain"."""
    outline = part.outline
    runs = [outline.runs[number] for number in outline.between(part.start, part.end)]
    return any(
        one.end == other.start
        and one.end - one.start > 1
        and _SEAM.match(outline.text, one.end - 1)
        and outline.text[one.end].isupper()
        and not {one.node.tag, other.node.tag} <= EMPHASIS | {"td"}
        for one, other in pairwise(runs)
    )


def _reads_as_one(parts: list[Part]) -> bool:
    """Whether the children are set into one phrase, as those of a heading are, and do not merely stand in a row."""
    nodes = [(part.outline, part.node) for part in parts if part.node]
    with_text = sum(
        any(not isinstance(child, Node) for child in outline.children[node.number]) for outline, node in nodes
    )
    are_phrases = 2 * with_text > len(nodes) and sum(_has_link_apart(*one) for one in nodes) < 0.8 * len(nodes)
    return nodes[0][1].tag in (*HEADINGS, "dt", "a") or are_phrases


def _has_link_apart(outline: Outline, node: Node) -> bool:
    """Whether an element's one link is set off from the words beside it by marks: "4 May – TITLE (PDF)"."""
    links = [child for child in outline.children[node.number] if isinstance(child, Node) and child.tag == "a"]
    if len(links) != 1:
        return False
    before, after = outline.text[node.start : links[0].start].strip(), outline.text[links[0].end : node.end].strip()
    return before[-1:] in "–—-|:·" and after[:1] in "–—-|:·(["


def _fit_groups(place: Place, records: Sequence[Siblings]) -> None:
    """Give styles one group if they share a class and never stand side by side, as `price` and `price reduced` do."""
    found: dict[str, list[tuple[int, Outline, Node]]] = defaultdict(list)
    worded = set()
    for number, (outline, children) in enumerate(records):
        for child in children:
            if not isinstance(child, Node):
                worded |= {number} if has_words(outline.text[child.start : child.end]) else set()
            elif child.tag not in ("br", "hr", "wbr"):
                found[style_of(outline, child)].append((number, outline, child))
    place.fuses = bool(worded)
    usage = Counter(name for style, members in found.items() for name in style.split()[1:] for _ in members)
    states = _states(records)
    sizes: dict[str, int] = {}
    groups: dict[str, tuple[set[str], set[int], bool]] = {}
    for style, members in sorted(found.items(), key=lambda item: -len(item[1])):
        if worded and _is_emphasis(members, worded, records):
            continue
        tag, *classes = style.split()
        names = {
            name
            for rank, name in enumerate(classes)
            if not rank or (usage[name] >= 0.2 * len(records) and name not in states) or is_former(name)
        }
        if tag == "li" and all(opening_tick(own, own.span(one.start, one.end)[0]) for _, own, one in members):
            place.groups[style] = tag  # A feature is greyed where a plan lacks it.
            continue
        owners = {number for number, _, _ in members}
        former = members[0][2].struck or is_former(" ".join(classes))
        size = min(len(members[0][1].between(members[0][2].start, members[0][2].end)), 3)
        name, best = ".".join([tag, *(one for one in classes if one in names)][:4]).replace("/", ""), 0.0
        for other, (other_names, other_owners, other_former) in groups.items():
            if other.split(".")[0].rstrip("'") != tag or former != other_former:
                continue
            apart = len(owners & other_owners) <= 0.05 * len(owners)
            # Where each record has just this one child, its class can only be a variant.
            sole = all(len(records[number][1]) == 1 for number in owners) and sizes[other] == size
            share = (
                2.0
                if names == other_names
                else apart * max(len(names & other_names) / len(names | other_names), 0.1 * (sole or tag in _ONE_VALUE))
            )
            if share > best:
                name, best = other, share
        while not best and name in groups:
            name += "'"
        groups.setdefault(name, (names, set(), former))[1].update(owners)
        sizes.setdefault(name, size)
        place.groups[style] = name


def _states(records: Sequence[Siblings]) -> set[str]:
    """The classes that go now to one and now to another of a fixed number of siblings, as `winner` does."""
    families: dict[tuple[str, ...], dict[int, list[tuple[str, ...]]]] = defaultdict(lambda: defaultdict(list))
    for number, (outline, children) in enumerate(records):
        for child in children:
            if isinstance(child, Node) and (classes := outline.classes[child.number]):
                families[child.tag, classes[0]][number].append(classes)
    states: set[str] = set()
    for rows in (list(family.values()) for family in families.values()):
        if len(rows) > 2 and len(set(map(len, rows))) == 1:
            columns = [[set(own) for own in column] for column in zip(*rows, strict=True)]
            sometimes = Counter(name for column in columns for name in set.union(*column) - set.intersection(*column))
            states |= {name for name, count in sometimes.items() if count == len(columns) > 1}
    return states


def _is_emphasis(members: list[tuple[int, Outline, Node]], worded: set[int], records: Sequence[Siblings]) -> bool:
    """Whether inline elements have no regular place in the text around them, as a highlighted word has none."""
    _, outline, node = members[0]
    counts = Counter(number for number, _, _ in members)
    if node.tag not in INLINE or node.end == node.start or 2 * len(worded & counts.keys()) < len(counts) or node.struck:
        return False
    texts = [outline.text[node.start : node.end].strip() for _, outline, node in members]
    labelled = sum(outline.text[node.start - 1 : node.start] == ":" for _, outline, node in members)
    if 2 * (labelled + sum(map(is_label, texts))) >= len(texts):
        return False
    inside = sum(
        node is not records[number][1][0] and node is not records[number][1][-1] for number, _, node in members
    )
    is_wording = len(set(texts)) == 1 and len(texts) > 1  # Such as a product's name, which a manual marks up.
    flanked = (
        f"{own.text[start - 2 : start]}\0{own.text[end : end + 2]}"
        for _, own, one in members
        for start, end in [own.span(one.start, one.end)]
        if one.tag in _PHRASES or (one.tag == "span" and is_wording)
    )
    if (2 * len(counts) < len(worded) or (is_wording and len(counts) < len(worded))) and any(
        map(_IN_SENTENCE.fullmatch, flanked)
    ):
        return True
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
