"""The cue table: a weight for each constraint, which carries running text, where no short rule is always right.

The weights are those of a linear-chain conditional random field. Each slot has five states: the first, an inner, the
last and the only unit of a value, and the stretch after it. A last state stands for the stretch before any value.

Units are held in windows of 32. Row `w` of a `packed` array has, for each constraint, the units of window `w` that
meet it, as the bits of one number.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np
from numpy.typing import NDArray

from webfoot.extract.values.features import FEATURES, Constraint
from webfoot.extract.values.index import Corpus, Index, by_feature
from webfoot.extract.values.tune import T

Array = NDArray[np.floating]
Packed = NDArray[np.uint32]

PARTS = ("start", "inside", "end")
SEQUENCE = ("after_slot", "right_after_slot", "first_on_page")
Table = dict[str, dict[str, dict[str, dict[str, float]]]]
"""Weights by slot, part, feature and value."""

_FIRST, _INNER, _LAST, _ONLY, _AFTER = range(5)
_ALWAYS = ("always", "yes")
_WINDOW = Corpus.STRIDE
_BATCH = T("BATCH", 16)
_EPOCHS = T("EPOCHS", 12)
_STEPS = (T("MINSTEPS", 80), T("MAXSTEPS", 1200))
_RATE = T("RATE", 0.2)
_DROPOUT = T("DROP", 0.5)
_SMALLEST = T("SMALL", 0.1)


class Chain:
    """How the states of some slots follow each other."""

    def __init__(self, slots: int) -> None:
        def states(*kinds: int) -> Array:
            """A column for each slot, which marks its states of these kinds."""
            return np.vstack([np.kron(np.eye(slots), np.isin(range(5), kinds)[:, None]), np.zeros(slots)])

        self.opening, self.closing = states(_FIRST, _ONLY), states(_LAST, _ONLY)
        self.inside = states(_FIRST, _INNER, _LAST, _ONLY)
        self.parts = np.hstack([self.opening, self.inside, self.closing])
        self.before = np.eye(5 * slots + 1)[-1]
        behind = states(_LAST, _ONLY, _AFTER)
        self.sources = np.column_stack([behind, self.closing, self.before])
        self.allowed = (
            states(_FIRST, _INNER) @ states(_INNER, _LAST).T
            + behind @ states(_AFTER).T
            + np.outer(behind.sum(1) + self.before, self.opening.sum(1))
            + np.diag(self.before)
        )

    def posteriors(self, scores: Array, order: Array, previous: Array) -> tuple[Array, Array]:
        """The probability of each state at each unit, and how often each state is expected to follow each other.

        `scores` is units x sequences x parts, and `previous` the state before each sequence.
        """
        moves = self.allowed * np.exp(self.sources @ order @ self.opening.T)
        fits = np.exp(np.clip(scores @ self.parts.T, -40, 40))
        forward, ones = np.empty((len(fits) + 1, *previous.shape)), np.ones((len(moves), 1))
        forward[0] = previous
        for unit, fit in enumerate(fits):
            reached = forward[unit] @ moves * fit
            total = reached @ ones
            forward[unit + 1] = reached / total
            fit /= total
        backward = np.ones_like(forward)
        for unit in reversed(range(len(fits))):
            fits[unit] *= backward[unit + 1]
            backward[unit] = fits[unit] @ moves.T
        pairs = forward[:-1].reshape(-1, len(moves)).T @ fits.reshape(-1, len(moves))
        return (forward * backward)[1:], pairs * moves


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
        packed, weights = _pack([units for _, units in met], index.size), self.weights[[row for row, _ in met]]
        scores = np.vstack([_unpack(packed[w : w + 64]).T @ weights for w in range(0, len(packed), 64)])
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


def _pack(sets: Sequence[int], size: int) -> Packed:
    windows = -(-size // _WINDOW)
    rows = b"".join(units.to_bytes(4 * windows, "little") for units in sets)
    return np.frombuffer(rows, "<u4").reshape(len(sets), windows).T


def _unpack(packed: Packed) -> Array:
    """Constraints x units, of zeros and ones."""
    return np.unpackbits(np.ascontiguousarray(packed.T).view(np.uint8), axis=1, bitorder="little").astype(np.float32)


def fit(corpus: Corpus, constraints: Sequence[Constraint], values: dict[str, list[range]]) -> Cues:
    """Learn from the units of each slot's values, by Adagrad on a few windows at a time.

    Each step hides some constraints, so that no single one is relied on. The result is the mean of the later steps.
    """
    chain = Chain(len(values))
    packed = np.ascontiguousarray(
        _pack([*map(corpus.meeting.__getitem__, constraints), corpus.everything], corpus.size)
    )
    states = _true_states(corpus, list(values.values()))
    busy = chain.inside.any(1)[states[:, 1:]].any(1)
    chances = np.where(busy, 1.0, min(1.0, T("NEG", 2.0) * busy.sum() / max((~busy).sum(), 1)))
    steps = int(np.clip(_EPOCHS * chances.sum() / _BATCH, *_STEPS))
    random = np.random.default_rng(0)
    weights = _Adagrad(packed.shape[1], chain.parts.shape[1])
    scales = np.array(
        [[(T("PIV", 1.5) / FEATURES[name].cost) ** T("PRIOR", 1.0)] for name, _ in constraints] + [[1]], np.float32
    )
    order = _Adagrad(chain.sources.shape[1], len(values))
    for step, batch in enumerate(random.choice(len(packed), (steps, _BATCH), p=chances / chances.sum())):
        shown = packed[batch] * (random.random((_BATCH, packed.shape[1]), np.float32) >= _DROPOUT)
        shown[:, -1] = packed[batch, -1]
        rows = np.flatnonzero(shown.any(0))
        met = _unpack(shown[:, rows])
        met[-1] *= 1 - _DROPOUT
        scores = (met.T @ weights.now[rows]).reshape(_BATCH, _WINDOW, -1).swapaxes(0, 1) / (1 - _DROPOUT)
        truth = np.eye(len(chain.before))[states[batch].T]
        real = met[-1].reshape(_BATCH, _WINDOW).T[..., None] > 0
        scores = np.where(real, scores, -20.0)
        expected, pairs = chain.posteriors(scores, order.now, truth[0])
        misses = (truth[1:] - expected) @ chain.parts
        weights.climb(rows, met @ misses.swapaxes(0, 1).reshape(_BATCH * _WINDOW, -1).astype(np.float32), scales[rows])
        true_pairs = truth[:-1].reshape(-1, len(pairs)).T @ truth[1:].reshape(-1, len(pairs))
        order.climb(slice(None), chain.sources.T @ (true_pairs - pairs) @ chain.opening, T("ORATE", 2.0))
        if 2 * step >= steps and step % 4 == 0:
            weights.remember()
            order.remember()
    table = weights.mean()
    table[:-1][np.abs(table[:-1]) < _SMALLEST] = 0
    kept = sorted(np.flatnonzero(table[:-1].any(1)).tolist(), key=constraints.__getitem__)
    return Cues(list(values), [constraints[row] for row in kept], table[[*kept, -1]], order.mean())


class _Adagrad:
    def __init__(self, rows: int, columns: int) -> None:
        self.now = np.zeros((rows, columns), np.float32)
        self._squares = np.full_like(self.now, T("EPS", 1.0))
        self._sum, self._count = np.zeros((rows, columns)), 0

    def climb(self, rows: NDArray[np.intp] | slice, gradient: Array, pace: float = 1.0) -> None:
        self._squares[rows] += gradient**2
        self.now[rows] += pace * _RATE * gradient / np.sqrt(self._squares[rows])

    def remember(self) -> None:
        self._sum += self.now
        self._count += 1

    def mean(self) -> Array:
        return (self._sum / self._count).round(2)


def _true_states(corpus: Corpus, values: list[list[range]]) -> NDArray[np.intp]:
    """A row for each window: the state before it, then those of its units. Of overlapping values the first counts."""
    before = 5 * len(values)
    states = np.full(corpus.size, before)
    page_ends, taken = iter(corpus.bases), 0
    page_end = 0
    for start, stop, slot in sorted((one.start, one.stop, 5 * n) for n, spans in enumerate(values) for one in spans):
        while page_end <= start:
            page_end = next(page_ends)
        if start >= taken:
            states[start:stop], states[stop:page_end], taken = slot + _INNER, slot + _AFTER, stop
            states[start], states[stop - 1] = (slot + _FIRST, slot + _LAST) if stop - start > 1 else [slot + _ONLY] * 2
    previous = np.roll(states, 1)
    previous[[base for base in corpus.bases if base < corpus.size]] = before
    return np.column_stack([previous[::_WINDOW], states.reshape(-1, _WINDOW)])
