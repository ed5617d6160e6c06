"""The `blocks` stage, which scores the paragraphs of each page.

Its files hold only what finding templates needs. The paragraphs' text would double the size of a project's texts, so it
waits in a second file until the `texts` stage has read it. If that stage must run again, it reads the pages again.
"""

import hashlib
import json
import logging
import posixpath
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
from isal import isal_zlib

from webfoot.corpus import maintext
from webfoot.corpus.document import BATCH_WEIGHT, description, joined, weight
from webfoot.corpus.maintext import ScoredPage, TextSettings
from webfoot.files import partial_name, settle
from webfoot.lang.batching import batches
from webfoot.page import HTML, Page
from webfoot.page.links import count_hyperlinks
from webfoot.page.pagination import page_starts
from webfoot.page.readers import JSON
from webfoot.project.faults import reached
from webfoot.project.folder import Folder
from webfoot.project.runner import build
from webfoot.project.stages import pages
from webfoot.sources import Resource, readable_pages
from webfoot.sources.resource import well_formed
from webfoot.tables import read_table, write_table

_WAITING = ".paragraphs"

FACTS = {
    "doc": pa.int64(),
    "id": pa.string(),
    "url": pa.string(),
    "site": pa.string(),
    "title": pa.string(),
    "author": pa.string(),
    "date": pa.date32(),
    "fetched": pa.timestamp("s", "UTC"),
    "metadata": pa.string(),
    "page_starts": pa.list_(pa.list_(pa.int32())),
    "tags": pa.string(),
    "alternates": pa.list_(pa.string()),
    "media_type": pa.string(),
    "page_bytes": pa.int64(),
    "links": pa.int32(),
    "headings": pa.int32(),
    "tables": pa.int32(),
    "depth": pa.int32(),
}
_OUTLINES = {
    "family": pa.string(),
    "kinds": pa.list_(pa.string()),
    "scores": pa.list_(pa.float64()),
    "lengths": pa.list_(pa.int32()),
    "hashes": pa.list_(pa.int64()),
}
_PARAGRAPHS = pa.schema(
    FACTS | _OUTLINES | {"titled": pa.bool_(), "texts": pa.list_(pa.string()), "levels": pa.list_(pa.int8())}
)

_log = logging.getLogger(__name__)


def files(project: Folder, shards: Sequence[pages.Shard], settings: TextSettings) -> list[Path]:
    """One file for each shard, with the kind, score, length and hash of each paragraph of each page."""
    return build(project, "blocks", _score_shard, [(shard, settings) for shard in shards], revision=11)


def paragraphs(blocks: Path, shard: pages.Shard, settings: TextSettings) -> pa.Table:
    """The rows of the shard's file `blocks`, with the pages' facts and the paragraphs' text."""
    try:
        return read_table(blocks.with_name(pq.read_schema(blocks).metadata[b"paragraphs"].decode()))
    except (FileNotFoundError, pa.ArrowInvalid):
        return _scored(shard, settings)


def discard_paragraphs(blocks: Sequence[Path]) -> None:
    """Remove the text that was waiting beside these files."""
    for folder in {path.parent for path in blocks}:
        for path in folder.glob(f"*{_WAITING}"):
            with suppress(OSError):  # The project may be read-only.
                path.unlink()


def _score_shard(out: Path, shard: pages.Shard, settings: TextSettings) -> None:
    table, unfinished = _scored(shard, settings), partial_name(out)
    # The file is soon removed, so it is packed for speed.
    pq.write_table(table, unfinished, compression="lz4", use_dictionary=False, write_statistics=False)
    with unfinished.open("rb") as file:
        name = hashlib.file_digest(file, "sha256").hexdigest()[:16] + _WAITING
    settle(unfinished, out.with_name(name))
    write_table(out, table.select(["doc", *_OUTLINES]).replace_schema_metadata({"paragraphs": name}))


def _scored(shard: pages.Shard, settings: TextSettings) -> pa.Table:
    rows = []
    for batch in batches(shard.resources(), lambda numbered: weight(numbered[1]), BATCH_WEIGHT):
        rows += _score_batch(batch, settings)
    reached(None)
    return pa.Table.from_pylist(rows, _PARAGRAPHS)


def _score_batch(batch: list[tuple[int, Resource]], settings: TextSettings) -> list[dict[str, Any]]:
    """A page that cannot be read keeps its row, in which `texts` is null."""
    try:
        read = {}
        for doc, resource in batch:
            reached(resource.id)
            if resource.media_type != JSON:
                for _, page in readable_pages([resource], partial(maintext.read, settings=settings)):
                    read[doc] = page
        scored = dict(zip(read, maintext.score(list(read.values()), settings), strict=True))
        return [
            _found_facts(doc, resource, read[doc], scored[doc]) if doc in read else _known_facts(doc, resource)
            for doc, resource in batch
        ]
    except (OSError, MemoryError):
        raise  # The machine is to blame, and the pages may be read next time.
    except Exception as error:
        if len(batch) > 1:
            return [row for one in batch for row in _score_batch([one], settings)]
        _log.warning("%s is left out: reading it failed with %r.", batch[0][1].id, error)
        return [_known_facts(*batch[0])]


def _known_facts(doc: int, resource: Resource) -> dict[str, Any]:
    site = resource.site
    return {
        "doc": doc,
        "id": resource.id,
        "url": resource.url,
        "site": site,
        "fetched": resource.fetched,
        "tags": resource.tags,
        "titled": resource.title is not None,
        "metadata": well_formed(json.dumps(resource.metadata, ensure_ascii=False)) if resource.metadata else None,
        "media_type": resource.media_type,
        "page_bytes": len(resource.content),
        # The pages that may share a template: those of a site or, for loose files, of a folder.
        "family": site or posixpath.dirname(resource.id),
    }


def _found_facts(doc: int, resource: Resource, page: Page, scored: ScoredPage) -> dict[str, Any]:
    known = _known_facts(doc, resource)
    family, paragraphs = known["family"], scored.paragraphs
    return known | {
        **description(resource, page, scored),
        "page_starts": page_starts(page, joined(paragraphs)) if page.whole else [],
        "links": count_hyperlinks(page.document) if page.document else 0,
        "headings": _count(page, "h1", "h2", "h3", "h4", "h5", "h6"),
        "tables": _count(page, "table"),
        "depth": max([node.depth for node in page.nodes], default=0),
        "texts": [paragraph.text for paragraph in paragraphs],
        "kinds": [paragraph.kind for paragraph in paragraphs],
        "levels": [paragraph.level for paragraph in paragraphs],
        "scores": [paragraph.score for paragraph in paragraphs],
        "lengths": [len(paragraph.text) for paragraph in paragraphs],
        "hashes": [_hash(family, paragraph.text) for paragraph in paragraphs] if resource.media_type == HTML else [],
    }


def _count(page: Page, *tags: str) -> int:
    return sum([len(page.document.find_all(tag)) for tag in tags]) if page.document else 0


def _hash(family: str, text: str) -> int:
    """Two checksums of different kinds make 63 bits, in a third of the time of a cryptographic hash."""
    data = f"{family}\n{text}".encode()
    return isal_zlib.crc32(data) << 31 ^ isal_zlib.adler32(data)
