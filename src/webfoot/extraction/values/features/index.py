"""The evaluator of constraints: which units of a page meet one.

A feature reads a column, which has a text for each range of a layer, such as each line. `Stretches` says
which units read each of those texts, and is the only place that does: rules, induction and the CRF all go through it.
A set of units is an integer, in which bit `i` stands for unit `i`.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from webfoot.extraction.domain import Domain
from webfoot.extraction.induction import members
from webfoot.extraction.surroundings import lineage
from webfoot.extraction.values.features.columns import FeatureColumn
from webfoot.extraction.values.features.layers import ELEMENTS, Grain, Layers, lay_out
from webfoot.extraction.values.features.searchable import Searchable, places
from webfoot.extraction.values.features.table import FEATURES, Constraint, Feature
from webfoot.extraction.wording import digest, is_digest
from webfoot.page import Page

if TYPE_CHECKING:
    from webfoot.extraction.values.features.stretches import Numbers, Stretches

_FEW = 6  # For no more units than this, only the ranges around them are described, and not the whole column.
_PART = 8  # Nor for less than this part of a page's text nodes or elements.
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
    """A page's units of one grain. A column is computed when a constraint first asks for it, and never otherwise."""

    def __init__(self, layout: Layers) -> None:
        self.layout = layout
        self.size = len(layout.tokens.starts if layout.grain == "tokens" else layout.holders)
        self.everything = (1 << self.size) - 1
        self._columns: dict[FeatureColumn, Sequence[str]] = {}
        self._split: dict[FeatureColumn, tuple[Numbers, list[str]]] = {}
        self._meeting: dict[Constraint, int] = {}
        self._having: dict[str, frozenset[int]] = {}

    @cached_property
    def stretches(self) -> "Stretches":
        from webfoot.extraction.values.features.stretches import Stretches

        return Stretches(self.layout, self.size)

    def meeting(self, constraints: Iterable[Constraint], among: int = -1) -> int:
        """The units that meet all the constraints."""
        units = self.everything & among
        for constraint in constraints:
            if not units:
                break
            units &= self._meeting[constraint] if constraint in self._meeting else self._search(constraint, units)
        return units

    def having(self, name: str) -> frozenset[int]:
        """The units that have a feature whose only value is "yes", in a form that is quick to ask about one."""
        if name not in self._having:
            self._having[name] = frozenset(members(self.meeting([(name, "yes")])))
        return self._having[name]

    def remember(self, meeting: Mapping[Constraint, int]) -> None:
        """Keep the units of constraints that were evaluated in bulk."""
        self._meeting.update(meeting)

    def values(self, feature: Feature) -> tuple["Numbers | None", list[str]]:
        """All the values in a feature's column. If a range may have several, the number of each one's range too."""
        column = self._whole_column(feature)
        if not feature.many:
            return None, column
        if feature.column not in self._split:
            from webfoot.extraction.values.features.stretches import split_values

            self._split[feature.column] = split_values(column)
        return self._split[feature.column]

    def _search(self, constraint: Constraint, among: int) -> int:
        """The units that meet a constraint; or, if `among` holds few, at least those of them that do."""
        feature, value = FEATURES[constraint[0]], constraint[1]
        column = self._column(feature)
        if feature.layer == "runs" and self.layout.grain in ("runs", ELEMENTS):  # The ranges are the units.
            return self._own_search(constraint, column, among)
        if (
            feature.layer == "elements"
            and feature.part == "all"
            and self.layout.grain != "tokens"
            and self._is_few(among)
        ):
            around = ((unit, lineage(self.layout.holders[unit])) for unit in members(among))
            return sum(
                1 << unit for unit, nodes in around if any(_says(column[n.number], value, feature.many) for n in nodes)
            )
        if among.bit_count() <= _FEW:
            near = self.stretches.read_by(feature, members(among))
            return self.stretches.reading(feature, [n for n in near if _says(column[n], value, feature.many)])
        return self._meeting.setdefault(constraint, self.stretches.reading(feature, self._saying(feature, value)))

    def _is_few(self, units: int) -> bool:
        return units.bit_count() <= max(_FEW, self.size // _PART**2)

    def _own_search(self, constraint: Constraint, column: Sequence[str], among: int) -> int:
        feature, value = FEATURES[constraint[0]], constraint[1]
        offset = feature.offset
        if among.bit_count() <= max(_FEW, self.size // _PART):
            near = (unit for unit in members(among) if 0 <= unit + offset < self.size)
            return sum(1 << unit for unit in near if _says(column[unit + offset], value, feature.many))
        units = bits(self._saying(feature, value), self.size)
        return self._meeting.setdefault(
            constraint, units >> offset if offset > 0 else units << -offset & self.everything
        )

    def _saying(self, feature: Feature, value: str) -> list[int]:
        """The ranges of which a column says so."""
        if isinstance(column := self._column(feature), Searchable):
            if not is_digest(value):
                return column.find(value)
            if (known := column.vocabulary) is not None:
                return sorted({number for text in known if digest(text) == value for number in column.find(text)})
        column = self._whole_column(feature)
        if not (feature.many or is_digest(value)):
            return places(column, value) if value else []
        texts = [text for text in set(column) if _says(text, value, feature.many)]
        if len(texts) <= _FEW:
            return sorted(number for text in texts for number in places(column, text))
        wanted = set(texts)
        return [number for number, text in enumerate(column) if text in wanted]

    def _column(self, feature: Feature) -> Sequence[str]:
        if feature.column not in self._columns:
            self._columns[feature.column] = feature.column(self.layout)
        return self._columns[feature.column]

    def _whole_column(self, feature: Feature) -> list[str]:
        column = self._column(feature)
        self._columns[feature.column] = column = column if isinstance(column, list) else list(column)
        return column


def _says(text: str, value: str, many: bool) -> bool:
    """Whether a column's text is a constraint's value or, if it holds `many`, has it among them."""
    if is_digest(value):
        return value in map(digest, text.split() if many else [text])
    return value in text and value in text.split() if many else text == value != ""


class PageIndexes(dict[Grain, UnitIndex]):
    """A page's index of each grain, made when it is first needed."""

    def __init__(self, page: Page, domain: Domain) -> None:
        self.page, self.domain = page, domain
        self._runs = Layers(page, domain, "runs")

    def __missing__(self, grain: Grain) -> UnitIndex:
        return self.setdefault(grain, UnitIndex(lay_out(self._runs, grain)))
