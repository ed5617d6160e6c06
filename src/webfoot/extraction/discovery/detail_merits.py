"""How likely is it that a value proposed for detail pages is one that people want?"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from statistics import fmean, median

from webfoot.extraction.discovery.columns import Candidate
from webfoot.extraction.discovery.findings import Finding, Row, each, first
from webfoot.extraction.discovery.outline import Outline, likeness
from webfoot.extraction.discovery.purposes import holds_link, is_control
from webfoot.extraction.discovery.wording import folded, has_words
from webfoot.extraction.field_labels import is_label
from webfoot.extraction.surroundings import lineage
from webfoot.extraction.text_types import type_of
from webfoot.extraction.zones import Zone
from webfoot.page import Node

# For each sort of key: how much its values are trusted, and at how many texts from the headline that starts to fade.
_SORTS = {
    "title": (3.0, 50),
    "label": (1.7, 400),
    "under": (1.6, 400),
    "body": (1.6, 0),
    "data": (1.3, 0),
    "beside": (1.4, 100),
    "at": (1.0, 50),
    "after": (0.95, 50),
    "all": (0.9, 400),
    "first": (0.9, 400),
    "meta": (0.7, 0),
    "line": (0.7, 50),
    "attribute": (0.6, 50),
}
_BY_PLACE = ("at", "after", "beside", "line", "under", "all")
_OF_OTHERS = re.compile(r"contactPoint|subOrganization|hasVariant|itemOffered|isSimilarTo|isRelatedTo|image\.(?!url)")
"""The keys of a page's data that tell of something else than its subject."""
_JUDGED = 8
_LARGEST_CARD = 400


class Merits:
    """Judges candidates by how well they are filled, how they vary, where they stand and what they look like."""

    def __init__(self, rows: Sequence[Row], outlines: Sequence[Outline]) -> None:
        self._outlines = outlines
        self._declared = list(map(_declared, rows, outlines))
        self._anchors = list(map(_anchor, rows, outlines))
        self._listed = _listed_styles(rows)

    def of(self, one: Candidate) -> float:
        sort, pages = one.sort, len(self._outlines)
        merit = _SORTS[sort][0] * (len(one.values) / pages) ** (1 if sort in ("label", "data") else 2)
        if one.is_constant:  # Two recipes may well have one author.
            merit *= (0.8 if pages < 5 else 0.5) if sort in ("data", "meta") else 0.6 if pages < 5 else 0.25
        else:
            merit *= 0.6 + 0.4 * one.variety
        if sort == "body":
            return merit
        if sort in ("data", "meta"):
            key = one.column.keys[0]
            depth = re.sub(r"^data offers\.(?:priceSpecification\.)?|\.(?:name|text|ratingValue)$", "", key).count(".")
            return (
                merit
                * (0.15 if _OF_OTHERS.search(key) else 0.6 if depth else 1)
                * (0.6 if one.type == "website" else 1)
            )
        if sort != "label" and (any(map(is_label, one.texts)) or not has_words(one.sample.text)):
            return 0
        if sort in ("after", "beside") and pages == 1:
            return 0
        judged = list(zip(one.values, one.findings[:_JUDGED], strict=False))
        merit *= self._by_place(one, judged) * self._by_looks(one, judged)
        return merit * (self._by_recurrence(one, judged) if sort in _BY_PLACE else 1)

    def _by_place(self, one: Candidate, judged: list[tuple[int, Finding]]) -> float:
        offsets = (self._outlines[page].between(0, found.start).stop - self._anchors[page] for page, found in judged)
        distance = median(offset if offset >= 0 else -3 * offset for offset in offsets)
        nearness = 0.3 + 0.7 / (1 + distance / _SORTS[one.sort][1])
        page, node = judged[0][0], one.sample.node
        if node and node.kind == "title":
            return 0.5 * nearness
        if node and one.sort not in ("title", "label", "under") and _is_in_card(self._outlines[page], node):
            return 0.1 * nearness
        if (
            one.sort not in ("title", "label", "under")
            and is_control(node)
            and (one.is_constant or len(self._outlines) == 1)
        ):
            return 0.1 * nearness
        if one.sort == "all" and node and node.tag == "a" and "#" in node.attr("href")[:-1]:  # The page's contents.
            return 0.1 * nearness
        if node and self._outlines[page].zones[node.number] == Zone.ASIDE:
            return nearness * (0.4 if len(self._outlines) > 1 or one.sort == "label" else 0)
        return nearness

    def _by_looks(self, one: Candidate, judged: list[tuple[int, Finding]]) -> float:
        of_one_type = max(Counter(type_of(found.text) for _, found in judged).values()) / len(judged)
        echoed = fmean(len(one.plain[page]) > 2 and one.plain[page] in self._declared[page] for page, _ in judged)
        typed = 1.4 if one.type in ("price", "date", "phone", "email", "website") else 1
        return of_one_type * typed * (1 + 0.6 * echoed) * (0.7 if one.length > 200 and not one.column.many else 1)

    def _by_recurrence(self, one: Candidate, judged: list[tuple[int, Finding]]) -> float:
        """A text that other pages have too, only elsewhere, is wording. The Nth of many in one style is no field."""
        factor = 1.0
        if len(self._outlines) > 1 and one.length > 5 and not one.is_constant:
            factor -= 0.6 * fmean(self._recurs(one, page) for page, _ in judged)
        if one.sort in ("at", "line"):
            style, _, ordinal = one.column.keys[0].rpartition(" ")
            factor *= 0.85 ** (int(ordinal) - 1) * (0.35 if style in self._listed else 1)
        return factor

    def _recurs(self, one: Candidate, page: int) -> bool:
        value, other = one.values[page], self._outlines[page - 1].text
        return all(found.text in other for found in each(value)[:5])


