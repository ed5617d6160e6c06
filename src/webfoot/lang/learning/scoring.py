"""Measure an analyser on the raw text of a treebank, so that errors of tokenisation count too."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from webfoot.lang.analyser import Analyser
from webfoot.lang.analysis import TAGS
from webfoot.lang.learning.treebank import Sentence, TaggedWord
from webfoot.lang.tokeniser import Tokeniser


@dataclass(frozen=True, slots=True)
class Accuracy:
    """Percentages over `words` words. A token is right if it has the same bounds.

    `tokens` and `upos` are F1 scores. `lemmas` is the share of nouns, adjectives and verbs that get their lemma,
    letter case aside; None if the treebank gives none.
    """

    words: int
    tokens: float
    upos: float
    lemmas: float | None

    def __str__(self) -> str:
        lemmas = "" if self.lemmas is None else f", lemmas {self.lemmas:.2f}"
        return f"{self.words:,} words: tokens {self.tokens:.2f}, UPOS {self.upos:.2f}{lemmas}"


def score(analyser: Analyser, sentences: Sequence[Sentence]) -> Accuracy:
    tokeniser = Tokeniser(analyser.grammar)
    found = _analysed(analyser, [sentence.text for sentence in sentences])
    return agreement([sentence.words(tokeniser) for sentence in sentences], found)


def agreement(gold: Iterable[list[TaggedWord]], guessed: Iterable[list[TaggedWord]]) -> Accuracy:
    """Compare two analyses of the same sentences."""
    wanted, found = _by_place(gold), _by_place(guessed)
    shared = wanted.keys() & found.keys()
    content = [place for place, word in wanted.items() if word.lemma and word.tag in ("NOUN", "ADJ", "VERB")]
    lemmas = sum(place in found and found[place].lemma.lower() == wanted[place].lemma.lower() for place in content)
    return Accuracy(
        words=len(wanted),
        tokens=200 * len(shared) / (len(wanted) + len(found)),
        upos=200 * sum(wanted[place].tag == found[place].tag for place in shared) / (len(wanted) + len(found)),
        lemmas=100 * lemmas / len(content) if content else None,
    )


def _analysed(analyser: Analyser, texts: Sequence[str]) -> list[list[TaggedWord]]:
    """The words of each text."""
    analysis = analyser.analyse(texts)
    columns = zip(analysis.form.tolist(), analysis.lemma.tolist(), analysis.tag.tolist(), strict=True)
    words = [TaggedWord(analysis.forms[form], analysis.lemmas[lemma], TAGS[tag]) for form, lemma, tag in columns]
    return [words[start:end] for start, end in pairwise(analysis.documents.tolist())]


def _by_place(sentences: Iterable[list[TaggedWord]]) -> dict[tuple[int, int, int], TaggedWord]:
    places = {}
    for number, words in enumerate(sentences):
        end = 0
        for word in words:
            start, end = end, end + len("".join(word.form.split()))
            places[number, start, end] = word
    return places
