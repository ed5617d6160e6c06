"""From the scores of starts and ends to a slot's candidate values."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass

from webfoot.extract.occurrences import absolute
from webfoot.extract.records import Value
from webfoot.extract.values import columns
from webfoot.extract.values.boundaries import Definition, vote
from webfoot.extract.values.index import Index
from webfoot.extract.values.layout import AddressLayout, Grain
from webfoot.extract.values.tune import T

Odds = tuple[list[float], list[float]]
"""What the cue table says of each unit: that a value starts there, and that one which got there ends."""

_FAINT = 0.02
LOOKS = {
    **dict.fromkeys(("digits", "no digits"), T("U1", 0.7)),
    **dict.fromkeys(("letters", "no letters"), T("U2", 0.5)),
    **dict.fromkeys(("word first", "number first", "mark first"), T("U3", 0.75)),
}
"""A value's broad traits, and what is left of its score for each one that no training value had."""


@dataclass(frozen=True, slots=True)
class Finder:
    """Finds a slot's values among a page's units."""

    slot: str
    grain: Grain
    starts: tuple[Definition, ...]
    ends: tuple[Definition, ...]
    longest: int
    """The units of the longest training value."""
    looks: frozenset[str]
    """The `looks` of all the training values."""
    trust: float
    """The cue table's part in a score; the rules have the rest."""

    def candidates(self, index: Index, odds: Odds | None, best_only: bool) -> Iterator[Value]:
        """Scored values, which may overlap. `best_only` leaves out those that cannot be the best."""
        starts = vote(self.starts, index)
        if odds:
            starts = {unit: (1 - self.trust) * score for unit, score in starts.items()}
            for unit, chance in enumerate(odds[0]):
                if chance > _FAINT / 4:
                    starts[unit] = starts.get(unit, 0.0) + self.trust * chance
        floor = max(_FAINT, max(starts.values(), default=0) / 4 if best_only else 0.05)
        firsts = sorted(unit for unit, score in starts.items() if score >= floor)
        ends = vote(self.ends, index) if firsts else {}
        block_ends = index.meeting([("ends_block", "yes")]) if firsts and self.grain != "addresses" else 0
        for first in firsts:
            rule = self._rule(index, first)
            for chance, last in heapq.nlargest(3, self._lasts(index, first, ends, odds, block_ends)):
                yield self._value(index, first, last, rule, starts[first] * chance**0.7)

    def rule_id(self, side: str, definition: int, rule: int) -> str:
        """Such as "price.start.1.2": the second rule of the first definition."""
        return f"{self.slot}.{'address' if self.grain == 'addresses' else side}.{definition}.{rule}"

    def _lasts(
        self, index: Index, first: int, ends: dict[int, float], odds: Odds | None, block_ends: int
    ) -> Iterator[tuple[float, int]]:
        """Each unit where the value may end, after the chance that it ends there and not before."""
        if self.grain == "addresses":
            yield 1.0, first
            return
        going = 1.0
        for unit in range(first, min(first + 3 * self.longest + 12, index.size)):
            stop = min(
                ends.get(unit, 0.0) * T("ENDX", 1.0)
                + (T("BE", 0.3) if block_ends >> unit & 1 else 0.1 * (self.grain == "runs")),
                1.0,
            )
            if odds:
                stop += self.trust * (odds[1][unit] - stop)
            if going * stop > _FAINT:
                yield going * stop * (1.0 if unit - first < 2 * self.longest else 0.7), unit
            if (going := going * (1 - stop)) < _FAINT:
                return

    def _value(self, index: Index, first: int, last: int, rule: str, score: float) -> Value:
        layout = index.layout
        if isinstance(layout, AddressLayout):
            node, name = layout.addresses[first]
            return Value(absolute(node.attr(name), layout.page), node.start, node.end, rule, score, name)
        start, end = layout.units.starts[first], layout.units.ends[last]
        text = " ".join(layout.page.text[start:end].split())
        for look in looks(text):
            if look not in self.looks:
                score *= LOOKS[look]
        return Value(text, start, end, rule, score)

    def _rule(self, index: Index, unit: int) -> str:
        """The id of the first rule that starts a value at the unit."""
        for number, definition in enumerate(self.starts, 1):
            for rank, rule in enumerate(definition.rules, 1):
                if index.meeting(rule.constraints) >> unit & 1:
                    return self.rule_id("start", number, rank)
        return f"{self.slot}.cues"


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


def looks(text: str) -> list[str]:
    digits, letters = any(map(str.isnumeric, text)), any(map(str.isalpha, text))
    return ["digits" if digits else "no digits", "letters" if letters else "no letters", f"{columns.kind(text)} first"]
