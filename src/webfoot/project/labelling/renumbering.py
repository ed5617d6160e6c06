"""A page that was lost to damage and added again has a new `doc`. Its labels follow it."""

from dataclasses import replace

from webfoot.database import connect
from webfoot.errors import WebfootError
from webfoot.project.folder import Folder
from webfoot.project.labelling.files import LabelledPage
from webfoot.project.stages import pages


def renumbered(project: Folder, labelled: dict[int, LabelledPage]) -> dict[int, LabelledPage]:
    """By the `doc` that each page has now, unless that has labels of its own."""
    current = _docs_of(project, [page.resource.id for page in labelled.values()]) if labelled else {}
    found: dict[int, LabelledPage] = {}
    for page in labelled.values():
        doc = current.get(page.resource.id, page.doc)
        is_free = doc not in labelled and doc not in found
        has_moved = is_free and not _is_at(project, page, page.doc) and _is_at(project, page, doc)
        found[doc if has_moved else page.doc] = replace(page, doc=doc) if has_moved else page
    return found


def _docs_of(project: Folder, ids: list[str]) -> dict[str, int]:
    if not pages.shards(project, empty_ok=True):
        return {}
    query = f"SELECT id, max(doc) FROM ({pages.view(project)}) WHERE list_contains($1, id) GROUP BY id"
    with connect() as database:
        return dict(database.execute(query, [ids]).fetchall())


def _is_at(project: Folder, page: LabelledPage, doc: int) -> bool:
    try:
        return pages.page(project, doc).page().text == page.resource.page().text
    except WebfootError:
        return False
