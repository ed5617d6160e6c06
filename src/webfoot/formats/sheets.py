"""Reading CSV and xlsx, whatever their encoding, separator or title rows."""

import csv
import datetime
import io
import logging
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import compress, count, repeat
from operator import attrgetter, is_not
from pathlib import Path
from typing import IO, NamedTuple

from turbohtml.detect import Detection

from webfoot.errors import WebfootError
from webfoot.files import decode, is_binary, unix_lines

SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm")
MAX_SHEET_BYTES = 128 << 20
_WESTERN = Detection(tld="fr")
"""A sheet holds too few words to tell its encoding: unaided, the detector reads "£5" as Polish "Ł5"."""
_TELLING_LETTERS = 4
"""Prose with so many different characters outside ASCII needs no hint."""
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    RuntimeError,
    SyntaxError,
    LookupError,
    TypeError,
    ValueError,
)
"""What zipfile and openpyxl raise on a damaged or encrypted file."""

CellValue = str | int | float | datetime.date | datetime.time | datetime.timedelta
"""Text, or the number, date or time that an xlsx cell holds."""

_Line = tuple[int, list[CellValue]]

_log = logging.getLogger(__name__)


class _Worksheet(NamedTuple):
    name: str
    lines: list[_Line]
    formats: dict[tuple[int, int], str]
    """The number format of each cell that is not text, by its line's number and its column."""


@dataclass(frozen=True, slots=True)
class SheetRow:
    place: str
    """For messages: "labels.csv, row 7"."""
    cells: Mapping[str, CellValue]
    """The cells that are not empty, by column."""
    number_formats: Mapping[str, str]
    """How an xlsx sheet shows the cells that are not text."""


@dataclass(frozen=True, slots=True)
class Sheet:
    columns: Sequence[str]
    """The headers, in lower case, with single spaces."""
    rows: Sequence[SheetRow]


def read_sheet(path: Path, known: Collection[str] = (), encoding: str | None = None) -> Sheet:
    """Read the first worksheet with a `known` column, or else the first, less empty rows and any title.

    The header is the first row that holds one of the `known` lower-case column names, else the first that is as full
    as most. A warning names any worksheets that were not read.
    """
    with path.open("rb") as file:
        return parse_sheet(file, str(path), known, encoding)


def parse_sheet(file: IO[bytes], path: str, known: Collection[str], encoding: str | None, prose: bool = False) -> Sheet:
    """Like `read_sheet`, for an open file. `prose` tells that its cells hold whole texts, which show their encoding."""
    worksheets = _worksheets(file, path, known, encoding, prose)
    fitting = [one for one in worksheets if not _header(one, known).isdisjoint(known)]
    return _sheets(worksheets, (fitting or worksheets)[:1], path, known)[0]


def read_sheets(path: Path, known: Collection[str], encoding: str | None = None) -> list[Sheet]:
    """Like `read_sheet`, for each worksheet that has a `known` column or, if none has, the header of the first."""
    with path.open("rb") as file:
        worksheets = _worksheets(file, str(path), known, encoding)
    headers = [_header(one, known) for one in worksheets]
    wanted = [not header.isdisjoint(known) for header in headers]
    wanted = wanted if any(wanted) else [header == headers[0] for header in headers]
    return _sheets(worksheets, list(compress(worksheets, wanted)), str(path), known)


def _worksheets(
    file: IO[bytes], path: str, known: Collection[str], encoding: str | None, prose: bool = False
) -> list[_Worksheet]:
    """Those that are visible and not empty."""
    xlsx = path.lower().endswith((".xlsx", ".xlsm"))
    found = _read_xlsx(file, path) if xlsx else [_Worksheet("", _read_csv(file, path, known, encoding, prose), {})]
    if not (filled := [one for one in found if one.lines]):
        raise WebfootError(f"{path} is empty.")
    return filled


def _sheets(worksheets: list[_Worksheet], chosen: list[_Worksheet], path: str, known: Collection[str]) -> list[Sheet]:
    read = [one.name for one in chosen]
    if skipped := [one.name for one in worksheets if one.name not in read]:
        _log.warning('%s: read the worksheet "%s", and not "%s".', path, '", "'.join(read), '", "'.join(skipped))
    return [_sheet(one, f'{path}, worksheet "{one.name}"' if len(worksheets) > 1 else path, known) for one in chosen]


def _sheet(worksheet: _Worksheet, path: str, known: Collection[str]) -> Sheet:
    _, lines, formats = worksheet
    at = _header_index(lines, known)
    header = [_column_name(cell) for cell in lines[at][1]]
    if twice := [name for name, times in Counter(header).items() if name and times > 1]:
        raise WebfootError(f'{path}, row {lines[at][0]}: two columns are named "{twice[0]}". Rename one.')
    rows = []
    for number, cells in lines[at + 1 :]:
        filled = {index: cell for index, cell in enumerate(cells) if cell != ""}
        # A column without a name before the others is a row number, as pandas and R write it.
        if stray := [i for i in filled if i >= len(header) or (not header[i] and i > 0)]:
            raise WebfootError(
                f'{path}, row {number}: "{cells[stray[0]]}" is in a column without a name. '
                "Name the column, or put quotes around a value that holds the separator."
            )
        named = {header[i]: cell for i, cell in filled.items() if header[i]}
        shown = {header[i]: formats[number, i] for i in filled if (number, i) in formats}
        if named and list(map(_column_name, cells)) != header:
            rows.append(SheetRow(f"{path}, row {number}", named, shown))
    return Sheet([name for name in header if name], rows)


