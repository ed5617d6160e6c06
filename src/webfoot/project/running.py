"""The main job: every stage, in order."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from webfoot.crawl.summary import CrawlSummary
from webfoot.errors import UsageError
from webfoot.extraction.rules import Rules
from webfoot.project import corpus, manifest, rule_sets, searching
from webfoot.project.folder import Folder
from webfoot.project.report import report
from webfoot.project.stages import records
from webfoot.project.statistics.coverage import DEFAULT_LIST
from webfoot.project.stored import StoredCorpus
from webfoot.selection import Selection
from webfoot.terminology.listing import Listing, list_terms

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
    local: Sequence[corpus.GivenSource],
    crawl: Callable[[], CrawlSummary] | None,
    rules: Mapping[str, Rules],
    lang: str | None,
    encoding: str | None,
    strict: bool,
) -> RunSummary:
    """Add the rules, crawl, add the local sources, and build everything. `lang` is declared for what comes in."""
    with project.lock():
        for name, one in rules.items():
            rule_sets.add_rules(project, one, name=name)
        crawled = crawl() if crawl else None
        if crawl:
            manifest.declare(project, [path.name for path in project.crawled_warcs()], lang)
        documents = corpus.build(project, local, lang if local or not crawl else None, encoding)
        list(list_terms(StoredCorpus(project), Listing(top=1)))
        found = records.extract(project, strict=strict) if rule_sets.rule_files(project) else None
        index = searching.index(project, meanwhile=lambda: report(project, (), None, DEFAULT_LIST, Selection()))
        return RunSummary(crawled, documents, index, found, project.report)


def named_rules(given: Iterable[RulesSource]) -> dict[str, Rules]:
    """Read the rules before anything is written."""
    named: dict[str, Rules] = {}
    for one in given:
        if (name := rule_sets.default_name(one)) in named:
            raise UsageError(f'Two rule sets would be named "{name}". Rename a file, or name one with add-rules.')
        named[name] = one if isinstance(one, Rules) else Rules.load(one)
    return named
