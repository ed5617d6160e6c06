"""From the scores of starts and ends to a slot's candidate values."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from webfoot.extraction.induction import members
from webfoot.extraction.labels.occurrences import absolute
from webfoot.extraction.records import Value
from webfoot.extraction.values.features import texts
from webfoot.extraction.values.features.index import UnitIndex
from webfoot.extraction.values.features.layers import AddressLayers, Grain
from webfoot.extraction.values.rules.voting import Definition, undisputed, vote

Odds = tuple[list[float], list[float]]
"""What the CRF says of each unit: that a value starts there, and that one which got there ends."""

WHOLE = {"first": ("starts_text", "starts_word"), "last": ("ends_text", "ends_word")}
"""A value cuts no text node and no word, unless a training value did."""
LOOKS = {
    **dict.fromkeys(("digits", "no digits"), 0.7),
    **dict.fromkeys(("letters", "no letters"), 0.5),
    **dict.fromkeys(("word first", "number first", "mark first"), 0.75),
}
"""A value's broad traits, and what is left of its score for each one that no training value had."""
OPENING = "starts_bare_clause", "yes"
"""Where a word of the vocabulary may start a value by itself."""

_ENDS_BLOCK = "ends_block", "yes"
_FAINT = 0.03  # Lower scores are not followed up.
_FEW = 2  # For more starts than this, it is quicker to seek all the ends of the page at once.
_CUT = 0.1  # What is left of a score that goes against `WHOLE`.
_STRANGE, _FAMILIAR = 0.5, 3.0  # A value's odds without and with a word of the vocabulary.
_BLOCK_END, _RUN_END = 0.3, 0.1  # The chance that a value ends there, though no rule says so.


@dataclass(frozen=True, slots=True)
class Edge:
    """How to tell where values start, or where they end."""

    definitions: tuple[Definition, ...] = ()
    trust: float = 0.0
    """The CRF's part in a score; the definitions have the rest."""
    always: tuple[str, ...] = ()
    """Those of `WHOLE` that held for every training value."""

    def whole(self, index: UnitIndex) -> int:
        """The units that meet `always`."""
        if not self.always:
            return index.everything
        names = [name for name in self.always if index.layout.page.document or not name.endswith("text")]
        return index.meeting((name, "yes") for name in names)


