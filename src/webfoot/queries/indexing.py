"""Writing the token index that `index.py` describes, in memory bounded by the vocabulary."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from webfoot.errors import WebfootError
from webfoot.formats.arrays import ArrayWriter
from webfoot.lang.analysis import Flags, Ints, bounds_of, owners
from webfoot.lang.batch import DOCUMENTS, Batch
from webfoot.lang.groups import best, counts_within, numbered
from webfoot.lang.hashing import Hashes, Spellings, mix
from webfoot.lang.keys import folded, in_language
from webfoot.queries.index import FACTS, HEADLINE, NOT_PROSE, OPENS_PASSAGE, OPENS_SENTENCE, VOCABULARY

MOST_TOKENS = (1 << 32) - 2
_WIDEST_GAP = 4
"""More characters than this between two sentences are a paragraph in another language."""
_MINOR_WORD = 4
"""Headlines leave words of up to so many letters in lower case."""


@dataclass(frozen=True, slots=True)
class IndexedBatch:
    """A batch in terms of its own types, which `hashes` tell from those of other batches."""

    vocabulary: pa.Table
    hashes: Hashes
    types: Ints
    offsets: Ints
    passage_sizes: Ints
    passage_words: Ints
    passage_docs: Ints
    documents: pa.Table


def index_batch(batch: Batch) -> IndexedBatch:
    analysis = batch.analysis
    register = np.where(batch.prose, HEADLINE * _headlines(batch)[batch.sentence], NOT_PROSE)
    kind = analysis.tag.astype(np.int64) << 2 | register
    types = numbered((analysis.form.astype(np.int64) * len(analysis.lemmas) + analysis.lemma) << 8 | kind)
    first = best(types)
    form, lemma = analysis.form[first], analysis.lemma[first]
    hashes = mix(Spellings(analysis.forms).whole()[form], Spellings(analysis.lemmas).whole()[lemma], kind[first])
    columns = [
        *(pa.array(one, pa.string()).take(at) for one, at in ((analysis.forms, form), (analysis.lemmas, lemma))),
        batch.lowered.take(form),
        *(
            pa.array(folded(one), pa.string()).take(at)
            for one, at in ((analysis.forms, form), (analysis.lemmas, lemma))
        ),
        _guesses(batch, form, register[first] == HEADLINE),
        analysis.tag[first].astype(np.uint8),
        register[first].astype(np.uint8),
        batch.counted[first],
        (analysis.end[first] - analysis.start[first]).astype(np.uint32),
        pa.repeat(analysis.lang, len(first)),
    ]
    sentences, document = analysis.sentences[:-1], owners(analysis.documents)
    apart = analysis.start[sentences] - analysis.end[sentences - 1] > _WIDEST_GAP
    passages = sentences[apart | (np.diff(document[sentences], prepend=-1) > 0)]
    offsets = analysis.start.astype(np.uint32)
    offsets[sentences] |= OPENS_SENTENCE
    offsets[passages] |= OPENS_PASSAGE
    bounds = np.append(passages, len(types))
    return IndexedBatch(
        pa.table(columns, schema=VOCABULARY),
        in_language(hashes, analysis.lang),
        types,
        offsets,
        np.diff(bounds),
        counts_within(batch.counted, bounds),
        batch.docs[document[passages]],
        batch.lookup(batch.docs, FACTS),
    )


def _headlines(batch: Batch) -> Flags:
    """The sentences in which every longer word has a capital."""
    analysis = batch.analysis
    lower = np.array([len(form) > _MINOR_WORD and form.islower() for form in analysis.forms], bool)
    return ~counts_within(lower[analysis.form], analysis.sentences).astype(bool)


def _guesses(batch: Batch, form: Ints, in_headline: Flags) -> pa.Array:
    """For each type that has a capital in a headline, the key of the lemma that it would have without."""
    analysis, guesses = batch.analysis, np.full(len(form), None, object)
    doubtful = [one for one in np.flatnonzero(in_headline).tolist() if analysis.forms[form[one]][0].isupper()]
    if doubtful and analysis.lang in batch.languages:
        alone = batch.languages.analyser(analysis.lang).analyse([batch.forms.lower[form[one]] for one in doubtful])
        single = np.flatnonzero(np.diff(alone.documents) == 1)
        guesses[np.array(doubtful)[single]] = np.array(folded(alone.lemmas), object)[
            alone.lemma[alone.documents[single]]
        ]
    return pa.array(guesses, pa.string())


def write_index(out: Path, batches: Iterable[IndexedBatch]) -> None:
    vocabulary, size, frequency = _TypeTable(), 0, np.zeros(0, np.int64)
    documents = [DOCUMENTS.empty_table().select(FACTS)]
    passages = [np.zeros((4, 0), np.int64)]
    with ArrayWriter(out) as file:
        positions = file.sorter()
        for batch in batches:
            numbers = vocabulary.add(batch)
            types = numbers[batch.types]
            if size + len(types) > MOST_TOKENS:
                raise WebfootError(f"Queries are limited to {MOST_TOKENS:,} tokens. Split the corpus into projects.")
            file.append("types", types, np.uint32)
            file.append("offsets", batch.offsets, np.uint32)
            positions.add(np.sort(types.astype(np.uint64) << 32 | np.arange(size, size + len(types), dtype=np.uint64)))
            size += len(types)
            frequency = np.pad(frequency, (0, vocabulary.size - len(frequency)))
            frequency[numbers] += np.bincount(batch.types, minlength=len(numbers))
            example = types[bounds_of(batch.passage_sizes)[:-1]]
            passages.append(np.stack([batch.passage_sizes, batch.passage_words, batch.passage_docs, example]))
            documents.append(batch.documents)
        file.append("types", [0], np.uint32)
        file.append("offsets", [OPENS_SENTENCE | OPENS_PASSAGE], np.uint32)
        for block in positions.merged():
            file.append("positions", block.astype(np.uint32), np.uint32)
        file.append("position_bounds", bounds_of(frequency), np.int64)
        file.add_table("vocabulary", table := vocabulary.table())
        listed = pa.concat_tables(documents)
        docs, rows = np.unique(listed["doc"].to_numpy(), return_index=True)
        file.add_table("documents", listed.take(rows))
        sizes, words, doc, example = np.concatenate(passages, axis=1)
        file.append("passage_bounds", bounds_of(sizes), np.int64)
        file.append("passage_words", words, np.uint32)
        file.append("passage_row", docs.searchsorted(doc), np.uint32)
        file.append("passage_lang", np.asarray(table["lang"].combine_chunks().indices)[example], np.uint16)


class _TypeTable:
    """Numbers types in order of appearance."""

    def __init__(self) -> None:
        self.size, self._tables = 0, [VOCABULARY.empty_table()]
        self._hashes, self._numbers = np.array([np.iinfo(np.uint64).max], np.uint64), np.zeros(1, np.uint32)

    def add(self, batch: IndexedBatch) -> Ints:
        """The number of each of a batch's types."""
        order = np.argsort(batch.hashes)
        hashes = batch.hashes[order]
        places = self._hashes.searchsorted(hashes)
        numbers, new = np.zeros(len(order), np.uint32), self._hashes[places] != hashes
        numbers[order] = self._numbers[places]
        added = np.sort(order[new])
        numbers[added] = self.size + np.arange(len(added))
        self.size += len(added)
        self._tables.append(batch.vocabulary.take(added))
        self._hashes = np.insert(self._hashes, places[new], hashes[new])
        self._numbers = np.insert(self._numbers, places[new], numbers[order[new]])
        return numbers

    def table(self) -> pa.Table:
        table = pa.concat_tables(self._tables)
        langs = table["lang"].combine_chunks().dictionary_encode()
        table = table.drop_columns("lang").append_column("lang", langs)
        for name, column in (("lower_id", "lower"), ("lemma_id", "lemma_key")):
            spelling = np.asarray(pc.dictionary_encode(table[column].combine_chunks()).indices).astype(np.int64)
            table = table.append_column(name, pa.array(numbered(spelling << 16 | np.asarray(langs.indices))))
        return table
