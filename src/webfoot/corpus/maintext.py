"""A page's main text: `score` reads one page, and `choose` decides, with what is known of the page's site."""

from collections.abc import Sequence
from dataclasses import dataclass

from webfoot.corpus.blocks.classifier import block_scores
from webfoot.corpus.dates import published
from webfoot.corpus.heading import title
from webfoot.corpus.paragraphs import CERTAIN, Paragraph, html_paragraphs, plain_paragraphs
from webfoot.corpus.selectors import Region, check_selector
from webfoot.page import Node, Page

__all__ = ["Paragraph", "TextSettings", "choose", "published", "score", "title"]

THRESHOLD = 0.5
_FLOOR = 0.1
_TEMPLATE_SHARE = 0.3
_SHORTEST_DOUBLE = 40
_PERMALINK_SIGNS = frozenset("¶#§🔗\u200b")


@dataclass(frozen=True, slots=True)
class TextSettings:
    """What to keep besides, or in spite of, the classifier's choice. `drop` wins over the other two."""

    keep_all: bool = False
    keep: tuple[str, ...] = ()
    """CSS selectors. A paragraph with text in a matching element is kept."""
    drop: tuple[str, ...] = ()
    """CSS selectors. The text of a matching element is removed, even from the middle of a paragraph."""

    def __post_init__(self) -> None:
        for selector in (*self.keep, *self.drop):
            check_selector(selector)


def score(page: Page, settings: TextSettings) -> list[Paragraph]:
    """The paragraphs that may be main text, in order. Plain text is kept whole."""
    if page.document is None:
        return plain_paragraphs(page)
    scores = [CERTAIN] * len(page.blocks) if settings.keep_all else block_scores(page)
    return scored_paragraphs(page, scores, settings)


def scored_paragraphs(page: Page, scores: Sequence[float], settings: TextSettings) -> list[Paragraph]:
    """The candidate paragraphs of an HTML page, given a score for each of its blocks."""
    if settings.keep:
        kept = Region(page.select(",".join(settings.keep)))
        scores = [CERTAIN if kept.touches(block) else value for block, value in zip(page.blocks, scores, strict=True)]
    blocks = page.blocks
    if unwanted := _permalinks(page) + (page.select(",".join(settings.drop)) if settings.drop else []):
        dropped = Region(sorted(unwanted, key=lambda node: node.number))
        blocks = [dropped.cut_from(block) for block in blocks]
    shown = [index for index, block in enumerate(blocks) if block.text and block.kind != "title"]
    return _undoubled(list(html_paragraphs([blocks[i] for i in shown], [scores[i] for i in shown], _FLOOR)))


def choose(paragraphs: Sequence[Paragraph], shares: Sequence[float] | None = None) -> list[Paragraph]:
    """The main text among a page's scored paragraphs.

    `shares[i]` is the share of the site's distinct pages that hold paragraph i, or 0 if it does not repeat.
    """
    likely = [paragraph for paragraph in paragraphs if paragraph.score >= THRESHOLD]
    if shares is None:
        return likely
    own = [
        paragraph
        for paragraph, share in zip(paragraphs, shares, strict=True)
        if paragraph.score >= (CERTAIN if share >= _TEMPLATE_SHARE else THRESHOLD)
    ]
    return own or likely


def _permalinks(page: Page) -> list[Node]:
    """The signs that manuals put after a heading to link to it."""
    return [
        run.node
        for block in page.blocks
        if block.text[-1] in _PERMALINK_SIGNS
        and (run := block.runs[-1]).node.linked
        and run.end - run.start == 1
        and run.node.start >= run.start - 2
    ]


def _undoubled(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """Keep the likeliest copy of a text that the page holds twice, as for two screen sizes or in a quotation.

    Code, rows and short labels such as "Example" rightly come back, so they stay.
    """
    best: dict[str, Paragraph] = {}
    for paragraph in paragraphs:
        if paragraph.score > best.setdefault(paragraph.text, paragraph).score:
            best[paragraph.text] = paragraph
    return [
        paragraph
        for paragraph in paragraphs
        if best[paragraph.text] is paragraph
        or paragraph.score == CERTAIN
        or paragraph.kind in ("code", "row")
        or len(paragraph.text) < _SHORTEST_DOUBLE
    ]
