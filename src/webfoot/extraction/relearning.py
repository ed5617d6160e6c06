"""Rules for a redesigned site. What the old rules gave on the old pages labels the same pages in their new design.

Some values have changed meanwhile, and an old price may even survive as the struck-out one. So a slot's values vote
on the setting in which they now stand, and those that stand elsewhere or nowhere are outvoted. Where discovery finds a
column that agrees with the vote, it supplies today's value in their place, and the records that are new.
"""

import logging
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from webfoot.errors import WebfootError
from webfoot.extraction.discovery.columns import Column, Found
from webfoot.extraction.discovery.findings import Finding, Row, first, joined
from webfoot.extraction.discovery.outline import Outline
from webfoot.extraction.discovery.survey import Survey
from webfoot.extraction.discovery.teaching import as_example
from webfoot.extraction.labels.occurrences import Occurrences, Spot, fold
from webfoot.extraction.rules import Rules, learn_rules
from webfoot.page import Page

_LEAST_SUPPORT = 0.3
"""The share of a slot's old values that must stand in one setting."""
_TABLES = 4

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class PagePair:
    name: str
    old: Page
    records: list[dict[str, Any]]
    """Those of the old page."""
    new: Page


Kept = list[list[dict[str, Found]]]
"""The records of each page, with the values that stand where their slot now is."""


def relearn(rules: Rules, pairs: Sequence[PagePair]) -> Rules:
    kept, support = _vote(pairs, rules.slots)
    doubtful = [slot for slot, share in support.items() if share < 1]
    if doubtful or any(len(pair.records) > 1 for pair in pairs):
        kept = _completed(pairs, kept, support)
    slots = [slot for slot in rules.slots if support.get(slot, 0) >= _LEAST_SUPPORT]
    if not slots:
        raise WebfootError(
            "The new pages have none of the values that the old ones gave. Label a new page, and learn again."
        )
    for slot in rules.slots:
        if slot not in slots:
            why = "its old values are not on the new pages" if slot in support else "the old pages give it no value"
            _log.warning('The slot "%s" could not be mended, and is left out: %s.', slot, why)
    examples = [as_example(pair.name, pair.new, records, slots) for pair, records in zip(pairs, kept, strict=True)]
    learned = learn_rules([example for example in examples if example.labels], rules.domain, rules.method)
    return replace(learned, match=rules.match)


def _texts(value: Any) -> list[str]:
    return value if isinstance(value, list) else [value]


def _setting(spot: Spot) -> tuple[object, ...]:
    node = spot.node
    if not node:
        return (spot.origin,)
    return spot.origin, node.tag, node.attr("class").partition(" ")[0], node.parent and node.parent.tag, node.struck


def _vote(pairs: Sequence[PagePair], slots: Sequence[str]) -> tuple[Kept, dict[str, float]]:
    """The values that were not outvoted, and the share of each slot's values that they are."""
    settings: list[dict[str, set[tuple[object, ...]]]] = []
    votes: dict[str, Counter[tuple[object, ...]]] = defaultdict(Counter)
    for pair in pairs:
        occurrences = Occurrences(pair.new)
        old_values = {(slot, text) for record in pair.records for slot in record for text in _texts(record[slot])}
        found = {
            text: set(map(_setting, occurrences.in_text(text) + occurrences.out_of_sight(text)))
            for _, text in old_values
        }
        settings.append(found)
        for slot, text in old_values:
            votes[slot].update(found[text])
    kept: Kept = [[{} for _ in pair.records] for pair in pairs]
    support = {}
    for slot in filter(votes.__contains__, slots):
        # A struck-out setting wins only if it is the only one: else it holds prices that have been reduced since.
        standing = Counter({setting: count for setting, count in votes[slot].items() if setting[-1] is not True})
        counts = (
            standing if 2 * max(standing.values(), default=0) >= max(votes[slot].values(), default=0) else votes[slot]
        )
        winners = {setting for setting, count in counts.items() if 5 * count > max(counts.values())}
        given = taken = 0
        for pair, found, records in zip(pairs, settings, kept, strict=True):
            for old, record in zip(pair.records, records, strict=True):
                texts = _texts(old.get(slot, []))
                values = [Finding(text) for text in texts if found[text] & winners]
                given, taken = given + len(texts), taken + len(values)
                if values:
                    record[slot] = values if isinstance(old[slot], list) else values[0]
        support[slot] = taken / given
    return kept, support


