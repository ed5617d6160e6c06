"""The stages of the search index: `entries` cuts each shard into words, and `search-index` merges them."""

import shutil
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
import Stemmer

from webfoot.project.folder import Folder
from webfoot.project.runner import build, head_start, stage_files
from webfoot.project.stages import documents
from webfoot.project.stages.documents import DocumentShard
from webfoot.search import entries
from webfoot.search.writing import write_index
from webfoot.tables import ZSTD, read_table

_REVISION = 11
_FACTS = ("doc", "id", "url", "site", "date", "lang", "author", "metadata")
_BATCH_BYTES = 6 << 20


def update(project: Folder, meanwhile: Callable[[], object] | None = None) -> tuple[Path, list[DocumentShard], int]:
    """Bring the index up to date. Returns its file, the shards that it covers, and how many documents it read anew.

    The merge takes one worker, so `meanwhile` may give the others work.
    """
    shards, before = documents.shards(project), stage_files(project, "entries")
    files = build(project, "entries", _enter, [(shard, Stemmer.version()) for shard in shards], _REVISION)
    merge = project, "search-index", _merge, [(shards, files)], _REVISION, ".index"
    if meanwhile:
        with head_start(*merge):
            meanwhile()
    (path,) = build(*merge)
    if (project.index / "catalogue.arrow").exists():  # The index of version 0.1, and no folder of the user's.
        shutil.rmtree(project.index, ignore_errors=True)
    added = sum(len(read_table(file, ["sizes"])["sizes"].combine_chunks().flatten()) for file in {*files} - before)
    return path, shards, added


def _enter(out: Path, shard: DocumentShard, _stemmer_version: str) -> None:
    table = shard.read(entries.COLUMNS)
    ends = np.cumsum(pc.binary_length(table["text"]).to_numpy())
    with (
        out.open("wb") as file,
        pq.ParquetWriter(file, entries.SCHEMA, use_dictionary=False, write_statistics=False, **ZSTD) as rows,
    ):
        for some in np.split(np.arange(len(table)), np.flatnonzero(np.diff(ends // _BATCH_BYTES)) + 1):
            if len(some):
                rows.write_table(entries.entry(table.slice(some[0], len(some))))


def _merge(out: Path, shards: Sequence[DocumentShard], files: Sequence[Path]) -> None:
    write_index(out, partial(_rows, files), pa.concat_tables(shard.read(_FACTS) for shard in shards))


def _rows(files: Sequence[Path], columns: list[str]) -> Iterator[pa.RecordBatch]:
    for path in files:
        with pq.ParquetFile(path) as file:
            for group in range(file.num_row_groups):
                yield from file.read_row_group(group, columns, use_threads=False).to_batches()
