"""Stages: functions that write one immutable file for each job.

A file is named `KEY.DIGEST.SIZE.parquet`. KEY is a hash of the job's arguments, so a job whose file exists is done.
DIGEST is a hash of the file's bytes, and is all that later stages see of it: when a job is redone and writes the same
bytes, nothing after it is redone. SIZE shows a file that was cut short.
"""

import dataclasses
import hashlib
import re
import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import BrokenExecutor, as_completed
from contextlib import contextmanager, suppress
from functools import cache, partial
from importlib.metadata import version
from itertools import accumulate
from pathlib import Path
from typing import Any, TypeVar

from webfoot import __version__
from webfoot.database import SPILL
from webfoot.errors import WebfootError
from webfoot.files import PARTIAL, partial_name, settle
from webfoot.project.faults import crash_message, needing_room, watching
from webfoot.project.folder import Folder

_NAME = re.compile(r"([0-9a-f]{20})\.([0-9a-f]{16})\.(\d+)\.(?:parquet|arrow|blocks|index)")
_WORTH_A_POOL = 1 << 20
"""With fewer bytes of input than this, starting processes takes longer than the work."""
_LIBRARIES = ("py3langid", "turbohtml", "wordfreq")
"""Their results run through many stages, and may change with their versions. So these are part of every key."""

T = TypeVar("T")
Job = Sequence[Any]
_Known = dict[int, tuple[Any, Any]]
"""By `id`, values with their fingerprints: the jobs of a stage share long lists. Holding a value keeps its `id`."""


def build(
    project: Folder,
    stage: str,
    function: Callable[..., None],
    jobs: Iterable[Job],
    revision: int = 1,
    suffix: str = ".parquet",
    needs: Callable[[], Job] = tuple,
) -> list[Path]:
    """Bring `tables/<stage>/` up to date, and return its files in the order of `jobs`.

    For each job that has no file yet, `function(out, *job)` writes one to the path `out`, perhaps in another process
    or on another machine. A map has a job for each shard; a reduce has one job that holds a list of paths.
    All that the result depends on must be in the job: paths of files, plain values, and dataclasses of these.
    Raise `revision` whenever the function comes to write something else. Files of other jobs are removed.

    `needs` is called only if there is work to do. It gives further arguments, which must follow from the job's.
    """
    folder = project.tables / stage
    keyed = _keyed(stage, jobs, revision)
    keys = {key for key, _ in keyed}
    done, stale = _survey(folder, keys)

    def undone() -> dict[str, Job]:
        further = needs() if keys - done.keys() else ()
        return {key: (key, [*job, *further]) for key, job in keyed if key not in done}

    if (stale or keys - done.keys()) and project.is_read_only():
        if keys - done.keys():
            (spare := project.spare_tables / stage).mkdir(exist_ok=True)
            done |= _survey(spare, keys)[0]
            done |= {key: _produce(spare, function, suffix, *job) for key, job in undone().items()}
    elif stale or keys - done.keys():
        with project.lock(), needing_room(project.path):
            folder.mkdir(parents=True, exist_ok=True)
            _sweep(folder)
            done, _ = _survey(folder, keys)  # Another thread may have been here first.
            if todo := undone():
                project.progress(stage, 0, len(todo))
            produce = partial(_produce, folder, function, suffix)
            for count, (key, path) in enumerate(run_jobs(project, folder, produce, todo), 1):
                done[key] = path
                project.progress(stage, count, len(todo))
            for path in _survey(folder, keys)[1]:
                path.unlink(missing_ok=True)
    return [done[key] for key, _ in keyed]


@contextmanager
def head_start(
    project: Folder, stage: str, function: Callable[..., None], jobs: Sequence[Job], revision: int, suffix: str
) -> Iterator[None]:
    """Have a worker do a reduce while the block runs other stages, so that the same `build` then finds it done.

    If the job fails, that `build` does it again, and tells why.
    """
    folder, workers, ((key, job),) = project.tables / stage, project.workers, _keyed(stage, jobs, revision)
    if workers.count == 1 or project.is_read_only() or _survey(folder, {key})[0] or not _worth_a_pool(jobs):
        yield
        return
    with project.lock():
        folder.mkdir(parents=True, exist_ok=True)
        _sweep(folder)
        future = workers.submit(_produce, folder, function, suffix, key, job)
        yield
        with suppress(Exception):
            workers.result(future)


def drop(project: Folder, stage: str) -> None:
    """Remove the files of a stage that has served. If another process holds the project, they wait for a later call."""
    if (folder := project.tables / stage).exists() and not project.is_read_only():
        with suppress(WebfootError), project.lock():
            shutil.rmtree(folder, ignore_errors=True)


def stage_files(project: Folder, stage: str) -> set[Path]:
    """The files that a stage has now, up to date or not."""
    return set((project.tables / stage).glob("*"))


