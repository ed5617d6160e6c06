"""`sources`, `pages` and `remove`."""

from typing import Annotated

import typer

import webfoot
from webfoot.cli import options
from webfoot.cli.options import open_project
from webfoot.cli.output import columns_of, emit, say

commands = typer.Typer()


@commands.command()
def sources(project: options.ProjectPath, format: options.Format = None, output: options.Output = None) -> None:
    """List a project's sites, folders and files."""
    emit(open_project(project).sources(), format, output, columns_of(webfoot.Source))


@commands.command()
def pages(
    project: options.ProjectPath,
    text: Annotated[str, typer.Argument(metavar="[TEXT]", help="Part of an address, a file name or a title.")] = "",
    top: options.Top = 0,
    format: options.Format = None,
    output: options.Output = None,
    workers: options.Workers = options.CORES,
) -> None:
    """Say what became of each page and URL."""
    rows = open_project(project, workers).pages(top or None, containing=text)
    emit(rows, format, output, ("doc", "id", "title", "lang", "fate", "detail"))


@commands.command()
def remove(
    project: options.ProjectPath,
    names: Annotated[
        list[str] | None,
        typer.Argument(metavar="[NAME...]", help="A site, HOST/PATH, a folder, a file, or a page's id or URL."),
    ] = None,
    missing: Annotated[bool, typer.Option("--missing", help="Remove the pages that have left their source.")] = False,
) -> None:
    """Take sources or pages out of a project.

    No source file is touched. To bring the pages back, add just what you removed.
    """
    count = open_project(project).remove(names or (), missing=missing)
    say(f"Removed {count:,} page{'s' * (count != 1)}.")
