"""Hash partitions of the postings, so that terms are reduced in parallel and in bounded memory.

A file of postings has a power of two of blocks, each for an equal range of all possible keys, and the counts of the
words in one more. A block is an Arrow batch, compressed. A later job takes one range from every file.

There are never more than `_MOST_PARTITIONS` jobs, so each file is opened a bounded number of times. A job whose
partition is too large for memory cuts it into smaller ones in the same way, through temporary files.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path

import numpy as np
import pyarrow as pa

from webfoot.database import SPILL
from webfoot.files import scratch
from webfoot.formats.blocks import BlockFile, write_blocks
from webfoot.lang import frequencies
from webfoot.lang.analysis import bounds_of
from webfoot.lang.batching import batches
from webfoot.lang.groups import in_order
from webfoot.lang.keys import BUCKETS
from webfoot.terminology import postings

SUFFIX = ".blocks"
_PARTITION_BYTES = 16 << 20
"""Of postings on disk, to be held at once. That takes some 12 times as much memory."""
_LEEWAY = 4
"""A partition is cut again only if it is over so many times that size, since cutting costs a third more time."""
_BATCH_ROWS = 2048
_MOST_PARTITIONS = 128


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
        pieces = _parts_for(sum(path.stat().st_size for path in paths)) // self.count
        return replace(self, pieces=pieces if pieces > _LEEWAY else 1)

    def read(self, paths: Sequence[Path], spill: Path | None = None) -> Iterator[pa.Table]:
        """The postings of each piece, from all the files. Temporary ones go inside `spill`, or the system's folder."""
        tables = (_read(path, self) for path in paths)
        if self.pieces == 1:
            yield _joined(tables)
            return
        with scratch(spill, SPILL) as folder:
            spooled = []
            for number, run in enumerate(batches(tables, lambda table: table.nbytes, _PARTITION_BYTES)):
                spooled.append(folder / str(number))
                write_blocks(spooled[-1], _cut(_joined(run), self.split(self.pieces)), compressed=False)
            for piece in range(self.pieces):
                yield _joined(BlockFile(path).read(piece, postings.SCHEMA) for path in spooled)

    def split(self, count: int) -> list["Partition"]:
        return [Partition(self.index * count + index, self.count * count) for index in range(count)]


_ALL = Partition()


def partitions(size: int) -> list[Partition]:
    """The jobs for postings of about `size` bytes."""
    return _ALL.split(min(_parts_for(size), _MOST_PARTITIONS))


def write_postings(out: Path, tables: Iterable[pa.Table], words: pa.Table, compressed: bool) -> None:
    table = _joined(tables)
    count = min(_power_of_two(len(table) // _BATCH_ROWS + 1), _MOST_PARTITIONS)
    write_blocks(out, [*_cut(table, _ALL.split(count)), words], compressed)


def read_words(path: Path) -> pa.Table:
    blocks = BlockFile(path)
    return blocks.read(len(blocks) - 1, frequencies.SCHEMA)


def _cut(table: pa.Table, parts: Sequence[Partition]) -> list[pa.Table]:
    """The rows of each of some partitions that follow each other."""
    least = np.array([(part.index << 64) // part.count for part in parts[1:]], np.uint64)
    place = np.searchsorted(least, np.asarray(table["key"]), "right")
    rows = table.take(in_order(place))
    return [rows[start:end] for start, end in pairwise(bounds_of(np.bincount(place, minlength=len(parts))).tolist())]


def _read(path: Path, partition: Partition) -> pa.Table:
    blocks = BlockFile(path)
    held = len(blocks) - 1
    first = partition.index * held // partition.count
    wanted = range(first, first + max(1, held // partition.count))
    table = pa.concat_tables(blocks.read(number, postings.SCHEMA) for number in wanted)
    if held >= partition.count:
        return table
    return table.filter(np.asarray(table["key"]) // np.uint64((1 << 64) // partition.count) == partition.index)


def _joined(tables: Iterable[pa.Table]) -> pa.Table:
    return pa.concat_tables([postings.SCHEMA.empty_table(), *tables]).combine_chunks()


def _parts_for(size: int) -> int:
    return min(_power_of_two(size // _PARTITION_BYTES + 1), BUCKETS)


def _power_of_two(least: int) -> int:
    return 1 << (least - 1).bit_length()
