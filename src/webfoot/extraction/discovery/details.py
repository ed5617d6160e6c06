"""The one record of a detail page. Many values are proposed, each under a key that finds it on the site's other pages.

| Key | The value |
|---|---|
| `title` | The headline. |
| `data KEYS`, `meta NAME` | Of the main item in JSON-LD or microdata; of OpenGraph. |
| `label LABEL` | Beside a label. It has no other key, so it is absent when the label is. |
| `after TEXT`, `beside TEXT` | After a short text, plain or stressed, that may turn out to be a label. |
| `at STYLES N`, `line STYLES N` | The Nth text, or whole line, in these styles and with this icon, unit or type. |
| `all STYLES` | The items of a list. |
| `under HEADING` | The list, or the paragraphs, under a heading. |
| `body` | The whole text of a post. |
"""

import re
from collections import Counter, defaultdict
from itertools import islice

from msgspec import Struct

from webfoot.extraction.discovery import objects
from webfoot.extraction.discovery.bodies import body_of
from webfoot.extraction.discovery.findings import Finding, Row, attribute_findings, text_finding
from webfoot.extraction.discovery.naming import closed_form, field_word
from webfoot.extraction.discovery.outline import EMPHASIS, Outline
from webfoot.extraction.discovery.pairs import add_labelled, add_sections
from webfoot.extraction.discovery.wording import has_words
from webfoot.extraction.field_labels import label_prefix, may_be_label, unit_of
from webfoot.extraction.prices import PRICE
from webfoot.extraction.surroundings import icon_names, lineage
from webfoot.extraction.text_types import type_of
from webfoot.extraction.zones import Zone
from webfoot.page import Node, Run

_META = re.compile(
    r"og:(?:title|description|image)$|(?:og|product|article|book|music|video):(?!url|type|site|locale|image|video|publisher|updated|modified)|author$|description$|citation_"
)
_NO_CONTENT = re.compile(
    r"(?:^|\.)(?:isPartOf|mainEntityOfPage|potentialAction|additionalProperty|variesBy|reviews?|comments?|video|logo|breadcrumb|sameAs|inLanguage|width|height"
    r"|hasMerchantReturnPolicy|shippingDetails|bestRating|worstRating|caption|contentUrl|position|speakable|wordCount|thumbnailUrl)(?:\.|$)"
    r"|^url$|^(?!image\.).+\.(?:url|image|description)\b|^publisher\.(?!name)|Instructions\..*name"
)
_SCHEMA_TERM = re.compile(r"^https?://schema\.org/")
_MOST_OF_A_STYLE = 12
_LONGEST_LINE = 400
_LONGEST_FACT = 60
_WORDS = re.compile(r"\w+")


class Subject(Struct, tag="subject"):
    """Reads the record of what a whole page is about."""

    def row(self, outline: Outline) -> Row:
        if outline.page.json is not None:
            return objects.response_row(outline.page)
        row: Row = {}
        if headline := outline.headline:
            row["title"] = text_finding(outline, *outline.span(headline.start, headline.end), node=headline)
        _add_data(outline, row)
        for name, content in outline.page.meta.items():
            if _META.match(name):
                row[f"meta {name}"] = Finding(content, origin=f"meta {name}", label=name.split(":", 1)[-1])
        keys = _style_keys(outline)
        labelled = add_labelled(outline, row)
        _add_texts(outline, keys, labelled, row)
        _add_elements(outline, keys, row)
        add_sections(outline, row)
        if body := body_of(outline):
            row["body"] = text_finding(outline, *body[1:], node=body[0])
        return row


