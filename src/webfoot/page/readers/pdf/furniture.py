"""Removing what is on a PDF's pages but not in its text: running headers, page numbers and tables of contents."""

import math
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
    outermost = defaultdict(list)
    for edge in edges:
        for rank, line in enumerate(edge[:_EDGE_LINES]):
            gap = abs(edge[rank + 1].baseline - line.baseline) / line.size if rank + 1 < len(edge) else math.inf
            # A heading such as "Example" may open several pages by chance, but seldom neighbouring ones.
            near = {line.page + step for step in (-2, -1, 1, 2)}
            repeats = max((len(pages_with[key]) for key in _keys(line) if near & pages_with[key]), default=1)
            large, apart = line.size > 1.25 * body_size, gap > 1.6
            if apart and rank == 0 and not large:
                outermost[round(line.baseline)].append(line)
            number = apart and rank == 0 and not large and _PAGE_NUMBER.fullmatch(line.text)
            if number or repeats >= _fewest_repeats(len(pages), large, apart):
                found.add(id(line))
            elif gap > 0.5:
                break
    # A header that names the section may occur once, but at the height of the others.
    for lines in outermost.values():
        if len(lines) > max(2, len(pages) // 4) and 3 * sum(id(line) in found for line in lines) >= len(lines):
            found.update(map(id, lines))
    return found


def _fewest_repeats(pages: int, large: bool, apart: bool) -> int:
    """A large line may be the title of several slides, and one close to the text the head of a long table."""
    if large:
        return max(3, pages // 2 + 1)
    return max(2, min(3, pages // 2)) if apart else max(3, pages // 3)


def _edges(page: list[TextLine]) -> tuple[list[TextLine], list[TextLine]]:
    """The lines from the top down, and from the bottom up."""
    downward = sorted(page, key=lambda line: line.baseline)
    return downward, downward[::-1]


def _keys(line: TextLine) -> Iterator[tuple[int, str]]:
    """What a line has in common with its repeats. One number may go up with the page; rows of figures differ more."""
    height, text = round(line.baseline / 3), line.text
    yield height, text
    if len(first_cell := text.partition("\t")[0]) > 12:  # The chapter, beside a section that changes.
        yield height, first_cell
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
