"""Morpho-syntactic patterns: regular expressions over tags, compiled to a position automaton.

    ADJ? NOUN (ADJ | ADP[de, à] DET? NOUN)*

A slot is a Universal tag, which a list in brackets narrows to some lemmas or forms; `*ing` there stands for any word
with that ending. Each slot is one bit, and a state of the automaton is the set of slots that may come next, so
matching never backtracks.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from webfoot.errors import WebfootError
from webfoot.lang.analysis import TAGS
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


class _Fragment(NamedTuple):
    optional: bool
    first: int
    last: int


class Automaton:
    """Matches any of the patterns. `first` and `last` are the sets of slots that may begin and end a match."""

    def __init__(self, patterns: Sequence[str]) -> None:
        self.slots: list[TagSlot] = []
        self.first = self.last = 0
        self._follow: list[int] = []
        for pattern in patterns:
            pieces = list(_PIECE.finditer(pattern))[::-1]
            try:
                part = self._choice(pieces, 0)
                if pieces:
                    raise ValueError('a ")" closes nothing')
            except ValueError as error:
                raise WebfootError(f'in the pattern "{pattern[:200]}", {error}.') from None
            self.first |= part.first
            self.last |= part.last

    def after(self, slots: int) -> int:
        """The slots that may follow any of `slots`."""
        following = 0
        while slots:
            index = slots.bit_length() - 1
            following |= self._follow[index]
            slots ^= 1 << index
        return following

    def _choice(self, pieces: list[re.Match[str]], depth: int) -> _Fragment:
        if depth > DEEPEST:
            raise ValueError(f"parentheses nest deeper than the limit of {DEEPEST}")
        part = self._sequence(pieces, depth)
        while pieces and pieces[-1][0] == "|":
            pieces.pop()
            other = self._sequence(pieces, depth)
            part = _Fragment(part.optional or other.optional, part.first | other.first, part.last | other.last)
        return part

    def _sequence(self, pieces: list[re.Match[str]], depth: int) -> _Fragment:
        part = self._repeated(pieces, depth)
        while pieces and pieces[-1][0] not in "|)":
            then = self._repeated(pieces, depth)
            self._link(part.last, then.first)
            part = _Fragment(
                part.optional and then.optional,
                part.first | (then.first if part.optional else 0),
                then.last | (part.last if then.optional else 0),
            )
        return part

    def _repeated(self, pieces: list[re.Match[str]], depth: int) -> _Fragment:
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
            self._link(part.last, part.first)
        return part._replace(optional=part.optional or sign in ("?", "*"))

    def _slot(self, piece: re.Match[str]) -> _Fragment:
        tag = (piece[1] or "").upper()
        if tag not in TAGS:
            raise ValueError(f'"{piece[0][:40]}" stands where a tag should. The tags are {", ".join(TAGS)}')
        if len(self.slots) == MOST_SLOTS:
            raise ValueError(f"the patterns pass the limit of {MOST_SLOTS} tags in all")
        words = normalised((piece[2] or "").lower().replace(",", " ").split())
        endings = tuple(word[1:] for word in words if word.startswith("*"))
        self.slots.append(TagSlot(TAGS.index(tag), frozenset(words), endings))
        self._follow.append(0)
        bit = 1 << len(self.slots) - 1
        return _Fragment(False, bit, bit)

    def _link(self, slots: int, following: int) -> None:
        for index in range(slots.bit_length()):
            if slots >> index & 1:
                self._follow[index] |= following
