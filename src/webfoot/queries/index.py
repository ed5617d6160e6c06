"""The token index, which every query of the corpus reads, and a selection of it.

A type is a form with its lemma, tag, language and register. A passage is a run of one document in one language. The
tokens of all passages follow each other, and a token is its place in these arrays:

    types       the type of each token
    offsets     its offset in the document's text, plus the flags OPENS_SENTENCE and OPENS_PASSAGE
    positions   the tokens of type t lie, in order, at position_bounds[t]:position_bounds[t + 1]

One more token closes the arrays. The tables `vocabulary`, `passages` and `documents` have the columns below.
"""

import logging
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from webfoot.formats.arrays import ArrayFile
from webfoot.lang.analysis import Flags, Ints, ranges
from webfoot.lang.languages import Languages
from webfoot.selection import Selection

OPENS_SENTENCE, OPENS_PASSAGE = 1 << 31, 1 << 30
OFFSET = OPENS_PASSAGE - 1
PROSE, HEADLINE, NOT_PROSE = range(3)
"""Registers. Capitals on every word mislead the tagger; in code or a foreign sentence its tags mean nothing."""
VOCABULARY = pa.schema(
    {
        "form": pa.string(),
        "lemma": pa.string(),
        "lower": pa.string(),  # The form in lower case, with plain apostrophes and composed accents.
        "key": pa.string(),  # That without hyphens, by which phrases are matched.
        "lemma_key": pa.string(),
        "guess": pa.string(),  # In a headline, the key of the lemma that the form has in lower case.
        "tag": pa.uint8(),
        "register": pa.uint8(),
        "is_word": pa.bool_(),
        "length": pa.uint32(),
        "lang": pa.string(),
    }
)
"""In the file, `lang` is a dictionary, and `lower_id` and `lemma_id` number the forms and lemmas of all languages."""
FACTS = ("doc", "id", "url", "site", "date", "fetched", "author", "metadata", "page_starts")
BLOCK = 1 << 21
_SCAN_SHARE = 0.05
"""Types with more of the tokens than this are found faster by reading all than by sorting their positions."""

_log = logging.getLogger(__name__)


class TokenIndex:
    """Threads may share it."""

    def __init__(self, path: Path, languages: Languages) -> None:
        file, self.languages = ArrayFile(path), languages
        self.types, self.offsets, self.size = file["types"], file["offsets"], len(file["types"]) - 1
        self._positions, self._position_bounds = file["positions"], file["position_bounds"]
        self.vocabulary, self.documents = file.table("vocabulary"), file.table("documents")
        self.passage_bounds, self.passage_row, self.passage_lang, self.passage_words = (
            file[f"passage_{name}"] for name in ("bounds", "row", "lang", "words")
        )
        self.tag, self.register, self.length, self.lower_id, self.lemma_id = (
            self.vocabulary[name].to_numpy() for name in ("tag", "register", "length", "lower_id", "lemma_id")
        )
        langs = self.strings("lang")
        self.langs: list[str] = langs.dictionary.to_pylist()
        self.lang: Ints = np.asarray(langs.indices)

    @cached_property
    def frequency(self) -> Ints:
        """Of each type."""
        return np.diff(self._position_bounds)

    @cached_property
    def is_word(self) -> Flags:
        """Of each type: whether it holds a letter."""
        flags: Flags = self.vocabulary["is_word"].to_numpy()
        return flags

    def strings(self, name: str) -> pa.Array:
        """A column of the vocabulary."""
        column = self.vocabulary[name]
        return column.chunk(0) if column.num_chunks == 1 else column.combine_chunks()

    def passage_of(self, tokens: Ints) -> Ints:
        return self.passage_bounds.searchsorted(tokens, "right") - 1

    def opens(self, tokens: Ints, flag: int) -> Flags:
        opening: Flags = self.offsets.take(tokens) & flag != 0
        return opening

    def tokens_of(self, wanted: Flags) -> Iterator[Ints]:
        """The tokens of some types, in order and in blocks."""
        types = np.flatnonzero(wanted)
        if self.frequency[types].sum() > max(BLOCK, _SCAN_SHARE * self.size):
            for start in range(0, self.size, BLOCK):
                yield start + np.flatnonzero(wanted.take(self.types[start : min(start + BLOCK, self.size)]))
        else:
            found = self._positions[ranges(self._position_bounds[types], self.frequency[types])]
            yield np.sort(found).astype(np.int64)


class Subcorpus:
    """The passages of an index that a selection takes."""

    def __init__(self, index: TokenIndex, selection: Selection | None = None) -> None:
        self.index, self.whole = index, not selection
        self.passages = np.ones(len(index.passage_row), bool)
        if selection:
            langs = np.array([lang in (selection.langs or [lang]) for lang in index.langs], bool)
            self.passages = selection.in_any_language().keeps(index.documents)[index.passage_row]
            self.passages &= langs[index.passage_lang]
            if index.size and not self.passages.any():
                first = index.documents.select(["url", "id"]).slice(0, 1).to_pylist()[0]
                shown = (
                    f" The documents have addresses such as {first['url'] or first['id']}" if selection.sites else ""
                )
                _log.warning(
                    "No document is selected. Check the site, the language, the dates and the metadata.%s", shown
                )

    def words_by_language(self) -> dict[str, int]:
        """The number of words in each language that has any."""
        index = self.index
        sizes = np.bincount(index.passage_lang, index.passage_words * self.passages, len(index.langs))
        return {lang: size for lang, size in zip(index.langs, sizes.astype(int).tolist(), strict=True) if size}

    @cached_property
    def words(self) -> int:
        return int(self.index.passage_words[self.passages].sum())

    @cached_property
    def frequency(self) -> Ints:
        """Of each type."""
        if self.whole:
            return self.index.frequency
        counts = np.zeros(len(self.index.tag), np.int64)
        for tokens in self.blocks():
            counts += np.bincount(self.index.types[tokens], minlength=len(counts))
        return counts

    def blocks(self) -> Iterator[Ints]:
        """All its tokens, in blocks of whole passages."""
        passages, bounds = np.flatnonzero(self.passages), self.index.passage_bounds
        sizes = bounds[passages + 1] - bounds[passages]
        for some in np.split(np.arange(len(passages)), np.flatnonzero(np.diff(np.cumsum(sizes) // BLOCK)) + 1):
            yield ranges(bounds[passages[some]], sizes[some])

    def tokens_of(self, wanted: Flags) -> Iterator[Ints]:
        for tokens in self.index.tokens_of(wanted):
            yield tokens if self.whole else tokens[self.passages[self.index.passage_of(tokens)]]

    def document_words(self) -> NDArray[Any]:
        """The number of selected words in each row of `documents`."""
        index = self.index
        return np.bincount(index.passage_row, index.passage_words * self.passages, len(index.documents)).astype(int)
