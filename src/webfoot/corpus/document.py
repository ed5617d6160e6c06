"""A document: the main text of a page, with its title, date and language."""

import datetime
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from webfoot.corpus import maintext
from webfoot.corpus.maintext import Paragraph
from webfoot.corpus.metadata.publication import published
from webfoot.corpus.metadata.title import title
from webfoot.lang.batching import batches
from webfoot.lang.dates import first_date
from webfoot.lang.identify import identify
from webfoot.page import Page
from webfoot.page.pagination import PageStarts, page_at, page_starts
from webfoot.page.readers import JSON
from webfoot.sources import Resource, readable_pages
from webfoot.web import urls

SEPARATOR = "\n\n"
BATCH_WEIGHT = 4 << 20


@dataclass(frozen=True, slots=True)
class Document:
    """A page's main text, from `text` and `documents`."""

    id: str
    url: str | None
    title: str | None
    date: datetime.date | None
    """Of publication."""
    lang: str
    """An ISO 639 code, or "unknown"."""
    text: str
    """The paragraphs, with a blank line between each two. Every line feed ends a sentence."""
    kinds: Sequence[str] = ()
    """For each paragraph: "heading", "paragraph", "item", "row" or "code"."""
    metadata: Mapping[str, Any] = field(default_factory=dict)
    """The other keys of its JSON Lines row."""
    fetched: datetime.datetime | None = None
    """When a crawler fetched it, in UTC."""
    page_starts: PageStarts = field(default=(), repr=False)
    """For a PDF file, pairs of an offset in `text` and the page that starts or resumes there."""
    tags: str | None = field(default=None, repr=False)
    """The tokens that came with it, as in `Resource.tags`."""

    @property
    def site(self) -> str | None:
        """The host of its URL."""
        return (self.url and urls.site(self.url)) or None

    def page_at(self, offset: int) -> int | None:
        """The page of a PDF file on which this offset in `text` lies, counted from 1."""
        return page_at(self.page_starts, offset)

    @property
    def paragraphs(self) -> list[tuple[str, str]]:
        """Each paragraph's kind and text."""
        return list(zip(self.kinds, self.text.split(SEPARATOR), strict=False))


def documents(resources: Iterable[Resource], settings: maintext.TextSettings, lang: str | None) -> Iterator[Document]:
    """The document of each page, judged alone. A page that cannot be read is named in a warning, and gives none."""
    # A crawl may hold thousands of answers in JSON, which are not worth a warning each.
    textual = (resource for resource in resources if resource.media_type != JSON or not resource.url)
    for batch in batches(textual, weight, BATCH_WEIGHT):
        yield from from_pages(list(readable_pages(batch, partial(maintext.read, settings=settings))), settings, lang)


def from_pages(
    read: Sequence[tuple[Resource, Page]], settings: maintext.TextSettings, lang: str | None
) -> list[Document]:
    found = []
    for (one, page), scored in zip(read, maintext.score([page for _, page in read], settings), strict=True):
        paragraphs, (name, date) = maintext.choose(scored), title_and_date(one, page)
        code, kinds, text = (
            lang or language(paragraphs),
            [paragraph.kind for paragraph in paragraphs],
            joined(paragraphs),
        )
        starts = page_starts(page, text)
        found.append(
            Document(one.id, one.url, name, date, code, text, kinds, one.metadata, one.fetched, starts, one.tags)
        )
    return found


def weight(resource: Resource) -> int:
    """A page's share of a batch. Scoring gains up to about 20 large pages at a time, or 60 small ones."""
    return len(resource.content) + (BATCH_WEIGHT >> 6)


def title_and_date(resource: Resource, page: Page) -> tuple[str | None, datetime.date | None]:
    """The title and the date of publication. What came with the page outranks what is found in it."""
    date = first_date(str(resource.metadata.get("date") or "")[:100])
    return resource.title or (page.whole and page.title) or title(page), date or published(page)


def joined(paragraphs: Sequence[Paragraph]) -> str:
    return SEPARATOR.join([paragraph.text for paragraph in paragraphs])


def language(paragraphs: Sequence[Paragraph]) -> str:
    """The language of the prose: program code and tables of figures would mislead."""
    prose = [paragraph for paragraph in paragraphs if paragraph.kind not in ("code", "row")]
    return identify(joined(prose if sum(len(paragraph.text) for paragraph in prose) >= 100 else paragraphs))
