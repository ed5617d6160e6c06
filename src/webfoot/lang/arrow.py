"""An `Analysis` as Arrow rows, one for each text, and back. Neither way loops over tokens.

Each column but `lang` is a list with an item for each token, sentence or phrase of the text. A token's `reading` is
three lines: its form, its tag, and its lemma unless that is the form. A batch has few distinct readings, so a token
costs one number. It is as long as its form. `sentence` and `phrase_start` count tokens from the text's first;
`phrase_head` counts from the phrase's first.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from webfoot.lang.analysis import TAGS, Analysis, Ints, Phrases, bounds_of, owners
from webfoot.lang.groups import best, numbered

ITEMS = {
    "reading": pa.dictionary(pa.int32(), pa.string()),
    "start": pa.int32(),
    "sentence": pa.int32(),
    "phrase_start": pa.int32(),
    "phrase_length": pa.int16(),
    "phrase_head": pa.int16(),
    "phrase_maximal": pa.bool_(),
}
SCHEMA = pa.schema({"lang": pa.string()} | {name: pa.list_(item) for name, item in ITEMS.items()})


def to_arrow(analysis: Analysis) -> pa.Table:
    """The rows of an analysis, in `SCHEMA`."""
    tokens, phrases, openings = analysis.documents, analysis.phrases, analysis.sentences[:-1]
    by_sentence, by_phrase = np.searchsorted(openings, tokens), np.searchsorted(phrases.start, tokens)
    lists = {
        "reading": (tokens, _readings(analysis)),
        "start": (tokens, analysis.start),
        "sentence": (by_sentence, openings - tokens[owners(by_sentence)]),
        "phrase_start": (by_phrase, phrases.start - tokens[owners(by_phrase)]),
        "phrase_length": (by_phrase, phrases.end - phrases.start),
        "phrase_head": (by_phrase, phrases.head - phrases.start),
        "phrase_maximal": (by_phrase, phrases.maximal),
    }
    columns = [
        pa.ListArray.from_arrays(bounds.astype(np.int32), pa.array(items, ITEMS[name]))
        for name, (bounds, items) in lists.items()
    ]
    return pa.table([pa.repeat(analysis.lang, len(tokens) - 1), *columns], schema=SCHEMA)


def from_arrow(rows: pa.Table) -> Analysis:
    """The analysis of one or more rows of one language. Other columns are ignored.

    If the rows were picked from a larger table, `forms` and `lemmas` may hold strings that no token uses.
    """
    lists = {name: rows[name].combine_chunks() for name in ITEMS}
    items = {name: column.flatten() for name, column in lists.items()}
    documents = bounds_of(np.asarray(lists["start"].value_lengths()))

    def tokens(name: str) -> Ints:
        places: Ints = np.asarray(items[name]) + np.repeat(documents[:-1], np.asarray(lists[name].value_lengths()))
        return places

    reading, lines = np.asarray(items["reading"].indices, np.intp), pc.split_pattern(items["reading"].dictionary, "\n")
    written, tags, differing = (pc.list_element(lines, line) for line in range(3))
    forms = written.dictionary_encode()
    lemmas = pc.if_else(pc.equal(differing, ""), written, differing).dictionary_encode()
    start, first, maximal = np.asarray(items["start"]), tokens("phrase_start"), np.asarray(items["phrase_maximal"])
    after, head = (first + np.asarray(items[name]) for name in ("phrase_length", "phrase_head"))
    return Analysis(
        lang=rows["lang"][0].as_py(),
        forms=np.asarray(forms.dictionary).tolist(),
        lemmas=np.asarray(lemmas.dictionary).tolist(),
        form=np.asarray(forms.indices, np.intp).take(reading),
        lemma=np.asarray(lemmas.indices, np.intp).take(reading),
        tag=np.asarray(pc.index_in(tags, pa.array(TAGS)), np.uint8).take(reading),
        start=start,
        end=start + np.asarray(pc.utf8_length(written)).take(reading),
        sentences=np.append(tokens("sentence"), documents[-1]),
        documents=documents,
        phrases=Phrases(first, after, head, maximal),
    )


def _readings(analysis: Analysis) -> pa.DictionaryArray:
    """The commonest come first: their small numbers compress best."""
    reading = numbered(
        (analysis.lemma.astype(np.int64) * len(analysis.forms) + analysis.form) * len(TAGS) + analysis.tag
    )
    order = np.argsort(-np.bincount(reading), kind="stable")
    first = best(reading)[order]
    forms = pa.array(analysis.forms, pa.string()).take(analysis.form[first])
    lemmas = pa.array(analysis.lemmas, pa.string()).take(analysis.lemma[first])
    lines = forms, pa.array(TAGS).take(analysis.tag[first]), pc.if_else(pc.equal(forms, lemmas), "", lemmas)
    rank = np.argsort(order).astype(np.int32)
    return pa.DictionaryArray.from_arrays(rank.take(reading), pc.binary_join_element_wise(*lines, "\n"))
