"""Noun phrases with which to refine a query, drawn from its best hits."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

from webfoot.search.document_words import DocumentWords
from webfoot.search.index import SearchIndex, idf
from webfoot.search.query import SearchQuery

DOCUMENTS = 50
_CANDIDATES = 200

Markers = Callable[[str], Mapping[str, int]]
"""Gives the markers of a language, for `DocumentWords.phrases`."""


@dataclass(frozen=True, slots=True)
class Refinement:
    phrase: str
    """As it is most often written."""
    documents: int
    """How many of the best hits hold it."""


@dataclass(frozen=True, slots=True)
class Refinements:
    narrower: Sequence[Refinement]
    """Phrases that hold the whole query and more: "indoor air pollution" for "air pollution"."""
    related: Sequence[Refinement]
    """Other phrases that several hits share."""


@dataclass(slots=True)
class _Phrase:
    stems: frozenset[str]
    narrower: bool
    docs: set[int] = field(default_factory=set)
    spellings: Counter[str] = field(default_factory=Counter)


def refinements(query: SearchQuery, index: SearchIndex, docs: Iterable[int], top: int, markers: Markers) -> Refinements:
    @cache
    def rare(stem: str) -> float:
        return idf(index.frequency("stems", stem), index.size)

    def typical(phrase: _Phrase) -> float:
        return (len(phrase.docs) - 1) * sum(sorted(map(rare, phrase.stems))) / len(phrase.stems)

    phrases = sorted(_collect(query, index, docs, markers), key=lambda one: (-len(one.docs), -one.spellings.total()))
    related = [phrase for phrase in phrases if not phrase.narrower and len(phrase.docs) > 1][:_CANDIDATES]
    related.sort(key=typical, reverse=True)
    return Refinements(_distinct((phrase for phrase in phrases if phrase.narrower), top), _distinct(related, top))


def _collect(query: SearchQuery, index: SearchIndex, docs: Iterable[int], markers: Markers) -> Iterable[_Phrase]:
    """The phrases that have a noun or an adjective which the query lacks."""
    phrases: dict[tuple[str, ...], _Phrase] = {}
    for doc in docs:
        reading = DocumentWords(index.stored(doc))
        asked, nouns = query.content.get(reading.lang, frozenset()), frozenset(reading.nouns())
        for stems, spelling in reading.phrases(markers(reading.lang)):
            if stems not in phrases:
                if not (content := nouns.intersection(stems)).difference(query.stems[reading.lang]):
                    continue
                phrases[stems] = _Phrase(content, bool(asked) and asked.issubset(stems))
            phrases[stems].docs.add(doc)
            phrases[stems].spellings[spelling] += 1
    return phrases.values()


def _distinct(phrases: Iterable[_Phrase], top: int) -> list[Refinement]:
    """Of two nested phrases that occur equally often, the longer stands for both."""
    chosen: list[_Phrase] = []
    for phrase in phrases:
        twins = (at for at, other in enumerate(chosen) if _nested(phrase, other))
        if (at := next(twins, None)) is not None:
            chosen[at] = max(chosen[at], phrase, key=lambda one: len(one.stems))
        elif len(chosen) == top:
            break
        else:
            chosen.append(phrase)
    return [Refinement(max(one.spellings, key=lambda s: (one.spellings[s], s)), len(one.docs)) for one in chosen]


def _nested(one: _Phrase, other: _Phrase) -> bool:
    alike = one.docs == other.docs and one.spellings.total() == other.spellings.total()
    return alike and (one.stems <= other.stems or other.stems <= one.stems)
