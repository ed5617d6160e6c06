"""Rules for where a slot's values start, or end: CRYSTAL's definitions, each pruned to a few short rules that vote."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from webfoot.extract.induction import Tested, cover, members
from webfoot.extract.values.features import QUICK, Constraint, Side, cost, evidence
from webfoot.extract.values.index import Corpus, Index, bits
from webfoot.extract.values.marks import Answer
from webfoot.extract.values.tune import T

RULES = T("RULES", 6)
"""How many ways each definition is pruned. The rules share few constraints, so they fail on different pages."""
TOLERANCE = {"first": 0.1, "last": 0.0}
"""A missing label shows as a wrong start, and never as a wrong end."""
_LAST_RESORT = 0.9
_MAJORITY = T("MAJ", 0.34)
_DISSENT = T("DIS", 0.34)
_REUSE = T("REUSE", 2.5)  # What a constraint's cost is multiplied by each time a rule takes it.


TEXT_EDGES = {"first": ("starts_text", "yes"), "last": ("ends_text", "yes")}


@dataclass(frozen=True, slots=True)
class Rule:
    constraints: tuple[Constraint, ...]
    share: float
    """Its part of the definition's weight."""


@dataclass(frozen=True)
class Definition:
    rules: tuple[Rule, ...]
    weight: float
    """The score of a unit that meets all its rules, from 0 to 1."""
    coverage: int
    errors: int

    @cached_property
    def quickest_first(self) -> list[Rule]:
        return sorted(self.rules, key=lambda rule: not rule.constraints or not QUICK.match(rule.constraints[0][0]))


def vote(definitions: Sequence[Definition], index: Index, among: int = -1) -> dict[int, float]:
    """The score of each unit that meets a rule. Definitions count as independent witnesses."""
    scores: dict[int, float] = {}
    for definition in definitions:
        shares: dict[int, float] = {}
        for rule in definition.rules:
            for unit in members(index.meeting(rule.constraints, among)):
                shares[unit] = shares.get(unit, 0.0) + rule.share
        for unit, share in shares.items():
            scores[unit] = 1 - (1 - scores.get(unit, 0.0)) * (1 - min(share * definition.weight, 1.0))
    return scores


def undisputed(definition: Definition, index: Index) -> dict[int, float]:
    """The score of the one unit that the quickest rules agree on, if any. The slower ones then need not be asked."""
    units, agreed, opposed = index.everything, 0.0, 0.0
    for rule in definition.quickest_first:
        if met := index.meeting(rule.constraints, units):
            units, agreed = met, agreed + rule.share
        elif (opposed := opposed + rule.share) > _DISSENT:
            break
        if units.bit_count() == 1 and agreed > _MAJORITY + opposed:
            return {units.bit_length() - 1: definition.weight * (1 - opposed)}
    return {}


