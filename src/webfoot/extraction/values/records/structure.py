"""Records from a page's structure: learn what the record is, then find its values inside it."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from webfoot.extraction.copies import copies_among
from webfoot.extraction.records import Value
from webfoot.extraction.surroundings import lineage, text_range
from webfoot.extraction.totals import total_records, total_rows
from webfoot.extraction.values.records.choosing import Candidates, Draft, choose, one_record
from webfoot.extraction.values.records.containers import Box, ContainerIndex, Containers
from webfoot.extraction.values.records.line_parts import with_line_parts
from webfoot.extraction.values.records.lookalikes import Lookalikes
from webfoot.extraction.values.records.objects import Objects, join
from webfoot.extraction.values.records.slots import Slot, holder_of
from webfoot.extraction.values.records.table_columns import with_own_cells
from webfoot.extraction.values.settings import SETTINGS
from webfoot.extraction.zones import Zone, is_called_advert, zones_of
from webfoot.page import Node, Page
from webfoot.page.data import Leaf


@dataclass(frozen=True, slots=True)
class Structure:
    """What the records of a page with many are: containers in its markup, objects in its JSON, or both."""

    containers: Containers | None
    objects: Objects | None
    headings: frozenset[str] = frozenset()
    """The slots whose value stands outside the records, and holds for those after it."""

    def assemble(
        self, candidates: Candidates, slots: Mapping[str, Slot], floors: Mapping[str, float], page: Page
    ) -> list[Draft]:
        """The records, in page order. One that lacks a value stays."""
        inner = {name: values for name, values in candidates.items() if name not in self.headings}
        objects = self.objects.group(inner) if self.objects else {}
        used = {name for one in objects.values() for name in one}
        if self.containers:
            partition = self.containers.partition(page, inner, frozenset(name for name in slots if slots[name].listed))
            boxes = _boxes(partition, inner, slots, page)
            used |= {name for one in boxes.values() for name in one}
            floors = {name: _floor(floors[name], values) for name, values in candidates.items()}
            own = {name: slots[name] for name in inner}
            needed = {name for name in inner if not slots[name].optional}
            found = {
                box: record
                for box, one in boxes.items()
                if (record := _record(one, page.nodes[box.number], slots, needed, floors, page))
            }
            if partition.shape != "column":
                found = _with_lookalikes(found, partition, self.containers.also, inner, own, floors, page)
                found = with_line_parts(_without_copies(found, partition, page), own, page)
            records = [found[box] for box in sorted(found)] if self.containers.totals else _without_totals(found, page)
            records = [with_own_cells(record, inner, slots, page) for record in records]
            join(records, objects, page)
        else:
            records = list(objects.values())
        for name, values in candidates.items():
            # A selector whose values lie in no record, such as a meta tag, speaks for them all.
            if name in self.headings or not (name in used or slots[name].learned):
                outer = [value for value in values if self.containers or not isinstance(value.holder, Leaf)]
                chosen = choose({name: outer}, slots, floors, page, False)
                _hand_down(name, [value for _, value in chosen], records, slots[name], page)
        return records


def _boxes(
    partition: ContainerIndex, candidates: Candidates, slots: Mapping[str, Slot], page: Page
) -> dict[Box, Candidates]:
    """The candidates in each container. A row that only has cells which span into it is no record."""
    boxes: dict[Box, Candidates] = defaultdict(lambda: defaultdict(list))
    own = set()
    for name, values in candidates.items() if partition.nodes or partition.shape == "column" else ():
        for value in values if slots[name].listed else _evened(values, page):
            found = partition.boxes(holder_of(value, page), value.start, value.end)
            own.update(found[:1])
            for box in found:
                boxes[box][name].append(value)
    return {box: boxes[box] for box in own}


def _record(
    candidates: Candidates,
    container: Node,
    slots: Mapping[str, Slot],
    needed: set[str],
    floors: Mapping[str, float],
    page: Page,
) -> Draft:
    """Empty if it is no more than an advertisement or a header that a rule or two happen to fit.

    But a value that is cut from the start of a line scores low once what ended it is gone: "Pan" for "Pan - $30".
    """
    record = one_record(candidates, slots, floors, page)
    if len(record) == 1 and _is_known_stray(min(record), slots, needed):
        return {}
    if 4 * len(needed - record.keys()) >= len(needed) > 1 and is_called_advert(page, container):
        return {}
    if sum(values[0].confidence for values in record.values()) >= SETTINGS.least_record_score:
        return record
    if not all(any(one.grain == "tokens" for one in slots[name].finders) for name in needed):
        return {}  # An element is missing too, which no lost separator explains.
    start = text_range(page, container.start, container.end)[0]
    for name, values in candidates.items():
        opening = [one for one in values if one.start == start and one.confidence >= SETTINGS.least_opening_score]
        if opening and name in needed:
            value = slots[name].final(min(opening, key=lambda one: one.end), page)
            return {name: [value]} if value else {}
    return {}


def _is_known_stray(name: str, slots: Mapping[str, Slot], needed: set[str]) -> bool:
    """Whether the labels left out an element that this slot's rules fit and another's do not: alone, it is no record.

    If the rules of all slots erred, a whole record may have been overlooked, which says nothing of a lone value.
    """
    return bool(slots[name].node_finders) and slots[name].errs and not all(slots[other].errs for other in needed)


def _with_lookalikes(
    found: dict[Box, Draft],
    partition: ContainerIndex,
    also: str,
    candidates: Candidates,
    slots: Mapping[str, Slot],
    floors: Mapping[str, float],
    page: Page,
) -> dict[Box, Draft]:
    """Complete the records, and add those of further lists, unless these are a sidebar, related items or the like.

    Most items of a further list must be whole, and are guesses even so. So are those of any list that has no whole one.
    """
    lookalikes = Lookalikes(found, partition, slots, page)
    records = {box: lookalikes.completed(record, box, partition) for box, record in found.items()}
    lists = _by_list(records, page)
    doubted = [own for own in lists if len(lists) > 1 and not any(map(lookalikes.is_whole, own.values()))]
    doubted = [own for own in doubted if len(own) > 1 and len(doubted) < len(lists)]

    further = ContainerIndex(partition.shape, lookalikes.further_items(also) if also else (), page)
    boxes = _boxes(further, candidates, slots, page)
    others = {
        box: lookalikes.completed(one_record(boxes.get(box, {}), slots, floors, page), box, further)
        for box in (Box(node.number) for node in further.nodes)
    }
    likely = [own for own in _by_list(others, page) if 2 * sum(map(lookalikes.is_whole, own.values())) > len(own)]
    zones = zones_of(page) if likely else []
    # Replies are in the zone of comments, and so are the records then.
    fitting = {Zone.MAIN, *(zones[box.number] for box in records if likely)}
    doubted += (own for own in likely if zones[min(own).number] in fitting)
    return records | {
        box: {name: [replace(value, is_guess=True) for value in values] for name, values in record.items()}
        for own in doubted
        for box, record in own.items()
        if record
    }


def _by_list(records: Mapping[Box, Draft], page: Page) -> list[dict[Box, Draft]]:
    lists: dict[Node | None, dict[Box, Draft]] = defaultdict(dict)
    for box in sorted(records):
        lists[page.nodes[box.number].parent][box] = records[box]
    return list(lists.values())


def _without_copies(records: Mapping[Box, Draft], partition: ContainerIndex, page: Page) -> dict[Box, Draft]:
    boxes = sorted(records)
    copies = copies_among(page, [partition.elements(box, page) for box in boxes])
    return {box: records[box] for number, box in enumerate(boxes) if number not in copies}


def _without_totals(records: Mapping[Box, Draft], page: Page) -> list[Draft]:
    """In page order. A table is judged by all its cells, and any other list by its records' values."""
    if any(page.nodes[box.number].tag == "tr" for box in records):
        rows = total_rows(page)
        return [records[box] for box in sorted(records) if page.nodes[box.number] not in rows]
    ordered = [records[box] for box in sorted(records)]
    summing = total_records([{name: values[0].text for name, values in record.items()} for record in ordered])
    return [record for number, record in enumerate(ordered) if number not in summing]


