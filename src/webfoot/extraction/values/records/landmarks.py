"""Telling whether a page is of the rules' kind by its template, apart from what the rules find on it.

A template's landmarks are some of its fixed lines of text, and some of its class names. A restyled page keeps the
first, and a translated one the second. Those from all over the page tell the site, and those near the values tell the
kind of page. They are kept as 20 bits of a checksum, from which no text can be read.
"""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from zlib import crc32

from webfoot.extraction.labels.lookup import Located
from webfoot.extraction.surroundings import classes, lineage, node_at
from webfoot.extraction.values.settings import SETTINGS
from webfoot.page import Node, Page

CHECKSUMS = ("wording", "names", "nearby_wording", "nearby_names")

_MASK = (1 << 20) - 1
_KEPT, _NEAREST = 32, 16
_FAR = 1 << 30  # The distance of what stands in a menu, a header or a footer.
_LINE = re.compile(r"[^\n:]+")
_WORDING = re.compile(r"(?=.*[^\W\d]{2}).{,60}")
_CHROME = {"head", "nav", "header", "footer", "aside"}


class Kinship(Enum):
    OWN = "It is of the labelled pages' template."
    UNSURE = "It has only some of the template's landmarks, so the rules must fit it well."
    OTHER_KIND = "It is another kind of page: it has none of the wording and the class names around the values."
    OTHER_SITE = "It is of another template: it has few of the labelled pages' fixed lines and class names."


class PageMarks:
    """The checksums of a page's lines, and of its class names."""

    def __init__(self, page: Page) -> None:
        self._page = page

    @cached_property
    def lines(self) -> set[int]:
        lines = self._page.text.encode(errors="replace").replace(b":", b"\n").split(b"\n")
        return {checksum & _MASK for checksum in map(crc32, filter(None, lines))}

    @cached_property
    def names(self) -> set[int]:
        found = self._page.document.xpath("//@class") if self._page.document else []
        return set(map(_checksum, set(" ".join(map(str, found if isinstance(found, list) else ())).split())))


@dataclass(frozen=True, slots=True)
class Landmarks:
    wording: frozenset[int]
    names: frozenset[int]
    nearby_wording: frozenset[int]
    nearby_names: frozenset[int]
    pages: int
    """How many pages had them."""

    def kinship(self, page: PageMarks) -> Kinship | None:
        """None if the landmarks are too few to tell."""
        scale = SETTINGS.template_lines if self.pages == 1 else 1
        wording, nearby = (_share(own, page.lines) / scale for own in (self.wording, self.nearby_wording))
        if wording >= SETTINGS.most_landmarks and nearby >= SETTINGS.some_landmarks:
            return Kinship.OWN
        names, nearby_names = _share(self.names, page.names), _share(self.nearby_names, page.names)
        telling = len(self.wording) >= SETTINGS.telling_lines * (2 if self.pages == 1 else 1) and (
            self.names or self.pages > 1
        )
        if (
            telling
            and wording < SETTINGS.own_site_landmarks
            and names < SETTINGS.most_landmarks
            and nearby < SETTINGS.most_landmarks
            and nearby_names < 1
        ):
            return Kinship.OTHER_SITE
        local = len(self.nearby_names) + len(self.nearby_wording) * (self.pages > 1)
        if local > 1 and max(nearby, nearby_names) < SETTINGS.some_landmarks:
            # Unless classes further off are still there, a restyled page looks just the same.
            return Kinship.OTHER_KIND if _share(self.names - self.nearby_names, page.names) >= 0.5 else Kinship.UNSURE
        if wording >= SETTINGS.most_landmarks or (
            names >= SETTINGS.most_landmarks and (wording >= SETTINGS.own_site_landmarks or not telling)
        ):
            return Kinship.OWN
        return Kinship.UNSURE if telling else None

    def is_fixed(self, text: str, page: Page) -> bool:
        """Whether it is a line that several labelled pages had and none as a value, and this page has only once."""
        checksum = _checksum(text.rstrip(":"))
        is_known = self.pages > 1 and (checksum in self.nearby_wording or checksum in self.wording)
        return is_known and page.text.count(text) == 1

    def is_restyled(self, page: PageMarks) -> bool:
        """Whether most class names near the values are gone."""
        return bool(self.nearby_names) and _share(self.nearby_names, page.names) < 0.5


