"""The Terms view."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Query, Request, Response
from pydantic import BaseModel

from webfoot import Term, write_terms
from webfoot.app.downloads import Format, attachment, download
from webfoot.app.filters import Filtered
from webfoot.app.queries import LINE_COLUMNS
from webfoot.app.workspace import PER_PAGE, Filled, PageNumber, Paging, Workspace, render

routes = APIRouter()

_COLUMNS = (
    *("term", "translation", "status", "lang", "gender", "acronym", "full_form", "variants", "frequency"),
    *("example", "example_translation"),
)


@dataclass(frozen=True)
class TermChoice:
    """The form above the list. The addresses of its downloads and its decisions carry it too."""

    q: str = ""
    by: Literal["keyness", "frequency", "c-value", "log-likelihood"] = "keyness"
    words: Annotated[int, Query(ge=1, le=100)] = 1
    status: Literal["", "open", "accepted", "rejected"] = ""
    translate: str = ""


class Verdict(BaseModel):
    term_id: str
    translate: str = ""
    status: str | None = None
    wording: str | None = None
    translation: str | None = None


@routes.get("/terms")
def terms(
    request: Request,
    workspace: Filled,
    filters: Filtered,
    choice: Annotated[TermChoice, Depends()],
    page: PageNumber = 1,
    format: Literal["csv", "xlsx", "tbx", "tmx"] | None = None,
) -> Response:
    _find_terms(workspace)
    if is_same := bool(choice.translate) and choice.translate == filters.lang:
        choice = replace(choice, translate="")
    project, target = workspace.shown, choice.translate or None
    listed = partial(
        project.terms,
        by=choice.by,
        containing=choice.q.strip(),
        min_words=choice.words,
        status=choice.status or None,
        translate=target,
        **filters.keywords,
    )
    if target:
        workspace.ensure(
            f"Aligning the pages with those in {target}", partial(project.terms, PER_PAGE, translate=target)
        )
    if format == "tmx":
        return attachment("sentences.tmx", partial(project.export, format=format, translate=target, **filters.keywords))
    if format == "tbx":
        return attachment("terms.tbx", partial(write_terms, listed(top=None), format=format))
    if format:
        columns = [name for name in _COLUMNS if target or "translation" not in name]
        return download("terms", format, map(_shown, listed(top=None)), columns)
    found = listed(top=PER_PAGE + 1, offset=(skip := (page - 1) * PER_PAGE))
    paging = Paging(page, more=len(found) > PER_PAGE)
    values = {"terms": found[:PER_PAGE], "skip": skip, "paging": paging, "is_same": is_same}
    return render(request, "terms", 200, choice=choice, filters=filters, **values)


@routes.post("/api/terms")
def decide(workspace: Filled, given: Verdict) -> str | None:
    """Returns the term's own wording if the given one was emptied."""
    project = workspace.shown
    term = replace(project.term(given.term_id), translation_lang=given.translate or None)
    project.decide(term, given.status, wording=given.wording, translation=given.translation)
    return project.term(given.term_id).term if given.wording == "" else None


@routes.get("/terms/{term_id}")
def occurrences(
    request: Request, workspace: Filled, term_id: str, page: PageNumber = 1, format: Format | None = None
) -> Response:
    _find_terms(workspace)
    if format:
        return download("occurrences", format, workspace.shown.occurrences(term_id), LINE_COLUMNS)
    lines = workspace.shown.occurrences(term_id, PER_PAGE + 1, offset=(page - 1) * PER_PAGE)
    return render(request, "occurrences", lines=lines[:PER_PAGE], paging=Paging(page, more=len(lines) > PER_PAGE))


def _shown(term: Term) -> dict[str, object]:
    """A term's row in a download: what the list shows of it."""
    examples = {"example": term.aligned_example or term.example, "example_translation": term.aligned_translation}
    return {name: getattr(term, name) for name in _COLUMNS if name not in examples} | examples


def _find_terms(workspace: Workspace) -> None:
    workspace.ensure("Finding the terms", partial(workspace.shown.terms, 1))
