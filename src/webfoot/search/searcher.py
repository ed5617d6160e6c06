"""One search: a query, its selection of documents and its feedback, put to an index."""

import datetime
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np

from webfoot.errors import UsageError
from webfoot.lang.analysis import Flags, Ints
from webfoot.lang.batch import Lookup
from webfoot.lang.groups import Floats
from webfoot.page.pagination import page_at
from webfoot.search import feedback, ranking
from webfoot.search.index import IndexedWord, SearchIndex
from webfoot.search.query import QueryTerm, readings, weigh
from webfoot.search.scoring import SCORING, Scoring
from webfoot.search.snippets import Highlighter, Snippet
from webfoot.search.syntax import TypedQuery
from webfoot.search.words import Words

_PREFERRED = 0.3
"""What a phrase that prose quotes adds, as a share of the weight of its words."""
_LEAST = np.float32(1e-4)
"""The score of a hit that holds what is required, but no word that counts."""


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
    page: int | None = None
    """The snippet's page, in a PDF."""


class Match(NamedTuple):
    """A document that `Project.search_batch` found."""

    doc: int
    id: str
    score: float


class Search:
    def __init__(
        self,
        index: SearchIndex,
        query: TypedQuery,
        selected: Flags | None = None,
        only_langs: Sequence[str] = (),
        scoring: Scoring = SCORING,
    ) -> None:
        """`selected` has a flag for each row. `only_langs` narrows the search to passages in those languages."""
        self.index, self.query, self._selected, self._scoring = index, query, selected, scoring
        self.langs = [lang for lang in index.langs if lang in only_langs or not only_langs]
        self.terms, self._pairs = weigh(query.text, index, self.langs, scoring)
        self._added: list[QueryTerm] = []

    def learn_from_best(self) -> None:
        """Pseudo-relevance feedback."""
        rows, scores = self.ranked(feedback.DOCUMENTS)
        self._expand(dict(zip(rows.tolist(), (scores**feedback.FOCUS).tolist(), strict=True)))

    def learn_from(self, relevant: Iterable[int | str]) -> None:
        """Feedback from documents given by `doc` or by id."""
        ids = self.index.documents["id"].to_numpy()
        found = {
            key: np.flatnonzero(ids == key if isinstance(key, str) else self.index.docs == key) for key in relevant
        }
        if missing := [key for key, rows in found.items() if not len(rows)]:
            raise UsageError(f"No document {missing[0]!r} is in the index. Mark a hit as relevant by its id.")
        self._expand({row: 1 for rows in found.values() for row in rows.tolist()})

    def holders(self, phrase: str) -> Flags:
        """Which rows hold a word or a phrase."""
        return self._holders(readings(phrase, self.index, self.langs))

    def found(self) -> Flags:
        """Which rows are hits."""
        hits: Flags = self._scores()[: self.index.size] > 0
        return hits if self._allowed is None else hits & self._allowed

    def ranked(self, top: int) -> tuple[Ints, Floats]:
        """The rows of the best hits, and their scores."""
        index, scores, depth = self.index, self._scores(), max(top, ranking.RERANKED)
        first, order = self._verbatim, scores
        if first is not None:
            order = scores.copy()
            order[: index.size][first] += scores.max()
        rows = ranking.best(index, order, depth if self._allowed is None else ranking.RERANKED)
        # Hits are compared with the best documents of the whole index, so that a selection changes no score.
        reread = peers = rows[: ranking.RERANKED]
        if self._allowed is not None:
            rows = ranking.best(index, order * np.append(self._allowed, [False] * (len(order) - index.size)), depth)
            reread = np.concatenate([peers, np.setdiff1d(rows[: ranking.RERANKED], peers)])
        if not len(rows):
            return rows, scores[:0]
        final = scores[reread].astype(np.float64)
        if self.terms:
            final += ranking.wording(index, reread, self.terms, self._pairs, self._scoring)
        if self._scoring.smoothing:
            final += self._scoring.smoothing * ranking.smoothing(index, reread, final, len(peers))
        scores[reread] = final
        final = scores[rows].astype(np.float64) + (0 if first is None else first[rows] * final.max())
        head = rows[: ranking.RERANKED]
        again = np.lexsort((index.id_ranks[head], -final[: len(head)].round(4)))
        rows[: len(head)], final[: len(head)] = head[again], final[again]
        return rows[:top], final[:top].round(4)

    def matches(self, top: int) -> list[Match]:
        rows, scores = self.ranked(top)
        ids = self.index.documents["id"].take(rows).to_numpy().tolist()
        found = zip(self.index.docs[rows].tolist(), ids, scores.tolist(), strict=True)
        return list(map(tuple.__new__, repeat(Match), found))  # `Match(...)` takes three times as long.

    def highlighter(self) -> Highlighter:
        phrases = [one for text in self.query.required + self.query.preferred for one in self._readings(text)]
        return Highlighter(self.index, self.terms or self._added, phrases)

    def hits(self, top: int, offset: int, read: Lookup) -> list[Hit]:
        rows, scores = self.ranked(offset + top)
        rows, scores = rows[offset:], scores[offset:]
        if not len(rows):
            return []
        highlighter = self.highlighter()
        facts = self.index.documents.select(["doc", "id", "url", "site", "date", "lang"]).take(rows).to_pylist()
        texts = read(self.index.docs[rows], ["title", "text", "page_starts"]).to_pylist()

        def hit(place: int, fact: dict[str, Any], text: dict[str, Any]) -> Hit:
            snippet, start = highlighter.snippet(int(rows[place]), text["text"] or text["title"] or "")
            page, score = page_at(text["page_starts"], start), float(scores[place])
            return Hit(offset + place + 1, **fact, title=text["title"], score=score, snippet=snippet, page=page)

        return list(map(hit, range(len(rows)), facts, texts))

    def _readings(self, phrase: str) -> list[list[IndexedWord]]:
        return readings(phrase, self.index, self.langs)

    def _holders(self, phrases: Iterable[Sequence[IndexedWord]]) -> Flags:
        flags = np.zeros(self.index.size, bool)
        for phrase in phrases:
            flags[self.index.holders(phrase)] = True
        return flags

    @cached_property
    def _required(self) -> Flags | None:
        flags = None
        for phrase in self.query.required:
            flags = self.holders(phrase) if flags is None else flags & self.holders(phrase)
        return flags

    @cached_property
    def _allowed(self) -> Flags | None:
        """The rows that the selection and the operators let through; None for all."""
        tests = [flags for flags in (self._selected, self._required) if flags is not None]
        if self.query.excluded:
            tests.append(~self._holders(one for phrase in self.query.excluded for one in self._readings(phrase)))
        return np.logical_and.reduce(tests) if tests else None

    @cached_property
    def _verbatim(self) -> Flags | None:
        """The rows that hold the whole query as a phrase, if there are any."""
        if len(Words(self.query.text)) < 2:
            return None
        flags = self._required if self.query.required == (self.query.text,) else self.holders(self.query.text)
        return flags if flags is not None and flags.any() else None

    def _scores(self) -> Floats:
        padded = ranking.bm25(self.index, [*self.terms, *self._added])
        scores = padded[: self.index.size]
        for phrase in self.query.preferred:
            weight = sum(term.weight for term in weigh(phrase, self.index, self.langs, self._scoring)[0])
            scores[self.holders(phrase)] += _PREFERRED * weight
        if self._required is not None:
            np.maximum(scores, self._required * _LEAST, out=scores)
        return padded

    def _expand(self, relevant: dict[int, float]) -> None:
        self._added += feedback.expansion(self.terms, self.index, relevant, self.langs)
