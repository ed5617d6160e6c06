"""`origins.json`: the source files of a project, known again after a move, a renaming or another spelling of a path.

An *origin* is the name under which a project knows a source file for good. Each stored page carries that of its file.
"""

import hashlib
import json
import logging
import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import astuple, dataclass, replace
from heapq import nlargest
from itertools import count
from pathlib import Path, PurePosixPath

from webfoot.errors import WebfootError
from webfoot.files import replacing
from webfoot.project.folder import Folder
from webfoot.sources import SourceFile
from webfoot.sources.resource import well_formed

_SAMPLE = 1 << 16
_MOST_COMPARED = 12
"""A new folder is compared with so many vanished ones, in so many of their files."""
_ROW = re.compile(r":\d+(?:#\d+)?$")
"""The end of the id of a row that had none."""

Resembles = Callable[[str, SourceFile], bool]
"""Whether a file looks like an edited version of an origin."""

_log = logging.getLogger(__name__)


@dataclass(slots=True)
class KnownFile:
    name: str
    """Its path as it was first typed. Its pages' ids are made from it, wherever the file goes."""
    path: str = ""
    """Absolute, with the links to folders followed. Empty for a download or a project, whose `name` is its address."""
    relative: str = ""
    """From the project's folder, which may move together with its sources."""
    depth: int = 0
    """How many levels it lies below the source that the user named."""
    stamp: str = ""
    """Its size, its times and its number of pages when it was last read."""
    sample: str = ""
    """A hash of its size, its start and its end."""
    link: str = ""
    """The absolute path under which it was first added, if that leads through a link, such as `current/`."""
    encoding: str | None = None
    """The one that the user declared for it."""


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

    def of_address(self, address: str) -> str:
        """The origin of a remote file, by its URL, or of another project, by its absolute path."""
        self.files.setdefault(origin := _origin(address), KnownFile(address))
        return origin

    def location(self, file: KnownFile) -> Path | None:
        """Where a file is now, or None if it is gone."""
        places = os.path.normpath(self._project.path / file.relative), file.path
        return next((Path(place) for place in places if os.path.isfile(place)), None)  # noqa: PTH113

    def source(self, file: KnownFile) -> Path:
        """The file or folder that the user named to add it."""
        path = self.location(file) or self._last_place(file)
        return path.parents[file.depth - 1] if 0 < file.depth <= len(path.parents) else path

    def named(self) -> set[Path]:
        """The files and folders that the user named, both where they were and where they are if the project moved."""
        places = {
            "/".join(place.split("/")[: -file.depth or None])
            for file in self.files.values()
            if file.path
            for place in (Path(file.path).as_posix(), file.relative)
        }
        return {self._project.path / place for place in places}

    def inherit(self, other: "Origins") -> None:
        """Know the files of another project under the same names, so that their pages get the same ids."""
        for origin, file in other.files.items():
            if file.path and (place := other.location(file)):
                self.files[origin] = replace(file, path=str(place), relative=self._project.relative(place), stamp="")

    def recognise(
        self, sources: Sequence[SourceFile], first_ids: Mapping[str, str], resembles: Resembles
    ) -> dict[Path, str]:
        """The origin of each regular file, which is new if the project does not know it.

        `first_ids` has the id of a page for each origin in the project: all that is known of the files of format 1.
        """
        regular = {one.path: one for one in sources if one.path.is_file()}
        here = {path: self._describe(one) for path, one in regular.items()}
        found = self._by_path(here, first_ids)
        if unknown := {path: file for path, file in here.items() if path not in found}:
            found = self._rotated(unknown, found, first_ids)
            unknown = {path: file for path, file in here.items() if path not in found}
            gone = self._gone(set(found.values()), first_ids)
            moved = _moved(unknown, gone, lambda origin, path: resembles(origin, regular[path]))
            for path, origin in moved.items():
                found[path], self.files[origin] = origin, gone[origin]
            if moved:
                self._carry_along([(gone[origin], unknown[path]) for path, origin in moved.items()], gone)
                path, origin = min(moved.items())
                _log.info("Files that have moved: %s, such as %s to %s.", f"{len(moved):,}", gone[origin].name, path)
        for path, origin in found.items():
            known, file = self.files[origin], here[path]
            known.path, known.relative, known.depth = file.path, file.relative, file.depth
        return found | self._admit({path: file for path, file in here.items() if path not in found}, first_ids)

    def _carry_along(self, moves: Sequence[tuple[KnownFile, KnownFile]], gone: Mapping[str, KnownFile]) -> None:
        """Where a folder has moved, the files that were deleted from it are now missing from its new place."""
        folders = {
            _split(old)[0]: _split(new)[0] for old, new in moves if old.depth and _split(old)[1] == _split(new)[1]
        }
        folders = {old: new for old, new in folders.items() if not Path(*old).exists()}
        for file in gone.values():
            folder, below = _split(file)
            if file.depth and folder in folders:
                place = Path(*folders[folder], *below)
                file.path, file.relative = str(place), self._project.relative(place)

    def _by_path(self, here: Mapping[Path, KnownFile], first_ids: Mapping[str, str]) -> dict[Path, str]:
        by_relative = {file.relative: origin for origin, file in self.files.items()}
        by_path = {file.path: origin for origin, file in self.files.items()}
        by_link = {file.link: origin for origin, file in self.files.items() if file.link}
        unlisted = {
            key: origin for origin, name in first_ids.items() if origin not in self.files for key in (origin, name)
        }
        found = {}
        for path, file in here.items():
            if origin := by_relative.get(file.relative) or by_path.get(file.path):
                found[path] = origin
            elif unlisted and (origin := unlisted.get(_origin(str(path.resolve()))) or unlisted.get(file.name)):
                start, name, _ = first_ids[origin].partition(path.name)
                found[path], self.files[origin] = origin, KnownFile(start + name if name else file.name)
        taken = set(found.values())
        linked = {path: by_link[file.link] for path, file in here.items() if file.link in by_link}
        return {path: origin for path, origin in linked.items() if origin not in taken} | found

    def _rotated(
        self, unknown: Mapping[Path, KnownFile], found: dict[Path, str], first_ids: Mapping[str, str]
    ) -> dict[Path, str]:
        """A file of rows without ids that was renamed to make way for the next batch keeps its origin."""
        rows = {path: self.files[origin] for path, origin in found.items() if _ROW.search(first_ids.get(origin, ""))}
        rewritten = {
            file.sample: path
            for path, file in rows.items()
            if first_ids[found[path]].startswith(file.name) and sample(path) != file.sample
        }
        for path in unknown if rewritten else ():
            if (former := rewritten.pop(sample(path), None)) is not None:
                found[path] = found.pop(former)
        return found

    def _gone(self, taken: set[str], first_ids: Mapping[str, str]) -> dict[str, KnownFile]:
        """The files that are no longer in their place, and those of format 1 that their ids do not lead to."""
        names = {key: _ROW.sub("", name) for key, name in first_ids.items() if key and key not in self.files}
        others = ((origin, file) for origin, file in self.files.items() if origin not in taken and file.path)
        gone = {origin: file for origin, file in others if not self.location(file)}
        unplaced = {origin: KnownFile(name, name, f"../{name}") for origin, name in names.items()}
        return gone | {origin: file for origin, file in unplaced.items() if not self.location(file)}

    def _admit(self, unknown: Mapping[Path, KnownFile], first_ids: Mapping[str, str]) -> dict[Path, str]:
        """Give each file a new origin, unless it is a known one under a second name, as a link to it is."""
        places = {origin: self.location(file) for origin, file in self.files.items() if unknown and file.path}
        by_identity = {_identity(place): origin for origin, place in places.items() if place}
        spellings = {
            _split(file)[0]: PurePosixPath(file.name).parents[file.depth - 1]
            for file in self.files.values()
            if unknown and 0 < file.depth <= len(PurePosixPath(file.name).parents)
        }
        found, taken = {}, {file.name for origin, file in self.files.items() if origin in first_ids}
        for path, file in sorted(unknown.items(), key=lambda item: item[0].is_symlink()):
            if (identity := _identity(path)) not in by_identity:
                names = (_origin(file.path + "/" * n) for n in count())
                origin = next(name for name in names if name not in self.files and name not in first_ids)
                folder, below = _split(file)
                if file.depth and (typed := spellings.get(folder)) and typed.name in (folder[-1], ""):
                    file.name = well_formed(typed.joinpath(*below).as_posix())  # As its neighbours' ids are spelt.
                if file.name in taken:  # By a file that has moved, or that was added from another folder.
                    file.name = next(name for n in count(2) if (name := f"{file.name}#{n}") not in taken)
                by_identity[identity], self.files[origin] = origin, file
            found[path] = by_identity[identity]
        return found

    def _last_place(self, file: KnownFile) -> Path:
        near = Path(os.path.normpath(self._project.path / file.relative))
        return near if near.parent.exists() else Path(file.path)

    def _describe(self, source: SourceFile) -> KnownFile:
        path, typed = source.path.parent.resolve() / source.path.name, os.path.abspath(source.path)  # noqa: PTH100
        name, link = well_formed(source.path.as_posix()), "" if typed == str(path) else typed
        return KnownFile(name, str(path), self._project.relative(path), source.depth, link=link)


