"""Morpho-syntactic patterns: regular expressions over tags, compiled to a position automaton.

    ADJ? NOUN (ADJ | ADP[de, à] DET? NOUN)*

A slot is a Universal tag, which a list in brackets narrows to some lemmas or forms; `*ing` there stands for any word
with that ending.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from webfoot.errors import WebfootError
from webfoot.lang.analysis import TAGS, Ints
from webfoot.lang.automaton import Fragment, PositionAutomaton
from webfoot.lang.groups import best, numbered
from webfoot.lang.hashing import normalised

MOST_SLOTS = 1000
DEEPEST = 20
_PIECE = re.compile(r"(\w+)(?:\s*\[([^\[\]]*)\])?|\S")


@dataclass(frozen=True, slots=True)
class TagSlot:
    tag: int
    words: frozenset[str]
    endings: tuple[str, ...]

    @property
    def narrowed(self) -> bool:
        return bool(self.words or self.endings)

    def takes(self, form: str, lemma: str) -> bool:
        """Whether a narrowed slot takes this lower-case word of its tag."""
        return lemma in self.words or form in self.words or form.endswith(self.endings)


class Automaton(PositionAutomaton):
    """Matches any of the patterns."""

    def __init__(self, patterns: Sequence[str]) -> None:
        super().__init__()
        self.slots: list[TagSlot] = []
        for pattern in patterns:
            pieces = list(_PIECE.finditer(pattern))[::-1]
            try:
                self.accept(self._choice(pieces, 0))
                if pieces:
                    raise ValueError('a ")" closes nothing')
            except ValueError as error:
                raise WebfootError(f'in the pattern "{pattern[:200]}", {error}.') from None

    def symbols(
        self, tags: Ints, forms: Ints, spell: Callable[[Ints], tuple[list[str], list[str]]]
    ) -> tuple[Ints, list[int]]:
        """Number some words by the set of slots that take them. Returns each word's number, and the sets.

        Words of one tag and one number in `forms` are alike. `spell` gives the lower-case forms and the lemmas of the
        words at some places, and is asked only where a slot lists words.
        """
        sets = [0] * len(TAGS)
        narrowed: dict[int, list[int]] = {}
        for index, slot in enumerate(self.slots):
            if slot.narrowed:
                narrowed.setdefault(slot.tag, []).append(index)
            else:
                sets[slot.tag] |= 1 << index
        symbols = tags.astype(np.int64)
        for tag, indexes in narrowed.items():
            places = np.flatnonzero(tags == tag)
            kind, numbers = numbered(forms[places]), dict[int, int]()
            forms_of, lemmas = spell(places[best(kind)])
            lemmas, taking = list(map(str.lower, lemmas)), np.full(len(lemmas), sets[tag], object)
            for index in indexes:
                taking[np.fromiter(map(self.slots[index].takes, forms_of, lemmas), bool, len(lemmas))] |= 1 << index
            symbols[places] = len(sets) + np.array([numbers.setdefault(one, len(numbers)) for one in taking], int)[kind]
            sets += numbers
        return symbols, sets

    def _choice(self, pieces: list[re.Match[str]], depth: int) -> Fragment:
        if depth > DEEPEST:
            raise ValueError(f"parentheses nest deeper than the limit of {DEEPEST}")
        part = self._sequence(pieces, depth)
        while pieces and pieces[-1][0] == "|":
            pieces.pop()
            part = part.either(self._sequence(pieces, depth))
        return part

    def _sequence(self, pieces: list[re.Match[str]], depth: int) -> Fragment:
        part = self._repeated(pieces, depth)
        while pieces and pieces[-1][0] not in "|)":
            part = self.joined(part, self._repeated(pieces, depth))
        return part

    def _repeated(self, pieces: list[re.Match[str]], depth: int) -> Fragment:
        if not pieces:
            raise ValueError("a tag is missing at the end")
        piece = pieces.pop()
        if piece[0] == "(":
            part = self._choice(pieces, depth + 1)
            if not pieces:
                raise ValueError('a "(" is never closed')
            pieces.pop()
        else:
            part = self._slot(piece)
        sign = pieces.pop()[0] if pieces and pieces[-1][0] in "?*+" else ""
        if sign in ("*", "+"):
            self.link(part.last, part.first)
        return part._replace(optional=part.optional or sign in ("?", "*"))

    def _slot(self, piece: re.Match[str]) -> Fragment:
        tag = (piece[1] or "").upper()
        if tag not in TAGS:
            raise ValueError(f'"{piece[0][:40]}" stands where a tag should. The tags are {", ".join(TAGS)}')
        if len(self.slots) == MOST_SLOTS:
            raise ValueError(f"the patterns pass the limit of {MOST_SLOTS} tags in all")
        words = normalised((piece[2] or "").lower().replace(",", " ").split())
        endings = tuple(word[1:] for word in words if word.startswith("*"))
        self.slots.append(TagSlot(TAGS.index(tag), frozenset(words), endings))
        return self.new_slot()
