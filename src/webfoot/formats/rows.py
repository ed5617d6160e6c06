"""Writing rows as a terminal table, JSON Lines, CSV, TSV, xlsx or Parquet, with formulas and controls disarmed."""

import csv
import dataclasses
import datetime
import io
import itertools
import json
import os
import re
from collections import UserList
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from pathlib import Path
from typing import IO, Any

from webfoot.errors import UsageError
from webfoot.formats.compression import COMPRESSORS, format_suffix, open_output

Row = Mapping[str, Any]
Writer = Callable[[Iterable[Row], Sequence[str], IO[bytes]], None]

_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_NUMBER = re.compile(r"[+-]?\d[\d.,]*%?|[+-]")
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def write_rows(
    rows: Iterable[Any],
    output: str | os.PathLike[str] | IO[bytes],
    format: str | None = None,
    columns: Sequence[str] | None = None,
) -> int:
    """Write rows to a file or a binary stream, and return their number. A file appears whole or not at all.

    Rows are dictionaries, results such as a `Term`, or the stream of `Project.sql_batches`. `format` is table, jsonl,
    csv, tsv, xlsx or parquet; by default that of the file's suffix, or jsonl. Without `columns`, the first row names
    them. JSON Lines holds every key of a dictionary.
    """
    if isinstance(output, str | os.PathLike):
        format = output_format(output, format) or "jsonl"
        with open_output(output) as stream:
            return write_rows(rows, stream, format, columns)
    format = output_format(None, format) or "jsonl"
    if hasattr(rows, "read_next_batch"):
        from webfoot.formats.batches import as_rows, with_intervals_as_text, write_parquet

        reader = with_intervals_as_text(rows)
        if format == "parquet":
            return write_parquet(reader, reader.schema, output)
        rows, columns = as_rows(reader), columns or reader.schema.names
    counter = itertools.count()
    found = (_as_row(row, columns) for row, _ in zip(rows, counter, strict=False))
    first = list(itertools.islice(found, 1))
    WRITERS[format](itertools.chain(first, found), columns or (list(first[0]) if first else []), output)
    return next(counter)


def output_format(path: str | os.PathLike[str] | None, format: str | None = None, **others: str) -> str | None:
    """The format that is asked for, else that of the file's suffix, else None. An unknown one is an error.

    `others` are formats besides those of `write_rows`, each under a suffix that stands for it.

    >>> output_format("terms.CSV.gz"), output_format("terms.xml", xml="tbx"), output_format("terms")
    ('csv', 'tbx', None)
    """
    by_suffix = {name: name for name in WRITERS} | {"ndjson": "jsonl"} | others
    known = ", ".join(dict.fromkeys(by_suffix.values()))
    if format:
        if (format := format.lower()) not in by_suffix.values():
            raise UsageError(f'"{format}" is not a format for this output. Choose from {known}.')
    elif path and (suffix := format_suffix(Path(path))) and not (format := by_suffix.get(suffix)):
        raise UsageError(f"This command writes no .{suffix} file. Rename {path}, or choose a --format: {known}.")
    if format in ("xlsx", "sqlite") and path and Path(path).suffix.lower() in COMPRESSORS:
        raise UsageError(f"A file of {format} is not written compressed. Leave out {Path(path).suffix}.")
    return format


def _as_row(row: Any, columns: Sequence[str] | None) -> Row:
    if isinstance(row, Mapping):
        return row
    return {name: getattr(row, name) for name in columns or (field.name for field in dataclasses.fields(row))}


def printable(text: str) -> str:
    r"""Replace the control characters that a terminal would obey and XML forbids.

    >>> printable("a\x1b[2Jb\n")
    'a�[2Jb\n'
    """
    return _CONTROL.sub("\ufffd", text)


def inert(text: str) -> str:
    """Keep a spreadsheet from running a CSV cell as a formula.

    >>> inert("=1+1"), inert("-5"), inert("-5 to 0")
    ("'=1+1", '-5', "'-5 to 0")
    """
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text


def as_text(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, list | tuple | UserList):
        return " | ".join(map(as_text, value))
    return _json(value) if isinstance(value, Mapping) else str(value)


def _json(value: Any) -> str:
    try:
        return json.dumps(value, ensure_ascii=False, allow_nan=False, default=_plain)
    except ValueError:  # JSON has no NaN or infinity.
        return _json(json.loads(json.dumps(value, default=_plain), parse_constant=lambda _: None))


def _plain(value: Any) -> Any:
    if isinstance(value, UserList):
        return list(value)
    if isinstance(value, Decimal):
        return int(value) if value == value.to_integral_value() else float(value)
    return value.isoformat() if isinstance(value, datetime.date | datetime.time) else str(value)


def _write_jsonl(rows: Iterable[Row], _columns: Sequence[str], stream: IO[bytes]) -> None:
    for row in rows:
        line = _json(row)
        for separator in "\x85\x9b\u2028\u2029":  # Some readers split lines at these, and terminals obey one.
            line = line.replace(separator, f"\\u{ord(separator):04x}")
        stream.write(line.encode(errors="backslashreplace") + b"\n")


def _separated(dialect: str) -> Writer:
    def write(rows: Iterable[Row], columns: Sequence[str], stream: IO[bytes]) -> None:
        text = io.TextIOWrapper(stream, "utf-8", newline="", write_through=True)
        try:
            lines = itertools.chain([columns] if columns else [], _cells(rows, columns))
            csv.writer(text, dialect).writerows(map(_csv_cell, line) for line in lines)
        finally:
            text.detach()

    return write


def _csv_cell(value: Any) -> str:
    return str(value) if isinstance(value, int | float) else inert(printable(as_text(value)))


def _cells(rows: Iterable[Row], columns: Sequence[str]) -> Iterator[list[Any]]:
    return ([row.get(column) for column in columns] for row in rows)


def _write_xlsx(rows: Iterable[Row], columns: Sequence[str], stream: IO[bytes]) -> None:
    from webfoot.formats.xlsx import write_xlsx

    write_xlsx(_cells(rows, columns), columns, stream, lambda value: printable(as_text(value)))


def _write_parquet(rows: Iterable[Row], columns: Sequence[str], stream: IO[bytes]) -> None:
    from webfoot.formats.batches import write_parquet_rows

    write_parquet_rows(_cells(rows, columns), columns, stream, as_text)


def _write_table(rows: Iterable[Row], columns: Sequence[str], stream: IO[bytes]) -> None:
    from webfoot.formats.terminal import draw_table

    for page in draw_table(
        [printable(name) for name in columns], (list(map(_shown, c)) for c in _cells(rows, columns))
    ):
        stream.write(page.encode())


def _shown(value: Any) -> str | int | float | Decimal:
    return value if isinstance(value, int | float | Decimal) else printable(as_text(value))


WRITERS: dict[str, Writer] = {
    "table": _write_table,
    "jsonl": _write_jsonl,
    "csv": _separated("excel"),
    "tsv": _separated("excel-tab"),
    "xlsx": _write_xlsx,
    "parquet": _write_parquet,
}
