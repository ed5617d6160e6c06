"""From an address to a table: what is discovered on its page, the choice of columns, and collecting the rest."""

import re
from typing import Annotated
from urllib.parse import urlencode, urlsplit

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse
from pydantic import BaseModel, Field

from webfoot import Collection, Discovery, Resource, UsageError, WebfootError, discover, read, scrape
from webfoot.app import adding
from webfoot.app.downloads import Format, download
from webfoot.app.jobs import Busy, noted
from webfoot.app.workspace import Anywhere, Chosen, Workspace, collecting, render

routes = APIRouter()

_PREVIEWS, _SHOWN = 8, 30
Limit = Annotated[int, Field(ge=1, le=10**9)]


class Address(BaseModel):
    address: str


class Choice(Address):
    table: Annotated[int, Field(ge=1)]
    columns: list[tuple[str, str]]
    """Each ticked column's found name, and its new one."""
    name: str
    next_pages: bool = False
    details: bool = False
    max_pages: Limit = 500


class More(BaseModel):
    max_pages: Limit


@routes.post("/api/preview")
def preview(workspace: Anywhere, given: Address) -> dict[str, str]:
    typed = given.address.strip().strip('"')
    if not (address := adding.as_address(typed)):
        raise UsageError(f'"{typed}" is not an address. Copy one from your browser, such as https://example.org/shop.')
    with noted() as notes:
        try:
            page = next(iter(read(address)))
        except WebfootError as error:
            raise WebfootError(notes[0] if notes else str(error)) from None
    workspace.previewed = dict([*workspace.previewed.items(), (address, page)][-_PREVIEWS:])
    return {"go": f"/table?{urlencode({'address': address})}"}


@routes.get("/table")
def table(request: Request, workspace: Anywhere, address: str, table: int = 1) -> Response:
    if not (page := workspace.previewed.get(address)):
        return RedirectResponse(f"/?{urlencode({'address': address})}", 303)
    found = discover(page, table=table)
    everything = discover(page, table=table, columns=[*found.columns, *found.spare_columns]) if found.kind else found
    names, wish = workspace.kinds.names(), _name_for(address)
    name = next(one for one in (wish, *(f"{wish}-{n}" for n in range(2, len(names) + 3))) if one not in names)
    records = everything[0]["records"]
    values = {"found": found, "columns": everything.columns, "records": records[:_SHOWN], "total": len(records)}
    return render(request, "table", 200, address=address, name=name, **values)


@routes.post("/api/table.{format}")
def download_table(workspace: Anywhere, format: Format, given: Choice) -> Response:
    found = _discovered(workspace, given)
    return download(given.name.strip() or "table", format, found[0]["records"], found.columns)


@routes.post("/api/collections")
def collect(workspace: Anywhere, given: Choice) -> dict[str, str]:
    found, name, lane = _discovered(workspace, given), workspace.kinds.free_name(given.name), workspace.adding
    table = Collection(workspace.project, name)

    def work() -> str:
        follow = {"details": given.details, "next_pages": given.next_pages, "max_pages": given.max_pages}
        try:
            return str(scrape(given.address, project=table.project, discovery=found, stop=lane.stop, **follow))  # type: ignore[arg-type]
        except WebfootError:
            if table.project.exists() and not table.project.has_pages():
                table.delete()  # Or the next table of this name would go on with this one's crawl.
                if lane.stop.is_set():
                    raise WebfootError("Stopped before the first page was fetched.") from None
            raise

    lane.start(collecting(name), work, stoppable=True)
    return {"go": f"/records?{urlencode({'kind': name})}"}


@routes.post("/api/collections/continue")
def go_on(workspace: Anywhere, kind: Chosen, given: More) -> None:
    project, lane = kind.project, workspace.adding
    most = given.max_pages + (summary.pages if (summary := project.crawl_summary()) else 0)

    def work() -> str:
        return str(scrape(project=project, max_pages=most, retry=True, stop=lane.stop))

    workspace.add(collecting(kind.name), work, stoppable=True, to=project)


@routes.post("/api/collections/columns")
def keep_columns(kind: Chosen, ticked: dict[str, str]) -> None:
    if kind.collection:
        kind.collection.keep(list(ticked.values()))


@routes.post("/api/collections/remove")
def remove(workspace: Anywhere, kind: Chosen) -> None:
    if workspace.adding.status.running:
        raise Busy(workspace.adding)
    if kind.collection:
        workspace.kinds.remove(kind.collection)


@routes.post("/api/collections/share")
def share(workspace: Anywhere, kind: Chosen) -> None:
    """Give the collection's pages to the project, for its terms and search."""
    workspace.add("Reading the pages", lambda: adding.add_files(workspace.project, [kind.project.path]))


def _discovered(workspace: Workspace, given: Choice) -> Discovery:
    page: Resource | None = workspace.previewed.get(given.address)
    if not page:
        raise UsageError("The app was restarted since this page was fetched. Reload this view.")
    columns = {old: " ".join(new.split())[:60].strip() for old, new in given.columns}
    return discover(page, table=given.table, columns=columns)


def _name_for(address: str) -> str:
    """The site's own name, or else the last word of the path.

    >>> _name_for("https://www.example.org/shop"), _name_for("http://127.0.0.1:80/shop/1.html")
    ('example', 'shop')
    """
    parts = urlsplit(address)
    words = re.findall(
        r"[^\W\d]{3,}", f"{(parts.hostname or '').removeprefix('www.')} {parts.path.rpartition('.')[0] or parts.path}"
    )
    return words[0][:40] if words else "table"
