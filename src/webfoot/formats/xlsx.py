"""Rows as a spreadsheet that is ready to work in: widths, wrapped text, a frozen header, a filter and links."""

import datetime
import io
import re
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter

from webfoot.errors import WebfootError

# The limits of a spreadsheet, which also keeps no more than 15 digits.
_ROWS, _CELL, _LINKS, _NUMBERS = 1_048_576, 32_767, 65_530, 10**15
_ADDRESS = re.compile(r"https?://[^\s\"<>]{1,2000}")
_MEASURED = 200
"""Rows from which the widths are taken."""
_WIDEST = 60
_LONGEST_WRAPPED = 1000
"""A column of longer texts is not wrapped, since each row would fill the screen."""
_HEADER, _LINK = Font(bold=True), Font(color="0563C1", underline="single")
_TOP, _WRAPPED = Alignment(vertical="top"), Alignment(vertical="top", wrap_text=True)


def write_xlsx(
    lines: Iterable[list[Any]], columns: Sequence[str], stream: IO[bytes], show: Callable[[Any], str]
) -> None:
    """`show` makes text of what is no number or date. Addresses are links, as are the files of a `source` column."""
    book, lines = Workbook(write_only=True), iter(lines)
    sheet, first = book.create_sheet(), list(islice(lines, _MEASURED))
    sheet.freeze_panes = "A2"
    wrapped = []
    for place, name in enumerate(columns):
        sizes = sorted(len(show(line[place])) for line in first if line[place] is not None) or [0]
        width = min(max(sizes[len(sizes) * 9 // 10], len(name) + 2) + 2, _WIDEST)  # The filter's button takes room.
        sheet.column_dimensions[get_column_letter(place + 1)].width = width
        wrapped.append(width < sizes[-1] and sizes[len(sizes) // 2] <= _LONGEST_WRAPPED)
    links, number, aligned = 0, 0, any(wrapped)

    def cell(place: int, value: Any) -> Any:
        nonlocal links
        if value is None or (_is_native(value) and not aligned):
            return value
        made = WriteOnlyCell(sheet, value if _is_native(value) else _text(show(value), number))
        if isinstance(made.value, str):
            made.data_type = "s"  # Otherwise a leading "=" makes a formula.
            if links < _LINKS and number > 1 and (target := _target(made.value, columns[place])):
                made.hyperlink, made.font, links = target, _LINK, links + 1
        if aligned:
            made.alignment = _WRAPPED if wrapped[place] else _TOP
        if number == 1:
            made.font = _HEADER
        return made

    try:
        for number, line in enumerate(chain([list(columns)], first, lines), 1):
            if number > _ROWS:
                raise WebfootError(f"There are more than the {_ROWS:,} rows of an xlsx sheet. Use CSV or Parquet.")
            sheet.append([cell(place, value) for place, value in enumerate(line)])
    except BaseException:
        sheet.close()
        raise
    if columns:
        sheet.auto_filter.ref = f"A1:{get_column_letter(len(columns))}{number}"
    book.save(packed := io.BytesIO())  # A zip file that fails on a closed pipe would print a traceback at exit.
    stream.write(packed.getbuffer())


def _text(text: str, number: int) -> str:
    if len(text) > _CELL:
        raise WebfootError(f"Row {number} has more than the {_CELL:,} characters of an xlsx cell. Use CSV.")
    return text


def _target(text: str, column: str) -> str | None:
    if _ADDRESS.fullmatch(text):
        return text
    # A path that opens with two slashes names another machine, and a click must not run a program.
    local = column.startswith("source") and re.fullmatch(
        r"(?![/\\]{2}).{1,250}\.(?:x?html?|txt|md|pdf|docx|odt|pptx|epub)", text
    )
    return Path(text).resolve().as_uri() if local and Path(text).is_file() else None


def _is_native(value: Any) -> bool:
    """Whether a spreadsheet can hold it as a number or a date."""
    if isinstance(value, datetime.date):
        return value.year >= 1900 and getattr(value, "tzinfo", None) is None
    return isinstance(value, int | float | Decimal) and -_NUMBERS < value < _NUMBERS
