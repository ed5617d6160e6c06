"""A table that was scraped for a project, and the corrections to it that labels make."""

import os
import shutil
from collections.abc import Sequence
from dataclasses import dataclass

from webfoot.errors import UsageError
from webfoot.extraction.rules import Rules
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

    def scraped_columns(self) -> dict[str, str]:
        """Today's name for each column of the scrape that has not been removed."""
        items, kept = self.project.items(), self.columns()
        return {old: new for part in self._parts for old, new in part.columns(items).items() if new in kept}

    def corrected(self) -> list[tuple[Rules, set[str]]]:
        """The rules that the labels have given, each with the columns that it reads in place of the scrape."""
        lessons = ((part.rules(), part.lesson(Scraped(self.project)).slots) for part in self._parts)
        return [(rules, slots) for rules, slots in lessons if rules and slots]

    def rows(self, snapshot: Project | None = None) -> list[CollectedRow]:
        """The corrected rows, or those of one of the `project`'s snapshots."""
        own = Scraped(self.project)
        scraped = Scraped(snapshot) if snapshot else own
        (listing, item), rows = self._parts, []
        lessons = listing.lesson(own), item.lesson(own)
        for url, numbers in scraped.by_page["listing"].items():
            for number, record in listing.applied(lessons[0], scraped, url):
                link = None if number is None else scraped.items.sources[numbers[number]][1]
                details = item.applied(lessons[1], scraped, link)[:1] if link else []
                both = {**record, **(details[0][1] if details else {})}
                values = {slot: texts_of(marks) for slot, marks in both.items()}
                rows.append(CollectedRow(values, scraped.docs.get(url), scraped.docs.get(link or "")))
        return rows
