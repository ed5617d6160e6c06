"""`stats`, `lexicon` and `report`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

import webfoot
from webfoot.cli import options
from webfoot.cli.options import open_project
from webfoot.cli.output import chosen_format, emit, emit_text, show

commands = typer.Typer()

ProjectPaths = Annotated[
    list[Path], typer.Option("--project", "-p", metavar="DIR", help="The project folder. Give several to compare them.")
]
WordList = Annotated[
    str, typer.Option(metavar="NAME|FILE", help="The reference for coverage: simplemma, wordfreq or a file of words.")
]


@commands.command()
def stats(
    *,
    projects: ProjectPaths,
    word_list: WordList = "simplemma",
    selecting: options.Selecting,
    format: options.Format = None,
    output: options.Output = None,
    workers: options.Workers = options.CORES,
) -> None:
    """Print a corpus's figures, or those of several side by side.

    Crawl, sizes, languages, words, lexical coverage, grammatical categories, noun phrases and page structure.
    """
    format = chosen_format(format, output, txt="table")
    figures = webfoot.stats([open_project(path, workers) for path in projects], word_list=word_list, **vars(selecting))
    if format == "table":
        emit_text([f"{figures}\n"], output)
    else:
        emit(map(asdict, figures.projects) if format == "jsonl" else figures.rows(), format, output)


@commands.command()
def lexicon(
    *,
    project: options.ProjectPath,
    top: options.Top = 0,
    min_frequency: Annotated[int, typer.Option(min=1, metavar="N", help="Only words that occur N times or more.")] = 1,
    selecting: options.Selecting,
    format: options.Format = None,
    output: options.Output = None,
    workers: options.Workers = options.CORES,
) -> None:
    """List a corpus's words with their frequencies, commonest first."""
    rows = open_project(project, workers).lexicon(top or None, min_frequency=min_frequency, **vars(selecting))
    emit(rows, format, output, ("word", "lang", "frequency", "documents", "per_million"))


@commands.command()
def report(
    *,
    projects: ProjectPaths,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Default: report.html in the first project's folder."),
    ] = None,
    word_list: WordList = "simplemma",
    selecting: options.Selecting,
    workers: options.Workers = options.CORES,
) -> None:
    """Write one self-contained HTML file about a project, or one that compares several.

    It holds the figures of `stats` with charts, the top terms, the mirrors, what was dropped, and the records' slots.
    """
    if output and output.suffix.lower() not in (".html", ".htm"):
        raise webfoot.UsageError(
            f"The report is a web page, so {output} must be named .html. A browser can print it as PDF."
        )
    first, *others = (open_project(path, workers) for path in projects)
    show(first.report(others, output=output, word_list=word_list, **vars(selecting)))
