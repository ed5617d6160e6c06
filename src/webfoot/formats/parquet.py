"""Reading a few rows of a Parquet file without decoding the rest."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from webfoot.lang.analysis import Ints, bounds_of
from webfoot.lang.groups import counts_within


def rows_where(path: Path, key: str, values: Ints, columns: Sequence[str]) -> pa.Table:
    """The rows whose `key` is one of `values`, in the file's order."""
    with pq.ParquetFile(path) as file:
        wanted = np.isin(np.asarray(file.read([key], use_threads=False)[key]), values)
        sizes = np.array([file.metadata.row_group(group).num_rows for group in range(file.num_row_groups)], np.int64)
        needed = counts_within(wanted, bounds_of(sizes)) > 0
        table = file.read_row_groups(np.flatnonzero(needed).tolist(), columns, use_threads=False)
        return table.filter(pa.array(wanted[np.repeat(needed, sizes)]))
