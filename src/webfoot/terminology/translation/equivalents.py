"""A term's translation: the term of the other language that is most closely tied to it in the aligned sentences.

The tie is Dice's coefficient of the two terms' sentences. A term that occurs once or twice is tied as closely to every
rare term of those sentences, so its words count too: each should be tied to, or spelled like, a word of the other.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from webfoot.lang.analysis import Ints, bounds_of, ranges
from webfoot.lang.compounds import compound_parts
from webfoot.tables import read_table
from webfoot.terminology.candidates import LINKS
from webfoot.terminology.terms import SPAN, Term
from webfoot.terminology.translation.anchors import anchor
from webfoot.terminology.translation.bitext import pairs_at

_CANDIDATES = 12
_BY_WORDS = 0.45
"""The share of the score that comes from the terms' words."""
_OTHER_SIZE = 0.92
_OTHER_CLASS = 0.6
"""An adjective that is tied to a noun is most often only part of its translation: "Festplatte" is not "hard"."""
_LEAST_SCORE, _LEAST_LEAD = 0.42, 0.05
_ENCLOSED_SHARE, _LEAST_ENCLOSED = 0.9, 3
_EXAMPLE_LENGTH = 120


class _Side:
    """The terms of one language that occur in aligned sentences, and the pairs of sentences that hold each."""

    def __init__(self, paths: Iterable[Path], pairs: pa.Table, side: str, lang: str) -> None:
        columns = ["term_id", "term", "lemma", "lang", "gender", "pattern", "docs", "counts", "spans"]
        table = pa.concat_tables(read_table(path, columns).filter(pc.field("lang") == lang) for path in paths)
        counts, docs = (np.asarray(pc.list_flatten(table[name])) for name in ("counts", "docs"))
        starts = np.frombuffer(b"".join(table["spans"].to_pylist()), SPAN)["start"]
        terms = np.repeat(np.asarray(pc.list_parent_indices(table["docs"].combine_chunks())), counts)
        rows = pairs_at(pairs, side, np.repeat(docs, counts), starts)
        # A sentence that many pages repeat counts once.
        texts = np.asarray(pairs["source_text"].combine_chunks().dictionary_encode().indices)
        first = np.unique(texts, return_index=True)[1][texts]
        held = np.unique(terms[rows >= 0].astype(np.int64) << 32 | first[rows[rows >= 0]])
        kept, self.terms = np.unique(held >> 32, return_inverse=True)
        self.pairs, self.sizes = held & 0xFFFFFFFF, np.bincount(self.terms)
        self.bounds, self.table = bounds_of(self.sizes), table.take(kept).select(columns[:6]).to_pydict()
        self.words = [_words(*term, lang) for term in zip(self.table["lemma"], self.table["pattern"], strict=True)]
        # Most terms are nouns, so an untagged one is taken for one.
        self.nominal = [
            not {"NOUN", "PROPN", "untagged"}.isdisjoint(pattern.split()) for pattern in self.table["pattern"]
        ]
        self._holders = defaultdict(list)
        for term, words in enumerate(self.words):
            for word in words:
                self._holders[word].append(term)
        self.with_word = cache(self._with_word)

    def with_term(self, term: int) -> Ints:
        return np.asarray(self.pairs[self.bounds[term] : self.bounds[term + 1]])

    def enclosing(self, term: int) -> int | None:
        """The shortest longer term outside which this one hardly occurs: "mailing list" for "mailing"."""
        words, least = set(self.words[term]), max(_ENCLOSED_SHARE * self.sizes[term], _LEAST_ENCLOSED)
        longer = [
            other
            for other in self._holders[self.words[term][0]]
            if self.sizes[other] >= least
            and words < set(self.words[other])
            and len(np.intersect1d(self.with_term(term), self.with_term(other))) >= least
        ]
        return min(longer, key=lambda other: len(self.words[other]), default=None)

    def _with_word(self, word: str) -> frozenset[int]:
        terms = np.array(self._holders[word])
        return frozenset(self.pairs[ranges(self.bounds[terms], self.sizes[terms])].tolist())


