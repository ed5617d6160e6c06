"""The stages from pages to main texts: `blocks` scores each page, `templates` sees whole sites, `texts` decides."""

import hashlib
import json
import logging
import posixpath
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from webfoot.corpus import maintext
from webfoot.corpus.document import BATCH_WEIGHT, description, joined, languages, only_languages, weight
from webfoot.corpus.maintext import Paragraph, ScoredPage, TextSettings
from webfoot.database import connect, copy_to, parquet
from webfoot.lang.batching import batches
from webfoot.lang.identify import UNKNOWN
from webfoot.page import HTML, Page
from webfoot.page.pagination import page_starts
from webfoot.page.readers import JSON
from webfoot.project.faults import reached
from webfoot.project.folder import Folder
from webfoot.project.manifest import Manifest
from webfoot.project.runner import build
from webfoot.project.stages import pages
from webfoot.sources import Resource, readable_pages
from webfoot.sources.resource import UNREADABLE, well_formed
from webfoot.tables import read_table, write_table

NO_TEXT = "no text"
JSON_DATA = "JSON data"
_FEWEST_REPEATS = 3
_SMALLEST_SITE = 5
_ROW_GROUP = 64
"""Few rows, so that a snippet or a concordance line does not unpack a whole shard."""

_FACTS = {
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
_BLOCKS = pa.schema(
    _FACTS
    | {
        "titled": pa.bool_(),
        "family": pa.string(),
        "texts": pa.list_(pa.string()),
        "kinds": pa.list_(pa.string()),
        "levels": pa.list_(pa.int8()),
        "scores": pa.list_(pa.float64()),
        "hashes": pa.list_(pa.int64()),
    }
)
_DECIDED = pa.schema(
    {
        "lang": pa.string(),
        "text": pa.string(),
        "kinds": pa.list_(pa.string()),
        "levels": pa.list_(pa.int8()),
        "langs": pa.list_(pa.string()),
        "text_bytes": pa.int64(),
        "dropped": pa.string(),
    }
)

_log = logging.getLogger(__name__)


def files(project: Folder, settings: TextSettings, only_lang: Sequence[str] = ()) -> list[Path]:
    """One file for each shard, with a row for each of its pages. With `only_lang`, other paragraphs are left out."""
    shards = pages.shards(project)
    pages.listings(project, shards)  # Names any damage, once.
    blocks = build(project, "blocks", _score_shard, [(shard, settings) for shard in shards], revision=8)
    (templates,) = build(project, "templates", _find_templates, [(blocks,)])
    manifest = Manifest.load(project)
    jobs = [
        (path, templates, manifest.languages.get(shard.warc.name), manifest.page_languages.get(shard.warc.name, {}))
        for shard, path in zip(shards, blocks, strict=True)
    ]
    return build(project, "texts", _choose_texts, [(*job, only_lang) for job in jobs], revision=5)


def _score_shard(out: Path, shard: pages.Shard, settings: TextSettings) -> None:
    rows = []
    for batch in batches(shard.resources(), lambda numbered: weight(numbered[1]), BATCH_WEIGHT):
        rows += _score_batch(batch, settings)
    reached(None)
    write_table(out, pa.Table.from_pylist(rows, _BLOCKS))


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
        "links": len(page.links),
        "headings": len(page.document.select("h1, h2, h3, h4, h5, h6")) if page.document else 0,
        "tables": len(page.document.find_all("table")) if page.document else 0,
        "depth": max([node.depth for node in page.nodes], default=0),
        "texts": [paragraph.text for paragraph in paragraphs],
        "kinds": [paragraph.kind for paragraph in paragraphs],
        "levels": [paragraph.level for paragraph in paragraphs],
        "scores": [paragraph.score for paragraph in paragraphs],
        "hashes": [_hash(family, paragraph.text) for paragraph in paragraphs] if resource.media_type == HTML else [],
    }


def _hash(family: str, text: str) -> int:
    return int.from_bytes(hashlib.blake2b(f"{family}\n{text}".encode(), digest_size=8).digest(), signed=True)


def _find_templates(out: Path, blocks: Sequence[Path]) -> None:
    """For each paragraph that repeats, the share of its family's pages that hold it. Copies of a page count once."""
    query = f"""
        WITH pages AS NOT MATERIALIZED (SELECT doc, family, hashes FROM {parquet(blocks)} WHERE len(hashes) > 0),
        originals AS (SELECT min(doc) AS doc, family FROM pages GROUP BY family, hash(hashes)),
        sized AS (SELECT doc, count(*) OVER (PARTITION BY family) AS size FROM originals),
        held AS (SELECT unnest(list_distinct(hashes)) AS hash, size FROM pages JOIN sized USING (doc))
        SELECT hash, round(count(*) / max(size), 2) AS share FROM held WHERE size >= {_SMALLEST_SITE}
        GROUP BY hash HAVING count(*) >= {_FEWEST_REPEATS} AND share > 0 ORDER BY hash
    """
    with connect(out.parent) as database:
        copy_to(database, query, out)


def _choose_texts(
    out: Path, blocks: Path, templates: Path, declared: str | None, by_doc: Mapping[str, str], only_lang: Sequence[str]
) -> None:
    table = read_table(blocks)
    repeated = read_table(templates)
    repeated = repeated.filter(pc.is_in(repeated["hash"], pc.list_flatten(table["hashes"]).combine_chunks()))
    shares = dict(zip(*repeated.to_pydict().values(), strict=True))
    columns = (
        table.select(["doc", "texts", "kinds", "scores", "levels", "hashes", "titled", "media_type"])
        .to_pydict()
        .values()
    )
    rows: list[dict[str, Any]] = []
    for doc, texts, kinds, scores, levels, hashes, titled, media_type in zip(*columns, strict=True):
        if texts is None:
            reason = JSON_DATA if media_type == JSON else UNREADABLE
            rows.append({"lang": UNKNOWN, "text": "", "kinds": [], "langs": [], "levels": [], "dropped": reason})
            continue
        paragraphs = list(map(Paragraph, texts, kinds, scores, levels))
        chosen = maintext.choose(paragraphs, [shares.get(key, 0.0) for key in hashes] or None)
        text, lang = joined(chosen), by_doc.get(str(doc), declared or "auto")
        lang, langs = languages(chosen, None if lang == "auto" else lang)
        rows.append(
            {
                "lang": lang,
                "langs": list(langs),
                "text": text,
                "kinds": [paragraph.kind for paragraph in chosen],
                "levels": [paragraph.level for paragraph in chosen],
                "dropped": None if text or titled else NO_TEXT,
            }
        )
    starts = table["page_starts"].to_pylist()
    rows = [only_languages(row | {"page_starts": own}, only_lang) for row, own in zip(rows, starts, strict=True)]
    rows = [row | {"text_bytes": len(row["text"].encode())} for row in rows]
    decided = pa.Table.from_pylist(rows, _DECIDED.append(table.schema.field("page_starts")))
    result = {name: table[name] for name in _FACTS} | {name: decided[name] for name in decided.column_names}
    write_table(out, pa.table(result), _ROW_GROUP)
