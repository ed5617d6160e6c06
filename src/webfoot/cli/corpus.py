"""`corpus` and `text`."""

from typing import Annotated

import typer

from webfoot.cli import options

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
    sources: options.OptionalSources = None,
    lang: options.Lang = None,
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
    from webfoot.cli import output
    from webfoot.project.corpus import corpus as build

    summary = build(
        output.open_project(project, workers, cluster),
        sources or (),
        lang=lang,
        only_lang=only_lang,
        keep_duplicates=keep_duplicates,
        similarity=similarity,
        keep_all=keep_all,
        keep=keep,
        drop=drop,
    )
    output.say(summary)


@commands.command()
def text(
    sources: options.Sources,
    lang: options.Lang = None,
    keep_all: KeepAll = None,
    keep: Keep = None,
    drop: Drop = None,
    site: options.Site = None,
    only_lang: options.OnlyLang = None,
    since: options.Since = None,
    until: options.Until = None,
    format: options.Format = None,
    output: options.Output = None,
    workers: options.Workers = options.CORES,
) -> None:
    """Print each page's main text, title, date and language.

    `--format txt` gives the text alone.
    """
    from webfoot.api.documents import documents
    from webfoot.api.inputs import read
    from webfoot.cli.output import chosen_format, destination, emit
    from webfoot.formats.rows import printable

    found = documents(
        read(*sources),
        lang=lang,
        keep_all=bool(keep_all),
        keep=keep or (),
        drop=drop or (),
        site=site,
        only_lang=only_lang,
        since=since,
        until=until,
        workers=workers,
    )
    if chosen_format(format, output, txt="txt") == "txt":
        with destination(output) as stream:
            stream.writelines(f"{printable(one.text)}\n\n".encode() for one in found)
    else:
        columns = ("id", "url", "title", "date", "lang", "text")
        emit(({name: getattr(one, name) for name in columns} for one in found), format, output, columns)
