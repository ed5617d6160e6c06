"""A line of a PDF page, with its position and font."""

import re
from dataclasses import dataclass, replace

from webfoot.page.readers.pdf.spelling import SOFT_HYPHEN

CELL_GAP = 1.6
"""A wider space parts two cells. Distances are in ems, that is, in multiples of the font's size."""
BULLET = re.compile(r"[•◦▪▫■□●○‣⁃∙▶►➢➤✓❖\ue000-\uf8ff]\s*|[-–—*·∗]\s+")
ENUMERATOR = re.compile(r"(?:\(?(?:\d{1,3}|[a-z]|[ivx]{1,4})\)|(?:\d{1,3}\.)+\d{0,2}|[a-z]\.|\[\d{1,3}\])\s")


@dataclass(slots=True)
class TextLine:
    """Positions are in points, along and across the line's own direction; `baseline` grows down the page.

    So in a line that runs from right to left, they are mirrored: `left` is where it starts.
    """

    text: str
    """A tab parts the cells of a row. It ends with `SOFT_HYPHEN` if a word is broken there."""
    page: int
    left: float
    right: float
    baseline: float
    size: float
    bold: bool
    monospaced: bool
    opens_note: bool = False
    """Whether it starts with a footnote's raised number."""
    font: bytes = b""
    """The name of the font, if all of the line seems to be set in one."""
    gaps: tuple[tuple[float, float], ...] = ()
    """From where to where each tab reaches."""

    def cells(self) -> list["TextLine"]:
        """Its parts between tabs, each as a line."""
        if not self.gaps or len(texts := self.text.split("\t")) != len(self.gaps) + 1:
            return [self]
        edges = [self.left, *(edge for gap in self.gaps for edge in gap), self.right]
        parts = zip(map(str.strip, texts), edges[::2], edges[1::2], strict=True)
        return [replace(self, text=text, left=left, right=right, gaps=()) for text, left, right in parts if text]

    def mirror(self) -> None:
        self.left, self.right = -self.right, -self.left
        self.gaps = tuple((-right, -left) for left, right in reversed(self.gaps))


def absorb(line: TextLine, piece: TextLine) -> bool:
    """Add `piece` to `line` if it continues it sideways, as after a subscript, where PDFium may start a new line."""
    size = max(line.size, piece.size)
    gap = (piece.left - line.right) / size
    if abs(piece.baseline - line.baseline) > 0.55 * size or gap < -0.6 or line.text.endswith(SOFT_HYPHEN):
        return False
    if abs(piece.baseline - line.baseline) > 0.3 * size and gap > 0.5 and piece.size == line.size:
        return False  # It is the next cell, in a table whose cells are centred.
    raised = abs(piece.baseline - line.baseline) > 0.15 * size and min(line.size, piece.size) < 0.9 * size
    if raised and line.size < piece.size and len(line.text) < 4:
        line.opens_note, gap = True, 0.5
    if not (raised and gap < 1 and piece.text.isdigit() and piece.baseline < line.baseline and len(line.text) > 3):
        line.text += ("\t" if gap > CELL_GAP else " " if gap > 0.1 else "") + piece.text
        line.gaps += ((line.right, piece.left),) * (gap > CELL_GAP) + piece.gaps
    if piece.right - piece.left > line.right - line.left:
        line.baseline, line.size = piece.baseline, piece.size
    line.bold, line.monospaced = line.bold and piece.bold, line.monospaced and piece.monospaced
    line.font = line.font if line.font == piece.font else b""
    line.right = piece.right
    return True
