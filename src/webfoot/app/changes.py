"""The Changes view: taking a new snapshot, and what differs from the one before."""

from collections import Counter
from functools import partial
from typing import Any

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel

from webfoot import Collection, Project, UsageError, changes
from webfoot.app.downloads import Format, download
from webfoot.app.jobs import noted
from webfoot.app.workspace import PER_PAGE, Anywhere, Empty, PageNumber, Paging, Workspace, render

routes = APIRouter()

TAKING = "Taking a new snapshot"
_COLUMNS = ("change", "what", "key", "column", "before", "now", "page")


class ChosenSnapshot(BaseModel):
    name: str


@routes.get("/changes")
def show(
    request: Request,
    workspace: Anywhere,
    of: str | None = None,
    snapshot: str = "",
    page: PageNumber = 1,
    format: Format | None = None,
) -> Response:
    """`of` is a collection's name, or "" for the project's own pages."""
    subjects = [""] * workspace.project.has_pages() + Collection.names(workspace.project)
    if not subjects:
        raise Empty
    of = subjects[0] if of is None else of
    project, collection = _subject(workspace, of)
    first, *taken = workspace.snapshots.of(project).values()
    names = [one.path.name for one in taken]
    values = {"of": of, "subjects": subjects, "names": names, "taking": TAKING}
    if not taken or (workspace.adding.status.running and workspace.adding.status.title == TAKING):
        return render(request, "changes", 200, rows=None, **values)
    rank = names.index(snapshot) if snapshot in names else len(names) - 1
    work = partial(_compared, [first, *taken][rank], taken[rank], pages=not collection)
    rows, counts, notes = workspace.jobs.ensure((of, names[rank], project.stamp()), "Comparing the snapshots", work)
    if format:
        return download(f"changes {names[rank]}", format, rows, _COLUMNS)
    shown, paging = rows[(page - 1) * PER_PAGE :][:PER_PAGE], Paging.of(page, len(rows))
    return render(request, "changes", 200, rows=shown, rank=rank, counts=counts, notes=notes, paging=paging, **values)


@routes.get("/changes/table")
def snapshot_table(workspace: Anywhere, of: str, snapshot: str, format: Format) -> Response:
    """A collection's rows as one of its snapshots has them."""
    project, collection = _subject(workspace, of)
    taken = workspace.snapshots.of(project).get(snapshot)
    if not collection or not taken:
        raise UsageError("There is no such snapshot of a table.")
    return download(f"{of} {snapshot}", format, (row.values for row in collection.rows(taken)), collection.columns())


@routes.post("/api/snapshots")
def take(workspace: Anywhere, of: str = "") -> None:
    project, lane = _subject(workspace, of)[0], workspace.adding

    def work() -> str:
        if not (taken := project.snapshot(stop=lane.stop)):
            return "Stopped. The next snapshot goes on from there."
        workspace.snapshots.show(project, taken.path.name)
        return ""

    lane.start(TAKING, work, stoppable=True)


@routes.post("/api/snapshots/show")
def choose(workspace: Anywhere, given: ChosenSnapshot, of: str = "") -> None:
    workspace.snapshots.show(_subject(workspace, of)[0], given.name)


def _subject(workspace: Workspace, of: str) -> tuple[Project, Collection | None]:
    collection = workspace.kinds.get(of).collection if of else None
    return collection.project if collection else workspace.project, collection


def _compared(
    old: Project, new: Project, pages: bool
) -> tuple[list[dict[str, Any]], Counter[tuple[str, str]], list[str]]:
    with noted() as notes:
        found = changes(old, new, pages=pages)
    notes += (f"Left out, since a snapshot did not reach them: {n:,} {what}s." for what, n in found.unreached.items())
    parts = ((one.change, one.what, one.key, one.slot, _text(one.old), _text(one.new), one.page) for one in found)
    return [dict(zip(_COLUMNS, row, strict=True)) for row in parts], found.counts, notes


def _text(value: Any) -> str | None:
    if isinstance(value, dict):
        return "\n".join(f"{slot}: {_text(part)}" for slot, part in value.items())
    return " | ".join(map(str, value)) if isinstance(value, list) else value
