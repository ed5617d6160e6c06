"""Cutting text into the words of the search index. It needs no tagger, and works alike in every language.

A word is a run of letters and digits, in any language, so "l'eau", "porte-monnaie" and "3.5" are two words each.
In a script that is written without spaces, every character is a word.
"""

import unicodedata
from functools import cached_property

import numpy as np
import regex

from webfoot.lang.analysis import Ints, bounds_of
from webfoot.lang.scripts import UNSPACED

_UNSEEN, _GAP, _LETTER, _MARK, _SIGN = range(5)
_PATTERNS = {
    _MARK: regex.compile(r"[\p{M}\xad\u200c\u200d\u2060\uff9e\uff9f\u1160-\u11ff]"),
    _SIGN: regex.compile(rf"(?=[\p{{L}}\p{{Nl}}])[{UNSPACED}\p{{Hangul}}]"),
    _LETTER: regex.compile(r"(?!ʼ)[\p{L}\p{N}]"),
}
_kind_of_point = np.zeros(0x110000, np.uint8)

# The breve of "й" stays: it makes another letter, on which Russian endings depend.
_ACCENTS = regex.compile(r"(?!(?<=и)\u0306)[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0640\ufe00-\ufe0f\p{Cf}\s]")
_LETTERS = str.maketrans({"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d", "ı": "i"})


class Words:
    """The words of several texts, end to end, found without a loop over either.

    Word w is the characters `start[w]:end[w]` of the texts joined by line feeds. Text t holds the words
    `bounds[t]:bounds[t + 1]`.

    >>> Words("L'été, porte-monnaie", "東京 2020").strings
    ['L', 'été', 'porte', 'monnaie', '東', '京', '2020']
    """

    def __init__(self, *texts: str) -> None:
        self._texts = texts
        self._points = np.frombuffer("\n".join(["", *texts, ""]).encode("utf-32-le", "replace"), np.uint32)
        kind = bases = _kinds(self._points)
        if len(marks := (kind == _MARK).nonzero()[0]):  # A mark is of the kind of the character that bears it.
            bases = kind.copy()
            bases[marks] = kind[np.maximum.accumulate(np.where(kind[marks - 1] == _MARK, 0, marks - 1))]
        self._inside = inside = bases != _GAP
        cut = (bases[1:] != bases[:-1]) | (kind[1:] == _SIGN)
        self.start, self.end = (cut & inside[1:]).nonzero()[0], (cut & inside[:-1]).nonzero()[0]

    def __len__(self) -> int:
        return len(self.start)

    @cached_property
    def spaced(self) -> str:
        """The words with spaces between them, and nothing else."""
        spaced = np.where(self._inside, self._points, np.uint32(ord(" ")))[1:]
        if len(touching := self.start[self._inside[self.start]]):
            spaced = np.insert(spaced, touching, ord(" "))
        return spaced.tobytes().decode("utf-32-le")

    @cached_property
    def strings(self) -> list[str]:
        return self.spaced.split()

    @cached_property
    def bounds(self) -> Ints:
        return np.searchsorted(self.start, bounds_of(np.array([len(text) + 1 for text in self._texts], np.int64)))

    @cached_property
    def breaks(self) -> Ints:
        """The words that begin a line."""
        breaks = np.searchsorted(self.start, np.flatnonzero(self._points == ord("\n")))
        return breaks[np.diff(breaks, append=len(self)) > 0]


def _kinds(points: Ints) -> Ints:
    kind = _kind_of_point.take(points)
    if kind.all():
        return kind
    for point in np.unique(points[kind == _UNSEEN]).tolist():
        _kind_of_point[point] = next((one for one, pattern in _PATTERNS.items() if pattern.match(chr(point))), _GAP)
    return _kind_of_point.take(points)


def fold(word: str) -> str:
    """The word in lower case, without accents or ligatures.

    >>> fold("Œuvré"), fold("STRAẞE"), fold("ＡＢＣ"), fold("Новый")
    ('oeuvre', 'strasse', 'abc', 'новый')
    """
    if word.isascii():
        return word.lower()
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", word).casefold())
    return unicodedata.normalize("NFC", bare).translate(_LETTERS)
