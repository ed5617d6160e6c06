"""The tables that the app has scraped for a project."""

import os
import shutil
from collections.abc import Sequence
from dataclasses import dataclass

from webfoot.errors import UsageError
from webfoot.project import scraping
from webfoot.project.labelling.corrected import CorrectedScrape
from webfoot.project.labelling.corrections import Scraped
from webfoot.project.labelling.kinds import check_name, is_name
from webfoot.project.labelling.labelling import Labelling
from webfoot.project.project import Project, folder_of


@dataclass(frozen=True, slots=True)
class CollectedRow:
    """A row of a `Collection`."""

    values: dict[str, str | list[str]]
    listing: int | None
    """The `doc` of the listing's page on which to correct it; so too `item`, for the item's own page."""
    item: int | None


class Collection:
    """A named table that belongs to a project. Fill it with `webfoot.scrape(url, project=collection.project)`.

    It has a project of its own, in `collections/NAME`, so that its pages, limits and snapshots stay apart from others'.
    The labels `listing` and `item` correct it. Only the columns that they change are read anew on the other pages.
    """

    def __init__(self, project: str | os.PathLike[str], name: str) -> None:
        """Open the collection called `name`. The project is created if need be."""
        check_name(name)
        outer, self.name = folder_of(project), name
        outer.create()
        self.project = Project(outer.collections / name, workers=outer.workers.count, progress=outer.progress)
        self._table = CorrectedScrape(self.project)
        self.listing: Labelling = self._table.listing
        self.item: Labelling = self._table.item

    @staticmethod
    def names(project: str | os.PathLike[str]) -> list[str]:
        """The names of a project's collections that have been scraped into."""
        return list(filter(is_name, folder_of(project).scraped_collections()))

    def delete(self) -> None:
        """Delete its folder, with its pages, labels and snapshots."""
        shutil.rmtree(self.project.path)

    def columns(self) -> list[str]:
        """Those of the listing, then those of the items' pages."""
        return self._table.columns()

    def left_out(self) -> list[str]:
        """The columns of the scrape that have been removed."""
        items, kept = scraping.items(folder_of(self.project)), self.columns()
        parts = self._table.listing, self._table.item
        return [name for part in parts for name in part.columns(items).values() if name not in kept]

    def keep(self, columns: Sequence[str]) -> None:
        """Keep only these of `columns` and `left_out`. The others lose their labels."""
        if not {*columns} & {*self.columns(), *self.left_out()}:
            raise UsageError("Keep at least one column.")
        items = scraping.items(folder_of(self.project))
        for part in (self._table.listing, self._table.item):
            part.arrange([*part.slots(), *(name for name in part.columns(items).values() if name in columns)])
            for slot in part.slots():
                if slot not in columns:
                    part.remove(slot)

    def rows(self, snapshot: Project | None = None) -> list[CollectedRow]:
        """The corrected rows, or those of one of the `project`'s snapshots."""
        scraped = Scraped(snapshot or self.project)
        docs = (scraped if scraped.project is self.project else Scraped(self.project)).docs
        return [
            CollectedRow(values, docs.get(url), docs.get(link or "")) for values, url, link in self._table.rows(scraped)
        ]
