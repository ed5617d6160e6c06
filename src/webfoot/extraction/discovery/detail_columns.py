"""Choose, name and order the columns of detail pages."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from statistics import fmean, median

from webfoot.extraction.discovery.columns import Candidate, candidates, with_parts
from webfoot.extraction.discovery.findings import Finding, Row, first, joined
from webfoot.extraction.discovery.naming import (
    GENERIC_NAMES,
    column_name,
    field_word,
    name_from_markup,
    name_from_values,
    schema_name,
)
from webfoot.extraction.discovery.outline import Outline, Zone
from webfoot.extraction.discovery.wording import folded, has_words, is_label, type_of

_MOST_CANDIDATES = 140
_MOST_COLUMNS = 70
_CORE = frozenset(
    {
        "title",
        "name",
        "price",
        "author",
        "brand",
        "date_published",
        "ingredients",
        "sku",
        "company",
        "description",
        "availability",
        "rating",
    }
)
_BY_KEY = {
    "title": 3.0,
    "data": 1.5,
    "label": 1.7,
    "under": 1.6,
    "beside": 1.4,
    "at": 1.0,
    "after": 0.95,
    "all": 0.9,
    "first": 0.9,
    "meta": 0.8,
    "line": 0.7,
    "attribute": 0.6,
}
"""How much a value of each sort of key is trusted."""
_SELF_EVIDENT = ("title", "data", "label", "meta", "under")
"""The sorts of keys that one page is enough to believe in."""
_SAME_NAME = 0.7
"""What a column counts for each better one of the same name: few people need a seventh price."""


def detail_columns(rows: Sequence[Row], outlines: Sequence[Outline]) -> list[Candidate]:
    found = [one for one in candidates(rows) if _may_be_column(one, len(rows))]
    echoes = [
        " ".join(
            [
                folded(outline.page.title or ""),
                *(
                    folded(joined(value)[:300])
                    for key, value in row.items()
                    if key.startswith(("data", "meta")) and isinstance(value, Finding)
                ),
            ]
        )
        for row, outline in zip(rows, outlines, strict=True)
    ]
    anchors = [_anchor(row, outline) for row, outline in zip(rows, outlines, strict=True)]
    listed = _listed_styles(rows)
    for one in found:
        one.merit = _merit(one, outlines, echoes, anchors) * (
            0.35 if one.column.keys[0].rpartition(" ")[0] in listed else 1
        )
    found = sorted((one for one in found if one.merit > 0), key=lambda one: -one.merit)[:_MOST_CANDIDATES]
    for one in found:
        name = one.column.name = _name(one)
        one.column.many = one.column.many and any(
            isinstance(value, list) and len(value) > 1 for value in one.values.values()
        )
        evident = len(rows) > 1 or _kind(one) in _SELF_EVIDENT or one.type in ("phone", "email", "date")
        one.merit *= (
            1.6
            if name in _CORE
            else 1.3
            if field_word(name)
            else (1 if name not in GENERIC_NAMES else 0.8)
            if evident
            else 0.2
        )
    kept = _without_repeats(sorted(found, key=lambda one: -one.merit))
    kept = [one for one in kept if not any(_is_item_of(one, other) for other in kept if other.column.many)]
    parts = [
        part
        for one in kept
        for part in ([one] if one.column.name in ("title", "description") else with_parts(one, rows, units=False))
    ]
    parts = _without_repeats(sorted(parts, key=lambda one: -one.merit))
    if parts and not any(one.column.name in ("title", "name") for one in parts):
        _name_title(parts, outlines)
    names: Counter[str] = Counter()
    for one in parts:
        one.merit *= _SAME_NAME ** names[one.column.name] if one.column.name != "text" else 1
        names[one.column.name] += 1
        one.column.name = "name" if one.column.name == "title" and names["title"] == 2 else one.column.name
    return sorted(parts, key=lambda one: (one.column.name != "title", -one.merit))


def _may_be_column(one: Candidate, pages: int) -> bool:
    kind = _kind(one)
    if kind in ("label", "data"):
        return True
    fixed_fact = kind == "title" or (
        kind in ("at", "meta")
        and field_word(one.column.keys[0].split()[1]) in ("author", "brand", "availability", "price")
    )
    return len(one.values) >= min(2, pages) and (fixed_fact or not one.is_constant)


def _listed_styles(rows: Sequence[Row]) -> set[str]:
    """The styles of which some pages have many and others fewer, as they have comments. Their Nth is no field."""
    counts = [Counter(key.rpartition(" ")[0] for key in row if key.startswith(("at ", "line "))) for row in rows]
    listed = set()
    for style in {style for own in counts for style, count in own.items() if count > 2}:
        numbers = Counter(own[style] for own in counts if own[style])
        if numbers.most_common(1)[0][1] <= 0.6 * numbers.total() or (
            min(numbers) > 3 and ("." in style.rpartition(">")[2] or len(rows) < 4)
        ):
            listed.add(style)
    return listed


def _is_item_of(one: Candidate, items: Candidate) -> bool:
    """Whether a column is only a piece of a list of changing length."""
    if _kind(one) in ("title", "label", "data", "meta", "under") or one is items or one.merit > 2 * items.merit:
        return False
    lists = {number: value for number, value in items.values.items() if isinstance(value, list)}
    if len(lists) > 3 and Counter(map(len, lists.values())).most_common(1)[0][1] > 0.6 * len(lists):
        return False
    inside = sum(
        any(
            len(found.text) > 0 and (item.start <= found.start < item.end or (not item.end and found.text in item.text))
            for item in lists.get(number, ())
        )
        for number, found in zip(one.values, one.findings, strict=True)
    )
    return inside > 0.7 * len(one.values) and (not one.column.many or one.length < 0.7 * items.length)


def _kind(one: Candidate) -> str:
    return one.column.keys[0].partition(" ")[0]


def _anchor(row: Row, outline: Outline) -> int:
    """The number of the run where the page's subject starts: its headline, or the text that its title repeats."""
    title = (outline.page.title or "").casefold()
    if "title" in row and (
        first(row["title"]).text.casefold()[:20] in title or (outline.headline and outline.headline.tag == "h1")
    ):
        return outline.between(0, first(row["title"]).start).stop
    echoed = [
        n
        for n, text in enumerate(outline.texts)
        if n and len(text) > 4 and text.casefold() in title and not outline.runs[n].node.linked
    ]
    return max(echoed, key=lambda n: len(outline.texts[n]), default=0)


