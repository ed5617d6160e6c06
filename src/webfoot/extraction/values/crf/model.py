"""The CRF: a weight for each constraint, which carries running text, where no short rule is always right."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, product

import numpy as np

from webfoot.extraction.values.crf.inference import Array, Chain
from webfoot.extraction.values.features.index import UnitIndex
from webfoot.extraction.values.features.matrix import WINDOW, Catalogue, Numbers, catalogue_of, unpack
from webfoot.extraction.values.features.table import FEATURES, Constraint

PARTS = ("start", "inside", "end")
SEQUENCE = ("after_slot", "right_after_slot", "first_on_page")
Table = dict[str, dict[str, dict[str, dict[str, float]]]]
"""Weights by slot, part, feature and value."""

_ALWAYS = ("always", "yes")


@dataclass(frozen=True, eq=False)
class Crf:
    slots: Sequence[str]
    constraints: Sequence[Constraint]
    weights: Array
    """A row for each constraint and a last one that always counts; a column for each of `PARTS` and each slot."""
    order: Array
    """A column for each slot. The rows: after each slot, right after each slot, and first on the page."""

    def read(self, index: UnitIndex) -> dict[str, tuple[list[float], list[float]]]:
        """For each slot and unit, the probability that a value starts there, and that one which got there ends."""
        catalogue, renumbering = self._catalogue
        entries = catalogue.entries(index, renumbering)
        bounds, weights = entries.bounds(-(-index.size // WINDOW)), self._single_precision
        scores = weights[-1] + np.vstack(
            [unpack(entries.bits[a:b]).T @ weights.take(entries.rows[a:b], axis=0) for a, b in pairwise(bounds)]
        )
        chain = self._chain
        states = chain.posteriors(scores[: index.size, None], self.order, chain.before[None])[0][:, 0]
        starts, ends = states @ chain.opening, states @ chain.closing / (states @ chain.inside + 1e-300)
        return {slot: (starts[:, n].tolist(), ends[:, n].tolist()) for n, slot in enumerate(self.slots)}

    def strongest(self, slot: str, count: int) -> list[Constraint]:
        """The constraints that speak most for a start of the slot."""
        weights = self.weights[:-1, self.slots.index(slot)]
        return [self.constraints[row] for row in np.argsort(-weights, kind="stable")[:count]]

    def to_table(self) -> Table:
        table: Table = {slot: {part: {} for part in PARTS} for slot in self.slots}
        for names, weights in ([*self.constraints, _ALWAYS], self.weights), (_sequence(self.slots), self.order):
            for row, column in zip(*np.nonzero(weights), strict=True):
                (name, value), (part, slot) = names[row], divmod(column, len(self.slots))
                table[self.slots[slot]][PARTS[part]].setdefault(name, {})[value] = float(weights[row, column])
        return table

    @classmethod
    def from_table(cls, table: Table) -> "Crf":
        slots = list(table)
        rows: dict[Constraint, Array] = defaultdict(lambda: np.zeros(len(PARTS) * len(slots)))
        for number, parts in enumerate(table.values()):
            for part, features in parts.items():
                for name, weights in features.items():
                    for value, weight in weights.items():
                        rows[name, value][PARTS.index(part) * len(slots) + number] = weight
        constraints = sorted(one for one in rows if one[0] in FEATURES)
        order = np.array([rows[one][: len(slots)] for one in _sequence(slots)])
        return cls(slots, constraints, np.array([rows[one] for one in [*constraints, _ALWAYS]]), order)

    @cached_property
    def _catalogue(self) -> tuple[Catalogue, Numbers]:
        """With the renumbering from its rows to those of `weights`."""
        catalogue = catalogue_of(self.constraints)
        return catalogue, catalogue.renumbering(np.array(list(map(catalogue.row, self.constraints)), np.intp))

    @cached_property
    def _single_precision(self) -> Array:
        return self.weights.astype(np.float32)

    @cached_property
    def _chain(self) -> Chain:
        return Chain(len(self.slots))


def _sequence(slots: Sequence[str]) -> list[Constraint]:
    """The names of the rows of `Crf.order`."""
    return [*product(SEQUENCE[:2], slots), (SEQUENCE[2], "yes")]
