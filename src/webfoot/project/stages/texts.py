"""The `texts` stage: each page's main text, less its site's template, and its language."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from webfoot.corpus import maintext
from webfoot.corpus.document import joined, languages, only_languages
from webfoot.corpus.maintext import Paragraph, TextSettings
from webfoot.lang.identify import UNKNOWN
from webfoot.page.readers import JSON
from webfoot.project.folder import Folder
from webfoot.project.manifest import Manifest
from webfoot.project.runner import build
from webfoot.project.stages import blocks, pages, templates
from webfoot.sources.resource import UNREADABLE
from webfoot.tables import read_table, write_table

NO_TEXT = "no text"
JSON_DATA = "JSON data"
_ROW_GROUP = 64
"""Few rows, so that a snippet or a concordance line does not unpack a whole shard."""
_DECIDED = pa.schema(
    {
        "lang": pa.string(),
        "text": pa.string(),
        "kinds": pa.list_(pa.string()),
        "levels": pa.list_(pa.int8()),
        "langs": pa.list_(pa.string()),
        "dropped": pa.string(),
    }
)


def files(project: Folder, settings: TextSettings, only_lang: Sequence[str] = ()) -> list[Path]:
    """One file for each shard, with a row for each of its pages. With `only_lang`, other paragraphs are left out."""
    shards = pages.shards(project)
    pages.listings(project, shards)  # Names any damage, once.
    scored = blocks.files(project, shards, settings)
    manifest, jobs = Manifest.load(project), []
    for shard, path, cuts in zip(shards, scored, templates.cuts(project, scored), strict=True):
        declared = manifest.languages.get(shard.warc.name), manifest.page_languages.get(shard.warc.name, {})
        jobs.append((shard, settings, path, cuts, *declared, only_lang))
    texts = build(project, "texts", _choose_texts, jobs, revision=8)
    blocks.discard_paragraphs(scored)
    return texts


def _choose_texts(
    out: Path,
    shard: pages.Shard,
    settings: TextSettings,
    scored: Path,
    cuts: Path,
    declared: str | None,
    by_doc: Mapping[str, str],
    only_lang: Sequence[str],
) -> None:
    table = blocks.paragraphs(scored, shard, settings)
    cut = set(zip(*read_table(cuts).to_pydict().values(), strict=True))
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
        paragraphs = enumerate(zip_longest(map(Paragraph, texts, kinds, scores, levels), hashes))
        chosen = maintext.choose(one for place, (one, key) in paragraphs if (doc, place, key) not in cut)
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
    decided = pa.Table.from_pylist(rows, _DECIDED.append(table.schema.field("page_starts")))
    result = {name: table[name] for name in blocks.FACTS} | {name: decided[name] for name in decided.column_names}
    result["text_bytes"] = pc.binary_length(decided["text"]).cast(pa.int64())
    write_table(out, pa.table(result), _ROW_GROUP)
