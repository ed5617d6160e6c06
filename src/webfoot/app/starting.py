"""The Start view: fill the project from a URL or a folder."""

import os
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, Field

from webfoot import UsageError, is_url
from webfoot.app.workspace import ADDING, Anywhere, render

routes = APIRouter()


class NewSource(BaseModel):
    source: str
    max_pages: int | None = Field(None, ge=1)


@routes.get("/")
def start(request: Request, workspace: Anywhere) -> HTMLResponse:
    return render(request, "start", job=workspace.jobs.status, has_pages=workspace.has_pages(), adding=ADDING)


@routes.post("/api/sources")
def add_source(workspace: Anywhere, given: NewSource) -> None:
    typed = given.source.strip().strip('"')
    source = typed if is_url(typed) else Path(os.path.expanduser(typed))  # noqa: PTH111
    if isinstance(source, Path) and (not typed or typed == "-" or not source.exists()):
        raise UsageError(
            f'"{typed}" is no folder or file on this computer. An address starts with https:// or http://.'
        )
    limit = given.max_pages if is_url(source) else None
    workspace.jobs.start(ADDING, partial(workspace.project.run, [source], max_pages=limit))


@routes.get("/api/job")
def job(workspace: Anywhere) -> dict[str, Any]:
    return asdict(workspace.jobs.status)
