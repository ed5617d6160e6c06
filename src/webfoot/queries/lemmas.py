"""Sums over the types of each lemma, and measures of association between two words."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from webfoot.errors import UsageError
from webfoot.lang.analysis import TAGS, Flags, Ints, tagged
from webfoot.lang.groups import best, numbered
from webfoot.queries.index import NOT_PROSE, TokenIndex
from webfoot.selection import Names, names


def chosen_tags(given: Names) -> list[str]:
    tags = [name.upper() for name in names(given)]
    if unknown := [tag for tag in tags if tag not in TAGS]:
        raise UsageError(f'"{unknown[0]}" is not a Universal tag. Choose from {", ".join(TAGS)}.')
    return tags


def words_tagged(index: TokenIndex, tags: Iterable[str]) -> Flags:
    """The types that have one of the tags, outside program code and foreign sentences, where tags mean nothing."""
    tags = list(tags)
    wanted: Flags = tagged(index.tag, *tags) & (index.register != NOT_PROSE)
    return wanted if {"NUM", "PUNCT", "SYM"}.intersection(tags) else wanted & index.is_word


def by_lemma(index: TokenIndex, counts: Ints) -> Ints:
    """The sums of counts by type, by `lemma_id`."""
    return np.bincount(index.lemma_id, counts).astype(np.int64)


def headwords(index: TokenIndex, counts: Ints, lemmas: Ints) -> list[tuple[str, str, str]]:
    """The spelling, language and tag that each of these lemmas most often has among the counts."""
    place = np.full(len(index.lemma_id), -1, np.int32)
    place[lemmas] = np.arange(len(lemmas))
    types = np.flatnonzero((place.take(index.lemma_id) >= 0) & (counts > 0))
    spelling = np.asarray(index.strings("lemma").take(types).dictionary_encode().indices).astype(np.int64)
    lemma = place[index.lemma_id[types]]
    reading = numbered((spelling * len(TAGS) + index.tag[types]) * len(index.langs) + index.lang[types])
    chosen = types[best(lemma, np.bincount(reading, counts[types])[reading])]
    return [
        (spelling, index.langs[lang], TAGS[tag])
        for spelling, lang, tag in zip(
            index.strings("lemma").take(chosen).to_pylist(), index.lang[chosen], index.tag[chosen], strict=True
        )
    ]


def leaders(scores: Any, candidates: Flags, top: int | None) -> Ints:
    """The candidates with the `top` scores, and all that tie with the last, in no order."""
    places = np.flatnonzero(candidates)
    if top is None or top >= len(places):
        return places
    return places[scores[places] >= np.sort(scores[places])[-top]] if top else places[:0]


def log_dice(together: Any, one: Any, other: Any) -> Any:
    """Rychlý's logDice (2008). It is 14 for words that never part, and 1 less for each halving, in any size of corpus.

    >>> float(log_dice(5, 10, 10))
    13.0
    """
    return np.round(14 + np.log2(2 * np.maximum(together, 1e-9) / np.maximum(one + other, 1)), 2)
