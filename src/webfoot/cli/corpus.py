"""`corpus` and `text`."""

from typing import Annotated

import typer

import webfoot
from webfoot.cli import options
from webfoot.cli.fetching import Fetching
from webfoot.cli.options import open_project
from webfoot.cli.output import chosen_format, emit, emit_text, say

commands = typer.Typer()

KeepAll = Annotated[bool | None, typer.Option("--keep-all/--main-text", help="Keep menus and footers too.")]
Keep = Annotated[list[str] | None, typer.Option(metavar="CSS", help="Always keep the text of these elements.")]
Drop = Annotated[list[str] | None, typer.Option(metavar="CSS", help="Never keep the text of these elements.")]
KeepDuplicates = Annotated[
    bool | None, typer.Option("--keep-duplicates/--drop-duplicates", help="Keep mirrors and near-duplicates.")
]
CorpusLangs = Annotated[
    list[str] | None, typer.Option(metavar="L", help='Drop the documents in other languages; "all" undoes it.')
]


@commands.command()
def corpus(
    project: options.ProjectPath,
    fetching: Fetching,
    sources: options.OptionalSources = None,
    lang: options.Lang = None,
    encoding: options.Encoding = None,
    only_lang: CorpusLangs = None,
    keep_duplicates: KeepDuplicates = None,
    similarity: Annotated[
        float | None, typer.Option(metavar="J", help="The Jaccard similarity of a near-duplicate. Default: 0.8.")
    ] = None,
    keep_all: KeepAll = None,
    keep: Keep = None,
    drop: Drop = None,
    workers: options.Workers = options.CORES,
    cluster: options.Cluster = None,
) -> None:
    """Add sources to a project and build its corpus.

    The `documents` table gets each page's main text and language, and marks the mirrors. Settings are remembered.
    """
    summary = open_project(project, workers, cluster).corpus(
        sources or (),
        lang=lang,
        encoding=encoding,
        only_lang=only_lang,
        keep_duplicates=keep_duplicates,
        similarity=similarity,
        keep_all=keep_all,
        keep=keep,
        drop=drop,
        **fetching.fetch_options(),
    )
    say(summary)


@commands.command()
def text(
    *,
    reading: options.Reading,
    lang: options.Lang = None,
    keep_all: KeepAll = None,
    keep: Keep = None,
    drop: Drop = None,
    markdown: Annotated[
        bool, typer.Option("--markdown", help="Give the text as Markdown, with headings, lists, tables and links.")
    ] = False,
    selecting: options.Selecting,
    format: options.Format = None,
    output: options.Output = None,
) -> None:
    """Print each page's main text, title, author, date and language.

    `--format txt` gives the text alone, and so does an output that ends in .md, as Markdown.
    """
    is_md_file = format is None and str(output).endswith(".md")
    found = webfoot.documents(
        reading.pages(),
        lang=lang,
        keep_all=bool(keep_all),
        keep=keep or (),
        drop=drop or (),
        markdown=markdown or is_md_file,
        workers=reading.workers,
        **vars(selecting),
    )
    if is_md_file or chosen_format(format, output, txt="txt") == "txt":
        emit_text((f"{one.text}\n\n" for one in found), output)
    else:
        emit(found, format, output, ("id", "url", "title", "date", "lang", "text", "author"))
