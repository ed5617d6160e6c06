"""A document: the main text of a page, with its title, author, date and language."""

import datetime
from collections import Counter, deque
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import accumulate, compress
from typing import Any

from webfoot.corpus import maintext
from webfoot.corpus.chunks import CHUNK_SIZE, Chunk, chunk_spans
from webfoot.corpus.maintext import Paragraph, ScoredPage
from webfoot.corpus.markdown import to_markdown
from webfoot.corpus.metadata.author import NAME_SEPARATOR
from webfoot.lang.batching import batches
from webfoot.lang.dates import first_date
from webfoot.lang.identify import identify
from webfoot.lang.passages import SEPARATOR, ParagraphLanguages
from webfoot.page import Page
from webfoot.page.metadata import alternates
from webfoot.page.pagination import PageStarts, page_at, page_starts
from webfoot.page.readers import JSON
from webfoot.sources import Resource, readable_pages
from webfoot.sources.resource import well_formed
from webfoot.web import urls

BATCH_WEIGHT = 4 << 20
_BY_PARAGRAPH = ("lang", "text", "kinds", "levels", "langs", "page_starts")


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
    author: str | None = None
    """Several names have "; " between them."""
    levels: Sequence[int] = ()
    """For each paragraph: from 1 to 6 if it is a heading, else 0."""
    fetched: datetime.datetime | None = None
    """When a crawler fetched it, in UTC."""
    page_starts: PageStarts = field(default=(), repr=False)
    """For a PDF file, pairs of an offset in `text` and the page that starts or resumes there."""
    tags: str | None = field(default=None, repr=False)
    """The tokens that came with it, as in `Resource.tags`."""
    langs: Sequence[str] = ()
    """The language of each paragraph. `lang` is that of most of the text."""
    alternates: Sequence[str] = field(default=(), repr=False)
    """The addresses of its editions in other languages, from its `hreflang` links."""

    @property
    def site(self) -> str | None:
        """The host of its URL."""
        return (self.url and urls.site(self.url)) or None

    def page_at(self, offset: int) -> int | None:
        """The page of a PDF file on which this offset in `text` lies, counted from 1."""
        return page_at(self.page_starts, offset)

    def in_languages(self, wanted: Container[str]) -> "Document":
        """The document with its paragraphs in these languages alone, if it has any."""
        return replace(self, **only_languages({name: getattr(self, name) for name in _BY_PARAGRAPH}, wanted))

    @property
    def paragraphs(self) -> list[tuple[str, str]]:
        """Each paragraph's kind and text."""
        return list(zip(self.kinds, self.text.split(SEPARATOR), strict=False))

    def chunks(self, size: int = CHUNK_SIZE) -> list[Chunk]:
        """The text in passages of at most `size` characters, which respect its sections, paragraphs and sentences."""
        spans = enumerate(chunk_spans(self.text, self.levels, self.lang, size))
        return [
            Chunk(
                self.id, self.url, self.title, self.page_at(start), number, headings, start, end, self.text[start:end]
            )
            for number, (headings, start, end) in spans
        ]


def documents(
    resources: Iterable[Resource],
    settings: maintext.TextSettings,
    lang: str | None,
    markdown: bool = False,
    only_lang: Container[str] = (),
) -> Iterator[Document]:
    """The document of each page, judged alone. A page that cannot be read is named in a warning, and gives none."""
    # A crawl may hold thousands of answers in JSON, which are not worth a warning each.
    textual = (resource for resource in resources if resource.media_type != JSON or not resource.url)
    for batch in batches(textual, weight, BATCH_WEIGHT):
        yield from from_pages(
            list(readable_pages(batch, partial(maintext.read, settings=settings))), settings, lang, markdown, only_lang
        )


