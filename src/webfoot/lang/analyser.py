"""From texts to sentences, tokens, tags, lemmas and noun phrases."""

import threading
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from webfoot.lang.analysis import Analysis, Ints, Phrases, bounds_of, renumbered
from webfoot.lang.grammar import Grammar
from webfoot.lang.hashing import code_points
from webfoot.lang.model import Tagger
from webfoot.lang.phrases import find_phrases
from webfoot.lang.segmenters import Segmenter
from webfoot.lang.sentences import sentence_bounds
from webfoot.lang.tokeniser import Tokeniser
from webfoot.lang.vocabulary import SegmentedVocabulary, TaggedVocabulary, Vocabulary

MEMORY = 160 << 20  # Bytes of vocabulary, past which it is forgotten.

_SLICE = 1 << 18  # Characters. NumPy indexes with eight bytes for each.
_INK, _SPACE, _BREAK = range(3)
# By code point. U+3000 is the last white space of Unicode; the cell after it stands for all later characters.
_KINDS = np.array([chr(point).isspace() for point in range(0x3002)], np.uint8)
_KINDS[code_points("\n\r\v\f\x85\u2028\u2029")] = _BREAK
_NONE = np.zeros(0, np.int64)


def _starts(sizes: Ints, spaces: Ints) -> Ints:
    """Where tokens of these sizes start, if they cover all of a text but the white space at these places.

    >>> _starts(np.array([2, 1, 3]), np.array([3, 4, 8])).tolist()
    [0, 2, 5]
    """
    ink = bounds_of(sizes)
    following = np.searchsorted(ink, spaces - np.arange(len(spaces)))
    return (ink + np.cumsum(np.bincount(following, minlength=len(ink))))[:-1]


class Analyser:
    """Analyses texts of one language. It speeds up as it meets words again; its results never depend on that."""

    def __init__(self, model: Tagger | Segmenter | str, grammar: Grammar) -> None:
        """For a language without a model, `model` is its code: it gets tokens and sentences, and no phrases."""
        self.model, self.grammar = model, grammar
        self.lang = model if isinstance(model, str) else model.lang
        self.tokeniser = Tokeniser(grammar, by_character=isinstance(model, str))
        self._forget()
        self._lock = threading.Lock()

    def analyse(self, texts: Sequence[str]) -> Analysis:
        """Analyse a batch of texts, in which every line break ends a sentence. `batches` cuts a stream to size."""
        with self._lock:
            try:
                analysis = self._tagged(texts)
            except BaseException:
                # An interruption may leave the vocabulary's columns of unequal lengths.
                self._forget()
                raise
            if self._vocabulary.weight > MEMORY:
                self._forget()
        return replace(analysis, phrases=find_phrases(analysis, self.grammar))

    def _forget(self) -> None:
        if isinstance(self.model, str):
            self._vocabulary = Vocabulary(self.tokeniser)
        elif isinstance(self.model, Segmenter):
            self._vocabulary = SegmentedVocabulary(self.tokeniser, self.model)
        else:
            self._vocabulary = TaggedVocabulary(self.tokeniser, self.model, self.grammar.by_last_part)

    def _tagged(self, texts: Sequence[str]) -> Analysis:
        vocabulary = self._vocabulary
        text = self.tokeniser.prepared("\n".join([*texts, ""]))
        known = vocabulary.tokens(text)
        sizes = vocabulary.sizes.values[known]
        slices = (code_points(text[at : at + _SLICE]) for at in range(0, len(text) + 1, _SLICE))
        kinds = np.concatenate([_KINDS.take(points, mode="clip") for points in slices])
        start = _starts(sizes, np.flatnonzero(kinds != _INK))
        lines = np.searchsorted(start, np.flatnonzero(kinds == _BREAK))
        sentences = sentence_bounds(vocabulary.roles.values[known], kinds[start - 1] != _INK, lines)
        origins = bounds_of(np.array([len(text) + 1 for text in texts], np.int64))
        documents = np.searchsorted(start, origins)
        start = (start - np.repeat(origins[:-1], np.diff(documents))).astype(np.int32)
        forms, form = renumbered(known)
        tag, lemma = vocabulary.label(forms, form, sentences)
        lemmas, lemma = renumbered(lemma)
        return Analysis(
            lang=self.lang,
            forms=[vocabulary.forms.strings[number] for number in forms.tolist()],
            lemmas=[vocabulary.lemmas.strings[number] for number in lemmas.tolist()],
            form=form,
            lemma=lemma,
            tag=tag,
            start=start,
            end=start + sizes,
            sentences=sentences,
            documents=documents,
            phrases=Phrases(_NONE, _NONE, _NONE, _NONE > 0),
        )
