"""Which units read each text of a column. Most rules for whole elements never ask, and so never load NumPy."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from webfoot.extraction.values.features.layers import Layers
from webfoot.extraction.values.features.table import FEATURES, Feature

Numbers = NDArray[np.intp]

_FEW = 6  # So many stretches are joined more quickly one by one.
_MARGIN = max(abs(feature.offset) for feature in FEATURES.values())


class Stretches:
    """A stretch is the run of a page's units that lie in one range of a layer, such as one line."""

    def __init__(self, layout: Layers, size: int) -> None:
        self._layout, self._size = layout, size
        self._ranges: dict[tuple[str, str], Numbers] = {}

    @cached_property
    def _starts(self) -> Numbers:
        return np.array(self._layout.units.starts, np.intp)

    def of(self, feature: Feature) -> Numbers:
        """Two rows: for each text of the feature's column, the first unit that reads it, and the one after the last."""
        ranges = self._units_of_ranges(feature.layer, feature.part)
        return ranges[:, _MARGIN - feature.offset : ranges.shape[1] - _MARGIN - feature.offset]

    def read_by(self, feature: Feature, units: Iterable[int]) -> list[int]:
        """The numbers of the texts that these units read."""
        firsts, stops = self.of(feature)
        return [number for unit in units for number in ((firsts <= unit) & (unit < stops)).nonzero()[0].tolist()]

    def reading(self, feature: Feature, numbers: list[int]) -> int:
        """The set of the units that read some texts, whose stretches may be empty or lie inside each other."""
        stretches = self.of(feature)
        if len(numbers) <= _FEW:
            units = 0
            for number in numbers:
                units |= (1 << stretches.item(1, number)) - (1 << stretches.item(0, number))
            return units
        opened, closed = (np.bincount(edges, minlength=self._size + 1) for edges in stretches.take(numbers, axis=1))
        return int.from_bytes(np.packbits((opened - closed).cumsum() > 0, bitorder="little").tobytes(), "little")

    def _units_of_ranges(self, layer: str, part: str) -> Numbers:
        """The stretch of each range of a layer, or only its first or last unit, with empty ones as a margin."""
        if (layer, part) not in self._ranges:
            if part == "all":
                starts, ends = self._layout.layer(layer)
                ranges = np.zeros((2, len(starts) + 2 * _MARGIN), np.intp)
                if starts is self._layout.units.starts and self._layout.grain == "tokens":
                    ranges[:, _MARGIN:-_MARGIN] = np.arange(self._size), np.arange(1, self._size + 1)
                else:
                    ranges[:, _MARGIN:-_MARGIN] = self._starts.searchsorted(np.array([starts, ends], np.intp))
            else:
                firsts, stops = self._units_of_ranges(layer, "all")
                filled = firsts < stops
                ranges = np.array((firsts, firsts + filled) if part == "first" else (stops - filled, stops))
            self._ranges[layer, part] = ranges
        return self._ranges[layer, part]


def split_values(column: Sequence[str]) -> tuple[Numbers, list[str]]:
    """For a column whose texts hold several values: the number of each value's text, and the values."""
    parts = list(map(str.split, column))
    owners = np.repeat(np.arange(len(parts)), np.fromiter(map(len, parts), np.intp, len(parts)))
    return owners, list(chain.from_iterable(parts))
