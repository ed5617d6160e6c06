"""Parquet files of our own, written and read on one thread."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray


def write_table(out: Path, table: pa.Table, row_group_size: int | None = None) -> None:
    with out.open("wb") as file:
        pq.write_table(table, file, row_group_size, compression="zstd")


def read_table(path: Path, columns: Sequence[str] | None = None) -> pa.Table:
    with pq.ParquetFile(path) as file:
        return file.read(columns, use_threads=False)


def rows_where(path: Path, key: str, values: NDArray[Any], columns: Sequence[str]) -> pa.Table:
    """The rows whose `key` is one of `values`, in the file's order. Only their row groups are decoded."""
    with pq.ParquetFile(path) as file:
        wanted = np.isin(np.asarray(file.read([key], use_threads=False)[key]), values)
        sizes = np.array([file.metadata.row_group(group).num_rows for group in range(file.num_row_groups)], np.int64)
        groups = np.repeat(np.arange(len(sizes)), sizes)
        needed = np.bincount(groups[wanted], minlength=len(sizes)) > 0
        table = file.read_row_groups(np.flatnonzero(needed).tolist(), columns, use_threads=False)
        return table.filter(pa.array(wanted[needed[groups]]))
