"""Values that share a line, as in "Acme Ltd | Leeds | 4 May". Where a part is missing, the others' places say nothing.

The page's whole lines show what each part looks like, and the parts of a shorter line go where they fit best.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from statistics import fmean
from typing import NamedTuple

from webfoot.extraction.labels.occurrences import TEXT
from webfoot.extraction.records import Value
from webfoot.extraction.surroundings import text_range
from webfoot.extraction.values.records.choosing import Draft
from webfoot.extraction.values.records.containers import Box
from webfoot.extraction.values.records.slots import Slot
from webfoot.extraction.values.settings import SETTINGS
from webfoot.page import Page

_SEPARATOR = re.compile(r" ?[|·•] ?| [–—/-] ")
_SHAPES = ((re.compile(r"\d+"), "0"), (re.compile(r"[^\W\d]+"), "a"))
_LONGEST_LINE = 300
_MOST_PARTS = 7
_SAMPLE = 30


class _LinePart(NamedTuple):
    text: str
    start: int
    end: int


def with_line_parts(records: dict[Box, Draft], slots: Mapping[str, Slot], page: Page) -> dict[Box, Draft]:
    """With the values of lines that have fewer parts than is usual. Those that the rules did not find are guesses."""
    names = [name for name, slot in slots.items() if slot.finders and not (slot.listed or slot.labels)]
    lines = {box: _line_of(record, names, page) for box, record in records.items()} if names else {}
    width = max((width for width, count in Counter(map(len, lines.values())).items() if count > 1), default=0)
    if not 1 < width <= _MOST_PARTS:
        return records
    whole = [box for box, line in lines.items() if len(line) == width][:_SAMPLE]
    seen = [
        (name, place, value)
        for box in whole
        for place, part in enumerate(lines[box])
        for name in names
        for value in records[box].get(name, ())
        if (value.start, value.end) == (part.start, part.end)
    ]
    counts = Counter((name, place) for name, place, _ in seen)
    models = {place: (name, value) for name, place, value in seen if counts[name, place] > SETTINGS.mostly * len(whole)}
    columns = [[lines[box][place].text for box in whole] for place in range(width)]
    if not models or any(_is_cut(records[box], lines[box], models, names) for box in whole):
        return records
    lines |= {box: _line_in(box, records[box], page) for box, line in lines.items() if not line}
    return records | {
        box: _refilled(records[box], line, columns, models) for box, line in lines.items() if 0 < len(line) < width
    }


def _is_cut(
    record: Draft, line: list[_LinePart], models: Mapping[int, tuple[str, Value]], names: Sequence[str]
) -> bool:
    """Whether the line holds a value of a slot that has no part of its own."""
    others = set(names).difference(name for name, _ in models.values())
    return any(line[0].start <= value.start < line[-1].end for name in others for value in record.get(name, ()))


def _refilled(
    record: Draft, line: list[_LinePart], columns: list[list[str]], models: Mapping[int, tuple[str, Value]]
) -> Draft:
    found = {(name, values[0].start, values[0].end): values for name, values in record.items()}

    def known(part: _LinePart, place: int) -> list[Value] | None:
        return found.get((models[place][0], part.start, part.end)) if place in models else None

    # What the rules found settles a tie.
    fits = [
        [_likeness(part.text, column) + 0.2 * bool(known(part, place)) for place, column in enumerate(columns)]
        for part in line
    ]
    places = max(combinations(range(len(columns)), len(line)), key=lambda own: sum(map(list.__getitem__, fits, own)))
    refilled = {
        name: values
        for name, values in record.items()
        if not (line[0].start <= values[0].start < line[-1].end and name in dict(models.values()))
    }
    for part, place in zip(line, places, strict=True):
        if place in models:
            name, model = models[place]
            guess = replace(model, text=part.text, start=part.start, end=part.end, is_guess=True)
            refilled.setdefault(name, known(part, place) or [guess])
    return refilled


def _likeness(text: str, column: Sequence[str]) -> float:
    """From 0 to 3: whether the column has its words, and how many of its texts have its shape and its digits.

    >>> _likeness("Leeds", ["Oslo", "Leeds"]), _likeness("Leeds", ["4 May", "12 June"])
    (3.0, 0.0)
    """
    words, shape = {word for other in column for word in other.split()}, _shape(text)
    shapes = list(map(_shape, column))
    return fmean(word in words for word in text.split()) + fmean(
        (other == shape) + (("0" in other) == ("0" in shape)) for other in shapes
    )


def _shape(text: str) -> str:
    for pattern, sign in _SHAPES:
        text = pattern.sub(sign, text)
    return text


def _line_of(record: Draft, names: Sequence[str], page: Page) -> list[_LinePart]:
    """The line with the most parts among those of a record's values. A title alone on its line is none."""
    values = (value for name in names for value in record.get(name, ()) if value.origin == TEXT)
    return max((line for value in values if len(line := _parts(value.start, page)) > 1), key=len, default=[])


def _line_in(box: Box, record: Draft, page: Page) -> list[_LinePart]:
    """The only line of a record that has a separator, unless a value has taken it."""
    node = page.nodes[box.number]
    lines = {tuple(_parts(one.start(), page)) for one in _SEPARATOR.finditer(page.text, node.start, node.end)}
    line = list(lines.pop()) if len(lines) == 1 else []
    taken = (value for values in record.values() for value in values if line and value.origin == TEXT)
    return [] if any(value.start < line[-1].end and line[0].start < value.end for value in taken) else line


def _parts(offset: int, page: Page) -> list[_LinePart]:
    """Those of the line at an offset; none if it is long."""
    text, first = page.text, max(offset - _LONGEST_LINE, 0)
    before, after = text[first:offset].rpartition("\n")[2], text[offset : offset + _LONGEST_LINE].partition("\n")[0]
    if len(before) + len(after) >= _LONGEST_LINE:
        return []
    start, end = offset - len(before), offset + len(after)
    edges = [start, *(edge for one in _SEPARATOR.finditer(text, start, end) for edge in one.span()), end]
    ranges = (text_range(page, *pair) for pair in zip(edges[::2], edges[1::2], strict=True))
    return [_LinePart(text[left:right], left, right) for left, right in ranges if left < right]
