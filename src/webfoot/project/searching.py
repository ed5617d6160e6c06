"""Searching a project. Each function first brings the index up to date."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Unpack

from webfoot.arguments import several
from webfoot.errors import UsageError
from webfoot.formats.trec import read_queries
from webfoot.lang.general import markers
from webfoot.project.folder import Folder
from webfoot.project.stages import entries as indexing
from webfoot.search.index import Filter, Match
from webfoot.search.refinements import Refinements
from webfoot.search.searcher import Hit, Search
from webfoot.selection import Selecting, Selection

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
    opened, added = indexing.update(project)
    return IndexSummary(opened.index.size, added)


def search(
    project: Folder,
    query: str,
    top: int = 10,
    *,
    offset: int = 0,
    feedback: bool = False,
    relevant: Relevant = (),
    **selecting: Unpack[Selecting],
) -> list[Hit]:
    """The `top` best hits after the first `offset`. Any text is a query; a hit must hold what is in quotes.

    `feedback` adds to the query the typical words of its best hits. `relevant` adds those of documents that you name,
    by id or by `doc`; with an empty query, that finds documents like them.
    """
    _check(top, offset)
    return _search(project, query, Selection.of(**selecting), feedback, relevant).hits(top, offset)


def count_hits(
    project: Folder, query: str, *, feedback: bool = False, relevant: Relevant = (), **selecting: Unpack[Selecting]
) -> int:
    """How many hits `search` has in all."""
    return _search(project, query, Selection.of(**selecting), feedback, relevant).count()


def refine(project: Folder, query: str, top: int = 10, **selecting: Unpack[Selecting]) -> Refinements:
    """Noun phrases of the best hits that are `narrower` than the query, and others that are `related` to it."""
    _check(top)
    return _search(project, query, Selection.of(**selecting)).refinements(top, markers)


def search_batch(
    project: Folder,
    queries: Mapping[str, str] | str | os.PathLike[str],
    top: int = 1000,
    *,
    feedback: bool = False,
    relevant: Relevant = (),
    **selecting: Unpack[Selecting],
) -> Iterator[tuple[str, list[Match]]]:
    """Stream each query's id with its `top` matches: `doc`, `id` and `score`, without the cost of snippets.

    `queries` is `{id: text}`, or a file: JSON Lines or a sheet with `id` and `text`, or a query a line.
    """
    _check(top)
    texts = queries if isinstance(queries, Mapping) else read_queries(Path(queries))
    selection, marked = Selection.of(**selecting), several(relevant)
    return ((name, _search(project, text, selection, feedback, marked).matches(top)) for name, text in texts.items())


def _search(
    project: Folder, query: str, selection: Selection, feedback: bool = False, relevant: Relevant = ()
) -> Search:
    if not isinstance(query, str):
        raise UsageError(f"A query is a string, not {type(query).__name__}. For several, use search_batch.")
    opened = indexing.opened(project)
    sites = [Selection((site,)).site_pattern for site in selection.sites]
    wanted = Filter(sites, selection.langs, selection.since, selection.until)
    made = Search(opened.index, opened.languages, query, wanted)
    if marked := several(relevant):
        made.learn_from(marked)
    if feedback:
        made.learn_from_best()
    return made


def _check(top: int, offset: int = 0) -> None:
    if top < 1 or offset < 0:
        raise UsageError(f"top must be at least 1 and offset at least 0, not {top} and {offset}.")
