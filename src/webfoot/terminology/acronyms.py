"""Acronyms that a text explains: "gaz à effet de serre (GES)" and "DNS (Domain Name System)"."""

import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from webfoot.lang.analysis import tagged
from webfoot.lang.batch import Batch

Span = tuple[int, int]

_ACRONYM = r"^\p{Lu}(?:[\p{L}\d&]{0,6})\p{Lu}\d?s?$"
_MOST_TOKENS = 14
_LONGEST_SKIPPED = 4
"""Letters of a word that may give none to the acronym: "de", "of", "für"."""
_MOST_INNER = 2
"""Letters of an acronym that begin no word, as the T of "HyperText"."""


def acronyms(batch: Batch) -> Iterator[tuple[Span, Span]]:
    """The tokens of each explained acronym, and of its full form."""
    analysis = batch.analysis
    acronym, signs = batch.matching(_ACRONYM, lower=False), batch.valued({"(": 1, ")": 2, ",": 2, ";": 2})
    small = batch.matching(r"^\p{Ll}", lower=False)
    closed, adverb = tagged(analysis.tag, "ADP", "DET", "CCONJ", "PRON") & small, tagged(analysis.tag, "ADV") & small

    def words(start: int, end: int) -> list[str]:
        return [analysis.forms[form] for form in analysis.form[start:end].tolist()]

    for opening in (np.flatnonzero((signs[1:-2] == 1) & (acronym[:-3] | acronym[2:-1])) + 1).tolist():
        first, after = analysis.sentences[batch.sentence[opening] :][:2].tolist()
        if acronym[opening + 1] and signs[opening + 2] == 2:
            short = opening + 1
            spans = [(start, opening) for start in range(opening - 2, max(first, opening - _MOST_TOKENS) - 1, -1)]
        else:
            short = opening - 1
            ends = np.flatnonzero(signs[opening : min(after, opening + _MOST_TOKENS)] == 2)[:1] + opening
            # A word or a quotation mark may lead to the full form: "NFS (pour « Network File System »)".
            spans = [(opening + skipped, end) for end in ends.tolist() for skipped in (1, 2, 3) if acronym[short]]
        letters = words(short, short + 1)[0]
        for start, end in spans:
            if start >= end or closed[start] or _bare(analysis.forms[analysis.form[start]])[0:1] != _bare(letters)[0]:
                continue
            end -= not batch.is_word[end - 1]
            if end - start > 1 and not adverb[end - 1] and spells(words(start, end), letters):
                yield (short, short + 1), (start, end)
                break


def spells(words: Sequence[str], acronym: str) -> bool:
    """Whether the acronym is made of the initials of the words, but for short ones, and of few other letters.

    >>> spells("gaz à effet de serre".split(), "GES"), spells("voir la section suivante".split(), "VS")
    (True, False)
    """
    parts = [part for word in words for part in _bare(word).split("-") if part]
    letters = "".join(filter(str.isalpha, _bare(acronym.removesuffix("s"))))

    def fits(part: int, letter: int, spare: int) -> bool:
        if part == len(parts):
            return letter == len(letters)
        word = parts[part]
        for size in (
            range(1, min(spare + 1, len(letters) - letter) + 1) if word[0] == letters[letter : letter + 1] else ()
        ):
            rest = iter(word[1:])
            if all(one in rest for one in letters[letter + 1 : letter + size]) and fits(
                part + 1, letter + size, spare - size + 1
            ):
                return True
        return 0 < part < len(parts) - 1 and len(word) <= _LONGEST_SKIPPED and fits(part + 1, letter, spare)

    plausible = len(parts) <= _MOST_TOKENS and _bare(acronym) not in parts and not set(parts) & set("():;")
    return plausible and fits(0, 0, _MOST_INNER)


@lru_cache(maxsize=1 << 14)
def _bare(word: str) -> str:
    return "".join(sign for sign in unicodedata.normalize("NFD", word.lower()) if not unicodedata.combining(sign))
