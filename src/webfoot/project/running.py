"""The main job: every stage, in order."""

import inspect
import logging
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from webfoot.arguments import several
from webfoot.crawl.summary import CrawlSummary
from webfoot.errors import UsageError
from webfoot.extraction.rules import Rules
from webfoot.project import corpus, crawling, manifest as ledger, rule_sets, searching
from webfoot.project.folder import Folder
from webfoot.project.report import report
from webfoot.project.stages import records
from webfoot.selection import Names
from webfoot.sources import is_url
from webfoot.terminology import listing as terms

RulesSource = Rules | str | os.PathLike[str]

_BOUNDS = ("scope", "include", "exclude", "max_depth", "max_pages")

_log = logging.getLogger(__name__)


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
    named = _named(several(rules))
    inspect.signature(crawling.crawl).bind(project, urls, **crawl_options)  # A misspelt option is a TypeError.
    if not urls and any(crawl_options.get(name) for name in _BOUNDS):
        _log.warning("No source is a URL, so nothing is crawled, and the scope and limits of a crawl do not apply.")
    if not given:
        project.require()
    corpus.configure(project, only_lang, keep_duplicates, keep_all=keep_all, keep=keep, drop=drop)
    with project.lock():
        for name, one in named.items():
            rule_sets.add_rules(project, one, name=name)
        crawled = crawling.crawl(project, urls, **crawl_options) if urls else None
        if urls:
            ledger.declare(project, [path.name for path in project.path.glob("warc/crawl-*.warc.gz")], lang)
        documents = corpus.corpus(project, local, lang=lang if local or not urls else None)
        terms.terms(project, top=1)
        index = searching.index(project)
        found = records.extract(project) if rule_sets.rule_files(project) else None
        return RunSummary(crawled, documents, index, found, report(project))


def _named(given: Iterable[RulesSource]) -> dict[str, Rules]:
    """Read the rules before anything is written."""
    named: dict[str, Rules] = {}
    for one in given:
        if (name := rule_sets.default_name(one)) in named:
            raise UsageError(f'Two rule sets would be named "{name}". Rename a file, or name one with add-rules.')
        named[name] = one if isinstance(one, Rules) else Rules.load(one)
    return named
