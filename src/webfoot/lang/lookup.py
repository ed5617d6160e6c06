"""Looking up the texts and facts of documents by their numbers."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import compress
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from webfoot.lang.analysis import Ints
from webfoot.lang.batch import DOCUMENTS
from webfoot.tables import KeyedFile

_AT_ONCE = 64


class TextFiles:
    """Looks documents up in files that have the columns of `DOCUMENTS`, each for a range of `doc`."""

    def __init__(self, paths: Sequence[Path]) -> None:
        self._paths, self._ranges = paths, np.array(list(map(_docs, paths)), np.int64).reshape(-1, 2)

    def __call__(self, docs: Ints, columns: Sequence[str]) -> pa.Table:
        names = list(dict.fromkeys(["doc", *columns]))
        holders = compress(self._paths, np.diff(np.sort(docs).searchsorted(self._ranges)).ravel())
        found = [_opened(path).rows(docs, names) for path in holders]
        table = pa.concat_tables(found) if found else DOCUMENTS.empty_table()
        return picked(table, docs, columns)

    def each(self, docs: Ints, columns: Sequence[str]) -> Iterator[tuple[int, dict[str, Any]]]:
        """Stream the distinct documents in rising order, a few at a time."""
        distinct = np.unique(docs)
        for start in range(0, len(distinct), _AT_ONCE):
            some = distinct[start : start + _AT_ONCE]
            yield from zip(some.tolist(), self(some, columns).to_pylist(), strict=True)


def picked(table: pa.Table, docs: Ints, columns: Sequence[str]) -> pa.Table:
    """A row of `table` for each of `docs`."""
    return table.select(columns).take(pc.index_in(pa.array(docs, pa.int64()), table["doc"].combine_chunks()))


@lru_cache(maxsize=1 << 16)
def _docs(path: Path) -> tuple[int, int]:
    """The first, and one past the last. No file of texts changes under its name."""
    docs = _opened(path).keys
    return (docs.min(), docs.max() + 1) if len(docs) else (0, 0)


@lru_cache(maxsize=64)
def _opened(path: Path) -> KeyedFile:
    return KeyedFile(path, "doc")
