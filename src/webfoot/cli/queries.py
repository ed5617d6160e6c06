"""`concordance`, `words`, `ngrams`, `collocates`, `sketch` and `trends`."""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Annotated

import typer

import webfoot
from webfoot.cli import options
from webfoot.cli.output import chosen_format, columns_of, emit, emit_text, say

commands = typer.Typer()

_QUERY = """Words, with wildcards (config*) and alternatives (server|client), or CQL: '[tag="ADJ"] [lemma="bridge"]'."""
Query = Annotated[str, typer.Argument(metavar="QUERY", help=_QUERY, show_default=False)]
Exact = Annotated[bool, typer.Option("--exact", help="Do not match other inflections of the words.")]
Tags = Annotated[list[str] | None, typer.Option("--tag", metavar="TAG", help="Only this Universal tag, such as NOUN.")]
Least = Annotated[int, typer.Option(min=1, metavar="N", help="Leave out what occurs less often.")]
_KEYS = "form, lemma, tag, site, lang, author, document, day, month, year, or a key of the metadata"


@commands.command()
def concordance(
    *,
    query: Query,
    reading: options.Reading,
    lang: options.Lang = None,
    top: options.Top = 0,
    width: Annotated[int, typer.Option(min=0, max=10_000, metavar="N", help="Characters on each side.")] = 60,
    exact: Exact = False,
    sort: Annotated[str | None, typer.Option(metavar="SIDE", help="left, right or match.")] = None,
    sample: Annotated[int | None, typer.Option(min=1, metavar="N", help="Draw so many lines at random.")] = None,
    seed: Annotated[int, typer.Option(min=0, metavar="N", help="The same seed draws the same sample.")] = 0,
    count_by: Annotated[str | None, typer.Option(metavar="KEY", help=f"Count the matches by {_KEYS}.")] = None,
    translate: options.Translate = None,
    selecting: options.Selecting,
    format: options.Format = None,
    output: options.Output = None,
) -> None:
    """Show each match of a query in its context, or count the matches."""
    if count_by and (sort or sample):
        raise webfoot.UsageError("--count-by counts all the matches, so it goes with neither --sort nor --sample.")
    format = chosen_format(format, output, txt="table")
    if translate:
        if count_by or sample or lang:
            raise webfoot.UsageError("--translate goes with none of --count-by, --sample and --lang.")
        pairs = webfoot.parallel_concordance(
            reading.pages(),
            query,
            top or None,
            translate=translate,
            exact=exact,
            sort=sort,
            workers=reading.workers,
            **vars(selecting),
        )
        emit(
            pairs,
            format,
            output,
            ("sentence", "translation") if format == "table" else columns_of(webfoot.ParallelLine),
        )
        return
    lines = webfoot.concordance(
        reading.pages(),
        query,
        top or None,
        lang=lang,
        width=width,
        exact=exact,
        sort=sort,
        sample=sample,
        seed=seed,
        workers=reading.workers,
        **vars(selecting),
    )
    if count_by:
        emit(lines.count_by(count_by)[: top or None], format, output, columns_of(webfoot.MatchCount))
    elif format == "table":
        emit_text((f"{line.aligned(width)}\n" for line in lines), output)
    else:
        emit(lines, format, output, columns_of(webfoot.Line, "doc"))
    matches, documents = "match" + "es" * (lines.total != 1), "document" + "s" * (lines.documents != 1)
    say(f"{lines.total:,} {matches} in {lines.documents:,} {documents}, {lines.per_million:,.2f} per million words.")


@commands.command()
def words(
    *,
    reading: options.Reading,
    lang: options.Lang = None,
    top: options.Top = 100,
    tags: Tags = None,
    against: Annotated[
        list[str] | None,
        typer.Option(metavar="SOURCE", help="List keywords, against this project, source or frequency list."),
    ] = None,
    selecting: options.Selecting,
    format: options.Format = None,
    output: options.Output = None,
) -> None:
    """List the commonest words by lemma, or the keywords against a reference."""
    reference = options.read_reference(against, reading.workers, None, reading.encoding, reading) if against else None
    found = webfoot.frequencies(
        reading.pages(),
        top or None,
        lang=lang,
        tags=tags,
        against=reference,
        workers=reading.workers,
        **vars(selecting),
    )
    unused = () if against else ("reference_frequency", "reference_per_million", "score")
    emit(found, format, output, columns_of(webfoot.Word, *unused))


