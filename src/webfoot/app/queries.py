"""The Concordance, Sketch and Trends views."""

import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, Literal

from fastapi import APIRouter, Request, Response

from webfoot import WebfootError, draw_trends
from webfoot.app.downloads import Format, download
from webfoot.app.filters import Filtered
from webfoot.app.guard import REPORT_POLICY
from webfoot.app.messages import plainly
from webfoot.app.workspace import PER_PAGE, Filled, PageNumber, Paging, Workspace, render

routes = APIRouter()

LINE_COLUMNS = ("left", "match", "right", "id", "page")


@routes.get("/concordance")
def concordance(
    request: Request,
    workspace: Filled,
    filters: Filtered,
    q: str = "",
    sort: Literal["", "left", "right", "match"] = "",
    page: PageNumber = 1,
    format: Format | None = None,
) -> Response:
    ask = partial(workspace.shown.concordance, q, sort=sort or None, **filters.keywords)
    found, error = _asked(workspace, q, ask if format else partial(ask, PER_PAGE, offset=(page - 1) * PER_PAGE))
    if format and found is not None:
        return download("concordance", format, found, LINE_COLUMNS)
    paging = Paging.of(page, found.total if found else 0)
    return render(request, "concordance", q=q, sort=sort, filters=filters, found=found, error=error, paging=paging)


@routes.get("/sketch")
def sketch(
    request: Request, workspace: Filled, filters: Filtered, q: str = "", format: Format | None = None
) -> Response:
    found, error = _asked(workspace, q, partial(workspace.shown.sketch, q, 12, **filters.keywords))
    if format and found:
        return download("sketch", format, found)
    relations: dict[str, list[Any]] = {}
    mixed = len({row.lang for row in found or ()}) > 1
    for row in found or ():
        relations.setdefault(f"{row.relation} ({row.lang})" if mixed else row.relation, []).append(row)
    return render(request, "sketch", q=q, filters=filters, relations=relations, error=error)


@routes.get("/trends")
def trends(
    request: Request,
    workspace: Filled,
    filters: Filtered,
    q: str = "",
    by: Literal["day", "month", "year"] = "month",
    format: Literal[Format, "svg"] | None = None,
) -> Response:
    phrases = [phrase.strip() for phrase in q.split(";") if phrase.strip()]
    found, error = _asked(workspace, q, partial(workspace.shown.trends, phrases, by=by, **filters.keywords))
    if format == "svg" and found:
        with tempfile.TemporaryDirectory() as folder:
            draw_trends(found, chart := Path(folder, "trends.svg"))
            return Response(chart.read_bytes(), 200, {"Content-Security-Policy": REPORT_POLICY}, "image/svg+xml")
    if format and format != "svg" and found:
        return download("trends", format, found)
    return render(request, "trends", q=q, by=by, filters=filters, found=found, error=error)


def _asked(workspace: Workspace, query: str, ask: Callable[[], Any]) -> tuple[Any, str]:
    """The answer, or else the error, which is shown beside the query so that it can be corrected."""
    workspace.ensure("Preparing the text for queries", partial(workspace.shown.frequencies, 1))
    try:
        return ask() if query.strip() else None, ""
    except WebfootError as error:
        words, *query_and_caret = str(error).split("\n")
        return None, "\n".join([plainly(words), *query_and_caret])
