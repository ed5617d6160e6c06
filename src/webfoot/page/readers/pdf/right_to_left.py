"""Arabic and Hebrew lines, put back in the order in which they were typed.

A PDF file only says where each character stands, and PDFium's own reordering fails for most producers. So the
characters are sorted by position, and the effect of Unicode's bidirectional algorithm (UAX 9) is undone.
"""

import math
import re
import unicodedata
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from webfoot.page.readers.pdf.lines import CELL_GAP, TextLine, absorb

_LETTERS = "\u05d0-\u05f4\u0620-\u064a\u066e-\u06d3\u06fa-\u07b1\u08a0-\u08c9\ufb1d-\ufdff\ufe70-\ufefc"
RIGHT_TO_LEFT = re.compile(f"[{_LETTERS}]")
_LETTER = re.compile(r"[^\W\d_]")
_LAM, _ALEFS = "\u0644", "\u0627\u0622\u0623\u0625"
_NARROW_GAP, _WORD_GAP = 0.1, 0.16
_NON_JOINER = "\u200c"
"""Persian writes it inside words. Some fonts draw it as a space that takes no room."""
# A line is matched as a string with one class for each glyph: R and L for letters, 0 for digits, or else the sign.
_FORWARD_RUN = re.compile(r"(?:0+[.,]?)*L(?:[^R\t]*[L0])?[+#]*|0+(?:[.,:/٫٬-]0+)*%?")
_BACKWARD_RUN = re.compile(r"R(?:[^L\t]*R)?")
_OPENING, _CLOSING = "([{«", ")]}»"
_FACING_IN = re.compile(r"(?<![^\s(\[«])[)\]}»](?=[^\s.,:;!?،؛؟)\]»])")
_FACING_OUT = re.compile(r"(?<=[^\s(\[«])[(\[{«](?![^\s.,:;!?،؛؟()\[\]«»])")
_MIRRORED = str.maketrans(_OPENING + _CLOSING, _CLOSING + _OPENING)


@dataclass(slots=True)
class DrawnText:
    """A character or a ligature, with the marks above and below it."""

    text: str
    origin: float
    left: float
    right: float

    @property
    def middle(self) -> float:
        return (self.left + self.right) / 2


def typed_lines(pieces: list[tuple[range, TextLine]], draw: Callable[[range], list[DrawnText]]) -> list[TextLine]:
    """The lines of a page, from the pieces that PDFium gives and the indexes of their characters."""
    lines = _whole_lines(pieces)
    drawn = [draw(span) if RIGHT_TO_LEFT.search(line.text) else [] for span, line in lines]
    turned = _are_ligatures_reversed([one for characters in drawn for one in characters if not one.text.isspace()])
    is_backward_page, margin = _share("".join(line.text for _, line in lines)) > 0.25, math.inf
    for characters, (_, line) in zip(drawn, lines, strict=True):
        if characters:
            backward = is_backward_page or _share(line.text) > 0.5
            line.text, line.gaps = _typed_line(characters, line.size, backward, turned)
            line.left, line.right = min(one.left for one in characters), max(one.right for one in characters)
        else:  # A paragraph may end with a line of Latin words.
            backward = abs(line.right - margin) < line.size and not line.monospaced
        margin = line.right if backward else math.inf
        if backward:
            line.mirror()
    return [line for _, line in lines]


def _whole_lines(pieces: list[tuple[range, TextLine]]) -> list[tuple[range, TextLine]]:
    """PDFium may cut a line at every mark, and wherever the direction changes."""
    lines = pieces[:1]
    for span, piece in pieces[1:]:
        so_far, line = lines[-1]
        if RIGHT_TO_LEFT.search(text := line.text + piece.text):
            is_mark = all(unicodedata.combining(sign) or sign.isspace() for sign in piece.text)
            if joins := is_mark or abs(piece.baseline - line.baseline) < 0.55 * max(line.size, piece.size):
                line = replace(piece if len(piece.text) > len(line.text) and not is_mark else line, text=text)
        else:
            joins = absorb(line, piece)
        if joins:
            lines[-1] = range(so_far.start, span.stop), line
        else:
            lines.append((span, piece))
    return lines


def _share(text: str) -> float:
    """How many of a text's letters run from right to left."""
    return len(RIGHT_TO_LEFT.findall(text)) / (len(_LETTER.findall(text)) or 1)


def _are_ligatures_reversed(characters: Sequence[DrawnText]) -> bool:
    """Whether PDFium has turned the letters of each ligature round. Lam and alef tell, as they are always joined."""
    joined = [(one.text, other.text) for one, other in pairwise(characters) if one.origin == other.origin]
    return sum((b == _LAM and a in _ALEFS) - (a == _LAM and b in _ALEFS) for a, b in joined) > 0


