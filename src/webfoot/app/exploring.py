"""The Terms, Search and Report views."""

from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request
from fastapi.responses import FileResponse, HTMLResponse

from webfoot.app.guard import REPORT_POLICY
from webfoot.app.workspace import PER_PAGE, Filled, PageNumber, Paging, Workspace, render

routes = APIRouter()

_HITS = 10


@routes.get("/terms")
def terms(
    request: Request,
    workspace: Filled,
    q: str = "",
    by: Literal["keyness", "frequency", "c-value", "log-likelihood"] = "keyness",
    words: Annotated[int, Query(ge=1, le=100)] = 1,
    lang: str = "",
    page: PageNumber = 1,
) -> HTMLResponse:
    _find_terms(workspace)
    skip = (page - 1) * PER_PAGE
    found = workspace.project.terms(
        PER_PAGE + 1, offset=skip, by=by, containing=q.strip(), min_words=words, only_lang=lang
    )
    langs = workspace.project.sql("SELECT DISTINCT lang FROM documents WHERE dropped IS NULL ORDER BY lang")["lang"]
    form = {"q": q, "by": by, "words": words, "lang": lang, "langs": langs.to_pylist()}
    paging = Paging(page, more=len(found) > PER_PAGE)
    return render(request, "terms", 200, terms=found[:PER_PAGE], skip=skip, paging=paging, **form)


@routes.get("/terms/{term_id}")
def concordance(request: Request, workspace: Filled, term_id: str, page: PageNumber = 1) -> HTMLResponse:
    _find_terms(workspace)
    lines = workspace.project.occurrences(term_id, PER_PAGE + 1, offset=(page - 1) * PER_PAGE)
    return render(request, "concordance", lines=lines[:PER_PAGE], paging=Paging(page, more=len(lines) > PER_PAGE))


@routes.get("/search")
def search(request: Request, workspace: Filled, q: str = "", page: PageNumber = 1) -> HTMLResponse:
    project = workspace.project
    workspace.ensure("Building the index", project.index)
    if not q.strip():
        return render(request, "search", q="")
    hits, total = project.search(q, top=_HITS, offset=(page - 1) * _HITS), project.count_hits(q)
    paging = Paging.of(page, total, _HITS)
    return render(request, "search", q=q, hits=hits, total=total, refinements=project.refine(q, top=8), paging=paging)


@routes.get("/report")
def report(request: Request, workspace: Filled) -> HTMLResponse:
    _write_report(workspace)
    return render(request, "report")


@routes.get("/report.html")
def report_file(workspace: Filled) -> FileResponse:
    _write_report(workspace)
    return FileResponse(workspace.project.report(), headers={"Content-Security-Policy": REPORT_POLICY})


def _find_terms(workspace: Workspace) -> None:
    workspace.ensure("Finding the terms", partial(workspace.project.terms, 1))


def _write_report(workspace: Workspace) -> None:
    workspace.ensure("Writing the report", workspace.project.report)
