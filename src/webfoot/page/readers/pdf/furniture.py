"""Removing what is on a PDF's pages but not in its text: running headers, page numbers and tables of contents."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from webfoot.page.readers.pdf.lines import TextLine

_EDGE_LINES = 3
_ROMAN = r"(?=[ivxl])l?x{0,3}(?:ix|iv|v?i{0,3})"
_PAGE_NUMBER = re.compile(rf"[-–— ]*(?:\d{{1,4}}|{_ROMAN})[-–— ]*")
_NUMBERS = re.compile(rf"\d{{1,6}}|\b{_ROMAN}\b")
_LEADER = re.compile(r"\s?[.·…](?:\s?[.·…]){3,}\s?")
_ENTRY = re.compile(rf"[\s.](\d{{1,4}}|{_ROMAN})$")


def without_furniture(pages: Sequence[list[TextLine]], body_size: float) -> list[TextLine]:
    """The lines of all pages that belong to the text."""
    running = _running_lines(pages, body_size)
    kept = [line for page in pages for line in _without_contents([line for line in page if id(line) not in running])]
    everything = [line for page in pages for line in page]
    # Short pages that are all alike are not made of headers.
    return kept if 4 * sum(len(line.text) for line in kept) > sum(len(line.text) for line in everything) else everything


def _running_lines(pages: Sequence[list[TextLine]], body_size: float) -> set[int]:
    """The ids of the lines at the top or bottom of a page that come back at the same height on other pages."""
    edges = [edge for page in pages if page for edge in _edges(page)]
    pages_with = defaultdict(set)
    for line in (line for edge in edges for line in edge[:_EDGE_LINES]):
        for key in _keys(line):
            pages_with[key].add(line.page)
    found: set[int] = set()
    set_apart = defaultdict(list)
    for edge in edges:
        for rank, line in enumerate(edge[:_EDGE_LINES]):
            if line.size > 1.25 * body_size and len(pages) > 2 and not _is_on_most(line, pages_with, len(pages)):
                break  # The title of several slides.
            apart = rank + 1 == len(edge) or abs(edge[rank + 1].baseline - line.baseline) > 1.6 * line.size
            if apart and rank == 0:
                set_apart[round(line.baseline)].append(line)
            repeats = max(len(pages_with[key]) for key in _keys(line))
            number = rank == 0 and apart and _PAGE_NUMBER.fullmatch(line.text)
            if number or repeats >= max(2, min(3, len(pages) // 2) if apart else len(pages) // 3, 3 * (not apart)):
                found.add(id(line))
            elif rank + 1 == len(edge) or abs(edge[rank + 1].baseline - line.baseline) > line.size / 2:
                break
    # A header that names the section may occur once, but at the height of the others.
    for lines in set_apart.values():
        if len(lines) > max(2, len(pages) // 4) and 3 * sum(id(line) in found for line in lines) >= len(lines):
            found.update(map(id, lines))
    return found


def _is_on_most(line: TextLine, pages_with: dict[tuple[int, str], set[int]], pages: int) -> bool:
    return any(2 * len(pages_with[key]) > pages for key in _keys(line))


def _edges(page: list[TextLine]) -> tuple[list[TextLine], list[TextLine]]:
    """The lines from the top down, and from the bottom up."""
    downward = sorted(page, key=lambda line: line.baseline)
    return downward, downward[::-1]


def _keys(line: TextLine) -> Iterator[tuple[int, str]]:
    """What a line has in common with its repeats. One number may go up with the page; rows of figures differ more."""
    height, text = round(line.baseline / 3), line.text
    yield height, text
    for match in islice(_NUMBERS.finditer(text), 12):
        offset = int(match[0]) - line.page if match[0].isdigit() else "roman"
        yield height, f"{text[: match.start()]}\0{offset}\0{text[match.end() :]}"


def _without_contents(page: list[TextLine]) -> list[TextLine]:
    """Drop entries whose dots lead to rising numbers. Elsewhere, as in a list of prices, the dots part two cells."""
    led = [index for index, line in enumerate(page) if _LEADER.search(line.text)]
    numbers = [int(entry[1]) for index in led if (entry := _ENTRY.search(page[index].text)) and entry[1].isdigit()]
    if len(numbers) > 2 and sum(a > b for a, b in pairwise(numbers)) <= len(numbers) // 10:
        near = range(led[0] - 2, led[-1] + 3)
        return [line for index, line in enumerate(page) if not (index in near and _ENTRY.search(line.text))]
    for index in led:
        if not page[index].monospaced:
            page[index].text = _LEADER.sub("\t", page[index].text).strip() or page[index].text
    return page
