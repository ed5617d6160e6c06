"""The parts of compounds that are written as one word, as in German, Dutch and the Nordic languages."""

from functools import cache, lru_cache

from webfoot.lang.facts import facts
from webfoot.lang.general import listed_words

_SHORTEST_PART = 3
_LONGEST_WORD = 64
# The least frequency of a part of three letters, and of four. Short strings are often in the list by accident.
_LEAST_FREQUENCY = {3: 2e-5, 4: 2e-6}


@lru_cache(maxsize=1 << 16)
def compound_parts(word: str, lang: str) -> list[str]:
    """The words that make up a word, in lower case and without the letters that link them.

    Of all the cuts into common words, the one with the commonest parts is taken, if they are commoner than the whole
    (Koehn and Knight, 2003). A language makes such compounds if its facts have a table `compounds`.

    >>> compound_parts("Konfigurationsdatei", "de"), compound_parts("Verwaltung", "de")
    (['konfiguration', 'datei'], ['verwaltung'])
    """
    word = word.lower()
    if "compounds" not in facts(lang) or len(word) > _LONGEST_WORD:
        return [word]
    return [part for piece in word.split("-") if piece for part in _cut(piece, lang)] or [word]


def _cut(word: str, lang: str) -> list[str]:
    rates, links, prefixes, suffixes = _lexicon(lang)
    best, least = [word], rates.get(word, 0.0) ** 2
    for place in range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1):
        start, head = word[:place], word[place:]
        if head not in rates or start in prefixes or head in suffixes:
            continue
        for first in (start.removesuffix(link) for link in links if start.endswith(link)):
            # A first part that is no common word may be a compound itself.
            parts = [first] if first in rates else compound_parts(first, lang) if len(first) > 7 else []
            rate = rates.get(first) or (min(rates.get(part, 0.0) for part in parts) / 10 if parts else 0.0)
            if first not in prefixes and rate * rates[head] > least:
                best, least = [*parts, head], rate * rates[head]
    return best


@cache
def _lexicon(lang: str) -> tuple[dict[str, float], list[str], set[str], set[str]]:
    rates = {
        word: rate
        for word, rate in listed_words(lang, "small")
        if len(word) >= _SHORTEST_PART and rate > _LEAST_FREQUENCY.get(len(word), 0)
    }
    rates |= {word.replace("ss", "ß"): rate for word, rate in rates.items() if "ss" in word}  # wordfreq folds it.
    table = facts(lang)["compounds"]
    return rates, ["", *table["links"].split()], set(table["prefixes"].split()), set(table["suffixes"].split())
