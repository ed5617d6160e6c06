"""The search index, opened for reading. Documents are rows, numbered from 0 in the order of `doc`.

    forms, stems              the sorted keys of `morphology.py`; a form or a stem is its place there
    form_stem, is_content     by form
    part_stems                the stems of the parts of form f lie at part_bounds[f]:part_bounds[f + 1]
    posting_docs              the rows that hold stem s lie, in order, at posting_bounds[s]:posting_bounds[s + 1]
    posting_impacts           beside each, BM25's saturated frequency, from 0 to SCALE
    burstiness                by stem, its mean number of uses in the documents that hold it
    tokens                    those of row r lie at token_bounds[r]:token_bounds[r + 1], each as 16 bits: the place
                              of its form in common_forms, or RARE. Form 0 is a line break
    rare_forms                the forms of the RARE tokens of row r lie at rare_bounds[r]:rare_bounds[r + 1]
    damping                   by row, BM25's k1 * (1 - b + b * length / mean length)
    keywords, keyword_weights by row, its most typical stems, by which documents are compared

Postings hold no positions: a phrase is sought in the tokens of the documents that have all its words.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from webfoot.formats.arrays import ArrayFile
from webfoot.lang.analysis import Ints, bounds_of, ranges
from webfoot.search.morphology import KEY_BYTES, morphology

KEY = f"S{KEY_BYTES}"
KEYWORDS = 24
SCALE = 255
RARE = (1 << 16) - 1
_FAMILY_LETTERS = 5
_SCANNED_AT_ONCE = 1 << 21


def idf(holders: Any, among: int) -> Any:
    """BM25's inverse document frequency."""
    return np.log1p((among - holders + 0.5) / (holders + 0.5))


@dataclass(frozen=True, slots=True, eq=False)
class IndexedWord:
    """What the index holds of one word in one language."""

    stems: tuple[int, ...]
    """Its own stem and those of its other numbers and genders, as far as they occur."""
    form: int
    """-1 if the very word does not occur."""
    family: slice
    """The stems that begin as its own does."""
    rows: Ints
    impacts: NDArray[np.uint8]


