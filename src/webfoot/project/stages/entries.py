"""The `entries` stage, which turns each shard into terms, and the search index that is fed from it."""

import os
import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, starmap
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
import Stemmer

from webfoot.errors import WebfootError
from webfoot.lang import arrow
from webfoot.lang.analysis import Analysis, Ints, bounds_of
from webfoot.lang.batching import batches
from webfoot.lang.languages import Languages
from webfoot.project.faults import needing_room
from webfoot.project.folder import Folder
from webfoot.project.runner import build, run_jobs
from webfoot.project.stages import tokens
from webfoot.project.stages.tokens import TokenShard
from webfoot.search import entries, writing
from webfoot.search.index import CATALOGUE, SearchIndex
from webfoot.tables import read_table

_LISTED = pa.schema({"doc": pa.int64(), "key": pa.int64(), "id": pa.string(), "lang": pa.string(), "words": pa.int64()})
_SCHEMA = pa.schema([*_LISTED, *entries.SCHEMA])
_MOST_OPEN = 4

_Piece = tuple[TokenShard, Path, list[range]]
"""A shard, its file of entries, and some rows of that."""


@dataclass(frozen=True, slots=True)
class Opened:
    index: SearchIndex
    languages: Languages
    stamps: object
    """Of the files on which the index depends, from before it was found to be up to date."""


_open: dict[Path, Opened] = {}
_open_lock = threading.Lock()


def opened(project: Folder) -> Opened:
    """The up-to-date index. It stays open for later calls, which only look at the files' sizes and times."""
    known = _open.get(project.path)
    return known if known and known.stamps == _stamps(project, known.languages) else update(project)[0]


def update(project: Folder) -> tuple[Opened, int]:
    """Bring the index up to date, and return it with the number of documents that had to be added."""
    project.require()
    languages = tokens.languages(project)
    stamps, shards = _stamps(project, languages), tokens.shards(project)
    files = build(project, "entries", _enter, [(shard, languages, Stemmer.version()) for shard in shards], revision=6)
    folder, source, added = project.index, " ".join(path.name for path in files), 0
    if (index := SearchIndex.open(folder, source)) is None:
        with project.lock(), needing_room(project.path):
            _open.pop(project.path, None)
            listings = [read_table(path, _LISTED.names) for path in files]
            write = partial(_write_parts, project, list(zip(shards, files, strict=True)), list(map(len, listings)))
            added = writing.update(folder, source, pa.concat_tables(listings), write, project.workers.count)
            index = SearchIndex.open(folder, source)
    if index is None:
        raise WebfootError(f"{folder} cannot be read. Delete it and run again.")
    with _open_lock:
        _open[project.path] = result = Opened(index, languages, stamps)
        if len(_open) > _MOST_OPEN:
            del _open[next(iter(_open))]
    return result, added


def _stamps(project: Folder, languages: Languages) -> object:
    named = [project.settings_file, project.manifest, project.index / CATALOGUE]
    try:
        with os.scandir(project.warcs) as listing:
            warcs = [entry for entry in listing if entry.name.endswith(".warc.gz")]
        files: list[os.DirEntry[str] | Path] = [
            *warcs,
            *named,
            *languages.models.values(),
            *languages.grammars.values(),
        ]
        return {os.fspath(file): ((stat := file.stat()).st_ino, stat.st_size, stat.st_mtime_ns) for file in files}
    except FileNotFoundError:
        return object()


def _enter(out: Path, shard: TokenShard, languages: Languages, _stemmer_version: str) -> None:
    documents = shard.documents.read(writing.FACTS)
    with (
        out.open("wb") as file,
        pq.ParquetWriter(file, _SCHEMA, compression="zstd", use_dictionary=False, write_statistics=False) as writer,
    ):
        for places, analysis in _batches(shard, documents, languages):
            facts = documents.take(places).to_pylist()
            lang, titles = facts[0]["lang"], [row["title"] or "" for row in facts]
            analyses = (languages.analyser(lang).analyse(titles), analysis) if analysis else None
            made = entries.entries(lang, titles, [row["text"] for row in facts], analyses)
            rows = [row | entry for row, entry in zip(facts, made, strict=True)]
            listed = [row | {"key": writing.key(row), "words": len(row["stem_hashes"])} for row in rows]
            writer.write_table(pa.Table.from_pylist(listed, _SCHEMA))


def _batches(shard: TokenShard, documents: pa.Table, languages: Languages) -> Iterator[tuple[Ints, Analysis | None]]:
    """The rows of `documents` in batches of one language, each with its analysis if the language has a model."""
    docs, langs = documents["doc"].to_numpy(), documents["lang"].to_numpy()
    done = np.zeros(len(docs), bool)
    for tagged, analysis in shard.read():
        places = np.searchsorted(docs, tagged)
        main = np.flatnonzero(langs[places] == analysis.lang)
        if analysis.lang in languages and len(main):
            yield places[main], arrow.from_arrow(arrow.to_arrow(analysis).take(main))
            done[places[main]] = True
    sizes = pc.utf8_length(documents["text"]).to_pylist()
    for lang in sorted(set(langs[~done])):
        for batch in batches(np.flatnonzero((langs == lang) & ~done).tolist(), sizes.__getitem__):
            yield np.array(batch), None


def _write_parts(
    project: Folder, files: Sequence[tuple[TokenShard, Path]], sizes: Sequence[int], parts: Sequence[Ints]
) -> Iterator[Path]:
    """Have the workers index the parts. These count rows through the files of entries, which have `sizes` rows."""
    folder, bounds = project.index, bounds_of(np.array(sizes))

    def job(rows: Ints) -> list[_Piece]:
        owner = np.searchsorted(bounds, rows, "right") - 1
        return [(*files[int(at)], _runs(rows[owner == at] - bounds[at])) for at in np.unique(owner)]

    jobs = {str(number): job(rows) for number, rows in enumerate(parts)}
    if jobs:
        project.progress("index", 0, len(jobs))
    for done, (_, part) in enumerate(run_jobs(project, folder, partial(_write_part, folder), jobs), 1):
        yield part
        project.progress("index", done, len(jobs))


def _runs(rows: Ints) -> list[range]:
    return [range(run[0], run[-1] + 1) for run in np.split(rows, np.flatnonzero(np.diff(rows) > 1) + 1)]


def _write_part(folder: Path, *pieces: _Piece) -> Path:
    return writing.write_part(folder, chain.from_iterable(starmap(_rows, pieces)))


def _rows(shard: TokenShard, path: Path, runs: Sequence[range]) -> Iterator[writing.Row]:
    """Some entries of a shard, each joined with its document."""
    facts = {row["doc"]: row for row in shard.documents.read(writing.FACTS).to_pylist()}
    table = read_table(path)
    for run in runs:
        for entry in table.slice(run.start, len(run)).to_pylist():
            yield facts[entry["doc"]] | entry
