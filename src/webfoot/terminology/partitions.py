"""Hash partitions of the postings, so that terms are reduced in parallel and in bounded memory.

A file of postings is sorted by key, and has a power of two of record batches, each for an equal range of all possible
keys. A later job takes one such partition from every file. The files are Arrow's, which finds a batch without parsing a
description of all the others, as Parquet must. The counts of the words come first, as a stream of their own.

There are never more than `_MOST_PARTITIONS` jobs, so each file is opened a bounded number of times. A job whose
partition is too large for memory cuts it into smaller ones in the same way, through temporary files.
"""

import tempfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pyarrow as pa

from webfoot.database import SPILL
from webfoot.lang.batching import batches
from webfoot.lang.groups import in_order
from webfoot.lang.keys import BUCKETS
from webfoot.terminology import postings

SUFFIX = ".arrow"
_PARTITION_BYTES = 16 << 20
"""Of postings on disk, to be held at once. That takes some 12 times as much memory."""
_BATCH_ROWS = 4096
_MOST_PARTITIONS = 256
_ONE_THREAD = pa.ipc.IpcReadOptions(use_threads=False)


@dataclass(frozen=True, slots=True)
class Partition:
    """Part `index` of the keys, cut into `count` equal ranges. It is read in `pieces`."""

    index: int = 0
    count: int = 1
    pieces: int = 1

    def holds(self, key: int) -> bool:
        return key * self.count >> 64 == self.index

    def fitted(self, paths: Sequence[Path]) -> "Partition":
        """The partition, in as many pieces as its share of these files needs."""
        return replace(self, pieces=max(_parts_for(sum(path.stat().st_size for path in paths)) // self.count, 1))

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
                with pa.OSFile(str(spooled[-1]), "wb") as file:
                    _write(file, _joined(run), self.split(self.pieces), None)
            for piece in self.split(self.pieces):
                yield _joined(_read(path, piece, self) for path in spooled)

    def split(self, count: int) -> list["Partition"]:
        return [Partition(self.index * count + index, self.count * count) for index in range(count)]


_ALL = Partition()


def partitions(size: int) -> list[Partition]:
    """The jobs for postings of about `size` bytes."""
    return _ALL.split(min(_parts_for(size), _MOST_PARTITIONS))


def write_postings(out: Path, tables: Iterable[pa.Table], words: pa.Table, compression: str | None) -> None:
    table = _joined(tables)
    parts = _ALL.split(min(_power_of_two(len(table) // _BATCH_ROWS + 1), _MOST_PARTITIONS))
    with pa.OSFile(str(out), "wb") as file:
        with pa.ipc.new_stream(file, words.schema, options=_options(compression)) as stream:
            stream.write_table(words)
        _write(file, table, parts, compression)


def read_words(path: Path) -> pa.Table:
    with pa.OSFile(str(path)) as file:
        return pa.ipc.open_stream(file, options=_ONE_THREAD).read_all()


def _options(compression: str | None) -> pa.ipc.IpcWriteOptions:
    return pa.ipc.IpcWriteOptions(compression=compression, use_threads=False)


def _write(file: pa.OSFile, table: pa.Table, parts: Sequence[Partition], compression: str | None) -> None:
    keys = np.asarray(table["key"])
    order, batch = in_order(keys >> 32), pa.record_batch([column.chunk(0) for column in table.columns], postings.SCHEMA)
    least = np.array([(part.index << 64) // part.count for part in parts], np.uint64)
    with pa.ipc.new_file(file, postings.SCHEMA, options=_options(compression)) as writer:
        for rows in np.split(order, np.searchsorted(keys[order], least[1:])):
            writer.write_batch(batch.take(rows))


def _read(path: Path, partition: Partition, whole: Partition) -> pa.Table:
    """The postings of a partition, from a file that holds the `whole` of which it is part."""
    count = partition.count // whole.count
    with pa.OSFile(str(path)) as file:
        reader = pa.ipc.open_file(file, options=_ONE_THREAD)
        held = reader.num_record_batches
        first = partition.index % count * held // count
        wanted = range(first, first + max(1, held // count))
        table = pa.Table.from_batches(map(reader.get_batch, wanted))
    if held >= count:
        return table
    return table.filter(np.asarray(table["key"]) // np.uint64((1 << 64) // partition.count) == partition.index)


def _joined(tables: Iterable[pa.Table]) -> pa.Table:
    return pa.concat_tables([postings.SCHEMA.empty_table(), *tables]).combine_chunks()


def _parts_for(size: int) -> int:
    return min(_power_of_two(size // _PARTITION_BYTES + 1), BUCKETS)


def _power_of_two(least: int) -> int:
    return 1 << (least - 1).bit_length()