def _moved(
    unknown: Mapping[Path, KnownFile], gone: Mapping[str, KnownFile], resembles: Callable[[str, Path], bool]
) -> dict[Path, str]:
    """Pair unknown files with vanished ones: by name if half their folder is alike, and else by equal content."""
    samples = {path: sample(path) for path in (unknown if gone else ())}
    found: dict[str, Path] = {}
    for pairs in _namesakes({path: unknown[path] for path in samples}, gone):
        pairs = [(path, origin) for path, origin in pairs if path in samples and origin not in found]
        some = pairs[:: len(pairs) // _MOST_COMPARED + 1]
        alike = sum(samples[path] == gone[origin].sample or resembles(origin, path) for path, origin in some)
        for path, origin in pairs if 2 * alike >= len(some) else ():
            found[origin] = path
            del samples[path]
    by_sample = {file.sample: origin for origin, file in gone.items() if file.sample and origin not in found}
    found |= {by_sample.pop(content): path for path, content in samples.items() if content in by_sample}
    return {path: origin for origin, path in found.items()}


def _namesakes(unknown: Mapping[Path, KnownFile], gone: Mapping[str, KnownFile]) -> Iterator[list[tuple[Path, str]]]:
    """For a new folder and a vanished one, the files that have the same path in both. The likeliest come first."""
    depths, by_name = {file.depth or 1 for file in unknown.values()}, defaultdict(list)
    for origin, file in gone.items():
        parts = Path(file.path).parts
        for depth in (depth for depth in depths if depth <= len(parts)):
            by_name[parts[-depth:]].append((parts[:-depth], origin))
    by_folder = defaultdict(list)
    for path, file in unknown.items():
        folder, name = _split(file)
        by_folder[folder].append((path, name))
    for files in by_folder.values():
        pairs = defaultdict(list)
        for path, name in files:
            for old_folder, origin in by_name.get(name, ()):
                pairs[old_folder].append((path, origin))
        yield from nlargest(_MOST_COMPARED, pairs.values(), key=len)


def sample(path: Path) -> str:
    size = path.stat().st_size
    with suppress(OSError), path.open("rb") as file:
        start = file.read(_SAMPLE)
        file.seek(max(0, size - _SAMPLE))
        return hashlib.sha256(b"%d %b%b" % (size, start, file.read(_SAMPLE))).hexdigest()[:16]
    return ""


def _origin(path: str) -> str:
    return hashlib.sha256(os.fsencode(path)).hexdigest()[:16]


def _identity(path: Path) -> object:
    """Equal for all spellings of a file's path. Hard links differ: backup tools make them of unrelated copies."""
    stat = path.stat()
    return (stat.st_dev, stat.st_ino) if stat.st_ino and stat.st_nlink == 1 else path.resolve()


def _split(file: KnownFile) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The folder that the user named, or that holds the file that they named; and the path below it."""
    parts, depth = Path(file.path).parts, file.depth or 1
    return parts[:-depth], parts[-depth:]
