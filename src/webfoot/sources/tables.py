"""Tables with a text in each row: Parquet, CSV and xlsx files, and data frames."""

import math
from collections.abc import Iterable, Iterator, Mapping
from typing import IO, Any

from webfoot.errors import UnreadableError, UsageError, WebfootError
from webfoot.page.readers import size_limit
from webfoot.sources.kinds import suffix_of
from webfoot.sources.resource import Resource, Skips
from webfoot.sources.rows import PAGE_KEYS, from_row

_OTHER_TEXT_COLUMNS = ("body", "texte", "texto", "testo", "tekst")
_KNOWN = (*PAGE_KEYS, "id", "url", "title", "date", "media_type")
_BATCH_ROWS = 16
"""Few, since each may be a page of many megabytes, however small the file."""

_Rows = Iterable[tuple[str, Mapping[str, Any]]]
"""Each with its number as the user sees it."""


def read_table(file: IO[bytes], name: str, skips: Skips, encoding: str | None) -> Iterator[Resource]:
    columns, rows = _parquet(file) if suffix_of(name) == ".parquet" else _sheet(file, name, encoding)
    keys = _keys(columns)
    for number, row in rows:
        place = f"{name}, row {number}"
        try:
            resource = _resource(row, keys, f"{name}:{number}", place)
        except WebfootError as error:
            skips.fault(place, str(error))
        else:
            if resource is None:
                skips.count("empty row")
            elif skips.fits(resource.content, place, size_limit(resource.media_type)):
                yield resource


def is_frame(given: object) -> bool:
    """Whether it is a table of pandas, Polars, Arrow or DuckDB, a dictionary of columns, or one of texts by id."""
    if not isinstance(given, Mapping):
        return hasattr(given, "columns") and (hasattr(given, "__arrow_c_stream__") or hasattr(given, "itertuples"))
    if any(isinstance(given.get(key), list | tuple) for key in PAGE_KEYS):
        return True
    is_row = any(str(key).lower() in (*_KNOWN, *_OTHER_TEXT_COLUMNS) for key in given)
    return bool(given) and not is_row and all(isinstance(value, str | bytes) for value in given.values())


def read_frame(frame: Any) -> Iterator[Resource]:
    """A row without text gives an empty page, so that results stay in step with the rows."""
    columns, rows = _frame(frame)
    try:
        keys = _keys(columns)
    except UnreadableError as error:
        raise UsageError(f"The table cannot be read: {error.cause}.") from None
    for number, row in rows:
        try:
            yield _resource(row, keys, number, f"row {number}") or from_row(
                _renamed(row, keys) | {"text": ""}, number, f"row {number}"
            )
        except WebfootError as error:
            raise UsageError(f"Row {number}: {error}.") from None


def _frame(frame: Any) -> tuple[list[Any], _Rows]:
    if isinstance(frame, Mapping):
        if not any(key in frame for key in PAGE_KEYS):
            return ["content"], ((str(name), {"content": content}) for name, content in frame.items())
        if len({len(values) if isinstance(values, list | tuple) else -1 for values in frame.values()}) > 1:
            raise UsageError("A dictionary of columns must hold lists of one length.")
        rows = (dict(zip(frame, values, strict=True)) for values in zip(*frame.values(), strict=True))
        return list(frame), _numbered(rows)
    if hasattr(frame, "itertuples"):  # Arrow would refuse a pandas column of mixed types.
        records = frame.astype(object).where(frame.notna(), None).to_dict("records")
        labelled = frame.index.is_unique and (frame.index.name or frame.index.dtype.kind not in "iu")
        return list(frame.columns), zip(map(str, frame.index), records, strict=True) if labelled else _numbered(records)
    import pyarrow as pa

    reader = pa.RecordBatchReader.from_stream(frame)
    return reader.schema.names, _numbered(row for batch in reader for row in batch.to_pylist())


def _parquet(file: IO[bytes]) -> tuple[list[str], _Rows]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    def rows() -> Iterator[Mapping[str, Any]]:
        try:
            for batch in table.iter_batches(_BATCH_ROWS, use_threads=False):
                yield from batch.to_pylist()
        except pa.ArrowException as error:
            raise OSError(str(error)) from None

    try:
        table = pq.ParquetFile(file)
    except pa.ArrowException:
        raise UnreadableError("it is a damaged or incomplete Parquet file") from None
    return table.schema_arrow.names, _numbered(rows())


def _sheet(file: IO[bytes], name: str, encoding: str | None) -> tuple[list[str], _Rows]:
    from webfoot.formats.sheets import parse_sheet

    try:
        sheet = parse_sheet(file, name, (*PAGE_KEYS, *_OTHER_TEXT_COLUMNS), encoding, prose=True)
    except WebfootError as error:
        raise UnreadableError(str(error).removeprefix(f"{name}, ").replace(name, "it", 1)) from None
    return list(sheet.columns), ((row.place.rpartition(" ")[2], row.cells) for row in sheet.rows)


def _numbered(rows: Iterable[Mapping[str, Any]]) -> _Rows:
    return ((str(number), row) for number, row in enumerate(rows, 1))


def _keys(columns: list[Any]) -> dict[Any, str]:
    """For each column, its key in a row of JSON Lines."""
    names = {column: str(column).strip() for column in columns}
    keys = {column: name.lower() if name.lower() in _KNOWN else name for column, name in names.items()}
    if not set(PAGE_KEYS).intersection(keys.values()):
        text = next((column for column, name in names.items() if name.lower() in _OTHER_TEXT_COLUMNS), None)
        if text is None:
            mend = "Give a list of URLs to `crawl --seeds`" if "url" in keys.values() else "Rename the one to read"
            listed = ", ".join(list(names.values())[:12])
            raise UnreadableError(f'it has no column named "text", "html" or "content" (it has {listed}). {mend}')
        keys[text] = "text"
    return keys


def _renamed(row: Mapping[str, Any], keys: Mapping[Any, str]) -> dict[str, Any]:
    """The row without its empty cells."""
    return {
        keys[column]: value
        for column, value in row.items()
        if value is not None and not (isinstance(value, float) and math.isnan(value))
    }


def _resource(row: Mapping[str, Any], keys: Mapping[Any, str], default_id: str, place: str) -> Resource | None:
    cells = _renamed(row, keys)
    if isinstance(cells.get("id"), float) and cells["id"].is_integer():  # A column of integers with a gap.
        cells["id"] = int(cells["id"])
    if not (key := next((key for key in PAGE_KEYS if key in cells), None)):
        return None
    if not isinstance(cells[key], str | bytes | list | dict):  # A text such as "42", which a sheet made a number.
        cells[key] = str(cells[key])
    return from_row(cells, default_id, place)
