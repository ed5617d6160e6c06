"""In a table of records a value belongs to its column's name, wherever that column stands."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import permutations

from webfoot.extraction.field_labels import as_label, header_names
from webfoot.extraction.labels.occurrences import TEXT
from webfoot.extraction.records import Value
from webfoot.extraction.surroundings import last_inside, lineage, text_range
from webfoot.extraction.text_types import are_alike
from webfoot.extraction.values.features.texts import kind
from webfoot.extraction.values.records.choosing import Candidates, Draft
from webfoot.extraction.values.records.slots import Slot, holder_of, raised
from webfoot.extraction.values.settings import SETTINGS
from webfoot.extraction.wording import among
from webfoot.page import Node, Page

_JUDGED = 40


def under_headers(candidates: Candidates, slots: Mapping[str, Slot], page: Page) -> Candidates:
    """Keep the values that stand under their slot's header. If no slot's is on the page, the rules decide alone."""
    named = {
        name: [(value, header_names(page, holder_of(value, page))) for value in candidates[name]]
        for name, slot in slots.items()
        if slot.columns
    }
    own = {
        name: raised([value for value, headers in values if _is_under(value, headers[:1], slots[name])])
        for name, values in named.items()
    }
    if not any(own.values()):
        weaker = {
            name: [replace(one, confidence=one.confidence * SETTINGS.unheaded) for one in candidates[name]]
            for name in own
        }
        return candidates | weaker
    return candidates | _with_spanning_cells(own, slots, page)


def _with_spanning_cells(own: Candidates, slots: Mapping[str, Slot], page: Page) -> Candidates:
    """A cell that spans columns is a value in each that holds what its first does. "Lunch" is no speaker."""
    further = {name: [header_names(page, holder_of(one, page))[1:] for one in values] for name, values in own.items()}
    narrow = {
        name: [value.text for value, more in zip(own[name], further[name], strict=True) if not more][:_JUDGED]
        for name in own
    }
    found = {name: list(values) for name, values in own.items()}
    for source, name in permutations(own, 2):
        wide = [
            one
            for one, more in zip(own[source], further[source], strict=True)
            if more and _is_under(one, more, slots[name])
        ]
        if wide and narrow[name] and are_alike(narrow[source] or [one.text for one in wide], narrow[name]):
            found[name] += wide
    return {name: sorted(values, key=lambda value: -value.confidence) for name, values in found.items()}


def with_own_cells(record: Draft, candidates: Candidates, slots: Mapping[str, Slot], page: Page) -> Draft:
    """Complete a row from the cells under the headers of its missing slots: a rule about neighbours has failed there.

    That is only for a slot that every labelled row had, and for a cell that is like the best one found in its column.
    """
    for name, found in candidates.items():
        slot = slots[name]
        if name in record or slot.optional or slot.listed or not (slot.columns and found and _is_cell(found[0], page)):
            continue
        taken, best = [value for values in record.values() for value in values], found[0]
        row = next((node for node in lineage(holder_of(taken[0], page)) if node.tag == "tr"), None)
        for cell in page.nodes[row.number + 1 : last_inside(page, row) + 1] if row else ():
            if cell.parent is not row or any(cell.start <= value.start < cell.end for value in taken):
                continue
            start, end = text_range(page, cell.start, cell.end)
            text = " ".join(page.text[start:end].split())
            value = Value(text, start, end, best.rule, min(best.confidence, SETTINGS.firm_score), holder=cell)
            is_like = text and kind(text) == kind(best.text) and _is_under(value, header_names(page, cell)[:1], slot)
            if is_like and (final := slot.final(value, page)):
                record = record | {name: [final]}
                break
    return record


def _is_cell(value: Value, page: Page) -> bool:
    """Whether a value is all the text of a cell."""
    if not (isinstance(node := value.holder, Node) and node.tag in ("td", "th") and value.origin == TEXT):
        return False
    return text_range(page, node.start, node.end) == (value.start, value.end)


def _is_under(value: Value, headers: list[str], slot: Slot) -> bool:
    """A header that comes again further down is no value."""
    return among(headers, slot.columns) and not (value.origin == TEXT and among([as_label(value.text)], slot.columns))
