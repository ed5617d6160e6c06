"""Noun phrases with which to refine a query. They come from tagging some paragraphs of its best hits."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, islice, pairwise
from typing import Any

import numpy as np
import pyarrow as pa

from webfoot.lang.analysis import Ints, tagged
from webfoot.lang.batch import Batch, Lookup
from webfoot.lang.groups import counts_before
from webfoot.lang.languages import Languages
from webfoot.lang.lookup import picked
from webfoot.lang.passages import SEPARATOR
from webfoot.search.index import idf
from webfoot.search.morphology import morphology
from webfoot.search.searcher import Search
from webfoot.search.words import Words

DOCUMENTS = 50
_CHARACTERS = 6000
"""Of each hit. The paragraphs that hold most of the query go first."""
_CANDIDATES = 200


@dataclass(frozen=True, slots=True)
class Refinement:
    """A phrase from `Project.refine`."""

    phrase: str
    """As it is most often written."""
    documents: int
    """How many of the best hits hold it."""
    query: str
    """What to search for: the phrase in quotes, and whatever the first query excluded."""


@dataclass(frozen=True, slots=True)
class Refinements:
    """What `Project.refine` gives."""

    narrower: Sequence[Refinement]
    """Phrases that hold the whole query and more. The `query` of each finds some of its hits, and no others."""
    related: Sequence[Refinement]
    """Other phrases that several hits share."""


@dataclass(slots=True)
class _Phrase:
    lang: str
    stems: frozenset[bytes]
    """Of its nouns and adjectives."""
    narrower: bool
    docs: set[int] = field(default_factory=set)
    spellings: Counter[str] = field(default_factory=Counter)

    @property
    def spelling(self) -> str:
        return max(self.spellings, key=lambda one: (self.spellings[one], one))


def refinements(search: Search, read: Lookup, languages: Languages, top: int) -> Refinements:
    index, found = search.index, search.found()

    def narrows(phrase: _Phrase) -> bool:
        return 0 < int((search.holders(phrase.spelling) & found).sum()) < int(found.sum())

    def typical(phrase: _Phrase) -> float:
        words = (word for word in Words(phrase.spelling).strings if morphology(phrase.lang).keys(word).is_content)
        rarities = [idf(len(index.word(phrase.lang, word).rows), index.size) for word in words] or [0]
        return (len(phrase.docs) - 1) * float(np.mean(rarities))

    def listed(phrases: Iterable[_Phrase]) -> list[Refinement]:
        excluded = "".join(f' -"{phrase}"' for phrase in search.query.excluded)
        chosen = _distinct(phrases, top)
        return [Refinement(one.spelling, len(one.docs), f'"{one.spelling}"{excluded}') for one in chosen]

    phrases = chain.from_iterable(_phrases(search, batch) for batch in _batches(search, read, languages))
    ranked = sorted(phrases, key=lambda one: (-len(one.docs), -one.spellings.total()))
    related = [phrase for phrase in ranked if not phrase.narrower and len(phrase.docs) > 1][:_CANDIDATES]
    narrower = islice((phrase for phrase in ranked if phrase.narrower), _CANDIDATES)
    return Refinements(listed(filter(narrows, narrower)), listed(sorted(related, key=typical, reverse=True)))


def _batches(search: Search, read: Lookup, languages: Languages) -> Iterator[Batch]:
    """The excerpts of the best hits, in one batch for each language that has a model."""
    rows, highlighter = search.ranked(DOCUMENTS)[0], search.highlighter()
    if not len(rows):
        return
    documents = read(search.index.docs[rows], ["text", "kinds", "langs"]).to_pylist()
    excerpts = [
        _excerpt(one, highlighter.places(row, one["text"])) for row, one in zip(rows.tolist(), documents, strict=True)
    ]
    for lang in (lang for lang in search.langs if lang in languages):
        own = [[(text, kind) for text, kind, code in excerpt if code == lang] for excerpt in excerpts]
        if any(own):
            texts = [SEPARATOR.join(text for text, _ in one) for one in own]
            table = pa.table(
                {"doc": range(len(own)), "text": texts, "kinds": [[kind for _, kind in one] for one in own]}
            )
            analysis = languages.analyser(lang).analyse(texts)
            yield Batch(np.arange(len(own)), analysis, partial(picked, table), languages)


def _excerpt(document: Mapping[str, Any], matches: Ints) -> list[tuple[str, str, str]]:
    """Some paragraphs, each with its kind and its language."""
    paragraphs = list(zip(document["text"].split(SEPARATOR), document["kinds"], document["langs"], strict=False))
    sizes = np.array([len(text) + len(SEPARATOR) for text, _, _ in paragraphs], np.int64)
    order = np.argsort(-np.diff(matches.searchsorted(np.cumsum(sizes)), prepend=0), kind="stable")
    chosen = np.sort(order[np.cumsum(sizes[order]) - sizes[order] < _CHARACTERS])
    return [(text[: 4 * _CHARACTERS], kind, lang) for text, kind, lang in map(paragraphs.__getitem__, chosen.tolist())]


def _phrases(search: Search, batch: Batch) -> Iterable[_Phrase]:
    """The noun phrases of several words that have a noun or an adjective which the query lacks."""
    analysis, keys, words = batch.analysis, morphology(batch.analysis.lang).keys, Words(*batch.analysis.forms)
    typed = [keys(word) for word in Words(search.query.text).strings]
    asked, own = {word.stem for word in typed if word.is_content}, {word.stem for word in typed}
    required = [b"\0".join(keys(word).stem for word in Words(one).strings) for one in search.query.required]
    by_form = [tuple(keys(word).stem for word in words.strings[a:b]) for a, b in pairwise(words.bounds.tolist())]
    stems = [by_form[form] for form in analysis.form.tolist()]
    nominal, other = tagged(analysis.tag, "NOUN", "PROPN", "ADJ").tolist(), counts_before(~batch.prose)
    start, end = analysis.phrases.start, analysis.phrases.end
    kept = (end - start > 1) & (other[start] == other[end])
    start, end, texts = start[kept], end[kept], batch.lookup(batch.docs, ["text"])["text"].to_pylist()
    columns = start, end, batch.doc(start), analysis.start[start], analysis.end[end - 1]
    found: dict[tuple[bytes, ...], _Phrase] = {}
    for first, stop, doc, begins, ends in zip(*(column.tolist() for column in columns), strict=True):
        whole = tuple(chain.from_iterable(stems[first:stop]))
        if whole not in found:
            content = frozenset(stem for token in range(first, stop) if nominal[token] for stem in stems[token])
            if content <= own:
                continue
            narrower = bool(asked) and asked.issubset(whole) and all(one in b"\0".join(whole) for one in required)
            found[whole] = _Phrase(analysis.lang, content, narrower)
        found[whole].docs.add(doc)
        found[whole].spellings[texts[doc][begins:ends]] += 1
    return found.values()


def _distinct(phrases: Iterable[_Phrase], top: int) -> list[_Phrase]:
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
    return chosen


def _nested(one: _Phrase, other: _Phrase) -> bool:
    alike = one.docs == other.docs and one.spellings.total() == other.spellings.total()
    return alike and (one.stems <= other.stems or other.stems <= one.stems)
