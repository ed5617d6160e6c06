"""A table that was scraped for a project, and the corrections to it that labels make."""

import os
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from webfoot.errors import UsageError
from webfoot.project.items import Items
from webfoot.project.labelling.corrections import Corrections, Scraped
from webfoot.project.labelling.files import texts_of
from webfoot.project.labelling.kinds import check_name, is_name
from webfoot.project.labelling.labelling import Labelling
from webfoot.project.project import Project, folder_of


@dataclass(frozen=True, slots=True)
class CollectedRow:
    """A row of a `Collection`."""

    values: dict[str, str | list[str]]
    listing: int | None
    """The `doc` of the listing's page that it is from; so too `item`, for the item's own page."""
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
        self._parts = Corrections(self.project, "listing"), Corrections(self.project, "item")
        self.listing: Labelling = self._parts[0]
        self.item: Labelling = self._parts[1]

    @staticmethod
    def names(project: str | os.PathLike[str]) -> list[str]:
        """The names of a project's collections that have been scraped into."""
        outer = folder_of(project)
        folders = (path for path in outer.collections.glob("*") if is_name(path.name))
        return sorted(path.name for path in folders if outer.beside(path).scrape_plan.exists())

    def delete(self) -> None:
        """Delete its folder, with its pages, labels and snapshots."""
        shutil.rmtree(self.project.path)

    def columns(self) -> list[str]:
        """Those of the listing, then those of the items' pages."""
        return list(dict.fromkeys([*self.listing.slots(), *self.item.slots()]))

    def left_out(self) -> list[str]:
        """The columns of the scrape that have been removed."""
        items, kept = self.project.items(), self.columns()
        return [name for part in self._parts for name in part.columns(items).values() if name not in kept]

    def keep(self, columns: Sequence[str]) -> None:
        """Keep only these of `columns` and `left_out`. The others lose their labels."""
        if not {*columns} & {*self.columns(), *self.left_out()}:
            raise UsageError("Keep at least one column.")
        items = self.project.items()
        for part in self._parts:
            part.arrange([*part.slots(), *(name for name in part.columns(items).values() if name in columns)])
            for slot in part.slots():
                if slot not in columns:
                    part.remove(slot)

    def rows(self, snapshot: Project | None = None) -> list[CollectedRow]:
        """The corrected rows, or those of one of the `project`'s snapshots."""
        scraped = Scraped(snapshot or self.project)
        return [
            CollectedRow(values, scraped.docs.get(url), scraped.docs.get(link or ""))
            for values, url, link in self._corrected(scraped, labels=True)
        ]

    def comparable(self, snapshot: Project) -> Items:
        """The items of the `project` or a snapshot, as the corrections' rules read them, for `changes`.

        Labels hold only for the very text that was labelled, so they would show as changes on any page that changed.
        """
        scraped, columns = Scraped(snapshot), self.columns()
        found = list(self._corrected(scraped, labels=False))
        return replace(
            scraped.items,
            rows=[{column: values.get(column) for column in columns} for values, _, _ in found],
            columns=columns,
            sources=[(url, link) for _, url, link in found],
            detail_columns=self.item.slots(),
        )

    def _corrected(
        self, scraped: Scraped, labels: bool
    ) -> Iterator[tuple[dict[str, str | list[str]], str, str | None]]:
        """Each row, with the URLs of its listing's page and of its item's."""
        own = scraped if scraped.project is self.project else Scraped(self.project)
        listing, item = self._parts
        lessons = [one if labels else replace(one, finished={}) for one in (listing.lesson(own), item.lesson(own))]
        for url, numbers in scraped.by_page["listing"].items():
            for number, record in listing.applied(lessons[0], scraped, url):
                link = None if number is None else scraped.items.sources[numbers[number]][1]
                details = item.applied(lessons[1], scraped, link)[:1] if link else []
                both = {**record, **(details[0][1] if details else {})}
                yield {slot: texts_of(marks) for slot, marks in both.items()}, url, link
