"""The Report view."""

from fastapi import APIRouter, Request
from fastapi.responses import FileResponse, HTMLResponse

from webfoot.app.guard import REPORT_POLICY
from webfoot.app.workspace import Filled, Workspace, render

routes = APIRouter()


@routes.get("/report")
def report(request: Request, workspace: Filled) -> HTMLResponse:
    _write_report(workspace)
    return render(request, "report")


@routes.get("/report.html")
def report_file(workspace: Filled) -> FileResponse:
    _write_report(workspace)
    return FileResponse(workspace.shown.report(), headers={"Content-Security-Policy": REPORT_POLICY})


def _write_report(workspace: Workspace) -> None:
    workspace.ensure("Writing the report", workspace.shown.report)
