"""Figures that stand in a row, such as "3 beds" and "2 baths", belong to the slot of their unit."""

from collections import Counter
from collections.abc import Mapping

from webfoot.extraction.field_labels import unit_of
from webfoot.extraction.labels.occurrences import TEXT
from webfoot.extraction.values.records.choosing import Candidates
from webfoot.extraction.values.records.slots import Slot
from webfoot.page import Page

_LONGEST = 20


def unit_at(page: Page, start: int, end: int) -> str:
    """The unit of a short value. That of a bare number is the next word on its line."""
    return unit_of(page.text[start : start + 2 * _LONGEST].partition("\n")[0]) if end - start <= _LONGEST else ""


def by_units(candidates: Candidates, slots: Mapping[str, Slot], page: Page) -> Candidates:
    """Hand on each value that has moved up into another slot's place, since that slot's own is missing."""
    counts = Counter(slot.unit for slot in slots.values() if slot.unit)
    owners = {slot.unit: name for name, slot in slots.items() if counts[slot.unit] == 1}
    if len(owners) < 2:
        return candidates
    sorted_out: Candidates = {name: [] for name in owners.values()}
    for name in sorted_out:
        for value in candidates[name]:
            unit = unit_at(page, value.start, value.end) if value.origin == TEXT else ""
            sorted_out[owners.get(unit, name)].append(value)
    return candidates | {name: sorted(own, key=lambda value: -value.confidence) for name, own in sorted_out.items()}
