"""Word frequencies, and how much more frequent a word is here than in a reference."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa

from webfoot.lang.analysis import TAGS, Flags
from webfoot.lang.hashing import Hashes, normalised
from webfoot.phrases import general
from webfoot.phrases.batch import Batch
from webfoot.phrases.groups import Floats, best, numbered
from webfoot.phrases.keys import in_language

SCHEMA = pa.schema(
    {
        "word": pa.uint64(),
        "lang": pa.string(),
        "lemma": pa.string(),
        "form": pa.string(),
        "tag": pa.string(),
        "frequency": pa.int64(),
        "general": pa.float64(),
    }
)
"""`word` is the key of the lemma, `form` is in lower case, and `general` is its frequency per million in wordfreq."""


def count_words(batch: Batch, among: Flags | None = None) -> pa.Table:
    """The words of a batch's running text, or those `among` some tokens, by form and tag."""
    analysis = batch.analysis
    tokens = np.flatnonzero(batch.is_word & batch.prose & (True if among is None else among))
    reading = numbered(analysis.form[tokens].astype(np.int64) * len(TAGS) + analysis.tag[tokens])
    first = tokens[best(reading)]
    forms = normalised([analysis.forms[form].lower() for form in analysis.form[first].tolist()])
    columns = [
        in_language(batch.lemmas.hashes[analysis.lemma[first]], analysis.lang),
        pa.repeat(analysis.lang, len(first)),
        pa.array(analysis.lemmas, pa.string()).take(analysis.lemma[first]),
        forms,
        pa.array(TAGS).take(analysis.tag[first]),
        np.bincount(reading),
        general.per_million(forms, analysis.lang),
    ]
    return pa.table(columns, schema=SCHEMA)


@dataclass(frozen=True, slots=True)
class Rates:
    """Frequencies per million of the sorted keys `words`, in a corpus of `size` words."""

    words: Hashes
    rates: Floats
    size: int = 1_000_000

    @classmethod
    def counted(cls, vocabulary: pa.Table) -> Self:
        frequency = np.asarray(vocabulary["frequency"])
        size = int(frequency.sum())
        return cls(np.asarray(vocabulary["word"]), 1e6 * frequency / max(size, 1), size)

    @classmethod
    def general(cls, vocabulary: pa.Table) -> Self:
        return cls(np.asarray(vocabulary["word"]), np.asarray(vocabulary["general"]))

    def get(self, words: Hashes) -> Floats:
        word = numbered(words)
        distinct = words[best(word)]
        places = np.searchsorted(self.words[:-1], distinct)
        return np.where(self.words[places] == distinct, self.rates[places], 0)[word]
