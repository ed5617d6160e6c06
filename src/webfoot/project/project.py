"""`Project`: every operation on a project folder.

A method checks its arguments and hands over to the module that does the work. It imports that module when it is
called, because together the engines take a second to load, and no command needs them all.
"""

from __future__ import annotations

import inspect
import logging
import os
from functools import partial
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, Unpack, cast

from webfoot.arguments import check_counts, several
from webfoot.crawl.options import FetchOptions, checked_options
from webfoot.errors import UsageError
from webfoot.files import checked_encoding
from webfoot.lang.identify import language_code
from webfoot.project.folder import Folder, Progress
from webfoot.selection import Day, Names, Selection, Where

if TYPE_CHECKING:
    from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
    from contextlib import AbstractContextManager
    from threading import Event

    import pyarrow as pa

    from webfoot.corpus.document import Document
    from webfoot.crawl.fetched import Fetched
    from webfoot.crawl.summary import CrawlSummary
    from webfoot.extraction.rules import Rules
    from webfoot.lang.corpus import Corpus
    from webfoot.project.corpus import CorpusSummary, Sources
    from webfoot.project.inventory import Source
    from webfoot.project.items import Items
    from webfoot.project.running import RulesSource, RunSummary
    from webfoot.project.searching import IndexSummary, Relevant
    from webfoot.project.sql import Parameters
    from webfoot.project.statistics import Statistics
    from webfoot.queries.collocates import Collocate
    from webfoot.queries.concordance import Concordance, Line
    from webfoot.queries.index import Subcorpus
    from webfoot.queries.ngrams import Ngram
    from webfoot.queries.sketch import SketchRow
    from webfoot.queries.trends import Trend
    from webfoot.queries.words import Word
    from webfoot.search.refinements import Refinements
    from webfoot.search.searcher import Hit, Match
    from webfoot.sources import Resource
    from webfoot.terminology.changes import Change
    from webfoot.terminology.terms import Term

File = str | os.PathLike[str]

_log = logging.getLogger(__name__)


