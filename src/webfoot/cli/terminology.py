"""`terms` and `compare`."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

import webfoot
from webfoot.cli import options
from webfoot.cli.fetching import Fetching
from webfoot.cli.options import read_reference, read_sources
from webfoot.cli.output import chosen_format, columns_of, destination, emit, say, say_written
from webfoot.cli.tagging import GrammarFile, ModelFile

commands = typer.Typer()


TermFormat = Annotated[
    str | None,
    options.formats(
        "table, jsonl, csv, tsv, xlsx, parquet, tbx or tbx2008. Default: the file's suffix; table on a terminal; jsonl."
    ),
]


@commands.command()
def terms(
    *,
    reading: options.Reading,
    lang: options.Lang = None,
    top: options.Top = 100,
    by: Annotated[
        str, typer.Option(metavar="MEASURE", help="keyness, frequency, c-value or log-likelihood.")
    ] = "keyness",
    against: Annotated[
        str | None, typer.Option(metavar="SOURCE", help="Compare with this project, source or frequency list.")
    ] = None,
    exclude: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Known terms to leave out: one a line, a sheet, JSON Lines or TBX."),
    ] = None,
    min_frequency: Annotated[int, typer.Option(min=1, metavar="N", help="Only terms this frequent.")] = 1,
    min_words: Annotated[int, typer.Option(min=1, metavar="N", help="Only terms of this many content words.")] = 1,
    min_documents: Annotated[int, typer.Option(min=1, metavar="N", help="Only terms in this many documents.")] = 1,
    names: Annotated[
        bool | None, typer.Option("--names/--no-names", help="List only names and commands, or none of them.")
    ] = None,
    translate: options.Translate = None,
    status: Annotated[
        str | None,
        typer.Option("--status", metavar="STATUS", help="Only a project's accepted, rejected or open terms."),
    ] = None,
    model: ModelFile = None,
    grammar: GrammarFile = None,
    selecting: options.Selecting,
    format: TermFormat = None,
    output: options.Output = None,
    cluster: options.Cluster = None,
) -> None:
    """List the terminology: noun phrases ranked by keyness, with their variants and examples.

    A language without a model gives its recurrent word sequences, untagged.
    """
    if (format or (output.suffix[1:] if output else "")).lower() == "tmx":
        raise webfoot.UsageError(
            "TMX holds sentences, and is written by webfoot export --translate. For terms, choose xlsx or tbx."
        )
    format = chosen_format(format, output, tbx="tbx", tbx2008="tbx2008", txt="table")
    reference = read_reference([against], reading.workers, cluster, reading.encoding, reading) if against else None
    found: Iterable[webfoot.Term] = webfoot.iter_terms(
        reading.pages(cluster),
        top or None,
        lang=lang,
        by=by.lower(),
        against=reference,
        exclude=[term for path in exclude or [] for term in webfoot.read_glossary(path)],
        min_frequency=min_frequency,
        min_words=min_words,
        min_documents=min_documents,
        names=names,
        translate=translate,
        status=status,
        model=model,
        grammar=grammar,
        workers=reading.workers,
        **vars(selecting),
    )
    if top and len(found := list(found)) == top:
        say(f"Listing the top {top:,} terms. --top 0 lists them all.")
    with destination(output) as stream:
        count = webfoot.write_terms(found, stream, format)
    say_written(count, output)


@commands.command()
def compare(
    *,
    old: Annotated[str, typer.Argument(metavar="OLD", help="The earlier project, or any source.")],
    new: Annotated[str, typer.Argument(metavar="NEW", help="The later one.")],
    lang: options.Lang = None,
    top: Annotated[int, typer.Option(min=0, metavar="N", help="How many of each kind to list; 0 for all.")] = 25,
    min_score: Annotated[float, typer.Option(metavar="G2", help="3.84 is p < 0.05; 10.83 is p < 0.001.")] = 3.84,
    fetching: Fetching,
    selecting: options.Selecting,
    format: options.Format = None,
    output: options.Output = None,
    workers: options.Workers = options.CORES,
    cluster: options.Cluster = None,
) -> None:
    """List the phrases that appeared, rose, fell and vanished between two corpora, allowing for their sizes."""
    before, after = (read_sources([source], workers, cluster, fetching=fetching) for source in (old, new))
    found = webfoot.compare(
        before,
        after,
        lang=lang,
        top=top or None,
        min_score=min_score,
        workers=workers,
        **vars(selecting),
    )
    emit(found, format, output, columns_of(webfoot.Change))
