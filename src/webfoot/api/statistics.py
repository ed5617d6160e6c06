"""The figures of several projects side by side."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from webfoot.arguments import File, several
from webfoot.project.project import folder_of
from webfoot.project.statistics import Statistics, sections, side_by_side
from webfoot.selection import Day, Names, Selection, Where


@dataclass(frozen=True, slots=True)
class StatisticsTable:
    """What `stats` gives. As a string it is a table for people, with a column for each project."""

    projects: Sequence[Statistics]

    def __str__(self) -> str:
        return sections.as_text(self.projects)

    def rows(self) -> Iterator[dict[str, Any]]:
        """A row for each figure of each project: `project`, `section`, `figure`, `value` and `unit`."""
        return sections.as_rows(self.projects)


def stats(
    projects: File | Iterable[File],
    *,
    word_list: File = "simplemma",
    site: Names = None,
    only_lang: Names = None,
    since: Day = None,
    until: Day = None,
    where: Where = None,
) -> StatisticsTable:
    """The figures of `Project.stats` for one or more projects."""
    folders = [folder_of(project) for project in several(projects)]
    return StatisticsTable(side_by_side(folders, word_list, Selection.of(site, only_lang, since, until, where)))
