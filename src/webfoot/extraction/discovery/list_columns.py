"""Choose, name and order the columns of a list."""

import re
from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from webfoot.extraction.discovery import merging, roles
from webfoot.extraction.discovery.columns import Candidate, candidates, with_parts
from webfoot.extraction.discovery.findings import ADDRESSES, COMPUTED, SECTION, UNNAMED, Row, first
from webfoot.extraction.discovery.grids import grid_header
from webfoot.extraction.discovery.naming import (
    GENERIC_NAMES,
    bears_out,
    closed_form,
    column_name,
    field_in_markup,
    field_word,
    is_command,
    name_around,
    name_from_values,
    opening_tick,
    word_in_markup,
)
from webfoot.extraction.discovery.outline import Outline
from webfoot.extraction.discovery.purposes import is_control
from webfoot.extraction.discovery.wording import SEPARATORS
from webfoot.extraction.field_labels import LABEL_TAGS, is_label, may_be_label
from webfoot.extraction.prices import PASSING_FIELDS, is_former
from webfoot.extraction.surroundings import enclosing_link, lineage, node_at
from webfoot.extraction.zones import HEADINGS
from webfoot.page import Node

_MOST_CANDIDATES = 120
_PARAGRAPH = 100
"""A longer text is a description, whatever the class of its box."""
_CONNECTIVES = frozenset({"and", "with", "the", "for"})
_BADGE = 25
_NOTABLE = 0.25
"""One item on sale among hundreds counts as if this share were."""
_LESSER = re.compile("small|muted|label|caption|secondary|text-xs")
_STRESSING = LABEL_TAGS | {"b", "strong", "summary"}
_NARROW = 6
"""A table with more columns than this shows none that repeats a part of another."""
_FIXED_FACTS = frozenset(
    {
        "price",
        "old_price",
        "availability",
        "brand",
        "category",
        "author",
        "date",
        "location",
        "company",
        "rating",
        "status",
    }
)
"""The fields that are worth a column even where all records agree."""


def list_columns(rows: Sequence[Row], outlines: Sequence[Outline]) -> list[Candidate]:
    """In the order to show them in. `outlines` has the page of each row."""
    found = sorted(candidates(rows), key=lambda one: -len(one.values))[:_MOST_CANDIDATES]
    found = _without_captions([one for one in found if _is_wanted(one, outlines)])
    for one in found:
        one.column.name = _name(one, outlines)
    found = merging.merge_variants(found)
    for one in found:
        one.merit = _merit(one, outlines, len(rows))
    _mark_parts(found)
    found = merging.drop_repeats(sorted((one for one in found if one.merit), key=lambda one: -one.merit), _is_cell)
    has_header = any(_is_cell(one) and _label(one) for one in found)
    title = (
        None if has_header else roles.name_title([one for one in found if not _is_feature(one, outlines)], len(rows))
    )
    roles.name_links(found, title)
    roles.name_prices(found)
    roles.name_plain_texts(found, title)
    for one in found:
        one.merit *= 0.3 if title and one.column.name == "image_text" else 1
    found = [
        part
        for one in found
        for part in ([one] if one.extra or (_is_cell(one) and _label(one)) else with_parts(one, rows))
    ]
    if sum(not one.extra and one.merit > 0.3 for one in found) > _NARROW:
        for one in found:
            one.merit *= 0.3 if one.extra else 1
    starts = [
        min((first(value).start for key, value in row.items() if value and key != SECTION), default=0) for row in rows
    ]
    return sorted(found, key=lambda one: _order(one, title, starts))


def _is_feature(one: Candidate, outlines: Sequence[Outline]) -> bool:
    """Whether it is a ticked line, as in the list of what a plan includes."""
    node, outline = one.sample.node, outlines[next(iter(one.values))]
    return bool(node and node.kind != "heading" and not node.linked and opening_tick(outline, one.sample.start))


def _without_captions(found: list[Candidate]) -> list[Candidate]:
    """Where a cell opens with the same words in every row, as with "Last login", the text after them stands for it."""
    captions = []
    for one in (one for one in found if _is_cell(one) and one.is_constant and one.sample.origin == "text"):
        cell = "/".join(one.column.keys[0].split("/")[:2]) + "/"
        rest = [other for other in found if other.column.keys[0].startswith(cell) and other.sample.origin == "text"]
        if len(rest) == 2 and one in rest and one.type == "text" and _is_lesser(one.sample.node):
            value = rest[rest[0] is one]
            if not value.is_constant:
                captions.append(one)
                for finding in value.findings:
                    finding.column = one.sample.column
    return [one for one in found if one not in captions]


def _is_lesser(node: Node | None) -> bool:
    return node is not None and (node.tag == "small" or _LESSER.search(node.attr("class")) is not None)


