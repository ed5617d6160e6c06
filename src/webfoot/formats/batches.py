"""A stream of Arrow batches as one Parquet file."""

from collections.abc import Iterable
from typing import IO

import pyarrow as pa
import pyarrow.parquet as pq

_GROUP_BYTES = 32 << 20


def write_parquet(batches: Iterable[pa.RecordBatch], schema: pa.Schema, stream: IO[bytes]) -> None:
    """Memory holds one row group at a time."""
    with pq.ParquetWriter(stream, schema, compression="zstd") as writer:
        group, size = [], 0
        for batch in batches:
            group.append(batch)
            size += batch.nbytes
            if size >= _GROUP_BYTES:
                writer.write_table(pa.Table.from_batches(group))
                group, size = [], 0
        if group:
            writer.write_table(pa.Table.from_batches(group))
