"""The index on disk, opened for reading. Only this module and `writing` know tantivy.

Its folder holds tantivy's files and a catalogue: each document's `doc`, `id` and `rank` in the order of ids.
The catalogue is removed before any change and written after it, so an index that has one is complete.
"""

import datetime
import json
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import tantivy
from numpy.typing import NDArray
from tantivy import FieldType, Occur, Query

from webfoot.lang.analysis import Ints
from webfoot.search.entries import BYTES, FIELDS

CATALOGUE = "catalogue.arrow"
SEGMENTS = "segments"
STORED_TEXTS = ("lang", "text", "title", "url")
_PHRASE = 0.3
"""The weight of a quoted phrase, on top of its words."""
_PRECISION = 4
"""Significant digits of a score."""
_NOISE = 2e-6
"""tantivy adds 32-bit floats in an order that depends on its segments. Its sums differ by less than this share."""

Floats = NDArray[np.float64]
Weights = Mapping[tuple[str, str], float]
"""By field and term, the factor of its BM25 saturation: idf is included."""


@dataclass(frozen=True, slots=True)
class Filter:
    site_patterns: Sequence[str] = ()
    """One for each site: tantivy refuses a regular expression that is as long as a few dozen names."""
    langs: Sequence[str] = ()
    """Terms belong to a language, so it is for the maker of a request to leave out those of others."""
    since: datetime.date | None = None
    until: datetime.date | None = None


@dataclass(frozen=True, slots=True)
class WeightedQuery:
    """A document matches if it passes the filter and holds all the phrases or, if none is required, any term."""

    weights: Weights
    phrases: Sequence[Sequence[Sequence[str]]] = ()
    """Each phrase as its stems in each language."""
    phrases_required: bool = False
    filter: Filter = field(default_factory=Filter)


class Match(NamedTuple):
    doc: int
    id: str
    score: float


@dataclass(frozen=True, slots=True)
class IndexedDocument:
    doc: int
    lang: str
    text: str = ""
    phrase_lengths: bytes = b""
    stem_hashes: bytes = b""
    title: str | None = None
    url: str | None = None
    site: str | None = None
    day: int | None = None
    """The date's ordinal."""


def schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    for name in FIELDS:
        builder.add_text_field(
            name, tokenizer_name="whitespace", index_option="position" if name == "stems" else "freq"
        )
    builder.add_text_field("site", stored=True, tokenizer_name="raw", index_option="basic")
    builder.add_integer_field("day", stored=True, fast=True)
    for name in ("doc", "key"):
        builder.add_integer_field(name, indexed=True, fast=True)
    for name in (*STORED_TEXTS, *BYTES):  # A text field cannot be stored without being indexed.
        builder.add_bytes_field(name, stored=True)
    return builder.build()


def read_catalogue(folder: Path) -> tuple[pa.Table, dict[str, Any]] | None:
    """The catalogue with its notes on the index, if it is whole."""
    try:
        table = pa.ipc.open_file((folder / CATALOGUE).read_bytes()).read_all()
        return table, json.loads(table.schema.metadata[b"notes"])
    except (FileNotFoundError, pa.ArrowInvalid):
        return None


def file_sizes(folder: Path) -> dict[str, int]:
    return {path.name: path.stat().st_size for path in sorted((folder / SEGMENTS).glob("[!.]*"))}


def idf(documents: float, among: int) -> float:
    """BM25's inverse document frequency, as tantivy computes it."""
    return math.log1p((among - documents + 0.5) / (documents + 0.5))


