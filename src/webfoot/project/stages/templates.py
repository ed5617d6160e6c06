"""The stages that see whole sites: `templates` finds the paragraphs that repeat, and `cuts` those that a page loses."""

from collections.abc import Sequence
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from webfoot.corpus.templates import Outline, template_places
from webfoot.database import connect, copy_to, parquet
from webfoot.project.folder import Folder
from webfoot.project.runner import build
from webfoot.tables import read_table, write_table

_FEWEST_REPEATS = 3
_SMALLEST_SITE = 5
_CUTS = pa.schema({"doc": pa.int64(), "place": pa.int32(), "hash": pa.int64()})


def cuts(project: Folder, blocks: Sequence[Path]) -> list[Path]:
    """For each shard, the paragraphs that pass for main text but belong to their site's template.

    New pages change the shares of a whole site, but the cuts of few shards. Only those have their texts made again.
    """
    (templates,) = build(project, "templates", _find_templates, [(blocks,)])
    return build(project, "cuts", _find_cuts, [(path, templates) for path in blocks])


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


def _find_cuts(out: Path, blocks: Path, templates: Path) -> None:
    table, repeated = read_table(blocks), read_table(templates)
    repeated = repeated.filter(pc.is_in(repeated["hash"], pc.list_flatten(table["hashes"]).combine_chunks()))
    shares = dict(zip(*repeated.to_pydict().values(), strict=True))
    rows = []
    columns = table.select(["doc", "hashes", "kinds", "scores", "lengths"]).to_pydict().values()
    for doc, hashes, *outlines in zip(*columns, strict=True):
        if hashes and not shares.keys().isdisjoint(hashes):
            places = template_places(list(map(Outline, *outlines)), [shares.get(key, 0.0) for key in hashes])
            rows += [{"doc": doc, "place": place, "hash": hashes[place]} for place in sorted(places)]
    write_table(out, pa.Table.from_pylist(rows, _CUTS))
