"""Which language a text is in."""

import re
from collections.abc import Iterable
from functools import cache
from itertools import accumulate, islice
from typing import Any

from webfoot.errors import UsageError

UNKNOWN = "unknown"
_GLANCE, _SAMPLE = 120, 400
_SETTLED = 25
"""In log odds: a lead at a glance that a larger sample does not overturn."""
_FEWEST_BYTES = 20
"""Of letters in UTF-8: about four words, or seven ideographs."""
_NOT_WORDS = re.compile(r"\S*[/@_=]\S*|[\d\W]+")
_WORD = re.compile(r"\S+")
_NO_LANGUAGE = "zxx"
_LIKELIEST = 4
_LEAD = 20
"""In log odds. A language without a two-letter code is rare on the web, and a list of English names is no Pidgin."""


def identify(text: str) -> str:
    """The ISO 639 code of the language, or "unknown" for too few words.

    A long text is judged on four samples spread over it, so that an abstract or a quotation does not decide.

    >>> identify("Les éoliennes tournent au large des côtes bretonnes."), identify("42 km")
    ('fr', 'unknown')
    """
    sample = _sample(text, _SAMPLE)
    letters = accumulate(len(_NOT_WORDS.sub("", word[0]).encode()) for word in _WORD.finditer(sample))
    if not any(count >= _FEWEST_BYTES for count in letters):
        return UNKNOWN
    if len(text) > _SAMPLE:
        (best, odds), (_, next_odds) = islice(log_odds(_sample(text, _GLANCE)).items(), 2)
        if odds - next_odds > _SETTLED:
            return best
    return next(iter(log_odds(sample)))


def _sample(text: str, size: int) -> str:
    """The middle of each quarter of the text, `size` characters in all."""
    if len(text) <= size:
        return text
    step, part = len(text) // 4, size // 4
    return " ".join(text[start : start + part] for start in range((step - part) // 2, 4 * step, step))


def log_odds(text: str, also: Iterable[str] = ()) -> dict[str, float]:
    """How well the four likeliest languages fit the text, and those named `also`, the best first.

    "unknown" stands for text that is in none.
    """
    identifier, languages, handicaps = _model()
    odds = identifier.log_odds(text) - handicaps
    found: dict[str, float] = {}
    missing = set(also)
    for index in (-odds).argsort(kind="stable").tolist():
        if len(found) < _LIKELIEST or languages[index] in missing:
            found.setdefault(languages[index], float(odds[index]))
            missing.discard(languages[index])
        elif not missing:
            break
    return found


@cache
def _model() -> tuple[Any, list[str], Any]:
    """The identifier, our code for each of its languages, and the lead that each must have."""
    import numpy as np

    from webfoot.lang.identifier_model import Identifier

    codes = (identifier := Identifier()).languages
    handicaps = np.array([_LEAD * (len(code) > 2 and code != _NO_LANGUAGE) for code in codes], float)
    return identifier, [UNKNOWN if code == _NO_LANGUAGE else code for code in codes], handicaps


def language_code(given: str) -> str:
    """The code in a language tag as people type it.

    >>> language_code("fr-CA"), language_code("EN")
    ('fr', 'en')
    """
    if match := re.fullmatch(r"([a-z]{2,3})(?:[-_][\w.-]+)?", given.strip().lower()):
        return match[1]
    raise UsageError(f'"{given}" is not a language code. Give one of two or three letters, such as fr or en.')
