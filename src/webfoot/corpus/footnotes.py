"""The author's footnotes, which look like comments or a list of links, but are part of the text."""

from bisect import bisect_left
from collections.abc import Sequence
from urllib.parse import unquote

from webfoot.corpus.blocks.corrections import THRESHOLD
from webfoot.corpus.inline import note_link
from webfoot.page import Node, Page

_DECLARED = "[role=doc-footnote], [role=doc-endnotes], .footnote, .footnotes"
_LONGEST = 5000
"""A mark that leads to more text than this leads to a section."""
_SMALL_PRINT = 1500
"""Notes as long as this after the page's `<main>` are a site's legal terms."""


def footnote_blocks(page: Page, scores: Sequence[float]) -> list[int]:
    """The blocks of the notes that the main text refers to, and of those that are marked up as notes."""
    marks = [
        (run, unquote(target))
        for block, score in zip(page.blocks, scores, strict=True)
        if score >= THRESHOLD and block.link_length
        for run in block.runs
        if run.node.linked and (target := note_link(block, run))
    ]
    has_marks = marks or (page.document and page.document.find("sup"))
    notes = [node for node in page.select(_DECLARED) if node.tag not in ("a", "sup")] if has_marks else []
    if marks:
        first_mark = {target: run.end for run, target in reversed(marks)}
        for node in page.nodes:
            name = node.element.attr("id") or (node.tag == "a" and node.element.attr("name"))
            if name and node.start >= first_mark.get(name, len(page.text) + 1):
                notes.append(node)
    if notes and (main := next((node for node in page.nodes if node.tag == "main"), None)):
        outside = [note for note in notes if note.start >= main.end]
        if sum(note.end - note.start for note in outside) > _SMALL_PRINT:
            notes = [note for note in notes if note.start < main.end]
    starts = [block.start for block in page.blocks] if notes else []
    return [index for note in notes for index in _blocks_of(note, page, starts)]


def _blocks_of(note: Node, page: Page, starts: list[int]) -> range:
    """The indexes of a note's blocks. An empty anchor stands for the block that it opens. A heading is no note."""
    first = bisect_left(starts, note.start)
    last = max(bisect_left(starts, note.end), first + 1)
    if first and page.blocks[first - 1].end > note.start:
        first, last = first - 1, max(last - 1, first)
    is_section = first >= len(starts) or (note.tag[0] == "h" and page.blocks[first].kind == "heading")
    return range(0) if is_section or note.end - note.start > _LONGEST else range(first, min(last, len(starts)))
