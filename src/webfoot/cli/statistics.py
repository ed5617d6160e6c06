"""`stats`, `lexicon` and `report`."""

from pathlib import Path
from typing import Annotated

import typer

from webfoot.cli import options

commands = typer.Typer()

ProjectPaths = Annotated[
    list[Path], typer.Option("--project", "-p", metavar="DIR", help="The project folder. Give several to compare them.")
]
WordList = Annotated[
    str, typer.Option(metavar="NAME|FILE", help="The reference for coverage: simplemma, wordfreq or a file of words.")
]


@commands.command()
def stats(
    projects: ProjectPaths,
    word_list: WordList = "simplemma",
    site: options.Site = None,
    only_lang: options.OnlyLang = None,
    since: options.Since = None,
    until: options.Until = None,
    format: options.Format = None,
    output: options.Output = None,
    workers: options.Workers = options.CORES,
) -> None:
    """Print a corpus's figures, or those of several side by side.

    Crawl, sizes, languages, words, lexical coverage, grammatical categories, noun phrases and page structure.
    """
    from dataclasses import asdict

    from webfoot.cli.output import chosen_format, destination, emit, open_project
    from webfoot.formats.rows import printable
    from webfoot.project.statistics import sections, side_by_side
    from webfoot.selection import Selection

    format = chosen_format(format, output, txt="table")
    folders = [open_project(path, workers) for path in projects]
    corpora = side_by_side(folders, word_list, Selection.of(site, only_lang, since, until))
    if format == "table":
        with destination(output) as stream:
            stream.write(f"{printable(sections.as_text(corpora))}\n".encode())
    else:
        emit(map(asdict, corpora) if format == "jsonl" else sections.as_rows(corpora), format, output)


@commands.command()
def lexicon(
    project: options.ProjectPath,
    top: Annotated[int | None, typer.Option(min=1, metavar="N", help="Only the N commonest words.")] = None,
    min_frequency: Annotated[int, typer.Option(min=1, metavar="N", help="Only words that occur N times or more.")] = 1,
    site: options.Site = None,
    only_lang: options.OnlyLang = None,
    since: options.Since = None,
    until: options.Until = None,
    format: options.Format = None,
    output: options.Output = None,
    workers: options.Workers = options.CORES,
) -> None:
    """List a corpus's words with their frequencies, commonest first."""
    from webfoot.cli.output import emit, open_project
    from webfoot.project.statistics import lexicon as words

    folder = open_project(project, workers)
    rows = words(folder, top=top, min_frequency=min_frequency, site=site, only_lang=only_lang, since=since, until=until)
    emit(rows, format, output, ("word", "lang", "frequency", "documents", "per_million"))


@commands.command()
def report(
    projects: ProjectPaths,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Default: report.html in the first project's folder."),
    ] = None,
    word_list: WordList = "simplemma",
    site: options.Site = None,
    only_lang: options.OnlyLang = None,
    since: options.Since = None,
    until: options.Until = None,
    workers: options.Workers = options.CORES,
) -> None:
    """Write one self-contained HTML file about a project, or one that compares several.

    It holds the figures of `stats` with charts, the top terms, the mirrors, what was dropped, and the records' slots.
    """
    from webfoot.cli.output import open_project, show
    from webfoot.errors import UsageError
    from webfoot.project.report import report as write

    if output and output.suffix.lower() not in (".html", ".htm"):
        raise UsageError(f"The report is a web page, so {output} must be named .html. A browser can print it as PDF.")
    first, *others = (open_project(path, workers) for path in projects)
    show(
        write(
            first, others, output=output, word_list=word_list, site=site, only_lang=only_lang, since=since, until=until
        )
    )