def _evened(values: list[Value], page: Page) -> list[Value]:
    """If most elements of a kind are a slot's values, so are the rest: a rule about neighbours has failed there."""

    def kind(node: Node) -> tuple[object, ...]:
        parent = node.parent or node
        return (
            node.tag,
            node.depth,
            node.cell and node.cell.column,
            node.attr("class"),
            parent.tag,
            parent.attr("class"),
        )

    if not values or values[-1].confidence >= SETTINGS.firm_score:
        return values
    kinds = [(kind(value.holder), value.origin) if isinstance(value.holder, Node) else None for value in values]
    good = Counter(
        one for one, value in zip(kinds, values, strict=True) if one and value.confidence >= SETTINGS.firm_score
    )
    weak = {
        one for one, value in zip(kinds, values, strict=True) if one in good and value.confidence < SETTINGS.firm_score
    }
    outlines = {one[0][:2] for one in weak if one}
    total = (
        Counter(kind(node) for node in page.nodes if (node.tag, node.depth) in outlines and node.start < node.end)
        if weak
        else {}
    )
    usual = {one for one in weak if one and good[one] > SETTINGS.mostly * total[one[0]] > 0}
    raised = (
        replace(value, confidence=max(value.confidence, SETTINGS.firm_score))
        if one in usual and value.confidence >= SETTINGS.least_score
        else value
        for one, value in zip(kinds, values, strict=True)
    )
    return sorted(raised, key=lambda value: -value.confidence)


def _floor(usual: float, values: Sequence[Value]) -> float:
    """If a slot scores low in every record, its markup has changed a little, and no neighbour is standing in for it.

    After a redesign, when the usual floor is high, its values must still count as found.
    """
    least = SETTINGS.least_score if usual < SETTINGS.firm_score else SETTINGS.firm_score
    return min(usual, max(least, SETTINGS.near_best * values[0].confidence)) if values else usual


def _hand_down(name: str, headings: Sequence[Value], records: Sequence[Draft], slot: Slot, page: Page) -> None:
    """Give each record the last heading before it, unless that one's section has ended.

    A heading that is alone on its page, and that every labelled record had, holds for all.
    """
    headings = sorted(headings, key=lambda value: value.start)
    places = [max(values[0].start for values in record.values()) for record in records]
    alone = len({value.text for value in headings}) == 1 and not slot.optional
    if headings and (slot.listed or alone or not any(places) or (not slot.learned and len(headings) == 1)):
        for record in records:
            record.setdefault(name, headings if slot.listed else [max(headings, key=lambda value: value.confidence)])
        return
    ordered = sorted(places)
    ends = [_section_end(value, ordered, page) for value in headings]
    for record, place in zip(records, places, strict=True):
        number = bisect_right(headings, place, key=lambda value: value.start) - 1
        if number >= 0 and place <= ends[number]:
            record.setdefault(name, [headings[number]])


def _section_end(heading: Value, places: Sequence[int], page: Page) -> int:
    """The end of the smallest element that holds a heading and a record after it. A heading in a cell has the table."""
    first = bisect_right(places, heading.start)
    around = (node for node in lineage(holder_of(heading, page)) if node.tag not in ("td", "th", "tr"))
    return next((node.end for node in around if places[first:] and places[first] < node.end), len(page.text))
