"""What was learned, and how it is applied to a page."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from webfoot.extract.domain import Domain
from webfoot.extract.occurrences import declared
from webfoot.extract.records import Doubt, Record, Value
from webfoot.extract.values import saving, wording
from webfoot.extract.values.assembly import Draft, Found, Grouping
from webfoot.extract.values.index import Index
from webfoot.extract.values.layout import Grain, lay_out
from webfoot.extract.values.spans import Slot
from webfoot.extract.values.tune import T
from webfoot.page import Page

if TYPE_CHECKING:
    from webfoot.extract.values.cues import Cues


@dataclass(frozen=True, eq=False)
class Model:
    domain: Domain
    by_slot: Mapping[str, Slot]
    grouping: Grouping | None
    """None if a page has one record."""
    cues: "Cues | None"
    doubts: Sequence[Doubt] = field(default_factory=list)
    """The training labels that look wrong or missing. They are not saved."""

    @property
    def slots(self) -> list[str]:
        return list(self.by_slot)

    def to_data(self) -> dict[str, Any]:
        return saving.to_data(self.by_slot, self.grouping, self.cues)

    @classmethod
    def from_data(cls, data: Any, domain: Domain) -> "Model":
        """Read what `to_data` gave. Raises `WebfootError`, naming the place, if an edit has spoilt it."""
        return cls(domain, *saving.from_data(data))

    def describe(self) -> str:
        """Each slot's strongest rules in plain words."""
        return wording.describe(self.by_slot, self.grouping, self.cues)

    def explain(self, page: Page) -> str:
        """For each slot, what was found on the page and which constraints failed."""
        indexes: dict[Grain, Index] = {}
        candidates = self.candidates(page, indexes)
        return wording.explain(self.by_slot, candidates, self.choose(candidates), indexes)

    def extract(self, page: Page, indexes: dict[Grain, Index] | None = None) -> list[Record]:
        """The page's records, in page order. `indexes` is what has already been computed about the page."""
        found = self.choose(self.candidates(page, indexes or {}))
        lists = frozenset(name for name, slot in self.by_slot.items() if slot.listed)
        drafts: list[Draft] = []
        if self.grouping:
            drafts = self.grouping.assemble(found, lists, page)
        elif found:
            drafts = [defaultdict(list)]
            for slot, value in sorted(found, key=lambda one: one[1].start):
                drafts[0][slot].append(value)
        return [
            {slot: draft[slot] if slot in lists else draft[slot][0] for slot in self.by_slot if slot in draft}
            for draft in drafts
        ]

    def candidates(self, page: Page, indexes: dict[Grain, Index]) -> dict[str, list[Value]]:
        """Each slot's possible values, the best first. `indexes` keeps what is computed about the page."""
        candidates: dict[str, list[Value]] = {}
        odds = None
        for name, slot in self.by_slot.items():
            values: list[Value] = []
            single = not (self.grouping or slot.listed)
            for finder in slot.finders:
                if finder.grain not in indexes:
                    indexes[finder.grain] = Index(lay_out(page, self.domain, finder.grain))
                index = indexes[finder.grain]
                cued = self.cues and (finder.start.trust or finder.end.trust) and index.size
                if cued and odds is None:
                    odds = self.cues.read(index)
                values += finder.candidates(index, odds.get(name) if cued else None, single)
            values += _declared(page, name, slot)
            candidates[name] = sorted(_agreeing(values) if single else values, key=lambda value: -value.confidence)
        return candidates

    def choose(self, candidates: dict[str, list[Value]]) -> list[Found]:
        """The best values that do not overlap."""
        best = [values[0].confidence if values else 0.0 for name, values in candidates.items()]
        if max(best, default=0) < T("PAGE", 0.0):
            return []
        floors = {name: self._floor(name, values[0].confidence) for name, values in candidates.items() if values}
        ranked = [(name, value) for name in floors for value in candidates[name] if value.confidence >= floors[name]]
        taken: dict[str, list[Value]] = defaultdict(list)
        for name, value in sorted(ranked, key=lambda one: -one[1].confidence):
            slot = self.by_slot[name]
            if not self.grouping and any(not slot.listed or other.text == value.text for other in taken[name]):
                continue
            rivals = (other for rival, values in taken.items() if rival not in slot.overlaps for other in values)
            if not any(o.origin == value.origin and o.start < value.end and value.start < o.end for o in rivals):
                taken[name].append(value)
        found = [(name, value) for name, values in taken.items() for value in values]
        return self.grouping.sift(found) if self.grouping else found

    def _floor(self, name: str, best: float) -> float:
        slot = self.by_slot[name]
        floor = T("OPT", 0.2) if slot.optional else T("REQ", 0.03)
        if self.grouping:
            return 0.04
        return max(floor, min(T("LIST", 0.35), 0.7 * best)) if slot.listed else floor


def _agreeing(values: list[Value]) -> list[Value]:
    """Raise the score of a text that was found in several places."""
    doubt: dict[str, float] = {}
    for value in sorted(values, key=lambda value: -value.confidence):
        doubt[value.text] = (
            doubt[value.text] * (1 - T("AGREE", 0.5) * value.confidence)
            if value.text in doubt
            else 1 - 0.95 * value.confidence
        )
    return [replace(value, confidence=1 - doubt[value.text] - 0.001 * (1 - value.confidence)) for value in values]


def _declared(page: Page, name: str, slot: Slot) -> list[Value]:
    values = declared(page) if slot.declared else {}
    origin = next((origin for origin in slot.declared if origin in values), None)
    return [Value(text, 0, 0, f"{name}.declared", 1.0, origin) for text in values[origin]] if origin else []
