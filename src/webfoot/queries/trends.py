"""How often phrases occur, month by month or from one snapshot to the next."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from webfoot.arguments import several
from webfoot.errors import UsageError
from webfoot.formats.charts import Chart
from webfoot.queries.distribution import PERIODS, MatchCount, count_by_part, parts
from webfoot.queries.index import Subcorpus
from webfoot.queries.query import CorpusQuery

SNAPSHOT = "snapshot"

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Trend:
    """A phrase's frequency in one period, from `trends`."""

    period: str
    """A day, a month ("2024-03") or a year; or the name of a snapshot's folder."""
    phrase: str
    frequency: int
    documents: int
    """How many hold the phrase."""
    words: int
    """The size of all the period's documents."""
    per_million: float


def trend_queries(phrases: str | Iterable[str], by: str | None, exact: bool) -> list[CorpusQuery]:
    if by is not None and by not in (*PERIODS, SNAPSHOT):
        raise UsageError(f'Trends are by {", ".join(PERIODS)} or {SNAPSHOT}, not by "{by}".')
    return [CorpusQuery(phrase, exact) for phrase in dict.fromkeys(several(phrases))]


def by_period(corpus: Subcorpus, queries: Sequence[CorpusQuery], period: str) -> list[Trend]:
    groups = parts(corpus, period)
    if (undated := groups.pop(None, None)) is not None:
        count = len(np.unique(corpus.index.passage_row[undated]))
        _log.warning("Documents left out for want of a date of publication: %s.", f"{count:,}")
    found = [_trend(query, one) for query in queries for one in count_by_part(corpus, query.find(corpus), groups)]
    return sorted(found, key=lambda one: one.period)


def by_snapshot(snapshots: Mapping[str, Subcorpus], queries: Sequence[CorpusQuery]) -> list[Trend]:
    return [
        _trend(query, one)
        for name, corpus in snapshots.items()
        for query in queries
        for one in count_by_part(corpus, query.find(corpus), {name: np.flatnonzero(corpus.passages)})
    ]


def share_pages(snapshots: Iterable[Subcorpus]) -> bool:
    """Whether two of the corpora hold a page of one address, which together they would count twice."""
    urls = [corpus.index.documents["url"].combine_chunks().drop_null() for corpus in snapshots]
    return any(pc.any(pc.is_in(one, other)) == pa.scalar(True) for one, other in combinations(urls, 2))


def trend_chart(found: Sequence[Trend]) -> Chart:
    """A line for each phrase, with a gap where a period has no text."""
    periods = list(dict.fromkeys(one.period for one in found))
    if _are_dates(periods):
        periods = [*np.arange(periods[0], periods[-1], dtype="datetime64").astype(str).tolist(), periods[-1]]
    rates = {(one.phrase, one.period): one.per_million for one in found}
    series = {
        phrase: [rates.get((phrase, period)) for period in periods]
        for phrase in dict.fromkeys(one.phrase for one in found)
    }
    return Chart("lines", periods, series, unit="per million words")


def _are_dates(periods: list[str]) -> bool:
    try:
        return bool(periods) and np.sort(np.array(periods, "datetime64")).astype(str).tolist() == periods
    except ValueError:
        return False


def _trend(query: CorpusQuery, count: MatchCount) -> Trend:
    return Trend(count.value or "", query.text, count.frequency, count.documents, count.words, count.per_million)
