"""Words and phrases as 64-bit keys that ignore case, hyphens and spaces, so that counting builds no strings.

The key of a sequence is the hash of its folded words written as one: "Wind farm", "wind-farm" and "windfarm" agree.
"""

import re
import unicodedata
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from webfoot.lang.analysis import Analysis, Ints, bounds_of, ranges, tagged
from webfoot.lang.hashing import BASE, Hashes, Spellings, mix, normalised

BUCKETS = 1 << 16
_OPENING = 4
_BUCKET = np.uint64(BUCKETS - 1 << 48)
_UNSTABLE = re.compile("[s\u0300-\u036f]")
_FOLDS = {"-": "", " ": "", "\xa0": "", "\u202f": "", "œ": "oe", "ё": "е", "\né": "\ne"}


def folded(strings: Sequence[str]) -> list[str]:
    """Lower case without hyphens or spaces. An initial "é" loses its accent, as French capitals often do.

    >>> folded(["Main-d’œuvre", "Energie", "énergie"])
    ["maind'oeuvre", 'energie', 'energie']
    """
    return _without_separators(lowered(strings))


def lowered(strings: Sequence[str]) -> list[str]:
    return normalised("\n".join(strings).lower().split("\n")) if strings else []


def _without_separators(lower: Sequence[str]) -> list[str]:
    text = "\n".join(["", *lower])
    for old, new in _FOLDS.items():
        text = text.replace(old, new)
    return text.split("\n")[1:]


def in_language(hashes: Hashes, lang: str) -> Hashes:
    """Keys that differ between languages, since "pain" is not one word in French and in English."""
    return mix(hashes, zlib.crc32(lang.encode()))


def chained(hashes: Hashes, sizes: Ints) -> Hashes:
    """The hash of each run of `sizes` hashes, along the last axis. No run is empty."""
    return _summed(hashes, ranges(np.zeros_like(sizes), sizes), sizes)


@dataclass(frozen=True, slots=True)
class WordKeys:
    """A list of folded words. Methods take runs of them, as `items` (indexes, end to end) and `sizes`.

    The item -1 is the empty word.
    """

    lower: list[str]
    """The words in lower case, not yet folded."""
    hashes: Hashes
    lengths: Ints

    @classmethod
    def of(cls, strings: Sequence[str]) -> Self:
        lower = lowered(strings)
        spellings = Spellings([*_without_separators(lower), ""])
        return cls(lower, spellings.whole(), spellings.sizes)

    def joined(self, items: Ints, sizes: Ints) -> Hashes:
        """
        >>> one, other = WordKeys.of(["wind", "farm", "Windfarm"]).joined(np.arange(3), np.array([2, 1]))
        >>> bool(one == other)
        True
        """
        return _summed(self.hashes[items], _offsets(self.lengths[items], sizes), sizes)

    def bucketed(self, items: Ints, sizes: Ints, lang: str) -> Hashes:
        """Keys whose top 16 bits depend on the first four letters alone, without accents and without any s.

        Work is split by ranges of keys. Two readings of one spelling ("éolien", "éolienne"; "log", "logs") thus
        meet in one range.
        """
        bare = _UNSTABLE.sub("", unicodedata.normalize("NFD", "\n".join([*_without_separators(self.lower), ""])))
        spellings = Spellings(bare.split("\n"))
        offsets = _offsets(spellings.sizes[items], sizes)
        prefixes = np.stack([spellings.prefix(size) for size in range(_OPENING + 1)])
        opening = _summed(prefixes[np.maximum(_OPENING - offsets, 0), items], offsets, sizes)
        return in_bucket(in_language(self.joined(items, sizes), lang), in_language(opening, lang))


def in_bucket(hashes: Hashes, keys: Hashes) -> Hashes:
    """The hashes, moved to the buckets of `keys`."""
    return keys & _BUCKET | hashes & ~_BUCKET


def _offsets(lengths: Ints, sizes: Ints) -> Ints:
    starts = bounds_of(lengths)[:-1]
    return starts - np.repeat(starts[bounds_of(sizes)[:-1]], sizes)


def _summed(hashes: Hashes, offsets: Ints, sizes: Ints) -> Hashes:
    powers = np.full(offsets.max(initial=0) + 1, BASE, np.uint64)
    powers[0] = 1
    return np.add.reduceat(hashes * np.cumprod(powers)[offsets], bounds_of(sizes)[:-1], axis=-1)


def telling_lemmas(analysis: Analysis) -> Ints:
    """Each token's lemma, or -1 for a determiner after a preposition: "taux de la TVA" is "taux de TVA"."""
    after_preposition = np.roll(tagged(analysis.tag, "ADP"), 1)
    after_preposition[analysis.sentences[:-1]] = False
    return np.where(tagged(analysis.tag, "DET") & after_preposition, -1, analysis.lemma)
