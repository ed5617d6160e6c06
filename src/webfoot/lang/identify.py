"""Which language a text is in."""

import re
from collections.abc import Iterable
from functools import cache
from itertools import accumulate, islice
from typing import Any

from webfoot.errors import UsageError
from webfoot.lang.facts import languages_with

UNKNOWN = "unknown"
_GLANCE, _SAMPLE = 120, 400
_VOTERS = 5
_SETTLED = 25
"""In log odds: a lead at a glance that a larger sample does not overturn."""
_FEWEST_BYTES = 20
"""Of letters in UTF-8: about four words, or seven ideographs."""
_NOT_WORDS = re.compile(r"\S*[/@_=]\S*|[\d\W]+")
_WORD = re.compile(r"\S+")
_NO_LANGUAGE = "zxx"
_LIKELIEST = 4
_SEARCHED, _FEWEST_OTHERS = 20_000, 20
"""In a list of names: the characters that are searched for other words, and how many different ones are enough."""
_LEAD_BY_CHARACTER = 0.15
"""In log odds: the lead over those of `lang/data` that another language needs there. Chance gives under 0.1."""
_LONGEST_NAME = 24
"""A longer word with one capital is a run of Chinese or Japanese around a name."""
_LEAD = 20
"""In log odds. A language without a two-letter code is rare on the web, and a list of English names is no Pidgin."""


def identify(text: str) -> str:
    """The ISO 639 code of the language, or "unknown" for too few words.

    A long text is judged on four samples spread over it, so that an abstract or a quotation does not decide. Names
    are no evidence: a list of them is judged by its other words. Code and tables fit some rare language by chance,
    so one that `lang/data` lacks must also win a vote among the parts of a long text.

    >>> identify("Les éoliennes tournent au large des côtes bretonnes."), identify("42 km")
    ('fr', 'unknown')
    """
    lang = _by_samples(text)
    if lang in languages_with("facts.toml") or len(text) < _VOTERS * _SAMPLE:
        return lang
    size = len(text) // _VOTERS
    votes = [lang, *(_by_samples(text[part * size : (part + 1) * size]) for part in range(_VOTERS))]
    return max(votes, key=votes.count)


def _by_samples(text: str) -> str:
    sample = _sample(text, _SAMPLE)
    letters = accumulate(len(_NOT_WORDS.sub("", word[0]).encode()) for word in _WORD.finditer(sample))
    if not any(count >= _FEWEST_BYTES for count in letters):
        return UNKNOWN
    if is_mostly_names(sample):
        return _of_names(text, sample)
    if len(text) > _SAMPLE:
        (best, odds), (_, next_odds) = islice(log_odds(_sample(text, _GLANCE)).items(), 2)
        if odds - next_odds > _SETTLED:
            return best
    return next(iter(log_odds(sample)))


def is_mostly_names(text: str) -> bool:
    """Whether most of its words have a capital, far more than in German prose.

    >>> is_mostly_names("Ann Lee, Jan van Dam, Bo Chan"), is_mostly_names("Die Fähre legt am Morgen ab.")
    (True, False)
    """
    words = text.split()
    names = sum([len(word) for word in filter(str.istitle, words) if len(word) <= _LONGEST_NAME])
    return 5 * names > 2 * len(text) and names > 3 * len("".join(filter(str.islower, words)))


def _of_names(text: str, sample: str) -> str:
    """The language of a list of names, links or titles. Names from many countries fit some rare language by chance."""
    others = [word for word in _sample(text, _SEARCHED).split() if word.islower() and word.isalpha()]
    if len(set(others)) >= _FEWEST_OTHERS:
        sample = _sample(" ".join(others), _SAMPLE)
    familiar = languages_with("facts.toml")
    odds = log_odds(sample, familiar)
    best, best_familiar = next(iter(odds)), next(lang for lang in odds if lang in familiar)
    return best if odds[best] - odds[best_familiar] > _LEAD_BY_CHARACTER * len(sample) else best_familiar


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
