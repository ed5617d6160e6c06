"""`index` and `search`."""

from collections.abc import Iterator
from operator import attrgetter
from pathlib import Path
from typing import Annotated, Any

import typer

import webfoot
from webfoot.cli import options
from webfoot.cli.options import open_project
from webfoot.cli.output import chosen_format, destination, emit, say

commands = typer.Typer()

_COLUMNS = ("rank", "score", "doc", "id", "url", "title", "site", "date", "lang", "snippet", "page")


@commands.command()
def index(
    project: options.ProjectPath, workers: options.Workers = options.CORES, cluster: options.Cluster = None
) -> None:
    """Build the search index, or bring it up to date."""
    say(open_project(project, workers, cluster).index())


@commands.command()
def search(
    *,
    project: options.ProjectPath,
    words: Annotated[
        list[str] | None, typer.Argument(metavar="[QUERY...]", help="Any text, such as '\"a phrase\" +must -never'.")
    ] = None,
    queries: Annotated[
        Path | None, typer.Option(metavar="FILE", help="JSON Lines or a sheet with id and text, or a query a line.")
    ] = None,
    top: Annotated[int, typer.Option(min=0, metavar="N", help="Hits for each query; 0 for all.")] = 10,
    offset: Annotated[int, typer.Option(min=0, metavar="N", help="Pass over this many hits first.")] = 0,
    feedback: Annotated[bool, typer.Option("--feedback", help="Add the typical words of the best hits.")] = False,
    relevant: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Add the typical words of this document.")
    ] = None,
    refine: Annotated[bool, typer.Option("--refine", help="List narrower and related phrases, not hits.")] = False,
    selecting: options.Selecting,
    format: options.Format = None,
    output: options.Output = None,
    workers: options.Workers = options.CORES,
) -> None:
    """Find the documents that best match a query.

    `--format trec` writes a run file. The index is first brought up to date.
    """
    if bool(words) == bool(queries) and (words or not relevant):
        raise webfoot.UsageError("Give either a query or --queries FILE.")
    texts = webfoot.read_queries(queries) if queries else {"1": " ".join(words or ())}
    opened = open_project(project, workers)
    format = chosen_format(format, output, trec="trec", run="trec", txt="table")
    selection = vars(selecting)
    asked: dict[str, Any] = selection | {"top": top or None, "feedback": feedback, "relevant": relevant or ()}
    label = ("query",) if queries else ()
    if refine:
        if feedback or relevant or offset:
            raise webfoot.UsageError("--refine goes with none of --feedback, --relevant and --offset.")
        found = {
            name: opened.refine(text, top=top or None, operators=not queries, **selection)
            for name, text in texts.items()
        }
        rows = (row for name, one in found.items() for row in _phrase_rows(dict.fromkeys(label, name), one))
        emit(rows, format, output, (*label, "kind", "phrase", "documents", "search"))
    elif format == "trec":
        if offset:
            raise webfoot.UsageError("A run file starts at the first hit. Leave out --offset.")
        batch = opened.search_batch(texts, **asked) if queries else [("1", opened.search(texts["1"], **asked))]
        with destination(output) as stream:
            webfoot.write_run(((name, map(attrgetter("id", "score"), matches)) for name, matches in batch), stream)
    elif format == "table" and not output and not queries:
        hits = opened.search(texts["1"], offset=offset, **asked)
        _list(hits, opened.refine(texts["1"], top=5, **selection))
    else:
        pairs = (
            (n, hit)
            for n, text in texts.items()
            for hit in opened.search(text, offset=offset, operators=not queries, **asked)
        )
        columns = ("rank", "score", "id", "title", "snippet") if format == "table" else _COLUMNS
        emit((dict.fromkeys(label, name) | _hit_row(hit) for name, hit in pairs), format, output, (*label, *columns))


def _hit_row(hit: "webfoot.Hit") -> dict[str, Any]:
    row = {name: getattr(hit, name) for name in _COLUMNS}
    return row | {"snippet": hit.snippet.text, "highlights": hit.snippet.highlights}


def _phrase_rows(label: dict[str, str], found: "webfoot.Refinements") -> Iterator[dict[str, Any]]:
    for kind, phrases in (("narrower", found.narrower), ("related", found.related)):
        yield from (
            label | {"kind": kind, "phrase": one.phrase, "documents": one.documents, "search": one.query}
            for one in phrases
        )


def _list(hits: "list[webfoot.Hit]", found: "webfoot.Refinements") -> None:
    """The hits, for people to read. Styles are left out where the output is no terminal."""

    def line(text: str, **style: Any) -> str:
        return typer.style(webfoot.printable(text.replace("\n", " ")), **style) if style else webfoot.printable(text)

    if not hits:
        say("No document matches.")
    for hit in hits:
        facts = [
            hit.id,
            hit.url if hit.url != hit.id else None,
            hit.date,
            hit.page and f"page {hit.page}",
            f"score {hit.score:.3g}",
        ]
        typer.echo(line(f"{hit.rank}. {hit.title or hit.id}", bold=True))
        typer.echo(line("   " + "  ".join(str(fact) for fact in facts if fact), dim=True))
        pieces = (line(text, bold=True, fg="yellow") if marked else line(text) for text, marked in hit.snippet.pieces())
        typer.echo(f"   {''.join(pieces)}\n")
    for kind, phrases in (("Narrower", found.narrower), ("Related", found.related)):
        if phrases:
            typer.echo(line(f"{kind}: {'; '.join(one.query for one in phrases)}"))
