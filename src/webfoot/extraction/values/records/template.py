"""The rules for one kind of page, and how they choose its values."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from webfoot.extraction.labels.occurrences import TEXT, declared
from webfoot.extraction.records import Record, Value
from webfoot.extraction.values.features.index import PageIndexes
from webfoot.extraction.values.features.table import Constraint
from webfoot.extraction.values.records.assembly import Draft, Found, Grouping
from webfoot.extraction.values.rules.finder import Finder, Odds
from webfoot.page import Page

if TYPE_CHECKING:
    from webfoot.extraction.values.crf.model import Crf

Candidates = dict[str, list[Value]]
"""Each slot's possible values, the best first."""

_LEAST = 0.28  # The score that a value needs.
_LEAST_IF_CUED = 0.12  # In running text the scores are lower, for right values as for wrong ones.
_LEAST_IN_SEQUENCE = 0.04  # Among many records a value's neighbours speak for it, too.
_LEAST_FIT, _LEAST_FIT_OF_MARKUP = 0.33, 0.48
_CERTAIN = 0.97  # A value that no rule was found to dispute vouches for its page.
_ENOUGH_IN_LIST = 0.45
_SECOND_WITNESS = 0.5  # How much a second place with the same text counts.


@dataclass(frozen=True, slots=True)
class Slot:
    finders: tuple[Finder, ...]
    declared: tuple[str, ...]
    """The meta tags and JSON-LD paths that hold its values, the best first."""
    listed: bool
    """Whether a record has a list of its values."""
    optional: bool
    overlaps: frozenset[str]
    """The slots whose values may share text with its own."""


@dataclass(frozen=True, eq=False)
class Template:
    slots: Mapping[str, Slot]
    grouping: Grouping | None
    """None if a page has one record."""
    cues: "Crf | None"

    def candidates(self, page: PageIndexes) -> Candidates:
        candidates: Candidates = {}
        odds: dict[str, Odds] = {}
        for name, slot in self.slots.items():
            values, single = _declared(name, slot, page.page), not (self.grouping or slot.listed)
            for finder in slot.finders:
                index = page[finder.grain]
                if self.cues and finder.cued and index.size and not odds:
                    odds = self.cues.read(index, self._constraints)
                values += finder.candidates(index, odds.get(name) if finder.cued else None, single)
            values.sort(key=lambda value: -value.confidence)
            candidates[name] = _pooled(values) if single else values
        return candidates

    def fit(self, candidates: Candidates) -> float:
        """How well the rules suit a page, from 0 to 1: the mean of the best scores of the slots that it should have."""
        best = {name: values[0].confidence if values else 0.0 for name, values in candidates.items()}
        counted = [score for name, score in best.items() if not self.slots[name].optional or score > 0.5]
        return sum(counted) / len(counted) if counted else max(best.values())

    def least_fit(self, candidates: Candidates) -> float:
        """Below this fit a page holds no record. Any site has an <h1> and a list, so markup must fit better."""
        certain = any(values[0].confidence >= _CERTAIN for values in candidates.values() if values)
        return _LEAST_FIT if self.cues or certain else _LEAST_FIT_OF_MARKUP

    def choose(self, candidates: Candidates) -> list[Found]:
        """The best values that do not overlap."""
        floors = {name: self._floor(name, values[0].confidence) for name, values in candidates.items() if values}
        ranked = [(name, value) for name in floors for value in candidates[name] if value.confidence >= floors[name]]
        size = max((value.end for _, value in ranked), default=0)
        covered = {name: bytearray(size) for name in floors}
        texts: dict[str, set[str]] = defaultdict(set)
        found = []
        for name, value in sorted(ranked, key=lambda one: -one[1].confidence):
            slot = self.slots[name]
            if not self.grouping and (value.text in texts[name] if slot.listed else texts[name]):
                continue
            if value.origin == TEXT:
                if any(covered[other].find(1, value.start, value.end) >= 0 for other in covered.keys() - slot.overlaps):
                    continue
                covered[name][value.start : value.end] = b"\1" * (value.end - value.start)
            texts[name].add(value.text)
            found.append((name, value))
        if self.grouping:
            found = self.grouping.sift(found)
            for name, slot in self.slots.items():
                # Where markup tells a heading, a low score means that it is gone.
                if name in self.grouping.headings and any(finder.cued for finder in slot.finders):
                    found = self.grouping.headed(found, name, candidates[name], slot.optional)
        return found

    def records(self, found: list[Found], page: PageIndexes) -> list[Record]:
        lists = frozenset(name for name, slot in self.slots.items() if slot.listed)
        drafts: list[Draft] = []
        if self.grouping:
            required = {name for name, slot in self.slots.items() if not slot.optional}
            drafts = self.grouping.assemble(found, lists, required, page.page)
        elif found:
            drafts = [defaultdict(list)]
            for name, value in sorted(found, key=lambda one: one[1].start):
                drafts[0][name].append(value)
        return [
            {name: one[name] if name in lists else one[name][0] for name in self.slots if name in one} for one in drafts
        ]

    @cached_property
    def _constraints(self) -> tuple[Constraint, ...]:
        """Those of the rules that the CRF works beside."""
        finders = [finder for slot in self.slots.values() for finder in slot.finders if finder.cued]
        return tuple(dict.fromkeys(one for finder in finders for one in finder.constraints))

    @cached_property
    def _running_text(self) -> bool:
        return any(finder.start.trust > 0.4 for slot in self.slots.values() for finder in slot.finders)

    def _floor(self, name: str, best: float) -> float:
        slot = self.slots[name]
        if self.grouping and not slot.listed and any(finder.grain == "tokens" for finder in slot.finders):
            return _LEAST_IN_SEQUENCE
        floor = _LEAST_IF_CUED if self._running_text else _LEAST
        return max(floor, min(_ENOUGH_IN_LIST, 0.7 * best)) if slot.listed else floor


def _pooled(values: list[Value]) -> list[Value]:
    """Keep the best of the values that have one text, and raise its score for the others."""
    best: dict[str, Value] = {}
    for value in values:
        if first := best.get(value.text):
            gain = (1 - first.confidence) * value.confidence * _SECOND_WITNESS
            best[value.text] = replace(first, confidence=first.confidence + gain)
        else:
            best[value.text] = value
    return sorted(best.values(), key=lambda value: -value.confidence)


def _declared(name: str, slot: Slot, page: Page) -> list[Value]:
    values = declared(page) if slot.declared else {}
    origin = next((origin for origin in slot.declared if origin in values), None)
    return [Value(text, 0, 0, f"{name}.declared", 1.0, origin) for text in values[origin]] if origin else []
