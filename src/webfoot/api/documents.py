"""The main text of any input."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain

from webfoot.api.inputs import Inputs, Part, parts, resources
from webfoot.api.pool import map_batches
from webfoot.arguments import several
from webfoot.corpus import document, maintext
from webfoot.corpus.document import Document
from webfoot.corpus.maintext import TextSettings
from webfoot.errors import WebfootError
from webfoot.lang.identify import language_code
from webfoot.project.folder import Folder
from webfoot.selection import Day, Names, Selection, Where
from webfoot.sources.resource import Resource, not_a_page, refuse_file_name


def text(
    page: str | bytes | Resource,
    *,
    url: str | None = None,
    lang: str | None = None,
    keep_all: bool = False,
    keep: Sequence[str] = (),
    drop: Sequence[str] = (),
    markdown: bool = False,
) -> Document:
    """The main text, title, author, date and language of one page, given as HTML, plain text or a document's bytes.

    `keep_all` keeps the menus too; `keep` and `drop` are CSS selectors that overrule the classifier.
    With `markdown` the text is Markdown, with its headings, lists, tables, code and links.
    """
    if not isinstance(page, str | bytes | Resource):
        raise not_a_page(page)
    refuse_file_name(page)
    given = replace(page, url=url or page.url) if isinstance(page, Resource) else {"content": page, "url": url}
    resource, settings = next(resources(given)), TextSettings(keep_all, several(keep), several(drop))
    read = [(resource, maintext.read(resource, settings))]
    return document.from_pages(read, settings, lang and language_code(lang), markdown)[0]


def documents(
    inputs: Inputs,
    *,
    lang: str | None = None,
    keep_all: bool = False,
    keep: Sequence[str] = (),
    drop: Sequence[str] = (),
    markdown: bool = False,
    workers: int = 1,
    site: Names = None,
    only_lang: Names = None,
    since: Day = None,
    until: Day = None,
    where: Where = None,
) -> Iterator[Document]:
    """Like `text`, for a stream of pages, in order. Each page is judged alone, and duplicates stay.

    A project gives its kept documents, or with `keep_all`, `keep` or `drop` the text of their pages, chosen anew.
    """
    settings, selection = (
        TextSettings(keep_all, several(keep), several(drop)),
        Selection.of(site, only_lang, since, until, where),
    )
    read = partial(_documents_of, settings, lang and language_code(lang), selection, markdown, workers)
    return chain.from_iterable(map(read, parts(inputs, workers)))


def _documents_of(
    settings: TextSettings, lang: str | None, selection: Selection, markdown: bool, workers: int, part: Part
) -> Iterator[Document]:
    if isinstance(part, Folder):
        from webfoot.project.stages import documents as stage

        selection = selection.in_language(lang)
        if settings == TextSettings():
            return (stage.kept_in_markdown if markdown else stage.kept)(part, selection)
        part, selection = stage.kept_pages(part, selection), Selection(langs=selection.langs)
    read = partial(read_batch, settings=settings, lang=lang, selection=selection, markdown=markdown)
    found = map_batches(read, part, workers, document.BATCH_WEIGHT)
    return found if selection else _at_least_one(found)


def _at_least_one(found: Iterator[Document]) -> Iterator[Document]:
    if (first := next(found, None)) is None:
        raise WebfootError("The sources hold no readable text.")
    yield first
    yield from found


def read_batch(
    batch: list[Resource],
    settings: TextSettings,
    lang: str | None,
    selection: Selection | None = None,
    markdown: bool = False,
    whole: bool = False,
) -> list[Document]:
    """The selected documents of a batch: the first step of any work on text that runs under `map_batches`.

    Unless `whole`, they lose their paragraphs in languages that are not selected.
    """
    found = document.documents(batch, settings, lang, markdown, selection.langs if selection and not whole else ())
    if not selection:
        return list(found)
    return [one for one in found if selection.accepts(**{name: getattr(one, name) for name in selection.columns})]
