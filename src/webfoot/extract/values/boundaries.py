"""Rules for where a slot's values start, or end: CRYSTAL's definitions, each pruned to a few short rules that vote."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from webfoot.extract.induction import Tested, cover, members
from webfoot.extract.values.features import FEATURES, Constraint, cost
from webfoot.extract.values.index import Corpus, Index, bits
from webfoot.extract.values.tune import T

RULES = T("RULES", 6)
"""How many ways each definition is pruned. The rules share few constraints, so they fail on different pages."""
TOLERANCE = T("TOL", 0.2)
_REUSE = T("REUSE", 2.5)  # What a constraint's cost is multiplied by each time a rule takes it.


@dataclass(frozen=True, slots=True)
class Rule:
    constraints: tuple[Constraint, ...]
    share: float
    """Its part of the definition's weight."""


@dataclass(frozen=True, slots=True)
class Definition:
    rules: tuple[Rule, ...]
    weight: float
    """The score of a unit that meets all its rules, from 0 to 1."""
    coverage: int
    errors: int


def vote(definitions: Sequence[Definition], index: Index, among: int = -1) -> dict[int, float]:
    """The score of each unit that meets a rule. Definitions count as independent witnesses."""
    scores: dict[int, float] = {}
    for definition in definitions:
        shares: dict[int, float] = {}
        for rule in definition.rules:
            for unit in members(index.meeting(rule.constraints) & among):
                shares[unit] = shares.get(unit, 0.0) + rule.share
        for unit, share in shares.items():
            scores[unit] = 1 - (1 - scores.get(unit, 0.0)) * (1 - min(share * definition.weight, 1.0))
    return scores


class Boundary:
    """The starts or the ends of one slot's values. A definition is a set of constraints, as bits."""

    def __init__(self, corpus: Corpus, answers: list[list[int]], negatives: int, part: str) -> None:
        """Each answer lists the units at which its occurrences start or end. `part` is "first" or "last"."""
        self.corpus, self.negatives, self.part = corpus, negatives, part
        order = sorted((rank, number, unit) for number, units in enumerate(answers) for rank, unit in enumerate(units))
        self.answers = [number for _, number, _ in order]
        self.units = [unit for _, _, unit in order]
        self.positives = bits(self.units, corpus.size)
        met = [[one for one in corpus.constraints(unit) if one in corpus.meeting] for unit in self.units]
        self.constraints = list(dict.fromkeys(one for constraints in met for one in constraints))
        numbers = {constraint: number for number, constraint in enumerate(self.constraints)}
        self.seeds = [bits(map(numbers.__getitem__, constraints), len(numbers)) for constraints in met]
        self.meeting = [corpus.meeting[constraint] for constraint in self.constraints]

    def similarity(self, definition: int, seed: int) -> float:
        return (definition & seed).bit_count()

    def unify(self, definition: int, seed: int) -> int:
        return definition & seed

    def test(self, definition: int) -> Tested[int]:
        covered = sum(1 << number for number, seed in enumerate(self.seeds) if seed & definition == definition)
        return Tested(definition, covered, self._wrong(members(definition)).bit_count())

    def induce(self, limit: int) -> tuple[Definition, ...]:
        """At most `limit` definitions, the widest first."""
        found = cover(self, TOLERANCE, max_seeds=3 * limit) or cover(self, 0.9, max_seeds=limit)
        total = len(set(self.answers))
        definitions: list[Definition] = []
        answered: set[int] = set()
        for tested in found:
            answers = {self.answers[number] for number in members(tested.covered)}
            # A second place where the same values stand is a second witness, if it is about as steady as the first.
            right = (
                len(answers)
                if definitions and len(answers) > 0.7 * definitions[0].coverage
                else len(answers - answered)
            )
            if right and right >= T("MINCOV", 0.02) * total and len(definitions) < limit:
                weight = right / (right + tested.errors + 1) * (total + 1) / total
                definitions.append(Definition(self._prune(tested), round(weight, 2), len(answers), tested.errors))
                answered |= answers
        return tuple(definitions)

    def _wrong(self, numbers: Iterable[int]) -> int:
        wrong = self.negatives
        for number in numbers:
            if not (wrong := wrong & self.meeting[number]):
                break
        return wrong

    def _prune(self, tested: Tested[int]) -> tuple[Rule, ...]:
        base = {number: cost(self.constraints[number]) for number in members(tested.definition)}
        costs = dict(base)
        merits: Counter[tuple[int, ...]] = Counter()
        for _ in range(RULES):
            rule = self._shortest(costs, tested.errors)
            merits[rule] = math.exp(-T("DECAY", 0.7) * sum(base[number] for number in rule))
            for number in rule:
                costs[number] *= _REUSE
        return tuple(
            Rule(tuple(self.constraints[number] for number in rule), round(merit / merits.total(), 2))
            for rule, merit in merits.most_common()
            if merit > 0.03 * merits.total()
        )

    def _shortest(self, costs: dict[int, float], errors: int) -> tuple[int, ...]:
        """Few and cheap constraints that make no more errors than all of them do."""
        kept = [number for number in costs if self.constraints[number] == (_TEXT_EDGE[self.part], "yes")]
        rule: list[int] = []
        wrong, useful = self._wrong(kept), list(costs)
        while (count := wrong.bit_count()) > errors:
            left = {number: rest for number in useful if (rest := (wrong & self.meeting[number]).bit_count()) < count}
            rule.append(max(left, key=lambda number: math.log((count + 0.5) / (left[number] + 0.5)) / costs[number]))
            wrong, useful = wrong & self.meeting[rule[-1]], list(left)
        for number in sorted(rule, key=lambda number: -costs[number]):
            if self._wrong(other for other in kept + rule if other != number).bit_count() <= errors:
                rule.remove(number)
        if not rule:
            edges = [number for number in costs if FEATURES[self.constraints[number][0]].part == self.part]
            rule = sorted(set(edges) - set(kept), key=lambda number: (costs[number], number))[:1]
        return tuple(sorted(rule) + kept)


_TEXT_EDGE = {"first": "starts_text", "last": "ends_text"}
