"""Adding sources: their pages become WARC `resource` records of the project."""

import hashlib
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count
from pathlib import Path

from webfoot.errors import WebfootError
from webfoot.files import PARTIAL, replacing
from webfoot.project.faults import needing_room
from webfoot.project.folder import Folder
from webfoot.project.manifest import Held, Manifest
from webfoot.project.stages import pages
from webfoot.sources import STDIN, Resource, Skips, SourceFile, read_file
from webfoot.sources.archives import stored
from webfoot.sources.resource import with_free_id
from webfoot.tables import read_table
from webfoot.web.warc.writing import record

SHARD_PAGES = 2000
SHARD_BYTES = 24 << 20


def add(project: Folder, files: Sequence[SourceFile], given: Iterable[Resource], skips: Skips) -> set[Held]:
    """Store the new pages of `files` and `given`, and return where all their pages are held.

    A file that has not changed is not read again. If one has, a page with a known id replaces its earlier version.
    """
    with project.lock(), needing_room(project.path):
        intake = _Intake(project, skips)
        _write_shards(
            project, chain(chain.from_iterable(map(intake.read, files)), intake.take(given, "")), intake.written
        )
        return intake.close()


class _Intake:
    """Knows which pages a project holds, and turns the others into records."""

    def __init__(self, project: Folder, skips: Skips) -> None:
        self.project = project
        self.written: list[Path] = []
        self.digests: dict[str, int | None] = {}
        """The `doc` of each page that the project holds; None while it is on its way in."""
        self.by_origin: dict[str, list[tuple[int, str, str]]] = defaultdict(list)
        self.touched: set[int] = set()
        """The pages of these sources that the project already held."""
        self.skips = skips
        self.offered = 0
        shards = pages.shards(project, empty_ok=True)
        for shard, listing in zip(shards, pages.listings(project, shards), strict=True):
            columns = read_table(listing, ["doc", "id", "origin", "digest"]).to_pydict().values()
            for doc, name, origin, digest in zip(*columns, strict=True):
                if doc not in shard.replaced:
                    self.digests[digest] = doc
                    self.by_origin[origin].append((doc, name, digest))
        self.ids = {hash(name) for known in self.by_origin.values() for _, name, _ in known}
        self.manifest = Manifest.load(project)
        if self.manifest.sizes != self._sizes():
            self.manifest.stamps.clear()  # A WARC file was damaged or removed: its sources can restore its pages.

    def read(self, source: SourceFile) -> Iterator[tuple[bytes, int]]:
        origin, stamp = _identify(source.path)
        stamp += f":{source.encoding}" if stamp and source.encoding else ""
        if stamp and self.manifest.stamps.get(origin) == stamp and origin in self.by_origin:
            self.touched.update(doc for doc, _, _ in self.by_origin[origin])
            self.offered += 1
            return
        before = self.skips.counts.copy()
        yield from self.take(read_file(source, self.skips), origin)
        self.manifest.skipped[origin] = dict(self.skips.counts - before)
        if not self.manifest.skipped[origin]:
            del self.manifest.skipped[origin]
        if stamp:
            self.manifest.stamps[origin] = stamp

    def take(self, resources: Iterable[Resource], origin: str) -> Iterator[tuple[bytes, int]]:
        """Yield each new page's record and its size before compression."""
        names, digests = set(), set()
        own = {hash(name) for _, name, _ in self.by_origin.get(origin, [])} if origin else set()
        self.ids -= own
        for resource in resources:
            try:
                if hash(resource.id) not in self.ids or self._digest(stored(resource)[2]) not in self.digests:
                    resource = with_free_id(resource, self.ids)
                content_type, block, fields = stored(resource)
            except WebfootError as error:
                self.skips.fault(resource.place or resource.id, str(error), "too large")
                continue
            digest = self._digest(fields)
            self.offered += 1
            if digest not in self.digests:
                self.digests[digest] = None
                yield record("resource", content_type, block, fields | {pages.ORIGIN: origin}), len(block)
            elif (doc := self.digests[digest]) is not None and digest not in digests:
                self.touched.add(doc)
            else:
                self.skips.count("given twice")
            names.add(resource.id)
            digests.add(digest)
        self.ids |= own
        if origin:
            old = self.by_origin.get(origin, [])
            self.manifest.replaced += [doc for doc, name, digest in old if name in names and digest not in digests]

    @staticmethod
    def _digest(fields: dict[str, str]) -> str:
        return pages.digest({name.lower(): value for name, value in fields.items()})

    def close(self) -> set[Held]:
        if not self.offered:
            raise self.skips.nothing_read()
        held = set(self._held())
        self.manifest.warcs += [path.name for path in self.written]
        self.manifest.sizes = self._sizes()
        self.manifest.save(self.project)
        return held | {path.name for path in self.written}

    def _held(self) -> Iterator[Held]:
        """A WARC file that also has pages of other sources cannot stand for these."""
        others = (doc for known in self.by_origin.values() for doc, _, _ in known if doc not in self.touched)
        mixed = {doc // pages.PER_SHARD for doc in others}
        for doc in self.touched:
            name = self.manifest.warcs[number := doc // pages.PER_SHARD]
            yield (name, doc) if number in mixed else name

    def _sizes(self) -> dict[str, int]:
        return {path.name: path.stat().st_size for path in sorted(self.project.warcs.glob("added-*.warc.gz"))}


def _identify(path: Path) -> tuple[str, str]:
    """A file's origin and stamp. Both are empty for a pipe, which never gives the same twice."""
    if path == STDIN or not path.is_file():
        return "", ""
    stat = path.stat()
    return hashlib.sha256(os.fsencode(path.resolve())).hexdigest()[:16], f"{stat.st_size}:{stat.st_mtime_ns}"


def _write_shards(project: Folder, records: Iterator[tuple[bytes, int]], written: list[Path]) -> None:
    folder = project.warcs
    for leftover in folder.glob(f".added-*{PARTIAL}"):
        leftover.unlink()
    taken = set(Manifest.load(project).warcs)
    names = (name for number in count() if (name := f"added-{number:05}.warc.gz") not in taken)
    total = 0
    for first in records:
        path, size = folder / next(names), 0
        with replacing(path) as partial, partial.open("wb") as file:
            for rank, (data, length) in enumerate(chain([first], records), 1):
                file.write(data)
                size, total = size + length, total + 1
                if total % 100 == 0:
                    project.progress("sources", total, None)
                if rank == SHARD_PAGES or size >= SHARD_BYTES:
                    break
        written.append(path)
    if total:
        project.progress("sources", total, total)
