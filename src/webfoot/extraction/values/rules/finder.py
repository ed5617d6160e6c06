"""From the scores of starts and ends to a slot's candidate values."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from webfoot.extraction.induction import members
from webfoot.extraction.records import Value
from webfoot.extraction.values.features.index import UnitIndex, bits
from webfoot.extraction.values.features.layers import Grain
from webfoot.extraction.values.features.table import Constraint
from webfoot.extraction.values.rules.traits import OF_TOKENS, Traits
from webfoot.extraction.values.rules.voting import Definition, undisputed, vote
from webfoot.extraction.values.settings import SETTINGS

Odds = tuple[list[float], list[float]]
"""The CRF's probabilities for each unit: that a value starts there, and that one which got there ends."""

WHOLE = {
    "first": ("starts_text", "starts_word", "starts_quantity", "starts_name"),
    "last": ("ends_text", "ends_word", "ends_quantity", "ends_name", "ends_wrapping"),
}
"""Unless a labelled value did, none cuts a text node, word, quantity ("5 to 6"), name ("max_size") or wrapped line."""

_ENDS_BLOCK = "ends_block", "yes"
_FEW = 2  # For more starts than this, it is quicker to seek all the ends of the page at once.
_ENDS_KEPT = 3


@dataclass(frozen=True, slots=True)
class Edge:
    """How to tell where values start, or where they end."""

    definitions: tuple[Definition, ...] = ()
    trust: float = 0.0
    """The CRF's part in a score; the definitions have the rest."""
    always: tuple[str, ...] = ()
    """Those of `WHOLE` that held for every labelled value."""

    def cutting(self, index: UnitIndex) -> set[int]:
        """The units where this edge would cut a word or a text node that it should not."""
        kinds = ("word", "text") if index.layout.page.document else ("word",)
        whole = index.meeting((name, "yes") for name in self.always if name.endswith(kinds))
        return set(members(index.everything & ~whole))

    def moves(self, index: UnitIndex) -> dict[int, int]:
        """For each unit where this edge would cut a quantity, a name or a wrapped line, the unit where it cuts none."""
        moves = dict(index.layout.wrappings) if "ends_wrapping" in self.always else {}
        for name in self.always:
            edge, _, whole = name.partition("_")
            layout, side = index.layout, 0 if edge == "starts" else -1
            for units in layout.quantities if whole == "quantity" else layout.names if whole == "name" else ():
                moves |= {unit: units[side] for unit in units if unit != units[side]}
        return moves


@dataclass(frozen=True, slots=True)
class Finder:
    """Finds a slot's values among a page's units."""

    slot: str
    grain: Grain
    start: Edge
    end: Edge
    longest: int
    """The units of the longest labelled value."""
    never: frozenset[str] = frozenset()
    """The traits that no labelled value had."""

    @property
    def has_crf(self) -> bool:
        """Whether the CRF has a part in its scores."""
        return bool(self.start.trust or self.end.trust)

    @property
    def constraints(self) -> list[Constraint]:
        definitions = (*self.start.definitions, *self.end.definitions)
        return [one for definition in definitions for rule in definition.rules for one in rule.constraints]

    def candidates(self, index: UnitIndex, odds: Odds | None, best_only: bool) -> Iterator[Value]:
        """Scored values, which may overlap. `best_only` leaves out those that cannot be the best."""
        starts = self._starts(index, odds, best_only)
        floor = max(SETTINGS.faint, max(starts.values(), default=0) / 8 if best_only else 0)
        firsts = sorted(unit for unit, score in starts.items() if score >= floor)
        if not firsts:
            return
        ends = _Ends(self, index, odds, at_once=len(firsts) > _FEW or odds is not None)
        traits, rules = Traits(index, not self.never.isdisjoint(OF_TOKENS)), self._rule_ids(index, firsts)
        labelled = max((definition.coverage for definition in self.start.definitions), default=0)
        penalty = min(SETTINGS.trait_penalty, (labelled + 2) ** -SETTINGS.trait_power if odds else 1)
        layout = index.layout
        for first in firsts:
            for last, chance in ends.after(first):
                if (score := starts[first] * chance**SETTINGS.end_power) < SETTINGS.faint:
                    break
                start, end = layout.units.starts[first], layout.units.ends[last]
                text = " ".join(layout.page.text[start:end].split())
                unusual = len(self.never.intersection(traits.of(text, first, last)))
                yield Value(text, start, end, rules[first], score * penalty**unusual)

    def rule_id(self, side: str, definition: int, rule: int) -> str:
        """Such as "price.start.1.2": the second rule of the first definition."""
        return f"{self.slot}.{side}.{definition}.{rule}"

    def _starts(self, index: UnitIndex, odds: Odds | None, best_only: bool) -> dict[int, float]:
        definitions = self.start.definitions
        scores = undisputed(definitions[0], index) if best_only and definitions and not odds else {}
        if scores and self.grain != "tokens":
            return scores
        scores = scores or vote(definitions, index)
        if odds:
            scores = _mixed(scores, odds[0], self.start.trust)
        for unit, target in self.start.moves(index).items():
            if unit in scores:
                scores[target] = max(scores.get(target, 0.0), scores.pop(unit))
        for unit in self.start.cutting(index) & scores.keys() if scores else ():
            scores[unit] *= SETTINGS.cut_penalty
        return scores

    def _rule_ids(self, index: UnitIndex, firsts: list[int]) -> dict[int, str]:
        """For each start, a rule that holds there, from the widest definition that has one."""
        ids, left = dict.fromkeys(firsts, f"{self.slot}.crf"), bits(firsts, index.size)
        for number, definition in enumerate(self.start.definitions, 1):
            for rule in definition.quickest_first:
                if met := left and index.meeting(rule.in_order, left):
                    ids |= dict.fromkeys(members(met), self.rule_id("start", number, definition.rules.index(rule) + 1))
                    left ^= met
        return ids


