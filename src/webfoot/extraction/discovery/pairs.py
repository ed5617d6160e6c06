"""Values that a page names itself: those beside a label, and the list or paragraphs under a heading."""

import re
from collections import defaultdict
from itertools import dropwhile, islice, takewhile
from statistics import fmean

from webfoot.extraction.discovery.findings import Finding, Row, text_finding
from webfoot.extraction.discovery.outline import Outline
from webfoot.extraction.discovery.purposes import is_control
from webfoot.extraction.discovery.wording import SEPARATORS, has_words
from webfoot.extraction.field_labels import is_label, is_subheading, label_prefix, may_be_label
from webfoot.extraction.prices import PRICE
from webfoot.extraction.surroundings import like_siblings, lineage, node_at
from webfoot.extraction.zones import HEADINGS, Zone
from webfoot.page import Block, Node, Run

_LONGEST_VALUE = 400
_SHORT_LINE = 70
_LONGEST_FIGURE = 16
_MOST_TILES = 24
_FIGURE = re.compile(r"\W?\d")
_MOST_REPEATS = 3
_VALUE_CLASS = re.compile(r"(?:value|val|content|data)\b", re.I)
_LINE = re.compile(".+")


def add_labelled(outline: Outline, row: Row, tiles: bool = True) -> set[int]:
    """Add the values that stand beside labels, and return the numbers of their runs and of the labels'.

    A label that the page has many times belongs to a list, such as its comments, and names no value of the page.
    `tiles` takes in the figures whose label stands after them.
    """
    taken: set[int] = set()
    styles: dict[str, str] = {}
    found: dict[str, list[tuple[str, int, int]]] = defaultdict(list)
    for number, run in enumerate(outline.runs):
        if number in taken or outline.zones[run.node.number] >= Zone.OTHERS:
            continue
        if pair := (tile := _tile_at(outline, number) if tiles else None) or _pair_at(outline, number):
            taken.update(range(number, max(outline.between(*pair[1:]).stop, number + 1 + bool(tile))))
            key, style = f"label {pair[0].casefold()}", outline.styles[run.node.number]
            found[key if styles.setdefault(key, style) == style else f"{key} in {style}"].append(pair)
    listed = _labels_of_lists(outline, found)
    for key, ((label, start, end), *_) in found.items():
        words = [outline.runs[n] for n in outline.between(start, end) if has_words(outline.texts[n])]
        if key in listed or (words and is_control(words[0].node) and words[0].node.tag != "a"):
            continue
        if items := _listed(outline, words, start, end):
            row[key] = [text_finding(outline, *item, label) for item in items]
            continue
        row[key] = text_finding(outline, start, end, label)
        if len(words) > 1 and outline.between(start, end)[0] not in outline.sentences:
            opening = text_finding(outline, words[0].start, words[0].end, label)
            is_price = PRICE.fullmatch(opening.text) and not words[0].node.struck and end - words[0].end > 15
            row[key if is_price else f"first {key}"] = opening
    return taken


def _labels_of_lists(outline: Outline, found: dict[str, list[tuple[str, int, int]]]) -> set[str]:
    """Those that come many times, and the rarer ones in their boxes.

    But the first box is the page's own if it has labels of its own: a module's "Status:" before its functions'.
    """
    listed = {key for key, pairs in found.items() if len(pairs) > _MOST_REPEATS}
    boxes = defaultdict(set)
    for key, pairs in found.items() if listed else ():
        for _, start, _ in pairs:
            around = islice(lineage(node_at(outline.page, start)), 6)
            if box := next((node for node in around if node.tag in ("table", "dl")), None):
                boxes[box.number].add(key)
    shared = [keys for _, keys in sorted(boxes.items()) if keys & listed]
    own = shared[0] if shared and sum(len(found[key]) == 1 for key in shared[0]) > 1 else set()
    return listed.union(*(keys for keys in shared if len(keys & listed) > 1)) - own


def _tile_at(outline: Outline, number: int) -> tuple[str, int, int] | None:
    """A figure with its label after it, in one of a row of such boxes: "3" above "Bedrooms"."""
    run, text = outline.runs[number], outline.texts[number]
    if len(text) > _LONGEST_FIGURE or not _FIGURE.match(text) or run.node.linked:
        return None
    box = next((one for one in lineage(run.node) if len(outline.between(one.start, one.end)) > 1), None)
    if not box or not box.parent or box.tag == "tr" or outline.between(box.start, box.end) != range(number, number + 2):
        return None
    label, named = outline.texts[number + 1], outline.runs[number + 1].node
    is_name = may_be_label(label) and label.count(" ") < 3 and not any(map(str.isdigit, label))
    is_apart = box not in (run.node, named) and not (named.linked or is_control(named))
    is_in_row = box.tag != "li" or "\n" in outline.text[run.end : outline.starts[number + 1]]  # "2 eggs" is an item.
    is_one_of_few = len(outline.children[box.parent.number]) <= _MOST_TILES and like_siblings(box) > 1
    return (label, run.start, run.end) if is_name and is_apart and is_in_row and is_one_of_few else None


