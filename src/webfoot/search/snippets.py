"""The passage of a document that shows best why it matches."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from webfoot.lang import analysis
from webfoot.lang.analysis import Ints
from webfoot.lang.scripts import FULL_WIDTH_ENDS, SPACED_ENDS
from webfoot.search.entries import BREAK
from webfoot.search.index import IndexedWord, SearchIndex, phrase_starts
from webfoot.search.query import QueryTerm
from webfoot.search.words import Words

LENGTH = 240
"""Characters, at most, without the ellipses."""
_BEFORE = 60
_MOST_MATCHES = 20_000
_SENTENCE_ENDS = ("\n", *(f"{mark} " for mark in SPACED_ENDS), *FULL_WIDTH_ENDS)

Range = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Snippet:
    """Plain text on one line. `text[start:end]` is a match, for each range of `highlights`."""

    text: str
    highlights: Sequence[Range] = ()

    def __str__(self) -> str:
        return self.text

    def pieces(self) -> Iterator[tuple[str, bool]]:
        """The text in consecutive pieces, each with whether it is highlighted.

        >>> list(Snippet("Clean air now", [(6, 9)]).pieces())
        [('Clean ', False), ('air', True), (' now', False)]
        """
        cuts = [0, *(cut for both in self.highlights for cut in both), len(self.text)]
        for number, (start, end) in enumerate(pairwise(cuts)):
            if start < end:
                yield self.text[start:end], number % 2 == 1


_Found = tuple[int, int, int, float]
"""A match's range of characters, the number of the term or phrase that it matches, and the weight of that."""


class Highlighter:
    """Makes the snippets of one query."""

    def __init__(
        self, index: SearchIndex, terms: Sequence[QueryTerm], phrases: Sequence[Sequence[IndexedWord]]
    ) -> None:
        self._index, self._phrases = index, [phrase for phrase in phrases if len(phrase) > 1]
        self._weights = [term.weight for term in terms]
        self._numbers = np.full(len(index.stems), -1, np.int16)
        for number, term in enumerate(terms):
            self._numbers[list(term.word.stems)] = number

    def places(self, row: int, text: str) -> Ints:
        """The offsets of the query's words in a document's text."""
        return np.array([start for start, *_ in self._words(*self._read(row, text))], np.int64)

    def snippet(self, row: int, text: str) -> tuple[Snippet, int]:
        """The snippet of a document, and the offset in `text` of its first match."""
        words, tokens = self._read(row, text)
        found = sorted([*self._words(words, tokens), *self._quoted(words, tokens)])
        start, end = _window(text, words, opening := _best_start(found))
        before, after = "… " * (start > 0 and text[start - 1] != "\n"), " …" * (end < len(text))
        shift = len(before) - start
        ranges = ((first + shift, min(last, end) + shift) for first, last, _, _ in found if start <= first < end)
        return Snippet(before + text[start:end].replace("\n", " ") + after, _merged(ranges)), opening

    def _read(self, row: int, text: str) -> tuple[Words, Ints]:
        """The words of a text, and their tokens, which are the last of the document's."""
        words, (tokens, _) = Words(text), self._index.tokens(np.array([row]))
        tokens = tokens[tokens != BREAK]
        return words, tokens[len(tokens) - len(words) :]

    def _words(self, words: Words, tokens: Ints) -> Iterator[_Found]:
        index = self._index
        number = self._numbers[index.form_stem[tokens]]
        if len(index.part_stems):
            first = index.part_bounds[tokens].astype(np.int64)
            sizes = index.part_bounds[tokens + 1] - first
            parts = self._numbers[index.part_stems[analysis.ranges(first, sizes)]]
            np.maximum.at(number, np.repeat(np.arange(len(tokens)), sizes), parts)
        places = np.flatnonzero(number >= 0)[:_MOST_MATCHES]
        for start, end, term in zip(
            *(column[places].tolist() for column in (words.start, words.end, number)), strict=True
        ):
            yield start, end, term, self._weights[term]

    def _quoted(self, words: Words, tokens: Ints) -> Iterator[_Found]:
        weight = sum(self._weights) + 1
        for number, phrase in enumerate(self._phrases, len(self._weights)):
            for place in phrase_starts(self._index.form_stem[tokens], phrase)[:_MOST_MATCHES].tolist():
                yield int(words.start[place]), int(words.end[place + len(phrase) - 1]), number, weight


def _merged(ranges: Iterable[Range]) -> list[Range]:
    merged: list[Range] = []
    for start, end in ranges:
        if merged and start <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged


def _best_start(found: Sequence[_Found]) -> int:
    """Where the first run of matches starts that fits in a snippet and holds the heaviest set of terms."""
    best, most, first, total = 0, 0.0, 0, 0.0
    inside: dict[int, int] = defaultdict(int)
    for last, (_, end, name, weight) in enumerate(found):
        total += 0 if inside[name] else weight
        inside[name] += 1
        while first < last and (end - found[first][0] > LENGTH - _BEFORE or inside[found[first][2]] > 1):
            _, _, name, weight = found[first]
            inside[name] -= 1
            total -= 0 if inside[name] else weight
            first += 1
        if total > most * 1.000001:
            best, most = found[first][0], total
    return best


def _window(text: str, words: Words, first: int) -> Range:
    """A snippet's range around its first match: from the start of its sentence if that is near, and of whole words."""
    earliest = max(0, min(first - _BEFORE, len(text) - LENGTH))
    openings = [at + len(mark) for mark in _SENTENCE_ENDS if (at := text.rfind(mark, earliest, first)) >= 0]
    if len(text) <= LENGTH or not (openings or earliest):
        start = 0
    else:
        start = max(openings) if openings else int(words.start[words.start.searchsorted(earliest)])
    if len(text) - start <= LENGTH:
        return start, len(text)
    last = words.end.searchsorted(start + LENGTH, "right") - 1
    return start, int(words.end[last]) if last >= 0 and words.end[last] > first else start + LENGTH
