"""Advertisements that are set like the records of a list."""

import re
from collections import Counter
from typing import NamedTuple

from webfoot.extraction.discovery.findings import RecordRegion
from webfoot.extraction.discovery.outline import Outline
from webfoot.extraction.prices import CURRENCY
from webfoot.extraction.zones import is_called_advert
from webfoot.page import Node

_FOLDER = re.compile(r"(?:(?:https?:)?//[^/?]*)?/?(?:[^/?]*/(?=[^?]))?")
_FEWEST = 5
_NEARLY_ALL = 0.8


class _Looks(NamedTuple):
    styles: set[str]
    folder: str | None
    """The site and the first folder of its first link."""
    is_priced: bool
    is_marked: bool
    """Whether a class or a notice calls it an advertisement."""


def without_adverts(outline: Outline, regions: list[RecordRegion]) -> list[RecordRegion]:
    """An advertisement lacks much of what the records have, and says what it is or leads elsewhere than they do.

    So a sponsored item with all its values stays, and so does an item that merely lacks its price.
    """
    if len(regions) < _FEWEST or regions[0].headers:
        return regions
    looks = [_looks(outline, region) for region in regions]
    folder, count = Counter(one.folder for one in looks).most_common(1)[0]
    are_odd = [
        one.is_marked or (count >= _NEARLY_ALL * len(looks) and one.folder not in (folder, None) and bool(folder))
        for one in looks
    ]
    plain = [one for one, is_odd in zip(looks, are_odd, strict=True) if not is_odd]
    if 2 * len(plain) <= len(looks):
        return regions
    usual, are_priced = set.intersection(*(one.styles for one in plain)), all(one.is_priced for one in plain)
    known = set.union(*(one.styles for one in plain))

    def lacks_much(one: _Looks) -> bool:
        if are_priced:
            return not one.is_priced and (one.is_marked or not one.styles <= known)
        is_foreign = "//" in (one.folder or "") and "//" not in (folder or "")
        return len(usual - one.styles) * (3 if one.is_marked else 1.5 * is_foreign) > len(usual)

    return [
        region for region, one, is_odd in zip(regions, looks, are_odd, strict=True) if not (is_odd and lacks_much(one))
    ]


def _looks(outline: Outline, region: RecordRegion) -> _Looks:
    start, end = region.children[0].start, region.children[-1].end
    runs, elements = outline.between(start, end), [one for one in region.children if isinstance(one, Node)]
    links = (node.element if node.tag == "a" else node.element.select_one("a[href]") for node in elements)
    link = next((one.attr("href") for one in links if one is not None), None)
    folder = _FOLDER.match(link) if link else None
    return _Looks(
        {outline.run_styles[number] for number in runs} - {""},
        folder[0] if folder else None,
        bool(CURRENCY.search(outline.text, start, end)),
        any(is_called_advert(outline.page, node) for node in elements[:1]),
    )
