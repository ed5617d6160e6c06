"""Word frequencies, concordances, collocates and trends of any input."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from webfoot.api.corpora import File, corpus_of
from webfoot.api.inputs import Inputs
from webfoot.formats.charts import save_chart
from webfoot.queries.concordance import Line, Query, list_lines
from webfoot.queries.trends import Trend, list_trends, trend_chart
from webfoot.queries.words import Collocate, Word, list_collocates, list_words
from webfoot.selection import Day, Names, Selection, Where


def frequencies(
    inputs: Inputs,
    top: int | None = 100,
    *,
    lang: str | None = None,
    tags: Names = None,
    workers: int = 1,
    site: Names = None,
    only_lang: Names = None,
    since: Day = None,
    until: Day = None,
    where: Where = None,
) -> list[Word]:
    """The `top` commonest lemmas (None for all). Universal `tags`, such as "NOUN", count only those uses."""
    return list_words(
        corpus_of(inputs, Selection.of(site, only_lang, since, until, where), lang, workers=workers), top, tags
    )


def collocates(
    inputs: Inputs,
    phrase: str,
    top: int | None = 100,
    *,
    lang: str | None = None,
    window: int = 5,
    tags: Names = None,
    exact: bool = False,
    workers: int = 1,
    site: Names = None,
    only_lang: Names = None,
    since: Day = None,
    until: Day = None,
    where: Where = None,
) -> list[Collocate]:
    """The lemmas within `window` words of a phrase, in its sentence, the most strongly tied first.

    Without `tags`, these are nouns, adjectives and verbs. The phrase is found as by `concordance`.
    """
    corpus = corpus_of(inputs, Selection.of(site, only_lang, since, until, where), lang, workers=workers)
    return list_collocates(corpus, Query(phrase, exact), top, window, tags)


def concordance(
    inputs: Inputs,
    phrase: str,
    top: int | None = None,
    *,
    lang: str | None = None,
    width: int = 60,
    exact: bool = False,
    workers: int = 1,
    site: Names = None,
    only_lang: Names = None,
    since: Day = None,
    until: Day = None,
    where: Where = None,
) -> Iterator[Line]:
    """Stream the first `top` occurrences (None for all) of a word or phrase, with `width` characters on each side.

    Case and hyphens are ignored, and so is inflection unless `exact`.
    """
    corpus = corpus_of(inputs, Selection.of(site, only_lang, since, until, where), lang, workers=workers)
    return list_lines(corpus, Query(phrase, exact), top, width)


def trends(
    inputs: Inputs,
    phrases: str | Iterable[str],
    *,
    lang: str | None = None,
    by: str = "month",
    exact: bool = False,
    workers: int = 1,
    site: Names = None,
    only_lang: Names = None,
    since: Day = None,
    until: Day = None,
    where: Where = None,
) -> list[Trend]:
    """Each phrase's frequency per million words, `by` "month" or "year" of publication.

    Periods without text have no row. Undated documents are left out, and counted in a logged warning.
    """
    return list_trends(
        corpus_of(inputs, Selection.of(site, only_lang, since, until, where), lang, workers=workers), phrases, by, exact
    )


def draw_trends(found: Sequence[Trend], path: File) -> None:
    """Draw the result of `trends` to a .svg or .png file, with a line for each phrase."""
    save_chart(trend_chart(found), Path(path))