def _merit(one: Candidate, outlines: Sequence[Outline], echoes: list[str], anchors: list[int]) -> float:
    kind, pages = _kind(one), len(outlines)
    fill = len(one.values) / pages
    merit = _BY_KEY[kind] * fill ** (1 if kind in ("label", "data") else 2)
    if one.is_constant:
        merit *= (0.8 if pages < 5 else 0.5) if kind in ("data", "meta") else 0.6 if pages < 5 else 0.25
    else:
        merit *= 0.6 + 0.4 * one.variety
    if kind in ("data", "meta"):
        return (
            merit
            * (0.5 if "." in re.sub(r"^data offers\.|\.(?:name|text|ratingValue)$", "", one.column.keys[0]) else 0.85)
            * (0.6 if one.type == "website" else 1)
        )
    if kind != "label" and (
        sum(map(is_label, one.texts)) or not has_words(one.sample.text) or (kind in ("after", "beside") and pages == 1)
    ):
        return 0
    pairs = list(zip(one.values, one.findings, strict=True))[:10]
    distance = median(_distance(outlines[n].between(0, finding.start).stop - anchors[n]) for n, finding in pairs)
    merit *= 0.3 + 0.7 / (
        1 + distance / (400 if kind in ("label", "under", "first", "all") else 100 if kind == "beside" else 50)
    )
    if any(finding.node and outlines[n].zones[finding.node.number] == Zone.ASIDE for n, finding in pairs[:1]):
        merit *= 0.4
    types = Counter(type_of(finding.text) for _, finding in pairs)
    merit *= (max(types.values()) / len(pairs)) * (
        1.4 if one.type in ("price", "date", "phone", "email", "website") else 1
    )
    merit *= 1 + 0.6 * fmean(len(one.plain[n]) > 2 and one.plain[n] in echoes[n] for n, _ in pairs)
    if kind in ("at", "after", "beside", "line"):
        # What the site says on its other pages too, only elsewhere, is wording and no value.
        elsewhere = (
            fmean(finding.text in outlines[n - 1].text for n, finding in pairs)
            if pages > 1 and one.length > 5 and not one.is_constant
            else 0
        )
        merit *= 1 - 0.6 * elsewhere
        ordinal = one.column.keys[0].rpartition(" ")[2]
        merit *= 0.85 ** (int(ordinal) - 1) if kind in ("at", "line") else 1
    return (
        merit
        * (0.7 if one.length > 200 and not one.column.many else 1)
        * (0.5 if one.sample.node and one.sample.node.kind == "title" else 1)
    )


def _distance(runs: int) -> int:
    return runs if runs >= 0 else -3 * runs


