"""Discovered records as labels, from which ordinary rules are learned."""

import logging
from collections.abc import Mapping, Sequence
from typing import Any

from webfoot.errors import WebfootError
from webfoot.extraction.discovery.columns import Found
from webfoot.extraction.discovery.findings import COMPUTED, Finding, Row, each
from webfoot.extraction.labels.occurrences import TEXT, Occurrences
from webfoot.extraction.records import Example, Label, Position
from webfoot.extraction.rules import Rules, learn_rules
from webfoot.page import Page

FoundPage = tuple[str, Page, Sequence[Mapping[str, Found]]]
"""A page's id, the page and its records."""
_PAGES = 3
_MOST_PAGES = 6

_log = logging.getLogger(__name__)


def rules_for(pages: Sequence[FoundPage], columns: Sequence[str]) -> Rules:
    """Learn from the first pages, and from any other that is the first to have one of the columns."""
    examples: list[Example] = []
    taught: set[str] = set()
    for name, page, records in pages:
        has = {column for record in records for column in record}
        if records and (len(examples) < _PAGES or (has - taught and len(examples) < _MOST_PAGES)):
            examples.append(as_example(name, page, records, columns))
            taught |= has
    if not (slots := {slot for example in examples for label in example.labels for slot in label.slots}):
        raise WebfootError("Rules cannot hold any of these columns. Choose others.")
    if left := [column for column in columns if column not in slots]:
        _log.warning("The rules leave out %s, since the pages do not spell those values so.", ", ".join(left))
    return learn_rules(examples)


def as_example(name: str, page: Page, records: Sequence[Mapping[str, Found]], columns: Sequence[str]) -> Example:
    """Values that the learner would not find on the page are left out."""
    occurrences, labels = Occurrences(page), []
    for number, record in enumerate(records, 1):
        slots, positions = {}, dict[tuple[str, str], Position]()
        for column in filter(record.__contains__, columns):
            values = [
                one
                for one in each(record[column])
                if one.origin != COMPUTED and (occurrences.in_text(one.text) or occurrences.out_of_sight(one.text))
            ]
            if values:
                slots[column] = [one.text for one in values]
            for one in values:
                if one.end or one.origin != TEXT:
                    positions.setdefault((column, one.text), Position(one.start, one.end, one.origin))
        if slots:
            lists = frozenset(column for column in slots if isinstance(record[column], list))
            labels.append(Label(slots, f"{name}, record {number}", lists, positions))
    return Example(name, page, labels)


def found_records(rules: Rules, page: Page) -> list[Row]:
    """The records that rules give, with their values as discovery gives its own."""

    def found(value: dict[str, Any]) -> Finding:
        return Finding(value["text"], value["start"], value["end"], origin=value["origin"])

    return [
        {slot: list(map(found, value)) if isinstance(value, list) else found(value) for slot, value in record.items()}
        for record in rules.extract(page, details=True)
    ]
