"""Short rules, and how they vote on a page's units."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from webfoot.extraction.induction import members
from webfoot.extraction.values.features.index import UnitIndex
from webfoot.extraction.values.features.table import Constraint

_QUICK = re.compile(
    r"(in_|starts_|ends_)?(tag|class|id|itemprop)|text[-+]|label"
)  # The features whose columns are quickly made.
_QUORUM = 0.34  # More than this share of a definition's votes settles a unit, and more against it unsettles it.
_WELL_TRIED = 20  # The coverage at which a strict vote is squared.


@dataclass(frozen=True, slots=True)
class ShortRule:
    constraints: tuple[Constraint, ...]
    share: float
    """Its part of the definition's weight."""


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
        return sorted(self.rules, key=lambda rule: not rule.constraints or not _QUICK.match(rule.constraints[0][0]))


def vote(
    definitions: Sequence[Definition], index: UnitIndex, among: int = -1, strict: bool = False
) -> dict[int, float]:
    """The score of each unit that meets a rule. Definitions count as independent witnesses.

    If `strict`, a failed rule costs the more, the more values have met all the rules.
    """
    scores: dict[int, float] = {}
    for definition in definitions:
        shares: dict[int, float] = {}
        for rule in definition.rules:
            if units := index.meeting(rule.constraints, among):
                for unit in members(units):
                    shares[unit] = shares.get(unit, 0.0) + rule.share
        power = 1 + 2 * definition.coverage / (definition.coverage + _WELL_TRIED) if strict else 1
        for unit, share in shares.items():
            scores[unit] = 1 - (1 - scores.get(unit, 0.0)) * (1 - min(share**power * definition.weight, 1.0))
    return scores


def undisputed(definition: Definition, index: UnitIndex) -> dict[int, float]:
    """The score of the one unit that the quickest rules agree on, if any. The slower ones then need not be asked."""
    units, agreed, opposed = index.everything, 0.0, 0.0
    for rule in definition.quickest_first:
        if met := index.meeting(rule.constraints, units):
            units, agreed = met, agreed + rule.share
        elif (opposed := opposed + rule.share) > _QUORUM:
            break
        if units.bit_count() == 1 and agreed > _QUORUM + opposed:
            return {units.bit_length() - 1: definition.weight * (1 - opposed)}
    return {}
