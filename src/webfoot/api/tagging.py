"""Tags, lemmas and noun phrases of any input, and training a tagger."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING

from webfoot.api.corpora import T, U, corpus_of
from webfoot.api.inputs import Inputs
from webfoot.arguments import File, several
from webfoot.errors import UsageError
from webfoot.formats.conllu import conllu_parts, conllu_sentences, read_treebank, to_conllu
from webfoot.lang.analyser import Analyser
from webfoot.lang.batch import Batch
from webfoot.lang.corpus import Corpus, by_document
from webfoot.lang.grammar import load_grammar
from webfoot.lang.identify import language_code
from webfoot.lang.languages import Languages
from webfoot.lang.model import save_model
from webfoot.lang.tagged import TaggedPart, TaggedText
from webfoot.outputs import publishing
from webfoot.selection import Day, Names, Selection, Where

if TYPE_CHECKING:
    from webfoot.lang.learning.scoring import Accuracy


def tag(
    inputs: Inputs,
    *,
    lang: str | None = None,
    model: File | None = None,
    grammar: File | None = None,
    workers: int = 1,
    site: Names = None,
    only_lang: Names = None,
    since: Day = None,
    until: Day = None,
    where: Where = None,
) -> Iterator[TaggedText]:
    """The tokens, sentences and noun phrases of each page's main text, in order.

    `model` is a file made by `train_tagger`, and `grammar` a TOML file of patterns. Paragraphs in a language without a
    model are left out, and counted in a logged warning.
    """
    selection = Selection.of(site, only_lang, since, until, where)
    return _each(corpus_of(inputs, selection, lang, model, grammar, workers), lang, _tagged_parts, _tagged_text)


def conllu(
    inputs: Inputs,
    *,
    lang: str | None = None,
    model: File | None = None,
    grammar: File | None = None,
    workers: int = 1,
    site: Names = None,
    only_lang: Names = None,
    since: Day = None,
    until: Day = None,
    where: Where = None,
    by_sentence: bool = False,
) -> Iterator[str]:
    """Like `tag`, with each document as CoNLL-U; or each sentence, which takes less memory for a book."""
    selection = Selection.of(site, only_lang, since, until, where)
    documents = _each(corpus_of(inputs, selection, lang, model, grammar, workers), lang, conllu_parts, list)
    return chain.from_iterable(map(conllu_sentences, documents)) if by_sentence else map(to_conllu, documents)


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


def _each(
    corpus: Corpus, lang: str | None, function: Callable[[Batch], Iterable[U]], join: Callable[[list[U]], T]
) -> Iterator[T]:
    """`Corpus.each`. A declared language without a model is refused, unless the texts bring their own tags."""
    if not lang or (lang := language_code(lang)) in corpus.languages:
        return corpus.each(function, join)
    results = corpus.map_shards(partial(_with_given_tags, partial(by_document, function, join), corpus.languages, lang))
    if not (first := list(islice(results, 1))):
        corpus.languages.require(lang)
    return chain(first, results)


def _with_given_tags(
    function: Callable[[Iterator[Batch]], list[T]], languages: Languages, lang: str, shard: Iterator[Batch]
) -> list[T]:
    if (batches := list(shard)) and not any(batch.has_tags for batch in batches):
        languages.require(lang)
    return function(iter(batches))


def _tagged_parts(batch: Batch) -> Iterable[tuple[dict[str, str], TaggedPart]]:
    rows = batch.lookup(batch.docs, ["id", "lang", "text"]).to_pylist()
    return ((row, TaggedPart(batch.analysis, index)) for index, row in enumerate(rows))


def _tagged_text(parts: list[tuple[dict[str, str], TaggedPart]]) -> TaggedText:
    row = parts[0][0]
    return TaggedText(row["id"], row["lang"], row["text"], [part for _, part in parts])
