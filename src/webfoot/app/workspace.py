"""What every view needs: the project, its labels, the running job, and templates."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated, Any

from fastapi import Depends, Query, Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined

from webfoot import Labelling, Project
from webfoot.app.jobs import Busy, Lane

PER_PAGE = 50

_TEMPLATES = Environment(loader=PackageLoader("webfoot.app"), autoescape=True, undefined=StrictUndefined)
_TEMPLATES.filters["count"] = "{:,}".format
_TEMPLATES.filters["counted"] = lambda n, one, many="": f"{n:,} {one if n == 1 else many or one + 's'}"
_TEMPLATES.filters["last_part"] = lambda name: re.split(r"[/\\]", name.rstrip("/\\"))[-1]


class Empty(Exception):
    """A view needs pages, and the project has none yet."""


@dataclass(slots=True)
class Workspace:
    project: Project
    labelling: Labelling
    jobs: Lane = field(default_factory=lambda: Lane("views"))
    """What the views need before they can be shown."""
    adding: Lane = field(default_factory=lambda: Lane("adding"))
    """Crawls and new files. The views stay usable meanwhile."""
    typed: str = ""
    """The last source that was typed, to correct if it failed."""

    def require_pages(self) -> None:
        if not self.project.has_pages():
            raise Busy(self.adding) if self.adding.status.running else Empty

    def ensure(self, title: str, work: Callable[[], object]) -> None:
        """Have `work` done in the background once for each state of the project. Until it is, raise `Busy`."""
        self.jobs.ensure(self.project.stamp(), title, work)

    def ensure_corpus(self) -> None:
        self.ensure("Reading the pages", self.project.corpus)

    def rows(self, query: str, **parameters: Any) -> list[dict[str, Any]]:
        found: list[dict[str, Any]] = self.project.sql(query, parameters or None).to_pylist()
        return found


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
    return HTMLResponse(page.render(request=request, workspace=workspace_of(request), **values), status)
