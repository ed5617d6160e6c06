"""The kinds of record that the Label, Rules and Records views switch between."""

import re
import threading
from dataclasses import dataclass

from webfoot import Collection, Labelling, Project, UsageError

_ITEM = ".item"


@dataclass(frozen=True, slots=True)
class Kind:
    key: str
    """What stands for it in an address: its name or, for the items' pages of a collection, `NAME.item`.

    `NAME@SNAPSHOT` stands for its pages in a later snapshot, which can be seen but not labelled.
    """
    name: str
    project: Project
    """The one that holds its pages."""
    labelling: Labelling | None
    """None for a rule set whose name no set of labels can have."""
    collection: Collection | None = None

    @property
    def labels(self) -> Labelling:
        if not self.labelling:
            raise UsageError(f'The rules "{self.name}" were not made in the app, and cannot be changed here.')
        return self.labelling


class Kinds:
    """Keeps one `Labelling` for each kind, so that all tabs share its locks and its rules."""

    def __init__(self, project: Project, first: str) -> None:
        self._project, self._lock = project, threading.Lock()
        self._open = {first: Kind(first, first, project, Labelling(project, first))}
        self._first = first
        self.last = first if first != "labels" else ""
        """The name of the kind that was last shown."""

    def names(self) -> list[str]:
        project = self._project
        rules = project.rule_sets() if project.exists() else {}
        tables, own = Collection.names(project), [*Labelling.names(project), *rules]
        if self._first != "labels" or (not own and (project.has_pages() or not tables)):
            own.append(self._first)
        return list(dict.fromkeys([*tables, *own]))

    def for_pages(self) -> str:
        """The name of a kind that is labelled on the project's own pages."""
        own = [name for name in self.names() if name not in Collection.names(self._project)]
        return next((name for name in (self.last, *own) if name in own), self._first)

    def remove(self, collection: Collection) -> None:
        with self._lock:
            collection.delete()
            self._open = {key: kind for key, kind in self._open.items() if kind.name != collection.name}

    def get(self, key: str = "") -> Kind:
        """By default the kind that was last shown, or else the first."""
        with self._lock:
            if key not in self._open:
                names = self.names()
                key = key or next(name for name in (self.last, self._first, *names) if name in names)
            if key not in self._open:
                self._open |= self._opened(key if key in names else key.removesuffix(_ITEM), names)
            if key not in self._open:
                raise UsageError(f'The project has no kind of record called "{key}".')
            return self._open[key]

    def free_name(self, typed: str) -> str:
        """The name for a new kind. Spaces and signs become hyphens, since it also names files."""
        name = "-".join(re.findall(r"\w+", typed))[:60]
        if not name:
            raise UsageError("Give a name, such as “products”.")
        if name.lower() in (one.lower() for one in (*self.names(), self._first)):
            raise UsageError(f'The name "{name}" is taken. Choose another.')
        return name

    def _opened(self, name: str, names: list[str]) -> dict[str, Kind]:
        if name not in names or name in self._open:
            return {}
        if name in Collection.names(self._project):
            collection = Collection(self._project, name)
            parts = {name: collection.listing, name + _ITEM: collection.item}
            return {key: Kind(key, name, collection.project, labelling, collection) for key, labelling in parts.items()}
        try:
            return {name: Kind(name, name, self._project, Labelling(self._project, name))}
        except UsageError:
            return {name: Kind(name, name, self._project, None)}
