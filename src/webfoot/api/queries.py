"""What linguists ask of any input: concordances, word lists, n-grams, collocates, word sketches and trends."""

import weakref
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path

from webfoot.api.inputs import Inputs, lone_project, only_projects
from webfoot.arguments import File, check_counts
from webfoot.errors import UsageError
from webfoot.files import scratch
from webfoot.formats.charts import save_chart
from webfoot.formats.frequency_lists import frequency_list
from webfoot.lang.identify import language_code
from webfoot.project.folder import distinct_names
from webfoot.project.stages.token_index import subcorpus
from webfoot.queries.collocates import Collocate, CollocateChoice, list_collocates
from webfoot.queries.concordance import Concordance, LineChoice
from webfoot.queries.index import Subcorpus, TokenIndex
from webfoot.queries.indexing import index_batch, write_index
from webfoot.queries.lemmas import chosen_tags
from webfoot.queries.ngrams import Ngram, NgramChoice, list_ngrams
from webfoot.queries.query import CorpusQuery
from webfoot.queries.sketch import SketchRow, word_sketch
from webfoot.queries.trends import SNAPSHOT, Trend, by_period, by_snapshot, share_pages, trend_chart, trend_queries
from webfoot.queries.words import Word, list_keywords, list_words
from webfoot.selection import Day, Names, Selection, Where


def concordance(
    inputs: Inputs,
    phrase: str,
    top: int | None = None,
    *,
    offset: int = 0,
    lang: str | None = None,
    width: int = 60,
    exact: bool = False,
    sort: str | None = None,
    sample: int | None = None,
    seed: int = 0,
    workers: int = 1,
    site: Names = None,
    only_lang: Names = None,
    since: Day = None,
    until: Day = None,
    where: Where = None,
) -> Concordance:
    """Stream the `top` occurrences (None for all) after the first `offset`, with `width` characters on each side.

    `phrase` is words, with wildcards ("config*") and alternatives ("server|client"), or CQL. Words match in any case,
    with or without hyphens, and in any inflection unless `exact`. `sample` draws so many lines by the `seed`, and
    `sort` orders them by their "left" or "right" context or by their "match". The result also has the `total` of the
    matches, and `count_by`.
    """
    query, choice = CorpusQuery(phrase, exact), LineChoice(top, offset, width, sort, sample, seed)
    return Concordance(
        _indexed(inputs, Selection.of(site, only_lang, since, until, where), lang, workers), query, choice
    )


def frequencies(
    inputs: Inputs,
    top: int | None = 100,
    *,
    lang: str | None = None,
    tags: Names = None,
    against: Inputs | Mapping[str, float] | None = None,
    workers: int = 1,
    site: Names = None,
    only_lang: Names = None,
    since: Day = None,
    until: Day = None,
    where: Where = None,
) -> list[Word]:
    """The `top` commonest lemmas (None for all). Universal `tags`, such as "NOUN", count only those uses.

    `against` is a reference: pages, a project, or a frequency list as a file or a dictionary. The result is then the
    keywords, the words that are most clearly more frequent here. The selection does not apply to the reference.
    """
    check_counts(top=top)
    wanted = chosen_tags(tags)
    corpus = _indexed(inputs, Selection.of(site, only_lang, since, until, where), lang, workers)
    if against is None:
        return list_words(corpus, top, wanted)
    return list_keywords(corpus, frequency_list(against) or _indexed(against, Selection(), lang, workers), top, wanted)


def ngrams(
    inputs: Inputs,
    top: int | None = 100,
    *,
    size: int | Iterable[int] = (2, 3, 4),
    containing: str | None = None,
    lemmas: bool = False,
    min_frequency: int = 2,
    lang: str | None = None,
    workers: int = 1,
    site: Names = None,
    only_lang: Names = None,
    since: Day = None,
    until: Day = None,
    where: Where = None,
) -> list[Ngram]:
    """The `top` commonest sequences (None for all) of each `size` in words. None crosses punctuation or a number.

    They are of lower-case forms, or of `lemmas`. `containing` is a query, as for `concordance`, that each must hold.
    """
    choice = NgramChoice.of(top, size, containing, lemmas, min_frequency)
    return list_ngrams(_indexed(inputs, Selection.of(site, only_lang, since, until, where), lang, workers), choice)


