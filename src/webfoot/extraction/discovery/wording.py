"""What a short text looks like: a price, a number, a date or a label. Quick tests, made for every text of a page."""

import re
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
_LABEL_PREFIX = re.compile(r"([^\W\d][^:：.!?]{0,30}?) ?(?:: |：)\s*(?=\S)")
_ALPHANUMERIC = re.compile(r"[^\W_]")
_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_LETTER = re.compile(r"[^\W\d_]")
_ELLIPSIS = ("...", "…")
QUESTION_MARKS = ("?", "？", "؟")
LONGEST_LABEL = 40
SEPARATORS = " \n:：|,;·•–—-/"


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


def has_words(text: str) -> bool:
    """Whether it holds a letter or a digit, and so is more than a separator."""
    return _ALPHANUMERIC.search(text) is not None


def may_be_label(text: str) -> bool:
    return len(text) <= LONGEST_LABEL and _LETTER.search(text) is not None


def is_label(text: str) -> bool:
    """Whether it is short and ends in a colon."""
    return text.endswith((":", "：")) and may_be_label(text)


def label_prefix(text: str) -> tuple[str, int] | None:
    """The label that a text begins with, and where the value starts.

    >>> label_prefix("Pages: 320"), label_prefix("At 12:30")
    (('Pages', 7), None)
    """
    match = _LABEL_PREFIX.match(text)
    return (match[1], match.end()) if match else None


def is_shortened(short: str, full: str) -> bool:
    """Whether `short` is the start of `full` with an ellipsis."""
    return short.endswith(_ELLIPSIS) and len(stem := short.rstrip(". …")) > 2 and full.startswith(stem)


@lru_cache(maxsize=8192)
def folded(text: str) -> str:
    """Only the letters and digits, in lower case: texts that differ in nothing else say the same."""
    return _NOT_ALPHANUMERIC.sub("", text.casefold()) or text
