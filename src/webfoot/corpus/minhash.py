"""Sketches of a text, by which its near-duplicates are found without comparing every pair.

A text is the set of its runs of five words (shingles), each hashed to 64 bits. A sketch has 21 bands of 6 minima.
Two texts with a Jaccard similarity of 0.8 agree on a whole band with probability 0.998.
"""

import hashlib
import unicodedata
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from webfoot.lang.hashing import code_points, mix
from webfoot.lang.scripts import UNSPACED_RANGES

BANDS, ROWS = 21, 6
HASHES = BANDS * ROWS
_SHINGLE = 5
_SIZES = (HASHES, ROWS, _SHINGLE)
_ODD = np.frombuffer(hashlib.shake_128(b"webfoot").digest(8 * sum(_SIZES)), "<u8") | np.uint64(1)
_MULTIPLIERS, _BAND_WEIGHTS, _WORD_WEIGHTS = np.split(_ODD, np.cumsum(_SIZES[:-1]))
_PERMUTATIONS = _MULTIPLIERS[:, None].astype(np.uint32)
_BASE = 0x9E3779B5
_EMPTY = np.uint32(0xFFFFFFFF)
_WHOLE_WORD = np.uint32(1 << 31)
"""The bit of a character that is a word by itself."""

Hashes = NDArray[np.uint64]


def shingles(text: str) -> Hashes:
    """The hash of each run of five words, whatever their case and punctuation. A shorter text is one run."""
    words = _words(unicodedata.normalize("NFC", text)).astype(np.uint64)
    if len(words) < _SHINGLE:
        words = np.pad(words, (0, _SHINGLE - len(words)))
    return np.correlate(words, _WORD_WEIGHTS)


def _words(text: str) -> NDArray[np.uint32]:
    """The hash of each word: a polynomial over the values of its letters. A text of signs alone is one word."""
    codes = code_points(f" {text}")
    values = _letter_values().take(codes, mode="clip")
    is_letter = values > 0
    starts = ((is_letter[1:] > is_letter[:-1]) | (values[1:] >= _WHOLE_WORD)).nonzero()[0] + 1
    if not len(starts):
        values, starts = codes.copy(), np.zeros(1, np.intp)
    powers, inverses = _powers(max(len(codes).bit_length(), 16))
    values *= powers[: len(codes)]
    sums: NDArray[np.uint32] = np.add.reduceat(values, starts, dtype=np.uint32) * inverses.take(starts)
    return sums


@lru_cache(maxsize=1)
def _powers(bits: int) -> NDArray[np.uint32]:
    """The first 2**bits powers of the base, and of its inverse."""
    factors = np.array([[_BASE], [pow(_BASE, -1, 1 << 32)]], np.uint32)
    return np.cumprod(factors.repeat(1 << bits, axis=1), axis=1, dtype=np.uint32)


@cache
def _letter_values() -> NDArray[np.uint32]:
    """A random value for each letter or digit, the same in either case, and 0 for the rest of the first four planes."""
    characters = np.arange(4 << 16, dtype=np.uint32).view("U1")
    folded = np.arange(len(characters), dtype=np.uint64)
    cased = (np.strings.isupper(characters) | np.strings.istitle(characters)).nonzero()[0]
    folded[cased] = [ord(chr(code).lower()[0]) for code in cased.tolist()]
    folded[ord("ς")] = ord("σ")
    values: NDArray[np.uint32] = (mix(folded, 1) >> np.uint64(33)).astype(np.uint32) | np.uint32(1)
    for first, last in UNSPACED_RANGES:
        values[first : last + 1] |= _WHOLE_WORD
    values *= np.strings.isalnum(characters)
    return values


def shingle_set(text: str) -> Hashes:
    """The shingles in order, without repeats."""
    ordered = np.sort(shingles(text))
    return np.concatenate([ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]]])


def sketch(hashes: Hashes) -> NDArray[np.uint16]:
    """126 shingles that are drawn by their hashes, so that two texts agree on each as often as they are similar.

    The shingles are dealt into bins, and the smallest of each is drawn (one-permutation hashing). A bin that stays
    empty draws among all of them, under a permutation of its own. 16 bits are enough to tell a draw from another.
    """
    values = (hashes >> np.uint64(32)).astype(np.uint32)
    minima = np.full(HASHES, _EMPTY)
    np.minimum.at(minima, (values % np.uint32(HASHES)).astype(np.intp), values)
    if len(empty := (minima == _EMPTY).nonzero()[0]):
        minima[empty] = (_PERMUTATIONS[empty] * values).min(axis=1)
    return minima.astype(np.uint16)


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
