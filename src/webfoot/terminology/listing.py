"""Terminology: the `terms` stage, which reduces the postings share by share, and the ranked list."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Unpack

import numpy as np
import pyarrow.compute as pc

from webfoot.arguments import several
from webfoot.database import parquet
from webfoot.errors import UsageError
from webfoot.lang.frequencies import Rates
from webfoot.project.folder import Folder
from webfoot.project.runner import read_table
from webfoot.project.stored import Corpus, Stored, Texts
from webfoot.selection import Selecting, Selection
from webfoot.sources.resource import well_formed
from webfoot.terminology.counts import Counts, counted
from webfoot.terminology.known import Known
from webfoot.terminology.partitions import Share, shares
from webfoot.terminology.ranking import Row, ranked, write_ranked
from webfoot.terminology.scores import MEASURES
from webfoot.terminology.terms import Term, score_terms

_EXAMPLES_AT_ONCE = 5000


@dataclass(frozen=True, slots=True)
class Listing:
    """Which terms to list. `terms` explains the fields."""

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


def terms(
    project: Folder,
    top: int | None = 100,
    *,
    offset: int = 0,
    by: str = "keyness",
    against: str | os.PathLike[str] | None = None,
    exclude: Iterable[str] = (),
    min_frequency: int = 1,
    min_words: int = 1,
    containing: str = "",
    **selecting: Unpack[Selecting],
) -> list[Term]:
    """The `top` terms (None for all) after the first `offset`, each with its variants and an example.

    `by` is "keyness", "frequency", "c-value" or "log-likelihood". Keyness and log-likelihood compare with general
    language, or with the project in the folder `against`. `exclude` holds known terms, in any inflection. `min_words`
    counts content words; `containing` is text that a variant must hold.
    """
    listing = Listing(top, offset, by, several(exclude), min_frequency, min_words, containing)
    reference = Stored.beside(project, against) if against else None
    return list(list_terms(Stored(project, Selection.of(**selecting)), listing, reference))


def list_terms(corpus: Corpus, listing: Listing, against: Corpus | None = None) -> Iterator[Term]:
    """Stream the terms of any corpus."""
    if isinstance(corpus, Stored) and corpus.selection and not replace(corpus.selection, langs=()):
        # Languages share no term, so the stored terms serve.
        listing, corpus = replace(listing, langs=corpus.selection.langs), Stored(corpus.project)
    with ExitStack() as stack:
        own = stack.enter_context(counted(corpus))
        paths = files(own, stack.enter_context(counted(against)) if against else None)
        known, column, texts = Known(listing.exclude, corpus.languages), MEASURES[listing.by], Texts(own.texts)
        rows: Iterator[Row] = (row for row in ranked(paths, column, listing.keep()) if not known.holds(row))
        rows = islice(rows, listing.offset, None if listing.top is None else listing.offset + listing.top)
        while some := list(islice(rows, _EXAMPLES_AT_ONCE)):
            yield from _illustrated(some, column, texts)


def files(own: Counts, against: Counts | None = None) -> list[Path]:
    """A file of terms for each share of the keys."""
    if against:
        against.size("reference")
    vocabulary, reference = own.vocabulary(), against and against.vocabulary()
    jobs = [(own.postings, share, vocabulary, reference) for share in shares(own.postings)]
    return own.build("terms-against" if against else "terms", _score_share, jobs)


def view(project: Folder) -> str:
    """A row for each term. `words` counts its content words, and `score` is its keyness."""
    return f"""
        SELECT printf('%016x', term_id) AS term_id, term, lemma, lang, pattern, words, variants, frequency, documents,
               keyness AS score, c_value, log_likelihood
        FROM {_stored(project)}
    """


def phrases_view(project: Folder) -> str:
    """A row for each term and document that holds it, with its `frequency` there."""
    return f"""
        SELECT unnest(docs) AS doc, printf('%016x', term_id) AS term_id, term, lemma, lang, words,
               unnest(counts) AS frequency, keyness AS score
        FROM {_stored(project)}
    """


def _stored(project: Folder) -> str:
    with counted(Stored(project)) as own:
        return parquet(files(own))


def _score_share(out: Path, postings: Sequence[Path], share: Share, vocabulary: Path, other: Path | None) -> None:
    words = read_table(vocabulary)
    reference = Rates.counted(read_table(other)) if other else Rates.general(words)
    here = Rates.counted(words)
    write_ranked(out, (score_terms(piece, here, reference) for piece in share.read(postings, out.parent)))


def _illustrated(rows: list[Row], column: str, texts: Texts) -> list[Term]:
    found: dict[int, Term] = {}
    docs = np.array([row["example_doc"] for row in rows])
    for doc, document in texts.each(docs, ["id", "url", "text"]):
        for index in np.flatnonzero(docs == doc).tolist():
            found[index] = Term.of(rows[index], column, document)
    return [found[index] for index in range(len(rows))]
