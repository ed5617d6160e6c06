"""The Pages view: the project's sources, and what became of each page."""

import re

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel

from webfoot.app.downloads import Format, download
from webfoot.app.workspace import PER_PAGE, Anywhere, Empty, Filled, PageNumber, Paging, render

routes = APIRouter()

_FATES = {
    "duplicate": "Left out: a copy of",
    "near duplicate": "Left out: almost the same as",
    "no text": "Left out: it has no main text",
    "other language": "Left out: in a language that the project does not keep",
    "unreadable": "Left out: it could not be read",
    "kept": "Kept",
    "queued": "Not fetched yet",
    "failed": "Could not be fetched",
    "disallowed": "Not fetched: the site asks robots to stay out",
    "redirect": "Leads to",
    "out of scope": "Not fetched: outside the address that you gave",
}


class Removal(BaseModel):
    name: str
    below: bool = False
    """Whether an address stands for all that lies below it, and not for its one page."""


class Correction(BaseModel):
    name: str
    lang: str


@routes.get("/pages")
def pages(
    request: Request, workspace: Anywhere, q: str = "", page: PageNumber = 1, format: Format | None = None
) -> Response:
    project, wanted = workspace.project, q.strip().strip('"')
    if project.has_pages():
        workspace.jobs.ensure(project.stamp(), "Listing the pages", project.corpus)
    elif not project.crawl_summary():
        raise Empty
    if format:
        return download("pages", format, project.pages(containing=wanted), ("id", "title", "lang", "fate", "detail"))
    rows = list(project.pages(PER_PAGE + 1, containing=wanted, offset=(page - 1) * PER_PAGE))
    paging, sources = Paging(page, more=len(rows) > PER_PAGE), project.sources() if page == 1 and not q else []
    values = {"rows": rows[:PER_PAGE], "fates": _FATES, "crawl": project.crawl_summary()}
    return render(request, "sources", 200, sources=sources, q=q, paging=paging, **values)


@routes.post("/api/remove")
def remove(workspace: Filled, given: Removal) -> None:
    workspace.project.remove(re.sub(r"^https?://", "", given.name.strip()) if given.below else given.name)


@routes.post("/api/language")
def correct_language(workspace: Filled, given: Correction) -> None:
    workspace.project.declare_language(given.name, given.lang.strip().lower() or "auto")
