"""Parquet files of our own, written and read on one thread."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

ZSTD: dict[str, Any] = {"compression": "zstd", "compression_level": 3}
"""For Parquet's writers. It makes text a tenth smaller than level 1 does, and needs no dictionary for repeats."""


def write_table(out: Path, table: pa.Table, row_group_size: int | None = None) -> None:
    with out.open("wb") as file:
        pq.write_table(table, file, row_group_size, use_dictionary=False, **ZSTD)


def read_table(path: Path, columns: Sequence[str] | None = None) -> pa.Table:
    with pq.ParquetFile(path) as file:
        return file.read(columns, use_threads=False)


class KeyedFile:
    """A file whose rows are looked up by one column. That column and the footer are read only once."""

    def __init__(self, path: Path, key: str) -> None:
        with pq.ParquetFile(path) as file:
            self._path, self._footer = path, file.metadata
            self.keys: NDArray[Any] = np.asarray(file.read([key], use_threads=False)[key])
        sizes = [self._footer.row_group(group).num_rows for group in range(self._footer.num_row_groups)]
        self._groups = np.repeat(np.arange(len(sizes)), np.array(sizes, np.int64))

    def rows(self, values: NDArray[Any], columns: Sequence[str]) -> pa.Table:
        """The rows whose key is one of `values`, in the file's order. Only their row groups are decoded."""
        wanted = np.isin(self.keys, values)
        needed = np.bincount(self._groups[wanted], minlength=self._footer.num_row_groups) > 0
        with pq.ParquetFile(self._path, metadata=self._footer) as file:
            table = file.read_row_groups(np.flatnonzero(needed).tolist(), columns, use_threads=False)
        return table.filter(pa.array(wanted[needed[self._groups]]))


def rows_where(path: Path, key: str, values: NDArray[Any], columns: Sequence[str]) -> pa.Table:
    """The rows whose `key` is one of `values`, in the file's order."""
    return KeyedFile(path, key).rows(values, columns)
