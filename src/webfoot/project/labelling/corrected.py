"""A scrape's rows with the user's corrections, wherever they are asked for: in the app, a command or an export."""

import logging
from collections.abc import Iterator
from dataclasses import replace

from webfoot.errors import UsageError
from webfoot.project import scraping
from webfoot.project.folder import Folder
from webfoot.project.items import Items
from webfoot.project.labelling.corrections import Corrections, Scraped
from webfoot.project.labelling.files import texts_of
from webfoot.project.labelling.kinds import read_kind
from webfoot.project.project import Project, project_of

_log = logging.getLogger(__name__)


class CorrectedScrape:
    """The labels of a scraped project. They also correct its later snapshots."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self.listing, self.item = Corrections(project, "listing"), Corrections(project, "item")

    def columns(self) -> list[str]:
        return list(dict.fromkeys([*self.listing.slots(), *self.item.slots()]))

    def rows(
        self, scraped: Scraped, labels: bool = True
    ) -> Iterator[tuple[dict[str, str | list[str]], str, str | None]]:
        """Each row, with the URLs of its listing's page and of its item's. `labels` is that of `corrected_items`."""
        own = scraped if scraped.project is self._project else Scraped(self._project)
        of_listing, of_item = (
            lesson if labels else replace(lesson, finished={})
            for lesson in (self.listing.lesson(own), self.item.lesson(own))
        )
        for url, numbers in scraped.by_page["listing"].items():
            for number, record in self.listing.applied(of_listing, scraped, url):
                link = None if number is None else scraped.items.sources[numbers[number]][1]
                details = self.item.applied(of_item, scraped, link)[:1] if link else []
                both = {**record, **(details[0][1] if details else {})}
                yield {slot: texts_of(marks) for slot, marks in both.items()}, url, link


def corrected_items(project: Folder, labels: bool = True) -> Items:
    """The rows of a project's scrape, with any corrections.

    Without `labels`, even a labelled page is read by the rules that the labels gave. A comparison needs that: labels
    hold only for the very text that was labelled, so they would show as changes on any page that changed.
    """
    scraped = Scraped(project_of(project))
    if not (source := source_of_corrections(project)):
        return scraped.items
    table = CorrectedScrape(scraped.project if source.path == project.path else project_of(source))
    found, of_items = list(table.rows(scraped, labels)), table.item.gained(scraped)
    columns = list(dict.fromkeys([*table.columns(), *table.listing.gained(scraped), *of_items]))
    return replace(
        scraped.items,
        rows=[{column: values.get(column) for column in columns} for values, _, _ in found],
        columns=columns,
        sources=[(url, link) for _, url, link in found],
        detail_columns=[slot for slot in (*table.item.slots(), *of_items) if slot not in table.listing.slots()],
    )


def source_of_corrections(project: Folder) -> Folder | None:
    """The project whose labels correct this one's scrape: itself, its first snapshot, or that of its `--since`."""
    first = project.beside(project.first_snapshot)
    named = first.settings("scrape").get("corrections")
    source = project.beside(first.path / str(named)) if named else first
    if named and not source.exists():
        raise UsageError(
            f"The corrections of this table were in {source.path}, which is gone. "
            f"Give their new place in {first.settings_file}, or delete that line."
        )
    if not any(read_kind(source.labels / f"{part}.kind.json").corrects for part in ("listing", "item")):
        return None
    ours, theirs = scraping.load_plan(project), scraping.load_plan(source)
    if ours and theirs and ours.request != theirs.request:
        _log.warning("The corrections in %s are not applied, since this scrape has other columns.", source.path)
        return None
    return source


def inherit_corrections(project: Folder, earlier: Folder) -> None:
    if source := source_of_corrections(earlier):
        project.configure("scrape", corrections=project.relative(source.path))
