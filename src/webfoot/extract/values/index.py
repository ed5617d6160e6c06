"""Which units of a page meet a constraint. A set of units is an integer, in which bit `i` stands for unit `i`."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Set
from functools import cached_property

from webfoot.extract.domain import Domain
from webfoot.extract.occurrences import declared
from webfoot.extract.values.columns import Column
from webfoot.extract.values.features import FEATURES, Constraint, Feature, features_of
from webfoot.extract.values.layout import Grain, Layout, lay_out
from webfoot.page import Node, Page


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
        self._columns: dict[Column, list[str]] = {}
        self._tables: dict[Column, Mapping[str, list[int]]] = {}
        self._meeting: dict[Constraint, int] = {}

    def meeting(self, constraints: Iterable[Constraint]) -> int:
        """The units that meet all the constraints."""
        units = self.everything
        for constraint in constraints:
            if constraint not in self._meeting:
                feature = FEATURES[constraint[0]]
                self._meeting[constraint] = self._units(feature, self._table(feature).get(constraint[1], []))
            if not (units := units & self._meeting[constraint]):
                break
        return units

    def each_meeting(self, wanted: Mapping[str, Set[str]]) -> Iterator[tuple[Constraint, int]]:
        """The units that meet each wanted value of each feature, where the page has it. The order is not fixed."""
        for name, values in wanted.items():
            table = self._table(FEATURES[name])
            for value in table.keys() & values:
                yield (name, value), self._units(FEATURES[name], table[value])

    def constraints(self, unit: int) -> list[Constraint]:
        """All that a unit meets."""
        found: list[Constraint] = []
        around: dict[str, list[int]] = {}
        starts = self.layout.units.starts
        for name, feature in features_of(self.layout.grain).items():
            if feature.layer not in around:
                around[feature.layer] = self._ranges_around(feature.layer, starts[unit])
            column, layer = self._column(feature), self.layout.layer(feature.layer)
            for number in around[feature.layer]:
                if feature.part == "first" and unit and starts[unit - 1] >= layer.starts[number]:
                    continue
                if feature.part == "last" and unit + 1 < self.size and starts[unit + 1] < layer.ends[number]:
                    continue
                if 0 <= number + feature.offset < len(column) and (value := column[number + feature.offset]):
                    found += [(name, one) for one in value.split()] if feature.many else [(name, value)]
        return list(dict.fromkeys(found))

    def _ranges_around(self, name: str, offset: int) -> list[int]:
        starts, ends = self.layout.layer(name)
        number = bisect_right(starts, offset) - 1
        if name != "elements":
            return [number] if number >= 0 and offset < ends[number] else []
        numbers = []
        node: Node | None = self.layout.page.nodes[number] if number >= 0 else None
        while node:
            if offset < ends[node.number]:
                numbers.append(node.number)
            node = node.parent
        return numbers

    def _column(self, feature: Feature) -> list[str]:
        if feature.column not in self._columns:
            self._columns[feature.column] = feature.column(self.layout)
        return self._columns[feature.column]

    def _table(self, feature: Feature) -> Mapping[str, list[int]]:
        """The numbers of the ranges that have each value."""
        if feature.column not in self._tables:
            table = self._tables[feature.column] = defaultdict(list)
            for number, value in enumerate(self._column(feature)):
                if not value:
                    continue
                if feature.many:
                    for one in value.split():
                        table[one].append(number)
                else:
                    table[value].append(number)
        return self._tables[feature.column]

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


class Indexes(dict[Grain, Index]):
    """A page's index of each grain, made when it is first needed."""

    def __init__(self, page: Page, domain: Domain) -> None:
        self.page, self.domain = page, domain

    def __missing__(self, grain: Grain) -> Index:
        return self.setdefault(grain, Index(lay_out(self.page, self.domain, grain)))

    @cached_property
    def declared(self) -> dict[str, list[str]]:
        return declared(self.page)


class Corpus:
    """The training pages as one row of units. Each page starts at a multiple of `STRIDE`."""

    STRIDE = 32

    def __init__(self, pages: list[Index]) -> None:
        self.pages = pages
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