def _is_in_card(outline: Outline, node: Node) -> bool:
    """Whether an element lies in one of several boxes alike that each link to a page, as related items do."""
    for box in islice(lineage(node), 5):
        shape = outline.shapes[box.number]
        if box.parent and shape.bit_count() > 1 and box.end - box.start < _LARGEST_CARD:
            near = (one for one in outline.children[box.parent.number][:12] if isinstance(one, Node) and one is not box)
            twins = (one for one in near if outline.styles[one.number] == outline.styles[box.number])
            if any(likeness(outline.shapes[twin.number], shape) >= 0.6 and holds_link(twin) for twin in twins):
                return holds_link(box)
    return False


def _declared(row: Row, outline: Outline) -> str:
    """What the page's title and metadata say."""
    values = (found for key, found in row.items() if key.startswith(("data", "meta")) and isinstance(found, Finding))
    return " ".join([folded(outline.page.title or ""), *(folded(found.text[:300]) for found in values)])


def _anchor(row: Row, outline: Outline) -> int:
    """The number of the run where the page's subject starts: its headline, or the text that its title repeats."""
    title, headline = (outline.page.title or "").casefold(), outline.headline
    if headline and (headline.tag == "h1" or first(row["title"]).text.casefold()[:20] in title):
        return outline.between(0, headline.start).stop
    echoed = (n for n, text in enumerate(outline.texts) if n and len(text) > 4 and text.casefold() in title)
    return max((n for n in echoed if not outline.runs[n].node.linked), key=lambda n: len(outline.texts[n]), default=0)


def _listed_styles(rows: Sequence[Row]) -> set[str]:
    """The styles of which some pages have many and others fewer, as they have comments."""
    counts = [Counter(key.rpartition(" ")[0] for key in row if key.startswith(("at ", "line "))) for row in rows]
    listed = set()
    for style in {style for own in counts for style, count in own.items() if count > 2}:
        numbers = Counter(own[style] for own in counts if own[style])
        always_many = min(numbers) > 3 and ("." in style.rpartition(">")[2] or len(rows) < 4)
        if always_many or max(numbers.values()) <= 0.6 * numbers.total():
            listed.add(style)
    return listed
