"""How often phrases occur, month by month."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from webfoot.arguments import several
from webfoot.errors import UsageError, WebfootError
from webfoot.formats.charts import Chart
from webfoot.lang.analysis import Ints
from webfoot.lang.batch import Batch
from webfoot.lang.corpus import Corpus
from webfoot.lang.groups import counts_before
from webfoot.queries.concordance import Query

_UNITS = {"month": "M", "year": "Y"}
_UNDATED = "NaT"

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Trend:
    """A phrase's frequency in one period, from `trends`."""

    period: str
    """A month, as "2024-03", or a year."""
    phrase: str
    frequency: int
    documents: int
    """How many hold the phrase."""
    words: int
    """The size of all the period's documents."""
    per_million: float


def list_trends(corpus: Corpus, phrases: str | Iterable[str], by: str, exact: bool) -> list[Trend]:
    if by not in _UNITS:
        raise UsageError(f'Trends are by "month" or by "year", not by "{by}".')
    queries = [Query(phrase, exact) for phrase in dict.fromkeys(several(phrases))]
    sums: defaultdict[str, Ints] = defaultdict(lambda: np.zeros((2, 1 + len(queries)), np.int64))
    for periods, counts in corpus.map(partial(_count, queries, _UNITS[by])):
        for period, row in zip(periods, counts, strict=True):
            sums[period] += (row, row > 0)
    undated = sums.pop(_UNDATED)[1, 0] if _UNDATED in sums else 0
    if not sums:
        raise WebfootError('No document has a date of publication. In JSON Lines, give it as "date": "2024-03-31".')
    if undated:
        _log.warning("Documents left out for want of a date of publication: %s.", f"{undated:,}")
    found = []
    for period in sorted(sums):
        (words, *frequencies), (_, *documents) = sums[period].tolist()
        for query, frequency, holders in zip(queries, frequencies, documents, strict=True):
            found.append(
                Trend(period, query.phrase, frequency, holders, words, round(1e6 * frequency / max(words, 1), 2))
            )
    return found


def trend_chart(found: Sequence[Trend]) -> Chart:
    """A line for each phrase, with a gap where a period has no text."""
    periods = [*np.arange(found[0].period, found[-1].period, dtype="datetime64").astype(str).tolist(), found[-1].period]
    rates = {(one.phrase, one.period): one.per_million for one in found}
    series = {
        phrase: [rates.get((phrase, period)) for period in periods]
        for phrase in dict.fromkeys(one.phrase for one in found)
    }
    return Chart("lines", periods, series, unit="per million words")


def _count(queries: Sequence[Query], unit: str, batch: Batch) -> tuple[list[str], Ints]:
    """Each document's period, and its number of words followed by that of each phrase."""
    bounds = batch.analysis.documents
    dates = np.array(batch.lookup(batch.docs, ["date"])["date"].to_pylist(), "datetime64[D]")
    before = [
        counts_before(batch.counted)[bounds],
        *(np.searchsorted(query.find(batch)[0], bounds) for query in queries),
    ]
    return dates.astype(f"datetime64[{unit}]").astype(str).tolist(), np.diff(before).T