def _completed(pairs: Sequence[PagePair], kept: Kept, support: Mapping[str, float]) -> Kept:
    """With today's values from the discovered table that agrees best with the old ones."""
    survey = Survey([Outline(pair.new) for pair in pairs])
    is_list = any(len(pair.records) > 1 for pair in pairs)
    slots = [slot for slot, share in support.items() if share >= _LEAST_SUPPORT and (is_list or share < 1)]
    best: tuple[float, dict[str, Column], list[list[Row]]] = 0, {}, []
    for finder in survey.finders("list")[:_TABLES] if is_list else survey.finders("detail")[:1]:
        layout, rows = survey.table(finder)
        keys = dict.fromkeys(key for own in rows for row in own for key in row)
        columns = [*layout.columns, *(Column("", [key], many=True) for key in keys)]
        shown = [
            [Counter(fold(text) for row in own for text in _found_texts(column.value(row))) for own in rows]
            for column in columns
        ]
        chosen, total = {}, 0.0
        for slot in slots:
            wanted = [
                Counter(fold(text) for record in pair.records for text in _texts(record.get(slot, [])))
                for pair in pairs
            ]
            scores = [_agreement(wanted, values) for values in shown]
            if scores and max(scores) >= 0.7 * support[slot]:
                chosen[slot], total = columns[scores.index(max(scores))], total + max(scores)
        best = max(best, (total, chosen, rows), key=lambda one: one[0])
    _, chosen, rows = best
    if not chosen:
        return kept
    everything = len(chosen) == len(slots)
    return [
        _merged(pair, records, _read(chosen, own, pair), everything)
        for pair, records, own in zip(pairs, kept, rows, strict=True)
    ]


def _found_texts(found: Found | None) -> list[str]:
    return [one.text for one in found] if isinstance(found, list) else [found.text] if found else []


def _agreement(wanted: Sequence[Counter[str]], shown: Sequence[Counter[str]]) -> float:
    common = sum((one & other).total() for one, other in zip(wanted, shown, strict=True))
    return 2 * common / (sum(one.total() for one in (*wanted, *shown)) or 1)


def _read(columns: Mapping[str, Column], rows: Sequence[Row], pair: PagePair) -> list[dict[str, Found]]:
    lists = {slot for record in pair.records for slot, value in record.items() if isinstance(value, list)}
    values = ({slot: found for slot, column in columns.items() if (found := column.value(row))} for row in rows)
    return [
        {
            slot: ([found] if isinstance(found, Finding) else found) if slot in lists else first(found)
            for slot, found in record.items()
        }
        for record in values
    ]


def _merged(
    pair: PagePair, kept: list[dict[str, Found]], today: list[dict[str, Found]], everything: bool
) -> list[dict[str, Found]]:
    """The old records, each brought up to date by the one of today that shares its rarest values, and the new ones."""
    if len(kept) == len(today) == 1:
        return [kept[0] | today[0]]
    holders = defaultdict(list)
    for number, record in enumerate(today):
        for slot, found in record.items():
            holders[slot, fold(joined(found))].append(number)
    matched: dict[int, dict[str, Found]] = {}
    strays: dict[int, list[dict[str, Found]]] = defaultdict(list)
    last = -1
    for record in kept:
        shares: dict[int, float] = defaultdict(float)
        for slot, found in record.items():
            for number in (own := holders[slot, fold(joined(found))]):
                shares[number] += min(len(joined(found)), 20) / len(own) * (number not in matched)
        number = max(shares, key=shares.__getitem__, default=-1)
        size = sum(
            min(len(joined(found)), 20) / len(holders[slot, fold(joined(found))] or [0])
            for slot, found in record.items()
        )
        if shares.get(number, 0) > 0.4 * size:
            last, matched[number] = (
                number,
                record | {slot: found for slot, found in today[number].items() if not _holds(found, record.get(slot))},
            )
        elif record and len(record) == len(pair.records[kept.index(record)]):
            strays[last].append(record)  # It is all there, though discovery did not see it.
    old_text, records = fold(pair.old.text), list(strays[-1])
    for number, record in enumerate(today):
        is_new = (
            everything
            and record
            and fold(max(map(joined, record.values()), key=len)) not in old_text
            and any(fold(joined(found)) not in old_text for found in record.values() if first(found).origin == "text")
        )
        records += [matched[number], *strays[number]] if number in matched else [record] * bool(is_new)
    return records


def _holds(found: Found, old: Found | None) -> bool:
    """Whether today's value is the old one with more around it."""
    return old is not None and fold(joined(old)) in fold(joined(found)) and fold(joined(old)) != fold(joined(found))
