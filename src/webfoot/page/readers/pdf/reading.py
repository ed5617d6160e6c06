"""Reading the lines of one PDF page. Only this module and `document` know PDFium.

PDFium gives characters in the order in which they are drawn, which in nearly all files is the reading order. Each
question about a character is a foreign call, so a line is judged by a few of its characters.
"""

import ctypes
import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import compress
from typing import NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from webfoot.page.readers.pdf import right_to_left
from webfoot.page.readers.pdf.lines import CELL_GAP, TextLine, absorb
from webfoot.page.readers.pdf.right_to_left import RIGHT_TO_LEFT, DrawnText
from webfoot.page.readers.pdf.spelling import SOFT_HYPHEN, is_unspaced, repaired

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
_SPARSE = 0.56
"""Prose takes under this width for each character, so only wider lines are searched for the gaps between cells."""
_SHORT_LINE = 80
"""Only shorter lines may be headings, so only they are checked for being wholly in one font."""
_NARROW_GAP, _TABLE_REACH = 0.4, 8
"""A cell may start after so small a gap, at the column of a table that is so near."""
_MOST_COLUMNS = 20
_LOOSE_BOX = ctypes.cast(
    pdfium.FPDFText_GetLooseCharBox, ctypes.PYFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_int, ctypes.c_void_p)
)
"""The most frequent call. With plain addresses, and without releasing the interpreter's lock, it is a third faster."""


_Edit = tuple[int, int, str]
"""From which character to which the page's text is replaced, and with what."""


class _Glyph(NamedTuple):
    size: float
    at: int
    cos: float
    sin: float


