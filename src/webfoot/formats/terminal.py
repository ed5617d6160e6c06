"""Rows laid out for a terminal."""

import itertools
import shutil
from collections.abc import Iterator, Sequence
from decimal import Decimal

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

_ROWS_AT_ONCE = 200
_LONGEST_CELL = 400

CellValue = str | int | float | Decimal


def draw_table(columns: Sequence[str], lines: Iterator[Sequence[CellValue]]) -> Iterator[str]:
    """Draw a few hundred rows at a time, so that a long result starts to show at once. Long texts are cut."""
    console = Console(width=shutil.get_terminal_size((120, 24)).columns, color_system=None)
    while batch := list(itertools.islice(lines, _ROWS_AT_ONCE)):
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
        for index, name in enumerate(columns):
            numeric = any(not isinstance(line[index], str) for line in batch)
            table.add_column(Text(name), justify="right" if numeric else "left", overflow="fold", no_wrap=numeric)
        for line in batch:
            table.add_row(*(Text(_show(cell)) for cell in line))
        with console.capture() as drawn:
            console.print(table)
        yield "".join(f"{text.rstrip()}\n" for text in drawn.get().splitlines())


def _show(cell: CellValue) -> str:
    if isinstance(cell, float):
        return f"{cell:.2g}" if 0 < abs(cell) < 0.1 else str(round(cell, 2))
    text = str(cell)
    return text if len(text) <= _LONGEST_CELL else f"{text[:_LONGEST_CELL]}…"
