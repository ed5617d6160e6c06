"""One analysed text as plain Python objects, for people. Bulk work reads the arrays of `Analysis` instead."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from webfoot.lang.analysis import TAGS, Analysis, tagged


class Token(NamedTuple):
    """`form` is `text[start:end]`, and `tag` a Universal part-of-speech tag."""

    form: str
    lemma: str
    tag: str
    start: int
    end: int


class NounPhrase(NamedTuple):
    """`modifiers` are its nouns, adjectives and participles other than the head. If not `maximal`, it is nested."""

    text: str
    start: int
    end: int
    head: Token
    modifiers: tuple[Token, ...]
    maximal: bool


@dataclass(frozen=True, slots=True, eq=False)
class TaggedText:
    """A document with its analysis, from `tag`. Each property builds its list anew."""

    id: str
    lang: str
    """The main language. A paragraph in another is tagged in that one."""
    text: str = field(repr=False)
    _parts: Sequence["TaggedPart"] = field(repr=False)

    @property
    def tokens(self) -> list[Token]:
        """Each has a `form`, a `lemma`, a Universal `tag`, and its `start` and `end` in `text`."""
        return sorted((token for part in self._parts for token in part.tokens()), key=attrgetter("start"))

    @property
    def sentences(self) -> list[list[Token]]:
        """The tokens of each sentence."""
        return sorted((one for part in self._parts for one in part.sentences()), key=lambda one: one[0].start)

    @property
    def phrases(self) -> list[NounPhrase]:
        """The noun phrases, nested ones included, in the order of their starts, then of their ends.

        Each has a `text`, `start` and `end`, the tokens `head` and `modifiers`, and is `maximal` unless nested.
        """
        return sorted((one for part in self._parts for one in part.phrases(self.text)), key=attrgetter("start"))


@dataclass(frozen=True, slots=True, eq=False)
class TaggedPart:
    """A document's paragraphs in one language: the text `_index` of an analysis."""

    _analysis: Analysis
    _index: int

    def tokens(self) -> list[Token]:
        analysis, own = self._analysis, slice(*self._bounds())
        columns = (analysis.form, analysis.lemma, analysis.tag, analysis.start, analysis.end)
        return [
            Token(analysis.forms[form], analysis.lemmas[lemma], TAGS[tag], start, end)
            for form, lemma, tag, start, end in zip(*(column[own].tolist() for column in columns), strict=True)
        ]

    def sentences(self) -> list[list[Token]]:
        tokens, bounds = self.tokens(), self._analysis.sentences
        first, last = np.searchsorted(bounds, self._bounds())
        return [tokens[start:end] for start, end in pairwise((bounds[first : last + 1] - bounds[first]).tolist())]

    def phrases(self, text: str) -> list[NounPhrase]:
        tokens, phrases = self.tokens(), self._analysis.phrases
        own = slice(*np.searchsorted(phrases.start, self._bounds()))
        spans = np.stack([phrases.start[own], phrases.end[own], phrases.head[own]], axis=1) - self._bounds()[0]
        nominal = tagged(self._analysis.tag[phrases.head[own]], "NOUN", "PROPN")
        return [
            self._phrase(text, tokens[start:end], tokens[head], maximal)
            for (start, end, head), maximal in zip(
                spans[nominal].tolist(), phrases.maximal[own][nominal].tolist(), strict=True
            )
        ]

    def _phrase(self, text: str, tokens: list[Token], head: Token, maximal: bool) -> NounPhrase:
        start, end = tokens[0].start, tokens[-1].end
        modifiers = (token for token in tokens if token != head and token.tag in ("NOUN", "PROPN", "ADJ", "VERB"))
        return NounPhrase(text[start:end], start, end, head, tuple(modifiers), maximal)

    def _bounds(self) -> list[int]:
        return list(self._analysis.documents[self._index : self._index + 2].tolist())
