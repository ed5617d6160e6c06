"""Tags, lemmas and noun phrases without a project, and training a tagger."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar, Unpack

from webfoot.api.documents import read_batch
from webfoot.api.inputs import Inputs, resources
from webfoot.api.pool import map_batches
from webfoot.arguments import several
from webfoot.corpus.document import Document
from webfoot.corpus.maintext import TextSettings
from webfoot.errors import UsageError
from webfoot.files import publishing
from webfoot.formats.conllu import read_treebank, to_conllu
from webfoot.lang.analyser import Analyser
from webfoot.lang.analysis import Analysis
from webfoot.lang.grammar import load_grammar
from webfoot.lang.identify import language_code
from webfoot.lang.languages import Languages, report_untagged
from webfoot.lang.model import save_model
from webfoot.lang.tagged import TaggedText
from webfoot.selection import Selecting, Selection
from webfoot.sources import Resource

if TYPE_CHECKING:
    from webfoot.lang.learning.scoring import Accuracy

T = TypeVar("T")
File = str | os.PathLike[str]
Presenter = Callable[[list[Document], Analysis, Languages], Iterable[T]]


def tag(
    inputs: Inputs,
    *,
    lang: str | None = None,
    model: File | None = None,
    grammar: File | None = None,
    workers: int = 1,
    **selecting: Unpack[Selecting],
) -> Iterator[TaggedText]:
    """The tokens, sentences and noun phrases of each page's main text, in order.

    `model` is a file made by `train_tagger`, and `grammar` a TOML file of patterns. Documents in a language without a
    model are left out, and counted in a logged warning.
    """
    return _analysed(_tagged_texts, inputs, lang, model, grammar, Selection.of(**selecting), workers)


def conllu(
    inputs: Inputs,
    *,
    lang: str | None = None,
    model: File | None = None,
    grammar: File | None = None,
    workers: int = 1,
    **selecting: Unpack[Selecting],
) -> Iterator[str]:
    """Like `tag`, with each document as CoNLL-U."""
    return _analysed(_conllu_texts, inputs, lang, model, grammar, Selection.of(**selecting), workers)


def train_tagger(
    treebanks: File | Iterable[File], output: File, *, lang: str, grammar: File | None = None, test: File | None = None
) -> "Accuracy | None":
    """Train a model for `lang` on CoNLL-U files, and write it to `output`.

    simplemma's dictionary helps if it has the language. `grammar` is the one that the model will be used with. If
    `test` names a CoNLL-U file that is not trained on, returns the accuracy on its raw text.
    """
    from webfoot.lang.learning.lexicon import gather_lexicon
    from webfoot.lang.learning.model import learn_model
    from webfoot.lang.learning.scoring import score

    lang = language_code(lang)
    paths = list(map(Path, several(treebanks)))
    if not paths:
        raise UsageError("Give at least one CoNLL-U file to train on.")
    if test and any(path.samefile(test) for path in paths):
        raise UsageError(f"{test} is trained on, so its score would mean nothing. Test on another file.")
    rules = load_grammar(lang, Path(grammar) if grammar else None)
    sentences = [sentence for path in paths for sentence in read_treebank(path)]
    held_out = read_treebank(Path(test)) if test else None
    with publishing(Path(output)) as file:
        file.touch()  # A path that cannot be written should fail now, not after the training.
        model = learn_model(lang, sentences, gather_lexicon(lang), rules)
        save_model(model, file)
    return score(Analyser(model, rules), held_out) if held_out else None


def _analysed(
    present: Presenter[T],
    inputs: Inputs,
    lang: str | None,
    model: File | None,
    grammar: File | None,
    selection: Selection,
    workers: int,
) -> Iterator[T]:
    lang = lang and language_code(lang)
    languages = Languages.of(lang, Path(model) if model else None, Path(grammar) if grammar else None)
    work = partial(_analyse_batch, present=present, lang=lang, languages=languages, selection=selection)
    return _reported(map_batches(work, resources(inputs), workers))


def _analyse_batch(
    batch: list[Resource], present: Presenter[T], lang: str | None, languages: Languages, selection: Selection
) -> list[tuple[str, T | None]]:
    """Each document's language, and its result if the language has a model."""
    documents = read_batch(batch, TextSettings(), lang, selection)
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
