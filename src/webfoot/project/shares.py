"""Files of postings, laid out to be read a share of the keys at a time.

A file of postings is sorted by key, and has a power of two of row groups, each for an equal share of all possible
keys. A later job takes one such share from every file, so its memory does not grow with the corpus.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from webfoot.phrases import postings
from webfoot.phrases.groups import in_order

_SHARE_BYTES = 48 << 20
"""Of postings on disk, for one job. It needs some 8 times as much memory."""
_GROUP_ROWS = 4096
_MOST_GROUPS = 256


@dataclass(frozen=True, slots=True)
class Share:
    """Part `index` of the keys, cut into `count` equal ranges."""

    index: int
    count: int

    def read(self, paths: Sequence[Path], columns: Sequence[str] | None = None) -> pa.Table:
        """The postings of this share, from all the files."""
        return pa.concat_tables([self._read(path, columns) for path in paths]).combine_chunks()

    def holds(self, key: int) -> bool:
        return key * self.count >> 64 == self.index

    def _read(self, path: Path, columns: Sequence[str] | None) -> pa.Table:
        with pq.ParquetFile(path) as file:
            groups = file.num_row_groups
            first = self.index * groups // self.count
            table = file.read_row_groups(range(first, first + max(1, groups // self.count)), columns, use_threads=False)
        start, end = _cuts(table, self.count)[self.index : self.index + 2]
        return table.slice(start, end - start) if groups >= self.count else table.take(np.arange(start, end))


def shares(paths: Sequence[Path]) -> list[Share]:
    count = _power_of_two(sum(path.stat().st_size for path in paths) // _SHARE_BYTES + 1)
    return [Share(index, count) for index in range(count)]


def write_postings(out: Path, tables: Iterable[pa.Table]) -> None:
    table = pa.concat_tables([postings.SCHEMA.empty_table(), *tables])
    table = table.take(in_order(np.asarray(table["key"]) >> 32))
    cuts = _cuts(table, min(_power_of_two(len(table) // _GROUP_ROWS + 1), _MOST_GROUPS))
    options = {"compression": "lz4", "use_dictionary": False, "write_statistics": False}
    with out.open("wb") as file, pq.ParquetWriter(file, table.schema, **options) as writer:
        for start, end in pairwise(cuts):
            writer.write_table(table.slice(start, end - start), end - start + 1)


def _cuts(table: pa.Table, count: int) -> list[int]:
    """The rows at which a table that is sorted by key parts into `count` ranges."""
    limits = np.array([(index << 64) // count for index in range(count)], np.uint64)
    return [*np.searchsorted(np.asarray(table["key"]), limits).tolist(), len(table)]


def _power_of_two(least: int) -> int:
    return 1 << (least - 1).bit_length()
