"""The passage of a document that shows best why it matches."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import compress, count, pairwise

import numpy as np

from webfoot.search.query import Query
from webfoot.search.words import Words, find_words, stems

LENGTH = 240
"""Characters, at most, without the ellipses."""
_BEFORE = 60
_MOST_MATCHES = 2000
_SENTENCE_ENDS = ("\n", ". ", "? ", "! ", "。")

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


def snippet(text: str, lang: str, query: Query) -> Snippet:
    words = find_words([text])
    found = _matches(stems(lang).of(words.strings), words, query)
    shown = _best_run(found)
    start, end = _window(text, words, (shown[0][0], shown[-1][1]) if shown else (0, 0))
    before, after = "… " * (start > 0 and text[start - 1] != "\n"), " …" * (end < len(text))
    shift = len(before) - start
    highlights: list[Range] = []
    for first, last, _, _ in found:
        if start <= first < end:
            if highlights and first + shift <= highlights[-1][1]:
                first = highlights[-1][0] - shift
                last = max(last, highlights.pop()[1] - shift)
            highlights.append((first + shift, min(last, end) + shift))
    return Snippet(before + text[start:end].replace("\n", " ") + after, highlights)


_Found = tuple[int, int, object, float]
"""A match's range of characters, what it matches, and the weight of that."""


def _matches(terms: list[str], words: Words, query: Query) -> list[_Found]:
    weights = query.stem_weights()
    phrases = [list(stems) for phrase in query.phrases for stems in phrase]
    wanted, top = {*weights, *(phrase[0] for phrase in phrases)}, sum(weights.values()) + 1
    found: list[_Found] = []
    seen = Counter[object]()
    for place in compress(count(), map(wanted.__contains__, terms)):
        term = terms[place]
        here = [(1, term, weights[term])] if term in weights else []
        here += [(len(one), " ".join(one), top) for one in phrases if terms[place : place + len(one)] == one]
        for size, name, weight in here:
            seen[name] += 1
            if seen[name] <= _MOST_MATCHES:
                found.append((int(words.start[place]), int(words.end[place + size - 1]), name, weight))
    return found


def _best_run(found: list[_Found]) -> list[_Found]:
    """The first run of matches that fits in a snippet and holds the heaviest set of terms."""
    best, most, stop, total = (0, 0), 0.0, 0, 0.0
    inside = Counter[object]()
    for first, (start, _, name, weight) in enumerate(found):
        while stop == first or (stop < len(found) and found[stop][1] - start <= LENGTH - _BEFORE):
            inside[found[stop][2]] += 1
            total += found[stop][3] * (inside[found[stop][2]] == 1)
            stop += 1
        if total > most * 1.000001:
            best, most = (first, stop), total
        inside[name] -= 1
        total -= weight * (inside[name] == 0)
    return found[best[0] : best[1]]


def _window(text: str, words: Words, core: Range) -> Range:
    """Widen a range to a snippet's length, from the start of its sentence if that is near, and never inside a word."""
    earliest = max(0, min(core[0] - _BEFORE, len(text) - LENGTH))
    openings = [at + len(mark) for mark in _SENTENCE_ENDS if (at := text.rfind(mark, earliest, core[0])) >= 0]
    if len(text) <= LENGTH or not (openings or earliest):
        start = 0
    else:
        start = max(openings) if openings else int(words.start[np.searchsorted(words.start, earliest)])
    if len(text) - start <= LENGTH:
        return start, len(text)
    last = np.searchsorted(words.end, start + LENGTH, "right") - 1
    return start, int(words.end[last]) if last >= 0 and words.end[last] > max(start, core[0]) else start + LENGTH
