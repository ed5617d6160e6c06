"""Page numbers: which page of a PDF file an offset in its text lies on."""

import re
from bisect import bisect_right
from collections.abc import Sequence

from webfoot.page.model import Page

PageStarts = Sequence[Sequence[int]]
"""Pairs of an offset and a page number, by offset. A page comes twice if its notes follow a paragraph that runs on."""

_FIRST_WORDS = 6
_NEAR = 5000


def page_at(starts: PageStarts | None, offset: int) -> int | None:
    """The page, counted from 1 as a PDF viewer does, that holds `offset`. None for a text without pages.

    >>> page_at([(0, 1), (900, 2)], 950), page_at([], 950)
    (2, None)
    """
    return starts[max(0, bisect_right(starts, offset, key=lambda start: start[0]) - 1)][1] if starts else None


def page_starts(page: Page, text: str) -> list[tuple[int, int]]:
    """Where each page starts in `text`, which is the page's text after cleaning.

    Cleaning shifts the offsets a little, so each page's first words are looked for near where they should be.
    """
    marks = (
        [node for node in page.nodes if node.tag == "a" and node.attr("data-page").isdecimal()] if page.whole else []
    )
    starts, shift, floor = [], 0, 0
    for mark in marks:
        expected = min(max(floor, mark.start + shift), len(text))
        words = page.text[mark.start : mark.start + 60].split()[:_FIRST_WORDS]
        pattern = re.compile(r"[\W_]{1,20}".join(map(re.escape, words)))
        found = [match.start() for match in pattern.finditer(text, max(floor, expected - _NEAR), expected + _NEAR)]
        floor = min(found, key=lambda offset: abs(offset - expected), default=expected)
        shift = floor - mark.start
        starts.append((floor, int(mark.attr("data-page"))))
    return starts
