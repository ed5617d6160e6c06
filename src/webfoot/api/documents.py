"""Main text without a project."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Unpack

from webfoot.api.inputs import Inputs, resources
from webfoot.api.pool import map_batches
from webfoot.arguments import several
from webfoot.corpus import document
from webfoot.corpus.document import Document
from webfoot.corpus.maintext import TextSettings
from webfoot.lang.identify import language_code
from webfoot.selection import Selecting, Selection
from webfoot.sources.resource import Resource, not_a_page


def text(
    page: str | bytes | Resource,
    *,
    url: str | None = None,
    lang: str | None = None,
    keep_all: bool = False,
    keep: Sequence[str] = (),
    drop: Sequence[str] = (),
) -> Document:
    """The main text, title, date and language of one page, given as HTML or plain text.

    `keep_all` keeps the menus too; `keep` and `drop` are CSS selectors that overrule the classifier.
    """
    if not isinstance(page, str | bytes | Resource):
        raise not_a_page(page)
    given = replace(page, url=url or page.url) if isinstance(page, Resource) else {"content": page, "url": url}
    return next(documents(given, lang=lang, keep_all=keep_all, keep=keep, drop=drop))


def documents(
    inputs: Inputs,
    *,
    lang: str | None = None,
    keep_all: bool = False,
    keep: Sequence[str] = (),
    drop: Sequence[str] = (),
    workers: int = 1,
    **selecting: Unpack[Selecting],
) -> Iterator[Document]:
    """Like `text`, for a stream of pages, in order. Each page is judged alone, and duplicates stay."""
    settings = TextSettings(keep_all, several(keep), several(drop))
    read = partial(
        read_batch, settings=settings, lang=lang and language_code(lang), selection=Selection.of(**selecting)
    )
    return map_batches(read, resources(inputs), workers, document.BATCH_WEIGHT)


def read_batch(
    batch: list[Resource], settings: TextSettings, lang: str | None, selection: Selection | None = None
) -> list[Document]:
    """The selected documents of a batch: the first step of any work on text that runs under `map_batches`."""
    found = zip(batch, document.documents(batch, settings, lang), strict=True)
    return [one for resource, one in found if not selection or selection.accepts(resource.site, one.lang, one.date)]