def _is_cell(one: Candidate) -> bool:
    """Whether it is a whole column of a table."""
    return one.sample.column is not None and one.sample.origin in ("text", COMPUTED)


def _label(one: Candidate) -> str:
    label = one.sample.label
    return "" if label.startswith(UNNAMED) else label


def _order(one: Candidate, title: Candidate | None, starts: Sequence[int]) -> tuple[int, float]:
    """The title or the table's own columns, then the texts as they stand, then the attributes, then what is rare."""
    if _is_cell(one):
        return 0, fmean(finding.column or 0 for finding in one.findings[:20])
    if one is title or one.column.keys == [SECTION]:
        return (0, 0) if one is title else (2, 0)
    if one.sample.origin != "text":
        return (3 if one.merit >= 0.3 else 5), {"link": -3, "image": -2}.get(one.column.name, -min(one.merit, 1))
    offset = fmean(
        finding.start - starts[number] for number, finding in zip(one.values, one.findings[:10], strict=False)
    )
    return (1 if one.merit >= 0.3 else 4), offset


def _is_wanted(one: Candidate, outlines: Sequence[Outline]) -> bool:
    if one.column.keys != [SECTION]:
        return one.sample.origin in ("text", COMPUTED) or not one.is_constant or len(one.values) < 3
    # Some page must have its records under several headings, and several records under one.
    headings = {(outlines[number], text) for number, text in zip(one.values, one.texts, strict=True)}
    return len({outline for outline, _ in headings}) < len(headings) < 0.7 * len(one.values)


def _name(one: Candidate, outlines: Sequence[Outline]) -> str:
    label, origin, kind = column_name(_label(one)), one.sample.origin, name_from_values(one.findings)
    if one.column.keys == [SECTION]:
        return SECTION
    if origin in ADDRESSES or origin.startswith("data-"):
        return kind
    if label and (_is_cell(one) or origin in ("microdata", COMPUTED)):
        return label
    if origin == "text" and (header := column_name(grid_header(outlines[next(iter(one.values))], one.sample.node))):
        return header
    if origin == "text" and _tells_stock(one):
        return "availability"
    field = field_in_markup(one.findings)
    field = field if origin != "text" or (field and bears_out(field, one.findings)) else None
    if origin != "text":
        own = "datetime" if origin == "datetime" else field or kind
        return f"{label}_{column_name(origin)}" if label else own
    if one.type == "price" and is_former(label or _wording_before(one, outlines)):
        return "old_price"
    if label:
        is_inner = field and field not in label and ":" not in one.column.keys[0]
        return f"{label}_{field}" if is_inner else label
    before = column_name(wording := _wording_before(one, outlines))
    if before == "by":
        return "author"
    if (
        len(before) > 2
        and before not in _CONNECTIVES
        and before.count("_") < 3
        and (field in (None, "price") or is_label(wording))
    ):
        return f"{before}_price" if field == "price" and "price" not in before else before
    if field or kind not in GENERIC_NAMES or one.length > _PARAGRAPH:
        return field or kind
    word = word_in_markup(one.findings)
    return name_around(one.findings) or (word if word and bears_out(word, one.findings) else kind)


def _tells_stock(one: Candidate) -> bool:
    """Whether it is a button that says "Sold out" where it cannot be pressed."""
    return is_control(one.sample.node) and any(closed_form(text) == "availability" for text in set(one.texts))


def _wording_before(one: Candidate, outlines: Sequence[Outline]) -> str:
    """The short text that stands before nearly every value, on its line."""
    texts: Counter[str] = Counter()
    for number, finding in zip(one.values, one.findings[:12], strict=False):
        outline = outlines[number]
        for before in outline.between(0, finding.start)[-1:]:
            text, run = outline.texts[before], outline.runs[before]
            is_wording = not (is_control(run.node) or run.node.linked)
            is_near = is_label(text) or (is_wording and "\n" not in outline.text[run.end : finding.start])
            texts[text if is_near else ""] += 1
    text, count = texts.most_common(1)[0] if texts else ("", 0)
    is_fixed = count >= max(2, 0.8 * texts.total()) and not one.is_constant
    return text.lstrip(SEPARATORS) if is_fixed and may_be_label(text) else ""


