"""Many constraints at once, as arrays: which units of a page meet each.

Units are held in windows of 32. An entry is a window, the row of a constraint, and the units of that window that meet
the constraint, as the bits of one number. A constraint that no unit of a window meets has no entry there.
"""

from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, chain, repeat
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from webfoot.extraction.values.features.columns import Column
from webfoot.extraction.values.features.index import UnitIndex
from webfoot.extraction.values.features.table import FEATURES, Constraint

Numbers = NDArray[np.intp]

WINDOW = 32


class Entries(NamedTuple):
    """In order of their windows, then of their rows."""

    windows: NDArray[np.int32]
    rows: NDArray[np.int32]
    bits: NDArray[np.uint32]

    def bounds(self, count: int) -> list[int]:
        """Where the entries of each window start, and where those of the last end."""
        bounds: list[int] = np.searchsorted(self.windows, np.arange(count + 1, dtype=np.int32)).tolist()
        return bounds

    def renumbered(self, renumbering: Numbers) -> "Entries":
        rows = renumbering.astype(np.int32)[self.rows]
        kept = rows >= 0
        return Entries(self.windows[kept], rows[kept], self.bits[kept])


class Catalogue:
    """Numbers constraints. Features that read one column share its values, so that each is looked up once."""

    def __init__(self, names: Iterable[str], values: Mapping[Column, Iterable[str]]) -> None:
        self._features = [FEATURES[name] for name in names]
        self._values = {column: list(dict.fromkeys(texts)) for column, texts in values.items()}
        self._codes = {column: {text: n for n, text in enumerate(texts)} for column, texts in self._values.items()}
        self._bases = [0, *accumulate(len(self._values[feature.column]) for feature in self._features)]
        self._base_of = {feature.name: base for feature, base in zip(self._features, self._bases, strict=False)}
        self.size = self._bases[-1]

    def row(self, constraint: Constraint) -> int | None:
        name, value = constraint
        code = self._codes[FEATURES[name].column].get(value) if name in self._base_of else None
        return None if code is None else self._base_of[name] + code

    def constraint(self, row: int) -> Constraint:
        number = bisect_right(self._bases, row) - 1
        return self._features[number].name, self._values[self._features[number].column][row - self._bases[number]]

    def renumbering(self, rows: Numbers) -> Numbers:
        """For each row its place among these, or -1."""
        places = np.full(self.size, -1)
        places[rows] = np.arange(len(rows))
        return places

    def entries(self, index: UnitIndex, renumbering: Numbers | None = None) -> Entries:
        """Those of all the rows, or of the ones that a `renumbering` keeps."""
        firsts, stops, rows = self._stretches(index)
        rows = rows if renumbering is None else renumbering[rows]
        held = np.flatnonzero((firsts < stops) & (rows >= 0))
        firsts, stops, rows = firsts[held], stops[held], rows[held]
        # A stretch has an entry in each window that it touches.
        counts = (stops - 1) // WINDOW - (openings := firsts // WINDOW) + 1
        owners = np.repeat(np.arange(len(rows)), counts)
        windows = np.arange(len(owners)) + (openings - np.cumsum(counts) + counts)[owners]
        low, high = ((edge[owners] - WINDOW * windows).clip(0, WINDOW) for edge in (firsts, stops))
        keys = windows << 32 | rows[owners]
        order = np.argsort(keys)
        heads = np.flatnonzero(np.diff(keys[order], prepend=-1))
        bits = np.bitwise_or.reduceat(((1 << high) - (1 << low))[order], heads)
        keys = keys[order[heads]]
        return Entries((keys >> 32).astype(np.int32), keys.astype(np.int32), bits.astype(np.uint32))

    def _stretches(self, index: UnitIndex) -> tuple[Numbers, Numbers, Numbers]:
        """The first unit, the stop and the row of each stretch of units that meet a constraint. Some are empty."""
        units = np.array(index.layout.units.starts, np.intp)
        layers: dict[str, Numbers] = {}
        columns: dict[Column, tuple[Numbers, Numbers]] = {}
        found = [(np.empty((2, 0), np.intp), np.empty(0, np.intp))]
        for feature, base in zip(self._features, self._bases, strict=False):
            if feature.column not in columns:
                places, values = index.values(feature)
                codes = np.fromiter(map(self._codes[feature.column].get, values, repeat(-1)), np.intp, len(values))
                known = np.flatnonzero(codes >= 0)
                columns[feature.column] = known if places is None else np.array(places, np.intp)[known], codes[known]
            numbers, codes = columns[feature.column]
            if len(codes):
                if feature.layer not in layers:
                    layers[feature.layer] = _parts(units, np.array(index.layout.layer(feature.layer)))
                ranges = layers[feature.layer][_PARTS.index(feature.part)]
                found.append((ranges.take(numbers + (1 - feature.offset), axis=1, mode="clip"), codes + base))
        (firsts, stops), rows = (np.concatenate(parts, axis=-1) for parts in zip(*found, strict=True))
        return firsts, stops, rows


_PARTS = ("all", "first", "last")


def _parts(units: Numbers, layer: Numbers) -> Numbers:
    """For each of `_PARTS`, the first unit and the stop of each range, with an empty range before and after them."""
    parts = np.zeros((len(_PARTS), 2, layer.shape[1] + 2), np.intp)
    parts[:, :, 1:-1] = np.searchsorted(units, layer)
    firsts, stops = parts[0]
    parts[1, 1], parts[2, 0] = np.minimum(firsts + 1, stops), np.maximum(stops - 1, firsts)
    return parts


def catalogue_of(constraints: Sequence[Constraint]) -> Catalogue:
    values: dict[Column, list[str]] = {}
    for name, value in constraints:
        values.setdefault(FEATURES[name].column, []).append(value)
    return Catalogue(dict.fromkeys(name for name, _ in constraints), values)


def catalogue_on(pages: Sequence[UnitIndex], names: Iterable[str]) -> Catalogue:
    """Of all that these features say on the pages."""
    features = {FEATURES[name].column: FEATURES[name] for name in names}
    values = {
        column: filter(None, chain.from_iterable([page.values(feature)[1] for page in pages]))
        for column, feature in features.items()
    }
    return Catalogue(names, values)


def unpack(bits: NDArray[np.uint32]) -> NDArray[np.float32]:
    """Entries x units, of zeros and ones."""
    octets = bits.astype("<u4", copy=False).view(np.uint8)
    return np.unpackbits(octets, bitorder="little").reshape(-1, WINDOW).astype(np.float32)
