"""Bringing an index in line with a set of documents, from whatever state it was left in.

Each document has a `key`, a hash of all that is indexed of it, and the index itself tells which keys it holds.
tantivy goes on counting a deleted document in its statistics, which would make scores depend on history. So a segment
that holds one is dropped whole, and its other documents are added again.
"""

import hashlib
import json
import shutil
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import tantivy

from webfoot.errors import WebfootError
from webfoot.files import PARTIAL, replacing
from webfoot.lang.analysis import Ints
from webfoot.search.entries import BYTES, FIELDS
from webfoot.search.index import CATALOGUE, SEGMENTS, STORED_TEXTS, file_sizes, read_catalogue, schema

FACTS = ("doc", "id", "url", "site", "title", "date", "lang", "text")
_HEAP = 256_000_000
"""Bytes, shared by the threads."""
_MOST_THREADS = 4

Row = Mapping[str, Any]
"""A document's `FACTS`, its entry and its `key`."""


def key(row: Row) -> int:
    digest = hashlib.sha256()
    for value in row.values():
        digest.update(value if isinstance(value, bytes) else str(value).encode())
        digest.update(b"\0")
    return int.from_bytes(digest.digest()[:8], signed=True)


def update(folder: Path, source: str, wanted: pa.Table, read: Callable[[Ints], Iterable[Row]], threads: int) -> int:
    """Make the index hold just the `wanted` documents (`doc`, `key`, `id`, `lang`), and return how many it added.

    `read` gives the rows of some keys. `source` names the result for `Index.open`.
    """
    keys = wanted["key"].to_numpy()
    try:
        index = _reopened(folder)
        held = _drop_others(index, keys)
        missing = keys[~np.isin(keys, held)]
        with _writer(index, threads) as writer:
            for row in read(missing):
                writer.add_document(_document(row))
    except ValueError as error:  # How tantivy reports any fault, a full disk included.
        raise WebfootError(f"{folder} could not be written: {error}. Check the disk's room, and run again.") from None
    _write_catalogue(folder, source, wanted)
    return len(missing)


def _reopened(folder: Path) -> tantivy.Index:
    """The index as last committed, or an empty one if its files are damaged."""
    segments, catalogue = folder / SEGMENTS, read_catalogue(folder)
    intact = catalogue is None or catalogue[1]["sizes"] == file_sizes(folder)
    for path in (folder / CATALOGUE, *folder.glob(f".{CATALOGUE}.*{PARTIAL}")):
        path.unlink(missing_ok=True)
    if segments.is_dir():
        if intact:
            with suppress(ValueError):
                return _opened(segments)
        shutil.rmtree(segments)
    segments.mkdir(parents=True)
    return _opened(segments)


def _opened(segments: Path) -> tantivy.Index:
    index = tantivy.Index(schema(), str(segments))
    index.config_reader("manual")
    return index


def _drop_others(index: tantivy.Index, wanted: Ints) -> Ints:
    """Drop each segment that holds an unwanted key. Returns the keys that stay."""
    searcher = index.searcher()
    hits = searcher.search(tantivy.Query.all_query(), searcher.num_docs + 1, count=False).hits
    addresses = [address for _, address in hits]
    held = np.array(searcher.fast_field_values("key", addresses), np.int64)
    segment = np.array([address.segment_ord for address in addresses], np.int64)
    dropped = np.isin(segment, segment[~np.isin(held, wanted)])
    if dropped.any():
        with _writer(index, 1) as writer:
            writer.delete_documents_by_query(tantivy.Query.term_set_query(index.schema, "key", held[dropped].tolist()))
    return held[~dropped]


@contextmanager
def _writer(index: tantivy.Index, threads: int) -> Iterator[tantivy.IndexWriter]:
    """All its changes are committed, or none. tantivy's own context manager commits even after an error."""
    writer = index.writer(_HEAP, min(threads, _MOST_THREADS))
    try:
        writer.garbage_collect_files()  # What an interrupted run left may be what fills the disk.
        yield writer
        writer.commit()
    except BaseException:
        with suppress(ValueError):
            writer.wait_merging_threads()  # Frees the lock.
        raise
    writer.wait_merging_threads()


def _document(row: Row) -> tantivy.Document:
    document = tantivy.Document()
    for name in FIELDS:
        for line in row[name].split("\n"):
            document.add_text(name, line)
    for name in STORED_TEXTS:
        if row[name]:
            document.add_bytes(name, row[name].encode())
    for name in BYTES:
        document.add_bytes(name, row[name])
    document.add_integer("doc", row["doc"])
    document.add_integer("key", row["key"])
    if row["site"]:
        document.add_text("site", row["site"])
    if row["date"]:
        document.add_integer("day", row["date"].toordinal())
    return document


def _write_catalogue(folder: Path, source: str, wanted: pa.Table) -> None:
    wanted = wanted.sort_by("doc").combine_chunks()
    langs = dict(sorted(Counter(wanted["lang"].to_pylist()).items()))
    notes = {"source": source, "sizes": file_sizes(folder), "languages": langs}
    columns = {"doc": wanted["doc"], "id": wanted["id"], "rank": pc.rank(wanted["id"], tiebreaker="first")}
    table = pa.table(columns, metadata={"notes": json.dumps(notes)})
    with (
        replacing(folder / CATALOGUE) as partial,
        partial.open("wb") as file,
        pa.ipc.new_file(file, table.schema) as out,
    ):
        out.write_table(table)
