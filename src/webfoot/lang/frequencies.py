"""Word frequencies, and how much more frequent a word is here than in a reference."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from webfoot.lang import general
from webfoot.lang.analysis import TAGS, Ints
from webfoot.lang.batch import Batch
from webfoot.lang.corpus import Store
from webfoot.lang.groups import Floats, best, numbered
from webfoot.lang.hashing import Hashes
from webfoot.lang.keys import in_language
from webfoot.tables import write_table

SCHEMA = pa.schema(
    {
        "word": pa.uint64(),
        "lang": pa.string(),
        "lemma": pa.string(),
        "form": pa.string(),
        "frequency": pa.int64(),
    }
)
"""`word` is the key of the lemma, and `form` is in lower case."""


def count_words(batch: Batch) -> pa.Table:
    """The words of a batch's running text, from which terms are drawn, by form and lemma. Rows may repeat."""
    analysis = batch.analysis
    tokens = np.flatnonzero(batch.is_word & batch.prose)
    reading = numbered(analysis.form[tokens].astype(np.int64) * len(TAGS) + analysis.tag[tokens])
    first = tokens[best(reading)]
    columns = [
        in_language(batch.lemmas.hashes[analysis.lemma[first]], analysis.lang),
        pa.repeat(analysis.lang, len(first)),
        pa.array(analysis.lemmas, pa.string()).take(analysis.lemma[first]),
        batch.lowered.take(analysis.form[first]),
        np.bincount(reading),
    ]
    return pa.table(columns, schema=SCHEMA)


def summed(counts: pa.Table) -> pa.Table:
    """Merge the equal rows of several counts, and add `general`: each form's frequency per million in wordfreq."""
    table = counts.group_by(SCHEMA.names[:-1], use_threads=False).aggregate([("frequency", "sum")])
    rates = np.zeros(len(table))
    for lang in table["lang"].unique().to_pylist():
        rows = np.flatnonzero(pc.equal(table["lang"], lang))
        rates[rows] = general.per_million(table["form"].take(rows).to_pylist(), lang)
    return table.rename_columns({"frequency_sum": "frequency"}).append_column("general", pa.array(rates))


def write_words(out: Path, counts: Iterable[pa.Table]) -> None:
    write_table(out, summed(pa.concat_tables([SCHEMA.empty_table(), *counts])))


def word_files(store: Store) -> list[Path]:
    """The `words` stage of a project: the counts of each shard."""
    return store.map("words", _count_shard, revision=6)


def _count_shard(out: Path, batches: Iterator[Batch]) -> None:
    write_words(out, map(count_words, batches))


@dataclass(frozen=True, slots=True)
class Rates:
    """Frequencies per million of the sorted keys `words`, in a corpus of `size` words."""

    words: Hashes
    rates: Floats
    size: int = 1_000_000

    @classmethod
    def counted(cls, vocabulary: pa.Table) -> Self:
        frequency = np.asarray(vocabulary["frequency"])
        return cls(np.asarray(vocabulary["word"]), 1e6 * frequency / (frequency.sum() or 1), int(frequency.sum()))

    @classmethod
    def general(cls, vocabulary: pa.Table) -> Self:
        return cls(np.asarray(vocabulary["word"]), np.asarray(vocabulary["general"]))

    def get(self, words: Hashes) -> Floats:
        word = numbered(words)
        distinct = words[best(word)]
        places = np.searchsorted(self.words[:-1], distinct)
        return np.where(self.words[places] == distinct, self.rates[places], 0)[word]


def g_squared(one: Ints, one_size: int, other: Ints, other_size: int) -> Floats:
    """Dunning's log-likelihood ratio of two counts in corpora of two sizes. 3.84 is p < 0.05; 10.83 is p < 0.001.

    >>> g_squared(np.array([972, 5]), 1000, np.array([178, 5]), 1000).round().tolist()
    [603.0, 0.0]
    """
    rate = (one + other) / (one_size + other_size)
    parts = (
        count * np.log(np.maximum(count, 1) / (rate * size)) for count, size in ((one, one_size), (other, other_size))
    )
    return np.maximum(2 * sum(parts, np.zeros(len(one))), 0)
