"""What a value's text means: a number, a range, a price or a date. What is ambiguous gets no reading."""

import datetime
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from webfoot.lang.dates import numeric_order, read_date

SlotType = Literal["text", "number", "price", "date"]
SLOT_TYPES: tuple[SlotType, ...] = ("text", "number", "price", "date")

_LONGEST = 100
DIGITS = r"\d{1,3}(?:[ \xa0\u202f'’]\d{3})+(?!\d)(?:[.,]\d+)?|\d+(?:[.,]\d+)*|(?<!\w)\.\d+"
_NUMBER = re.compile(
    r"(?P<minus>(?<![\w°%])(?<![\d°%] )[-−–][$£€¥]?|\b(?:minus|moins) )?"
    r"(?:\b(?P<part>low|early|mid|high|upper|late)\w*[ -](?=\d+0'?s))?"
    rf"(?P<digits>{DIGITS})(?P<decade>(?<=0)'?s\b)?(?P<below> below\b)?",
    re.I,
)
_RANGE_WORD = re.compile(r"\W?\w{0,3}\s*(?:[-–—−]|\b(?:to|and|à|et|bis|a)\b)(?: the)?\s*\W?", re.I)
_UNIT = re.compile(r"\W*[^\W\d]*\W*")
_FRACTION = re.compile(r"[¼-¾⅐-⅞]")
_DECADE_PARTS = {"low": (0, 3), "early": (0, 3), "mid": (4, 6), "high": (7, 9), "upper": (7, 9), "late": (7, 9)}
_DECIMAL_MARK = re.compile(r"(?<![\w.,])\d+(?:[.,]\d{3})*([.,])\d\d?(?![.,]?\d)")
_SCALE = re.compile(r"\d ?(?:k|m|bn|thousand|[mb]illions?|milliards?)\b", re.I)


@dataclass(frozen=True, slots=True)
class Notation:
    """How a site writes numbers and dates. None where its pages did not show it."""

    decimal: str | None = None
    dates: str | None = None
    """"day-first" or "month-first"."""


@dataclass(frozen=True, slots=True)
class TypedValue:
    """A value read as a number, a range, a price or a date."""

    type: Literal["number", "range", "price", "date"]
    number: float | None = None
    """The number or amount; the middle of a range."""
    low: float | None = None
    high: float | None = None
    currency: str | None = None
    date: datetime.date | None = None


def read(text: str, slot_type: SlotType, notation: Notation) -> TypedValue | None:
    """Read a value of a slot of the given type.

    >>> read("60 to 65", "number", Notation()).number, read("1.234", "number", Notation())
    (62.5, None)
    """
    if slot_type == "text" or len(text) > _LONGEST:
        return None
    if slot_type == "date":
        return TypedValue("date", date=day) if (day := read_date(text, notation.dates)) else None
    if _FRACTION.search(text) or (slot_type == "price" and _SCALE.search(text)):
        return None
    matches = list(_NUMBER.finditer(text))
    if len(matches) == 2 and not _RANGE_WORD.fullmatch(text, matches[0].end(), matches[1].start()):
        return None
    bounds = [_bounds(match, notation.decimal, slot_type == "price") for match in matches]
    if len(bounds) not in (1, 2) or not all(bounds):
        return None
    if bounds[0] > bounds[-1] >= (0,) and not re.search(r"[^\W\d]", text[matches[0].end() : matches[1].start()]):
        return None  # A score or a height: 6-5.
    low, high = min(min(pair) for pair in bounds), max(max(pair) for pair in bounds)
    currency = _currency(text) if slot_type == "price" else None
    if low != high:
        return TypedValue("range", (low + high) / 2, low, high, currency)
    return TypedValue(slot_type, low, currency=currency)


def infer_type(values: Sequence[str]) -> SlotType:
    """The type of at least two thirds of a slot's labelled values.

    >>> infer_type(["$5", "$7.50"]), infer_type(["mid 40s", "71 °F"]), infer_type(["Route 66", "10 Downing Street"])
    ('price', 'number', 'text')
    """
    types = [_type_of(text) for text in values[:200]]
    candidates: tuple[SlotType, ...] = ("date", "price", "number")
    return next((one for one in candidates if types and 3 * types.count(one) >= 2 * len(types)), "text")


def infer_notation(values: Iterable[str], pages: Iterable[str]) -> Notation:
    """Find the notation in the labelled values, else in the rest of their pages' text."""
    texts = "\n".join(values), "\n".join(page[:100_000] for page in pages)
    marks = (_prevailing(_DECIMAL_MARK.findall(text)) for text in texts)
    orders = (_prevailing(numeric_order(text)) for text in texts)
    return Notation(next(filter(None, marks), None), next(filter(None, orders), None))


def _prevailing(signs: list[str]) -> str | None:
    return next((sign for sign in set(signs) if signs.count(sign) >= 0.8 * len(signs)), None)


def _type_of(text: str) -> SlotType:
    some = Notation(".", "day-first")
    if read(text, "date", some):
        return "date"
    if not read(text, "number", some):
        return "text"
    matches = list(_NUMBER.finditer(text))
    before, after = text[: matches[0].start()], text[matches[-1].end() :]
    if len(before.split()) + len(after.split()) <= 3 and _currency(text):
        return "price"
    is_code = re.match(r"0\d|\d{10}", matches[0]["digits"]) or (len(matches) == 2 and len(matches[1]["digits"]) > 4)
    return "number" if not is_code and not re.search(r"\w", before) and _UNIT.fullmatch(after) else "text"


def _currency(text: str) -> str | None:
    from price_parser.parser import extract_currency_symbol

    # The library also knows one-letter signs, which are units more often than not: 5 m, 3 K, 70 F.
    symbol = extract_currency_symbol(text, None)
    if not symbol or (symbol.isalpha() and len(symbol) == 1):
        return None
    return symbol if re.search(rf"(?<![^\W\d]){re.escape(symbol)}(?![^\W\d])", text) or not symbol.isalpha() else None


def _bounds(match: re.Match[str], decimal: str | None, is_price: bool) -> tuple[float, ...]:
    """The least and the most that one number can mean: "mid 40s" is 44 to 46. Empty if it is ambiguous."""
    number = parse_number(match["digits"], decimal, is_price)
    if number is None:
        return ()
    offsets = _DECADE_PARTS.get((match["part"] or "").lower(), (0, 9)) if match["decade"] else (0,)
    return tuple((number + offset) * (-1 if match["minus"] or match["below"] else 1) for offset in offsets)


def parse_number(digits: str, decimal: str | None, is_price: bool = False) -> float | None:
    """Read what `DIGITS` matches. `decimal` is needed only for the likes of 1,234, which as a price is a thousand.

    >>> [parse_number(digits, None) for digits in ("1 234,5", "1,234.5", "1.234.567", "0.125", "1,234", "1.2.3")]
    [1234.5, 1234.5, 1234567.0, 0.125, None, None]
    """
    *groups, last = re.split(r"[.,]", re.sub(r"[^\d.,]", "", digits))
    marks = re.findall(r"[.,]", digits)
    if not marks:
        return float(last)
    if len(marks) > 1:
        has_fraction = marks[-1] != marks[0]
    elif len(last) != 3 or len(groups[0]) > 3 or not groups[0].strip("0"):
        has_fraction = True
    elif decimal or is_price:
        has_fraction = marks[0] == decimal
    else:
        return None
    if len(groups[-1] if has_fraction else last) != 3 and len(marks) > 1:
        return None
    return float("".join(groups) + ("." if has_fraction else "") + last)
