"""From the text of a query to weighted terms, in each language of the index.

The language of a few words cannot be told, so a query is analysed in each. A term matches only in its own language.
"""

import heapq
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from webfoot.lang.analysis import TAGS, Analysis, ranges
from webfoot.lang.languages import Languages
from webfoot.search.entries import pair, relations
from webfoot.search.index import Index, Weights, rarity
from webfoot.search.words import Words, forms, stems

MOST_TERMS = 512
_QUOTED = re.compile(r'["“”„«»「『]([^"“”„«»「」『』]*)["“”«»」』]')
_MOST_KEYWORDS = 6
"""With more words than this outside its quotes, a query is prose."""
_MINOR = 0.3
_BY_TAG = dict.fromkeys(("ADP", "AUX", "CCONJ", "DET", "PART", "PRON", "SCONJ"), 0.0) | {"ADV": _MINOR, "VERB": 0.7}


@dataclass(frozen=True, slots=True)
class Scoring:
    """How much each kind of evidence counts beside a stem. The benchmark turns them off to show what each adds."""

    pairs: float = 0.2
    forms: float = 0.2
    lead: float = 0.25
    topicality: float = 1.0
    """How much more a word counts if the documents that hold it tend to do so in their lead."""


@dataclass(frozen=True, slots=True)
class Query:
    weights: Weights
    phrases: Sequence[Sequence[Sequence[str]]]
    """Each quoted phrase as its stems in each language."""
    phrases_required: bool
    content: Mapping[str, frozenset[str]]
    """By language, the stems of all but the function words."""

    def stem_weights(self) -> dict[str, float]:
        return {term: weight for (field, term), weight in self.weights.items() if field == "stems"}


def parse(text: str, index: Index, languages: Languages, langs: Sequence[str], scoring: Scoring) -> Query:
    """Any text is a query. Only pairs of quotes have a meaning; a lone one is punctuation."""
    text = " ".join(text.encode(errors="replace").decode().split())
    words = Words(text)
    counts = _Frequencies(index)
    stem = {lang: stems(lang).of(words.strings) for lang in index.langs}
    worth = [_worth(terms, counts, scoring) for terms in zip(*stem.values(), strict=True)]
    weights: dict[tuple[str, str], float] = defaultdict(float)
    pairs: list[tuple[tuple[int, int], str]] = []
    content = {}
    for lang in (lang for lang in langs if any(counts["stems", term] for term in stem[lang])):
        analysis = languages.analyser(lang).analyse([text]) if lang in languages and len(worth) > 1 else None
        importance = _importance(words, analysis)
        for place in np.flatnonzero(importance).tolist():
            weight = float(importance[place]) * worth[place]
            weights["stems", stem[lang][place]] += weight
            weights["lead", stem[lang][place]] += weight * scoring.lead
            weights["forms", forms(lang)[words.strings[place]]] += weight * scoring.forms
        content[lang] = frozenset(stem[lang][place] for place in np.flatnonzero(importance))
        for head, modifier in zip(*(side.tolist() for side in relations(words, analysis)), strict=True):
            pairs.append(((min(head, modifier), max(head, modifier)), pair(stem[lang][head], stem[lang][modifier])))
    weights |= _pair_weights(pairs, words, counts, scoring)
    return Query(heaviest(weights), *_phrases(text, langs), content)


def _phrases(text: str, langs: Sequence[str]) -> tuple[list[list[list[str]]], bool]:
    """The quoted phrases, and whether a hit must hold them. In prose, quotes more often mark a term than demand it."""
    quoted = list(filter(None, (Words(phrase).strings for phrase in dict.fromkeys(_QUOTED.findall(text)))))
    prose = sum(any(map(str.isalnum, chunk)) for chunk in _QUOTED.sub(" ", text).split()) > _MOST_KEYWORDS
    return [[stems(lang).of(phrase) for lang in langs] for phrase in quoted[:MOST_TERMS]], bool(quoted) and not prose


def heaviest(weights: Weights, most: int = MOST_TERMS) -> dict[tuple[str, str], float]:
    return dict(heapq.nlargest(most, (item for item in weights.items() if item[1]), lambda item: item[::-1]))


class _Frequencies(dict[tuple[str, str], int]):
    def __init__(self, index: Index) -> None:
        self.index = index

    def __missing__(self, key: tuple[str, str]) -> int:
        self[key] = count = self.index.frequency(*key)
        return count


def _worth(terms: Sequence[str], counts: _Frequencies, scoring: Scoring) -> float:
    """A word's weight, from its stems in all languages together: none is favoured for having few documents."""
    held = sum(counts["stems", term] for term in terms)
    leading = sum(counts["lead", term] for term in terms if counts["stems", term])
    return rarity(held, counts.index.size) * (1 + scoring.topicality * (leading + 0.5) / (held + 1)) if held else 0


def _importance(words: Words, analysis: Analysis | None) -> NDArray[np.float64]:
    """Nouns and adjectives count fully; function words not at all, unless the query has nothing else."""
    importance = np.ones(len(words))
    if analysis is None:
        return importance
    first, stop = words.covering(analysis)
    by_token = np.array([_BY_TAG.get(tag, 1.0) for tag in TAGS])[analysis.tag]
    importance[ranges(first, stop - first)] = np.repeat(by_token, stop - first)
    shouted = all(not word.islower() for word in words.strings)
    for place, word in enumerate(words.strings):
        if len(word) == 1 and word.islower():  # The remains of "e.g." and "i.e.".
            importance[place] = min(importance[place], _MINOR)
        elif word.isupper() and word != "I" and (place or len(word) > 1) and not shouted:  # "WHO", "vitamin A".
            importance[place] = 1
    return importance if importance.any() else importance + 1


def _pair_weights(
    pairs: Sequence[tuple[tuple[int, int], str]], words: Words, counts: _Frequencies, scoring: Scoring
) -> Weights:
    """Weigh pair terms, each given with the places of its words. Two characters that touch count as a word does."""
    held = Counter[tuple[int, int]]()
    for places, term in pairs:
        held[places] += counts["pairs", term]
    weights: dict[tuple[str, str], float] = defaultdict(float)
    for (left, right), term in pairs:
        if counts["pairs", term]:
            share = 1 if words.end[left] == words.start[right] else scoring.pairs
            weights["pairs", term] += share * rarity(min(held[left, right], counts.index.size), counts.index.size)
    return weights