@dataclass(frozen=True, slots=True)
class Finder:
    """Finds a slot's values among a page's units."""

    slot: str
    grain: Grain
    start: Edge
    end: Edge
    longest: int
    """The units of the longest training value."""
    looks: frozenset[str]
    """The `looks` of all the training values."""
    vocabulary: Mapping[str, float] = field(default_factory=dict)
    """Their first words, if they keep to a few. A candidate gains by starting with one, and loses otherwise.

    With each goes the least score of a start where that word opens a clause.
    """

    @property
    def cued(self) -> bool:
        return bool(self.start.trust or self.end.trust)

    def candidates(self, index: UnitIndex, odds: Odds | None, best_only: bool) -> Iterator[Value]:
        """Scored values, which may overlap. `best_only` leaves out those that cannot be the best."""
        starts = self._starts(index, odds, best_only)
        floor = max(_FAINT, max(starts.values(), default=0) / 4 if best_only else 0)
        firsts = sorted(unit for unit, score in starts.items() if score >= floor)
        ends = vote(self.end.definitions, index, strict=True) if len(firsts) > _FEW or odds else None
        if ends is not None:
            index.meeting([_ENDS_BLOCK])  # Sought once, it need not be asked of each unit.
        whole = self.end.whole(index)
        for first in firsts:
            rule = self._rule(index, first)
            # The CRF hurries to end a value that it does not believe in.
            trust = self.end.trust * min(odds[0][first] / starts[first], 1) ** 0.5 if odds else 0.0
            for chance, last in sorted(self._lasts(index, first, whole, ends, odds, trust), reverse=True)[:3]:
                yield self._value(index, first, last, rule, starts[first] * chance**0.7)

    def rule_id(self, side: str, definition: int, rule: int) -> str:
        """Such as "price.start.1.2": the second rule of the first definition."""
        return f"{self.slot}.{'address' if self.grain == 'addresses' else side}.{definition}.{rule}"

    def _starts(self, index: UnitIndex, odds: Odds | None, best_only: bool) -> dict[int, float]:
        definitions, trust = self.start.definitions, self.start.trust
        if best_only and definitions and not odds and (sole := undisputed(definitions[0], index)):
            return sole
        scores, whole = vote(definitions, index), self.start.whole(index)
        if odds:
            units = scores.keys() | {unit for unit, chance in enumerate(odds[0]) if chance > _FAINT}
            scores = {unit: (1 - trust) * scores.get(unit, 0.0) + trust * odds[0][unit] for unit in units}
        for unit in members(index.meeting([OPENING])) if any(self.vocabulary.values()) else ():
            if (familiar := self._familiar(index, unit)) > scores.get(unit, 0.0):
                scores[unit] = familiar
        return {unit: score if whole >> unit & 1 else score * _CUT for unit, score in scores.items()}

    def _familiar(self, index: UnitIndex, unit: int) -> float:
        return self.vocabulary.get(texts.first_word(index.layout.texts("tokens")[unit]), 0.0)

    def _lasts(
        self, index: UnitIndex, first: int, whole: int, ends: dict[int, float] | None, odds: Odds | None, trust: float
    ) -> Iterator[tuple[float, int]]:
        """Each unit where the value may end, after the chance that it ends there and not before."""
        if self.grain == "addresses":
            yield 1.0, first
            return
        going = 1.0
        for unit in range(first, min(first + 3 * self.longest + 12, index.size)):
            votes = vote(self.end.definitions, index, 1 << unit, strict=True) if ends is None else ends
            stop = votes.get(unit, 0.0) ** 2  # Squared, or the stray votes of many units would add up.
            if stop < 1:
                anyway = _BLOCK_END if index.meets(unit, _ENDS_BLOCK) else _RUN_END * (self.grain == "runs")
                stop = min(stop + anyway, 1.0)
            if odds:
                stop += trust * (odds[1][unit] - stop)
            stop *= 1 if whole >> unit & 1 else _CUT
            if going * stop > _FAINT:
                yield going * stop * self._likely_length(unit - first + 1), unit
            if (going := going * (1 - stop)) < _FAINT:
                return

    def _likely_length(self, units: int) -> float:
        return 1.0 if units <= 2 * self.longest else 0.7 * (2 * self.longest + 1) / units

    def _value(self, index: UnitIndex, first: int, last: int, rule: str, score: float) -> Value:
        layout = index.layout
        if isinstance(layout, AddressLayers):
            node, name = layout.addresses[first]
            return Value(absolute(node.attr(name), layout.page), node.start, node.end, rule, score, name)
        start, end = layout.units.starts[first], layout.units.ends[last]
        text = " ".join(layout.page.text[start:end].split())
        for look in looks(text):
            if look not in self.looks:
                score *= LOOKS[look]
        if self.vocabulary:
            odds = _FAMILIAR if texts.first_word(text) in self.vocabulary else _STRANGE
            score = odds * score / (odds * score + 1.02 - score)
        return Value(text, start, end, rule, score)

    def _rule(self, index: UnitIndex, unit: int) -> str:
        """The id of a rule that starts a value at the unit, from the widest definition that has one."""
        for number, definition in enumerate(self.start.definitions, 1):
            for rule in definition.quickest_first:
                if index.meeting(rule.constraints, 1 << unit):
                    return self.rule_id("start", number, definition.rules.index(rule) + 1)
        familiar = self.vocabulary and self._familiar(index, unit) and index.meets(unit, OPENING)
        return f"{self.slot}.{'vocabulary' if familiar else 'cues'}"


def looks(text: str) -> list[str]:
    digits, letters = any(map(str.isnumeric, text)), any(map(str.isalpha, text))
    return ["digits" if digits else "no digits", "letters" if letters else "no letters", f"{texts.kind(text)} first"]
