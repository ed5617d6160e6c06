"""Building a project's corpus from its sources, and saying what became of them."""

import os
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, Unpack

from webfoot.arguments import several
from webfoot.crawl.options import FetchOptions
from webfoot.database import connect
from webfoot.lang.identify import language_code
from webfoot.project import intake
from webfoot.project.fetching import access_with, fetched
from webfoot.project.folder import Folder, is_project
from webfoot.project.manifest import Held, Manifest, declare
from webfoot.project.stages import documents, pages
from webfoot.project.stages.documents import CorpusSettings
from webfoot.selection import Names, languages
from webfoot.sources import Resource, Skips, SourceFile, check_source, find_files, is_url
from webfoot.sources.remote import is_list, is_remote_file
from webfoot.sources.tables import is_frame, read_frame

GivenSource = str | os.PathLike[str] | Resource | SourceFile
Sources = GivenSource | Iterable[GivenSource]


@dataclass(frozen=True, slots=True)
class CorpusSummary:
    pages: int
    kept: Mapping[str, int]
    """The documents of the corpus, by language."""
    dropped: Mapping[str, int]
    """The pages that are stored but not in the corpus, by reason."""
    skipped: Mapping[str, int]
    """The files, rows and records that gave no page, by reason."""

    def __str__(self) -> str:
        lines = [f"Corpus: {sum(self.kept.values()):,} of {self.pages:,} pages kept ({tally(self.kept) or 'none'})."]
        lines += [f"  Dropped: {tally(self.dropped)}."] if self.dropped else []
        lines += [f"  Skipped in the sources: {tally(self.skipped)}."] if self.skipped else []
        return "\n".join(lines)


def tally(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{count:,} {name}" for name, count in sorted(counts.items(), key=lambda c: (-c[1], c[0])))


def build(
    project: Folder,
    sources: Sequence[GivenSource],
    lang: str | None,
    encoding: str | None = None,
    **fetching: Unpack[FetchOptions],
) -> CorpusSummary:
    """Add checked sources, declare `lang` for them or, without any, for all pages, and bring the corpus up to date."""
    if not sources and not lang and project.is_read_only():
        return summary(project)
    with project.lock():
        holders = (
            _add(project, sources, encoding, fetching)
            if sources
            else {shard.warc.name for shard in pages.shards(project)}
        )
        declare(project, holders, lang)
        return summary(project)


def configure(
    project: Folder,
    only_lang: Names = None,
    keep_duplicates: bool | None = None,
    similarity: float | None = None,
    keep_all: bool | None = None,
    keep: Sequence[str] | None = None,
    drop: Sequence[str] | None = None,
) -> None:
    """Check the corpus settings, then remember those that are not None."""
    changes: dict[str, Any] = {
        "only_lang": None if only_lang is None else languages(only_lang),
        "keep_duplicates": keep_duplicates,
        "similarity": similarity,
        "keep_all": keep_all,
        "keep": _selectors(keep),
        "drop": _selectors(drop),
    }
    CorpusSettings(**asdict(CorpusSettings.of(project)) | {k: v for k, v in changes.items() if v is not None})
    project.configure("corpus", **changes)


def checked(sources: Sources, options: FetchOptions | None = None) -> list[GivenSource]:
    """The sources as a list, with lists of archives opened. A missing path raises now, before anything is written."""
    if is_frame(sources):
        return list(read_frame(sources))
    given: list[Any] = [sources] if isinstance(sources, Mapping) else list(several(sources))
    found: list[GivenSource] = []
    access = access_with(options or {})
    for source in given:
        if not isinstance(source, Resource):
            check_source(source)
            if is_remote_file(source) or is_list(os.fspath(source)):
                found += find_files([source], access=access)
                continue
        found.append(source)
    find_files(path for path in _paths(found) if not path.is_dir())
    return found


def declared_language(lang: str | None) -> str | None:
    return lang if lang is None or lang == "auto" else language_code(lang)


def summary(project: Folder) -> CorpusSummary:
    """What the corpus holds, and what was left out and why."""
    with connect() as database:
        query = f"SELECT dropped, lang, count(*) FROM ({documents.view(project)}) GROUP BY ALL ORDER BY ALL"
        rows = database.execute(query).fetchall()
    kept, dropped = Counter[str](), Counter[str]()
    for reason, lang, count in rows:
        (dropped if reason else kept)[reason or lang] += count
    manifest = Manifest.load(project)
    skipped = sum(
        map(Counter, manifest.skipped.values()), Counter({"replaced by a new version": len(manifest.replaced)})
    )
    return CorpusSummary(kept.total() + dropped.total(), dict(kept), dict(dropped), dict(+skipped))


def _selectors(given: Sequence[str] | None) -> list[str] | None:
    return None if given is None else [one for one in several(given) if one]


def _paths(sources: Sequence[GivenSource]) -> list[Path]:
    return [Path(source) for source in sources if not isinstance(source, Resource | SourceFile) and not is_url(source)]


def _add(project: Folder, sources: Sequence[GivenSource], encoding: str | None, fetching: FetchOptions) -> set[Held]:
    skips = Skips()
    projects = [path for path in _paths(sources) if is_project(path) and path.resolve() != project.path]
    files = find_files((path for path in _paths(sources) if path not in projects), encoding)
    if any(path.resolve() == project.path for path in _paths(sources)):
        files = [file for file in files if file.named or not project.owns(file.path.resolve())]
    files += [replace(source, encoding=encoding) for source in sources if isinstance(source, SourceFile)]
    given = (source for source in sources if isinstance(source, Resource))
    urls = [str(source) for source in sources if is_url(source)]
    singles = fetched(urls, skips, encoding, **fetching) if urls else ()
    return intake.add(project, files, given, skips, singles, list(map(Folder, projects)))
