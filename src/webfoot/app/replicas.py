"""A stored page in its sandboxed frame, its styles and pictures, and what a click in it can label."""

import threading
from dataclasses import asdict
from typing import Annotated, Any
from urllib.parse import quote

from fastapi import APIRouter, HTTPException, Query, Request, Response
from fastapi.responses import HTMLResponse

from webfoot import Replica
from webfoot.app.guard import page_policy
from webfoot.app.kinds import Kind
from webfoot.app.workspace import Anywhere, Chosen, render

routes = APIRouter()

_ASSET_HEADERS = {"Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; sandbox"}
_fetching = threading.Lock()


@routes.get("/page/{doc}")
def show_page(request: Request, kind: Chosen, doc: int, start: int = 0, end: int = 0) -> HTMLResponse:
    """A stored page, scrolled to a range of its text."""
    state = {"doc": doc, "kind": kind.key, "mark": {"start": start, "end": end}}
    return render(request, "page", kind=kind, resource=_replica(kind, doc).resource, state=state)


@routes.get("/frame/{doc}")
def frame(request: Request, kind: Chosen, doc: int, plain: bool = False) -> Response:
    content = _replica(kind, doc).html(plain).encode(errors="replace")
    return HTMLResponse(content, headers={"Content-Security-Policy": page_policy(request.headers["host"])})


@routes.post("/api/assets/{doc}")
def fetch_assets(kind: Chosen, doc: int) -> int:
    with _fetching:
        return _replica(kind, doc).fetch()


@routes.get("/assets/{key}/{name}")
def asset(workspace: Anywhere, key: str, name: str) -> Response:
    """Only what is stored: a page's request never leads to a fetch."""
    if not (found := Replica.asset(workspace.kinds.get(key.partition("@")[0]).project, name)):
        raise HTTPException(404)
    return Response(found[0], headers=_ASSET_HEADERS | {"Cache-Control": "private, max-age=86400"}, media_type=found[1])


@routes.get("/api/values/{doc}")
def values(kind: Chosen, doc: int, element: Annotated[list[int], Query(max_length=20)]) -> list[dict[str, Any]]:
    return [asdict(mark) for mark in _replica(kind, doc).values_at(element)]


def _replica(kind: Kind, doc: int) -> Replica:
    return Replica(kind.project, doc, f"/assets/{quote(kind.key)}/")
