"""A document: the main text of a page, with its title, date and language."""

import datetime
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from webfoot.corpus import maintext
from webfoot.corpus.maintext import Paragraph
from webfoot.lang.identify import identify
from webfoot.page import Page
from webfoot.page.dates import read_date
from webfoot.sources import Resource

SEPARATOR = "\n\n"
_ISO_DAY = re.compile(r"\d{4}-\d\d-\d\d|\d{8}(?=(?:\d{6})?(?!\d))")
"""Given ten digits, `fromisoformat` ignores the last two, and would read the Unix time 1709010100 as the year 1709."""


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


def document(resource: Resource, settings: maintext.TextSettings, lang: str | None = None) -> Document:
    """The document of one page, judged alone."""
    page = resource.page()
    chosen = maintext.choose(maintext.score(page, settings))
    title, date = heading(resource, page)
    kinds = [paragraph.kind for paragraph in chosen]
    return Document(
        resource.id, resource.url, title, date, lang or language(chosen), joined(chosen), kinds, resource.metadata
    )


def heading(resource: Resource, page: Page) -> tuple[str | None, datetime.date | None]:
    """The title and the date of publication. What came with the page outranks what is found in it."""
    date = _given_date(str(resource.metadata.get("date") or ""))
    return resource.title or maintext.title(page), date or maintext.published(page)


def _given_date(text: str) -> datetime.date | None:
    if day := _ISO_DAY.match(text):
        with suppress(ValueError):
            return datetime.date.fromisoformat(day[0])
    return read_date(text[:100], None) if text else None


def joined(paragraphs: Sequence[Paragraph]) -> str:
    return SEPARATOR.join([paragraph.text for paragraph in paragraphs])


def language(paragraphs: Sequence[Paragraph]) -> str:
    """The language of the prose: program code and tables of figures would mislead."""
    prose = [paragraph for paragraph in paragraphs if paragraph.kind not in ("code", "row")]
    return identify(joined(prose if sum(len(paragraph.text) for paragraph in prose) >= 100 else paragraphs))
