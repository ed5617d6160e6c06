"""The files of terms, laid out to be read from the best term down, as far as the reader goes."""

import heapq
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from webfoot.terminology.scores import MEASURES
from webfoot.terminology.terms import SCHEMA

Row = dict[str, Any]
_Rank = tuple[float, float, int]

LISTED = [name for name in SCHEMA.names if name not in ("docs", "counts", "spans")]
_PACKING = {
    "compression": "zstd",
    "compression_level": 1,
    "use_dictionary": ["pattern", "gender", "reference", "c_value"],
    "column_encoding": dict.fromkeys(("docs.list.element", "counts.list.element"), "BYTE_STREAM_SPLIT"),
}
_AT_ONCE = 64
_LEADERS = 256
_GROUP_ROWS = 32768
_MOST_REMEMBERED = 200_000


def write_ranked(out: Path, tables: Iterable[pa.Table]) -> None:
    """Write tables of terms that are sorted by keyness.

    The leaders of each by any measure have a small row group of their own, which is all that the first pages read.
    """
    measures = list(MEASURES.values())
    with out.open("wb") as file, pq.ParquetWriter(file, SCHEMA, write_statistics=measures, **_PACKING) as writer:
        for table in filter(len, tables):
            leads = np.zeros(len(table), bool)
            for measure in measures:
                leads[np.argpartition(-np.asarray(table[measure]), min(_LEADERS, len(table) - 1))[:_LEADERS]] = True
            for part in filter(len, (table.take(np.flatnonzero(chosen)) for chosen in (leads, ~leads))):
                writer.write_table(part, _GROUP_ROWS)


def ranked(paths: Sequence[Path], column: str, keep: pc.Expression) -> Iterator[Row]:
    """The rows that `keep` accepts, by falling `column`, then keyness.

    A row group is read only when its statistics say that it may hold the next row.
    """
    with ExitStack() as stack:
        queue: list[tuple[_Rank, int, Row | None, Iterator[Row]]] = []
        for file in (stack.enter_context(pq.ParquetFile(path)) for path in paths):
            places = [SCHEMA.get_field_index(name) for name in (column, "keyness")]
            for group, facts in enumerate(map(file.metadata.row_group, range(file.num_row_groups))):
                score, keyness = (facts.column(place).statistics.max for place in places)
                queue.append(((-score, -keyness, -1), len(queue), None, _rows(file, group, column, keep)))
        heapq.heapify(queue)
        while queue:
            _, number, row, rest = heapq.heappop(queue)
            if row:
                yield row
            if row := next(rest, None):
                heapq.heappush(queue, ((-row[column], -row["keyness"], row["term_id"]), number, row, rest))


def once_each(rows: Iterable[Row]) -> Iterator[Row]:
    """The rows, without a second reading of one wording. A verb and its noun are two terms.

    The readings of a wording are merged when they are scored, unless their lemmas begin differently ("Hz" and "hertz")
    and so lie in different partitions.
    """
    seen: set[tuple[str, str, bool]] = set()
    for row in rows:
        if (wording := (row["term"], row["lang"], row["pattern"] == "VERB")) not in seen:
            yield row
            if len(seen) < _MOST_REMEMBERED:
                seen.add(wording)


def _rows(file: pq.ParquetFile, group: int, column: str, keep: pc.Expression) -> Iterator[Row]:
    table: pa.Table = file.read_row_group(group, LISTED, use_threads=False).filter(keep)
    table = table.sort_by([(column, "descending"), ("keyness", "descending"), ("term_id", "ascending")])
    for start in range(0, len(table), _AT_ONCE):
        yield from table.slice(start, _AT_ONCE).to_pylist()
