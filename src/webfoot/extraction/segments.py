"""Webfoot: a page's layout cuts its text into segments that belong together, and those into fields.

The paper cuts at level 1, then cuts each piece of twenty words at level 2, then each piece that is still longer at
level 3. That comes to this: a cut separates segments if the stretch between the nearest stronger cuts on either side
is long enough. All other cuts separate fields.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

import regex

from webfoot.errors import WebfootError
from webfoot.extraction.delimiters import DOUBLE_BREAK, FIGURE_3, LATER_HTML, SEGMENT_WORDS
from webfoot.extraction.domain import NO_DOMAIN, Domain
from webfoot.extraction.patterns import PATTERN_SECONDS
from webfoot.page import Page

# A cut's rank: the lower, the stronger. Level 2 adds the element's depth, so that outer containers are cut first.
_ALWAYS, _LEVEL_2, _LEVEL_3, _LEVEL_4 = 0, 1, 1 << 30, 1 << 31
_RANKS = {"1": _ALWAYS, "2": _LEVEL_2, "3": _LEVEL_3, "4": _LEVEL_4}


class Field(NamedTuple):
    """A range of `Page.text`, with no white space at either end."""

    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Segment:
    fields: list[Field]

    @property
    def start(self) -> int:
        return self.fields[0].start

    @property
    def end(self) -> int:
        return self.fields[-1].end


def segment(page: Page, domain: Domain = NO_DOMAIN) -> list[Segment]:
    """Cut a page into segments, in order. Every character but white space lies in exactly one field.

    >>> from webfoot.page import read_page
    >>> page = read_page("<ul><li>Fog. Cold.<li>Rain</ul><p>Updated at noon")
    >>> [[page.text[start:end] for start, end in one.fields] for one in segment(page)]
    [['Fog.', 'Cold.', 'Rain'], ['Updated at noon']]
    """
    text, cuts = page.text, _cuts(page, _compile(domain))
    cuts[len(text)] = _ALWAYS
    fields: list[Field] = []
    ranks: list[int] = []  # Of the strongest cut before each field.
    words = [0]  # How many come before each field.
    start, rank = 0, _ALWAYS
    for end in sorted(cuts):
        piece = text[start:end]
        if stripped := piece.strip():
            start += piece.index(stripped[0])
            fields.append(Field(start, start + len(stripped)))
            ranks.append(rank)
            words.append(words[-1] + len(stripped.split()))
            rank = cuts[end]
        elif cuts[end] < rank:
            rank = cuts[end]
        start = end
    firsts = _segment_starts(ranks, words)
    return [Segment(fields[first:last]) for first, last in zip(firsts, [*firsts[1:], None], strict=False)]


def _segment_starts(ranks: list[int], words: list[int]) -> list[int]:
    """The numbers of the fields that begin a segment."""
    firsts = []
    waiting: list[tuple[int, int, int]] = []  # Cuts with no stronger one after them yet: rank, field, stretch start.
    for number, rank in enumerate([*ranks, _ALWAYS]):
        if rank == _LEVEL_4:
            continue
        while waiting and waiting[-1][0] > rank:
            weaker, first, opening = waiting.pop()
            if words[number] - words[opening] >= SEGMENT_WORDS + (weaker == _LEVEL_3):
                firsts.append(first)
        if rank == _ALWAYS:
            firsts.append(number)
            waiting = [(rank, number, number)]
        else:
            waiting.append((rank, number, waiting[-1][2 if waiting[-1][0] == rank else 1]))
    return sorted(firsts)[:-1]


@dataclass(frozen=True, slots=True)
class _Cues:
    tags: dict[str, list[int]]
    """The ranks of the cuts where an element starts and ends."""
    patterns: dict[bool, list[tuple[regex.Pattern[str], bool, int, str]]]
    """For preformatted text and for the rest: expression, whether it cuts at its start, rank, and the cue as typed."""


@lru_cache(maxsize=16)
def _compile(domain: Domain) -> _Cues:
    cues = _Cues({}, {False: [], True: []})
    for delimiter in (*FIGURE_3, *LATER_HTML, *domain.delimiters):
        rank, at_start = _RANKS[delimiter.level[0]], delimiter.edge == "start"
        if rank != _LEVEL_4 and delimiter in domain.delimiters:
            rank = _ALWAYS  # In the paper they "force a new segment", and only so does Figure 1 give Figure 2.
        if delimiter.tag:
            ranks = cues.tags.setdefault(delimiter.tag, [_LEVEL_4 + 1] * 2)
            ranks[not at_start] = min(rank, ranks[not at_start])
        else:
            for preformatted in (False, True) if delimiter.level in ("1", "2") else (delimiter.level.endswith("p"),):
                cues.patterns[preformatted].append((domain.pattern(delimiter.cue), at_start, rank, delimiter.cue))
    return cues


def _cuts(page: Page, cues: _Cues) -> dict[int, int]:
    """The rank of the strongest cut at each offset."""
    cuts: dict[int, int] = {}
    none, last_break = _LEVEL_4 + 1, -1
    for node in page.nodes:
        tag = node.tag
        if tag == "br":
            tag, last_break = DOUBLE_BREAK if node.start == last_break else tag, node.start
        if tag in cues.tags:
            before, after = cues.tags[tag]
            if before == _LEVEL_2:
                before += node.depth
            if after == _LEVEL_2:
                after += node.depth
            if before < cuts.get(node.start, none):
                cuts[node.start] = before
            if after < cuts.get(node.end, none):
                cuts[node.end] = after
    for preformatted, start, end in _regions(page):
        cuts.setdefault(end, _LEVEL_4)
        for pattern, at_start, rank, cue in cues.patterns[preformatted]:
            try:
                for match in pattern.finditer(page.text, start, end, timeout=PATTERN_SECONDS):
                    offset = match.start() if at_start else match.end()
                    if rank < cuts.get(offset, none):
                        cuts[offset] = rank
            except TimeoutError:
                raise WebfootError(
                    f'The delimiter "{cue}" searched a page for over {PATTERN_SECONDS} s. Simplify it in the domain.'
                ) from None
    return cuts


def _regions(page: Page) -> Iterator[tuple[bool, int, int]]:
    """The stretches of preformatted text, and those between them."""
    for preformatted, group in groupby(page.blocks, attrgetter("preformatted")):
        blocks = list(group)
        yield preformatted, blocks[0].start, blocks[-1].end
