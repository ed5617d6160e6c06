"""Indexes stay open between calls. A later call only checks the sizes and times of the project's own files."""

import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from webfoot.project.folder import Folder
from webfoot.project.stages import tokens

T = TypeVar("T")

_MOST_OPEN = 8
_open: dict[tuple[Path, object], tuple[Any, list[Path], object]] = {}
_lock = threading.Lock()


def kept_open(project: Folder, update: Callable[[Folder], T]) -> T:
    """What `update(project)` last gave, unless the project has changed since."""
    key = project.path, update
    if (known := _open.get(key)) and known[2] == _stamps(project, known[1]):
        kept: T = known[0]
        return kept
    project.require()
    _open.pop(key, None)  # On Windows, an open index cannot be replaced.
    languages = tokens.languages(project)
    files = [*languages.models.values(), *languages.grammars.values()]
    stamps, index = _stamps(project, files), update(project)
    with _lock:
        _open[key] = index, files, stamps
        if len(_open) > _MOST_OPEN:
            del _open[next(iter(_open))]
    return index


def _stamps(project: Folder, models: list[Path]) -> object:
    return project.stamp(), [path.stat().st_mtime_ns for path in models if path.exists()]
