"""The Records view: the rows of a rule set, or of a collection."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from fastapi import APIRouter, Request, Response

from webfoot import Collection
from webfoot.app.downloads import Format, download
from webfoot.app.kinds import Kind
from webfoot.app.workspace import PER_PAGE, Anywhere, Chosen, PageNumber, Paging, Workspace, render

routes = APIRouter()

_DOUBTFUL = 0.5


@dataclass(frozen=True, slots=True)
class _View:
    request: Request
    workspace: Workspace
    kind: Kind
    page: int
    format: Format | None


@routes.get("/records")
def records(
    request: Request, workspace: Anywhere, kind: Chosen, page: PageNumber = 1, format: Format | None = None
) -> Response:
    view = _View(request, workspace, kind, page, format)
    return _collected(view, kind.collection) if kind.collection else _extracted(view)


def _collected(view: _View, collection: Collection) -> Response:
    project, kind = collection.project, view.workspace.kinds.get(collection.name)
    shown = view.workspace.snapshots.shown(project)
    state = kind.name, shown.path, project.stamp()
    rows, items = view.workspace.jobs.ensure(
        state, "Reading the table", lambda: (collection.rows(shown), shown.items())
    )
    columns = collection.columns()
    if view.format:
        return download(kind.name, view.format, (row.values for row in rows), columns)
    crawl = shown.crawl_summary()
    values = {
        "items": items,
        "is_first": shown is project,
        "queued": crawl.outcomes.get("queued", 0) if crawl else 0,
        "total": len(rows),
    }
    part, paging = rows[(view.page - 1) * PER_PAGE :][:PER_PAGE], Paging.of(view.page, len(rows))
    return render(view.request, "collected", 200, kind=kind, rows=part, columns=columns, paging=paging, **values)


def _extracted(view: _View) -> Response:
    workspace, labelling, name = view.workspace, view.kind.labelling, view.kind.name
    project = workspace.shown
    if labelling:
        workspace.jobs.ensure((name, labelling.version()), "Learning the rules", labelling.publish)
    if not (rules := project.rule_sets().get(name)):
        return render(view.request, "records", kind=view.kind, slots=[])
    workspace.ensure("Extracting records", project.fill_rates)
    named = labelling.slots() if labelling else []
    slots = [slot for slot in dict.fromkeys([*named, *rules.slots]) if slot in rules.slots]
    if view.format:
        return _download(workspace, name, slots, view.format)
    (counts,) = workspace.rows(
        "SELECT count(*) AS records, count(DISTINCT doc) AS pages FROM records WHERE rules = $name", name=name
    )
    keys = workspace.rows(
        """SELECT doc, doc AS label, page, record FROM records WHERE rules = $name
           ORDER BY doc, record LIMIT $size OFFSET $skip""",
        name=name,
        size=PER_PAGE,
        skip=(view.page - 1) * PER_PAGE,
    )
    cells: dict[tuple[int, int, str], list[dict[str, Any]]] = defaultdict(list)
    for value in workspace.rows(
        f"""SELECT doc, record, slot, text, start, "end", confidence <= {_DOUBTFUL} AS doubtful FROM record_values
            WHERE rules = $name AND doc BETWEEN $first AND $last ORDER BY item, start""",
        name=name,
        first=keys[0]["doc"] if keys else 0,
        last=keys[-1]["doc"] if keys else -1,
    ):
        cells[value["doc"], value["record"], value["slot"]].append(value)
    if project is not workspace.project:  # Labels are made on the pages of the first snapshot.
        query = "SELECT id, doc FROM pages WHERE list_contains(?::VARCHAR[], id)"
        first = workspace.project.sql(query, [[key["page"] for key in keys]]).to_pydict()
        docs = dict(zip(first["id"], first["doc"], strict=True))
        keys = [key | {"label": docs.get(key["page"])} for key in keys]
    values = {"counts": counts, "keys": keys, "cells": cells, "paging": Paging.of(view.page, counts["records"])}
    return render(view.request, "records", 200, kind=view.kind, slots=slots, **values)


def _download(workspace: Workspace, name: str, slots: list[str], format: Format) -> Response:
    """The columns that are shown. In `records`, a slot such as "page", whose name is taken, has an underscore."""
    own = [key for key in workspace.shown.record_columns(rules=name) if key not in ("doc", "page", "rules", "record")]
    keys = {
        slot: slot
        if slot in own
        else next(key for key in own if key.startswith(f"{slot}_") and not key[len(slot) :].strip("_"))
        for slot in slots
    }
    keys["source page" if "page" in slots else "page"] = "page"
    rows = ({column: row[key] for column, key in keys.items()} for row in workspace.shown.records(rules=name))
    return download(name, format, rows, list(keys))