def _pair_at(outline: Outline, number: int) -> tuple[str, int, int] | None:
    """The label that a run is or begins with, and the range of its value."""
    run, text = outline.runs[number], outline.texts[number]
    if run.node.kind in ("title", "code") or (run.node.tag == "label" and run.node.attr("for")):
        return None
    if text[0].islower() and (number in outline.sentences or _leads_to_code(outline, number)):  # "one might use:"
        return None
    if may_be_label(text) and number + 1 < len(outline.runs) and (value := _value_after(outline, number)):
        return text.strip(SEPARATORS), *value
    if ":" not in text[:34] or len(text) > 200 or run.node.kind == "heading" or run.node.linked:
        return None
    prefix = label_prefix(text) if _starts_line(outline, run.start) else None
    return (prefix[0], run.start + prefix[1], _line_end(outline, number)) if prefix else None


def _listed(outline: Outline, words: list[Run], start: int, end: int) -> list[tuple[int, int]]:
    """The items of a value that is a row of links, or many short lines."""
    in_items = all(run.node.tag == "li" for run in words) and len({run.node for run in words}) == len(words)
    if len(words) > 1 and (in_items or all(run.node.linked for run in words)):
        return [(run.start, run.end) for run in words]
    lines = [line.span() for line in _LINE.finditer(outline.text, start, end)]
    return lines if len(lines) > 3 and end - start < _SHORT_LINE * len(lines) else []


def _value_after(outline: Outline, number: int) -> tuple[int, int] | None:
    """The range of the value if this run is a label: by its colon, its element, or its place in a row of two."""
    run, text, following = outline.runs[number], outline.texts[number], outline.runs[number + 1]
    own = run.node
    while (
        own.parent
        and own.parent.start >= run.start - 2
        and own.parent.end <= run.end + 2
        and own.tag not in ("th", "dt", "td")
    ):
        own = own.parent
    alone = own.start >= run.start - 2 and own.end <= run.end + 2
    colon = outline.text.startswith((":", " :"), run.end)
    if not (is_label(text) or colon or (alone and _is_set_as_label(outline, own, run.node))):
        return None
    start = following.start
    if colon:
        start = outline.text.index(":", run.end) + 1
        start += len(gap := outline.text[start : start + 4]) - len(gap.lstrip())
        if start >= following.end:
            number += 1
            if number + 1 == len(outline.runs):
                return None
            following = outline.runs[number + 1]
    if is_label(outline.texts[number + 1]):
        return None
    if "\n" not in outline.text[run.end : start]:
        return start, _line_end(outline, number + 1)
    # On another line, the value is the element next to the label's. If that is empty there is none.
    if run.node.kind == following.node.kind and (term := _term_of(run.node)) and following.start < term.end:
        return None  # Another spelling of the same term.
    holder = following.node
    while holder.parent and holder.parent.start >= run.end:
        holder = holder.parent
    if holder.start < run.end:
        return start, _line_end(outline, number + 1)
    if (
        own.tag in ("th", "td", "dt") and (holder.parent is not own.parent or holder.tag == own.tag != "td")
    ) or holder.tag in HEADINGS:
        return None
    if (
        holder.tag in ("li", "ul", "ol")
        or (run.node.kind == "heading" and holder.end - holder.start > 100)
        or (not alone and holder.end - holder.start > _LONGEST_VALUE)
        or holder.end - holder.start > 5000
    ):
        return None
    if holder.tag == "tr" or (holder.tag in ("p", "div") and _begins_with_label(outline, number + 1)):
        return None
    end = holder.end
    for sibling in outline.children[holder.parent.number] if holder.tag == "dd" and holder.parent else ():
        if sibling.start >= end and sibling.end > sibling.start:
            if not isinstance(sibling, Node) or sibling.tag != "dd":
                break
            end = sibling.end
    return outline.span(start, end)


def _leads_to_code(outline: Outline, number: int) -> bool:
    return any(run.node.kind == "code" for run in outline.runs[number + 1 : number + 2])


def _term_of(node: Node) -> Node | None:
    return next((above for above in islice(lineage(node), 4) if above.tag == "dt"), None)


def _begins_with_label(outline: Outline, number: int) -> bool:
    return outline.text.startswith(":", outline.runs[number].end) or (
        len(outline.texts[number]) < 60 and bool(label_prefix(outline.texts[number]))
    )


def _is_set_as_label(outline: Outline, own: Node, inner: Node) -> bool:
    if own.tag == "dt":
        return True
    siblings = outline.children[own.parent.number] if own.parent else []
    if own.tag in ("th", "td"):
        shown = [cell for cell in siblings if cell.end > cell.start] if len(siblings) < 5 else []
        return len(shown) == 2 and shown[0] is own and (own.tag == "th" or not inner.linked)
    named = any(
        re.search(r"label|key\b|term\b", name, re.I)
        for name in (*outline.classes[own.number], *outline.classes[inner.number])
    )
    if not named and len(siblings) == 2 and isinstance(value := siblings[1], Node) and own.parent:
        named = bool(_VALUE_CLASS.search(value.attr("class"))) and value.end - value.start < _SHORT_LINE
        named = named and not inner.linked and like_siblings(own.parent) > 2
    return (
        named
        and len(siblings) < 5
        and own is next(one for one in siblings if one.end > one.start)
        and siblings[-1].end > own.end
    )