def _mixed(votes: dict[int, float], chances: list[float], trust: float) -> dict[int, float]:
    """Weigh the rules' votes against the CRF. The fewer of its starts the rules know, the less their silence counts.

    A CRF that finds next to nothing on the page has shown no gap in the rules, and leaves them their part.
    """
    least = SETTINGS.faint / 2
    likely = {unit: chances[unit] for unit in votes} | {n: p for n, p in enumerate(chances) if p > least}
    agreed = sum(min(vote, likely[unit]) for unit, vote in votes.items())
    found = sum(likely.values())
    trust += (1 - trust) * (found - agreed) / max(found, 1)
    return {unit: (1 - trust) * votes.get(unit, 0.0) + trust * chance for unit, chance in likely.items()}


class _Ends:
    """Where the values of one finder may end on one page."""

    def __init__(self, finder: Finder, index: UnitIndex, odds: Odds | None, at_once: bool) -> None:
        self._finder, self._index, self._odds = finder, index, odds
        self._stops = sorted(self._by_rules(-1).items()) if at_once else None
        self._cutting, self._moves = finder.end.cutting(index), finder.end.moves(index)

    def after(self, first: int) -> list[tuple[int, float]]:
        """The likeliest last units of a value, each with the chance that the value ends there and not before."""
        trust = self._finder.end.trust if self._odds else 0.0
        units = range(first, min(first + 3 * self._finder.longest + 12, self._index.size))
        chances: dict[int, float] = defaultdict(float)
        self._spread(1 - trust, self._ruled(units), chances)
        if self._odds:
            self._spread(trust, zip(units, self._odds[1][first : units.stop], strict=True), chances)
        return sorted((one for one in chances.items() if one[1] > SETTINGS.faint), key=lambda one: -one[1])[:_ENDS_KEPT]

    def _spread(self, share: float, stops: Iterable[tuple[int, float]], chances: dict[int, float]) -> None:
        """Add to `chances` a share of the chance to end at each unit, given that of stopping once there."""
        for unit, stop in stops if share >= SETTINGS.faint else ():
            stop *= SETTINGS.cut_penalty if unit in self._cutting else 1
            chances[self._moves.get(unit, unit)] += share * stop
            if (share := share * (1 - stop)) < SETTINGS.faint:
                return

    def _ruled(self, units: range) -> Iterable[tuple[int, float]]:
        if self._stops is None:
            return (one for unit in units for one in self._by_rules(1 << unit).items())
        return self._stops[bisect_left(self._stops, (units.start,)) : bisect_left(self._stops, (units.stop,))]

    def _by_rules(self, among: int) -> dict[int, float]:
        """The chance that a value which got to a unit ends there."""
        stops = vote(self._finder.end.definitions, self._index, among, strict=True)
        if not self._odds and not (among > 0 and sum(stops.values()) >= 1):
            stops = {unit: stop**2 for unit, stop in stops.items()}  # Or the stray votes of many units would add up.
            for unit in members(self._index.meeting([_ENDS_BLOCK], among)):
                stops[unit] = min(stops.get(unit, 0.0) + SETTINGS.block_end, 1.0)
        return stops
