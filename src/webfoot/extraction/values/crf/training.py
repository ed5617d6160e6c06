"""Learning the CRF, by Adagrad on a few windows of units at a time."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from webfoot.extraction.values.crf.inference import AFTER, FIRST, INNER, LAST, ONLY, STATES, Array, Chain
from webfoot.extraction.values.crf.model import Crf
from webfoot.extraction.values.features.matrix import WINDOW, Numbers, unpack
from webfoot.extraction.values.features.table import FEATURES
from webfoot.extraction.values.features.training_set import TrainingSet

_BATCH = 16
_EPOCHS = 12
_STEPS = 96, 1200  # The fewest and the most.
_RATE = 0.2  # For a feature of cost 1. Dearer ones learn more slowly, and so count only where cheap ones fail.
_ORDER_RATE = 0.4
_SHOWN = 0.4  # The share of constraints that a window shows in a step, so that no single one is relied on.
_IDLE = 2.0  # How many windows without a value are drawn for each window with one, at most.
_SMALLEST = 0.05  # Smaller weights are dropped halfway, so that the others can make up for them.
_SETTLED = 0.65  # The share of the steps after which the weights count toward the result.
_CAUTION = 3.0  # Adagrad's sum of squares at the start, which keeps the first steps short.


class _Weights:
    """Weights that climb by Adagrad and keep their own mean."""

    def __init__(self, rates: Sequence[float], columns: int) -> None:
        self.now = np.zeros((len(rates), columns), np.float32)
        self._rates = np.repeat(np.array(rates, np.float32)[:, None], columns, axis=1)
        self._squares = np.full_like(self.now, _CAUTION)
        self._sum, self._count = np.zeros(self.now.shape), 0

    def climb(self, rows: Numbers | slice, gradient: Array) -> None:
        self._squares[rows] = squares = self._squares[rows] + gradient**2
        self.now[rows] += self._rates[rows] * gradient / np.sqrt(squares)

    def thin(self) -> None:
        """Fix the small weights at zero, but for those of the last row."""
        small = np.abs(self.now) < _SMALLEST
        small[-1] = False
        self.now[small] = self._rates[small] = 0

    def remember(self) -> None:
        self._sum += self.now
        self._count += 1

    def mean(self) -> Array:
        return (self._sum / self._count).round(2)


def fit(training: TrainingSet, rows: Numbers, values: dict[str, list[range]]) -> Crf:
    """Learn from the units of each slot's values. The result is the mean of the later steps."""
    chain, states = Chain(len(values)), _true_states(training, list(values.values()))
    constraints = list(map(training.catalogue.constraint, rows.tolist()))
    entries = training.entries.renumbered(training.catalogue.renumbering(rows))
    bounds, present = entries.bounds(len(states)), training.in_windows(training.everything)
    weights = _Weights([_RATE / FEATURES[name].cost for name, _ in constraints] + [_RATE / 1.5], chain.parts.shape[1])
    order = _Weights([_ORDER_RATE] * chain.sources.shape[1], len(values))
    random = np.random.default_rng(0)
    batches = _batches(chain.inside.sum(axis=1)[states[:, 1:]].sum(axis=1) > 0, random)
    for step, batch in enumerate(batches):
        shown = [np.flatnonzero(random.random(bounds[w + 1] - bounds[w]) < _SHOWN) + bounds[w] for w in batch.tolist()]
        met = [(entries.rows[own], unpack(entries.bits[own])) for own in shown]
        _step(chain, weights, order, met, unpack(present[batch]).T[..., None], states[batch])
        if step == len(batches) // 2:
            weights.thin()
        if step >= _SETTLED * len(batches) and step % 2 == 0:
            weights.remember()
            order.remember()
    table = weights.mean()
    kept = sorted(np.flatnonzero(table[:-1].any(axis=1)).tolist(), key=constraints.__getitem__)
    return Crf(list(values), [constraints[row] for row in kept], table[[*kept, -1]], order.mean())


def _batches(busy: NDArray[np.bool_], random: np.random.Generator) -> Numbers:
    """The windows of each step. `busy` marks those that hold part of a value."""
    chances = np.where(busy, 1.0, min(1.0, _IDLE * busy.sum() / max((~busy).sum(), 1)))
    steps = int(np.clip(_EPOCHS * chances.sum() / _BATCH, *_STEPS))
    # In rounds, so that no window comes up more often than its like.
    rounds, phases = range(int(steps * _BATCH / chances.sum()) + 2), random.random(len(busy))
    drawn = [random.permutation(np.flatnonzero((phases + n * chances) % 1 < chances)) for n in rounds]
    return np.resize(np.concatenate(drawn), (steps, _BATCH))


def _step(
    chain: Chain, weights: _Weights, order: _Weights, met: list[tuple[Numbers, Array]], present: Array, states: Numbers
) -> None:
    """Make the true states likelier. `met` has each window's rows and their units; `present` the units that exist."""
    scores = np.stack([units.T @ weights.now.take(rows, axis=0) for rows, units in met], axis=1)
    scores = np.where(present > 0, scores / _SHOWN + weights.now[-1], -20.0)
    truth = np.eye(len(chain.before))[states.T]
    expected, pairs = chain.posteriors(scores, order.now, truth[0])
    misses = ((truth[1:] - expected) @ chain.parts * present).astype(np.float32)
    touched = np.zeros(len(weights.now), np.intp)
    touched[np.concatenate([rows for rows, _ in met])] = touched[-1] = 1
    places = np.cumsum(touched) - 1
    gradient = np.zeros((places[-1] + 1, misses.shape[-1]), np.float32)
    for number, (rows, units) in enumerate(met):
        own = places[rows]
        gradient[own] = gradient.take(own, axis=0) + units @ misses[:, number]
    gradient[-1] = _SHOWN * misses.sum(axis=(0, 1))
    weights.climb(np.flatnonzero(touched), gradient)
    true_pairs = truth[:-1].reshape(-1, len(pairs)).T @ truth[1:].reshape(-1, len(pairs))
    order.climb(slice(None), chain.sources.T @ (true_pairs - pairs) @ chain.opening)


def _true_states(training: TrainingSet, values: list[list[range]]) -> Numbers:
    """A row for each window: the state before it, then those of its units. Of overlapping values the first counts."""
    before = STATES * len(values)
    states = np.full(training.size, before)
    page_ends, taken = iter(training.bases), 0
    page_end = 0
    for start, stop, slot in sorted(
        (one.start, one.stop, STATES * n) for n, spans in enumerate(values) for one in spans
    ):
        while page_end <= start:
            page_end = next(page_ends)
        if start >= taken:
            states[start:stop], states[stop:page_end], taken = slot + INNER, slot + AFTER, stop
            states[start], states[stop - 1] = (slot + FIRST, slot + LAST) if stop - start > 1 else [slot + ONLY] * 2
    previous = np.roll(states, 1)
    previous[[base for base in training.bases if base < training.size]] = before
    return np.column_stack([previous[::WINDOW], states.reshape(-1, WINDOW)])
