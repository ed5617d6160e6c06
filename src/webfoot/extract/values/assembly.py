"""From a page's values to its records. Nothing is paired off by number, so a missing value shifts no other."""

import math
from operator import itemgetter
from typing import Any
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from webfoot.extract.labels import Located
from webfoot.extract.records import Value
from webfoot.extract.values.tune import T
from webfoot.page import Page

Found = tuple[str, Value]
Draft = dict[str, list[Value]]

EDGE = "(page edge)"
_THETA = T("THETA", 0.2)
_LAMBDA = T("LAMBDA", 0.35)
_SURE = T("SURE", 0.8)


@dataclass(frozen=True, slots=True)
class Grouping:
    """How the values of a page with many records belong together."""

    order: Sequence[str]
    """The slots, as they usually follow each other in a record."""
    headings: frozenset[str]
    """The slots whose value holds for the records after it."""
    opens: Mapping[tuple[str, str], bool]
    """Whether a value of the second slot opens a record when it follows one of the first, as seen in training."""
    columns: bool
    """Whether a record may be a column of a table."""
    follows: Mapping[tuple[str, str], int]
    """How often a value of the second slot came next after one of the first. `EDGE` is that of the page."""

    def sift(self, found: list[Found]) -> list[Found]:
        """Keep the values that are sure enough, and the doubtful ones that fit the usual sequence of slots."""
        paths: dict[str, tuple[float, Any]] = {EDGE: (0.0, None)}
        for one in sorted(found, key=lambda one: (one[1].start, self.order.index(one[0]))):
            slot, value = one
            score, path = max(
                ((score + self._fit(last, slot), path) for last, (score, path) in paths.items()), key=itemgetter(0)
            )
            score += _logit(value.confidence) - _logit(_THETA)
            if slot not in paths or score > paths[slot][0]:
                paths[slot] = score, (one, path)
        _, path = max(
            ((score + self._fit(last, EDGE), path) for last, (score, path) in paths.items()), key=itemgetter(0)
        )
        kept = []
        while path:
            one, path = path
            kept.append(one)
        return kept[::-1]

    def _fit(self, first: str, second: str) -> float:
        counts = [self.follows.get((first, slot), 0) + 0.3 for slot in (*self.order, EDGE)]
        return _LAMBDA * math.log((self.follows.get((first, second), 0) + 0.3) / max(counts))

    def assemble(self, found: list[Found], lists: frozenset[str], page: Page) -> list[Draft]:
        found = sorted(found, key=lambda one: (one[1].start, self.order.index(one[0])))
        if self.columns:
            found = _by_columns(found, page)
        drafts: list[Draft] = []
        previous = ""
        for slot, value in found:
            if not drafts or self._opens(drafts[-1], previous, slot, value, slot in lists):
                drafts.append({})
            values = drafts[-1].setdefault(slot, [])
            if not values or slot in lists:
                values.append(value)
            elif value.confidence > values[0].confidence + T("REPL", 0.15):
                values[0] = value
            previous = slot
        return self._inherit(drafts)

    def _opens(self, draft: Draft, previous: str, slot: str, value: Value, listed: bool) -> bool:
        if (previous, slot) in self.opens:
            return self.opens[previous, slot] or (slot in draft and not listed and self._leads(slot))
        if slot not in draft or (listed and slot == previous):
            return self._leads(slot) and self.order.index(slot) < self.order.index(previous)
        return self._leads(slot) or min(value.confidence, draft[slot][0].confidence) > _SURE

    def _leads(self, slot: str) -> bool:
        return slot == self.order[0] or any(opens and second == slot for (_, second), opens in self.opens.items())

    def _inherit(self, drafts: list[Draft]) -> list[Draft]:
        """Hand each heading down. One that stands alone on its page holds for the records before it, too."""
        held: Draft = {}
        for slot in self.headings:
            if len(values := [draft[slot] for draft in drafts if slot in draft]) == 1:
                held[slot] = values[0]
        records = []
        for draft in drafts:
            held |= {slot: values for slot, values in draft.items() if slot in self.headings}
            if draft.keys() - self.headings or self.headings.issuperset(self.order):
                records.append(held | draft)
        return records


def _logit(chance: float) -> float:
    return math.log((chance + 0.001) / (1.02 - chance))


def _by_columns(found: list[Found], page: Page) -> list[Found]:
    """Read a table column by column if each slot has its row there."""
    runs = [run for block in page.blocks for run in block.runs]
    starts = [run.start for run in runs]
    tables = defaultdict(list)
    for place, (slot, value) in enumerate(found):
        if runs and (cell := runs[max(bisect_right(starts, value.start) - 1, 0)].node.cell):
            tables[cell.table].append((cell.column, place, slot, cell.row))
    ordered = list(found)
    for cells in tables.values():
        if len({(slot, row) for _, _, slot, row in cells}) < len({(slot, column) for column, _, slot, _ in cells}):
            for (_, place, _, _), (_, source, _, _) in zip(cells, sorted(cells), strict=True):
                ordered[place] = found[source]
    return ordered


def learn_grouping(pages: Sequence[Located], slots: Sequence[str]) -> Grouping:
    pairs: dict[tuple[str, str], Counter[bool]] = defaultdict(Counter)
    shared: Counter[str] = Counter()
    places: dict[str, list[float]] = defaultdict(list)
    interleaved = False
    follows = Counter()
    for page in pages:
        spots = sorted({(mention.spot.start, slots.index(mention.slot)) for mention in page.mentions})
        follows.update(pairwise([EDGE, *(slots[slot] for _, slot in spots), EDGE]))
        seen = set()
        sequence = []
        for number, record in enumerate(page.records):
            spots = sorted(
                (spot.start, slots.index(slot), spot) for slot, spots in record.items() for spot in spots[:1]
            )
            own = [(slots[slot], spot) for _, slot, spot in spots if (slot, spot) not in seen]
            shared.update(slots[slot] for _, slot, spot in spots if (slot, spot) in seen)
            seen |= {(slot, spot) for _, slot, spot in spots}
            for rank, (_, slot, _) in enumerate(spots):
                places[slots[slot]].append(rank / max(len(spots) - 1, 1))
            sequence += [(number, slot, spot) for slot, spot in own]
        for (one, first, above), (other, second, below) in pairwise(sequence):
            pairs[first, second][one != other] += 1
            interleaved |= below.start < above.start
    order = sorted(slots, key=lambda slot: sum(places[slot]) / max(len(places[slot]), 1))
    headings = frozenset(slot for slot in slots if shared[slot] > T("HEAD", 0.1) * len(places[slot]))
    return Grouping(order, headings, {pair: n[True] > n[False] for pair, n in pairs.items()}, interleaved, follows)
