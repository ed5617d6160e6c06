"""What every view needs: the project, its labels, the running job, and templates."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated, Any

from fastapi import Depends, Query, Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined

from webfoot import Project, Resource, WebfootError
from webfoot.app.jobs import Busy, Lane
from webfoot.app.kinds import Kind, Kinds
from webfoot.app.messages import plainly
from webfoot.app.snapshots import Snapshots

PER_PAGE = 50

_TEMPLATES = Environment(loader=PackageLoader("webfoot.app"), autoescape=True, undefined=StrictUndefined)
_TEMPLATES.filters["plainly"] = plainly
_TEMPLATES.filters["count"] = "{:,}".format
_TEMPLATES.filters["counted"] = lambda n, one, many="": f"{n:,} {one if n == 1 else many or one + 's'}"
_TEMPLATES.filters["moment"] = lambda name: name[:16].replace(".", ":") or "First snapshot"
_TEMPLATES.filters["last_part"] = lambda name: re.split(r"[/\\]", name.rstrip("/\\"))[-1]


class Empty(Exception):
    """A view needs pages, and the project has none yet."""


@dataclass(slots=True)
class Workspace:
    project: Project
    kinds: Kinds
    jobs: Lane = field(default_factory=lambda: Lane("views"))
    """What the views need before they can be shown."""
    adding: Lane = field(default_factory=lambda: Lane("adding"))
    """Crawls and new files. The views stay usable meanwhile."""
    typed: str = ""
    """The last source that was typed, to correct if it failed."""
    previewed: dict[str, Resource] = field(default_factory=dict)
    """The last pages that were fetched to look for a table, by the address that was typed."""
    snapshots: Snapshots = field(default_factory=Snapshots)

    @property
    def shown(self) -> Project:
        """The snapshot that Records, Terms, Search and Report are of. Start, Pages and Label work on the first."""
        return self.snapshots.shown(self.project)

    def require_pages(self) -> None:
        if not self.project.has_pages():
            raise Busy(self.adding) if self.adding.status.running else Empty

    def ensure(self, title: str, work: Callable[[], object]) -> None:
        """Have `work` done in the background once for each state of the snapshot. Until it is, raise `Busy`."""
        self.jobs.ensure((self.shown.path, self.shown.stamp()), title, work)

    def ensure_corpus(self) -> None:
        self.ensure("Reading the pages", self.shown.corpus)

    def add(self, title: str, work: Callable[[], object], stoppable: bool = False, to: Project | None = None) -> None:
        """Start a job that adds pages to the first snapshot of the project, or of a table, and show that one."""
        self.adding.start(title, work, stoppable)
        self.snapshots.show(to or self.project, "")

    def page_key(self, name: str = "") -> str:
        """The `kind` in the address of a page of the snapshot that is shown."""
        snapshot = "" if self.shown is self.project else f"@{self.shown.path.name}"
        return (name or self.kinds.for_pages()) + snapshot

    def rows(self, query: str, **parameters: Any) -> list[dict[str, Any]]:
        found: list[dict[str, Any]] = self.shown.sql(query, parameters or None).to_pylist()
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


def collecting(name: str) -> str:
    """The title of the job that fills a collection."""
    return f"Collecting {name}"


def _chosen_kind(request: Request, kind: str = "") -> Kind:
    workspace = workspace_of(request)
    job, name = workspace.adding.status, kind.split(".")[0] or workspace.kinds.last
    if job.title == collecting(name) and job.running:
        raise Busy(workspace.adding)
    if job.title == collecting(name) and job.error and name not in workspace.kinds.names():
        raise WebfootError(job.error)
    key, _, snapshot = kind.partition("@")
    chosen = workspace.kinds.get(key)
    if later := snapshot and workspace.snapshots.of(chosen.project).get(snapshot):
        return Kind(kind, chosen.name, later, None)
    if not chosen.collection:
        workspace.require_pages()
    if not request.url.path.startswith("/api/"):
        workspace.kinds.last = chosen.name
    return chosen


Chosen = Annotated[Kind, Depends(_chosen_kind)]