def _name(one: Candidate) -> str:
    kind, label = _kind(one), one.sample.label
    if kind == "title":
        return "title"
    if kind in ("data", "meta"):
        return {"name": "title"}.get(name := schema_name(label), name)
    if kind in ("label", "first", "under") or (kind == "beside" and label.casefold() != "by"):
        return column_name(label) or "text"
    if one.sample.node and one.sample.node.kind == "title":
        return "page_title"
    typed = name_from_values(one.findings)
    if kind == "attribute" and typed == "image":
        return typed
    field = name_from_markup(one.findings, generic=False)
    if field and field not in ("title", "name"):
        return field
    if (
        kind in ("after", "beside")
        and len(label.split()) < 4
        and ((name := column_name(label)) == "by" or len(name) > 3)
    ):
        return "author" if name == "by" else name
    return (
        typed
        if typed not in ("text", "description", "number")
        else (not field and name_from_markup(one.findings)) or typed
    )


def _without_repeats(found: list[Candidate]) -> list[Candidate]:
    """Of columns that say the same the best stays. It takes a better name from the others, and values that it lacks."""
    kept: list[Candidate] = []
    for one in found:
        place = next(
            (place for place, other in enumerate(kept) if _may_repeat(one, other) and _repeats(one, other)), None
        )
        if place is None:
            kept += [one] * (len(kept) < _MOST_COLUMNS)
            continue
        other = kept[place]
        if _kind(other) == "line" and one.length < other.length:  # The value is better without its wording.
            one.merit, other, one = other.merit, one, other
            kept[place] = other
        if _name_quality(one) > _name_quality(other):
            other.column.name = one.column.name
        shared = one.values.keys() & other.values.keys()
        exact = len(shared) > 1 and not one.is_constant and all(one.plain[n] == other.plain[n] for n in shared)
        if (
            exact
            and len(shared) < len(one.values)
            and _kind(one) in ("data", "label", "title", "meta")
            and not (one.column.cut or other.column.cut)
        ):
            kept[place] = other.absorb(one)
    return kept


def _name_quality(one: Candidate) -> int:
    name = one.column.name
    if name in ("text", "number") or (name == "description" and _kind(one) not in ("data", "meta")):
        return 0
    return (
        4
        if name == "title"
        else 3
        if _kind(one) in ("data", "label", "under", "beside")
        else 2
        if field_word(name)
        else 1
    )


def _may_repeat(one: Candidate, other: Candidate) -> bool:
    """A quick test, since every pair of columns is tested."""
    theirs = other.plain
    for number, own in islice(one.plain.items(), 3):
        if number in theirs and (own in theirs[number] or theirs[number] in own):
            return True
    return one.column.many and other.column.many


def _repeats(one: Candidate, other: Candidate) -> bool:
    both = one.values.keys() & other.values.keys()
    if 2 * len(both) <= len(one.values):
        return False
    if _kind(one) == _kind(other) and _kind(one) in ("label", "data") and (one.length < 12 or one.type != "text"):
        # Two labels may have one value by chance. Prices that agree on all of many pages are the same.
        return len(both) > 4 and not one.is_constant and one.plain == other.plain and one.length > 3
    if sum(one.plain[n] == other.plain[n] for n in both) >= 0.75 * len(both):
        return True
    if one.column.many and other.column.many:
        items = [
            [
                {folded(item.text) for item in value} if isinstance(value := side.values[n], list) else set()
                for side in (one, other)
            ]
            for n in both
        ]
        return sum(len(own & others) for own, others in items) >= 0.8 * sum(len(own | others) for own, others in items)
    if _kind(other) == "line" and _kind(one) != "line":
        one, other = other, one
    if one.column.cut or one.length < other.length or other.length < (8 if _kind(one) != "line" else 1):
        return False
    # The same with fixed wording around it, as in "TITLE | Site".
    rests = {one.plain[n].replace(other.plain[n], "|", 1) if other.plain[n] in one.plain[n] else str(n) for n in both}
    return len(rests) == 1 and "|" in rests.pop() and (len(both) > 1 or one.column.name in ("title", "page_title"))


def _name_title(found: list[Candidate], outlines: Sequence[Outline]) -> None:
    """Without a headline, the title is the best value that the page's own title repeats."""

    def place(one: Candidate) -> float:
        places = [folded(outlines[n].page.title or "").find(plain) for n, plain in one.plain.items()]
        fits = (
            one.type == "text"
            and one.length > 6
            and one.variety > 0.8
            and _kind(one) != "label"
            and one.column.name != "page_title"
        )
        return median(place if place >= 0 else math.inf for place in places) if fits else math.inf

    if place(title := min(found, key=place)) < math.inf:
        title.column.name = "title"
