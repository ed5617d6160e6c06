"""The crawl of a project, and the `fetches` table."""

import os
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from itertools import islice
from pathlib import Path

from webfoot.arguments import several
from webfoot.crawl.archive import recover
from webfoot.crawl.frontier import Frontier
from webfoot.crawl.recording import last_scope, record_crawl
from webfoot.crawl.seeds import is_secret, read_seed
from webfoot.crawl.settings import CONNECTIONS, MAX_SIZE, TIMEOUT, Scope, Settings
from webfoot.crawl.snapshot import Snapshot
from webfoot.crawl.summary import CrawlSummary, fetches, summarize
from webfoot.errors import UsageError, WebfootError
from webfoot.project.folder import Folder
from webfoot.project.manifest import Ledger, declare
from webfoot.web import urls

_FRONTIER = "frontier.sqlite"
_CRAWLED = "warc/crawl-*.warc.gz"


def crawl(
    project: Folder,
    seeds: str | Iterable[str] = (),
    *,
    scope: str | None = None,
    hosts: str | Iterable[str] = (),
    include: str | Iterable[str] = (),
    exclude: str | Iterable[str] = (),
    max_depth: int | None = None,
    max_pages: int | None = None,
    max_host_pages: int | None = None,
    max_time: float | None = None,
    max_size: int = MAX_SIZE,
    delay: float = 1.0,
    timeout: float = TIMEOUT,
    connections: int = CONNECTIONS,
    contact: str | None = None,
    headers: Mapping[str, str] | None = None,
    proxy: str | None = None,
    avoid_traps: bool = True,
    retry: bool = False,
    since: str | os.PathLike[str] | None = None,
) -> CrawlSummary:
    """Crawl from `seeds` into the project's WARC files, going on from where any earlier crawl stopped.

    Without `seeds`, the seeds of the earlier crawl (or of `since`) are used, and its scope fills in for the options
    that are not given.
    Pages that fail do not fail the crawl, but a crawl that has no page at all raises `WebfootError` with the cause.

    Args:
        scope: A regular expression, searched in host names. With neither it nor `hosts`, the seeds' hosts are crawled.
        hosts: Hosts to crawl, besides those that `scope` matches.
        include: Regular expressions, of which one must be found in a link's URL.
        exclude: Regular expressions, of which none may be found in a link's URL. They hold for later crawls too,
            until others are given; "" lifts them.
        max_depth: The most links between a seed and a page.
        max_pages: The most pages, counting those of earlier runs. So does `max_host_pages`, for each host.
        max_time: The seconds after which this run stops.
        max_size: The most bytes of one page, after decompression.
        delay: The seconds between an answer and the next request to its host. A longer Crawl-delay prevails.
        timeout: The seconds that one whole request may take.
        connections: The most requests under way at once.
        contact: An e-mail address or URL for webmasters, sent in the user agent.
        headers: More request headers, such as Cookie. Those that may be secret go only to the seeds' own sites.
        proxy: An HTTP or SOCKS proxy. The default is that of `http_proxy`, `https_proxy` and `no_proxy`.
        avoid_traps: Whether to leave endless calendars and looping paths.
        retry: Whether to try again the URLs that failed, were too large or were disallowed.
        since: An earlier project. Pages that have not changed since are copied from it, not downloaded. Its
            settings and declared language are taken over, so that the two corpora differ only as the site does.
    """
    lines = tuple(f"{name}: {value}" for name, value in (headers or {}).items())
    settings = Settings(
        delay, timeout, max_pages, max_host_pages, max_time, max_size, connections, contact, lines, proxy, avoid_traps
    )
    sites = tuple(urls.site(read_seed(host).url) for host in several(hosts))
    excluded = several(exclude)
    bounds = Scope(scope, sites, several(include), tuple(filter(None, excluded)), max_depth)
    start = [read_seed(seed, any(map(is_secret, lines))) for seed in several(seeds)]
    if not start and since is None and not has_crawl(project):
        raise UsageError(f"{project.path} has no crawl to go on with. Give the URLs to start from.")
    old = None if since is None else Folder(since)
    with ExitStack() as stack:
        previous = stack.enter_context(_snapshot(project, old)) if old else None
        stack.enter_context(project.lock())
        frontier = stack.enter_context(_frontier(project))
        earlier = previous.frontier if previous and not frontier.seeds() else frontier
        if old and earlier is not frontier:
            _inherit_settings(project, old)
        if not start:
            start = [read_seed(url) for url in earlier.seeds()]
            bounds = bounds.completed(last_scope(earlier))
        # What was kept out, such as a link that logs out, must not be fetched because an option was not repeated.
        bounds = replace(bounds, exclude=tuple(filter(None, excluded or last_scope(earlier).exclude)))
        if retry or not frontier.pages():
            frontier.retry()
        folder = project.path / "warc"
        record_crawl(
            frontier, folder, start, bounds, settings, previous, lambda n: project.progress("crawl", n, max_pages)
        )
        result = summarize(frontier, bounds)
        if old:
            _inherit_language(project, old)
    if not result.pages:
        raise WebfootError(str(result))
    return result


def _inherit_settings(project: Folder, old: Folder) -> None:
    for section in ("corpus", "pages"):
        project.configure(section, **old.settings(section) | project.settings(section))
    languages = {
        lang: {key: str(old.path / str(name)) for key, name in files.items()} if isinstance(files, dict) else files
        for lang, files in old.settings("languages").items()
    }
    project.configure("languages", **languages | project.settings("languages"))


def _inherit_language(project: Folder, old: Folder) -> None:
    """If one language was declared for all of the old crawl, it holds for the new pages that have none."""
    declared, own = Ledger.load(old).languages, Ledger.load(project)
    languages = {declared.get(path.name) for path in old.path.glob(_CRAWLED)}
    if len(languages) == 1:
        declare(project, {path.name for path in project.path.glob(_CRAWLED)} - {*own.warcs, *own.languages}, *languages)


def has_crawl(project: Folder) -> bool:
    return (project.path / _FRONTIER).is_file()


def crawl_summary(project: Folder) -> CrawlSummary | None:
    """The date, duration, pages and rate of the project's crawl, and what came of its URLs. None if it has none."""
    if not has_crawl(project):
        return None
    with _frontier(project) as frontier:
        return summarize(frontier, last_scope(frontier))


def recover_crawl(project: Folder) -> None:
    """Give later stages the pages that a killed crawl left in its unfinished WARC file."""
    if any((project.path / "warc").glob("crawl-*.open")):
        with project.lock(), _frontier(project) as frontier:
            recover(project.path / "warc", frontier)


def view(project: Folder) -> str:
    """Every URL met: `url`, `site`, `outcome`, `detail`, `status`, `media_type`, `bytes`, `depth`, `time`."""
    # A crawl alone needs neither Arrow nor DuckDB, whose import takes as long as crawling 500 pages.
    from webfoot.database import parquet
    from webfoot.project.runner import build

    project.require()
    path, committed = project.path / _FRONTIER, None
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
    path = project.path / _FRONTIER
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
        yield Snapshot(frontier, old.path / "warc")
