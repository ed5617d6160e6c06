"""From a page's values to its records. Nothing is paired off by number, so a missing value shifts no other."""

import math
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from statistics import mean, median
from typing import NamedTuple

from webfoot.extraction.labels.lookup import Located
from webfoot.extraction.labels.occurrences import Spot, is_declared
from webfoot.extraction.records import Value
from webfoot.extraction.values.records.choosing import Draft
from webfoot.extraction.values.settings import SETTINGS
from webfoot.page import Page

SlotValue = tuple[str, Value]
"""A slot's name and a value of it."""
EDGE = "(page edge)"


class _Path(NamedTuple):
    score: float
    last: SlotValue | None = None
    before: "_Path | None" = None


@dataclass(frozen=True)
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

    def sift(self, found: list[SlotValue]) -> list[SlotValue]:
        """Keep, in page order, the values that are sure enough and the doubtful ones that fit the usual sequence."""
        paths = {EDGE: _Path(0.0)}  # The best that ends in each slot.

        def best_before(slot: str) -> _Path:
            last = max(paths, key=lambda last: paths[last].score + self._steps[last, slot])
            return _Path(paths[last].score + self._steps[last, slot], paths[last].last, paths[last].before)

        placed = [one for one in found if not is_declared(one[1].origin)]
        for slot, value in self._firsts(sorted(placed, key=lambda one: (one[1].start, self.order.index(one[0])))):
            path = best_before(slot)
            score = path.score + _logit(value.confidence) - _logit(SETTINGS.even_score)
            if slot not in paths or score > paths[slot].score:
                paths[slot] = _Path(score, (slot, value), path)
        kept, path = [], best_before(EDGE)
        while path.last and path.before:
            kept.append(path.last)
            path = path.before
        return kept[::-1] + [one for one in found if is_declared(one[1].origin)]

    def headed(
        self, found: list[SlotValue], slot: str, candidates: list[Value], optional: bool, page: Page
    ) -> list[SlotValue]:
        """If pages usually have this heading and none was found, add a candidate that stands out above the records."""
        pages = sum(count for (first, _), count in self.follows.items() if first == EDGE)
        expected = not optional or 2 * self.follows.get((EDGE, slot), 0) > pages
        placed = [value for _, value in found if not is_declared(value.origin)]
        if not expected or len(placed) < 4 or any(name == slot for name, _ in found):
            return found
        middling = median(value.confidence for value in placed)
        first = next(value for value in placed if value.confidence >= middling)
        rivals: list[Value] = []
        for value in candidates:
            if value.end <= first.start and not any(_overlap(value, other) for other in (*placed, *rivals)):
                rivals.append(value)
        # The page's own heading above the records is likelier than any other text to be theirs.
        titles = [(one.start, one.text) for one in page.blocks if one.kind == "heading" and one.start < first.start]
        scores = [
            value.confidence * (SETTINGS.label_gain if (value.start, value.text) in titles[-1:] else 1)
            for value in rivals
        ]
        if 2 * max(scores, default=0) <= sum(scores) + SETTINGS.no_heading:
            return found
        return sorted([*found, (slot, rivals[scores.index(max(scores))])], key=lambda one: one[1].start)

    def assemble(self, found: list[SlotValue], lists: frozenset[str], required: Set[str], page: Page) -> list[Draft]:
        """Group values that come in page order. A record may have several of `lists`, and should have `required`."""
        placed = [one for one in found if not is_declared(one[1].origin)]
        drafts: list[Draft] = []
        previous = EDGE
        for slot, value in _by_columns(placed, page) if self.columns else placed:
            if not drafts or self._opens(drafts[-1], previous, slot, value, slot in lists):
                drafts.append({})
            values = drafts[-1].setdefault(slot, [])
            if not values or slot in lists:
                values.append(value)
            elif value.confidence > values[0].confidence:
                values[0] = value
            previous = slot
        wanted = required - self.headings - {slot for slot, value in found if is_declared(value.origin)}
        records = [record for record in self._inherit(drafts) if not self._is_stray(record, wanted)]
        return _with_declared(records, found, lists)

    def _firsts(self, placed: list[SlotValue]) -> Iterator[SlotValue]:
        """Leave out what follows a good value of its own slot, if no label did: it is in the wrong place."""
        taken = None
        for slot, value in placed:
            if slot != taken:
                yield slot, value
                if value.confidence >= SETTINGS.even_score:
                    is_single = not (self.follows.get((slot, slot)) or self._leads(slot) or slot in self.headings)
                    taken = slot if is_single and value.confidence >= SETTINGS.first_score else None

    def _is_stray(self, record: Draft, wanted: Set[str]) -> bool:
        """Whether a record is no more than one doubtful value, without the others that it should have."""
        own = [value for slot, values in record.items() if slot not in self.headings for value in values]
        return len(own) == 1 and own[0].confidence < SETTINGS.sure_score and not wanted <= record.keys()

    @cached_property
    def _steps(self) -> dict[tuple[str, str], float]:
        """The cost of each step from slot to slot, beside the commonest from there."""
        slots = [*self.order, EDGE]
        counts = {first: {second: self.follows.get((first, second), 0) + 0.3 for second in slots} for first in slots}
        return {
            (a, b): SETTINGS.sequence_weight * math.log(n / max(row.values()))
            for a, row in counts.items()
            for b, n in row.items()
        }

    def _opens(self, draft: Draft, previous: str, slot: str, value: Value, listed: bool) -> bool:
        """Whether a value opens a record: as that pair of slots did in training or, failing that, by their order."""
        if (previous, slot) in self.opens:
            return self.opens[previous, slot] or (slot in draft and not listed and self._leads(slot))
        if slot not in draft or (listed and slot == previous):
            return self._leads(slot) and self.order.index(slot) < self.order.index(previous)
        return self._leads(slot) or min(value.confidence, draft[slot][0].confidence) > SETTINGS.sure_score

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


