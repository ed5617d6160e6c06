"""Many constraints at once, as arrays: which units of a page meet each.

Units are held in windows of 32. An entry is a window, the row of a constraint, and the units of that window that meet
the constraint, as the bits of one number. A constraint that no unit of a window meets has no entry there.
"""

from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from webfoot.extraction.values.features.columns import FeatureColumn
from webfoot.extraction.values.features.index import UnitIndex
from webfoot.extraction.values.features.stretches import Numbers
from webfoot.extraction.values.features.table import FEATURES, Constraint
from webfoot.extraction.wording import digest, is_digest

_SHIFT = 5
WINDOW = 1 << _SHIFT
_MAX_REMEMBERED = 1 << 16


class Entries(NamedTuple):
    """In order of their windows, then of their rows."""

    windows: NDArray[np.int32]
    rows: NDArray[np.int32]
    bits: NDArray[np.uint32]

    def bounds(self, count: int) -> list[int]:
        """Where the entries of each window start, and where those of the last end."""
        bounds: list[int] = np.searchsorted(self.windows, np.arange(count + 1, dtype=np.int32)).tolist()
        return bounds

    def units(self, rows: Numbers, windows: int) -> list[int]:
        """The set of units of each of some rows, which are in ascending order."""
        places = rows.searchsorted(self.rows)
        own = (np.append(rows, -1)[places] == self.rows).nonzero()[0]
        table = np.zeros((len(rows), windows), "<u4")
        table[places[own], self.windows[own]] = self.bits[own]
        octets, size = table.tobytes(), 4 * windows
        return [int.from_bytes(octets[row * size : (row + 1) * size], "little") for row in range(len(rows))]

    def renumbered(self, renumbering: Numbers) -> "Entries":
        rows = renumbering.astype(np.int32)[self.rows]
        kept = rows >= 0
        return Entries(self.windows[kept], rows[kept], self.bits[kept])


class _Codes(dict[str, int]):
    """Numbers a column's values. A text has the number of its digest, if that is among them, and otherwise -1."""

    def __init__(self, values: Sequence[str]) -> None:
        super().__init__({value: number for number, value in enumerate(values)})
        self._digested = any(map(is_digest, values))

    def __missing__(self, text: str) -> int:
        code = self.get(digest(text), -1) if self._digested else -1
        if len(self) < _MAX_REMEMBERED:
            self[text] = code
        return code


class Catalogue:
    """Numbers constraints. Features that read one column share its values, so that each is looked up once."""

    def __init__(self, names: Iterable[str], values: Mapping[FeatureColumn, Iterable[str]]) -> None:
        self._features = [FEATURES[name] for name in names]
        self._values = {column: list(dict.fromkeys(texts)) for column, texts in values.items()}
        self._codes = {column: _Codes(texts) for column, texts in self._values.items()}
        self._bases = [0, *accumulate(len(self._values[feature.column]) for feature in self._features)]
        self._base_of = {feature.name: base for feature, base in zip(self._features, self._bases, strict=False)}
        self.size = self._bases[-1]

    def row(self, constraint: Constraint) -> int | None:
        name, value = constraint
        code = self._codes[FEATURES[name].column][value] if name in self._base_of else -1
        return None if code < 0 else self._base_of[name] + code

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
        held = ((firsts < stops) & (rows >= 0)).nonzero()[0]
        firsts, stops, rows = firsts[held], stops[held], rows[held]
        # A stretch has an entry in each window that it touches. Most touch only one.
        windows = firsts >> _SHIFT
        more = (stops - 1 >> _SHIFT) - windows
        long = more.nonzero()[0]
        owners = long.repeat(more[long])
        further = windows[owners] + np.arange(len(owners)) - (more[long].cumsum() - more[long]).repeat(more[long]) + 1
        windows, firsts = np.concatenate([windows, further]), np.concatenate([firsts, WINDOW * further])
        stops, rows = np.concatenate([stops, stops[owners]]), np.concatenate([rows, rows[owners]])
        bits = (1 << np.minimum(stops - WINDOW * windows, WINDOW)) - (1 << (firsts & WINDOW - 1))
        keys = windows << 32 | rows
        keys = keys[order := keys.argsort()]
        heads = np.concatenate([keys[:1] >= 0, keys[1:] != keys[:-1]]).nonzero()[0]
        bits, keys = np.bitwise_or.reduceat(bits[order], heads), keys[heads]
        return Entries((keys >> 32).astype(np.int32), keys.astype(np.int32), bits.astype(np.uint32))

    def _stretches(self, index: UnitIndex) -> tuple[Numbers, Numbers, Numbers]:
        """The first unit, the stop and the row of each stretch of units that meet a constraint. Some are empty."""
        columns: dict[FeatureColumn, tuple[Numbers, Numbers]] = {}
        stretches, codes = [np.empty((2, 0), np.intp)], [np.empty(0, np.intp)]
        for feature in self._features:
            if feature.column not in columns:
                owners, values = index.values(feature)
                own = np.fromiter(map(self._codes[feature.column].__getitem__, values), np.intp, len(values))
                known = (own >= 0).nonzero()[0]
                columns[feature.column] = known if owners is None else owners[known], own[known]
            numbers, own = columns[feature.column]
            stretches.append(index.stretches.of(feature).take(numbers, axis=1))
            codes.append(own)
        firsts, stops = np.concatenate(stretches, axis=1)
        return firsts, stops, np.concatenate(codes) + np.repeat([0, *self._bases[:-1]], list(map(len, codes)))


def catalogue_of(constraints: Sequence[Constraint]) -> Catalogue:
    values: dict[FeatureColumn, list[str]] = {}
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
