"""Words and phrases as 64-bit keys that ignore case, hyphens and spaces, so that counting builds no strings.

The key of a sequence is the hash of its folded words written as one: "Wind farm", "wind-farm" and "windfarm" agree.
"""

import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from webfoot.lang.analysis import Ints, bounds_of
from webfoot.lang.hashing import Hashes, Spellings, mix, normalised

_BASE = Spellings(["\0\1"]).whole()[0]
_OPENING = 3
_BUCKET = np.uint64(0xFFFF << 48)
_SEPARATORS = re.compile(r"-|[^\S\n]")


def folded(strings: Sequence[str]) -> list[str]:
    """Lower case without hyphens or spaces. An initial "é" loses its accent, as French capitals often do.

    >>> folded(["Main-d’œuvre", "Energie", "énergie"])
    ["maind'oeuvre", 'energie', 'energie']
    """
    text = _SEPARATORS.sub("", "\n".join(["", *normalised(strings)]).lower())
    return text.replace("œ", "oe").replace("\né", "\ne").split("\n")[1:]


def in_language(hashes: Hashes, lang: str) -> Hashes:
    """Keys that differ between languages, since "pain" is not one word in French and in English."""
    return mix(hashes, zlib.crc32(lang.encode()))


def chained(hashes: Hashes, lengths: Ints, sizes: Ints) -> Hashes:
    """The hash of each run of `sizes` pieces, given the hash and the length of each piece. No run is empty."""
    return _summed(hashes, _offsets(lengths, sizes), sizes)


@dataclass(frozen=True, slots=True)
class Keys:
    """A list of folded words. Methods take runs of them, as `items` (indexes, end to end) and `sizes`.

    The item -1 is the empty word.
    """

    hashes: Hashes
    lengths: Ints
    _spellings: Spellings

    @classmethod
    def of(cls, strings: Sequence[str]) -> Self:
        spellings = Spellings([*folded(strings), ""])
        return cls(spellings.whole(), spellings.sizes, spellings)

    def joined(self, items: Ints, sizes: Ints) -> Hashes:
        """
        >>> one, other = Keys.of(["wind", "farm", "Windfarm"]).joined(np.arange(3), np.array([2, 1]))
        >>> bool(one == other)
        True
        """
        return chained(self.hashes[items], self.lengths[items], sizes)

    def bucketed(self, items: Ints, sizes: Ints, lang: str) -> Hashes:
        """Keys whose top 16 bits depend on the first three letters alone.

        Work is split by ranges of keys. Two readings of one spelling ("éolien", "éolienne") thus meet in one range.
        """
        offsets = _offsets(self.lengths[items], sizes)
        prefixes = np.stack([self._spellings.prefix(size) for size in range(_OPENING + 1)])
        opening = _summed(prefixes[np.maximum(_OPENING - offsets, 0), items], offsets, sizes)
        whole = _summed(self.hashes[items], offsets, sizes)
        return in_bucket(in_language(whole, lang), in_language(opening, lang))


def in_bucket(hashes: Hashes, keys: Hashes) -> Hashes:
    """The hashes, moved to the buckets of `keys`."""
    return keys & _BUCKET | hashes & ~_BUCKET


def _offsets(lengths: Ints, sizes: Ints) -> Ints:
    starts = bounds_of(lengths)[:-1]
    return starts - np.repeat(starts[bounds_of(sizes)[:-1]], sizes)


def _summed(hashes: Hashes, offsets: Ints, sizes: Ints) -> Hashes:
    powers = np.full(offsets.max(initial=0) + 1, _BASE, np.uint64)
    powers[0] = 1
    return np.add.reduceat(hashes * np.cumprod(powers)[offsets], bounds_of(sizes)[:-1])
