"""Grouping the rows of postings into terms, and choosing the citation form of each."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from webfoot.lang.analysis import Flags, Ints, bounds_of
from webfoot.lang.groups import Floats, as_lists, best, counts_within, from_bytes, in_order, numbered, tally, totals
from webfoot.lang.hashing import Hashes, mix
from webfoot.lang.keys import in_bucket
from webfoot.terminology.citation import DECLINED, DERIVED
from webfoot.terminology.postings import INNER, OCCURRENCE

_LEAST_SINGULAR = 0.03
"""Of a term's uses. Below it, the singular is likelier a slip or another word: "données", "Daten"."""


@dataclass(frozen=True)
class VariantGroups:
    """The terms of some postings, which must hold all the rows of their buckets."""

    rows: pa.Table
    occurrences: NDArray[np.void]
    """Those of all the rows, end to end."""
    counts: Ints
    """How many each row has."""
    inner: Ints
    """How many of these are `INNER`."""
    term: Ints
    """The term of each row."""
    occurrence_term: Ints
    variant: Ints
    """The written form of each row."""
    shown: Ints
    """For each term, the row that gives its citation form.

    A singular goes before a plural, unless it is hardly in use. Then the commonest spelling is chosen, and then its
    case, by the uses that do not open a sentence. Ties go to the shorter.
    """
    keys: Hashes
    spelling: Ints
    """The form of each row, whatever its case and hyphens."""
    standing: Ints
    """That of the commonest reading of each row's spelling."""

    @classmethod
    def of(cls, rows: pa.Table) -> Self:
        key, written, pattern = (np.asarray(rows[name]) for name in ("key", "variant", "pattern"))
        occurrences, counts = from_bytes(rows["occurrences"], OCCURRENCE)
        inner = counts_within(occurrences["flags"] & INNER > 0, bounds_of(counts))
        spellings = in_bucket(np.asarray(rows["spelling"]), key)
        spelling, variant = numbered(spellings), numbered(spellings + written)
        headwords, gender = in_bucket(np.asarray(rows["headword"]), key), np.asarray(rows["gender"])

        def weight(group: Ints, values: Ints = counts) -> Ints:
            return totals(group, values)[group]

        def following(group: Ints, keys: Hashes) -> Hashes:
            """The commonest of the keys in each row's group."""
            return keys[best(group, _support(group, keys, counts), keys)][group]

        # The tagger may read one spelling in two ways. All its rows follow the commoner, or it would be listed twice.
        # So do those with one citation form, and the other inflections of a phrase.
        adopted = following(spelling, key)
        adopted = np.where(pattern >= 32, following(numbered(key), adopted), adopted)
        commonest = following(spelling, headwords)
        headword = numbered(commonest)
        adopted = following(headword, following(spelling, adopted))
        own = np.asarray(rows["standing"])
        usual = following(spelling, own.astype(np.uint64)).astype(np.int8)
        term, standing = numbered(adopted), np.minimum(usual, DECLINED)
        rare = weight(term, counts * (standing == DECLINED)) < _LEAST_SINGULAR * weight(term)
        shown = best(
            term,
            np.where(rare & (standing == DECLINED), DERIVED, standing),
            (commonest == headwords).view(np.int8),
            (own == usual).view(np.int8),
            (gender > 0).view(np.int8),
            weight(headword),
            weight(spelling),
            weight(variant, inner),
            np.asarray(pc.equal(pc.utf8_lower(rows["form"]), rows["form"])).view(np.int8),
            weight(variant),
            -np.asarray(pc.binary_length(rows["form"])),
            written,
            (key == adopted).view(np.int8),
            _support(variant, pattern, counts),
            pattern,
            _support(term, mix(written.astype(np.uint64), 0, gender), counts),
            gender,
        )
        owners = np.repeat(term, counts)
        return cls(rows, occurrences, counts, inner, term, owners, variant, shown, adopted[shown], spelling, usual)

    def share(self, flag: int) -> Floats:
        """For each term, the share of its occurrences that have a flag."""
        flagged = counts_within(self.occurrences["flags"] & flag > 0, bounds_of(self.counts))
        shares: Floats = totals(self.term, flagged) / totals(self.term, self.counts)
        return shares

    def citations(self) -> pa.Array:
        """Each term's citation form. One that is only met in headings or first in a sentence has its lemma's case."""
        rows = self.rows.select(["form", "citation", "lemma"]).take(self.shown)
        cited, lemma = pc.coalesce(rows["citation"], rows["form"]), rows["lemma"]
        doubtful = totals(self.variant, self.inner)[self.variant[self.shown]] == 0
        small = doubtful & opens_in_lower_case(lemma)
        some, lemma = cited.filter(small), lemma.filter(small)
        opened = pc.binary_join_element_wise(
            pc.utf8_lower(pc.utf8_slice_codeunits(some, 0, 1)), pc.utf8_slice_codeunits(some, 1), ""
        )
        recased = pc.if_else(pc.utf8_is_lower(lemma), pc.utf8_lower(some), opened)
        return pc.replace_with_mask(cited.combine_chunks(), pa.array(small), recased.combine_chunks())

    def other_forms(self, citations: pa.Array) -> pa.ListArray:
        """The forms of each term but its citation form, from the commonest down."""
        rows = best(self.variant)
        by_hash, uses = in_order(np.asarray(self.rows["variant"])[rows]), totals(self.variant, self.counts)
        rows = rows[by_hash[in_order(uses.max() - uses[by_hash])]]
        forms, term = self.rows["form"].take(rows).combine_chunks(), self.term[rows]
        others = np.flatnonzero(pc.not_equal(forms, citations.take(term)))
        sizes = np.bincount(term[others], minlength=len(citations))
        return as_lists(forms.take(others[in_order(term[others])]), sizes)

    def counterparts(self) -> pa.Array:
        """For each term, the acronym or full form that most batches give it, or null."""
        rows = np.flatnonzero(self.rows["counterpart"].is_valid())
        given, term = self.rows["counterpart"].take(rows).combine_chunks(), numbered(self.term[rows])
        rank = np.asarray(pc.rank(given, tiebreaker="dense")).astype(np.uint64)
        elected = best(term, _support(term, rank, np.ones(len(rows), bool)), rank)
        chosen = np.full(len(self.shown), -1)
        chosen[self.term[rows[elected]]] = elected
        return given.take(pa.array(chosen, mask=chosen < 0))

    @cached_property
    def contexts(self) -> tuple[Ints, Ints]:
        """For each distinct context of each term: the term, and how often it stands there."""
        return tally(self.occurrence_term, self.occurrences["context"])

    def admitted(self) -> Flags:
        """A run that is no noun phrase needs several contexts, and not all inside one longer run."""
        firm = totals(self.term, self.counts * ~np.asarray(self.rows["tentative"])) > 0
        flags: Flags = firm | (np.bincount(self.contexts[0]) > 1) & (
            self.nesting.commonest < totals(self.term, self.counts)
        )
        return flags

    @cached_property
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


def opens_in_lower_case(texts: pa.Array) -> Flags:
    return np.asarray(pc.utf8_is_lower(pc.utf8_slice_codeunits(texts, 0, 1)))


def _support(group: Ints, keys: Hashes, votes: Ints | Flags) -> Ints:
    """For each row, the votes of its group for its key. Most groups agree, and get 0: there is nothing to count."""
    some_key, split = np.zeros(len(group), keys.dtype), np.zeros(len(group), bool)
    some_key[group] = keys
    split[group[keys != some_key[group]]] = True
    rows, support = np.flatnonzero(split[group]), np.zeros(len(group), np.int64)
    choice = numbered(mix(keys[rows], 0, group[rows]))
    support[rows] = totals(choice, votes[rows])[choice]
    return support


@dataclass(frozen=True, slots=True)
class Nesting:
    """How each term occurs inside longer phrases."""

    nested: Ints
    """Its occurrences in any."""
    hosts: Ints
    """How many different ones extend it by a step."""
    commonest: Ints
    """Its occurrences in the commonest of these."""
