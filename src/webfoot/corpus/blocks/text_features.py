"""Features from the text of blocks: classes of characters and hashed words, the same for every language."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray

from webfoot.corpus.blocks.tree import Integers, Reals, steps
from webfoot.lang.scripts import IDEOGRAPH_RANGES, SENTENCE_ENDS

WORD_BITS = 18
LOWER, UPPER, DIGIT, IDEOGRAPH, SYMBOL, STOP, COMMA, COLON, QUOTE, SEPARATOR, ELLIPSIS, SPACE, BREAK = range(13)
SORTS = 13

_PUNCTUATION = {
    STOP: SENTENCE_ENDS.replace("…", ""),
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
class TextFeatures:
    counts: Reals
    """A row for each sort of character, and a column for each block. Small letters are not counted."""
    opening: NDArray[np.uint8]
    """The sort of each block's first character."""
    closing: NDArray[np.uint8]
    """The sort of its last."""
    words: Integers
    """For each word, a hash of `WORD_BITS` bits of its first letters, whatever their case."""
    owners: Integers
    """For each word, its block."""
    bounds: Integers
    """The first word of each block, and then the number of words."""
    long: NDArray[np.bool_]
    """For each word, whether it is long enough to tell a subject: six letters, or an ideograph."""
    overlaps: Reals
    """The share of each block's words that are in the title, and of the title's in it; the same for the summary."""

    def by_block(self, values: Reals) -> Reals:
        """For each block, the sum over its words."""
        sums = np.add.reduceat(np.append(values, np.float32(0)), self.bounds[:-1], dtype=float)
        return sums * (steps(self.bounds) > 0)


def measure_text(text: str, starts: Integers, ends: Integers, edges: Integers, headings: Sequence[str]) -> TextFeatures:
    """Count within the blocks of `text`, which lie at the given offsets with two line feeds between them.

    `edges` parts the blocks into pages. `headings` holds each page's title and then its summary.
    """
    padded = " ".join([f"{text} ", *headings, " " * _STEM])
    codes = np.frombuffer(padded.encode("utf-32-le", "surrogatepass"), np.uint32).astype(np.intp)
    sort_of, folding = _tables()
    sorts, folded = sort_of.take(codes, mode="clip"), folding.take(codes, mode="clip")
    places, hashes, long = _words(sorts, folded)
    cuts = places.searchsorted(list(accumulate([len(text) + 2, *(len(heading) + 1 for heading in headings)]))).tolist()

    size, count = len(starts), cuts[0]
    marked = (sorts[: len(text)] != LOWER).nonzero()[0]
    rows = (np.arange(size) * SORTS).repeat(steps(np.concatenate([marked.searchsorted(starts), [len(marked)]])))
    rows += sorts.take(marked)
    counts = np.bincount(rows, minlength=size * SORTS).reshape(-1, SORTS).T
    counts[BREAK, :-1] -= 2
    bounds = np.concatenate([places.searchsorted(starts), [count]])
    closing = sorts[ends - 1]
    closing[(closing == STOP) & (sorts[ends - 2] == STOP)] = ELLIPSIS
    overlaps = _overlaps(hashes[:count], bounds, edges, [hashes[start:end] for start, end in pairwise(cuts)])
    owners = np.arange(size).repeat(steps(bounds))
    return TextFeatures(counts, sorts[starts], closing, hashes[:count], owners, bounds, long[:count], overlaps)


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


def _overlaps(words: Integers, bounds: Integers, edges: Integers, sources: list[Integers]) -> Reals:
    """The rows of `TextFeatures.overlaps`. `bounds` parts the words into blocks.

    `sources` holds the words of each page's title and summary. In the table `known`, each of the two has a bit.
    """
    known, found = np.zeros(1 << WORD_BITS, np.uint8), []
    for (start, end), title, summary in zip(pairwise(bounds[edges].tolist()), sources[::2], sources[1::2], strict=True):
        known[title] = 1
        known[summary] |= 2
        found.append(known.take(words[start:end]))
        known[title] = known[summary] = 0
    bits, lengths, rows = np.concatenate(found), steps(bounds) + 0.5, []
    for which in (0, 1):
        shared = steps((bits & (1 << which) > 0).nonzero()[0].searchsorted(bounds))
        offered = np.array([len(source) + 0.5 for source in sources[which::2]]).repeat(steps(edges))
        rows += [shared / lengths, np.minimum(shared / offered, 1)]
    return np.array(rows)


@cache
def _tables() -> tuple[NDArray[np.uint8], NDArray[np.uint16]]:
    """The sort and the lower-case code of each character of the basic plane. All digits fold to one."""
    sorts = np.full(1 << 16, SYMBOL, np.uint8)
    folded = np.arange(1 << 16, dtype=np.uint16)
    alphabets = list(map(chr, range(0x3000)))
    sorts[:0x3000] = [_CATEGORIES.get(category, SYMBOL) for category in map(unicodedata.category, alphabets)]
    folded[:0x3000] = [ord(character.lower()[0]) for character in alphabets]
    for first, last in (*IDEOGRAPH_RANGES, (0xAC00, 0xD7AF)):  # A Korean syllable says as much as an ideograph.
        sorts[first : last + 1] = IDEOGRAPH
    for sort, characters in _PUNCTUATION.items():
        sorts[list(map(ord, characters))] = sort
    folded[sorts == DIGIT] = ord("0")
    return sorts, folded
