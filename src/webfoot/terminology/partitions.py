"""Hash partitions of the postings, so that terms are reduced in parallel and in bounded memory.

A file of postings is sorted by key, and has a power of two of record batches, each for an equal range of all possible
keys. A later job takes one such partition from every file. The files are Arrow's, which finds a batch without parsing a
description of all the others, as Parquet must.

There are never more than `_MOST_PARTITIONS` jobs, so each file is opened a bounded number of times. A job whose
partition is too large for memory cuts it into smaller ones in the same way, through temporary files.
"""

import tempfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from webfoot.database import SPILL
from webfoot.lang.batching import batches
from webfoot.lang.groups import as_bytes, from_bytes, in_order
from webfoot.lang.keys import BUCKETS
from webfoot.terminology import postings

SUFFIX = ".arrow"
_PARTITION_BYTES = 16 << 20
"""Of postings on disk, to be held at once. That takes some 12 times as much memory."""
_BATCH_ROWS = 4096
_MOST_PARTITIONS = 256
_OF_ANY_SIZE = ("lang", "form", "lemma", "words", "occurrences")
_PACKED = pa.schema([*postings.SCHEMA, *((f"{name} sizes", pa.int32()) for name in _OF_ANY_SIZE)])
_BYTE = np.dtype(np.uint8)
_ONE_THREAD = pa.ipc.IpcReadOptions(use_threads=False)


@dataclass(frozen=True, slots=True)
class Partition:
    """Part `index` of the keys, cut into `count` equal ranges. It is read in `pieces`."""

    index: int = 0
    count: int = 1
    pieces: int = 1

    def holds(self, key: int) -> bool:
        return key * self.count >> 64 == self.index

    def read(self, paths: Sequence[Path], spill: Path | None = None) -> Iterator[pa.Table]:
        """The postings of each piece, from all the files. Temporary ones go inside `spill`, or the system's folder."""
        tables = (_read(path, self, _ALL) for path in paths)
        if self.pieces == 1:
            yield _joined(tables)
            return
        with tempfile.TemporaryDirectory(prefix=SPILL, dir=spill, ignore_cleanup_errors=True) as folder:
            spooled = []
            for number, run in enumerate(batches(tables, lambda table: table.nbytes, _PARTITION_BYTES)):
                spooled.append(Path(folder, str(number)))
                _write(spooled[-1], _joined(run), self.split(self.pieces), None)
            for piece in self.split(self.pieces):
                yield _joined(_read(path, piece, self) for path in spooled)

    def split(self, count: int) -> list["Partition"]:
        return [Partition(self.index * count + index, self.count * count) for index in range(count)]


_ALL = Partition()


def partitions(paths: Sequence[Path]) -> list[Partition]:
    pieces = min(_power_of_two(sum(path.stat().st_size for path in paths) // _PARTITION_BYTES + 1), BUCKETS)
    count = min(pieces, _MOST_PARTITIONS)
    return [Partition(index, count, pieces // count) for index in range(count)]


def write_postings(out: Path, tables: Iterable[pa.Table], compression: str = "lz4") -> None:
    table = _joined(tables)
    _write(out, table, _ALL.split(min(_power_of_two(len(table) // _BATCH_ROWS + 1), _MOST_PARTITIONS)), compression)


def _write(out: Path, table: pa.Table, parts: Sequence[Partition], compression: str | None) -> None:
    rows = table.take(in_order(np.asarray(table["key"]) >> 32))
    batch = pa.record_batch([column.chunk(0) for column in rows.columns], postings.SCHEMA)
    least = np.array([(part.index << 64) // part.count for part in parts], np.uint64)
    options = pa.ipc.IpcWriteOptions(compression=compression, use_threads=False)
    with out.open("wb") as file, pa.ipc.new_file(file, _PACKED, options=options) as writer:
        for start, end in pairwise([*np.searchsorted(np.asarray(batch["key"]), least).tolist(), len(batch)]):
            writer.write_batch(_packed(batch.slice(start, end - start)))


def _read(path: Path, partition: Partition, whole: Partition) -> pa.Table:
    """The postings of a partition, from a file that holds the `whole` of which it is part."""
    count = partition.count // whole.count
    with pa.OSFile(str(path)) as file:
        reader = pa.ipc.open_file(file, options=_ONE_THREAD)
        held = reader.num_record_batches
        first = partition.index % count * held // count
        wanted = range(first, first + max(1, held // count))
        table = pa.Table.from_batches(_unpacked(reader.get_batch(number)) for number in wanted)
    if held >= count:
        return table
    return table.filter(np.asarray(table["key"]) // np.uint64((1 << 64) // partition.count) == partition.index)


def _packed(batch: pa.RecordBatch) -> pa.RecordBatch:
    """The batch in a form that compresses better.

    A lemma that is the form is left empty. Hashes that are mostly equal are stored as their difference. Arrow's offsets
    hardly compress, so a column `_OF_ANY_SIZE` has all its bytes in the first row, and their sizes in another.
    The occurrences are laid out byte by byte: all first bytes, then all second ones.
    """
    columns = dict(zip(batch.schema.names, batch.columns, strict=True))
    columns["lemma"] = pc.if_else(pc.equal(batch["lemma"], batch["form"]), "", batch["lemma"])
    columns["headword"] = pc.bit_wise_xor(batch["headword"], batch["spelling"])
    columns["spelling"] = pc.bit_wise_xor(batch["spelling"], batch["key"])
    for name in _OF_ANY_SIZE if len(batch) else ():
        items, columns[f"{name} sizes"] = from_bytes(pa.chunked_array([columns[name]]), _BYTE)
        if name == "occurrences":
            items = items.reshape(-1, postings.OCCURRENCE.itemsize).T.ravel()
        columns[name] = as_bytes(items, len(items) * (np.arange(len(batch)) == 0)).view(batch[name].type)
    return pa.record_batch([columns.get(name, []) for name in _PACKED.names], _PACKED)


def _unpacked(batch: pa.RecordBatch) -> pa.RecordBatch:
    columns = {name: batch[name] for name in postings.SCHEMA.names}
    for name in _OF_ANY_SIZE if len(batch) else ():
        items, _ = from_bytes(pa.chunked_array([batch[name]]), _BYTE)
        if name == "occurrences":
            items = items.reshape(postings.OCCURRENCE.itemsize, -1).T.ravel()
        columns[name] = as_bytes(items, np.asarray(batch[f"{name} sizes"])).view(batch[name].type)
    columns["lemma"] = pc.if_else(pc.equal(columns["lemma"], ""), columns["form"], columns["lemma"])
    columns["spelling"] = pc.bit_wise_xor(batch["spelling"], batch["key"])
    columns["headword"] = pc.bit_wise_xor(batch["headword"], columns["spelling"])
    return pa.record_batch(list(columns.values()), postings.SCHEMA)


def _joined(tables: Iterable[pa.Table]) -> pa.Table:
    return pa.concat_tables([postings.SCHEMA.empty_table(), *tables]).combine_chunks()


def _power_of_two(least: int) -> int:
    return 1 << (least - 1).bit_length()
