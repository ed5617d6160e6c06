"""Undoing what a spreadsheet does to a value: 69.0 becomes 69, 02134 becomes 2134, and 10-12 the 12th of October.

The page still has the original, so each such cell is looked up by what it means.
"""

import datetime
import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import lru_cache

from webfoot.extraction.attributes import attributes
from webfoot.extraction.labels.occurrences import declared, fold
from webfoot.extraction.readings import DIGITS, parse_number
from webfoot.lang.dates import MONTHS, find_dates
from webfoot.page import Page

CELL_TYPES = (str, int, float, Decimal, datetime.date, datetime.time, datetime.timedelta)

_SIGNS = "$£€¥%"
_ON_PAGE = re.compile(rf"(?<![\d.,])(?P<minus>(?<!\w)[-−])?(?:[{_SIGNS}] ?)?(?P<digits>{DIGITS})")
_BARE = re.compile(r"(?<![\d.,])(?P<minus>(?<!\w)[-−])?(?P<digits>\d+(?:[.,]\d+)*)")
_AFTER = re.compile(rf"\s?[{_SIGNS}]")
_IN_CELL = re.compile(rf"(?P<minus>-)?[{_SIGNS}]? ?(?P<digits>{DIGITS})(?:E\+(?P<power>\d\d?))?\s?[{_SIGNS}]?", re.I)
_TIME = re.compile(r"(?<![\d:])(\d\d?)(?:[:h](\d\d)(?::(\d\d))?|(?= ?[ap]\.?m\b))(?: ?([ap])(?:m\b|\.m\.))?", re.I)
_TWO_PARTS = re.compile(r"(?<![\w/-])(?=((\d{1,4}|[^\W\d]{3,10})(?: ?[-–/.] ?|,? )(\d{1,4}|[^\W\d]{3,10}))(?![\w/]))")
_DAY_AND_MONTH = re.compile(r"(\d\d?)[-. ]+([^\W\d]{3,10})\.?|([^\W\d]{3,10})[-. ]+(\d\d?)")
_DAY_ZERO = datetime.date(1899, 12, 30)
_MIDNIGHT = re.compile(r"[ T]0?0:00(?::00)?$")


def spellings(cell: object, number_format: str, page: Page) -> list[str]:
    """The texts on the page that a spreadsheet could have turned into this cell, the likeliest first.

    If there is none, the cell as text.
    """
    typed = _as_text(cell, number_format)
    found = dict.fromkeys(_originals(typed, _searchable(page)))
    if not found or (isinstance(cell, str) and not _IN_CELL.fullmatch(typed)):
        found |= dict.fromkeys(_originals(typed, _attribute_values(page)))
    exact = [text for text in found if fold(text) == fold(typed)]
    return [*exact, *(text for text in found if text not in exact)] or [typed]


def choose_spellings(column: Sequence[list[str]]) -> list[str]:
    """One spelling for each cell: that whose form most cells can take. Among prices, 12 is "12.00" and not "12"."""
    votes = Counter(form for options in column for form in set(map(_form, options)))
    return [max(options, key=lambda text: votes[_form(text)]) for options in column]


def _form(text: str) -> str:
    """
    >>> _form("$1,299.00"), _form("$5.50"), _form("27 Feb")
    ('$9.99', '$9.99', '9 a')
    """
    figures = re.sub(r"(?<![.,\d])[-−]?\d+(?:[ ,.]\d{3})*", "9", text)
    return re.sub(r"\d", "9", re.sub(r"[^\W\d]+", "a", figures))


