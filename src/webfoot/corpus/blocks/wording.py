"""The characters and words of a page's blocks, counted in arrays and alike for every language."""

import unicodedata
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from webfoot.corpus.blocks.outline import Integers, Reals

WORD_BITS = 18
LOWER, UPPER, DIGIT, IDEOGRAPH, SYMBOL, STOP, COMMA, COLON, QUOTE, SEPARATOR, ELLIPSIS, SPACE, BREAK = range(13)
SORTS = 13

_PUNCTUATION = {
    STOP: ".!?。！？।؟",
    COMMA: ",;，、；،",
    COLON: ":：",
    QUOTE: "\"'“”„‘’«»()",
    SEPARATOR: "|·•›>/-–—",
    ELLIPSIS: "…[]",
    SPACE: "\t\u3000",
    BREAK: "\n",
}
_CATEGORIES = {"Ll": LOWER, "Lo": LOWER, "Lm": LOWER, "Mn": LOWER, "Mc": LOWER, "Lu": UPPER, "Nd": DIGIT, "Zs": SPACE}
_STEM = 6
_MIX = np.uint32(0x9E3779B1)


@dataclass(frozen=True, slots=True)
class Wording:
    counts: Reals
    """A row for each sort of character, and a column for each block."""
    opening: NDArray[np.uint8]
    """The sort of each block's first character."""
    closing: NDArray[np.uint8]
    """The sort of its last."""
    words: Integers
    """For each word, a hash of `WORD_BITS` bits of its first letters, whatever their case."""
    owners: Integers
    """For each word, its block."""
    long: NDArray[np.bool_]
    """For each word, whether it is long enough to tell a subject: six letters, or an ideograph."""
    echoes: Reals
    """The share of each block's words that are in the title, and of the title's in it; the same for the summary."""


def read_wording(text: str, starts: Integers, ends: Integers, title: str, summary: str) -> Wording:
    """Count within the blocks of `text`, which lie at the given offsets with two line feeds between them."""
    padded = f"{text}\n\n{title} {summary}{' ' * _STEM}"
    codes = np.frombuffer(padded.encode("utf-32-le", "surrogatepass"), np.uint32).astype(np.intp)
    sort_of, folding = _tables()
    sorts, folded = sort_of.take(codes, mode="clip"), folding.take(codes, mode="clip")
    places, hashes, long = _words(sorts, folded)
    at_title, at_summary = places.searchsorted([len(text), len(text) + 2 + len(title)])

    size = len(starts)
    blocks = np.arange(size).repeat(ends + 2 - starts)
    words, owners = hashes[:at_title], blocks[places[:at_title]]
    counts = np.bincount(blocks * SORTS + sorts[: len(blocks)], minlength=size * SORTS).reshape(-1, SORTS).T
    counts[BREAK] -= 2
    closing = sorts[ends - 1]
    closing[(closing == STOP) & (sorts[ends - 2] == STOP)] = ELLIPSIS
    echoes = _echoes(words, owners, size, hashes[at_title:at_summary], hashes[at_summary:])
    return Wording(counts, sorts[starts], closing, words, owners, long[:at_title], echoes)


def _words(sorts: NDArray[np.uint8], folded: NDArray[np.uint16]) -> tuple[Integers, Integers, NDArray[np.bool_]]:
    """Each word's start, hash and whether it is long. An ideograph or a symbol, such as ©, is a word by itself."""
    inside = sorts <= DIGIT
    opens = sorts <= SYMBOL
    opens[1:] &= ~(inside[1:] & inside[:-1])
    places = opens.nonzero()[0]
    hashes, going = folded[places] * _MIX, inside[places]
    for step in range(1, _STEM):
        going &= inside[step:].take(places)
        hashes += folded[step:].take(places) * going
        hashes *= _MIX
    return places, (hashes >> (32 - WORD_BITS)).astype(np.intp), going | (sorts[places] == IDEOGRAPH)


def _echoes(words: Integers, owners: Integers, size: int, *sources: Integers) -> Reals:
    lengths = np.bincount(owners, minlength=size) + 0.5
    known = np.zeros(1 << WORD_BITS, bool)
    rows = []
    for source in sources:
        known[source] = True
        shared = np.bincount(owners[known[words]], minlength=size)
        known[source] = False
        rows += [shared / lengths, np.minimum(shared / (len(source) + 0.5), 1)]
    return np.array(rows)


@cache
def _tables() -> tuple[NDArray[np.uint8], NDArray[np.uint16]]:
    """The sort and the lower-case code of each character of the basic plane. All digits fold to one."""
    sorts = np.full(1 << 16, SYMBOL, np.uint8)
    folded = np.arange(1 << 16, dtype=np.uint16)
    alphabets = list(map(chr, range(0x3000)))
    sorts[:0x3000] = [_CATEGORIES.get(category, SYMBOL) for category in map(unicodedata.category, alphabets)]
    folded[:0x3000] = [ord(character.lower()[0]) for character in alphabets]
    sorts[0x3040:0xA000] = sorts[0xAC00:0xD7B0] = IDEOGRAPH
    for sort, characters in _PUNCTUATION.items():
        sorts[list(map(ord, characters))] = sort
    folded[sorts == DIGIT] = ord("0")
    return sorts, folded