def _add_data(outline: Outline, row: Row) -> None:
    if not (main := objects.main_item(outline.page)):
        return
    source, item = main
    properties = item.get("additionalProperty")
    for one in properties if isinstance(properties, list) else [properties]:
        if (
            isinstance(one, dict)
            and isinstance(one.get("name"), str)
            and isinstance(one.get("value"), str | int | float)
        ):
            origin = f"{source} {objects.schema_type(item)}.additionalProperty.value"
            row[f"data {one['name']}"] = Finding(str(one["value"]), origin=origin, label=one["name"])
    for key, found in objects.flatten(source, item, f"{source} {objects.schema_type(item)}.").items():
        if isinstance(found, list) and (key.startswith(("image", "offers.", "recipeYield"))):
            found = found[0]
        if isinstance(found, Finding):
            found.text = _SCHEMA_TERM.sub("", found.text)
        if not _NO_CONTENT.search(key):
            row[f"data {key}"] = _as_shown(outline, found) if isinstance(found, list) and len(found) > 2 else found


def _as_shown(outline: Outline, values: list[Finding]) -> list[Finding]:
    """A list of the page's data in the words that the reader sees, where those differ."""
    text = "".join(outline.text.split())
    if sum(len(value.text) for value in values) > 3000 or all("".join(value.text.split()) in text for value in values):
        return values
    wanted = Counter(_WORDS.findall(" ".join(value.text for value in values).casefold()))
    size, best, share = sum(len(value.text) for value in values), list[Node](), 0.75
    for nodes in outline.groups.values():
        if (
            len(values) <= 1.3 * len(nodes) <= 1.7 * len(values)
            and 0.6 * size < sum(node.end - node.start for node in nodes) < 2 * size
        ):
            shown = Counter(_WORDS.findall(" ".join(outline.text[node.start : node.end] for node in nodes).casefold()))
            if (common := 2 * (shown & wanted).total() / (shown.total() + wanted.total() or 1)) > share:
                best, share = nodes, common
    spans = [outline.span(node.start, node.end) for node in best]
    return [text_finding(outline, start, end, values[0].label) for start, end in spans if end > start] or values


def _style_keys(outline: Outline) -> list[str]:
    """For each node, the tags up to its nearest ancestor that has a class or an id, with that ancestor's own."""
    keys: list[str] = []
    for node, classes in zip(outline.page.nodes, outline.classes, strict=True):
        identifier = node.element.attr("id")
        if identifier and not any(map(str.isdigit, identifier[-5:])):
            keys.append(f"#{identifier}")
        elif classes:
            above = node.parent and outline.classes[node.parent.number]
            keys.append(f"{above[0] if above else ''}>{node.tag}.{'.'.join(classes[:2])}")
        else:
            keys.append(f"{keys[node.parent.number][-150:] if node.parent else ''}>{node.tag}")
    return keys


def _add_texts(outline: Outline, keys: list[str], labelled: set[int], row: Row) -> None:
    counts: Counter[str] = Counter()
    before, is_stressed = "", False
    headline = range(outline.headline.start, outline.headline.end) if outline.headline else range(0)
    for number, (run, text) in enumerate(zip(outline.runs, outline.texts, strict=True)):
        if not outline.run_bits[number]:
            continue
        previous, before = before, "" if number in labelled or run.node.linked or run.start in headline else text
        stressed, is_stressed = is_stressed, run.node.kind == "heading" or run.node.tag in ("b", "strong", "th")
        if (
            number in labelled
            or _is_entry(outline, run.node)
            or (
                outline.zones[run.node.number] >= Zone.OTHERS
                and run.node.kind != "title"
                and "crumb" not in keys[run.node.number]
            )
        ):
            continue
        if sentence := outline.sentences.get(number):
            if run.start <= sentence.runs[0].start and stressed and may_be_label(previous):
                row.setdefault(f"beside {previous}", text_finding(outline, sentence.start, sentence.end, previous))
            before = ""
            if type_of(text) in ("text", "website") and not field_word(keys[run.node.number]):
                continue
        found = Finding(text, run.start, run.end, run.node)
        key = keys[run.node.number] + (mark := _mark(outline, run, text))
        previous = "" if mark and not stressed else previous
        counts[key] += 1
        if counts[key] <= _MOST_OF_A_STYLE:
            row[f"at {key} {counts[key]}"] = found
        if previous and may_be_label(previous) and not _heads_column(outline, outline.runs[number - 1].node):
            row.setdefault(
                f"{'beside' if stressed else 'after'} {previous}",
                Finding(text, run.start, run.end, run.node, label=previous),
            )


