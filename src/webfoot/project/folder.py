"""The project folder: its paths, its format version, its settings and its lock."""

import atexit
import datetime
import logging
import os
import re
import threading
import tomllib
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache, cached_property
from itertools import count
from pathlib import Path
from typing import Any

from webfoot.errors import WebfootError
from webfoot.files import read_text, replacing, scratch
from webfoot.outputs import refuse_address
from webfoot.parallel import Workers
from webfoot.sources import PROJECT_FILE
from webfoot.sources.resource import well_formed

FORMAT = 2
"""Format 1 lacks `origins.json` and removed pages. It is read as it is, and marked as 2 when its sources change."""

Progress = Callable[[str, int, int | None], None]
"""Called with a stage's name, how much of it is done, and how much there is in all, if that is known."""

_SETTINGS = ("format", "corpus", "pages", "languages", "scrape", "demo")
"""The demo of 0.1 wrote the last into its project."""
_SNAPSHOTS = "snapshots"
_SNAPSHOT_NAME = re.compile(r"\.unfinished|\d{4}-\d\d-\d\d \d\d\.\d\d\.\d\d")

_log = logging.getLogger(__name__)


def is_project(path: object) -> bool:
    """Whether `path` names the folder of a project."""
    return isinstance(path, str | os.PathLike) and os.path.isfile(Path(path, PROJECT_FILE))  # noqa: PTH113


def ranks_file(warc: Path) -> Path:
    """Where the order of a WARC file's records is kept."""
    return warc.with_name(f".{warc.name}.ranks")


def distinct_names(paths: Iterable[Path]) -> dict[Path, str]:
    """The names of some projects. Those of one name are told apart by the folders that hold them."""
    paths = set(paths)
    choices = ({path: "/".join(path.parts[-depth:]) for path in paths} for depth in count(1))
    return next(names for names in choices if len(set(names.values())) == len(paths))


@cache
def _warn_of_setting(path: Path, name: str) -> None:
    _log.warning('%s: "%s" is ignored. Settings stand under [corpus], [pages] or [languages.CODE].', path, name)


