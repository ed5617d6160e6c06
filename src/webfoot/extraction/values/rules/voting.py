"""Short rules, and how they vote on a page's units."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from webfoot.extraction.induction import members
from webfoot.extraction.values.features.index import UnitIndex
from webfoot.extraction.values.features.table import Constraint
from webfoot.extraction.values.settings import SETTINGS

_SPEEDS = [
    re.compile(r"tag|class|id|itemprop"),
    re.compile(r"(previous|next)_text|text[-+]\d|column|depth"),
    re.compile(r"(in|starts|ends|parent|previous|next)_(tag|class|id|itemprop)|(tag|class)[-+]\d|label"),
    re.compile(r"linked|link_has|child|parent|path|extent|place|last_heading"),
]
"""The features whose units are found most quickly on a whole page."""
_QUICK = 1


@dataclass(frozen=True)
class ShortRule:
    constraints: tuple[Constraint, ...]
    share: float
    """Its part of the definition's weight."""

    @cached_property
    def in_order(self) -> list[Constraint]:
        """The constraints, the rarest first. But slow ones wait until the others have left few units to ask about."""
        return sorted(self.constraints, key=lambda one: max(_slowness(one), _QUICK))

    @cached_property
    def slowness(self) -> int:
        return max(map(_slowness, self.constraints), default=len(_SPEEDS))


@dataclass(frozen=True)
class Definition:
    """A concept definition, as the rules that it was pruned to."""

    rules: tuple[ShortRule, ...]
    weight: float
    """The score of a unit that meets all its rules, from 0 to 1."""
    coverage: int
    errors: int
    spare: tuple[tuple[Constraint, ...], ...] = ()
    """Rules that name no class, or no tag either. They vote only on a page that has been redesigned."""

    @cached_property
    def quickest_first(self) -> list[ShortRule]:
        return sorted((rule for rule in self.rules if rule.share), key=lambda rule: rule.slowness)


def _slowness(constraint: Constraint) -> int:
    return next((rank for rank, names in enumerate(_SPEEDS) if names.fullmatch(constraint[0])), len(_SPEEDS))


def vote(
    definitions: Sequence[Definition], index: UnitIndex, among: int = -1, strict: bool = False, least: float = 0.0
) -> dict[int, float]:
    """The score of each unit that meets a rule. Definitions count as independent witnesses.

    If `strict`, a failed rule costs the more, the more values have met all the rules. Units that cannot score `least`
    may be left out, which spares the slowest rules a search of the whole page.
    """
    scores: dict[int, float] = {}
    for definition in definitions:
        shares: dict[int, float] = {}
        met, left = 0, sum(rule.share for rule in definition.rules)
        for rule in definition.quickest_first:
            units = index.meeting(rule.in_order, among if left * definition.weight >= least else met)
            met, left = met | units, left - rule.share
            if units:
                for unit in members(units):
                    shares[unit] = shares.get(unit, 0.0) + rule.share
        power = 1 + 2 * definition.coverage / (definition.coverage + SETTINGS.well_tried) if strict else 1
        for unit, share in shares.items():
            scores[unit] = 1 - (1 - scores.get(unit, 0.0)) * (1 - min(share**power * definition.weight, 1.0))
    return scores


def undisputed(definition: Definition, index: UnitIndex, quickly: bool = False) -> dict[int, float]:
    """The score of the one unit that the quickest rules agree on, if any. The slower ones then need not be asked.

    `quickly` gives up rather than search the whole page for a slow rule.
    """
    units, agreed, opposed = index.everything, 0.0, 0.0
    for rule in definition.quickest_first:
        is_settled = units.bit_count() == 1 and agreed > SETTINGS.quorum + opposed
        if (is_settled and rule.slowness > _QUICK + 1) or (quickly and not agreed and rule.slowness > _QUICK):
            break
        if met := index.meeting(rule.in_order, units):
            units, agreed = met, agreed + rule.share
        elif (opposed := opposed + rule.share) > SETTINGS.quorum:
            return {}
    is_settled = units.bit_count() == 1 and agreed > SETTINGS.quorum + opposed
    return {units.bit_length() - 1: definition.weight * (1 - opposed)} if is_settled else {}
