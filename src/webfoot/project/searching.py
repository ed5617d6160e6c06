"""Searching a project. The index is first brought up to date."""

import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from webfoot.arguments import several
from webfoot.errors import UsageError
from webfoot.lang.lookup import TextFiles
from webfoot.project.folder import Folder
from webfoot.project.open_indexes import kept_open
from webfoot.project.stages import search_index
from webfoot.search.index import SearchIndex
from webfoot.search.searcher import Search
from webfoot.search.syntax import read_query
from webfoot.selection import Selection

Relevant = int | str | Iterable[int | str]


@dataclass(frozen=True, slots=True)
class IndexSummary:
    """What `Project.index` did."""

    documents: int
    added: int
    """How many of them this call indexed."""

    def __str__(self) -> str:
        work = f"{self.added:,} indexed now" if self.added else "up to date"
        return f"Index: {self.documents:,} document{'s' * (self.documents != 1)} ({work})."


class OpenSearchIndex:
    """A project's index as it is now, and the texts that it was made of."""

    def __init__(self, project: Folder) -> None:
        path, self._shards, _ = search_index.update(project)
        self.index = index = SearchIndex(path)
        self._selected = lru_cache(8)(lambda selection: selection.keeps(index.documents) if selection else None)

    @cached_property
    def texts(self) -> TextFiles:
        return TextFiles([shard.texts for shard in self._shards])

    def search(
        self, text: str, selection: Selection, feedback: bool = False, relevant: Relevant = (), operators: bool = True
    ) -> Search:
        """A search that is ready to give hits, counts or refinements."""
        if not isinstance(text, str):
            raise UsageError(f"A query is a string, not {type(text).__name__}. For several, use search_batch.")
        selected = self._selected(selection.in_any_language())
        search = Search(self.index, read_query(text, operators), selected, selection.langs)
        if marked := several(relevant):
            search.learn_from(marked)
        if feedback:
            search.learn_from_best()
        return search


def searchable(project: Folder) -> OpenSearchIndex:
    return kept_open(project, OpenSearchIndex)


def index(project: Folder, meanwhile: Callable[[], object] | None = None) -> IndexSummary:
    """Index the kept documents. Only the shards that have changed are read again. `meanwhile` runs during the merge."""
    project.require()
    path, _, added = search_index.update(project, meanwhile)
    return IndexSummary(SearchIndex(path).size, added)


def check_page(top: int | None, offset: int = 0) -> int:
    """The number of hits to ask for: `top`, or with None more than any index holds."""
    if (top is not None and top < 1) or offset < 0:
        raise UsageError(f"top must be at least 1 and offset at least 0, not {top} and {offset}.")
    return top or sys.maxsize >> 8
