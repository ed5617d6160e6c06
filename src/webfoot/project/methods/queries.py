"""The methods of `Project` that query its tokens."""

from __future__ import annotations

from typing import TYPE_CHECKING

from webfoot.arguments import File, check_counts
from webfoot.project.folder import Folder
from webfoot.project.methods.base import BaseProject
from webfoot.selection import Day, Names, Selection, Where

if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping

    from webfoot.queries.collocates import Collocate
    from webfoot.queries.concordance import Concordance
    from webfoot.queries.index import Subcorpus
    from webfoot.queries.ngrams import Ngram
    from webfoot.queries.sketch import SketchRow
    from webfoot.queries.trends import Trend
    from webfoot.queries.words import Word


class QueryMethods(BaseProject):
    def concordance(
        self,
        phrase: str,
        top: int | None = None,
        *,
        offset: int = 0,
        width: int = 60,
        exact: bool = False,
        sort: str | None = None,
        sample: int | None = None,
        seed: int = 0,
        site: Names = None,
        only_lang: Names = None,
        since: Day = None,
        until: Day = None,
        where: Where = None,
    ) -> Concordance:
        """Stream the matches of words, wildcards or CQL, as `webfoot.concordance` does."""
        from webfoot.queries.concordance import Concordance, LineChoice
        from webfoot.queries.query import CorpusQuery

        query, choice = CorpusQuery(phrase, exact), LineChoice(top, offset, width, sort, sample, seed)
        return Concordance(self._subcorpus(Selection.of(site, only_lang, since, until, where)), query, choice)

    def frequencies(
        self,
        top: int | None = 100,
        *,
        tags: Names = None,
        against: File | Mapping[str, float] | None = None,
        site: Names = None,
        only_lang: Names = None,
        since: Day = None,
        until: Day = None,
        where: Where = None,
    ) -> list[Word]:
        """The commonest lemmas, or the keywords `against` a project or a frequency list. See `webfoot.frequencies`."""
        from webfoot.project.stages.token_index import subcorpus
        from webfoot.queries.lemmas import chosen_tags
        from webfoot.queries.words import list_keywords, list_words

        check_counts(top=top)
        wanted, corpus = chosen_tags(tags), self._subcorpus(Selection.of(site, only_lang, since, until, where))
        if against is None:
            return list_words(corpus, top, wanted)
        given = self._reference(against)
        return list_keywords(corpus, subcorpus(given, Selection()) if isinstance(given, Folder) else given, top, wanted)

    def ngrams(
        self,
        top: int | None = 100,
        *,
        size: int | Iterable[int] = (2, 3, 4),
        containing: str | None = None,
        lemmas: bool = False,
        min_frequency: int = 2,
        site: Names = None,
        only_lang: Names = None,
        since: Day = None,
        until: Day = None,
        where: Where = None,
    ) -> list[Ngram]:
        """The commonest sequences of words, as `webfoot.ngrams` gives them."""
        from webfoot.queries.ngrams import NgramChoice, list_ngrams

        choice = NgramChoice.of(top, size, containing, lemmas, min_frequency)
        return list_ngrams(self._subcorpus(Selection.of(site, only_lang, since, until, where)), choice)

    def collocates(
        self,
        phrase: str,
        top: int | None = 100,
        *,
        window: int = 5,
        left: int | None = None,
        right: int | None = None,
        tags: Names = None,
        by: str = "log-likelihood",
        min_frequency: int = 1,
        exact: bool = False,
        site: Names = None,
        only_lang: Names = None,
        since: Day = None,
        until: Day = None,
        where: Where = None,
    ) -> list[Collocate]:
        """The lemmas that occur near a phrase, as `webfoot.collocates` gives them."""
        from webfoot.queries.collocates import CollocateChoice, list_collocates
        from webfoot.queries.query import CorpusQuery

        query, choice = (
            CorpusQuery(phrase, exact),
            CollocateChoice.of(top, window, left, right, tags, by, min_frequency),
        )
        return list_collocates(self._subcorpus(Selection.of(site, only_lang, since, until, where)), query, choice)

    def sketch(
        self,
        word: str,
        top: int | None = 10,
        *,
        tags: Names = None,
        min_frequency: int = 1,
        site: Names = None,
        only_lang: Names = None,
        since: Day = None,
        until: Day = None,
        where: Where = None,
    ) -> list[SketchRow]:
        """A word's collocates by grammatical relation, as `webfoot.sketch` gives them."""
        from webfoot.queries.lemmas import chosen_tags
        from webfoot.queries.query import CorpusQuery
        from webfoot.queries.sketch import word_sketch

        check_counts(top=top)
        query, wanted = CorpusQuery(word), chosen_tags(tags)
        return word_sketch(
            self._subcorpus(Selection.of(site, only_lang, since, until, where)), query, top, wanted, min_frequency
        )

    def trends(
        self,
        phrases: str | Iterable[str],
        *,
        by: str = "month",
        exact: bool = False,
        site: Names = None,
        only_lang: Names = None,
        since: Day = None,
        until: Day = None,
        where: Where = None,
    ) -> list[Trend]:
        """Each phrase's frequency by day, month or year. For several snapshots, give them all to `webfoot.trends`."""
        from webfoot.queries.trends import SNAPSHOT, by_period, by_snapshot, trend_queries

        queries = trend_queries(phrases, by, exact)
        corpus = self._subcorpus(Selection.of(site, only_lang, since, until, where))
        return by_snapshot({self.path.name: corpus}, queries) if by == SNAPSHOT else by_period(corpus, queries, by)

    def _subcorpus(self, selection: Selection) -> Subcorpus:
        from webfoot.project.stages.token_index import subcorpus

        return subcorpus(self._folder, selection)
