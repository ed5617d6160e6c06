"""A project's pages: its WARC files as shards, and the `pages` table that lists them."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

import pyarrow as pa

from webfoot.arguments import several
from webfoot.database import connect, parquet
from webfoot.errors import WebfootError
from webfoot.project.faults import reached
from webfoot.project.folder import Folder
from webfoot.project.manifest import Manifest
from webfoot.project.runner import build
from webfoot.sources import Resource, Skips
from webfoot.sources.archives import read_archive
from webfoot.tables import read_table, write_table

PER_SHARD = 1_000_000
"""A page's `doc` is its shard's number times this, plus its rank in the shard."""
ORIGIN = "Webfoot-Origin"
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
    }
)


@dataclass(frozen=True, slots=True)
class Shard:
    """One WARC file of a project."""

    number: int
    warc: Path
    replaced: frozenset[int] = frozenset()
    skip: frozenset[str] = frozenset()
    """The ids of its pages that `webfoot.toml` says to leave out."""

    def resources(self) -> Iterator[tuple[int, Resource]]:
        """Each page with its `doc`. Damage is passed over: it was named when the pages were listed."""
        with self.warc.open("rb") as file:
            pages = read_archive(file, self.warc.name, Skips(quiet=True))
            for doc, (_, resource) in enumerate(pages, self.number * PER_SHARD):
                if doc not in self.replaced and resource.id not in self.skip:
                    reached(resource.id)
                    yield doc, resource
        reached(None)


def shards(project: Folder, *, empty_ok: bool = False) -> list[Shard]:
    """The project's WARC files in the order of their arrival. A project without any is an error, unless `empty_ok`."""
    project.require()
    present = {path.name for path in project.warcs.glob("*.warc.gz")}
    if not present and not empty_ok:
        raise WebfootError(f"{project.path} has no pages yet. Add some with: webfoot run SOURCE -p {project.path}")
    manifest = Manifest.load(project)
    if not present.issubset(manifest.warcs):
        with project.lock():
            manifest = Manifest.load(project)
            manifest.warcs += sorted(present.difference(manifest.warcs))
            manifest.save(project)
    replaced = defaultdict(set)
    for doc in manifest.replaced:
        replaced[doc // PER_SHARD].add(doc)
    found = [
        Shard(number, project.warcs / name, frozenset(replaced[number]))
        for number, name in enumerate(manifest.warcs)
        if name in present
    ]
    return _with_skips(project, found)


def _with_skips(project: Folder, found: list[Shard]) -> list[Shard]:
    """Tell each shard of its own pages only, so that skipping one more does not redo the other shards."""
    if not (skip := frozenset(map(str, several(project.settings("pages").get("skip", ()))))):
        return found
    return [
        replace(shard, skip=skip.intersection(read_table(listing, ["id"])["id"].to_pylist()))
        for shard, listing in zip(found, listings(project, found), strict=True)
    ]


def listings(project: Folder, of: list[Shard]) -> list[Path]:
    """The files of the `pages` stage, one for each shard. They list the replaced pages too."""
    return build(project, "pages", _list_pages, [(shard.number, shard.warc) for shard in of], revision=2)


def view(project: Folder) -> str:
    """Every page, duplicates included: `doc`, `id`, `url`, `site`, `media_type`, `bytes`."""
    all_shards = shards(project)
    replaced = ", ".join(str(doc) for shard in all_shards for doc in sorted(shard.replaced)) or "-1"
    files = parquet(listings(project, all_shards))
    return f"SELECT doc, id, url, site, media_type, bytes FROM {files} WHERE doc NOT IN ({replaced})"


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
            for position in read_table(listing, ["position"])["position"].slice(doc % PER_SHARD, 1).to_pylist():
                return _read_at(shard.warc, position)
    raise WebfootError(f"{project.path} has no page {key!r}.")


def _read_at(warc: Path, position: int) -> Resource:
    with warc.open("rb") as file:
        file.seek(position)
        found = next(read_archive(file, warc.name, Skips(quiet=True)), None)
    if found is None or found[0].offset != position:  # The reader passes over damage, to another page.
        raise WebfootError(f"{warc} is damaged at byte {position:,}. Restore it, or delete it and add its pages again.")
    return found[1]


def digest(fields: Mapping[str, str]) -> str:
    """Tells a stored page from every other by its record's header fields, given in lower case."""
    identity = (fields.get(name, "") for name in ("warc-target-uri", "warc-payload-digest", "webfoot-row"))
    return hashlib.sha256("\n".join(identity).encode()).hexdigest()[:24]


def _list_pages(out: Path, number: int, warc: Path) -> None:
    rows = []
    with warc.open("rb") as file:
        for rank, (capture, resource) in enumerate(read_archive(file, str(warc), Skips())):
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
                }
            )
    write_table(out, pa.Table.from_pylist(rows, SCHEMA))
