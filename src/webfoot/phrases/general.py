"""General language, as wordfreq knows it."""

import re
from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np

from webfoot.lang.analysis import Ints
from webfoot.lang.hashing import normalised
from webfoot.phrases.groups import Floats

_INTRUDERS = ("en", "fr", "de", "es", "it", "nl", "da")
_COMMONEST = 100
_FOREIGN_RATIO = 30
_COMPOUND_SHARE = 0.1
_JOINERS = re.compile("[-']")


def per_million(forms: Sequence[str], lang: str) -> Floats:
    """How often each lower-case form occurs in general language; 0 for a language that wordfreq lacks.

    wordfreq cuts words at hyphens, so a compound gets a share of the frequency of its rarest part.
    """
    known = _frequencies(lang, "best")

    def frequency(form: str) -> float:
        if form in known or not _JOINERS.search(form):
            return known.get(form, 0.0)
        return _COMPOUND_SHARE * min(known.get(part, 0.0) for part in _JOINERS.split(form))

    return np.array([1e6 * frequency(form.casefold()) for form in forms])


def allegiance(forms: Sequence[str], lang: str) -> Ints:
    """1 for the commonest words of `lang`, -1 for those that belong to another language only, else 0."""
    markers = _markers(lang)
    return np.array([markers.get(form.lower().rstrip("'"), 0) for form in normalised(forms)], np.int8)


@cache
def _markers(lang: str) -> dict[str, int]:
    own = _frequencies(lang, "small")
    if not own:
        return {}
    foreign = {
        word: -1
        for other in _INTRUDERS
        for word, frequency in _commonest(other).items()
        if len(word) > 1 and frequency > _FOREIGN_RATIO * own.get(word, 0.0)
    }
    return foreign | dict.fromkeys(_commonest(lang), 1)


def _commonest(lang: str) -> dict[str, float]:
    import wordfreq

    found: dict[str, float] = {}
    for rank, words in enumerate(wordfreq.get_frequency_list(lang, "small")):
        found |= dict.fromkeys(words, wordfreq.cB_to_freq(-rank))
        if len(found) >= _COMMONEST:
            break
    return found


@cache
def _frequencies(lang: str, size: str) -> Mapping[str, float]:
    import wordfreq

    # Asked for a language that it lacks, wordfreq answers with a neighbour's list.
    return wordfreq.get_frequency_dict(lang, size) if lang in wordfreq.available_languages(size) else {}
