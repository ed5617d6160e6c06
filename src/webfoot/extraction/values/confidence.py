"""From the scores that chose a page's values to confidences: the chance that each is right.

A score only ranks a slot's candidates. A logistic regression on two signs turns it into a probability, with one set
of weights for whole pieces of markup and one for parts of a text. `training/confidence.py` fits them.
"""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from operator import mul
from statistics import fmean
from typing import NamedTuple

from webfoot.extraction.field_labels import unit_of
from webfoot.extraction.records import Record, Value, values_of
from webfoot.extraction.surroundings import like_siblings
from webfoot.extraction.values.records.slots import Slot
from webfoot.extraction.values.settings import SETTINGS
from webfoot.page import Node


class Signs(NamedTuple):
    """What speaks for a value, as log odds."""

    always: float
    score: float
    page: float
    """The mean score of the page's values, which is low in a layout that the rules do not know."""


def signs(records: list[Record]) -> Iterator[tuple[str, Value, Signs]]:
    """Each value of a page's records, with its slot and its signs."""
    values = [(name, value) for record in records for name, found in record.items() for value in values_of(found)]
    page = _log_odds(fmean(value.confidence for _, value in values)) if values else 0.0
    return ((name, value, Signs(1.0, _log_odds(value.confidence), page)) for name, value in values)


def is_in_text(slot: Slot) -> bool:
    """Whether its values are cut out of a text, and not whole pieces of markup."""
    return any(finder.grain == "tokens" for finder in slot.finders)


def calibrated(records: list[Record], slots: Mapping[str, Slot]) -> list[Record]:
    """The records with confidences in place of scores. A slot that only has selectors takes them at their word."""
    new, shifted = {}, set(_maybe_shifted(records, slots))
    for name, value, own in signs(records):
        weights = SETTINGS.confidence_in_text if is_in_text(slots[name]) else SETTINGS.confidence_in_markup
        chance = 1 / (1 + math.exp(-sum(map(mul, weights, own)))) if slots[name].learned else value.confidence
        # A rival fitted the labels just as well, so the value is no likelier than it.
        is_toss_up = value.rival or value.is_guess or id(value) in shifted
        new[id(value)] = replace(value, confidence=round(min(chance, 0.5) if is_toss_up else chance, 3))
    return [
        {name: [new[id(one)] for one in own] if isinstance(own, list) else new[id(own)] for name, own in record.items()}
        for record in records
    ]


def _maybe_shifted(records: list[Record], slots: Mapping[str, Slot]) -> Iterator[int]:
    """The ids of the values that only their order tells from one that is missing or added, be that a slot's or not."""
    looks = {
        name: own
        for name, slot in slots.items()
        if slot.node_finders
        and not (slot.labels or slot.columns or slot.listed or slot.unit)
        and (own := slot.node_finders[0].looks)
    }
    counted = {name: one.siblings for name, slot in slots.items() for one in slot.node_finders if one.siblings}
    for record in records if len(looks) > 1 or counted else ():
        for name in counted.keys() & record.keys():
            value = record[name]
            node = None if isinstance(value, list) or slots[name].columns else value.holder
            if isinstance(node, Node) and not _has_unit(slots[name], value):
                (fewest, most), count = counted[name], like_siblings(node)
                if count < fewest or (count > most == fewest and not slots[name].labels):
                    yield id(value)
        missing = {own for name, own in looks.items() if name not in record and not slots[name].optional}
        # An empty cell keeps its place, so nothing moves up in a table.
        yield from (
            id(record[name]) for name, own in looks.items() if name in record and own in missing and own[0] != "td"
        )


def _has_unit(slot: Slot, value: Value | list[Value]) -> bool:
    return isinstance(value, Value) and slot.unit == unit_of(value.text) != ""


def _log_odds(score: float) -> float:
    return math.log((score + 0.02) / (1.02 - min(score, 1.0)))
