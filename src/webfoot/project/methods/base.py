"""What all the methods of `Project` share: its folder."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING

from webfoot.arguments import File
from webfoot.errors import UsageError
from webfoot.project.folder import Folder, Progress

if TYPE_CHECKING:
    from collections.abc import Hashable, Mapping


class BaseProject:
    def __init__(
        self, path: File, *, workers: int = 1, cluster: str | None = None, progress: Progress | None = None
    ) -> None:
        """Open the project in the folder `path`. Nothing is written until there is something to keep.

        `workers` is the number of processes for the stages; `cluster` the address of a Dask scheduler instead.
        `progress` is called with a stage's name, how much of it is done, and how much there is in all or None.
        """
        self._folder = Folder(path, workers=workers, cluster=cluster, progress=progress)

    def __fspath__(self) -> str:
        return str(self.path)

    def __repr__(self) -> str:
        return f"Project({str(self.path)!r})"

    @property
    def path(self) -> Path:
        """The project's folder."""
        return self._folder.path

    def exists(self) -> bool:
        """Whether the folder holds a project yet."""
        return self._folder.exists()

    def has_pages(self) -> bool:
        """Whether anything has been crawled or added."""
        return self._folder.has_pages()

    def stamp(self) -> Hashable:
        """A value that changes whenever the pages, settings, rules or labels do: a key for what you keep of results."""
        return self._folder.stamp()

    def _reference(self, against: File | Mapping[str, float]) -> Folder | Mapping[str, float]:
        from webfoot.formats.frequency_lists import frequency_list

        if isinstance(against, str | os.PathLike):
            return frequency_list(Path(against)) or self._folder.beside(against)
        if not (listed := frequency_list(against)):
            raise UsageError("`against` takes a project, a frequency list's file, or a dictionary of words and counts.")
        return listed
