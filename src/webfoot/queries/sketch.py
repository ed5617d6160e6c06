"""A word sketch: a word's collocates by grammatical relation, found by patterns of tags (Kilgarriff et al., 2004).

`lang/data/sketch.toml` has the patterns and explains them. A language's own `sketch.toml` replaces some.
"""

import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from webfoot.errors import WebfootError
from webfoot.lang.analysis import TAGS, Flags, Ints, tagged
from webfoot.lang.automaton import PositionAutomaton
from webfoot.lang.facts import DATA, languages_with
from webfoot.lang.groups import best, numbered
from webfoot.lang.patterns import Automaton
from webfoot.queries.index import NOT_PROSE, OPENS_SENTENCE, Subcorpus, TokenIndex
from webfoot.queries.lemmas import by_lemma, headwords, leaders, log_dice, words_tagged
from webfoot.queries.matching import Spans
from webfoot.queries.query import CorpusQuery
from webfoot.queries.spelling import spelled

_LONGEST = 8
"""Tokens of one match."""
_NOUNS = ("NOUN", "PROPN")


@dataclass(frozen=True, slots=True)
class SketchRow:
    """A collocate in one grammatical relation, from `sketch`."""

    relation: str
    """What the collocate is to the word, such as "modifier" or "object of"."""
    lemma: str
    lang: str
    tag: str
    frequency: int
    """In this relation."""
    log_dice: float
    example: str
    """The commonest wording of the two together."""


class _Relation(NamedTuple):
    name: str
    patterns: Automaton
    reader: PositionAutomaton
    direction: int
    """1 if the word begins the pattern, and -1 if it ends it."""
    nouns_run: int
    """1 if a noun that another follows is not the head of its phrase, and -1 if one that follows another is not."""
    bare: bool
    """Whether the first word may not follow a preposition."""


def _grammar(folder: Path) -> dict[str, Any]:
    return tomllib.loads((folder / "sketch.toml").read_text(encoding="utf-8"))


@cache
def _relations(lang: str) -> list[_Relation]:
    grammar = _grammar(DATA) | (_grammar(DATA / lang) if lang in languages_with("sketch.toml") else {})
    found = []
    for key, kind in grammar["relations"].items():
        if grammar[key]:
            patterns, tests = Automaton(grammar[key]), (grammar["nouns_run"] * ("compound" not in kind), "bare" in kind)
            found.append(_Relation(kind["first"], patterns, patterns, 1, *tests))
            found.append(_Relation(kind["last"], patterns, patterns.backwards(), -1, *tests))
    return found


def word_sketch(corpus: Subcorpus, query: CorpusQuery, top: int | None, tags: list[str], least: int) -> list[SketchRow]:
    """The `top` collocates of each relation by logDice, in the order of the patterns' file.

    Each language that has the word gets its own sketch, the commonest first.
    """
    index, spans = corpus.index, query.find(corpus)
    heads = index.types[spans.end - 1]
    if len(heads) and (main := index.langs[np.bincount(index.lang[heads]).argmax()]) not in index.languages:
        raise WebfootError(
            f"A sketch needs tags, and no model has the language {main}, in which this word mostly occurs. "
            "Try webfoot collocates, or choose another language with --only-lang."
        )
    spans = spans[(words_tagged(index, tags) if tags else index.register != NOT_PROSE)[heads]]
    langs, total = index.lang[index.types[spans.start]], by_lemma(index, corpus.frequency)
    rows: list[SketchRow] = []
    for number, _ in Counter(dict(zip(*np.unique(langs, return_counts=True), strict=True))).most_common():
        own, found = spans[langs == number], defaultdict(list)
        contexts = _Contexts(index, own)
        for relation in _relations(index.langs[number]):
            found[relation.name].append(contexts.related(relation))
        for name in sorted(found, key=_grammar(DATA)["order"].index):
            rows += _rows(index, name, np.concatenate(found[name], axis=1), len(own), total, top, least)
    return rows


