"""Reading lists of terms: plain text with a term per line, a sheet, JSON Lines or TBX."""

import json
import os
from pathlib import Path
from xml.etree import ElementTree

from webfoot.errors import WebfootError
from webfoot.files import read_text
from webfoot.formats import sheets

_HEADERS = ("term", "terms", "terme", "termes", "begriff", "término", "termine")
_LARGEST = 64 << 20


def read_glossary(path: str | os.PathLike[str]) -> list[str]:
    """The terms of a file. Of a sheet, those of the column named "term", or of its only column."""
    path = Path(path)
    suffix = path.suffix.lower()
    if suffix in sheets.SUFFIXES:
        return _from_sheet(path)
    if suffix in (".tbx", ".xml"):
        return _from_tbx(path)
    lines = [(number, line.strip()) for number, line in enumerate(read_text(path, _LARGEST).split("\n"), 1)]
    if any(set(line) == {"─"} for _, line in lines[:5]):
        raise WebfootError(f"{path} is a table drawn for reading. Write the terms as CSV, xlsx, JSON Lines or TBX.")
    return [_from_json(path, number, line) if line.startswith("{") else line for number, line in lines if line]


def _from_sheet(path: Path) -> list[str]:
    sheet = sheets.read_sheet(path, _HEADERS)
    named = [name for name in sheet.columns if name in _HEADERS]
    if not named and len(sheet.columns) > 1:
        raise WebfootError(f'{path} has several columns, and none named "term". Give that header to the terms.')
    column = (named or sheet.columns)[0]
    found = [str(row.cells[column]) for row in sheet.rows if column in row.cells]
    return found if named else [column, *found]


def _from_json(path: Path, number: int, line: str) -> str:
    try:
        return str(json.loads(line)["term"])
    except (ValueError, KeyError, RecursionError):
        raise WebfootError(f'{path}, line {number} is not a JSON object with a "term". Correct or remove it.') from None


def _from_tbx(path: Path) -> list[str]:
    if path.stat().st_size > _LARGEST:
        raise WebfootError(f"{path} is larger than the limit of {_LARGEST >> 20} MB for a list of terms.")
    try:
        return ["".join(term.itertext()) for term in ElementTree.parse(path).iterfind(".//{*}term")]
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        raise WebfootError(f"{path} is not a readable TBX file: {error}. Export it again, or as CSV.") from None
