"""The words that occur near the matches of a query."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from webfoot.arguments import check_counts
from webfoot.errors import UsageError
from webfoot.lang.analysis import Ints, ranges, tagged
from webfoot.queries.index import OPENS_SENTENCE, Subcorpus, TokenIndex
from webfoot.queries.lemmas import by_lemma, chosen_tags, headwords, leaders, log_dice, words_tagged
from webfoot.queries.query import CorpusQuery
from webfoot.selection import Names

MEASURES = ("log-likelihood", "logdice", "frequency")
_CONTENT = ("NOUN", "PROPN", "ADJ", "VERB")
_WIDEST = 1000
_LEFT, _RIGHT, _INSIDE = 1, 2, 4


@dataclass(frozen=True, slots=True)
class Collocate:
    """A lemma that occurs near a phrase, from `collocates`."""

    lemma: str
    lang: str
    tag: str
    frequency: int
    """Within the window."""
    total: int
    """In the whole corpus."""
    score: float
    """G² of `frequency` against what chance would put in the windows; negative if it is less."""
    log_dice: float
    """At most about 14, and 1 less for each halving of the tie. It does not depend on the size of the corpus."""
    left: int
    """How often it stands before the phrase."""
    right: int


@dataclass(frozen=True, slots=True)
class CollocateChoice:
    top: int | None
    left: int
    right: int
    tags: list[str]
    by: str
    min_frequency: int

    @classmethod
    def of(
        cls, top: int | None, window: int, left: int | None, right: int | None, tags: Names, by: str, least: int
    ) -> Self:
        return cls(
            top, window if left is None else left, window if right is None else right, chosen_tags(tags), by, least
        )

    def __post_init__(self) -> None:
        check_counts(top=self.top, left=self.left, right=self.right)
        if not 1 <= (widest := max(self.left, self.right)) <= _WIDEST:
            raise UsageError(f"The window must be from 1 to {_WIDEST:,} words, not {widest}.")
        if self.by.lower() not in MEASURES:
            raise UsageError(f'Collocates are ranked by {", ".join(MEASURES)}, not by "{self.by}".')


def list_collocates(corpus: Subcorpus, query: CorpusQuery, choice: CollocateChoice) -> list[Collocate]:
    index, spans = corpus.index, query.find(corpus)
    if not len(spans):
        return []
    sides = np.zeros(index.size, np.uint8)  # Only the pages that are written to take memory.
    sides[ranges(spans.start, spans.end - spans.start)] = _INSIDE
    before = _window(index, sides, spans.start, -1, choice.left)
    after = _window(index, sides, spans.end - 1, 1, choice.right)
    left, right, both = (
        np.bincount(index.types[tokens], minlength=len(index.tag))
        for tokens in (before, after, after[sides[after] == _LEFT | _RIGHT])
    )
    near, wanted = left + right - both, words_tagged(index, choice.tags or _CONTENT)
    if not choice.tags:
        wanted |= np.array([lang not in index.languages for lang in index.langs])[index.lang] & index.is_word
    frequency, total = by_lemma(index, near * wanted), by_lemma(index, corpus.frequency * wanted)
    lemmas = np.flatnonzero(frequency >= max(choice.min_frequency, 1))
    frequency, total = frequency[lemmas], total[lemmas]
    expected = total * near[index.is_word].sum().clip(1) / corpus.words
    score = 2 * np.sign(frequency - expected) * (frequency * (np.log(frequency / expected) - 1) + expected)
    score, dice = score.round(2), log_dice(frequency, len(spans), total)
    measure = dict(zip(MEASURES, (score, dice, frequency), strict=True))[choice.by.lower()]
    kept = leaders(measure, frequency > 0, choice.top)
    columns = frequency, total, score, dice, *(by_lemma(index, side * wanted)[lemmas] for side in (left, right))
    rows = zip(headwords(index, near * wanted, lemmas[kept]), *(one[kept].tolist() for one in columns), strict=True)
    found = [(rank, Collocate(*word, *figures)) for rank, (word, *figures) in zip(measure[kept], rows, strict=True)]
    found.sort(key=lambda pair: (-pair[0], -pair[1].frequency, pair[1].lemma, pair[1].lang))
    return [one for _, one in found[: choice.top]]


def _window(index: TokenIndex, sides: Ints, edges: Ints, direction: int, size: int) -> Ints:
    """The tokens within `size` words of the edges on one side, each once. They are marked in `sides`."""
    side, found = _LEFT if direction < 0 else _RIGHT, [edges[:0]]
    counts = index.is_word | tagged(index.tag, "NUM")
    at, room = edges, np.full(len(edges), size)
    while len(at):
        going = (room > 0) & ~index.opens(at + (direction > 0), OPENS_SENTENCE)
        at, room = at[going] + direction, room[going]
        room -= counts.take(index.types.take(at))
        found.append(new := at[sides[at] & (side | _INSIDE) == 0])
        sides[new] |= side
    return np.concatenate(found)
