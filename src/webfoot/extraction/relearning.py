"""Rules for a redesigned site. What the old rules gave on the old pages labels the same pages in their new design.

Some values have changed meanwhile, and an old price may even survive as the struck-out one. So a slot's values vote on
the setting in which they now stand, and those that stand elsewhere or nowhere are outvoted. Where discovery finds a
column that agrees with the vote, it supplies today's value in their place, and the records that are new.
"""

import logging
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from webfoot.errors import WebfootError
from webfoot.extraction.discovery.columns import Column, Found
from webfoot.extraction.discovery.findings import Finding, Row, each, first, joined
from webfoot.extraction.discovery.outline import Outline
from webfoot.extraction.discovery.survey import Survey
from webfoot.extraction.discovery.teaching import as_example
from webfoot.extraction.labels.occurrences import TEXT, Occurrences, Spot, fold
from webfoot.extraction.rules import Rules, learn_rules
from webfoot.page import Page

_LEAST_SUPPORT = 0.3
"""The share of a slot's old values that must stand in one setting."""
_TABLES = 4

_log = logging.getLogger(__name__)

FoundRecord = dict[str, Found]
_Setting = tuple[object, ...]


@dataclass(frozen=True, slots=True)
class PagePair:
    name: str
    old: Page
    records: list[FoundRecord]
    """Those of the old page."""
    new: Page


def relearn(rules: Rules, pairs: Sequence[PagePair]) -> Rules:
    kept, support = _vote(pairs, rules.slots)
    slots = [slot for slot in rules.slots if support.get(slot, 0) >= _LEAST_SUPPORT]
    if not slots:
        raise WebfootError("The new pages have none of the old ones' values. Label a new page, and learn again.")
    for slot in rules.slots:
        if slot not in slots:
            why = "its old values are not on the new pages" if slot in support else "the old pages give it no value"
            _log.warning('The slot "%s" could not be mended, and is left out: %s.', slot, why)
    is_list = any(len(pair.records) > 1 for pair in pairs)
    if doubtful := [slot for slot in slots if is_list or support[slot] < 1]:
        kept = _completed(pairs, kept, {slot: support[slot] for slot in doubtful}, is_list)
    pages = list(zip(pairs, kept, strict=True))
    # A value left without a label would teach the rules to pass it over, so such pages are spared if others will do.
    whole = [(pair, records) for pair, records in pages if _filled(records, slots) >= _filled(pair.records, slots)]
    if len(whole) > (not is_list) and len(sum((_filled(records, slots) for _, records in whole), Counter())) == len(
        slots
    ):
        pages = whole
    examples = [as_example(pair.name, pair.new, records, slots) for pair, records in pages]
    learned = learn_rules([example for example in examples if example.labels], rules.domain, rules.method)
    return replace(learned, match=rules.match)


def _filled(records: Sequence[FoundRecord], slots: Sequence[str]) -> Counter[str]:
    return Counter(slot for record in records for slot in record if slot in slots)


def _setting(spot: Spot) -> _Setting:
    if not (node := spot.node):
        return (spot.origin,)
    return spot.origin, node.tag, node.attr("class").partition(" ")[0], node.parent and node.parent.tag, node.struck


def _vote(pairs: Sequence[PagePair], slots: Sequence[str]) -> tuple[list[list[FoundRecord]], dict[str, float]]:
    """Each page's records with the values that were not outvoted, and the share of each slot's values that they are."""
    spots: list[dict[str, list[Spot]]] = []
    votes: dict[str, Counter[_Setting]] = defaultdict(Counter)
    for pair in pairs:
        occurrences = Occurrences(pair.new)
        values = {(slot, one.text) for record in pair.records for slot in record for one in each(record[slot])}
        spots.append({text: occurrences.in_text(text) + occurrences.out_of_sight(text) for _, text in values})
        for slot, text in values:
            votes[slot].update(set(map(_setting, spots[-1][text])))
    winners = {slot: _winners(votes[slot]) for slot in slots if slot in votes}
    kept: list[list[FoundRecord]] = []
    given, taken = Counter[str](), Counter[str]()
    for pair, own in zip(pairs, spots, strict=True):
        before = Occurrences(pair.old)
        kept.append([{} for _ in pair.records])
        for old, record in zip(pair.records, kept[-1], strict=True):
            for slot, found in old.items():
                standing = [one for one in each(found) if not winners[slot].isdisjoint(map(_setting, own[one.text]))]
                given[slot], taken[slot] = given[slot] + len(each(found)), taken[slot] + len(standing)
                if moved := [_moved(one, before, own[one.text], winners[slot]) for one in standing]:
                    record[slot] = moved if isinstance(found, list) else moved[0]
    return kept, {slot: taken[slot] / given[slot] for slot in given}


