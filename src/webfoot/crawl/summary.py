"""The summary of a crawl and the rows of the `fetches` table, read from its frontier."""

import datetime
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from webfoot.crawl.frontier import UNLIMITED, Frontier, Hold, Outcome, Role
from webfoot.crawl.settings import Scope
from webfoot.web import urls

QUEUED = "queued"
_NAMED = 5


@dataclass(frozen=True, slots=True)
class CrawlSummary:
    """All the runs of a project's crawl, taken together. `str()` gives it in words."""

    date: datetime.date | None
    """When the first page was fetched, in UTC."""
    seconds: float
    pages: int
    sites: int
    outcomes: Mapping[str, int]
    """How many URLs came to each outcome of the `fetches` table."""
    problems: Mapping[str, str]
    """Why a site gave no page, or has URLs left. Sites with seeds come first."""
    need_javascript: tuple[str, ...]
    """The sites whose pages hold no text until scripts have run."""

    @property
    def pages_per_second(self) -> float:
        return self.pages / self.seconds if self.seconds else 0.0

    def __str__(self) -> str:
        return "\n".join(self._lines())

    def _lines(self) -> Iterator[str]:
        if self.pages:
            duration = (
                datetime.timedelta(seconds=round(self.seconds)) if self.seconds >= 60 else f"{self.seconds:.1f} s"
            )
            yield (
                f"Crawled {_some(self.pages, 'page')} from {_some(self.sites, 'site')} in {duration} "
                f"({self.pages_per_second:,.1f} a second)."
            )
        else:
            yield "The crawl got no page."
        if others := [f"{n:,} {name}" for name, n in self.outcomes.items() if name not in (Outcome.PAGE, QUEUED)]:
            yield f"URLs by outcome: {', '.join(others)}."
        for site, problem in list(self.problems.items())[:_NAMED]:
            yield f"{site}: {problem.rstrip('.')}."
        if len(self.problems) > _NAMED:
            yield f"The fetches table tells of {_some(len(self.problems) - _NAMED, 'more site')} with problems."
        if self.need_javascript:
            names = ", ".join(self.need_javascript[:_NAMED]) + (", ..." if len(self.need_javascript) > _NAMED else "")
            yield f"These sites show no text without JavaScript, which webfoot does not run: {names}."
        if (left := self.outcomes.get(QUEUED)) and (self.pages or not self.problems):
            yield f"{_some(left, 'URL')} still queued. To go on, crawl again, raising any limit that was reached."


def summarize(frontier: Frontier, scope: Scope) -> CrawlSummary:
    db = frontier.db
    outcomes = Counter(dict(db.execute("SELECT outcome, count(*) FROM fetches GROUP BY 1")))
    waiting = set()
    query = """SELECT site, seeded, held, near, far FROM hosts JOIN (
        SELECT host, held, sum(depth <= ?1) AS near, sum(depth > ?1) AS far FROM queue GROUP BY 1, 2) ON host = id"""
    for site, seeded, held, near, far in db.execute(query, (_max_depth(scope),)):
        in_scope = scope.has_site(site, seeded)
        outcomes[_state(in_scope, held, too_deep=False)] += near
        outcomes[_state(in_scope, held, too_deep=True)] += far
        if in_scope and near and not held:
            waiting.add(site)
    first = db.execute("SELECT time FROM fetches WHERE warc IS NOT NULL LIMIT 1").fetchone()
    return CrawlSummary(
        date=datetime.datetime.fromtimestamp(first[0], datetime.UTC).date() if first else None,
        seconds=frontier.note("seconds") or 0.0,
        pages=frontier.pages(),
        sites=db.execute("SELECT count(*) FROM hosts WHERE pages > 0").fetchone()[0],
        outcomes=dict((+outcomes).most_common()),
        problems=dict(_problems(frontier, scope, waiting)),
        need_javascript=tuple(site for (site,) in db.execute("SELECT site FROM hosts WHERE pages AND NOT has_text")),
    )


def fetches(frontier: Frontier, scope: Scope) -> Iterable[tuple[Any, ...]]:
    """Every URL: url, site, outcome, detail, status, media type, bytes, depth, and seconds since 1970."""
    yield from frontier.db.execute(
        """SELECT url, site, outcome, detail, status, media_type, size, depth, CAST(time AS INT)
        FROM fetches JOIN hosts ON host = id ORDER BY fetches.rowid"""
    )
    query = "SELECT url, site, seeded, held, trouble, depth FROM queue JOIN hosts ON host = id"
    for url, site, seeded, held, trouble, depth in frontier.db.execute(query):
        state = _state(scope.has_site(site, seeded), held, depth > _max_depth(scope))
        yield urls.clean(url), site, state, trouble if state == QUEUED else None, None, None, None, depth, None


def _state(in_scope: bool, held: int, too_deep: bool) -> str:
    """Why a URL is still in the queue."""
    if not in_scope:
        return "out of scope"
    return Hold(held).name.lower() if held else "too deep" if too_deep else QUEUED


def _problems(frontier: Frontier, scope: Scope, waiting: set[str]) -> Iterator[tuple[str, str]]:
    # The last dead end explains a site best: what led to it was a redirect, a sitemap or a page not to be kept.
    last = f"""SELECT host, outcome, detail, max(rowid) FROM fetches
        WHERE outcome != 'redirect' AND role != {Role.SITEMAP} GROUP BY host"""
    query = f"""SELECT site, seeded, pages, trouble, outcome, detail FROM hosts LEFT JOIN ({last}) ON host = id
        WHERE seeded OR trouble IS NOT NULL ORDER BY seeded DESC, id"""
    for site, seeded, pages, trouble, outcome, detail in frontier.db.execute(query):
        if not scope.has_site(site, seeded):
            yield site, "a seed leads there, but it is outside the scope"
        elif trouble and site in waiting:
            yield site, trouble
        elif outcome and not pages and site not in waiting:
            yield site, _dead_end(outcome, detail)


def _dead_end(outcome: str, detail: str | None) -> str:
    match outcome:
        case Outcome.NOINDEX:
            return "its pages ask robots not to keep them (noindex)"
        case Outcome.SITEMAP:
            return "its sitemap lists no page of its own within the scope"
        case Outcome.NOT_TEXT:
            return f"it gave neither HTML nor text ({detail})"
        case Outcome.TOO_LARGE:
            return f"the page is too large: {detail}"
    return detail or outcome


def _max_depth(scope: Scope) -> int:
    return UNLIMITED if scope.max_depth is None else scope.max_depth


def _some(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
