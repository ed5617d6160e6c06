"""The gender of a noun and the number of its forms, each told by the longest telling ending of the word."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from webfoot.lang.analysis import Ints
from webfoot.lang.facts import DATA, languages_with
from webfoot.lang.hashing import Hashes, HashTable, Spellings, mix
from webfoot.lang.model import unpacked

GENDERS = (None, "masculine", "feminine", "neuter", "common", None)
"""By number. 0 is unknown, and the last is that of a noun without a singular."""
NO_SINGULAR = len(GENDERS) - 1
SINGULAR, NOMINATIVE_PLURAL, OTHER_PLURAL = 1, 2, 3
_LONGEST_ENDING = 10


@dataclass(frozen=True, slots=True)
class Nouns:
    """Words are in lower case. A table gives 0 where the language has no data."""

    genders: HashTable
    numbers: HashTable

    def gender(self, lemmas: Sequence[str]) -> Ints:
        return self.genders.first(ending_keys(Spellings(lemmas), 0))

    def number(self, forms: Sequence[str], genders: Ints) -> Ints:
        """For forms that are not their lemma. Only languages that decline their nouns have this table."""
        return self.numbers.first(ending_keys(Spellings(forms), genders))


def ending_keys(words: Spellings, salt: Ints | int) -> list[Hashes]:
    """The keys under which each word is looked for: the whole, then ever shorter endings."""
    return [mix(words.whole(), salt, -1), *(mix(words.suffix(n), salt, n) for n in range(_LONGEST_ENDING, -1, -1))]


@cache
def nouns_of(lang: str) -> Nouns:
    """
    >>> [GENDERS[gender] for gender in nouns_of("de").gender(["quellpaket", "verwaltung"])]
    ['neuter', 'feminine']
    """
    if lang not in languages_with("nouns.npz"):
        return Nouns(*[HashTable.of(np.zeros(0, np.uint64), np.zeros(0, np.int32))] * 2)
    with np.load(DATA / lang / "nouns.npz") as arrays:
        return Nouns(*(unpacked(name, HashTable, arrays) for name in ("genders", "numbers")))
