"""The Search view, and a document opened at a passage."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from webfoot import UsageError
from webfoot.app.downloads import Format, download
from webfoot.app.filters import Filtered
from webfoot.app.workspace import Filled, PageNumber, Paging, render

routes = APIRouter()

_HITS, _MOST_DOWNLOADED = 10, 10_000
_CONTEXT = 100_000
"""A long document is shown for this many characters on each side of the passage."""

Offset = Annotated[int, Query(ge=0, le=1 << 40)]


@routes.get("/search")
def search(
    request: Request,
    workspace: Filled,
    filters: Filtered,
    q: str = "",
    page: PageNumber = 1,
    format: Format | None = None,
) -> Response:
    project = workspace.shown
    workspace.ensure("Preparing the search", project.index)
    if not q.strip():
        return render(request, "search", q="", filters=filters)
    ask = partial(project.search, q, **filters.keywords)
    if format:
        return download(
            "hits", format, ask(top=_MOST_DOWNLOADED), ("rank", "title", "id", "date", "lang", "page", "snippet")
        )
    hits, total = ask(top=_HITS, offset=(page - 1) * _HITS), project.count_hits(q, **filters.keywords)
    values = {"refinements": project.refine(q, 8, **filters.keywords), "paging": Paging.of(page, total, _HITS)}
    return render(request, "search", 200, q=q, filters=filters, hits=hits, total=total, **values)


@routes.get("/text/{doc}")
def passage(
    request: Request, workspace: Filled, doc: int, start: Offset = 0, end: Offset = 0, quote: str = ""
) -> Response:
    """A document's main text, with the range `start:end` or the first occurrence of `quote` highlighted."""
    workspace.ensure_corpus()
    rows = workspace.rows("SELECT doc, id, url, title, lang, text, kinds FROM documents WHERE doc = $doc", doc=doc)
    if not rows:
        raise UsageError("The project no longer has that page.")
    words = quote.strip("… ").split()[:200]
    if words and (found := re.search(r"\s+".join(map(re.escape, words)), rows[0]["text"])):
        start, end = found.span()
    return render(request, "text", document=rows[0], paragraphs=_marked(rows[0]["text"], rows[0]["kinds"], start, end))


def _marked(text: str, kinds: Sequence[str], start: int, end: int) -> Iterator[tuple[str, str, str, str]]:
    """Each paragraph near the passage: its kind, and its text before, inside and after the passage."""
    at = 0
    for kind, paragraph in zip(kinds, text.split("\n\n"), strict=False):
        first, last = max(start - at, 0), max(end - at, 0)
        if start - _CONTEXT < at + len(paragraph) and at < end + _CONTEXT:
            yield kind, paragraph[:first], paragraph[first:last], paragraph[last:]
        at += len(paragraph) + 2
