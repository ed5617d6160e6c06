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
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from webfoot import __version__
from webfoot.errors import WebfootError
from webfoot.files import PARTIAL, partial_name, settle
from webfoot.project.database import SPILL
from webfoot.project.faults import needing_room, obituary, watching
from webfoot.project.folder import Folder

_NAME = re.compile(r"([0-9a-f]{20})\.([0-9a-f]{16})\.(\d+)\.parquet")
_WORTH_A_POOL = 1 << 20
"""With fewer bytes of input than this, starting processes takes longer than the work."""

Job = Sequence[Any]


def build(
    project: Folder, stage: str, function: Callable[..., None], jobs: Iterable[Job], revision: int = 1
) -> list[Path]:
    """Bring `tables/<stage>/` up to date, and return its files in the order of `jobs`.

    For each job that has no file yet, `function(out, *job)` writes one to the path `out`, perhaps in another process
    or on another machine. A map has a job for each shard; a reduce has one job that holds a list of paths.
    All that the result depends on must be in the job: paths of files, plain values, and dataclasses of these.
    Raise `revision` whenever the function comes to write something else. Files of other jobs are removed.
    """
    folder = project.path / "tables" / stage
    keyed = [(_key([stage, __version__, revision, job]), job) for job in jobs]
    done, stale = _survey(folder, {key for key, _ in keyed})
    if stale or any(key not in done for key, _ in keyed):
        with project.lock(), needing_room(project.path):
            folder.mkdir(parents=True, exist_ok=True)
            _sweep(folder)
            done, _ = _survey(folder, {key for key, _ in keyed})  # Another thread may have been here first.
            todo = {key: job for key, job in keyed if key not in done}
            if todo:
                project.progress(stage, 0, len(todo))
            for count, (key, path) in enumerate(_run(project, folder, function, todo), 1):
                done[key] = path
                project.progress(stage, count, len(todo))
            for path in _survey(folder, set(done))[1]:
                path.unlink(missing_ok=True)
    return [done[key] for key, _ in keyed]


def write_table(out: Path, table: pa.Table, row_group_size: int | None = None) -> None:
    with out.open("wb") as file:
        pq.write_table(table, file, row_group_size, compression="zstd")


def read_table(path: Path, columns: Sequence[str] | None = None) -> pa.Table:
    with pq.ParquetFile(path) as file:
        return file.read(columns, use_threads=False)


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


def _run(
    project: Folder, folder: Path, function: Callable[..., None], todo: Mapping[str, Job]
) -> Iterator[tuple[str, Path]]:
    workers = project.workers
    if not workers.cluster and (workers.count == 1 or len(todo) < 2 or _size(todo.values()) < _WORTH_A_POOL):
        yield from ((key, _produce(folder, key, function, job)) for key, job in todo.items())
        return
    left = dict(todo)
    try:
        futures = {workers.submit(_produce, folder, key, function, job): key for key, job in todo.items()}
        for future in as_completed(futures):
            yield futures[future], workers.result(future)
            del left[futures[future]]
    except BrokenExecutor:
        workers.close()
        # A worker died, perhaps for want of memory. One job at a time needs less, and shows which is to blame.
        for key, job in left.items():
            trail = partial_name(folder / key)
            try:
                yield key, workers.result(workers.submit(_produce, folder, key, function, job, trail))
            except BrokenExecutor:
                workers.close()
                raise WebfootError(obituary(folder.name, next(_paths(job), "its input"), trail)) from None
            finally:
                trail.unlink(missing_ok=True)


def _produce(folder: Path, key: str, function: Callable[..., None], job: Job, trail: Path | None = None) -> Path:
    partial = partial_name(folder / key)
    try:
        with watching(folder.name, trail):
            function(partial, *job)
        with partial.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()[:16]
        path = folder / f"{key}.{digest}.{partial.stat().st_size}.parquet"
        settle(partial, path)
        return path
    finally:
        partial.unlink(missing_ok=True)


def _key(value: Any) -> str:
    return hashlib.sha256(repr(_fingerprint(value)).encode(errors="replace")).hexdigest()[:20]


def _fingerprint(value: Any) -> Any:
    """Plain values that stand for `value`, and stay the same when the project is moved or copied."""
    if isinstance(value, Path):
        if name := _NAME.fullmatch(value.name):
            return name[2]
        with value.open("rb") as file:
            # A WARC file only ever grows, and its records have digests: its end tells it from any other.
            if value.name.endswith(".warc.gz"):
                return value.name, file.seek(max(0, value.stat().st_size - 64)), file.read()
            return hashlib.file_digest(file, "sha256").hexdigest()
    if (parts := _parts(value)) is not None:
        return [_fingerprint(part) for part in parts]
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


def _paths(value: Any) -> Iterator[Path]:
    if isinstance(value, Path):
        yield value
    for part in _parts(value) or []:
        yield from _paths(part)


def _size(jobs: Iterable[Job]) -> int:
    return sum(path.stat().st_size for path in set(_paths(list(jobs))))
