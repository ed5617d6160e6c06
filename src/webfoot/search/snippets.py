"""The passage of a document that shows best why it matches."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise

import numpy as np

from webfoot.lang.scripts import FULL_WIDTH_ENDS, SPACED_ENDS
from webfoot.search.entries import stem_hash
from webfoot.search.index import IndexedDocument
from webfoot.search.query import SearchQuery
from webfoot.search.words import TermTable, Words, stems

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


_Found = tuple[int, int, str, float]
"""A match's range of characters, the term or phrase that it matches, and the weight of that."""


class Highlighter:
    """Makes the snippets of one query."""

    def __init__(self, query: SearchQuery) -> None:
        self._weights = query.stem_weights()
        self._phrases = [stems for phrase in query.phrases for stems in phrase]
        self._phrase_weight = sum(self._weights.values()) + 1
        self._wanted = np.zeros(256, bool)
        self._wanted[list(map(stem_hash, self._weights))] = True

    def snippet(self, document: IndexedDocument) -> Snippet:
        text = document.text or document.title or ""
        words = Words(text)
        stem_hashes = document.stem_hashes[len(document.stem_hashes) - len(words) :]
        terms = stems(document.lang)
        found = sorted([*self._words(text, words, stem_hashes, terms), *self._quoted(text, words, stem_hashes, terms)])
        start, end = _window(text, words, _best_start(found))
        before, after = "… " * (start > 0 and text[start - 1] != "\n"), " …" * (end < len(text))
        shift = len(before) - start
        ranges = ((first + shift, min(last, end) + shift) for first, last, _, _ in found if start <= first < end)
        return Snippet(before + text[start:end].replace("\n", " ") + after, _merged(ranges))

    def _words(self, text: str, words: Words, stem_hashes: bytes, terms: TermTable) -> Iterator[_Found]:
        places = self._wanted.take(np.frombuffer(stem_hashes, np.uint8)).nonzero()[0][:_MOST_MATCHES]
        for start, end in zip(words.start[places].tolist(), words.end[places].tolist(), strict=True):
            if (term := terms[text[start:end]]) in self._weights:
                yield start, end, term, self._weights[term]

    def _quoted(self, text: str, words: Words, stem_hashes: bytes, terms: TermTable) -> Iterator[_Found]:
        for phrase in self._phrases:
            for match in islice(re.finditer(re.escape(bytes(map(stem_hash, phrase))), stem_hashes), _MOST_MATCHES):
                starts, ends = (edges[match.start() : match.end()].tolist() for edges in (words.start, words.end))
                if [terms[text[start:end]] for start, end in zip(starts, ends, strict=True)] == list(phrase):
                    yield starts[0], ends[-1], " ".join(phrase), self._phrase_weight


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
    inside: dict[str, int] = defaultdict(int)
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
