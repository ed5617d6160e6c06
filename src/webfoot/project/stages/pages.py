"""A project's pages: its WARC files as shards, and the `pages` table that lists them."""

import hashlib
import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import pyarrow as pa

from webfoot.arguments import several
from webfoot.database import connect, parquet
from webfoot.errors import WebfootError
from webfoot.files import replacing
from webfoot.project.faults import reached
from webfoot.project.folder import Folder, ranks_file
from webfoot.project.manifest import Manifest, lies_in
from webfoot.project.runner import build
from webfoot.sources import Resource, Skips
from webfoot.sources.archives import read_archive
from webfoot.tables import read_table, rows_where, write_table
from webfoot.web.warc.reading import Capture

T = TypeVar("T", bound=tuple[Any, ...])

PER_SHARD = 1_000_000
"""A page's `doc` is its shard's number times this, plus its rank in the shard."""
ORIGIN = "Webfoot-Origin"
_FIRST_STRING = re.compile(r'"(?:[^"\\]|\\.)*"')
SCHEMA = pa.schema(
    {
        "doc": pa.int64(),
        "id": pa.string(),
        "url": pa.string(),
        "site": pa.string(),
        "media_type": pa.string(),
        "bytes": pa.int64(),
        "position": pa.int64(),
        "origin": pa.string(),
        "digest": pa.string(),
        "content": pa.string(),
    }
)


@dataclass(frozen=True, slots=True)
class Shard:
    """One WARC file of a project."""

    number: int
    warc: Path
    retired: frozenset[int] = frozenset()
    """The pages that were replaced by a new version, or removed."""
    skip: frozenset[str] = frozenset()
    """The ids of its pages that `webfoot.toml` says to leave out."""

    def resources(self) -> Iterator[tuple[int, Resource]]:
        """Each page with its `doc`. Damage is named in a warning, and passed over."""
        for rank, _, resource in _ranked(self.warc, str(self.warc), Skips(), _read_ranks(self.warc)):
            if (doc := self.number * PER_SHARD + rank) not in self.retired and resource.id not in self.skip:
                reached(resource.id)
                yield doc, resource
        reached(None)


