"""Bringing an index in line with a set of documents, from whatever state it was left in.

Each document has a `key`, a hash of all that is indexed of it, and the index itself tells which keys it holds.
tantivy goes on counting a deleted document in its statistics, which would make scores depend on history. So a segment
that holds one is dropped whole, and its other documents are added again.

A writer of tantivy merges the segments that it sees, which rewrites a document more often the larger the index is.
So none ever opens the index. Each part is written as an index of its own, by any worker; then its files are moved in,
and its segments are listed in tantivy's `meta.json`.
"""

import hashlib
import json
import math
import shutil
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import compress
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import tantivy

from webfoot.errors import WebfootError
from webfoot.files import PARTIAL, partial_name, replacing
from webfoot.lang.analysis import Ints
from webfoot.search.entries import BYTES, FIELDS
from webfoot.search.index import CATALOGUE, SEGMENTS, STORED_TEXTS, file_sizes, read_catalogue, schema

FACTS = ("doc", "id", "url", "site", "title", "date", "lang", "text")
_META = "meta.json"
_HEAP = 400_000_000
"""Bytes. A part that needs more is written as several segments."""
_PART_WORDS = 12_000_000
_DOCUMENT_WORDS = 20
"""What a document costs besides its words."""
_MOST_SMALL = 8
"""A query visits every segment. When so many have under a quarter of a part's words, they are written again as one."""

Row = Mapping[str, Any]
"""A document's `FACTS`, its entry and its `key`."""
Writer = Callable[[list[Ints]], Iterable[Path]]
"""Given some rows of the wanted documents for each part, gives what `write_part` returns for each, in any order."""


def key(row: Row) -> int:
    digest = hashlib.sha256()
    for value in row.values():
        digest.update(value if isinstance(value, bytes) else str(value).encode())
        digest.update(b"\0")
    return int.from_bytes(digest.digest()[:8], signed=True)


def update(folder: Path, source: str, wanted: pa.Table, write: Writer, workers: int) -> int:
    """Make the index hold just the `wanted` documents, and return how many it added.

    `wanted` has `key`, `doc`, `id`, `lang` and `words`. `source` names the result for `SearchIndex.open`.
    """
    keys, sizes = wanted["key"].to_numpy(), wanted["words"].to_numpy() + _DOCUMENT_WORDS
    with _reported(folder):
        missing = np.flatnonzero(~np.isin(keys, _prune(folder / SEGMENTS, _reopened(folder), keys, sizes)))
    for part in write(_parts(missing, sizes[missing], workers)):
        _adopt(folder / SEGMENTS, part)
    _sweep(folder)
    _write_catalogue(folder, source, wanted)
    return len(missing)


def write_part(folder: Path, rows: Iterable[Row]) -> Path:
    """Index some documents in a new temporary folder inside that of the index."""
    part = partial_name(folder / "part")
    part.mkdir()
    with _reported(folder):
        writer = _opened(part).writer(_HEAP, 1)
        for row in rows:
            writer.add_document(_document(row))
        writer.commit()
        writer.wait_merging_threads()
    return part


@contextmanager
def _reported(folder: Path) -> Iterator[None]:
    try:
        yield
    except ValueError as error:  # How tantivy reports any fault, a full disk included.
        raise WebfootError(f"{folder} could not be written: {error}. Check the disk's room, and run again.") from None


def _reopened(folder: Path) -> tantivy.Index:
    """The index as last listed, or an empty one if its files are damaged."""
    segments, catalogue = folder / SEGMENTS, read_catalogue(folder)
    intact = catalogue is None or catalogue[1]["sizes"] == file_sizes(folder)
    (folder / CATALOGUE).unlink(missing_ok=True)
    _sweep(folder)  # What an interrupted run left may be what fills the disk.
    if segments.is_dir():
        if intact:
            with suppress(ValueError):
                return _opened(segments)
        shutil.rmtree(segments)
    segments.mkdir(parents=True)
    return _opened(segments)


def _sweep(folder: Path) -> None:
    for path in list(folder.rglob(f".*{PARTIAL}")):
        if path.is_dir():
            shutil.rmtree(path, ignore_errors=True)
        else:
            path.unlink(missing_ok=True)


def _opened(segments: Path) -> tantivy.Index:
    index = tantivy.Index(schema(), str(segments))
    index.config_reader("manual")
    return index


def _prune(segments: Path, index: tantivy.Index, keys: Ints, sizes: Ints) -> Ints:
    """Drop each segment that holds an unwanted key, and the small ones if they are many. Returns the keys that stay."""
    searcher, listed = index.searcher(), _meta(segments)["segments"]
    hits = searcher.search(tantivy.Query.all_query(), searcher.num_docs + 1, count=False).hits
    addresses = [address for _, address in hits]
    held = pa.array(searcher.fast_field_values("key", addresses), pa.int64())
    segment = np.array([address.segment_ord for address in addresses], np.int64)
    row = np.asarray(pc.index_in(held, pa.array(keys)).fill_null(-1))
    stays = np.bincount(segment[row < 0], minlength=len(listed)) == 0
    small = stays & (np.bincount(segment, np.append(sizes, 0)[row], len(listed)) < _PART_WORDS / 4)
    if small.sum() >= _MOST_SMALL:
        stays &= ~small
    kept = list(compress(listed, stays))
    _list(segments, kept)
    names = {_stem(one) for one in kept}
    for path in segments.glob("[!.]*"):
        if path.name != _META and path.name.partition(".")[0] not in names:
            with suppress(PermissionError):  # On Windows, a reader holds it. The next update removes it.
                path.unlink()
    return np.compress(stays[segment], held)


def _parts(rows: Ints, sizes: Ints, workers: int) -> list[Ints]:
    """Cut rows into parts of equal size: as many for each worker, unless that would make them small."""
    ends, total = np.cumsum(sizes), int(sizes.sum())
    count = min(workers * math.ceil(total / _PART_WORDS / workers), 3 * total // _PART_WORDS) or 1
    return [part for part in np.split(rows, np.searchsorted(ends, np.arange(1, count) * total / count)) if len(part)]


def _adopt(segments: Path, part: Path) -> None:
    new = _meta(part)["segments"]
    for one in new:
        for path in list(part.glob(f"{_stem(one)}.*")):
            path.replace(segments / path.name)
    _list(segments, _meta(segments)["segments"] + new)


def _meta(segments: Path) -> Any:
    return json.loads((segments / _META).read_bytes())


def _list(segments: Path, listed: list[Any]) -> None:
    with replacing(segments / _META) as partial:
        partial.write_bytes(json.dumps(_meta(segments) | {"segments": listed}).encode())


def _stem(segment: Mapping[str, str]) -> str:
    """How the names of a segment's files begin."""
    return segment["segment_id"].replace("-", "")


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
