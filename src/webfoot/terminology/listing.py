"""Terminology: the `terms` stage, which reduces the postings partition by partition, and the ranked list."""

import logging
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain, islice, repeat
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from webfoot.errors import UsageError
from webfoot.files import scratch
from webfoot.formats.frequency_lists import FrequencyList
from webfoot.lang.corpus import Corpus
from webfoot.lang.frequencies import Rates
from webfoot.lang.keys import folded
from webfoot.lang.languages import Languages
from webfoot.lang.lookup import TextFiles
from webfoot.page.pagination import page_at
from webfoot.sources.resource import well_formed
from webfoot.tables import read_table, rows_where
from webfoot.terminology.counts import Counts, counted
from webfoot.terminology.decisions import Decided, Decision, check_status, with_status
from webfoot.terminology.known import Known, loose_pattern
from webfoot.terminology.partitions import Partition, partitions
from webfoot.terminology.postings import OCCURRENCE
from webfoot.terminology.ranking import LISTED, Row, once_each, ranked, write_ranked
from webfoot.terminology.references import Reference, corpus_reference, list_reference
from webfoot.terminology.scores import MEASURES
from webfoot.terminology.terms import EXAMPLE, Quotation, Term, score_terms

_EXAMPLES_AT_ONCE = 5000

_log = logging.getLogger(__name__)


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
    min_documents: int = 1
    names: bool | None = None
    translate: str | None = None
    status: str | None = None
    decisions: Sequence[Decision] = ()

    def __post_init__(self) -> None:
        if self.by not in MEASURES:
            raise UsageError(f'"{self.by}" is not a measure of terms. Choose from {", ".join(MEASURES)}.')
        check_status(self.status or "open")
        if min(self.offset, self.top or 0) < 0:
            raise UsageError("The number of terms to list or to skip cannot be negative.")

    def keep(self) -> pc.Expression:
        keep = (pc.field("frequency") >= self.min_frequency) & (pc.field("words") >= self.min_words)
        keep &= pc.field("documents") >= self.min_documents
        keep &= with_status(self.decisions, self.status)
        if self.translate:
            keep &= pc.field("lang") != self.translate
        if self.by != "keyness":  # The other measures would put common verbs first.
            keep &= pc.field("pattern") != "VERB"
        if self.names is not None:
            keep &= pc.field("name") == self.names
        if self.langs:
            keep &= pc.field("lang").isin(self.langs)
        if self.containing:
            variants = pc.binary_join_element_wise(
                pc.field("term"), pc.binary_join(pc.field("other_forms"), "\n"), "\n"
            )
            keep &= pc.match_substring_regex(
                variants, pattern=loose_pattern(well_formed(self.containing)), ignore_case=True
            )
        return keep


def list_terms(corpus: Corpus, listing: Listing, against: Corpus | FrequencyList | None = None) -> Iterator[Term]:
    """Stream the terms of any corpus."""
    corpus, langs = corpus.with_all_languages()  # Languages share no term, so a project's stored terms serve.
    with ExitStack() as stack:
        own, reference = stack.enter_context(counted(corpus, against is not None)), None
        if isinstance(against, Corpus):
            reference = corpus_reference(own, stack.enter_context(counted(against, compared=True)), langs)
        elif against is not None:
            reference = list_reference(own, against, langs, stack.enter_context(scratch()))
        paths, keep = files(own, reference), replace(listing, langs=(reference and reference.langs) or langs).keep()
        known, column, texts = Known(listing.exclude, corpus.languages), MEASURES[listing.by], TextFiles(own.texts)
        rows: Iterator[Row] = (row for row in once_each(ranked(paths, column, keep)) if not known.holds(row))
        rows = islice(rows, listing.offset, None if listing.top is None else listing.offset + listing.top)
        translated, decided = _translator(own, paths, corpus.languages, listing.translate), Decided(listing.decisions)
        if not (some := list(islice(rows, _EXAMPLES_AT_ONCE))):
            _report_absent(own, [lang for lang in langs if lang != listing.translate])
        while some:
            yield from map(decided, map(translated, _illustrated(some, column, texts)))
            some = list(islice(rows, _EXAMPLES_AT_ONCE))


