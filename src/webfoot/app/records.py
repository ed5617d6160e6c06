"""The Rules and Records views."""

from collections import defaultdict
from typing import Literal

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse, StreamingResponse

from webfoot import LabelCheck, Rules, UsageError
from webfoot.app import downloads
from webfoot.app.display import display
from webfoot.app.workspace import PER_PAGE, Filled, PageNumber, Paging, Workspace, render

routes = APIRouter()


@routes.get("/rules")
def rules(request: Request, workspace: Filled) -> HTMLResponse:
    labelling = workspace.labelling
    learned = labelling.rules()
    others = {name: one for name, one in workspace.project.rule_sets().items() if name != labelling.name or not learned}
    matches: dict[tuple[str, str], list[LabelCheck]] = defaultdict(list)
    for match in labelling.matches():
        matches[match.slot, match.rule].append(match)
    return render(request, "rules", learned=learned, pages=len(labelling.pages()), matches=matches, others=others)


@routes.get("/records")
def records(request: Request, workspace: Filled, rules: str = "", page: PageNumber = 1) -> HTMLResponse:
    sets = _extracted(workspace)
    if not sets:
        return render(request, "records", sets=sets)
    name = _chosen(workspace, sets, rules)
    (counts,) = workspace.rows(
        "SELECT count(*) AS records, count(DISTINCT doc) AS pages FROM records WHERE rules = $name", name=name
    )
    keys = workspace.rows(
        "SELECT doc, page, record FROM records WHERE rules = $name ORDER BY doc, record LIMIT $size OFFSET $skip",
        name=name,
        size=PER_PAGE,
        skip=(page - 1) * PER_PAGE,
    )
    cells: dict[tuple[int, int, str], list[dict[str, object]]] = defaultdict(list)
    for value in workspace.rows(
        """SELECT doc, record, slot, text, start, "end" FROM record_values
           WHERE rules = $name AND doc BETWEEN $first AND $last ORDER BY start""",
        name=name,
        first=keys[0]["doc"] if keys else 0,
        last=keys[-1]["doc"] if keys else -1,
    ):
        cells[value["doc"], value["record"], value["slot"]].append(value)
    paging = Paging.of(page, counts["records"])
    return render(request, "records", sets=sets, name=name, counts=counts, keys=keys, cells=cells, paging=paging)


@routes.get("/records.{format}")
def download(workspace: Filled, format: Literal["csv", "xlsx"], rules: str = "") -> StreamingResponse:
    name = _chosen(workspace, _extracted(workspace), rules)
    columns = [key for key in workspace.project.record_columns(rules=name) if key not in ("doc", "rules")]
    return downloads.download(name, format, workspace.project.records(rules=name), columns)


@routes.get("/page/{doc}")
def show_page(request: Request, workspace: Filled, doc: int, start: int = 0, end: int = 0) -> HTMLResponse:
    """A stored page, scrolled to a range of its text."""
    resource = workspace.project.page(doc)
    state = {"start": start, "end": end}
    return render(request, "page", doc=doc, resource=resource, content=display(resource.page()), state=state)


def _extracted(workspace: Workspace) -> dict[str, Rules]:
    """The project's rule sets, once those of the labels are among them and all have been applied."""

    def extract() -> None:
        workspace.labelling.publish()
        workspace.project.fill_rates()

    workspace.jobs.ensure(("records", workspace.labelling.version()), "Extracting records", extract)
    return workspace.project.rule_sets()


def _chosen(workspace: Workspace, sets: dict[str, Rules], asked: str) -> str:
    name = asked or next((one for one in (workspace.labelling.name, *sets) if one in sets), "")
    if name not in sets:
        raise UsageError(f'The project has no rules named "{name}". Label a page to make some.')
    return name
