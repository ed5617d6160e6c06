"""The type of a short text, by its form alone: a price, a number, a date."""

import re
from collections.abc import Iterable
from functools import lru_cache

from webfoot.extraction.prices import is_price

_TYPES = re.compile(
    r"""(?P<date> \d{4}[-/.]\d\d?[-/.]\d\d?(?:[T ].{4,22})? | \d\d?[-/.]\d\d?[-/.](?:\d\d){1,2}(?:,?\ .{4,15})?
        | (?:[^\W\d]{2,10}\.?,?\ )?
          (?: \d\d?\w{0,2}\.?\ (?:de\ )?[^\W\d]{3,10}\.?,?\ (?:de\ )? | [^\W\d]{3,10}\.?\ \d\d?\w{0,2},?\ )
          (?:1[6-9]|20)\d\d (?:,?\ .{4,15})? )
    | (?P<time> \d\d?:\d\d(?::\d\d)?(?:\ ?[AaPp]\.?[Mm]\.?)?(?:\ [A-Z]{3})? )
    | (?P<phone> (?:\+\d{1,3}[-.\ ]?)?\(?\d{3}\)?[-./\ ]{1,2}\d{3,4}[-.\ ]\d{4}
        | (?:\+\d{1,3}|0\d{1,4})(?:[-.\ ]\(?\d{1,4}\)?){2,5} )
    | (?P<number> [-+−(#]?\d[\d.,\ ]*[%)]? )
    | (?P<email> [\w.+-]+@[\w-]+(?:\.[\w-]+)+ )
    | (?P<website> (?:https?://|www\.)\S+ )""",
    re.X,
)


@lru_cache(maxsize=8192)
def type_of(text: str) -> str:
    """One of price, date, time, phone, number, email, website and text.

    >>> [type_of(text) for text in ("From 12,50 €", "4 May 2026", "1,024", "Route 66")]
    ['price', 'date', 'number', 'text']
    """
    if len(text) > 80:
        return "text"
    if match := _TYPES.fullmatch(text):
        return match.lastgroup or "text"
    return "price" if is_price(text) else "text"


def are_alike(left: Iterable[str], right: Iterable[str]) -> bool:
    """Whether two columns hold like values, so that a cell which spans both is a value of each.

    Figures are like those of their type, and words only like the same words. An empty column is like any.

    >>> are_alike(["$5"], ["$12.50"]), are_alike(["On knots"], ["Ada Holm"]), are_alike(["Open"], ["Closed", "Open"])
    (True, False, True)
    """
    own, theirs = (
        {kind if (kind := type_of(text)) != "text" else re.sub(r"\d+", "0", text) for text in side if text}
        for side in (left, right)
    )
    return not (own and theirs and own.isdisjoint(theirs))
