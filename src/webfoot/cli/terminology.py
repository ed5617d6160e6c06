"""`terms`, `words`, `collocates`, `concordance`, `compare` and `trends`."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from webfoot.cli import options
from webfoot.cli.tagging import GrammarFile, ModelFile

if TYPE_CHECKING:
    from webfoot.api.inputs import Inputs

commands = typer.Typer()

Project = Annotated[Path | None, typer.Option("--project", "-p", metavar="DIR", help="A project, in place of sources.")]
Phrase = Annotated[str, typer.Argument(metavar="PHRASE", help="One or more words, in quotes.", show_default=False)]
Top = Annotated[int, typer.Option(min=0, metavar="N", help="How many to list; 0 for all.")]
Exact = Annotated[bool, typer.Option("--exact", help="Do not match other inflections of the phrase.")]
Tags = Annotated[list[str] | None, typer.Option("--tag", metavar="TAG", help="Only this Universal tag, such as NOUN.")]
TermFormat = Annotated[
    str | None,
    typer.Option(
        "--format",
        "-f",
        metavar="FORMAT",
        help="table, jsonl, csv, tsv, xlsx, parquet or tbx. Default: the file's suffix; table on a terminal; jsonl.",
        rich_help_panel="Output",
    ),
]


@commands.command()
def terms(
    sources: options.OptionalSources = None,
    project: Project = None,
    lang: options.Lang = None,
    top: Top = 100,
    by: Annotated[
        str, typer.Option(metavar="MEASURE", help="keyness, frequency, c-value or log-likelihood.")
    ] = "keyness",
    against: Annotated[
        str | None, typer.Option(metavar="SOURCE", help="Compare with this project or source, not general language.")
    ] = None,
    exclude: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Known terms to leave out: one a line, a sheet, JSON Lines or TBX."),
    ] = None,
    min_frequency: Annotated[int, typer.Option(min=1, metavar="N", help="Only terms this frequent.")] = 1,
    min_words: Annotated[int, typer.Option(min=1, metavar="N", help="Only terms of this many content words.")] = 1,
    model: ModelFile = None,
    grammar: GrammarFile = None,
    site: options.Site = None,
    only_lang: options.OnlyLang = None,
    since: options.Since = None,
    until: options.Until = None,
    format: TermFormat = None,
    output: options.Output = None,
    workers: options.Workers = options.CORES,
    cluster: options.Cluster = None,
) -> None:
    """List the terminology: noun phrases ranked by keyness, with their variants and an example.

    Documents in a language without a model are counted and left out.
    """
    from webfoot.api.terminology import analysed
    from webfoot.cli.output import chosen_format, destination, say
    from webfoot.formats.glossaries import read_glossary
    from webfoot.formats.tbx import write_tbx
    from webfoot.terminology.listing import Listing, list_terms
    from webfoot.terminology.terms import Term

    format = chosen_format(format, output, tbx="tbx", txt="table")
    known = [term for path in exclude or [] for term in read_glossary(path)]
    listing = Listing(top or None, 0, by.lower(), known, min_frequency, min_words)
    tagging: dict[str, Any] = {"lang": lang, "model": model, "grammar": grammar, "workers": workers}
    corpus = analysed(
        _inputs(sources, project, workers, cluster), site=site, only_lang=only_lang, since=since, until=until, **tagging
    )
    reference = analysed(_inputs([against], None, workers, cluster), **tagging) if against else None
    found: Iterable[Term] = list_terms(corpus, listing, reference)
    if top and len(found := list(found)) == top:
        say(f"Listing the top {top:,} terms. --top 0 lists them all.")
    if format == "tbx":
        with destination(output) as stream:
            write_tbx(map(_row, found), stream)
    elif format == "table":
        _emit(found, ["term", "lang", "frequency", "documents", "score", "example"], format, output)
    else:
        _emit(found, [name for name in Term.__slots__ if name not in ("doc", "term_id")], format, output)


@commands.command()
def words(
    sources: options.OptionalSources = None,
    project: Project = None,
    lang: options.Lang = None,
    top: Top = 100,
    tags: Tags = None,
    site: options.Site = None,
    only_lang: options.OnlyLang = None,
    since: options.Since = None,
    until: options.Until = None,
    format: options.Format = None,
    output: options.Output = None,
    workers: options.Workers = options.CORES,
) -> None:
    """List the commonest words, by lemma."""
    from webfoot.api.terminology import frequencies
    from webfoot.queries.words import Word

    inputs = _inputs(sources, project, workers)
    found = frequencies(
        inputs,
        lang=lang,
        top=top or None,
        tags=tags,
        site=site,
        only_lang=only_lang,
        since=since,
        until=until,
        workers=workers,
    )
    _emit(found, Word.__slots__, format, output)


@commands.command()
def collocates(
    phrase: Phrase,
    sources: options.OptionalSources = None,
    project: Project = None,
    lang: options.Lang = None,
    top: Top = 100,
    window: Annotated[int, typer.Option(min=1, metavar="N", help="Words on each side of the phrase.")] = 5,
    tags: Tags = None,
    exact: Exact = False,
    site: options.Site = None,
    only_lang: options.OnlyLang = None,
    since: options.Since = None,
    until: options.Until = None,
    format: options.Format = None,
    output: options.Output = None,
    workers: options.Workers = options.CORES,
) -> None:
    """List the nouns, adjectives and verbs that occur near a phrase, the most strongly tied first."""
    from webfoot.api import terminology
    from webfoot.queries.words import Collocate

    found = terminology.collocates(
        _inputs(sources, project, workers),
        phrase,
        lang=lang,
        top=top or None,
        window=window,
        tags=tags,
        exact=exact,
        site=site,
        only_lang=only_lang,
        since=since,
        until=until,
        workers=workers,
    )
    _emit(found, Collocate.__slots__, format, output)


@commands.command()
def concordance(
    phrase: Phrase,
    sources: options.OptionalSources = None,
    project: Project = None,
    lang: options.Lang = None,
    top: Top = 0,
    width: Annotated[int, typer.Option(min=0, max=10_000, metavar="N", help="Characters on each side.")] = 60,
    exact: Exact = False,
    site: options.Site = None,
    only_lang: options.OnlyLang = None,
    since: options.Since = None,
    until: options.Until = None,
    format: options.Format = None,
    output: options.Output = None,
    workers: options.Workers = options.CORES,
) -> None:
    """Show each occurrence of a phrase in its context."""
    from webfoot.api import terminology
    from webfoot.cli.output import chosen_format, destination
    from webfoot.formats.rows import printable
    from webfoot.queries.concordance import Line

    lines = terminology.concordance(
        _inputs(sources, project, workers),
        phrase,
        lang=lang,
        top=top or None,
        width=width,
        exact=exact,
        site=site,
        only_lang=only_lang,
        since=since,
        until=until,
        workers=workers,
    )
    if chosen_format(format, output, txt="table") == "table":
        with destination(output) as stream:
            stream.writelines(f"{printable(line.aligned(width))}\n".encode() for line in lines)
    else:
        _emit(lines, [name for name in Line.__slots__ if name != "doc"], format, output)


@commands.command()
def compare(
    old: Annotated[str, typer.Argument(metavar="OLD", help="The earlier project, or any source.")],
    new: Annotated[str, typer.Argument(metavar="NEW", help="The later one.")],
    lang: options.Lang = None,
    top: Annotated[int, typer.Option(min=0, metavar="N", help="How many of each kind to list; 0 for all.")] = 25,
    min_score: Annotated[float, typer.Option(metavar="G2", help="3.84 is p < 0.05; 10.83 is p < 0.001.")] = 3.84,
    site: options.Site = None,
    only_lang: options.OnlyLang = None,
    since: options.Since = None,
    until: options.Until = None,
    format: options.Format = None,
    output: options.Output = None,
    workers: options.Workers = options.CORES,
    cluster: options.Cluster = None,
) -> None:
    """List the phrases that appeared, rose, fell and vanished between two corpora, allowing for their sizes."""
    from webfoot.api import terminology
    from webfoot.terminology.changes import Change

    before, after = (_inputs([source], None, workers, cluster) for source in (old, new))
    found = terminology.compare(
        before,
        after,
        lang=lang,
        top=top or None,
        min_score=min_score,
        site=site,
        only_lang=only_lang,
        since=since,
        until=until,
        workers=workers,
    )
    _emit(found, Change.__slots__, format, output)


@commands.command()
def trends(
    phrase: Phrase,
    sources: options.OptionalSources = None,
    project: Project = None,
    also: Annotated[list[str] | None, typer.Option(metavar="PHRASE", help="Follow this phrase too.")] = None,
    by: Annotated[str, typer.Option(metavar="PERIOD", help="month or year.")] = "month",
    chart: Annotated[Path | None, typer.Option(metavar="FILE", help="Draw the lines to a .svg or .png file.")] = None,
    lang: options.Lang = None,
    exact: Exact = False,
    site: options.Site = None,
    only_lang: options.OnlyLang = None,
    since: options.Since = None,
    until: options.Until = None,
    format: options.Format = None,
    output: options.Output = None,
    workers: options.Workers = options.CORES,
) -> None:
    """Give a phrase's frequency per million words, by month of publication."""
    from webfoot.api import terminology
    from webfoot.formats.charts import chart_format, save_chart
    from webfoot.queries.trends import Trend, trend_chart

    if chart:
        chart_format(chart)
    inputs = _inputs(sources, project, workers)
    phrases = [phrase, *(also or [])]
    found = terminology.trends(
        inputs,
        phrases,
        lang=lang,
        by=by,
        exact=exact,
        site=site,
        only_lang=only_lang,
        since=since,
        until=until,
        workers=workers,
    )
    if chart:
        save_chart(trend_chart(found), chart)
    _emit(found, Trend.__slots__, format, output)


def _inputs(sources: list[str] | None, project: Path | None, workers: int, cluster: str | None = None) -> "Inputs":
    """A project, given with `-p` or as the only source, or else the pages of the sources."""
    from webfoot.api.inputs import read
    from webfoot.cli.output import open_project
    from webfoot.errors import UsageError
    from webfoot.sources import PROJECT_FILE

    if bool(sources) == bool(project):
        raise UsageError("Give either sources or a project (-p DIR). To add sources to a project, use webfoot corpus.")
    if sources and (len(sources) > 1 or not (Path(sources[0]) / PROJECT_FILE).is_file()):
        if cluster:
            raise UsageError("--cluster works on a project. Make one with: webfoot corpus SOURCE -p DIR")
        return read(*sources)
    folder = open_project(project or Path(*sources or []), workers, cluster)
    folder.require()
    return folder


def _row(record: Any) -> dict[str, Any]:
    return {name: getattr(record, name) for name in record.__slots__}


def _emit(records: Iterable[object], columns: Iterable[str], format: str | None, output: Path | None) -> None:
    from webfoot.cli.output import emit

    names = list(columns)
    emit(({name: getattr(record, name) for name in names} for record in records), format, output, names)
