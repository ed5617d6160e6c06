"""Reads dates as pages write them, in figures or with the name of the month.

The names are the `months` of each language's facts, whole or cut to three or four letters. Chinese and Japanese need
none: they write 2019年3月14日.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import date

from webfoot.lang.facts import in_every_language


def _month_numbers() -> dict[str, int]:
    """An abbreviation that fits two months, as "jui" does in French, means neither."""
    meanings = defaultdict(set)
    for year in in_every_language("months").values():
        for month, names in enumerate(year, 1):
            for name in names.split():
                for spelling in (name[:3], name[:4], name):
                    meanings[spelling].add(month)
    return {spelling: months.pop() for spelling, months in meanings.items() if len(months) == 1}


_IN_DATES = _month_numbers()
_LOOKALIKES = {word for words in in_every_language("month_lookalikes").values() for word in words.split()}
MONTHS = {spelling: month for spelling, month in _IN_DATES.items() if spelling not in _LOOKALIKES}
"""The number of the month that a lower-case word names."""

_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|er|º|°|:[ae]|-го)?"
_NAME = r"(?P<month>[^\W\d]{3,12})"
_UNAMBIGUOUS = [
    re.compile(form, re.IGNORECASE)
    for form in (
        r"(?<!\d)(?P<year>\d{4})([-/.])(?P<month>\d\d?)\2(?P<day>\d\d?)(?!\d)",
        r"(?<!\d)(?P<year>\d{4})\s?年\s?(?P<month>\d\d?)\s?月\s?(?P<day>\d\d?)(?!\d)日?",
        r"^(?P<year>(?:19|20)\d\d)(?P<month>\d\d)(?P<day>\d\d)(?=(?:\d{4}|\d{6})?(?!\d))",
        rf"(?<!\w){_DAY}[-.\s]+(?:(?:of|de)\s)?{_NAME}[-.,\s]+(?:del?\s)?(?P<year>\d{{4}}|(?<=-)\d\d)(?!\d)",
        rf"\b{_NAME}[.\s]+{_DAY}[,\s]+(?P<year>\d{{4}})(?!\d)",
    )
]
_NUMERIC = re.compile(r"(?<![\d/.-])(\d\d?)([-/.]|\.\s)(\d\d?)\2(\d{4}|\d\d)(?![-/.]?\d)")
_SURE = re.compile(r"\d\d(?:\d\d|[./]\d\d[./][0-2]\d)")
"""A year of four figures, or two figures for each part. Version 1.2.20 has neither."""


def find_dates(text: str, order: str | None = None) -> Iterator[tuple[date, str]]:
    """Each date in the text, with its spelling.

    `order` is "day-first" or "month-first". Without it 01/02/2024 comes twice, once for each reading, while
    01.02.2024 is the first of February, as it is in the countries that write dots.
    """
    found = []
    for match in (match for pattern in _UNAMBIGUOUS for match in pattern.finditer(text)):
        month = int(match["month"]) if match["month"].isdecimal() else _IN_DATES.get(match["month"].lower(), 0)
        found.append((_year(match["year"]), month, int(match["day"]), match[0]))
    for match in _NUMERIC.finditer(text):
        year, first, second = _year(match[4]), int(match[1]), int(match[3])
        known = order or ("day-first" if "." in match[2] and len(match[4]) == 4 else None)
        if known != "month-first" or first > 12:
            found.append((year, second, first, match[0]))
        if known != "day-first" or second > 12:
            found.append((year, first, second, match[0]))
    for year, month, day, spelling in found:
        with suppress(ValueError):
            yield date(year, month, day), spelling


def read_date(text: str, order: str | None) -> date | None:
    """The date that a value means. None if it could mean several, or has no year.

    >>> str(read_date("Sat, Jan. 4th 2020", None)), read_date("01/02/2024", None), read_date("Feb 27", None)
    ('2020-01-04', None, None)
    """
    dates = {day for day, _ in find_dates(text, order)}
    return dates.pop() if len(dates) == 1 else None


def first_date(text: str, order: str | None = None) -> date | None:
    """The first date in a line of text that has one reading, and cannot be a version number.

    >>> first_date("Publié le 1er août 2019, revu le 2 mai 2020"), first_date("03/04/2019")
    (datetime.date(2019, 8, 1), None)
    """
    return next((day for _, _, day in written_dates(text, order) if day), None)


def written_dates(text: str, order: str | None) -> list[tuple[int, int, date | None]]:
    """The start, end and meaning of each date that cannot be a version number. None if it has two meanings."""
    if not _SURE.search(text):
        return []
    meanings = defaultdict(set)
    for day, spelling in find_dates(text, order):
        if _SURE.search(spelling):
            meanings[spelling].add(day)
    places = sorted((text.index(spelling), spelling) for spelling in meanings)
    return [(at, at + len(one), min(meanings[one]) if len(meanings[one]) == 1 else None) for at, one in places]


def numeric_order(text: str) -> list[str]:
    """For each date in figures that can only be read one way: "day-first" or "month-first"."""
    pairs = [(int(match[1]) > 12, int(match[3]) > 12) for match in _NUMERIC.finditer(text)]
    return ["day-first" if first else "month-first" for first, second in pairs if first != second]


def _year(digits: str) -> int:
    """Two figures mean 1969 to 2068, as in POSIX."""
    year = int(digits)
    return year if len(digits) == 4 else year + (1900 if year >= 69 else 2000)