def _overlap(one: Value, other: Value) -> bool:
    return one.start < other.end and other.start < one.end


def _logit(chance: float) -> float:
    return math.log((chance + 0.001) / (1.02 - chance))


def _with_declared(records: list[Draft], found: list[SlotValue], lists: frozenset[str]) -> list[Draft]:
    """Add meta and JSON-LD values. They have no place in the text, so only their number says whose they are."""
    slots = defaultdict(list)
    for slot, value in found:
        if is_declared(value.origin):
            slots[slot].append(value)
    records = records or [{} for _ in range(max(map(len, slots.values()), default=0))]
    for slot, values in slots.items():
        for number, record in enumerate(records):
            if len(values) == 1 or slot in lists:
                record.setdefault(slot, values)
            elif len(values) == len(records):
                record.setdefault(slot, [values[number]])
    return records


def _by_columns(found: list[SlotValue], page: Page) -> list[SlotValue]:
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
    follows: Counter[tuple[str, str]] = Counter()
    opens: Counter[tuple[str, str]] = Counter()  # How much more often the pair opens a record than not.
    headings = set()
    places: dict[str, list[float]] = defaultdict(list)
    columns = False
    for page in pages:
        sequence: dict[tuple[str, Spot], int] = {}  # Record by record, each value with the first record that has it.
        inherited: dict[str, list[bool]] = defaultdict(list)
        for number, record in enumerate(_in_page_order(page)):
            for rank, (slot, spot) in enumerate(record):
                places[slot].append(rank / max(len(record) - 1, 1))
                inherited[slot].append(sequence.setdefault((slot, spot), number) != number)
        headings |= {slot for slot, cases in inherited.items() if mean(cases) >= SETTINGS.heading_share}
        for above, below in pairwise(sequence):
            opens[above[0], below[0]] += 1 if sequence[above] != sequence[below] else -1
            columns |= below[1].start < above[1].start
        follows.update(pairwise([EDGE, *(slot for slot, _ in sorted(sequence, key=lambda one: one[1].start)), EDGE]))
    order = sorted(slots, key=lambda slot: mean(places[slot] or [1.0]))
    return Grouping(order, frozenset(headings), {pair: margin > 0 for pair, margin in opens.items()}, columns, follows)


def _in_page_order(page: Located) -> Iterator[list[tuple[str, Spot]]]:
    for record in page.records:
        values = [(slot, spot) for slot, spots in record.items() for spot in spots if not is_declared(spot.origin)]
        yield sorted(values, key=lambda one: one[1].start)
