"""What a short text looks like: a price, a number, a date or a label. Quick tests, made for every text of a page."""

import re
from functools import lru_cache

from webfoot.extraction.element_text import is_cut_short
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
_ALPHANUMERIC = re.compile(r"[^\W_]")
_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
QUESTION_MARKS = ("?", "？", "؟")
SEPARATORS = " \n:：|,;·•–—-/"
_READ_MORE = re.compile(
    r"\W*(?:(?:read |see |show |learn |view )?more|continue reading|read on|weiter(?:lesen)?|mehr(?: lesen| erfahren)?"
    r"|lire la suite|(?:en sa)?voir plus|(?:leer|ver) m[aá]s|leggi tutto|lees meer"
    r"|leia mais|czytaj więcej|подробнее|続きを読む)\W*",
    re.I,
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


def has_words(text: str) -> bool:
    """Whether it holds a letter or a digit, and so is more than a separator."""
    return _ALPHANUMERIC.search(text) is not None


def ends_sentence(text: str) -> bool:
    return text.rstrip('”’")').endswith((".", "!", "?", ":", "。"))


def is_shortened(short: str, full: str) -> bool:
    """Whether `short` is the start of `full` with an ellipsis."""
    return is_cut_short(short) and len(stem := short.rstrip(". …")) > 2 and full.startswith(stem)


@lru_cache(maxsize=8192)
def folded(text: str) -> str:
    """Only the letters and digits, in lower case: texts that differ in nothing else say the same."""
    return _NOT_ALPHANUMERIC.sub("", text.casefold()) or text


def is_read_more(text: str) -> bool:
    """
    >>> is_read_more("Read more »"), is_read_more("[weiterlesen]"), is_read_more("Read the licence")
    (True, True, False)
    """
    return _READ_MORE.fullmatch(text) is not None
