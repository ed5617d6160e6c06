"""A PDF file as HTML, in which `<a data-page="7">` marks where the text of a page starts or resumes."""

import re
from collections.abc import Iterator, Sequence
from html import escape
from itertools import groupby, pairwise

from webfoot.errors import UnreadableError
from webfoot.page.readers.converted import SCANNED_PAGES, whole_page
from webfoot.page.readers.pdf.document import read_lines
from webfoot.page.readers.pdf.furniture import without_furniture
from webfoot.page.readers.pdf.layout import Passage, body_size, passages
from webfoot.page.readers.pdf.lines import BULLET, TextLine
from webfoot.page.readers.pdf.spelling import SOFT_HYPHEN, LineJoiner

_UNMAPPED = re.compile("[\ue000-\uf8ff\ufffd]")
_WORDS = re.compile(r"[^\W_]+")
_FILE_NAME = re.compile(r"\.\w{2,4}$|^Microsoft |_|^untitled|^\S*$|\d\.\.\d", re.I)
_SCANNED_SHARE = 0.2
"""Fewer pages without text are taken for a cover or for plates."""
_WRAPPERS = {"item": "ul", "row": "table"}


def to_html(data: bytes) -> str:
    text = read_lines(data)
    lines = [line for page in text.pages for line in page]
    if not lines:
        raise UnreadableError("it has no text, only images, as a scan has. Run OCR on it, for example with OCRmyPDF")
    sample = "".join(line.text for line in lines[:: 1 + len(lines) // 200])
    if 2 * len(_UNMAPPED.findall(sample)) > len(sample):
        raise UnreadableError("its fonts do not say which letters they draw. Run OCR on it, for example with OCRmyPDF")
    size = body_size(lines)
    found = passages(without_furniture(text.pages, size), size)
    joiner = LineJoiner([line.text for passage in found for line in passage.lines])
    day = re.match(r"(?:D:)?(\d{4})(\d\d)(\d\d)", text.created)
    markup = whole_page(
        "".join(_body(found, joiner)),
        _title(text.title, found, joiner, size),
        text.author,
        "-".join(day.groups()) if day else "",
    )
    if text.scanned < len(text.pages) * _SCANNED_SHARE:
        return markup
    return f'{markup}<meta name="{SCANNED_PAGES}" content="{text.scanned} of its {len(text.pages)} pages">'


def _title(declared: str, found: Sequence[Passage], joiner: LineJoiner, body: float) -> str:
    """The declared title, unless it is a file's name or a leftover; else the largest text of the first page."""
    first_page = found[0].lines[0].page
    front = [passage for passage in found[:200] if passage.lines[0].page <= first_page + 1]
    shown = set(_WORDS.findall(" ".join(line.text for passage in front for line in passage.lines).lower()))
    words = _WORDS.findall(declared.lower())
    if _FILE_NAME.search(declared) and not any(passage.lines[0].text == declared for passage in front):
        declared = ""
    if declared and 3 * sum(word in shown for word in words) >= 2 * len(words):
        return declared
    titles = [p for p in front if p.lines[0].page == first_page and len(p.lines) < 6 and len(p.lines[0].text) > 3]
    largest = max(titles, key=lambda passage: passage.size, default=None)
    peers = [passage for passage in titles if largest and (passage.size, passage.kind) == (largest.size, largest.kind)]
    if largest and len(peers) < 3 and (largest.size > 1.15 * body or (largest.kind == "heading" and not declared)):
        return "".join(_joined(largest.lines, joiner))
    return declared


def _joined(lines: Sequence[TextLine], joiner: LineJoiner) -> list[str]:
    """Each line's share of the paragraph's text."""
    texts = [joiner.ending(line.text, following.text) for line, following in pairwise(lines)]
    return [*texts, lines[-1].text.replace(SOFT_HYPHEN, "-")]


def _body(found: Sequence[Passage], joiner: LineJoiner) -> Iterator[str]:
    sizes = sorted({round(passage.size) for passage in found if passage.kind == "heading"}, reverse=True)
    page = 0

    def marked(lines: Sequence[TextLine], texts: list[str]) -> str:
        nonlocal page
        parts = []
        for line, text in zip(lines, texts, strict=True):
            parts.append((f'<a data-page="{line.page}"></a>' if line.page != page else "") + escape(text, False))
            page = line.page
        return "".join(parts)

    for kind, run in groupby(found, lambda passage: passage.kind):
        yield f"<{_WRAPPERS[kind]}>" if kind in _WRAPPERS else ""
        for passage in run:
            if kind == "row":
                cells = (
                    marked(cell, _joined(cell, joiner)) if cell else "" for cell in passage.cells or [passage.lines]
                )
                yield "<tr><td>" + "\t".join(cells).replace("\t", "<td>")
                continue
            texts = _listing(passage.lines) if kind == "code" else _joined(passage.lines, joiner)
            if kind == "item" and (bullet := BULLET.match(texts[0])):
                texts[0] = texts[0][bullet.end() :]
            level = min(6, sizes.index(round(passage.size)) + 1) if kind == "heading" else 0
            tag = {"heading": f"h{level}", "item": "li", "code": "pre"}.get(kind, "p")
            yield f"<{tag}>{marked(passage.lines, texts)}</{tag}>"
        yield f"</{_WRAPPERS[kind]}>" if kind in _WRAPPERS else ""


def _listing(lines: Sequence[TextLine]) -> list[str]:
    """Lines of code, indented as they are on the page."""
    margin = min(line.left for line in lines)
    indents = (min(80, round((line.left - margin) / (0.6 * line.size))) for line in lines)
    return [
        " " * indent + line.text.replace(SOFT_HYPHEN, "-") + "\n" for indent, line in zip(indents, lines, strict=True)
    ]
