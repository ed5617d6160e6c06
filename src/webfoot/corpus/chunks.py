"""Cuts a document into passages of a bounded size, for embedding or retrieval."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from webfoot.errors import UsageError
from webfoot.lang.passages import SEPARATOR
from webfoot.lang.scripts import FULL_WIDTH_ENDS, SPACED_ENDS

CHUNK_SIZE = 1000
_SMALLEST = 20
_SENTENCE_END = re.compile(
    rf"[{SPACED_ENDS}](?:\s?[»)\]]|[\"'”’“«]|\[\d+\])*+(?=\s+(\S))|[{FULL_WIDTH_ENDS}][」』”）]*+|(?=\n)"
)
_LAST_WORD = re.compile(r"[\w.]*$")
_SPACE = re.compile(r"\s+")


@dataclass(frozen=True, slots=True)
class Chunk:
    """A passage of one section of a document."""

    id: str
    """The document's."""
    url: str | None
    title: str | None
    page: int | None
    """The page of a PDF file on which it starts."""
    number: int
    """Its place in the document, from 0."""
    headings: tuple[str, ...]
    """Those of the sections that it lies in, outermost first."""
    start: int
    end: int
    text: str
    """Exactly `document.text[start:end]`."""


def check_size(size: int) -> None:
    if size < _SMALLEST:
        raise UsageError(f"A chunk's size is in characters, and must be at least {_SMALLEST}, not {size}.")


def chunk_spans(text: str, levels: Sequence[int], lang: str, size: int) -> Iterator[tuple[tuple[str, ...], int, int]]:
    """The headings, start and end of each chunk. `levels` has the heading level of each paragraph, or 0.

    No chunk crosses into another section. Within one, a chunk takes as many whole paragraphs as fit; failing one,
    whole sentences; failing one, whole words.
    """
    check_size(size)
    for headings, start, body, ends in _sections(text, levels):
        while start < ends[-1]:
            end = ends[-1] if ends[-1] - start <= size else _cut(text, start, start + size, body, ends, lang)
            if last := len(text[start:end].rstrip()):
                yield headings, start, start + last
            start = _next_start(text, end)


def _next_start(text: str, end: int) -> int:
    """Past the white space at `end`, but for the indentation of a new line, which code needs."""
    space = _SPACE.match(text, end)
    return (text.rfind("\n", end, space.end()) + 1 or space.end()) if space else end


def _sections(text: str, levels: Sequence[int]) -> Iterator[tuple[tuple[str, ...], int, int, list[int]]]:
    """Each section's headings, its start, the start of its body, and the ends of its paragraphs.

    A heading with nothing under it but a deeper one opens the section of that one.
    """
    path: list[tuple[int, str]] = []
    start = body = position = 0
    ends: list[int] = []
    for index, paragraph in enumerate(text.split(SEPARATOR) if text else ()):
        if level := levels[index] if index < len(levels) else 0:
            if ends and (ends[-1] > body or level <= path[-1][0]):
                yield tuple(name for _, name in path), start, body, ends
                start, ends = position, []
            path = [*(outer for outer in path if outer[0] < level), (level, paragraph)]
            body = position + len(paragraph)
        ends.append(position + len(paragraph))
        position = ends[-1] + len(SEPARATOR)
    if ends:
        yield tuple(name for _, name in path), start, body, ends


def _cut(text: str, start: int, limit: int, body: int, ends: list[int], lang: str) -> int:
    """The best place to end a chunk by `limit`. Headings are left alone only to keep a sentence whole."""
    fitting = bisect_right(ends, limit)
    paragraph = ends[fitting - 1] if fitting else start
    if paragraph > max(start, body):
        return paragraph
    first = max(start, body + len(SEPARATOR)) if start < body else start
    marks = (mark for mark in _SENTENCE_END.finditer(text, first, limit + 10) if first < mark.end() <= limit)
    if sentences := [mark.end() for mark in marks if _ends_sentence(text, mark, lang)]:
        return sentences[-1]
    if paragraph > start:
        return paragraph
    return max((space.start() for space in _SPACE.finditer(text, start + 1, limit + 1)), default=limit)


def _ends_sentence(text: str, mark: re.Match[str], lang: str) -> bool:
    """Not before a lower-case word, nor after an abbreviation, an initial or, where they take a point, an ordinal."""
    if mark[1] and (mark[1].islower() or mark[1] in ",;»"):
        return False
    if mark[0] != "." or not (found := _LAST_WORD.search(text[max(mark.start() - 20, 0) : mark.start()])):
        return True
    word, (abbreviations, ordinal_points) = found[0], _pointed_words(lang)
    is_initial = len(word.rpartition(".")[2]) == 1 and word[-1].isalpha()
    return not (
        is_initial or f"{word.lower()}." in abbreviations or (ordinal_points and word.isdecimal() and len(word) < 3)
    )


@cache
def _pointed_words(lang: str) -> tuple[frozenset[str], bool]:
    from webfoot.lang.grammar import load_grammar  # It brings in Arrow, which the text of a page does not need.

    grammar = load_grammar(lang)
    return frozenset(map(str.lower, grammar.abbreviations)), grammar.ordinal_points
