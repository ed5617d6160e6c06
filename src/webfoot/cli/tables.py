"""`export` and `sql`."""

import sys
from typing import Annotated

import typer

import webfoot
from webfoot.cli import options
from webfoot.cli.options import open_project
from webfoot.cli.output import check_destination, chosen_format, emit, file_of, say

commands = typer.Typer()

ExportFormat = Annotated[
    str | None,
    options.formats(
        "tei, smart, conllu, vertical, jsonl, parquet, txt, markdown, chunks or tmx. Default: by suffix; jsonl."
    ),
]
Punctuate = Annotated[
    bool | None,
    typer.Option(
        "--punctuate/--verbatim", help="End headings, cells and items with a full stop. Default: in smart and txt."
    ),
]


@commands.command()
def export(
    *,
    project: options.ProjectPath,
    format: ExportFormat = None,
    output: options.Output = None,
    punctuate: Punctuate = None,
    chunk_size: Annotated[
        int | None, typer.Option(metavar="N", help="The most characters in one of the chunks. Default: 1000.")
    ] = None,
    translate: options.Translate = None,
    selecting: options.Selecting,
    workers: options.Workers = options.CORES,
) -> None:
    """Write the corpus for other tools.

    A file whose name ends in .gz, .xz, .bz2 or .zst is compressed.
    """
    check_destination((format or "").lower(), output)
    count = open_project(project, workers).export(
        file_of(output) or sys.stdout.buffer,
        format,
        punctuate=punctuate,
        chunk_size=chunk_size,
        translate=translate,
        **vars(selecting),
    )
    sys.stdout.buffer.flush()
    if file_of(output):
        is_memory = translate or "tmx" in ((format or "").lower(), *str(output).lower().split("."))
        say(f"Wrote {count:,} {'sentence pair' if is_memory else 'document'}{'s' * (count != 1)} to {output}.")


@commands.command()
def sql(
    project: options.ProjectPath,
    query: Annotated[
        str, typer.Argument(metavar="[QUERY]", help="DuckDB's SQL, or - to read it from standard input.")
    ] = "SHOW TABLES",
    format: options.Format = None,
    output: options.Output = None,
    workers: options.Workers = options.CORES,
) -> None:
    """Ask a question of the project's tables.

    Without a query, list the tables. "DESCRIBE documents" lists the columns of one.
    """
    format = chosen_format(format, output)
    query = webfoot.decode(sys.stdin.buffer.read()) if query == "-" else query
    with open_project(project, workers).sql_batches(query) as reader:
        emit(reader, format, output)
