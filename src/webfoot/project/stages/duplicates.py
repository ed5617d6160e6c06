"""The stages that find mirrors: `sketches` maps each shard, and `duplicates` compares them all."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from webfoot.corpus import minhash
from webfoot.corpus.duplicates import buckets, find_duplicates, suspects
from webfoot.database import connect, literal, parquet
from webfoot.page.readers import MEDIA_TYPES, PDF, is_document
from webfoot.project.folder import Folder
from webfoot.project.manifest import Manifest
from webfoot.project.runner import build
from webfoot.selection import Selection
from webfoot.tables import KeyedFile, read_table, write_table

SCHEMA: pa.Schema = pa.schema(
    {"doc": pa.int64(), "duplicate_doc": pa.int64(), "duplicate_of": pa.string(), "similarity": pa.float64()}
)
_COMPARED = ["doc", "text", "title", "dropped"]
_ROW_GROUP = 1024
"""Each shard reads only its own rows."""


def file(project: Folder, texts: Sequence[Path], similarity: float, wanted: Selection) -> Path:
    """One row for each `wanted` document that repeats a kept one. No other can be the copy that is kept."""
    sketches = build(project, "sketches", _sketch_shard, [(path,) for path in texts], revision=3)
    manifest = Manifest.load(project)
    job = texts, sketches, similarity, wanted, sorted({*manifest.left, *manifest.vanished})
    return build(project, "duplicates", _compare, [job], revision=4)[0]


def _contents(table: pa.Table) -> Iterator[tuple[int, str]]:
    """Each document that has something to compare: its text, or else its title."""
    for doc, text, title, dropped in zip(*table.to_pydict().values(), strict=True):
        if dropped is None:
            yield doc, text or title


def _sketch_shard(out: Path, texts: Path) -> None:
    found = _contents(read_table(texts, _COMPARED))
    sketches = {doc: minhash.sketch(minhash.shingles(text)).astype("<u2").tobytes() for doc, text in found}
    columns = {"doc": pa.array(sketches.keys(), pa.int64()), "sketch": pa.array(sketches.values(), pa.binary())}
    write_table(out, pa.table(columns))


def _compare(
    out: Path,
    texts: Sequence[Path],
    sketch_files: Sequence[Path],
    similarity: float,
    wanted: Selection,
    missing: Sequence[int],
) -> None:
    with connect(out.parent) as database:
        # The copy to keep is still in its source. Then it is not converted, least of all from PDF, whose paragraphs
        # are guessed. Then it is on the largest site, and has the shortest id. Nothing here depends on the order of
        # arrival, and the pages of a mirror all yield to the same site.
        database.register("missing", pa.table({"doc": pa.array(missing, pa.int64())}))
        converted = ", ".join(literal(name) for name in MEDIA_TYPES if is_document(name))
        query = f"""
            SELECT doc, id, row_number() OVER (
                ORDER BY doc IN (FROM missing), media_type IN ({converted}), media_type = {literal(PDF)},
                         size DESC, length(site), site, length(id), id, doc
            ) AS rank
            FROM (SELECT doc, id, site, media_type, count(site) OVER (PARTITION BY site) AS size
                  FROM {parquet(texts)} WHERE dropped IS NULL AND {wanted.where()})
            ORDER BY doc
        """
        documents: pa.Table = database.sql(query).to_arrow_table()
    docs = documents["doc"].to_numpy()
    sketches = _load_sketches(sketch_files, docs)
    shared = buckets(sketches)
    with _shingles_on_disk(texts, docs[suspects(shared)], out.parent) as shelf:
        found = find_duplicates(
            sketches, shared, documents["rank"].to_numpy(), lambda row: shelf[docs[row]], similarity
        )
        rows = [
            (docs[one.row], docs[one.original], documents["id"][one.original].as_py(), one.similarity) for one in found
        ]
    table = pa.Table.from_pylist([dict(zip(SCHEMA.names, row, strict=True)) for row in sorted(rows)], SCHEMA)
    write_table(out, table, _ROW_GROUP)


def _load_sketches(files: Sequence[Path], docs: NDArray[Any]) -> NDArray[np.uint16]:
    sketches, filled = np.empty((len(docs), minhash.HASHES), np.uint16), 0
    for path in files:
        table = read_table(path)
        part = np.frombuffer(b"".join(table["sketch"].to_pylist()), "<u2").reshape(-1, minhash.HASHES)
        own = table["doc"].to_numpy()
        part = part[np.isin(own, docs[filled : filled + len(own)])]  # Against all of `docs`, it would be quadratic.
        sketches[filled : filled + len(part)] = part
        filled += len(part)
    return sketches


class _Shelf:
    """Sets of shingles in a temporary file, by `doc`: a corpus may be all mirrors, and memory must not hold it."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._places: dict[int, tuple[int, int]] = {}

    def __setitem__(self, doc: int, hashes: minhash.Hashes) -> None:
        self._places[doc] = self._file.tell(), self._file.write(hashes.tobytes())

    def __getitem__(self, doc: int) -> minhash.Hashes:
        start, size = self._places[doc]
        self._file.seek(start)
        return np.frombuffer(self._file.read(size), np.uint64)


@contextmanager
def _shingles_on_disk(texts: Sequence[Path], wanted: NDArray[Any], folder: Path) -> Iterator[_Shelf]:
    with tempfile.TemporaryFile(dir=folder) as file:
        shelf, docs = _Shelf(file), set(wanted.tolist())
        for path in texts if docs else ():
            shard = KeyedFile(path, "doc")
            own = np.array([doc for doc in shard.keys.tolist() if doc in docs], np.int64)
            for doc, content in _contents(shard.rows(own, _COMPARED)):
                shelf[doc] = minhash.shingle_set(content)
        yield shelf