def _typed_line(
    characters: Sequence[DrawnText], size: float, backward: bool, reversed_ligatures: bool
) -> tuple[str, tuple[tuple[float, float], ...]]:
    """The text of a line, and the gaps between its cells from the left. `backward` is the paragraph's direction.

    >>> drawn = [DrawnText(sign, at, at, at + 1) for at, sign in enumerate(".(PDF 12) םולש")]
    >>> _typed_line(drawn, 2, True, False)[0] == "שלום (PDF 12)."
    True
    """
    glyphs = _glyphs(characters, reversed_ligatures)
    # A space that PDFium infers has no width, and the origin of one of its neighbours.
    inferred = {one.origin for one in characters if one.text.isspace() and one.left == one.right}
    drawn = sorted(one.origin for one in characters if one.text.isspace() and one.left < one.right)
    shown, gaps = [glyph.text for glyph in glyphs[:1]], []
    for before, glyph in pairwise(glyphs):
        if (gap := (glyph.left - before.right) / size) > CELL_GAP:
            shown.append("\t")
            gaps.append((before.right, glyph.left))
        elif gap > (_NARROW_GAP if before.origin in inferred or glyph.origin in inferred else _WORD_GAP):
            shown.append(" ")
        elif bisect_left(drawn, before.middle) < bisect_left(drawn, glyph.middle):
            shown.append(_NON_JOINER if gap < _NARROW_GAP and RIGHT_TO_LEFT.match(glyph.text) else " ")
        shown.append(glyph.text)
    if backward:
        return _facing("".join(_from_the_right(shown))), tuple(gaps)
    for run in _BACKWARD_RUN.finditer(_classes(shown)):
        shown[run.start() : run.end()] = _from_the_right(shown[run.start() : run.end()])
    return "".join(shown), tuple(gaps)


def _glyphs(characters: Sequence[DrawnText], reversed_ligatures: bool) -> list[DrawnText]:
    """From the left. The letters of a ligature stand at one place, and a mark goes to the letter nearest to it."""
    glyphs: list[DrawnText] = []
    marks = []
    for one in characters:
        text = (unicodedata.normalize("NFKC", one.text) if one.text >= "\ufb1d" else one.text).strip()
        if not text or (unicodedata.category(text[0]) == "Cf" and text != _NON_JOINER):
            continue
        if text == _NON_JOINER:
            marks.append(DrawnText(text, one.origin, one.left, one.left + 1))
        elif unicodedata.combining(text[0]):
            marks.append(replace(one, text=text))
        elif glyphs and glyphs[-1].origin == one.origin:
            last = glyphs[-1]
            turned = (reversed_ligatures and RIGHT_TO_LEFT.match(text)) or (text == _LAM and last.text in _ALEFS)
            last.text = text + last.text if turned else last.text + text
            last.left, last.right = min(last.left, one.left), max(last.right, one.right)
        else:
            glyphs.append(replace(one, text=text))
    glyphs.sort(key=lambda glyph: glyph.middle)
    at_origin = {glyph.origin: glyph for glyph in glyphs}
    for mark in marks if glyphs else ():
        middle = mark.middle
        at = bisect_left(glyphs, middle, key=lambda glyph: glyph.middle)
        nearest = min(glyphs[max(0, at - 1) : at + 1], key=lambda glyph: max(glyph.left - middle, middle - glyph.right))
        at_origin.get(mark.origin, nearest).text += mark.text
    return glyphs


def _classes(shown: Sequence[str]) -> str:
    return "".join(
        "R" if RIGHT_TO_LEFT.match(one) else "0" if one[0].isdigit() else "L" if one[0].isalpha() else one[0]
        for one in shown
    )


def _from_the_right(shown: list[str]) -> list[str]:
    """Read glyphs backward, except for numbers and for words in other scripts."""
    classes = _classes(shown)
    for run in _FORWARD_RUN.finditer(classes):
        end = run.end() + (len(re.findall("[()]", run[0])) % 2 and classes[run.end() : run.end() + 1] in ("(", ")"))
        shown[run.start() : end] = reversed(shown[run.start() : end])
    return shown[::-1]


def _facing(text: str) -> str:
    """Some files name a mirrored bracket as it looks and others as it was typed, so the spaces beside it decide."""
    for wrong in (_FACING_IN, _FACING_OUT):
        text = wrong.sub(lambda bracket: bracket[0].translate(_MIRRORED), text)
    return text
