"""Later snapshots of a project. Each is a project in `snapshots/DATE`, with the first one's rules and labels."""

import datetime
import re
import shutil
from pathlib import Path
from threading import Event

from webfoot.crawl.recording import last_scope
from webfoot.errors import UsageError
from webfoot.project import corpus, crawling, intake, inventory, scraping
from webfoot.project.folder import Folder
from webfoot.project.listings import ScrapeRequest
from webfoot.project.manifest import Manifest, declare, lies_in
from webfoot.project.origins import Origins
from webfoot.project.stages import pages
from webfoot.sources import Skips, find_files
from webfoot.web import urls


def take_snapshot(project: Folder, stop: Event | None) -> Path | None:
    """Only a whole snapshot gets its name. The next call goes on with one that was stopped."""
    project.require()
    sources = [Path(one.name) for one in inventory.sources(project) if one.kind in ("folder", "file")]
    sources = [path for path in sources if path.exists()]
    if not sources and not crawling.has_crawl(project):
        raise UsageError("The project has no site, folder or file that could be read again.")
    new = project.beside(project.unfinished_snapshot)
    try:
        if crawling.has_crawl(project):
            _fetch_again(project, new, stop)
        if stop and stop.is_set():
            return None
        crawling.inherit_settings(new, project)
        _read_again(project, new, sources)
        _inherit_corrections(project, new)
        if sources:
            corpus.build(new, (), None)
    except Exception:
        shutil.rmtree(new.path, ignore_errors=True)  # Else its failures would be taken for the next one's.
        if stop and stop.is_set():
            return None
        raise
    time = datetime.datetime.now()
    while (path := project.snapshot_at(time)).exists():
        time += datetime.timedelta(seconds=1)
    return new.path.rename(path)


def _fetch_again(project: Folder, new: Folder, stop: Event | None) -> None:
    """A crawl remembers only its last scope. The seeds of earlier runs that lie outside it stand for their folders."""
    with crawling.stored_pages(project) as stored:
        seeds, scope = stored.frontier.seeds(), last_scope(stored.frontier)
        settings = stored.frontier.note("settings") or {}
    if scraping.load_plan(project):
        limits = {name: settings.get(name) for name in ("max_pages", "delay")}
        scraping.scrape(new, (), ScrapeRequest(), project.path, stop=stop, **limits)
        return
    removed = Manifest.load(project).removed_sites
    outside = [url for url in seeds if not (scope.has_site(urls.site(url), seeded=True) and scope.includes(url))]
    outside = [url for url in outside if scope.sites and scope.include and not any(lies_in(url, r) for r in removed)]
    include = [*scope.include, *(f"^{re.escape(url.rpartition('/')[0])}/" for url in outside)]
    crawling.crawl(
        new, since=project.path, stop=stop, hosts=[*scope.sites, *outside], include=include, scope=scope.pattern
    )


def _read_again(project: Folder, new: Folder, sources: list[Path]) -> None:
    """Files give their pages under the same ids. What cannot be read again, as from a pipe, is carried over."""
    origins = Origins(new)
    origins.inherit(Origins(project))
    origins.save()
    kept = {entry.doc for entry in inventory.entries(project) if entry.kind in ("download", "project", "other")}
    numbers = {doc // pages.PER_SHARD for doc in kept}
    shards = [shard for shard in pages.shards(project) if shard.number in numbers]
    if sources or kept:
        files = [file for file in find_files(sources) if not project.owns(file.path)]
        intake.add(new, files, (page for shard in shards for doc, page in shard.resources() if doc in kept), Skips())


def _inherit_corrections(project: Folder, new: Folder) -> None:
    """Remove what the user removed, and declare the languages that they declared."""
    old, entries = Manifest.load(project), list(inventory.entries(new))
    languages = {entry.id: old.language(*_held(old, entry.doc)) for entry in inventory.entries(project)}
    usual = own.pop() if len(own := set(languages.values())) == 1 else None
    excluded = {pages.page(project, doc).id for doc in old.excluded} - languages.keys()
    manifest = Manifest.load(new)
    manifest.excluded += [entry.doc for entry in entries if entry.id in excluded]
    manifest.removed = sorted({*manifest.removed, *manifest.excluded})
    manifest.removed_sites = old.removed_sites
    manifest.save(new)
    for lang in set(languages.values()):
        declare(new, [_held(manifest, entry.doc) for entry in entries if languages.get(entry.id, usual) == lang], lang)


def _held(manifest: Manifest, doc: int) -> tuple[str, int]:
    return manifest.warcs[doc // pages.PER_SHARD], doc