def _merit(one: Candidate, outlines: Sequence[Outline], records: int) -> float:
    """From 0, for no column, to about 1."""
    sample, name, fill = one.sample, one.column.name, len(one.values) / records
    outline, control = outlines[next(iter(one.values))], is_control(sample.node)
    if _is_cell(one):
        control = control or (sample.origin == "text" and is_control(node_at(outline.page, sample.start)))
        is_action = (
            control
            or (not _label(one) and is_command(sample.text))
            or (bool(sample.node and sample.node.linked) and not _label(one))
        )
        is_stock_picture = sample.origin == COMPUTED and sample.text not in ("yes", "no")
        return 0 if one.is_constant and (is_action or is_stock_picture) else 2.0 + fill
    if one.is_constant and (sample.origin != "text" or not _is_fixed_fact(one, outline, fill) or control):
        return 0
    if len(set(one.plain.values())) <= 2 and _is_own_name(one):
        return 0
    if name in PASSING_FIELDS and sample.origin == "text":
        fill = max(fill, _NOTABLE)
    merit: float = fill**0.5 * (0.6 + 0.4 * one.variety) * (0.5 if one.is_constant else 1)
    if sample.origin == "text":
        is_named = bool(field_word(name.replace("_", "-")) or _label(one))
        merit *= 1.3 if is_named else 0.5 if fill < 0.1 else 1
        merit *= 0.9 if name == "price" and any(":" in text for text in one.texts) else 1  # Better without its label.
        merit *= 0.6 if outline.is_hidden(sample.node, sample.start - 40) else 1
        is_action = control and (one.variety < 0.5 or 2 * sum(map(is_command, one.texts)) > len(one.texts))
        return merit * (0.15 if is_action and not _tells_stock(one) else 1)
    if sample.origin in ADDRESSES:
        return merit * fill * (0.9 if one.variety > 0.5 else 0.3)
    if sample.origin.startswith("data-"):
        return merit * (0.55 if field_word(name.replace("_", "-")) else 0.15)
    if sample.origin in ("datetime", "class", "microdata") or name == "rating" or one.type != "text":
        return 0.9 * merit
    return merit * (0.15 if sample.label or control else 0.5)


def _is_own_name(one: Candidate) -> bool:
    """Whether it only says the word that its class does, as "reply" and "replies" do after their number."""
    field = field_in_markup(one.findings)
    return field is not None and all(text.isalpha() and text[:4] == field[:4] for text in one.plain.values())


def _is_fixed_fact(one: Candidate, outline: Outline, fill: float) -> bool:
    """Whether a text that never varies is a value, as "In stock" is, and no wording, as "by" and "Details" are."""
    sample, node = one.sample, one.sample.node
    if is_label(sample.text) or _label(one) or one.type != "text" or one.column.name == "currency":
        return not is_label(sample.text)
    if len(sample.text) <= 2 or not node or is_command(sample.text) or _heads_more(node, outline):
        return False
    is_apart = " " not in (outline.text[sample.end : sample.end + 1], outline.text[sample.start - 1 : sample.start])
    has_element = len(outline.children[node.number]) == 1
    if (fill < 0.8 and one.length < _BADGE and (is_apart or has_element)) or (
        is_apart and one.column.name in _FIXED_FACTS
    ):
        return True
    is_phrase = one.length < _BADGE and sample.text[0].isalpha() and not sample.text[0].islower()
    return is_phrase and has_element and not _is_caption(node, outline)


def _heads_more(node: Node, outline: Outline) -> bool:
    """Whether it is a heading at the top of a box, above things that are no headings."""
    box = outline.children[node.parent.number] if node.parent and node.tag in HEADINGS else []
    return len(box) > 1 and box[0] is node and not any(isinstance(one, Node) and one.tag in HEADINGS for one in box[1:])


def _is_caption(node: Node, outline: Outline) -> bool:
    """Whether an element's text is there for something else: a link, what is under it, or the one value beside it."""
    link = enclosing_link(node)
    if (link and len(outline.between(link.start, link.end)) < 3) or node.kind == "heading" or node.tag in _STRESSING:
        return True
    box = next((above for above in lineage(node) if len(outline.between(above.start, above.end)) > 1), node)
    runs = outline.between(box.start, box.end)
    is_in_line = " " in outline.text[node.end : node.end + 1] and outline.starts[runs[-1]] > node.end
    return len(runs) == 2 or is_in_line or outline.is_hidden(node, box.start - 40)


def _mark_parts(found: list[Candidate]) -> None:
    """Where an element is a column and its children are too, the children count little unless they have a name."""
    wholes = {key: one for one in found if one.sample.origin == "text" and one.merit for key in one.column.keys}
    for one in dict.fromkeys(wholes.values()):
        steps = one.column.keys[0].split("/")
        whole = next(filter(None, (wholes.get("/".join(steps[:depth])) for depth in range(2, len(steps)))), None)
        if whole and whole is not one:
            is_named = one.type in ("price", "date") or (
                field_word(one.column.name) and one.column.name != whole.column.name
            )
            one.extra = not is_named
            one.merit *= 0 if one.is_constant else 0.9 if is_named else 0.1 if one.type == "text" else 0.3
