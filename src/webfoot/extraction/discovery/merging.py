"""Columns of a list that are one: those of records in different styles, and those that say the same."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import islice

from webfoot.extraction.discovery.columns import Candidate
from webfoot.extraction.discovery.findings import ADDRESSES
from webfoot.extraction.discovery.naming import GENERIC_NAMES, field_word
from webfoot.extraction.discovery.purposes import holds_link
from webfoot.extraction.discovery.wording import is_shortened
from webfoot.extraction.prices import PRICE
from webfoot.extraction.surroundings import lineage
from webfoot.extraction.zones import HEADINGS
from webfoot.page import Node
from webfoot.web import urls

_TOOLTIPS = ("title", "alt", "aria-label", "data-title", "data-name")
_UTILITY_CLASS = 10
"""A class of up to so many letters, such as `mb-1` or `text-muted`, may only style."""


def merge_variants(found: list[Candidate]) -> list[Candidate]:
    """Join the columns that look alike and that no record has both of. The fullest must come first."""
    kept: list[Candidate] = []
    for one in found:
        others = [other for other in kept if other.values.keys().isdisjoint(one.values) and _may_join(other, one)]
        best = max(others, key=lambda other: _affinity(other, one), default=None)
        if best and _affinity(best, one) >= 2:
            kept[kept.index(best)] = best.absorb(one)
        else:
            kept.append(one)
    return kept


def _may_join(one: Candidate, other: Candidate) -> bool:
    def source(side: Candidate) -> tuple[str, str, bool]:
        origin, node = side.sample.origin, side.sample.node
        is_former = side.column.name == "old_price" or bool(node and node.struck)
        return side.sample.label.casefold(), "src" if origin in ADDRESSES - {"href"} else origin, is_former

    return source(one) == source(other) and len({one.column.name, other.column.name} - GENERIC_NAMES) < 2


def _affinity(one: Candidate, other: Candidate) -> float:
    """From 2 up, two columns are the same field: by name, element, type of value, or a wrapper that one lacks."""
    own, theirs = (side.column.keys[0].partition("@")[0].removesuffix("/#text").split("/") for side in (one, other))
    shared = next((n for n, pair in enumerate(zip(own, theirs, strict=False)) if pair[0] != pair[1]), None)
    tags = [[re.split(r"[.=\[]", step)[0] for step in path[shared:]] for path in (own, theirs)]
    wrapped = shared is None or (tags[0] == tags[1] and one.sample.origin != "text")
    named = one.column.name == other.column.name and field_word(one.column.name) is not None
    levels = _heading_of(one), _heading_of(other)
    # A long title and a summary may both be named by their length.
    if one.sample.origin in ("text", "href") and any(levels):
        named = levels[0] == levels[1] or (named and one.column.name != "description")
    is_retyped = own[:-1] == theirs[:-1] and own[-1].partition("=")[0] == theirs[-1].partition("=")[0]
    same_element = is_retyped or own[-2:] == theirs[-2:] or (own[-1] == theirs[-1] and "." in own[-1])
    alike = one.type == other.type and 0.4 < one.length / other.length < 2.5 and one.is_constant == other.is_constant
    return (
        2 * named
        + 1.6 * (same_element or _share_class(one, other))
        + (1.5 if wrapped else 0.5 * (tags[0] == tags[1]))
        + (-0.5 if one.type != other.type else one.type != "text")
        + 0.5 * alike
    )


def _share_class(one: Candidate, other: Candidate) -> bool:
    """Whether the elements of two texts have the same first class, under whatever tag and in whatever wrapper."""
    own, theirs = (
        {
            name
            for node in islice(lineage(side.sample.node), 2)
            if _is_filled(node, side)
            for name in node.attr("class").split()[:1]
        }
        for side in (one, other)
    )
    return one.sample.origin == "text" and any(len(name) > _UTILITY_CLASS for name in own & theirs)


def _is_filled(node: Node, one: Candidate) -> bool:
    return node.end - node.start <= one.sample.end - one.sample.start + 2


def _heading_of(one: Candidate) -> str:
    """The tag of the heading that its values stand in, if they are all of it and a link."""
    node = one.sample.node
    heading = next((above for above in islice(lineage(node), 3) if above.tag in HEADINGS), None)
    return heading.tag if heading and _is_filled(heading, one) and holds_link(heading) else ""


def drop_repeats(found: list[Candidate], stays: Callable[[Candidate], bool]) -> list[Candidate]:
    """Keep the first of the columns that say the same. One that `stays` is kept anyhow."""
    kept: list[Candidate] = []
    for one in found:
        for place, other in enumerate(kept):
            if _is_fuller(one, other):
                # It takes the name and the role of the text that it completes.
                kept[place] = fuller = one.absorb(other)
                fuller.column.name, fuller.merit, fuller.findings = other.column.name, other.merit, other.findings
                break
            if not stays(one) and _repeats(one, other):
                if len(one.values) > len(other.values) and one.sample.origin == other.sample.origin:
                    kept[place] = other.absorb(one)
                break
        else:
            kept.append(one)
    return kept


def _pairs(one: Candidate, other: Candidate) -> list[tuple[str, str]]:
    theirs = dict(zip(other.values, other.texts, strict=True))
    return [(text, theirs[number]) for number, text in zip(one.values, one.texts, strict=True) if number in theirs]


def _is_fuller(one: Candidate, other: Candidate) -> bool:
    """Whether an attribute has in full what a text shows cut short."""
    if one.sample.origin not in _TOOLTIPS or other.sample.origin != "text" or "@" in other.column.keys[0]:
        return False
    pairs = _pairs(other, one)
    shortened = sum(is_shortened(*pair) for pair in pairs)
    return shortened > 0 and shortened + sum(short == full for short, full in pairs) >= 0.9 * len(pairs)


def _repeats(one: Candidate, other: Candidate) -> bool:
    both = one.values.keys() & other.values.keys()
    origins, labels = {one.sample.origin, other.sample.origin}, {one.sample.label, other.sample.label}
    if len(both) < 0.8 * min(len(one.values), len(other.values)) or (origins == {"text"} and len(labels - {""}) > 1):
        return False
    if origins <= ADDRESSES:
        # Where the paths alone tell the records apart, the rest of an address only says what was clicked.
        paths = [(re.split("[?#]", own)[0], re.split("[?#]", theirs)[0]) for own, theirs in _pairs(one, other)]
        telling = 2 * len(set(paths)) > len(paths)
        pairs = (
            paths
            if telling
            else [(urls.without_anchor(own), urls.without_anchor(theirs)) for own, theirs in _pairs(one, other)]
        )
        return sum(own == theirs for own, theirs in pairs) >= 0.8 * len(both)
    if sum(one.plain[number] == other.plain[number] for number in both) >= 0.9 * len(both):
        return True
    if len(both) > 3 and one.column.name in GENERIC_NAMES and not other.is_constant and other.length > 8:
        # The same in fixed wording, as in "Add TITLE to the basket".
        rests = Counter(one.plain[n].replace(other.plain[n], "|") for n in both if other.plain[n] in one.plain[n])
        if max(rests.values(), default=0) >= 0.9 * len(both):
            return True
    if one.column.name == other.column.name == "price":
        amounts = [[PRICE.findall(text) for text in pair] for pair in _pairs(one, other)]
        if all(own == theirs != [] for own, theirs in amounts):
            return True
    is_contact = one.sample.text.startswith(("mailto:", "tel:"))
    if not is_contact and (one.sample.origin in ("text", "datetime") or origins & ADDRESSES or other.length < 4):
        return False
    # A tooltip such as "Read more about TITLE", or the bare number of a price.
    contained = sum(
        other.plain[n] in one.plain[n] or (len(one.plain[n]) > 2 and one.plain[n] in other.plain[n]) for n in both
    )
    return contained >= 0.8 * len(both)