def _heads_column(outline: Outline, node: Node) -> bool:
    """Whether a text is one of several headers in a row, so that what follows it is not its value."""
    if not (node.tag == "th" and node.parent):
        return False
    cells = outline.children[node.parent.number]
    return len(cells) > 1 and all(isinstance(cell, Node) and cell.tag == "th" for cell in cells)


def _mark(outline: Outline, run: Run, text: str) -> str:
    """What tells a short text from its like siblings better than its place does: its icon, unit or type."""
    box = run.node
    while box.parent and len(outline.between(box.parent.start, box.parent.end)) == 1 and box.tag != "td":
        box = box.parent
    row = outline.children[box.parent.number] if box.parent and len(text) < _LONGEST_FACT else []
    if (
        not 1 < len(row) <= _MOST_OF_A_STYLE
        or box.tag in ("td", "th", "dd")
        or len(outline.between(box.start, box.end)) > 1
    ):
        return ""
    if sum(isinstance(one, Node) and outline.styles[one.number] == outline.styles[box.number] for one in row) < len(
        row
    ):
        return ""
    kind = type_of(text)
    mark = icon_names(outline.page, box) or (kind if kind != "text" else closed_form(text) or unit_of(text))
    return f"~{'.'.join(mark.split())}" if mark else ""


def _is_entry(outline: Outline, node: Node) -> bool:
    """Whether an element lies in a long list of definitions, whose Nth entry is no field."""
    entries = next((above for above in islice(lineage(node), 6) if above.tag == "dl"), None)
    return entries is not None and len(outline.children[entries.number]) > 8 and entries.end - entries.start > 1000


def _stands_in_row(outline: Outline, link: Node) -> bool:
    """Whether a link has siblings, and is no part of a sentence."""
    has_siblings = link.parent is not None and len(outline.children[link.parent.number]) > 1
    return has_siblings and not any(number in outline.sentences for number in outline.between(link.start, link.end))


def _add_elements(outline: Outline, keys: list[str], row: Row) -> None:
    """Whole lines and named elements, lists, and the attributes that hold a date, a rating or the main picture."""
    counts: Counter[str] = Counter()
    lists = defaultdict(list)
    blocks = {block.node for block in outline.page.blocks if len(block.runs) > 1}
    for node in outline.page.nodes:
        size, key = node.end - node.start, keys[node.number]
        if outline.zones[node.number] != Zone.MAIN or (node in blocks and _is_entry(outline, node)):
            continue
        word = field_word(key) if key[0] == "#" or outline.classes[node.number] else None
        if size and (node.tag == "li" or (word and size < 200) or (node.tag == "a" and _stands_in_row(outline, node))):
            lists[key].append(node)
        whole = (
            (node in blocks and size < _LONGEST_LINE)
            or (word == "description" and size < 10_000)
            or (word == "price" and size < 20)
        )
        if whole and size and node.tag not in EMPHASIS and len(outline.between(node.start, node.end)) > 1:
            counts[key] += 1
            if counts[key] < 4:
                found = text_finding(outline, *outline.span(node.start, node.end), node=node)
                if not label_prefix(found.text) and (word != "price" or len(PRICE.findall(found.text)) == 1):
                    row[f"line {key} {counts[key]}"] = found
        if node.tag in ("time", "img") or word == "rating":
            for name, found in attribute_findings(outline, node):
                if name in ("datetime", "src") or (word == "rating" and node.tag != "a"):
                    row.setdefault(f"attribute {key} {name}", found)
    for key, nodes in lists.items():
        if 1 < len(nodes) <= 60 and nodes[-1].end - nodes[0].start < 6000:
            values = [text_finding(outline, *outline.span(node.start, node.end), node=node) for node in nodes]
            if 2 * sum(bool(label_prefix(value.text)) for value in values) < len(values):
                row[f"all {key}"] = [value for value in values if has_words(value.text)]