def _winners(votes: Counter[_Setting]) -> set[_Setting]:
    """A struck-out setting wins only if no other comes near it: else it holds prices that have been reduced since."""
    standing = Counter({setting: count for setting, count in votes.items() if setting[-1] is not True})
    counts = standing if 2 * max(standing.values(), default=0) >= max(votes.values(), default=0) else votes
    return {setting for setting, count in counts.items() if 5 * count > max(counts.values())}


def _moved(value: Finding, before: Occurrences, spots: list[Spot], winners: set[_Setting]) -> Finding:
    """A value on the new page. If it stands there as often as on the old one, it is at the same one of its places."""
    old = [spot.start for spot in before.in_text(value.text)]
    new = [spot for spot in spots if spot.origin == TEXT]
    if value.origin == TEXT and len(old) == len(new) and value.start in old:
        spot = new[old.index(value.start)]
        if _setting(spot) in winners:
            return Finding(value.text, spot.start, spot.end)
    return Finding(value.text)


def _completed(
    pairs: Sequence[PagePair], kept: list[list[FoundRecord]], support: Mapping[str, float], is_list: bool
) -> list[list[FoundRecord]]:
    """With today's values, from the discovered table that agrees best with the old ones."""
    survey = Survey([Outline(pair.new) for pair in pairs])
    wanted = {slot: [_bag([record.get(slot) for record in pair.records]) for pair in pairs] for slot in support}
    best: tuple[float, dict[str, Column], list[list[Row]]] = 0, {}, []
    for finder in survey.finders("list")[:_TABLES] if is_list else survey.finders("detail")[:1]:
        layout, rows = survey.table(finder)
        keys = dict.fromkeys(key for own in rows for row in own for key in row)
        columns = [*layout.columns, *(Column("", [key], many=True) for key in keys)]
        shown = [[_bag([column.value(row) for row in own]) for own in rows] for column in columns]
        chosen, total = {}, 0.0
        for slot, share in support.items():
            scores = [_agreement(wanted[slot], values) for values in shown]
            if scores and max(scores) >= 0.7 * share:
                chosen[slot], total = columns[scores.index(max(scores))], total + max(scores)
        best = max(best, (total, chosen, rows), key=lambda one: one[0])
    _, chosen, rows = best
    if not chosen:
        return kept
    lists = {slot for pair in pairs for record in pair.records for slot in record if isinstance(record[slot], list)}
    today = [[_read(chosen, row, lists) for row in own] for own in rows]
    return [_updated(*page, add=len(chosen) == len(support)) for page in zip(pairs, kept, today, strict=True)]


def _bag(values: Sequence[Found | None]) -> Counter[str]:
    return Counter(fold(one.text) for found in values if found for one in each(found))


def _agreement(wanted: Sequence[Counter[str]], shown: Sequence[Counter[str]]) -> float:
    common = sum((one & other).total() for one, other in zip(wanted, shown, strict=True))
    return 2 * common / (sum(one.total() for one in (*wanted, *shown)) or 1)


def _read(columns: Mapping[str, Column], row: Row, lists: set[str]) -> FoundRecord:
    values = {slot: column.value(row) for slot, column in columns.items()}
    return {slot: each(found) if slot in lists else first(found) for slot, found in values.items() if found}


def _updated(pair: PagePair, kept: list[FoundRecord], today: list[FoundRecord], add: bool) -> list[FoundRecord]:
    """The old records, each brought up to date by the one of today that shares its rarest values; `add` the new."""
    if len(kept) == len(today) == 1:
        return [kept[0] | today[0]]
    holders = defaultdict(list)
    for number, record in enumerate(today):
        for slot, found in record.items():
            holders[slot, _text(found)].append(number)
    matched: dict[int, FoundRecord] = {}
    unseen: dict[int, list[FoundRecord]] = defaultdict(list)  # Whole records that discovery missed, by the one before.
    last = -1
    for old, record in zip(pair.records, kept, strict=True):
        shares, size = defaultdict[int, float](float), 0.0
        for slot, found in record.items():
            own = holders[slot, _text(found)]
            size += (weight := min(len(joined(found)), 20) / (len(own) or 1))
            shares.update((number, shares[number] + weight) for number in own if number not in matched)
        if shares and max(shares.values()) > 0.4 * size:
            last = max(shares, key=shares.__getitem__)
            matched[last] = record | {
                slot: found for slot, found in today[last].items() if not _is_wider(found, record.get(slot))
            }
        elif len(record) == len(old):
            unseen[last].append(record)
    old_text, records = fold(pair.old.text), list(unseen[-1])
    for number, record in enumerate(today):
        if number in matched:
            records += [matched[number], *unseen[number]]
        elif add and any(first(found).origin == TEXT and _text(found) not in old_text for found in record.values()):
            records.append(record)
    return records


def _text(found: Found) -> str:
    return fold(joined(found))


def _is_wider(found: Found, old: Found | None) -> bool:
    """Whether a column holds the old value with more around it."""
    return old is not None and _text(old) != _text(found) and _text(old) in _text(found)
