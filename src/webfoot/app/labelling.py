"""The Label view: the list of pages, one page to label, and what its script asks for."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from typing import Any
from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from pydantic import BaseModel

from webfoot import Labelling, Mark, Marks, WebfootError, segment_ranges
from webfoot.app.messages import plainly
from webfoot.app.workspace import PER_PAGE, Chosen, Filled, PageNumber, Paging, render

routes = APIRouter()


class Labels(BaseModel):
    records: list[dict[str, list[Mark]]]
    done: bool
    checked: list[str] | None = None
    revision: str | None = None


class Slots(BaseModel):
    slots: list[str]


class Renaming(BaseModel):
    old: str
    new: str


class Named(BaseModel):
    name: str


@routes.get("/label")
def choose_page(request: Request, kind: Chosen, q: str = "", page: PageNumber = 1) -> HTMLResponse:
    query = """SELECT doc, id, count(*) OVER () AS total FROM pages WHERE contains(lower(id), lower(?))
               ORDER BY doc LIMIT ? OFFSET ?"""
    rows = kind.project.sql(query, [q.strip(), PER_PAGE, (page - 1) * PER_PAGE]).to_pylist()
    total = rows[0]["total"] if rows else 0
    values = {"labelled": kind.labels.pages(), "skipped": kind.labels.skipped(), "paging": Paging.of(page, total)}
    return render(request, "pages", 200, kind=kind, rows=rows, q=q, total=total, **values)


@routes.get("/label/next")
def next_page(kind: Chosen, after: int | None = None) -> Response:
    """`after` is the page that was just left, to which the next view offers a way back."""
    doc = kind.labels.next_page()
    # The user may close the app now, and ask the command for the records. If this fails, Records will say why.
    with suppress(WebfootError):
        kind.labels.publish()
    query = urlencode({"kind": kind.key} | ({} if after is None else {"after": after}))
    return RedirectResponse(f"/records?{query}" if doc is None else f"/label/{doc}?{query}", 303)


@routes.get("/label/{doc}")
def label(request: Request, kind: Chosen, doc: int, after: int | None = None) -> HTMLResponse:
    resource, pages = kind.project.page(doc), kind.labels.pages()
    page, own = resource.page(), pages.get(doc)
    state = {
        "doc": doc,
        "kind": kind.key,
        "text": page.text,
        "slots": kind.labels.slots(),
        "labels": {
            "records": plain(own.records) if own else [],
            "done": bool(own and own.done),
            "checked": sorted(own.checked) if own else [],
        },
        "revision": own.revision if own else "",
        "segments": segment_ranges(page),
    }
    finished = sum(one.done for one in pages.values())
    return render(request, "label", kind=kind, resource=resource, state=state, finished=finished, after=after)


@routes.put("/api/labels/{doc}")
def save(kind: Chosen, doc: int, labels: Labels) -> str:
    return kind.labels.save(doc, labels.records, labels.done, checked=labels.checked, revision=labels.revision)


@routes.post("/api/labels/{doc}/reset")
def reset(kind: Chosen, doc: int) -> None:
    kind.labels.save(doc, [], done=False)


@routes.post("/api/labels/{doc}/other")
def not_this_kind(kind: Chosen, doc: int) -> None:
    kind.labels.save(doc, [], done=True)


@routes.post("/api/labels/{doc}/skip")
def skip(kind: Chosen, doc: int) -> None:
    kind.labels.skip(doc)


@routes.get("/api/proposals/{doc}")
def proposals(kind: Chosen, doc: int) -> dict[str, Any]:
    records, own = kind.labels.proposals(doc), kind.labels.pages().get(doc)
    rules = kind.labels.rules() if own and own.done and not kind.collection else None
    name = own.resource.id if own else ""
    about = (doubt.message for doubt in (rules.doubts if rules else ()) if doubt.page == name)
    doubts = [
        plainly(text.replace(f"page {name}", "this page").replace(f"{name}, r", "R").replace(f"Page {name}: ", ""))
        for text in about
    ]
    return {"records": plain(records), "doubts": doubts}


@routes.post("/api/slots")
def arrange(kind: Chosen, given: Slots) -> None:
    kind.labels.arrange(given.slots)


@routes.post("/api/slots/rename")
def rename(kind: Chosen, renaming: Renaming) -> None:
    kind.labels.rename(renaming.old, renaming.new)


@routes.post("/api/slots/remove")
def remove(kind: Chosen, given: Named) -> None:
    kind.labels.remove(given.name)


@routes.post("/api/kinds")
def add_kind(workspace: Filled, given: Named) -> dict[str, str]:
    name = workspace.kinds.free_name(given.name)
    Labelling(workspace.project, name).arrange([])
    return {"go": f"/label?{urlencode({'kind': name})}"}


def plain(records: Sequence[Marks]) -> list[dict[str, list[dict[str, Any]]]]:
    return [{slot: [asdict(mark) for mark in marks] for slot, marks in record.items()} for record in records]
