"""Sketches of a text, by which its near-duplicates are found without comparing every pair.

A text is the set of its runs of five words (shingles), each hashed to 64 bits. A sketch has 21 bands of 6 minima.
Two texts with a Jaccard similarity of 0.8 agree on a whole band with probability 0.998.
"""

import hashlib
import unicodedata
from functools import cache

import numpy as np
from numpy.typing import NDArray

from webfoot.lang.scripts import UNSPACED_RANGES

BANDS, ROWS = 21, 6
HASHES = BANDS * ROWS
_SHINGLE = 5
_CHUNK = 2048
_LETTERS = 32
"""The places in a word that have a weight of their own. Past them the weights repeat."""
_OTHER, _LETTER, _WHOLE_WORD = range(3)
_SIZES = (HASHES, ROWS, _SHINGLE, _LETTERS)
_ODD = np.frombuffer(hashlib.shake_128(b"webfoot").digest(8 * sum(_SIZES)), "<u8") | np.uint64(1)
_MULTIPLIERS, _BAND_WEIGHTS, _WORD_WEIGHTS, _LETTER_WEIGHTS = np.split(_ODD, np.cumsum(_SIZES[:-1]))
_PERMUTATIONS = _MULTIPLIERS[:, None].astype(np.uint32)

Hashes = NDArray[np.uint64]


def shingles(text: str) -> Hashes:
    """The hash of each run of five words, whatever their case and punctuation. A shorter text is one run."""
    words = _words(unicodedata.normalize("NFC", text).lower())
    if len(words) < _SHINGLE:
        words = np.pad(words, (0, _SHINGLE - len(words)))
    return np.correlate(words, _WORD_WEIGHTS)


def _words(text: str) -> Hashes:
    """The hash of each word. A text of signs alone is one word."""
    codes = np.frombuffer(f" {text}".encode("utf-32-le"), "<u4")
    sorts = _sorts().take(codes, mode="clip")
    opens = np.append(False, (sorts[1:] == _WHOLE_WORD) | ((sorts[1:] == _LETTER) & (sorts[:-1] != _LETTER)))
    if opens.any():
        kept = sorts != _OTHER
        codes, starts = codes[kept], opens[kept].nonzero()[0]
    else:
        starts = np.zeros(1, np.intp)
    places = np.arange(len(codes)) - starts.repeat(np.diff(starts, append=len(codes)))
    sums: Hashes = np.add.reduceat(codes * _LETTER_WEIGHTS.take(places & (_LETTERS - 1)), starts)
    return sums ^ (sums >> np.uint64(29))


@cache
def _sorts() -> NDArray[np.uint8]:
    """For each character of the first four planes, which hold all letters and digits, its part in a word."""
    sorts: NDArray[np.uint8] = np.strings.isalnum(np.arange(4 << 16, dtype=np.uint32).view("U1")).astype(np.uint8)
    for first, last in UNSPACED_RANGES:  # Each of their characters counts as a word.
        sorts[first : last + 1] *= _WHOLE_WORD
    return sorts


def shingle_set(text: str) -> Hashes:
    """The shingles in order, without repeats."""
    return np.unique(shingles(text))


def sketch(hashes: Hashes) -> NDArray[np.uint16]:
    """The smallest shingle under each of 126 permutations. Its last 16 bits are enough to tell it from another."""
    values = (hashes >> np.uint64(32)).astype(np.uint32)
    minima = [(_PERMUTATIONS * values[at : at + _CHUNK]).min(axis=1) for at in range(0, len(values), _CHUNK)]
    smallest: NDArray[np.uint16] = np.min(minima, axis=0).astype(np.uint16)
    return smallest


def band_keys(sketches: NDArray[np.uint16], band: int) -> Hashes:
    """For each row of `sketches`, one number that stands for its minima in `band`."""
    keys: Hashes = (sketches[:, band * ROWS : (band + 1) * ROWS] * _BAND_WEIGHTS).sum(axis=1, dtype=np.uint64)
    return keys


def jaccard(first: Hashes, second: Hashes) -> float:
    """The exact similarity of two results of `shingle_set`.

    >>> jaccard(shingle_set("a b c d e f g h"), shingle_set("A, b c d e f g"))
    0.75
    """
    shared = len(np.intersect1d(first, second, assume_unique=True))
    return shared / (len(first) + len(second) - shared)
