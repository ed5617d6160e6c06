"""The methods of `Project` that search its documents."""

from __future__ import annotations

import os
from functools import partial
from typing import TYPE_CHECKING

from webfoot.arguments import File, several
from webfoot.project.methods.base import BaseProject
from webfoot.selection import Day, Names, Selection, Where

if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping

    from webfoot.project.searching import IndexSummary, Relevant
    from webfoot.search.refinements import Refinements
    from webfoot.search.searcher import Hit, Match


class SearchMethods(BaseProject):
    def index(self) -> IndexSummary:
        """Index the kept documents. Only what has changed is done again."""
        from webfoot.project import searching

        return searching.index(self._folder)

    def search(
        self,
        query: str,
        top: int | None = 10,
        *,
        offset: int = 0,
        feedback: bool = False,
        relevant: Relevant = (),
        operators: bool = True,
        site: Names = None,
        only_lang: Names = None,
        since: Day = None,
        until: Day = None,
        where: Where = None,
    ) -> list[Hit]:
        """The `top` best hits (None for all) after the first `offset`.

        A hit must hold what the query has in quotes or after +, and nothing that it has after -. For prose, turn these
        two `operators` off. `feedback` adds to the query the typical words of its best hits. `relevant` adds those of
        documents that you name, by id or by `doc`; with an empty query, that finds documents like them.
        """
        from webfoot.project.searching import check_page, searchable

        top, selection = check_page(top, offset), Selection.of(site, only_lang, since, until, where)
        opened = searchable(self._folder)
        return opened.search(query, selection, feedback, relevant, operators).hits(top, offset, opened.texts)

    def count_hits(
        self,
        query: str,
        *,
        feedback: bool = False,
        relevant: Relevant = (),
        operators: bool = True,
        site: Names = None,
        only_lang: Names = None,
        since: Day = None,
        until: Day = None,
        where: Where = None,
    ) -> int:
        """How many hits `search` has in all."""
        from webfoot.project.searching import searchable

        selection = Selection.of(site, only_lang, since, until, where)
        return int(searchable(self._folder).search(query, selection, feedback, relevant, operators).found().sum())

    def refine(
        self,
        query: str,
        top: int | None = 10,
        *,
        operators: bool = True,
        site: Names = None,
        only_lang: Names = None,
        since: Day = None,
        until: Day = None,
        where: Where = None,
    ) -> Refinements:
        """Noun phrases of the best hits that are `narrower` than the query, and others that are `related` to it."""
        from webfoot.project.searching import check_page, searchable
        from webfoot.project.stages.tokens import languages
        from webfoot.search.refinements import refinements

        top, selection = check_page(top), Selection.of(site, only_lang, since, until, where)
        opened = searchable(self._folder)
        search = opened.search(query, selection, operators=operators)
        return refinements(search, opened.texts, languages(self._folder), top)

    def search_batch(
        self,
        queries: Mapping[str, str] | File,
        top: int | None = 1000,
        *,
        feedback: bool = False,
        relevant: Relevant = (),
        site: Names = None,
        only_lang: Names = None,
        since: Day = None,
        until: Day = None,
        where: Where = None,
    ) -> Iterator[tuple[str, list[Match]]]:
        """Stream each query's id with its `top` matches: `doc`, `id` and `score`, without the cost of snippets.

        `queries` is `{id: text}`, or a file: JSON Lines or a sheet with `id` and `text`, or a query a line. They are
        taken for prose, in which + and - are no operators.
        """
        from webfoot.formats.trec import read_queries
        from webfoot.project.searching import check_page, searchable

        most, selection, marked = check_page(top), Selection.of(site, only_lang, since, until, where), several(relevant)
        texts = read_queries(queries) if isinstance(queries, str | os.PathLike) else queries
        search = partial(searchable(self._folder).search, operators=False)
        return ((name, search(text, selection, feedback, marked).matches(most)) for name, text in texts.items())
