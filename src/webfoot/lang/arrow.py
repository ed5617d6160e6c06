"""An `Analysis` as Arrow rows, one for each text, and back. Neither way loops over tokens.

Each column but `lang` is a list with an item for each token, sentence or phrase of the text. `sentence` and
`phrase_start` count tokens from the text's first; `phrase_head` counts from the phrase's first.
"""

import numpy as np
import pyarrow as pa

from webfoot.lang.analysis import Analysis, Ints, Phrases, bounds_of, owners

STRINGS = pa.dictionary(pa.int32(), pa.string())
ITEMS = {
    "form": STRINGS,
    "lemma": STRINGS,
    "tag": pa.uint8(),
    "start": pa.int32(),
    "length": pa.int32(),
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
        "form": (tokens, _strings(analysis.form, analysis.forms)),
        "lemma": (tokens, _strings(analysis.lemma, analysis.lemmas)),
        "tag": (tokens, analysis.tag),
        "start": (tokens, analysis.start),
        "length": (tokens, analysis.end - analysis.start),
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

    def numbers(name: str) -> Ints:
        return np.asarray(items[name])

    documents = bounds_of(np.asarray(lists["tag"].value_lengths()))

    def tokens(name: str) -> Ints:
        return numbers(name) + np.repeat(documents[:-1], np.asarray(lists[name].value_lengths()))

    first = tokens("phrase_start")
    maximal = np.asarray(items["phrase_maximal"])
    return Analysis(
        lang=rows["lang"][0].as_py(),
        forms=np.asarray(items["form"].dictionary).tolist(),
        lemmas=np.asarray(items["lemma"].dictionary).tolist(),
        form=np.asarray(items["form"].indices),
        lemma=np.asarray(items["lemma"].indices),
        tag=numbers("tag"),
        start=numbers("start"),
        end=numbers("start") + numbers("length"),
        sentences=np.append(tokens("sentence"), documents[-1]),
        documents=documents,
        phrases=Phrases(first, first + numbers("phrase_length"), first + numbers("phrase_head"), maximal),
    )


def _strings(numbers: Ints, strings: list[str]) -> pa.DictionaryArray:
    return pa.DictionaryArray.from_arrays(numbers.astype(np.int32), pa.array(strings, pa.string()))
