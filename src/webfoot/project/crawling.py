"""The crawl of a project, and the `fetches` table."""

import datetime
import json
import os
import sqlite3
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

from webfoot.arguments import several
from webfoot.crawl.archive import recover
from webfoot.crawl.fetched import Fetched
from webfoot.crawl.frontier import Frontier
from webfoot.crawl.recording import CrawlPlan, last_scope, record_crawl
from webfoot.crawl.seeds import read_seed, read_seeds
from webfoot.crawl.settings import CrawlSettings, Scope
from webfoot.crawl.snapshot import Snapshot
from webfoot.crawl.summary import CrawlSummary, failed_seeds, fetches, summarize
from webfoot.crawl.visits import Guide
from webfoot.errors import UsageError, WebfootError
from webfoot.files import replacing
from webfoot.project.folder import Folder
from webfoot.project.manifest import Manifest, declare, restore_sites
from webfoot.web import urls


def crawl(
    project: Folder,
    seeds: str | Iterable[str] = (),
    *,
    scope: str | None = None,
    hosts: str | Iterable[str] = (),
    include: str | Iterable[str] = (),
    exclude: str | Iterable[str] = (),
    max_depth: int | None = None,
    retry: bool = False,
    since: str | os.PathLike[str] | None = None,
    anonymous: bool = False,
    stop: threading.Event | None = None,
    guide: Guide | None = None,
    as_before: bool = False,
    **options: Any,
) -> CrawlSummary:
    """Crawl as `Project.crawl` describes. `options` are the fields of `CrawlSettings`.

    With a `guide`, only the seeds and the URLs that it returns are fetched, and JSON and `noindex` pages are stored.
    `as_before` keeps the last crawl's scope and settings, as a crawl without seeds does.
    """
    settings = CrawlSettings.of(options)
    sites = tuple(urls.site(read_seed(host).url) for host in several(hosts))
    bounds = Scope(scope, sites, several(include), several(exclude), max_depth)
    start = given = read_seeds(several(seeds), settings.has_secrets)
    if not start and since is None and not has_crawl(project):
        raise UsageError(f"{project.path} has no crawl to go on with. Give the URLs to start from.")
    old = None if since is None else Folder(since)
    with ExitStack() as stack:
        previous = stack.enter_context(_snapshot(project, old)) if old else None
        stack.enter_context(project.crawling())
        restore_sites(project, (seed.url for seed in start))
        frontier = stack.enter_context(_frontier(project))
        earlier = previous.frontier if previous and not frontier.seeds() else frontier
        if old and earlier is not frontier:
            inherit_settings(project, old)
            _inherit_rules(project, old)
        if not given:
            start = [read_seed(url) for url in earlier.seeds()]
        if as_before or not given:
            bounds = bounds.completed(last_scope(earlier))
            settings = CrawlSettings.of(options, earlier.note("settings"))
        # What was kept out, such as a link that deletes, must not be fetched because an option was not repeated.
        bounds = replace(bounds, exclude=tuple(filter(None, bounds.exclude or last_scope(earlier).exclude)))
        plan = CrawlPlan(start, bounds, settings, not given, retry, anonymous, previous, guide, stop)
        pages = frontier.pages()
        settled = record_crawl(
            frontier, project.warcs, plan, lambda n: project.progress("crawl", n, settings.max_pages)
        )
        failed = failed_seeds(frontier, (seed.url for seed in given))
        result = summarize(frontier, bounds)
        idle = result.pages == pages and not failed and not (settled and frontier.note("superseded"))
        result = replace(result, failed_seeds=failed, idle=idle)
        if old:
            _inherit_language(project, old)
        _drop_superseded(project, frontier)
    every_seed_failed = given and len(failed) == len({seed.url for seed in given})
    if every_seed_failed or not (result.pages or (stop and stop.is_set())):
        raise WebfootError(str(result))
    return result


@contextmanager
def stored_pages(project: Folder) -> Iterator[Snapshot]:
    """The crawled pages, to `lookup` by the URLs that were queued."""
    with _frontier(project) as frontier:
        yield Snapshot(frontier, project.warcs)


def assets(project: Folder, page: str, addresses: Sequence[str]) -> list[Fetched]:
    from webfoot.crawl.fetching import fetch_assets

    seeds, remembered = [], None
    if has_crawl(project):
        with _frontier(project) as frontier:
            seeds, remembered = frontier.seeds(), frontier.note("settings")
    return fetch_assets(read_seed(page).url, addresses, seeds, CrawlSettings.of({}, remembered))


def _drop_superseded(project: Folder, frontier: Frontier) -> None:
    """Hide the earlier copies of pages that have since been rendered. A finished WARC file is never rewritten."""
    if not (superseded := frontier.note("superseded")):
        return
    from webfoot.database import connect
    from webfoot.project.stages import pages

    with connect() as database:
        query = f"""SELECT doc FROM ({pages.view(project)}) WHERE url IN (SELECT unnest($1))
            QUALIFY doc < max(doc) OVER (PARTITION BY url)"""
        docs = [doc for (doc,) in database.execute(query, [superseded]).fetchall()]
    with project.lock():
        manifest = Manifest.load(project)
        manifest.replaced = sorted({*manifest.replaced, *docs})
        manifest.save(project)
    query = "SELECT url FROM queue WHERE url IN (SELECT value FROM json_each(?))"
    frontier.set_note("superseded", [url for (url,) in frontier.db.execute(query, (json.dumps(superseded),))])
    frontier.commit()


