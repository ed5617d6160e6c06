"""Words and their stems: what a query and a document must share in order to match.

A word is a run of letters and digits, in any language, so "l'eau", "porte-monnaie" and "3.5" are two words each.
In a script that is written without spaces, every character is a word.
"""

import threading
import unicodedata
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache

import numpy as np
import regex
import Stemmer

from webfoot.lang.analysis import Analysis, Ints, bounds_of, owners
from webfoot.lang.facts import facts
from webfoot.lang.scripts import UNSPACED

LONGEST = 64
"""Characters of a word that count."""
_MOST_REMEMBERED = 100_000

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
    def strings(self) -> list[str]:
        spaced = np.where(self._inside, self._points, np.uint32(ord(" ")))[1:]
        if len(touching := self.start[self._inside[self.start]]):
            spaced = np.insert(spaced, touching, ord(" "))
        return spaced.tobytes().decode("utf-32-le").split()

    @cached_property
    def bounds(self) -> Ints:
        return np.searchsorted(self.start, self._origins)

    @cached_property
    def breaks(self) -> Ints:
        """The words that begin a line."""
        breaks = np.unique(np.searchsorted(self.start, np.flatnonzero(self._points == ord("\n"))))
        return breaks[breaks < len(self)]

    def covering(self, analysis: Analysis) -> tuple[Ints, Ints]:
        """For each token of an analysis of the same texts, the words `first:stop` that begin in it."""
        origins = self._origins[owners(analysis.documents)]
        return self._begun[origins + analysis.start], self._begun[origins + analysis.end]

    @cached_property
    def _origins(self) -> Ints:
        return bounds_of(np.array([len(text) + 1 for text in self._texts], np.int64))

    @cached_property
    def _begun(self) -> Ints:
        """How many words begin before each character."""
        steps = np.diff(np.concatenate([[-1], self.start, [len(self._points)]]))
        return np.repeat(np.arange(len(self) + 1, dtype=np.int32), steps)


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


class TermTable(dict[str, str]):
    """Maps the words of one language to terms of the index: the language's code, and the word as `reduce` leaves it."""

    def __init__(self, lang: str, reduce: Callable[[str], str]) -> None:
        self._lang, self._reduce, self._lock = lang, reduce, threading.Lock()

    def __missing__(self, word: str) -> str:
        if len(self) > _MOST_REMEMBERED:
            self.clear()
        with self._lock:  # A stemmer has state.
            self[word] = term = f"{self._lang}:{self._reduce(fold(word[:LONGEST]))}"
        return term

    def of(self, words: Sequence[str]) -> list[str]:
        return list(map(self.__getitem__, words))


@lru_cache(maxsize=64)
def stems(lang: str) -> TermTable:
    """Snowball stems, if the language has them. Accents go first, so that a word has one stem however it is typed.

    >>> stems("fr").of(["Éoliennes", "eolienne", "évaluées", "evaluer"]), stems("unknown")["Cats"]
    (['fr:eolien', 'fr:eolien', 'fr:evalu', 'fr:evalu'], 'unknown:cats')
    """
    try:
        stem = Stemmer.Stemmer({"nb": "no", "nn": "no"}.get(lang, lang), 0).stemWord
    except KeyError:
        return forms(lang)
    endings = facts(lang).get("accented_endings", "").split()  # Their accents are put back for the stemmer.
    accented = {fold(ending): ending for ending in sorted(endings, key=len, reverse=True)}
    bare = tuple(accented)

    def reduce(word: str) -> str:
        if word[2:].endswith(bare):
            ending = next(filter(word[2:].endswith, bare))
            word = word.removesuffix(ending) + accented[ending]
        return fold(stem(word))

    return TermTable(lang, reduce)


@lru_cache(maxsize=64)
def forms(lang: str) -> TermTable:
    """Whole words, folded."""
    return TermTable(lang, str)