def _share(landmarks: frozenset[int], found: set[int]) -> float:
    return len(landmarks & found) / (len(landmarks) or 1)


def _checksum(text: str) -> int:
    return crc32(text.encode(errors="replace")) & _MASK


def learn_landmarks(pages: Sequence[Located]) -> Landmarks | None:
    """None for pages without markup."""
    distinct = list({page.example.page.text: page for page in pages if page.mentions}.values())
    if not all(page.example.page.nodes for page in distinct):
        return None
    lines, names = (_common([dict(_nearest(marks(page))) for page in distinct]) for marks in (_lines, _names))
    samples = [_sample(common, len(distinct)) for common in (lines, names)]
    near = [
        frozenset(sorted((one for one in common if common[one] < _FAR), key=lambda one: (common[one], one))[:_NEAREST])
        for common in (lines, names)
    ]
    return Landmarks(samples[0], samples[1], near[0], near[1], len(distinct))


def _sample(common: Mapping[int, int], pages: int) -> frozenset[int]:
    """The lowest checksums, which are as good as a random choice. Of a single page, its menus' are the safest."""
    chrome = [one for one in common if common[one] == _FAR]
    return frozenset(sorted(chrome if pages == 1 and len(chrome) >= _NEAREST else common)[:_KEPT])


def _nearest(marks: Iterator[tuple[int, int]]) -> list[tuple[int, int]]:
    """In such an order that each checksum's least distance comes last."""
    return sorted(marks, key=lambda mark: -mark[1])


def _common(pages: Sequence[Mapping[int, int]]) -> dict[int, int]:
    """The checksums that nearly all pages have, each with its greatest distance from the values."""
    counts = Counter(one for page in pages for one in page)
    return {
        one: max(page.get(one, 0) for page in pages)
        for one in counts
        if counts[one] > SETTINGS.landmark_pages * len(pages)
    }


def _lines(located: Located) -> Iterator[tuple[int, int]]:
    """Each short line that is no value. Among a list's records, only the lines that come again and again."""
    page, spots = located.example.page, [one.spot for one in located.mentions if one.spot.node]
    edges = sorted(edge for spot in spots for edge in (spot.start, spot.end))
    values = "\n".join(one.text for one in located.mentions)
    counts, records = Counter(_LINE.findall(page.text)), len(located.example.labels)
    around = {node for spot in spots for node in lineage(spot.node)}
    for match in _LINE.finditer(page.text):
        start, end = match.span()
        if not _WORDING.fullmatch(line := match[0]) or line.strip() in values:
            continue
        if any(spot.start < end and start < spot.end for spot in spots[:200]):
            continue
        if records < 2 or not edges or not edges[0] < start < edges[-1] or 2 * counts[line] > records + 1:
            yield _checksum(line), _distance(start, edges, node_at(page, start), around)


def _names(located: Located) -> Iterator[tuple[int, int]]:
    """Each class name that is not numbered."""
    holders = [one.spot.node for one in located.mentions if one.spot.node]
    numbers, around = sorted(node.number for node in holders), {node for one in holders for node in lineage(one)}
    for node in located.example.page.nodes:
        if names := [name for name in classes(node) if not re.search(r"\d\d", name)]:
            distance = _distance(node.number, numbers, node, around)
            yield from ((_checksum(name), distance) for name in names)


def _distance(place: int, values: Sequence[int], node: Node | None, around: set[Node]) -> int:
    if not values or any(one.tag in _CHROME and one not in around for one in lineage(node)):
        return _FAR
    after = bisect_left(values, place)
    return min(abs(place - value) for value in values[max(after - 1, 0) : after + 1])
