"""What the tagger sees of a word: its spelling, its shape, and what the dictionary says of it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from webfoot.lang.analysis import Ints
from webfoot.lang.hashing import Hashes, HashTable, Spellings, code_points, mix

# The lengths at which the last part of an unknown compound is looked for, longest first.
_TAILS = range(12, 3, -1)


@dataclass(frozen=True, slots=True)
class Dictionary:
    """Sorts lower-case forms into classes. Row c of `traits` holds the hashed traits of class c; 0 is unknown."""

    classes: HashTable
    traits: NDArray[np.uint32]

    def lookup(self, words: Spellings) -> Ints:
        return self.classes.get(mix(words.whole(), 0))

    def guess(self, words: Spellings) -> Ints:
        """The class of the longest known word that ends each word: that of "turbine" for "microturbine"."""
        return self.classes.first([mix(words.suffix(size), 0) for size in _TAILS])

    def last_part(self, words: Spellings, longest: int = _TAILS[0]) -> Ints:
        """For each unknown word, the length of the longest known word of five letters or more that ends it; else 0."""
        sizes, unknown = np.zeros(len(words.sizes), np.int64), self.lookup(words) == 0
        for size in range(5, longest + 1):
            sizes[unknown & (words.sizes >= size + 3) & (self.classes.get(mix(words.suffix(size), 0)) > 0)] = size
        return sizes


def _kind(sign: str) -> str:
    return "X" if sign.isupper() else "x" if sign.isalpha() else "9" if sign.isdigit() else sign


def shapes(forms: Sequence[str]) -> Spellings:
    """The pattern of capitals, small letters, digits and signs in each form: "Xxx-99" for "Covid-19"."""
    points = code_points("\n".join([*forms, ""]))
    kinds = np.zeros(points.max(initial=0) + 1, np.uint32)
    kinds[points] = 1
    signs = np.flatnonzero(kinds)
    kinds[signs] = [ord(_kind(chr(point))) for point in signs.tolist()]
    kinds = kinds.take(points)
    repeated = np.zeros(len(kinds), bool)  # Of a run of one kind, two stay.
    repeated[2:] = (kinds[2:] == kinds[1:-1]) & (kinds[2:] == kinds[:-2]) & (kinds[2:] != ord("\n"))
    return Spellings(kinds[~repeated].tobytes().decode("utf-32-le").split("\n")[:-1])


def features(forms: Sequence[str], dictionary: Dictionary) -> Hashes:
    """A row of hashed features for each normalised form. The first is the form itself, in lower case."""
    words, shape = Spellings([form.lower() for form in forms]), shapes(forms)
    known = dictionary.lookup(words)
    traits = dictionary.traits[np.where(known, known, dictionary.guess(words))].astype(np.uint64)
    case = shape.prefix(2)
    columns = [
        words.whole(),
        *(words.suffix(size) for size in (1, 2, 3, 4)),
        words.prefix(3),
        shape.prefix(8),
        mix(case, np.minimum(words.sizes, 8), known > 0),
        mix(case, traits[:, 0], known > 0),
        *(mix(trait, known > 0) for trait in traits.T),
    ]
    return mix(np.stack(columns, axis=1), np.arange(len(columns)), 0)
