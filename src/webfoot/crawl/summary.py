"""The summary of a crawl and the rows of the `fetches` table, read from its frontier."""

import datetime
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from webfoot.crawl.advice import explain, with_advice
from webfoot.crawl.frontier import INCOMPLETE, REPEATED_ANSWER, UNLIMITED, UNRENDERED, Frontier, Hold, Outcome, Role
from webfoot.crawl.settings import Scope
from webfoot.web import urls

QUEUED = "queued"
_NAMED = 5
_WAYS = {
    "trap": "URLs left as a trap, since their like brought no new text: {n}. --no-avoid-traps fetches them.",
    "merged": "URLs merged with the same URL less its session id: {n}. --no-avoid-traps keeps them apart.",
    "too long": "URLs that are too long: {n}. Give one as a seed to fetch it.",
    "too large": "URLs that are too large: {n}. To get them, raise --max-size or --max-document-size, with --retry.",
    "sign out": "Links not followed, since they would end the session: {n}. Give one as a seed to fetch it.",
}
_WHY_HELD = {
    "trap": "its like brought no new text; --no-avoid-traps fetches it",
    "too long": "give it as a seed to fetch it",
    "sign out": "it would end the session; give it as a seed to fetch it",
}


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
    """The sites whose pages hold no text until scripts have run, and were stored so."""
    notes: tuple[str, ...] = ()
    """What was left out or may be incomplete, with the way to get it."""
    failed_seeds: Mapping[str, str] = field(default_factory=dict, compare=False)
    """Why each of the seeds just given led to no page."""
    idle: bool = field(default=False, compare=False)
    """Whether this run found nothing to fetch."""

    @property
    def pages_per_second(self) -> float:
        return self.pages / self.seconds if self.seconds else 0.0

    def __str__(self) -> str:
        return "\n".join(self._lines())

    def _lines(self) -> Iterator[str]:
        if self.pages and self.idle:
            yield f"Fetched nothing new. The project has {_some(self.pages, 'page')}, crawled from {self.date} on."
            if QUEUED not in self.outcomes:
                yield "Its crawl is finished. For a new snapshot of the sites: webfoot crawl -p NEW --since PROJECT"
        elif self.pages:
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
            yield f"{site}: {with_advice(problem)}."
        if len(self.problems) > _NAMED:
            yield f"The fetches table tells of {_some(len(self.problems) - _NAMED, 'more site')} with problems."
        seeds = [(url, why) for url, why in self.failed_seeds.items() if urls.site(url) not in self.problems]
        for url, problem in seeds[:_NAMED]:
            yield f"The seed {url} failed: {with_advice(problem)}."
        if len(seeds) > _NAMED:
            yield f"The fetches table tells of {_some(len(seeds) - _NAMED, 'more seed')} that failed."
        yield from self.notes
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
        if in_scope and near and held in (0, Hold.WALL):
            waiting.add(site)
    first = db.execute("SELECT time FROM fetches WHERE warc IS NOT NULL LIMIT 1").fetchone()
    shells = "SELECT DISTINCT site FROM fetches JOIN hosts ON host = id WHERE detail LIKE ?"
    return CrawlSummary(
        date=datetime.datetime.fromtimestamp(first[0], datetime.UTC).date() if first else None,
        seconds=frontier.note("seconds") or 0.0,
        pages=frontier.pages(),
        sites=db.execute("SELECT count(*) FROM hosts WHERE pages > 0").fetchone()[0],
        outcomes=dict((+outcomes).most_common()),
        problems=dict(_problems(frontier, scope, waiting)),
        need_javascript=tuple(site for (site,) in db.execute(shells, (f"{UNRENDERED}%",))),
        notes=(
            *(way.format(n=f"{outcomes[name]:,}") for name, way in _WAYS.items() if outcomes[name]),
            *_notes(frontier),
        ),
    )


def fetches(frontier: Frontier, scope: Scope) -> Iterable[tuple[Any, ...]]:
    """Every URL: url, site, outcome, detail, status, media type, bytes, depth, and seconds since 1970."""
    yield from frontier.db.execute(
        """SELECT url, site, outcome, detail, status, media_type, size, depth, CAST(time AS INT)
        FROM fetches JOIN hosts ON host = id ORDER BY fetches.rowid"""
    )
    walls = frontier.note("walls") or {}
    query = "SELECT url, site, seeded, held, trouble, depth FROM queue JOIN hosts ON host = id"
    for url, site, seeded, held, trouble, depth in frontier.db.execute(query):
        state = _state(scope.has_site(site, seeded), held, depth > _max_depth(scope))
        trouble = f"the site answers with {walls[site]}" if held == Hold.WALL and site in walls else trouble
        yield (
            urls.clean(url),
            site,
            state,
            trouble if state == QUEUED else _WHY_HELD.get(state),
            None,
            None,
            None,
            depth,
            None,
        )


