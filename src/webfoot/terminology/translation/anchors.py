"""Anchors: the numbers, names and cognates that a text shares with its translation."""

import unicodedata
from functools import lru_cache

import regex

_WORD = regex.compile(r"\d+|[\p{Latin}\p{Cyrillic}\p{Greek}\p{M}]{3,}")
_STEM = 5
_SPELLED_ALIKE = str.maketrans("kzy", "csi")


def anchors(text: str) -> set[str]:
    """The numbers of a text, and the starts of its words.

    >>> sorted(anchors("La sécurité du système 12") & anchors("System security in 12 steps"))
    ['12', 'secur', 'siste']
    """
    return set(map(anchor, _WORD.findall(text)))


@lru_cache(maxsize=1 << 16)
def anchor(word: str) -> str:
    """A number as it is, or the start of a word without its case and accents."""
    letters = (sign for sign in unicodedata.normalize("NFD", word.lower()) if not unicodedata.combining(sign))
    return word if word.isdigit() else "".join(letters).translate(_SPELLED_ALIKE)[:_STEM]
