"""The day on which a page says that it was published."""

from collections.abc import Iterator
from datetime import date
from itertools import islice
from typing import Any

from webfoot.lang.dates import first_date
from webfoot.page import Page

_PUBLISHED_TAGS = """article:published_time og:article:published_time og:published_time datepublished article:published
    citation_publication_date citation_date dc.date.issued dcterms.issued dcterms.created dc.date.created
    parsely-pub-date sailthru.date pubdate publishdate publish-date publish_date publication_date published_time
    date dc.date dcterms.date datecreated""".split()  # noqa: SIM905
_MODIFIED_TAGS = ("article:modified_time", "og:updated_time", "datemodified", "dcterms.modified")
_PUBLISHED_ELEMENTS = "[itemprop~=datePublished], time[pubdate], .published"
_LONGEST_BYLINE = 120
_BYLINE_STEPS = (1, 2, -1, 3, 4, 5, -2, 6, 7, 8, -3)


def published(page: Page) -> date | None:
    """The date in the page's metadata, else in its address or the byline by its headline, else of its last change."""
    return next(filter(None, map(first_date, _statements(page))), None)


def _statements(page: Page) -> Iterator[str]:
    """Texts that may give the date, the most trusted first."""
    yield from (page.meta[name] for name in _PUBLISHED_TAGS[:5] if name in page.meta)
    yield from _linked_data(page.json_ld, "datePublished")
    yield from (page.meta[name] for name in _PUBLISHED_TAGS[5:] if name in page.meta)
    if page.document and (element := page.document.select_one(_PUBLISHED_ELEMENTS)):
        yield element.attr("datetime") or element.attr("content") or element.attr("title") or element.text[:200]
    yield (page.url or "").partition("?")[0]
    yield from _bylines(page)
    yield from (page.meta[name] for name in _MODIFIED_TAGS if name in page.meta)


def _linked_data(items: list[Any], key: str) -> Iterator[str]:
    """The values of a key in the things that the page is about, but not in their comments or reviews."""
    pending = list(items)
    for item in islice(pending, 1000):
        if isinstance(item, list):
            pending += item
        elif isinstance(item, dict):
            if isinstance(value := item.get(key), str):
                yield value
            pending += [item[inner] for inner in ("@graph", "mainEntity") if inner in item]


def _bylines(page: Page) -> Iterator[str]:
    """The short blocks around the first headline, nearest first, each after the dates of its `<time>` elements."""
    blocks = page.blocks
    headings = [(block.node.tag, i) for i, block in enumerate(blocks) if block.kind == "heading" and block.node]
    name = (page.title or "")[:1000]
    named = [(tag, i) for tag, i in headings if len(blocks[i].text) > 15 and blocks[i].text in name]
    headline = min(named or [heading for heading in headings if heading[0] == "h1"] or headings, default=None)
    if headline is None:
        return
    for step in _BYLINE_STEPS:
        if 0 <= headline[1] + step < len(blocks):
            block = blocks[headline[1] + step]
            cell = block.node and block.node.cell
            if block.preformatted or (cell and cell.table.start >= blocks[headline[1]].end):
                continue  # A date in code, or in a table below the headline, is data.
            for run in block.runs[:20]:
                yield from (
                    node.attr("datetime") for node in (run.node, run.node.parent) if node and node.tag == "time"
                )
            if len(block.text) <= _LONGEST_BYLINE and not _is_sentence(block.text):
                yield block.text


def _is_sentence(text: str) -> bool:
    return text.endswith(".") and text.count(" ") > 9
