"""The `tokens` stage: each kept document's tokens, tags, lemmas, sentences and phrases, worked out once.

A file has a row for each language of each document, in the columns of `lang.arrow` after `doc`. A row group is one
batch of the analyser, so it has one language, and reads back as one `Analysis`.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from webfoot.database import parquet
from webfoot.errors import UsageError
from webfoot.lang import arrow
from webfoot.lang.analysis import Analysis, Ints
from webfoot.lang.languages import Languages, report_untagged
from webfoot.project.folder import Folder
from webfoot.project.runner import build
from webfoot.project.stages import documents
from webfoot.project.stages.documents import DocumentShard
from webfoot.selection import Selection
from webfoot.tables import ZSTD

SCHEMA = arrow.SCHEMA.insert(0, pa.field("doc", pa.int64()))
_BATCH = 6 << 20
"""Characters. What reads the tokens works once for each distinct word of a batch, so large ones cost it less."""
_RISING = [f"{name}.list.element" for name in ("start", "sentence", "phrase_start")]
_REPEATING = ["lang", *(f"{name}.list.element" for name in arrow.ITEMS if f"{name}.list.element" not in _RISING)]


@dataclass(frozen=True, slots=True)
class TokenShard:
    """The analyses of one shard of documents. It can be part of a job."""

    path: Path
    documents: DocumentShard

    def read(self, selection: Selection | None = None) -> Iterator[tuple[Ints, Analysis]]:
        """Batches of one language, each with the `doc` of its texts, which rises within a language."""
        wanted = self.documents.read(["doc"], selection)["doc"] if selection else None
        with pq.ParquetFile(self.path) as file:
            for group in range(file.num_row_groups):
                rows = file.read_row_group(group, use_threads=False)
                if selection and selection.langs:
                    rows = rows.filter(pc.field("lang").isin(selection.langs))
                if wanted is not None:
                    rows = rows.filter(pc.is_in(rows["doc"], wanted))
                if rows.num_rows:
                    yield rows["doc"].to_numpy(), arrow.from_arrow(rows)


def languages(project: Folder) -> Languages:
    """The shipped languages, and the files that `[languages.CODE]` names as `model` and `grammar`."""
    files: dict[str, dict[str, Path]] = {"model": {}, "grammar": {}}
    for lang, table in project.settings("languages").items():
        place = f"{project.settings_file}, [languages.{lang}]"
        if not isinstance(table, dict) or not all(key in files and isinstance(table[key], str) for key in table):
            raise UsageError(f'{place} must be a table of model = "FILE", grammar = "FILE" or both.')
        for key, name in table.items():
            files[key][lang.lower()] = path = project.path / name
            if not path.is_file():
                raise UsageError(f"{place}: there is no file {path}. A relative path starts at the project's folder.")
    return Languages(files["model"], files["grammar"])


def shards(project: Folder) -> list[TokenShard]:
    """Bring the stage up to date. When that takes any work, warn of the documents that no model could tag."""
    parts, known = documents.shards(project), languages(project)
    before = set(project.tables.glob("tokens/*"))
    paths = build(project, "tokens", _tag, [(part, known) for part in parts], revision=8)
    if not before.issuperset(paths):
        report_untagged(untagged(project))
    return list(map(TokenShard, paths, parts))


def has_run(project: Folder) -> bool:
    return (project.tables / "tokens").is_dir()


def untagged(project: Folder, selection: Selection | None = None) -> dict[str, int]:
    """The number of kept documents that hold each language that has no model."""
    known = languages(project)
    tables = (part.read(["langs", "tags"], selection) for part in documents.shards(project))
    held = (own for table in tables for own in table["langs"].filter(table["tags"].is_null()).to_pylist())
    return dict(Counter(known.untagged(held, selection.langs if selection else ())).most_common())


def paragraph_langs(table: pa.Table) -> list[list[str]]:
    """The `langs` of some documents. One without text is analysed in its `lang`, and so has a row."""
    return [row["langs"] or [row["lang"]] for row in table.select(["lang", "langs"]).to_pylist()]


def view(project: Folder) -> str:
    """A row for each token. `position` counts a document's tokens in one `lang` from 0.

    `start` and `length` are in characters. In a language without a model, words have the tag X.
    """
    stored = f"""
        SELECT doc, lang, unnest(range(len(start)))::INTEGER AS position, unnest(reading) AS reading,
               unnest(start) AS start
        FROM {parquet(shard.path for shard in shards(project))}
    """
    form, tag, lemma = (f"split_part(reading, chr(10), {line})" for line in (1, 2, 3))
    return f"""
        SELECT doc, lang, position, {form} AS form, coalesce(nullif({lemma}, ''), {form}) AS lemma, {tag} AS tag,
               start, length({form})::INTEGER AS length
        FROM ({stored})
    """


def _tag(out: Path, shard: DocumentShard, known: Languages) -> None:
    table = shard.read(["doc", "lang", "langs", "text", "tags"])
    docs = table["doc"].to_numpy().astype(np.int64)
    with (
        out.open("wb") as file,
        pq.ParquetWriter(
            file,
            SCHEMA,
            use_dictionary=_REPEATING,
            column_encoding=dict.fromkeys(_RISING, "DELTA_BINARY_PACKED"),
            dictionary_pagesize_limit=1 << 30,
            write_statistics=["doc", "lang"],
            write_batch_size=1 << 16,
            **ZSTD,
        ) as writer,
    ):
        for rows, analysis in known.analyse(
            table["text"].to_pylist(), paragraph_langs(table), None, _BATCH, table["tags"].to_pylist()
        ):
            writer.write_table(arrow.to_arrow(analysis).add_column(0, "doc", pa.array(docs[rows])), len(rows))
