"""The methods of `Project` that fetch and add pages."""

from __future__ import annotations

import inspect
import logging
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack, cast

from webfoot.arguments import File, several
from webfoot.crawl.options import FetchOptions, checked_options
from webfoot.files import checked_encoding
from webfoot.project.methods.base import BaseProject
from webfoot.selection import Names

if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping, Sequence
    from threading import Event

    from webfoot.crawl.fetched import Fetched
    from webfoot.crawl.summary import CrawlSummary
    from webfoot.project.corpus import CorpusSummary, Sources
    from webfoot.project.project import Project
    from webfoot.project.running import RulesSource, RunSummary

_log = logging.getLogger(__name__)


class BuildingMethods(BaseProject):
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
        from webfoot.project.project import Project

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
