"""Adding sources: their pages become WARC `resource` records of the project."""

import logging
import re
from collections import Counter, defaultdict
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, count, takewhile
from pathlib import Path

from webfoot.errors import WebfootError
from webfoot.files import PARTIAL, replacing, settle
from webfoot.project import downloads
from webfoot.project.faults import needing_room
from webfoot.project.folder import Folder
from webfoot.project.holdings import Holdings, NumberedRows, checksum
from webfoot.project.manifest import Held, Manifest
from webfoot.project.origins import Origins, sample
from webfoot.project.stages import pages
from webfoot.sources import Resource, Skips, SourceFile, kinds, read_file
from webfoot.sources.archives import read_archive, stored
from webfoot.sources.resource import NOT_FETCHED, TOO_LARGE, warn_of_repeated_ids, well_formed, with_free_id
from webfoot.web.warc.writing import SMALL, record

SHARD_PAGES = 2000
SHARD_BYTES = 24 << 20
_LARGE_ARCHIVE = 8 << 20
"""Bytes. Such a file fills shards of its own, so a worker can make them."""
_DOWNLOADED = "downloaded"
"""The stamp of a remote web archive that was read to its end. Such files do not change."""

_log = logging.getLogger(__name__)


def add(
    project: Folder,
    files: Sequence[SourceFile],
    given: Iterable[Resource],
    skips: Skips,
    fetched: Iterable[Resource] = (),
    projects: Sequence[Folder] = (),
) -> set[Held]:
    """Store the new pages of `files`, `fetched`, other `projects` and `given`, and return where they all are.

    A file that has not changed is not read again. If one has, a page with a known id replaces its earlier version.
    So does a page that was `fetched` from its URL again.
    """
    with project.lock(), needing_room(project.path):
        local = [file for file in files if not file.url]
        intake = _Intake(project, local, skips)
        intake.download([file for file in files if file.url])
        intake.copy(list(takewhile(intake.is_large_new_archive, local)))
        singles = (intake.take([page], intake.origins.of_address(page.id)) for page in fetched)
        streams = chain(map(intake.read, local), singles, map(intake.read_project, projects), [intake.take(given, "")])
        intake.write(chain.from_iterable(streams))
        return intake.close()