def collocates(
    inputs: Inputs,
    phrase: str,
    top: int | None = 100,
    *,
    lang: str | None = None,
    window: int = 5,
    left: int | None = None,
    right: int | None = None,
    tags: Names = None,
    by: str = "log-likelihood",
    min_frequency: int = 1,
    exact: bool = False,
    workers: int = 1,
    site: Names = None,
    only_lang: Names = None,
    since: Day = None,
    until: Day = None,
    where: Where = None,
) -> list[Collocate]:
    """The lemmas within `window` words of a phrase, in its sentence, ranked `by` log-likelihood, logdice or frequency.

    `left` and `right` replace the window on one side, and 0 leaves that side out. Without `tags`, the lemmas are nouns,
    adjectives and verbs, or any word in a language without a model. The phrase is found as by `concordance`.
    """
    query, choice = CorpusQuery(phrase, exact), CollocateChoice.of(top, window, left, right, tags, by, min_frequency)
    return list_collocates(
        _indexed(inputs, Selection.of(site, only_lang, since, until, where), lang, workers), query, choice
    )


def sketch(
    inputs: Inputs,
    word: str,
    top: int | None = 10,
    *,
    lang: str | None = None,
    tags: Names = None,
    min_frequency: int = 1,
    workers: int = 1,
    site: Names = None,
    only_lang: Names = None,
    since: Day = None,
    until: Day = None,
    where: Where = None,
) -> list[SketchRow]:
    """A word's collocates by grammatical relation: the `top` of each (None for all) by logDice.

    The word is found as by `concordance`, so it may be a phrase. `tags` keeps only its uses as, say, a "NOUN".
    """
    check_counts(top=top)
    query, wanted = CorpusQuery(word), chosen_tags(tags)
    return word_sketch(
        _indexed(inputs, Selection.of(site, only_lang, since, until, where), lang, workers),
        query,
        top,
        wanted,
        min_frequency,
    )


def trends(
    inputs: Inputs,
    phrases: str | Iterable[str],
    *,
    lang: str | None = None,
    by: str | None = None,
    exact: bool = False,
    workers: int = 1,
    site: Names = None,
    only_lang: Names = None,
    since: Day = None,
    until: Day = None,
    where: Where = None,
) -> list[Trend]:
    """Each phrase's frequency per million words, `by` "day", "month" or "year", or by "snapshot": project by project.

    The default is by snapshot for projects that share pages, and else by month. A document's date is that of its
    publication, or else of its fetching. Those with neither are left out, and counted in a logged warning. Periods
    without text have no row.
    """
    queries, selection = trend_queries(phrases, by, exact), Selection.of(site, only_lang, since, until, where)
    projects = only_projects(inputs, workers)
    if by == SNAPSHOT and not projects:
        raise UsageError("Trends by snapshot are of projects. Name the folder of each, from the oldest on.")
    if by == SNAPSHOT or (by is None and len(projects) > 1):
        names = distinct_names([project.path for project in projects])
        selected = selection.in_language(lang and language_code(lang))
        snapshots = {names[project.path]: subcorpus(project, selected) for project in projects}
        if by or share_pages(snapshots.values()):
            return by_snapshot(snapshots, queries)
    return by_period(_indexed(inputs, selection, lang, workers), queries, by or "month")


def draw_trends(found: Sequence[Trend], path: File) -> None:
    """Draw the result of `trends` to a .svg or .png file, with a line for each phrase."""
    save_chart(trend_chart(found), Path(path))


def _indexed(inputs: Inputs, selection: Selection, lang: str | None, workers: int) -> Subcorpus:
    """A project keeps its index. That of other inputs lies in a temporary folder, for as long as it is used."""
    if project := lone_project(inputs, workers):
        return subcorpus(project, selection.in_language(lang and language_code(lang)))
    from webfoot.api.corpora import corpus_of

    corpus = corpus_of(inputs, selection, lang, workers=workers)
    with ExitStack() as stack:
        write_index(path := stack.enter_context(scratch()) / "tokens.index", corpus.map(index_batch))
        index = TokenIndex(path, corpus.languages)
        weakref.finalize(index, stack.pop_all().close)
    return Subcorpus(index)
