"""Grouping a PDF's lines into paragraphs, headings, list items, listings and table rows."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from webfoot.page.readers.pdf.lines import BULLET, ENUMERATOR, TextLine
from webfoot.page.readers.pdf.spelling import is_broken, is_unspaced
from webfoot.page.readers.pdf.tables import TableRow, with_rows

_STOP = re.compile(r"[.!?:;。！？：][\s\"'”’»«)\]]*$")
_CAPTION = re.compile(r"(?:Fig|Tab|Abb|Afb|Cuadro|Listing)\w*\.? ?\d")
_TITLE = re.compile(r"(?:[\d.]+ )?[^\W\d_]{2}[^=\t]{1,78}(?<![.,:;。])")
_NEIGHBOURS = 5
_LONGEST_HEADING = 200
_MOST_PASSED_OVER = 200


@dataclass(slots=True)
class Passage:
    """Lines that belong together."""

    lines: list[TextLine]
    kind: Literal["paragraph", "heading", "item", "code", "row"] = "paragraph"
    full: bool = False
    """Whether its last line reaches the margin."""
    after_jump: bool = False
    """Whether it is the first in a column or on a page."""
    cells: list[list[TextLine]] | None = None
    """The lines of each column, if it is a row of a table that has several."""

    @property
    def size(self) -> float:
        return max(line.size for line in self.lines[:3])


def body_size(lines: Sequence[TextLine]) -> float:
    """The size of the font in which most of the text is set."""
    lengths: Counter[float] = Counter()
    for line in lines:
        lengths[line.size] += 1 if line.monospaced else len(line.text)
    return lengths.most_common(1)[0][0]


def passages(lines: Sequence[TextLine], body: float) -> list[Passage]:
    """The passages in reading order. One that a column, a page or a footnote interrupts is made whole."""
    if 3 * sum(line.monospaced for line in lines) > 2.9 * len(lines):  # A typescript, not a listing.
        for line in lines:
            line.monospaced = False
    for line in lines:
        if "\t" in line.text and (marker := BULLET.match(line.text) or ENUMERATOR.match(line.text)):
            line.text = f"{marker[0].rstrip()} {line.text[marker.end() :]}"
            line.gaps = line.gaps[marker[0].count("\t") :]
    leading, found = _usual_leading(lines), list[Passage]()
    for part in with_rows(lines, leading.get(body, 0) / body):
        if isinstance(part, TableRow):
            own = [Passage([line for cell in part.cells for line in cell], "row", cells=part.cells)]
        else:
            own = [_classified(passage, body) for column in _columns(part) for passage in _split(column, leading)]
        own[0].after_jump = not found or found[-1].lines[-1].page != own[0].lines[0].page
        found += own
    _mark_small_headings(found, body)
    return _rejoined(found)


def _usual_leading(lines: Sequence[TextLine]) -> dict[float, float]:
    """For each font size, the commonest distance between two lines of one sentence."""
    distances: dict[float, Counter[float]] = defaultdict(Counter)
    for above, below in pairwise(lines):
        distance = below.baseline - above.baseline
        if 0.8 * above.size < distance < 2.6 * above.size and len(above.text) > 25 and below.text[0].islower():
            distances[above.size][round(distance * 2) / 2] += not _STOP.search(above.text[-6:])
    return {size: counts.most_common(1)[0][0] for size, counts in distances.items() if counts.total() > 1}


def _columns(lines: Sequence[TextLine]) -> Iterator[Sequence[TextLine]]:
    """Runs of lines that go down one page."""
    start = 0
    for index, (above, below) in enumerate(pairwise(lines), 1):
        if below.page != above.page or below.baseline < above.baseline - above.size:
            yield lines[start:index]
            start = index
    yield lines[start:]


def _split(column: Sequence[TextLine], leading: dict[float, float]) -> list[Passage]:
    found = [Passage([column[0]], after_jump=True)]
    rights = [line.right for line in column]
    for index, line in enumerate(column):
        passage = found[-1]
        near = sorted(rights[max(0, index - _NEIGHBOURS) : index + _NEIGHBOURS + 1])
        # The widest line may be one that overflows, or a title above two columns.
        margin = max(line.right, near[-2] if len(near) > 4 else near[-1])
        room = (margin - line.right) / line.size
        passage.full = room < 6 and line.right - line.left > 10 * line.size
        if index + 1 < len(column):
            following = column[index + 1]
            if _continues(passage.lines, following, room, leading):
                passage.lines.append(following)
            else:
                found.append(Passage([following]))
    return found


def _continues(lines: list[TextLine], below: TextLine, room: float, leading: dict[float, float]) -> bool:
    """Whether `below` goes on with these lines, the last of which leaves `room` ems to the margin."""
    above = lines[-1]
    size = max(above.size, below.size)
    distance = below.baseline - above.baseline
    if below.left > above.right or below.right < above.left or below.opens_note or "\t" in below.text:
        return False
    if above.monospaced and below.monospaced and lines[0].monospaced:
        return distance < 2.7 * size
    if distance > 1.17 * leading.get(size, 1.3 * size) or min(above.size, below.size) < 0.8 * size:
        return False
    if is_broken(above.text):
        return True
    stopped, lower = bool(_STOP.search(above.text[-6:])), below.text[0].islower()
    unfinished = lower and not stopped
    if "\t" in above.text and not (unfinished and above.text.count("\t") == 1 and room < 6):
        return False
    if _opens_item(below, lines[0], stopped) or (lines[0].monospaced and len(lines) > 1 and above.monospaced):
        return False
    restyled = above.bold != below.bold or (abs(above.size - below.size) > 0.04 * size and not below.monospaced)
    if restyled and not unfinished and (stopped or room > 3 or (above.bold and lines[0].bold)):
        return False
    if below.monospaced and stopped:
        return False
    indent = (below.left - above.left) / size
    centred = abs(below.left + below.right - above.left - above.right) < 2 * size and abs(indent) > 0.5
    if centred and not stopped and room < 3 and above.right - above.left > 12 * size:
        return True
    if len(lines) > 1 and abs(indent) > 0.5 and (stopped or (indent < 0 and not lower)):
        return False
    if len(lines) == 1 and indent > 0.5 and stopped and room > 1:
        return False
    width = (above.right - above.left) / size
    if unfinished and width > 14 and room < 0.4 * width:
        return True
    word = 1 if is_unspaced(below.text[0]) else len(below.text.partition(" ")[0])
    needed = (word + 1) * (below.right - below.left) / len(below.text) / size
    return room < needed + (0.3 if stopped else 2) and width > (6 if unfinished else 12)


def _opens_item(line: TextLine, first: TextLine, stopped: bool) -> bool:
    """A dash or a number may also just happen to start a line."""
    bullet = BULLET.match(line.text)
    if not (bullet or ENUMERATOR.match(line.text)):
        return False
    sibling = _is_item(first) and abs(line.left - first.left) < line.size
    return stopped or sibling or line.left > first.left + 2 * line.size or bool(bullet and bullet[0][0] not in "-–—*")


def _is_item(line: TextLine) -> bool:
    return bool(BULLET.match(line.text) or ENUMERATOR.match(line.text))


def _classified(passage: Passage, body: float) -> Passage:
    lines = passage.lines
    short = sum(len(line.text) for line in lines) <= _LONGEST_HEADING and not BULLET.match(lines[0].text)
    larger = passage.size > 1.15 * body
    bold = all(line.bold for line in lines) and passage.size > 0.9 * body and not lines[-1].text.endswith(".")
    if short and (larger or bold) and lines[0].text.count("\t") <= lines[0].text[0].isdigit():
        passage.kind = "heading"
    elif all(line.monospaced for line in lines):
        passage.kind = "code"
    elif "\t" in lines[0].text:
        passage.kind = "row"
    elif _is_item(lines[0]):
        passage.kind = "item"
    return passage


def _mark_small_headings(found: list[Passage], body: float) -> None:
    """A heading that is neither large nor bold is a short line in a font of its own, between finished and new prose."""
    for before, passage, after in zip(found, found[1:], found[2:], strict=False):
        line, last, first = passage.lines[0], before.lines[-1], after.lines[0]
        if passage.kind not in ("paragraph", "item") or len(passage.lines) > 1 or passage.full or not line.font:
            continue
        fonts = {one.font for one in after.lines}
        stands_out = line.font not in fonts or line.size > 1.04 * after.size
        opens = after.kind == "paragraph" and abs(after.size - body) < 0.04 * body and not first.text[0].islower()
        is_prose = len(after.lines) > 1 or (len(first.text) > 2 * len(line.text) and _STOP.search(first.text[-6:]))
        if not (stands_out and opens and is_prose and any(fonts) and line.size > 0.8 * body):
            continue
        is_flush = line.page == first.page and -3 < (line.left - first.left) / body < 0.5
        above, below = line.baseline - last.baseline, first.baseline - line.baseline
        is_apart = passage.after_jump or above > below + 0.05 * body
        is_closed = before.kind != "paragraph" or passage.after_jump or re.search(r"[.!?:。]\W*$", last.text[-6:])
        if is_flush and is_apart and is_closed and 0 < below < 3 * body and _is_title(line.text):
            passage.kind = "heading"


def _is_title(text: str) -> bool:
    return bool(_TITLE.fullmatch(text)) and not text[0].islower() and not _CAPTION.match(text)


def _rejoined(found: list[Passage]) -> list[Passage]:
    """Add to an unfinished paragraph the next one in its font. Notes, captions and tables between them come after."""
    whole: list[Passage] = []
    for passage in found:
        if passage.kind == "paragraph" and (start := _interrupted(whole, passage)):
            start.lines += passage.lines
            start.full = passage.full
        else:
            whole.append(passage)
    return whole


def _interrupted(earlier: list[Passage], rest: Passage) -> Passage | None:
    """The paragraph that `rest` finishes, if any."""
    first, jumped = rest.lines[0], rest.after_jump
    if first.opens_note or _CAPTION.match(first.text):
        return None
    for passed, passage in enumerate(reversed(earlier[-_MOST_PASSED_OVER:])):
        last = passage.lines[-1]
        if first.page - last.page > 2 or (passage.kind == "heading" and passage.size > rest.size):
            return None
        aside = passage.kind == "row" or passage.lines[0].opens_note or _CAPTION.match(passage.lines[0].text)
        if abs(passage.size - rest.size) < 0.04 * rest.size and not aside:
            if passage.kind not in ("paragraph", "item") or _STOP.search(last.text[-6:]) or not (jumped or passed):
                return None
            lower = first.text[0].islower()
            indented = len(rest.lines) > 1 and first.left > rest.lines[1].left + first.size / 2
            goes_on = passage.full and (lower or (jumped and not indented and len(passage.lines) + len(rest.lines) > 2))
            return passage if goes_on or (lower and is_broken(last.text)) else None
        jumped |= passage.after_jump
    return None
