"""The `documents` table: every page's main text, and whether it is kept."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from webfoot.arguments import several
from webfoot.corpus.document import Document, only_languages, stored_in_markdown
from webfoot.corpus.duplicates import SIMILARITY
from webfoot.corpus.maintext import TextSettings
from webfoot.database import parquet
from webfoot.errors import UsageError
from webfoot.project.folder import Folder
from webfoot.project.runner import build
from webfoot.project.stages import duplicates, pages, texts
from webfoot.selection import Selection, names
from webfoot.sources import Resource
from webfoot.tables import read_table, rows_where, write_table

_VERDICTS = duplicates.SCHEMA.append(pa.field("dropped", pa.string()))


@dataclass(frozen=True, slots=True)
class CorpusSettings:
    """The `[corpus]` table of `webfoot.toml`."""

    keep_duplicates: bool = False
    similarity: float = SIMILARITY
    only_lang: Sequence[str] = ()
    keep_all: bool = False
    keep: Sequence[str] = ()
    drop: Sequence[str] = ()

    def __post_init__(self) -> None:
        if not isinstance(self.similarity, int | float) or not 0.7 <= self.similarity <= 1:
            raise UsageError(f"The similarity must lie between 0.7 and 1, not {self.similarity!r}.")
        for name in ("keep_duplicates", "keep_all"):
            if getattr(self, name) not in (True, False):
                raise UsageError(f"{name} must be true or false, without quotes.")
        names(self.only_lang)
        self.text_settings()

    def text_settings(self) -> TextSettings:
        return TextSettings(self.keep_all, several(self.keep), several(self.drop))

    @classmethod
    def of(cls, project: Folder) -> "CorpusSettings":
        try:
            if unknown := (settings := project.settings("corpus")).keys() - (known := cls.__match_args__):
                raise UsageError(f'There is no setting "{min(unknown)}". There are {", ".join(known)}.')
            return cls(**settings)
        except (TypeError, UsageError) as error:
            raise UsageError(f"{project.settings_file}, [corpus]: {error}") from None


@dataclass(frozen=True, slots=True)
class DocumentShard:
    """The documents of one WARC file. It can be part of a job: a stage on it is redone only if they change."""

    texts: Path
    verdicts: Path

    def read(self, columns: Sequence[str], selection: Selection | None = None) -> pa.Table:
        """The kept documents in the order of `doc`, with any columns of `view` but those about dropping."""
        facts = selection.columns if selection else []
        table = read_table(self.texts, list(dict.fromkeys(["doc", *columns, *facts])))
        table = table.filter(pc.invert(pc.is_in(table["doc"], read_table(self.verdicts, ["doc"])["doc"])))
        if selection:
            table = table.filter(pa.array(selection.keeps(table)))
        return table.select(columns)


def shards(project: Folder) -> list[DocumentShard]:
    """Bring the corpus up to date."""
    settings = CorpusSettings.of(project)
    wanted = Selection.of(only_lang=settings.only_lang)
    files = texts.files(project, settings.text_settings(), wanted.langs)
    repeats = None if settings.keep_duplicates else duplicates.file(project, files, settings.similarity, wanted)
    jobs = [(path, repeats, wanted.langs) for path in files]
    return list(map(DocumentShard, files, build(project, "verdicts", _judge, jobs)))


def view(project: Folder) -> str:
    """Every page as a document. `dropped` gives the reason, and is null for those that are kept."""
    parts = shards(project)
    return f"""
        SELECT doc, id, url, site, title, author, date, lang, text, kinds, verdicts.dropped, duplicate_of,
               duplicate_doc, similarity, metadata::JSON AS metadata, media_type, page_bytes, text_bytes,
               links, headings, tables, depth, fetched, page_starts, langs
        FROM {parquet(part.texts for part in parts)} AS texts
        LEFT JOIN {parquet(part.verdicts for part in parts)} AS verdicts USING (doc)
    """


def mirrors_view(project: Folder) -> str:
    """The sites of which at least 80% of the documents, and two or more, repeat those of one other site."""
    return f"""
        WITH d AS (SELECT doc, site, duplicate_doc FROM ({view(project)})
                   WHERE dropped IS NULL OR duplicate_doc IS NOT NULL),
        sizes AS (SELECT site, count(*) AS documents FROM d GROUP BY site)
        SELECT copy.site, original.site AS mirror_of, any_value(documents) AS documents, count(*) AS copies
        FROM d AS copy JOIN d AS original ON copy.duplicate_doc = original.doc JOIN sizes ON sizes.site = copy.site
        WHERE copy.site <> original.site GROUP BY ALL HAVING copies >= greatest(2, 0.8 * any_value(documents))
        ORDER BY copies DESC, copy.site
    """


def kept(project: Folder, selection: Selection, whole: bool = False) -> Iterator[Document]:
    """Stream the selected documents that are not dropped; unless `whole`, their selected languages alone."""
    columns = [
        "id",
        "url",
        "title",
        "author",
        "date",
        "lang",
        "text",
        "kinds",
        "levels",
        "metadata",
        "fetched",
        "page_starts",
        "tags",
        "langs",
    ]
    for shard in shards(project):
        for row in shard.read(columns, selection).to_pylist():
            row["metadata"] = json.loads(row["metadata"] or "{}")
            yield Document(**only_languages(row, () if whole else selection.langs))


def kept_pages(project: Folder, selection: Selection) -> Iterator[Resource]:
    """Stream the pages behind the documents of `kept`."""
    for stored, shard in zip(pages.shards(project), shards(project), strict=True):
        docs = set(shard.read(["doc"], selection)["doc"].to_pylist())
        yield from (resource for doc, resource in stored.resources() if doc in docs)


def kept_in_markdown(project: Folder, selection: Selection) -> Iterator[Document]:
    """The documents of `kept`, with Markdown as their text."""
    settings = CorpusSettings.of(project).text_settings()
    for stored, resource in zip(kept(project, selection), kept_pages(project, selection), strict=True):
        yield stored_in_markdown(stored, resource, settings)


def _judge(out: Path, path: Path, repeats: Path | None, only_lang: Sequence[str]) -> None:
    """List a shard's dropped documents, each with its reason."""
    table = read_table(path, ["doc", "lang", "dropped"])
    copies: dict[int, dict[str, Any]] = {}
    if repeats:
        found = rows_where(repeats, "doc", table["doc"].to_numpy(), duplicates.SCHEMA.names)
        copies = {row["doc"]: row for row in found.to_pylist()}
    rows = []
    for doc, lang, dropped in zip(*table.to_pydict().values(), strict=True):
        if dropped or (only_lang and lang not in only_lang):
            rows.append({"doc": doc, "dropped": dropped or "other language"})
        elif copy := copies.get(doc):
            rows.append(copy | {"dropped": "duplicate" if copy["similarity"] == 1 else "near duplicate"})
    write_table(out, pa.Table.from_pylist(rows, _VERDICTS))
