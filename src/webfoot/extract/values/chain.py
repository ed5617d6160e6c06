"""The linear-chain conditional random field behind the cue table.

Each slot has five states: the first, an inner, the last and the only unit of a value, and the stretch after it.
A last state stands for the stretch before any value.
"""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.floating]

STATES = 5
FIRST, INNER, LAST, ONLY, AFTER = range(STATES)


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
        behind = states(LAST, ONLY, AFTER)
        self.sources = np.column_stack([behind, self.closing, self.before])
        self.allowed = (
            states(FIRST, INNER) @ states(INNER, LAST).T
            + behind @ states(AFTER).T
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
