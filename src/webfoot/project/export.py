"""The kept documents in the formats of other tools, a shard at a time."""

import json
import logging
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import asdict, dataclass, fields, replace
from itertools import chain
from pathlib import Path
from typing import IO, TypeVar

import pyarrow as pa

from webfoot.corpus.chunks import CHUNK_SIZE, check_size
from webfoot.corpus.document import Document, only_languages
from webfoot.errors import UsageError, WebfootError
from webfoot.formats.batches import write_parquet
from webfoot.formats.compression import format_suffix, open_output
from webfoot.formats.conllu import conllu_parts, to_conllu
from webfoot.formats.prose import punctuated, to_markdown_file, to_text
from webfoot.formats.rows import output_format, printable, write_rows
from webfoot.formats.smart import to_smart
from webfoot.formats.tei import to_tei
from webfoot.formats.tmx import to_tmx
from webfoot.formats.vertical import VerticalPart, to_vertical, vertical_parts
from webfoot.lang.batch import Batch
from webfoot.lang.corpus import by_document
from webfoot.lang.passages import SEPARATOR
from webfoot.project.corpus import tally
from webfoot.project.folder import Folder
from webfoot.project.stages import documents, tokens
from webfoot.project.stored import StoredCorpus, batches
from webfoot.selection import Selection

T = TypeVar("T")

_COLUMNS = ("doc", "id", "url", "site", "title", "author", "date", "lang", "text", "kinds", "metadata")
_SYNONYMS = {"xml": "tei", "vert": "vertical", "vrt": "vertical", "conll-u": "conllu", "text": "txt", "md": "markdown"}
_TAGGED = ("conllu", "vertical")
_WITHOUT_STRUCTURE = ("smart", "txt")

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class _Part:
    """The documents to export."""

    project: Folder
    selection: Selection
    punctuate: bool
    chunk_size: int

    def tables(self) -> Iterator[pa.Table]:
        for shard in documents.shards(self.project):
            table = shard.read([*_COLUMNS, "levels", "langs", "page_starts"], self.selection)
            if wanted := self.selection.langs:
                table = pa.Table.from_pylist([only_languages(row, wanted) for row in table.to_pylist()], table.schema)
            table = table.select(_COLUMNS)
            if self.punctuate:
                texts = pa.array(map(_with_stops, table["text"].to_pylist(), table["kinds"].to_pylist()), pa.string())
                table = table.set_column(_COLUMNS.index("text"), "text", texts)
            yield table

    def documents(self) -> Iterator[Document]:
        for one in documents.kept(self.project, self.selection):
            yield replace(one, text=_with_stops(one.text, one.kinds)) if self.punctuate else one

    def tagged(self, write: Callable[[Batch], Iterable[T]], join: Callable[[list[T]], str]) -> Iterator[str]:
        languages = tokens.languages(self.project)
        for shard in tokens.shards(self.project):
            yield from by_document(write, join, batches(shard, languages, self.selection))


def export(
    project: Folder,
    output: str | os.PathLike[str] | IO[bytes],
    format: str | None,
    punctuate: bool | None,
    chunk_size: int | None,
    translate: str | None,
    selection: Selection,
) -> int:
    """Write the selected documents as `Project.export` describes, and return their number."""
    if translate:
        if punctuate or chunk_size is not None:
            raise UsageError("Pairs of sentences take no added punctuation and no chunk size.")
        return _export_pairs(StoredCorpus(project, selection.with_language(translate)), translate, output, format)
    format = _format(format or (None if chunk_size is None else "chunks"), output)
    if chunk_size is not None and format != "chunks":
        raise UsageError(f"The {format} format has no chunks. Give --format chunks, or leave out the chunk size.")
    check_size(size := CHUNK_SIZE if chunk_size is None else chunk_size)
    if punctuate and format in ("markdown", "chunks"):
        raise UsageError(f"The {format} format keeps the author's text, and takes no added punctuation.")
    if punctuate and format in _TAGGED:
        raise UsageError(f"The {format} format marks where sentences end, and takes no added punctuation.")
    if format == "tmx":
        return _export_pairs(StoredCorpus(project, selection), None, output, format)
    count = _count(project, selection, format)
    part = _Part(project, selection, format in _WITHOUT_STRUCTURE if punctuate is None else punctuate, size)
    with _opened(output) as stream:
        _WRITERS[format](part, stream)
    return count


