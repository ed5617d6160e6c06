"""From the words of a query to weighted terms, in each language of the index.

The language of a few words cannot be told, so a query is read in each. A term matches only passages in its own.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from webfoot.search.index import IndexedWord, SearchIndex, idf
from webfoot.search.morphology import morphology
from webfoot.search.scoring import Scoring
from webfoot.search.words import Words

MOST_TERMS = 512
_FEW = 5
"""So few documents say little about how common a word is in their language."""
_LONE_LETTER = 0.3
"""The importance of what is left of "e.g." and "i.e."."""


@dataclass(slots=True, eq=False)
class QueryTerm:
    word: IndexedWord
    weight: float = 0.0
    forms: set[int] = field(default_factory=set)
    """The very words that were typed."""


class Pair(NamedTuple):
    """Two terms that follow each other in the query, with no more than function words between them."""

    first: QueryTerm
    second: QueryTerm
    linked: bool
    """Whether there are function words between them."""
    weight: float


def weigh(text: str, index: SearchIndex, langs: Sequence[str], scoring: Scoring) -> tuple[list[QueryTerm], list[Pair]]:
    """The heaviest terms of a query that occur in the index, and their pairs."""
    words = Words(text)
    terms: dict[tuple[int, ...], QueryTerm] = {}
    pairs: list[Pair] = []

    def add(lang: str, string: str, importance: float) -> tuple[QueryTerm | None, float]:
        word = index.word(lang, string)
        if not word.stems:
            return None, 0.0
        term = terms.setdefault(word.stems, QueryTerm(word))
        weight = importance * _rarity(index, lang, string) ** scoring.rarity
        weight *= float(index.burstiness[word.stems[0]]) ** scoring.burstiness
        term.weight += weight
        term.forms.add(word.form)
        return term, weight

    for lang in langs:
        importance = _importance(words.strings, lang)
        found = {place: add(lang, words.strings[place], one) for place, one in enumerate(importance) if one}
        for place in found:
            for part in (parts := morphology(lang).parts(words.strings[place])):
                add(lang, part, 1 / len(parts))
        for (left, (first, one)), (right, (second, other)) in pairwise(found.items()):
            if first and second:
                # A pair counts little in a long query, but more than its words where it is all that is asked for.
                share = max(scoring.pair, 2 / (len(found) - 1) ** 3) if scoring.pair else 0
                # Two characters that touch, in a script without spaces, are as good as a word.
                share = max(share, 1) if words.end[left] == words.start[right] else share
                pairs.append(Pair(first, second, right > left + 1, share * (one + other)))
    kept = sorted(terms.values(), key=lambda term: (-term.weight, term.word.stems))[:MOST_TERMS]
    known = set(kept)
    return kept, [pair for pair in pairs if pair.first in known and pair.second in known][:MOST_TERMS]


def readings(phrase: str, index: SearchIndex, langs: Sequence[str]) -> list[list[IndexedWord]]:
    """A phrase's words, in each language that has them all."""
    strings = Words(phrase).strings
    known = [lang for lang in langs if strings and all(index.word(lang, string).stems for string in strings)]
    return [[index.word(lang, string) for string in strings] for lang in known]


def _rarity(index: SearchIndex, lang: str, string: str) -> float:
    """A word is as common as in all languages together, so that a foreign word is not taken for a rare one.

    Where it is commoner still, it counts less: "thé" must not find the English pages first.
    """
    everywhere = min(index.size, sum(len(index.word(other, string).rows) for other in index.langs))
    share = (len(index.word(lang, string).rows) + _FEW * everywhere / index.size) / (index.langs[lang] + _FEW)
    return float(idf(max(everywhere, min(share, 1) * index.size), index.size))


def _importance(strings: Sequence[str], lang: str) -> list[float]:
    """Function words do not count, unless they are in capitals or the query has nothing else."""
    shouted, keys = "".join(strings).isupper(), morphology(lang).keys

    def importance(place: int, word: str) -> float:
        if word.isupper() and word != "I" and (place or len(word) > 1) and not shouted:  # "WHO", "vitamin A".
            return 1
        return 0 if not keys(word).is_content else _LONE_LETTER if len(word) == 1 and word.islower() else 1

    found = [importance(place, word) for place, word in enumerate(strings)]
    return found if any(found) else [1] * len(found)