def shards(project: Folder, *, empty_ok: bool = False) -> list[Shard]:
    """The project's WARC files in the order of their arrival. A project without any is an error, unless `empty_ok`."""
    project.require()
    if project.has_unfinished_warc() and not project.is_read_only():
        from webfoot.project.crawling import recover_crawl  # The spider takes long to import.

        recover_crawl(project)
    present = {path.name for path in project.warcs.glob("*.warc.gz")}
    if not present and not empty_ok:
        raise WebfootError(f"{project.path} has no pages yet. Add some with: webfoot run SOURCE -p {project.path}")
    manifest = Manifest.load(project)
    if project.is_read_only():
        manifest.warcs += sorted(present.difference(manifest.warcs))
    elif not present.issubset(manifest.warcs):
        with project.lock():
            manifest = Manifest.load(project)
            manifest.warcs += sorted(present.difference(manifest.warcs))
            manifest.save(project)
    retired = defaultdict(set)
    for doc in (*manifest.replaced, *manifest.removed):
        retired[doc // PER_SHARD].add(doc)
    found = [
        Shard(number, project.warcs / name, frozenset(retired[number]))
        for number, name in enumerate(manifest.warcs)
        if name in present
    ]
    return _with_skips(project, _without_sites(project, found, manifest.removed_sites))


def _without_sites(project: Folder, found: list[Shard], sites: list[str]) -> list[Shard]:
    if not sites:
        return found
    hosts = {part.partition("/")[0] for part in sites}
    tables = (read_table(one, ["doc", "url", "site", "origin"]).to_pydict() for one in listings(project, found))
    gone = (
        [
            doc
            for doc, url, site, origin in zip(*table.values(), strict=True)
            if site in hosts and origin is None and (site in sites or any(lies_in(url, part) for part in sites))
        ]
        for table in tables
    )
    return [replace(shard, retired=shard.retired.union(docs)) for shard, docs in zip(found, gone, strict=True)]


def _with_skips(project: Folder, found: list[Shard]) -> list[Shard]:
    """Tell each shard of its own pages only, so that skipping one more does not redo the other shards."""
    if not (skip := frozenset(map(str, several(project.settings("pages").get("skip", ()))))):
        return found
    return [
        replace(shard, skip=skip.intersection(read_table(listing, ["id"])["id"].to_pylist()))
        for shard, listing in zip(found, listings(project, found), strict=True)
    ]


def listings(project: Folder, of: list[Shard]) -> list[Path]:
    """The files of the `pages` stage, one for each shard. They list the retired pages too."""
    return build(project, "pages", _list_pages, [(shard.number, shard.warc) for shard in of], revision=4)


def view(project: Folder) -> str:
    """Every page, duplicates included: `doc`, `id`, `url`, `site`, `media_type`, `bytes`."""
    all_shards = shards(project)
    retired = ", ".join(str(doc) for shard in all_shards for doc in sorted(shard.retired)) or "-1"
    files = parquet(listings(project, all_shards))
    return f"SELECT doc, id, url, site, media_type, bytes FROM {files} WHERE doc NOT IN ({retired})"


def resources(project: Folder) -> Iterator[Resource]:
    """Stream the project's pages as they were stored, duplicates included."""
    return (resource for shard in shards(project) for _, resource in shard.resources())


def page(project: Folder, key: int | str) -> Resource:
    """One stored page, by its `doc` number, or by its id or URL."""
    doc = key
    if isinstance(key, str):
        with connect() as database:
            query = f"SELECT max(doc) FROM ({view(project)}) WHERE id = $1 OR url = $1"
            doc = database.execute(query, [key]).fetchall()[0][0]
    all_shards = shards(project)
    for shard, listing in zip(all_shards, listings(project, all_shards), strict=True):
        if isinstance(doc, int) and shard.number == doc // PER_SHARD:
            for position in rows_where(listing, "doc", np.array([doc]), ["position"])["position"].to_pylist():
                return _read_at(shard.warc, position)
    raise WebfootError(f"{project.path} has no page {key!r}.")


def _read_at(warc: Path, position: int) -> Resource:
    with warc.open("rb") as file:
        file.seek(position)
        found = next(read_archive(file, warc.name, Skips(quiet=True)), None)
    if found is None or found[0].offset != position:  # The reader passes over damage, to another page.
        raise WebfootError(f"{warc} is damaged at byte {position:,}. Restore it, or delete it and add its pages again.")
    return found[1]


def in_shards(records: Iterator[T], most_pages: int, most_bytes: int) -> Iterator[Iterator[T]]:
    """Cut records, whose second item is their size, into shards. Read each to its end before asking for the next."""

    def shard(first: T) -> Iterator[T]:
        total = 0
        for one in islice(chain([first], records), most_pages):
            yield one
            if (total := total + one[1]) >= most_bytes:
                return

    return map(shard, records)


def digest(fields: Mapping[str, str]) -> str:
    """Tells a stored page from every other by its record's header fields."""
    fields = {name.lower(): value for name, value in fields.items()}
    identity = (fields.get(name, "") for name in ("warc-target-uri", "warc-payload-digest", "webfoot-row"))
    return hashlib.sha256("\n".join(identity).encode()).hexdigest()[:24]


def content_digest(fields: Mapping[str, str]) -> str:
    """Like `digest`, but the same for two pages that differ only in their ids."""
    fields = {name.lower(): value for name, value in fields.items()}
    rest = _FIRST_STRING.sub("", fields.get("webfoot-row", ""), 1)
    return digest({"warc-payload-digest": fields.get("warc-payload-digest", ""), "webfoot-row": rest})


def _ranked(warc: Path, name: str, skips: Skips, ranks: dict[str, int]) -> Iterator[tuple[int, Capture, Resource]]:
    """Each page with its rank. A record that `ranks` does not know yet is added, after all the others."""
    seen: Counter[str] = Counter()
    with warc.open("rb") as file:
        for capture, resource in read_archive(file, name, skips):
            record = " ".join(capture.fields.get("warc-record-id", "").split())
            seen[record] += 1
            yield ranks.setdefault(f"{record} {seen[record]}", len(ranks)), capture, resource


def _read_ranks(warc: Path) -> dict[str, int]:
    """The rank that each record had when the file was first read. So damage to one record renumbers no other."""
    path = ranks_file(warc)
    records = path.read_text("utf-8", "replace").splitlines() if path.exists() else []
    return {record: rank for rank, record in enumerate(records)}


def _list_pages(out: Path, number: int, warc: Path) -> None:
    rows, ranks = [], _read_ranks(warc)
    known = len(ranks)
    for rank, capture, resource in _ranked(warc, str(warc), Skips(), ranks):
        if rank == PER_SHARD:
            raise WebfootError(f"{warc} holds over {PER_SHARD:,} pages. Move it out, and add it as a source.")
        rows.append(
            {
                "doc": number * PER_SHARD + rank,
                "id": resource.id,
                "url": resource.url,
                "site": resource.site,
                "media_type": resource.media_type,
                "bytes": len(resource.content),
                "position": capture.offset,
                "origin": capture.fields.get(ORIGIN.lower()),
                "digest": digest(capture.fields),
                "content": content_digest(capture.fields),
            }
        )
    if len(ranks) > known and os.access(warc.parent, os.W_OK):
        with replacing(ranks_file(warc)) as partial:
            partial.write_text("".join(f"{record}\n" for record in ranks), "utf-8")
    write_table(out, pa.Table.from_pylist(rows, SCHEMA))
