"""Analysed documents in batches, wherever they come from: what terms, concordances and trends are computed on."""

import os
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, Protocol, TypeGuard, TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from webfoot.formats.parquet import rows_where
from webfoot.lang.analysis import Ints
from webfoot.lang.batch import DOCUMENTS, Batch
from webfoot.lang.languages import Languages
from webfoot.parallel import map_in_order
from webfoot.project.folder import Folder
from webfoot.project.stages import tokens
from webfoot.selection import Selection

T = TypeVar("T")

_AT_ONCE = 64


class Corpus(Protocol):
    @property
    def languages(self) -> Languages: ...

    def map(self, function: Callable[[Batch], T]) -> Iterator[T]:
        """The result of a picklable function for each batch, in order."""


@dataclass(frozen=True, slots=True)
class Stored:
    """The kept documents of a project, or a selection of them."""

    project: Folder
    selection: Selection | None = None

    @classmethod
    def beside(cls, project: Folder, path: str | os.PathLike[str], selection: Selection | None = None) -> "Stored":
        """The project in `path`, worked on as `project` is."""
        workers = project.workers
        other = Folder(path, workers=workers.count, cluster=workers.cluster, progress=project.progress)
        return cls(path if isinstance(path, Folder) else other, selection)

    @property
    def languages(self) -> Languages:
        return tokens.languages(self.project)

    def map(self, function: Callable[[Batch], T]) -> Iterator[T]:
        work = partial(_map_shard, function, self.languages, self.selection)
        return map_in_order(work, tokens.shards(self.project), self.project.workers.count)


def _map_shard(
    function: Callable[[Batch], T], languages: Languages, selection: Selection | None, shard: tokens.TokenShard
) -> Iterator[T]:
    return map(function, batches(shard, languages, selection))


def is_whole_project(corpus: Corpus) -> TypeGuard[Stored]:
    """Whether what is counted in the corpus is worth keeping, as a stage."""
    return isinstance(corpus, Stored) and not corpus.selection


@contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="webfoot-", ignore_cleanup_errors=True) as folder:
        yield Path(folder)


def batches(shard: tokens.TokenShard, languages: Languages, selection: Selection | None = None) -> Iterator[Batch]:
    lookup = Texts([shard.documents.texts])
    return (Batch(docs, analysis, lookup, languages) for docs, analysis in shard.read(selection))


class Texts:
    """Looks documents up in files that have the columns of `DOCUMENTS`, each for a range of `doc`."""

    def __init__(self, paths: Sequence[Path]) -> None:
        self._docs = {path: _docs(path) for path in paths}

    def __call__(self, docs: Ints, columns: Sequence[str]) -> pa.Table:
        names = list(dict.fromkeys(["doc", *columns]))
        holders = (path for path, (first, last) in self._docs.items() if np.any((first <= docs) & (docs <= last)))
        found = [rows_where(path, "doc", docs, names) for path in holders]
        table = pa.concat_tables(found) if found else DOCUMENTS.empty_table()
        return picked(table, docs, columns)

    def each(self, docs: Ints, columns: Sequence[str]) -> Iterator[tuple[int, dict[str, Any]]]:
        """Stream the distinct documents in rising order, a few at a time."""
        distinct = np.unique(docs)
        for start in range(0, len(distinct), _AT_ONCE):
            some = distinct[start : start + _AT_ONCE]
            yield from zip(some.tolist(), self(some, columns).to_pylist(), strict=True)


def picked(table: pa.Table, docs: Ints, columns: Sequence[str]) -> pa.Table:
    """A row of `table` for each of `docs`."""
    return table.select(columns).take(pc.index_in(pa.array(docs, pa.int64()), table["doc"].combine_chunks()))


@lru_cache(maxsize=1 << 16)
def _docs(path: Path) -> tuple[int, int]:
    """The first and the last. No file of texts changes under its name."""
    with pq.ParquetFile(path) as file:
        docs = np.asarray(file.read(["doc"], use_threads=False)["doc"])
    return (docs.min(), docs.max()) if len(docs) else (0, -1)
