"""Which phrases appeared, rose, fell and vanished between two corpora."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from webfoot.lang.analysis import TAGS
from webfoot.lang.frequencies import g_squared
from webfoot.lang.groups import totals
from webfoot.terminology.variants import VariantGroups

KINDS = ("appeared", "rose", "fell", "vanished")
SIGNIFICANT = 3.84
"""The G² of p < 0.05."""

Sizes = Callable[[str], tuple[int, int]]
"""The numbers of words, old and new, among which the phrases of a language are counted."""

_FRAGMENT = 0.9
_LONE_VERB = TAGS.index("VERB") + 1


@dataclass(frozen=True, slots=True)
class Change:
    """A phrase whose frequency differs between two corpora, from `compare`."""

    change: str
    """One of "appeared", "rose", "fell" and "vanished"."""
    term: str
    lang: str
    old: int
    """Its frequency in the old corpus."""
    new: int
    """Its frequency in the new one."""
    old_per_million: float
    new_per_million: float
    score: float
    """The log-likelihood ratio G²: 3.84 is p < 0.05, 6.63 is p < 0.01 and 10.83 is p < 0.001."""


def changes(old: pa.Table, new: pa.Table, sizes: Sizes, least: float, top: int | None) -> list[Change]:
    """The `top` changes of each kind that score at least `least`, given one share of the postings of each corpus.

    Both are grouped together, so a term has the same variants on both sides. A phrase that nearly always occurs inside
    one longer phrase is left to that one.
    """
    if not len(old) + len(new):
        return []
    grouping = VariantGroups.of(pa.concat_tables([old, new]).combine_chunks())
    before = totals(grouping.term, grouping.counts * (np.arange(len(grouping.counts)) < len(old)))
    after = totals(grouping.term, grouping.counts) - before
    langs = grouping.rows["lang"].take(grouping.shown).combine_chunks().dictionary_encode()
    old_size, new_size = np.array(list(map(sizes, langs.dictionary.to_pylist())))[np.asarray(langs.indices)].T
    score = g_squared(before, old_size, after, new_size).round(2)
    kind = np.select([before == 0, after == 0, after * old_size > before * new_size], [0, 3, 1], 2)
    listed = (score >= least) & (score > 0) & (grouping.nesting.commonest < _FRAGMENT * (before + after))
    listed &= grouping.admitted() & (np.asarray(grouping.rows["pattern"])[grouping.shown] != _LONE_VERB)
    names, found = grouping.citations(), []
    for number, name in enumerate(KINDS):
        chosen = np.flatnonzero(listed & (kind == number))
        if top is not None and len(chosen) > top:
            chosen = chosen[score[chosen] >= np.sort(score[chosen])[-top]]
        shown = names.take(chosen).to_pylist(), langs.take(chosen).to_pylist()
        for term, lang, was, now, points in zip(
            *shown, before[chosen].tolist(), after[chosen].tolist(), score[chosen].tolist(), strict=True
        ):
            rates = round(1e6 * was / sizes(lang)[0], 2), round(1e6 * now / sizes(lang)[1], 2)
            found.append(Change(name, term, lang, was, now, *rates, points))
    return found


def strongest(found: list[Change], top: int | None) -> list[Change]:
    """The `top` changes of each kind, in the order of `KINDS`."""
    ordered = sorted(found, key=lambda one: (-one.score, one.term, one.lang))
    return [one for kind in KINDS for one in [one for one in ordered if one.change == kind][:top]]
