"""Which of a page's lists is the main one?"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise, starmap
from statistics import fmean
from typing import NamedTuple

from webfoot.extraction.discovery.findings import RecordRegion, address
from webfoot.extraction.discovery.lists import Repeat, repeats
from webfoot.extraction.discovery.outline import Outline, likeness
from webfoot.extraction.discovery.purposes import holds_link
from webfoot.extraction.discovery.tables import Headed, headed_tables, table_nodes
from webfoot.extraction.prices import CURRENCY
from webfoot.extraction.surroundings import enclosing_link
from webfoot.extraction.zones import HEADINGS, Zone
from webfoot.page import Node

Locator = Repeat | Headed
_ZONE_WEIGHTS = (1.0, 0.15, 0.15, 0.03)
_REPEATED_STYLE = 0.25
"""What a text counts when its record already has one of its style. Else a row of cards would pass for one record."""
_MOST_JUDGED = 30
_MOST_CELLS = 12
_MOST_PATHS = 16
_FINER = 0.25


class WeighedPage:
    """A page whose texts are weighed by what they tell. Wording that recurs, here or on the `others`, tells little."""

    def __init__(self, outline: Outline, pages_with: Counter[str], pages: int) -> None:
        self.outline = outline
        counts, common = Counter(outline.texts), max(2, 0.7 * pages)
        zones = (_ZONE_WEIGHTS[outline.zones[run.node.number]] for run in outline.runs)
        self.weights = [
            min(len(text), 150) ** 0.6
            / counts[text] ** 0.5
            * (0.1 if pages_with[text] >= common else 1)
            * zone
            * bool(bit)
            for text, zone, bit in zip(outline.texts, zones, outline.run_bits, strict=True)
        ]
        self._sums = [0.0, *accumulate(self.weights)]
        self._listings: dict[str, FoundList] = {}

    @property
    def total(self) -> float:
        return self._sums[-1]

    def weight(self, start: int, end: int) -> float:
        runs = self.outline.between(start, end)
        return self._sums[runs.stop] - self._sums[runs.start]

    def listing(self, locator: Locator) -> "FoundList":
        if (key := repr(locator)) not in self._listings:
            self._listings[key] = FoundList(self, locator)
        return self._listings[key]

    @cached_property
    def locators(self) -> list[tuple[float, Locator]]:
        """The page's lists with their scores, the best first."""
        outline, tables = self.outline, table_nodes(self.outline)
        found: list[Locator] = [*headed_tables(outline)]
        promise = {
            path: self._promise(nodes)
            for path, nodes in outline.groups.items()
            if len(nodes) > 1 and outline.zones[nodes[0].number] != Zone.MENU and _table_of(nodes[0]) not in tables
        }
        paths = sorted(promise, key=promise.__getitem__, reverse=True)[:_MOST_PATHS]
        found += repeats(outline, [path for path in paths if promise[path] > 0.03 * promise[paths[0]]])
        scored = [(self.listing(locator).score, locator) for locator in found]
        return sorted((pair for pair in scored if pair[0] > 0), key=lambda pair: -pair[0])

    def _promise(self, nodes: list[Node]) -> float:
        """A quick guess at the score of one path's elements, from the weight of all but the heaviest."""
        ends = [following.start if following.parent is node.parent else node.end for node, following in pairwise(nodes)]
        weights = [self.weight(node.start, end) for node, end in zip(nodes, [*ends, nodes[-1].end], strict=True)]
        fields = self.outline.shapes[nodes[len(nodes) // 2].number].bit_count()
        return (sum(weights) - max(weights)) * min(fields + 1, 4) * len(nodes) / (len(nodes) + 3)


def _table_of(node: Node) -> Node | None:
    """The table of a row or a cell."""
    if node.tag == "td" and node.cell:
        return node.cell.table
    return node.parent.parent if node.tag == "tr" and node.parent else None


def weigh(outlines: Sequence[Outline]) -> list[WeighedPage]:
    distinct = list({outline.text: outline for outline in outlines}.values())
    pages_with = Counter(text for outline in distinct for text in set(outline.texts))
    return [WeighedPage(outline, pages_with, len(distinct)) for outline in outlines]


class ListTraits(NamedTuple):
    """What a list's records are like. All but `fields` are shares, from 0 to 1."""

    fit: float
    """How much of their text is set in styles that a record has once."""
    likeness: float
    """Of neighbouring records."""
    fields: float
    linked: float
    titled: float
    priced: float
    pictured: float


def _goes_on(outline: Outline, number: int) -> bool:
    """Whether a run is more of the text before it: in its style, and on its line."""
    same_style = number > 0 and outline.run_bits[number] == outline.run_bits[number - 1]
    return same_style and outline.text[outline.starts[number] - 1] != "\n"


def _is_linked_heading(node: Node) -> bool:
    return node.linked and node.kind == "heading"


def _page_linked(outline: Outline, number: int) -> str:
    """Where a run leads, unless that is a place on its own page."""
    link = enclosing_link(outline.runs[number].node)
    return (address(outline, link.attr("href")) or "") if link else ""


@dataclass(eq=False)
class FoundList:
    """The records that a locator finds on one page."""

    page: WeighedPage
    locator: Locator

    @cached_property
    def regions(self) -> list[RecordRegion]:
        return self.locator.regions(self.page.outline)

    @cached_property
    def spans(self) -> list[tuple[int, int]]:
        if isinstance(self.locator, Headed):  # A cell that spans rows belongs to the first.
            rows = [max(region.children, key=lambda cell: cell.start) for region in self.regions]
            if len({cell.parent for cell in rows[:2] if isinstance(cell, Node)}) < len(rows[:2]):  # They are columns.
                rows = self.regions[0].children
            return [(cell.parent.start, cell.parent.end) for cell in rows if isinstance(cell, Node) and cell.parent]
        return [(region.children[0].start, region.children[-1].end) for region in self.regions]

    @cached_property
    def weight(self) -> float:
        return sum(self.page.weight(*span) for span in self.spans)

    @cached_property
    def traits(self) -> ListTraits:
        outline, spans = self.page.outline, self.spans[:_MOST_JUDGED]
        records = [outline.between(*span) for span in spans]
        bits = [
            [outline.run_bits[n] for n in runs if outline.run_bits[n] and not _goes_on(outline, n)] for runs in records
        ]
        shapes = [sum(set(outline.run_bits[runs.start : runs.stop])) for runs in records]
        size, count = Counter(map(len, bits)).most_common(1)[0]
        linked = [[outline.runs[number].node.linked for number in runs] for runs in records]
        # Cells of one style are fields if all records have equally many. Links may as well be a list set in columns.
        has_cells = count >= 0.7 * len(bits) and size <= _MOST_CELLS and not all(map(all, linked))
        shared = fmean((one & other).bit_count() for one, other in pairwise(shapes)) if len(shapes) > 1 else size
        elements = [[one for one in region.children if isinstance(one, Node)] for region in self.regions[:_MOST_JUDGED]]
        return ListTraits(
            fit=self._fit(records, has_cells),
            likeness=self._likeness(shapes),
            fields=max(shared, min(size, 3) * has_cells),
            linked=fmean(any(own) or any(map(holds_link, nodes)) for own, nodes in zip(linked, elements, strict=False)),
            titled=fmean(any(_is_linked_heading(outline.runs[number].node) for number in runs) for runs in records),
            priced=fmean(
                end - start < 1500 and bool(CURRENCY.search(outline.text, start, end)) for start, end in spans
            ),
            pictured=fmean(any(outline.shapes[node.number] & 1 for node in nodes) for nodes in elements),
        )

    def _likeness(self, shapes: list[int]) -> float:
        """Elements of one class that all have its core are alike, whatever else some of them hold."""
        neighbours = fmean(starmap(likeness, pairwise(shapes))) if len(shapes) > 1 else 0.5
        if isinstance(self.locator, Headed) or not self.locator.classes or len(shapes) < 3:
            return neighbours
        core = self.page.outline.shape_of(self.locator.core) & ~1
        return max(neighbours, (neighbours + fmean(likeness(shape & core, core) for shape in shapes)) / 2)

    def _fit(self, records: list[range], has_cells: bool) -> float:
        outline, weights = self.page.outline, self.page.weights
        credit = total = 0.0
        for runs in records:
            shape = last = 0
            for number in runs:
                bit, run = outline.run_bits[number], outline.runs[number]
                goes_on = bit == last and (has_cells or (outline.text[run.start - 1] != "\n" and not run.node.linked))
                credit += weights[number] * (_REPEATED_STYLE if shape & bit and not goes_on else 1)
                total += weights[number]
                shape, last = shape | bit, bit or last
        return credit / (total or 1)

    @cached_property
    def score(self) -> float:
        if not self.weight or (self.weight < 0.01 * self.page.total and not isinstance(self.locator, Headed)):
            return 0.0
        traits, records, table = self.traits, len(self.spans), isinstance(self.locator, Headed)
        richness = min(1.0, 0.35 * traits.fields**1.2 + 0.25 * traits.pictured * traits.linked)
        regularity = max(traits.likeness, 0.8 * table) ** 1.5 * max(traits.fit, 0.8 * table)
        signs = (
            0.6
            + 0.5 * max(traits.linked, 2 * table)
            + 0.3 * traits.titled
            + 0.6 * traits.priced
            + 0.4 * traits.pictured
        )
        # A heading begins its record, so a list in which one follows has been cut in the wrong places.
        followers = () if isinstance(self.locator, Headed) else self.locator.followers
        signs *= 0.6 if any(style[:2] in HEADINGS for style in followers) and not self._starts_with_heading() else 1
        return float(self.weight * regularity * richness * signs * (records / (records + 3)) ** 1.5)

    def _starts_with_heading(self) -> bool:
        opening = self.regions[0].children[0]
        return isinstance(opening, Node) and (opening.tag in HEADINGS or opening.start == opening.end)

    @property
    def is_fair(self) -> bool:
        """Whether a person could mean this list: it has several rich or linked records, and much of the text."""
        if len(self.spans) < 2 or self.weight < 0.2 * self.page.total:
            return False
        return isinstance(self.locator, Headed) or self.traits.linked > 0.7 or self.traits.fields > 2.5

    @cached_property
    def finer(self) -> "FoundList | None":
        """The best list that fills much of this one's records, several to each: the options in a manual's chapters."""
        starts = [start for start, _ in self.spans]
        for _, locator in self.page.locators:
            other = self.page.listing(locator)
            if len(other.spans) >= 2 * len(starts) > 0 and other.weight > _FINER * self.weight:
                places = ((bisect_right(starts, start) - 1, end) for start, end in other.spans)
                inside = sum(place >= 0 and end <= self.spans[place][1] for place, end in places)
                if inside >= 0.9 * len(other.spans):
                    return other
        return None

    @property
    def only_groups(self) -> bool:
        """Whether its records are mere headings over the items of the finer list, which each lead to their own page."""
        if not (finer := self.finer) or isinstance(self.locator, Headed):
            return False
        outline = self.page.outline
        items = [outline.between(*span) for span in finer.spans]
        rest = {number for span in self.spans for number in outline.between(*span)}.difference(*items)
        headings = {number for number in rest if outline.runs[number].node.kind == "heading"}
        links = {_page_linked(outline, runs[0]) for runs in items if runs} - {""}
        return (
            len(headings) >= len(self.spans)
            and not any(_page_linked(outline, number) for number in headings)
            and sum(self.page.weights[number] for number in rest - headings) < _FINER * finer.weight
            and len(links) >= 0.9 * len(items)
        )

    def overlaps(self, other: "FoundList") -> bool:
        """Whether most of the smaller one lies in the other."""
        runs = [{n for span in one.spans for n in one.page.outline.between(*span)} for one in (self, other)]
        return 2 * len(runs[0] & runs[1]) > min(map(len, runs))
