"""Frequency lists in: a word and its count on each line, as corpus tools and `webfoot words` write them."""

import json
import logging
import os
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from heapq import nlargest
from numbers import Real
from pathlib import Path

from webfoot.errors import WebfootError
from webfoot.files import read_text
from webfoot.formats import sheets
from webfoot.lang.general import markers
from webfoot.lang.keys import lowered

FrequencyList = Mapping[str, float]

_LARGEST = 64 << 20
_WORDS = ("word", "lemma", "type", "item", "form", "term", "token", "mot", "wort")
_COUNTS = ("frequency", "freq", "count", "fréquence", "häufigkeit", "per_million")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:[,.\s']\d{3})+")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)?(?:e[-+]?\d{1,2})?", re.IGNORECASE)
_SAMPLE = 200
_SOUND_SHARE = 0.8

_log = logging.getLogger(__name__)


def frequency_list(given: object) -> FrequencyList | None:
    """The counts, if `given` is a dictionary of them or the path of a list."""
    if isinstance(given, Mapping) and given and all(isinstance(count, Real) for count in given.values()):
        return given
    return read_frequency_list(Path(given)) if isinstance(given, os.PathLike) else None


def in_lower_case(listed: FrequencyList) -> dict[str, float]:
    """The counts by each word as a corpus spells it in lower case."""
    counts: dict[str, float] = {}
    for word, count in zip(lowered([" ".join(word.split()) for word in listed]), listed.values(), strict=True):
        counts[word] = counts.get(word, 0) + count
    return counts


def may_be_in(counts: FrequencyList, lang: str) -> bool:
    """False if a list's commonest words are those of another language."""
    return sum(markers(lang).get(word, 0) for word in nlargest(100, counts, key=counts.__getitem__)) >= 0


def read_frequency_list(path: Path) -> dict[str, float] | None:
    """The count of each word, in lower case; None if the file is no such list.

    Columns are found by their headers, or else by their contents. A column of ranks is passed over.
    """
    if not path.is_file() or path.stat().st_size > _LARGEST:
        return None
    try:
        rows = _rows(path)
    except (WebfootError, ValueError, AttributeError, RecursionError):
        return None  # It will be read as a corpus, whose readers know what to say of it.
    if not (columns := _columns(rows[:_SAMPLE])):
        return None
    counts: dict[str, float] = {}
    uncounted, headed = [], False
    for row in rows:
        if count := _number(row[columns[1]]) if len(row) > max(columns) else None:
            word = row[columns[0]].lower()
            counts[word] = counts.get(word, 0) + count
        elif count is None and (counts or headed):  # Until then, it is a title or the header.
            uncounted.append(" ".join(row))
        elif len(row) > max(columns):
            headed |= row[columns[1]].lower() in _COUNTS
    if uncounted:
        _log.warning(
            'Lines of %s left out for want of a count: %s, such as "%.60s".', path, len(uncounted), uncounted[0]
        )
    if len(counts) > 2 and 2 * counts[last := next(reversed(counts))] == sum(counts.values()):
        del counts[last]  # A row of totals.
    return counts or None


def _rows(path: Path) -> list[list[str]]:
    suffix = path.suffix.lower()
    if suffix in sheets.SUFFIXES:
        sheet = sheets.read_sheet(path, _COUNTS)
        return [list(sheet.columns), *([str(row.cells.get(name, "")) for name in sheet.columns] for row in sheet.rows)]
    lines = [line.strip() for line in read_text(path, _LARGEST).splitlines() if line.strip()]
    if lines and lines[0].startswith("{"):
        names = list(json.loads(lines[0]))
        return [names, *([str(row.get(name, "")) for name in names] for row in map(json.loads, lines))]
    return [[cell.strip() for cell in line.split("\t")] if "\t" in line else line.split() for line in lines]


def _columns(rows: Sequence[list[str]]) -> tuple[int, int] | None:
    """The places of the word and of its count."""
    header = [cell.lower() for cell in rows[0]] if rows else []
    width = Counter(map(len, rows)).most_common(1)[0][0] if rows else 0
    full = [row for row in rows if len(row) == width]
    if "text" in header and set(header).isdisjoint(_COUNTS) and not any(map(_number, header)):
        return None
    words, counts = [], []
    for place, cells in enumerate(zip(*full, strict=True)):
        numbers = [number for number in map(_number, cells) if number is not None]
        least = max(1.0, _SOUND_SHARE * (len(rows) - 1))
        if len(numbers) >= least:
            counts += [place] * (numbers != list(range(int(numbers[0]), int(numbers[0]) + len(numbers))) or width == 2)
        elif sum(0 < len(cell.split()) <= 3 for cell in cells) >= least:
            words.append(place)
    named = [
        [header.index(name) for name in names if name in header and header.index(name) in places]
        for names, places in ((_WORDS, words), (_COUNTS, range(width)))
    ]
    if not all(named) and (len(words) > 2 or width > 5):
        return None
    words, counts = named[0] or words, named[1] or counts
    return (words[0], counts[0]) if words and counts else None


def _number(cell: str) -> float | None:
    if _GROUPED.fullmatch(cell):
        return float(re.sub(r"\D", "", cell))
    return float(cell.replace(",", ".")) if len(cell) < 30 and _NUMBER.fullmatch(cell) else None
