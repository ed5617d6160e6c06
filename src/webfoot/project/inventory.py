"""What a project holds, source by source and page by page, and the user's corrections to it."""

import filecmp
import re
import shutil
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path, PureWindowsPath
from typing import IO, Any, Literal

from webfoot.database import parquet, stream_rows
from webfoot.errors import UsageError
from webfoot.files import replacing, scratch
from webfoot.project import crawling
from webfoot.project.corpus import declared_language
from webfoot.project.folder import Folder
from webfoot.project.manifest import Manifest, declare, lies_in
from webfoot.project.origins import Origins
from webfoot.project.stages import documents, pages
from webfoot.selection import Selection
from webfoot.sources.resource import well_formed

OTHERS = "other pages"
Kind = Literal["site", "folder", "file", "download", "project", "other"]


@dataclass(frozen=True, slots=True)
class Source:
    """Where some of a project's pages came from, from `Project.sources`."""

    name: str
    """A site, the path of a folder, file or project, or the URL of a download. `Project.remove` takes it."""
    kind: Kind
    """The kind "other" is what came from a pipe or from Python, or from files of which the project kept no record."""
    pages: int
    missing: int
    """How many of these pages are from files that are gone, or that no longer hold them."""


@dataclass(frozen=True, slots=True)
class Entry:
    """A page, and the source that it came from."""

    doc: int
    id: str
    url: str | None
    source: str
    kind: Kind
    file: Path | None
    """Where its source file is, or None if that is gone or there is none."""
    missing: bool = False


def sources(project: Folder) -> list[Source]:
    counts: dict[tuple[str, Kind], Counter[bool]] = defaultdict(Counter)
    for entry in entries(project):
        counts[entry.source, entry.kind][entry.missing] += 1
    return [Source(name, kind, gone.total(), gone[True]) for (name, kind), gone in counts.items()]


def fates(project: Folder, containing: str, top: int | None, offset: int) -> Iterator[dict[str, Any]]:
    """The stored pages, then the URLs of the crawl that gave none."""
    stored = "SELECT NULL::BIGINT doc, '' id, '' title, '' lang, '' fate, '' detail, 0 AS kind LIMIT 0"
    if pages.shards(project, empty_ok=True):
        stored = f"""SELECT doc, id, title, lang, coalesce(dropped, 'kept') AS fate, duplicate_of AS detail, 0 AS kind
                     FROM ({documents.view(project)})"""
    query = f"""
        SELECT doc, id, title, lang, fate, detail FROM (
            ({stored}) UNION ALL
            SELECT NULL, url, NULL, NULL, outcome, detail, 1 + (time IS NULL)::INT FROM ({crawling.view(project)})
            WHERE outcome NOT IN ('page', 'unchanged'))
        WHERE contains(lower(id), lower($1)) OR contains(lower(title), lower($1))
        ORDER BY kind, doc, id LIMIT $2 OFFSET $3"""
    return stream_rows(query, [containing, top, offset])


def remove(project: Folder, names: Sequence[str], missing: bool) -> int:
    """Take out what `Project.remove` describes, and return the number of pages."""
    if not names and not missing:
        raise UsageError("Name the sources or pages to remove. `webfoot sources` lists the sources.")
    project.require()
    with project.lock():
        held, manifest = list(entries(project)), Manifest.load(project)
        gone = {entry.doc for entry in held if missing and entry.missing}
        named, crawled = set[int](), set[int]()
        for name in names:
            found, part = _named(project, held, name)
            named.update(entry.doc for entry in found)
            if part:  # What the crawl fetches there later stays out too.
                crawled.update(entry.doc for entry in found if entry.kind == "site")
                manifest.removed_sites += [part] * (part not in manifest.removed_sites)
        manifest.removed += sorted((gone | named) - crawled)
        manifest.excluded += sorted(named - crawled)
        _forget_skips(project, manifest, held, gone | named)
        manifest.save(project)
    _in_snapshots(project, names, lambda snapshot, name: remove(snapshot, [name], missing=False))
    return len(gone | named)


def _forget_skips(project: Folder, manifest: Manifest, held: Sequence[Entry], removed: set[int]) -> None:
    """What was skipped in a source no longer counts once the last of its pages has gone."""
    emptied = {entry.source for entry in held} - {entry.source for entry in held if entry.doc not in removed}
    origins = Origins(project)
    for origin in manifest.skipped.keys() & origins.files.keys():
        file = origins.files[origin]
        if (str(origins.source(file)) if file.path else file.name) in emptied:
            del manifest.skipped[origin]


