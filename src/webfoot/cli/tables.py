"""`export` and `sql`."""

import sys
from typing import Annotated

import typer

from webfoot.cli import options

commands = typer.Typer()

ExportFormat = Annotated[
    str | None,
    typer.Option(
        "--format",
        "-f",
        metavar="FORMAT",
        help="tei, smart, conllu, vertical, jsonl, parquet or txt. Default: the file's suffix; jsonl.",
        rich_help_panel="Output",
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
    project: options.ProjectPath,
    format: ExportFormat = None,
    output: options.Output = None,
    punctuate: Punctuate = None,
    site: options.Site = None,
    only_lang: options.OnlyLang = None,
    since: options.Since = None,
    until: options.Until = None,
    workers: options.Workers = options.CORES,
) -> None:
    """Write the corpus for other tools.

    A file whose name ends in .gz, .xz, .bz2 or .zst is compressed.
    """
    from webfoot.cli.output import check_destination, file_of, open_project, say
    from webfoot.project.export import export as write

    check_destination((format or "").lower(), output)
    count = write(
        open_project(project, workers),
        file_of(output) or sys.stdout.buffer,
        format,
        punctuate=punctuate,
        site=site,
        only_lang=only_lang,
        since=since,
        until=until,
    )
    sys.stdout.buffer.flush()
    if file_of(output):
        say(f"Wrote {count:,} document{'s' * (count != 1)} to {output}.")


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
    from webfoot.cli.output import chosen_format, destination, emit, open_project
    from webfoot.files import decode
    from webfoot.formats.batches import write_parquet
    from webfoot.project.sql import as_rows, results

    format = chosen_format(format, output)
    query = decode(sys.stdin.buffer.read()) if query == "-" else query
    with results(open_project(project, workers), query) as reader:
        if format == "parquet":
            with destination(output) as stream:
                write_parquet(reader, reader.schema, stream)
        else:
            emit(as_rows(reader), format, output, reader.schema.names)
