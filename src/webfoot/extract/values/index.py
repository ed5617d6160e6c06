"""Which units of a page meet a constraint. A set of units is an integer, in which bit `i` stands for unit `i`."""

import math
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set

from webfoot.extract.domain import Domain
from webfoot.extract.induction import members
from webfoot.extract.values.columns import Column
from webfoot.extract.values.features import FEATURES, Constraint, Feature, features_of
from webfoot.extract.values.layout import Grain, Layout, lay_out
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


def bits(numbers: Iterable[int], size: int) -> int:
    """The set of some numbers, none above `size`.

    >>> bin(bits([1, 4], 5))
    '0b10010'
    """
    flags = bytearray(size // 8 + 1)
    for number in numbers:
        flags[number >> 3] |= 1 << (number & 7)
    return int.from_bytes(flags, "little")


class Index:
    """Computes a feature's column when it is first asked about, and never otherwise."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.size = len(layout.units.starts)
        self.everything = (1 << self.size) - 1
        self._columns: dict[Column, Sequence[str]] = {}
        self._meeting: dict[Constraint, int] = {}

    def meeting(self, constraints: Iterable[Constraint], among: int = -1) -> int:
        """The units that meet all the constraints. Once few are left, they are asked one by one."""
        units = self.everything & among
        for constraint in constraints:
            if constraint not in self._meeting and units.bit_count() <= _FEW:
                units = sum(1 << unit for unit in members(units) if self.meets(unit, constraint))
            else:
                units &= self._search(constraint)
        return units

    def meets(self, unit: int, constraint: Constraint) -> bool:
        if constraint in self._meeting:
            return bool(self._meeting[constraint] >> unit & 1)
        feature = FEATURES[constraint[0]]
        return constraint[1] in self._values(feature, unit, self._ranges_around(feature.layer, unit))

    def constraints(self, unit: int) -> list[Constraint]:
        """All that a unit meets."""
        features = features_of(self.layout.grain).values()
        around = {layer: self._ranges_around(layer, unit) for layer in {feature.layer for feature in features}}
        found = ((one.name, value) for one in features for value in self._values(one, unit, around[one.layer]))
        return list(dict.fromkeys(found))

    def each_meeting(self, wanted: Mapping[str, Set[str]]) -> Iterator[tuple[Constraint, int]]:
        """The units that meet each wanted value of each feature, where the page has it. The order is not fixed."""
        tables: dict[Column, dict[str, list[int]]] = {}
        for name, values in wanted.items():
            feature = FEATURES[name]
            if feature.column not in tables:
                tables[feature.column] = _table(self._whole_column(feature), feature.many)
            for value in tables[feature.column].keys() & values:
                yield (name, value), self._units(feature, tables[feature.column][value])

    def _search(self, constraint: Constraint) -> int:
        if constraint not in self._meeting:
            feature, value = FEATURES[constraint[0]], constraint[1]
            column = enumerate(self._whole_column(feature))
            if feature.many:
                numbers = [number for number, text in column if value in text and value in text.split()]
            else:
                numbers = [number for number, text in column if text == value]
            self._meeting[constraint] = self._units(feature, numbers)
        return self._meeting[constraint]

    def _values(self, feature: Feature, unit: int, ranges: list[Range]) -> list[str]:
        """What a feature says of a unit that lies in these ranges of its layer."""
        column, values = self._column(feature), []
        for number, parts in ranges:
            if feature.part in parts and 0 <= number + feature.offset < len(column):
                text = column[number + feature.offset]
                values += text.split() if feature.many or not text else [text]
        return values

    def _ranges_around(self, name: str, unit: int) -> list[Range]:
        (starts, ends), units = self.layout.layer(name), self.layout.units.starts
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
        for number in numbers:
            if 0 <= number - offset < len(layer.starts):
                first = bisect_left(starts, layer.starts[number - offset])
                stop = bisect_left(starts, layer.ends[number - offset], first)
                if first < stop and (feature.part != "all" or first >= stops[-1]):
                    firsts.append(first)
                    stops.append(stop)
        if feature.part == "first":
            return bits(firsts, self.size)
        beyond = bits(stops[1:], self.size)
        return beyond >> 1 if feature.part == "last" else beyond - bits(firsts, self.size)


def _table(column: list[str], many: bool) -> dict[str, list[int]]:
    """The numbers of the ranges that have each value."""
    table = defaultdict(list)
    for number, text in enumerate(column):
        if many:
            for value in text.split():
                table[value].append(number)
        elif text:
            table[text].append(number)
    return table


class Indexes(dict[Grain, Index]):
    """A page's index of each grain, made when it is first needed."""

    def __init__(self, page: Page, domain: Domain) -> None:
        self.page, self.domain = page, domain

    def __missing__(self, grain: Grain) -> Index:
        return self.setdefault(grain, Index(lay_out(self.page, self.domain, grain)))


class Corpus:
    """The training pages as one row of units. Each page starts at a multiple of `STRIDE`."""

    STRIDE = 32

    def __init__(self, pages: list[Index]) -> None:
        self.pages, self.grain = pages, pages[0].layout.grain
        self.marked_up = any(page.layout.page.document for page in pages)
        self.bases = [0]
        for page in pages:
            self.bases.append(self.bases[-1] + -(-page.size // self.STRIDE) * self.STRIDE)
        self.size = self.bases[-1]
        self.everything = self.units_of(range(len(pages)))
        self.meeting: dict[Constraint, int] = {}
        self._constraints: dict[int, list[Constraint]] = {}

    def constraints(self, unit: int) -> list[Constraint]:
        if unit not in self._constraints:
            number = bisect_right(self.bases, unit) - 1
            self._constraints[unit] = self.pages[number].constraints(unit - self.bases[number])
        return self._constraints[unit]

    def units_of(self, pages: Iterable[int]) -> int:
        return sum(self.pages[page].everything << self.bases[page] for page in pages)

    def look_up(self, constraints: Iterable[Constraint]) -> None:
        """Enter the units that meet each constraint in `meeting`."""
        rows = {constraint: bytearray(self.size // 8) for constraint in constraints if constraint not in self.meeting}
        wanted = by_feature(rows)
        for page, start, stop in zip(self.pages, self.bases, self.bases[1:], strict=False):
            for constraint, units in page.each_meeting(wanted):
                rows[constraint][start // 8 : stop // 8] = units.to_bytes((stop - start) // 8, "little")
        while rows:
            constraint, row = rows.popitem()
            self.meeting[constraint] = int.from_bytes(row, "little")


def by_feature(constraints: Iterable[Constraint]) -> dict[str, set[str]]:
    values = defaultdict(set)
    for name, value in constraints:
        values[name].add(value)
    return values
