"""The app as a whole, and its server."""

import os
import secrets
import socket
from collections.abc import Callable
from contextlib import closing, nullcontext

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from webfoot import Project, StaleLabelsError, WebfootError
from webfoot.app import (
    changes,
    collecting,
    labelling,
    queries,
    records,
    replicas,
    report,
    rules,
    searching,
    sources,
    starting,
    terms,
)
from webfoot.app.guard import guard
from webfoot.app.jobs import Busy, progress
from webfoot.app.kinds import Kinds
from webfoot.app.launching import opened_in_browser
from webfoot.app.messages import plainly
from webfoot.app.workspace import Empty, Workspace, render


def create_app(folder: str | os.PathLike[str], labels: str = "labels", workers: int = 1) -> FastAPI:
    """The app for the project in `folder`, which need not exist yet. It opens at the set of labels named `labels`."""
    project = Project(folder, workers=workers, progress=progress)
    app = FastAPI(openapi_url=None)  # Its documentation pages load scripts from the network.
    app.state.workspace = Workspace(project, Kinds(project, labels))
    app.state.token = secrets.token_urlsafe(24)
    app.middleware("http")(guard)
    app.mount("/static", StaticFiles(packages=[("webfoot.app", "static")]))
    for views in (
        starting,
        sources,
        collecting,
        labelling,
        replicas,
        rules,
        records,
        changes,
        terms,
        searching,
        queries,
        report,
    ):
        app.include_router(views.routes)
    for kind in (Busy, Empty, WebfootError, OSError, HTTPException, RequestValidationError):
        app.add_exception_handler(kind, _explain)
    return app


def serve(app: FastAPI, port: int, ready: Callable[[str], None], browser: bool = False) -> None:
    """Listen on 127.0.0.1 until interrupted. `ready` is given the address with its token; port 0 is any free one."""
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        raise WebfootError(f"Port {port} cannot be used ({error.strerror}). Choose another with --port.") from None
    address = f"http://127.0.0.1:{listener.getsockname()[1]}/?token={app.state.token}"
    with closing(listener), opened_in_browser(address) if browser else nullcontext():
        ready(address)
        uvicorn.Server(uvicorn.Config(app, log_level="warning", proxy_headers=False)).run([listener])


def _explain(request: Request, error: Exception) -> Response:
    """A page for people, or JSON for the app's scripts."""
    lane = error.lane if isinstance(error, Busy) else None
    template, status, message = "error", 412 if isinstance(error, StaleLabelsError) else 400, plainly(str(error))
    if lane:
        template, status, message = "busy", 409, f"{lane.status.title} is not finished yet. Try again when it is."
    elif isinstance(error, Empty):
        template, status, message = "empty", 409, "The project has no pages yet."
    elif isinstance(error, HTTPException):
        status, message = error.status_code, "There is no such page in the app."
    elif isinstance(error, RequestValidationError):
        message = "; ".join(f"{one['loc'][-1]}: {one['msg']}" for one in error.errors())
    if request.url.path.startswith("/api/"):
        return JSONResponse({"error": message}, status)
    return render(request, template, status if template == "error" else 200, message=message, lane=lane)
