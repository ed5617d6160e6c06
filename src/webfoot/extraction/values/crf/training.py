"""Training the CRF: Adagrad with feature dropout, on a few windows of units at a time."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from webfoot.extraction.values.crf.inference import AFTER, FIRST, INNER, LAST, ONLY, STATES, Array, Chain
from webfoot.extraction.values.crf.model import Crf
from webfoot.extraction.values.features.matrix import WINDOW, unpack
from webfoot.extraction.values.features.stretches import Numbers
from webfoot.extraction.values.features.table import FEATURES
from webfoot.extraction.values.features.training_set import TrainingSet
from webfoot.extraction.values.settings import SETTINGS

_BATCH = 16  # Windows in one step.


class _Weights:
    """Weights that climb by Adagrad and keep their own mean."""

    def __init__(self, rates: Sequence[float], columns: int) -> None:
        self.now = np.zeros((len(rates), columns), np.float32)
        self._rates = np.repeat(np.array(rates, np.float32)[:, None], columns, axis=1)
        self._squares = np.full_like(self.now, SETTINGS.crf_caution)
        self._sum, self._count = np.zeros(self.now.shape), 0

    def climb(self, rows: Numbers | slice, gradient: Array) -> None:
        self._squares[rows] = squares = self._squares[rows] + gradient**2
        self.now[rows] += self._rates[rows] * gradient / np.sqrt(squares)

    def thin(self) -> None:
        """Fix the small weights at zero, but for those of the last row."""
        small = np.abs(self.now) < SETTINGS.crf_smallest
        small[-1] = False
        self.now[small] = self._rates[small] = 0

    def remember(self) -> None:
        self._sum += self.now
        self._count += 1

    def mean(self) -> Array:
        return self._sum / self._count


def fit(training: TrainingSet, rows: Numbers, values: dict[str, list[range]]) -> Crf:
    """Learn from the units of each slot's values. The result is the mean of the later steps."""
    chain, states = Chain(len(values)), _true_states(training, list(values.values()))
    constraints = list(map(training.catalogue.constraint, rows.tolist()))
    entries = training.entries.renumbered(training.catalogue.renumbering(rows))
    bounds, present = entries.bounds(len(states)), training.in_windows(training.everything)
    weights = _Weights(
        [SETTINGS.crf_rate / FEATURES[name].cost for name, _ in constraints] + [SETTINGS.crf_rate / 1.5],
        chain.parts.shape[1],
    )
    order = _Weights([2 * SETTINGS.crf_rate] * chain.sources.shape[1], len(values))
    random = np.random.default_rng(0)
    batches = _batches(chain.inside.sum(axis=1)[states[:, 1:]].sum(axis=1) > 0, present > 0, random)
    for step, batch in enumerate(batches):
        shown = [
            np.flatnonzero(random.random(bounds[w + 1] - bounds[w]) < SETTINGS.crf_shown) + bounds[w]
            for w in batch.tolist()
        ]
        met = [(entries.rows[own], unpack(entries.bits[own])) for own in shown]
        _step(chain, weights, order, met, unpack(present[batch]).T[..., None], states[batch])
        if step == len(batches) // 2:
            weights.thin()
        if step >= SETTINGS.crf_settled * len(batches) and step % 2 == 0:
            weights.remember()
            order.remember()
    table = (SETTINGS.crf_softening * weights.mean()).round(2)
    kept = sorted(np.flatnonzero(table[:-1].any(axis=1)).tolist(), key=constraints.__getitem__)
    return Crf(list(values), [constraints[row] for row in kept], table[[*kept, -1]], order.mean().round(2))


def _batches(busy: NDArray[np.bool_], present: NDArray[np.bool_], random: np.random.Generator) -> Numbers:
    """The windows of each step. `busy` marks those that hold part of a value, `present` any units."""
    chances = np.where(busy, 1.0, present * min(1.0, SETTINGS.crf_idle * busy.sum() / max((present & ~busy).sum(), 1)))
    steps = int(np.clip(SETTINGS.crf_epochs * chances.sum() / _BATCH, *SETTINGS.crf_steps))
    # In rounds, so that no window comes up more often than its like.
    rounds, phases = range(int(steps * _BATCH / chances.sum()) + 2), random.random(len(busy))
    drawn = [random.permutation(np.flatnonzero((phases + n * chances) % 1 < chances)) for n in rounds]
    return np.resize(np.concatenate(drawn), (steps, _BATCH))


def _step(
    chain: Chain, weights: _Weights, order: _Weights, met: list[tuple[Numbers, Array]], present: Array, states: Numbers
) -> None:
    """Make the true states likelier. `met` has each window's rows and their units; `present` the units that exist."""
    scores = np.stack([units.T @ weights.now.take(rows, axis=0) for rows, units in met], axis=1)
    scores = np.where(present > 0, scores / SETTINGS.crf_shown + weights.now[-1], -20.0)
    truth = np.eye(len(chain.before))[states.T]
    expected, pairs = chain.expectations(scores, order.now, truth[0])
    misses = ((truth[1:] - expected) @ chain.parts * present).astype(np.float32)
    touched = np.zeros(len(weights.now), np.intp)
    touched[np.concatenate([rows for rows, _ in met])] = touched[-1] = 1
    places = np.cumsum(touched) - 1
    gradient = np.zeros((places[-1] + 1, misses.shape[-1]), np.float32)
    for number, (rows, units) in enumerate(met):
        own = places[rows]
        gradient[own] = gradient.take(own, axis=0) + units @ misses[:, number]
    gradient[-1] = SETTINGS.crf_shown * misses.sum(axis=(0, 1))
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
