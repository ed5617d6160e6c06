"""Terminology: the `terms` stage, which reduces the postings partition by partition, and the ranked list."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

import numpy as np
import pyarrow.compute as pc

from webfoot.errors import UsageError, WebfootError
from webfoot.lang.corpus import Corpus
from webfoot.lang.frequencies import Rates
from webfoot.lang.lookup import TextFiles
from webfoot.sources.resource import well_formed
from webfoot.tables import read_table
from webfoot.terminology.counts import Counts, counted
from webfoot.terminology.known import Known
from webfoot.terminology.partitions import Partition, partitions
from webfoot.terminology.ranking import Row, ranked, write_ranked
from webfoot.terminology.scores import MEASURES
from webfoot.terminology.terms import Term, score_terms

_EXAMPLES_AT_ONCE = 5000


@dataclass(frozen=True, slots=True)
class Listing:
    """Which terms to list. `webfoot.terms` explains the fields."""

    top: int | None = 100
    offset: int = 0
    by: str = "keyness"
    exclude: Sequence[str] = ()
    min_frequency: int = 1
    min_words: int = 1
    containing: str = ""
    langs: Sequence[str] = ()

    def __post_init__(self) -> None:
        if self.by not in MEASURES:
            raise UsageError(f'"{self.by}" is not a measure of terms. Choose from {", ".join(MEASURES)}.')
        if min(self.offset, self.top or 0) < 0:
            raise UsageError("The number of terms to list or to skip cannot be negative.")

    def keep(self) -> pc.Expression:
        keep = (pc.field("frequency") >= self.min_frequency) & (pc.field("words") >= self.min_words)
        if self.langs:
            keep &= pc.field("lang").isin(self.langs)
        if self.containing:
            variants = pc.binary_join(pc.field("variants"), "\n")
            keep &= pc.match_substring(variants, well_formed(self.containing), ignore_case=True)
        return keep


def list_terms(corpus: Corpus, listing: Listing, against: Corpus | None = None) -> Iterator[Term]:
    """Stream the terms of any corpus."""
    corpus, langs = corpus.with_all_languages()  # Languages share no term, so a project's stored terms serve.
    listing = replace(listing, langs=langs)
    with ExitStack() as stack:
        own = stack.enter_context(counted(corpus))
        paths = files(own, stack.enter_context(counted(against)) if against else None)
        known, column, texts = Known(listing.exclude, corpus.languages), MEASURES[listing.by], TextFiles(own.texts)
        rows: Iterator[Row] = (row for row in ranked(paths, column, listing.keep()) if not known.holds(row))
        rows = islice(rows, listing.offset, None if listing.top is None else listing.offset + listing.top)
        while some := list(islice(rows, _EXAMPLES_AT_ONCE)):
            yield from _illustrated(some, column, texts)


def files(own: Counts, against: Counts | None = None) -> list[Path]:
    """A file of terms for each partition of the keys."""
    if against:
        against.size("reference")
        ((ours, _),), ((theirs, _),) = own.languages().most_common(1) or [("", 0)], against.languages().most_common(1)
        if ours and ours not in against.languages():
            raise WebfootError(f"The reference is in {theirs}, and the corpus in {ours}. Give one in {ours}.")
    vocabulary, reference = own.vocabulary(), against and against.vocabulary()
    jobs = [(own.postings, partition, vocabulary, reference) for partition in partitions(own.postings)]
    return own.build("terms-against" if against else "terms", _score_partition, jobs)


def _score_partition(
    out: Path, postings: Sequence[Path], partition: Partition, vocabulary: Path, other: Path | None
) -> None:
    words = read_table(vocabulary)
    reference = Rates.counted(read_table(other)) if other else Rates.general(words)
    here = Rates.counted(words)
    write_ranked(out, (score_terms(piece, here, reference) for piece in partition.read(postings, out.parent)))


def _illustrated(rows: list[Row], column: str, texts: TextFiles) -> list[Term]:
    found: dict[int, Term] = {}
    docs = np.array([row["example_doc"] for row in rows])
    for doc, document in texts.each(docs, ["id", "url", "text"]):
        for index in np.flatnonzero(docs == doc).tolist():
            found[index] = Term.of(rows[index], column, document)
    return [found[index] for index in range(len(rows))]