def from_pages(
    read: Sequence[tuple[Resource, Page]],
    settings: maintext.TextSettings,
    lang: str | None,
    markdown: bool = False,
    only_lang: Container[str] = (),
) -> list[Document]:
    found = []
    for (one, page), scored in zip(read, maintext.score([page for _, page in read], settings), strict=True):
        paragraphs = maintext.choose(scored.paragraphs)
        main, langs = languages(paragraphs, lang)
        plain = Document(
            id=one.id,
            url=one.url,
            lang=main,
            langs=langs,
            text=(text := joined(paragraphs)),
            kinds=[paragraph.kind for paragraph in paragraphs],
            levels=[paragraph.level for paragraph in paragraphs],
            metadata=one.metadata,
            fetched=one.fetched,
            page_starts=page_starts(page, text),
            tags=one.tags,
            **description(one, page, scored),
        )
        if only_lang and any(kept := [code in only_lang for code in langs]):
            plain, paragraphs = plain.in_languages(only_lang), list(compress(paragraphs, kept))
        found.append(_in_markdown(plain, paragraphs, page) if markdown else plain)
    return found


def stored_in_markdown(stored: Document, resource: Resource, settings: maintext.TextSettings) -> Document:
    """A project's document as Markdown. A project keeps no links or lists, so this reads the page again."""
    page = maintext.read(resource, settings)
    wanted, chosen = deque(stored.text.split(SEPARATOR)), []
    for paragraph in maintext.choose(maintext.score([page], settings)[0].paragraphs):
        if wanted and paragraph.text == wanted[0]:
            chosen.append(paragraph)
            wanted.popleft()
    return _in_markdown(stored, chosen, page)


def _in_markdown(plain: Document, paragraphs: Sequence[Paragraph], page: Page) -> Document:
    """The document with Markdown as its text, and without the fields that refer to paragraphs or offsets."""
    return replace(plain, text=to_markdown(paragraphs, page), kinds=(), levels=(), langs=(), page_starts=(), tags=None)


def weight(resource: Resource) -> int:
    """A page's share of a batch. Scoring gains up to about 20 large pages at a time, or 200 small ones."""
    return len(resource.content) + (BATCH_WEIGHT >> 8)


def description(resource: Resource, page: Page, scored: ScoredPage) -> dict[str, Any]:
    """The title, author, date and other editions. What came with the page outranks what is found in it."""
    date, author = first_date(str(resource.metadata.get("date") or "")[:100]), resource.metadata.get("author")
    names = [name for name in (author if isinstance(author, list) else [author]) if isinstance(name, str)]
    return {
        "title": resource.title or scored.title,
        "author": well_formed(NAME_SEPARATOR.join(names)) or scored.author,
        "date": date or scored.date,
        "alternates": alternates(page.document, resource.url or resource.id) if page.document else [],
    }


def joined(paragraphs: Sequence[Paragraph]) -> str:
    return SEPARATOR.join([paragraph.text for paragraph in paragraphs])


def only_languages(row: Mapping[str, Any], wanted: Container[str]) -> dict[str, Any]:
    """A document's row without its paragraphs in other languages. One that has none of those `wanted` stays whole."""
    kept = [lang in wanted for lang in row["langs"]]
    if all(kept) or not any(kept):
        return dict(row)
    texts = row["text"].split(SEPARATOR)
    sizes = [len(text) + len(SEPARATOR) for text in texts]
    origins = [0, *accumulate(sizes)]
    starts, weights, at = [], Counter[str](), 0
    for origin, size, lang in compress(zip(origins, sizes, row["langs"], strict=False), kept):
        if pages := row["page_starts"]:
            starts.append((at, page_at(pages, origin)))
            starts += [(at + start - origin, page) for start, page in pages if origin < start < origin + size]
        weights[lang] += size
        at += size
    return dict(row) | {
        "lang": row["lang"] if row["lang"] in wanted else max(weights, key=weights.__getitem__),
        "text": SEPARATOR.join(compress(texts, kept)),
        **{name: list(compress(row[name], kept)) for name in ("kinds", "levels", "langs")},
        "page_starts": starts,
    }


def languages(paragraphs: Sequence[Paragraph], declared: str | None) -> tuple[str, Sequence[str]]:
    """The main language, and that of each paragraph. A declared language holds for all."""
    if declared:
        return declared, [declared] * len(paragraphs)
    main = language(paragraphs)
    return main, ParagraphLanguages(joined(paragraphs), [one.kind for one in paragraphs], main)


def language(paragraphs: Sequence[Paragraph]) -> str:
    """The language of the prose: program code and tables of figures would mislead."""
    prose = [paragraph for paragraph in paragraphs if paragraph.kind not in ("code", "row")]
    return identify(joined(prose if sum(len(paragraph.text) for paragraph in prose) >= 100 else paragraphs))
