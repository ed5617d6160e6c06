"""The main job: every stage, in order."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from webfoot.crawl.summary import CrawlSummary
from webfoot.extract.rules import Rules
from webfoot.project import corpus, crawling, records, rule_sets, searching, terms
from webfoot.project.folder import Folder
from webfoot.project.report import report
from webfoot.project.selection import Names
from webfoot.sources import is_url

RulesSource = Rules | str | os.PathLike[str]


@dataclass(frozen=True, slots=True)
class RunSummary:
    crawl: CrawlSummary | None
    """None if no source was a URL."""
    corpus: corpus.CorpusSummary
    index: searching.IndexSummary
    records: int | None
    """None if the project has no rules."""
    report: Path

    def __str__(self) -> str:
        found = None if self.records is None else f"Records: {self.records:,}."
        return "\n".join(
            str(part) for part in (self.crawl, self.corpus, self.index, found, f"Report: {self.report}") if part
        )


def run(
    project: Folder,
    sources: corpus.Sources = (),
    *,
    rules: RulesSource | Iterable[RulesSource] = (),
    lang: str | None = None,
    only_lang: Names = None,
    keep_duplicates: bool | None = None,
    keep_all: bool | None = None,
    keep: Sequence[str] | None = None,
    drop: Sequence[str] | None = None,
    **crawl_options: Any,
) -> RunSummary:
    """Crawl the URLs among `sources` and add the others; then build the corpus, terms, index, records and report.

    Only what is missing or stale is done, so the same call resumes an interrupted run. `rules` are added to the
    project. The other options are those of `corpus` and of `crawl`.
    """
    given, lang = corpus.checked(sources), corpus.declared_language(lang)
    urls = [str(source) for source in given if is_url(source)]
    local = [source for source in given if not is_url(source)]
    if not given:
        project.require()
    corpus.configure(project, only_lang, keep_duplicates, keep_all=keep_all, keep=keep, drop=drop)
    with project.lock():
        for one in [rules] if isinstance(rules, Rules | str | os.PathLike) else rules:
            rule_sets.add_rules(project, one)
        crawled = crawling.crawl(project, urls, **crawl_options) if urls else None
        if urls:
            corpus.declare(project, [path.name for path in project.path.glob("warc/crawl-*.warc.gz")], lang)
        documents = corpus.corpus(project, local, lang=lang if local or not urls else None)
        terms.terms(project, top=1)
        index = searching.index(project)
        found = records.extract(project) if rule_sets.rule_files(project) else None
        return RunSummary(crawled, documents, index, found, report(project))
