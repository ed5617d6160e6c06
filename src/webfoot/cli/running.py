"""`run` and `demo`."""

from pathlib import Path
from typing import Annotated

import typer

import webfoot
from webfoot.cli import corpus, extraction, options
from webfoot.cli.crawling import Crawling
from webfoot.cli.options import open_project
from webfoot.cli.output import chosen_format, destination, emit, say, say_written, show
from webfoot.cli.progress import progress

commands = typer.Typer()

_GLOSSARY = 500


@commands.command()
def demo() -> None:
    """Run the whole chain on a made-up site.

    The site is served on loopback, and everything is written to webfoot-demo/ in the current folder.
    """
    from webfoot.demo.tour import tour

    for heading, content in tour(Path("webfoot-demo"), progress):
        show(f"\n== {heading} ==\n")
        if isinstance(content, str):
            show(content)
        else:
            emit(content, "table", None)


@commands.command()
def run(
    project: options.ProjectPath,
    crawling: Crawling,
    sources: options.OptionalSources = None,
    rules: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="Add these rules, and extract their records.")
    ] = None,
    lang: options.Lang = None,
    encoding: options.Encoding = None,
    only_lang: corpus.CorpusLangs = None,
    keep_duplicates: corpus.KeepDuplicates = None,
    keep_all: corpus.KeepAll = None,
    keep: corpus.Keep = None,
    drop: corpus.Drop = None,
    strict: extraction.Strict = False,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help=f"Write the top {_GLOSSARY} terms to this file."),
    ] = None,
    workers: options.Workers = options.CORES,
    cluster: options.Cluster = None,
) -> None:
    """Crawl, then build corpus, terms, index, records and report.

    URLs are crawled, and other sources are added to the project. Only what is missing or stale is done, so the same
    command resumes.
    """
    format = chosen_format(None, output, tbx="tbx", txt="table") if output else None
    opened = open_project(project, workers, cluster)
    summary = opened.run(
        sources or (),
        rules=rules or (),
        lang=lang,
        encoding=encoding,
        only_lang=only_lang,
        keep_duplicates=keep_duplicates,
        keep_all=keep_all,
        keep=keep,
        drop=drop,
        strict=strict,
        **crawling.crawl_options(),
    )
    say(summary)
    if output:
        with destination(output) as stream:
            count = webfoot.write_terms(opened.terms(_GLOSSARY), stream, format)
        say_written(count, output)
