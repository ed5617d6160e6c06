"""An `Analysis` as Arrow rows, one for each text, and back. Neither way loops over tokens.

Each column but `lang` is a list with an item for each token, sentence or phrase of the text. `sentence` and
`phrase_start` count tokens from the text's first; `phrase_head` counts from the phrase's first. `lemma` is null
where it is the form, and a token is as long as its form.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from webfoot.lang.analysis import Analysis, Ints, Phrases, bounds_of, owners, renumbered

STRINGS = pa.dictionary(pa.int32(), pa.string())
ITEMS = {
    "form": STRINGS,
    "lemma": STRINGS,
    "tag": pa.uint8(),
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
    forms = pa.array(analysis.forms, pa.string())
    lists = {
        "form": (tokens, pa.DictionaryArray.from_arrays(analysis.form.astype(np.int32), forms)),
        "lemma": (tokens, _differing_lemmas(analysis, forms)),
        "tag": (tokens, analysis.tag),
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

    def numbers(name: str) -> Ints:
        return np.asarray(items[name])

    documents = bounds_of(np.asarray(lists["tag"].value_lengths()))

    def tokens(name: str) -> Ints:
        return numbers(name) + np.repeat(documents[:-1], np.asarray(lists[name].value_lengths()))

    first = tokens("phrase_start")
    maximal = np.asarray(items["phrase_maximal"])
    forms, form = items["form"].dictionary, np.asarray(items["form"].indices)
    lemmas, lemma = _all_lemmas(items["lemma"], items["form"])
    return Analysis(
        lang=rows["lang"][0].as_py(),
        forms=np.asarray(forms).tolist(),
        lemmas=np.asarray(lemmas).tolist(),
        form=form,
        lemma=lemma,
        tag=numbers("tag"),
        start=numbers("start"),
        end=numbers("start") + np.asarray(pc.utf8_length(forms)).take(form),
        sentences=np.append(tokens("sentence"), documents[-1]),
        documents=documents,
        phrases=Phrases(first, first + numbers("phrase_length"), first + numbers("phrase_head"), maximal),
    )


def _differing_lemmas(analysis: Analysis, forms: pa.Array) -> pa.DictionaryArray:
    lemmas = pa.array(analysis.lemmas, pa.string())
    differs = np.asarray(pc.index_in(lemmas, forms).fill_null(-1)).take(analysis.lemma) != analysis.form
    numbers = np.zeros(len(differs), np.int32)
    used, numbers[differs] = renumbered(analysis.lemma[differs])
    return pa.DictionaryArray.from_arrays(pa.array(numbers, mask=~differs), lemmas.take(used))


def _all_lemmas(differing: pa.DictionaryArray, forms: pa.DictionaryArray) -> tuple[pa.Array, Ints]:
    """The distinct lemmas, and the number of each token's."""
    strings = pa.concat_arrays([differing.dictionary, forms.dictionary]).dictionary_encode()
    places = pc.coalesce(differing.indices, pa.array(np.asarray(forms.indices) + len(differing.dictionary)))
    used, lemma = renumbered(np.asarray(strings.indices.take(places)))
    return strings.dictionary.take(used), lemma
