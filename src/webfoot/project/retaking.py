"""Later snapshots of a project. Each is a project of its own, in `snapshots/DATE`."""

import datetime
import re
import shutil
from pathlib import Path
from threading import Event

from webfoot.crawl.recording import last_scope
from webfoot.errors import UsageError
from webfoot.project import corpus, crawling, inventory, scraping
from webfoot.project.folder import Folder, is_project
from webfoot.project.listings import ScrapeRequest
from webfoot.project.manifest import Manifest
from webfoot.web import urls

_UNFINISHED = ".unfinished"


def snapshots(project: Folder) -> list[Path]:
    return sorted(path for path in project.snapshots.glob("[0-9]*") if is_project(path))


def take_snapshot(project: Folder, stop: Event | None) -> Path | None:
    """Only a whole snapshot gets its name. The next call goes on with one that was stopped."""
    project.require()
    files = [Path(one.name) for one in inventory.sources(project) if one.kind in ("folder", "file")]
    files = [path for path in files if path.exists()]
    if not files and not crawling.has_crawl(project):
        raise UsageError("The project has no site, folder or file that could be read again.")
    new = project.beside(project.snapshots / _UNFINISHED)
    try:
        if crawling.has_crawl(project):
            _fetch_again(project, new, stop)
        if stop and stop.is_set():
            return None
        if files:
            corpus.build(new, files, None, None)
    except Exception:
        shutil.rmtree(new.path, ignore_errors=True)  # Else its failures would be taken for the next one's.
        if stop and stop.is_set():
            return None
        raise
    return new.path.rename(project.snapshots / f"{datetime.datetime.now():%Y-%m-%d %H.%M.%S}")


def _fetch_again(project: Folder, new: Folder, stop: Event | None) -> None:
    """A crawl remembers only its last scope. The seeds of earlier runs that lie outside it stand for their folders."""
    with crawling.stored_pages(project) as pages:
        seeds, scope, settings = (
            pages.frontier.seeds(),
            last_scope(pages.frontier),
            pages.frontier.note("settings") or {},
        )
    if scraping.load_plan(project):
        limits = {name: settings.get(name) for name in ("max_pages", "delay")}
        scraping.scrape(new, (), ScrapeRequest(), project.path, stop=stop, **limits)
        return
    removed = Manifest.load(project).removed_sites
    outside = [url for url in seeds if not (scope.has_site(urls.site(url), seeded=True) and scope.includes(url))]
    outside = [url for url in outside if urls.site(url) not in removed and scope.sites and scope.include]
    include = [*scope.include, *(f"^{re.escape(url.rpartition('/')[0])}/" for url in outside)]
    crawling.crawl(
        new, since=project.path, stop=stop, hosts=[*scope.sites, *outside], include=include, scope=scope.pattern
    )
    if again := [source.name for source in inventory.sources(new) if source.name in removed]:
        inventory.remove(new, again, missing=False)
