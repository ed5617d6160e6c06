"""Reading the files of terms from the best term down, as far as the reader goes."""

import heapq
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from webfoot.phrases.terms import SCHEMA

Row = dict[str, Any]
_Rank = tuple[float, float, int]

_COLUMNS = [name for name in SCHEMA.names if name not in ("docs", "counts", "spans")]
_AT_ONCE = 64


def ranked(paths: Sequence[Path], column: str, keep: pc.Expression) -> Iterator[Row]:
    """The rows that `keep` accepts, by falling `column`, then keyness.

    A row group is read only when its statistics say that it may hold the next row.
    """
    with ExitStack() as stack:
        queue: list[tuple[_Rank, int, Row | None, Iterator[Row]]] = []
        for file in (stack.enter_context(pq.ParquetFile(path)) for path in paths):
            leaves = [file.schema.column(index).path for index in range(len(file.schema))]
            for group in range(file.num_row_groups):
                if (facts := file.metadata.row_group(group)).num_rows:
                    score, keyness = (facts.column(leaves.index(name)).statistics.max for name in (column, "keyness"))
                    queue.append(((-score, -keyness, -1), len(queue), None, _rows(file, group, column, keep)))
        heapq.heapify(queue)
        while queue:
            _, number, row, rest = heapq.heappop(queue)
            if row:
                yield row
            if row := next(rest, None):
                heapq.heappush(queue, ((-row[column], -row["keyness"], row["term_id"]), number, row, rest))


def _rows(file: pq.ParquetFile, group: int, column: str, keep: pc.Expression) -> Iterator[Row]:
    table: pa.Table = file.read_row_group(group, _COLUMNS, use_threads=False).filter(keep)
    table = table.sort_by([(column, "descending"), ("keyness", "descending"), ("term_id", "ascending")])
    for start in range(0, len(table), _AT_ONCE):
        yield from table.slice(start, _AT_ONCE).to_pylist()
