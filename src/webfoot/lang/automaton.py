"""Regular expressions over tokens, as a position automaton (Glushkov's), run from many tokens at once.

Each slot of a pattern takes one token, and is one bit. A state is the set of slots that may come next, so matching
never backtracks. Noun phrases, word sketches and corpus queries all use it.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from webfoot.lang.analysis import Flags, Ints


class Fragment(NamedTuple):
    """A piece of a pattern: whether it may match nothing, and the slots with which it may begin and end."""

    optional: bool
    first: int
    last: int

    def either(self, other: "Fragment") -> "Fragment":
        return Fragment(self.optional or other.optional, self.first | other.first, self.last | other.last)


EMPTY = Fragment(True, 0, 0)
IMPOSSIBLE = Fragment(False, 0, 0)


class Step(NamedTuple):
    """The runs after one more token."""

    matched: Ints
    """The runs that may end here, as indexes of the tokens from which they started."""
    runs: int
    """How many were still going."""
    transitions: int
    """How many different ones they took. Each is worked out in Python."""


def members(slots: int) -> Iterator[int]:
    """
    >>> list(members(0b1010))
    [3, 1]
    """
    while slots:
        yield (index := slots.bit_length() - 1)
        slots ^= 1 << index


class PositionAutomaton:
    """`first` and `last` are the sets of slots that may begin and end a match."""

    def __init__(self) -> None:
        self.first = self.last = 0
        self.follow: list[int] = []

    def new_slot(self) -> Fragment:
        self.follow.append(0)
        bit = 1 << len(self.follow) - 1
        return Fragment(False, bit, bit)

    def link(self, slots: int, following: int) -> None:
        for index in members(slots):
            self.follow[index] |= following

    def joined(self, head: Fragment, tail: Fragment) -> Fragment:
        self.link(head.last, tail.first)
        first, last = head.first | tail.first * head.optional, tail.last | head.last * tail.optional
        return Fragment(head.optional and tail.optional, first, last)

    def accept(self, pattern: Fragment) -> None:
        """Make a finished pattern one of those that match."""
        self.first |= pattern.first
        self.last |= pattern.last

    def after(self, slots: int) -> int:
        """The slots that may follow any of `slots`."""
        following = 0
        for index in members(slots):
            following |= self.follow[index]
        return following

    def backwards(self) -> "PositionAutomaton":
        """The automaton that reads the same matches from their last token to their first."""
        other = PositionAutomaton()
        other.first, other.last, other.follow = self.last, self.first, [0] * len(self.follow)
        for index, following in enumerate(self.follow):
            other.link(following, 1 << index)
        return other

    def run(
        self,
        starts: Ints,
        symbols: Callable[[Ints], Ints],
        sets: Sequence[int],
        goes_on: Callable[[Ints], Flags],
        direction: int = 1,
        first: int | None = None,
    ) -> Iterator[Step]:
        """Read token after token from each of `starts`, until no run is left.

        `symbols` numbers some tokens by the set of slots that take them, and `sets` has those sets. `goes_on` says
        whether a match may go on past each token. `first` replaces the slots with which to begin.
        """
        states, state = [self.first if first is None else first], np.zeros(len(starts), np.int64)
        origin, at = np.arange(len(starts)), starts
        while len(at):
            moves = state * len(sets) + symbols(at)
            if len(states) * len(sets) > max(len(moves), 1 << 16):
                taken, moves = np.unique(moves, return_inverse=True)
                places = np.arange(len(taken))
            else:
                taken = places = np.flatnonzero(np.bincount(moves))
            accepting, target = np.zeros(places[-1] + 1, bool), np.zeros(places[-1] + 1, np.int64)
            numbers = {0: 0}
            for place, move in zip(places.tolist(), taken.tolist(), strict=True):
                slots = states[move // len(sets)] & sets[move % len(sets)]
                accepting[place] = bool(slots & self.last)
                target[place] = numbers.setdefault(self.after(slots), len(numbers))
            yield Step(origin[accepting[moves]], len(at), len(taken))
            states, state = list(numbers), target[moves]
            alive = np.flatnonzero((state > 0) & goes_on(at))
            origin, at, state = origin[alive], at[alive] + direction, state[alive]
