"""Searching a project. The index is first brought up to date."""

import sys
from collections.abc import Iterable
from dataclasses import dataclass

from webfoot.arguments import several
from webfoot.errors import UsageError
from webfoot.project.folder import Folder
from webfoot.project.stages import entries
from webfoot.search.index import Filter
from webfoot.search.searcher import Search
from webfoot.selection import Selection

Relevant = int | str | Iterable[int | str]


@dataclass(frozen=True, slots=True)
class IndexSummary:
    documents: int
    added: int
    """How many of them this call indexed."""

    def __str__(self) -> str:
        work = f"{self.added:,} indexed now" if self.added else "up to date"
        return f"Index: {self.documents:,} document{'s' * (self.documents != 1)} ({work})."


def index(project: Folder) -> IndexSummary:
    """Index the kept documents. Only what has changed is done again."""
    opened, added = entries.update(project)
    return IndexSummary(opened.index.size, added)


def prepare(
    project: Folder, query: str, selection: Selection, feedback: bool = False, relevant: Relevant = ()
) -> Search:
    """A search that is ready to give hits, counts or refinements."""
    if not isinstance(query, str):
        raise UsageError(f"A query is a string, not {type(query).__name__}. For several, use search_batch.")
    opened = entries.opened(project)
    sites = [Selection((site,)).hosts()._compiled[0].pattern for site in selection.sites]
    wanted = Filter(sites, selection.langs, selection.since, selection.until)
    made = Search(opened.index, opened.languages, query, wanted)
    if marked := several(relevant):
        made.learn_from(marked)
    if feedback:
        made.learn_from_best()
    return made


def check_page(top: int | None, offset: int = 0) -> int:
    """The number of hits to ask for: `top`, or with None more than any index holds."""
    if (top is not None and top < 1) or offset < 0:
        raise UsageError(f"top must be at least 1 and offset at least 0, not {top} and {offset}.")
    return top or sys.maxsize >> 2