class _Contexts:
    """The tokens around some spans of one language, with the few types that they have."""

    def __init__(self, index: TokenIndex, spans: Spans) -> None:
        self._index, self._spans = index, spans
        present = np.zeros(len(index.tag), bool)
        for step in range(_LONGEST):
            for tokens in (spans.start - step, spans.end - 1 + step):
                present[index.types.take(tokens, mode="clip")] = True
        self._types = np.flatnonzero(present)
        self._local = np.zeros(len(present), np.int32)
        self._local[self._types] = np.arange(len(self._types))
        self._taken = np.zeros((len(spans), 2 * _LONGEST), bool)
        """By span and by distance from it, the tokens that an earlier relation has."""

    def related(self, relation: _Relation) -> Ints:
        """For each match: the collocate's token, and the start and end of the two words together."""
        index, spans, direction = self._index, self._spans, relation.direction
        symbols, sets = self._symbols(relation.patterns)
        edges = spans.end - 1 if direction > 0 else spans.start
        steps = relation.reader.run(
            edges,
            lambda at: symbols.take(self._local.take(index.types.take(at))),
            sets,
            lambda at: ~index.opens(at + (direction > 0), OPENS_SENTENCE),
            direction,
        )
        found = [np.zeros((3, 0), np.int64)]
        for distance, step in enumerate(islice(steps, _LONGEST)):
            start, end = spans.start[step.matched], spans.end[step.matched]
            other = edges[step.matched] + direction * distance
            word = end - 1 if relation.nouns_run > 0 else start
            kept = self._is_head(other, relation.nouns_run) & self._is_head(word, relation.nouns_run)
            kept &= ~self._taken[step.matched, direction * distance]
            if relation.bare:
                kept &= ~self._follows_preposition(np.minimum(start, other))
            self._taken[step.matched[kept], direction * distance] = True
            found.append(np.stack([other, np.minimum(start, other), np.maximum(end, other + 1)])[:, kept])
        return np.concatenate(found, axis=1)

    def _is_head(self, tokens: Ints, nouns_run: int) -> Flags:
        """False for "wind" in "builds wind farms", which is not what is built."""
        index = self._index
        if not nouns_run:
            return np.ones(len(tokens), bool)
        own, beside = (index.types.take(at, mode="clip") for at in (tokens, tokens + nouns_run))
        joined = tagged(index.tag[beside], *_NOUNS) & ~index.opens(tokens + (nouns_run > 0), OPENS_SENTENCE)
        return ~(tagged(index.tag[own], *_NOUNS) & joined)

    def _follows_preposition(self, tokens: Ints) -> Flags:
        index, found, inside = self._index, np.zeros(len(tokens), bool), np.ones(len(tokens), bool)
        for back in range(1, _LONGEST // 2 + 1):
            inside &= ~index.opens(np.maximum(tokens - back + 1, 0), OPENS_SENTENCE)
            tag = index.tag[index.types[np.maximum(tokens - back, 0)]]
            found |= inside & tagged(tag, "ADP")
            inside &= tagged(tag, "DET", "ADJ", "NUM", *_NOUNS)
        return found

    def _symbols(self, patterns: Automaton) -> tuple[Ints, list[int]]:
        index, types = self._index, self._types

        def words(places: Ints) -> tuple[list[str], list[str]]:
            forms, lemmas = (index.strings(name).take(types[places]).to_pylist() for name in ("lower", "lemma"))
            return forms, lemmas

        tags = np.where(index.register[types] == NOT_PROSE, TAGS.index("X"), index.tag[types])
        return patterns.symbols(tags, types, words)


def _rows(
    index: TokenIndex, relation: str, matches: Ints, occurrences: int, total: Ints, top: int | None, least: int
) -> Iterator[SketchRow]:
    types = index.types[matches[0]]
    matches, types = matches[:, index.is_word[types]], types[index.is_word[types]]
    lemmas, lemma, frequency = np.unique(index.lemma_id[types], return_inverse=True, return_counts=True)
    dice = log_dice(frequency, occurrences, total[lemmas])
    if not len(kept := leaders(dice, frequency >= least, top)):
        return
    shown = np.flatnonzero(np.isin(lemma, kept))
    spans = Spans(matches[1, shown], matches[2, shown])
    group = kept.searchsorted(lemma[shown])
    wording = numbered(np.asarray(spelled(index, spans, "lower").dictionary_encode().indices) * len(kept) + group)
    examples = spelled(index, spans[best(group, np.bincount(wording)[wording])]).to_pylist()
    words = headwords(index, np.bincount(types, minlength=len(index.tag)), lemmas[kept])
    columns = words, frequency[kept].tolist(), dice[kept].tolist(), examples
    rows = [SketchRow(relation, *word, *figures) for word, *figures in zip(*columns, strict=True)]
    yield from sorted(rows, key=lambda row: (-row.log_dice, -row.frequency, row.lemma))[:top]
