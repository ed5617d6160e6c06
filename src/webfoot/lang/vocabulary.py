"""What the analyser remembers of the chunks and forms that it has met, so that each is worked out once."""

from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import DTypeLike, NDArray

from webfoot.lang.analysis import TAGS, Ints, ranges
from webfoot.lang.features import features
from webfoot.lang.hashing import normalised
from webfoot.lang.model import Tagger
from webfoot.lang.sentences import role
from webfoot.lang.tokeniser import Tokeniser


class _Numbering(dict[str, int]):
    """Gives each new string the next number."""

    def __init__(self) -> None:
        self.strings: list[str] = []

    def __missing__(self, string: str) -> int:
        self[string] = number = len(self.strings)
        self.strings.append(string)
        return number

    def numbers(self, strings: list[str]) -> Ints:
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
    """Numbers chunks, forms and lemmas. `sizes`, `roles` and `vectors` have a row for each form."""

    def __init__(self, tokeniser: Tokeniser, model: Tagger) -> None:
        self._tokeniser, self._model = tokeniser, model
        self._chunks, self.forms, self.lemmas = _Numbering(), _Numbering(), _Numbering()
        # Chunk c is the `_counts[c]` forms of `_pieces` from `_firsts[c]` on.
        self._firsts, self._counts, self._pieces = _Column(np.int32), _Column(np.int32), _Column(np.int32)
        self._lemma = _Column(np.int32, len(TAGS))
        self.sizes, self.roles = _Column(np.int32), _Column(np.uint8)
        self.vectors = _Column(np.int16, len(model.network.edge))
        self.weight = 0  # Roughly, in bytes.

    def tokens(self, text: str) -> Ints:
        """The form of each token of a prepared text."""
        chunks = pc.utf8_split_whitespace(pa.array([text], pa.large_string())).values.dictionary_encode()
        numbers = self._chunks.numbers(np.asarray(chunks.dictionary).tolist()).take(np.asarray(chunks.indices))
        if new := self._chunks.strings[len(self._counts.values) :]:
            self._learn_chunks(new)
        return self._pieces.values[ranges(self._firsts.values[numbers], self._counts.values[numbers])]

    def lemmatise(self, form: Ints, tag: Ints) -> Ints:
        """The lemma of each token."""
        known: Ints = self._lemma.values.reshape(-1)
        cells = form.astype(np.int64) * len(TAGS) + tag
        if len(new := np.unique(cells[known[cells] < 0])):
            forms, tags = np.divmod(new, len(TAGS))
            spellings = normalised([self.forms.strings[number] for number in forms.tolist()])
            known[new] = self.lemmas.numbers(self._model.lemmatiser.lemmas(spellings, tags, self._model.dictionary))
        return known.take(cells)

    def _learn_chunks(self, chunks: list[str]) -> None:
        splits = list(map(self._tokeniser.split, chunks))
        counts = np.fromiter(map(len, splits), np.int64, len(splits))
        self._firsts.extend(len(self._pieces.values) + np.cumsum(counts) - counts)
        self._counts.extend(counts)
        self._pieces.extend(self.forms.numbers([form for split in splits for form in split]))
        self.weight += 150 * len(chunks) + 4 * sum(map(len, chunks))
        if new := self.forms.strings[len(self.sizes.values) :]:
            self._learn_forms(new)

    def _learn_forms(self, forms: list[str]) -> None:
        self.sizes.extend(np.fromiter(map(len, forms), np.int32, len(forms)))
        self.roles.extend(np.fromiter(map(role, forms), np.uint8, len(forms)))
        self.vectors.extend(self._model.network.embed(features(normalised(forms), self._model.dictionary)))
        self._lemma.extend(np.full((len(forms), len(TAGS)), -1))
        self.weight += 500 * len(forms)