class Project:
    """One snapshot of some sites or files, and all that is made from it.

    Each method first brings the stages that it needs up to date. Wherever a source is accepted, so is a project.
    The keywords `site`, `only_lang`, `since`, `until` and `where` select the documents to work on.
    """

    def __init__(
        self, path: File, *, workers: int = 1, cluster: str | None = None, progress: Progress | None = None
    ) -> None:
        """Open the project in the folder `path`. Nothing is written until there is something to keep.

        `workers` is the number of processes for the stages; `cluster` the address of a Dask scheduler instead.
        `progress` is called with a stage's name, how much of it is done, and how much there is in all or None.
        """
        self._folder = Folder(path, workers=workers, cluster=cluster, progress=progress)

    def __fspath__(self) -> str:
        return str(self.path)

    def __repr__(self) -> str:
        return f"Project({str(self.path)!r})"

    @property
    def path(self) -> Path:
        """The project's folder."""
        return self._folder.path

    def exists(self) -> bool:
        """Whether the folder holds a project yet."""
        return self._folder.exists()

    def has_pages(self) -> bool:
        """Whether anything has been crawled or added."""
        stopped = not self._folder.is_crawling and any(self._folder.warcs.glob("crawl-*.open"))
        return stopped or any(self._folder.warcs.glob("*.warc.gz"))

    def stamp(self) -> Hashable:
        """A value that changes whenever the pages, settings, rules or labels do: a key for what you keep of results."""
        return self._folder.stamp()

    # Building

    def run(
        self,
        sources: Sources = (),
        *,
        rules: RulesSource | Iterable[RulesSource] = (),
        lang: str | None = None,
        encoding: str | None = None,
        only_lang: Names = None,
        keep_duplicates: bool | None = None,
        keep_all: bool | None = None,
        keep: Sequence[str] | None = None,
        drop: Sequence[str] | None = None,
        strict: bool = False,
        **crawl_options: Any,
    ) -> RunSummary:
        """Crawl the URLs among `sources` and add the others; then build the corpus, terms, index, records and report.

        Only what is missing or stale is done, so the same call resumes an interrupted run. `rules` are added to the
        project. `strict` is that of `extract`, the other options are those of `corpus`, and `crawl_options` are any
        keywords of `crawl`.
        """
        from webfoot.project import corpus, running
        from webfoot.sources import is_url

        given, lang = corpus.checked(sources, cast("FetchOptions", crawl_options)), corpus.declared_language(lang)
        checked_encoding(encoding)
        urls = [str(source) for source in given if is_url(source)]
        named = running.named_rules(several(rules))
        inspect.signature(self.crawl).bind(urls, **crawl_options)  # A misspelt option is a TypeError.
        if not urls and any(map(crawl_options.get, ("scope", "include", "exclude", "max_depth", "max_pages"))):
            _log.warning("No source is a URL, so nothing is crawled, and the scope and limits of a crawl do not apply.")
        if not given:
            self._folder.require()
        corpus.configure(self._folder, only_lang, keep_duplicates, keep_all=keep_all, keep=keep, drop=drop)
        crawl = partial(self.crawl, urls, **crawl_options) if urls else None
        return running.run(
            self._folder, [source for source in given if not is_url(source)], crawl, named, lang, encoding, strict
        )

    def crawl(
        self,
        seeds: str | Iterable[str] = (),
        *,
        scope: str | None = None,
        hosts: str | Iterable[str] = (),
        include: str | Iterable[str] = (),
        exclude: str | Iterable[str] = (),
        max_depth: int | None = None,
        max_pages: int | None = None,
        max_host_pages: int | None = None,
        max_time: float | None = None,
        documents: bool | None = None,
        avoid_traps: bool | None = None,
        retry: bool = False,
        since: File | None = None,
        anonymous: bool = False,
        stop: Event | None = None,
        delay: float | None = None,
        timeout: float | None = None,
        connections: int | None = None,
        max_size: int | None = None,
        max_document_size: int | None = None,
        contact: str | None = None,
        headers: Mapping[str, str] | None = None,
        cookies: File | None = None,
        proxy: str | None = None,
        detect_walls: bool | None = None,
        render: str | None = None,
        browser: File | None = None,
        browser_sandbox: bool | None = None,
        allow_post: bool | None = None,
        max_scrolls: int | None = None,
    ) -> CrawlSummary:
        """Crawl from `seeds` into the project's WARC files, going on from where any earlier crawl stopped.

        Without `seeds`, those of the earlier crawl (or of `since`) are used, and its scope, limits and delay fill in
        for the options that are not given. Pages that fail do not fail the crawl. It raises `WebfootError` if it has
        no page at all, or if every seed given has failed. `FetchOptions` describes the keywords from `delay` on.

        Args:
            scope: A regular expression, searched in host names. Without it or `hosts`, the seeds' hosts are crawled.
            hosts: Hosts to crawl, besides those that `scope` matches.
            include: Regular expressions, of which one must be found in a link's URL.
            exclude: Regular expressions, of which none may be found in a link's URL. They hold for later crawls
                too, until others are given; "" lifts them.
            max_depth: The most links between a seed and a page.
            max_pages: The most pages, counting those of earlier runs. So does `max_host_pages`, for each host.
            max_time: The seconds after which this run stops.
            documents: Whether to follow links to PDF, DOCX, ODT, PPTX, EPUB and Markdown files (True).
            avoid_traps: Whether to leave endless calendars and looping paths, and to drop session ids (True).
            retry: Whether to try again the URLs that failed, were too large or were disallowed.
            since: An earlier project. Pages that have not changed since are copied from it, not downloaded. Its
                settings, rule sets and language are taken over, so that the two corpora differ only as the site does.
            anonymous: Whether to go on without the credentials that an earlier run had, which is otherwise refused.
            stop: Set it from another thread to end the run as a limit would. The next call goes on from there.
        """
        options = {name: value for name, value in locals().items() if name != "self"}
        from webfoot.project import crawling

        return crawling.crawl(self._folder, **options)

    def snapshot(self, *, stop: Event | None = None) -> Project | None:
        """Fetch the sites or the scrape again, and read the files again, into a new project in `snapshots/`.

        It shares this project's rules, labels and decisions on terms. Give the two to `webfoot.changes`.
        If `stop` is set meanwhile it returns None, and the next call goes on.
        """
        from webfoot.project import retaking

        path = retaking.take_snapshot(self._folder, stop)
        return self._beside(path) if path else None

    def snapshots(self) -> list[Project]:
        """Those that `snapshot` took, the oldest first. Each one's folder is named for its date and time."""
        return list(map(self._beside, self._folder.snapshots()))

    def _beside(self, path: Path) -> Project:
        return Project(path, workers=self._folder.workers.count, progress=self._folder.progress)

    def assets(self, page: str, urls: Iterable[str]) -> list[Fetched]:
        """Fetch style sheets, images and fonts for the page at the URL `page`: one result for each of `urls`.

        Robots.txt and the limits of a crawl apply, no credentials are sent, and only the hosts of the project's seeds
        may have private addresses. Nothing is stored.
        """
        from webfoot.project import crawling

        return crawling.assets(self._folder, page, list(urls))

    def corpus(
        self,
        sources: Sources = (),
        *,
        lang: str | None = None,
        encoding: str | None = None,
        only_lang: Names = None,
        keep_duplicates: bool | None = None,
        similarity: float | None = None,
        keep_all: bool | None = None,
        keep: Sequence[str] | None = None,
        drop: Sequence[str] | None = None,
        **fetching: Unpack[FetchOptions],
    ) -> CorpusSummary:
        """Add `sources`, and bring the `documents` table up to date. A `str` is a path, or the URL of one page.

        `lang` declares the language of these sources or, without sources, of all pages; "auto" goes back to detecting
        it. The other options are the project's: they are remembered, and None leaves one as it is. `only_lang` drops
        the documents in other languages, and "all" undoes it. Near-duplicates, whose Jaccard `similarity` is 0.8 or
        more by default, are dropped unless `keep_duplicates`. `keep_all`, `keep` and `drop` are as in `webfoot.text`,
        and `encoding` and the keywords of `FetchOptions` as in `webfoot.read`.
        """
        from webfoot.project import corpus

        given, lang = corpus.checked(sources), corpus.declared_language(lang)
        checked_encoding(encoding)
        if not given:
            self._folder.require()
        corpus.configure(self._folder, only_lang, keep_duplicates, similarity, keep_all, keep, drop)
        return corpus.build(self._folder, given, lang, encoding, **checked_options(fetching))

    # Pages and documents

    def sources(self) -> list[Source]:
        """The sites, folders and files that the pages came from."""
        from webfoot.project import inventory

        return inventory.sources(self._folder)

    def pages(self, top: int | None = None, *, containing: str = "", offset: int = 0) -> Iterator[dict[str, Any]]:
        """Stream what became of each page and URL whose address, file name or title holds the text `containing`.

        A row has `doc`, `id`, `title`, `lang`, `fate` and `detail`. The fate is "kept", the reason why the page is not
        in the corpus, or what came of a URL that gave no page.
        """
        from webfoot.project import inventory

        check_counts(top=top, offset=offset)
        return inventory.fates(self._folder, containing, top, offset)

    def remove(self, names: File | Iterable[File] = (), *, missing: bool = False) -> int:
        """Take pages out of every table and result, and return their number. Their bytes stay in the WARC files.

        A name is that of one of `sources`, a file or folder within one, a part of a site as HOST/PATH, or a page's id
        or URL. `missing` takes out the pages that have left their source. What was named stays out until you add just
        that file or folder again, or crawl from an address in it.
        """
        from webfoot.project import inventory

        return inventory.remove(self._folder, [os.fspath(name) for name in several(names)], missing)

    def declare_language(self, names: File | Iterable[File], lang: str) -> None:
        """Correct the language of sources or pages, named as for `remove`. "auto" goes back to detecting it."""
        from webfoot.project import inventory

        inventory.declare_language(self._folder, [os.fspath(name) for name in several(names)], lang)

    def upload(self, name: str, content: IO[bytes]) -> Path:
        """Keep a file in the project's own folder, and return its path, to give to `corpus` or `run`."""
        from webfoot.project import inventory

        return inventory.upload(self._folder, name, content)

    def crawl_summary(self) -> CrawlSummary | None:
        """What all the runs of the project's crawl have come to, or None if it has none."""
        from webfoot.project import crawling

        return crawling.crawl_summary(self._folder)

    def page(self, key: int | str) -> Resource:
        """One stored page, by its `doc` number, or by its id or URL."""
        from webfoot.project.stages import pages

        return pages.page(self._folder, key)

    def documents(
        self, *, site: Names = None, only_lang: Names = None, since: Day = None, until: Day = None, where: Where = None
    ) -> Iterator[Document]:
        """Stream the kept documents."""
        from webfoot.project.stages import documents

        return documents.kept(self._folder, Selection.of(site, only_lang, since, until, where))

    def export(
        self,
        output: File | IO[bytes],
        format: str | None = None,
        *,
        punctuate: bool | None = None,
        chunk_size: int | None = None,
        translate: str | None = None,
        site: Names = None,
        only_lang: Names = None,
        since: Day = None,
        until: Day = None,
        where: Where = None,
    ) -> int:
        """Write the kept documents to a file or a binary stream, and return their number. To find none is an error.

        `format` is tei, smart, conllu, vertical, jsonl, parquet, txt, markdown, chunks or tmx; by default that of the
        file's suffix, or jsonl.
        A name that ends in .gz, .xz, .bz2 or .zst is compressed. `punctuate` ends each heading, cell
        and list item with a full stop. It is the default in smart and txt, which have no other way to end a sentence.
        `chunk_size` is the most characters in one of the chunks, 1000 by default. With `translate`, the output holds
        each distinct pair of sentences from `webfoot.align`, as tmx or in a format of `write_rows`, and their number is
        returned.
        """
        from webfoot.project.export import export

        return export(
            self._folder,
            output,
            format,
            punctuate,
            chunk_size,
            translate and language_code(translate),
            Selection.of(site, only_lang, since, until, where),
        )

    def stats(
        self,
        *,
        word_list: File = "simplemma",
        site: Names = None,
        only_lang: Names = None,
        since: Day = None,
        until: Day = None,
        where: Where = None,
    ) -> Statistics:
        """The corpus in figures. Coverage is of `word_list`: "simplemma", "wordfreq" or a file of words."""
        from webfoot.project.statistics import side_by_side

        return side_by_side([self._folder], word_list, Selection.of(site, only_lang, since, until, where))[0]

    def lexicon(
        self,
        top: int | None = None,
        *,
        min_frequency: int = 1,
        site: Names = None,
        only_lang: Names = None,
        since: Day = None,
        until: Day = None,
        where: Where = None,
    ) -> Iterator[dict[str, Any]]:
        """Stream the words in lower case, commonest first: `word`, `lang`, `frequency`, `documents`, `per_million`."""
        from webfoot.project.statistics import lexicon

        return lexicon(self._folder, top, min_frequency, Selection.of(site, only_lang, since, until, where))

    def report(
        self,
        others: File | Iterable[File] = (),
        *,
        output: File | None = None,
        word_list: File = "simplemma",
        site: Names = None,
        only_lang: Names = None,
        since: Day = None,
        until: Day = None,
        where: Where = None,
    ) -> Path:
        """Write the report, by default as `report.html` in the project, and return its path.

        `others` are projects, or their folders, to compare with. The options are those of `stats`.
        A file that already shows the same findings is left as it is.
        """
        from webfoot.project.report import report

        return report(
            self._folder, several(others), output, word_list, Selection.of(site, only_lang, since, until, where)
        )

    def sql(self, query: str, parameters: Parameters = None) -> pa.Table:
        """Run DuckDB's SQL over the project's tables, which `SHOW TABLES` lists. The last statement gives the result.

        `parameters` fill its `?` or `$name` marks. For a frame, call `.to_pandas()` or `polars.from_arrow` on it.
        """
        with self.sql_batches(query, parameters) as reader:
            return reader.read_all()

    def sql_batches(self, query: str, parameters: Parameters = None) -> AbstractContextManager[pa.RecordBatchReader]:
        """Like `sql`, for a result too large for memory: in a `with` block, it gives a stream of Arrow batches."""
        from webfoot.project.sql import results

        return results(self._folder, query, parameters)

    # Terms and queries

    def terms(
        self,
        top: int | None = 100,
        *,
        offset: int = 0,
        by: str = "keyness",
        against: File | Mapping[str, float] | None = None,
        exclude: Iterable[str] = (),
        min_frequency: int = 1,
        min_words: int = 1,
        min_documents: int = 1,
        names: bool | None = None,
        translate: str | None = None,
        status: str | None = None,
        containing: str = "",
        site: Names = None,
        only_lang: Names = None,
        since: Day = None,
        until: Day = None,
        where: Where = None,
    ) -> list[Term]:
        """The `top` terms (None for all) after the first `offset`, each with its variants and an example.

        `against` is a reference project, or a frequency list as a file or a dictionary. `containing` is text that a
        variant must hold, whatever its accents. The other options are those of `webfoot.terms`.
        """
        from webfoot.project.glossary import glossary
        from webfoot.project.stored import StoredCorpus
        from webfoot.terminology.listing import Listing

        target = translate and language_code(translate)
        listing = Listing(
            top,
            offset,
            by,
            several(exclude),
            min_frequency,
            min_words,
            containing,
            (),
            min_documents,
            names,
            target,
            status,
        )
        given = None if against is None else self._reference(against)
        reference = StoredCorpus(given) if isinstance(given, Folder) else given
        selection = Selection.of(site, only_lang, since, until, where).with_language(target)
        return list(glossary(self._corpus(selection), [self._folder], listing, reference))

    def term(self, term_id: str) -> Term:
        """One term, by its id, as the texts give it: without your decision on it."""
        from webfoot.terminology.listing import one_term

        return one_term(self._corpus(), term_id)

    def decide(
        self, term: Term | str, status: str | None = None, *, wording: str | None = None, translation: str | None = None
    ) -> None:
        """Accept, reject or reword a term. The decision outlasts new sources, and shapes every later list and export.

        `term` is one of `terms`, or its id, or any of its forms. `status` is "accepted", "rejected" or "open".
        `wording` replaces the headword, and "" restores it. `translation` corrects that of a term from
        `terms(translate=...)`, and "" clears it. An argument that is None changes nothing.
        """
        from webfoot.project.glossary import decide, named_term

        decide(
            self._folder,
            named_term(self._folder, term) if isinstance(term, str) else term,
            status,
            wording,
            translation,
        )

    def occurrences(
        self, term_id: str | Term, top: int | None = None, *, offset: int = 0, width: int = 60
    ) -> list[Line]:
        """The concordance of one of `terms`, or of its id: exactly the occurrences that its frequency counts."""
        from webfoot.queries.concordance import Line
        from webfoot.terminology.occurrences import occurrences

        check_counts(top=top, offset=offset, width=width)
        key = term_id if isinstance(term_id, str) else term_id.term_id
        found = occurrences(self._corpus(), key, slice(offset, None if top is None else offset + top))
        return [Line.of(*one, width) for one in found]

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

    def compare(
        self,
        new: File,
        top: int | None = 25,
        *,
        min_score: float = 3.84,
        site: Names = None,
        only_lang: Names = None,
        since: Day = None,
        until: Day = None,
        where: Where = None,
    ) -> list[Change]:
        """The phrases that appeared, rose, fell and vanished from this project to the one in the folder `new`.

        Gives the `top` of each kind (None for all) whose G² reaches `min_score`. The selection applies to both.
        """
        from webfoot.project.snapshots import compare
        from webfoot.project.stored import StoredCorpus

        selection = Selection.of(site, only_lang, since, until, where)
        return compare(self._corpus(selection), StoredCorpus(self._folder.beside(new), selection), top, min_score)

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

    def _reference(self, against: File | Mapping[str, float]) -> Folder | Mapping[str, float]:
        from webfoot.formats.frequency_lists import frequency_list

        if isinstance(against, str | os.PathLike):
            return frequency_list(Path(against)) or self._folder.beside(against)
        if not (listed := frequency_list(against)):
            raise UsageError("`against` takes a project, a frequency list's file, or a dictionary of words and counts.")
        return listed

    def _corpus(self, selection: Selection | None = None) -> Corpus:
        from webfoot.project.stored import StoredCorpus

        return StoredCorpus(self._folder, selection)

    # Search

    def index(self) -> IndexSummary:
        """Index the kept documents. Only what has changed is done again."""
        from webfoot.project import searching

        return searching.index(self._folder)

    def search(
        self,
        query: str,
        top: int | None = 10,
        *,
        offset: int = 0,
        feedback: bool = False,
        relevant: Relevant = (),
        operators: bool = True,
        site: Names = None,
        only_lang: Names = None,
        since: Day = None,
        until: Day = None,
        where: Where = None,
    ) -> list[Hit]:
        """The `top` best hits (None for all) after the first `offset`.

        A hit must hold what the query has in quotes or after +, and nothing that it has after -. For prose, turn these
        two `operators` off. `feedback` adds to the query the typical words of its best hits. `relevant` adds those of
        documents that you name, by id or by `doc`; with an empty query, that finds documents like them.
        """
        from webfoot.project.searching import check_page, searchable

        top, selection = check_page(top, offset), Selection.of(site, only_lang, since, until, where)
        opened = searchable(self._folder)
        return opened.search(query, selection, feedback, relevant, operators).hits(top, offset, opened.texts)

    def count_hits(
        self,
        query: str,
        *,
        feedback: bool = False,
        relevant: Relevant = (),
        operators: bool = True,
        site: Names = None,
        only_lang: Names = None,
        since: Day = None,
        until: Day = None,
        where: Where = None,
    ) -> int:
        """How many hits `search` has in all."""
        from webfoot.project.searching import searchable

        selection = Selection.of(site, only_lang, since, until, where)
        return int(searchable(self._folder).search(query, selection, feedback, relevant, operators).found().sum())

    def refine(
        self,
        query: str,
        top: int | None = 10,
        *,
        operators: bool = True,
        site: Names = None,
        only_lang: Names = None,
        since: Day = None,
        until: Day = None,
        where: Where = None,
    ) -> Refinements:
        """Noun phrases of the best hits that are `narrower` than the query, and others that are `related` to it."""
        from webfoot.project.searching import check_page, searchable
        from webfoot.project.stages.tokens import languages
        from webfoot.search.refinements import refinements

        top, selection = check_page(top), Selection.of(site, only_lang, since, until, where)
        opened = searchable(self._folder)
        search = opened.search(query, selection, operators=operators)
        return refinements(search, opened.texts, languages(self._folder), top)

    def search_batch(
        self,
        queries: Mapping[str, str] | File,
        top: int | None = 1000,
        *,
        feedback: bool = False,
        relevant: Relevant = (),
        site: Names = None,
        only_lang: Names = None,
        since: Day = None,
        until: Day = None,
        where: Where = None,
    ) -> Iterator[tuple[str, list[Match]]]:
        """Stream each query's id with its `top` matches: `doc`, `id` and `score`, without the cost of snippets.

        `queries` is `{id: text}`, or a file: JSON Lines or a sheet with `id` and `text`, or a query a line. They are
        taken for prose, in which + and - are no operators.
        """
        from webfoot.formats.trec import read_queries
        from webfoot.project.searching import check_page, searchable

        most, selection, marked = check_page(top), Selection.of(site, only_lang, since, until, where), several(relevant)
        texts = read_queries(queries) if isinstance(queries, str | os.PathLike) else queries
        search = partial(searchable(self._folder).search, operators=False)
        return ((name, search(text, selection, feedback, marked).matches(most)) for name, text in texts.items())

    # Rules and records

    def add_rules(self, rules: RulesSource, *, name: str | None = None, match: str | None = None) -> str:
        """Keep rules, or a file of them, in the project, and return their name. They replace a set of the same name.

        `match` binds them to a site with its subdomains ("example.org"), to the URLs that begin alike
        ("example.org/shop/"), or to a pattern in which `*` stands for anything ("*/item-*.html"). Pages without a URL
        are matched by their id. By default the rules keep the binding that they have, or apply to every page.
        The default name is that of the file, else made of `match`.
        """
        from webfoot.project.rule_sets import add_rules

        return add_rules(self._folder, rules, name=name, match=match)

    def remove_rules(self, name: str) -> None:
        """Delete a rule set, and with it its records."""
        from webfoot.project.rule_sets import remove_rules

        remove_rules(self._folder, name)

    def rule_sets(self) -> dict[str, Rules]:
        """The project's rules by name. Each one's `match` says which pages it is bound to."""
        from webfoot.project.rule_sets import rule_sets

        return rule_sets(self._folder)

    def rule_set(self, name: str) -> Rules:
        """One rule set, by its name."""
        from webfoot.project.rule_sets import load, rule_file

        return load(rule_file(self._folder, name))

    def extract(self, *, rules: str | None = None, min_confidence: float = 0.0, strict: bool = False) -> int:
        """Apply the rule sets, or the one named `rules`, and return the number of records.

        A page that was labelled in the app gives its labels. Warnings count the doubtful values, but for those under
        `min_confidence`, and tell if the pages no longer fit the rules. With `strict` that raises `WebfootError`.
        """
        from webfoot.project.stages import records

        return records.extract(self._folder, min_confidence, strict, rules)

    def records(
        self,
        *,
        rules: str | None = None,
        details: bool = False,
        min_confidence: float = 0.0,
        strict: bool = False,
        site: Names = None,
        only_lang: Names = None,
        since: Day = None,
        until: Day = None,
        where: Where = None,
    ) -> Iterator[dict[str, Any]]:
        """Stream the rows of the `records` table: those of all rule sets, or of the one named `rules`.

        With `details` they are the rows of `record_values`, one for each value with its position, rule and confidence.
        Values under `min_confidence` are left out. `strict` is that of `extract`.
        If `rules` names one of `tables`, or the project has a table and no rule set, the rows are those of `items`.
        """
        from webfoot.project.stages import records

        selection = Selection.of(site, only_lang, since, until, where)
        if (table := self._table(rules, details or min_confidence or selection)) is not None:
            return iter(table)
        if strict:
            records.extract(self._folder, min_confidence, strict, rules)
        return records.records(self._folder, rules, details, selection, min_confidence)

    def record_columns(self, *, rules: str | None = None, details: bool = False) -> list[str]:
        """The keys of the rows of `records`, which a sheet needs even if there are none."""
        from webfoot.project.stages import records

        table = self._table(rules, details)
        return records.column_names(self._folder, rules, details) if table is None else table.columns

    def join_records(self, listing: str, detail: str, *, on: str | None = None) -> Items:
        """One row for each record of the rule set `listing`, joined with that of `detail` on the page that it links to.

        `on` is the slot that holds the link; by default it is found. Items are treated as in `webfoot.scrape`.
        """
        from webfoot.project.joins import join_records

        return join_records(self._folder, listing, detail, on)

    def items(self, table: str | None = None) -> Items:
        """The rows of the project's last `webfoot.scrape`, or of one of its `tables`, with the app's corrections."""
        from webfoot.project.labelling.corrected import corrected_items

        known = self._tables()
        if table is not None and table not in known:
            raise UsageError(f'{self.path} has no table named "{table}". It has: {", ".join(known) or "none"}.')
        if table is None and known and not self._folder.scrape_plan.exists():
            if len(known) > 1:
                raise UsageError(f"{self.path} has several tables. Name one: {', '.join(known)}.")
            (table,) = known
        return corrected_items(self if table is None or known[table] == self.path else self._beside(known[table]))

    def tables(self) -> list[str]:
        """The names of the scraped tables: "items" for the project's own scrape, and those collected in the app."""
        return list(self._tables())

    def _tables(self) -> dict[str, Path]:
        own = {"items": self.path} if self._folder.scrape_plan.exists() else {}
        return own | self._folder.scraped_collections()

    def _table(self, rules: str | None, refined: object = False) -> Items | None:
        """The table that `rules` names or, in a project without rule sets, its only one."""
        from webfoot.project.rule_sets import rule_files

        tables, sets = self.tables(), [path.stem for path in rule_files(self._folder)]
        if not tables or rules in sets or (rules is None and sets) or (sets and rules not in tables):
            return None
        if refined:
            raise UsageError("A scraped table has no details or confidences, and takes no selection.")
        return self.items(rules)

    def fill_rates(self) -> list[dict[str, Any]]:
        """A row for each slot of each rule set: the share of records that have it, here (`rate`) and in `training`."""
        from webfoot.project.stages import records

        return records.fill_rates(self._folder)

    def export_records(
        self,
        path: File,
        *,
        rules: str | None = None,
        append: bool = False,
        min_confidence: float = 0.0,
        site: Names = None,
        only_lang: Names = None,
        since: Day = None,
        until: Day = None,
        where: Where = None,
    ) -> None:
        """Write an SQLite database with the tables `records` and `record_values`, or `items` as `records` says.

        With `append` the rows are added to the file, with the time of the project's crawl in a column `snapshot`.
        """
        from webfoot.project.stages import records

        selection = Selection.of(site, only_lang, since, until, where)
        if (table := self._table(rules, min_confidence or selection)) is not None:
            table.to_sqlite(path, append=append)
        else:
            records.export_records(self._folder, path, rules, selection, min_confidence, append)


def folder_of(project: File, workers: int = 1) -> Folder:
    """The folder behind a `Project`, with its workers and progress; or that of a path, with these `workers`."""
    return project._folder if isinstance(project, Project) else Folder(project, workers=workers)


def project_of(folder: Folder) -> Project:
    """The `Project` of a folder that is open already. They share its lock."""
    project = Project(folder.path)
    project._folder = folder
    return project
