"""Cut a column's texts at the wording that nearly all of them share: "(Langley, WA)" holds two values."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from msgspec import Struct

from webfoot.extraction.discovery.wording import SEPARATORS, has_words
from webfoot.extraction.prices import PRICE
from webfoot.extraction.text_types import type_of

# Prices, times, numbers, dates and words keep the marks inside them.
_TIME = r"\d\d?:[\d:]+ [AP]M\b(?: [A-Z]{3}\b)?"
_TOKEN = re.compile(rf"{PRICE.pattern}(?<! )|{_TIME}|(?:[^\w\s(\[,;:-](?=\d))?\w+(?:[-.,:/'’&@]+\w+)*|\S")
_NUMBER = re.compile(r"\d[\d.,/:-]*")
_LEADING_NUMBER = re.compile(rf"({_NUMBER.pattern})\s+(?=\S)")
_MARKS = frozenset(f"{SEPARATORS}()[]%@")
_BY = frozenset({"by", "von", "par", "por", "door"})
_SHARED = 0.9
_FEWEST = 3
_LONGEST = 2000
_MOST_WORDS = 5
"""Of a part that has no label. Longer texts share a comma or an "and" by chance."""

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
    >>> find_split(["copy a Foo table", "drop every Foo user", "start the Foo server"])
    """
    texts = [text for text in texts[:200] if len(text) <= _LONGEST]
    typed = sum(type_of(text) != "text" and text[0] != "(" and text[-1] != "%" for text in texts)
    if len(texts) < _FEWEST or 2 * typed > len(texts):
        return None
    tokens = [_TOKEN.findall(text) for text in texts]
    shared = _shared(tokens)
    # Shared wording may be a sentence's. Then its labels, or its marks, may still cut it.
    splits = []
    labels, marks = _labels(shared, tokens), shared & _MARKS
    for kept in dict.fromkeys(map(frozenset, (labels | marks, labels, shared) if labels else (shared, marks))):
        skeleton, count = Counter(tuple(token for token in row if token in kept) for row in tokens).most_common(1)[0]
        if count >= _SHARED * len(texts) and (split := _split_at(list(skeleton), texts)):
            splits.append(split)
    if labels:  # A part that never varies is a label's first word.
        splits = [split for split in splits if all(_varies(cut, texts) for cut, _ in split.parts)] or splits
    return max(splits, key=lambda split: len(split.parts), default=None)


def _varies(cut: Cut, texts: Sequence[str]) -> bool:
    return len({text[slice(*span)] for text in texts[:20] if (span := cut.span(text))}) > 1


def _split_at(marks: list[str], texts: Sequence[str]) -> Split | None:
    rows = [[text[slice(*span)] if span else "" for span in gaps] for text in texts if (gaps := _gaps(text, marks))]
    columns = list(zip(*rows, strict=True))
    labelled = any(word.isalpha() and mark == ":" for word, mark in pairwise(marks))
    parts = _parts(marks, columns)
    words = sum(map(has_words, marks))
    if not parts or (not marks and len(parts) < 2) or words > len(parts) + 3 + 2 * marks.count(":"):
        return None
    if words and len(parts) > 1 and not labelled and all(_are_phrases(columns[cut.gap]) for cut, _ in parts):
        return None
    opens = bool(marks) and not any(columns[0])
    stripped = len(parts) == 1 and all(mark in SEPARATORS or mark.lower() in _BY for mark in marks)
    longest = max(sum(len(text.split()) for text in gap) for gap in columns) / len(rows)
    if longest > _MOST_WORDS and not (stripped or (labelled and words <= 3 * marks.count(":"))):
        return None
    return Split(parts, bool(marks) and (stripped or labelled or (opens and marks[0] in "-|," and "%" not in marks)))


def _are_phrases(texts: Sequence[str]) -> bool:
    """Whether most are plain words in lower case, as the pieces of a sentence are."""
    return 2 * sum(text.islower() and text.replace(" ", "").isalpha() for text in texts) > len(texts)


def _parts(marks: list[str], columns: list[tuple[str, ...]]) -> list[tuple[Cut, str]]:
    parts: list[tuple[Cut, str]] = []
    words: list[str] = []
    for place, gap in enumerate(columns):
        mark = marks[place] if place < len(marks) else ""
        is_unit = (mark.isalpha() or mark == "%") and all(map(_NUMBER.fullmatch, gap))
        if 2 * sum(map(has_words, gap)) > len(gap):
            hint = " ".join(words[-3:]) or (mark if is_unit else "")
            rests = [
                text[number.end() :]
                for text in gap
                if (number := _LEADING_NUMBER.match(text))
                and type_of(text) not in ("phone", "number", "time", "price")
                and not (number[1].isdigit() and type_of(text) == "date")
            ]
            # "3 days" and "1 day" are one value, and "1.46 Singapore Dollars" is two.
            if len(rests) >= _SHARED * len(gap) and not all(map(str.islower, rests)) and len(set(rests)) > 1:
                parts += [(Cut(marks, place, "number"), hint), (Cut(marks, place, "rest"), "")]
            else:
                parts.append((Cut(marks, place), hint))
            words = []
        words = [*words, mark] if mark.isalpha() and not is_unit else words if mark == ":" else []
    return parts


def _shared(rows: list[list[str]]) -> set[str]:
    """The words and marks that nearly every text has equally often."""
    counts = Counter(pair for row in rows for pair in Counter(row).items())
    common = (token for (token, _), texts in counts.items() if texts >= _SHARED * len(rows))
    return {token for token in common if token.isalpha() or token in _MARKS}


def _labels(shared: set[str], rows: list[list[str]]) -> set[str]:
    before_colon = Counter(word for row in rows for word, mark in pairwise(row) if mark == ":" and word in shared)
    labels = {word for word, count in before_colon.items() if count >= _SHARED * len(rows)}
    for _ in range(2):  # A word in lower case is not the first of its label: "See also:".
        before = Counter(word for row in rows for word, last in pairwise(row) if last in labels and last.islower())
        labels |= {word for word in shared - _MARKS if before[word] >= _SHARED * len(rows)}
    return labels | {":"} & shared if labels else set()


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
