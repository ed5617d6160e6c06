"""The states of the CRF, and their probabilities by the forward-backward algorithm.

Each slot has five states: the first, an inner, the last and the only unit of a value, and the stretch after it.
A last state stands for the stretch before any value.
"""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.floating]

STATES = 5
FIRST, INNER, LAST, ONLY, AFTER = range(STATES)
_LARGEST, _RESCALE = 25, 10  # So many units in a row, with such scores, cannot take a weight out of a float's range.


class Chain:
    """How the states of some slots follow each other."""

    def __init__(self, slots: int) -> None:
        def states(*kinds: int) -> Array:
            """A column for each slot, which marks its states of these kinds."""
            return np.vstack([np.kron(np.eye(slots), np.isin(range(STATES), kinds)[:, None]), np.zeros(slots)])

        self.opening, self.closing = states(FIRST, ONLY), states(LAST, ONLY)
        self.inside = states(FIRST, INNER, LAST, ONLY)
        self.parts = np.hstack([self.opening, self.inside, self.closing])
        self.before = np.eye(STATES * slots + 1)[-1]
        self._halves = np.kron(np.eye(2), np.ones((len(self.before),) * 2))
        behind = states(LAST, ONLY, AFTER)
        self.sources = np.column_stack([behind, self.closing, self.before])
        self.allowed = (
            states(FIRST, INNER) @ states(INNER, LAST).T
            + behind @ states(AFTER).T
            + np.outer(behind.sum(1) + self.before, self.opening.sum(1))
            + np.diag(self.before)
        )

    def marginals(self, scores: Array, order: Array, previous: Array) -> Array:
        """The probability of each state at each unit.

        `scores` is units x sequences x parts, and `previous` the state before each sequence.
        """
        _, _, forward, backward = self._passes(scores, order, previous)
        return _scaled(forward * backward)

    def expectations(self, scores: Array, order: Array, previous: Array) -> tuple[Array, Array]:
        """The `marginals`, and how often each state is expected to follow each other."""
        moves, fits, forward, backward = self._passes(scores, order, previous)
        before, after = np.concatenate([previous[None], forward[:-1]]), fits * backward
        after /= (before @ moves * after).sum(axis=-1, keepdims=True)
        pairs = before.reshape(-1, len(moves)).T @ after.reshape(-1, len(moves))
        return _scaled(forward * backward), pairs * moves

    def _passes(self, scores: Array, order: Array, previous: Array) -> tuple[Array, Array, Array, Array]:
        """The weights of the moves from state to state, of each state at each unit, and the two passes over them."""
        moves = self.allowed * np.exp(self.sources @ order @ self.opening.T)
        fits = np.exp(np.clip(scores @ self.parts.T, -_LARGEST, _LARGEST))
        # The two passes run as one: the left half goes forward, and the right half backward from the end.
        size = len(moves)
        both, turns = np.concatenate([fits, fits[::-1]], axis=-1), np.zeros((2 * size, 2 * size))
        turns[:size, :size], turns[size:, size:] = moves, moves.T
        reached, dot = np.ones_like(both), np.dot
        reached[0, :, :size] = previous @ moves
        here = reached[0]
        for first in range(0, len(both), _RESCALE):
            here /= dot(here, self._halves)
            for fit, following in zip(both[first : first + _RESCALE], reached[first + 1 :], strict=False):
                here = dot(here * fit, turns, following)
        return moves, fits, _scaled(reached[..., :size] * fits), _scaled(reached[::-1, :, size:])


def _scaled(weights: Array) -> Array:
    """To a sum of one along the last axis."""
    scaled: Array = weights / (weights @ np.ones((weights.shape[-1], 1)))
    return scaled
