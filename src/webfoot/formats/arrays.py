"""The file of an index: named arrays that are written piece by piece, and mapped into memory to be read.

The arrays follow each other, each aligned to 64 bytes. Then comes a JSON object that gives the type, offset and length
of each, and last the length of that object in 8 bytes. A table is stored as the bytes of an Arrow stream.
"""

import json
import mmap
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import pairwise
from pathlib import Path
from types import TracebackType
from typing import IO, Any, Self

import numpy as np
import pyarrow as pa
from numpy.typing import DTypeLike, NDArray

_ALIGNMENT = 64
_SORTED_AT_ONCE = 1 << 22
_SAMPLE_STEP = 1 << 10


class ArrayWriter:
    """Use it in a `with` block, at whose end the file is written. Until then, the pieces wait on disk."""

    def __init__(self, path: Path) -> None:
        self._path, self._open = path, ExitStack()
        self._spools: dict[str, tuple[IO[bytes], np.dtype[Any]]] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: TracebackType | None) -> None:
        with self._open:
            if error is None:
                self._finish()

    def append(self, name: str, values: Any, dtype: DTypeLike) -> None:
        """Add values to the end of an array."""
        if name not in self._spools:
            self._spools[name] = self._spool(), np.dtype(dtype)
        self._spools[name][0].write(np.ascontiguousarray(values, dtype).data)

    def add_table(self, name: str, table: pa.Table) -> None:
        sink = pa.BufferOutputStream()
        with pa.ipc.new_stream(sink, table.schema) as stream:
            stream.write_table(table.combine_chunks())
        self.append(name, np.frombuffer(sink.getvalue(), np.uint8), np.uint8)

    def sorter(self) -> "ExternalSort":
        return ExternalSort(self._spool())

    def _spool(self) -> IO[bytes]:
        return self._open.enter_context(tempfile.TemporaryFile(dir=self._path.parent))

    def _finish(self) -> None:
        contents = {}
        with self._path.open("wb") as file:
            for name, (spool, dtype) in self._spools.items():
                file.write(bytes(-file.tell() % _ALIGNMENT))
                contents[name] = dtype.str, spool.tell() // dtype.itemsize, file.tell()
                with spool:
                    spool.seek(0)
                    shutil.copyfileobj(spool, file, 1 << 20)
            footer = json.dumps(contents).encode()
            file.write(footer + len(footer).to_bytes(8, "little"))


class ArrayFile:
    """Reading takes no lock and writes nothing, and only the pages that are used come from disk."""

    def __init__(self, path: Path) -> None:
        with path.open("rb") as file:
            self._bytes = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        size = int.from_bytes(self._bytes[-8:], "little")
        self._contents = json.loads(self._bytes[-8 - size : -8])

    def __getitem__(self, name: str) -> NDArray[Any]:
        dtype, count, offset = self._contents[name]
        array: NDArray[Any] = np.frombuffer(self._bytes, dtype, count, offset)
        return array

    def table(self, name: str) -> pa.Table:
        return pa.ipc.open_stream(pa.py_buffer(self[name])).read_all()


class ExternalSort:
    """Sorts more 64-bit numbers than memory holds. They are given in runs, each of which is in order already."""

    def __init__(self, spool: IO[bytes]) -> None:
        self._spool, self._bounds = spool, [0]
        self._samples: list[NDArray[np.uint64]] = []

    def add(self, run: NDArray[np.uint64]) -> None:
        self._spool.write(run.data)
        self._bounds.append(self._bounds[-1] + len(run))
        self._samples.append(run[::_SAMPLE_STEP].copy())

    def runs(self) -> Iterator[NDArray[np.uint64]]:
        """The runs, as they were added."""
        return (self._read(start, stop) for start, stop in pairwise(self._bounds))

    def merged(self) -> Iterator[NDArray[np.uint64]]:
        """All the numbers in order, in one block or more."""
        nothing, step = np.zeros(0, np.uint64), max(1, _SORTED_AT_ONCE // _SAMPLE_STEP)
        pivots = np.sort(np.concatenate([nothing, *self._samples]))[step::step]
        cuts = [
            (start + np.concatenate([[0], run.searchsorted(pivots), [len(run)]])).tolist()
            for start, run in zip(self._bounds, self.runs(), strict=False)
        ]
        for block in range(len(pivots) + 1):
            yield np.sort(np.concatenate([nothing, *(self._read(*cut[block : block + 2]) for cut in cuts)]))

    def _read(self, start: int, stop: int) -> NDArray[np.uint64]:
        self._spool.seek(8 * start)
        return np.frombuffer(self._spool.read(8 * (stop - start)), np.uint64)