class PageReader:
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
        pieces: list[tuple[range, TextLine]] = []
        for match in _LINE.finditer(self.text):
            pieces.append((range(*match.span()), self._line(*match.span(), pieces[-1][1] if pieces else None)))
        lines: list[TextLine] = []
        if RIGHT_TO_LEFT.search(self.text):
            lines = right_to_left.typed_lines(pieces, self._drawn)
        else:
            self._part_close_cells(pieces)
            for _, line in pieces:
                if not (lines and absorb(lines[-1], line)):
                    lines.append(line)
        for line in lines:
            line.text = repaired(line.text)
        return [line for line in lines if line.text]

    def _part_close_cells(self, pieces: list[tuple[range, TextLine]]) -> None:
        """Read again the lines that cross a table's column: a full cell leaves little room before the next."""
        heights: dict[float, list[float]] = defaultdict(list)
        for _, line in pieces:
            for before, start in line.gaps:
                heights[round(start, 1)] += [line.baseline] * (before - line.left > 1.5 * line.size)
        for _, line in pieces if heights else ():  # The further lines of a cell.
            if heights.get(start := round(line.left, 1)):
                heights[start].append(line.baseline)
        columns = {start: (min(found), max(found)) for start, found in heights.items() if len(found) > 1}
        for index, (span, line) in enumerate(pieces if 0 < len(columns) < _MOST_COLUMNS else ()):
            own, reach = {round(start, 1) for _, start in line.gaps}, _TABLE_REACH * line.size
            near = (start for start, (top, bottom) in columns.items() if top - reach < line.baseline < bottom + reach)
            if crossed := [start for start in near if line.left + line.size < start < line.right and start not in own]:
                pieces[index] = span, self._line(span.start, span.stop, None, crossed)

    def _drawn(self, indexes: range) -> list[DrawnText]:
        found = []
        for index in indexes:
            sign = self.text[index]
            if sign in "\r\n":
                continue
            pdfium.FPDFText_GetCharOrigin(self._handle, index, self._x, self._y)
            if unicodedata.combining(sign):  # A mark has no width, so its ink tells where it is.
                pdfium.FPDFText_GetCharBox(self._handle, index, *self._ink)
                found.append(DrawnText(sign, self._x.value, self._ink[0].value, self._ink[1].value))
            else:
                _LOOSE_BOX(self._address, index, ctypes.addressof(self._box))
                found.append(DrawnText(sign, self._x.value, min(self._x.value, self._box.left), self._box.right))
        return found

    def _line(self, start: int, end: int, previous: TextLine | None, columns: Sequence[float] = ()) -> TextLine:
        """`columns` are places at which a cell may start after a mere space."""
        glyph = self._glyph((start + end) // 2, start)
        bold, monospaced = _style_named(font := self._font(glyph.at))
        # The sample may be a mere word of code or a subscript.
        if (
            bold
            or monospaced
            or not previous
            or glyph.size != previous.size
            or (font != previous.font and end - start < _SHORT_LINE)
        ):
            others = [self._glyph(start + (end - 1 - start) * quarter // 4, start) for quarter in (0, 1, 3, 4)]
            fonts = {font, *(self._font(other.at) for other in others)}
            bold, monospaced = map(all, zip(*map(_style_named, fonts), strict=True))
            glyph, font = sorted([glyph, *others])[-2], font if len(fonts) == 1 else b""
        left, right = self._origin(start, glyph)[0], self._origin(end - 1, glyph)[0]
        left, right = min(left, right), max(left, right)
        # Bitmap fonts state no true size.
        size = glyph.size if glyph.size > 2 else max(2.0, round(2 * (right - left) / max(1, end - start - 1)))
        baseline = self._origin(glyph.at, glyph)[1]
        line = TextLine("", self._number, left, right + size / 2, baseline, size, bold, monospaced, font=font)
        edits = [] if monospaced else list(self._raised_numbers(line, start, end, glyph))
        if (columns or line.right - left > _SPARSE * size * (end - start)) and not monospaced:
            edits += self._cell_gaps(line, start, end, glyph, columns)
        if glyph.cos > 0.99 and glyph.size > 2 and not monospaced:
            edits += self._spacing_faults(start, end, size)
        parts = []
        for first, after, replacement in sorted(edits):
            parts += [self.text[start:first], replacement]
            start = max(start, after)
        text = "".join(parts) + self.text[start:end]
        line.text = text[:-1] + SOFT_HYPHEN if text[-1:] in ("\x02", "\ufffe") else text
        return line

    def _raised_numbers(self, line: TextLine, start: int, end: int, body: _Glyph) -> Iterator[_Edit]:
        """Edits that remove the calls of footnotes and citations, and write exponents as superscripts."""
        for match in _NUMBER.finditer(self.text[start:end]):
            first, after = start + match.start(), start + match.end()
            if not self._is_raised(first, line, body):
                if not (
                    match[0].startswith("10") and match[0][2:].isdigit() and self._is_raised(first + 2, line, body)
                ):
                    continue
                first += 2
            if first > start + 1 and self.text[first - 1] == " " and self._gap_before(first, body) > line.size:
                continue  # It is a table's cell that stands higher than the one before.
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

    def _cell_gaps(self, line: TextLine, start: int, end: int, body: _Glyph, columns: Sequence[float]) -> list[_Edit]:
        """Edits that turn wide spaces into tabs. In a loosely justified line all spaces are alike, and none is."""
        spaces = [match.span() for match in re.finditer(" +", self.text[start:end])]
        spans = [(start + first, start + after) for first, after in spaces]
        edges = [(self._origin(first - 1, body)[0], self._origin(after, body)[0]) for first, after in spans]
        gaps = [(right - left) / line.size - 0.6 for left, right in edges]
        if len(gaps) > 2 and max(gaps) < min(gaps) + 0.7 and max(gaps) < 2 * CELL_GAP and self.text[start].islower():
            return []
        wide = [
            gap > CELL_GAP or (round(right, 1) in columns and self._gap_before(after, body) > _NARROW_GAP * line.size)
            for gap, (_, right), (_, after) in zip(gaps, edges, spans, strict=True)
        ]
        line.gaps = tuple((left + line.size / 2, right) for left, right in compress(edges, wide))
        return [(*span, "\t") for span in compress(spans, wide)]

    def _spacing_faults(self, start: int, end: int, size: float) -> list[_Edit]:
        """Edits that add the spaces that PDFium misses, and remove those that it makes of a kern.

        Measuring every gap would double the time, so a word that once proved to be whole is not measured again.
        """
        box, text = self._box, self.text
        measure, handle, into = _LOOSE_BOX, self._address, ctypes.addressof(box)
        edits: list[_Edit] = []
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

    def _gap_before(self, index: int, body: _Glyph) -> float:
        """The width of the space before a character, in a line that is not turned."""
        _LOOSE_BOX(self._address, self._glyph(index - 1, 0).at, ctypes.addressof(self._box))
        return self._origin(index, body)[0] - float(self._box.right) if body.cos > 0.99 else 0.0

    def _font(self, index: int) -> bytes:
        self._name.value = b""
        pdfium.FPDFText_GetFontInfo(self._handle, index, self._name, len(self._name), self._flags)
        return self._name.value

    def _origin(self, index: int, direction: _Glyph) -> tuple[float, float]:
        pdfium.FPDFText_GetCharOrigin(self._handle, index, self._x, self._y)
        x, y = self._x.value, self._y.value
        return x * direction.cos + y * direction.sin, x * direction.sin - y * direction.cos


@lru_cache(256)
def _style_named(font: bytes) -> tuple[bool, bool]:
    """Whether a font is bold, and whether it is monospaced. Its flags are too often wrong to tell."""
    font = font[7:] if font[6:7] == b"+" else font
    return bool(_BOLD.search(font)), bool(_MONOSPACED.search(font))
