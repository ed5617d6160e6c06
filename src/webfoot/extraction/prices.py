"""Prices as shops show them: what one looks like, which one no longer holds, and which has taken its place."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from webfoot.extraction.element_text import text_of
from webfoot.extraction.readings import DIGITS, parse_number
from webfoot.extraction.surroundings import last_inside, lineage
from webfoot.page import Node, Page

_CODES = r"USD|EUR|GBP|CHF|CAD|AUD|SEK|NOK|DKK|PLN|CZK|Rs\.?|kr\.?|zł|Kč|Ft|руб\.?|лв\.?"
_CURRENCY = rf"(?:[A-Z]{{0,3}}[$£€¥₹₩₽₺₴₪฿₫¢]|\b(?:{_CODES})|[円元])"
CURRENCY = re.compile(r"[$£€¥₹₩₽₺₴₪฿₫円元]|zł|Kč|руб|CHF|EUR|USD|\d kr")
"""A quick sign of a price in a long text."""
_AMOUNT = r"\d[\d.,'’ ⁰¹²³⁴-⁹]*(?:[-–]{1,2})?"
PRICE = re.compile(rf"{_CURRENCY} ?{_AMOUNT}|{_AMOUNT} ?{_CURRENCY}(?![^\W\d])")
_RANGE = re.compile(rf"(?:{PRICE.pattern}) ?[-–—] ?(?:{PRICE.pattern})")
_FORMER = re.compile(
    r"(?<![a-z])(?:(old|was|compare|rrp|msrp|uvp|statt|former|previous|strike|strikethrough|through|crossed)"
    r"|list|original|before|cross)(?:price)?(?![a-z])"
)
"""The words outside the group may also mark the price that holds, where it stands alone."""
_RATE = re.compile(r"(?:/|\bper |\ba |\bpro |\bpar |\bal )\s?(?:mo|mth|month|monat|mois|mes|week|wk)\b", re.I)
PASSING_FIELDS = frozenset({"old_price", "discount", "badge", "availability"})
"""What only a few items of a shop may have, and only for a time."""
_LONGEST = 40
_NEAR = 8


def is_price(text: str) -> bool:
    """
    >>> [is_price(text) for text in ("$30.00 USD", "From 12,50 €", "30", "Spend $50 and we pay the postage")]
    [True, True, False, False]
    """
    return len(text) <= _LONGEST and bool(PRICE.search(text)) and len(PRICE.sub("", text).split()) <= 2


def amount_of(text: str) -> float | None:
    """The amount of a short text that has just one.

    >>> amount_of("1.299,50 €"), amount_of("1299.5"), amount_of("$5 or $6")
    (1299.5, 1299.5, None)
    """
    amounts = re.findall(DIGITS, text) if len(text) <= _LONGEST else []
    is_amount = len(amounts) == 1 and (amounts[0] == text or is_price(text))
    return parse_number(amounts[0], None, is_price=True) if is_amount else None


def is_price_range(text: str) -> bool:
    """
    >>> is_price_range("£30.00 – £35.00"), is_price_range("£30.00 £35.00")
    (True, False)
    """
    return len(text) <= _LONGEST and _RANGE.fullmatch(text) is not None


def range_around(page: Page, node: Node) -> Node | None:
    """Its parent, if that is a range of prices and nothing else."""
    parent = node.parent
    is_short = parent and parent.end - parent.start <= _LONGEST
    return parent if parent and is_short and is_price_range(page.text[parent.start : parent.end].strip()) else None


def is_rate(text: str) -> bool:
    """
    >>> is_rate("$29/month*"), is_rate("$29")
    (True, False)
    """
    return _RATE.search(text) is not None


@lru_cache(maxsize=4096)
def is_former(names: str, surely: bool = False) -> bool:
    """Whether classes or a label mark a price that no longer holds. `surely` asks for a word that means only that.

    >>> is_former("price oldPrice"), is_former("list-price"), is_former("list-price", surely=True)
    (True, True, False)
    """
    found = _FORMER.finditer(re.sub(r"(?<=[a-z])(?=[A-Z])", "-", names).lower())
    return any(match[1] or not surely for match in found)


def after_former(text: str, start: int, end: int) -> int:
    """Where the price that holds starts, in a range such as "Was $30, now $25". Else where the range does."""
    prices = list(PRICE.finditer(text, start, end)) if end - start <= _LONGEST else []
    return prices[1].start() if len(prices) == 2 and is_former(text[start : prices[0].start()], surely=True) else start


def is_former_price(node: Node) -> bool:
    """Whether a class such as `old-price` says so, on the element or on one that holds little else."""
    around = (one for one in islice(lineage(node), 4) if one.end - one.start <= 2 * _LONGEST)
    names = (name for one in around for name in one.attr("class").split())
    return any(is_former(name, surely=True) and "has" not in name and "--" not in name for name in names)


def reductions(page: Page) -> Iterator[tuple[Node, Node]]:
    """Each struck price, with the one that has taken its place."""
    for old in page.select("del, s, strike, [style*=line-through]"):
        is_short = old.end - old.start <= _LONGEST
        if is_short and is_price(text_of(page, old.start, old.end, struck=True)) and (new := successor(page, old)):
            yield old, new


def successor(page: Page, old: Node) -> Node | None:
    """The sibling after a struck price, or else before it, that has a price which holds."""
    after = last_inside(page, old) + 1
    near = page.nodes[after : after + _NEAR] + page.nodes[max(old.number - _NEAR, 0) : old.number][::-1]
    siblings = (one for one in near if one.parent is old.parent and one.end - one.start <= _LONGEST)
    return next((one for one in siblings if PRICE.match(text_of(page, one.start, one.end))), None)
