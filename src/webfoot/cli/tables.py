"""`export` and `sql`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from webfoot.cli import options
from webfoot.errors import UsageError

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

    A file whose name ends in .gz, .xz or .zst is compressed.
    """
    from webfoot.cli.output import open_project, say
    from webfoot.project.export import export as write

    _spare_terminal(format, output)
    piped = output is None or str(output) == "-"
    count = write(
        open_project(project, workers),
        sys.stdout.buffer if output is None or piped else output,
        format,
        punctuate=punctuate,
        site=site,
        only_lang=only_lang,
        since=since,
        until=until,
    )
    sys.stdout.buffer.flush()
    if not piped:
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

    _spare_terminal(format, output)
    query = decode(sys.stdin.buffer.read()) if query == "-" else query
    with results(open_project(project, workers), query) as reader:
        if chosen_format(format, output) == "parquet":
            with destination(output) as stream:
                write_parquet(reader, reader.schema, stream)
        else:
            emit(as_rows(reader), format, output, reader.schema.names)


def _spare_terminal(format: str | None, output: Path | None) -> None:
    if (format or "").lower() == "parquet" and output is None and sys.stdout.isatty():
        raise UsageError("A terminal cannot show Parquet. Add -o FILE.parquet")