def _inherit_rules(project: Folder, old: Folder) -> None:
    """The old project's rule sets and the plan of its scrape, unless the new one has its own."""
    files = {path: project.rules / path.name for path in old.rules.glob("*.yaml")} | {
        old.scrape_plan: project.scrape_plan
    }
    for source, target in files.items():
        if source.is_file() and not target.exists():
            with replacing(target) as partial:
                partial.write_bytes(source.read_bytes())


def inherit_settings(project: Folder, old: Folder) -> None:
    for section in ("corpus", "pages"):
        project.configure(section, **old.settings(section) | project.settings(section))
    languages = {
        lang: {key: str(old.path / str(name)) for key, name in files.items()} if isinstance(files, dict) else files
        for lang, files in old.settings("languages").items()
    }
    project.configure("languages", **languages | project.settings("languages"))


def _inherit_language(project: Folder, old: Folder) -> None:
    """If one language was declared for all of the old crawl, it holds for the new pages that have none."""
    declared, own = Manifest.load(old).languages, Manifest.load(project)
    languages = {declared.get(path.name) for path in old.crawled_warcs()}
    if len(languages) == 1:
        declare(project, {path.name for path in project.crawled_warcs()} - {*own.warcs, *own.languages}, *languages)


def has_crawl(project: Folder) -> bool:
    return project.frontier.is_file()


def crawl_summary(project: Folder) -> CrawlSummary | None:
    """The date, duration, pages and rate of the project's crawl, and what came of its URLs. None if it has none."""
    if not has_crawl(project):
        return None
    with _frontier(project) as frontier:
        return summarize(frontier, last_scope(frontier))


def snapshot_time(project: Folder) -> datetime.datetime:
    """When the crawl fetched its first page; without a crawl, when pages were last added."""
    row = None
    if has_crawl(project):
        with _frontier(project) as frontier:
            row = frontier.db.execute("SELECT time FROM fetches WHERE warc IS NOT NULL LIMIT 1").fetchone()
    seconds = row[0] if row else max((path.stat().st_mtime for path in project.warcs.glob("*.warc.gz")), default=0)
    return datetime.datetime.fromtimestamp(seconds, datetime.UTC)


def recover_crawl(project: Folder) -> None:
    """Give later stages the pages that a killed crawl left in its unfinished WARC file."""
    if not project.is_crawling and project.has_unfinished_warc():
        with project.crawling(), _frontier(project) as frontier:
            recover(project.warcs, frontier)


def view(project: Folder) -> str:
    """Every URL met: `url`, `site`, `outcome`, `detail`, `status`, `media_type`, `bytes`, `depth`, `time`."""
    # A crawl alone needs neither Arrow nor DuckDB, whose import takes as long as crawling 500 pages.
    from webfoot.database import parquet
    from webfoot.project.runner import build

    project.require()
    path, committed = project.frontier, None
    if path.is_file():
        with _frontier(project) as frontier:
            committed = frontier.note("committed")
    files = build(project, "fetches", lambda out, _committed: _write_fetches(out, path), [(committed,)])
    return f"SELECT * FROM {parquet(files)}"


def _write_fetches(out: Path, path: Path) -> None:
    import pyarrow as pa
    import pyarrow.parquet as pq

    text, number = pa.string(), pa.int32()
    names = "url", "site", "outcome", "detail", "status", "media_type", "bytes", "depth", "time"
    schema = pa.schema(
        zip(names, (text, text, text, text, number, text, number, number, pa.timestamp("s")), strict=True)
    )
    with (
        closing(Frontier(path if path.is_file() else None)) as frontier,
        out.open("wb") as file,
        pq.ParquetWriter(file, schema, compression="zstd") as writer,
    ):
        rows = iter(fetches(frontier, last_scope(frontier)))
        while batch := list(islice(rows, 100_000)):
            writer.write_table(pa.table(list(map(list, zip(*batch, strict=True))), schema=schema))


@contextmanager
def _frontier(project: Folder) -> Iterator[Frontier]:
    path = project.frontier
    try:
        with closing(Frontier(path)) as frontier:
            yield frontier
    except (OSError, sqlite3.OperationalError) as error:
        raise WebfootError(
            f"Cannot write to {project.path}: {error}. The pages crawled so far are safe: "
            "make room on the disk if it is full, and run the same command again."
        ) from error
    except sqlite3.DatabaseError as error:
        raise WebfootError(f"{path} is damaged ({error}). Restore it, or crawl into a new project.") from error


@contextmanager
def _snapshot(project: Folder, old: Folder) -> Iterator[Snapshot]:
    if old.path == project.path:
        raise UsageError("A new snapshot needs a project of its own: give another folder than the earlier crawl's.")
    if not has_crawl(old):
        raise WebfootError(f"{old.path} holds no crawl to compare with. Name a project that webfoot has crawled into.")
    with _frontier(old) as frontier:
        yield Snapshot(frontier, old.warcs)
