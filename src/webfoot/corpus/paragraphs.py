"""From a page's blocks to typed paragraphs."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from typing import Literal

from webfoot.corpus.inline import shown_text
from webfoot.corpus.wrapping import LIST_MARKER, unwrap
from webfoot.page import Block, Node, Page

ParagraphKind = Literal["heading", "paragraph", "item", "row", "code"]

CERTAIN = 1.0
"""The score of text that is kept whatever else is known. The classifier's scores are lower."""
EMPTY_CELL = "\xa0"
"""The line of an empty cell. An empty line would end the paragraph."""

_BLANK_LINES = re.compile(r"\n(?:[^\S\n]*+\n)+")
_CODE_SIGNS = re.compile(r"[{}=<>_\\|$#@/\[\]]|\w\(|;$|--\w", re.MULTILINE)
_LONGEST_CELL = 600
_MOST_BLOCKS_IN_CELL = 3
_MOST_COLUMNS = 200
"""A wider table is not padded: if it is sparse, the empty cells would grow as the square of its size."""


@dataclass(slots=True)
class Paragraph:
    """A piece of text without blank lines, in which each line feed ends a sentence. A row has a line per cell."""

    text: str
    kind: ParagraphKind
    score: float
    """How likely it is to be main text, from 0 to 1."""
    level: int = 0
    """From 1 to 6 for a heading."""
    blocks: Sequence[Block] = ()
    """What it was made from, while its page is at hand."""


def plain_paragraphs(page: Page) -> list[Paragraph]:
    """All of a plain text, with a paragraph for each line that is left once hard-wrapped ones are joined."""
    return [
        Paragraph(line, "item" if LIST_MARKER.match(line) else "paragraph", CERTAIN)
        for block in page.blocks
        for line in unwrap(block.text)
    ]


def html_paragraphs(blocks: Iterable[tuple[Block, float]], floor: float) -> list[Paragraph]:
    """The paragraphs with a block that scores `floor` or more. Those of a data row or a listing share a score."""
    paragraphs: list[Paragraph] = []
    tables = defaultdict(list)
    for whole, members in groupby(blocks, lambda scored: whole_of(scored[0])):
        scored = list(members)
        if whole is None:
            paragraphs += [_paragraph(block, score) for block, score in scored if score >= floor]
        elif max(map(itemgetter(1), scored)) < floor:
            continue
        elif scored[0][0].preformatted:
            paragraphs += _preformatted([block for block, _ in scored], _mean(scored))
        else:
            own = [block for block, _ in scored]
            cells = _data_cells(own)
            if len(cells) > 1:
                paragraphs.append(Paragraph("", "row", _mean(scored), 0, own))
            else:
                paragraphs += [_paragraph(block, score) for block, score in scored if score >= floor]
            if len(cells) > 1 or (cells and len(own) == 1 and own[0].kind == "cell" and _span(own[0]) == 1):
                tables[_table(own[0])].append((paragraphs[-1], cells))
    for rows in tables.values():
        _align(rows)
    return paragraphs


def whole_of(block: Block) -> Node | None:
    """The listing or table row that the block may be only a part of."""
    node = block.node
    if node is None or not (block.preformatted or node.cell):
        return None
    if block.preformatted:
        while node.parent and node.parent.kind == "code":
            node = node.parent
        return node
    # Cells wrap their text a few levels deep; anything deeper is page layout.
    for _ in range(5):
        if node is None or node.tag == "tr":
            return node
        node = node.parent
    return None


def by_column(row: Sequence[Block]) -> dict[int, list[Block]]:
    """The blocks of each cell of a row that has text."""
    columns = defaultdict(list)
    for block in row:
        columns[block.node.cell.column if block.node and block.node.cell else 0].append(block)
    return columns


def _table(block: Block) -> Node | None:
    return block.node.cell.table if block.node and block.node.cell else None


def _span(block: Block) -> int:
    return block.node.cell.columns if block.node and block.node.cell else 0


def _mean(scored: list[tuple[Block, float]]) -> float:
    if any(score == CERTAIN for _, score in scored):
        return CERTAIN
    return sum(len(block.text) * score for block, score in scored) / sum(len(block.text) for block, _ in scored)


def _data_cells(row: list[Block]) -> dict[int, str]:
    """The text of each column, or nothing if the row lays out a page rather than data."""
    cells = {}
    for column, blocks in by_column(row).items():
        text = " ".join(map(shown_text, blocks))
        menu = "\n" in text and 2 * sum(block.link_length for block in blocks) > len(text)
        titled = len(blocks) > 1 and any(block.kind == "heading" for block in blocks)
        if menu or titled or len(blocks) > _MOST_BLOCKS_IN_CELL or len(text) > _LONGEST_CELL:
            return {}
        cells[column] = text.replace("\n", " ")
    return cells


def _align(rows: list[tuple[Paragraph, dict[int, str]]]) -> None:
    """Give each row of a table a line for each column that has text in any of them.

    A lone cell is a row too if at least half of the rows have several.
    """
    full = [row for row in rows if len(row[1]) > 1]
    rows = rows if 2 * len(full) >= len(rows) else full
    columns = sorted({column for _, cells in rows for column in cells})
    for paragraph, cells in rows:
        paragraph.kind = "row"
        paragraph.text = "\n".join(
            [cells.get(one) or EMPTY_CELL for one in (columns if len(columns) <= _MOST_COLUMNS else cells)]
        )


def _paragraph(block: Block, score: float) -> Paragraph:
    text = shown_text(block)
    if block.kind == "heading":
        return Paragraph(text.replace("\n", " "), "heading", score, _level(block.node), (block,))
    if "\n" in text:
        text = "\n".join(unwrap(text))
    return Paragraph(text, "item" if block.kind == "item" else "paragraph", score, 0, (block,))


def _level(node: Node | None) -> int:
    while node and not (node.tag[0] == "h" and node.tag[1:].isdecimal()):
        node = node.parent
    return min(max(int(node.tag[1:]), 1), 6) if node else 1


def listing_text(blocks: Sequence[Block]) -> str:
    """The lines of a listing. Highlighters indent with no-break spaces."""
    return "\n".join(block.text for block in blocks).replace("\xa0", " ")


def _preformatted(blocks: list[Block], score: float) -> Iterator[Paragraph]:
    """Code keeps its lines and indentation. Prose, as in mail archives and old pages, is unwrapped."""
    marked_up = any(run.node.tag in ("code", "span") for block in blocks for run in block.runs)
    for piece in _BLANK_LINES.split(listing_text(blocks)):
        if not marked_up and _is_prose(piece):
            yield Paragraph("\n".join(unwrap(piece)), "paragraph", score, 0, blocks)
        elif piece.strip():
            yield Paragraph(piece.rstrip().lstrip("\n"), "code", score, 0, blocks)


def _is_prose(text: str) -> bool:
    words = len(text.split())
    if words < 8 or 10 * len(_CODE_SIGNS.findall(text)) > words:
        return False
    return len(unwrap(text)) <= text.count("\n") or text.rstrip().endswith((".", "!", "?"))
