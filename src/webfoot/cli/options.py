"""The arguments and options that several commands share. This module imports nothing slow."""

import os
from pathlib import Path
from typing import Annotated

import typer

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1

_SOURCE = "HTML or text files, folders, WARC or JSON Lines files, projects, URLs, or - for standard input."
_SELECTING = "Selecting documents"
_OUTPUT = "Output"

Sources = Annotated[list[str], typer.Argument(metavar="SOURCE...", help=_SOURCE, show_default=False)]
OptionalSources = Annotated[list[str] | None, typer.Argument(metavar="[SOURCE...]", help=_SOURCE, show_default=False)]
ProjectPath = Annotated[Path, typer.Option("--project", "-p", metavar="DIR", help="The project folder.")]
Workers = Annotated[int, typer.Option(min=1, metavar="N", help="Processes to use.", show_default="all cores")]
"""Give it the default `CORES`."""
Cluster = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Run the stages on this Dask scheduler, over a shared folder.")
]
Lang = Annotated[str | None, typer.Option(metavar="L", help="The input's language, such as fr. Default: detect it.")]

Format = Annotated[
    str | None,
    typer.Option(
        "--format",
        "-f",
        metavar="FORMAT",
        help="table, jsonl, csv, tsv, xlsx or parquet. Default: the file's suffix; table on a terminal; jsonl.",
        rich_help_panel=_OUTPUT,
    ),
]
Output = Annotated[
    Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write to this file.", rich_help_panel=_OUTPUT)
]

Site = Annotated[
    list[str] | None,
    typer.Option(metavar="HOST", help="Only this site and its subdomains.", rich_help_panel=_SELECTING),
]
OnlyLang = Annotated[
    list[str] | None, typer.Option(metavar="L", help="Only documents in this language.", rich_help_panel=_SELECTING)
]
Since = Annotated[
    str | None,
    typer.Option(metavar="DATE", help="Only what was published in or after 2024-03, say.", rich_help_panel=_SELECTING),
]
Until = Annotated[
    str | None,
    typer.Option(metavar="DATE", help="Only what was published in or before this date.", rich_help_panel=_SELECTING),
]
