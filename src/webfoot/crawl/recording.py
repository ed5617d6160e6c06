"""A resumable crawl: pages go to WARC files and outcomes to the frontier, and both are committed together."""

import threading
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass
from pathlib import Path

from webfoot.crawl.archive import WarcWriter
from webfoot.crawl.browser.fetcher import open_fetcher
from webfoot.crawl.credentials import Credentials
from webfoot.crawl.frontier import Frontier, Hold, Outcome, QueuedUrl, Role
from webfoot.crawl.seeds import Seed
from webfoot.crawl.session_ids import without_session
from webfoot.crawl.settings import CrawlSettings, Scope
from webfoot.crawl.snapshot import Snapshot
from webfoot.crawl.spider import Spider
from webfoot.crawl.visits import Guide, Visit
from webfoot.errors import WebfootError
from webfoot.web import urls

_COMMIT_EVERY = 0.5


@dataclass(frozen=True, slots=True)
class CrawlPlan:
    """What one run is to do. `Project.crawl` describes the fields."""

    seeds: Sequence[Seed]
    scope: Scope
    settings: CrawlSettings
    resumed: bool
    """Whether the seeds are those of an earlier run, and were not given again."""
    retry: bool = False
    anonymous: bool = False
    previous: Snapshot | None = None
    guide: Guide | None = None
    stop: threading.Event | None = None


def record_crawl(frontier: Frontier, folder: Path, plan: CrawlPlan, progress: Callable[[int], None]) -> int:
    """Crawl into WARC files in `folder`, and return how many URLs were settled.

    However this ends, the next call goes on from the last commit. `progress` is told the number of pages so far.
    """
    settings, credentials = plan.settings, Credentials(plan.seeds, plan.settings)
    with (
        closing(open_fetcher(credentials, settings)) as fetcher,
        closing(WarcWriter(folder, frontier, settings.user_agent)) as archive,
    ):
        _queue_unrendered(frontier, plan, fetcher.obstacle)
        _prepare(frontier, plan)
        spider = Spider(fetcher, frontier, credentials, plan.scope, settings, guide=plan.guide, previous=plan.previous)
        for seed in plan.seeds:
            spider.follower.add(QueuedUrl(seed.url, 0, Role.SEED))
        _check_credentials(frontier, plan, credentials)
        frontier.commit()
        committed = visited = started = time.monotonic()
        earlier, settled = frontier.note("seconds") or 0.0, 0

        def commit() -> None:
            spider.hosts.save()
            if visited > committed:
                frontier.set_note("seconds", earlier + visited - started)
            archive.commit()
            progress(spider.pages)

        for visits in spider.run(plan.stop):
            for visit in visits:
                _keep(visit, archive, frontier)
                visited = time.monotonic()
            settled += len(visits)
            if archive.full or time.monotonic() - committed >= _COMMIT_EVERY:
                commit()
                committed = time.monotonic()
        commit()
    return settled


def last_scope(frontier: Frontier) -> Scope:
    saved = frontier.note("scope") or {}
    return Scope(**saved | {name: tuple(value) for name, value in saved.items() if isinstance(value, list)})


def _queue_unrendered(frontier: Frontier, plan: CrawlPlan, obstacle: Callable[[], str | None]) -> None:
    """Fetch again the pages that lacked a browser and, once `render` becomes "always", all of the seeds' sites."""
    again = frontier.unrendered()
    if again and obstacle():
        return
    if again:
        frontier.render_again()
    if plan.settings.render == "always" != (frontier.note("settings") or {}).get("render"):
        again += [url for site in {urls.site(seed.url) for seed in plan.seeds} for url in frontier.render_site(site)]
    if again:
        frontier.set_note("superseded", sorted({*again, *(frontier.note("superseded") or ())}))


def _prepare(frontier: Frontier, plan: CrawlPlan) -> None:
    """Put back in the queue whatever this run's seeds and options ask for anew."""
    settings, before = plan.settings, frontier.note("settings") or {}
    frontier.db.executemany("INSERT OR IGNORE INTO seeds VALUES (?)", [(seed.url,) for seed in plan.seeds])
    if plan.retry or not frontier.pages():
        frontier.retry()
    if plan.resumed:
        frontier.poll_feeds()
    else:
        frontier.ask_again(seed.url for seed in plan.seeds)
    if plan.scope != last_scope(frontier) or settings.documents != before.get("documents", True):
        frontier.release(Hold.EXCLUDED)
        frontier.set_note("scope", asdict(plan.scope))
    if not settings.avoid_traps:
        frontier.release(Hold.TRAP)
        frontier.unmerge()
    if frontier.note("walls"):
        frontier.release(Hold.WALL)
        frontier.set_note("walls", None)
    if settings.remembered != before:
        frontier.set_note("settings", settings.remembered)


def _check_credentials(frontier: Frontier, plan: CrawlPlan, credentials: Credentials) -> None:
    """Refuse to ask a site without credentials if it had some: it would turn down every URL of the queue."""
    records = [frontier, *([plan.previous.frontier] if plan.previous and not frontier.pages() else [])]
    had = set() if plan.anonymous else {site for record in records for site in record.note("signed in") or ()}
    if lacking := sorted(site for site in had if not credentials.signed_in(site) and frontier.has_queue(site)):
        raise WebfootError(
            f"{lacking[0]} was crawled with credentials, which are never stored. Give the same --cookies, --cookie, "
            "--header or USER:PASSWORD@ again, with a seed on that site if you give any; or go on with --anonymous."
        )
    if (sites := sorted(had | credentials.sites)) != (frontier.note("signed in") or []):
        frontier.set_note("signed in", sites)


def _keep(visit: Visit, archive: WarcWriter, frontier: Frontier) -> None:
    entry, response, url = visit.entry, visit.response, visit.url
    if visit.outcome is Outcome.REDIRECT and url in (visit.detail, without_session(visit.detail or "")):
        return  # The server only added a session id, and the page itself will follow.
    place = archive.write(url, visit.page) if visit.page else (None, None, None)
    answer: tuple[object, ...] = (None, None, None)
    if response and response.status:
        answer = response.status, response.media_type, None if response.fault else len(response.body)
    found = visit.host.number, url, entry.depth, int(entry.role)
    frontier.log((*found, visit.outcome.value, visit.detail, *answer, time.time(), *place))
