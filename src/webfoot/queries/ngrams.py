"""Frequent sequences of words. They are counted by their hashes, in DuckDB, which spills to disk."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa

from webfoot.arguments import check_counts, several
from webfoot.database import connect
from webfoot.errors import UsageError
from webfoot.lang.analysis import Flags, Ints, ranges
from webfoot.lang.groups import best, counts_before, numbered
from webfoot.lang.hashing import mix
from webfoot.queries.attributes import matching
from webfoot.queries.distribution import per_million
from webfoot.queries.index import OPENS_SENTENCE, Subcorpus
from webfoot.queries.matching import Spans
from webfoot.queries.query import CorpusQuery
from webfoot.queries.spelling import ends_of, spelled, starts_of

LONGEST = 12
_COUNTS = pa.schema(
    {"key": pa.uint64()} | dict.fromkeys(("frequency", "documents", "start", "stop", "size"), pa.int64())
)


@dataclass(frozen=True, slots=True)
class Ngram:
    """A sequence of words and how often it occurs, from `ngrams`."""

    ngram: str
    """In lower case, or as its lemmas."""
    lang: str
    size: int
    """Its number of words."""
    frequency: int
    documents: int
    per_million: float


@dataclass(frozen=True, slots=True)
class NgramChoice:
    top: int | None
    sizes: tuple[int, ...]
    lemmas: bool
    min_frequency: int
    containing: CorpusQuery | None

    @classmethod
    def of(cls, top: int | None, size: int | Iterable[int], containing: str | None, lemmas: bool, least: int) -> Self:
        return cls(top, several(size), lemmas, least, None if containing is None else CorpusQuery(containing))

    def __post_init__(self) -> None:
        check_counts(top=self.top, min_frequency=self.min_frequency)
        if not all(isinstance(size, int) for size in self.sizes):
            raise UsageError("Give `size` as a number of words, or as several: 3, or (3, 4).")
        if not self.sizes or not all(1 <= size <= LONGEST for size in self.sizes):
            raise UsageError(f"An n-gram has from 1 to {LONGEST} words, not {', '.join(map(str, self.sizes[:20]))}.")


def list_ngrams(corpus: Subcorpus, choice: NgramChoice) -> list[Ngram]:
    """The commonest; of equals, those that occur first."""
    index, containing = corpus.index, choice.containing.find(corpus) if choice.containing else None
    counts = pa.RecordBatchReader.from_batches(_COUNTS, _count_blocks(corpus, choice, containing))
    with connect() as database:
        database.register("counts", counts)
        found = database.sql(
            """SELECT sum(frequency)::BIGINT AS n, sum(documents)::BIGINT, min(start << 8 | stop - start) AS place,
                      min(size)
               FROM counts GROUP BY key HAVING n >= ? ORDER BY n DESC, place LIMIT ?""",
            params=[choice.min_frequency, choice.top and min(choice.top, 1 << 60)],
        ).to_arrow_table()
    frequency, documents, place, size = (column.to_numpy() for column in found.columns)
    spans = Spans(place >> 8, (place >> 8) + (place & 255))
    texts = spelled(index, spans, "lemma" if choice.lemmas else "lower").to_pylist()
    langs = [index.langs[lang] for lang in index.lang[index.types[spans.start]].tolist()]
    rows = zip(texts, langs, size.tolist(), frequency.tolist(), documents.tolist(), strict=True)
    return [Ngram(*row, per_million(row[3], corpus.words)) for row in rows]


def _count_blocks(corpus: Subcorpus, choice: NgramChoice, containing: Spans | None) -> Iterator[pa.RecordBatch]:
    index = corpus.index
    ids = index.lemma_id if choice.lemmas else index.lower_id
    # No sequence is commoner than its rarest word.
    usable: Flags = index.is_word & (np.bincount(ids, corpus.frequency) >= choice.min_frequency)[ids]
    hyphen = matching(index.strings("key"), "")
    for tokens in corpus.blocks() if containing is None else _around(corpus, containing, 2 * max(choice.sizes)):
        inner = np.flatnonzero(hyphen.take(index.types.take(tokens)))
        inner = inner[starts_of(index, tokens[inner] + 1) - ends_of(index, tokens[inner] - 1) == 1]
        apart = index.opens(tokens, OPENS_SENTENCE) | (np.diff(tokens, prepend=-2) > 1)
        tokens, apart = np.delete(tokens, inner), np.delete(apart, inner)  # "long-term" is two words, and no more.
        types = index.types.take(tokens)
        unusable, breaks, word = counts_before(~usable.take(types)), counts_before(apart), ids.take(types)
        rows, keys = index.passage_row[index.passage_of(tokens)].astype(np.int64), np.ones(len(tokens), np.uint64)
        for size in range(1, min(max(choice.sizes), len(tokens)) + 1):
            keys = mix(keys[: len(tokens) - size + 1], word[size - 1 :])
            if size in choice.sizes:
                whole = (unusable[size:] == unusable[:-size]) & (breaks[size:] == breaks[1 : len(keys) + 1])
                first = np.flatnonzero(whole)
                if containing is not None:
                    held = np.append(containing.end, index.size + 1)[containing.start.searchsorted(tokens[first])]
                    first = first[held <= tokens[first + size - 1] + 1]
                yield _counted(keys[first], rows[first], tokens[first], tokens[first + size - 1] + 1, size)


def _around(corpus: Subcorpus, spans: Spans, reach: int) -> Iterator[Ints]:
    """The tokens within reach of any span, in its passage."""
    bounds, passage = corpus.index.passage_bounds, corpus.index.passage_of(spans.start)
    stop = np.minimum(spans.end + reach, bounds[passage + 1])
    start = np.maximum(np.maximum(spans.start - reach, bounds[passage]), np.append(0, stop[:-1])[: len(stop)])
    for some in np.split(np.arange(len(spans)), np.flatnonzero(np.diff(passage >> 11)) + 1):
        yield ranges(start[some], stop[some] - start[some])


def _counted(keys: Ints, rows: Ints, start: Ints, stop: Ints, size: int) -> pa.RecordBatch:
    group = numbered(keys)
    first, pairs = best(group), np.sort(group.astype(np.int64) << 32 | rows)
    holders = np.bincount(pairs[np.diff(pairs, prepend=-1) > 0] >> 32)
    columns = [keys[first], np.bincount(group), holders, start[first], stop[first], np.full(len(first), size)]
    return pa.record_batch(columns, schema=_COUNTS)
