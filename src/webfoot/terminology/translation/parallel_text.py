"""A whole corpus as pairs of sentences, for a translation memory or a parallel concordance."""

from collections.abc import Iterator

import pyarrow as pa

from webfoot.errors import WebfootError
from webfoot.lang.corpus import Corpus
from webfoot.terminology.counts import counted
from webfoot.terminology.listing import files
from webfoot.terminology.translation.bitext import SentencePair, alignments, require_language, sentence_pairs


def parallel_text(corpus: Corpus, target: str | None) -> tuple[pa.Table, str, str]:
    """The aligned sentences, with their source and target language. Those not given are the corpus's commonest."""
    corpus, selected = corpus.with_all_languages()
    with counted(corpus) as own:
        present = [lang for lang, _ in own.languages().most_common() if not selected or lang in selected]
        if target:
            require_language(own, target)
        sources = [lang for lang in present if lang != target]
        if len(sources) < (1 if target else 2):
            raise WebfootError(
                f"The corpus has text in one language only ({', '.join(present)}), so nothing can be aligned."
            )
        source, target = sources[0], target or sources[1]
        return alignments(own, files(own), corpus.languages, source, target), source, target


def aligned_sentences(corpus: Corpus, target: str | None) -> Iterator[SentencePair]:
    return sentence_pairs(*parallel_text(corpus, target))
