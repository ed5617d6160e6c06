"""Reading files of queries, and writing TREC run files."""

import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import IO, Any
from urllib.parse import quote

from webfoot.errors import WebfootError
from webfoot.files import read_text
from webfoot.formats.sheets import SUFFIXES, read_sheet

MAX_QUERIES_BYTES = 64 << 20
_TEXT = ("text", "query", "question", "title")
_ID = ("id", "_id", "qid", "query_id", "query id")
_UNSAFE = re.compile(r"[\s\x00-\x1f\x7f-\x9f\ud800-\udfff]")

_Rows = Iterator[tuple[str, Mapping[str, Any]]]
"""Each with its place, for messages."""


def read_queries(path: str | os.PathLike[str]) -> dict[str, str]:
    """The texts by id, from JSON Lines, a sheet, or a query a line. Queries without ids are numbered from 1."""
    path = Path(path)
    rows = list(_rows(path))
    if not rows:
        raise WebfootError(f"{path} holds no queries.")
    named = any(_first(row, _ID) for _, row in rows)
    queries: dict[str, str] = {}
    for number, (place, row) in enumerate(rows, 1):
        name, text = _first(row, _ID) if named else str(number), _first(row, _TEXT)
        if text is None or not name:
            raise WebfootError(f'{place}: the query has no "{"text" if text is None else "id"}". Give it one.')
        if name in queries:
            raise WebfootError(f'{place}: an earlier query also has the id "{name}". Change one.')
        queries[name] = text
    return queries


def write_run(rankings: Iterable[tuple[str, Iterable[tuple[str, float]]]], stream: IO[bytes]) -> None:
    """Write each query's documents and scores, best first. White space in an id is percent-encoded."""
    for query, ranking in rankings:
        name = _field(query)
        lines = [f"{name} Q0 {_field(doc)} {rank} {score} webfoot\n" for rank, (doc, score) in enumerate(ranking, 1)]
        stream.write("".join(lines).encode())


def _field(name: str) -> str:
    if name.isprintable() and " " not in name:
        return name
    return _UNSAFE.sub(lambda unsafe: quote(unsafe[0], errors="replace"), name)


def _first(row: Mapping[str, Any], names: Iterable[str]) -> str | None:
    value = next((row[name] for name in names if row.get(name) is not None), None)
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return None if value is None else str(value).strip()


def _rows(path: Path) -> _Rows:
    suffix = path.suffix.lower()
    if suffix in SUFFIXES and suffix != ".tsv":
        return _sheet_rows(path)
    lines = enumerate(read_text(path, MAX_QUERIES_BYTES).split("\n"), 1)
    filled = [(f"{path}, line {number}", line.strip()) for number, line in lines if line.strip()]
    if suffix in (".jsonl", ".ndjson", ".json") or (filled and re.match(r'\{\s*"', filled[0][1])):
        return ((place, _json_row(place, line)) for place, line in filled)
    if any(_is_header(line, suffix) for _, line in filled[:5]):
        return _sheet_rows(path)
    cells = [line.split("\t") for _, line in filled]
    if all(len(row) == 2 for row in cells):  # As MS MARCO and Anserini write topics.
        return ((place, {"id": name, "text": text}) for (place, _), (name, text) in zip(filled, cells, strict=True))
    return ((place, {"text": line}) for place, line in filled)


def _is_header(line: str, suffix: str) -> bool:
    names = {cell.strip('" ').lower() for cell in re.split(r"[\t;,|]", line)}
    known = [not names.isdisjoint(_TEXT), not names.isdisjoint(_ID)]
    return any(known) if suffix == ".tsv" else all(known)


def _sheet_rows(path: Path) -> _Rows:
    sheet = read_sheet(path, (*_TEXT, *_ID))
    if not set(_TEXT).intersection(sheet.columns):
        raise WebfootError(f'{path} has no column named "text" or "query". Add a header, such as: id, text')
    return ((row.place, row.cells) for row in sheet.rows)


def _json_row(place: str, line: str) -> Mapping[str, Any]:
    try:
        row = json.loads(line, strict=False)
    except (ValueError, RecursionError):
        row = None
    if not isinstance(row, dict):
        raise WebfootError(f'{place} is not a JSON object. Write a query a line: {{"id": "1", "text": "wind power"}}')
    return {name.strip().lower(): value for name, value in row.items()}
