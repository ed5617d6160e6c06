"""A document: the main text of a page, with its title, date and language."""

import datetime
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from webfoot.corpus import maintext
from webfoot.corpus.maintext import Paragraph
from webfoot.corpus.metadata.publication import published
from webfoot.corpus.metadata.title import title
from webfoot.lang.batching import batches
from webfoot.lang.dates import first_date
from webfoot.lang.identify import identify
from webfoot.page import Page
from webfoot.sources import Resource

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

    @property
    def paragraphs(self) -> list[tuple[str, str]]:
        """Each paragraph's kind and text."""
        return list(zip(self.kinds, self.text.split(SEPARATOR), strict=False))


def documents(resources: Iterable[Resource], settings: maintext.TextSettings, lang: str | None) -> Iterator[Document]:
    """The document of each page, judged alone."""
    for batch in batches(resources, weight, BATCH_WEIGHT):
        pages = [maintext.read(resource, settings) for resource in batch]
        chosen = list(map(maintext.choose, maintext.score(pages, settings)))
        facts = list(map(title_and_date, batch, pages))
        del pages
        for one, paragraphs, (name, date) in zip(batch, chosen, facts, strict=True):
            code, kinds = lang or language(paragraphs), [paragraph.kind for paragraph in paragraphs]
            yield Document(one.id, one.url, name, date, code, joined(paragraphs), kinds, one.metadata)


def weight(resource: Resource) -> int:
    """A page's share of a batch. Scoring gains up to about 20 large pages at a time, or 60 small ones."""
    return len(resource.content) + (BATCH_WEIGHT >> 6)


def title_and_date(resource: Resource, page: Page) -> tuple[str | None, datetime.date | None]:
    """The title and the date of publication. What came with the page outranks what is found in it."""
    date = first_date(str(resource.metadata.get("date") or "")[:100])
    return resource.title or title(page), date or published(page)


def joined(paragraphs: Sequence[Paragraph]) -> str:
    return SEPARATOR.join([paragraph.text for paragraph in paragraphs])


def language(paragraphs: Sequence[Paragraph]) -> str:
    """The language of the prose: program code and tables of figures would mislead."""
    prose = [paragraph for paragraph in paragraphs if paragraph.kind not in ("code", "row")]
    return identify(joined(prose if sum(len(paragraph.text) for paragraph in prose) >= 100 else paragraphs))
