"""VariantGroups the rows of postings into terms, and choosing the form that shows each."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from webfoot.lang.analysis import Ints, bounds_of
from webfoot.lang.groups import as_lists, best, counts_within, from_bytes, numbered, tally, totals
from webfoot.lang.hashing import Hashes, mix
from webfoot.lang.keys import in_bucket
from webfoot.terminology.postings import OCCURRENCE


@dataclass(frozen=True, slots=True)
class VariantGroups:
    """The terms of some postings, which must hold all the rows of their buckets."""

    rows: pa.Table
    occurrences: NDArray[np.void]
    """Those of all the rows, end to end."""
    counts: Ints
    """How many each row has."""
    term: Ints
    """The term of each row."""
    occurrence_term: Ints
    variant: Ints
    """The written form of each row."""
    shown: Ints
    """For each term, a row with its commonest form, in its commonest reading.

    The spelling is chosen first, then its case, by the uses that do not open a sentence. Ties go to the shorter.
    """
    keys: Hashes

    @classmethod
    def of(cls, rows: pa.Table) -> Self:
        key, written, pattern = (np.asarray(rows[name]) for name in ("key", "variant", "pattern"))
        occurrences, counts = from_bytes(rows["occurrences"], OCCURRENCE)
        spellings = in_bucket(np.asarray(rows["spelling"]), key)
        spelling, variant = numbered(spellings), numbered(spellings + written)

        def weight(group: Ints, values: Ints = counts) -> Ints:
            return totals(group, values)[group]

        # The tagger may read one spelling in two ways. All its rows follow the commoner, or it would be listed twice.
        adopted = key[best(spelling, weight(numbered(mix(key, 0, spelling))), key)][spelling]
        term = numbered(adopted)
        shown = best(
            term,
            weight(spelling),
            weight(variant, counts_within(occurrences["inner"], bounds_of(counts))),
            np.asarray(pc.equal(pc.utf8_lower(rows["form"]), rows["form"])).view(np.int8),
            weight(variant),
            -np.asarray(pc.binary_length(rows["form"])),
            written,
            (key == adopted).view(np.int8),
            weight(numbered(mix(pattern, 0, variant))),
            pattern,
        )
        return cls(rows, occurrences, counts, term, np.repeat(term, counts), variant, shown, adopted[shown])

    def variants(self) -> pa.ListArray:
        """The forms of each term: the one shown, then the others from the commonest down."""
        rows = best(self.variant)
        term = self.term[rows]
        hidden = self.variant[self.shown][term] != np.arange(len(rows))
        order = np.lexsort(
            (np.asarray(self.rows["variant"])[rows], -totals(self.variant, self.counts), 2 * term + hidden)
        )
        return as_lists(self.rows["form"].take(rows[order]).combine_chunks(), np.bincount(term))

    def nesting(self) -> "Nesting":
        term, count = self.occurrence_term, len(self.shown)
        before, after = self.occurrences["before"].copy(), self.occurrences["after"].copy()
        hosts, commonest = np.zeros((2, count), np.int64)
        for longer in (before, after):
            nested = np.flatnonzero(longer)
            owner, counts = tally(term[nested], longer[nested])
            hosts += np.bincount(owner, minlength=count)
            np.maximum.at(commonest, owner, counts)
        return Nesting(np.bincount(term.compress((before | after) > 0), minlength=count), hosts, commonest)


@dataclass(frozen=True, slots=True)
class Nesting:
    """How each term occurs inside longer phrases."""

    nested: Ints
    """Its occurrences in any."""
    hosts: Ints
    """How many different ones extend it by a step."""
    commonest: Ints
    """Its occurrences in the commonest of these."""
