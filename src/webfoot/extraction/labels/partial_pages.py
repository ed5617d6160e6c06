"""Pages of which only the first records were labelled.

What has no label is a counter-example, so rules learned from such a page would stop where its labels do.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from webfoot.extraction import values
from webfoot.extraction.domain import Domain
from webfoot.extraction.labels.alignment import locate
from webfoot.extraction.labels.lookup import Located
from webfoot.extraction.labels.occurrences import Spot
from webfoot.extraction.records import Doubt, Example, Record, values_of
from webfoot.extraction.surroundings import classes, last_inside, outermost
from webfoot.page import Node
from webfoot.page.truncation import cut_after

_FEWEST = 2
"""One more record may be a footer, a total or an advertisement that looks like the others."""
_WIDEST_GAP = 3


def labelled_parts(examples: Sequence[Example], domain: Domain) -> tuple[list[Example], list[Doubt]]:
    """The examples, cut after their last labels where a list plainly goes on; and a doubt for each cut.

    Rules learned from the top of the page with the most room for more records say whether it does.
    """
    parts, doubts = list(examples), []
    lists = [number for number, example in enumerate(examples) if len(example.labels) > 1]
    pages = dict(zip(lists, map(_Labelled, locate([examples[number] for number in lists])), strict=True))
    room = {number: page.room() for number, page in pages.items() if len(page.ends) > 1}
    probe = None
    for number in sorted((number for number in room if room[number]), key=lambda number: -room[number]):
        example, page = examples[number], pages[number]
        probe = probe or values.learn([page.cut()], domain)
        if count := page.following(probe.extract(example.page)):
            message = (
                f"Page {example.id}: {count:,} more record{'s seem' if count > 1 else ' seems'} to follow the "
                f"{len(example.labels):,} that are labelled. The rules will extract such records too. "
                "Label them all for surer rules."
            )
            parts[number] = page.cut()
            doubts.append(Doubt(example.id, next(iter(example.labels[-1].slots), ""), "", message))
    return parts, doubts


class _Labelled:
    """The labelled records of one page."""

    def __init__(self, page: Located) -> None:
        self.example = page.example
        records = [
            sorted((s for spots in one.values() for s in spots), key=_order, reverse=True) for one in page.records
        ]
        records = sorted((spots for spots in records if spots and spots[0].end), key=lambda spots: spots[0].end)
        self.ends = sorted({spots[0].end for spots in records})
        self.element = _element(records[-1][0], records[-2][0]) if len(records) > 1 else None
        """That of the last record, or of its last part."""
        self.siblings = self._like_siblings(self.element) if self.element else []

    def room(self) -> float:
        """How many more records the rest of the page could hold; 0 if too few."""
        room = (len(self.example.page.text) - self.ends[-1]) * (len(self.ends) - 1) / (self.ends[-1] - self.ends[0])
        return max(room * (room >= _FEWEST), len(self.siblings))

    def cut(self) -> Example:
        page, element = self.example.page, self.element
        if not element or not (self.siblings or page.text.startswith("\n", element.end)):
            return replace(self.example, page=cut_after(page, self.ends[-1]))
        return replace(self.example, page=cut_after(page, element.end, last_inside(page, element) + 1))

    def following(self, records: list[Record]) -> int:
        """How many records go on from the labelled ones: in the same list, or as full and about as close together.

        A few after many that stand apart, such as a strip of recommended products, were left out on purpose.
        """
        usual = set.intersection(*(set(label.slots) for label in self.example.labels))
        widest = _WIDEST_GAP * max(after - before for before, after in pairwise(self.ends))
        count, in_list, last = 0, 0, self.ends[-1]
        for record in records:
            found = (value for one in record.values() for value in values_of(one))
            end = max(value.end for value in found)
            is_in_list = bool(self.siblings) and self.siblings[0].start < end <= self.siblings[-1].end
            if last < end and (is_in_list or end <= last + widest) and usual <= record.keys():
                count, in_list, last = count + 1, in_list + is_in_list, end
        if in_list >= (1 if self.element and classes(self.element) else _FEWEST):
            return count
        return count if count >= max(_FEWEST, len(self.example.labels) / 2) else 0

    def _like_siblings(self, element: Node) -> list[Node]:
        later = (node for node in self.example.page.nodes[element.number + 1 :] if node.parent is element.parent)
        return [node for node in later if node.tag == element.tag and classes(node)[:1] == classes(element)[:1]]


def _order(spot: Spot) -> tuple[int, int]:
    return spot.end, spot.node.number if spot.node else 0


def _element(last: Spot, before: Spot) -> Node | None:
    element = outermost(last.node, [before.node]) if last.node and before.node else None
    return element if element and last.end <= element.end else None