def _starts_line(outline: Outline, start: int) -> bool:
    return not start or outline.text[start - 1] == "\n" or outline.text[start - 2 : start - 1] in "|·•"


def _line_end(outline: Outline, number: int) -> int:
    """Where the line of a run ends, or the next label on it starts."""
    end = outline.runs[number].end
    for later in range(number + 1, min(number + 40, len(outline.runs))):
        run, text = outline.runs[later], outline.texts[later]
        if (
            "\n" in outline.text[outline.runs[later - 1].end : run.start]
            or is_label(text)
            or (text[0] in "|·•" and not _parts_links(outline, later))
            or outline.text.startswith(":", run.end)
        ):
            break
        end = run.end if has_words(text) or text in ")]." else end
    return end


def _parts_links(outline: Outline, number: int) -> bool:
    """Whether a run is a bar between two links of one style, and so inside a list."""
    before, after = number - 1, min(number + 1, len(outline.runs) - 1)
    are_links = outline.runs[before].node.linked and outline.runs[after].node.linked
    return are_links and outline.run_styles[before] == outline.run_styles[after]


def add_sections(outline: Outline, row: Row) -> None:
    blocks = [block for block in outline.page.blocks if block.node and outline.zones[block.node.number] == Zone.MAIN]
    for number, block in enumerate(blocks[:-1]):
        is_headline = outline.headline is not None and outline.headline.start <= block.start < outline.headline.end
        label = (
            "description"
            if is_headline
            else outline.text[slice(*outline.span(block.start, block.end))].strip(SEPARATORS)
        )
        key = f"under {label.casefold()}"
        if (
            _is_heading(outline, block)
            and may_be_label(label)
            and (key not in row or (not is_headline and key == "under description"))
        ):
            found = _section(outline, blocks[number + 1 : number + 150], label, lists=not is_headline)
            row |= {key: found} if found else {}


def _section(outline: Outline, blocks: list[Block], label: str, lists: bool) -> Finding | list[Finding] | None:
    if lists and (items := _items(blocks)):
        values = [text_finding(outline, *outline.span(item.start, item.end), label, item) for item in items]
        return values if 2 * sum(bool(label_prefix(value.text)) for value in values) < len(values) else None
    paragraphs = list(takewhile(lambda one: one.node and one.node.tag == "p" and not _is_heading(outline, one), blocks))
    if lists and paragraphs and (lines := _listed(outline, [], paragraphs[0].start, paragraphs[-1].end)):
        return [text_finding(outline, *line, label) for line in lines if not label_prefix(outline.text[slice(*line)])]
    # A byline or a price may stand above the text, or labelled values.
    paragraphs = list(dropwhile(lambda one: not _is_prose(one.text, is_lead=not lists), paragraphs))
    return (
        text_finding(outline, paragraphs[0].start, paragraphs[-1].end, label, paragraphs[0].node)
        if paragraphs
        else None
    )


def _is_prose(text: str, is_lead: bool) -> bool:
    """Under the headline, a short sentence may be the summary."""
    is_sentence = is_lead and text.count(" ") > 2 and text.endswith(".") and not any(map(str.isdigit, text))
    return (len(text) >= 60 or is_sentence) and not is_label(text.partition(" ")[0])


def _is_heading(outline: Outline, block: Block) -> bool:
    """A permalink's mark is no run of the outline, and so makes no link of its heading."""
    is_link = block.link_length and any(outline.runs[n].node.linked for n in outline.between(block.start, block.end))
    return not is_link and block.kind in ("heading", "paragraph") and is_subheading(block)


def _items(blocks: list[Block]) -> list[Node]:
    """The items of the list that these blocks begin with. It goes on past a subheading, if its items stay alike."""
    lists: dict[Node | None, list[Node]] = {}
    between = 0
    for block in blocks:
        item = block.node
        for _ in range(4):
            item = item.parent if item and item.tag != "li" else item
        if item and item.tag == "li":
            if item not in (own := lists.setdefault(item.parent, [])):
                own.append(item)
            between = 0
        elif (between := between + 1) > (1 if lists else 3) or len(block.text) > 80:
            break
    items: list[Node] = []
    for parent, own in lists.items():
        if items:
            lengths = [fmean(one.end - one.start for one in group) for group in (items, own)]
            if (
                not parent
                or not items[0].parent
                or parent.tag != items[0].parent.tag
                or lengths[1] > 2 * lengths[0] + 10
            ):
                break
        items += own
    return items if len(items) > 1 else []
