"""The arguments and options that several commands share. This module imports nothing slow.

A dataclass here is a group of options: a command that has a parameter of its type takes each of its fields.
"""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import typer

import webfoot
from webfoot.cli.fetching import Fetching
from webfoot.cli.progress import progress

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1

_SOURCE = "Pages, documents (PDF, DOCX...), folders, archives, tables, projects, URLs, or - for standard input."
_OUTPUT = "Output"

OptionalSources = Annotated[list[str] | None, typer.Argument(metavar="[SOURCE...]", help=_SOURCE, show_default=False)]
ProjectPath = Annotated[Path, typer.Option("--project", "-p", metavar="DIR", help="The project folder.")]
Workers = Annotated[int, typer.Option(min=1, metavar="N", help="Processes to use.", show_default="all cores")]
"""Give it the default `CORES`."""
Cluster = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Run the stages on this Dask scheduler, over a shared folder.")
]
Lang = Annotated[str | None, typer.Option(metavar="L", help="The input's language, such as fr. Default: detect it.")]
Encoding = Annotated[
    str | None, typer.Option(metavar="NAME", help="That of the files not in UTF-8, such as cp1250. Default: guess it.")
]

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
RulesOutput = Annotated[Path, typer.Option("--output", "-o", metavar="RULES", help="The YAML file to write.")]

Top = Annotated[int, typer.Option(min=0, metavar="N", help="How many to list; 0 for all.")]

Translate = Annotated[
    str | None,
    typer.Option(metavar="L", help="Add the translations into this language, from the pages that are in both."),
]


def formats(listed: str) -> Any:
    """`--format` for a command with other formats than `Format` names."""
    return typer.Option("--format", "-f", metavar="FORMAT", help=listed, rich_help_panel=_OUTPUT)


def _selecting(metavar: str, help: str) -> Any:
    return typer.Option(metavar=metavar, help=help, rich_help_panel="Selecting documents")


Site = Annotated[list[str] | None, _selecting("HOST[/PATH]", "Only this site and its subdomains, or this part of it.")]
Where = Annotated[list[str] | None, _selecting("KEY=VALUE", "Only documents with this metadata.")]


@dataclass(frozen=True)
class Selecting:
    """The options that select documents. Hand them to the API as `**vars(selecting)`."""

    site: Site = None
    only_lang: Annotated[list[str] | None, _selecting("L", "Only the paragraphs in this language.")] = None
    since: Annotated[str | None, _selecting("DATE", "Only what was published in or after 2024-03, say.")] = None
    until: Annotated[str | None, _selecting("DATE", "Only what was published in or before this date.")] = None
    where: Where = None


@dataclass(frozen=True)
class Reading(Fetching):
    """What a command reads: sources, or a project."""

    sources: OptionalSources = None
    project: Annotated[
        Path | None, typer.Option("--project", "-p", metavar="DIR", help="A project, in place of sources.")
    ] = None
    workers: Workers = CORES
    encoding: Encoding = None

    def pages(self, cluster: str | None = None) -> "webfoot.Pages":
        if bool(self.sources) == bool(self.project):
            raise webfoot.UsageError(
                "Give either sources or a project (-p DIR). To add sources to a project, use webfoot corpus."
            )
        if self.project:
            return webfoot.read(open_project(self.project, self.workers, cluster))
        return read_sources(self.sources or [], self.workers, cluster, self.encoding, self)


def open_project(path: str | Path, workers: int = 1, cluster: str | None = None) -> "webfoot.Project":
    """A project whose stages show their progress."""
    return webfoot.Project(path, workers=workers, cluster=cluster, progress=progress)


def read_reference(
    sources: list[str],
    workers: int,
    cluster: str | None = None,
    encoding: str | None = None,
    fetching: Fetching | None = None,
) -> "Path | webfoot.Pages":
    """What `--against` names. One file stays a path: it may be a frequency list, which only its content tells."""
    if len(sources) == 1 and Path(sources[0]).is_file() and not encoding:
        return Path(sources[0])
    return read_sources(sources, workers, cluster, encoding, fetching)


def read_sources(
    names: Sequence[str],
    workers: int,
    cluster: str | None = None,
    encoding: str | None = None,
    fetching: Fetching | None = None,
) -> "webfoot.Pages":
    """Sources as they were typed. The projects among them get the workers, and show their progress."""
    sources = [open_project(name, workers, cluster) if webfoot.is_project(name) else name for name in names]
    if cluster and any(isinstance(source, str) for source in sources):
        raise webfoot.UsageError("--cluster works on a project. Make one with: webfoot corpus SOURCE -p DIR")
    return webfoot.read(*sources, encoding=encoding, **(fetching or Fetching()).fetch_options())
