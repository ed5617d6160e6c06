"""A batch of texts of one language, analysed: flat arrays over interned strings.

The tokens of all the texts follow each other, and a token is its index in the arrays `form`, `lemma`, `tag`, `start`
and `end`. For the two texts "Les pommes de terre." and "Oui":

    token      0     1       2    3      4      5
    form       0     1       2    3      4      5      forms[form[1]] == "pommes", as written
    lemma      0     1       2    3      4      5      lemmas[lemma[1]] == "pomme"
    tag        DET   NOUN    ADP  NOUN   PUNCT  INTJ   TAGS[tag[1]] == "NOUN"
    start      0     4       11   14     19     0      in characters of the token's own text
    end        3     10      13   19     20     3

    sentences  0 5 6         sentence s holds the tokens sentences[s]:sentences[s + 1]
    documents  0 5 6         text d holds the tokens documents[d]:documents[d + 1], which may be none
    phrases    start 1 1 3   end 2 4 4   head 1 1 3   maximal no yes no

The numbers of forms and lemmas hold within one `Analysis` only. To work across batches, map the two short lists once
(to stems, to hashes, to your own numbers) and index the result: `np.array(stems)[analysis.form]`.

A contraction ("du", "im") is one token, with the tag and the lemma of its first word. English compounds are split at
their hyphens ("long", "-", "term"), and no phrase begins or ends inside one. Two tokens touch if one's `end` is the
other's `start`.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Ints: TypeAlias = NDArray[np.integer]
Flags: TypeAlias = NDArray[np.bool_]

TAGS = (
    "ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM",
    "PART", "PRON", "PROPN", "PUNCT", "SCONJ", "SYM", "VERB", "X",
)  # fmt: skip


def tagged(tag: Ints, *names: str) -> Flags:
    """Which of the tag numbers are one of the Universal tags `names`."""
    flags = np.zeros(np.shape(tag), bool)
    for name in set(TAGS).intersection(names):
        flags |= tag == TAGS.index(name)
    return flags


def owners(bounds: Ints) -> Ints:
    """For each token, the number of the sentence or text that holds it.

    >>> owners(np.array([0, 2, 2, 3])).tolist()
    [0, 0, 2]
    """
    return np.repeat(np.arange(len(bounds) - 1), np.diff(bounds))


def bounds_of(sizes: Ints) -> Ints:
    """The bounds of consecutive runs of these sizes."""
    bounds = np.zeros(len(sizes) + 1, np.int64)
    bounds[1:] = sizes
    return np.cumsum(bounds, out=bounds)


def ranges(starts: Ints, sizes: Ints) -> Ints:
    """The indexes of several slices, end to end.

    >>> ranges(np.array([10, 3]), np.array([2, 3])).tolist()
    [10, 11, 3, 4, 5]
    """
    bounds = bounds_of(sizes)
    return np.repeat(starts - bounds[:-1], sizes) + np.arange(bounds[-1])


def renumbered(numbers: Ints) -> tuple[Ints, Ints]:
    """The distinct numbers in order of appearance, and the index of each number among them."""
    places = np.arange(len(numbers))
    table = np.full(numbers.max(initial=0) + 1, len(numbers))
    np.minimum.at(table, numbers, places)
    distinct = numbers[np.sort(table[table < len(numbers)])]
    table[distinct] = places[: len(distinct)]
    return distinct, table[numbers]


@dataclass(frozen=True, slots=True)
class Phrases:
    """Every run of tokens `start:end` that a pattern matches, nested ones included, sorted by start, then end.

    `head` is a token: the governing noun, or the last word of a match that has no noun, such as a lone adjective.
    A phrase is `maximal` if no other holds it. Maximal phrases overlap where a chain is longer than a phrase may be.
    """

    start: Ints
    end: Ints
    head: Ints
    maximal: Flags


@dataclass(frozen=True, slots=True)
class Analysis:
    """Tokens, sentences and phrases of a batch of texts. The module's docstring gives the layout."""

    lang: str
    forms: list[str]
    lemmas: list[str]
    form: Ints
    lemma: Ints
    tag: Ints
    start: Ints
    end: Ints
    sentences: Ints
    documents: Ints
    phrases: Phrases

    def slices(self, size: int) -> Iterator["Analysis"]:
        """The analysis in runs of whole sentences, of about `size` tokens. Each run passes for one text."""
        cuts = np.unique(np.searchsorted(self.sentences, [*range(0, len(self.form), size), len(self.form)]))
        for first, after in pairwise(cuts.tolist()):
            low, high = self.sentences[[first, after]].tolist()
            own, phrases = slice(*np.searchsorted(self.phrases.start, [low, high])), self.phrases
            yield replace(
                self,
                **{name: getattr(self, name)[low:high] for name in ("form", "lemma", "tag", "start", "end")},
                sentences=self.sentences[first : after + 1] - low,
                documents=np.array([0, high - low]),
                phrases=Phrases(
                    phrases.start[own] - low, phrases.end[own] - low, phrases.head[own] - low, phrases.maximal[own]
                ),
            )