def _report_absent(own: Counts, langs: Sequence[str]) -> None:
    """Say why a list is empty, if it is for want of text."""
    if not (held := [lang for lang, _ in own.languages().most_common()]):
        _log.warning("No text is selected. Check the sources, the site, the language, the dates and the metadata.")
    elif langs and set(held).isdisjoint(langs):
        _log.warning("The corpus has no text in %s. It has %s.", " or ".join(langs), ", ".join(held))


def _translator(own: Counts, paths: list[Path], languages: Languages, target: str | None) -> Callable[[Term], Term]:
    """The pages of a language are aligned when its first term comes."""
    if target is None:
        return lambda term: term
    from webfoot.terminology.translation.bitext import alignments, require_language
    from webfoot.terminology.translation.equivalents import Translator

    require_language(own, target)

    @cache
    def translator(lang: str) -> Translator:
        return Translator(paths, alignments(own, paths, languages, lang, target), lang, target)

    return lambda term: translator(term.lang).translated(replace(term, translation_lang=target))


def one_term(corpus: Corpus, term_id: str) -> Term:
    with counted(corpus) as own:
        return _illustrated(stored_term(own, term_id, LISTED).to_pylist(), "keyness", TextFiles(own.texts))[0]


def terms_spelled(corpus: Corpus, wording: str) -> list[Term]:
    """The terms that have this form, whatever its case: as a rule, one in each language that uses it."""
    with counted(corpus) as own:
        (wanted,), keep = folded([wording]), Listing(containing=wording).keep()
        rows = [
            row for row in ranked(files(own), "keyness", keep) if wanted in folded([row["term"], *row["other_forms"]])
        ]
        return _illustrated(rows, "keyness", TextFiles(own.texts))


def stored_term(own: Counts, term_id: str, columns: Sequence[str]) -> pa.Table:
    """Some columns of a term's row."""
    key = int(term_id, 16) if re.fullmatch("[0-9a-f]{16}", term_id) else 0
    path = next(path for path, part in zip(files(own), partitions(own.weight), strict=True) if part.holds(key))
    if not len(found := rows_where(path, "term_id", np.array([key], np.uint64), columns)):
        raise UsageError(f'The project has no term with the id "{term_id[:40]}". Take an id from its terms.')
    return found


def files(own: Counts, against: Reference | None = None) -> list[Path]:
    """A file of terms for each partition of the keys."""
    vocabulary = own.vocabulary()
    jobs = [(partition, vocabulary, against) for partition in partitions(own.weight)]
    paths = own.reduce("terms-against" if against else "terms", _score_partition, jobs)
    own.release()
    return paths


def _score_partition(
    out: Path, partition: Partition, vocabulary: Path, against: Reference | None, postings: Sequence[Path]
) -> None:
    words, partition = read_table(vocabulary), partition.fitted([*postings, *(against.postings if against else ())])
    here, reference = (
        Rates.counted(words),
        Rates.counted(read_table(against.vocabulary)) if against else Rates.general(words),
    )
    phrases: Iterator[Rates | None] = repeat(None)
    if against and against.postings:
        phrases = (_phrase_rates(piece, reference.size) for piece in partition.read(against.postings, out.parent))
    pieces = zip(partition.read(postings, out.parent), phrases, strict=False)
    write_ranked(out, (score_terms(piece, here, reference, rates) for piece, rates in pieces))


def _phrase_rates(postings: pa.Table, size: int) -> Rates:
    keys, key = np.unique(np.append(np.asarray(postings["key"]), np.uint64(0)), return_inverse=True)
    counts = np.asarray(pc.binary_length(postings["occurrences"])) / OCCURRENCE.itemsize
    return Rates(keys, 1e6 * np.bincount(key[:-1], counts, len(keys)) / size)


def _illustrated(rows: list[Row], column: str, texts: TextFiles) -> list[Term]:
    spans = [np.frombuffer(row["examples"], EXAMPLE).tolist() for row in rows]
    wanted: dict[int, set[tuple[int, int]]] = {}
    for doc, start, length in chain.from_iterable(spans):
        wanted.setdefault(doc, set()).add((start, length))
    quoted = {}
    for doc, document in texts.each(np.array(list(wanted)), ["id", "url", "text", "page_starts"]):
        for start, length in wanted[doc]:
            text, page = (
                " ".join(document["text"][start : start + length].split()),
                page_at(document["page_starts"], start),
            )
            quoted[doc, start, length] = Quotation(text, document["url"] or document["id"], doc, page)
    return [Term.of(row, column, [quoted[span] for span in own]) for row, own in zip(rows, spans, strict=True)]
