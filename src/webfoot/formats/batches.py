"""Writing Parquet from a stream of Arrow batches or of rows."""

import json
import pickle
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import islice
from typing import IO, Any

import pyarrow as pa
import pyarrow.parquet as pq

from webfoot.errors import WebfootError

_GROUP_BYTES = 32 << 20
_LINES_AT_ONCE = 1000


def write_parquet(batches: Iterable[pa.RecordBatch], schema: pa.Schema, stream: IO[bytes]) -> int:
    """Return the number of rows. Memory holds one row group at a time."""
    count = 0
    with pq.ParquetWriter(stream, schema, compression="zstd") as writer:
        group, size = [], 0
        for batch in batches:
            group.append(batch)
            size, count = size + batch.nbytes, count + len(batch)
            if size >= _GROUP_BYTES:
                writer.write_table(pa.Table.from_batches(group))
                group, size = [], 0
        if group:
            writer.write_table(pa.Table.from_batches(group))
    return count


def write_parquet_rows(
    lines: Iterator[Sequence[Any]], columns: Sequence[str], stream: IO[bytes], as_text: Callable[[Any], str]
) -> None:
    """Write rows, inferring each column's type (text if mixed). Rows are spooled to disk until the types are known."""
    types, count = [pa.null()] * len(columns), 0

    def array(values: Sequence[Any], kind: pa.DataType) -> Any:
        if kind == pa.string():
            values = [value if value is None else as_text(value) for value in values]
        return pa.array(values, kind)

    with tempfile.TemporaryFile() as waiting:
        while some := list(zip(*islice(lines, _LINES_AT_ONCE), strict=True)):
            types, count = list(map(_widened, types, some)), count + 1
            pickle.dump(some, waiting)
        waiting.seek(0)
        schema = pa.schema(zip(columns, types, strict=True))
        batches = (pa.record_batch(list(map(array, pickle.load(waiting), types)), schema=schema) for _ in range(count))
        write_parquet(batches, schema, stream)


def _widened(kind: pa.DataType, values: Sequence[Any]) -> Any:
    try:
        both = [pa.schema({"value": one}) for one in (kind, pa.array(values).type)]
        return pa.unify_schemas(both, promote_options="permissive").types[0]
    except (pa.ArrowException, OverflowError):
        return pa.string()


def with_intervals_as_text(reader: pa.RecordBatchReader) -> pa.RecordBatchReader:
    """No file format has a type for SQL's intervals, so write them as ISO 8601 durations."""
    timed = [index for index, field in enumerate(reader.schema) if "interval" in str(field.type)]
    schema = pa.schema(one.with_type(pa.string()) if n in timed else one for n, one in enumerate(reader.schema))

    def converted(batch: pa.RecordBatch) -> pa.RecordBatch:
        columns = list(batch.columns)
        for index in timed:
            values = map(_durations, columns[index].to_pylist())
            columns[index] = pa.array(
                [v if v is None or isinstance(v, str) else json.dumps(v, default=str) for v in values], pa.string()
            )
        return pa.record_batch(columns, schema=schema)

    return pa.RecordBatchReader.from_batches(schema, map(converted, reader)) if timed else reader


def _durations(value: Any) -> Any:
    """
    >>> _durations([pa.MonthDayNano([0, 0, 4_500_000_000]), pa.MonthDayNano([14, 3, -3_660_000_000_000])])
    ['PT4.5S', 'P14M3DT-1H-1M']
    """
    if isinstance(value, pa.MonthDayNano):
        minutes, seconds = divmod(Decimal(value.nanoseconds) / 10**9, 60)
        day = "".join(f"{n}{unit}" for n, unit in ((value.months, "M"), (value.days, "D")) if n)
        time = "".join(
            f"{n.normalize():f}{unit}" for n, unit in zip((*divmod(minutes, 60), seconds), "HMS", strict=True) if n
        )
        return f"P{day}T{time}".removesuffix("T") if day or time else "PT0S"
    if isinstance(value, dict):
        return {key: _durations(part) for key, part in value.items()}
    return list(map(_durations, value)) if isinstance(value, list | tuple) else value


def as_rows(batches: Iterable[pa.RecordBatch]) -> Iterator[dict[str, Any]]:
    for batch in batches:
        try:
            rows = batch.to_pylist()
        except (OverflowError, ValueError) as error:  # Such as a date after the year 9999.
            raise WebfootError(f"A value cannot be written ({error}). Cast its column with ::VARCHAR.") from None
        yield from rows
