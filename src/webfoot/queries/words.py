"""Word lists: the commonest lemmas, or those that set a corpus apart from another."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from webfoot.errors import WebfootError
from webfoot.formats.frequency_lists import FrequencyList, in_lower_case, may_be_in
from webfoot.lang.analysis import Ints
from webfoot.lang.frequencies import g_squared
from webfoot.lang.groups import best
from webfoot.lang.keys import lowered
from webfoot.queries.distribution import per_million
from webfoot.queries.index import Subcorpus
from webfoot.queries.lemmas import by_lemma, headwords, leaders, words_tagged


@dataclass(frozen=True, slots=True)
class Word:
    """A lemma and how often it occurs, from `frequencies`. The last three fields need a reference."""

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


def list_keywords(
    corpus: Subcorpus, reference: Subcorpus | FrequencyList, top: int | None, tags: list[str]
) -> list[Word]:
    """The lemmas by keyness, each language against its own part of the reference. A list is of the main language."""
    index, counts, sizes = corpus.index, _counts(corpus, tags), corpus.words_by_language()
    if not sizes:
        return []
    main = max(sizes, key=sizes.__getitem__)
    theirs, their_sizes = (
        _in_corpus(corpus, reference, main, tags)
        if isinstance(reference, Subcorpus)
        else _in_list(corpus, reference, main)
    )
    shared = np.array([lang in sizes and lang in their_sizes for lang in index.langs], bool)
    frequency, lang_of = by_lemma(index, counts), index.lang[best(index.lemma_id)]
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


def _in_corpus(corpus: Subcorpus, reference: Subcorpus, main: str, tags: list[str]) -> tuple[Ints, dict[str, int]]:
    """How often the reference has each lemma of the corpus, and its number of words in each language."""
    if main not in (sizes := reference.words_by_language()):
        held = ", ".join(sizes) or "none"
        raise WebfootError(
            f"The reference has no text in {main}. Its languages: {held}. Give one in the same language."
        )
    places = np.asarray(pc.index_in(_names(corpus), _names(reference)).fill_null(-1))
    return np.append(by_lemma(reference.index, _counts(reference, tags)), 0)[places], sizes


def _in_list(corpus: Subcorpus, listed: FrequencyList, main: str) -> tuple[Ints, dict[str, int]]:
    """The same of a list. A lemma has the counts listed for itself and for its forms, each for its commonest lemma."""
    index, counts = corpus.index, in_lower_case(listed)
    if not may_be_in(counts, main):
        raise WebfootError(f"The reference list is in another language than {main}. Give one in the same language.")
    types = np.flatnonzero(index.lang == index.langs.index(main))
    types = types[np.argsort(index.frequency[types], kind="stable")]
    lemma_of: dict[str, int] = {}
    for column in ("lemma", "lower"):
        lemma_of |= zip(
            lowered(index.strings(column).take(types).to_pylist()), index.lemma_id[types].tolist(), strict=True
        )
    sums = np.zeros(index.lemma_id.max() + 1)
    for word in filter(lemma_of.__contains__, counts):
        sums[lemma_of[word]] += counts[word]
    return sums.round().astype(np.int64), {main: max(round(sum(counts.values())), 1)}


def _counts(corpus: Subcorpus, tags: list[str]) -> Ints:
    return corpus.frequency * (words_tagged(corpus.index, tags) if tags else corpus.index.is_word)


def _names(corpus: Subcorpus) -> pa.Array:
    """By `lemma_id`, a name that is the same in any index."""
    types = best(corpus.index.lemma_id)
    langs, keys = (corpus.index.strings(name).take(types).cast(pa.string()) for name in ("lang", "lemma_key"))
    return pc.binary_join_element_wise(langs, keys, ":")
