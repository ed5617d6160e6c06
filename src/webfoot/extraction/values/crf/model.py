"""The weights of the CRF, one for each constraint that it knows, and their use on a page."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, product

import numpy as np

from webfoot.extraction.values.crf.inference import Array, Chain
from webfoot.extraction.values.features.index import UnitIndex
from webfoot.extraction.values.features.matrix import WINDOW, Catalogue, catalogue_of, unpack
from webfoot.extraction.values.features.stretches import Numbers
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

    def read(self, index: UnitIndex, also: tuple[Constraint, ...] = ()) -> dict[str, tuple[list[float], list[float]]]:
        """For each slot and unit, the probability that a value starts there, and that one which got there ends.

        The constraints `also` are evaluated in the same pass, at next to no cost, and the index remembers them.
        """
        catalogue, renumbering, weights, others = self._table(also)
        entries, windows = catalogue.entries(index, renumbering), -(-index.size // WINDOW)
        index.remember(dict(zip(others.values(), entries.units(np.array(list(others), np.intp), windows), strict=True)))
        scores = self.weights[-1] + np.vstack(
            [
                unpack(entries.bits[a:b]).T @ weights.take(entries.rows[a:b], axis=0)
                for a, b in pairwise(entries.bounds(windows))
            ]
        )
        chain = self._chain
        states = chain.marginals(scores[: index.size, None], self.order, chain.before[None])[:, 0]
        starts, ends = states @ chain.opening, states @ chain.closing / (states @ chain.inside + 1e-300)
        return dict(zip(self.slots, zip(starts.T.tolist(), ends.T.tolist(), strict=True), strict=True))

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

    def _table(self, also: tuple[Constraint, ...]) -> tuple[Catalogue, Numbers, Array, dict[int, Constraint]]:
        """A catalogue with the renumbering from its rows to ours, their weights, and the rows of `also`."""
        if also not in self._tables:
            rows = {one: row for row, one in enumerate(dict.fromkeys([*self.constraints, *also]))}
            catalogue = catalogue_of(list(rows))
            weights = np.zeros((len(rows), self.weights.shape[1]), np.float32)
            weights[: len(self.constraints)] = self.weights[:-1]
            renumbering = catalogue.renumbering(np.array(list(map(catalogue.row, rows)), np.intp))
            self._tables[also] = catalogue, renumbering, weights, dict(sorted((rows[one], one) for one in also))
        return self._tables[also]

    @cached_property
    def _tables(self) -> dict[tuple[Constraint, ...], tuple[Catalogue, Numbers, Array, dict[int, Constraint]]]:
        return {}

    @cached_property
    def _chain(self) -> Chain:
        return Chain(len(self.slots))


def _sequence(slots: Sequence[str]) -> list[Constraint]:
    """The names of the rows of `Crf.order`."""
    return [*product(SEQUENCE[:2], slots), (SEQUENCE[2], "yes")]
