"""In a table of records a value belongs to its column's name, wherever that column stands."""

from collections.abc import Mapping
from dataclasses import replace

from webfoot.extraction.labels.occurrences import TEXT
from webfoot.extraction.records import Value
from webfoot.extraction.surroundings import as_label, column_names
from webfoot.extraction.values.features.texts import kind
from webfoot.extraction.values.records.choosing import Candidates
from webfoot.extraction.values.records.slots import Slot, holder_of, raised
from webfoot.extraction.values.settings import SETTINGS
from webfoot.extraction.wording import among
from webfoot.page import Page


def under_headers(candidates: Candidates, slots: Mapping[str, Slot], page: Page) -> Candidates:
    """Keep the values that stand under their slot's header. If no slot's is on the page, the rules decide alone."""
    named = {
        name: [(value, column_names(page, holder_of(value, page))) for value in candidates[name]]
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
    # A cell that spans columns is a value in each, if it is like the others there.
    wide = [(value, column_names(page, holder_of(value, page))[1:]) for values in own.values() for value in values]
    for name, values in own.items():
        kinds = {kind(value.text) for value in values[:20]}
        shared = [v for v, more in wide if more and _is_under(v, more, slots[name]) and kind(v.text) in kinds]
        own[name] = sorted(values + shared, key=lambda value: -value.confidence)
    return candidates | own


def _is_under(value: Value, headers: list[str], slot: Slot) -> bool:
    """A header that comes again further down is no value."""
    return among(headers, slot.columns) and not (value.origin == TEXT and among([as_label(value.text)], slot.columns))
