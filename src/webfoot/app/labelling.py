"""The Label view: the list of pages, one page to label, and what its script asks for."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from pydantic import BaseModel

from webfoot import Mark, Marks, segment_ranges
from webfoot.app.display import display
from webfoot.app.workspace import PER_PAGE, Filled, PageNumber, Paging, render

routes = APIRouter()


class Labels(BaseModel):
    records: list[dict[str, list[Mark]]]
    done: bool


class Renaming(BaseModel):
    old: str
    new: str


@routes.get("/label")
def choose_page(request: Request, workspace: Filled, q: str = "", page: PageNumber = 1) -> HTMLResponse:
    rows = workspace.rows(
        """SELECT doc, id, count(*) OVER () AS total FROM pages WHERE contains(lower(id), lower($q))
           ORDER BY doc LIMIT $size OFFSET $skip""",
        q=q.strip(),
        size=PER_PAGE,
        skip=(page - 1) * PER_PAGE,
    )
    total = rows[0]["total"] if rows else 0
    labelled = workspace.labelling.pages()
    return render(request, "pages", rows=rows, labelled=labelled, q=q, total=total, paging=Paging.of(page, total))


@routes.get("/label/next")
def next_page(workspace: Filled) -> Response:
    doc = workspace.labelling.next_page()
    return RedirectResponse("/records" if doc is None else f"/label/{doc}", 303)


@routes.get("/label/{doc}")
def label(request: Request, workspace: Filled, doc: int) -> HTMLResponse:
    resource, pages = workspace.project.page(doc), workspace.labelling.pages()
    page = resource.page()
    state = {
        "doc": doc,
        "text": page.text,
        "slots": workspace.labelling.slots(),
        "records": plain(pages[doc].records) if doc in pages else [],
        "done": doc in pages and pages[doc].done,
        "segments": segment_ranges(page),
    }
    finished = sum(one.done for one in pages.values())
    return render(request, "label", resource=resource, content=display(page), state=state, finished=finished)


@routes.put("/api/labels/{doc}")
def save(workspace: Filled, doc: int, labels: Labels) -> None:
    workspace.labelling.save(doc, labels.records, labels.done)


@routes.get("/api/proposals/{doc}")
def proposals(workspace: Filled, doc: int) -> dict[str, Any]:
    rules = workspace.labelling.rules()
    doubts = [doubt.message for doubt in rules.doubts] if rules else []
    return {"records": plain(workspace.labelling.proposals(doc)), "doubts": doubts}


@routes.post("/api/rename")
def rename(workspace: Filled, renaming: Renaming) -> None:
    workspace.labelling.rename(renaming.old, renaming.new)


def plain(records: Sequence[Marks]) -> list[dict[str, list[dict[str, Any]]]]:
    return [{slot: [asdict(mark) for mark in marks] for slot, marks in record.items()} for record in records]
