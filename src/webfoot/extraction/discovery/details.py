"""The one record of a detail page. Many values are proposed, each under a key that finds it on the site's other pages.

| Key | The value |
|---|---|
| `title` | The headline. |
| `data KEYS`, `meta NAME` | Of the main item in JSON-LD or microdata; of OpenGraph. |
| `label LABEL` | Beside a label. It has no other key, so it is absent when the label is. |
| `after TEXT`, `beside TEXT` | After a short text, plain or stressed, that may turn out to be a label. |
| `at STYLES N`, `line STYLES N` | The Nth text, or whole line, in these styles. |
| `all STYLES` | The items of a list. |
| `under HEADING` | The list, or the paragraphs, under a heading. |
"""

import re
from collections import Counter, defaultdict
from itertools import takewhile
from statistics import fmean

from msgspec import Struct

from webfoot.extraction.discovery import objects
from webfoot.extraction.discovery.findings import Finding, Row, attribute_findings, text_finding
from webfoot.extraction.discovery.naming import field_word
from webfoot.extraction.discovery.outline import EMPHASIS, HEADINGS, Outline, Zone
from webfoot.extraction.discovery.wording import PRICE, SEPARATORS, has_words, is_label, label_prefix, may_be_label
from webfoot.page import Block, Node

_META = re.compile(
    r"og:(?:title|description|image)$|(?:og|product|article|book|music|video):(?!url|type|site|locale|image|video|publisher|updated|modified)|author$|description$|citation_"
)
_NO_CONTENT = re.compile(
    r"(?:^|\.)(?:isPartOf|mainEntityOfPage|potentialAction|reviews?|comments?|video|logo|breadcrumb|sameAs|inLanguage|width|height"
    r"|hasMerchantReturnPolicy|shippingDetails|bestRating|worstRating|caption|contentUrl|position|speakable|wordCount|thumbnailUrl)(?:\.|$)"
    r"|^url$|^(?!image\.).+\.(?:url|image|description)\b|^publisher\.(?!name)|Instructions\..*name"
)
_SCHEMA_TERM = re.compile(r"^https?://schema\.org/")
_MOST_OF_A_STYLE = 12
_LONGEST_LINE = 400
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
        _add_sections(outline, row)
        return row


def _add_data(outline: Outline, row: Row) -> None:
    if not (main := objects.main_item(outline.page)):
        return
    source, item = main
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


def add_labelled(outline: Outline, row: Row) -> set[int]:
    """Add the values that stand beside labels, and return the numbers of their runs and of the labels'."""
    taken: set[int] = set()
    styles: dict[str, str] = {}
    for number, (run, text) in enumerate(zip(outline.runs, outline.texts, strict=True)):
        if number in taken or outline.zones[run.node.number] == Zone.MENU or run.node.kind in ("title", "code"):
            continue
        if may_be_label(text) and number + 1 < len(outline.runs) and (value := _value_after(outline, number)):
            label, (start, end) = text.strip(SEPARATORS), value
        elif (
            ":" in text[:34]
            and len(text) < 200
            and run.node.kind != "heading"
            and not run.node.linked
            and (prefix := label_prefix(text))
            and _starts_line(outline, run.start)
        ):
            label, start, end = prefix[0], run.start + prefix[1], _line_end(outline, number)
        else:
            continue
        runs = outline.between(start, end)
        taken.update(range(number, max(runs.stop, number + 1)))
        words = [n for n in runs if has_words(outline.texts[n])]
        items = (
            len(words) > 1
            and len({outline.run_bits[n] for n in words}) == 1
            and (outline.runs[words[0]].node.linked or outline.runs[words[0]].node.tag == "li")
        )
        key = f"label {label.casefold()}"
        if styles.setdefault(key, outline.styles[run.node.number]) != outline.styles[run.node.number]:
            key = f"{key} in {outline.styles[run.node.number]}"
        if items:
            row.setdefault(
                key, [text_finding(outline, outline.runs[n].start, outline.runs[n].end, label) for n in words]
            )
        else:
            row.setdefault(key, text_finding(outline, start, end, label))
            if words:
                row.setdefault(
                    f"first {key}",
                    text_finding(outline, max(start, outline.runs[words[0]].start), outline.runs[words[0]].end, label),
                )
    return taken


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
        or (not alone and holder.end - holder.start > _LONGEST_LINE)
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
            or text[0] in "|·•"
            or outline.text.startswith(":", run.end)
        ):
            break
        end = run.end if has_words(text) or text in ")]." else end
    return end


def _add_texts(outline: Outline, keys: list[str], labelled: set[int], row: Row) -> None:
    counts: Counter[str] = Counter()
    before, is_stressed = "", False
    for number, (run, text) in enumerate(zip(outline.runs, outline.texts, strict=True)):
        if not outline.run_bits[number]:
            continue
        previous, before = before, "" if number in labelled or run.node.linked else text
        stressed, is_stressed = is_stressed, run.node.kind == "heading" or run.node.tag in ("b", "strong", "th")
        if number in labelled or (
            outline.zones[run.node.number] == Zone.MENU
            and run.node.kind != "title"
            and "crumb" not in keys[run.node.number]
        ):
            continue
        found = Finding(text, run.start, run.end, run.node)
        key = keys[run.node.number]
        counts[key] += 1
        if counts[key] <= _MOST_OF_A_STYLE:
            row[f"at {key} {counts[key]}"] = found
        if previous and may_be_label(previous):
            row.setdefault(
                f"{'beside' if stressed else 'after'} {previous}",
                Finding(text, run.start, run.end, run.node, label=previous),
            )


def _add_elements(outline: Outline, keys: list[str], row: Row) -> None:
    """Whole lines and named elements, lists, and the attributes that hold a date, a rating or the main picture."""
    counts: Counter[str] = Counter()
    lists = defaultdict(list)
    blocks = {block.node for block in outline.page.blocks if len(block.runs) > 1}
    for node in outline.page.nodes:
        size, key = node.end - node.start, keys[node.number]
        if outline.zones[node.number] != Zone.MAIN:
            continue
        word = field_word(key) if key[0] == "#" or outline.classes[node.number] else None
        if size and (
            node.tag == "li"
            or (word and size < 200)
            or (node.tag == "a" and node.parent and len(outline.children[node.parent.number]) > 1)
        ):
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


def _add_sections(outline: Outline, row: Row) -> None:
    blocks = [block for block in outline.page.blocks if block.node and outline.zones[block.node.number] == Zone.MAIN]
    for number, block in enumerate(blocks[:-1]):
        if not (_is_heading(block) and may_be_label(block.text)) or f"under {block.text}" in row:
            continue
        label, following = block.text.strip(SEPARATORS), blocks[number + 1 : number + 150]
        if items := _items(following):
            spans = (outline.span(item.start, item.end) for item in items)
            row[f"under {block.text}"] = [
                text_finding(outline, *span, label, item) for span, item in zip(spans, items, strict=True)
            ]
            continue
        paragraphs = list(takewhile(lambda one: one.node and one.node.tag == "p" and not _is_heading(one), following))
        if paragraphs and paragraphs[-1].end - paragraphs[0].start > 60:
            row[f"under {block.text}"] = text_finding(
                outline, paragraphs[0].start, paragraphs[-1].end, label, paragraphs[0].node
            )


def _is_heading(block: Block) -> bool:
    bold = all(run.node.tag in ("b", "strong") for run in block.runs) and block.kind == "paragraph"
    return not block.link_length and (
        block.kind == "heading" or bold or (is_label(block.text) and block.kind == "paragraph")
    )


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
