"""Match the records of two snapshots by a key, which is chosen if none is given."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any
from unicodedata import normalize

from webfoot.extraction.prices import PASSING_FIELDS
from webfoot.extraction.text_types import type_of

PAGE = "(page)"
"""Stands for a record's page among the slots of a key."""
_IDENTIFYING = re.compile(r"(?:^|_)(?:id|key|sku|isbn\w*|upc|ean|gtin\w*|code|ref|reference|link|url|href|slug)$", re.I)
_NAMING = re.compile(r"(?:^|_)(?:title|name)$", re.I)
_MOST_COMBINED = 8


@dataclass(frozen=True, eq=False)
class PlacedRecord:
    page: str
    """The key of its page."""
    values: dict[str, Any]
    unknown: frozenset[str] = frozenset()
    """The slots whose values could not be had, since the item's own page failed."""
    item_page: str | None = None

    @cached_property
    def plain(self) -> dict[str, str]:
        """The values as they are compared. Spacing, and the way in which a file spells a list, are no change."""
        texts = {
            slot: " | ".join(map(str, one)) if isinstance(one, list) else str(one) for slot, one in self.values.items()
        }
        return {slot: plain for slot, text in texts.items() if (plain := " ".join(normalize("NFC", text).split()))}

    def key(self, slots: Sequence[str]) -> tuple[str, ...]:
        return tuple(self.page if slot == PAGE else self.plain.get(slot, "") for slot in slots)


def choose_key(old: Sequence[PlacedRecord], new: Sequence[PlacedRecord]) -> list[str]:
    """The slots that tell the records apart and last best. If there are none, all slots together."""
    slots = list(dict.fromkeys(slot for record in (*old, *new) for slot in record.values))
    if (
        all(len({record.page for record in side}) == len(side) for side in (old, new))
        and len({record.page for record in (*old, *new)}) > 1
    ):
        return [PAGE]
    trust = {
        slot: _trust(slot, [str(record.values[slot]) for record in old[:50] or new[:50] if slot in record.values])
        for slot in slots
    }
    likely = [*sorted(slots, key=lambda slot: -trust[slot])[:_MOST_COMBINED], PAGE]
    trust[PAGE] = 0.8
    keys = [[slot] for slot in slots] + [list(pair) for pair in combinations(likely, 2)]
    merits = [_merit(key, old, new) * min(trust[slot] for slot in key) * 0.9 ** (len(key) - 1) for key in keys]
    return keys[merits.index(max(merits))] if merits and max(merits) > 0 else slots


def _trust(slot: str, texts: list[str]) -> float:
    """A price or a rank may be unique too, but it is what changes."""
    if _IDENTIFYING.search(slot):
        return 1.0
    kind = Counter(map(type_of, texts)).most_common(1)[0][0] if texts else "text"
    return 0.97 if _NAMING.search(slot) else {"price": 0.1, "number": 0.3, "date": 0.7, "time": 0.7}.get(kind, 0.9)


def _merit(key: list[str], old: Sequence[PlacedRecord], new: Sequence[PlacedRecord]) -> float:
    sides = []
    for side in old, new:
        distinct = {(record.key(key), repr(record.plain)) for record in side}
        sides.append({own for own, _ in distinct if all(own)})
        if len(sides[-1]) < 0.97 * len(distinct):
            return 0
    return (len(sides[0] & sides[1]) + 0.5) / (min(map(len, sides)) + 0.5)


def match_records(
    old: Sequence[PlacedRecord], new: Sequence[PlacedRecord], key: Sequence[str]
) -> Iterator[tuple[PlacedRecord | None, PlacedRecord | None]]:
    """Each old record with its new self or None, and then the new ones. A record that is shown twice counts once."""
    groups: dict[tuple[str, ...], tuple[dict[str, PlacedRecord], dict[str, PlacedRecord]]] = {}
    for number, side in enumerate((old, new)):
        for record in side:
            groups.setdefault(record.key(key), ({}, {}))[number].setdefault(repr(sorted(record.plain.items())), record)
    for before, after in groups.values():
        # Of records that share a key, the equal ones go together, and the rest in their order.
        others = [record for values, record in after.items() if values not in before]
        for values, record in before.items():
            yield record, after[values] if values in after else others.pop(0) if others else None
        yield from ((None, record) for record in others)


def changed_slots(old: PlacedRecord, new: PlacedRecord) -> list[str]:
    known = (slot for slot in old.plain | new.plain if slot not in old.unknown and slot not in new.unknown)
    return [slot for slot in known if old.plain.get(slot) != new.plain.get(slot)]


def lost_slots(one: Sequence[PlacedRecord], other: Sequence[PlacedRecord]) -> list[str]:
    """The slots that most records have in `one` snapshot, and none in the `other`. That is no change of the records."""
    counts = Counter(slot for record in one for slot in record.plain)
    present = {slot for record in other for slot in (*record.plain, *record.unknown)} | PASSING_FIELDS
    return [slot for slot, count in counts.items() if count > max(2, len(one) / 2) and other and slot not in present]