def _survey(folder: Path, keys: set[str]) -> tuple[dict[str, Path], list[Path]]:
    """The whole files of these keys, and the other files that we wrote."""
    done: dict[str, Path] = {}
    stale = []
    for path in sorted(folder.iterdir()) if folder.is_dir() else []:
        name = _NAME.fullmatch(path.name)
        if name and name[1] in keys and name[1] not in done and path.stat().st_size == int(name[3]):
            done[name[1]] = path
        elif name or path.suffix == PARTIAL:
            stale.append(path)
    return done, stale


def _sweep(folder: Path) -> None:
    """Remove what a killed job left, before it takes the room that this one needs."""
    for path in folder.glob(f".*{PARTIAL}"):
        path.unlink(missing_ok=True)
    for path in folder.glob(f"{SPILL}*"):
        shutil.rmtree(path, ignore_errors=True)


def run_jobs(
    project: Folder, folder: Path, function: Callable[..., T], jobs: Mapping[str, Job]
) -> Iterator[tuple[str, T]]:
    """The name of each job with `function(*job)`, as the workers finish. The stage is named after `folder`."""
    workers, work = project.workers, partial(_watched, folder.name, function)
    if not workers.cluster and (workers.count == 1 or len(jobs) < 2 or not _worth_a_pool(jobs.values())):
        yield from ((name, work(job)) for name, job in jobs.items())
        return
    left = dict(jobs)
    try:
        futures = {workers.submit(work, job): name for name, job in jobs.items()}
        for future in as_completed(futures):
            yield futures[future], workers.result(future)
            del left[futures[future]]
    except BrokenExecutor:
        workers.close()
        # A worker died, perhaps for want of memory. One job at a time needs less, and shows which is to blame.
        for name, job in left.items():
            trail = partial_name(folder / name)
            try:
                yield name, workers.result(workers.submit(work, job, trail))
            except BrokenExecutor:
                workers.close()
                raise WebfootError(crash_message(folder.name, next(_files(job), "its input"), trail)) from None
            finally:
                trail.unlink(missing_ok=True)


def _watched(stage: str, function: Callable[..., T], job: Job, trail: Path | None = None) -> T:
    with watching(stage, trail):
        return function(*job)


def _produce(folder: Path, function: Callable[..., None], suffix: str, key: str, job: Job) -> Path:
    unfinished = partial_name(folder / key)
    try:
        function(unfinished, *job)
        with unfinished.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()[:16]
        path = folder / f"{key}.{digest}.{unfinished.stat().st_size}{suffix}"
        settle(unfinished, path)
        return path
    finally:
        unfinished.unlink(missing_ok=True)


@cache
def _versions() -> str:
    return " ".join([__version__, *map(version, _LIBRARIES)])


def _keyed(stage: str, jobs: Iterable[Job], revision: int) -> list[tuple[str, Job]]:
    known: _Known = {}
    return [(_key([stage, _versions(), revision, job], known), job) for job in jobs]


def _key(value: Any, known: _Known) -> str:
    return hashlib.sha256(repr(_fingerprint(value, known)).encode(errors="replace")).hexdigest()[:20]


def _fingerprint(value: Any, known: _Known) -> Any:
    """Plain values that stand for `value`, and stay the same when the project is moved or copied."""
    if id(value) not in known:
        known[id(value)] = value, _work_out(value, known)
    return known[id(value)][1]


def _work_out(value: Any, known: _Known) -> Any:
    if isinstance(value, Path):
        if name := _NAME.fullmatch(value.name):
            return name[2]
        with value.open("rb") as file:
            # A WARC file only ever grows, and its records have digests: its end tells it from any other.
            if value.name.endswith(".warc.gz"):
                return value.name, file.seek(max(0, value.stat().st_size - 64)), file.read()
            return hashlib.file_digest(file, "sha256").hexdigest()
    if (parts := _parts(value)) is not None:
        return [_fingerprint(part, known) for part in parts]
    if " at 0x" in repr(value) and not isinstance(value, str | bytes):
        raise TypeError(f"A job cannot hold {value!r}: nothing tells when it has changed.")
    return value


def _parts(value: Any) -> list[Any] | None:
    if dataclasses.is_dataclass(value):
        return [getattr(value, field.name) for field in dataclasses.fields(value) if field.compare]
    if isinstance(value, Mapping):
        return list(value.items())
    if isinstance(value, set | frozenset):
        return sorted(value)
    return list(value) if isinstance(value, list | tuple) else None


def _files(value: Any) -> Iterator[Path]:
    if isinstance(value, Path):
        yield value
    for part in _parts(value) or []:
        yield from _files(part)


def _worth_a_pool(jobs: Iterable[Job]) -> bool:
    sizes = (path.stat().st_size for path in _files(list(jobs)))
    return any(total >= _WORTH_A_POOL for total in accumulate(sizes))
