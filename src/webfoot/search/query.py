"""From the text of a query to weighted terms, in each language of the index.

The language of a few words cannot be told, so a query is analysed in each. A term matches only in its own language.
"""

import heapq
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import numpy as np

from webfoot.lang.analysis import TAGS, Analysis, ranges
from webfoot.lang.languages import Languages
from webfoot.search.entries import pair, relations
from webfoot.search.index import Floats, SearchIndex, Weights, idf
from webfoot.search.words import Words, forms, stems

MOST_TERMS = 512
_QUOTED = re.compile(r'["“”„«»「『]([^"“”„«»「」『』]*)["“”«»」』]')
_MOST_KEYWORDS = 6
"""With more words than this outside its quotes, a query is prose."""
_FEW = 5
"""So few documents say little about how common a word is in their language."""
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
class SearchQuery:
    weights: Weights
    phrases: Sequence[Sequence[Sequence[str]]]
    """Each quoted phrase as its stems in each language."""
    phrases_required: bool
    content: Mapping[str, frozenset[str]]
    """By language, the stems of all but the function words."""
    stems: Mapping[str, Sequence[str]]
    """By language, the stems of all its words."""

    def stem_weights(self) -> dict[str, float]:
        return {term: weight for (field, term), weight in self.weights.items() if field == "stems"}


def parse(text: str, index: SearchIndex, languages: Languages, langs: Sequence[str], scoring: Scoring) -> SearchQuery:
    """Any text is a query. Only pairs of quotes have a meaning; a lone one is punctuation."""
    text = " ".join(text.encode(errors="replace").decode().split())
    weigher = _Weigher(Words(text), index, scoring)
    for lang in filter(weigher.has_words, langs):
        tagged = lang in languages and len(weigher.words) > 1
        weigher.add(lang, languages.analyser(lang).analyse([text]) if tagged else None)
    return SearchQuery(heaviest(weigher.weights()), *_phrases(text, langs), weigher.content, weigher.stems)


def heaviest(weights: Weights, most: int = MOST_TERMS) -> dict[tuple[str, str], float]:
    return dict(heapq.nlargest(most, (item for item in weights.items() if item[1]), lambda item: item[::-1]))


def _phrases(text: str, langs: Sequence[str]) -> tuple[list[list[list[str]]], bool]:
    """The quoted phrases, and whether a hit must hold them. In prose, quotes more often mark a term than demand it."""
    quoted = list(filter(None, (Words(phrase).strings for phrase in dict.fromkeys(_QUOTED.findall(text)))))
    prose = sum(any(map(str.isalnum, chunk)) for chunk in _QUOTED.sub(" ", text).split()) > _MOST_KEYWORDS
    return [[stems(lang).of(phrase) for lang in langs] for phrase in quoted[:MOST_TERMS]], bool(quoted) and not prose


class _Weigher:
    """Weighs the terms of one query, language by language."""

    def __init__(self, words: Words, index: SearchIndex, scoring: Scoring) -> None:
        self.words, self._scoring = words, scoring
        self._size, self._sizes = index.size, index.langs
        self.content: dict[str, frozenset[str]] = {}
        self._frequency = cache(index.frequency)
        self.stems = {lang: stems(lang).of(words.strings) for lang in index.langs}
        self._pooled = [self._pool(terms) for terms in zip(*self.stems.values(), strict=True)]
        self._weights: dict[tuple[str, str], float] = defaultdict(float)
        self._pairs: dict[tuple[int, int], list[tuple[str, float]]] = defaultdict(list)
        """By the places of two words, their term in each language, with the weight that the words give it."""

    def has_words(self, lang: str) -> bool:
        return any(self._frequency("stems", term) for term in self.stems[lang])

    def add(self, lang: str, analysis: Analysis | None) -> None:
        stem, importance = self.stems[lang], _importance(self.words, analysis)
        places = np.flatnonzero(importance).tolist()
        self.content[lang] = frozenset(stem[place] for place in places)
        worths = [self._worth(lang, term, *pooled) for term, pooled in zip(stem, self._pooled, strict=True)]
        for place in places:
            weight = float(importance[place]) * worths[place]
            self._weights["stems", stem[place]] += weight
            self._weights["lead", stem[place]] += weight * self._scoring.lead
            self._weights["forms", forms(lang)[self.words.strings[place]]] += weight * self._scoring.forms
        related = set(zip(*(side.tolist() for side in relations(self.words, analysis)), strict=True))
        # Keywords are easily tagged wrong, so neighbours that seem unrelated may be related either way.
        loose = [both for both in pairwise(places) if analysis and related.isdisjoint([both, both[::-1]])]
        for head, modifier in sorted([*related, *loose, *(both[::-1] for both in loose)]):
            # A pair counts little in a long query, but more than its words where it is all that is asked for.
            weight = 2 * (worths[head] + worths[modifier]) / max(1, len(places) - 1) ** 2
            self._pairs[min(head, modifier), max(head, modifier)].append((pair(stem[head], stem[modifier]), weight))

    def weights(self) -> Weights:
        weights = self._weights.copy()
        for (left, right), terms in self._pairs.items() if self._scoring.pairs else ():
            rare = idf(min(self._size, sum(self._frequency("pairs", term) for term, _ in terms)), self._size)
            # Two characters that touch are as good as a word.
            least = rare * (1 if self.words.end[left] == self.words.start[right] else self._scoring.pairs)
            for term, weight in terms:
                weights["pairs", term] += max(least, weight)
        return {key: weight for key, weight in weights.items() if self._frequency(*key)}

    def _pool(self, terms: Sequence[str]) -> tuple[int, float]:
        """How many documents hold a word, given as its stem in each language, and its factor for topicality."""
        held = sum(self._frequency("stems", term) for term in terms)
        leading = sum(self._frequency("lead", term) for term in terms if self._frequency("stems", term))
        return held, 1 + self._scoring.topicality * (leading + 0.5) / (held + 1)

    def _worth(self, lang: str, term: str, held: int, topicality: float) -> float:
        """A word is as common as in all languages together, so that a foreign word is not taken for a rare one.

        Where it is commoner still, it counts less: "thé" must not find the English pages first.
        """
        share = (self._frequency("stems", term) + _FEW * held / self._size) / (self._sizes[lang] + _FEW)
        return idf(max(held, share * self._size), self._size) * topicality


def _importance(words: Words, analysis: Analysis | None) -> Floats:
    """Nouns and adjectives count fully; function words not at all, unless the query has nothing else."""
    importance = np.ones(len(words))
    if analysis is None:
        return importance
    first, stop = words.covering(analysis)
    by_token = np.array([_BY_TAG.get(tag, 1.0) for tag in TAGS])[analysis.tag]
    importance[ranges(first, stop - first)] = np.repeat(by_token, stop - first)
    shouted = "".join(words.strings).isupper()
    for place, word in enumerate(words.strings):
        if len(word) == 1 and word.islower():  # The remains of "e.g." and "i.e.".
            importance[place] = min(importance[place], _MINOR)
        elif word.isupper() and word != "I" and (place or len(word) > 1) and not shouted:  # "WHO", "vitamin A".
            importance[place] = 1
    return importance if importance.any() else importance + 1
