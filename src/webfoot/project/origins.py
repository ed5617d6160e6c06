"""`origins.json`: the source files of a project, known again after a move, a renaming or another spelling of a path.

An *origin* is the name under which a project knows a source file for good. Each stored page carries that of its file.
"""

import hashlib
import json
import os
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import astuple, dataclass
from itertools import count
from pathlib import Path

from webfoot.errors import WebfootError
from webfoot.files import replacing
from webfoot.project.folder import Folder
from webfoot.sources import SourceFile
from webfoot.sources.resource import well_formed

_SAMPLE = 1 << 16


@dataclass(slots=True)
class KnownFile:
    name: str
    """Its path as it was first typed. Its pages' ids are made from it, wherever the file goes."""
    path: str = ""
    """Empty for a file that was downloaded; `name` is then its URL."""
    relative: str = ""
    """From the project's folder, which may move together with its sources."""
    depth: int = 0
    """How many levels it lies below the source that the user named."""
    stamp: str = ""
    """Its size, its time and its number of pages when it was last read."""
    sample: str = ""
    """A hash of its size, its start and its end."""


class Origins:
    def __init__(self, project: Folder) -> None:
        self._project, path = project, project.origins
        try:
            content = json.loads(path.read_bytes()) if path.exists() else {}
            self.files = {origin: KnownFile(*fields) for origin, fields in content.items()}
        except (ValueError, TypeError, AttributeError) as error:
            raise WebfootError(f"{path} is damaged ({error}). Delete it and run again: no page is lost.") from None

    def save(self) -> None:
        text = json.dumps({origin: astuple(file) for origin, file in self.files.items()})
        if self.files and not (self._project.origins.exists() and self._project.origins.read_text("utf-8") == text):
            with replacing(self._project.origins) as partial:
                partial.write_text(text, "utf-8")

    def of_url(self, url: str) -> str:
        """The origin of a remote file."""
        self.files.setdefault(origin := _origin(url), KnownFile(url))
        return origin

    def location(self, file: KnownFile) -> Path | None:
        """Where a file is now, or None if it is gone."""
        places = os.path.normpath(self._project.path / file.relative), file.path
        return next((Path(place) for place in places if os.path.isfile(place)), None)  # noqa: PTH113

    def source(self, file: KnownFile) -> Path:
        """The file or folder that the user named to add it."""
        path = self.location(file) or self._last_place(file)
        return path.parents[file.depth - 1] if 0 < file.depth <= len(path.parents) else path

    def recognise(self, sources: Sequence[SourceFile], first_ids: Mapping[str, str]) -> dict[Path, str]:
        """The origin of each regular file, which is new if the project does not know it.

        `first_ids` has the id of a page for each origin in the project: all that is known of the files of format 1.
        """
        here = {one.path: self._describe(one) for one in sources if one.path.is_file()}
        by_relative = {file.relative: origin for origin, file in self.files.items()}
        by_path = {file.path: origin for origin, file in self.files.items()}
        unlisted = {
            key: origin for origin, name in first_ids.items() if origin not in self.files for key in (origin, name)
        }
        found = {}
        for path, file in here.items():
            if origin := by_relative.get(file.relative) or by_path.get(file.path):
                found[path] = origin
            elif origin := unlisted.get(_origin(file.path)) or unlisted.get(file.name):
                start, name, _ = first_ids[origin].partition(path.name)
                found[path], self.files[origin] = origin, KnownFile(start + name if name else file.name)
        found |= self._moved({path: file for path, file in here.items() if path not in found}, set(found.values()))
        for path, file in here.items():
            if path not in found:
                names = (_origin(file.path + "/" * n) for n in count())
                free = next(name for name in names if name not in self.files and name not in first_ids)
                found[path] = by_path.setdefault(file.path, free)
            known = self.files.setdefault(found[path], file)
            known.path, known.relative, known.depth = file.path, file.relative, file.depth
        return found

    def _moved(self, unknown: Mapping[Path, KnownFile], taken: set[str]) -> dict[Path, str]:
        """Pair unknown files with vanished ones: by content, or by name if half their folder has the same content."""
        if not unknown:
            return {}
        gone = {origin: file for origin, file in self.files.items() if origin not in taken and not self.location(file)}
        by_name, by_sample = defaultdict(list), {file.sample: origin for origin, file in gone.items()}
        for origin, file in gone.items():
            by_name[_split(file)[1]].append(origin)
        samples = {path: sample(path) for path in (unknown if gone else ())}
        folders = defaultdict(list)
        for path in samples:
            folder, name = _split(unknown[path])
            for origin in by_name.get(name, ()) if name else ():
                folders[folder, _split(gone[origin])[0]].append((path, origin))
        found: dict[str, Path] = {}
        for pairs in folders.values():
            if 2 * sum(samples[path] == gone[origin].sample for path, origin in pairs) >= len(pairs):
                found |= {origin: path for path, origin in pairs}
        paired = set(found.values())
        for path, content in samples.items():
            if content and path not in paired and (same := by_sample.get(content)) and same not in found:
                found[same] = path
        return {path: origin for origin, path in found.items()}

    def _last_place(self, file: KnownFile) -> Path:
        near = Path(os.path.normpath(self._project.path / file.relative))
        return near if near.parent.exists() else Path(file.path)

    def _describe(self, source: SourceFile) -> KnownFile:
        path = source.path.resolve()
        same_drive = path.anchor == self._project.path.anchor
        relative = Path(os.path.relpath(path, self._project.path)) if same_drive else path
        return KnownFile(well_formed(source.path.as_posix()), str(path), relative.as_posix(), source.depth)


def sample(path: Path) -> str:
    size = path.stat().st_size
    with suppress(OSError), path.open("rb") as file:
        start = file.read(_SAMPLE)
        file.seek(max(0, size - _SAMPLE))
        return hashlib.sha256(b"%d %b%b" % (size, start, file.read(_SAMPLE))).hexdigest()[:16]
    return ""


def _origin(path: str) -> str:
    return hashlib.sha256(os.fsencode(path)).hexdigest()[:16]


def _split(file: KnownFile) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The named folder, and the path below it."""
    parts = Path(file.path).parts
    return parts[: len(parts) - file.depth], parts[len(parts) - file.depth :]
