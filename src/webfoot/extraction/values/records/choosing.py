"""Choosing among a record's or a page's candidates: the best values that do not overlap."""

from collections import defaultdict
from collections.abc import Mapping

from webfoot.extraction.labels.occurrences import TEXT
from webfoot.extraction.records import Value
from webfoot.extraction.values.records.slots import Slot, pooled
from webfoot.extraction.values.settings import SETTINGS
from webfoot.page import Page

Candidates = dict[str, list[Value]]
"""Each slot's possible values, the best first."""
Draft = dict[str, list[Value]]
"""A record, with a list for every slot."""


def one_record(candidates: Candidates, slots: Mapping[str, Slot], floors: Mapping[str, float], page: Page) -> Draft:
    """The best value of each slot, or all the good ones of a list, in page order."""
    merged = {name: values if slots[name].listed else pooled(values) for name, values in candidates.items()}
    record: Draft = defaultdict(list)
    for name, value in sorted(choose(merged, slots, floors, page, True), key=lambda one: one[1].start):
        record[name].append(value)
    return dict(record)


def choose(
    candidates: Candidates, slots: Mapping[str, Slot], floors: Mapping[str, float], page: Page, single: bool
) -> list[tuple[str, Value]]:
    """The values that reach their slot's floor, the best first. `single` says that they are of one record."""
    ranked = []
    for name, values in candidates.items():
        best = (
            min(SETTINGS.enough_in_list, SETTINGS.near_best * values[0].confidence)
            if values and slots[name].listed
            else 0.0
        )
        ranked += [(name, value) for value in values if value.confidence >= max(floors[name], best)]
    placed = [value for _, value in ranked if value.origin == TEXT]
    first, last = min((value.start for value in placed), default=0), max((value.end for value in placed), default=0)
    covered = {name: bytearray(last - first) for name in candidates}
    texts: dict[str, set[str]] = defaultdict(set)
    found = []
    for name, value in sorted(ranked, key=lambda one: -one[1].confidence):
        slot, start, end = slots[name], value.start - first, value.end - first
        if single and (value.text in texts[name] if slot.listed else texts[name]):
            continue
        rivals = covered.keys() - slot.overlaps if value.origin == TEXT and slot.competes(value) else set()
        if any(covered[other].find(1, start, end) >= 0 for other in rivals):
            continue
        if final := slot.final(value, page):
            if rivals:
                covered[name][start:end] = b"\1" * (end - start)
            texts[name].add(value.text)
            found.append((name, final))
    return found
