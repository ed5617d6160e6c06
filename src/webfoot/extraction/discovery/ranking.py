"""Which of a page's lists is the main one?"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from statistics import fmean

from webfoot.extraction.discovery.findings import Region
from webfoot.extraction.discovery.lists import Repeat, repeats
from webfoot.extraction.discovery.outline import Outline, likeness
from webfoot.extraction.discovery.tables import Headed, headed_tables, table_nodes
from webfoot.extraction.discovery.wording import CURRENCY
from webfoot.page import Node

Locator = Repeat | Headed
_ZONE_WEIGHTS = (1.0, 0.15, 0.03)
_REPEATED_STYLE = 0.25
"""What a text counts when its record already has one of its style. Else a row of cards would pass for one record."""
_MOST_JUDGED = 40
_MOST_PATHS = 16


class WeighedPage:
    """A page whose texts are weighed by what they tell. Wording that recurs, here or on the `others`, tells little."""

    def __init__(self, outline: Outline, pages_with: Counter[str], pages: int) -> None:
        self.outline = outline
        counts, common = Counter(outline.texts), max(2, 0.7 * pages)
        self.weights = [
            min(len(text), 150) ** 0.6
            / counts[text] ** 0.5
            * (0.1 if pages_with[text] >= common else 1)
            * _ZONE_WEIGHTS[outline.zones[run.node.number]]
            if bit
            else 0.0
            for run, text, bit in zip(outline.runs, outline.texts, outline.run_bits, strict=True)
        ]
        self._sums = [0.0, *accumulate(self.weights)]
        self._listings: dict[str, Listing] = {}

    @property
    def total(self) -> float:
        return self._sums[-1]

    def weight(self, start: int, end: int) -> float:
        runs = self.outline.between(start, end)
        return self._sums[runs.stop] - self._sums[runs.start]

    def listing(self, locator: Locator) -> "Listing":
        if (key := repr(locator)) not in self._listings:
            self._listings[key] = Listing(self, locator)
        return self._listings[key]

    def locators(self) -> list[tuple[float, Locator]]:
        """The page's lists with their scores, the best first."""
        outline, tables = self.outline, table_nodes(self.outline)
        found: list[Locator] = [*headed_tables(outline)]
        promise = {
            path: self._promise(nodes)
            for path, nodes in outline.groups.items()
            if len(nodes) > 1 and _table_of(nodes[0]) not in tables
        }
        best = max(promise.values(), default=0)
        found += repeats(
            outline,
            [
                path
                for path in sorted(promise, key=promise.__getitem__, reverse=True)[:_MOST_PATHS]
                if promise[path] > 0.03 * best
            ],
        )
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


@dataclass(eq=False)
class Listing:
    """The records that a locator finds on one page."""

    page: WeighedPage
    locator: Locator

    @cached_property
    def regions(self) -> list[Region]:
        return self.locator.regions(self.page.outline)

    @cached_property
    def spans(self) -> list[tuple[int, int]]:
        if isinstance(self.locator, Headed):  # A cell that spans rows belongs to the first.
            rows = [max(region.children, key=lambda cell: cell.start) for region in self.regions]
            return [(cell.parent.start, cell.parent.end) for cell in rows if isinstance(cell, Node) and cell.parent]
        return [(region.children[0].start, region.children[-1].end) for region in self.regions]

    @cached_property
    def weight(self) -> float:
        return sum(self.page.weight(*span) for span in self.spans)

    @cached_property
    def traits(self) -> dict[str, float]:
        outline, weights = self.page.outline, self.page.weights
        shapes, credit, total, linked, titled, priced, lines = [], 0.0, 0.0, 0, 0, 0, 0
        for start, end in self.spans[:_MOST_JUDGED]:
            shape, has_link, has_heading = 0, False, False
            for number in outline.between(start, end):
                bit, weight, node = outline.run_bits[number], weights[number], outline.runs[number].node
                credit += weight * _REPEATED_STYLE if shape & bit else weight
                total += weight
                shape |= bit
                has_link |= node.linked
                has_heading |= node.kind == "heading" and node.linked
            shapes.append(shape)
            linked += has_link
            titled += has_heading
            priced += end - start < 1500 and CURRENCY.search(outline.text, start, end) is not None
            lines += min(outline.text.count("\n\n", start + 2, end) + 1, 4)
        count, first = len(shapes) or 1, [region.children for region in self.regions[:_MOST_JUDGED]]
        pictured = sum(
            any(isinstance(child, Node) and outline.shapes[child.number] & 1 for child in children)
            for children in first
        )
        links = (
            sum(
                any(
                    isinstance(child, Node) and (child.linked or child.element.select_one("a[href]") is not None)
                    for child in children
                )
                for children in first
            )
            if linked < count
            else count
        )
        fields = (
            fmean((one & other).bit_count() for one, other in pairwise(shapes))
            if len(shapes) > 1
            else sum(shapes).bit_count()
        )
        return {
            "fit": credit / (total or 1),
            "likeness": fmean(likeness(*pair) for pair in pairwise(shapes)) if len(shapes) > 1 else 0.5,
            "fields": fields,
            "lines": lines / count,
            "linked": links / count,
            "titled": titled / count,
            "priced": priced / count,
            "pictured": pictured / count,
        }

    @cached_property
    def score(self) -> float:
        if self.weight < 0.01 * self.page.total or not self.weight:
            return 0.0
        traits, records, is_table = self.traits, len(self.spans), isinstance(self.locator, Headed)
        richness = min(1.0, 0.35 * traits["fields"] ** 1.2 + 0.25 * traits["pictured"] * traits["linked"])
        regularity = max(traits["likeness"], 0.8 * is_table) ** 1.5 * max(traits["fit"], 0.8 * is_table)
        signs = (
            0.6
            + 0.5 * max(traits["linked"], is_table)
            + 0.5 * is_table
            + 0.3 * traits["titled"]
            + 0.6 * traits["priced"]
            + 0.4 * traits["pictured"]
        )
        return float(self.weight * regularity * richness * signs * (records / (records + 3)) ** 1.5)

    @property
    def is_fair(self) -> bool:
        """Whether a person could mean this list: it has several rich or linked records, and much of the text."""
        rich = isinstance(self.locator, Headed) or self.traits["linked"] > 0.7 or self.traits["fields"] > 2.5
        return len(self.spans) > 2 and rich and self.weight > 0.2 * self.page.total

    def overlaps(self, other: "Listing") -> bool:
        """Whether most of the smaller one lies in the other."""
        runs = [{n for span in one.spans for n in one.page.outline.between(*span)} for one in (self, other)]
        return 2 * len(runs[0] & runs[1]) > min(map(len, runs))