class SearchIndex:
    """An index opened for reading. Later changes on disk do not show in it, and threads may share it."""

    def __init__(self, opened: tantivy.Index, catalogue: pa.Table, langs: Mapping[str, int]) -> None:
        """`langs` is the number of documents in each language."""
        opened.config_reader("manual")
        self._schema, self._searcher = opened.schema, opened.searcher()
        self._docs, self._ranks, self._ids = catalogue["doc"].to_numpy(), catalogue["rank"].to_numpy(), catalogue["id"]
        self.langs, self.size = langs, len(catalogue)

    @classmethod
    def open(cls, folder: Path, source: str) -> "SearchIndex | None":
        """None unless the folder holds a whole index of `source`."""
        catalogue, notes = read_catalogue(folder) or (None, {})
        if notes.get("source") != source or notes["sizes"] != file_sizes(folder):
            return None
        try:
            index = cls(tantivy.Index.open(str(folder / SEGMENTS)), catalogue, notes["languages"])
        except ValueError:
            return None
        return index if notes["sizes"] == file_sizes(folder) else None  # Another process may have been writing.

    def frequency(self, name: str, term: str) -> int:
        """The number of documents that hold a term in the field `name`."""
        return self._searcher.doc_freq(name, term)

    def count(self, request: WeightedQuery) -> int:
        result: Any = self._searcher.search(self._query(request)[0], 1)
        return int(result.count)

    def best(self, request: WeightedQuery, top: int) -> list[Match]:
        """The best matches by score, then by id, whatever the layout of the segments."""
        (query, clauses), top = self._query(request), min(top, self.size)
        limit = top + 8
        while True:
            docs, sums = self._top(query, limit)
            # tantivy cuts ties in the order of its segments, so we need all that may round to the last score.
            if len(docs) < limit or _rounded(sums[-1] * (1 + _NOISE)) < _rounded(sums[top - 1] * (1 - _NOISE)):
                break
            limit *= 8
        scores, rows = self._settled(docs, sums, clauses), np.searchsorted(self._docs, docs)
        order = np.lexsort((self._ranks[rows], -scores))[:top]
        return list(map(Match, docs[order].tolist(), self._ids.take(rows[order]).to_pylist(), scores[order].tolist()))

    def stored(self, doc: int) -> IndexedDocument:
        ((_, address),) = self._searcher.search(Query.term_query(self._schema, "doc", doc), 1, count=False).hits
        values = {name: value for name, (value,) in self._searcher.doc(address).to_dict().items()}
        texts = {name: value.decode() for name, value in values.items() if name in STORED_TEXTS}
        return IndexedDocument(doc, **values | texts)

    def docs_of(self, key: int | str) -> list[int]:
        """The documents with this `doc` or this id."""
        found = self._ids.to_numpy() == key if isinstance(key, str) else self._docs == key
        return list(self._docs[found].tolist())

    def _top(self, query: Query, limit: int) -> tuple[Ints, Floats]:
        hits = self._searcher.search(query, limit, count=False).hits
        docs = self._searcher.fast_field_values("doc", [address for _, address in hits])
        return np.array(docs, np.int64), np.array([score for score, _ in hits], float)

    def _settled(self, docs: Ints, sums: Floats, clauses: Sequence[Query]) -> Floats:
        """Round the scores. The few that could round either way are summed again, one clause at a time."""
        scores = _rounded(sums * (1 - _NOISE))
        doubtful = np.flatnonzero(scores != _rounded(sums * (1 + _NOISE)))
        if len(doubtful):
            chain = Query.const_score_query(Query.term_set_query(self._schema, "doc", docs[doubtful].tolist()), 0)
            for clause in clauses:
                chain = Query.boolean_query([(Occur.Must, chain), (Occur.Should, clause)])
            again, exact = self._top(chain, len(doubtful))
            scores[doubtful[np.argsort(docs[doubtful])]] = _rounded(exact[np.argsort(again)])
        return scores

    def _query(self, request: WeightedQuery) -> tuple[Query, list[Query]]:
        """The query, and the clauses whose scores it adds up."""
        phrases = [Query.boost_query(_any(map(self._phrase, phrase)), _PHRASE) for phrase in request.phrases]
        terms = [
            Query.boost_query(Query.term_query(self._schema, *key, "freq"), weight / idf(held, self.size))
            for key, weight in request.weights.items()
            if (held := self.frequency(*key))
        ]
        required = [(Occur.Must, Query.const_score_query(test, 0)) for test in self._tests(request.filter)]
        if request.phrases_required:
            parts = [*required, *((Occur.Must, phrase) for phrase in phrases), (Occur.Should, _any(terms))]
        else:
            parts = [*required, (Occur.Must, _any(terms + phrases))]
        # Only a bare union of terms lets tantivy skip the blocks that cannot reach the top.
        return Query.boolean_query(parts) if len(parts) > 1 else parts[0][1], terms + phrases

    def _phrase(self, stems: Sequence[str]) -> Query:
        if len(stems) == 1:
            return Query.term_query(self._schema, "stems", stems[0])
        return Query.phrase_query(self._schema, "stems", list(stems))

    def _on_site(self, pattern: str) -> Query:
        try:
            return Query.regex_query(self._schema, "site", pattern)
        except ValueError:  # It is too long for a host name, or is not text.
            return Query.empty_query()

    def _tests(self, wanted: Filter) -> Iterable[Query]:
        if wanted.site_patterns:
            yield _any(map(self._on_site, wanted.site_patterns))
        if wanted.since or wanted.until:
            days = (wanted.since or datetime.date.min).toordinal(), (wanted.until or datetime.date.max).toordinal()
            yield Query.range_query(self._schema, "day", FieldType.Integer, *days)


def _any(queries: Iterable[Query]) -> Query:
    return Query.boolean_query([(Occur.Should, query) for query in queries])


def _rounded(scores: Floats) -> Floats:
    scale = 10 ** (_PRECISION - 1 - np.floor(np.log10(np.maximum(scores, 1e-9))))
    rounded: Floats = np.rint(scores * scale) / scale
    return rounded