class Translator:
    """Finds translations in the aligned sentence `pairs`. `terms` are the files of the terms of both languages."""

    def __init__(self, terms: Sequence[Path], pairs: pa.Table, source: str, target: str) -> None:
        self._pairs = pairs
        self._source, self._target = _Side(terms, pairs, "source", source), _Side(terms, pairs, "target", target)
        self._numbers = {f"{key:016x}": number for number, key in enumerate(self._source.table["term_id"])}
        order = np.argsort(self._target.pairs, kind="stable")
        self._opposite, self._sizes = self._target.terms[order], np.bincount(self._target.pairs, minlength=len(pairs))
        self._bounds, self._tie = bounds_of(self._sizes), cache(self._word_tie)
        self._awkwardness = np.abs(np.asarray(pc.utf8_length(pairs["source_text"])) - _EXAMPLE_LENGTH)

    def translated(self, term: Term) -> Term:
        """The term with its translation, or as it is where the evidence is weak."""
        if (number := self._numbers.get(term.term_id)) is None or not (ranked := self._ranked(number)):
            return term
        score, best, words = ranked[0][0], self._fitted(number, ranked), self._target.words
        rival = next((one for one, other in ranked if not set(words[best]) & set(words[other])), 0.0)
        if score < _LEAST_SCORE or score - rival < _LEAST_LEAD:
            return term
        shared = np.intersect1d(self._source.with_term(number), self._target.with_term(best))
        example = self._pairs.slice(shared[np.argmin(self._awkwardness[shared])], 1).to_pylist()[0]
        return replace(
            term,
            translation=self._target.table["term"][best],
            translation_gender=self._target.table["gender"][best],
            translation_score=round(score, 2),
            aligned_example=example["source_text"],
            aligned_translation=example["target_text"],
        )

    def _fitted(self, term: int, ranked: list[tuple[float, int]]) -> int:
        """The best translation, or a term nested with it that says neither more nor less than `term`."""
        (score, best), words, own = ranked[0], self._target.words, self._source.words[term]
        if own == words[best]:
            return best
        # "natives Paket" is not "non-native package", though it may stand most often in "nicht natives Paket".
        for one, other in ranked:
            if score - one < _LEAST_LEAD and len(words[other]) >= len(own) and set(words[other]) < set(words[best]):
                return other
        whole = self._target.enclosing(best)
        if whole is None or self._source.enclosing(term) is not None:
            return best
        return whole if any(other == whole for _, other in ranked) else best

    def _ranked(self, term: int) -> list[tuple[float, int]]:
        pairs = self._source.with_term(term)
        others, together = np.unique(
            self._opposite[ranges(self._bounds[pairs], self._sizes[pairs])], return_counts=True
        )
        ties = _dice(together, len(pairs), self._target.sizes[others])
        # Among rare terms many tie, and only their words can tell them apart.
        likely = np.argsort(-ties, kind="stable")[: _CANDIDATES * (1 if len(pairs) > 3 else 5)]
        scored = [
            ((1 - _BY_WORDS) * tie + _BY_WORDS * self._by_words(term, other), other)
            for tie, other in zip(ties[likely].tolist(), others[likely].tolist(), strict=True)
        ]
        scored = [(score * self._likeness(term, other), other) for score, other in scored]
        return sorted(scored, key=lambda one: (-one[0], one[1]))

    def _likeness(self, term: int, other: int) -> float:
        """A translation tends to have the class of its term, and as many words."""
        likeness = _OTHER_SIZE ** abs(len(self._source.words[term]) - len(self._target.words[other]))
        return likeness * (1 if self._source.nominal[term] == self._target.nominal[other] else _OTHER_CLASS)

    def _by_words(self, term: int, other: int) -> float:
        """How well each word of either term finds its like in the other. A word without one costs most."""
        ties = [[self._tie(one, theirs) for theirs in self._target.words[other]] for one in self._source.words[term]]
        best = [*map(max, ties), *map(max, zip(*ties, strict=True))]
        return (sum(best) / len(best) + min(best)) / 2

    def _word_tie(self, word: str, other: str) -> float:
        own, theirs = self._source.with_word(word), self._target.with_word(other)
        # Two words that met only once or twice may have done so by chance.
        tie = float(_dice(max(len(own & theirs) - 0.5, 0), len(own), len(theirs)))
        return max(tie, 0.8) if anchor(word) == anchor(other) else tie


def _dice(together: Ints | float, one: int, other: Ints | int) -> np.ndarray:
    """Discounted for small counts: one meeting gives a half at most."""
    return np.asarray(2 * together / (one + other + 2))


def _words(lemma: str, pattern: str, lang: str) -> list[str]:
    """The content words of a term, with compounds cut into their parts."""
    words, tags = lemma.lower().split(), pattern.split()
    if len(words) == len(tags):
        words = [word for word, tag in zip(words, tags, strict=True) if tag not in LINKS]
    pieces = (piece for word in words for piece in word.split("-") if piece)
    return [part for piece in pieces for part in compound_parts(piece, lang)] or [lemma]
