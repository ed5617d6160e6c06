"""The command `scrape`."""

from pathlib import Path
from typing import Annotated

import typer

import webfoot
from webfoot.cli import options
from webfoot.cli.crawling import Crawling
from webfoot.cli.databases import Append, chosen_database_format, emit_items
from webfoot.cli.discovery import Choosing
from webfoot.cli.output import say
from webfoot.cli.progress import end_progress, progress

commands = typer.Typer()


@commands.command()
def scrape(
    *,
    urls: Annotated[
        list[str] | None,
        typer.Argument(metavar="[URL...]", help="The first page of a listing or an API. Default: the project's."),
    ] = None,
    project: Annotated[
        Path | None, typer.Option("--project", "-p", metavar="DIR", help="Keep the pages here, to resume or compare.")
    ] = None,
    rules: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Rules for the listing or the items' pages. May be given twice."),
    ] = None,
    details: Annotated[bool, typer.Option(help="Fetch each item's page, and add its columns.")] = True,
    next_pages: Annotated[bool, typer.Option(help="Go on to the listing's further pages.")] = True,
    since: Annotated[
        Path | None, typer.Option(metavar="OLD", help="Take the columns, and unchanged pages, from this project.")
    ] = None,
    choosing: Choosing,
    crawling: Crawling,
    format: options.Format = None,
    output: options.Output = None,
    append: Append = False,
    workers: options.Workers = options.CORES,
) -> None:
    """Turn a listing and its items' pages into a row for each item.

    It follows the listing to its end and each item's link, and fetches nothing else.
    """
    format = chosen_database_format(format, output, append)
    try:
        items = webfoot.scrape(
            urls or (),
            project=project,
            rules=rules or (),
            details=details,
            next_pages=next_pages,
            since=since,
            workers=workers,
            progress=progress,
            **choosing.choices(),
            **crawling.crawl_options(),
        )
    except KeyboardInterrupt:
        end_progress()
        say(
            "Stopped. The same command goes on from here."
            if project
            else "Stopped. With -p DIR a scrape can be resumed."
        )
        raise
    end_progress()
    emit_items(items, format, output, append)
