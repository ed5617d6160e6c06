"""Segments as CRYSTAL sees them, and how a concept definition matches them.

A constraint is a string: a lower-case word or a mark, a tag such as `<td>` or `<td.price>`, or a semantic class such
as `{Day}`. A learned definition has digests in place of the words that are content.
Fields and segments are numbered through all the pages.
"""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from webfoot.extraction.domain import Domain
from webfoot.extraction.segments import Field, segment
from webfoot.extraction.wording import digest, is_digest
from webfoot.page import Page, Run

NUMBER = "{Number}"
"""The one semantic class that needs no lexicon."""

_TERM = re.compile(r"\d+|[^\W\d]+|\.+|\S")
_ANCESTORS = 3


class FieldPattern(NamedTuple):
    """What one field must include, and the slots that it fills, if any."""

    constraints: frozenset[str]
    slots: tuple[str, ...] = ()


FieldDefinition = tuple[FieldPattern, ...]
"""Patterns that fields of one segment must match in this order, with any other fields between them."""

Frame = tuple[tuple[str, int], ...]
"""A case frame: each slot with the number of the field that fills it."""


class Instances:
    """The segments of some pages, indexed by what their fields include."""

    def __init__(self, pages: Sequence[Page], domain: Domain) -> None:
        self.fields: list[Field] = []
        self.constraints: list[frozenset[str]] = []
        self.segments: list[range] = []
        """For each field, all the fields of its segment."""
        self.pages: list[range] = []
        for page in pages:
            self._add(page, domain)
        self._postings: dict[str, set[int]] = defaultdict(set)
        for number, constraints in enumerate(self.constraints):
            for constraint in constraints:
                self._postings[constraint].add(number)
        self._including: dict[frozenset[str], Sequence[int]] = {frozenset(): range(len(self.fields))}

    def field_at(self, page: int, offset: int) -> int:
        """The field that holds a character of a page."""
        numbers = self.pages[page]
        return bisect_right(self.fields, offset, numbers.start, numbers.stop, key=lambda field: field.start) - 1

    def including(self, constraints: frozenset[str]) -> Sequence[int]:
        """The fields that meet all the constraints, in order."""
        if constraints not in self._including:
            postings = sorted((self._postings[self.plain(constraint)] for constraint in constraints), key=len)
            self._including[constraints] = sorted(set.intersection(*postings))
        return self._including[constraints]

    def plain(self, constraint: str) -> str:
        """The term that a digest stands for, if these pages have it."""
        return self._by_digest.get(constraint, constraint) if is_digest(constraint) else constraint

    @cached_property
    def _by_digest(self) -> dict[str, str]:
        return {digest(constraint): constraint for constraint in self._postings}

    def frames(self, definition: FieldDefinition) -> Iterator[Frame]:
        """Each pattern takes the first field that it can. After a match the rest of the segment is tried again."""
        matches = [self.including(pattern.constraints) for pattern in definition]
        for fields in dict.fromkeys(self.segments[number] for number in min(matches, key=len)):
            first = fields.start
            while taken := _take(matches, first, fields.stop):
                yield frame_of(definition, taken)
                first = taken[-1] + 1

    def _add(self, page: Page, domain: Domain) -> None:
        runs = [run for block in page.blocks for run in block.runs]
        ends, first = [run.end for run in runs], len(self.fields)
        for one in segment(page, domain):
            self.segments += [range(len(self.fields), len(self.fields) + len(one.fields))] * len(one.fields)
            self.fields += one.fields
            for start, end in one.fields:
                terms = set(_TERM.findall(page.text[start:end].lower()))
                classes = {f"{{{name}}}" for term in terms for name in domain.classes(term)}
                classes |= {NUMBER for term in terms if term.isdigit()}
                tags = _tags(runs[bisect_right(ends, start) : bisect_left(ends, end) + 1])
                self.constraints.append(frozenset((*terms, *classes, *tags)))
        self.pages.append(range(first, len(self.fields)))


def frame_of(definition: FieldDefinition, fields: Sequence[int]) -> Frame:
    return tuple((slot, field) for pattern, field in zip(definition, fields, strict=True) for slot in pattern.slots)


def _take(matches: list[Sequence[int]], first: int, stop: int) -> list[int]:
    """One field from each list, in rising order between `first` and `stop`; empty if that cannot be done."""
    taken = []
    for fields in matches:
        place = bisect_left(fields, first)
        if place == len(fields) or fields[place] >= stop:
            return []
        taken.append(fields[place])
        first = fields[place] + 1
    return taken


def _tags(runs: Sequence[Run]) -> Iterator[str]:
    """The elements nearest around the text."""
    for run in runs:
        node = run.node
        for _ in range(_ANCESTORS):
            yield f"<{node.tag}>"
            yield from (f"<{node.tag}.{name}>" for name in node.attr("class").split())
            node = node.parent or node
