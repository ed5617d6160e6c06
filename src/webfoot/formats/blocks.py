"""A file of tables, of which any one is read without the others. Arrow's and Parquet's own files cost more for each.

The blocks follow each other. Then come two numbers for each, its end and its size before compression (0 if it is not
compressed), and last the number of blocks. The reader must know the schema.
"""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pyarrow as pa

_NUMBER = np.dtype("<i8")


def write_blocks(out: Path, tables: Iterable[pa.Table], compressed: bool) -> None:
    places = []
    with out.open("wb") as file:
        for table in tables:
            batches = table.combine_chunks().to_batches() or [pa.RecordBatch.from_pylist([], table.schema)]
            block = batches[0].serialize()
            file.write(pa.compress(block, "zstd") if compressed else block)
            places.append((file.tell(), len(block) * compressed))
        file.write(np.append(places, len(places)).astype(_NUMBER).data)


class BlockFile:
    def __init__(self, path: Path) -> None:
        self._path = path
        with path.open("rb") as file:
            file.seek(-_NUMBER.itemsize, 2)
            (count,) = np.frombuffer(file.read(), _NUMBER).tolist()
            file.seek(-_NUMBER.itemsize * (2 * count + 1), 2)
            self._ends, self._sizes = np.frombuffer(file.read(), _NUMBER)[:-1].reshape(-1, 2).T

    def __len__(self) -> int:
        return len(self._ends)

    def read(self, number: int, schema: pa.Schema) -> pa.Table:
        start = self._ends[number - 1] if number else 0
        with pa.OSFile(str(self._path)) as file:
            file.seek(start)
            block = file.read_buffer(self._ends[number] - start)
        if size := self._sizes[number]:
            block = pa.decompress(block, size, "zstd")
        return pa.Table.from_batches([pa.ipc.read_record_batch(block, schema)])
