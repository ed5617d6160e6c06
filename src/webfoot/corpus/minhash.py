"""Sketches of a text, by which its near-duplicates are found without comparing every pair.

A text is the set of its runs of five words (shingles), each hashed to 64 bits. A sketch has 21 bands of 6 minima.
Two texts with a Jaccard similarity of 0.8 agree on a whole band with probability 0.998.
"""

import hashlib
import re
import unicodedata
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

BANDS, ROWS = 21, 6
HASHES = BANDS * ROWS
_SHINGLE = 5
_CHUNK = 2048

_UNSPACED = re.compile("([\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff])")
"""Thai, kana and ideographs: each character counts as a word."""
_WORD = re.compile(r"\w+")
_ODD = np.frombuffer(hashlib.shake_128(b"webfoot").digest(8 * (HASHES + ROWS + _SHINGLE)), "<u8") | np.uint64(1)
_PERMUTATIONS = _ODD[:HASHES, None].astype(np.uint32)
_BAND_WEIGHTS = _ODD[HASHES : HASHES + ROWS]
_WORD_WEIGHTS = _ODD[HASHES + ROWS :]

Hashes = NDArray[np.uint64]


def shingles(text: str) -> Hashes:
    """The hash of each run of five words, whatever their case and punctuation. A shorter text is one run."""
    text = _UNSPACED.sub(r" \1 ", unicodedata.normalize("NFC", text).lower())
    words = " ".join(_WORD.findall(text)).encode().split() or [text.encode()]
    codes = np.zeros(max(len(words), _SHINGLE), np.uint64)
    codes[: len(words)] = np.fromiter(map(crc32, words), np.uint64, len(words))
    count = len(codes) - _SHINGLE + 1
    hashes = np.zeros(count, np.uint64)
    for offset, weight in enumerate(_WORD_WEIGHTS):
        hashes += codes[offset : offset + count] * weight
    return hashes


def shingle_set(text: str) -> Hashes:
    """The shingles in order, without repeats."""
    return np.unique(shingles(text))


def sketch(hashes: Hashes) -> NDArray[np.uint32]:
    """The smallest shingle under each of 126 permutations."""
    values = (hashes >> np.uint64(32)).astype(np.uint32)
    minima = [(_PERMUTATIONS * values[at : at + _CHUNK]).min(axis=1) for at in range(0, len(values), _CHUNK)]
    smallest: NDArray[np.uint32] = np.min(minima, axis=0)
    return smallest


def band_keys(sketches: NDArray[np.uint32], band: int) -> Hashes:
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
