"""Cut a column's texts at the wording that nearly all of them share: "(Langley, WA)" holds two values."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from msgspec import Struct

from webfoot.extraction.discovery.wording import PRICE, SEPARATORS, has_words, type_of

# Prices, numbers, dates and words keep the marks inside them.
_TOKEN = re.compile(
    rf"{PRICE.pattern}(?<! )|\d\d?:[\d:]+ [AP]M\b(?: [A-Z]{{3}}\b)?|(?:[^\w\s(\[,;:-](?=\d))?\w+(?:[-.,:/'’&@]+\w+)*|\S"
)
_NUMBER = re.compile(r"\d[\d.,/:-]*")
_LEADING_NUMBER = re.compile(rf"({_NUMBER.pattern})\s+(?=\S)")
_SHARED = 0.9
_FEWEST = 3
_LONGEST = 2000

Span = tuple[int, int]


class Cut(Struct, omit_defaults=True):
    """One part of a text: a gap between the shared tokens, or the number that starts it, or the rest after that."""

    tokens: list[str]
    gap: int
    piece: Literal["all", "number", "rest"] = "all"

    def span(self, text: str) -> Span | None:
        gaps = _gaps(text, self.tokens)
        if not gaps or not (span := gaps[self.gap]):
            return None
        if self.piece == "all":
            return span
        if not (number := _LEADING_NUMBER.match(text, *span)):
            return None
        return number.span(1) if self.piece == "number" else (number.end(), span[1])


class Split(NamedTuple):
    parts: list[tuple[Cut, str]]
    """Each with the shared words that may name it."""
    complete: bool
    """Whether only labels and marks are shared, so that the parts say all that the whole text says."""


def find_split(texts: Sequence[str]) -> Split | None:
    """
    >>> [cut.span("(Boise, ID)") for cut, _ in find_split(["(Langley, WA)", "(Salem, OR)", "(San Diego, CA)"]).parts]
    [(1, 6), (8, 10)]
    """
    texts = [text for text in texts[:300] if len(text) <= _LONGEST]
    typed = sum(type_of(text) != "text" and text[0] != "(" and text[-1] != "%" for text in texts)
    if len(texts) < _FEWEST or 2 * typed > len(texts):
        return None
    tokens = [_TOKEN.findall(text) for text in texts]
    shared = _shared(tokens)
    skeleton, count = Counter(tuple(token for token in row if token in shared) for row in tokens).most_common(1)[0]
    marks = list(skeleton) if count >= _SHARED * len(texts) and len(skeleton) <= 16 else []
    rows = [[text[slice(*span)] if span else "" for span in gaps] for text in texts if (gaps := _gaps(text, marks))]
    parts: list[tuple[Cut, str]] = []
    words: list[str] = []
    for place, gap in enumerate(zip(*rows, strict=True)):
        mark = marks[place] if place < len(marks) else ""
        is_unit = (mark.isalpha() or mark == "%") and all(map(_NUMBER.fullmatch, gap))
        if any(gap):
            hint = " ".join(words[-3:]) or (mark if is_unit else "")
            numbered = sum(bool(_LEADING_NUMBER.match(one)) and type_of(one) not in ("phone", "number") for one in gap)
            if (
                numbered >= _SHARED * len(gap)
                and len({one.partition(" ")[2] for one in gap}) > 1
                and not re.search(r"\d{4}$", gap[0])
            ):
                parts += [(Cut(marks, place, "number"), hint), (Cut(marks, place, "rest"), "")]
            else:
                parts.append((Cut(marks, place), hint))
            words = []
        words = [*words, mark] if mark.isalpha() and not is_unit else words if mark == ":" else []
    if not parts or (not marks and len(parts) < 2):
        return None
    if sum(map(has_words, marks)) > len(parts) + 2 + 2 * marks.count(":"):
        return None  # A sentence.
    bare = len(parts) == 1 and all(mark in SEPARATORS for mark in marks)
    labels = any(word.isalpha() and mark == ":" for word, mark in pairwise(marks))
    return Split(parts, bool(marks) and (bare or labels or (marks[0] in "-|," and not any(row[0] for row in rows))))


def _shared(rows: list[list[str]]) -> set[str]:
    """The tokens that nearly every text has equally often. In long texts only a label with its colon can be one."""
    counts = Counter((token, count) for row in rows for token, count in Counter(row).items())
    shared = {token for (token, _), texts in counts.items() if texts >= _SHARED * len(rows) and not token[0].isdigit()}
    if sum(map(len, rows)) > 18 * len(rows) and sum(
        len(row) - sum(token in shared for token in row) for row in rows
    ) > 14 * len(rows):
        labels = {
            token
            for token in shared
            if token.isalpha() and sum(f" {token} : " in f" {' '.join(row)} " for row in rows) >= _SHARED * len(rows)
        }
        return labels | ({":"} & shared) if labels else set()
    return shared - {".", "!", "?", "“", "”", '"'} if not any(map(has_words, shared)) else shared


def _gaps(text: str, marks: list[str]) -> list[Span | None] | None:
    """What stands before, between and after the marks. None if the text does not have them all, in order."""
    gaps: list[Span | None] = [None]
    for token in _TOKEN.finditer(text, 0, _LONGEST) if marks else ():
        if token[0] == marks[len(gaps) - 1]:
            gaps.append(None)
            if len(gaps) > len(marks):
                rest = text[token.end() :].lstrip()
                return [*gaps[:-1], (len(text) - len(rest), len(text)) if rest else None]
        else:
            gaps[-1] = (gaps[-1][0] if gaps[-1] else token.start(), token.end())
    return None if marks else [(0, len(text))]
