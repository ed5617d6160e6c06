"""The lines of a PDF page, with their positions and fonts. This is the only module that knows PDFium.

PDFium gives characters in the order in which they are drawn, which in nearly all files is the reading order. Each
question about a character is a foreign call, so a line is judged by a few of its characters.
"""

import ctypes
import math
import re
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from webfoot.errors import UnreadableError
from webfoot.page.readers.pdf.spelling import SOFT_HYPHEN, is_unspaced, repaired

MAX_PDF_PAGES = 10_000

_LINE = re.compile(r"[^\s\x02\ufffe](?:[^\r\n\x02\ufffe]*[^\s\x02\ufffe])?[\x02\ufffe]?")
"""PDFium writes a hyphen at the end of a line as U+0002 or U+FFFE, with no line break after it."""
_NUMBER = re.compile(r"(?<!\d)\d{1,4}(?:[,–-]\d{1,3})*(?!\d)")
_BASE = re.compile(r"(?:(?<![^\W\d])(?:[cdkm]m|[^\W_]|ft)|[−-])$")
"""What an exponent follows: a number, a variable, a unit or a minus sign."""
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_BOLD = re.compile(rb"bold|black|heavy|demi|-medi$|-mediital|bx(?:ti|sl)?\d|cmb\d|[.-]BI?(?:\+|$)|-bd", re.I)
_MONOSPACED = re.compile(rb"mono(?!type)|monl|courier|consol|menlo|typewriter|code|tt\d{1,4}$|txtt|t1xtt", re.I)
_PUNCTUATION = ".,;:()"
# Distances are in ems, that is, in multiples of the font's size.
_WORD_GAP = 0.16
_KERN = 0.04
_CELL_GAP = 1.6
_SPARSE = 0.56
"""Prose takes under this width for each character, so only wider lines are searched for the gaps between cells."""
_LOOSE_BOX = ctypes.cast(
    pdfium.FPDFText_GetLooseCharBox, ctypes.PYFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_int, ctypes.c_void_p)
)
"""The most frequent call. With plain addresses, and without releasing the interpreter's lock, it is a third faster."""


@dataclass(slots=True)
class TextLine:
    """Positions are in points, along and across the line's own direction; `baseline` grows down the page."""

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


class _Glyph(NamedTuple):
    size: float
    at: int
    cos: float
    sin: float


@dataclass(frozen=True, slots=True)
class PdfText:
    pages: list[list[TextLine]]
    scanned: int
    """How many pages have an image and no text."""
    title: str
    author: str
    created: str


def read_lines(data: bytes) -> PdfText:
    try:
        with closing(pypdfium2.PdfDocument(data)) as document:
            if len(document) > MAX_PDF_PAGES:
                raise UnreadableError(f"it has more than the limit of {MAX_PDF_PAGES:,} pages")
            pages = list(_pages(document))
            scanned = sum(_has_image(document, number) for number, lines in enumerate(pages) if not lines)
            return PdfText(
                pages, scanned, *(_information(document, key) for key in ("Title", "Author", "CreationDate"))
            )
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            raise UnreadableError("it is locked with a password. Save a copy without one") from None
        raise UnreadableError("it is a damaged or incomplete PDF file") from None


def _has_image(document: pypdfium2.PdfDocument, number: int) -> bool:
    with closing(document[number]) as page:
        return any(True for _ in page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE]))


def _information(document: pypdfium2.PdfDocument, key: str) -> str:
    try:
        return " ".join(document.get_metadata_value(key).replace("\0", "").split())
    except UnicodeError:
        return ""


def _pages(document: pypdfium2.PdfDocument) -> Iterator[list[TextLine]]:
    whole_words: set[str] = set()
    for number in range(len(document)):
        with closing(document[number]) as page, closing(page.get_textpage()) as characters:
            yield _PageReader(characters, number + 1, whole_words).lines()


