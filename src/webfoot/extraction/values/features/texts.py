"""What there is to say about a text by itself."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from functools import lru_cache

from webfoot.lang.dates import MONTHS
from webfoot.lang.facts import in_every_language

_KEY_LENGTH, _FIRST_WORDS = 32, 120
_DIGITS = re.compile(r"[\d¼-¾⅐-⅞]+")
_WORDS = re.compile(r"[^\W\d_]+|\d+")
_PROSE = re.compile(r"[^\W\d]+(?:\s+[^\W\d]+)*")
_APOSTROPHE = re.compile(r"(?<=[^\W\d])['’](?=[^\W\d])")
_YEAR = re.compile(r"(19|20)\d\d")
_WEEKDAYS = [name for week in in_every_language("weekdays").values() for day in week for name in day.split()]
_CALENDAR = dict.fromkeys(MONTHS, "month") | dict.fromkeys(_WEEKDAYS, "weekday")
_SIZES = (1, 2, 3, 5, 8, 13, 21, 40, 80, 160)


@lru_cache(maxsize=1 << 14)
def key(text: str) -> str:
    """The start of a text, in lower case and with every number as 0.

    >>> key("ISBN-13:")
    'isbn-0:'
    """
    return _DIGITS.sub("0", " ".join(text[:_KEY_LENGTH].lower()[:_KEY_LENGTH].split()))


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    """A word in lower case, without a plural s."""
    word = word.lower()[:_KEY_LENGTH]
    return word[:-1] if len(word) > 3 and word[-1] == "s" != word[-2] else word


@lru_cache(maxsize=1 << 16)
def shape(token: str) -> str:
    """A token's case, or its number of digits.

    >>> [shape(token) for token in ("Sunny", "SUNNY", "sunny", "S", "75", "1997", "....")]
    ['Aa', 'AA', 'aa', 'A', '00', '0000', '..']
    """
    if token[0].isdigit():
        return "0" * min(len(token), 5)
    if not token[0].isalpha():
        return token[:2]
    return ("A" if token[0].isupper() else "a") + ("" if len(token) == 1 else "A" if token.isupper() else "a")


@lru_cache(maxsize=1 << 16)
def calendar(token: str) -> str:
    """The part of a date that a token may be.

    >>> [calendar(token) for token in ("SUNDAY", "Sept", "1997", "97")]
    ['weekday', 'month', 'year', '']
    """
    return _CALENDAR.get(token.lower()) or ("year" if _YEAR.fullmatch(token) else "")


def kind(text: str) -> str:
    return "word" if text[0].isalpha() else "number" if text[0].isnumeric() else "mark"


@lru_cache(maxsize=1 << 14)
def pattern(text: str) -> str:
    """The start of a text, with its words and numbers blanked out.

    >>> pattern("$1,199.00"), pattern("New York, NY")
    ('$0,0.0', 'a, a')
    """
    return _PROSE.sub("a", key(text))[:7].strip()


@lru_cache(maxsize=1 << 14)
def node_pattern(text: str) -> str:
    """That of a text node or an element, where a name such as O'Neal is a word like any other."""
    return pattern(_APOSTROPHE.sub("", text[:_KEY_LENGTH]))


def casing(text: str) -> str:
    words = [word for word in text.split()[:12] if len(word) > 3]
    return "upper" if text.isupper() else "title" if all(not word[0].islower() for word in words) else "lower"


def size(count: int) -> str:
    """A count, rounded down to one of a few."""
    return str(_SIZES[bisect_right(_SIZES, count) - 1] if count else 0)


def length(text: str) -> str:
    return size(len(text.split()))


@lru_cache(maxsize=1 << 16)
def _word_key(word: str) -> str:
    return key(stem(word))


def first_word(text: str) -> str:
    return _word_key(match[0]) if (match := _WORDS.search(text)) else ""


def last_word(text: str) -> str:
    return _word_key(found[-1]) if (found := _WORDS.findall(text[-_KEY_LENGTH:])) else ""


def last_mark(text: str) -> str:
    return kind(text[-1]) if text[-1].isalnum() else text[-1]


def words(text: str) -> str:
    """The first few distinct words, with spaces between."""
    return " ".join(dict.fromkeys(map(_word_key, _WORDS.findall(text[:_FIRST_WORDS]))))


def words_in_any(addresses: Iterable[str]) -> set[str]:
    """The `words` of all these together. A site's addresses share most of their parts, and each is read once."""
    parts = set("/".join([address[:_FIRST_WORDS] for address in addresses]).split("/"))
    return set(map(_word_key, set(_WORDS.findall("/".join(parts)))))
