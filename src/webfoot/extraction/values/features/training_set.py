"""The training pages as one row of units, and all the constraints that they meet."""

from collections.abc import Iterable, Sequence
from copy import copy

import numpy as np

from webfoot.extraction.values.features.index import UnitIndex
from webfoot.extraction.values.features.matrix import WINDOW, Catalogue, Entries, catalogue_on
from webfoot.extraction.values.features.stretches import Numbers
from webfoot.extraction.values.features.table import Constraint, features_of


class Meeting(dict[Constraint, int]):
    """The units that meet each constraint, gathered when it is first asked about."""

    def __init__(self, catalogue: Catalogue, entries: Entries, windows: int) -> None:
        self._catalogue, self._entries, self._windows = catalogue, entries, windows
        self._order = np.argsort(entries.rows).astype(np.int32)
        self._bounds = np.cumsum(np.bincount(entries.rows + 1, minlength=catalogue.size + 1))

    def __missing__(self, constraint: Constraint) -> int:
        bits = np.zeros(self._windows, "<u4")
        if (row := self._catalogue.row(constraint)) is not None:
            own = self._order[self._bounds[row] : self._bounds[row + 1]]
            bits[self._entries.windows[own]] = self._entries.bits[own]
        return self.setdefault(constraint, int.from_bytes(bits.tobytes(), "little"))


class TrainingSet:
    """Each page starts a new window."""

    def __init__(self, pages: list[UnitIndex]) -> None:
        self.pages, self.grain = pages, pages[0].layout.grain
        self.marked_up = any(page.layout.page.document for page in pages)
        self.bases = [0]
        for page in pages:
            self.bases.append(self.bases[-1] + -(-page.size // WINDOW) * WINDOW)
        self.size = self.bases[-1]
        self.everything = self.units_of(range(len(pages)))
        self.catalogue = catalogue_on(pages, features_of(self.grain))
        parts = [self.catalogue.entries(page) for page in pages]
        for part, base in zip(parts, self.bases, strict=False):
            part.windows[:] += base // WINDOW
        self.entries = Entries(*map(np.concatenate, zip(*parts, strict=True)))
        self.meeting = Meeting(self.catalogue, self.entries, self.size // WINDOW)
        self._bounds = self.entries.bounds(self.size // WINDOW)

    def units_of(self, pages: Iterable[int]) -> int:
        return sum(self.pages[page].everything << self.bases[page] for page in pages)

    def restricted(self, units: int) -> "TrainingSet":
        """The same pages, of which only these units count."""
        part = copy(self)
        part.everything = self.everything & units
        return part

    def common(self, units: int, least: int) -> Numbers:
        """The rows of the constraints that at least so many of the units meet."""
        met = np.bitwise_count(self.entries.bits & self.in_windows(units)[self.entries.windows])
        return np.flatnonzero(np.bincount(self.entries.rows, met, self.catalogue.size) >= least)

    def in_windows(self, units: int) -> np.ndarray:
        return np.frombuffer(units.to_bytes(self.size // 8, "little"), "<u4")

    def descriptions(self, units: Sequence[int], least: int) -> tuple[list[Constraint], list[int]]:
        """The constraints that at least so many of the units meet, and for each unit its own among them, as bits."""
        met = []
        for window, bit in (divmod(unit, WINDOW) for unit in units):
            own = slice(self._bounds[window], self._bounds[window + 1])
            met.append(self.entries.rows[own][self.entries.bits[own] >> bit & 1 > 0])
        rows, places, counts = np.unique(np.concatenate(met), return_inverse=True, return_counts=True)
        table = np.zeros((len(units), len(rows)), np.bool_)
        table[np.repeat(np.arange(len(units)), list(map(len, met))), places] = True
        packed = np.packbits(table[:, counts >= least], axis=1, bitorder="little")
        constraints = list(map(self.catalogue.constraint, rows[counts >= least].tolist()))
        return constraints, [int.from_bytes(one.tobytes(), "little") for one in packed]
