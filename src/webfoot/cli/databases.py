"""The output of the commands that can also write an SQLite file."""

from pathlib import Path
from typing import Annotated

import typer

import webfoot
from webfoot.cli.output import chosen_format, emit, file_of, say

Append = Annotated[
    bool,
    typer.Option("--append", help="Add the rows to an SQLite file, as a dated snapshot.", rich_help_panel="Output"),
]


def chosen_database_format(format: str | None, output: Path | None, append: bool) -> str:
    format = chosen_format(format, output, sqlite="sqlite", sqlite3="sqlite", db="sqlite")
    if (format == "sqlite" and not file_of(output)) or (append and format != "sqlite"):
        raise webfoot.UsageError(f"{'--append' if append else 'A database'} needs a file. Add -o FILE.sqlite")
    return format


def emit_items(items: "webfoot.Items", format: str, output: Path | None, append: bool) -> None:
    say(items)
    if output and format == "sqlite":
        items.to_sqlite(output, append=append)
        say(f"Wrote the table items to {output}.")
    else:
        emit(items, format, output, items.columns)