def _as_text(cell: object, number_format: str) -> str:
    """Much as a spreadsheet would write the cell to a CSV file."""
    if isinstance(cell, datetime.date):
        return _MIDNIGHT.sub("", str(cell))
    if isinstance(cell, datetime.timedelta):
        minutes, seconds = divmod(round(cell.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    if isinstance(cell, bool) or not isinstance(cell, int | float | Decimal):
        return str(cell)
    sign = next((sign for sign in _SIGNS if sign in number_format.replace("[$", "")), "")
    number = cell * 100 if sign == "%" else cell
    digits = f"{Decimal(f'{number:.15g}' if isinstance(number, float) else number):f}"
    return digits + ("0" if re.search(r"\.\d{3}$", digits) else "") + sign  # 1.234 could be read as a thousand.


@lru_cache(maxsize=1)
def _searchable(page: Page) -> str:
    return "\n".join([page.text, *(value for values in declared(page).values() for value in values)])


@lru_cache(maxsize=1)
def _attribute_values(page: Page) -> str:
    return "\n".join(value for _, name, value in attributes(page) if name not in ("href", "src", "style"))


def _originals(typed: str, text: str) -> Iterator[str]:
    if number := _IN_CELL.fullmatch(typed):
        yield from _numbers(number, text)
    if re.fullmatch(r"[2-6]\d{4}", typed):  # A date that has lost its format is a count of days.
        yield from _spellings_of({_DAY_ZERO + datetime.timedelta(int(typed))}, text)
    elif len(typed) <= 30 and re.search(r"\d\D|\D\d", typed) and not _stands_whole(typed, text):
        yield from _dates(_MIDNIGHT.sub("", typed), text)
        if time := _TIME.fullmatch(typed):
            yield from (match[0] for match in _TIME.finditer(text) if _seconds(match) == _seconds(time))


def _stands_whole(typed: str, text: str) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(typed)}(?!\w|:\d)", text, re.I))


def _numbers(cell: re.Match[str], text: str) -> Iterator[str]:
    """The whole numbers of the same value, with the cell's currency or percent sign where they have it."""
    power = int(cell["power"] or 0)
    wanted = [value * 10**power for value in _meanings(cell)]
    # In a narrow column a long number is cut to six figures: 9.78014E+12.
    slack = 0.5 * 10.0 ** (power - len(re.sub(r"^\d+[.,]?", "", cell["digits"]))) if power else 0
    sign = next((sign for sign in _SIGNS if sign in cell[0]), "")
    matches = [
        match
        for value, group in _numbers_of(text).items()
        if any(math.isclose(value, one, rel_tol=1e-14, abs_tol=slack) for one in wanted)
        for match in group
    ]
    signed = []
    for match in matches if sign else ():
        after = _AFTER.match(text, match.end())
        if sign in (whole := match[0] + (after[0] if after and sign not in match[0] else "")):
            signed.append(whole)
    yield from signed or ((match["minus"] or "") + match["digits"] for match in matches)


@lru_cache(maxsize=1)
def _numbers_of(text: str) -> dict[float, list[re.Match[str]]]:
    """Spaces may group thousands or separate numbers, so the text is read both ways."""
    numbers: dict[float, list[re.Match[str]]] = {}
    for match in (*_ON_PAGE.finditer(text), *_BARE.finditer(text)):
        for value in _meanings(match):
            numbers.setdefault(value, []).append(match)
    return numbers


def _meanings(match: re.Match[str]) -> list[float]:
    values = dict.fromkeys(parse_number(match["digits"], decimal) for decimal in ".,")
    return [-value if match["minus"] else value for value in values if value is not None]


def _dates(typed: str, text: str) -> Iterator[str]:
    """The same date in any spelling. Failing that, two of its parts: the spreadsheet made the third up."""
    days = {day for day, spelling in find_dates(typed) if spelling == typed}
    if whole := _spellings_of(days, text):
        yield from whole
        return
    pairs = {(day.month, other) for day in days for other in (day.day, *(day.year, day.year % 100) * (day.day == 1))}
    if match := _DAY_AND_MONTH.fullmatch(typed):
        pairs.add((MONTHS.get((match[2] or match[3]).lower(), 0), int(match[1] or match[4])))
    for match in _TWO_PARTS.finditer(text) if pairs else ():
        first, second = (int(part) if part.isdecimal() else MONTHS.get(part.lower(), -1) for part in match.group(2, 3))
        is_list = match[2].isdecimal() and match[3].isdecimal() and not re.search(r"[-–/.]", match[1])
        month_first = (first, second) in pairs and match[3].isdecimal()
        if not is_list and (month_first or ((second, first) in pairs and match[2].isdecimal())):
            yield match[1]


def _spellings_of(days: set[datetime.date], text: str) -> list[str]:
    return [spelling for day, spelling in find_dates(text) if day in days] if days else []


def _seconds(time: re.Match[str]) -> int:
    hours = int(time[1]) % 12 + 12 * (time[4].lower() == "p") if time[4] else int(time[1])
    return 3600 * hours + 60 * int(time[2] or 0) + int(time[3] or 0)
