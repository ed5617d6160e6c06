"""A resumable crawl: pages go to WARC files and outcomes to the frontier, and both are committed together."""

import time
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import asdict
from pathlib import Path

from webfoot.crawl.archive import WarcWriter
from webfoot.crawl.frontier import Frontier, Hold, Outcome, QueuedUrl, Role
from webfoot.crawl.seeds import Seed
from webfoot.crawl.settings import Scope, Settings, open_fetcher
from webfoot.crawl.snapshot import Snapshot
from webfoot.crawl.spider import Spider
from webfoot.crawl.visits import Visit
from webfoot.web import urls

_COMMIT_EVERY = 0.5


def record_crawl(
    frontier: Frontier,
    folder: Path,
    seeds: Sequence[Seed],
    scope: Scope,
    settings: Settings,
    previous: Snapshot | None,
    progress: Callable[[int], None],
) -> None:
    """Crawl into WARC files in `folder`. However this ends, the next call goes on from the last commit.

    `progress` is told the number of pages so far.
    """
    _prepare(frontier, seeds, scope, settings)
    with (
        closing(WarcWriter(folder, frontier, settings.user_agent)) as archive,
        closing(open_fetcher(settings)) as fetcher,
    ):
        spider = Spider(fetcher, frontier, seeds, scope, settings, previous=previous)
        for seed in seeds:
            spider.follower.add(QueuedUrl(seed.url, 0, Role.SEED))
        frontier.commit()
        committed = visited = started = time.monotonic()
        earlier = frontier.note("seconds") or 0.0

        def commit() -> None:
            spider.hosts.save()
            if visited > committed:
                frontier.set_note("seconds", earlier + visited - started)
            archive.commit()
            progress(spider.pages)

        for visits in spider.run():
            for visit in visits:
                _keep(visit, archive, frontier)
                visited = time.monotonic()
            if archive.full or time.monotonic() - committed >= _COMMIT_EVERY:
                commit()
                committed = time.monotonic()
        commit()


def last_scope(frontier: Frontier) -> Scope:
    saved = frontier.note("scope") or {}
    return Scope(**saved | {name: tuple(value) for name, value in saved.items() if isinstance(value, list)})


def _prepare(frontier: Frontier, seeds: Sequence[Seed], scope: Scope, settings: Settings) -> None:
    frontier.db.executemany("INSERT OR IGNORE INTO seeds VALUES (?)", [(seed.url,) for seed in seeds])
    if scope != last_scope(frontier):
        frontier.release(Hold.EXCLUDED)
        frontier.set_note("scope", asdict(scope))
    if not settings.avoid_traps:
        frontier.release(Hold.TRAP)
    frontier.commit()


def _keep(visit: Visit, archive: WarcWriter, frontier: Frontier) -> None:
    entry, response = visit.entry, visit.response
    url = urls.clean(entry.url)
    if visit.outcome is Outcome.REDIRECT and visit.detail == url:
        return  # The server only added a session id, and the page itself will follow.
    place = archive.write(url, visit.page) if visit.page else (None, None, None)
    answer: tuple[object, ...] = (None, None, None)
    if response and response.status:
        answer = response.status, response.media_type, None if response.fault else len(response.body)
    found = visit.host.number, url, entry.depth, int(entry.role)
    frontier.log((*found, visit.outcome.value, visit.detail, *answer, time.time(), *place))
