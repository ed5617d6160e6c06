"""Dates as pages write them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date

# English, French, German, Spanish, Italian, Portuguese and Dutch.
_MONTH_NAMES = """
    january janvier januar jänner enero gennaio janeiro januari
    february février fevrier februar febrero febbraio fevereiro februari
    march mars märz marzo março maart mrt
    april avril abril aprile
    may mai mayo maggio maio mei
    june juin juni junio giugno junho
    july juillet juli julio luglio julho
    august août aout agosto augustus
    september septembre septiembre settembre setembro
    october octobre oktober octubre ottobre outubro
    november novembre noviembre novembro
    december décembre decembre dezember diciembre dicembre dezembro
"""
MONTHS = {
    name[:length]: month
    for month, names in enumerate(_MONTH_NAMES.strip().splitlines(), 1)
    for name in names.split()
    for length in (3, 4, len(name))
    if name[:length] != "jui"  # June or July.
}

_ISO = re.compile(r"(?<!\d)(?P<year>\d{4})([-/.])(?P<month>\d\d?)\2(?P<day>\d\d?)(?!\d)")
_NUMERIC = re.compile(r"(?<![\d/.-])(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)(?![-/.]?\d)")
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|er|º)?"
_NAME = r"(?P<month>[^\W\d]{3,10})"
_NAMED = [
    re.compile(rf"(?<!\w){_DAY}[-. ]+(?:(?:of|de) )?{_NAME}[-., ]+(?:de )?(?P<year>\d{{4}}|(?<=-)\d\d)(?!\d)", re.I),
    re.compile(rf"\b{_NAME}[. ]+{_DAY}[, ]+(?P<year>\d{{4}})(?!\d)", re.I),
]


def find_dates(text: str, order: str | None = None) -> Iterator[tuple[date, str]]:
    """Each date in the text, with its spelling. Without an `order`, 01/02/2024 comes twice, once for each reading."""
    found = [(int(m["year"]), int(m["month"]), int(m["day"]), m[0]) for m in _ISO.finditer(text)]
    for match in (match for pattern in _NAMED for match in pattern.finditer(text)):
        found.append((_year(match["year"]), MONTHS.get(match["month"].lower(), 0), int(match["day"]), match[0]))
    for match in _NUMERIC.finditer(text):
        year, first, second = _year(match[4]), int(match[1]), int(match[3])
        if order != "month-first" or first > 12:
            found.append((year, second, first, match[0]))
        if order != "day-first" or second > 12:
            found.append((year, first, second, match[0]))
    for year, month, day, spelling in found:
        with suppress(ValueError):
            yield date(year, month, day), spelling


def read_date(text: str, order: str | None) -> date | None:
    """The one date that the text can mean, if it has a year.

    >>> str(read_date("Sat, Jan. 4th 2020", None)), read_date("01/02/2024", None), read_date("Feb 27", None)
    ('2020-01-04', None, None)
    """
    dates = {day for day, _ in find_dates(text, order)}
    return dates.pop() if len(dates) == 1 else None


def numeric_order(text: str) -> list[str]:
    """For each date in figures that can only be read one way: "day-first" or "month-first"."""
    pairs = [(int(match[1]) > 12, int(match[3]) > 12) for match in _NUMERIC.finditer(text)]
    return ["day-first" if first else "month-first" for first, second in pairs if first != second]


def _year(digits: str) -> int:
    """Two figures mean 1969 to 2068, as in POSIX."""
    year = int(digits)
    return year if len(digits) == 4 else year + (1900 if year >= 69 else 2000)