class Boundary:
    """The starts or the ends of one slot's values. A definition is a set of constraints, as bits."""

    def __init__(self, corpus: Corpus, answers: Sequence[Answer], negatives: int, side: Side) -> None:
        self.corpus, self.negatives, self.side = corpus, negatives, side
        self.likeness = T("LIKER", 0.5) if corpus.pages[0].layout.grain == "runs" else T("LIKE", 0.0)
        self.sprawls = len(answers) > len(corpus.pages) or all(len(answer.text.split()) > 8 for answer in answers)
        ranked = [(rank, answer, units) for answer in answers for rank, units in enumerate(answer.occurrences)]
        ranked.sort(key=lambda one: one[0])
        self.answers = [answer for _, answer, _ in ranked]
        met = [
            [one for one in corpus.constraints(units[0 if side == "first" else -1]) if one in corpus.meeting]
            for _, _, units in ranked
        ]
        self.constraints = list(dict.fromkeys(one for constraints in met for one in constraints))
        numbers = {constraint: number for number, constraint in enumerate(self.constraints)}
        self.seeds = [bits(map(numbers.__getitem__, constraints), len(numbers)) for constraints in met]
        self.meeting = [corpus.meeting[constraint] for constraint in self.constraints]
        own: dict[Answer, list[int]] = {}
        self.twins = {seed: own.setdefault(answer, []) for seed, answer in zip(self.seeds, self.answers, strict=True)}
        for seed, twins in self.twins.items():
            twins.append(seed)

    def similarity(self, definition: int, seed: int) -> float:
        return (self.unify(definition, seed) or 0).bit_count()

    def unify(self, definition: int, seed: int) -> int | None:
        """Two occurrences of one value are not unified: they have its words in common, and no other value will."""
        for twin in self.twins[seed]:
            if twin & definition == definition:
                return None
        shared = definition & seed
        return shared if shared.bit_count() >= self.likeness * definition.bit_count() else None

    def test(self, definition: int) -> Tested[int]:
        covered = sum(1 << number for number, seed in enumerate(self.seeds) if seed & definition == definition)
        errors = self._meeting(members(definition), self.negatives).bit_count()
        if self.side == "first" and self.corpus.pages[0].layout.grain == "runs":
            # Each of a value's places in a template deserves a definition of its own.
            errors += covered.bit_count() - len({self.answers[number] for number in members(covered)})
        return Tested(definition, covered, errors)

    def induce(self, limit: int) -> tuple[Definition, ...]:
        """At most `limit` definitions, the widest first."""
        total = len(set(self.answers))
        definitions: list[Definition] = []
        answered: set[Answer] = set()
        for tested in self._cover(total, limit):
            answers = {self.answers[number] for number in members(tested.covered)}
            # A second place where the same values stand is a second witness, if it is about as steady as the first.
            steady = definitions and len(answers) > 0.7 * definitions[0].coverage
            right = len(answers if steady else answers - answered)
            if right and right >= T("MINCOV", 0.02) * total and len(definitions) < limit:
                costs = self._costs(tested.definition, len({answer.text for answer in answers}))
                negatives = self.negatives & ~self._mislabelled(tested, costs, answers)
                weight = right / (right + tested.errors + 1) * (total + 1) / total
                if not answers - answered:
                    weight *= T("SECOND", 0.6)
                rules = self._prune(costs, negatives)
                definitions.append(Definition(rules, round(weight, 2), len(answers), tested.errors))
                answered |= answers
        return tuple(definitions)

    def _cover(self, total: int, limit: int) -> list[Tested[int]]:
        """Cover strictly, unless that shatters a few examples which one bad label would explain."""
        found = cover(self, TOLERANCE[self.side], max_seeds=3 * limit)
        widest = found[0].coverage if found else 0
        if total > 2 and widest < total - 1 and self.side == "first" and 1 / total > TOLERANCE["first"]:
            lenient = cover(self, 1 / total, max_seeds=3 * limit)
            found = lenient if lenient and lenient[0].coverage >= total - 1 else found
        return found or cover(self, _LAST_RESORT, max_seeds=limit)

    def _costs(self, definition: int, texts: int) -> dict[int, float]:
        return {number: cost(self.constraints[number], self.side, texts) for number in members(definition)}

    def _mislabelled(self, tested: Tested[int], costs: dict[int, float], answers: set[Answer]) -> int:
        """The few units of other pages that all the rules would take, were they learned from the covered pages alone.

        Their labels are probably wrong or missing, and rules that avoid them would do so by accident.
        """
        pages = {answer.page for answer in answers}
        if (
            self.side == "last"
            or len(pages) < 2
            or not 0.6 * len(self.corpus.pages) < len(pages) < len(self.corpus.pages)
        ):
            return 0
        covered = self.corpus.units_of(pages)
        suspects = self.negatives & ~covered
        for rule in self._prune(costs, self.negatives & covered)[: T("SUSP", 4)]:
            for constraint in rule.constraints:
                suspects &= self.corpus.meeting[constraint]
        return suspects if 2 * suspects.bit_count() <= len(answers) else 0

    def _meeting(self, numbers: Iterable[int], units: int) -> int:
        for number in numbers:
            if not (units := units & self.meeting[number]):
                break
        return units

    def _prune(self, base: dict[int, float], negatives: int) -> tuple[Rule, ...]:
        costs, errors = dict(base), self._meeting(base, negatives).bit_count()
        merits: dict[tuple[int, ...], float] = {}
        for _ in range(RULES):
            rule = self._shortest(costs, negatives, errors)
            merits[rule] = math.exp(-T("DECAY", 0.7) * sum(base[number] for number in rule))
            used = {evidence(self.constraints[number]) for number in rule}
            costs = {n: cost * (_REUSE if evidence(self.constraints[n]) in used else 1) for n, cost in costs.items()}
        best = max(merits.values())
        kept = sorted((one for one in merits.items() if one[1] > T("KEEP", 0.1) * best), key=lambda one: -one[1])
        total = sum(merit for _, merit in kept)
        return tuple(Rule(tuple(self.constraints[n] for n in rule), round(merit / total, 2)) for rule, merit in kept)

    def _shortest(self, costs: dict[int, float], negatives: int, errors: int) -> tuple[int, ...]:
        """Few and cheap constraints that make no more errors than all of them do."""
        kept = [number for number in costs if self.constraints[number] == TEXT_EDGES[self.side]]
        rule: list[int] = []
        wrong, useful = self._meeting(kept, negatives), list(costs)
        while (count := wrong.bit_count()) > errors:
            left = {number: rest for number in useful if (rest := (wrong & self.meeting[number]).bit_count()) < count}
            rule.append(max(left, key=lambda number: math.log((count + 0.5) / (left[number] + 0.5)) / costs[number]))
            wrong, useful = wrong & self.meeting[rule[-1]], list(left)
        for number in sorted(rule, key=lambda number: -costs[number]):
            if self._meeting((other for other in kept + rule if other != number), negatives).bit_count() <= errors:
                rule.remove(number)
        if not rule and not kept and self.sprawls:
            # No training value went on past its first unit, but another may fill an element that has more.
            met = {self.constraints[number]: number for number in costs}
            rule = [met["ends_tag", tag] for name, tag in met if name == "tag" and ("ends_tag", tag) in met]
        return tuple(sorted(rule, key=lambda number: (self.meeting[number].bit_count(), number)) + kept)