def declare_language(project: Folder, names: Sequence[str], lang: str) -> None:
    code = declared_language(lang)
    project.require()
    with project.lock():
        held, warcs = list(entries(project)), Manifest.load(project).warcs
        docs = {entry.doc for name in names for entry in _named(project, held, name)[0]}
        declare(project, [(warcs[doc // pages.PER_SHARD], doc) for doc in sorted(docs)], code)
    _in_snapshots(project, names, lambda snapshot, name: declare_language(snapshot, [name], lang))


def _in_snapshots(project: Folder, names: Sequence[str], correct: Callable[[Folder, str], object]) -> None:
    """Make a correction in the later snapshots too, where it would otherwise show as a change."""
    for snapshot in map(project.beside, project.snapshots()):
        for name in names:
            with suppress(UsageError):  # This snapshot may lack the page.
                correct(snapshot, name)


def upload(project: Folder, name: str, content: IO[bytes]) -> Path:
    """Only the last part of `name` counts. Another file of that name stays, and this one gets a number."""
    safe = re.sub(r'[\x00-\x1f<>:"|?*]', "_", well_formed(PureWindowsPath(name).name)).strip(". ")[-150:]
    if not safe:
        raise UsageError(f'"{name[:100]}" is not the name of a file.')
    stem, dot, suffixes = safe.partition(".")
    project.create()
    with scratch() as folder:
        with (folder / "upload").open("wb") as file:
            shutil.copyfileobj(content, file)
        paths = (project.uploads / (f"{stem} ({n}){dot}{suffixes}" if n > 1 else safe) for n in count(1))
        path = next(one for one in paths if not one.exists() or filecmp.cmp(one, folder / "upload", shallow=False))
        with replacing(path) as partial:
            shutil.move(folder / "upload", partial)
    return path


def _named(project: Folder, held: Sequence[Entry], name: str) -> tuple[list[Entry], str | None]:
    """The pages that a name stands for, and the site or the part of a site that it is, if it is one."""
    placed = _at(held, Path(name)) if name else []
    if found := [entry for entry in held if name in (entry.id, entry.url, entry.source)]:
        if placed and found[0].file and set(found).isdisjoint(placed):
            raise UsageError(
                f'"{name}" is the id of the page from {found[0].file}, and also the path of another file, '
                f"{Path(name).resolve()}. Give the whole path of the one that you mean."
            )
        return found, name if any(entry.kind == "site" and entry.source == name for entry in found) else None
    # Ids keep the name that a folder had, which another folder may have taken since.
    below = [entry for entry in held if entry.kind == "folder" and entry.id.startswith(f"{Path(name).as_posix()}/")]
    sources = {entry.source for entry in placed}
    if found := placed + [entry for entry in below if not placed or (not entry.file and entry.source in sources)]:
        return found, None
    for part in Selection.of(name).sites[:1] if "," not in name else ():
        if found := [entry for entry in held if entry.url and lies_in(entry.url, part)]:
            return found, part
    raise UsageError(f'{project.path} has no source or page "{name}". `webfoot sources` lists the sources.')


def _at(held: Sequence[Entry], path: Path) -> list[Entry]:
    """The pages of the file or the folder that is now at a path."""
    places = {path.resolve(), path.parent.resolve() / path.name}
    sources = set(map(str, places))
    return [one for one in held if one.source in sources or (one.file and any(map(one.file.is_relative_to, places)))]


def entries(project: Folder) -> Iterator[Entry]:
    shards, origins = pages.shards(project, empty_ok=True), Origins(project)
    if not shards:
        return
    places = {key: (str(origins.source(file)), origins.location(file)) for key, file in origins.files.items()}
    query = f"SELECT doc, id, url, site, origin FROM {parquet(pages.listings(project, shards))}"
    retired, left = {doc for shard in shards for doc in shard.retired}, set(Manifest.load(project).left)
    for doc, name, url, site, origin in (row.values() for row in stream_rows(query) if row["doc"] not in retired):
        if origin in places and not origins.files[origin].path:
            address = origins.files[origin].name
            yield Entry(doc, name, url, address, "download" if "://" in address else "project", None, doc in left)
        elif origin in places:
            source, file = places[origin]
            kind: Kind = "folder" if origins.files[origin].depth else "file"
            yield Entry(doc, name, url, source, kind, file, file is None or doc in left)
        elif site and origin is None:
            yield Entry(doc, name, url, site, "site", None)
        else:
            yield Entry(doc, name, url, OTHERS, "other", None)
