"""How often slots are filled. A fall from the training pages' rate is the sign of a redesigned site."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field


@dataclass(slots=True)
class FillCounts:
    """How many pages, records and values a set of labels has, or an extraction gave."""

    pages: int = 0
    pages_with_records: int = 0
    records: int = 0
    slots: Counter[str] = field(default_factory=Counter)
    """How many records have each slot."""

    def add(self, records: Sequence[Iterable[str]]) -> None:
        """Count one page. Of each record only the names of its slots matter."""
        self.pages += 1
        self.pages_with_records += bool(records)
        self.records += len(records)
        self.slots.update(slot for record in records for slot in record)

    def rate(self, slot: str) -> float:
        return self.slots[slot] / (self.records or 1)


def falls(found: FillCounts, training: FillCounts, *, whole_site: bool = False) -> list[str]:
    """Warnings about what was found much less often than in training.

    Most pages of a `whole_site` are of other kinds, so there it is no sign that few of them give records.
    """
    signs = []
    page_rate = training.pages_with_records / (training.pages or 1)
    if _has_fallen(found.pages_with_records, found.pages, page_rate) and not (whole_site and found.records):
        signs.append(f"{found.pages_with_records:,} of {found.pages:,} pages gave records, against {page_rate:.0%}")
    for slot in training.slots:
        if _has_fallen(found.slots[slot], found.records, training.rate(slot)):
            signs.append(f'"{slot}" is filled in {found.rate(slot):.0%} of records, against {training.rate(slot):.0%}')
    return [
        f"{sign} in training. The site may have changed: `webfoot extract --explain` says which constraint fails, and "
        "`webfoot relearn RULES OLD NEW -o RULES` mends the rules from the pages before and after."
        for sign in signs
    ]


def _has_fallen(count: int, trials: int, rate: float) -> bool:
    """Under half of what was expected, and by more than two standard deviations."""
    expected = trials * rate
    return count < expected / 2 and expected - count > 2 * math.sqrt(expected * max(1 - rate, 0))
