"""One search: a query, its filters and its feedback, put to an index."""

import datetime
from collections.abc import Iterable
from dataclasses import dataclass, replace

from webfoot.errors import UsageError
from webfoot.lang.languages import Languages
from webfoot.search import feedback, refinements
from webfoot.search.index import Filter, Match, SearchIndex, WeightedQuery
from webfoot.search.query import Scoring, parse
from webfoot.search.snippets import Highlighter, Snippet


@dataclass(frozen=True, slots=True)
class Hit:
    """A document that `Project.search` found."""

    rank: int
    """From 1."""
    doc: int
    """The document's number in the project's tables."""
    id: str
    url: str | None
    title: str | None
    site: str | None
    date: datetime.date | None
    lang: str
    score: float
    snippet: Snippet
    """Its plain `text`, the ranges of its `highlights`, and `pieces()`, which yields `(text, is_match)`."""


class Search:
    def __init__(
        self, index: SearchIndex, languages: Languages, text: str, filter: Filter, scoring: Scoring | None = None
    ) -> None:
        self._index = index
        self._langs = [lang for lang in index.langs if lang in filter.langs or not filter.langs]
        self._query = parse(text, index, languages, self._langs, scoring or Scoring())
        self._request = WeightedQuery(self._query.weights, self._query.phrases, self._query.phrases_required, filter)

    def learn_from_best(self) -> None:
        """Pseudo-relevance feedback."""
        self._expand({match.doc: match.score**feedback.FOCUS for match in self.matches(feedback.DOCUMENTS)})

    def learn_from(self, relevant: Iterable[int | str]) -> None:
        """Feedback from documents given by `doc` or by id."""
        found = {key: self._index.docs_of(key) for key in relevant}
        if missing := [key for key, docs in found.items() if not docs]:
            raise UsageError(f"No document {missing[0]!r} is in the index. Mark a hit as relevant by its id.")
        self._expand({doc: 1 for docs in found.values() for doc in docs})

    def count(self) -> int:
        return self._index.count(self._request)

    def matches(self, top: int) -> list[Match]:
        return self._index.best(self._request, top)

    def hits(self, top: int, offset: int) -> list[Hit]:
        highlighter, matches = Highlighter(self._query), self.matches(offset + top)[offset:]
        return [self._hit(rank, match, highlighter) for rank, match in enumerate(matches, offset + 1)]

    def refinements(self, top: int, markers: refinements.Markers) -> refinements.Refinements:
        docs = [match.doc for match in self.matches(refinements.DOCUMENTS)]
        return refinements.refinements(self._query, self._index, docs, top, markers)

    def _expand(self, relevant: dict[int, float]) -> None:
        weights = feedback.expanded(self._request.weights, self._index, relevant)
        wanted = {key: weight for key, weight in weights.items() if key[1].partition(":")[0] in self._langs}
        self._request = replace(self._request, weights=wanted)
        self._query = self._query if self._query.weights else replace(self._query, weights=wanted)

    def _hit(self, rank: int, match: Match, highlighter: Highlighter) -> Hit:
        one = self._index.stored(match.doc)
        date = datetime.date.fromordinal(one.day) if one.day else None
        passage = highlighter.snippet(one)
        return Hit(rank, match.doc, match.id, one.url, one.title, one.site, date, one.lang, match.score, passage)
