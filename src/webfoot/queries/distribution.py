"""Counting matches by what they are, or by where they are."""

import json
import logging
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from webfoot.errors import UsageError, WebfootError
from webfoot.lang.analysis import Ints
from webfoot.queries.index import BLOCK, Subcorpus
from webfoot.queries.matching import Spans
from webfoot.queries.spelling import spelled

PERIODS = {"day": "%Y-%m-%d", "month": "%Y-%m", "year": "%Y"}
_ATTRIBUTES = {"form": "lower", "word": "lower", "lemma": "lemma", "tag": "tag"}
_COLUMNS = {"site": "site", "document": "id", "author": "author"}

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class MatchCount:
    """How many matches have one value, from `Concordance.count_by`."""

    value: str | None
    """None for the documents that have no site, date or such key."""
    frequency: int
    documents: int
    """How many hold a match."""
    words: int
    """The size of all the documents with this value. For a form, a lemma or a tag, that of the corpus."""
    per_million: float


def per_million(count: int, words: int) -> float:
    return round(1e6 * count / max(words, 1), 2)


def count_matches(corpus: Subcorpus, spans: Spans, key: str) -> list[MatchCount]:
    """Periods come in their order, and other values the commonest first."""
    if key in _ATTRIBUTES:
        found = _by_attribute(corpus, spans, _ATTRIBUTES[key])
    else:
        found = [one for one in count_by_part(corpus, spans, parts(corpus, key)) if one.frequency or key in PERIODS]
    return sorted(found, key=lambda one: (0 if key in PERIODS else -one.frequency, one.value is None, one.value or ""))


def parts(corpus: Subcorpus, key: str) -> dict[str | None, Ints]:
    """The selected passages that have each value of `key`."""
    index, passages = corpus.index, np.flatnonzero(corpus.passages)
    values: Sequence[Sequence[str | None]]
    if key == "lang":
        values, owner = [[lang] for lang in index.langs], index.passage_lang
    else:
        column = _dates(corpus, key) if key in PERIODS else index.documents[_COLUMNS.get(key, "metadata")]
        encoded = column.combine_chunks().dictionary_encode(null_encoding="encode")
        values, owner = (
            [[one] for one in encoded.dictionary.to_pylist()],
            np.asarray(encoded.indices)[index.passage_row],
        )
        if key not in PERIODS and key not in _COLUMNS:
            values = _metadata_values([text for (text,) in values], key)
    groups: dict[str | None, list[int]] = defaultdict(list)
    for passage, number in zip(passages.tolist(), owner[passages].tolist(), strict=True):
        for value in values[number]:
            groups[value].append(passage)
    return {value: np.array(group) for value, group in groups.items()}


def count_by_part(corpus: Subcorpus, spans: Spans, groups: dict[str | None, Ints]) -> Iterator[MatchCount]:
    index = corpus.index
    counts = np.bincount(index.passage_of(spans.start), minlength=len(index.passage_row))
    for value, passages in groups.items():
        frequency, words = int(counts[passages].sum()), int(index.passage_words[passages].sum())
        holders = len(set(index.passage_row[passages[counts[passages] > 0]].tolist()))
        yield MatchCount(value, frequency, holders, words, per_million(frequency, words))


def _by_attribute(corpus: Subcorpus, spans: Spans, column: str) -> list[MatchCount]:
    index = corpus.index
    texts = [spelled(index, spans[first : first + BLOCK], column) for first in range(0, len(spans), BLOCK)]
    rows = index.passage_row[index.passage_of(spans.start)]
    table = pa.table({"value": pa.chunked_array(texts, pa.string()), "row": rows})
    counted = table.group_by("value", use_threads=False).aggregate([("row", "count"), ("row", "count_distinct")])
    return [
        MatchCount(value, frequency, holders, corpus.words, per_million(frequency, corpus.words))
        for value, frequency, holders in zip(*counted.to_pydict().values(), strict=True)
    ]


def _dates(corpus: Subcorpus, period: str) -> pa.ChunkedArray:
    """Each document's period of publication or, failing that, of its fetching."""
    documents, selected = corpus.index.documents, corpus.document_words() > 0
    dates = pc.coalesce(documents["date"], documents["fetched"].cast(pa.date32()))
    unpublished, undated = (int((np.asarray(one.is_null()) & selected).sum()) for one in (documents["date"], dates))
    if undated == selected.sum():
        raise WebfootError('No document has a date of publication. In JSON Lines, give it as "date": "2024-03-31".')
    if unpublished > undated:
        _log.warning(
            "Documents without a date of publication, dated by their fetching: %s.", f"{unpublished - undated:,}"
        )
    return pc.strftime(dates, PERIODS[period])


def _metadata_values(texts: Sequence[str | None], key: str) -> list[list[str | None]]:
    found = [list(_pairs(json.loads(text or "{}"))) for text in texts]
    values = [list(dict.fromkeys(value for name, value in pairs if name.lower() == key.lower())) for pairs in found]
    if not any(values):
        keys = [*_ATTRIBUTES, *_COLUMNS, "lang", *PERIODS, *sorted({name for pairs in found for name, _ in pairs})[:20]]
        raise UsageError(f'No document has the key "{key[:40]}". Matches can be counted by {", ".join(keys)}.')
    return [[*own] or [None] for own in values]


def _pairs(value: Any, name: str = "") -> Iterator[tuple[str, str]]:
    """Each key of some JSON, at any depth, with each of its plain values."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _pairs(inner, key)
    elif isinstance(value, list):
        for inner in value:
            yield from _pairs(inner, name)
    elif value is not None:
        yield name, value if isinstance(value, str) else json.dumps(value)
