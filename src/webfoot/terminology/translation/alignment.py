"""Aligning the sentences of a page with those of its translation.

As in Gale and Church (1993), dynamic programming finds the best chain of *beads*: one sentence with one, one with two,
or one with none. A bead's score is a log-odds that adds up how well the lengths agree, the anchors that the two sides
share, and whether both begin a paragraph, and one of the same kind. So paragraphs are aligned in the same pass.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from webfoot.lang.analysis import Flags, Ints
from webfoot.lang.groups import Floats

_VARIANCE = 6.8
"""Of a translation's length, for each character: the paper's figure."""
_RIGHT_LENGTH, _WRONG_LENGTH = 1.5, -6.0
_ANCHORS = 8.0
_SAME_START, _OTHER_START, _OTHER_KIND = 0.7, -1.0, -1.5
_MERGE, _MERGE_OF_PARAGRAPHS, _GAP = -3.0, -3.0, -0.7
_BAND = 1000
"""How many sentences an alignment may stray from the diagonal. It keeps time and memory linear for a book."""
_BEADS = ((1, 1), (1, 2), (2, 1), (1, 0), (0, 1))


@dataclass(frozen=True, slots=True)
class Sentences:
    """The sentences of one page."""

    lengths: Floats
    opens: Flags
    """Whether each is the first of its paragraph."""
    kinds: Ints
    anchors: Sequence[set[str]]

    def backward(self) -> "Sentences":
        return Sentences(self.lengths[::-1], np.roll(self.opens, -1)[::-1], self.kinds[::-1], self.anchors[::-1])


class Bead(NamedTuple):
    source: range
    target: range
    score: float


def align(source: Sentences, target: Sentences, ratio: float) -> list[Bead]:
    """The beads that have both sides, in order. A translation is about `ratio` times as long as its source."""
    scores, rows, columns = _Scores(source, target, ratio), len(source.lengths), len(target.lengths)
    # The best score of a chain up to each target sentence: for the last source sentence, and for the one before it.
    best = [_GAP * np.arange(columns + 1), np.full(columns + 1, -np.inf)]
    steps: list[tuple[int, Ints, Floats]] = []
    reach = _BAND + columns // max(rows, 1)
    for row in range(rows):
        middle = (row + 1) * columns // rows
        low, high = max(0, middle - reach), min(columns, middle + reach) + 1
        gains = scores.ending_at(row, low, high)
        offers = np.full((4, high - low), -np.inf)
        for number, (down, across) in enumerate(_BEADS[:4]):
            first = max(low, across)
            offers[number, first - low :] = (
                best[down - 1][first - across : high - across] + gains[number, first - low :]
            )
        chosen, slope = offers.argmax(0), _GAP * np.arange(high - low)
        direct = offers.max(0) - slope
        reached = np.maximum.accumulate(direct)  # A run of target sentences may be passed over.
        steps.append(
            (
                low,
                np.where(reached > direct, 4, chosen).astype(np.int8),
                gains[chosen, np.arange(high - low)].astype(np.float32),
            )
        )
        best.reverse()
        best[0][slice(steps[row - 2][0], low) if row > 1 else slice(None)] = -np.inf  # What the band has left.
        best[0][low:high] = reached + slope
    beads, row, column = [], rows, columns
    while row:
        low, kinds, gains = steps[row - 1]
        down, across = _BEADS[kinds[column - low]]
        if down and across:
            beads.append(Bead(range(row - down, row), range(column - across, column), float(gains[column - low])))
        row, column = row - down, column - across
    return beads[::-1]


class _Scores:
    """Arrays over the target have two places in front: a bead that ends before sentence `j` looks at `j + 1`."""

    def __init__(self, source: Sentences, target: Sentences, ratio: float) -> None:
        self._source = source
        holders = defaultdict(list)
        for place, keys in enumerate(target.anchors, 2):
            for key in keys:
                holders[key].append(place)
        own = Counter(key for keys in source.anchors for key in keys)
        size = len(source.lengths) + len(target.lengths)
        # Only an anchor that both pages have could have been matched, and a rare one tells more.
        self._weights = {key: np.log(size / (n + len(holders[key])) + 1) for key, n in own.items() if key in holders}
        self._holders = {key: np.array(holders[key]) for key in self._weights}
        self._keys = [sorted(keys & self._weights.keys()) for keys in source.anchors]
        self._own, theirs = ([self._weight(keys) for keys in side.anchors] for side in (source, target))
        self._theirs, self._lengths, self._opens, self._kinds = (
            np.concatenate([[0, 0], values]) for values in (theirs, target.lengths / ratio, target.opens, target.kinds)
        )

    def ending_at(self, row: int, low: int, high: int) -> Floats:
        """The scores of the first four kinds of bead that end with this source sentence."""
        last, before, above = slice(low + 1, high + 1), slice(low, high), max(row - 1, 0)
        source, shared = self._source, self._shared(row, low, high + 1)
        earlier = self._shared(above, low + 1, high + 1) if row else 0
        length, weight, lengths, weights = source.lengths[row], self._own[row], self._lengths[last], self._theirs[last]
        one = _fit(length, lengths, shared[1:], weight + weights) + self._layout(row, last)
        split = _fit(
            length,
            lengths + self._lengths[before],
            np.minimum(shared[1:] + shared[:-1], weight),
            weight + weights + self._theirs[before],
        )
        joined = _fit(
            length + source.lengths[above],
            lengths,
            np.minimum(shared[1:] + earlier, weights),
            weight + self._own[above] + weights,
        )
        split += self._layout(row, before) + _MERGE + _MERGE_OF_PARAGRAPHS * self._opens[last]
        joined += self._layout(above, last) + _MERGE + _MERGE_OF_PARAGRAPHS * source.opens[row]
        return np.stack([one, split, joined, np.full(high - low, _GAP)])

    def _shared(self, row: int, low: int, high: int) -> Floats:
        """The weight of the anchors that a source sentence shares with the target at each of these places."""
        shared = np.zeros(high - low)
        for key in self._keys[row]:
            places = self._holders[key]
            shared[places[places.searchsorted(low) : places.searchsorted(high)] - low] += self._weights[key]
        return shared

    def _weight(self, keys: set[str]) -> float:
        return float(sum(self._weights[key] for key in sorted(keys & self._weights.keys())))

    def _layout(self, row: int, places: slice) -> Floats:
        opens = self._source.opens[row]
        start = np.where(self._opens[places] == opens, _SAME_START * opens, _OTHER_START)
        return np.where(self._kinds[places] == self._source.kinds[row], start, start + _OTHER_KIND)


def _fit(length: float, lengths: Floats, shared: Floats, weights: Floats) -> Floats:
    deviation = (lengths - length) ** 2 / (_VARIANCE * (lengths + length) / 2 + 20)
    fit: Floats = np.maximum(_RIGHT_LENGTH - deviation / 2, _WRONG_LENGTH) + _ANCHORS * 2 * shared / (weights + 4)
    return fit
