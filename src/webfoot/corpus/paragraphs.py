"""From a page's blocks to typed paragraphs."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from operator import itemgetter
from typing import Literal

from webfoot.corpus.wrapping import LIST_MARKER, unwrap
from webfoot.page import Block, Node, Page

ParagraphKind = Literal["heading", "paragraph", "item", "row", "code"]

CERTAIN = 1.0
"""The score of text that is kept whatever else is known. The classifier's scores are lower."""

_BLANK_LINES = re.compile(r"\n(?:[^\S\n]*+\n)+")
_CODE_SIGNS = re.compile(r"[{}=<>_\\|$#@/\[\]]|\w\(|;$|--\w", re.MULTILINE)
_LABELS = frozenset({"a", "span", "time", "label", "small"})
_GLUED = re.compile(r"(?<=[^\W\d][a-zß-ÿ])(?:[A-ZÀ-Þ]\w|[$€£]?\d)|(?<=\d)(?:[A-ZÀ-Þ][a-z]|[$€£]\d)")
_LONGEST_CELL = 600
_MOST_BLOCKS_IN_CELL = 3


@dataclass(slots=True)
class Paragraph:
    """A piece of text without blank lines, in which each line feed ends a sentence. A row has a line per cell."""

    text: str
    kind: ParagraphKind
    score: float
    """How likely it is to be main text, from 0 to 1."""


def plain_paragraphs(page: Page) -> list[Paragraph]:
    """All of a plain text, with a paragraph for each line that is left once hard-wrapped ones are joined."""
    return [
        Paragraph(line, "item" if LIST_MARKER.match(line) else "paragraph", CERTAIN)
        for block in page.blocks
        for line in unwrap(block.text)
    ]


def html_paragraphs(blocks: Iterable[tuple[Block, float]], floor: float) -> Iterator[Paragraph]:
    """The paragraphs with a block that scores `floor` or more. Those of a data row or a `<pre>` share a score."""
    for whole, members in groupby(blocks, lambda scored: _whole(scored[0])):
        scored = list(members)
        if max(map(itemgetter(1), scored)) < floor:
            continue
        if whole is not None and scored[0][0].preformatted:
            yield from _preformatted([block for block, _ in scored], _mean(scored))
        elif whole is not None and (cells := _data_cells([block for block, _ in scored])):
            yield Paragraph("\n".join(cells), "row", _mean(scored))
        else:
            yield from [_paragraph(block, score) for block, score in scored if score >= floor]


def _whole(block: Block) -> Node | None:
    """The `<pre>` or table row that the block may be only a part of."""
    node = block.node
    if node is None or not (block.preformatted or node.cell):
        return None
    # Highlighters and cells wrap their text a few levels deep; anything deeper is page layout.
    for _ in range(5):
        parent = node.parent
        if parent is None:
            break
        is_whole = parent.kind != "code" if block.preformatted else node.tag == "tr"
        if is_whole:
            return node
        node = parent
    return block.node if block.preformatted else None


def _mean(scored: list[tuple[Block, float]]) -> float:
    if any(score == CERTAIN for _, score in scored):
        return CERTAIN
    return sum(len(block.text) * score for block, score in scored) / sum(len(block.text) for block, _ in scored)


def _data_cells(row: list[Block]) -> list[str]:
    """The text of each cell, or nothing if the row lays out a page rather than data."""
    cells = []
    for _, members in groupby(row, lambda block: block.node and block.node.cell):
        blocks = list(members)
        text = " ".join(map(_spaced, blocks))
        menu = "\n" in text and 2 * sum(block.link_length for block in blocks) > len(text)
        titled = len(blocks) > 1 and any(block.kind == "heading" for block in blocks)
        if menu or titled or len(blocks) > _MOST_BLOCKS_IN_CELL or len(text) > _LONGEST_CELL:
            return []
        cells.append(text.replace("\n", " "))
    return cells if len(cells) > 1 else []


def _paragraph(block: Block, score: float) -> Paragraph:
    text = _spaced(block)
    if block.kind == "heading":
        return Paragraph(text.replace("\n", " "), "heading", score)
    if "\n" in text:
        text = "\n".join(unwrap(text))
    return Paragraph(text, "item" if block.kind == "item" else "paragraph", score)


def _spaced(block: Block) -> str:
    """The block's text, with a space between elements that only a style sheet sets apart, such as a name and a date."""
    text, start = block.text, block.start
    cuts = len(block.runs) > 1 and [
        after.start - start
        for before, after in pairwise(block.runs)
        if before.end == after.start
        and before.node.tag in _LABELS
        and after.node.tag in _LABELS
        and before.node is not after.node
        and _GLUED.match(text, after.start - start)
    ]
    if cuts:
        text = " ".join([text[a:b] for a, b in pairwise([0, *cuts, len(text)])])
    return text.replace("\xad", "")  # A soft hyphen shows only at the end of a line, and would split the word.


def _preformatted(blocks: list[Block], score: float) -> Iterator[Paragraph]:
    """Code keeps its lines and indentation. Prose, as in mail archives and old pages, is unwrapped."""
    marked_up = any(run.node.tag in ("code", "span") for block in blocks for run in block.runs)
    for piece in _BLANK_LINES.split("\n".join(block.text for block in blocks)):
        if not marked_up and _is_prose(piece):
            yield Paragraph("\n".join(unwrap(piece)), "paragraph", score)
        elif piece.strip():
            yield Paragraph(piece.rstrip().lstrip("\n"), "code", score)


def _is_prose(text: str) -> bool:
    words = len(text.split())
    if words < 8 or 10 * len(_CODE_SIGNS.findall(text)) > words:
        return False
    return len(unwrap(text)) <= text.count("\n") or text.rstrip().endswith((".", "!", "?"))