class Folder:
    """A project on disk. Nothing is written until a stage has something to write."""

    def __init__(
        self,
        path: str | os.PathLike[str],
        *,
        workers: int = 1,
        cluster: str | None = None,
        progress: Progress | None = None,
    ) -> None:
        """`workers` is the number of processes for the stages; `cluster` the address of a Dask scheduler instead."""
        refuse_address(path)
        self.path = Path(os.path.expanduser(path)).resolve()  # noqa: PTH111  # It leaves an unknown ~name alone.
        if well_formed(str(self.path)) != str(self.path):
            raise WebfootError(f"The path {self.path} is not UTF-8, which the tables need. Rename the folder.")
        self.settings_file = self.path / PROJECT_FILE
        self.warcs, self.tables, self.index = self.path / "warc", self.path / "tables", self.path / "index"
        is_later = self.path.parent.name == _SNAPSHOTS and _SNAPSHOT_NAME.fullmatch(self.path.name)
        first = self.path.parents[1] if is_later and is_project(self.path.parents[1]) else self.path
        self.first_snapshot = first
        """The project of which this one is a later snapshot, or else itself. The user's work lies there."""
        self.rules, self.labels, self.decisions = first / "rules", first / "labels", first / "terms.json"
        self.manifest, self.frontier = self.path / "sources.json", self.path / "frontier.sqlite"
        self.uploads, self.assets, self.collections = self.path / "uploads", first / "assets", self.path / "collections"
        self.unfinished_snapshot = self.path / _SNAPSHOTS / ".unfinished"
        self.origins, self.report = self.path / "origins.json", self.path / "report.html"
        self.scrape_plan, self.items = self.path / "scrape.json", self.path / "tables" / "items.json"
        self.workers = Workers(workers, cluster)
        self.progress: Progress = progress or (lambda stage, done, total: None)
        self._threads, self._crawl, self._claiming = threading.RLock(), threading.Lock(), threading.Lock()
        from filelock import FileLock  # Slow to import, and most commands open no project.

        self._file_lock, self._depth = FileLock(self.path / ".lock", thread_local=False), 0
        if self.exists():
            self._read()

    def __fspath__(self) -> str:
        return str(self.path)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({str(self.path)!r})"

    def exists(self) -> bool:
        return self.settings_file.is_file()

    def is_read_only(self) -> bool:
        return self.exists() and not os.access(self.path, os.W_OK)

    @cached_property
    def spare_tables(self) -> Path:
        """Where the missing stages of a read-only project are built. They last as long as this process."""
        atexit.register((stack := ExitStack()).close)
        _log.warning("%s is read-only and not up to date, so what it lacks is built for this run only.", self.path)
        return stack.enter_context(scratch())

    def beside(self, other: str | os.PathLike[str]) -> "Folder":
        """Another project's folder, worked on with the same workers and progress."""
        return Folder(other, workers=self.workers.count, cluster=self.workers.cluster, progress=self.progress)

    def relative(self, path: Path) -> str:
        """A path as seen from the project's folder, so that the two can move together."""
        return (Path(os.path.relpath(path, self.path)) if path.anchor == self.path.anchor else path).as_posix()

    def owns(self, path: Path) -> bool:
        """Whether this is one of the project's files. The user's own may lie beside them, in the project's folder."""
        return any(map(path.is_relative_to, (self.settings_file, *self._reserved())))

    def depends_on(self, path: Path) -> bool:
        """Whether a file of the user's at this path would be mistaken for the project's own state or pages."""
        return path in (self.settings_file, *self._state()) or path.parent == self.warcs

    def _state(self) -> tuple[Path, ...]:
        return self.manifest, self.origins, self.frontier, self.scrape_plan, self.decisions

    def _reserved(self) -> tuple[Path, ...]:
        paths = self.warcs, self.tables, self.index, self.rules, self.labels, self.report, *self._state()
        return tuple(path for path in paths if path.parent == self.path)

    def snapshots(self) -> list[Path]:
        """The later snapshots, the oldest first."""
        return sorted(filter(is_project, (self.path / _SNAPSHOTS).glob("[0-9]*")))

    def snapshot_at(self, time: datetime.datetime) -> Path:
        return self.path / _SNAPSHOTS / f"{time:%Y-%m-%d %H.%M.%S}"

    def scraped_collections(self) -> dict[str, Path]:
        """The folders of the app's tables, by name."""
        return {plan.parent.name: plan.parent for plan in sorted(self.collections.glob(f"*/{self.scrape_plan.name}"))}

    def crawled_warcs(self) -> list[Path]:
        """The finished WARC files of the spider."""
        return sorted(self.warcs.glob("crawl-*.warc.gz"))

    def added_warcs(self) -> list[Path]:
        """The WARC files made from other sources."""
        return sorted(self.warcs.glob("added-*.warc.gz"))

    def has_pages(self) -> bool:
        return any(self.warcs.glob("*.warc.gz")) or (not self.is_crawling and self.has_unfinished_warc())

    def has_unfinished_warc(self) -> bool:
        """Whether a crawl is writing one, or was killed while it did."""
        return any(self.warcs.glob("crawl-*.open"))

    def require(self) -> None:
        """Raise unless the project exists."""
        if not self.exists():
            raise WebfootError(f"{self.path} is not a project. Make one with: webfoot run SOURCE -p {self.path}")

    def create(self) -> None:
        """Make the folder a project if it is not one yet. No file of the user's is put at risk."""
        if self.exists():
            return
        if self.path.is_file():
            raise WebfootError(f"{self.path} is a file. A project is a folder: choose another name.")
        if taken := [path.name for path in self._reserved() if path.exists()]:
            raise WebfootError(
                f"{self.path} is not a project, but holds {taken[0]}, which a project would write. "
                "Choose another folder."
            )
        self._write({"format": FORMAT})

    @contextmanager
    def lock(self) -> Iterator[None]:
        """Hold the project for writing, and create it if need be. Other threads wait; other processes are refused.

        It may be nested. Worker processes live as long as the outermost block.
        """
        with self._threads, self._claim():
            self._depth += 1
            try:
                yield
            finally:
                self._depth -= 1
                if not self._depth:
                    self.workers.close()

    @contextmanager
    def crawling(self) -> Iterator[None]:
        """Hold the project for a crawl. Other processes are refused, but other threads may run the stages meanwhile."""
        with self._crawl, self._claim():
            yield

    @property
    def is_crawling(self) -> bool:
        return self._crawl.locked()

    def stamp(self) -> Hashable:
        """A value that changes whenever the pages, settings, rules or labels do."""
        files = [
            self.settings_file,
            self.manifest,
            *self.warcs.glob("*.warc.gz"),
            *self.rules.glob("*"),
            *self.labels.glob("*"),
        ]
        stamps = set()
        for path in files:
            with suppress(FileNotFoundError):
                stamps.add((path.name, (stat := path.stat()).st_size, stat.st_mtime_ns))
        return frozenset(stamps)

    @contextmanager
    def _claim(self) -> Iterator[None]:
        """Keep other processes out. The file lock counts its holders, and goes with the last."""
        from filelock import Timeout

        with self._claiming:
            if self.is_read_only():
                raise WebfootError(f"{self.path} is read-only, and this would change it. Work on a copy of it.")
            self.create()
            try:
                self._file_lock.acquire(timeout=0)
            except Timeout:
                raise WebfootError(f"{self.path} is in use by another webfoot process. Wait until it ends.") from None
        try:
            yield
        finally:
            with self._claiming:
                self._file_lock.release()

    def settings(self, section: str) -> dict[str, Any]:
        """One table of `webfoot.toml`. Settings left at their defaults are absent."""
        values = self._read().get(section, {}) if self.exists() else {}
        if not isinstance(values, dict):
            raise WebfootError(f"{self.settings_file}: {section} must be a table, written [{section}].")
        return values

    def configure(self, section: str, **values: Any) -> None:
        """Remember settings for later runs. None leaves a setting as it is."""
        given = {
            k: list(value) if isinstance(value, tuple) else value for k, value in values.items() if value is not None
        }
        if not given and self.exists():
            return
        with self.lock():
            before = self.settings(section)
            if before | given != before:
                self._write({section: given})

    def upgrade(self) -> None:
        """Mark the project as being of the current format, so that an older Webfoot refuses it with the reason."""
        with self.lock():
            if self._read()["format"] < FORMAT:
                self._write({"format": FORMAT})

    def _read(self) -> dict[str, Any]:
        path = self.settings_file
        try:
            content = tomllib.loads(read_text(path, 1 << 20))
        except tomllib.TOMLDecodeError as error:
            raise WebfootError(f"{path} is not valid TOML: {error}.") from None
        version = content.get("format")
        if not isinstance(version, int) or version < 1:
            raise WebfootError(f"{path} has no format version. Its first line should be: format = {FORMAT}")
        if version > FORMAT:
            raise WebfootError(
                f"{self.path} has project format {version}, and this webfoot reads format {FORMAT}. Upgrade webfoot."
            )
        for name in content.keys() - _SETTINGS:
            _warn_of_setting(path, name)
        return content

    def _write(self, changes: dict[str, Any]) -> None:
        """Change these values and tables' values. The user's comments and layout stay."""
        import tomlkit

        content: Any = tomlkit.parse(read_text(self.settings_file) if self.exists() else "")
        for name, value in changes.items():
            if isinstance(value, dict) and name in content:
                content[name].update(value)
            else:
                content[name] = value
        with replacing(self.settings_file) as partial:
            partial.write_bytes(tomlkit.dumps(content).encode())
