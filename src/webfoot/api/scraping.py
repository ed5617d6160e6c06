"""From the address of a listing to a row for each item."""

from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import replace
from threading import Event
from typing import Any

from webfoot.api.discovery import Discovery
from webfoot.arguments import File, check_counts, several
from webfoot.errors import UsageError
from webfoot.extraction.discovery.choices import Choices, ColumnNames
from webfoot.extraction.rules import Rules
from webfoot.files import scratch
from webfoot.project import scraping
from webfoot.project.folder import Folder, Progress
from webfoot.project.items import Items
from webfoot.project.labelling.corrected import corrected_items, inherit_corrections, source_of_corrections
from webfoot.project.listings import ScrapeRequest
from webfoot.project.project import Project, folder_of


def scrape(
    urls: str | Iterable[str] = (),
    *,
    project: File | None = None,
    rules: Rules | File | Iterable[Rules | File] = (),
    details: bool = True,
    next_pages: bool = True,
    discovery: Discovery | None = None,
    kind: str | None = None,
    table: int = 1,
    columns: ColumnNames | None = None,
    max_columns: int | None = None,
    since: File | None = None,
    max_pages: int | None = None,
    delay: float | None = None,
    stop: Event | None = None,
    workers: int = 1,
    progress: Progress | None = None,
    **crawl_options: Any,
) -> Items:
    """Follow a listing to its end, and each item's link. Return one row for each item, joined with its page's values.

    `kind`, `table`, `columns` and `max_columns` are those of `discover`. `since`, `max_pages`, `delay`, `stop` and
    `crawl_options` are those of `Project.crawl`; `workers` and `progress` those of `Project`.

    Args:
        urls: The listing's first page. Default: that of the project's last scrape, or of the one in `since`.
        project: A folder to keep the pages in. With it the same call resumes, and gives the same columns.
        rules: Rules to use in place of discovery: for the listing, for the items' pages, or one set for each.
        details: Whether to fetch the items' pages.
        next_pages: Whether to go on to the listing's further pages.
        discovery: What `discover` gave for the listing's page. Its table and columns are used as they are.
    """
    check_counts(max_columns=max_columns)
    if discovery is not None and discovery._layout is None:
        raise UsageError(f"The discovery has no table to scrape. {discovery.reason}")
    sets = [one if isinstance(one, Rules) else Rules.load(one) for one in several(rules)]
    choices = Choices.of(kind, table, columns, max_columns)
    request = ScrapeRequest(
        choices, details, next_pages, [one.to_yaml() for one in sets], None if discovery is None else discovery._layout
    )
    with ExitStack() as stack:
        path = project or stack.enter_context(scratch())
        folder = folder_of(path) if isinstance(path, Project) else Folder(path, workers=workers, progress=progress)
        options = {"max_pages": max_pages, "delay": delay, "stop": stop} | crawl_options
        found = scraping.scrape(folder, several(urls), request, since, **options)
        if since:
            inherit_corrections(folder, Folder(since))
        if not source_of_corrections(folder):
            return found
        return replace(corrected_items(folder), note=found.note)
