"""Terms, word frequencies, concordances, changes and trends without a project."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TypeVar, Unpack

import numpy as np
import pyarrow as pa

from webfoot.api.documents import read_batch
from webfoot.api.inputs import Inputs, resources
from webfoot.api.pool import map_batches
from webfoot.arguments import several
from webfoot.corpus.maintext import TextSettings
from webfoot.errors import UsageError
from webfoot.lang.batch import DOCUMENTS, Batch
from webfoot.lang.identify import language_code
from webfoot.lang.languages import Languages, report_untagged
from webfoot.project.changes import list_changes
from webfoot.project.concordance import WIDTH, list_lines
from webfoot.project.folder import Folder
from webfoot.project.stages import tokens
from webfoot.project.stored import Corpus, Stored, picked
from webfoot.queries.concordance import Line, Query
from webfoot.queries.trends import Trend, list_trends
from webfoot.queries.words import WINDOW, Collocate, Word, list_collocates, list_words
from webfoot.selection import Names, Selecting, Selection
from webfoot.sources import PROJECT_FILE, Resource
from webfoot.terminology.changes import SIGNIFICANT, Change
from webfoot.terminology.listing import Listing, list_terms
from webfoot.terminology.terms import Term

T = TypeVar("T")
File = str | os.PathLike[str]

_NUMBER = "webfoot:doc"
_BATCH_BYTES = 4 << 20
"""More than the analyser needs: counting does its work once for each distinct word and phrase of a batch."""


def terms(
    inputs: Inputs,
    top: int | None = 100,
    *,
    lang: str | None = None,
    by: str = "keyness",
    against: Inputs | None = None,
    exclude: Iterable[str] = (),
    min_frequency: int = 1,
    min_words: int = 1,
    model: File | None = None,
    grammar: File | None = None,
    workers: int = 1,
    **selecting: Unpack[Selecting],
) -> list[Term]:
    """The `top` terms of the pages' main text (None for all), each with its variants and an example.

    `by` is "keyness", "frequency", "c-value" or "log-likelihood". Keyness and log-likelihood compare with general
    language, or with the pages or the project `against`. `exclude` holds known terms, in any inflection. `min_words`
    counts content words. Documents in a language without a model are left out, and counted in a logged warning.
    """
    listing = Listing(top, 0, by, several(exclude), min_frequency, min_words)
    corpus = partial(analysed, lang=lang, model=model, grammar=grammar, workers=workers)
    return list(list_terms(corpus(inputs, **selecting), listing, None if against is None else corpus(against)))


def frequencies(
    inputs: Inputs,
    top: int | None = 100,
    *,
    lang: str | None = None,
    tags: Names = None,
    workers: int = 1,
    **selecting: Unpack[Selecting],
) -> list[Word]:
    """The `top` commonest lemmas (None for all). Universal `tags`, such as "NOUN", count only those uses."""
    return list_words(analysed(inputs, lang=lang, workers=workers, **selecting), top, tags)


def collocates(
    inputs: Inputs,
    phrase: str,
    top: int | None = 100,
    *,
    lang: str | None = None,
    window: int = WINDOW,
    tags: Names = None,
    exact: bool = False,
    workers: int = 1,
    **selecting: Unpack[Selecting],
) -> list[Collocate]:
    """The lemmas within `window` words of a phrase, in its sentence, the most strongly tied first.

    Without `tags`, these are nouns, adjectives and verbs. The phrase is found as by `concordance`.
    """
    corpus = analysed(inputs, lang=lang, workers=workers, **selecting)
    return list_collocates(corpus, Query(phrase, exact), top, window, tags)


def concordance(
    inputs: Inputs,
    phrase: str,
    top: int | None = None,
    *,
    lang: str | None = None,
    width: int = WIDTH,
    exact: bool = False,
    workers: int = 1,
    **selecting: Unpack[Selecting],
) -> Iterator[Line]:
    """Stream the first `top` occurrences (None for all) of a word or phrase, with `width` characters on each side.

    Case and hyphens are ignored, and so is inflection unless `exact`.
    """
    corpus = analysed(inputs, lang=lang, workers=workers, **selecting)
    return list_lines(corpus, Query(phrase, exact), top, width)


def compare(
    old: Inputs,
    new: Inputs,
    top: int | None = 25,
    *,
    lang: str | None = None,
    min_score: float = SIGNIFICANT,
    workers: int = 1,
    **selecting: Unpack[Selecting],
) -> list[Change]:
    """The phrases that appeared, rose, fell and vanished: the `top` of each kind whose G² reaches `min_score`."""
    before, after = (analysed(side, lang=lang, workers=workers, **selecting) for side in (old, new))
    return list_changes(before, after, top, min_score)


def trends(
    inputs: Inputs,
    phrases: str | Iterable[str],
    *,
    lang: str | None = None,
    by: str = "month",
    exact: bool = False,
    workers: int = 1,
    **selecting: Unpack[Selecting],
) -> list[Trend]:
    """Each phrase's frequency per million words, `by` "month" or "year" of publication.

    Periods without text have no row. Undated documents are left out, and counted in a logged warning.
    """
    return list_trends(analysed(inputs, lang=lang, workers=workers, **selecting), phrases, by, exact)


def analysed(
    inputs: Inputs,
    *,
    lang: str | None = None,
    model: File | None = None,
    grammar: File | None = None,
    workers: int = 1,
    **selecting: Unpack[Selecting],
) -> Corpus:
    """Any input as a corpus. A project answers from its own tables, where `lang` selects the documents."""
    lang, selection = lang and language_code(lang), Selection.of(**selecting)
    if isinstance(inputs, os.PathLike) and (Path(inputs) / PROJECT_FILE).is_file():
        project = inputs if isinstance(inputs, Folder) else Folder(inputs, workers=workers)
        if model or grammar:
            raise UsageError(
                f"A project names its own models and grammars, under [languages.CODE] in {project.path / PROJECT_FILE}."
            )
        selection = replace(selection, langs=(lang,)) if lang else selection
        if (project.path / "tables" / "tokens").is_dir():  # Otherwise tagging is still to come, and will say so.
            report_untagged(tokens.untagged(project, selection))
        return Stored(project, selection)
    languages = Languages.of(lang, Path(model) if model else None, Path(grammar) if grammar else None)
    return _Loose(resources(inputs), lang, languages, selection, workers)


@dataclass(frozen=True, slots=True)
class _Loose:
    """Pages that are analysed as they stream by, once. They are numbered from 0."""

    resources: Iterable[Resource]
    lang: str | None
    languages: Languages
    selection: Selection
    workers: int

    def map(self, function: Callable[[Batch], T]) -> Iterator[T]:
        numbered = (replace(one, metadata={**one.metadata, _NUMBER: doc}) for doc, one in enumerate(self.resources))
        work = partial(
            _map_pages, function=function, lang=self.lang, languages=self.languages, selection=self.selection
        )
        untagged: Counter[str] = Counter()
        for results, left_out in map_batches(work, numbered, self.workers, _BATCH_BYTES):
            untagged.update(left_out)
            yield from results
        report_untagged(untagged)


def _map_pages(
    pages: list[Resource],
    function: Callable[[Batch], T],
    lang: str | None,
    languages: Languages,
    selection: Selection,
) -> list[tuple[list[T], list[str]]]:
    """The results of the pages' batches, and the language of each document that no model could tag."""
    documents = [one for one in read_batch(pages, TextSettings(), lang, selection) if one.text]
    docs = np.array([one.metadata[_NUMBER] for one in documents], np.int64)
    columns = {name: [getattr(one, name) for one in documents] for name in DOCUMENTS.names[1:]}
    lookup = partial(picked, pa.table({"doc": docs} | columns, schema=DOCUMENTS))
    langs = [one.lang for one in documents]
    results = []
    for code in sorted(code for code in set(langs) if code in languages):
        rows = [row for row, other in enumerate(langs) if other == code]
        analysis = languages.analyser(code).analyse([documents[row].text for row in rows])
        results.append(function(Batch(docs[rows], analysis, lookup, languages)))
    return [(results, [code for code in langs if code not in languages])]
