"""Hashes of words and of their parts, computed for many words at once, and tables keyed by them.

Models know a word only by its hash. A text's hash is a polynomial over its code points, modulo 2**64, so that one
cumulative sum gives the hash of every prefix and suffix.
"""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from webfoot.lang.analysis import Flags, Ints, bounds_of

Hashes: TypeAlias = NDArray[np.uint64]

BASE = 0x9E3779B97F4A7C15
_MIXER = np.uint64(0xD6E8FEB86659FD93)
_HALF = np.uint64(32)
_VARIANTS = {"’": "'", "ʼ": "'", "‐": "-", "‑": "-", "\xad": "", "\u2060": "", "ﬁ": "fi", "ﬂ": "fl", "ﬀ": "ff"}


def normalised(forms: Sequence[str]) -> list[str]:
    r"""The forms with composed accents, plain apostrophes and hyphens, and no soft hyphens or ligatures.

    >>> normalised(["l’", "e\u0301te\u0301", "ﬁn"])
    ["l'", 'été', 'fin']
    """
    text = "\n".join(forms)
    for variant, plain in _VARIANTS.items():
        text = text.replace(variant, plain)
    plain_forms = unicodedata.normalize("NFC", text).split("\n")
    return plain_forms if all(plain_forms) else [new or old for new, old in zip(plain_forms, forms, strict=False)]


def code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le"), np.uint32)


def mix(hashes: Hashes, *salts: int | Ints | Flags) -> Hashes:
    """Hashes of the tuples (hash, salt, ...)."""
    for salt in salts:
        hashes = hashes * _MIXER + np.asarray(salt).astype(np.uint64)
        hashes = (hashes ^ (hashes >> _HALF)) * _MIXER
    return hashes


@lru_cache(maxsize=4)
def _powers(bits: int) -> Hashes:
    """The first 2**bits powers of the base, and of its inverse."""
    return np.cumprod(np.array([[BASE], [pow(BASE, -1, 1 << 64)]], np.uint64).repeat(1 << bits, axis=1), axis=1)


class Spellings:
    """A list of words whose parts can be hashed."""

    def __init__(self, words: Sequence[str]) -> None:
        self.sizes: Ints = np.fromiter(map(len, words), np.int64, len(words))
        self._bounds = bounds_of(self.sizes)
        points = code_points("".join(words))
        powers, self._inverses = _powers(len(points).bit_length())
        self._sums = np.zeros(len(points) + 1, np.uint64)
        np.cumsum(points * powers[: len(points)], out=self._sums[1:])

    def whole(self) -> Hashes:
        return self._between(self._bounds[:-1], self._bounds[1:])

    def prefix(self, size: int | Ints) -> Hashes:
        """The hash of the first `size` characters, or of all if there are fewer."""
        return self._between(self._bounds[:-1], self._bounds[:-1] + np.minimum(self.sizes, size))

    def suffix(self, size: int | Ints) -> Hashes:
        """The hash of the last `size` characters, or of all if there are fewer.

        >>> Spellings(["nation", "ion"]).suffix(3) == Spellings(["ion"]).whole()
        array([ True,  True])
        """
        return self._between(self._bounds[1:] - np.minimum(self.sizes, size), self._bounds[1:])

    def _between(self, start: Ints, end: Ints) -> Hashes:
        hashes: Hashes = (self._sums[end] - self._sums[start]) * self._inverses[start]
        return hashes


@dataclass(frozen=True)
class HashTable:
    """A map from mixed hashes to positive numbers. It keeps the upper half of each hash, sorted."""

    keys: NDArray[np.uint32]
    values: Ints

    @classmethod
    def of(cls, hashes: Hashes, values: Ints) -> Self:
        """Where keys collide, the first is kept."""
        keys, first = np.unique((hashes >> _HALF).astype(np.uint32), return_index=True)
        return cls(keys, values[first].astype(np.int32))

    def get(self, hashes: Hashes) -> Ints:
        """The value of each hash, or 0."""
        if not len(self.keys):
            return np.zeros(hashes.shape, np.int32)
        keys = (hashes >> _HALF).astype(np.uint32).ravel()
        places, last = self._starts.take(self._slots(keys)), len(self.keys) - 1
        behind = np.flatnonzero(self.keys.take(places) < keys)
        while len(behind := behind[places[behind] < last]):
            places[behind] += 1
            behind = behind[self.keys.take(places[behind]) < keys[behind]]
        return np.where(self.keys.take(places) == keys, self.values.take(places), 0).reshape(hashes.shape)

    def _slots(self, keys: NDArray[np.uint32]) -> Ints:
        """Mixed keys are spread evenly, so their top bits tell nearly where they are, sooner than a binary search."""
        return keys >> 32 - len(self.keys).bit_length()

    @cached_property
    def _starts(self) -> Ints:
        """For each slot, the place of the first key that is in it or in a later one."""
        sizes = np.bincount(self._slots(self.keys), minlength=1 << len(self.keys).bit_length())
        return np.minimum(bounds_of(sizes), len(self.keys) - 1).astype(np.int32)

    def first(self, choices: Sequence[Hashes]) -> Ints:
        """For each item, the value of the first of its `choices` of hash that the table holds, or 0."""
        found = self.get(choices[0])
        for hashes in choices[1:]:
            missing = np.flatnonzero(found == 0)
            found[missing] = self.get(hashes[missing])
        return found
