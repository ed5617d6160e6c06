"""Learning what a slot's values belong to, whatever their markup: the label beside them, or their column's name."""

import re
from collections import Counter
from collections.abc import Sequence

from webfoot.extraction.field_labels import LABEL_TAGS, as_label, header_name, label_before, labels_beside
from webfoot.extraction.labels.lookup import Located
from webfoot.extraction.labels.occurrences import TEXT, Spot, fold
from webfoot.extraction.surroundings import classes, like_siblings, lineage
from webfoot.extraction.values.records.units import unit_at
from webfoot.extraction.values.settings import SETTINGS
from webfoot.page import Page

_SHORT = 12
_PAIRS = 3  # So many like elements in a row make a list of labels and values.

_Place = tuple[Page, Spot]


def learn_labels(slot: str, pages: Sequence[Located], listed: bool) -> frozenset[str]:
    """The label that its values stand beside, if their markup is such as other labels' values may have too."""
    places = _places(slot, pages)
    counts = Counter(label for page, spot in places for label in labels_beside(page, spot.start, spot.node, listed))
    values = {as_label(mention.text) for page in pages for mention in page.mentions}
    labels = {label for label, count in counts.items() if count >= SETTINGS.nearly_all * len(places)} - values
    proven = len({fold(page.text[spot.start : spot.end]) for page, spot in places}) > 1
    sample = list(dict(reversed(places)).items()) if listed else places[:5]
    spots = (spot for page in pages for one in page.mentions if one.slot == slot for spot in one.spots)
    if any(spot.node and spot.node.kind == "title" and spot.end - spot.start > _SHORT for spot in spots):
        return frozenset()  # What names the page has other places than beside a label.
    if not labels or any(_has_own_name(page, spot, len(places) / len(pages)) for page, spot in sample):
        return frozenset()
    return frozenset(labels if all(_follows_label(page, spot, slot, proven) for page, spot in sample) else ())


def learn_columns(slot: str, pages: Sequence[Located]) -> frozenset[str]:
    """The names of the columns that its values stand in, if they all stand under a header."""
    places = _places(slot, pages)
    names = {(page, header_name(page, spot.node)) for page, spot in places}
    values = {as_label(mention.text) for page in pages for mention in page.mentions}
    columns = frozenset(name for _, name in names)
    # A name that holds a value, as in "Weather in Oslo", is the page's own.
    is_content = any(name in ("", value) or (" " in value and value in name) for name in columns for value in values)
    return columns if len(names) == len({page for page, _ in names}) and not is_content else frozenset()


def learn_unit(slot: str, pages: Sequence[Located]) -> str:
    """The unit that follows the number of every value, in the value or just after it."""
    places = [(page, spot) for page, spot in _places(slot, pages) if spot.origin == TEXT]
    units = {unit_at(page, spot.start, spot.end) for page, spot in places}
    return min(units) if len(units) == 1 and len(places) > 1 else ""


def learn_struck(slot: str, pages: Sequence[Located]) -> str:
    struck = [spot.node.struck for _, spot in _places(slot, pages) if spot.node and spot.origin == TEXT]
    return "never" if not any(struck) else "always" if all(struck) else "sometimes"


def learn_cents(slot: str, pages: Sequence[Located]) -> str:
    """The decimal mark that the labels have and the page's text has not."""
    for page in pages:
        for mention in (one for one in page.mentions if one.slot == slot and one.spot.origin == TEXT):
            shown = fold(page.example.page.text[mention.spot.start : mention.spot.end])
            if shown != fold(mention.text) and (mark := re.search(r"\d([.,])\d\d(?!\d)", fold(mention.text))):
                return mark[1]
    return ""


def _places(slot: str, pages: Sequence[Located]) -> list[_Place]:
    return [(page.example.page, m.spot) for page in pages for m in page.mentions if m.slot == slot and m.spot.node]


def _has_own_name(page: Page, spot: Spot, count: float) -> bool:
    """Whether its element has a class, an id or an itemprop that the page gives to little but this slot's values."""
    for node in lineage(spot.node):
        if page.text[node.start : spot.start].strip():
            break
        if node.attr("id") or node.attr("itemprop"):
            return True
        for name in classes(node):
            if (
                sum(name in classes(other) for other in page.nodes if other.tag == node.tag)
                < SETTINGS.own_class_spread * count
            ):
                return True
    return False


def _follows_label(page: Page, spot: Spot, slot: str, proven: bool) -> bool:
    """Whether the words before a value are marked as a label, or are the first half of one of several pairs.

    They are `proven` to be the template's if they stood before different values.
    """
    if not (found := label_before(page, spot.start)) or not found[0]:
        return False
    text, run = found
    if re.search(r"[:：]", text + page.text[run.end : spot.start]):
        return True
    around = set(lineage(spot.node))
    own = [node for node in lineage(run.node) if node not in around]
    if any(node.tag in LABEL_TAGS for node in own) or as_label(slot.replace("_", " ")) in as_label(text):
        return True
    pair = own[-1].parent if own else None
    if not pair or re.search(r"\d", text):
        return False
    if pair.start == own[-1].start and like_siblings(pair) >= _PAIRS - proven:
        return True
    # Labels and values may also take turns in one element.
    value = next((node for node in lineage(spot.node) if node.parent is pair), own[-1])
    differ = (value.tag, classes(value)) != (own[-1].tag, classes(own[-1]))
    return proven and differ and min(like_siblings(own[-1]), like_siblings(value)) >= _PAIRS
