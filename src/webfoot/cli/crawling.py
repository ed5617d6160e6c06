"""The commands `crawl` and `sites`, and the options of a crawl."""

from pathlib import Path
from typing import Annotated, Any

import typer

import webfoot
from webfoot.cli.options import Output, ProjectPath, open_project
from webfoot.cli.output import (
    destination,
    say,
)
from webfoot.cli.progress import end_progress

commands = typer.Typer()


def _option(panel: str, metavar: str | None, help: str, *names: str) -> Any:
    return typer.Option(*names, metavar=metavar, help=help, rich_help_panel=panel)


_SCOPE, _LIMITS, _REQUESTS = "Scope of the crawl", "Limits of the crawl", "Requests"

Scope = Annotated[str | None, _option(_SCOPE, "REGEX", "Crawl the hosts whose names match. Default: the seeds' hosts.")]
Hosts = Annotated[Path | None, _option(_SCOPE, "FILE", "Crawl the hosts listed in this file.")]
Include = Annotated[list[str] | None, _option(_SCOPE, "REGEX", "Follow only links whose URL matches one of these.")]
Exclude = Annotated[
    list[str] | None, _option(_SCOPE, "REGEX", "Follow no link whose URL matches. Remembered; '' lifts it.")
]
MaxDepth = Annotated[int | None, _option(_LIMITS, "N", "Go at most this many links away from a seed.")]
MaxPages = Annotated[int | None, _option(_LIMITS, "N", "Stop at this many pages, earlier runs included.")]
Delay = Annotated[float, _option(_REQUESTS, "S", "Seconds between requests to a host. A longer Crawl-delay prevails.")]
"""Give it the default 1.0."""
Timeout = Annotated[float, _option(_REQUESTS, "S", "Seconds allowed for a whole request.")]
"""Give it the default 30.0."""
Contact = Annotated[str | None, _option(_REQUESTS, "ADDRESS", "Your e-mail address or URL, sent in the user agent.")]


@commands.command()
def crawl(
    project: ProjectPath,
    urls: Annotated[
        list[str] | None,
        typer.Argument(metavar="[URL...]", help="Pages or sitemaps to start from. Default: those of the last crawl."),
    ] = None,
    seeds: Annotated[Path | None, _option(_SCOPE, "FILE", "Start from the URLs listed in this file too.")] = None,
    scope: Scope = None,
    hosts: Hosts = None,
    include: Include = None,
    exclude: Exclude = None,
    since: Annotated[
        Path | None, _option(_SCOPE, "OLD", "Copy the pages that are unchanged from this project.")
    ] = None,
    retry: Annotated[bool, _option(_SCOPE, None, "Try again the URLs that failed or were refused.", "--retry")] = False,
    max_depth: MaxDepth = None,
    max_pages: MaxPages = None,
    max_host_pages: Annotated[int | None, _option(_LIMITS, "N", "Take at most this many pages from a host.")] = None,
    max_time: Annotated[float | None, _option(_LIMITS, "S", "Stop this run after so many seconds.")] = None,
    max_size: Annotated[float, _option(_LIMITS, "MB", "Skip pages that are larger when decompressed.")] = 16,
    avoid_traps: Annotated[bool, _option(_LIMITS, None, "Leave endless calendars and looping paths.")] = True,
    delay: Delay = 1.0,
    timeout: Timeout = 30.0,
    connections: Annotated[int, _option(_REQUESTS, "N", "The most requests under way at once.")] = 256,
    contact: Contact = None,
    header: Annotated[
        list[str] | None, _option(_REQUESTS, "'NAME: VALUE'", "Send this header to the seeds' sites.")
    ] = None,
    cookie: Annotated[
        list[str] | None, _option(_REQUESTS, "NAME=VALUE", "Send this cookie to the seeds' sites.")
    ] = None,
    proxy: Annotated[str | None, _option(_REQUESTS, "URL", "An HTTP or SOCKS proxy. Default: $https_proxy.")] = None,
) -> None:
    """Crawl web sites into a project's WARC files. The same command resumes."""

    if not 0 < max_size <= (most := webfoot.MAX_PAGE_BYTES >> 20):
        raise webfoot.UsageError(f"--max-size must be above 0 and at most {most} MB, not {max_size:g}.")
    try:
        summary = open_project(project).crawl(
            [*(urls or ()), *(webfoot.read_list(seeds) if seeds else ())],
            scope=scope,
            hosts=webfoot.read_list(hosts) if hosts else (),
            include=include or (),
            exclude=exclude or (),
            max_depth=max_depth,
            max_pages=max_pages,
            max_host_pages=max_host_pages,
            max_time=max_time,
            max_size=int(max_size * (1 << 20)),
            delay=delay,
            timeout=timeout,
            connections=connections,
            contact=contact,
            headers=_headers(header or [], cookie or []),
            proxy=proxy,
            avoid_traps=avoid_traps,
            retry=retry,
            since=since,
        )
    except KeyboardInterrupt:
        end_progress()
        say("Stopped. The same command goes on from here.")
        raise
    end_progress()
    say(summary)


@commands.command()
def sites(
    urls: Annotated[list[str], typer.Argument(metavar="URL...", help="The branches of a directory site.")],
    include: Include = None,
    max_pages: MaxPages = None,
    delay: Delay = 1.0,
    timeout: Timeout = 30.0,
    contact: Contact = None,
    output: Output = None,
) -> None:
    """List the sites named in a branch of a directory, as a file for crawl's --seeds and --hosts."""

    found = webfoot.sites(
        urls, include=include or (), max_pages=max_pages, delay=delay, timeout=timeout, contact=contact
    )
    with destination(output) as stream:
        stream.write("".join(f"{url}\n" for url in found).encode())
    say(f"Sites listed: {len(found):,}.")


def _headers(headers: list[str], cookies: list[str]) -> dict[str, str]:

    if not all(":" in header for header in headers) or not all("=" in cookie for cookie in cookies):
        raise webfoot.UsageError("Write a header as 'Accept-Language: fr', and a cookie as name=value.")
    fields: dict[str, list[str]] = {"Cookie": cookies} if cookies else {}
    for name, _, value in (header.partition(":") for header in headers):
        fields.setdefault(name.strip().title(), []).append(value.strip())
    return {name: ("; " if name == "Cookie" else ", ").join(values) for name, values in fields.items()}
