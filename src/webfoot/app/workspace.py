"""What every view needs: the project, its labels, the running job, and templates."""

import math
from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import Depends, Query, Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined

from webfoot import Labelling, Project
from webfoot.app.jobs import Busy, Jobs

PER_PAGE = 50

_TEMPLATES = Environment(loader=PackageLoader("webfoot.app"), autoescape=True, undefined=StrictUndefined)
_TEMPLATES.filters["count"] = "{:,}".format


class Empty(Exception):
    """A view needs pages, and the project has none yet."""


@dataclass(frozen=True, slots=True)
class Workspace:
    project: Project
    labelling: Labelling
    jobs: Jobs

    def has_pages(self) -> bool:
        return self.project.has_pages()

    def require_pages(self) -> None:
        if self.jobs.status.running and self.jobs.status.title == ADDING:
            raise Busy
        if not self.has_pages():
            raise Empty

    def rows(self, query: str, **parameters: Any) -> list[dict[str, Any]]:
        found: list[dict[str, Any]] = self.project.sql(query, parameters or None).to_pylist()
        return found


ADDING = "Building the project"


@dataclass(frozen=True, slots=True)
class Paging:
    """One page of a long list, counted from 1."""

    number: int
    more: bool
    total: int | None = None

    @classmethod
    def of(cls, number: int, total: int, size: int = PER_PAGE) -> "Paging":
        return cls(number, number * size < total, math.ceil(total / size))


def workspace_of(request: Request) -> Workspace:
    workspace: Workspace = request.app.state.workspace
    return workspace


def _with_pages(request: Request) -> Workspace:
    workspace_of(request).require_pages()
    return workspace_of(request)


Anywhere = Annotated[Workspace, Depends(workspace_of)]
Filled = Annotated[Workspace, Depends(_with_pages)]
PageNumber = Annotated[int, Query(ge=1, le=1_000_000)]


def render(request: Request, template: str, status: int = 200, **values: Any) -> HTMLResponse:
    page = _TEMPLATES.get_template(f"{template}.html")
    return HTMLResponse(page.render(request=request, project=workspace_of(request).project, **values), status)
