"""Word frequencies, and how much more frequent a word is here than in a reference."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from webfoot.lang import general
from webfoot.lang.analysis import TAGS, Ints
from webfoot.lang.batch import Batch
from webfoot.lang.groups import Floats, best, numbered, totals
from webfoot.lang.hashing import Hashes
from webfoot.lang.keys import in_language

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
_SUMMED_AT_ONCE = 1 << 20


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


def summed(counts: Iterable[pa.Table]) -> pa.Table:
    """Merge the equal rows of several counts. Memory grows with the distinct rows alone."""
    total, waiting = SCHEMA.empty_table(), list[pa.Table]()
    for table in counts:
        waiting.append(table)
        if sum(map(len, waiting)) > max(len(total), _SUMMED_AT_ONCE):
            total, waiting = _merged([total, *waiting]), []
    return _merged([total, *waiting])


def _merged(counts: list[pa.Table]) -> pa.Table:
    groups = pa.concat_tables(counts).group_by(SCHEMA.names[:-1], use_threads=False)
    return groups.aggregate([("frequency", "sum")]).rename_columns(SCHEMA.names)


def vocabulary(words: pa.Table) -> pa.Table:
    """The sorted keys `word` of some counts, with `frequency`, and `general`: their forms' rate in general language."""
    forms = words.group_by(["word", "lang", "form"], use_threads=False).aggregate([("frequency", "sum")])
    rates = np.zeros(len(forms))
    for lang in forms["lang"].unique().to_pylist():
        rows = np.flatnonzero(pc.equal(forms["lang"], lang))
        rates[rows] = general.per_million(np.asarray(forms["form"].take(rows)).tolist(), lang)
    keys, word = np.unique(np.asarray(forms["word"]), return_inverse=True)
    # Whole numbers add up to the same sum in any order.
    frequency, rate = totals(word, np.asarray(forms["frequency_sum"])), totals(word, np.rint(1e4 * rates)) / 1e4
    return pa.table({"word": keys, "frequency": frequency, "general": rate})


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


def g_squared(one: Ints, one_size: int | Ints, other: Ints, other_size: int | Ints) -> Floats:
    """Dunning's log-likelihood ratio of two counts in corpora of two sizes. 3.84 is p < 0.05; 10.83 is p < 0.001.

    >>> g_squared(np.array([972, 5]), 1000, np.array([178, 5]), 1000).round().tolist()
    [603.0, 0.0]
    """
    rate = (one + other) / (one_size + other_size)
    parts = (
        count * np.log(np.maximum(count, 1) / (rate * size)) for count, size in ((one, one_size), (other, other_size))
    )
    return np.maximum(2 * sum(parts, np.zeros(len(one))), 0)
