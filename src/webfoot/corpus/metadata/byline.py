"""Where a page names its author and date: beside the headline, or right after the text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import groupby
from operator import itemgetter

from turbohtml import Element

from webfoot.corpus.blocks.corrections import THRESHOLD
from webfoot.corpus.blocks.cue_features import section_under
from webfoot.lang.facts import in_every_language
from webfoot.lang.scripts import UNSPACED
from webfoot.page import Block, Page

LONGEST = 160
"""A longer block is a paragraph of the text."""
_ABOVE, _BELOW, _AFTER_TEXT, _FURTHEST = 5, 16, 6, 20
_ABOVE_COST = 2.5
"""A block above the headline counts as this many times further than one below."""
_ALWAYS_APART = (
    r"comment(?!ary|s?-(?:open|count|link))|komm?entar|comentario|respond|clock|today|current-?(?:date|time)"
)
_COMMENTS = re.compile(rf"{_ALWAYS_APART}|^figcaption|schema.org/(?:review|answer|imageobject)")
_SIDE_PARTS = re.compile(r"related|sidebar|teaser|recommend|popular|caption|^(?:nav|figure|article|aside) ")


def phrases(key: str, lang: str | None = None) -> str:
    """A regular expression for the byline phrases of all languages, or of one and of English."""
    tables = [table for code, table in in_every_language("byline").items() if lang is None or code in (lang, "en")]
    found = {phrase for table in tables for phrase in table.get(key, "").split(", ") if phrase}
    spaced = sorted(
        (phrase for phrase in found if not re.match(f"[{UNSPACED}]", phrase)), key=lambda one: (-len(one), one)
    )
    # A search tries each branch at each word, so phrases with the same initial share one.
    branches = (
        f"{re.escape(initial)}(?:{'|'.join(re.escape(phrase[1:]) for phrase in alike)})"
        for initial, alike in groupby(sorted(spaced, key=itemgetter(0)), itemgetter(0))
    )
    whole_words = rf"(?<![^\W\d])(?:{'|'.join(branches)})(?![^\W\d])"
    return f"(?:{'|'.join([whole_words, *sorted(found.difference(spaced))])})"


class Byline:
    """The short blocks around a page's headline, which is the block at `headline`, and after its main text."""

    def __init__(self, page: Page, scores: Sequence[float], headline: int | None) -> None:
        self.page = page
        self._prose = [
            index
            for index in range(headline or 0, len(scores))
            if scores[index] >= THRESHOLD and len(page.blocks[index].text) > LONGEST
        ]
        self._start = headline if headline is not None else self._prose[0] if self._prose else None

    @cached_property
    def lang(self) -> str:
        """The language tag that the page declares, in lower case."""
        root = self.page.document and self.page.document.root
        return ((root and root.attr("lang")) or "").strip().lower().replace("_", "-")

    @cached_property
    def opening(self) -> list[Block]:
        """The blocks around the headline, nearest first, down to the second paragraph of the text."""
        if self._start is None:
            return []
        last = min(self._start + _BELOW, self._prose[1] if len(self._prose) > 1 else len(self.page.blocks))
        steps = sorted(range(-_ABOVE, last - self._start + 1), key=lambda step: max(step, -_ABOVE_COST * step))
        return self._short([self._start + step for step in (*steps[1:], 0)])

    @cached_property
    def closing(self) -> list[Block]:
        """The blocks that follow the last paragraph."""
        return self._short(range(self._prose[-1] + 1, self._prose[-1] + _AFTER_TEXT + 1)) if self._prose else []

    @cached_property
    def further(self) -> list[Block]:
        """The blocks amid the text, and those a little further after it and above the headline."""
        if not self._prose:
            return []
        top, first, last = self._start or 0, self._prose[0], self._prose[-1]
        amid, after = range(first, min(first + _FURTHEST, last)), range(last + 1, last + _FURTHEST)
        return self._short([*amid, *after, *range(top - _ABOVE - 1, top - 3 * _ABOVE, -1)], 2 * LONGEST)

    @cached_property
    def lead(self) -> list[Block]:
        """The first two paragraphs of the text."""
        return [self.page.blocks[index] for index in self._prose[:2]]

    def marked(self, selector: str) -> Iterator[Element]:
        """The first few elements that match, and are the page's own."""
        return filter(self.is_own, self.page.document.select(selector)[:20] if self.page.document else ())

    def is_own(self, element: Element, position: int = -1) -> bool:
        """Whether an element lies outside comments, teasers and other articles.

        Between the headline and the text, as `position` in the page's text tells, only a comment is apart.
        """
        leads = self._start is None or position in self._lead_range
        above = self._start is not None and 0 <= position < self.page.blocks[self._start].start
        for one in (element, *element.ancestors):
            if not isinstance(one, Element) or one in self._around_text:
                # What stands above the headline, outside its <article> or <main>, is the site's header.
                return not (above and one in self._around_article)
            names = f"{one.tag} {one.attr('class')} {one.attr('id')} {one.attr('itemtype')}".lower()
            if _COMMENTS.search(names) or (not leads and (_SIDE_PARTS.search(names) or _is_side_section(one))):
                return False
        return True

    @cached_property
    def _lead_range(self) -> range:
        """From the headline to the second paragraph, if that is near."""
        headline = self.page.blocks[self._start or 0]
        end = self.lead[-1].start if self.lead else len(self.page.text)
        return range(headline.start, min(end, headline.end + 4 * LONGEST))

    @cached_property
    def _around_article(self) -> set[object]:
        node = self.page.blocks[self._start or 0].node
        article = node and node.element.closest("main, article")
        return set(article.ancestors) if article else set()

    def _short(self, indexes: Iterable[int], longest: int = LONGEST) -> list[Block]:
        """The blocks at these indexes that are short enough for a byline. Code and tables in the text hold none."""
        blocks, found = self.page.blocks, []
        for block in (blocks[index] for index in indexes if 0 <= index < len(blocks)):
            cell = block.node and block.node.cell
            is_data = block.preformatted or (cell and cell.table.start >= blocks[self._start or 0].end)
            if len(block.text) <= longest and block.node and block.kind != "title" and not is_data:
                found.append(block)
        return found

    @cached_property
    def _around_text(self) -> set[object]:
        nodes = [self.page.blocks[index].node for index in (self._start, *self._prose[:2]) if index is not None]
        return {one for node in nodes if node for one in (node.element, *node.element.ancestors)}


def _is_side_section(element: Element) -> bool:
    """Whether it opens with a heading such as "Comments"."""
    first = next((child for child in element if isinstance(child, Element)), None)
    return first is not None and first.tag in ("h2", "h3", "h4") and section_under(first.text.strip()) > 0