class SearchIndex:
    """Later changes to the project do not show in it. Threads may share it."""

    def __init__(self, path: Path) -> None:
        self._file = file = ArrayFile(path)
        self.forms, self.stems, self.form_stem = file["forms"], file["stems"], file["form_stem"]
        self.is_content, self.burstiness = file["is_content"], file["burstiness"]
        self.part_bounds, self.part_stems = file["part_bounds"], file["part_stems"]
        self.posting_bounds, self._rows, self._impacts = (file[f"posting_{n}"] for n in ("bounds", "docs", "impacts"))
        self._tokens, self._token_bounds = file["tokens"], file["token_bounds"]
        self._common, self._rare, self._rare_bounds = file["common_forms"], file["rare_forms"], file["rare_bounds"]
        self.damping, self.id_ranks = file["damping"], file["id_ranks"]
        self.keywords, self.keyword_weights = (file[n].reshape(-1, KEYWORDS) for n in ("keywords", "keyword_weights"))
        self.documents, self.size = file.table("documents"), len(self.damping)
        self.langs: dict[str, int] = dict(zip(*file.table("languages").to_pydict().values(), strict=True))
        """The number of documents that have a passage in each language."""
        self.word = lru_cache(1 << 12)(self._word)

    @cached_property
    def docs(self) -> Ints:
        """The `doc` of each row."""
        docs: Ints = self.documents["doc"].to_numpy()
        return docs

    def lang_of(self, stem: int) -> str:
        return bytes(self.stems[stem]).partition(b":")[0].decode()

    def postings(self, stems: Sequence[int]) -> tuple[Ints, NDArray[np.uint8]]:
        """The rows that hold any of the stems, in order, each with its greatest impact."""
        slices = [slice(*self.posting_bounds[stem : stem + 2]) for stem in stems or [0]]
        if len(slices) == 1:
            return self._rows[slices[0]], self._impacts[slices[0]]
        packed = np.sort(np.concatenate([self._rows[one].astype(np.int64) << 8 | self._impacts[one] for one in slices]))
        packed = packed[np.diff(packed >> 8, append=-1) != 0]
        return (packed >> 8).astype(np.uint32), packed.astype(np.uint8)

    def tokens(self, rows: Ints, most: int | None = None) -> tuple[Ints, Ints]:
        """The forms of some documents end to end, up to `most` of each, and their bounds."""
        starts, stops = self._token_bounds[rows], self._token_bounds[rows + 1]
        stops = np.minimum(stops, starts + most) if most else stops
        pieces = [self._tokens[start:stop] for start, stop in zip(starts.tolist(), stops.tolist(), strict=True)]
        codes, bounds = np.concatenate([*pieces, self._tokens[:0]]), bounds_of(stops - starts)
        forms, rare = self._common.take(codes, mode="clip"), np.flatnonzero(codes == RARE)
        forms[rare] = self._rare[ranges(self._rare_bounds[rows], np.diff(rare.searchsorted(bounds)))]
        return forms, bounds

    def holders(self, phrase: Sequence[IndexedWord]) -> Ints:
        """The rows in which these words follow each other within a line."""
        rarest, *others = sorted(phrase, key=lambda word: len(word.rows))
        rows = rarest.rows
        for word in others:
            if len(rows):
                rows = rows[word.rows.take(word.rows.searchsorted(rows), mode="clip") == rows]
        if not others or not len(rows):
            return rows
        ends = np.cumsum(self._token_bounds[rows + 1] - self._token_bounds[rows])
        found = []
        for some in np.split(rows, np.flatnonzero(np.diff(ends // _SCANNED_AT_ONCE)) + 1):
            tokens, bounds = self.tokens(some)
            places = phrase_starts(self.form_stem.take(tokens), phrase)
            found.append(some[np.diff(places.searchsorted(bounds)) > 0])
        return np.concatenate(found)

    def _word(self, lang: str, text: str) -> IndexedWord:
        language = morphology(lang)
        keys = language.keys(text)
        form, *others = _places(self.forms, [keys.form, *map(language.key, language.inflections(text))])
        related = {int(self.form_stem[one]) for one in others if one >= 0 and keys.is_content and self.is_content[one]}
        stems = tuple(sorted({*_places(self.stems, [keys.stem]), *related} - {-1}))
        opening = keys.stem.decode(errors="ignore")[len(lang) + 1 :][:_FAMILY_LETTERS]
        family = slice(0, 0)
        if len(opening) == _FAMILY_LETTERS and opening.isalpha():
            key = language.key(opening)
            family = slice(*self.stems.searchsorted(np.array([key, key + b"\xff"], KEY)).tolist())
        return IndexedWord(stems, form, family, *self.postings(stems))


def phrase_starts(stems: Ints, phrase: Sequence[IndexedWord]) -> Ints:
    """The places in a sequence of stems at which the phrase begins."""
    rarest = min(range(len(phrase)), key=lambda place: len(phrase[place].rows))
    starts = np.flatnonzero(_among(stems[rarest : max(0, len(stems) - len(phrase) + rarest + 1)], phrase[rarest]))
    for place, word in enumerate(phrase):
        starts = starts[_among(stems[starts + place], word)]
    return starts


def _among(stems: Ints, word: IndexedWord) -> Any:
    return stems == word.stems[0] if len(word.stems) == 1 else np.isin(stems, word.stems)


def _places(keys: NDArray[np.bytes_], wanted: Sequence[bytes]) -> list[int]:
    """The place of each wanted key among the sorted keys, or -1."""
    places = keys.searchsorted(np.array(wanted, KEY)).tolist()
    return [at if at < len(keys) and keys[at] == key else -1 for at, key in zip(places, wanted, strict=True)]
