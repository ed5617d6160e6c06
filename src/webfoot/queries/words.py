"""Word lists: the commonest lemmas, or those that set a corpus apart from another."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from webfoot.errors import WebfootError
from webfoot.lang.analysis import Ints
from webfoot.lang.frequencies import g_squared
from webfoot.lang.groups import best
from webfoot.queries.distribution import per_million
from webfoot.queries.index import Subcorpus
from webfoot.queries.lemmas import by_lemma, headwords, leaders, words_tagged


@dataclass(frozen=True, slots=True)
class Word:
    """A lemma and how often it occurs, from `frequencies`. The last three fields need a reference corpus."""

    lemma: str
    lang: str
    tag: str
    """Its commonest tag."""
    frequency: int
    per_million: float
    """Among the words of its language."""
    reference_frequency: int | None = None
    reference_per_million: float | None = None
    score: float | None = None
    """Dunning's G² of the two frequencies; negative if the word is rarer here."""


def list_words(corpus: Subcorpus, top: int | None, tags: list[str]) -> list[Word]:
    counts, sizes = _counts(corpus, tags), corpus.words_by_language()
    frequency = by_lemma(corpus.index, counts)
    lemmas = leaders(frequency, frequency > 0, top)
    found = [
        Word(lemma, lang, tag, count, per_million(count, sizes.get(lang, 0)))
        for (lemma, lang, tag), count in zip(
            headwords(corpus.index, counts, lemmas), frequency[lemmas].tolist(), strict=True
        )
    ]
    return sorted(found, key=lambda one: (-one.frequency, one.lemma, one.lang))[:top]


def list_keywords(corpus: Subcorpus, reference: Subcorpus, top: int | None, tags: list[str]) -> list[Word]:
    """The lemmas by keyness, each language against its own part of the reference."""
    index, counts = corpus.index, _counts(corpus, tags)
    sizes, their_sizes = corpus.words_by_language(), reference.words_by_language()
    shared = np.array([bool(sizes.get(lang) and their_sizes.get(lang)) for lang in index.langs], bool)
    if not sizes:
        return []
    if not their_sizes.get(main := max(sizes, key=sizes.__getitem__)):
        held = ", ".join(their_sizes) or "none"
        raise WebfootError(
            f"The reference has no text in {main}. Its languages: {held}. Give one in the same language."
        )
    frequency, their_frequency = by_lemma(index, counts), by_lemma(reference.index, _counts(reference, tags))
    places = np.asarray(pc.index_in(_names(corpus), _names(reference)).fill_null(-1))
    theirs, lang_of = np.append(their_frequency, 0)[places], index.lang[best(index.lemma_id)]
    score = np.zeros(len(frequency))
    for number in np.flatnonzero(shared).tolist():
        own, lang = (lang_of == number) & (frequency > 0), index.langs[number]
        sign = np.sign(frequency[own] / sizes[lang] - theirs[own] / their_sizes[lang])
        score[own] = (sign * g_squared(frequency[own], sizes[lang], theirs[own], their_sizes[lang])).round(2)
    lemmas = leaders(score, (frequency > 0) & shared[lang_of], top)
    columns = headwords(index, counts, lemmas), *(column[lemmas].tolist() for column in (frequency, theirs, score))
    found = [
        Word(lemma, lang, tag, here, per_million(here, sizes[lang]), there, per_million(there, their_sizes[lang]), key)
        for (lemma, lang, tag), here, there, key in zip(*columns, strict=True)
    ]
    return sorted(found, key=lambda one: (-(one.score or 0), -one.frequency, one.lemma, one.lang))[:top]


def _counts(corpus: Subcorpus, tags: list[str]) -> Ints:
    return corpus.frequency * (words_tagged(corpus.index, tags) if tags else corpus.index.is_word)


def _names(corpus: Subcorpus) -> pa.Array:
    """By `lemma_id`, a name that is the same in any index."""
    types = best(corpus.index.lemma_id)
    langs, keys = (corpus.index.strings(name).take(types).cast(pa.string()) for name in ("lang", "lemma_key"))
    return pc.binary_join_element_wise(langs, keys, ":")
