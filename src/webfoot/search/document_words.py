"""The words and noun phrases of a stored document, for feedback and refinements."""

import re
from collections.abc import Iterator, Mapping

import numpy as np

from webfoot.lang.analysis import Ints
from webfoot.lang.scripts import SENTENCE_BREAK
from webfoot.search.index import IndexedDocument
from webfoot.search.words import Words, stems

_MOST_CHARACTERS = 50_000
_SENTENCE_END = re.compile(SENTENCE_BREAK)


class DocumentWords:
    """The words of an indexed document's title and text, up to a limit that bounds the cost of a long one."""

    def __init__(self, document: IndexedDocument) -> None:
        self.lang, self._text = document.lang, f"{document.title or ''}\n{document.text}"[:_MOST_CHARACTERS]
        self._words = Words(self._text)
        self.stems = stems(document.lang).of(self._words.strings)
        self._phrase_lengths = np.frombuffer(document.phrase_lengths, np.uint8)[: len(self.stems)]

    def nouns(self) -> list[str]:
        """The stems of the nouns and adjectives."""
        return [self.stems[place] for place in np.flatnonzero(self._phrase_lengths & 1).tolist()]

    def phrases(self, markers: Mapping[str, int]) -> Iterator[tuple[tuple[str, ...], str]]:
        """Each noun phrase of several words, as its stems and as written.

        Sentences in another language are left out: the tagger takes their words for names. `markers` has 1 for the
        common words of the document's language, and -1 for those of others.
        """
        phrase_lengths = self._phrase_lengths.copy()
        phrase_lengths[self._foreign(markers)] = 0
        first, extra = np.nonzero(np.unpackbits(phrase_lengths[:, None], axis=1, bitorder="little")[:, 1:])
        start, end = self._words.start.tolist(), self._words.end.tolist()
        for begin, stop in zip(first.tolist(), (first + extra + 2).tolist(), strict=True):
            if stop < len(end) or (stop == len(end) and len(self._text) < _MOST_CHARACTERS):
                yield tuple(self.stems[begin:stop]), self._text[start[begin] : end[stop - 1]]

    def _foreign(self, markers: Mapping[str, int]) -> Ints:
        """The places of the words of those sentences in which other languages prevail."""
        sentence = np.searchsorted(
            [end.end() for end in _SENTENCE_END.finditer(self._text)], self._words.start, "right"
        )
        balance = np.bincount(sentence, [markers.get(word.lower(), 0) for word in self._words.strings])
        return np.flatnonzero(balance[sentence[: len(self._phrase_lengths)]] < 0)
