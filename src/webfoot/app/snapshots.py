"""Which snapshot of the project, or of one of its tables, the views show."""

from pathlib import Path

from webfoot import Project


class Snapshots:
    """The newest is shown, until the user chooses another or adds pages to the first."""

    def __init__(self) -> None:
        self._open: dict[Path, Project] = {}
        """One `Project` for each, so that all threads share its lock."""
        self._chosen: dict[Path, str] = {}

    def of(self, first: Project) -> dict[str, Project]:
        """All of them by name, the oldest first. The name of the first is ""."""
        return {"": first} | {one.path.name: self._open.setdefault(one.path, one) for one in first.snapshots()}

    def shown(self, first: Project) -> Project:
        *_, newest = (taken := self.of(first))
        return taken.get(self._chosen.get(first.path, newest), first)

    def show(self, first: Project, name: str) -> None:
        self._chosen[first.path] = name
