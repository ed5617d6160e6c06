"""What the records that the rules found on a page show about the rest of it.

Their values stand at the same *seats* of their containers. So a record whose rules failed, as they may for a title of
digits, has its value at that seat too, and so have the items of a further list.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import takewhile

from webfoot.extraction.labels.occurrences import TEXT
from webfoot.extraction.records import Value
from webfoot.extraction.surroundings import classes, last_inside, like_siblings, lineage
from webfoot.extraction.values.records.choosing import Draft
from webfoot.extraction.values.records.containers import Box, ContainerIndex
from webfoot.extraction.values.records.slots import Slot, holder_of
from webfoot.extraction.values.rules.traits import text_traits
from webfoot.extraction.values.settings import SETTINGS
from webfoot.page import Node, Page

_SAMPLE = 12

Way = tuple[tuple[str, ...], ...]
"""The tag and the first class of each element from a value's up to its record's. Of the record's, only the tag."""
Seat = tuple[Way, int, int]
"""A way, which of the record's elements on that way is meant, and how many there are."""


class Lookalikes:
    def __init__(
        self, records: Mapping[Box, Draft], partition: ContainerIndex, slots: Mapping[str, Slot], page: Page
    ) -> None:
        self._partition, self._slots, self._page = partition, slots, page
        self._sample = dict(sorted(records.items(), key=lambda one: (-len(one[1]), one[0]))[:_SAMPLE])

    def further_items(self, css: str) -> set[Node]:
        """The elements that `css` selects besides the records, and that are built like one of them."""
        own, page = self._partition.nodes, self._page
        openings = {_opening(page.nodes[box.number], page) for box in self._sample}
        alike = [node for node in page.select(css) if node not in own and _opening(node, page) in openings]
        around = {above for node in own for above in lineage(node)} if alike else set()
        lists = defaultdict(list)
        for node in alike:
            # A reply lies in its comment. Without a class, it takes several values to tell it from a part of that.
            may_be_reply = "." in css or (node.tag != "tr" and len(self._usual) > 1)
            if node not in around and (may_be_reply or own.isdisjoint(lineage(node))):
                lists[node.parent].append(node)
        # One item of a plain list may be built like a record by chance.
        return {node for nodes in lists.values() if 2 * len(nodes) > like_siblings(nodes[0]) for node in nodes}

    def completed(self, record: Draft, box: Box, partition: ContainerIndex) -> Draft:
        """With the values that it lacks, if their seats hold something that no other slot has taken."""
        missing = [name for name in self._slots if name not in record and name in self._usual]
        seats = dict(_seats(box, partition, self._page)) if missing else {}
        for name in missing:
            seat, model = self._usual[name]
            slot, node = self._slots[name], seats.get(seat)
            value = node and slot.node_finders[0].read(node, model, self._page)
            taken = (one for values in record.values() for one in values if one.origin == TEXT)
            if not value or (value.origin == TEXT and any(a.start < value.end and value.start < a.end for a in taken)):
                continue
            if slot.is_labelled(value, self._page) and (final := slot.final(value, self._page)):
                record = record | {name: [replace(final, confidence=SETTINGS.firm_score)]}
        return record

    def is_whole(self, record: Draft) -> bool:
        """Whether it has every value that all labelled records had, and each looks like those."""
        return all(
            name in record and not (slot.learned and slot.learned[0].never & set(text_traits(record[name][0].text)))
            for name, slot in self._slots.items()
            if not slot.optional
        )

    @cached_property
    def _usual(self) -> dict[str, tuple[Seat, Value]]:
        """The seat of each slot of whole elements or attributes, and a value from it. Most such seats must be its."""
        occupied: Counter[Seat] = Counter()
        values: dict[str, dict[Seat, list[Value]]] = defaultdict(lambda: defaultdict(list))
        for box, record in self._sample.items():
            seats = {node: seat for seat, node in _seats(box, self._partition, self._page)}
            occupied.update(seats.values())
            for name, (value, *_) in record.items():
                slot, holder = self._slots[name], holder_of(value, self._page)
                if slot.node_finders and not (slot.listed or slot.columns) and value.holder and holder in seats:
                    values[name][seats[holder]].append(value)
        best = {name: max(own.items(), key=lambda one: len(one[1])) for name, own in values.items()}
        return {name: (seat, own[0]) for name, (seat, own) in best.items() if 2 * len(own) >= max(occupied[seat], 3)}


def _opening(node: Node, page: Page) -> tuple[str, ...]:
    """The tags of an element and of its first few descendants."""
    inside = takewhile(lambda one: one.depth > node.depth, page.nodes[node.number + 1 : node.number + 3])
    return node.tag, *(one.tag for one in inside)


def _seats(box: Box, partition: ContainerIndex, page: Page) -> Iterator[tuple[Seat, Node]]:
    first = page.nodes[box.number]
    ways: dict[Node | None, Way] = {first.parent: ()}
    found = defaultdict(list)
    for node in page.nodes[first.number : last_inside(page, partition.elements(box, page)[-1]) + 1]:
        ways[node] = (*ways[node.parent], (node.tag, *classes(node)[: node is not first]))
        found[ways[node]].append(node)
    return (((way, number, len(nodes)), node) for way, nodes in found.items() for number, node in enumerate(nodes))