def _state(in_scope: bool, held: int, too_deep: bool) -> str:
    """Why a URL is still in the queue."""
    if not in_scope:
        return "out of scope"
    if held not in (0, Hold.WALL):
        return Hold(held).name.lower().replace("_", " ")
    return "too deep" if too_deep else QUEUED


def _problems(frontier: Frontier, scope: Scope, waiting: set[str]) -> Iterator[tuple[str, str]]:
    # The last dead end explains a site best: what led to it was a redirect, a sitemap or a page not to be kept.
    last = f"""SELECT host, outcome, detail, max(rowid) FROM fetches
        WHERE outcome != 'redirect' AND role != {Role.SITEMAP} GROUP BY host"""
    query = f"""SELECT site, seeded, pages, trouble, outcome, detail FROM hosts LEFT JOIN ({last}) ON host = id
        WHERE seeded OR trouble IS NOT NULL ORDER BY seeded DESC, id"""
    walls = frontier.note("walls") or {}
    for site, wall in walls.items():
        yield site, f"it answers with {wall} instead of its pages, so their URLs stay queued"
    for site, seeded, pages, trouble, outcome, detail in frontier.db.execute(query):
        if site in walls:
            continue
        if not scope.has_site(site, seeded):
            yield site, "a seed leads there, but it is outside the scope"
        elif trouble and site in waiting:
            yield site, trouble
        elif outcome and not pages and site not in waiting:
            yield site, explain(outcome, detail)


def _notes(frontier: Frontier) -> Iterator[str]:
    """Name the pages that a browser would have filled or could not finish, those behind a login, and cut series."""
    notes = {
        f"{UNRENDERED}: ": "Pages stored with next to no text, since they need JavaScript: {}. Not rendered: {}.",
        f"{INCOMPLETE}: ": "Pages rendered only in part: {}. For the first, {}.",
        "it answers with a login": "URLs that answer with a login page: {}. To get them, give --cookies FILE --retry.",
        REPEATED_ANSWER: "An API ignored its cursor in {}. Name its parameter in the seed, such as ?after=",
    }
    for start, note in notes.items():
        query = "SELECT url, detail, count(*) OVER () FROM fetches WHERE detail LIKE ? ORDER BY rowid LIMIT 3"
        if rows := frontier.db.execute(query, (f"{start}%",)).fetchall():
            _, detail, count = rows[0]
            named = ", ".join(url for url, _, _ in rows) + (f" and {count - 3:,} more" if count > 3 else "")
            yield note.format(named, detail.removeprefix(start))


def failed_seeds(frontier: Frontier, seeds: Iterable[str]) -> dict[str, str]:
    """Why each seed that has been asked for, or whose site is in trouble, has led to no page."""
    query = f"SELECT url, outcome, detail FROM fetches WHERE role = {Role.SEED} OR outcome = 'failed' ORDER BY rowid"
    gave = (Outcome.PAGE, Outcome.UNCHANGED, Outcome.SITEMAP, Outcome.NOINDEX, Outcome.MERGED, Outcome.REDIRECT)
    ends = frontier.destinations(seeds)
    wanted = set(ends.values())
    rows = frontier.db.execute(query)
    why = {url: None if outcome in gave else explain(outcome, detail) for url, outcome, detail in rows if url in wanted}
    if wanted - why.keys():
        walls = frontier.note("walls") or {}
        query = f"SELECT url, site, held, trouble FROM queue JOIN hosts ON host = id WHERE role = {Role.SEED}"
        for url, site, held, trouble in frontier.db.execute(query):
            why[url] = f"it answers with {walls[site]}" if held == Hold.WALL and site in walls else trouble
    return {seed: problem for seed, end in ends.items() if (problem := why.get(end))}


def _max_depth(scope: Scope) -> int:
    return UNLIMITED if scope.max_depth is None else scope.max_depth


def _some(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
