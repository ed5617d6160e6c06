"""CRYSTAL's bottom-up covering: seed, unify, test, cover.

A definition is a set of constraints, in whatever form its `Training` likes. Each positive example has a seed, the most
specific definition that covers it. Sets of examples are integers, in which bit `i` stands for `seeds[i]`.
"""

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

D = TypeVar("D")

NEIGHBOURS = 5
"""How many of the nearest examples are tried before a definition counts as finished."""


@dataclass(frozen=True, slots=True)
class Tested(Generic[D]):
    """A definition and how it fares on the training pages."""

    definition: D
    covered: int
    """The positive examples that it extracts, as bits."""
    errors: int
    """How many wrong extractions it makes."""

    @property
    def coverage(self) -> int:
        return self.covered.bit_count()

    @property
    def error_rate(self) -> float:
        return self.errors / (self.errors + self.coverage or 1)


class Training(Protocol[D]):
    """What induction needs to know about one concept's definitions."""

    @property
    def seeds(self) -> Sequence[D]:
        """The most specific definition of each positive example."""

    def similarity(self, definition: D, seed: D) -> float:
        """Higher when fewer constraints must be relaxed to unify the two."""

    def unify(self, definition: D, seed: D) -> D | None:
        """The most specific definition that covers both, or None if there is none."""

    def test(self, definition: D) -> Tested[D]:
        """Apply the definition to all the training instances."""


def cover(
    training: Training[D], tolerance: float, min_coverage: int = 1, max_seeds: int | None = None
) -> list[Tested[D]]:
    """Generalise uncovered examples, at most `max_seeds` of them, and return the definitions, widest first.

    A definition that covers fewer than `min_coverage` examples or errs beyond the tolerance is dropped.
    """
    definitions = []
    uncovered = (1 << len(training.seeds)) - 1
    tried = 0
    while uncovered and tried != max_seeds:
        number = next(members(uncovered))
        uncovered ^= 1 << number
        tried += 1
        best = generalize(training.seeds[number], training, tolerance, uncovered)
        if best.coverage >= min_coverage and best.error_rate <= tolerance:
            definitions.append(best)
            uncovered &= ~best.covered
    return sorted(definitions, key=lambda tested: (-tested.coverage, tested.errors))


def generalize(seed: D, training: Training[D], tolerance: float, uncovered: int) -> Tested[D]:
    """Relax `seed` toward its nearest uncovered neighbours while it stays within the error tolerance."""
    best = training.test(seed)
    while wider := next(_relaxations(best, training, tolerance, uncovered & ~best.covered), None):
        best = wider
    return best


def _relaxations(tested: Tested[D], training: Training[D], tolerance: float, among: int) -> Iterator[Tested[D]]:
    seeds = (training.seeds[number] for number in members(among))
    for seed in heapq.nlargest(NEIGHBOURS, seeds, key=lambda seed: training.similarity(tested.definition, seed)):
        if (unified := training.unify(tested.definition, seed)) is not None:
            wider = training.test(unified)
            if wider.coverage > tested.coverage and wider.error_rate <= tolerance:
                yield wider


def members(bits: int) -> Iterator[int]:
    """The numbers of the bits that are set, from the lowest.

    >>> list(members(0b10110))
    [1, 2, 4]
    """
    digits = f"{bits:b}"
    last = len(digits) - 1
    place = len(digits)
    while (place := digits.rfind("1", 0, place)) >= 0:
        yield last - place
