"""The commands `crawl` and `sites`, and the options that bound a crawl."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import typer

import webfoot
from webfoot.cli.fetching import Fetching
from webfoot.cli.options import Output, ProjectPath, open_project
from webfoot.cli.output import destination, say
from webfoot.cli.progress import end_progress

commands = typer.Typer()


def _option(metavar: str | None, help: str, *names: str) -> Any:
    return typer.Option(*names, metavar=metavar, help=help, rich_help_panel="Scope and limits of the crawl")


Include = Annotated[list[str] | None, _option("REGEX", "Follow only links whose URL matches one of these.")]
MaxPages = Annotated[int | None, _option("N", "Stop at this many pages, earlier runs included.")]


@dataclass(frozen=True, kw_only=True)
class Crawling(Fetching):
    """The options of a command that crawls into a project. Hand them to the API as `**crawling.crawl_options()`."""

    scope: Annotated[str | None, _option("REGEX", "Crawl the hosts whose names match. Default: the seeds'.")] = None
    hosts: Annotated[Path | None, _option("FILE", "Crawl the hosts listed in this file.")] = None
    include: Include = None
    exclude: Annotated[list[str] | None, _option("REGEX", "Follow no link that matches. Remembered; '' lifts it.")] = (
        None
    )
    documents: Annotated[bool | None, _option(None, "Follow links to PDF, office, EPUB and Markdown files.")] = None
    max_depth: Annotated[int | None, _option("N", "Go at most this many links away from a seed.")] = None
    max_pages: MaxPages = None
    max_host_pages: Annotated[int | None, _option("N", "Take at most this many pages from a host.")] = None
    max_time: Annotated[float | None, _option("S", "Stop this run after so many seconds.")] = None
    avoid_traps: Annotated[bool | None, _option(None, "Leave endless calendars, loops and session ids.")] = None
    retry: Annotated[bool, _option(None, "Try again the URLs that failed or were refused.", "--retry")] = False
    anonymous: Annotated[bool, _option(None, "Go on without an earlier run's credentials.", "--anonymous")] = False

    def crawl_options(self) -> dict[str, Any]:
        own = {name: getattr(self, name) for name in Crawling.__annotations__}
        lists = {"include": self.include or (), "exclude": self.exclude or ()}
        return {**self.fetch_options(), **own, **lists, "hosts": webfoot.read_list(self.hosts) if self.hosts else ()}


@commands.command()
def crawl(
    project: ProjectPath,
    crawling: Crawling,
    urls: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[URL...]",
            help="Pages, sitemaps or feeds to start from, with ranges such as ?page=[1-50]. Default: the last crawl's.",
        ),
    ] = None,
    seeds: Annotated[Path | None, _option("FILE", "Start from the URLs listed in this file too.")] = None,
    since: Annotated[Path | None, _option("OLD", "Copy the pages that are unchanged from this project.")] = None,
) -> None:
    """Crawl web sites into a project's WARC files. The same command resumes."""
    given = [*(urls or ()), *(webfoot.read_list(seeds) if seeds else ())]
    try:
        summary = open_project(project).crawl(given, since=since, **crawling.crawl_options())
    except KeyboardInterrupt:
        end_progress()
        say("Stopped. The same command goes on from here.")
        raise
    end_progress()
    say(summary)


@commands.command()
def sites(
    urls: Annotated[list[str], typer.Argument(metavar="URL...", help="The branches of a directory site.")],
    fetching: Fetching,
    include: Include = None,
    max_pages: MaxPages = None,
    output: Output = None,
) -> None:
    """List the sites named in a branch of a directory, as a file for crawl's --seeds and --hosts."""
    found = webfoot.sites(urls, include=include or (), max_pages=max_pages, **fetching.fetch_options())
    with destination(output) as stream:
        stream.write("".join(f"{url}\n" for url in found).encode())
    say(f"Sites listed: {len(found):,}.")