def _column_name(cell: CellValue) -> str:
    return " ".join(str(cell).lower().split())


def _filled(line: _Line) -> int:
    return sum(cell != "" for cell in line[1])


def _header(worksheet: _Worksheet, known: Collection[str]) -> set[str]:
    return set(map(_column_name, worksheet.lines[_header_index(worksheet.lines, known)][1]))


def _header_index(lines: Sequence[_Line], known: Collection[str]) -> int:
    top = lines[:50]
    for index, (_, cells) in enumerate(top):
        if any(_column_name(cell) in known for cell in cells):
            return index
    usual = sorted(map(_filled, top))[len(top) // 2]
    return next(index for index, line in enumerate(top) if _filled(line) >= usual)


def _read_csv(file: IO[bytes], path: str, known: Collection[str], encoding: str | None, prose: bool) -> list[_Line]:
    if len(data := file.read(MAX_SHEET_BYTES + 1)) > MAX_SHEET_BYTES:
        raise WebfootError(f"{path} is larger than the limit of {MAX_SHEET_BYTES >> 20} MB for a sheet.")
    if is_binary(data):
        raise WebfootError(f"{path} is not a text file. Save it as CSV or xlsx.")
    can_tell = prose and len(set(data.translate(None, bytes(range(128))))) >= _TELLING_LETTERS
    text = unix_lines(decode(data, encoding, None if can_tell else _WESTERN))
    csv.field_size_limit(max(csv.field_size_limit(), MAX_SHEET_BYTES))  # A cell may hold a whole page.
    if declared := re.match(r'"?sep=(.)"?\n', text):
        return _split(path, text[declared.end() :], declared[1])

    def fit(delimiter: str) -> tuple[bool, int]:
        """Whether it sets a known header apart, and how many rows it cuts into the usual number of cells."""
        try:
            lines = _split(path, text[:20_000], delimiter, strict=False)[:50]
        except WebfootError:
            return False, 0
        widths = Counter(len(cells) for _, cells in lines if len(cells) > 1)
        return any(_column_name(c) in known for _, cells in lines for c in cells), max(widths.values(), default=0)

    return _split(path, text, max("\t;,|", key=fit))


def _split(path: str, text: str, delimiter: str, strict: bool = True) -> list[_Line]:
    lines: list[_Line] = []
    number = 0
    try:
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
        for number, cells in enumerate(reader, 1):
            if any(cells):  # A spreadsheet may save a million rows of separators.
                lines.append((number, [_cell(cell) for cell in cells]))
    except csv.Error as error:
        raise WebfootError(f"{path}, row {number + 1}: {error}. Look for a quote that is not closed.") from None
    if strict and lines and text.count('"') % 2 and any("\n" in str(cell) for cell in lines[-1][1]):
        raise WebfootError(f"{path}, row {lines[-1][0]}: a quote is not closed.")
    return [line for line in lines if _filled(line)]


def _cell(value: object) -> CellValue:
    if isinstance(value, int | float | datetime.date | datetime.time | datetime.timedelta):
        return value
    text = "" if value is None else str(value).strip()
    if quoted := re.fullmatch(r'="([^"]*)"', text):  # How people keep leading zeros in a CSV file.
        return quoted[1]
    return text[1:] if re.match(r"'[=+\-@]", text) else text  # The mark that keeps a text from being a formula.


def _read_xlsx(file: IO[bytes], path: str) -> list[_Worksheet]:
    from openpyxl import load_workbook

    worksheets = []
    try:
        if sum(member.file_size for member in zipfile.ZipFile(file).infolist()) > MAX_SHEET_BYTES:
            raise WebfootError(f"{path} unpacks to more than the limit of {MAX_SHEET_BYTES >> 20} MB for a sheet.")
        for sheet in load_workbook(file, read_only=True, data_only=True).worksheets:
            if sheet.sheet_state == "visible":
                sheet.reset_dimensions()  # Some programs write wrong ones.
                lines: list[_Line] = []
                formats: dict[tuple[int, int], str] = {}
                for number, row in enumerate(sheet.iter_rows(), 1):
                    # One formatted cell far to the right makes a row 16,384 cells long.
                    filled = compress(count(1), map(is_not, map(attrgetter("value"), row), repeat(None)))
                    row = row[: max(filled, default=0)]
                    cells = [_cell(cell.value) for cell in row]
                    lines += [(number, cells)] if _filled((number, cells)) else []
                    formats |= {(number, i): c.number_format for i, c in enumerate(row) if type(cells[i]) is not str}
                worksheets.append(_Worksheet(sheet.title, lines, formats))
    except _DAMAGE as error:
        raise WebfootError(f"{path} is not a readable xlsx file ({error}). Save it again, or as CSV.") from None
    return worksheets
