"""A layout grows with its site: it gains a column for a value that the pages it was fitted to did not have."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from webfoot.extraction.discovery.columns import Column
from webfoot.extraction.discovery.findings import Finding, Row, each
from webfoot.extraction.discovery.layouts import MAX_COLUMNS, Layout, fit_layout, refitted_key
from webfoot.extraction.discovery.naming import distinct
from webfoot.extraction.discovery.outline import Outline
from webfoot.extraction.prices import PASSING_FIELDS

_PRICES = ("price", "old_price")
"""Their places change hands during a sale, so only the names tell which is which."""


@dataclass(eq=False)
class _Reading:
    """A column, and what it gives for each of today's records."""

    column: Column
    values: dict[int, list[Finding]]

    def agreement(self, other: "_Reading") -> int:
        return sum(self.holds(other, number) and other.holds(self, number) for number in self.values)

    def holds(self, other: "_Reading", number: int) -> bool:
        """Whether a record's value in `other` is all or a part of that in this column."""
        own, theirs = self.values.get(number, []), other.values.get(number, [])
        return bool(theirs) and all(any(_lies_in(part, whole) for whole in own) for part in theirs)


def grown(layout: Layout, outlines: Sequence[Outline], taken: Collection[str] = ()) -> Layout:
    """The layout with further columns, under names that are not `taken`. The others keep their names and their order.

    A column is read in a new way only if it would miss its value, or mistake another for it. If these pages show
    nothing new, the result equals `layout`.
    """
    fresh, pages = fit_layout(layout.finder, outlines)
    olds = _readings(layout.columns, [row for outline in outlines for row in layout.rows(outline)])
    news = _readings(fresh.shown, [row for rows in pages for row in rows])
    heirs = _heirs(olds, news)
    unknown = [new for new in news if new not in heirs.values() and _is_new(new, olds, heirs)]
    added = [new for new in unknown if layout.kind == "list" or _is_named_by_page(new.column)]
    rivals = [*added, *(new for new in news if new.column.name in _PRICES)]
    refits = layout.refits if fresh.places in (None, *layout.refits) else [*layout.refits, fresh.places]

    def keys(new: _Reading) -> list[str]:
        return [refitted_key(refits.index(fresh.places), key) if fresh.places else key for key in new.column.keys]

    columns = []
    for old in olds:
        column, heir = old.column, heirs.get(old)
        if _mistakes(old, heir, rivals):
            column = replace(column, keys=[])
        if heir and not column.keys:
            column = replace(heir.column, keys=keys(heir), name=column.name, rank=column.rank, spare=column.spare)
        elif heir and heir.values.keys() - old.values.keys() and heir.column.cut == column.cut:
            column = replace(column, keys=list(dict.fromkeys([*column.keys, *keys(heir)])))
        is_due = heir and (column.name in PASSING_FIELDS or (layout.kind == "list" and column.rank < MAX_COLUMNS))
        columns.append(replace(column, spare=False) if is_due else column)
    names = distinct([*{*taken, *(column.name for column in columns)}, *(new.column.name for new in added)])
    for new, name in zip(added, names[len(names) - len(added) :], strict=True):
        columns.append(replace(new.column, keys=keys(new), name=name, rank=len(columns)))
    return layout if columns == layout.columns else replace(layout, columns=columns, refits=refits)


def _readings(columns: Sequence[Column], rows: Sequence[Row]) -> list[_Reading]:
    return [
        _Reading(column, {number: each(found) for number, row in enumerate(rows) if (found := column.value(row))})
        for column in columns
    ]


def _lies_in(part: Finding, whole: Finding) -> bool:
    if part.origin == whole.origin == "text":
        return whole.start <= part.start and part.end <= whole.end and part.text in whole.text
    return part.text == whole.text


def _heirs(olds: Sequence[_Reading], news: Sequence[_Reading]) -> dict[_Reading, _Reading]:
    """For each old column, the one of today's that is the same field."""

    def pairs() -> Iterator[tuple[tuple[bool, bool, int], _Reading, _Reading]]:
        for old in olds:
            for new in news:
                agreed, name = old.agreement(new), new.column.name
                is_namesake = name == old.column.name and (agreed > 0 or name in PASSING_FIELDS or name in _PRICES)
                if is_namesake or (2 * agreed > len(new.values) and old.column.name not in _PRICES):
                    yield (is_namesake, not old.column.spare, agreed), old, new

    heirs: dict[_Reading, _Reading] = {}
    for _, old, new in sorted(pairs(), key=lambda pair: pair[0], reverse=True):
        if old not in heirs and new not in heirs.values():
            heirs[old] = new
    return heirs


def _is_new(new: _Reading, olds: Sequence[_Reading], heirs: dict[_Reading, _Reading]) -> bool:
    """Whether most of its values are in no column, or only in one that should not have them."""
    shown = [heirs.get(old, old) for old in olds if not old.column.spare]
    known = sum(
        any(old.holds(new, number) for old in olds) and any(one.holds(new, number) for one in shown)
        for number in new.values
    )
    return 2 * known < len(new.values)


def _mistakes(old: _Reading, heir: _Reading | None, rivals: Sequence[_Reading]) -> bool:
    """Whether it would give, for some record, what belongs to another column: a badge for the title."""
    if not heir and old.column.name not in _PRICES:
        return False
    return any(
        old.holds(rival, number) and not (heir and heir.holds(rival, number))
        for rival in rivals
        if rival is not heir and (heir or rival.column.name in _PRICES)
        for number in rival.values
    )


def _is_named_by_page(column: Column) -> bool:
    """Which unnamed texts of detail pages are columns depends on the sample, and so would differ from day to day."""
    return column.name in PASSING_FIELDS or column.keys[0].partition(" ")[0] not in ("at", "line", "after", "all")
