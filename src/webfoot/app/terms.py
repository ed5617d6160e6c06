"""The Terms view."""

from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request, Response

from webfoot.app.downloads import Format, download
from webfoot.app.filters import Filtered
from webfoot.app.queries import LINE_COLUMNS
from webfoot.app.workspace import PER_PAGE, Filled, PageNumber, Paging, Workspace, render

routes = APIRouter()


@routes.get("/terms")
def terms(
    request: Request,
    workspace: Filled,
    filters: Filtered,
    q: str = "",
    by: Literal["keyness", "frequency", "c-value", "log-likelihood"] = "keyness",
    words: Annotated[int, Query(ge=1, le=100)] = 1,
    page: PageNumber = 1,
    format: Format | None = None,
) -> Response:
    _find_terms(workspace)
    listed = partial(workspace.project.terms, by=by, containing=q.strip(), min_words=words, **filters.keywords)
    if format:
        return download(
            "terms", format, listed(None), ("term", "variants", "lang", "frequency", "documents", "example")
        )
    found = listed(PER_PAGE + 1, offset=(skip := (page - 1) * PER_PAGE))
    paging = Paging(page, more=len(found) > PER_PAGE)
    form = {"q": q, "by": by, "words": words, "filters": filters}
    return render(request, "terms", 200, terms=found[:PER_PAGE], skip=skip, paging=paging, **form)


@routes.get("/terms/{term_id}")
def occurrences(
    request: Request, workspace: Filled, term_id: str, page: PageNumber = 1, format: Format | None = None
) -> Response:
    _find_terms(workspace)
    if format:
        return download("occurrences", format, workspace.project.occurrences(term_id), LINE_COLUMNS)
    lines = workspace.project.occurrences(term_id, PER_PAGE + 1, offset=(page - 1) * PER_PAGE)
    return render(request, "occurrences", lines=lines[:PER_PAGE], paging=Paging(page, more=len(lines) > PER_PAGE))


def _find_terms(workspace: Workspace) -> None:
    workspace.ensure("Finding the terms", partial(workspace.project.terms, 1))
