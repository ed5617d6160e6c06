"""CRYSTAL's induction, applied to where a slot's values start, or end."""

from collections import defaultdict
from collections.abc import Sequence

from webfoot.extraction.induction import Tested, cover, members
from webfoot.extraction.values.features.layers import ELEMENTS
from webfoot.extraction.values.features.table import Constraint, Side
from webfoot.extraction.values.features.training_set import TrainingSet
from webfoot.extraction.values.rules.examples import Answer
from webfoot.extraction.values.rules.pruning import cost, meeting_all, prune, spare_rules
from webfoot.extraction.values.rules.voting import Definition, ShortRule
from webfoot.extraction.values.settings import SETTINGS

_PLENTY = 30  # With so many values, a constraint that only one of them meets is left out.


class Boundary:
    """The `Training` of one side of one slot. A definition is a set of constraints, as bits."""

    def __init__(self, training: TrainingSet, answers: Sequence[Answer], negatives: int, side: Side) -> None:
        self.training, self.negatives, self.side = training, negatives, side
        ranked = [(rank, answer, units) for answer in answers for rank, units in enumerate(answer.occurrences)]
        ranked.sort(key=lambda one: one[0])
        self.answers = [answer for _, answer, _ in ranked]
        """The answer that each seed is an occurrence of."""
        edges = [units[0 if side == "first" else -1] for _, _, units in ranked]
        self.constraints, self.seeds = training.descriptions(edges, 1 if len(answers) < _PLENTY else 2)
        seeds_of = defaultdict(list)
        for seed, answer in zip(self.seeds, self.answers, strict=True):
            seeds_of[answer].append(seed)
        self._twins = {seed: twins for twins in seeds_of.values() for seed in twins}

    def similarity(self, definition: int, seed: int) -> float:
        return (self.unify(definition, seed) or 0).bit_count()

    def unify(self, definition: int, seed: int) -> int | None:
        """Two occurrences of one value are not unified: they have its words in common, and no other value will."""
        for twin in self._twins[seed]:
            if twin & definition == definition:
                return None
        return definition & seed

    def test(self, definition: int) -> Tested[int]:
        covered = sum(1 << number for number, seed in enumerate(self.seeds) if seed & definition == definition)
        constraints = map(self.constraints.__getitem__, members(definition))
        errors = meeting_all(constraints, self.training.meeting, self.negatives).bit_count()
        if self.side == "first" and self.training.grain in ("runs", ELEMENTS):
            # Each of a value's places in a template deserves a definition of its own.
            errors += covered.bit_count() - len(self._answers_of(covered))
        return Tested(definition, covered, errors)

    def induce(self, limit: int) -> tuple[Definition, ...]:
        """At most `limit` definitions, the widest first. Each is weighed on the answers that wider ones leave."""
        total = len(set(self.answers))
        definitions: list[Definition] = []
        answered: set[Answer] = set()
        for tested in self._cover(total, limit):
            answers = self._answers_of(tested.covered)
            steady = definitions and len(answers) > SETTINGS.steady_share * definitions[0].coverage
            right = len(answers if steady else answers - answered)
            if right == 1 and self._explains(definitions, total):
                continue
            if right and len(definitions) < limit:
                weight = right / (right + tested.errors + 1) * (total + 1) / total
                weight *= 1 if answers - answered else SETTINGS.second_place
                negatives = self.negatives & ~self._mislabelled(tested)
                rules = self._rules(tested, negatives)
                if any(tuple(rules) == earlier.rules for earlier in definitions):
                    continue  # It would count as a second witness.
                spare = () if definitions or not self.training.marked_up else self._spare(tested, negatives, rules)
                definitions.append(Definition(tuple(rules), round(weight, 2), len(answers), tested.errors, spare))
                answered |= answers
        return tuple(definitions)

    def _explains(self, definitions: list[Definition], total: int) -> bool:
        """Whether the widest definition errs once for each label that it leaves, which are then the wrong ones."""
        return any(0 < total - widest.coverage <= widest.errors for widest in definitions[:1])

    def _answers_of(self, covered: int) -> set[Answer]:
        return {self.answers[number] for number in members(covered)}

    def _cover(self, total: int, limit: int) -> list[Tested[int]]:
        """Cover strictly, unless that shatters a few examples which one bad label would explain."""
        # In markup no missing label shows as a wrong end, so an end may not err at all.
        tolerance = 0.0 if self.side == "last" and self.training.marked_up else SETTINGS.tolerance
        found = cover(self, tolerance, max_seeds=3 * limit)
        widest = found[0].coverage if found else 0
        if self.side == "first" and 2 < total < 1 / tolerance and widest < total - 1:
            lenient = cover(self, 1 / total, max_seeds=3 * limit)
            found = lenient if lenient and lenient[0].coverage >= total - 1 else found
        return found or cover(self, SETTINGS.last_tolerance, max_seeds=limit)

    def _costs(self, tested: Tested[int]) -> tuple[dict[Constraint, float], list[Constraint]]:
        """The cost of each of a definition's constraints, and those that every rule keeps."""
        texts = len({answer.text for answer in self._answers_of(tested.covered)})
        constraints = map(self.constraints.__getitem__, members(tested.definition))
        costs = {constraint: cost(constraint, self.side, texts) for constraint in constraints}
        edge = "starts_text" if self.side == "first" else "ends_text", "yes"
        return costs, [edge] if edge in costs else []

    def _spare(self, tested: Tested[int], negatives: int, rules: list[ShortRule]) -> tuple[tuple[Constraint, ...], ...]:
        errors = tested.errors + SETTINGS.tolerance * tested.coverage
        spare = spare_rules(*self._costs(tested), self.training.meeting, negatives, errors)
        return tuple(one for one in spare if one and not any(set(one) == set(rule.constraints) for rule in rules))

    def _rules(self, tested: Tested[int], negatives: int) -> list[ShortRule]:
        costs, kept = self._costs(tested)
        rules = prune(costs, kept, self.training.meeting, negatives)
        return rules if rules[0].constraints or self.side == "first" else [ShortRule(self._own_end(costs), 1.0)]

    def _own_end(self, constraints: dict[Constraint, float]) -> tuple[Constraint, ...]:
        """No value went on past its first text node, but the next long text or list item may have markup inside."""
        answers = set(self.answers)
        if not any(letter.isalpha() for answer in answers for letter in answer.text):
            return ()
        if len(answers) <= len(self.training.pages) and any(
            len(answer.text.split()) <= SETTINGS.short_value for answer in answers
        ):
            return ()
        return tuple(
            ("ends_tag", tag) for name, tag in constraints if name == "tag" and ("ends_tag", tag) in constraints
        )

    def _mislabelled(self, tested: Tested[int]) -> int:
        """The few units of other pages that the best rules would take, were they learned from the covered pages alone.

        Their labels are probably wrong or missing, and rules that avoid them would do so by accident.
        """
        answers = self._answers_of(tested.covered)
        pages = {answer.page for answer in answers}
        if self.side == "last" or not SETTINGS.trusted_share < len(pages) / len(self.training.pages) < 1:
            return 0
        covered = self.training.units_of(pages)
        constraints = (one for rule in self._rules(tested, self.negatives & covered)[:4] for one in rule.constraints)
        suspects = meeting_all(constraints, self.training.meeting, self.negatives & ~covered)
        return suspects if 2 * suspects.bit_count() <= len(answers) else 0
