"""What the analyser remembers of the chunks and forms that it has met, so that each is worked out once."""

from itertools import count, filterfalse
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import DTypeLike, NDArray

from webfoot.lang.analysis import TAGS, Ints, ranges
from webfoot.lang.features import features
from webfoot.lang.groups import distinct
from webfoot.lang.hashing import normalised
from webfoot.lang.model import Tagger
from webfoot.lang.segmenters import Segmenter
from webfoot.lang.sentences import role
from webfoot.lang.tokeniser import Tokeniser


class _Numbering(dict[str, int]):
    """Gives each new string the next number."""

    def __init__(self) -> None:
        self.strings: list[str] = []

    def numbers(self, strings: list[str]) -> Ints:
        new = list(filterfalse(self.__contains__, dict.fromkeys(strings)))
        self.update(zip(new, count(len(self.strings))))
        self.strings += new
        return np.fromiter(map(self.__getitem__, strings), np.int64, len(strings))


class _Column:
    """An array that grows at its end, in amortised constant time."""

    def __init__(self, dtype: DTypeLike, *width: int) -> None:
        self._room: NDArray[Any] = np.zeros((0, *width), dtype)
        self.values = self._room

    def extend(self, rows: NDArray[Any]) -> None:
        used, size = len(self.values), len(self.values) + len(rows)
        if size > len(self._room):
            self._room = np.empty((2 * size, *self._room.shape[1:]), self._room.dtype)
            self._room[:used] = self.values
        self._room[used:size] = rows
        self.values = self._room[:size]


class Vocabulary:
    """Numbers chunks, forms and lemmas. `sizes` and `roles` have a row for each form. It needs no model."""

    def __init__(self, tokeniser: Tokeniser) -> None:
        self._tokeniser = tokeniser
        self._chunks, self.forms, self.lemmas = _Numbering(), _Numbering(), _Numbering()
        # Chunk c is the `_counts[c]` forms of `_pieces` from `_firsts[c]` on.
        self._firsts, self._counts, self._pieces = _Column(np.int32), _Column(np.int32), _Column(np.int32)
        self.sizes, self.roles = _Column(np.int32), _Column(np.uint8)
        self.weight = 0  # Roughly, in bytes.

    def tokens(self, text: str) -> Ints:
        """The form of each token of a prepared text."""
        chunks = pc.ascii_split_whitespace(pa.array([text], pa.large_string())).values.dictionary_encode()
        numbers = self._chunks.numbers(np.asarray(chunks.dictionary).tolist()).take(np.asarray(chunks.indices))
        del chunks
        pa.default_memory_pool().release_unused()
        if new := self._chunks.strings[len(self._counts.values) :]:
            self._learn_chunks(new)
        return self._pieces.values[ranges(self._firsts.values[numbers], self._counts.values[numbers])]

    def label(self, forms: Ints, form: Ints, sentences: Ints) -> tuple[Ints, Ints]:
        """The tag and the lemma of each token last read, whose form is `forms[form]`.

        Without a model a word is an X, and its lemma is its form in lower case.
        """
        strings = normalised([self.forms.strings[number].lower() for number in forms.tolist()])
        tags = np.array([TAGS.index(_plain_tag(string)) for string in strings], np.uint8)
        return tags[form], self.lemmas.numbers(strings)[form]

    def _learn_chunks(self, chunks: list[str]) -> None:
        splits = list(map(self._tokeniser.split, chunks))
        counts = np.fromiter(map(len, splits), np.int64, len(splits))
        self._firsts.extend(len(self._pieces.values) + np.cumsum(counts) - counts)
        self._counts.extend(counts)
        self._pieces.extend(self._numbered([form for split in splits for form in split]))
        self.weight += 150 * len(chunks) + 4 * sum(map(len, chunks)) + 8 * int(counts.sum())

    def _numbered(self, forms: list[str]) -> Ints:
        numbers = self.forms.numbers(forms)
        if new := self.forms.strings[len(self.sizes.values) :]:
            self._learn_forms(new)
        return numbers

    def _learn_forms(self, forms: list[str]) -> None:
        self.sizes.extend(np.fromiter(map(len, forms), np.int32, len(forms)))
        self.roles.extend(np.fromiter(map(role, forms), np.uint8, len(forms)))
        self.weight += 500 * len(forms)


class TaggedVocabulary(Vocabulary):
    """Also remembers each form's vector, and its lemma under each tag."""

    def __init__(self, tokeniser: Tokeniser, model: Tagger, by_last_part: bool) -> None:
        super().__init__(tokeniser)
        self._model, self._by_last_part = model, by_last_part
        self._vectors, self._lemma = _Column(np.int16, len(model.network.edge)), _Column(np.int32, len(TAGS))

    def label(self, forms: Ints, form: Ints, sentences: Ints) -> tuple[Ints, Ints]:
        tag = self._model.network.tag(self._vectors.values[forms], form, sentences)
        known: Ints = self._lemma.values.reshape(-1)
        cells = forms[form].astype(np.int64) * len(TAGS) + tag
        if len(new := distinct(cells[known[cells] < 0])):
            numbers, tags = np.divmod(new, len(TAGS))
            spellings = self._tokeniser.plain([self.forms.strings[number] for number in numbers.tolist()])
            lemmas = self._model.lemmatiser.lemmas(spellings, tags, self._model.dictionary, self._by_last_part)
            known[new] = self.lemmas.numbers(lemmas)
        return tag, known.take(cells)

    def _learn_forms(self, forms: list[str]) -> None:
        super()._learn_forms(forms)
        self._vectors.extend(self._model.network.embed(features(self._tokeniser.plain(forms), self._model.dictionary)))
        self._lemma.extend(np.full((len(forms), len(TAGS)), -1))


class SegmentedVocabulary(Vocabulary):
    """Takes words, tags and lemmas from a segmenter, which finds all three at once."""

    def __init__(self, tokeniser: Tokeniser, segmenter: Segmenter) -> None:
        super().__init__(tokeniser)
        self._segmenter = segmenter

    def tokens(self, text: str) -> Ints:
        words = list(self._segmenter.words(text))
        self._tags = np.array([TAGS.index(tag) for _, _, tag in words], np.uint8)
        self._lemmas = self.lemmas.numbers([lemma for _, lemma, _ in words])
        return self._numbered([form for form, _, _ in words])

    def label(self, forms: Ints, form: Ints, sentences: Ints) -> tuple[Ints, Ints]:
        return self._tags, self._lemmas


def _plain_tag(form: str) -> str:
    return "X" if any(map(str.isalpha, form)) else "NUM" if any(map(str.isdigit, form)) else "PUNCT"
