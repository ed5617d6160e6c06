"""General language, as wordfreq knows it. No other module uses wordfreq."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import chain, takewhile

import numpy as np
from numpy.typing import NDArray

from webfoot.lang.facts import in_every_language

# wordfreq would find these itself, but it also answers for Swiss German with German, and for Basque with Spanish.
_LISTED_AS = {"no": "nb", "nn": "nb", "hr": "sh", "sr": "sh", "bs": "sh", "tl": "fil"}
_COMMONEST = 100
_FUNCTION_WORD, _SHORT_FUNCTION_WORD = 3e-4, 1e-4
_FOREIGN_RATIO = 30
_COMPOUND_SHARE = 0.1
_JOINERS = re.compile("[-']")


def per_million(forms: Sequence[str], lang: str) -> NDArray[np.floating]:
    """How often each lower-case form occurs in general language; 0 for a language that wordfreq lacks.

    wordfreq cuts words at hyphens, so a compound gets a share of the frequency of its rarest part.
    """
    if not forms or not _bands(lang, "best"):
        return np.zeros(len(forms))
    from wordfreq.preprocess import preprocess_text

    words = preprocess_text("\n".join(forms), lang).split("\n")
    compounds = {index: _JOINERS.split(word) for index, word in enumerate(words) if "-" in word or "'" in word}
    known = _frequencies({*words, *chain.from_iterable(compounds.values())}, lang, "best")
    rates = np.array([known.get(word, 0.0) for word in words])
    for index, parts in compounds.items():
        rates[index] = rates[index] or _COMPOUND_SHARE * min(known.get(part, 0.0) for part in parts)
    rates *= 1e6
    return rates


def listed_words(lang: str, size: str = "best") -> Iterator[tuple[str, float]]:
    """The words of general language with their share of all words, the commonest first.

    The "small" list ends at one in a million.
    """
    return ((word, frequency) for frequency, words in _bands(lang, size) for word in words)


@cache
def markers(lang: str) -> Mapping[str, int]:
    """1 for the commonest words of `lang`, and -1 for those of other languages that are rare in it."""
    if not _commonest(lang):
        return {}
    others = [item for other in in_every_language("quoted") for item in _commonest(other).items()]
    own = _frequencies({word for word, _ in others}, lang, "small")
    foreign = {word: -1 for word, rate in others if len(word) > 1 and rate > _FOREIGN_RATIO * own.get(word, 0.0)}
    return foreign | {form: 1 for word in _commonest(lang) for form in (word, f"{word}'")}


@cache
def function_words(lang: str) -> frozenset[str]:
    """A stand-in for the closed classes of a language without tags: its commonest words, and more of the short ones."""
    common = takewhile(lambda pair: pair[1] > _SHORT_FUNCTION_WORD, listed_words(lang, "small"))
    return frozenset(word for word, rate in common if rate > _FUNCTION_WORD or len(word) <= 3)


@cache
def _commonest(lang: str) -> dict[str, float]:
    found: dict[str, float] = {}
    for frequency, words in _bands(lang, "small"):
        found |= dict.fromkeys(words, frequency)
        if len(found) >= _COMMONEST:
            break
    return found


def _frequencies(wanted: set[str], lang: str, size: str) -> dict[str, float]:
    return {word: frequency for frequency, words in _bands(lang, size) for word in wanted.intersection(words)}


@lru_cache(maxsize=3)
def _bands(lang: str, size: str) -> list[tuple[float, list[str]]]:
    """The words of each frequency, the commonest first."""
    import wordfreq

    lang = _LISTED_AS.get(lang, lang)
    if lang not in wordfreq.available_languages(size):
        return []
    bands = wordfreq.get_frequency_list(lang, size)
    wordfreq.get_frequency_list.cache_clear()  # Or it would keep every language's list, of 3 to 60 MB, for good.
    return [(wordfreq.cB_to_freq(-index), words) for index, words in enumerate(bands)]
