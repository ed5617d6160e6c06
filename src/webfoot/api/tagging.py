"""Tags, lemmas and noun phrases without a project, and training a tagger."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from webfoot.api.documents import read_batch
from webfoot.api.inputs import Inputs, resources
from webfoot.api.pool import map_batches
from webfoot.corpus.document import Document
from webfoot.corpus.maintext import TextSettings
from webfoot.formats.conllu import to_conllu
from webfoot.lang.analysis import Analysis
from webfoot.lang.identify import language_code
from webfoot.lang.languages import Languages, report_untagged
from webfoot.lang.tagged import TaggedText
from webfoot.sources import Resource

if TYPE_CHECKING:
    from webfoot.project.selection import Selection

T = TypeVar("T")
File = str | os.PathLike[str]
Presenter = Callable[[list[Document], Analysis, Languages], Iterable[T]]


def tag(
    inputs: Inputs,
    *,
    lang: str | None = None,
    model: File | None = None,
    grammar: File | None = None,
    selection: "Selection | None" = None,
    workers: int = 1,
) -> Iterator[TaggedText]:
    """The tokens, sentences and noun phrases of each page's main text, in order.

    `model` is a file made by `train_tagger`, and `grammar` a TOML file of patterns. Documents in a language without a
    model are left out, and counted in a logged warning.
    """
    return _analysed(_tagged_texts, inputs, lang, model, grammar, selection, workers)


def conllu(
    inputs: Inputs,
    *,
    lang: str | None = None,
    model: File | None = None,
    grammar: File | None = None,
    selection: "Selection | None" = None,
    workers: int = 1,
) -> Iterator[str]:
    """Like `tag`, with each document as CoNLL-U."""
    return _analysed(_conllu_texts, inputs, lang, model, grammar, selection, workers)


def _analysed(
    present: Presenter[T],
    inputs: Inputs,
    lang: str | None,
    model: File | None,
    grammar: File | None,
    selection: "Selection | None",
    workers: int,
) -> Iterator[T]:
    lang = lang and language_code(lang)
    languages = Languages.of(lang, Path(model) if model else None, Path(grammar) if grammar else None)
    work = partial(_analyse_batch, present=present, lang=lang, languages=languages, selection=selection)
    return _reported(map_batches(work, resources(inputs), workers))


def _analyse_batch(
    batch: list[Resource], present: Presenter[T], lang: str | None, languages: Languages, selection: "Selection | None"
) -> list[tuple[str, T | None]]:
    """Each document's language, and its result if the language has a model."""
    documents = [one for one in read_batch(batch, TextSettings(), lang, selection) if one.text]
    results: dict[int, T] = {}
    for rows, analysis in languages.analyse([one.text for one in documents], [one.lang for one in documents]):
        results.update(zip(rows, present([documents[row] for row in rows], analysis, languages), strict=True))
    return [(one.lang, results.get(row)) for row, one in enumerate(documents)]


def _reported(results: Iterable[tuple[str, T | None]]) -> Iterator[T]:
    untagged: Counter[str] = Counter()
    for lang, result in results:
        if result is None:
            untagged[lang] += 1
        else:
            yield result
    report_untagged(untagged)


def _tagged_texts(documents: list[Document], analysis: Analysis, _: Languages) -> Iterable[TaggedText]:
    return (TaggedText(one.id, one.lang, one.text, analysis, index) for index, one in enumerate(documents))


def _conllu_texts(documents: list[Document], analysis: Analysis, languages: Languages) -> Iterable[str]:
    return to_conllu(analysis, [one.id for one in documents], languages.analyser(analysis.lang).grammar.contractions)
