"""What a short text looks like: words, a sentence, a title cut short. Quick tests, made for every text of a page."""

import re
from functools import lru_cache

from webfoot.extraction.element_text import is_cut_short

_SIGNATURE = re.compile(r"[\w.:]+(?:\(|\s\(\))")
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


def has_words(text: str) -> bool:
    """Whether it holds a letter or a digit, and so is more than a separator."""
    return _ALPHANUMERIC.search(text) is not None


def is_signature(text: str) -> bool:
    """
    >>> is_signature("open(path)"), is_signature("g_free ()"), is_signature("Kettle (used)")
    (True, True, False)
    """
    return _SIGNATURE.match(text) is not None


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
