"""The cue table: a weight for each constraint, which carries running text, where no short rule is always right.

Units are held in windows of 32. Row `w` of a `Packed` array has, for each constraint, the units of window `w` that
meet it, as the bits of one number.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np
from numpy.typing import NDArray

from webfoot.extract.values.chain import Array, Chain
from webfoot.extract.values.features import FEATURES, Constraint
from webfoot.extract.values.index import Corpus, Index, by_feature

Packed = NDArray[np.uint32]

PARTS = ("start", "inside", "end")
SEQUENCE = ("after_slot", "right_after_slot", "first_on_page")
Table = dict[str, dict[str, dict[str, dict[str, float]]]]
"""Weights by slot, part, feature and value."""

WINDOW = Corpus.STRIDE
_ALWAYS = ("always", "yes")


@dataclass(frozen=True, eq=False)
class Cues:
    slots: Sequence[str]
    constraints: Sequence[Constraint]
    weights: Array
    """A row for each constraint and a last one that always counts; a column for each of `PARTS` and each slot."""
    order: Array
    """A column for each slot. The rows: after each slot, right after each slot, and first on the page."""

    def read(self, index: Index) -> dict[str, tuple[list[float], list[float]]]:
        """For each slot and unit, the probability that a value starts there, and that one which got there ends."""
        met = sorted((self._rows[constraint], units) for constraint, units in index.each_meeting(self._wanted))
        met.append((-1, index.everything))
        packed, weights = pack([units for _, units in met], index.size), self.weights[[row for row, _ in met]]
        scores = np.vstack([unpack(packed[w : w + 64]).T @ weights for w in range(0, len(packed), 64)])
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
    def from_table(cls, table: Table) -> "Cues":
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
    def _rows(self) -> dict[Constraint, int]:
        return {constraint: row for row, constraint in enumerate(self.constraints)}

    @cached_property
    def _wanted(self) -> dict[str, set[str]]:
        return by_feature(self.constraints)

    @cached_property
    def _chain(self) -> Chain:
        return Chain(len(self.slots))


def _sequence(slots: Sequence[str]) -> list[Constraint]:
    """The names of the rows of `Cues.order`."""
    return [*product(SEQUENCE[:2], slots), (SEQUENCE[2], "yes")]


def pack(sets: Sequence[int], size: int) -> Packed:
    windows = -(-size // WINDOW)
    rows = b"".join(units.to_bytes(4 * windows, "little") for units in sets)
    return np.frombuffer(rows, "<u4").reshape(len(sets), windows).T


def unpack(packed: Packed) -> Array:
    """Constraints x units, of zeros and ones."""
    return np.unpackbits(np.ascontiguousarray(packed.T).view(np.uint8), axis=1, bitorder="little").astype(np.float32)
