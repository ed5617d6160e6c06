"""The first step of indexing: some documents as a vocabulary, and a number in it for each of their words.

A document's tokens are the words of its title and then of its text. Before each line stands a `BREAK`, so that no
phrase spans two. Numbers count the vocabulary from 1.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from webfoot.lang.analysis import Ints, bounds_of
from webfoot.lang.groups import best, numbered
from webfoot.lang.passages import SEPARATOR
from webfoot.search.morphology import morphology
from webfoot.search.words import Words

BREAK = 0
SCHEMA = pa.schema(
    {
        "form": pa.list_(pa.binary()),
        "stem": pa.list_(pa.binary()),
        "parts": pa.list_(pa.list_(pa.binary())),
        "is_content": pa.list_(pa.bool_()),
        "tokens": pa.binary(),  # Numbers of `token_type`, which Parquet reads faster than a list.
        "sizes": pa.list_(pa.int64()),  # Of each document, in tokens.
        "langs": pa.map_(pa.string(), pa.int64()),  # How many documents have a passage in each.
    }
)
"""A row is a batch of documents. The first four columns are its vocabulary, as `SearchKeys`."""
COLUMNS = ("title", "text", "lang", "langs")


def entry(documents: pa.Table) -> pa.Table:
    """One row in `SCHEMA`, for documents that have the `COLUMNS`."""
    passages = [list(_passages(*row)) for row in zip(*documents.select(COLUMNS).to_pydict().values(), strict=True)]
    holders = Counter(lang for own in passages for lang in sorted({lang for lang, _ in own}))
    langs = {lang: number for number, lang in enumerate(holders)}
    words = Words(*(text for own in passages for _, text in own))
    lang = np.repeat([langs[lang] for own in passages for lang, _ in own], np.diff(words.bounds))
    spellings, spelling = _interned(words)
    word = numbered(spelling * np.int64(len(langs)) + lang) if len(langs) > 1 else spelling
    first, analysers = best(word), [morphology(lang).keys for lang in langs]
    keys = [
        analysers[number](text)
        for number, text in zip(lang[first].tolist(), spellings.take(spelling[first]).to_pylist(), strict=True)
    ]
    bounds = words.bounds[bounds_of(np.array(list(map(len, passages))))]
    columns = [
        *(zip(*keys, strict=True) if keys else [()] * 4),
        np.insert(word + 1, words.breaks, BREAK).astype(token_type(len(keys))).tobytes(),
        np.diff(bounds + words.breaks.searchsorted(bounds)),
        list(holders.items()),
    ]
    return pa.table([[column] for column in columns], schema=SCHEMA)


def token_type(forms: int) -> str:
    return "<u2" if forms < 1 << 16 else "<u4"


def _passages(title: str | None, text: str, lang: str, langs: Sequence[str] | None) -> Iterator[tuple[str, str]]:
    """The title, then each run of paragraphs in one language, with that language."""
    yield lang, title or ""
    if not langs or set(langs) == {lang}:
        yield lang, text
        return
    paragraphs = zip(langs, text.split(SEPARATOR, len(langs) - 1), strict=False)
    for own, run in groupby(paragraphs, lambda pair: pair[0]):
        yield own, SEPARATOR.join(paragraph for _, paragraph in run)


def _interned(words: Words) -> tuple[pa.Array, Ints]:
    """The distinct spellings, and the number of each word's. Arrow does it without making Python's strings."""
    pieces = pc.ascii_split_whitespace(pa.array([words.spaced.strip()], pa.large_string())).flatten()
    encoded = pieces[: len(words)].dictionary_encode()
    return encoded.dictionary, np.asarray(encoded.indices)