class _PageReader:
    def __init__(self, characters: pypdfium2.PdfTextPage, number: int, whole_words: set[str]) -> None:
        self._handle, self._number, self._whole_words = characters.raw, number, whole_words
        self._address = ctypes.cast(self._handle, ctypes.c_void_p).value
        self._x, self._y = ctypes.c_double(), ctypes.c_double()
        self._matrix, self._box = pdfium.FS_MATRIX(), pdfium.FS_RECTF()
        self._ink = [ctypes.c_double() for _ in ("left", "right", "bottom", "top")]
        self._name, self._flags = ctypes.create_string_buffer(128), ctypes.c_int()
        self.text: str = characters.get_text_range(errors="replace")
        if len(self.text) != (count := characters.count_chars()):  # Offsets in the text must be PDFium's indexes.
            codes = (pdfium.FPDFText_GetUnicode(self._handle, index) for index in range(count))
            self.text = "".join(chr(code) if 0 < code < 0x110000 else "\ufffd" for code in codes)

    def lines(self) -> list[TextLine]:
        lines: list[TextLine] = []
        for match in _LINE.finditer(self.text):
            line = self._line(*match.span(), lines[-1].size if lines else 0)
            if not (lines and _absorb(lines[-1], line)):
                lines.append(line)
        for line in lines:
            line.text = repaired(line.text)
        return [line for line in lines if line.text]

    def _line(self, start: int, end: int, usual_size: float) -> TextLine:
        glyph = self._glyph((start + end) // 2, start)
        bold, monospaced = self._style(glyph.at)
        if bold or monospaced or glyph.size != usual_size:  # The sample may be a mere word of code or a subscript.
            others = [self._glyph(start + (end - 1 - start) * quarter // 4, start) for quarter in (0, 1, 3, 4)]
            styles = [self._style(other.at) for other in others] if bold or monospaced else []
            bold, monospaced = bold and all(s[0] for s in styles), monospaced and all(s[1] for s in styles)
            glyph = sorted([glyph, *others])[-2]
        left, right = self._origin(start, glyph)[0], self._origin(end - 1, glyph)[0]
        left, right = min(left, right), max(left, right)
        # Bitmap fonts state no true size.
        size = glyph.size if glyph.size > 2 else max(2.0, round(2 * (right - left) / max(1, end - start - 1)))
        baseline = self._origin(glyph.at, glyph)[1]
        line = TextLine("", self._number, left, right + size / 2, baseline, size, bold, monospaced)
        edits = [] if monospaced else list(self._raised_numbers(line, start, end, glyph))
        if line.right - left > _SPARSE * size * (end - start) and not monospaced:
            edits += self._cell_gaps(start, end, glyph, size)
        if glyph.cos > 0.99 and glyph.size > 2 and not monospaced:
            edits += self._spacing_faults(start, end, size)
        parts = []
        for first, after, replacement in sorted(edits):
            parts += [self.text[start:first], replacement]
            start = max(start, after)
        text = "".join(parts) + self.text[start:end]
        line.text = text[:-1] + SOFT_HYPHEN if text[-1:] in ("\x02", "\ufffe") else text
        return line

    def _raised_numbers(self, line: TextLine, start: int, end: int, body: _Glyph) -> Iterator[tuple[int, int, str]]:
        """Edits that remove the calls of footnotes and citations, and write exponents as superscripts."""
        for match in _NUMBER.finditer(self.text[start:end]):
            first, after = start + match.start(), start + match.end()
            if not self._is_raised(first, line, body):
                if not (
                    match[0].startswith("10") and match[0][2:].isdigit() and self._is_raised(first + 2, line, body)
                ):
                    continue
                first += 2
            digits = self.text[first:after]
            if first > start + 1 and self.text[first - 1] in "−-" and self._is_raised(first - 1, line, body, 0.42):
                yield first - 1, after, "⁻" + digits.translate(_SUPERSCRIPTS)
            elif first == start:
                line.opens_note = True
                yield first, after, ""
            elif digits.isdigit() and _BASE.search(self.text, max(start, first - 4), first):
                yield first, after, digits.translate(_SUPERSCRIPTS) + " " * self.text[after : after + 1].isalpha()
            elif self.text[first - 1] in " (" and self.text[after : after + 1].isupper():  # An isotope.
                yield first, after, digits.translate(_SUPERSCRIPTS)
            else:
                yield first - (self.text[first - 1 : after + 1] in (f" {digits}.", f" {digits},")), after, ""

    def _is_raised(self, index: int, line: TextLine, body: _Glyph, ems: float = 0.2) -> bool:
        """The ink tells, not the origin: a font's own superscripts stand on the baseline."""
        box = self._ink
        pdfium.FPDFText_GetCharBox(self._handle, index, *box)
        return body.cos > 0.99 and line.baseline + box[2].value > ems * line.size

    def _cell_gaps(self, start: int, end: int, body: _Glyph, size: float) -> list[tuple[int, int, str]]:
        """Edits that turn wide spaces into tabs. In a loosely justified line all spaces are alike, and none is."""
        spaces = [match.span() for match in re.finditer(" +", self.text[start:end])]
        spans = [(start + first, start + after) for first, after in spaces]
        gaps = [
            (self._origin(after, body)[0] - self._origin(first - 1, body)[0]) / size - 0.6 for first, after in spans
        ]
        if len(gaps) > 2 and max(gaps) < min(gaps) + 0.7 and max(gaps) < 2 * _CELL_GAP and self.text[start].islower():
            return []
        return [(*span, "\t") for span, gap in zip(spans, gaps, strict=True) if gap > _CELL_GAP]

    def _spacing_faults(self, start: int, end: int, size: float) -> list[tuple[int, int, str]]:
        """Edits that add the spaces that PDFium misses, and remove those that it makes of a kern.

        Measuring every gap would double the time, so a word that once proved to be whole is not measured again.
        """
        box, text = self._box, self.text
        measure, handle, into = _LOOSE_BOX, self._address, ctypes.addressof(box)
        edits: list[tuple[int, int, str]] = []
        length, known, wide = end - start, self._whole_words, _WORD_GAP * size
        for word in text[start:end].split(" "):
            after = start + len(word)
            if len(word) > 1 and (key := word.strip(_PUNCTUATION).lower()) not in known:
                found, right = len(edits), math.inf
                for index in range(start, after):
                    measure(handle, index, into)
                    if box.left - right > wide and not any(map(is_unspaced, text[index - 1 : index + 1])):
                        edits.append((index, index, " "))
                    right = box.right
                if after < end and word[-1] != "f" and (word[-1] + text[after + 1]).isalpha():  # An f overhangs.
                    measure(handle, after + 1, into)
                    if abs(box.left - right) < _KERN * size:
                        edits.append((after, after + 1, ""))
                if len(edits) == found:
                    known.add(key)
            start = after + 1
        # So many mean spaced capitals, or a font that states wrong widths.
        return [] if len(edits) > 2 + length // 4 else edits

    def _glyph(self, index: int, start: int) -> _Glyph:
        """The size and direction of the character at or before `index` that is no space. PDFium invents those."""
        while index > start and self.text[index] == " ":
            index -= 1
        matrix = self._matrix
        pdfium.FPDFText_GetMatrix(self._handle, index, matrix)
        a, b = matrix.a, matrix.b
        scale = math.hypot(a, b) or 1
        size = abs(pdfium.FPDFText_GetFontSize(self._handle, index) * (a * matrix.d - b * matrix.c)) / scale
        return _Glyph(round(size, 1), index, a / scale, b / scale)

    def _style(self, index: int) -> tuple[bool, bool]:
        self._name.value = b""
        pdfium.FPDFText_GetFontInfo(self._handle, index, self._name, len(self._name), self._flags)
        return _style_named(self._name.value)

    def _origin(self, index: int, direction: _Glyph) -> tuple[float, float]:
        pdfium.FPDFText_GetCharOrigin(self._handle, index, self._x, self._y)
        x, y = self._x.value, self._y.value
        return x * direction.cos + y * direction.sin, x * direction.sin - y * direction.cos


@lru_cache(256)
def _style_named(font: bytes) -> tuple[bool, bool]:
    """Whether a font is bold, and whether it is monospaced. Its flags are too often wrong to tell."""
    font = font[7:] if font[6:7] == b"+" else font
    return bool(_BOLD.search(font)), bool(_MONOSPACED.search(font))


def _absorb(line: TextLine, piece: TextLine) -> bool:
    """Add `piece` to `line` if it continues it sideways, as after a subscript, where PDFium may start a new line."""
    size = max(line.size, piece.size)
    gap = (piece.left - line.right) / size
    if abs(piece.baseline - line.baseline) > 0.55 * size or gap < -0.6 or line.text.endswith(SOFT_HYPHEN):
        return False
    raised = abs(piece.baseline - line.baseline) > 0.15 * size and min(line.size, piece.size) < 0.9 * size
    if raised and line.size < piece.size and len(line.text) < 4:
        line.opens_note, gap = True, 0.5
    if not (raised and piece.text.isdigit() and piece.baseline < line.baseline and len(line.text) > 3):
        line.text += ("\t" if gap > _CELL_GAP else " " if gap > 0.1 else "") + piece.text
    if piece.right - piece.left > line.right - line.left:
        line.baseline, line.size = piece.baseline, piece.size
    line.bold, line.monospaced = line.bold and piece.bold, line.monospaced and piece.monospaced
    line.right = piece.right
    return True