class _Intake:
    """Knows which pages a project holds, and turns the others into records."""

    def __init__(self, project: Folder, files: Sequence[SourceFile], skips: Skips) -> None:
        self.project, self.skips = project, skips
        self.written: list[Path] = []
        self.touched: set[int] = set()
        """The pages of these sources that the project already held."""
        self.offered = 0
        self.repeated: list[str] = []
        """The ids that were given to a second page."""
        self.done: set[str] = set()
        """The origins that were read. A file may be given under two names."""
        pages.shards(project, empty_ok=True)  # It numbers the WARC files that the manifest lacks.
        self.manifest, self.origins, self.names = Manifest.load(project), Origins(project), _free_names(project)
        self.left = set(self.manifest.left)
        self.holdings = holdings = Holdings(project, self.manifest)
        first_ids = {origin: own[0].id for origin, own in holdings.pages.items()}
        self.origin_of = self.origins.recognise(files, first_ids, holdings.resembles)
        by_source = defaultdict(list)
        for one in (one for one in files if one.path in self.origin_of):
            by_source[one.path.parents[one.depth - 1] if one.depth else one.path].append(self.origin_of[one.path])
        self.folders = {path.resolve() for path in by_source if path.is_dir()}
        for origins in by_source.values():
            holdings.readmit(origins)
        holdings.drop_damaged(set(self.origin_of.values()))
        held = list(chain.from_iterable(holdings.pages.values()))
        self.digests: dict[str, int | None] = {page.digest: page.doc for page in held}
        """The `doc` of each page that the project holds; None while it is on its way in."""
        self.ids = {hash(page.id) for page in held}

    def read(self, source: SourceFile) -> Iterator[tuple[bytes, int]]:
        before = self.skips.counts.copy()
        if origin := self.origin_of.get(source.path, ""):
            known = self.origins.files[origin]
            source = replace(source, encoding=source.encoding or known.encoding)
            stamp = _stamp(source)
            if origin in self.done or self._is_held(origin, stamp):
                return
            self.done.add(origin)
            typed = well_formed(source.path.as_posix())
            renamed = (_renamed(one, typed, known.name) for one in read_file(source, self.skips))
            total = yield from self.take(renamed, origin, whole=True)
            self._note_read(source, f"{stamp} {total}")
        else:  # A pipe never gives the same twice.
            yield from self.take(read_file(source, self.skips), "")
        self._note_skips(origin, self.skips.counts - before)

    def read_project(self, other: Folder) -> Iterator[tuple[bytes, int]]:
        if (origin := self.origins.of_address(str(other.path))) not in self.done:
            self.done.add(origin)
            self.holdings.readmit([origin])
            self.holdings.drop_damaged([origin])
            yield from self.take(pages.resources(other), origin, whole=True)

    def _note_read(self, source: SourceFile, stamp: str) -> None:
        known = self.origins.files[self.origin_of[source.path]]
        known.stamp, known.sample, known.encoding = stamp, sample(source.path), source.encoding

    def is_large_new_archive(self, source: SourceFile) -> bool:
        origin = self.origin_of.get(source.path, "")
        if not origin or kinds.kind_by_name(source.name) not in kinds.WEB_ARCHIVES:
            return False
        is_new = not (self.holdings.pages.get(origin) or self.holdings.excluded.get(origin))
        return is_new and source.path.stat().st_size >= _LARGE_ARCHIVE

    def copy(self, archives: Sequence[SourceFile]) -> None:
        """Take over the shards that workers make of local archives that are new to the project."""
        by_origin = {self.origin_of[source.path]: source for source in archives}
        stamps = {origin: _stamp(source) for origin, source in by_origin.items()}
        for origin, total, _ in self._from_workers("sources", by_origin):
            self.done.add(origin)
            self._note_read(by_origin[origin], f"{stamps[origin]} {total}")

    def download(self, sources: Sequence[SourceFile]) -> None:
        """The same for remote files."""
        by_origin = {self.origins.of_address(source.name): source for source in sources}
        wanted = {origin: source for origin, source in by_origin.items() if not self._is_held(origin, _DOWNLOADED)}
        for origin, total, skipped in self._from_workers("downloads", wanted):
            whole = NOT_FETCHED not in skipped and kinds.kind_by_name(wanted[origin].name) in kinds.WEB_ARCHIVES
            self.origins.files[origin].stamp = f"{_DOWNLOADED} {total}" if whole else ""

    def _from_workers(self, stage: str, by_origin: Mapping[str, SourceFile]) -> Iterator[tuple[str, int, Counter[str]]]:
        """Each origin, its number of pages and its skips. Each finished file is kept, whatever comes after."""
        jobs = [(source, origin) for origin, source in by_origin.items()]
        results = downloads.download(self.project, jobs, (SHARD_PAGES, SHARD_BYTES)) if jobs else ()
        for done, (result, origin) in enumerate(zip(results, by_origin, strict=True), 1):
            held = len(self.holdings.pages.get(origin, []))
            total = held + sum(self._adopt(path, inside, origin) for path, inside in result.shards.items())
            yield origin, total, result.skipped
            self.skips.counts += result.skipped
            self._note_skips(origin, result.skipped)
            self._save()
            self.project.progress(stage, done, len(jobs))

    def _adopt(self, shard: Path, inside: list[tuple[str, str]], origin: str) -> int:
        """Return how many pages a shard adds. If they and their ids are all new, it is only renamed."""
        ids, before = {hash(name) for name, _ in inside}, len(self.digests) - len(self.manifest.replaced)
        if len(ids) == len(inside) and ids.isdisjoint(self.ids):
            settle(shard, path := next(self.names))
            self.written.append(path)
            self.digests |= dict.fromkeys(digest for _, digest in inside)
            self.ids |= ids
            self.offered += len(inside)
        else:
            with shard.open("rb") as file:
                self.write(self.take((resource for _, resource in read_archive(file, shard.name, self.skips)), origin))
            shard.unlink()
        return len(self.digests) - len(self.manifest.replaced) - before

    def write(self, records: Iterator[tuple[bytes, int]]) -> None:
        total = 0
        for shard in pages.in_shards(records, SHARD_PAGES, SHARD_BYTES):
            with replacing(path := next(self.names)) as partial, partial.open("wb") as file:
                for data, _ in shard:
                    file.write(data)
                    if (total := total + 1) % 100 == 0:
                        self.project.progress("sources", total, None)
            self.written.append(path)
        if total:
            self.project.progress("sources", total, total)

    def _is_held(self, origin: str, stamp: str) -> bool:
        """Whether a file was read before and is unchanged. If so, its pages count as given again."""
        held = self.holdings.pages.get(origin, [])
        if not (held and self.origins.files[origin].stamp == f"{stamp} {len(held)}"):
            return False
        self.touched.update(page.doc for page in held)
        self.offered += 1
        return True

    def _note_skips(self, origin: str, skipped: Counter[str]) -> None:
        self.manifest.skipped[origin] = dict(skipped)
        if not self.manifest.skipped[origin]:
            del self.manifest.skipped[origin]

    def take(
        self, resources: Iterable[Resource], origin: str, whole: bool = False
    ) -> Generator[tuple[bytes, int], None, int]:
        """Yield each new page's record and its size before compression. Return how many pages the origin now has.

        `whole` says that these are all of the origin's pages, so that a stored one that is not among them has left it.
        """
        old, excluded = self.holdings.pages.get(origin, []), self.holdings.excluded.get(origin, [])
        name = self.origins.files[origin].name if origin else "standard input"
        numbered = re.compile(rf"({re.escape(name)}(?:/.*)?:\d+)(?:#\d+)?")
        rows = NumberedRows([page for page in old if numbered.fullmatch(page.id)])
        named = [page for page in old if origin and not numbered.fullmatch(page.id)]
        unwanted = {page.content if numbered.fullmatch(page.id) else page.id for page in excluded if whole}
        self.ids -= (own := {hash(page.id) for page in named})
        names, digests, added = set(), set(), 0
        for resource in resources:
            try:
                content_type, block, fields = stored(resource)
            except WebfootError as error:
                self.skips.fault(resource.place or resource.id, str(error), TOO_LARGE)
                continue
            self.offered += 1
            content = pages.content_digest(fields) if numbered.fullmatch(resource.id) else None
            if content and (doc := rows.find(resource.id, content)) is not None:
                self.touched.add(doc)
                continue
            if (content or resource.id) in unwanted:
                self.skips.count("removed earlier")
                continue
            digest = pages.digest(fields)
            if hash(resource.id) in self.ids and (content or digest not in self.digests):
                resource = self._told_apart(resource, is_row=bool(content))
                content_type, block, fields = stored(resource)
                digest = pages.digest(fields)
            if digest not in self.digests:
                self.digests[digest], added = None, added + 1
                yield record("resource", content_type, block, fields | {pages.ORIGIN: origin}, SMALL), len(block)
            elif (doc := self.digests[digest]) is not None and digest not in digests:
                self.touched.add(doc)
            else:
                self.skips.count("given twice")
            self.ids.add(hash(resource.id))
            names.add(resource.id)
            digests.add(digest)
        self.ids |= own
        replaced = [page.doc for page in named if page.id in names and page.digest not in digests]
        replaced += [page.doc for page in rows.unseen()] if origin and rows.were_edited() else []
        self.manifest.replaced += replaced
        if whole:
            absent = {page.doc for page in (*rows.unseen(), *(one for one in named if one.id not in names))}
            self.left.difference_update(page.doc for page in old)
            self.left.update(absent.difference(replaced))
        return len(old) + added - len(replaced)

    def _told_apart(self, resource: Resource, is_row: bool) -> Resource:
        """A page whose id is taken. We may change an id that we made, but not one that the user gave."""
        if is_row:
            names = (f"{resource.id}#{number}" for number in count(2))
            return replace(resource, id=next(name for name in names if hash(name) not in self.ids))
        if resource.fetched is None:
            self.repeated.append(resource.id)
        return with_free_id(resource, self.ids)

    def close(self) -> set[Held]:
        if not self.offered:
            raise self.skips.nothing_read()
        held = set(self._held())
        vanished = self._vanished()
        self.manifest.vanished = sorted(page.doc for origin in vanished for page in self.holdings.pages[origin])
        self._save()
        warn_of_repeated_ids(self.repeated)
        self._warn_of_missing(vanished)
        return held | {path.name for path in self.written}

    def _save(self) -> None:
        self.manifest.warcs = list(dict.fromkeys([*self.manifest.warcs, *(path.name for path in self.written)]))
        self.manifest.left = sorted(self.left)
        for path in self.project.added_warcs():
            if path.name not in self.manifest.checksums:
                self.manifest.checksums[path.name] = checksum(path)
        self.manifest.save(self.project)
        self.origins.save()

    def _vanished(self) -> list[str]:
        """The origins that have pages, and whose files are gone."""
        present, held = set(self.origin_of.values()), self.holdings.pages
        others = ((origin, file) for origin, file in self.origins.files.items() if origin not in present and file.path)
        return [origin for origin, file in others if held.get(origin) and not self.origins.location(file)]

    def _warn_of_missing(self, vanished: Sequence[str]) -> None:
        held, files = self.holdings.pages, self.origins.files
        gone = [page.id for key in vanished if self.origins.source(files[key]) in self.folders for page in held[key]]
        gone += [page.id for origin in sorted(self.done) for page in held.get(origin, ()) if page.doc in self.left]
        if gone:
            _log.warning(
                "Pages that are no longer in their source: %s, such as %s. They stay in the project. "
                "To take them out: webfoot remove --missing -p %s",
                f"{len(gone):,}",
                gone[0],
                self.project.path,
            )

    def _held(self) -> Iterator[Held]:
        """A WARC file that also has pages of other sources cannot stand for these."""
        others = (page.doc for own in self.holdings.pages.values() for page in own if page.doc not in self.touched)
        mixed = {doc // pages.PER_SHARD for doc in others}
        for doc in self.touched:
            name = self.manifest.warcs[number := doc // pages.PER_SHARD]
            yield (name, doc) if number in mixed else name


def _stamp(source: SourceFile) -> str:
    """A tool that keeps a file's time of modification, as `cp -p` does, still changes its other time."""
    stat = source.path.stat()
    return f"{stat.st_size} {stat.st_mtime_ns} {stat.st_ctime_ns} {source.encoding}"


def _renamed(resource: Resource, typed: str, first: str) -> Resource:
    """An id that is made from the file's path keeps the spelling under which the file was first added."""
    rest = resource.id.removeprefix(typed)
    is_from_path = rest != resource.id and rest[:1] in ":/"
    return replace(resource, id=first + rest) if is_from_path and typed != first else resource


def _free_names(project: Folder) -> Iterator[Path]:
    for leftover in project.warcs.glob(f".added-*{PARTIAL}"):
        leftover.unlink()
    taken = set(Manifest.load(project).warcs)
    return (project.warcs / name for number in count() if (name := f"added-{number:05}.warc.gz") not in taken)
