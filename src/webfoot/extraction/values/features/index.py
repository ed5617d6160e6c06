"""Which units of a page meet a constraint. A set of units is an integer, in which bit `i` stands for unit `i`."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import chain

from webfoot.extraction.domain import Domain
from webfoot.extraction.induction import members
from webfoot.extraction.values.features.columns import Column, Keys, places
from webfoot.extraction.values.features.layers import Grain, Layers, lay_out
from webfoot.extraction.values.features.table import FEATURES, Constraint, Feature
from webfoot.page import Page

Range = tuple[int, tuple[str, ...]]
"""A range around a unit: its number in its layer, and which of its parts the unit belongs to."""

_PARTS = {
    (False, False): ("all",),
    (True, False): ("all", "first"),
    (False, True): ("all", "last"),
    (True, True): ("all", "first", "last"),
}
_FEW = 6
_ONE = ord("1")


def bits(numbers: Iterable[int], size: int) -> int:
    """The set of some numbers, none above `size`.

    >>> bin(bits([1, 4], 5))
    '0b10010'
    """
    digits = bytearray(b"0") * (size + 1)
    for number in numbers:
        digits[number] = _ONE
    return int(digits[::-1], 2)


class UnitIndex:
    """Computes a feature's column when it is first asked about, and never otherwise."""

    def __init__(self, layout: Layers) -> None:
        self.layout = layout
        self.size = len(layout.units.starts)
        self.everything = (1 << self.size) - 1
        self._columns: dict[Column, Sequence[str]] = {}
        self._meeting: dict[Constraint, int] = {}
        self._split: dict[Column, tuple[list[int], list[str]]] = {}

    def meeting(self, constraints: Iterable[Constraint], among: int = -1) -> int:
        """The units that meet all the constraints. Once few are left, they are asked one by one."""
        units = self.everything & among
        for constraint in constraints:
            if constraint not in self._meeting and units.bit_count() <= _FEW:
                for unit in members(units):
                    if not self.meets(unit, constraint):
                        units ^= 1 << unit
            else:
                units &= self._search(constraint)
            if not units:
                break
        return units

    def meets(self, unit: int, constraint: Constraint) -> bool:
        if constraint in self._meeting:
            return bool(self._meeting[constraint] >> unit & 1)
        feature, value = FEATURES[constraint[0]], constraint[1]
        column = self._column(feature)
        for number, parts in self._ranges_around(feature.layer, unit):
            if feature.part in parts and 0 <= number + feature.offset < len(column):
                text = column[number + feature.offset]
                if value and (value in text.split() if feature.many else value == text):
                    return True
        return False

    def values(self, feature: Feature) -> tuple[list[int] | None, list[str]]:
        """All the values in a feature's column. If a range may have several, the number of each one's range too."""
        column = self._whole_column(feature)
        if not feature.many:
            return None, column
        if feature.column not in self._split:
            parts = list(map(str.split, column))
            owners = [number for number, values in enumerate(parts) for _ in values]
            self._split[feature.column] = owners, list(chain.from_iterable(parts))
        return self._split[feature.column]

    def _search(self, constraint: Constraint) -> int:
        if constraint not in self._meeting:
            feature, value = FEATURES[constraint[0]], constraint[1]
            if isinstance(column := self._column(feature), Keys):
                numbers = column.find(value)
            else:
                column = self._whole_column(feature)
                texts = (
                    [text for text in set(column) if value in text and value in text.split()]
                    if feature.many
                    else [value]
                )
                numbers = sorted(chain.from_iterable(places(column, text) for text in texts))
            self._meeting[constraint] = self._units(feature, numbers)
        return self._meeting[constraint]

    def _ranges_around(self, name: str, unit: int) -> list[Range]:
        if (layer := self.layout.layer(name)) is self.layout.units:
            return [(unit, _PARTS[True, True])]
        (starts, ends), units = layer, self.layout.units.starts
        number = bisect_right(starts, units[unit]) - 1
        numbers = [number] if number >= 0 else []
        while name == "elements" and numbers and (parent := self.layout.page.nodes[numbers[-1]].parent):
            numbers.append(parent.number)
        previous, following = units[unit - 1] if unit else -1, units[unit + 1] if unit + 1 < self.size else math.inf
        return [(n, _PARTS[previous < starts[n], following >= ends[n]]) for n in numbers if units[unit] < ends[n]]

    def _column(self, feature: Feature) -> Sequence[str]:
        if feature.column not in self._columns:
            self._columns[feature.column] = feature.column(self.layout)
        return self._columns[feature.column]

    def _whole_column(self, feature: Feature) -> list[str]:
        column = self._column(feature)
        self._columns[feature.column] = column = column if isinstance(column, list) else list(column)
        return column

    def _units(self, feature: Feature, numbers: list[int]) -> int:
        """The units that have a feature because these ranges have its value."""
        layer, offset = self.layout.layer(feature.layer), feature.offset
        if layer is self.layout.units:
            units = bits(numbers, self.size)
            return units >> offset if offset >= 0 else (units << -offset) & self.everything
        starts, firsts, stops = self.layout.units.starts, [], [0]
        (opens, closes), nested, count = layer, feature.part != "all", len(layer.starts)
        for number in numbers:
            if 0 <= (number := number - offset) < count:
                first = bisect_left(starts, opens[number])
                stop = bisect_left(starts, closes[number], first)
                if first < stop and (nested or first >= stops[-1]):
                    firsts.append(first)
                    stops.append(stop)
        if feature.part == "first":
            return bits(firsts, self.size)
        beyond = bits(stops[1:], self.size)
        return beyond >> 1 if feature.part == "last" else beyond - bits(firsts, self.size)


class PageIndexes(dict[Grain, UnitIndex]):
    """A page's index of each grain, made when it is first needed."""

    def __init__(self, page: Page, domain: Domain) -> None:
        self.page, self.domain = page, domain

    def __missing__(self, grain: Grain) -> UnitIndex:
        return self.setdefault(grain, UnitIndex(lay_out(self.page, self.domain, grain)))