@commands.command()
def ngrams(
    *,
    reading: options.Reading,
    size: Annotated[str, typer.Option("--size", "-n", metavar="N[-M]", help="Words in a sequence.")] = "2-4",
    containing: Annotated[str | None, typer.Option(metavar="QUERY", help="Only those that hold this.")] = None,
    lemmas: Annotated[bool, typer.Option("--lemmas", help="Count lemmas, not forms.")] = False,
    min_frequency: Least = 2,
    lang: options.Lang = None,
    top: options.Top = 100,
    selecting: options.Selecting,
    format: options.Format = None,
    output: options.Output = None,
) -> None:
    """List the commonest sequences of words."""
    bounds = re.fullmatch(r"([0-9]{1,2})(?:-([0-9]{1,2}))?", size.strip())
    if not bounds or not (sizes := range(int(bounds[1]), int(bounds[2] or bounds[1]) + 1)):
        raise webfoot.UsageError(f'--size is a number of words, such as 3, or a range, such as 2-4; not "{size}".')
    found = webfoot.ngrams(
        reading.pages(),
        top or None,
        size=sizes,
        containing=containing,
        lemmas=lemmas,
        min_frequency=min_frequency,
        lang=lang,
        workers=reading.workers,
        **vars(selecting),
    )
    emit(found, format, output, columns_of(webfoot.Ngram))


@commands.command()
def collocates(
    *,
    query: Query,
    reading: options.Reading,
    lang: options.Lang = None,
    top: options.Top = 100,
    window: Annotated[int, typer.Option(min=1, metavar="N", help="Words on each side of the match.")] = 5,
    left: Annotated[int | None, typer.Option(min=0, metavar="N", help="Words on its left; 0 for none.")] = None,
    right: Annotated[int | None, typer.Option(min=0, metavar="N", help="Words on its right; 0 for none.")] = None,
    tags: Tags = None,
    by: Annotated[
        str, typer.Option(metavar="MEASURE", help="log-likelihood, logdice or frequency.")
    ] = "log-likelihood",
    min_frequency: Least = 1,
    exact: Exact = False,
    selecting: options.Selecting,
    format: options.Format = None,
    output: options.Output = None,
) -> None:
    """List the nouns, adjectives and verbs that occur near a phrase, the most strongly tied first."""
    found = webfoot.collocates(
        reading.pages(),
        query,
        top or None,
        lang=lang,
        window=window,
        left=left,
        right=right,
        tags=tags,
        by=by,
        min_frequency=min_frequency,
        exact=exact,
        workers=reading.workers,
        **vars(selecting),
    )
    emit(found, format, output, columns_of(webfoot.Collocate))


@commands.command()
def sketch(
    *,
    word: Annotated[str, typer.Argument(metavar="WORD", help="A word, or any query.", show_default=False)],
    reading: options.Reading,
    lang: options.Lang = None,
    top: Annotated[int, typer.Option(min=0, metavar="N", help="Collocates of each relation; 0 for all.")] = 10,
    tags: Annotated[
        list[str] | None, typer.Option("--tag", metavar="TAG", help="Only its uses as, say, a NOUN.")
    ] = None,
    min_frequency: Least = 1,
    selecting: options.Selecting,
    format: options.Format = None,
    output: options.Output = None,
) -> None:
    """List a word's modifiers, verbs, prepositions and coordinations, ranked by logDice."""
    format = chosen_format(format, output, txt="table")
    found = webfoot.sketch(
        reading.pages(),
        word,
        top or None,
        lang=lang,
        tags=tags,
        min_frequency=min_frequency,
        workers=reading.workers,
        **vars(selecting),
    )
    if format == "table" and found:
        emit_text(_by_relation(found), output)
    else:
        emit(found, format, output, columns_of(webfoot.SketchRow))


@commands.command()
def trends(
    *,
    query: Query,
    sources: options.OptionalSources = None,
    projects: Annotated[
        list[Path] | None, typer.Option("--project", "-p", metavar="DIR", help="A project. Repeat it for snapshots.")
    ] = None,
    also: Annotated[list[str] | None, typer.Option(metavar="QUERY", help="Follow this query too.")] = None,
    by: Annotated[
        str | None,
        typer.Option(
            metavar="PERIOD", help="day, month, year or snapshot. Default: month, or snapshot for several of one site."
        ),
    ] = None,
    chart: Annotated[Path | None, typer.Option(metavar="FILE", help="Draw the lines to a .svg or .png file.")] = None,
    lang: options.Lang = None,
    exact: Exact = False,
    workers: options.Workers = options.CORES,
    selecting: options.Selecting,
    format: options.Format = None,
    output: options.Output = None,
) -> None:
    """Give a query's frequency per million words, month by month or from one snapshot to the next."""
    if projects and len(projects) > 1 and not sources:
        pages = webfoot.read(*(options.open_project(path, workers) for path in projects))
    else:
        pages = options.Reading(sources, projects[0] if projects else None, workers).pages()
    found = webfoot.trends(
        pages, [query, *(also or [])], lang=lang, by=by, exact=exact, workers=workers, **vars(selecting)
    )
    if chart:
        webfoot.draw_trends(found, chart)
    emit(found, format, output, columns_of(webfoot.Trend))


def _by_relation(found: "list[webfoot.SketchRow]") -> Iterator[str]:
    width = max(len(row.lemma) for row in found)
    mixed = len({row.lang for row in found}) > 1
    for (relation, lang), rows in groupby(found, lambda row: (row.relation, row.lang)):
        yield f"{relation} ({lang})\n" if mixed else f"{relation}\n"
        yield from (f"  {row.lemma:<{width}} {row.frequency:>7,} {row.log_dice:6.2f}  {row.example}\n" for row in rows)