def _export_pairs(
    corpus: StoredCorpus, target: str | None, output: str | os.PathLike[str] | IO[bytes], format: str | None
) -> int:
    from webfoot.terminology.translation.bitext import SentencePair
    from webfoot.terminology.translation.parallel_text import aligned_sentences

    path = output if isinstance(output, str | os.PathLike) else None
    format = output_format(path, format, tmx="tmx", xml="tmx") or "tmx"
    distinct = {(pair.source, pair.target): pair for pair in aligned_sentences(corpus, target)}.values()
    with _opened(output) as stream:
        if format == "tmx":
            stream.writelines(piece.encode() for piece in to_tmx(map(asdict, distinct)))
        else:
            write_rows(distinct, stream, format, [field.name for field in fields(SentencePair)])
    return len(distinct)


def _opened(output: str | os.PathLike[str] | IO[bytes]) -> AbstractContextManager[IO[bytes]]:
    return open_output(output) if isinstance(output, str | os.PathLike) else nullcontext(output)


def _format(asked: str | None, output: object) -> str:
    suffix = format_suffix(Path(output)) if isinstance(output, str | os.PathLike) else ""
    name = (asked or suffix or "jsonl").lower()
    if (format := _SYNONYMS.get(name, name)) not in (*_WRITERS, "tmx"):
        raise UsageError(
            f'"{name}" is not an export format. Give --format with one of {", ".join(_WRITERS)}, tmx. '
            "For a spreadsheet, use webfoot sql."
        )
    return format


def _count(project: Folder, selection: Selection, format: str) -> int:
    count: int = sum(shard.read(["doc"], selection).num_rows for shard in documents.shards(project))
    if not count:
        raise WebfootError(f"{project.path} has no document to export{' in this selection' if selection else ''}.")
    if format not in _TAGGED:
        return count
    untagged = tokens.untagged(project, selection)
    known = tokens.languages(project)
    tables = (shard.read(["lang", "langs", "tags"], selection) for shard in documents.shards(project))
    count = sum(
        any((given or lang in known) and lang in (selection.langs or own) for lang in own)
        for table in tables
        for own, given in zip(tokens.paragraph_langs(table), table["tags"].is_valid().to_pylist(), strict=True)
    )
    if not count:
        raise WebfootError(
            f"The {format} format needs tags, and there is no model for these documents ({', '.join(untagged)}). "
            "Choose another format, or declare their language with: webfoot corpus --lang L"
        )
    if untagged:
        _log.warning("Documents that no model can tag are left out: %s.", tally(untagged))
    return count


def _with_stops(text: str, kinds: Sequence[str]) -> str:
    paragraphs = zip(kinds, text.split(SEPARATOR), strict=False)
    return SEPARATOR.join([text if kind == "code" else punctuated(text) for kind, text in paragraphs])


def _textual(pieces: Callable[[_Part], Iterable[str]]) -> Callable[[_Part, IO[bytes]], None]:
    def write(part: _Part, stream: IO[bytes]) -> None:
        for piece in pieces(part):
            stream.write(piece.encode())

    return write


def _vertical_parts(batch: Batch) -> Iterator[VerticalPart]:
    rows = batch.lookup(batch.docs, ["id", "url", "title", "date", "lang", "text", "kinds"]).to_pylist()
    return vertical_parts(batch.analysis, [Document(**row) for row in rows])


def _write_jsonl(part: _Part, stream: IO[bytes]) -> None:
    rows = (row for table in part.tables() for row in table.to_pylist())
    write_rows((row | {"metadata": json.loads(row["metadata"] or "{}")} for row in rows), stream, "jsonl")


def _write_chunks(part: _Part, stream: IO[bytes]) -> None:
    chunks = (chunk for one in part.documents() for chunk in one.chunks(part.chunk_size))
    write_rows(map(asdict, chunks), stream, "jsonl")


def _write_parquet(part: _Part, stream: IO[bytes]) -> None:
    tables = part.tables()
    first = next(tables)
    write_parquet((batch for table in chain([first], tables) for batch in table.to_batches()), first.schema, stream)


_WRITERS: dict[str, Callable[[_Part, IO[bytes]], None]] = {
    "tei": _textual(lambda part: to_tei(part.documents(), part.project.path.name)),
    "smart": _textual(lambda part: to_smart(part.documents())),
    "conllu": _textual(lambda part: map(printable, part.tagged(conllu_parts, to_conllu))),
    "vertical": _textual(lambda part: part.tagged(_vertical_parts, to_vertical)),
    "jsonl": _write_jsonl,
    "parquet": _write_parquet,
    "txt": _textual(lambda part: to_text(part.documents(), part.punctuate)),
    "markdown": _textual(lambda part: to_markdown_file(documents.kept_in_markdown(part.project, part.selection))),
    "chunks": _write_chunks,
}
