"""General language, as wordfreq knows it."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import chain

import numpy as np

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
    words = [form.casefold() for form in forms]
    compounds = {index: _JOINERS.split(word) for index, word in enumerate(words) if "-" in word or "'" in word}
    known = _frequencies({*words, *chain.from_iterable(compounds.values())}, lang, "best")
    rates = np.array([known.get(word, 0.0) for word in words])
    for index, parts in compounds.items():
        rates[index] = rates[index] or _COMPOUND_SHARE * min(known.get(part, 0.0) for part in parts)
    rates *= 1e6
    return rates


@cache
def markers(lang: str) -> Mapping[str, int]:
    """1 for the commonest words of `lang`, and -1 for those of other languages that are rare in it."""
    if not _bands(lang, "small"):
        return {}
    others = [item for other in _INTRUDERS for item in _commonest(other).items()]
    own = _frequencies({word for word, _ in others}, lang, "small")
    foreign = {word: -1 for word, rate in others if len(word) > 1 and rate > _FOREIGN_RATIO * own.get(word, 0.0)}
    return foreign | {form: 1 for word in _commonest(lang) for form in (word, f"{word}'")}


def _commonest(lang: str) -> dict[str, float]:
    found: dict[str, float] = {}
    for frequency, words in _bands(lang, "small"):
        found |= dict.fromkeys(words, frequency)
        if len(found) >= _COMMONEST:
            break
    return found


def _frequencies(wanted: set[str], lang: str, size: str) -> dict[str, float]:
    return {word: frequency for frequency, words in _bands(lang, size) for word in wanted.intersection(words)}


@cache
def _bands(lang: str, size: str) -> list[tuple[float, list[str]]]:
    """Words by falling frequency. Asked by name for a language that it lacks, wordfreq would give a neighbour's."""
    import wordfreq

    path = wordfreq.available_languages(size).get(lang)
    return [
        (wordfreq.cB_to_freq(-rank), words) for rank, words in enumerate(wordfreq.read_cBpack(path) if path else [])
    ]
