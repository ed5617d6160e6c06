"""The Changes view: taking a new snapshot, and what differs from the one before."""

from collections import Counter
from functools import partial
from typing import Any

from fastapi import APIRouter, Request, Response

from webfoot import Collection, Project, UsageError, changes
from webfoot.app.downloads import Format, download
from webfoot.app.jobs import noted
from webfoot.app.workspace import PER_PAGE, Anywhere, Empty, PageNumber, Paging, Workspace, render

routes = APIRouter()

TAKING = "Taking a new snapshot"
_COLUMNS = ("change", "what", "key", "column", "before", "now", "page")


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
    taken = project.snapshots()
    names = [one.path.name for one in taken]
    values = {"of": of, "subjects": subjects, "names": names, "taking": TAKING}
    if not taken or (workspace.adding.status.running and workspace.adding.status.title == TAKING):
        return render(request, "changes", 200, rows=None, **values)
    rank = names.index(snapshot) if snapshot in names else len(names) - 1
    work = partial(_compared, project, collection, [project, *taken][rank], taken[rank])
    rows, notes = workspace.computed((of, names[rank], project.stamp()), "Comparing the snapshots", work)
    if format:
        return download(f"changes {names[rank]}", format, rows, _COLUMNS)
    things = dict.fromkeys((row["what"], row["change"], row["key"], row["page"]) for row in rows)
    counts = Counter((what, change) for what, change, *_ in things)
    shown, paging = rows[(page - 1) * PER_PAGE :][:PER_PAGE], Paging.of(page, len(rows))
    return render(request, "changes", 200, rows=shown, rank=rank, counts=counts, notes=notes, paging=paging, **values)


@routes.get("/changes/table")
def snapshot_table(workspace: Anywhere, of: str, snapshot: str, format: Format) -> Response:
    """A collection's rows as one of its snapshots has them."""
    project, collection = _subject(workspace, of)
    taken = next((one for one in project.snapshots() if one.path.name == snapshot), None)
    if not collection or not taken:
        raise UsageError("There is no such snapshot of a table.")
    return download(f"{of} {snapshot}", format, (row.values for row in collection.rows(taken)), collection.columns())


@routes.post("/api/snapshots")
def take(workspace: Anywhere, of: str = "") -> None:
    project, lane = _subject(workspace, of)[0], workspace.adding

    def work() -> str:
        return "" if project.snapshot(stop=lane.stop) else "Stopped. The next snapshot goes on from there."

    lane.start(TAKING, work, stoppable=True)


def _subject(workspace: Workspace, of: str) -> tuple[Project, Collection | None]:
    collection = workspace.kinds.get(of).collection if of else None
    return collection.project if collection else workspace.project, collection


def _compared(
    project: Project, collection: Collection | None, old: Project, new: Project
) -> tuple[list[dict[str, Any]], list[str]]:
    """Both snapshots are read with today's rules and corrections, so that only the site's changes show."""
    if not collection:
        for snapshot in (one for one in (old, new) if one is not project):
            _copy_rules(project, snapshot)
    with noted() as notes:
        found = changes(old, new, pages=not collection, collection=collection)
    notes += (f"Left out, since a snapshot did not reach them: {n:,} {what}s." for what, n in found.unreached.items())
    parts = ((one.change, one.what, one.key, one.slot, _text(one.old), _text(one.new), one.page) for one in found)
    return [dict(zip(_COLUMNS, row, strict=True)) for row in parts], notes


def _copy_rules(project: Project, snapshot: Project) -> None:
    sets = project.rule_sets()
    for name in snapshot.rule_sets().keys() - sets.keys():
        snapshot.remove_rules(name)
    for name, rules in sets.items():
        snapshot.add_rules(rules, name=name)


def _text(value: Any) -> str | None:
    if isinstance(value, dict):
        return "\n".join(f"{slot}: {_text(part)}" for slot, part in value.items())
    return " | ".join(map(str, value)) if isinstance(value, list) else value
