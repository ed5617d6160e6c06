"""`words`, `collocates`, `concordance` and `trends`."""

from pathlib import Path
from typing import Annotated

import typer

import webfoot
from webfoot.cli import options
from webfoot.cli.output import chosen_format, columns_of, emit, emit_text

commands = typer.Typer()

Phrase = Annotated[str, typer.Argument(metavar="PHRASE", help="One or more words, in quotes.", show_default=False)]
Exact = Annotated[bool, typer.Option("--exact", help="Do not match other inflections of the phrase.")]
Tags = Annotated[list[str] | None, typer.Option("--tag", metavar="TAG", help="Only this Universal tag, such as NOUN.")]


@commands.command()
def concordance(
    *,
    phrase: Phrase,
    reading: options.Reading,
    lang: options.Lang = None,
    top: options.Top = 0,
    width: Annotated[int, typer.Option(min=0, max=10_000, metavar="N", help="Characters on each side.")] = 60,
    exact: Exact = False,
    selecting: options.Selecting,
    format: options.Format = None,
    output: options.Output = None,
) -> None:
    """Show each occurrence of a phrase in its context."""

    lines = webfoot.concordance(
        reading.pages(),
        phrase,
        lang=lang,
        top=top or None,
        width=width,
        exact=exact,
        workers=reading.workers,
        **vars(selecting),
    )
    if chosen_format(format, output, txt="table") == "table":
        emit_text((f"{line.aligned(width)}\n" for line in lines), output)
    else:
        emit(lines, format, output, columns_of(webfoot.Line, "doc"))


@commands.command()
def words(
    *,
    reading: options.Reading,
    lang: options.Lang = None,
    top: options.Top = 100,
    tags: Tags = None,
    selecting: options.Selecting,
    format: options.Format = None,
    output: options.Output = None,
) -> None:
    """List the commonest words, by lemma."""

    found = webfoot.frequencies(
        reading.pages(),
        lang=lang,
        top=top or None,
        tags=tags,
        workers=reading.workers,
        **vars(selecting),
    )
    emit(found, format, output, columns_of(webfoot.Word))


@commands.command()
def collocates(
    *,
    phrase: Phrase,
    reading: options.Reading,
    lang: options.Lang = None,
    top: options.Top = 100,
    window: Annotated[int, typer.Option(min=1, metavar="N", help="Words on each side of the phrase.")] = 5,
    tags: Tags = None,
    exact: Exact = False,
    selecting: options.Selecting,
    format: options.Format = None,
    output: options.Output = None,
) -> None:
    """List the nouns, adjectives and verbs that occur near a phrase, the most strongly tied first."""

    found = webfoot.collocates(
        reading.pages(),
        phrase,
        lang=lang,
        top=top or None,
        window=window,
        tags=tags,
        exact=exact,
        workers=reading.workers,
        **vars(selecting),
    )
    emit(found, format, output, columns_of(webfoot.Collocate))


@commands.command()
def trends(
    *,
    phrase: Phrase,
    reading: options.Reading,
    also: Annotated[list[str] | None, typer.Option(metavar="PHRASE", help="Follow this phrase too.")] = None,
    by: Annotated[str, typer.Option(metavar="PERIOD", help="month or year.")] = "month",
    chart: Annotated[Path | None, typer.Option(metavar="FILE", help="Draw the lines to a .svg or .png file.")] = None,
    lang: options.Lang = None,
    exact: Exact = False,
    selecting: options.Selecting,
    format: options.Format = None,
    output: options.Output = None,
) -> None:
    """Give a phrase's frequency per million words, by month of publication."""

    phrases = [phrase, *(also or [])]
    found = webfoot.trends(
        reading.pages(),
        phrases,
        lang=lang,
        by=by,
        exact=exact,
        workers=reading.workers,
        **vars(selecting),
    )
    if chart:
        webfoot.draw_trends(found, chart)
    emit(found, format, output, columns_of(webfoot.Trend))
