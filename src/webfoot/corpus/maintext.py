"""A page's main text: `score` finds its paragraphs and its metadata, and `choose` keeps the likely paragraphs."""

import datetime
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from webfoot.corpus.blocks.classifier import block_scores
from webfoot.corpus.blocks.corrections import ASSUMED, THRESHOLD
from webfoot.corpus.footnotes import footnote_blocks
from webfoot.corpus.hidden import hidden_nodes, link_signs
from webfoot.corpus.metadata.author import author
from webfoot.corpus.metadata.byline import Byline
from webfoot.corpus.metadata.linked_data import LinkedData
from webfoot.corpus.metadata.publication import published
from webfoot.corpus.metadata.title import find_title
from webfoot.corpus.mojibake import without_mojibake
from webfoot.corpus.paragraphs import CERTAIN, Paragraph, html_paragraphs, plain_paragraphs
from webfoot.corpus.permalinks import section_blocks
from webfoot.corpus.selectors import Region, check_selector
from webfoot.errors import UnreadableError
from webfoot.page import Block, Page
from webfoot.page.readers import JSON
from webfoot.sources import Resource

__all__ = ["Paragraph", "ScoredPage", "TextSettings", "choose", "read", "score"]

_FLOOR = 0.05
"""Paragraphs from this score up are candidates: a template that passes on a few pages must be counted on all."""
_SHORTEST_DOUBLE = 40
_REFRAIN = 10
_DATA = "it is JSON data, which gives records but no text. Save texts as JSON Lines, as `jq -c '.[]'` does"
_INVISIBLE = " \n\xad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"
_HEADLINE = 0.9995
"""Above any score of the classifier, so that a headline goes only if half of the site has it."""
_MOST_ABOVE_HEADLINE = 400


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


@dataclass(frozen=True, slots=True)
class ScoredPage:
    """What one page gives alone: the paragraphs that may be its main text, in order, and its metadata."""

    paragraphs: list[Paragraph]
    title: str | None
    author: str | None
    date: datetime.date | None


def read(resource: Resource, settings: TextSettings) -> Page:
    """The page, without the menus that no setting could keep."""
    if resource.media_type == JSON:
        raise UnreadableError(_DATA, resource.id)
    return resource.page(with_menus=settings.keep_all or bool(settings.keep))


def score(pages: Sequence[Page], settings: TextSettings) -> list[ScoredPage]:
    """For each page, its metadata and the paragraphs that may be main text. Texts and documents are kept whole."""
    judged = [page for page in pages if page.document is not None and not page.whole]
    scores = dict(zip(judged, block_scores(judged), strict=True))
    return [scored_page(page, scores.get(page) or [CERTAIN] * len(page.blocks), settings) for page in pages]


def scored_page(page: Page, scores: Sequence[float], settings: TextSettings) -> ScoredPage:
    """The same for one page, given the classifier's score for each of its blocks."""
    linked = LinkedData(page)
    title, headline = find_title(page, scores, linked)
    byline = Byline(page, scores, headline)
    if page.whole:  # Its reader has found the title, and its headings stay as they are.
        title, headline = page.title or title, None
    name, day = author(byline, linked), published(byline, linked)
    paragraphs = (
        plain_paragraphs(page) if page.document is None else _candidates(page, list(scores), headline, settings)
    )
    for paragraph in paragraphs:
        paragraph.text = without_mojibake(paragraph.text)
    return ScoredPage(paragraphs, title and without_mojibake(title), name and without_mojibake(name), day)


def _candidates(page: Page, scores: list[float], headline: int | None, settings: TextSettings) -> list[Paragraph]:
    if settings.keep_all:
        scores = [CERTAIN] * len(scores)
    for index in (*footnote_blocks(page, scores), *section_blocks(page)):
        scores[index] = max(scores[index], ASSUMED)
    if headline is not None:
        scores[headline] = max(scores[headline], _HEADLINE)
    if settings.keep:
        kept = Region(page.select(",".join(settings.keep)))
        scores = [CERTAIN if kept.touches(block) else value for block, value in zip(page.blocks, scores, strict=True)]
    # A cell or a piece of code shares the score of its row or listing.
    scored = [
        (block, value)
        for block, value in zip(page.blocks, scores, strict=True)
        if value >= _FLOOR or block.preformatted or (block.node and block.node.cell)
    ]
    blocks = [block for block, _ in scored]
    unwanted = link_signs(blocks) + ([] if settings.keep_all else hidden_nodes(blocks))
    if unwanted := unwanted + (page.select(",".join(settings.drop)) if settings.drop else []):
        dropped = Region(sorted(unwanted, key=lambda node: node.number))
        scored = [(dropped.cut_from(block), value) for block, value in scored]
    shown = [pair for pair in scored if pair[0].text.strip(_INVISIBLE) and pair[0].kind != "title"]
    paragraphs = html_paragraphs(shown, _FLOOR)
    if headline is not None:
        _lead_with(page.blocks[headline], paragraphs, move=not (settings.keep_all or settings.keep))
    return _without_copies(paragraphs)


def _lead_with(headline: Block, paragraphs: list[Paragraph], move: bool) -> None:
    """Make the headline a heading, and put it before a kicker, a date or a caption that stands above it."""
    above = 0
    for index, paragraph in enumerate(paragraphs):
        if paragraph.blocks[0].start == headline.start and len(paragraph.blocks) == 1 and not headline.preformatted:
            paragraph.kind, paragraph.level, paragraph.text = "heading", 1, paragraph.text.replace("\n", " ").strip()
            if move and above <= _MOST_ABOVE_HEADLINE:
                paragraphs.insert(0, paragraphs.pop(index))
            return
        if paragraph.score >= THRESHOLD:
            above += len(paragraph.text)
            move = move and not paragraph.blocks[0].is_like(headline)  # Then each heads a section of its own.


def choose(paragraphs: Iterable[Paragraph]) -> list[Paragraph]:
    """The main text among a page's scored paragraphs."""
    return [paragraph for paragraph in paragraphs if paragraph.score >= THRESHOLD]


def _without_copies(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """Keep the likeliest copy of a text that the page holds twice, as for two screen sizes or in a quotation.

    Code, rows, short labels such as "Example" and refrains rightly come back, so they stay.
    """
    copies = Counter([paragraph.text for paragraph in paragraphs])
    if len(copies) == len(paragraphs):
        return paragraphs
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
        or copies[paragraph.text] >= _REFRAIN
    ]
