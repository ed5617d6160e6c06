"""The Start view, and the requests that fill the project."""

import os
import tempfile
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, Field

from webfoot import Collection, UsageError, is_url
from webfoot.app import adding
from webfoot.app.workspace import Anywhere, render

routes = APIRouter()

MAX_UPLOAD = 2 << 30


class MorePages(BaseModel):
    max_pages: Annotated[int, Field(ge=1, le=10**9)] = 200
    retry: bool = False


class NewSource(MorePages):
    source: str


class Uploaded(BaseModel):
    paths: Annotated[list[Path], Field(min_length=1)]


@routes.get("/")
def start(request: Request, workspace: Anywhere) -> HTMLResponse:
    project = workspace.project
    values = {"has_pages": project.has_pages(), "crawl": project.crawl_summary(), "tables": Collection.names(project)}
    return render(request, "start", 200, **values)


@routes.post("/api/sources")
def add_source(workspace: Anywhere, given: NewSource) -> None:
    typed, lane = given.source.strip().strip('"'), workspace.adding
    path = Path(os.path.expanduser(typed))  # noqa: PTH111
    if not is_url(typed) and typed not in ("", "-") and os.path.exists(path):  # noqa: PTH110
        workspace.add("Reading the files", partial(adding.add_files, workspace.project, [path]))
    elif address := adding.as_address(typed):
        work = partial(adding.add_site, workspace.project, lane.stop, address, given.max_pages)
        workspace.add("Fetching the site", work, stoppable=True)
    else:
        raise UsageError(f'"{typed}" is neither an address, such as https://example.org/, nor a folder or file here.')
    workspace.typed = typed


@routes.put("/api/uploads")
async def upload(request: Request, workspace: Anywhere, name: str) -> str:
    with tempfile.TemporaryFile() as file:
        async for chunk in request.stream():
            if file.write(chunk) and file.tell() > MAX_UPLOAD:
                raise UsageError(f"{name} is over {MAX_UPLOAD >> 30} GB. Type its path instead of uploading it.")
        file.seek(0)
        return str(await run_in_threadpool(workspace.project.upload, name, file))


@routes.post("/api/uploads")
def add_uploads(workspace: Anywhere, given: Uploaded) -> None:
    workspace.add("Reading the files", partial(adding.add_files, workspace.project, given.paths))
    workspace.typed = ""


@routes.post("/api/crawl/continue")
def go_on(workspace: Anywhere, given: MorePages) -> None:
    work = partial(adding.crawl, workspace.project, workspace.adding.stop, given.max_pages, retry=given.retry)
    workspace.add("Fetching more pages", work, stoppable=True)


@routes.post("/api/crawl/stop")
def stop(workspace: Anywhere) -> None:
    workspace.adding.stop.set()


@routes.get("/api/job")
def job(workspace: Anywhere, lane: Literal["views", "adding"] = "adding") -> dict[str, Any]:
    return asdict((workspace.adding if lane == "adding" else workspace.jobs).status)
