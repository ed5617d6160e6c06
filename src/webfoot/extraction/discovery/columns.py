"""A column: where its values come from. And a candidate for one, with the values that the sample of pages gave."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from msgspec import Struct

from webfoot.extraction.discovery.findings import SECTION, Finding, Row, first, joined
from webfoot.extraction.discovery.naming import GENERIC_NAMES, column_name, common_type, name_from_values
from webfoot.extraction.discovery.splitting import Cut, Split, find_split
from webfoot.extraction.discovery.wording import folded
from webfoot.extraction.text_types import type_of

Found = Finding | list[Finding]


class Column(Struct, omit_defaults=True):
    name: str
    keys: list[str]
    """The first of these that a row has gives the value."""
    many: bool = False
    cut: Cut | None = None
    keeps_uncut: bool = False
    """Whether a text that cannot be cut goes here whole, because no other column shows it."""
    rank: int = 0
    spare: bool = False
    """Whether it is shown only when asked for."""

    def value(self, row: Row) -> Found | None:
        found = next((row[key] for key in self.keys if row.get(key)), None)
        if found is None or self.many:
            return [found] if isinstance(found, Finding) else found
        if isinstance(found, list):
            found = Finding(
                ", ".join(one.text for one in found),
                found[0].start,
                found[-1].end,
                found[0].node,
                found[0].origin,
                found[0].label,
            )
        if not self.cut:
            return found
        if not (span := self.cut.span(found.text)):
            return found if self.keeps_uncut else None
        exact = found.origin == "text" and found.end - found.start == len(found.text)
        start, end = (found.start + span[0], found.start + span[1]) if exact else (found.start, found.end)
        return Finding(found.text[slice(*span)], start, end, found.node, found.origin, found.label)


@dataclass(eq=False)
class Candidate:
    column: Column
    values: dict[int, Found]
    """By the number of the record."""
    merit: float = 0.0
    extra: bool = False
    """Whether another column holds its values too, among other words."""

    @cached_property
    def findings(self) -> list[Finding]:
        return [first(found) for found in self.values.values()]

    @property
    def sample(self) -> Finding:
        return self.findings[0]

    @property
    def sort(self) -> str:
        """How its values were found on a detail page: the first word of its key, as listed in `details`."""
        return self.column.keys[0].partition(" ")[0]

    @cached_property
    def texts(self) -> list[str]:
        return [joined(found) for found in self.values.values()]

    @cached_property
    def plain(self) -> dict[int, str]:
        """The values as they are compared."""
        return {number: folded(text[:300]) for number, text in zip(self.values, self.texts, strict=True)}

    @cached_property
    def type(self) -> str:
        return common_type([finding.text for finding in self.findings])

    @cached_property
    def variety(self) -> float:
        """The share of its values that are different."""
        return len(set(self.texts)) / len(self.texts)

    @cached_property
    def length(self) -> float:
        return sum(map(len, self.texts)) / len(self.texts)

    @property
    def is_constant(self) -> bool:
        return len(self.texts) > 1 and self.variety * len(self.texts) < 1.5

    def absorb(self, other: "Candidate") -> "Candidate":
        """With the values of `other` where it has none."""
        column = Column(
            self.column.name, [*self.column.keys, *other.column.keys], self.column.many or other.column.many
        )
        return replace(self, column=column, values=dict(sorted((other.values | self.values).items())))


def candidates(rows: Sequence[Row]) -> list[Candidate]:
    """One for each key, in the order in which the keys first come."""
    values: dict[str, dict[int, Found]] = {}
    for number, row in enumerate(rows):
        for key, found in row.items():
            if found:
                values.setdefault(key, {})[number] = found
    return [
        Candidate(Column("", [key], any(isinstance(found, list) for found in own.values())), own)
        for key, own in values.items()
    ]


def with_parts(whole: Candidate, rows: Sequence[Row]) -> Iterator[Candidate]:
    """The column, unless its parts say all that it says, and then those."""
    split = _useful_split(whole)
    parts: list[Candidate] = []
    for cut, hint in split.parts if split else ():
        complete = bool(split and split.complete)
        column = Column("", whole.column.keys, cut=cut, keeps_uncut=complete and not parts)
        values = {number: found for number in whole.values if (found := column.value(rows[number]))}
        if 2 * len(values) > len(whole.values):
            part = Candidate(column, values, whole.merit if complete else 0.45 * min(whole.merit, 1), not complete)
            column.name = _part_name(whole.column.name, part, column_name(hint), complete and not parts)
            is_wording = part.type == "number" or cut.tokens[cut.gap : cut.gap + 1] in ([":"], ["："])
            parts += [] if part.is_constant and is_wording and not complete else [part]  # The 5 of "4 out of 5".
    if not (split and split.complete and parts):
        yield whole
    yield from parts


def _useful_split(whole: Candidate) -> Split | None:
    if (
        whole.column.many
        or whole.sample.origin != "text"
        or whole.is_constant
        or not (split := find_split(whole.texts))
    ):
        return None
    name, marks = whole.column.name, split.parts[0][0].tokens
    if name == "address" or (name == SECTION and len(split.parts) > 1):
        return None
    if name in ("title", "name"):
        return split if marks in (["(", ")"], ["[", "]"]) else None
    if split.complete or len(split.parts) > 1:
        return split if split.complete or name != "description" else None
    # One part is the value without its unit or wording. That is worth a column if the whole says nothing more.
    cut, text = split.parts[0][0], whole.sample.text
    is_number = type_of(text[slice(*(cut.span(text) or (0, 0)))]) != "text"
    if name == SECTION:  # A few records under another heading show that the wording is not the template's.
        return split if not is_number and all(map(cut.span, set(whole.texts))) else None
    return split if name in GENERIC_NAMES and is_number else None


def _part_name(whole: str, part: Candidate, hint: str, stands_for_whole: bool) -> str:
    kind, unnamed = name_from_values(part.findings), whole in GENERIC_NAMES
    if hint == "by":
        return "author"
    if len(hint) > 3 and (unnamed or (part.column.cut and ":" in part.column.cut.tokens)):
        return hint
    if stands_for_whole and not unnamed:
        return whole
    if unnamed or kind in ("date", "time", "price", "year"):
        return kind
    return f"{whole}_{hint if len(hint) > 3 else 'part' if kind in ('text', 'description') else kind}"
