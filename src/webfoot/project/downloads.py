"""Large or remote archives on their way into a project. Each worker streams one, and writes its pages as shards."""

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from webfoot.errors import WebfootError
from webfoot.files import PARTIAL, partial_name
from webfoot.project.folder import Folder
from webfoot.project.stages import pages
from webfoot.sources import Resource, Skips, SourceFile, read_file
from webfoot.sources.archives import stored
from webfoot.sources.resource import TOO_LARGE, with_distinct_ids
from webfoot.web.warc.writing import SMALL, record

_STEM = "download"


@dataclass(frozen=True, slots=True)
class Downloaded:
    shards: dict[Path, list[tuple[str, str]]]
    """Hidden WARC files in the project, each with the id and digest of its pages."""
    skipped: Counter[str]


def download(project: Folder, jobs: Sequence[tuple[SourceFile, str]], limits: tuple[int, int]) -> Iterator[Downloaded]:
    """The result for each source and its origin, in order. `limits` are the most pages and bytes of a shard."""
    for leftover in project.warcs.glob(f".{_STEM}.*{PARTIAL}"):
        leftover.unlink()
    project.warcs.mkdir(parents=True, exist_ok=True)
    workers = project.workers
    # A cluster's machines may not see this one's files.
    if len(jobs) < 2 or not (all(source.url for source, _ in jobs) if workers.cluster else workers.count > 1):
        yield from (_stream(project.warcs, limits, *job) for job in jobs)
        return
    futures = (workers.submit(_stream, project.warcs.resolve(), limits, *job) for job in jobs)
    pending = deque(islice(futures, len(jobs) if workers.cluster else 2 * workers.count))
    try:
        while pending:
            yield workers.result(pending.popleft())
            pending.extend(islice(futures, 1))
    except BrokenExecutor:
        raise WebfootError("A worker died. Finished archives are kept: run the same command again.") from None


def _stream(folder: Path, limits: tuple[int, int], source: SourceFile, origin: str) -> Downloaded:
    skips, shards = Skips(), {}
    resources = read_file(source, skips)
    # A local file may be read again after a change, and then its ids must come out the same: so the intake gives them.
    records = _records(with_distinct_ids(resources) if source.url else resources, origin, skips)
    for shard in pages.in_shards(records, *limits):
        path = partial_name(folder / _STEM)
        with path.open("wb") as file:
            shards[path] = [identity for data, _, identity in shard if file.write(data)]
    return Downloaded(shards, skips.counts)


def _records(resources: Iterator[Resource], origin: str, skips: Skips) -> Iterator[tuple[bytes, int, tuple[str, str]]]:
    for resource in resources:
        try:
            content_type, block, fields = stored(resource)
        except WebfootError as error:
            skips.fault(resource.place or resource.id, str(error), TOO_LARGE)
        else:
            data = record("resource", content_type, block, fields | {pages.ORIGIN: origin}, SMALL)
            yield data, len(block), (resource.id, pages.digest(fields))
